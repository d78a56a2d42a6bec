"""Sight over ground that rises in terraces, where it matters only which level is higher.

`field` holds heights: first of the hexes, then of whatever else a game probes, such as hexsides.
A height is LEVEL times the level, plus COVER or WALL for what stands on it. A probe is two
shifts into `field` and the part of the line that it is in. The lower of the two counts.

Between equal ends, whatever stands on their level blocks. Between unequal ends the higher one's
level blocks, and so does any higher level next to the lower end.
"""

import numpy as np

from .compiled import compiled
from .sight import NOTHING, Flags, Ints

LEVEL = 4
COVER = 1
"""A viewer may be allowed to see through some of these."""
WALL = 2

BY_START, BY_END, BY_BOTH, BETWEEN = 1, 2, 3, 0
"""Which ends a probe is next to."""


@compiled
def ceiling(near: int, far: int, part: int) -> np.int32:
    """The greatest height that does not block."""
    low, high = min(near, far), max(near, far)
    is_blind = (part & BY_START > 0) & (near < far) | (part & BY_END > 0) & (far < near)
    # Numba widens every sum to 64 bits. Narrowing it again doubles what SIMD gets through.
    return np.int32(low + LEVEL - 1) if is_blind else np.int32(high - (low != high))


@compiled
def one_line(start: int, end: int, through: int, probes: Ints, ground: Ints, field: Ints) -> bool:
    """The viewer sees `through` so many probes of cover."""
    for k in range(len(probes)):
        height = min(field[start + probes[k, 0]], field[start + probes[k, 1]])
        if height > ceiling(ground[start], ground[end], probes[k, 2]):
            through -= 1
            if through < 0 or not ground[start] == ground[end] == height - COVER:
                return False
    return True


@compiled
def one_viewer(
    start: int, count: int, through: int, lines: Ints, probes: Ints, ground: Ints, field: Ints
) -> Ints:
    """The ends that are seen, of the first `count` lines."""
    seen, size = np.empty(count, np.int32), 0
    near = ground[start]
    for line in range(count):
        end = start + lines[line, 0]
        far = ground[np.uint32(end)]
        left = through if far != NOTHING else -1
        k, stop = lines[line, 2], lines[line, 3]
        while k < stop and left >= 0:
            row = np.uint32(k)
            first, second = np.uint32(start + probes[row, 0]), np.uint32(start + probes[row, 1])
            height = min(field[first], field[second])
            if height > ceiling(near, far, probes[row, 2]):
                left = left - 1 if near == far == height - COVER else -1
            k += 1
        seen[np.uint32(size)] = end
        size += left >= 0
    return seen[:size]


@compiled
def all_pairs(
    first: int, stop: int, count: int, lines: Ints, probes: Ints, ground: Ints, field: Ints
) -> Flags:
    """For each of `count` lines and each slot, whether it is clear to a viewer who sees through
    no cover. The map is `first:stop`."""
    seen = np.zeros((count, len(ground)), np.bool_)
    size = stop - first
    over, ceilings = np.empty(size, np.int32), np.empty((4, size), np.int32)
    near = ground[first:stop]
    for line in range(0, count, 2):
        shift = lines[line, 0]
        far = ground[first + shift :]
        for i in range(size):
            over[i] = min(near[i], far[i]) == NOTHING
        for part in range(BY_BOTH + (lines[line, 1] == 2)):  # Only at 2 is a hex by both ends.
            for i in range(size):
                ceilings[part, i] = ceiling(near[i], far[i], part)
        for k in range(lines[line, 2], lines[line, 3]):
            left, right = field[first + probes[k, 0] :], field[first + probes[k, 1] :]
            limit = ceilings[probes[k, 2]]
            for i in range(size):
                over[i] = max(over[i], np.int32(min(left[i], right[i]) - limit[i]))
        out, back = seen[line, first:], seen[line + 1, first + shift :]
        for i in range(size):
            out[i] = back[i] = over[i] == 0
    return seen
