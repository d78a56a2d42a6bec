"""Chapter 2: the sides, the counters, and every marker and track."""

from enum import StrEnum
from typing import Self

from attrs import frozen

from ...rules import Sides, Trait


class Side(Sides):
    SOVIET = "soviet"
    NATO = "nato", "NATO"


class Nation(StrEnum):
    """A nation's value is also its country's name on the map."""

    USSR = "ussr"
    EAST_GERMANY = "east-germany"
    CZECHOSLOVAKIA = "czechoslovakia"
    US = "us"
    CANADA = "canada"
    UK = "uk"
    FRANCE = "france"
    NETHERLANDS = "netherlands"
    BELGIUM = "belgium"
    WEST_GERMANY = "west-germany"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return cls(_OTHER_NAMES[value]) if value in _OTHER_NAMES else None

    @property
    def side(self) -> Side:
        """1.6."""
        return Side.SOVIET if self in (Nation.USSR, *SATELLITES) else Side.NATO


_OTHER_NAMES: dict[object, str] = {
    other: nation
    for nation, others in {
        "ussr": "su soviet soviet-union",
        "east-germany": "eg gdr",
        "czechoslovakia": "cz",
        "us": "usa united-states",
        "canada": "ca",
        "uk": "united-kingdom britain",
        "france": "fr",
        "netherlands": "nl",
        "belgium": "be",
        "west-germany": "wg frg",
    }.items()
    for other in others.split()
}
SATELLITES = (Nation.EAST_GERMANY, Nation.CZECHOSLOVAKIA)
NORTH_AMERICANS = (Nation.US, Nation.CANADA)
NEIGHBOURING_COUNTRIES = ("austria", "denmark", "luxembourg", "poland", "switzerland")


class Arm(StrEnum):
    """2.8."""

    PARATROOP = "paratroop"
    AIR_LANDING = "air-landing"
    HELIBORNE = "heliborne"
    ARMOR = "armor"
    ARMORED_CAVALRY = "armored-cavalry"
    ARTILLERY = "artillery"
    MECHANIZED = "mechanized"
    MOUNTAIN = "mountain"
    SPECIAL_FORCES = "special-forces"
    TERRITORIAL = "territorial"


class Size(StrEnum):
    DIVISION = "division"
    BRIGADE = "brigade"
    REGIMENT = "regiment"


class Army(StrEnum):
    EIGHTH_GUARDS = "8ga"
    GUARDS_AIRBORNE = "gaa"


class Box(StrEnum):
    """Where a unit is when it is not on the map (2.11, 3.2, 3.3)."""

    SETUP = "setup"
    AIRBORNE = "airborne"
    ARTILLERY_POOL = "artillery-pool"
    SOVIET_POOL = "soviet-pool"
    US_POOL = "us-pool"
    UK_POOL = "uk-pool"
    TERRITORIALS = "territorials"
    TURN_TRACK = "turn-track"
    ARRIVING = "arriving"
    ELIMINATED = "eliminated"


class Phase(StrEnum):
    FIRST = "first"
    """In a position only: whichever of movement and combat comes first."""
    SETUP = "setup"
    AIR = "air"
    ELECTRONIC = "ew"
    ORDER = "order"
    MOVEMENT = "movement"
    COMBAT = "combat"
    TERRITORIALS = "territorials"
    VICTORY = "victory"
    REINFORCEMENT = "reinforcement"


class PhaseOrder(StrEnum):
    MOVE_FIGHT = "move-fight"
    FIGHT_MOVE = "fight-move"


class Pace(StrEnum):
    """How a unit that has begun to move is moving. Its supply is fixed at the start (10.1)."""

    COLUMN = "column"
    SUPPLIED = "supplied"
    UNSUPPLIED = "unsupplied"
    FLIGHT = "flight"


