"""7.1 for the numba core: the heights of hexes and hexsides, and which of them a line tests."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from ...core import sight_terrace
from ...core.sight import NOTHING, SKY, Flags
from ...core.sight_terrace import BETWEEN, BY_END, BY_START, COVER, LEVEL, WALL
from ...hexes.lines import Line, Side, direction_of
from ...hexes.raster import Fan, Ints, Raster
from ...rules import Atlas
from . import components as c

DAYLIGHT = 8
"""7.1.2: nobody sees further."""
BLOCKING_HEXSIDES = (c.SLOPE, c.STEEP_SLOPE, c.RIDGE)
POST_SEES_THROUGH = 2

_CROSSED, _FOLLOWED, _LAYERS = 1, 4, 7
"""After the hexes, the field has their sides in three directions, once for each way to meet one."""


class Landscape:
    """What the map settles. With `tall_hexsides`, a slope blocks whatever level it is on."""

    def __init__(self, atlas: Atlas, *, tall_hexsides: bool) -> None:
        self.atlas, self.tall_hexsides = atlas, tall_hexsides
        self.raster = raster = Raster(atlas, DAYLIGHT)
        hexes = atlas.hexes.values()
        levels = {it: LEVEL * n for n, it in enumerate(sorted({it.elevation for it in hexes}))}
        ground = {hex.id: levels[hex.elevation] for hex in hexes}
        self.posts = frozenset(hex.id for hex in hexes if c.OBSERVATION_POST in hex.features)
        self.ground = raster.layer(ground, NOTHING)
        self.field = np.full(_LAYERS * raster.size, NOTHING, np.int32)
        self.field[: raster.size] = self.ground
        self.field[[raster.slot[it.id] for it in hexes if it.terrain in c.BLOCKING]] += COVER
        for first, second, feature, _ in atlas.hexsides:
            if feature in BLOCKING_HEXSIDES:
                side = raster.slot[first] + self._side(raster.line(first, second).gates[0][0])
                height = SKY if tall_hexsides else max(ground[first], ground[second]) + WALL
                self.field[side + _CROSSED * raster.size] = height
                self.field[side + _FOLLOWED * raster.size] = SKY

    @cached_property
    def fan(self) -> Fan:
        return self.raster.fan(self._probes_of)

    @cached_property
    def probes(self) -> Mapping[tuple[int, int], tuple[int, Ints]]:
        """The range and the probes of each line, by how far apart its ends are."""
        lines, probes = self.fan
        return {
            end: (length, probes[first:stop])
            for end, (_, length, first, stop) in zip(self.raster.ends, lines.tolist(), strict=True)
        }

    def through(self, hex: str) -> int:
        """7.1.3: how many hexes of Blocking Terrain are seen through from here."""
        return POST_SEES_THROUGH if hex in self.posts else 0

    def _probes_of(self, line: Line) -> Iterator[tuple[int, int, int]]:
        shift, size = self.raster.shift, self.raster.size
        for leg in line.legs:  # 7.1.1: on a spine, the lesser of the two hexes counts.
            gone = leg[0].distance
            part = BY_START * (gone == 1) + BY_END * (gone == line.range - 1)
            yield shift(leg[0].cell), shift(leg[-1].cell), part
        for leg in line.legs:
            if len(leg) == 2:
                spine = self._side((leg[0].cell, leg[1].cell)) + _FOLLOWED * size
                yield spine, spine, BETWEEN
        for gate in line.gates[1:-1]:  # 7.1.2: the sides of the end hexes do not block.
            first, second = (self._side(it) + _CROSSED * size for it in (gate[0], gate[-1]))
            yield first, second, BETWEEN

    def _side(self, side: Side) -> int:
        """The shift to a hexside, which is kept with one of its two hexes."""
        keeper, direction = divmod(direction_of(side), 3)
        return direction * self.raster.size + self.raster.shift(side[keeper])


class Scene:
    """A landscape with its markers. It knows no weather.

    A `screened` hex blocks at any height, a `covered` one is Blocking Terrain, and a `cleared`
    one has lost its terrain.
    """

    def __init__(
        self,
        landscape: Landscape,
        screened: Iterable[str] = (),
        covered: Iterable[str] = (),
        cleared: Iterable[str] = (),
    ) -> None:
        self.landscape = landscape
        self._field, slot = landscape.field.copy(), landscape.raster.slot
        for hexes, height in ((cleared, 0), (covered, COVER), (screened, SKY)):
            for id in hexes:
                self._field[slot[id]] = landscape.ground[slot[id]] + height

    def is_clear(self, a: str, b: str, limit: int) -> bool:
        land = self.landscape
        slot, start, end = land.raster.slot, land.atlas.cell[a], land.atlas.cell[b]
        line = land.probes.get((end[0] - start[0], end[1] - start[1]))
        if line is None or line[0] > limit:
            return a == b
        through = land.through(a)
        return sight_terrace.one_line(slot[a], slot[b], through, line[1], land.ground, self._field)

    def slots_from(self, a: str, radius: int) -> Ints:
        land = self.landscape
        viewer = land.raster.slot[a], land.raster.lines_within(radius), land.through(a)
        return sight_terrace.one_viewer(*viewer, *land.fan, land.ground, self._field)

    def clear_from(self, a: str, radius: int) -> list[str]:
        return self.landscape.raster.hexes(self.slots_from(a, radius))

    def all_pairs(self, radius: int) -> Flags:
        """By line of the fan and by slot, whether it is clear."""
        land, raster = self.landscape, self.landscape.raster
        count = raster.lines_within(radius)
        seen = sight_terrace.all_pairs(*raster.span, count, *land.fan, land.ground, self._field)
        for post in land.posts:
            ends = raster.slot[post] + land.fan.lines[:count, 0]
            seen[:, raster.slot[post]] = np.isin(ends, self.slots_from(post, radius))
        return seen
