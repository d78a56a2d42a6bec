"""8.3: whether the ground, what stands on it, or smoke rises above a line."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...core import sight_slant
from ...core.sight import NOTHING, SKY, Flags
from ...hexes import outlines
from ...hexes.grid import Cell
from ...hexes.lines import Contact, Line, Touch, line_to
from ...hexes.raster import Fan, Ints, Raster, rows
from .sight_survey import Shape, Survey

FAN_RADIUS = 16
"""Longer lines are traced one by one, as a fan grows with the cube of its radius."""


class Contention(NamedTuple):
    """8.1g: a Point of Contention."""

    hex: str
    touch: Touch
    ground: Fraction
    obstacle: Shape | None
    """The highest that the line touches."""
    line: Fraction
    """The height of the sight line there."""
    crest: Shape | None = None

    @property
    def top(self) -> Fraction:
        return self.ground + (self.obstacle.metres if self.obstacle else 0)

    @property
    def blocks(self) -> bool:
        return self.top > self.line


class Landscape:
    """What the map settles, whatever the smoke and the light."""

    def __init__(self, survey: Survey, radius: int = FAN_RADIUS) -> None:
        self.survey = survey
        self.raster = raster = Raster(survey.atlas, radius)
        self.ground = raster.layer({id: it.metres for id, it in survey.base.items()}, NOTHING)
        # The core knows no outlines, so it tries each line with the least and the most that a
        # hex can put in its way. Only where the two answers differ is the line worked out.
        self.least, self.most = self.ground.copy(), self.ground.copy()
        for id, shapes in survey.obstacles.items():
            self.least[raster.slot[id]] += max(0 if it.points else it.metres for it in shapes)
            self.most[raster.slot[id]] += max(it.metres for it in shapes)
        if survey.method.points:
            self.least[:], self.most[:] = NOTHING, SKY
        self.is_plain = bool((self.least == self.most).all())
        self.probes = lru_cache(1 << 13)(self._probes)
        self.is_open = lru_cache(1 << 16)(self._is_open)

    @cached_property
    def fan(self) -> Fan:
        return self.raster.fan(self._probes_of)

    def contentions(self, a: str, b: str) -> Iterator[Contention]:
        """8.3b, steps 1 to 4, from `a` to `b`."""
        line, base = self.raster.line(a, b), self.survey.base
        near, rise = base[a].metres, base[b].metres - base[a].metres
        for contact in line.contacts:
            if hex := self.raster.beside(a, contact.cell):
                touched = (
                    it
                    for it in self.survey.obstacles.get(hex, ())
                    if not it.points or outlines.touches(line.end, contact.cell, it.points)
                )
                obstacle = max(touched, key=lambda it: it.metres, default=None)
                points = self._points(a, hex, line, contact)
                # Of points that are equally high, the one where the sight line is lowest.
                place, ground, crest = max(points, key=lambda it: (it[1], -rise * it[0]))
                yield Contention(hex, contact.touch, ground, obstacle, near + rise * place, crest)

    def _points(
        self, a: str, hex: str, line: Line, contact: Contact
    ) -> list[tuple[Fraction, Fraction, Shape | None]]:
        """Where along the line a hex may be at its highest, how high, and on which crest."""
        survey = self.survey
        if not survey.method.points:
            return [(Fraction(contact.distance, line.range), Fraction(survey.base[hex][0]), None)]
        on_crests: list[tuple[Fraction, Fraction, Shape | None]] = [
            (place, Fraction(crest.metres), crest)
            for crest in survey.crests.get(hex, ())
            for place in outlines.crossings(line.end, contact.cell, crest.points)
        ]

        def height(cell: Cell) -> int:
            return survey.base[self.raster.beside(a, cell) or hex].metres

        return on_crests or [(*it, None) for it in outlines.surface(line.end, contact.cell, height)]

    def _is_open(self, a: str, b: str) -> bool:
        return not any(it.blocks for it in self.contentions(a, b))

    def _probes(self, across: int, down: int) -> Ints:
        return rows(self._probes_of(line_to(Cell(across, down))), 3)

    def _probes_of(self, line: Line) -> list[tuple[int, int, int]]:
        """8.1g, 8.1h, 19.1a: a hex includes its sides and corners, so every contact counts."""
        shift = self.raster.shift
        return [(shift(cell), gone, line.range - gone) for cell, gone, _ in line.contacts]


class Scene:
    """A landscape with some of its hexes screened. It knows no limit of Visibility."""

    def __init__(self, landscape: Landscape, screened: frozenset[str]) -> None:
        self.landscape = landscape
        self._least, self._most = landscape.least.copy(), landscape.most.copy()
        slots = [landscape.raster.slot[id] for id in screened]
        self._least[slots] = self._most[slots] = SKY

    def is_clear(self, a: str, b: str) -> bool:
        land = self.landscape
        slot, cell = land.raster.slot, land.survey.atlas.cell
        start, end = cell[a], cell[b]
        line = slot[a], slot[b], land.probes(end[0] - start[0], end[1] - start[1]), land.ground
        if not sight_slant.one_line(*line, self._least):
            return False
        if land.is_plain or sight_slant.one_line(*line, self._most):
            return True
        return land.is_open(*sorted((a, b)))

    def slots_from(self, a: str, radius: int) -> Ints:
        """Of the hexes within `radius`, as far as the fan goes, that are not surely hidden."""
        land = self.landscape
        start, count = land.raster.slot[a], land.raster.lines_within(radius)
        return sight_slant.one_viewer(start, count, *land.fan, land.ground, self._least)

    def clear_from(self, a: str, radius: int) -> list[str]:
        land, atlas = self.landscape, self.landscape.survey.atlas
        near = land.raster.hexes(self.slots_from(a, radius))
        if not land.is_plain:
            near = [b for b in near if self.is_clear(a, b)]
        if radius <= land.raster.radius:
            return near
        far = (b for b in atlas.ids if land.raster.radius < atlas.distance(a, b) <= radius)
        return sorted([*near, *(b for b in far if self.is_clear(a, b))])

    def all_pairs(self, radius: int) -> Flags:
        """By line of the fan and by slot, whether it is clear."""
        land, raster = self.landscape, self.landscape.raster
        fan = *raster.span, raster.lines_within(radius), *land.fan, land.ground
        seen = sight_slant.all_pairs(*fan, self._least)
        if not land.is_plain:
            doubtful = seen & ~sight_slant.all_pairs(*fan, self._most)
            for line, slot in zip(*doubtful.nonzero(), strict=True):
                ends = raster.hex_at[slot], raster.hex_at[slot + land.fan.lines[line, 0]]
                seen[line, slot] = land.is_open(*sorted(ends))
        return seen
