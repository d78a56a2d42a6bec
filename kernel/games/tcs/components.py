"""Chapters 1, 3 and 4: the sides, what is printed on the counters, and every marker and track."""

from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from attrs import frozen

from ...rules import Records, Sides, Trait


class Side(Sides):
    ALLIED = "allied"
    AXIS = "axis"


class Owners(StrEnum):
    """Whose markers of one kind are in a hex."""

    ALLIED = "allied"
    AXIS = "axis"
    BOTH = "both"


class Box(StrEnum):
    SETUP = "setup"
    ARRIVING = "arriving"
    OFF_MAP = "off-map"
    ELIMINATED = "eliminated"


class Phase(StrEnum):
    """2.0. `aircraft` to `fire-for-effect` are the Aircraft & Artillery Phase."""

    SETUP = "setup"
    COMMAND = "command"
    AIRCRAFT = "aircraft"
    ARTILLERY = "artillery"
    FIRE_FOR_EFFECT = "fire-for-effect"
    ACTION = "action"
    RECOVERY = "recovery"
    CLEAN_UP = "clean-up"


class Kind(StrEnum):
    INFANTRY = "infantry"
    ENGINEER = "engineer"
    MACHINE_GUN = "machine-gun"
    MORTAR = "mortar"
    ANTI_TANK = "anti-tank"
    INFANTRY_GUN = "infantry-gun"
    ANTI_AIR = "anti-air"
    ARTILLERY = "artillery"
    ROCKET = "rocket"
    ARMOR = "armor"
    RECON = "recon"
    TRUCK = "truck"
    HALF_TRACK = "half-track"
    AIRCRAFT = "aircraft"


class Firer(StrEnum):
    AREA = "area"
    POINT = "point"


class Target(StrEnum):
    AREA = "area"
    POINT = "point"
    BOTH = "both"


class Traction(StrEnum):
    FOOT = "foot"
    WHEELED = "wheeled"
    TRACKED = "tracked"
    TOW_ONLY = "tow-only"


class Echelon(StrEnum):
    COMPANY = "company"
    BATTALION = "battalion"
    REGIMENT = "regiment"


class Mode(StrEnum):
    FIRE = "fire"
    MOVE = "move"


@frozen
class Barrage:
    """A Barrage marker that has landed (18.7)."""

    side: str
    strength: int
    """In its Attack Zone, with every doubling made."""
    radius: int = 0
    caliber: int = 105
    continuous: bool = True
    fast: bool = False
    good: bool = True
    rocket: bool = False
    batteries: tuple[str, ...] = ()


@frozen
class FireMission:
    """A mission that has been placed (18.3), and is kept until its phase ends."""

    side: str
    kind: str
    hex: str
    batteries: tuple[str, ...]
    observer: str
    battalion: bool = False
    fast: bool = False


@frozen
class Task:
    """One group's part of an Op Sheet (6.6)."""

    mission: str
    units: tuple[str, ...]
    route: tuple[str, ...] = ()
    """Ends at the objective."""
    rally: str = ""
    origin: str = ""
    assembly: str = ""
    alternate: tuple[str, ...] = ()
    notes: str = ""
    en_route: tuple[str, ...] = ()
    """Defenders that have yet to reach their ground (6.6e)."""
    awaiting: str = ""
    """`commitment` or `alternate`, while a Die Roll Check has yet to pass (6.14d)."""
    group: str = ""
    """Tasks that were committed or switched by one order share this, and their die."""


@frozen
class Sheet:
    number: int
    tasks: tuple[Task, ...]
    rank: str
    """6.6: the row of the Command Prep Table."""
    elements: int = 1
    staff: bool = False
    tally: int = 0
    implemented: bool = False
    assembling: tuple[str, ...] = ()
    """The units that are executing its Preliminary Instructions (6.14a)."""
    joins: int = 0
    """The implemented sheet that these units are being added to (6.13c)."""

    @cached_property
    def units(self) -> tuple[str, ...]:
        return tuple(id for task in self.tasks for id in task.units)

    @property
    def size(self) -> int:
        """6.9b, 6.9c."""
        return max(0, self.elements - self.staff)


