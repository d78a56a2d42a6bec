"""What the markers and the terrain in a hex add to fire, defense and troop quality."""

from collections.abc import Iterable, Iterator

from ...rules import Working
from . import components as c
from .components import Barrage
from .field import Field
from .seams import COVER

BARRAGES = tuple(Barrage)
_NAMES = {f"dg{level}": f"DG{level}" for level in range(1, 5)} | {
    it.value: f"{it} barrage" for it in BARRAGES[1:]
}


def disorder(t: Field, hex: str) -> int:
    units = t.units(hex)
    return t.get(c.DG, units[0]) if units else 0


def statuses(t: Field, id: str) -> Iterator[str]:
    """The rows of the markers chart that apply to a unit."""
    if level := t.get(c.DG, id):
        yield f"dg{level}"
    if t.get(c.PINNED, id):
        yield "pinned"
    if t.get(c.SUPPRESSED, id):
        yield "suppressed"
    hex = t.place(id)
    if barrage := t.get(c.BARRAGE, hex):
        yield barrage.value
    if (fortification := t.get(c.FORTIFICATION, hex)) and t.is_unit(id):
        yield fortification.value


def total(t: Field, rows: Iterable[str], column: str, rule: str, whose: str, w: Working) -> int:
    found = 0
    for row in rows:
        if value := t.figure("markers", row, column, w):
            found += w.count(rule, f"{_NAMES.get(row, row)} on {whose}", value)
    return found


def fortification(t: Field, hex: str, rule: str, w: Working) -> int:
    built = t.get(c.FORTIFICATION, hex)
    return total(t, [built.value], "defense", rule, hex, w) if built else 0


def takes_cover(t: Field, ids: Iterable[str]) -> bool:
    return t.title.ground.cover_in_column or any(map(t.deployed, ids))


def cover(t: Field, hex: str, rule: str, w: Working) -> int:
    """The terrain's defense value, for those who can take cover."""
    terrain = t.terrain(hex)
    w.uses("map", hex)
    value = t.figure("terrain", terrain, "defense", w)
    if value:
        w.count(rule, terrain, value)
    return value + sum(more(t, hex, w) for more in t.joined(COVER))


def assault_markers(t: Field, side: str) -> list[str]:
    """The hexes that have one of this side's, sorted."""
    return sorted(hex for it in c.ASSAULTS for hex in t.having(it) if t.get(it, hex) == side)


def place_assault(t: Field, side: str, hex: str) -> None:
    t.set(c.SECOND_ASSAULT if t.get(c.ASSAULT, hex) else c.ASSAULT, side, hex)


def remove_assault(t: Field, side: str, hex: str) -> None:
    for trait in c.ASSAULTS:
        if t.get(trait, hex) == side:
            t.set(trait, "", hex)


def sides_facing(t: Field, hex: str, towards: str) -> list[str]:
    """The neighbour across the hexside by which a line leaves a hex. At a corner there are two."""
    cell = t.atlas.cell
    line, along = cell[towards].line - cell[hex].line, cell[towards].along - cell[hex].along
    bearings = {
        it: 3 * line * (cell[it].line - cell[hex].line) + along * (cell[it].along - cell[hex].along)
        for it in t.atlas.neighbours[hex]
    }
    return [it for it, bearing in bearings.items() if bearing == max(bearings.values())]


def crossings(t: Field, here: str, there: str) -> list[str]:
    """The rows of the hexsides chart for going from one hex into the next."""
    rows = []
    for feature in t.atlas.between(here, there):
        if feature in (c.SLOPE, c.STEEP_SLOPE):
            rise = t.atlas.hexes[there].elevation - t.atlas.hexes[here].elevation
            rows.append(f"{feature}-{'up' if rise > 0 else 'down' if rise < 0 else 'level'}")
        elif feature in (c.STREAM, c.RIVER, c.RIDGE):
            rows.append(feature)
    return rows


def over_crest(t: Field, holder: str, other: str) -> bool:
    """Whether the side between two hexes is one that a ridge marker in the first commands."""
    ground, hexes = t.title.ground, t.atlas.hexes
    return ground.crest in t.atlas.between(holder, other) and (
        not ground.crest_needs_height or hexes[holder].elevation > hexes[other].elevation
    )
