"""Sight under CSS and under TCS rules, against hexutil's and tcod's fields of view.

The peers know no elevation, and tcod's cells are square, so only the cost of a cell is compared.
Each row reports the slower of our two games.
"""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

import hexutil
import numpy as np
from measure import Benchmark, Plan, Result, agree, race
from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov

from hexledger.events.setup import Hex, Hexside
from hexledger.kernel.games.css import sight_landscape as css
from hexledger.kernel.games.tcs import sight_landscape as tcs
from hexledger.kernel.games.tcs.sight_survey import METHODS, Survey
from hexledger.kernel.hexes.atlas import Atlas
from hexledger.kernel.hexes.grid import Grid, Sheet

SIZE, RADIUS, BLOCKED, HILLS = 60, 8, 0.2, 12
HEX_CELLS, SQUARE_CELLS = 3 * RADIUS * (RADIUS + 1), (2 * RADIUS + 1) ** 2 - 1
GRID = Grid((Sheet("even"),), separator=".")
Scene = css.Scene | tcs.Scene


def all_against_hexutil(plan: Plan) -> Result:
    return _slower(plan, _all_pairs, _hexutil(), HEX_CELLS)


def all_against_tcod(plan: Plan) -> Result:
    return _slower(plan, _all_pairs, _tcod(), SQUARE_CELLS)


def one_against_hexutil(plan: Plan) -> Result:
    return _slower(plan, _each_viewer, _hexutil(), HEX_CELLS)


def _slower(
    plan: Plan, ours: Callable[[Scene], object], peer: Callable[[], object], peer_cells: int
) -> Result:
    results = []
    for scene in _scenes():
        seen = scene.all_pairs(RADIUS)
        agree(int(seen.sum()), _each_viewer(scene), "how much is seen")
        our_lap, peer_lap = race(lambda scene=scene: ours(scene), peer, plan.rounds)
        ours_each = our_lap.micros_per(SIZE * SIZE * HEX_CELLS)
        peer_each = peer_lap.micros_per(SIZE * SIZE * peer_cells)
        results.append(Result(1000 * ours_each, 1000 * peer_each, "ns a cell"))
    return min(results, key=lambda it: it.ratio)


def _all_pairs(scene: Scene) -> object:
    return scene.all_pairs(RADIUS)


def _each_viewer(scene: Scene) -> int:
    return sum(len(scene.slots_from(id, RADIUS)) for id in scene.landscape.raster.slot)


def _hexutil() -> Callable[[], int]:
    cells = {
        hexutil.Hex(2 * row + column % 2, column): is_open for column, row, is_open in _cells()
    }
    return lambda: sum(len(it.field_of_view(cells.get, RADIUS)) for it in cells)


def _tcod() -> Callable[[], Any]:
    """Each call gets just the window in range, as tcod's work grows with the array."""
    opens = np.pad(np.array([it[2] for it in _cells()]).reshape(SIZE, SIZE), RADIUS)
    side = 2 * RADIUS + 1
    windows = [opens[x : x + side, y : y + side].copy() for x, y, _ in _cells()]
    how = {"radius": 0, "algorithm": FOV_SYMMETRIC_SHADOWCAST}
    return lambda: sum(len(compute_fov(it, (RADIUS, RADIUS), **how)) for it in windows)


def _cells() -> list[tuple[int, int, bool]]:
    rng = Random(1)
    return [(x, y, rng.random() >= BLOCKED) for x in range(SIZE) for y in range(SIZE)]


def _scenes() -> Iterable[Scene]:
    """The same blockers, on a plain with round hills. In CSS each hill has its slope hexsides."""
    flat = Atlas(GRID, [Hex(f"{x}.{y:02}", "open" if it else "woods") for x, y, it in _cells()], ())
    summits = Random(2).sample(flat.ids, HILLS)
    rise = {id: max(0, 7 - min(flat.distance(id, it) for it in summits)) for id in flat.ids}
    level = {id: (rise[id] + 2) // 3 for id in flat.ids}
    slopes = [
        Hexside(a, b, "slope") for a in flat.ids for b in flat.neighbours[a] if level[a] < level[b]
    ]
    terraced = Atlas(
        GRID, [it._replace(elevation=level[it.id]) for it in flat.hexes.values()], slopes
    )
    yield css.Scene(css.Landscape(terraced, tall_hexsides=True))
    rolling = Atlas(
        GRID, [it._replace(elevation=10 * rise[it.id]) for it in flat.hexes.values()], ()
    )
    survey = Survey(rolling, {"terrain": {"woods": {"height": "20"}}}, 20, METHODS["standard"])
    yield tcs.Scene(tcs.Landscape(survey, RADIUS), frozenset())


BENCHMARKS = (
    Benchmark("los-all", 300, all_against_hexutil),
    Benchmark("los-all-c", 4, all_against_tcod),
    Benchmark("los-one", 30, one_against_hexutil),
)