def _read_barrage(text: str) -> tuple[Barrage, ...]:
    """A Continuous Fire marker: its side and strength, then any of `battalion`, `fast`, `bad`."""
    side, strength, *words = text.casefold().split()
    if set(words) - {"battalion", "fast", "bad"} or not 0 <= int(strength) <= 999:
        raise ValueError(text)
    radius, fast, good = int("battalion" in words), "fast" in words, "bad" not in words
    return (Barrage(Side(side).value, int(strength), radius, fast=fast, good=good),)


def _printed(name: str, type: type[Any], default: Any = None, **more: Any) -> Trait[Any]:
    return Trait(name, type, default, role="printed", **more)


def _this_phase(
    name: str,
    type: type[Any],
    default: Any,
    on: Literal["piece", "hex", "formation", "game"] = "piece",
) -> Trait[Any]:
    return Trait(name, type, default, on, "bookkeeping", lasts="phase")


# On the counter. Where None is the default, units.py gives the usual value for the type.
KIND: Trait[Kind] = _printed("type", Kind, Kind.INFANTRY)
FIRE: Trait[int | None] = _printed("fire", int, aliases=("strength",))
RANGE: Trait[int | None] = _printed("range", int)
FIRER: Trait[Firer | None] = _printed("firer", Firer)
HIGH_TRAJECTORY: Trait[bool | None] = _printed("high_trajectory", bool)
TARGET: Trait[Target | None] = _printed("target", Target)
MORALE: Trait[int | None] = _printed("morale", int)
DEFENSE: Trait[int | None] = _printed("defense", int, aliases=("armor",))
STEPS: Trait[int | None] = _printed("steps", int, limits=(1, 6))
MOVEMENT: Trait[int | None] = _printed("movement", int, limits=(1, 99))
TRACTION: Trait[Traction | None] = _printed("traction", Traction)
CARRIER_MOVEMENT: Trait[int] = _printed("carrier_movement", int, 0, limits=(0, 99))
CARRIER_TRACKED: Trait[bool] = _printed("carrier_tracked", bool, False)
CALIBER: Trait[int | None] = _printed("caliber", int)
COMPANY: Trait[str] = _printed("company", str, "")
BATTALION: Trait[str] = _printed("battalion", str, "")
REGIMENT: Trait[str] = _printed("regiment", str, "")
ECHELON: Trait[Echelon | None] = _printed("echelon", Echelon)
BATTERY: Trait[str] = _printed("battery", str, "")
GOOD_SHOOT: Trait[int] = _printed("good_shoot", int, 12)
BAD_SHOOT: Trait[int] = _printed("bad_shoot", int, 6)
RADIUS: Trait[int] = _printed("radius", int, 1, limits=(0, 12))
ADJUSTMENT: Trait[int] = _printed("adjustment", int, 3, limits=(1, 5))
KILL: Trait[int] = _printed("kill", int, 9)

# From the scenario
SETUP_HEX: Trait[str] = _printed("setup_hex", str, "")
SETUP_RADIUS: Trait[int] = _printed("setup_radius", int, 0)
ARRIVES: Trait[int] = _printed("arrives", int, 1)
ENTRY: Trait[str] = _printed("entry", str, "")
SORTIES = Trait("sorties", int, 1)
AVAILABLE = Trait("available", int, 1, role="secret")