# Printed on a counter (2.4)
NATION = Trait[Nation | None]("nation", Nation, None, role="printed")
ARM = Trait("type", Arm, Arm.MECHANIZED, role="printed")
SIZE = Trait("size", Size, Size.DIVISION, role="printed")
ARMY = Trait[Army | None]("formation", Army, None, role="printed")
ATTACK = Trait("attack", int, 0, role="printed", required=True)
DEFENSE = Trait("defense", int, 0, role="printed", required=True, aliases=("defence",))
MOVEMENT = Trait("movement", int, 0, role="printed", required=True)
REDUCED_ATTACK = Trait[int | None]("reduced_attack", int, None, role="printed")
REDUCED_DEFENSE = Trait[int | None](
    "reduced_defense", int, None, role="printed", aliases=("reduced_defence",)
)

# On a unit. No points are saved past the phase (12.2), nor jamming past the turn (7.4).
ARRIVES = Trait("arrives", int, 0)
REDUCED = Trait("reduced", bool, False)
JAMMED = Trait("ewp", int, 0, aliases=("ew", "jamming"), lasts="turn")
LANDED = Trait("landed", bool, False, lasts="turn")
SPENT = Trait("spent", int, 0, role="bookkeeping", lasts="phase")
PACE = Trait[Pace | None]("pace", Pace, None, role="bookkeeping", lasts="phase")
STARTED_MIXED = Trait("started_mixed", bool, False, role="bookkeeping", lasts="phase")
MOVED_MIXED = Trait("moved_mixed", bool, False, role="bookkeeping", lasts="phase")
RIVER_ROLLS = Trait("river_rolls", str, "", role="bookkeeping", lasts="phase")
"""The crossings that were too dear for it this phase, such as `E2430|E2529=3`."""
ATTACKED = Trait("attacked", bool, False, role="bookkeeping", lasts="phase")
DEFENDED = Trait("defended", bool, False, role="bookkeeping", lasts="phase")
MOMENTUM = Trait("momentum", bool, False, role="bookkeeping", lasts="phase")

# On a hex. The air markers are lifted each turn (6.6, 10.18).
CONTROL = Trait[Side | None]("control", Side, None, on="hex")
AIRPOWER = Trait[Side | None](
    "airpower", Side, None, on="hex", aliases=("air", "air_power"), lasts="turn"
)
AERIAL_SUPPLY = Trait[Side | None]("aerial_supply", Side, None, on="hex", lasts="turn")

# The tracks
TURN = Trait("turn", int, 1, on="game", limits=(1, 99))
PHASE = Trait("phase", Phase, Phase.FIRST, on="game")
SIDE = Trait("side", Side, Side.SOVIET, on="game")
PHASE_ORDER = Trait("phase_order", PhaseOrder, PhaseOrder.MOVE_FIGHT, on="game")
SUPERIORITY = Trait[Side | None]("air_superiority", Side, None, on="game")
SPETSNAZ = Trait("spetsnaz", int, 7, on="game", limits=(0, 7))
FRANKFURT_LOST = Trait("frankfurt_lost", bool, False, on="game")
FRANKFURT_CUT = Trait("frankfurt_cut_until", int, 0, on="game")
"""The last turn on which US and Canadian units are out of supply (10.13)."""
ROLLED = Trait("rolled", bool, False, on="game", role="bookkeeping", lasts="phase")
"""Whether the rolls and draws that open this phase have been made."""
TO_SPEND = Trait("to_spend", int, 0, on="game", role="bookkeeping", lasts="phase")
"""Airpower markers or electronic warfare points still in hand."""
DICTATED_TO = Trait[Side | None](
    "dictated_to", Side, None, on="game", role="bookkeeping", lasts="turn"
)
DICTATED = Trait[PhaseOrder | None](
    "dictated", PhaseOrder, None, on="game", role="bookkeeping", lasts="turn"
)
AIRLIFT_USED = Trait("airlift_used", bool, False, on="game", role="bookkeeping", lasts="turn")
MOVING = Trait("moving", str, "", on="game", role="bookkeeping", lasts="phase")
"""The forces that may still move on, parent stack first, such as `A B|C` (12.5)."""


@frozen
class Unit:
    """What is printed on a counter."""

    id: str
    side: Side
    nation: Nation
    arm: Arm
    halves: int
    """Its size for stacking, in half divisions (8.3)."""
    army: Army | None
    movement: int
    full: tuple[int, int]
    reduced: tuple[int, int] | None
    """Attack and defense, like `full`. A one-step unit has no reduced side (2.11)."""
