"""How the greedy bot moves: downhill, on a map of the distances to its goals."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...core.reach import UNREACHED, reach
from .ground import EASTWARD, PAVED, UNBRIDGED, Ground
from .routes import Routes
from .stacking import crowding

_TERRAIN = np.array([3, 5, 9, 15, 4], np.uint8)
"""Rough prices in the order of `TERRAINS`, against 2 for a road."""
_SHARING = 3
_GOAL = 5
_DANGER = 200


@lru_cache(maxsize=64)
def distances(ground: Ground, goals: tuple[str, ...]) -> NDArray[np.int16]:
    """From each hex to the nearest goal. Leaving the roads to go east counts for much."""
    is_paved = ground.ways & PAVED > 0
    open_ground = (_TERRAIN[ground.terrains] + 4 * ground.is_wooded)[:, None]
    # The search runs from the goals, so its steps west are the unit's steps east.
    detours = 8 * (ground.ways & UNBRIDGED > 0) + 20 * ~np.isin(np.arange(6), EASTWARD)
    costs = np.where(is_paved, 2, open_ground + detours).astype(np.uint8)
    starts = np.array([ground.atlas.number[hex] for hex in goals], np.int32)
    return reach(starts, 2000, ground.links, costs, ground.nowhere > 0, ground.nowhere, 0)[0]


def best_hex(routes: Routes, field: NDArray[np.int16], least_gain: int | None) -> str | None:
    """Where to stop. With `least_gain`, only somewhere that much nearer than the force is now."""
    t, force = routes.t, routes.force
    numbers = (routes.spent < UNREACHED).nonzero()[0]
    scores = field[numbers] + _SHARING * t.present[force.side].array[numbers].astype(np.int32)
    if all(t.units[id].has_zone for id in force.ids):
        scores[field[numbers] == 0] = -_GOAL
    else:
        scores += _DANGER * (t.beside[force.side.enemy].array[numbers] > 0)
    if least_gain is not None:
        gains = scores <= field.item(t.atlas.number[force.start]) - least_gain
        numbers, scores = numbers[gains], scores[gains]
    ranked = numbers[np.lexsort((routes.spent[numbers], scores))]
    hexes: list[str] = t.ground.names[ranked].tolist()
    roomy = (hex for hex in hexes if not next(crowding(t, force.ids, hex), None))
    return next(roomy, hexes[0] if hexes and least_gain is None else None)
