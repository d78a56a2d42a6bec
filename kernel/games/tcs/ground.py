"""The map: cover (9.3), the cost of each step (20.1), and bearings (11.4)."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...hexes.grid import DIRECTIONS
from ...rules import Atlas, Chart
from .charts import BARRIERS, PARTS, ROADS, TERRAINS, Cover

FEATURES = (*PARTS, "steep", "bottleneck", "full-woods")
_CONTOURS = {"level": 0, "contour": 1, "contours": 2}
HEXSIDE_FEATURES = (*ROADS, *BARRIERS, "bridge", "bottleneck", *_CONTOURS, *TERRAINS)
"""A terrain's name says what lies at the middle of the hexside (15.2c)."""

_SPOKES = (
    *((0, -2), (1, -3), (1, -1), (2, 0), (1, 1), (1, 3)),
    *((0, 2), (-1, 3), (-1, 1), (-2, 0), (-1, -1), (-1, -3)),
)
"""The twelve lines of 11.4, in lines and half hexes. Every other one is a direction."""


class Gait(NamedTuple):
    column: str
    """Of the terrain chart."""
    climbs: bool
    """Whether it may take more than one contour line at a time (20.1c)."""


class Entry(NamedTuple):
    halves: int
    """Half movement points."""
    road: bool = False
    barred_by: str = ""