# A unit's state
MODE = Trait("mode", Mode, Mode.FIRE)
LOST = Trait("lost", int, 0, aliases=("losses", "step_losses"), limits=(0, 6))
SUPPRESSED = Trait("suppressed", bool, False)
PARALYZED = Trait("paralyzed", bool, False)
FIRED = Trait("fired", bool, False)
DUG_IN = Trait("dug_in", bool, False)
MOUNTED_ON = Trait("mounted_on", str, "")
MOTORIZED = Trait("motorized", bool, False)
RETREATING = Trait("retreating", bool, False, role="bookkeeping")
SHAKEN = Trait("shaken", bool, False, role="bookkeeping")
"""It has had a Suppressed result in a round of the assault that is being fought (22.0c)."""
ENGAGED = Trait[int | None]("engaged", int, None, role="bookkeeping")
"""The last turn in which it fired or was fired on (6.9d)."""
UNASSIGNED = Trait("unassigned", bool, False, role="secret")
PRELIMINARY = Trait("preliminary", bool, False, role="secret")
"""Treated as executing Preliminary Instructions (6.3)."""
RALLY = Trait("rally", str, "", role="secret")

# What has been done in this phase
SPENT: Trait[Fraction] = _this_phase("spent", Fraction, Fraction(0))
BEGAN: Trait[str] = _this_phase("began", str, "")
"""Where a unit that has moved began the phase."""
PASSED: Trait[str] = _this_phase("passed", str, "")
"""The hexes that it has gone through since, and may have spotted the enemy from (6.3c)."""
PARTED_FROM: Trait[str] = _this_phase("parted_from", str, "")
"""The units that began the phase with it, and that it has left behind (20.0h)."""
IMPULSES: Trait[int] = _this_phase("impulses", int, 0)
DOUBLED: Trait[bool] = _this_phase("doubled", bool, False)
"""Its first two impulses were run together (20.2c)."""
LOADING_FROM: Trait[int | None] = _this_phase("loading_from", int, None)
"""The impulses that it had used when it began one by loading or unloading, until it moves."""
PFAS: Trait[int] = _this_phase("pfas", int, 0)
CHANGED_MODE: Trait[bool] = _this_phase("changed_mode", bool, False)
DISMOUNTED: Trait[bool] = _this_phase("dismounted", bool, False)
AT_ROLLED: Trait[bool] = _this_phase("at_rolled", bool, False)
SHOT: Trait[bool] = _this_phase("shot", bool, False)
"""A mortar has had its shot (24.3b), or a gun's battery has paid for direct fire (24.6c)."""
DONE: Trait[str] = _this_phase("done", str, "")
"""The rule under which it may do no more."""
MISSION_FIRED: Trait[bool] = _this_phase("mission_fired", bool, False)
ILLUM_FIRED: Trait[bool] = _this_phase("illum_fired", bool, False)
SORTIE_AT: Trait[str] = _this_phase("sortie_at", str, "")
SFA_TARGET: Trait[bool] = _this_phase("sfa_target", bool, False, "hex")
RECOVERED: Trait[bool] = _this_phase("recovered", bool, False, "hex")
BROKE_OFF: Trait[bool] = _this_phase("broke_off", bool, False, "formation")
"""It has lost its orders by failing a Vehicle Morale Check (17.8c)."""
MOVING: Trait[str] = _this_phase("moving", str, "", "game")
"""The stack that may still go on with its move (20.0b)."""
RUN_FROM: Trait[int] = _this_phase("run_from", int, 0, "game")
"""How many impulses that stack had used when it set off."""
WATCHED_BY: Trait[str] = _this_phase("watched_by", str, "", "game")
"""The hexes that have fired at it in this impulse (15.3i)."""
CONFERENCES: Trait[int] = _this_phase("conferences", int, 0, "game")
MISSIONS: Records[FireMission] = Records(
    "missions", FireMission, (), "game", "bookkeeping", lasts="phase"
)

