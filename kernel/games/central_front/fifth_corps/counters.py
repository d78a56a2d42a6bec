"""What the Exclusive Rules add to the counters, markers and tracks."""

from enum import StrEnum

from attrs import evolve

from ....rules import Trait
from ..components import Arm, Unit
from ..front import Front

CAVALRY_REGIMENT = "11C"
_ARMIES = ("8GA", "1GTA", "34")
"""The parent formations that are not printed in boldface (3.5)."""
_STATIC_FRICTION = 4


class Reserve(StrEnum):
    """More places off the map."""

    SETUP = "setup"
    HIDDEN = "hidden"
    AIRBORNE = "airborne"


class Territorial(StrEnum):
    HSK = "hsk"
    STATIC = "static"


TERRITORIAL = Trait[Territorial | None]("territorial", Territorial, None, role="printed")
AIRBORNE = Trait("airborne", bool, False, role="printed")
SETUP_HEX = Trait("setup_hex", str, "", role="bookkeeping")
SETUP_WITHIN = Trait("setup_within", int, 0, role="bookkeeping", limits=(0, 99))
DROPPED = Trait("dropped", bool, False, lasts="phase")
HIDDEN_IN = Trait("hidden_in", str, "", role="secret")
HIDDEN_FRICTION = Trait("hidden_friction", int, 0, role="secret", limits=(0, _STATIC_FRICTION))

INTERDICTED = Trait("interdicted", int, 0, on="hex", limits=(0, 12))
TRIED = Trait("demolition_tried", bool, False, on="hexside", role="bookkeeping", lasts="turn")

EW_SPENT = Trait("ew_spent", int, 0, on="formation", lasts="turn")
PLOTTED = Trait("plotted", int, 0, on="formation", role="secret", limits=(0, 10))
"""On a hex number, as owned by the side that has plotted it."""
NUCLEAR_SPENT = Trait("nuclear_spent", int, 0, on="formation", role="secret")
"""On `ARSENAL`. It is secret, as it would show how much has been plotted."""
ARSENAL = "arsenal"

FIRST_NUCLEAR = Trait("first_nuclear", int, 0, on="game")
"""The turn on which the first Warsaw Pact nuclear attack was resolved (19.45)."""
NATO_CHEMICALS = Trait("nato_chemicals", int, 0, on="game")
"""The one turn that NATO has chosen (21.52)."""


def is_airborne(t: Front, id: str) -> bool:
    return t.units[id].arm is Arm.PARATROOP or t.get(AIRBORNE, id)


def describe(t: Front, unit: Unit) -> Unit:
    if unit.formation in _ARMIES or unit.arm is Arm.PARATROOP or t.get(AIRBORNE, unit.id):
        return evolve(unit, division="")  # 17.43
    if not (kind := t.get(TERRITORIAL, unit.id)):
        return unit
    unit = evolve(unit, has_thin_zone=True, thin_zone_reading="territorial-zoc")  # 16.0
    if kind is Territorial.STATIC:  # 16.21 to 16.23
        return evolve(unit, is_fixed=True, most_friction=_STATIC_FRICTION)
    return unit
