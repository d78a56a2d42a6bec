"""The compiled searches agree with plain slow ones, on seeded random graphs."""

from random import Random

import numpy as np
import pytest

from hexledger.kernel.core.reach import IMPASSABLE, UNREACHED, path_to, reach
from hexledger.kernel.core.trace import NO_LINE, trace

GRAPHS = 40


def random_links(rng):
    count = rng.randint(1, 30)
    rows = [[rng.choice((-1, rng.randrange(count))) for _ in range(6)] for _ in range(count)]
    return np.array(rows, np.int32)


def some(rng, links, share):
    return np.array([rng.random() < share for _ in links])


def least_costs(starts, steps):
    """Relax every step until nothing changes."""
    best, changed = dict.fromkeys(starts, 0), True
    while changed:
        changed = False
        for here, there, cost in steps:
            if here in best and best[here] + cost < best.get(there, float("inf")):
                best[there], changed = best[here] + cost, True
    return best


@pytest.mark.parametrize("seed", range(5))
def test_reach_finds_each_least_cost_and_a_path_that_costs_it(seed):
    rng = Random(seed)
    for _ in range(GRAPHS):
        links = random_links(rng)
        costs = np.array([rng.choices((0, 1, 2, 3, 255), k=6) for _ in links], np.uint8)
        closed, zone = some(rng, links, 0.2), some(rng, links, 0.3).astype(np.uint8) * 2
        starts = rng.choices(range(len(links)), k=rng.randint(1, 3))
        budget, extra = rng.choice((0, 1, 4, 9, 600, 10**6)), rng.randint(0, 2)
        steps = [
            (here, there, cost + extra * (bool(zone[here]) + bool(zone[there])))
            for here in range(len(links))
            for there, cost in zip(links[here].tolist(), costs[here].tolist(), strict=True)
            if there >= 0 and cost != IMPASSABLE and not closed[there]
        ]
        expected = {hex: cost for hex, cost in least_costs(starts, steps).items() if cost <= budget}

        origins = np.array(starts, np.int32)
        spent, came_from = reach(origins, budget, links, costs, closed, zone, extra)

        assert {hex: it for hex, it in enumerate(spent.tolist()) if it != UNREACHED} == expected
        for end in expected.keys() - starts:
            path = path_to(end, came_from)
            stops = [int(came_from[path[0]]), *path]
            assert stops[0] in starts and stops[-1] == end
            for here, there in zip(stops, path, strict=False):
                assert (here, there, expected[there] - expected[here]) in steps


@pytest.mark.parametrize("seed", range(5))
def test_trace_finds_a_nearest_goal_whenever_a_line_exists(seed):
    rng = Random(seed)
    for _ in range(GRAPHS):
        links = random_links(rng)
        goals, closed, dead_ends = (some(rng, links, share) for share in (0.15, 0.2, 0.3))
        start, closed_before = rng.randrange(len(links)), closed.tolist()
        steps = [
            (here, there, 1)
            for here, row in enumerate(links.tolist())
            for there in row
            if there >= 0 and not closed[there] and (here == start or not dead_ends[here])
        ]
        lengths = {hex: it for hex, it in least_costs([start], steps).items() if goals[hex]}
        nearest = [hex for hex in lengths if lengths[hex] == min(lengths.values())]

        assert trace(start, links, goals, closed, dead_ends) in (nearest or [NO_LINE])
        assert closed.tolist() == closed_before
