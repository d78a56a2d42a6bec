"""Where the greedy bot wants its units: on the objectives, in cover, and not in a heap."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from ...core.reach import UNREACHED, reach
from . import components as c
from .actions import is_artillery
from .field import Field, per_position, per_roster
from .going import March, force_of, surroundings
from .ground import UNCHANGED, Pace, ground_of
from .routes import Routes, routes_for
from .stacking import STACKING_LIMIT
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
    return _goal(t, t.side(id), t.place(id))


@per_position
def _goal(t: Field, side: str, here: str) -> str:
    open = [it for it in t.having(c.OBJECTIVE) if it not in t.held[side]]
    goals = open or sorted(t.held[t.enemy[side]])
    return min(goals, key=partial(t.atlas.distance, here), default=here)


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


def _routes_in_column(t: Field, id: str) -> Routes:
    force, face = force_of(t, [id]), t.counters[id].column
    if not t.deployed(id):
        return routes_for(t, force)
    march = March(t, force)
    march.going.allowance[id] = face.move
    march.paces[id] = march.paces[id]._replace(mobility=face.mobility, in_column=True)
    return Routes(march)


def best_hex(t: Field, id: str) -> str:
    """Where to move in column, or nothing if no hex is better than this one."""
    routes, counter, number = _routes_in_column(t, id), t.counters[id], t.atlas.number
    enemy, rear, prizes = t.enemy[counter.side], is_rear(t, id), t.having(c.OBJECTIVE)
    away = _costs_to(t, goal_for(t, id), Pace(counter.column.mobility))
    exposed, danger = zone_of(t, enemy), _FAR if rear else _UNDER_FIRE
    too_near = _near(t, enemy) if rear else ()

    def cost(hex: str) -> int:
        prize = 20 * (hex in prizes and not t.units(hex) and not rear)
        cover = t.figure("terrain", t.terrain(hex), "defense")
        risk = danger * exposed.item(number[hex]) + _FAR * (hex in too_near)
        return away[hex] + risk + cover - prize

    def has_room(hex: str) -> bool:
        mates = [t.counters[it] for it in t.troops(hex)]
        friendly = all(it.serves(counter) or counter.serves(it) for it in mates)
        return len(mates) < STACKING_LIMIT and friendly

    ours, deadly = t.held[counter.side], routes.march.going.deadly
    hexes = sorted(routes.destinations, key=away.__getitem__)[: 60 if rear else 20]
    free = [it for it in hexes if it not in deadly and (it not in ours or has_room(it))]
    best = min(free, key=cost, default="")
    return best if best and cost(best) < cost(t.place(id)) else ""


def _near(t: Field, side: str) -> set[str]:
    return set().union(*[surroundings(t, (hex,), _BEHIND - 1) for hex in t.held[side]])


@per_roster
def _costs_to(t: Field, goal: str, pace: Pace) -> Mapping[str, int]:
    """From every hex, as if the map were empty and each step cost the same both ways."""
    atlas, (links, costs) = t.atlas, ground_of(t).graph(t, (pace,), UNCHANGED)
    start, nothing = np.array([atlas.number[goal]], np.int32), np.zeros(len(links), np.uint8)
    spent, _ = reach(start, _FAR, links, costs, nothing.astype(np.bool_), nothing, 0)
    least = spent.reshape(-1, len(atlas.ids)).min(axis=0).tolist()
    return {
        hex: cost if cost != UNREACHED else _FAR + 6 * atlas.distance(goal, hex)
        for hex, cost in zip(atlas.ids, least, strict=True)
    }
