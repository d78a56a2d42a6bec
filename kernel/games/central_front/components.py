"""Section 3: the sides, the counters, and every marker and track."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, Self

from attrs import frozen

from ...rules import Sides, Trait, Working

EXHAUSTED = 5
"""The FP level at which a unit can do nothing but defend (9.43)."""


class Side(Sides):
    PACT = "warsaw-pact", "Warsaw Pact"
    NATO = "nato", "NATO"


class Nation(StrEnum):
    USSR = "ussr"
    US = "us"
    WEST_GERMANY = "west-germany"

    @property
    def side(self) -> Side:
        return Side.PACT if self is Nation.USSR else Side.NATO


class Arm(StrEnum):
    """3.45. Rocket, self-propelled and airborne guns are all artillery."""

    MECHANIZED = "mechanized"
    ARMOR = "armor"
    RECON = "recon"
    INFANTRY = "infantry"
    ENGINEER = "engineer"
    PARATROOP = "paratroop"
    ARTILLERY = "artillery"
    HELICOPTER = "helicopter"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return cls(_BOOK_NAMES[value]) if value in _BOOK_NAMES else None


_BOOK_NAMES: dict[object, str] = {
    "armored-cavalry": "recon",
    "cavalry": "recon",
    "motorized": "infantry",
    "airborne": "paratroop",
    "attack-helicopter": "helicopter",
}


class Size(StrEnum):
    COMPANY = "company"
    BATTALION = "battalion"
    BRIGADE = "brigade"
    REGIMENT = "regiment"


class Box(StrEnum):
    """Where a unit is when it is not on the map."""

    REINFORCEMENTS = "reinforcements"
    OFF_MAP = "off-map"
    EXITED = "exited"
    ELIMINATED = "eliminated"


class Phase(StrEnum):
    """4.0, in order. The last repeats."""

    SETUP = "setup"
    RECOVERY = "recovery"
    AIRPOWER = "airpower"
    NUCLEAR = "nuclear"
    INITIATIVE = "initiative"
    PLAYER = "player"


class Stride(StrEnum):
    """The ways of entering a hex (5.15)."""

    MOVE = "move"
    RETREAT = "retreat"
    OCCUPY = "occupy"
    """The first hex of an advance."""
    ADVANCE = "advance"


# Printed on a counter (3.4), or in a march order diagram (12.3)
NATION = Trait[Nation | None]("nation", Nation, None, role="printed")
ARM = Trait("type", Arm, Arm.MECHANIZED, role="printed")
SIZE = Trait("size", Size, Size.BATTALION, role="printed")
FORMATION = Trait("formation", str, "", role="printed")
ATTACK = Trait("attack", int, 0, role="printed", required=True)
DEFENSE = Trait("defense", int, 0, role="printed", required=True, aliases=("defence",))
OVERRUN = Trait("overrun", int, 1, role="printed")
RANGE = Trait("range", int, 0, role="printed")
SOFT = Trait("soft", bool, False, role="printed")
SELF_PROPELLED = Trait("self_propelled", bool, False, role="printed")
COLUMN = Trait("column", int, 1, role="printed", limits=(1, 2))
MARCH = Trait("march", int, 0, role="printed")

# On a unit
FRICTION = Trait("friction", int, 0, limits=(0, EXHAUSTED), aliases=("fp",))
"""The whole FP level, the side of the counter included (9.32)."""
FLIPPED = Trait("flipped", bool, False)
ARRIVES = Trait("arrives", int, 1, role="bookkeeping", limits=(1, 99))
SPENT = Trait("spent", Fraction, Fraction(0), role="bookkeeping", limits=(0, 12), lasts="phase")
ENTRY = Trait("entry", str, "", role="bookkeeping", lasts="phase")
"""The entry hex of the column that it marches in (12.21)."""

# On the map
BLOWN = Trait("blown", bool, False, on="hexside")
EXITED_BY = Trait[Side | None]("exited", Side, None, on="hex")
ENTERED = Trait("entered", int, 0, on="hex", role="bookkeeping", lasts="phase")
"""How many units have come on here (12.1)."""
ROUTE = Trait("route", str, "", on="hex", role="bookkeeping", lasts="phase")
"""The hexes that the column from this entry hex has covered (12.23)."""

# The tracks
TURN = Trait("turn", int, 1, on="game", limits=(1, 99))
PHASE = Trait("phase", Phase, Phase.PLAYER, on="game")
SIDE = Trait("side", Side, Side.PACT, on="game")
PLAYER_PHASE = Trait("player_phase", int, 1, on="game", limits=(1, 999))
"""Counted through the turn, so the first two are the Initial Player Phases."""
SUPERIORITY = Trait[Side | None]("air_superiority", Side, None, on="game", lasts="turn")
AIR_POINTS = Trait[int | None]("air_points", int, None, on="game", lasts="turn")
FOG = Trait("fog", bool, False, on="game", lasts="turn")
VICTORY_POINTS = Trait("vp_warsaw_pact", Fraction, Fraction(0), on="game")
PASSED = Trait("passed", bool, False, on="game", role="bookkeeping", lasts="turn")
"""Whether the Player Phase before this one was passed."""
ACTED = Trait("acted", bool, False, on="game", role="bookkeeping", lasts="phase")

# The activation in progress
ACTIVE = Trait("active", str, "", on="game", role="bookkeeping")
"""The stacks of which one may go on spending, such as `A B|C` (8.35)."""
UNMOVED = Trait("unmoved", bool, False, on="game", role="bookkeeping")
"""It has only attacked, so its guns may still choose to go along (5.13)."""
DISENGAGED = Trait("disengaged", bool, False, on="game", role="bookkeeping")
OVERRUN_UNITS = Trait("overrun_units", str, "", on="game", role="bookkeeping")
OPENING = Trait("opening", str, "", on="game", role="bookkeeping")
"""The hex that it has just overrun, and may step into for nothing (8.78)."""


@frozen
class Unit:
    """What is printed on a counter, and what follows from it."""

    id: str
    side: Side
    nation: Nation
    arm: Arm
    size: Size
    formation: str
    division: str
    """Its formation, or nothing for a non-divisional unit."""
    attack: int
    defense: int
    overrun: int
    range: int
    is_soft: bool
    is_support: bool
    """Artillery or an attack helicopter."""
    has_zone: bool
    has_thin_zone: bool
    """Its zone can be left without a roll (6.24)."""
    thin_zone_reading: str = ""
    """The contested reading, if any, by which it has such a zone."""
    is_fixed: bool = False
    """It only ever defends, takes no room in a stack, and keeps its own FP level."""
    most_friction: int = EXHAUSTED

    @property
    def is_pooled(self) -> bool:
        """Whether it shares the FP level of its stack (7.3, 7.32)."""
        return not (self.is_support or self.is_fixed)


class Figure(NamedTuple):
    """A number that a rule supplies."""

    rule: str
    what: str
    value: int
    reading: str = ""

    def count(self, w: Working) -> int:
        if self.reading:
            w.rests_on(self.reading)
        return w.count(self.rule, self.what, self.value)

    def spend(self, w: Working) -> int:
        """As `count`, for a value in half Operation Points."""
        if self.reading:
            w.rests_on(self.reading)
        w.count(self.rule, self.what, points(self.value))
        return self.value


ALLOWANCE = Figure("3.43", "allowance", 24)
"""Operation Points are counted in halves throughout."""


def points(halves: int) -> int | str:
    """Operation Points as a player counts them.

    >>> points(6), points(3)
    (3, '1.5')
    """
    return f"{halves // 2}.5" if halves % 2 else halves // 2


class Force(NamedTuple):
    """A unit or stack that spends as one (7.2)."""

    side: Side
    ids: tuple[str, ...]
    start: str
    """Its hex, or its box if it is not on the map."""
    spent: int = 0
    is_flipped: bool = False
    has_disengaged: bool = False
    lapsed: tuple[str, ...] = ()
    """The enemy units whose zones it has overrun (6.16)."""
    opening: str = ""
    is_on_map: bool = True