# On the map
SMOKE = Trait("smoke", int, 0, "hex", limits=(0, 2))
"""The level of a Smoke Barrage marker."""
MORTAR_SMOKE = Trait[Owners | None]("mortar_smoke", Owners, None, "hex")
ILLUM = Trait("illum", bool, False, "hex", aliases=("illumination",))
MORTAR_ILLUM = Trait[Owners | None]("mortar_illum", Owners, None, "hex")
BARRAGES: Records[Barrage] = Records(
    "barrage", Barrage, (), "hex", read=_read_barrage, example="allied 12 battalion fast"
)
MINEFIELD = Trait("minefield", bool, False, "hex", aliases=("mines",))
BREACH = Trait("breach", bool, False, "hex")
OBJECTIVE = Trait("objective", int, 0, "hex")
CONTROL = Trait[Side | None]("control", Side, None, "hex")

# Of a battalion or vehicle formation
MORALE_BOX = Trait("morale_box", bool, True, "formation", "printed")
HAS_STAFF = Trait("has_staff", bool, True, "formation", "printed")
"""False for a formation that is less than a battalion, such as a tank company (6.9c)."""
TRACK = Trait("track", str, "0 1 1", "formation", "printed")
"""The Vehicle Morale Track. A circle is 0."""
TRACK_FILLED = Trait("track_filled", int, 0, "formation")
VEHICLE_MORALE = Trait("vehicle_morale", int, 0, "formation")
BATTALION_MORALE = Trait("battalion_morale", int, 0, "formation", "secret")
OTHER_LOSSES = Trait("other_losses", int, 0, "formation", "secret", limits=(0, 2))
STARTING_LOSSES = Trait("starting_losses", int, 0, "formation")
LOSSES_FROM = Trait[Kind | None]("losses_from", Kind, None, "formation", "printed")

# Of a caliber, such as `105mm`. None is no limit.
HE_AMMO = Trait[int | None]("he_ammo", int, None, "formation", "secret")
SMOKE_AMMO = Trait[int | None]("smoke_ammo", int, None, "formation", "secret")
ILLUM_AMMO = Trait[int | None]("illum_ammo", int, None, "formation", "secret")
OLD_ALLOTMENT = Trait("old_allotment", bool, False, "formation", "secret")
"""The figures are those of games 2-01 to 2-05, and are converted as the game begins (18.2)."""

# Of a side's `staff`
SHEETS: Records[Sheet] = Records("op_sheets", Sheet, (), "formation", "secret")
PREP_RATING = Trait("prep_rating", int, 3, "formation", "printed", limits=(1, 9))
MINES = Trait("mines", int, 0, "formation")
STAFF = "staff"

# Of the game
TURN = Trait("turn", int, 1, "game", limits=(1, 999))
TIME = Trait("time", int, 800, "game", limits=(0, 2400))
PHASE = Trait("phase", Phase, Phase.ACTION, "game")
SIDE = Trait("side", Side, Side.ALLIED, "game")
SECOND = Trait("second", bool, False, "game")
"""Whether the other side has already had this phase."""
NIGHT = Trait("night", bool, False, "game")
TWILIGHT = Trait("twilight", bool, False, "game", aliases=("dawn", "dusk"))
VISIBILITY = Trait[int | None]("visibility", int, None, "game")
"""From the Turn Record Track (7.0)."""
WEATHER = Trait("weather", str, "clear", "game")
WEATHER_VISIBILITY = Trait[int | None]("weather_visibility", int, None, "game")
VP_ALLIED = Trait("vp_allied", int, 0, "game")
VP_AXIS = Trait("vp_axis", int, 0, "game")

OPTIONS = {
    "command": ("op-sheets", "line-entry", "none"),
    "sight": (
        *("standard", "simplified", "contour"),
        *("contour-points", "contour-hilltops", "contour-bottoms"),
    ),
    "crossfire-lines": ("lines", "angle"),
    "spotting-per-hex": ("hex", "unit"),
    "closer-to-enemy": ("any", "nearest"),
    "assault-stalemate": ("retreat", "referee"),
    "triggers": ("answerable", "all"),
}
SCENARIO_RULES = {
    "turns": 12,
    "contour-interval": 20,
    "points-per-unit": 1,
    "axis-handicap": 0,
    "allied-handicap": 0,
}
