"""What each step costs, in half movement points, for the rules and as arrays for the core."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules import Atlas, hexside
from . import components as c
from .components import Mobility
from .field import Field, per_roster
from .markers import crossings

BARRED = "X"
OFF_ROAD = ""
LAYERS = (OFF_ROAD, c.ROAD, c.RAILROAD, c.TRAIL)
_KEPT = 64
"""How many graphs of one map are kept."""

Graph = tuple[NDArray[np.int32], NDArray[np.uint8]]
"""Links and costs. Where changing roads costs, there is a copy of the map for each of LAYERS."""


class Pace(NamedTuple):
    mobility: Mobility
    in_column: bool = True
    laden: bool = False
    """With a support weapon."""
    keeps_to: tuple[str, ...] = ()


class Changes(NamedTuple):
    """How the ground differs from the map."""

    cleared: frozenset[str] = frozenset()
    roadless: frozenset[str] = frozenset()
    unpaved: frozenset[str] = frozenset()
    doubled: frozenset[str] = frozenset()
    bridged: frozenset[str] = frozenset()
    broken: frozenset[str] = frozenset()

    @property
    def hexes(self) -> set[str]:
        return {hex for part in self for it in part for hex in it.split("|")}


UNCHANGED = Changes()


class Ground:
    """Shared by all games on one map with one set of charts. `t` gives only those two."""

    def __init__(self) -> None:
        self._steps: dict[tuple[Pace, str, str], Mapping[str, int]] = {}
        self._graphs: dict[tuple[tuple[Pace, ...], Changes], Graph] = {}

    def ways(self, t: Field, pace: Pace, changes: Changes, a: str, b: str) -> Mapping[str, int]:
        """The cost of a step by each way that is open."""
        if any(changes) and any(b in it or hexside(a, b) in it for it in changes):
            return _ways(t, pace, changes, a, b)
        if (found := self._steps.get(key := (pace, a, b))) is None:
            found = self._steps[key] = _ways(t, pace, UNCHANGED, a, b)
        return found

    def graph(self, t: Field, paces: tuple[Pace, ...], changes: Changes) -> Graph:
        """For units that move together, each step at the cost of the slowest."""
        if (key := (paces, changes)) not in self._graphs:
            atlas = t.atlas
            if any(changes):
                plain = self.graph(t, paces, UNCHANGED)
                links, costs = plain[0].copy(), plain[1].copy()
                near = {it for hex in changes.hexes for it in (hex, *atlas.neighbours[hex])}
            else:
                layers = len(LAYERS) if t.title.ground.changing_roads_costs else 1
                links = np.full((layers * len(atlas.ids), 6), -1, np.int32)
                costs, near = np.zeros(links.shape, np.uint8), set(atlas.ids)
            for hex in near:
                self._link(t, paces, changes, hex, (links, costs))
            if len(self._graphs) >= _KEPT:
                self._graphs = {k: it for k, it in self._graphs.items() if not any(k[1])}
            self._graphs[key] = links, costs
        return self._graphs[key]

    def _link(
        self, t: Field, paces: tuple[Pace, ...], changes: Changes, hex: str, graph: Graph
    ) -> None:
        (links, costs), size, number = graph, len(t.atlas.ids), t.atlas.number
        layered = len(links) > size
        tolls = [entry_cost(t, pace, changes, hex) for pace in paces] if layered else []
        toll = None if None in tolls else max(filter(None, tolls), default=0)
        for direction, there in enumerate(t.atlas.ring[hex]):
            if there is None:
                continue
            each = [self.ways(t, pace, changes, hex, there) for pace in paces]
            ways = {w: max(it[w] for it in each) for w in each[0] if all(w in it for it in each)}
            for layer, last in enumerate(LAYERS[: len(links) // size]):
                priced = [
                    (cost + (toll or 0) * changing, LAYERS.index(way) * layered)
                    for way, cost in ways.items()
                    if not (changing := changes_road(last, way)) or toll is not None
                ]
                cost, onto = min(priced, default=(0, 0))
                step = layer * size + number[hex], direction
                links[step] = onto * size + number[there] if priced else -1
                costs[step] = min(cost, 255)


def changes_road(last: str, way: str) -> bool:
    return bool(last and way) and last != way


def entry_cost(t: Field, pace: Pace, changes: Changes, hex: str) -> int | None:
    terrain = "clear" if hex in changes.cleared else t.atlas.hexes[hex].terrain
    driving = not pace.in_column and pace.mobility is not Mobility.LEG
    if driving and terrain in t.title.ground.no_vehicles_deploy_in:
        return None
    cost = _halves(t.cell("terrain", terrain, pace.mobility))
    return cost and cost * (1 + (hex in changes.doubled))


def _ways(t: Field, pace: Pace, changes: Changes, a: str, b: str) -> dict[str, int]:
    features, side = t.atlas.between(a, b), hexside(a, b)
    if c.IMPASSABLE in features:
        return {}
    roads = sorted({c.WAYS[it] for it in features if it in c.WAYS}) if pace.in_column else []
    standing = side not in changes.broken and (bool(roads) or c.BRIDGE in features)
    bridged = pace.in_column and (standing or side in changes.bridged)
    rows = [it for it in crossings(t, a, b) if not (bridged and it in (c.STREAM, c.RIVER))]
    found = {}
    for way in (OFF_ROAD, *roads):
        if pace.keeps_to and way not in pace.keeps_to:
            continue
        by_road = way and b not in changes.roadless and not (way == c.ROAD and b in changes.unpaved)
        parts = [
            _halves(t.cell("terrain", way, pace.mobility))
            if by_road
            else entry_cost(t, pace, changes, b),
            *(_toll(t, pace, row, way) for row in rows),
        ]
        if None not in parts:
            found[way] = sum(filter(None, parts))
    return found


def _toll(t: Field, pace: Pace, row: str, way: str) -> int | None:
    weapons = t.cell("hexsides", row, "weapons")
    if pace.laden and (weapons == "NO" or (weapons == "ROAD" and not way)):
        return None
    column: str = pace.mobility
    if way and row not in (c.STREAM, c.RIVER):
        on_foot = pace.mobility is Mobility.LEG
        column = "leg-road" if on_foot else "vehicle-rail" if way == c.RAILROAD else "vehicle-road"
    return _halves(t.cell("hexsides", row, column))


def _halves(cell: str) -> int | None:
    return None if cell == BARRED else 1 if cell == "1/2" else 2 * int(cell or 0)


@per_roster
def ground_of(t: Field) -> Ground:
    charts = repr((t.charts["terrain"].cells, t.charts["hexsides"].cells))
    return _ground(t.atlas, t.setup.game, charts)


@lru_cache(maxsize=8)
def _ground(_atlas: Atlas, _game: str, _charts: str) -> Ground:
    return Ground()
