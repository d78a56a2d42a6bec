"""The air display, its charts, and what is printed on aircraft."""

from collections.abc import Sequence
from enum import StrEnum

from attrs import Factory, define

from .....rules import ChartShape, Trait
from ... import components as c
from ...field import Field
from ..sides import NATO, SOVIET

READY = "aircraft"
OFF_BOARD = "off-board"
"""The helicopter box of a division's display (19.0)."""
CORPS = "corps-helicopters"
"""The Off-Board Helos box of the air display."""


class Area(StrEnum):
    """From west to east. Each is next to the one before."""

    NATO_AIRFIELDS = "nato-airfields"
    NATO_APPROACH = "nato-approach"
    BATTLEFIELD = "battlefield"
    SOVIET_APPROACH = "soviet-approach"
    SOVIET_AIRFIELDS = "soviet-airfields"


AREAS = tuple(Area)
ZONES = ("home-airfields", "home-approach", "battlefield", "enemy-approach", "enemy-airfields")
"""The areas, as one side sees them."""

MODEL: Trait[str] = c.printed("model", str, "")
LONG_RANGE: Trait[int | None] = c.printed("air_long", int, None, 0, 19)
SHORT_RANGE: Trait[int | None] = c.printed("air_short", int, None, 0, 19)
AIR_TO_GROUND: Trait[int | None] = c.printed("air_ground", int, None, 0, 19)
AIR_DEFENSE: Trait[int] = c.printed("air_defense", int, 0, 0, 9)
WILD_WEASEL: Trait[bool] = c.printed("wild_weasel", bool, False)
NUCLEAR_BOMBER: Trait[bool] = c.printed("nuclear_bomber", bool, False)
PRINTED = MODEL, LONG_RANGE, SHORT_RANGE, AIR_TO_GROUND, AIR_DEFENSE, WILD_WEASEL, NUCLEAR_BOMBER
OF_CORPS = Trait("corps_helicopter", bool, False)
"""It flies in helo strikes, wherever it is based."""

_SIDES = NATO.side, SOVIET.side
SAM_SUPPRESSED = {it: Trait(f"sam_suppressed_{it}", bool, False, "game") for it in _SIDES}

DISPLAY, PACKAGES = "air-display", "air-packages"
_LADDERS = {f"{it}{end}": r"[A-Z0-9-]+\??" for it in _SIDES for end in ("", "-aircraft")}
CHARTS = {
    DISPLAY: ChartShape(
        "value",
        ("sam", *ZONES, "wild-weasel", "most-superiority", "pilot-move"),
        dict.fromkeys(_SIDES, r"(X|-?[0-9]{1,2})\??"),
        "a number, or X for an area out of the SAMs' reach",
    ),
    PACKAGES: ChartShape("roll", None, _LADDERS, "a name such as F-16-strike", (*_LADDERS,)),
}


@define
class Sky:
    """What lasts for one air support phase."""

    silenced: Sequence[str] = ()
    """The sides whose SAMs may not fire (29.6.2)."""
    patrols: list[str] = Factory(list)
    """The fighters that have been placed."""
    aim: str = ""
    """The hex of a nuclear strike, which is named before the aircraft sets out."""


def outward(side: str) -> Sequence[Area]:
    """The areas from this side's airfields to the enemy's."""
    return AREAS if side == NATO.side else AREAS[::-1]


def waiting(t: Field, side: str) -> list[str]:
    return [id for id in t.stack(READY) if t.side(id) == side]


def corps_helicopters(t: Field, side: str) -> list[str]:
    own = (id for id in t.having(OF_CORPS) if t.side(id) == side)
    return [id for id in own if t.place(id) == CORPS or t.on_map(id)]


def airborne(t: Field, ids: Sequence[str]) -> list[str]:
    return [id for id in ids if t.place(id) in AREAS]


def go_home(t: Field, ids: Sequence[str]) -> None:
    """29.6: they need not fly back."""
    for id in airborne(t, ids):
        t.note("aircraft", id, "home", "29.6", f"{id} leaves the air display.")
        t.move(id, READY)


def grounded(t: Field, side: str) -> bool:
    """17.0: the Warsaw Pact flies no strikes at night."""
    return t.night and side == SOVIET.side
