"""German guns that are abandoned (21.2), and rail guns (25.0)."""

from collections.abc import Sequence
from math import cos, hypot, radians, sin, sqrt

from ....rules import Objections, Refused, Trait, UnusableInput, Working
from .. import components as c
from ..attacks import FIRED, INDIRECT, Attack
from ..components import Kind
from ..field import Field, per_roster
from ..going import GOING, Force, Going
from ..seams import OBJECTIONS, Chapter, Deed, Moment
from .sides import GERMAN

ABANDONED = Trait("abandoned", bool, False)
RAIL_GUN: Trait[bool] = c.printed("rail_gun", bool, False)
BEARING = Trait[int | None]("rail_bearing", int, None, "hex", limits=(0, 359))
"""In degrees east of north, where the drawn track does not run from hexside to hexside."""

GUNS = Chapter(traits=(ABANDONED, RAIL_GUN, BEARING))

Point = tuple[float, float]
"""East and north, with neighbouring centers 1 apart."""
_CORNERS = [(cos(radians(it)) / sqrt(3), sin(radians(it)) / sqrt(3)) for it in range(0, 360, 60)]
_ON_THE_LINE = 1e-9
_ANY_RANGE = 999


@per_roster
def _towed_guns(t: Field) -> Sequence[str]:
    return sorted(
        id
        for id, it in t.counters.items()
        if (it.side, it.kind) == (GERMAN.side, Kind.UNIT)
        and t.get(c.TYPE, id) in ("anti-tank", "anti-air")
        and not it.deployed.hard
    )


def has_abandoned(t: Field, id: str) -> bool:
    return not t.deployed(id) and id in _towed_guns(t)


@GUNS.at(Moment.SET_UP)
async def _set_up(t: Field) -> None:
    for id in t.having(RAIL_GUN):
        if t.on_map(id) and not _track(t, t.place(id)):
            raise UnusableInput(f"{id} is a rail gun, and {t.place(id)} has no railroad")
        t.set(c.RANGE, _ANY_RANGE, id)
    for id in _towed_guns(t):
        t.set(ABANDONED, t.get(ABANDONED, id) or not t.deployed(id), id)


@GUNS.at(Moment.ORDER_ENDS)
async def _abandon_guns(t: Field) -> None:
    for id in _towed_guns(t):
        if not t.deployed(id) and not t.get(ABANDONED, id):
            w = Working()
            w.count("21.2", "in column", True)
            w.rests_on("mo-abandoned-guns")
            t.rule("abandoned guns", id, "abandoned", f"{id} abandons its guns.", w)
            t.set(ABANDONED, True, id)


def _track(t: Field, hex: str) -> list[str]:
    return [it for it in t.atlas.neighbours[hex] if c.RAILROAD in t.atlas.between(hex, it)]


def _offset(t: Field, origin: str, hex: str) -> Point:
    a, b = t.atlas.cell[origin], t.atlas.cell[hex]
    return (b.line - a.line) * sqrt(3) / 2, (a.along - b.along) / 2


def _line_of_fire(t: Field, hex: str) -> tuple[Point, Point]:
    """A point on it, and its direction: from where the track enters to where it leaves."""
    if (bearing := t.get(BEARING, hex)) is not None:
        return (0, 0), (sin(radians(bearing)), cos(radians(bearing)))
    ends = [(x / 2, y / 2) for x, y in (_offset(t, hex, it) for it in _track(t, hex))]
    if len(ends) == 1:
        ends.append((0, 0))
    (x, y), *_, (to_x, to_y) = sorted(ends, key=lambda it: it[::-1])
    length = hypot(to_x - x, to_y - y)
    return (x, y), ((to_x - x) / length, (to_y - y) / length)


def bears_on(t: Field, here: str, hex: str) -> bool:
    """Whether the line from a rail hex crosses a hex, or runs along one of its sides."""
    if hex == here or not _track(t, here):
        return False
    (x, y), (east, north) = _line_of_fire(t, here)
    to_x, to_y = _offset(t, here, hex)
    aside = [(to_x + dx - x) * north - (to_y + dy - y) * east for dx, dy in _CORNERS]
    crosses = min(aside) < -_ON_THE_LINE and max(aside) > _ON_THE_LINE
    skirts = sum(abs(it) < _ON_THE_LINE for it in aside) == 2
    return to_x * east + to_y * north > 0 and (crosses or skirts)


@GUNS.at(OBJECTIONS)
def _objections(t: Field, deed: Deed) -> Objections:
    id, hex = deed.unit, deed.hex
    if deed.verb == "deploy" and has_abandoned(t, id):
        yield Refused("21.2", f"{id} has abandoned its guns, and can never deploy again")
    elif deed.verb in ("lob", "add") and t.get(RAIL_GUN, id):
        if not bears_on(t, t.place(id), hex):
            yield Refused("25.0", f"{id} fires only along its track, which does not point at {hex}")
    elif deed.verb in ("return", "ride") and t.get(RAIL_GUN, id) and not (hex and _track(t, hex)):
        yield Refused("25.0", f"{id} can never leave the railroad")


@GUNS.at(GOING)
def _by_rail(t: Field, force: Force, going: Going) -> None:
    if any(t.get(RAIL_GUN, id) for id in force.units):
        going.keeps_to, going.kept_by = (c.RAILROAD,), "25.0"


@GUNS.at(FIRED)
async def _along_the_track(t: Field, attack: Attack) -> None:
    if attack.kind == INDIRECT and t.get(RAIL_GUN, attack.by):
        w = Working()
        w.count("25.0", "in the arc", bears_on(t, t.place(attack.by), attack.hex))
        w.rests_on("mo-rail-arc")
        t.rule("rail gun", attack.by, attack.hex, f"{attack.by} has fired up the line.", w)
