"""Where each hex lies on the drawing, and the lines that hexes make together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from math import cos, radians, sin, sqrt

from ...events.setup import Setup
from ...kernel.hexes.grid import DIRECTIONS, Cell
from ...kernel.packs.manifest import grid_from
from .svg import Box, Point

RADIUS = 36
"""From a hex's centre to its corners."""
_LINE, _HALF_HEX = 1.5 * RADIUS, round(RADIUS * sqrt(3) / 2)
"""Whole numbers, so that neighbours agree exactly on the corners that they share."""

Edge = tuple[Point, Point]


class Layout:
    def __init__(self, setup: Setup) -> None:
        self._grid = grid = grid_from(setup.grid)
        self._cells = {it.id: cell for it in setup.hexes if (cell := grid.locate(it.id))}
        self._at = {cell: id for id, cell in self._cells.items()}
        self.centres = {id: self._point(*cell) for id, cell in self._cells.items()}
        self.bounds = Box.around(self.centres.values(), RADIUS + 8)
        self.is_flat = grid.top == "flat"

    def centre(self, place: str) -> Point | None:
        """None for a place that is not on the map."""
        return self.centres.get(place)

    def sides(self, hex: str) -> Iterator[tuple[str | None, Edge]]:
        """Each neighbour, or None at the rim, with the edge between."""
        line, along = self._cells[hex]
        for index, (across, down) in enumerate(DIRECTIONS):
            edge = self._corner(line, along, index - 1), self._corner(line, along, index)
            yield self._at.get(Cell(line + across, along + down)), edge

    def edge(self, first: str, second: str) -> Edge | None:
        if first not in self._cells:
            return None
        return next((edge for other, edge in self.sides(first) if other == second), None)

    def outlines(self, hexes: Collection[str]) -> list[list[Point]]:
        """The closed lines that go round some hexes, and round the holes among them."""
        inside = set(hexes)
        return chains(edge for id in hexes for other, edge in self.sides(id) if other not in inside)

    def hexagon(self, radius: float = RADIUS) -> list[Point]:
        """The corners of a hex that is centred on the origin."""
        angles = [radians(60 * it + (0 if self.is_flat else 30)) for it in range(6)]
        return [Point(radius * cos(it), radius * sin(it)) for it in angles]

    def _corner(self, line: int, along: int, direction: int) -> Point:
        """Between this direction and the next, in the middle of the three hexes that meet."""
        first, second = DIRECTIONS[direction], DIRECTIONS[(direction + 1) % 6]
        return self._point(line + (first[0] + second[0]) / 3, along + (first[1] + second[1]) / 3)

    def _point(self, line: float, along: float) -> Point:
        across, down = round(line * _LINE), round(along * _HALF_HEX)
        x, y = (across, down) if self._grid.top == "flat" else (down, across)
        return Point(x, -y if self._grid.rows_run == "north" else y)


def chains(edges: Iterable[Edge]) -> list[list[Point]]:
    """Edges joined end to end, into lines that stop only at a fork or a loose end."""
    links: defaultdict[Point, list[Point]] = defaultdict(list)
    for first, second in edges:
        if second not in links[first]:
            links[first].append(second)
            links[second].append(first)
    ends = dict.fromkeys(point for point, others in links.items() if len(others) != 2)
    lines = []
    for start in [*ends, *links]:
        while links[start]:
            line = [start]
            while links[line[-1]] and (len(line) == 1 or line[-1] not in ends):
                line.append(links[line[-1]].pop())
                links[line[-1]].remove(line[-2])
            lines.append(line)
    return lines
