"""How far movement points go."""

import numpy as np
from numpy.typing import NDArray

from .compiled import compiled

UNREACHED = 1 << 14
IMPASSABLE = 0


@compiled
def reach(
    starts: NDArray[np.int32],
    budget: int,
    links: NDArray[np.int32],
    costs: NDArray[np.uint8],
    closed: NDArray[np.bool_],
    zone: NDArray[np.uint8],
    zone_cost: int,
) -> tuple[NDArray[np.int16], NDArray[np.int32]]:
    """The least cost of each hex within `budget` of a start, and the hex it is entered from.

    `costs[hex, direction]` is the price of that step, or IMPASSABLE. No `closed` hex is entered.
    Entering a hex in a `zone` costs `zone_cost` more, and so does leaving one.
    """
    count = len(links)
    budget = min(budget, UNREACHED - 1)
    spent = np.full(count, UNREACHED, np.int16)
    came_from = np.empty(count, np.int32)
    # Costs are small integers, so a list of hexes per cost does the work of a heap.
    first = np.full(budget + 1, -1, np.int32)
    queued = np.empty((6 * count + len(starts), 2), np.int32)
    size = 0
    for start in starts:
        spent[start], came_from[start] = 0, -1
        queued[size, 0], queued[size, 1] = start, first[0]
        first[0] = size
        size += 1
    for cost in range(budget + 1):
        entry = first[cost]
        while entry >= 0:
            here, entry = queued[entry, 0], queued[entry, 1]
            if spent[here] != cost:
                continue
            leaving = cost + zone_cost if zone[here] else cost
            for direction in range(6):
                there, step = links[here, direction], costs[here, direction]
                if there < 0 or step == IMPASSABLE or closed[there]:
                    continue
                total = leaving + step + (zone_cost if zone[there] else 0)
                if total <= budget and total < spent[there]:
                    spent[there], came_from[there] = total, here
                    queued[size, 0], queued[size, 1] = there, first[total]
                    first[total] = size
                    size += 1
    return spent, came_from


def path_to(end: int, came_from: NDArray[np.int32]) -> list[int]:
    """The hexes entered on the way to a reached hex, itself the last."""
    path = []
    while (previous := came_from.item(end)) >= 0:
        path.append(end)
        end = previous
    return path[::-1]
