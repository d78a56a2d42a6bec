"""Sight along a straight line from the ground at one end to the ground at the other.

A probe is a shift from the start, a distance from the start, and the distance left. It blocks
if `top` there is above the line.
"""

import numpy as np

from .compiled import compiled
from .sight import NOTHING, Flags, Ints


@compiled
def one_line(start: int, end: int, probes: Ints, ground: Ints, top: Ints) -> bool:
    for k in range(len(probes)):
        gone, left = probes[k, 1], probes[k, 2]
        if top[start + probes[k, 0]] * (gone + left) > ground[start] * left + ground[end] * gone:
            return False
    return True


@compiled
def one_viewer(start: int, count: int, lines: Ints, probes: Ints, ground: Ints, top: Ints) -> Ints:
    """The ends that are seen, of the first `count` lines."""
    seen, size = np.empty(count, np.int32), 0
    near = ground[start]
    for line in range(count):
        end, length = start + lines[line, 0], lines[line, 1]
        far = ground[np.uint32(end)]
        # Whether a probe blocks is too hard to predict for an early exit to pay.
        clear = far != NOTHING
        for k in range(np.uint32(lines[line, 2]), np.uint32(lines[line, 3])):
            height = top[np.uint32(start + probes[k, 0])]
            clear &= height * length <= near * probes[k, 2] + far * probes[k, 1]
        seen[np.uint32(size)] = end
        size += clear
    return seen[:size]


@compiled
def all_pairs(
    first: int, stop: int, count: int, lines: Ints, probes: Ints, ground: Ints, top: Ints
) -> Flags:
    """For each of `count` lines and each slot, whether it is clear. The map is `first:stop`."""
    seen = np.zeros((count, len(ground)), np.bool_)
    size = stop - first
    over = np.empty(size, np.int32)
    near = ground[first:stop]
    for line in range(0, count, 2):
        shift, length = lines[line, 0], lines[line, 1]
        far = ground[first + shift :]
        for i in range(size):
            over[i] = min(near[i], far[i]) == NOTHING
        for k in range(lines[line, 2], lines[line, 3]):
            heights, gone, left = top[first + probes[k, 0] :], probes[k, 1], probes[k, 2]
            for i in range(size):
                excess = np.int32(heights[i] * length - near[i] * left - far[i] * gone)
                over[i] = max(over[i], excess)
        out, back = seen[line, first:], seen[line + 1, first + shift :]
        for i in range(size):
            out[i] = back[i] = over[i] == 0
    return seen
