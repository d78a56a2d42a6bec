"""Chapters 2 and 3: the counters, the markers and the map's vocabulary."""

from enum import StrEnum
from typing import Any

from ...rules import Trait

BLOCKING = frozenset(("woods", "vineyard", "village", "town", "city"))
OBSERVATION_POST, POLICE = "observation-post", "police"
SLOPE, STEEP_SLOPE, RIDGE = "slope", "steep-slope", "ridge"
STREAM, RIVER, BRIDGE, IMPASSABLE = "stream", "river", "bridge", "impassable"
ROAD, RAILROAD, TRAIL = "road", "railroad", "trail"
HEXSIDE_FEATURES = (ROAD, RAILROAD, TRAIL, STREAM, RIVER, SLOPE, STEEP_SLOPE, IMPASSABLE)
"""Those of every title."""
WAYS = {ROAD: ROAD, "autobahn": ROAD, "evacuation-road": ROAD, RAILROAD: RAILROAD, TRAIL: TRAIL}
"""Each hexside feature that carries a road, and the row of the terrain chart that prices it."""

NO_STRIPE, WHITE_STRIPE = "", "white"
"""The two `formation`s that are none."""


class Box(StrEnum):
    CUP = "cup"
    IN_PLAY = "in-play"
    PLAYED = "played"
    CHITS = "chits"
    ARRIVING = "arriving"
    AVAILABLE = "available"
    """Support weapons, transport and heroes on a division's display."""
    REALLOCATING = "reallocating"
    ROUTED = "routed"
    ELIMINATED = "eliminated"
    REMOVED = "removed"
    """Out of the game without being a loss."""


class Kind(StrEnum):
    UNIT = "unit"
    LEADER = "leader"
    HERO = "hero"
    WEAPON = "weapon"
    TRANSPORT = "transport"
    CHIT = "chit"
    OTHER = "other"
    """A title's own, such as an aircraft. The series leaves it alone."""


class Mode(StrEnum):
    DEPLOYED = "deployed"
    COLUMN = "column"


