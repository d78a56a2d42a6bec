"""How far a piece can move, against scipy's Dijkstra."""

from typing import Any

import numpy as np
from measure import Benchmark, Plan, Result, agree, race
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from hexledger.kernel.core.reach import IMPASSABLE, UNREACHED, reach
from hexledger.kernel.hexes.grid import DIRECTIONS

COLUMNS, ROWS = 70, 60
POINTS = 12
ENEMIES = 120
ZONE_COST = 2
SEARCHES = 500


def reachable(plan: Plan) -> Result:
    rng = np.random.default_rng(1)
    links = _links()
    terrain = rng.choice([1, 2, 3, IMPASSABLE], len(links), p=[0.6, 0.25, 0.1, 0.05])
    costs = terrain[links].astype(np.uint8)
    closed = np.zeros(len(links), np.bool_)
    closed[rng.choice(len(links), ENEMIES, replace=False)] = True
    zone = (closed[links] & (links >= 0)).any(axis=1).astype(np.uint8)
    starts = rng.choice(np.flatnonzero(~closed), (SEARCHES, 1)).astype(np.int32)
    graph = _graph(links, costs, closed, zone)

    def ours(start: NDArray[np.int32]) -> Any:
        return reach(start, POINTS, links, costs, closed, zone, ZONE_COST)[0]

    def peer(start: NDArray[np.int32]) -> Any:
        return dijkstra(graph, indices=start, limit=POINTS, return_predecessors=True)[0][0]

    for start in starts:
        spent = ours(start)
        agree(np.where(spent == UNREACHED, np.inf, spent).tolist(), peer(start).tolist(), "costs")
    our_lap, peer_lap = race(
        lambda: sum(len(ours(start)) for start in starts),
        lambda: sum(len(peer(start)) for start in starts),
        plan.rounds,
    )
    return Result(our_lap.micros_per(SEARCHES), peer_lap.micros_per(SEARCHES), "µs a search")


def _links() -> NDArray[np.int32]:
    cells = [(column, 2 * row + column % 2) for column in range(COLUMNS) for row in range(ROWS)]
    index = {cell: number for number, cell in enumerate(cells)}
    rows = [[index.get((x + dx, y + dy), -1) for dx, dy in DIRECTIONS] for x, y in cells]
    return np.array(rows, np.int32)


def _graph(
    links: NDArray[np.int32],
    costs: NDArray[np.uint8],
    closed: NDArray[np.bool_],
    zone: NDArray[np.uint8],
) -> Any:
    """Zones are priced into the peer's edges beforehand, though play changes them every move."""
    here, direction = np.nonzero((links >= 0) & (costs != IMPASSABLE) & ~closed[links])
    there = links[here, direction]
    weights = costs[here, direction] + ZONE_COST * (zone[here] + zone[there])
    edges = (here.astype(np.int32), there)
    return csr_array((weights.astype(np.float64), edges), shape=(len(links), len(links)))


BENCHMARKS = (Benchmark("reach", 3, reachable),)