class Ground:
    def __init__(self, atlas: Atlas, chart: Chart, interval: int) -> None:
        self.atlas, self._chart, self._interval = atlas, chart, max(1, interval)
        self.terrains = {
            id: (hex.terrain, *(it for it in hex.features if it in PARTS))
            for id, hex in atlas.hexes.items()
        }
        self.cover = {id: self._cover(names) for id, names in self.terrains.items()}
        """9.3a, 20.1i."""
        self.entry = cache(self._entry)
        self.costs = cache(self._costs)
        self.around = lru_cache(maxsize=1 << 8)(self._around)
        self.distance = lru_cache(maxsize=1 << 18)(atlas.distance)

    def cover_from(self, hex: str, firers: Iterable[str]) -> Cover:
        """9.3a: the best of the hex, and of the hexsides that the fire passes through."""
        ring = self.atlas.ring[hex]
        beyond = (ring[way] for it in firers if it != hex for way in self.facing(hex, it))
        crossed = [
            feature
            for other in filter(None, beyond)
            for feature in self.atlas.between(hex, other)
            if feature in BARRIERS
        ]
        return self._behind(self.cover[hex], crossed)

    def hexside_cover(self, first: str, second: str) -> Cover:
        """15.2c. Where the map does not say, it is that of the barer hex."""
        features = self.atlas.between(first, second)
        named = [it for it in features if it in TERRAINS]
        middle = self._cover(named) if named else min(self.cover[first], self.cover[second])
        return self._behind(middle, (it for it in features if it in BARRIERS))

    def _behind(self, cover: Cover, barriers: Iterable[str]) -> Cover:
        """11.3a: a barrier may add to the cover of the ground, and never takes from it."""
        covers = (it for name in barriers if (it := self._cover([name])) > Cover.OPEN)
        return max((cover, *covers))

    def is_bottleneck(self, origin: str, hex: str) -> bool:
        """20.1d."""
        features = (*self.atlas.between(origin, hex), *self.atlas.hexes[hex].features)
        return "bridge" in features or "bottleneck" in features

    def is_water(self, hex: str) -> bool:
        return self.terrains[hex] == ("water",)

    def is_edge(self, hex: str) -> bool:
        return None in self.atlas.ring[hex]

    def is_full_woods(self, hex: str) -> bool:
        """25.2."""
        here = self.atlas.hexes[hex]
        is_full = here.terrain == "forest" or "full-woods" in here.features
        return is_full and not any(self._roads(it, hex) for it in self.atlas.neighbours[hex])

    def contours(self, origin: str, hex: str) -> int:
        """20.1b: a line through the dot entered counts, and one through the dot left does not."""
        for feature in self.atlas.between(origin, hex):
            if feature in _CONTOURS:
                return _CONTOURS[feature]
        low, high = self.atlas.hexes[origin].elevation, self.atlas.hexes[hex].elevation
        if high < low:
            low, high = -low, -high
        return high // self._interval - low // self._interval

    def bearing(self, centre: str, other: str) -> int:
        """In 24ths of a circle: even exactly on one of the twelve lines, odd between two."""
        here, there = self.atlas.cell[centre], self.atlas.cell[other]
        return _bearing(there.line - here.line, there.along - here.along)

    def facing(self, centre: str, other: str) -> tuple[int, ...]:
        """The direction of the hexside that faces another hex, or the two at a corner."""
        way, part = divmod(self.bearing(centre, other), 4)
        return (way,) if part < 2 else ((way + 1) % 6,) if part > 2 else (way, (way + 1) % 6)

    def away(self, hex: str, sources: Iterable[str]) -> tuple[int, ...]:
        """17.4b: the directions opposite any of these hexes."""
        ways = {(way + 3) % 6 for it in sources if it != hex for way in self.facing(hex, it)}
        return tuple(sorted(ways))

    def lines_spanned(self, centre: str, firers: Iterable[str]) -> int:
        """11.4: the most lines on and between two firers, the short way round."""
        most = 0
        for low, high in combinations(sorted({self.bearing(centre, it) for it in firers}), 2):
            start, end = (low, high) if high - low <= 12 else (high, low + 24)
            most = max(most, end // 2 - (start - 1) // 2)
        return most

    def spans_third(self, centre: str, firers: Iterable[str]) -> bool:
        """Whether two firers are 120 degrees or more apart. A line is √3 half hexes wide."""
        line, along = self.atlas.cell[centre]
        offsets = [(self.atlas.cell[it][0] - line, self.atlas.cell[it][1] - along) for it in firers]
        return any(
            (dot := 3 * a * x + b * y) < 0
            and 4 * dot * dot >= (3 * a * a + b * b) * (3 * x * x + y * y)
            for (a, b), (x, y) in combinations(offsets, 2)
        )

    def beyond(self, hex: str, way: int, distance: int) -> str | None:
        """The hex so far in a straight line, if it is on the map."""
        (line, along), (across, down) = self.atlas.cell[hex], DIRECTIONS[way]
        cell = line + across * distance, along + down * distance
        return next((it for it in self.atlas.ids if self.atlas.cell[it] == cell), None)

    def _around(self, centres: tuple[str, ...], radius: int) -> list[str]:
        """The hexes within so many of any of these, sorted. The list is shared."""
        return sorted({it for hex in set(centres) for it in self.atlas.within(hex, radius)})

    def _entry(self, origin: str, hex: str, gait: Gait, by_road: bool) -> Entry:
        """20.1. With no `origin`, it is entered from off the map."""
        origins = [origin] if origin else self.atlas.neighbours[hex]
        roads = [self._halves(road, gait) for it in origins for road in self._roads(it, hex)]
        if by_road and any(roads):
            return Entry(min(filter(None, roads)), road=True)  # 20.1e
        inside = [self._halves(it, gait) for it in self.terrains[hex]]
        sides = [self._halves(it, gait) for it in self.atlas.between(origin, hex) if it in BARRIERS]
        lines = self.contours(origin, hex) if origin else 0
        halves = max(2, *inside) + sum(sides) + 2 * lines  # 20.1g
        if not all((*inside, *sides)):
            return Entry(halves, barred_by="20.1f")
        if not gait.climbs and (lines > 1 or "steep" in self.atlas.hexes[hex].features):
            return Entry(halves, barred_by="20.1c")
        return Entry(halves)

    def _costs(self, gait: Gait, by_road: bool) -> NDArray[np.uint8]:
        """Every step in half points, for the numba core. 0 is impassable."""
        costs = np.zeros(self.atlas.links.shape, np.uint8)
        for number, id in enumerate(self.atlas.ids):
            for way, there in enumerate(self.atlas.ring[id]):
                if there and not (entry := self.entry(id, there, gait, by_road)).barred_by:
                    costs[number, way] = min(entry.halves, 240)
        return costs

    def _roads(self, origin: str, hex: str) -> list[str]:
        features = self.atlas.between(origin, hex)
        return [it for it in features if it in ROADS] or ["road"] * ("bridge" in features)

    def _halves(self, terrain: str, gait: Gait) -> int:
        return _halves(self._chart.read(terrain, gait.column))

    def _cover(self, terrains: Iterable[str]) -> Cover:
        return max(Cover[self._chart.read(it, "cover")] for it in terrains)


@cache
def _halves(cell: str) -> int:
    return 0 if cell == "X" else int(2 * Fraction(cell))


@cache
def _bearing(lines: int, along: int) -> int:
    turns = [x * along - y * lines for x, y in _SPOKES]
    spoke = next(n for n, turn in enumerate(turns) if turn >= 0 > turns[(n + 1) % 12])
    return 2 * spoke + (turns[spoke] > 0)


def ground_of(atlas: Atlas, terrain: Chart, interval: int) -> Ground:
    rows = tuple((name, tuple(row.items())) for name, row in terrain.cells.items())
    return _ground(atlas, rows, interval)


@lru_cache(maxsize=8)
def _ground(
    atlas: Atlas, rows: tuple[tuple[str, tuple[tuple[str, str], ...]], ...], interval: int
) -> Ground:
    return Ground(atlas, Chart("terrain", {name: dict(row) for name, row in rows}), interval)
