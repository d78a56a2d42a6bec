"""One map, indexed: by hex id for the rules, and by number for the numba core."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...events.setup import Hex, Hexside
from .grid import DIRECTIONS, Cell, Grid, distance

OFF_MAP = -1


class Atlas:
    def __init__(self, grid: Grid, hexes: Sequence[Hex], hexsides: Iterable[Hexside]) -> None:
        self.grid = grid
        self.hexes = {hex.id: hex for hex in hexes}
        self.ids = sorted(self.hexes)
        self.number = {id: number for number, id in enumerate(self.ids)}
        self.cell = {id: cell for id in self.ids if (cell := grid.locate(id))}
        self._at = {cell: id for id, cell in self.cell.items()}
        self.ring = {id: self._ring(cell) for id, cell in self.cell.items()}
        """The six neighbours of each hex in order round it, None where the map ends."""
        self.neighbours = {id: tuple(sorted(filter(None, ring))) for id, ring in self.ring.items()}
        self.hexsides = tuple(hexsides)
        self._features: dict[tuple[str, str], tuple[str, ...]] = {}
        for first, second, feature, _ in self.hexsides:
            both = (*self.between(first, second), feature)
            self._features[first, second] = self._features[second, first] = both

    def __contains__(self, id: object) -> bool:
        return id in self.hexes

    def find(self, text: str) -> str | None:
        """The map's own id for a hex, given any name that it has on any sheet."""
        if text in self.hexes:
            return text
        if text.upper() in self.hexes:
            return text.upper()
        cell = self.grid.locate(text, printed=True)
        return self._at.get(cell) if cell else None

    def between(self, first: str, second: str) -> tuple[str, ...]:
        """The features of the hexside that two hexes share."""
        return self._features.get((first, second), ())

    def distance(self, first: str, second: str) -> int:
        return distance(self.cell[first], self.cell[second])

    def within(self, id: str, radius: int) -> list[str]:
        """Every hex of the map at most `radius` away, sorted, this one included."""
        line, along = self.cell[id]
        cells = (
            Cell(line + across, along + down)
            for across in range(-radius, radius + 1)
            for down in range(abs(across) - 2 * radius, 2 * radius - abs(across) + 1, 2)
        )
        return sorted(self._at[cell] for cell in cells if cell in self._at)

    def connected(self, ids: Iterable[str]) -> list[list[str]]:
        """These hexes, in groups that touch."""
        left, groups = set(ids), []
        while left:
            group = [min(left)]
            left.remove(group[0])
            for id in group:
                touching = [other for other in self.neighbours[id] if other in left]
                left.difference_update(touching)
                group.extend(touching)
            groups.append(sorted(group))
        return groups

    @cached_property
    def links(self) -> NDArray[np.int32]:
        """`ring` by number, with OFF_MAP for None."""
        rows = [[self.number.get(n or "", OFF_MAP) for n in self.ring[id]] for id in self.ids]
        return np.array(rows, np.int32).reshape(-1, 6)

    def mask(self, ids: Iterable[str]) -> NDArray[np.bool_]:
        chosen = np.zeros(len(self.ids), np.bool_)
        chosen[[self.number[id] for id in ids]] = True
        return chosen

    def side_mask(self, feature: str) -> NDArray[np.bool_]:
        """For each hex and direction, whether that hexside has the feature."""
        chosen = np.zeros(self.links.shape, np.bool_)
        for (first, second), features in self._features.items():
            if feature in features:
                chosen[self.number[first], self.ring[first].index(second)] = True
        return chosen

    def _ring(self, cell: Cell) -> tuple[str | None, ...]:
        return tuple(self._at.get(Cell(cell.line + a, cell.along + b)) for a, b in DIRECTIONS)
