"""A map laid out in one flat array, so that a line is the same list of shifts from any hex."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .atlas import Atlas
from .grid import DIRECTIONS, Cell
from .lines import Line, line_to

Ints = NDArray[np.int32]
Probes = Callable[[Line], Iterable[tuple[int, int, int]]]
"""What a game looks at along a line. The numba core says what the three numbers mean."""


class Fan(NamedTuple):
    """Every line from a hex, the shortest first, with each odd one the reverse of the last."""

    lines: Ints
    """Rows of the shift to its end, its range, and where its probes start and stop."""
    probes: Ints


class Raster:
    """Each hex has a slot, and empty slots surround the map to a depth of `radius`."""

    def __init__(self, atlas: Atlas, radius: int) -> None:
        self.atlas = atlas
        lines, alongs = zip(*atlas.cell.values(), strict=True)
        across, down = max(lines) - min(lines), max(alongs) - min(alongs)
        self.radius = min(radius, across + down // 2)
        margin = self.radius + 1
        # It is odd so that the half-hex stagger of the lines comes out in whole slots.
        self._pitch: int = (down + 2 * margin + 1) | 1
        shifts = {id: self.shift(cell) for id, cell in atlas.cell.items()}
        padding = margin * self.shift(Cell(1, 1))
        first = min(shifts.values()) - padding
        self.slot = {id: shift - first for id, shift in shifts.items()}
        self.hex_at = {slot: id for id, slot in self.slot.items()}
        self.span = padding, max(self.hex_at) + 1
        """Where the slots of the map itself start and stop."""
        self.size = self.span[1] + padding

    def shift(self, cell: Cell) -> int:
        return (cell.line * self._pitch + cell.along) // 2

    def line(self, start: str, end: str) -> Line:
        a, b = self.atlas.cell[start], self.atlas.cell[end]
        return line_to(Cell(b.line - a.line, b.along - a.along))

    def beside(self, start: str, cell: Cell) -> str | None:
        """The hex at a cell of a line from `start`, or None where the line is off the map."""
        return self.hex_at.get(self.slot[start] + self.shift(cell))

    def layer(self, values: Mapping[str, int], elsewhere: int) -> Ints:
        layer = np.full(self.size, elsewhere, np.int32)
        layer[[self.slot[id] for id in values]] = list(values.values())
        return layer

    def hexes(self, slots: Ints) -> list[str]:
        return sorted(map(self.hex_at.__getitem__, slots.tolist()))

    def totals(self, seen: NDArray[np.bool_]) -> dict[str, int]:
        """For each hex, how many lines of a fan are flagged at its slot."""
        counts = seen.sum(axis=0).tolist()
        return {id: counts[slot] for id, slot in self.slot.items()}

    def lines_within(self, radius: int) -> int:
        """How many lines of a fan are no longer than this."""
        radius = min(radius, self.radius)
        return 3 * radius * (radius + 1)

    def fan(self, probes_of: Probes) -> Fan:
        lines: list[tuple[int, int, int, int]] = []
        probes: list[tuple[int, int, int]] = []
        for line in map(line_to, self.ends):
            first = len(probes)
            probes += probes_of(line)
            lines.append((self.shift(line.end), line.range, first, len(probes)))
        return Fan(rows(lines, 4), rows(probes, 3))

    @cached_property
    def ends(self) -> list[Cell]:
        """Of the lines of a fan, in order."""
        return [
            Cell(sign * (p * u[0] + (n - p) * v[0]), sign * (p * u[1] + (n - p) * v[1]))
            for n in range(1, self.radius + 1)
            for u, v in pairwise(DIRECTIONS[:4])
            for p in range(n)
            for sign in (1, -1)
        ]


def rows(values: Iterable[tuple[int, ...]], width: int) -> Ints:
    return np.array(list(values), np.int32).reshape(-1, width)
