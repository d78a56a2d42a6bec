"""What each step costs, in half movement points, for the rules and as arrays for the core."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...hexes.atlas import OFF_MAP
from ...rules import Atlas, hexside
from . import components as c
from .components import Mobility
from .field import Field, per_roster
from .markers import crossings

BARRED = "X"
OFF_ROAD = ""
LAYERS = (OFF_ROAD, c.ROAD, c.RAILROAD, c.TRAIL)
_DEAREST = 255
"""The most that a step can cost in the arrays."""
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
                links, costs = self.graph(t, paces, UNCHANGED)
                graph = links.copy(), costs.copy()
                sides = {(hex, it) for hex in changes.hexes for it in atlas.neighbours[hex]}
            else:
                graph, sides = _cross_country(t, paces), {(a, b) for a, b, *_ in atlas.hexsides}
            for a, b in sides | {(b, a) for a, b in sides}:
                self._link(t, paces, changes, (a, b), graph)
            if len(self._graphs) >= _KEPT:
                self._graphs = {k: it for k, it in self._graphs.items() if not any(k[1])}
            self._graphs[key] = graph
        return self._graphs[key]

    def _link(
        self,
        t: Field,
        paces: tuple[Pace, ...],
        changes: Changes,
        step: tuple[str, str],
        graph: Graph,
    ) -> None:
        """Price one step in every layer, by the cheapest way."""
        (links, costs), (a, b), size, number = graph, step, len(t.atlas.ids), t.atlas.number
        layers, direction = len(links) // size, t.atlas.ring[a].index(b)
        each = [self.ways(t, pace, changes, a, b) for pace in paces]
        ways = {w: max(it[w] for it in each) for w in each[0] if all(w in it for it in each)}
        toll = _slowest(t, paces, changes, a) if layers > 1 else 0
        for layer, last in enumerate(LAYERS[:layers]):
            priced = [
                (cost + (toll or 0) * changing, LAYERS.index(way) if layers > 1 else 0)
                for way, cost in ways.items()
                if not (changing := changes_road(last, way)) or toll is not None
            ]
            cost, onto = min(priced, default=(0, 0))
            cell = layer * size + number[a], direction
            links[cell] = onto * size + number[b] if priced else OFF_MAP
            costs[cell] = min(cost, _DEAREST)


def _cross_country(t: Field, paces: tuple[Pace, ...]) -> Graph:
    """As if no hexside had a feature, so that each step costs what its terrain does."""
    atlas, layers = t.atlas, len(LAYERS) if t.title.ground.changing_roads_costs else 1
    terrains = [atlas.hexes[it].terrain for it in atlas.ids]
    price = dict.fromkeys(terrains, -1)
    if not any(pace.keeps_to for pace in paces):
        for terrain, hex in dict(zip(terrains, atlas.ids, strict=True)).items():
            if (cost := _slowest(t, paces, UNCHANGED, hex)) is not None:
                price[terrain] = min(cost, _DEAREST)
    prices = np.array([price[it] for it in terrains])[atlas.links]
    open = (atlas.links != OFF_MAP) & (prices >= 0)
    links, costs = np.where(open, atlas.links, OFF_MAP), np.where(open, prices, 0)
    return np.tile(links.astype(np.int32), (layers, 1)), np.tile(
        costs.astype(np.uint8), (layers, 1)
    )


def _slowest(t: Field, paces: tuple[Pace, ...], changes: Changes, hex: str) -> int | None:
    """What a hex's terrain costs the slowest, unless it bars any of them."""
    costs = [entry_cost(t, pace, changes, hex) for pace in paces]
    return None if None in costs else max(filter(None, costs), default=0)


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
    crossed, found = crossings(t, a, b), {}
    for way in (OFF_ROAD, *roads):
        if pace.keeps_to and way not in pace.keeps_to:
            continue
        dry = bridged and (way or not t.title.ground.bridges_are_roads)  # Montélimar 6.2.2
        rows = [it for it in crossed if not (dry and it in (c.STREAM, c.RIVER))]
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