class Color(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    BLUE = "blue"
    WHITE = "white"
    BLACK = "black"


class Armor(StrEnum):
    SOFT = "soft"
    HARD = "hard"
    TANK = "tank"


class Mobility(StrEnum):
    LEG = "leg"
    WHEELED = "wheeled"
    TRACKED = "tracked"


class Barrage(StrEnum):
    SMOKE = "smoke"
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Fortification(StrEnum):
    FOXHOLE = "foxhole"
    TRENCH = "trench"
    PILLBOX = "pillbox"
    BUNKER = "bunker"


class Weather(StrEnum):
    CLEAR = "clear"
    RAIN = "rain"


class Time(StrEnum):
    DAWN = "0700"
    H0900 = "0900"
    H1100 = "1100"
    H1300 = "1300"
    H1500 = "1500"
    H1700 = "1700"
    H1900 = "1900"
    H2100 = "2100"
    NIGHT_1 = "night-1"
    NIGHT_2 = "night-2"


class Phase(StrEnum):
    PREPARATION = "preparation"
    PURCHASE = "purchase"
    DRAW = "draw"
    ACTIVATION = "activation"
    END = "end"


class Stage(StrEnum):
    """The steps of 4.2 that orders belong to, in their order."""

    PURCHASE = "purchase"
    OPENING = "opening"
    LEADERS = "leaders"
    ATTACH = "attach"
    DETACH = "detach"
    ASSAULTS = "assaults"
    MARKERS = "markers"
    ACTIONS = "actions"
    ANY = "any"


ACTIVATION = "activation"
"""The span of the traits that are cleared when a chit is done with."""
WHOLE_TURN = "turn"


def printed(name: str, type: type[Any], default: Any, low: int = 0, high: int = 99) -> Trait[Any]:
    return Trait(name, type, default, role="printed", limits=(low, high))


def tally(name: str, type: type[Any], default: Any) -> Trait[Any]:
    """What a piece has done in this activation."""
    return Trait(name, type, default, role="bookkeeping", lasts=ACTIVATION)


# What a counter is, and whose
TYPE: Trait[str] = printed("type", str, "infantry")
KIND: Trait[Kind | None] = printed("kind", Kind, None)
DIVISION = Trait("division", str, "")
FORMATION = Trait("formation", str, NO_STRIPE)
CHIT: Trait[str] = printed("chit", str, "")

# Its deployed side. On a weapon, leader or hero, `fire` and `defense` are what it adds.
FIRE: Trait[int | None] = printed("fire", int, None, -9, 19)
COLOR: Trait[Color | None] = printed("color", Color, None)
RANGE: Trait[int] = printed("range", int, 1, 1, 999)
DEFENSE: Trait[int] = printed("defense", int, 0, -9, 9)
ARMOR: Trait[Armor] = printed("armor", Armor, Armor.SOFT)
DEPLOYED_MOVE: Trait[int] = printed("deployed_move", int, 0)
MOBILITY: Trait[Mobility] = printed("mobility", Mobility, Mobility.LEG)
INDIRECT_FIRE: Trait[int | None] = printed("indirect_fire", int, None)
INDIRECT_RANGE: Trait[int] = printed("indirect_range", int, 1, 1, 999)

# Its column side, where that differs
MOVE: Trait[int] = printed("move", int, 0)
COLUMN_FIRE: Trait[int | None] = printed("column_fire", int, None)
COLUMN_COLOR: Trait[Color | None] = printed("column_color", Color, None)
COLUMN_RANGE: Trait[int | None] = printed("column_range", int, None, 1)
COLUMN_DEFENSE: Trait[int | None] = printed("column_defense", int, None, -9, 9)
COLUMN_ARMOR: Trait[Armor | None] = printed("column_armor", Armor, None)
COLUMN_MOBILITY: Trait[Mobility | None] = printed("column_mobility", Mobility, None)
ONE_SIDED: Trait[bool] = printed("one_sided", bool, False)

# Its ratings and abilities
FIXED_QUALITY: Trait[int | None] = printed("fixed_quality", int, None, 0, 9)
QUALITY_BONUS: Trait[int] = printed("quality_bonus", int, 0, -9, 9)
REPLACEMENT_BONUS: Trait[int | None] = printed("replacement_bonus", int, None, -9, 9)
REPLACEMENT_FIRE: Trait[int | None] = printed("replacement_fire", int, None, -9, 9)
HQ: Trait[bool] = printed("hq", bool, False)
COMMAND_RANGE: Trait[int] = printed("command_range", int, 0)
COMMAND_COST: Trait[int] = printed("command_cost", int, 1, 0, 9)
COMMAND_ONLY: Trait[bool] = printed("command_only", bool, False)
"""No division or formation chit activates it."""
IS_MARKER: Trait[bool] = printed("is_marker", bool, False)
"""It moves and is fired on as a unit, but is none for stacking, spotting or holding a hex."""
NAMED: Trait[bool] = printed("named", bool, False)
THERMAL: Trait[bool] = printed("thermal", bool, False)
FLAMETHROWER: Trait[bool] = printed("flamethrower", bool, False)
SUSTAINED: Trait[bool] = printed("sustained", bool, False)
ONE_USE: Trait[bool] = printed("one_use", bool, False)
ARRIVES: Trait[int] = printed("arrives", int, 0, 0, 999)
ENTERS: Trait[str] = printed("enters", str, "")

# A unit's state. All the units in a hex share `dg`, `pinned` and `suppressed` (10.0).
MODE = Trait("mode", Mode, Mode.DEPLOYED)
DG = Trait("dg", int, 0, limits=(0, 4), aliases=("disorganized",))
PINNED = Trait("pinned", bool, False)
SUPPRESSED = Trait("suppressed", bool, False)
REPLACED = Trait("replaced", bool, False)
CHOBHAM_DEPLETED = Trait("chobham_depleted", bool, False)
CARRIED_BY = Trait("carried_by", str, "")
WITH_UNIT = Trait("with_unit", str, "")
"""On a hero: the unit that he must go with, while it is in his hex or he is off the map."""
COMMITTED = Trait("committed", bool, False, role="bookkeeping")
"""A hero whose owner has chosen to use him in the combat at hand."""
WOKEN: Trait[bool] = tally("woken", bool, False)
"""Active one by one, and not through a division or formation chit."""
ACTIONS: Trait[int] = tally("actions", int, 0)
MODE_CHANGED: Trait[bool] = tally("mode_changed", bool, False)
BEGAN: Trait[str] = tally("began_in", str, "")
"""Where a unit that has since moved was when the activation began."""
KEPT_BACK: Trait[bool] = tally("kept_back", bool, False)
"""Left out of one assault, and so bound to make another (9.3)."""
FAILED_FLARE: Trait[str] = tally("failed_to_light", str, "")
"""Where a gun may try another illumination round, though its hex has fired."""
PREEMPTED = Trait("played_at_once", bool, False, role="bookkeeping", lasts=WHOLE_TURN)
"""On a chit."""

# Markers on a hex
BARRAGE = Trait[Barrage | None]("barrage", Barrage, None, "hex")
ILLUMINATED = Trait("illuminated", bool, False, "hex", aliases=("illumination",))
ON_FIRE = Trait("on_fire", bool, False, "hex")
FIRE_CLEARED = Trait("fire_cleared", bool, False, "hex")
FORTIFICATION = Trait[Fortification | None]("fortification", Fortification, None, "hex")
RIDGE_MARKER = Trait("ridge", bool, False, "hex")
CONCENTRATED = Trait("concentrated_fire", bool, False, "hex")
REGISTERED = Trait("registered_on", str, "", "hex")
"""The target of guns that fire for effect from this hex."""
SUSTAINING = Trait("sustained_fire", bool, False, "hex")
NO_OPPORTUNITY = Trait("no_opportunity_fire", bool, False, "hex")
ASSAULT = Trait("assault", str, "", "hex")
SECOND_ASSAULT = Trait("second_assault", str, "", "hex")
ASSAULTS = (ASSAULT, SECOND_ASSAULT)
"""Each names a side. One side's marker has no effect on the other's (9.2), so a hex has two."""
ENTRY = Trait("entry", str, "", "hex")
"""The side whose reinforcement hex this is."""
OBJECTIVE = Trait("objective", int, 0, "hex", limits=(0, 29))
CONTROL = Trait("control", str, "", "hex")
EXCESS = Trait("overstacked_by", int, 0, "hex", "bookkeeping")
MIXED = Trait("mixed", bool, False, "hex", "bookkeeping")
DONE = Trait("done", str, "", "hex", "bookkeeping", lasts=ACTIVATION)
"""What has been done in a hex that may be done only once."""

# A division's display (19.0)
TROOP_QUALITY = Trait("troop_quality", int, 5, "formation", limits=(0, 9))
MAX_QUALITY = Trait[int | None]("max_quality", int, None, "formation", limits=(0, 9))
COMMAND_RATING = Trait("command_rating", int, 0, "formation", limits=(0, 19))
DISPATCH_RATING = Trait("dispatch_rating", int, 0, "formation", limits=(0, 9))
DIRECT_COMMANDS = Trait("direct_commands", int, 0, "formation", limits=(0, 19))
DISPATCH_POINTS = Trait("dispatch_points", int, 0, "formation", limits=(0, 9))
FATIGUE = Trait("fatigue", int, 0, "formation", limits=(0, 99))

# The game
TURN = Trait("turn", int, 1, "game", limits=(1, 999))
DAY = Trait("day", int, 1, "game", limits=(1, 99))
TIME = Trait("time", Time, Time.DAWN, "game")
WEATHER = Trait("weather", Weather, Weather.CLEAR, "game")
PHASE = Trait("phase", Phase, Phase.ACTIVATION, "game")
SIDE = Trait("side", str, "", "game")
INITIATIVE = Trait("initiative", str, "", "game")
ACTIVE = Trait("active", str, "", "game")
"""The chit in play."""
STAGE = Trait("stage", Stage, Stage.OPENING, "game", "bookkeeping", lasts=ACTIVATION)
ACTING = Trait("acting", str, "", "game", "bookkeeping", lasts=ACTIVATION)
"""The units of the stack that acted last (5.2)."""
