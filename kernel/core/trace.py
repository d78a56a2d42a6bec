"""Lines of any length, such as supply lines."""

import numpy as np
from numpy.typing import NDArray

from .compiled import compiled

NO_LINE = -1


@compiled
def trace(
    start: int,
    links: NDArray[np.int32],
    goals: NDArray[np.bool_],
    closed: NDArray[np.bool_],
    dead_ends: NDArray[np.bool_],
) -> int:
    """The nearest goal that a line from `start` reaches, or NO_LINE.

    A line never enters a `closed` hex. It may start or end in a dead end, but not pass through.
    """
    seen = closed.copy()
    queue = np.empty(len(links) + 1, np.int32)
    queue[0], seen[start] = start, True
    head, tail = 0, 1
    while head < tail:
        here = queue[head]
        head += 1
        if goals[here]:
            return int(here)
        if dead_ends[here] and here != start:
            continue
        for direction in range(6):
            there = links[here, direction]
            if there >= 0 and not seen[there]:
                seen[there], queue[tail] = True, there
                tail += 1
    return NO_LINE
