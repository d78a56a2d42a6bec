"""Where the greedy bot wants its units: on the objectives, in cover, and not in a heap."""

import numpy as np
from numpy.typing import NDArray

from ...core.reach import UNREACHED, reach
from . import components as c
from .actions import is_artillery
from .field import Field
from .going import March, force_of
from .ground import UNCHANGED, Pace, ground_of
from .routes import Routes
from .zones import zone_of

_FAR = 1000
_BEHIND = 4
"""How far from the enemy it keeps its guns, leaders and headquarters."""
_UNDER_FIRE = 3
"""In half movement points, what a unit would go out of its way to end outside a fire zone."""


def is_rear(t: Field, id: str) -> bool:
    counter = t.counters[id]
    return counter.is_hq or t.is_leader(id) or is_artillery(counter)


def goal_for(t: Field, id: str) -> str:
    """The nearest objective that the side does not stand on, or failing that the nearest enemy."""
    side, here = t.side(id), t.place(id)
    open = [it for it in t.having(c.OBJECTIVE) if it not in t.held[side]]
    goals = open or sorted(t.held[t.enemy[side]])
    return min(goals, key=lambda it: t.atlas.distance(here, it), default=here)


def wants_to_move(t: Field, id: str) -> bool:
    here, counter = t.place(id), t.counters[id]
    if not counter.column.move:
        return False
    distance = t.atlas.distance(here, goal_for(t, id))
    if is_rear(t, id):
        gun = counter.deployed.indirect
        return distance > (gun.range if gun else 5)
    if t.get(c.OBJECTIVE, here):
        return id != t.troops(here)[0] and goal_for(t, id) not in t.held[t.enemy[counter.side]]
    return distance > 1 or not t.units(goal_for(t, id))


def best_hex(t: Field, id: str) -> str:
    """Where to move in column, or nothing if no hex is better than this one."""
    march = March(t, force_of(t, [id]))
    face, side, here = t.counters[id].column, t.side(id), t.place(id)
    if t.deployed(id):
        march.going.allowance[id] = face.move
        march.paces[id] = march.paces[id]._replace(mobility=face.mobility, in_column=True)
    away = _costs_to(t, goal_for(t, id), Pace(face.mobility))
    exposed, rear, number = zone_of(t, t.enemy[side]), is_rear(t, id), t.atlas.number
    danger, enemy = _FAR if rear else _UNDER_FIRE, t.held[t.enemy[side]]
    hexes = sorted(Routes(march).destinations, key=lambda it: away.item(number[it]))

    def cost(hex: str) -> int:
        prize = 20 * bool(t.get(c.OBJECTIVE, hex) and not t.units(hex) and not rear)
        cover = t.figure("terrain", t.terrain(hex), "defense")
        near = _FAR * (rear and any(t.atlas.distance(hex, it) < _BEHIND for it in enemy))
        return away.item(number[hex]) + danger * exposed.item(number[hex]) + cover + near - prize

    def has_room(hex: str) -> bool:
        mates = [t.counters[it] for it in t.troops(hex)]
        friendly = all(it.serves(t.counters[id]) or t.counters[id].serves(it) for it in mates)
        return len(mates) < 3 and friendly and hex not in march.going.deadly

    best = min(filter(has_room, hexes[: 60 if rear else 20]), key=cost, default="")
    return best if best and cost(best) < cost(here) else ""


def _costs_to(t: Field, goal: str, pace: Pace) -> NDArray[np.int16]:
    """From every hex, as if the map were empty and each step cost the same both ways."""
    if (key := ("costs to", goal, pace)) not in t.roster_memo:
        links, costs = ground_of(t).graph(t, (pace,), UNCHANGED)
        start, nothing = np.array([t.atlas.number[goal]], np.int32), np.zeros(len(links), np.uint8)
        spent, _ = reach(start, _FAR, links, costs, nothing.astype(np.bool_), nothing, 0)
        least = spent.reshape(-1, len(t.atlas.ids)).min(axis=0)
        crow = np.array([_FAR + 6 * t.atlas.distance(goal, it) for it in t.atlas.ids], np.int16)
        t.roster_memo[key] = np.where(least == UNREACHED, crow, least)
    found: NDArray[np.int16] = t.roster_memo[key]
    return found
