"""7.2: fire zones, and the lines that are traced outside them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ...core.trace import NO_LINE, trace
from ...rules import Objections, Refused
from . import components as c
from . import sight
from .components import Mobility
from .field import Field, per_sight, per_zones
from .going import Force, changes_of, going_for
from .ground import Pace, ground_of


def zone_range(t: Field, id: str, *, waking: bool = False) -> tuple[int, str]:
    """How far a unit's fire zone goes, and why no further.

    A unit that is `waking` is about to lose its concentrated fire marker.
    """
    gun, hex = t.face(id).direct, t.place(id)
    if gun is None:
        return 0, "has no direct fire"
    if t.get(c.SUPPRESSED, id):
        return 0, "is suppressed"
    if t.get(c.CONCENTRATED, hex) and not (waking and not t.get(c.REGISTERED, hex)):
        return 0, "is under a concentrated fire marker"
    if t.title.ground.entry_is_closed and t.get(c.ENTRY, hex):
        return 0, "is in a reinforcement hex"
    if gun.range > 1:
        if t.beside(t.enemy[t.side(id)], hex):
            return 1, "has an enemy next to it"
        if t.get(c.BARRAGE, hex) and not sight.uses_thermals(t, id):
            return 1, "is under a barrage"
        deployed = t.counters[id].deployed
        if t.title.fire.guns_in_column_reach_one and deployed.indirect and not deployed.direct:
            return 1, "is artillery in column"
    return gun.range, f"has a range of {gun.range}"


def covers(t: Field, id: str, hex: str) -> bool:
    here = t.place(id)
    return 0 < t.atlas.distance(here, hex) <= zone_range(t, id)[0] and sight.sees(t, here, hex, id)


def out_of_zone(t: Field, id: str, hex: str, *, waking: bool = False) -> Objections:
    here = t.place(id)
    reach, why = zone_range(t, id, waking=waking)
    distance = t.atlas.distance(here, hex)
    if distance > reach:
        yield Refused("7.2", f"{hex}, at range {distance}, is out of the fire zone: {id} {why}")
    elif not sight.sees(t, here, hex, id):
        yield Refused("7.0", f"{id} cannot see {hex} from {here}")


@per_zones
def zone_of(t: Field, side: str) -> NDArray[np.bool_]:
    """Every hex in a fire zone of this side. Do not change the array."""
    zone = np.zeros(len(t.atlas.ids), np.bool_)
    for hex, ids in t.held[side].items():
        for id in ids:
            if reach := zone_range(t, id)[0]:
                zone |= _overlooked(t, hex, id, reach)
    return zone


@per_sight
def _overlooked(t: Field, hex: str, id: str, reach: int) -> NDArray[np.bool_]:
    return t.atlas.mask(sight.visible(t, hex, id, reach))


def under_fire(t: Field, side: str, hex: str) -> bool:
    """Whether a hex is in the fire zone of this side's enemy."""
    return bool(zone_of(t, t.enemy[side])[t.atlas.number[hex]])


def traces(
    t: Field,
    side: str,
    start: str,
    goals: Iterable[str],
    mobility: Mobility,
    *,
    into_fire: bool = False,
) -> bool:
    """Whether passable hexes outside enemy fire zones lead to a goal. The start is exempt."""
    if not (goals := list(goals)):
        return False
    atlas, enemy, size = t.atlas, t.enemy[side], len(t.atlas.ids)
    going = going_for(t, Force(side, start, ()))
    links, _ = ground_of(t).graph(t, (Pace(mobility),), changes_of(t, going))
    ends, zone = atlas.mask(goals), zone_of(t, enemy)
    closed = (zone & ~ends if into_fire else zone) | atlas.mask([*t.held[enemy], *going.closed])
    flat = np.where(links[:size] < 0, links[:size], links[:size] % size)
    return trace(atlas.number[start], flat, ends, closed, np.zeros(size, np.bool_)) != NO_LINE
