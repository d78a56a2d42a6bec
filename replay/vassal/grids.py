"""From a pixel of a board to the name that VASSAL gives it."""

import math
import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from attrs import frozen

from .syntax import decimal, whole

Size = tuple[float, float]
Point = tuple[int, int]
_MOST_DIGITS = 20


class Location(NamedTuple):
    name: str
    hex: str = ""
    """The hex's own id, if the point is in a numbered hex."""


def nearest(value: float) -> int:
    """Java's rounding, which takes halves upward."""
    return math.floor(value + 0.5)


def role(element: Element) -> str:
    """An element is named for its Java class."""
    return element.tag.rpartition(".")[2]


def is_on(element: Element, name: str, default: str = "false") -> bool:
    return element.get(name, default) == "true"


@frozen
class Axis:
    """How columns or rows are numbered."""

    lettered: bool
    digits: int
    offset: int
    descends: bool

    def text(self, number: int) -> str:
        """
        >>> [Axis(True, 2, 0, False).text(it) for it in (0, 25, 26, 27, -1)]
        ['A', 'Z', 'AA', 'BB', '-B']
        """
        number += self.offset
        laps, letter = divmod(abs(number), 26)
        letters = chr(ord("A") + letter) * min(laps + 1, _MOST_DIGITS)
        return "-" * (number < 0) + (letters if self.lettered else f"{abs(number):0{self.digits}}")


@frozen
class Numbering:
    columns: Axis
    rows: Axis
    column_first: bool
    separator: str
    format: str
    stagger: bool

    def name(self, column: int, row: int) -> str:
        parts = self.columns.text(column), self.rows.text(row)
        both = self.separator.join(parts if self.column_first else parts[::-1])
        return _filled(self.format, both, column=parts[0], row=parts[1])


@frozen
class Lattice:
    """A grid of hexes or of squares."""

    is_hex: bool
    origin: tuple[float, float]
    dx: float
    dy: float
    sideways: bool
    numbering: Numbering
    size: Size
    """Of the board or the zone that owns it."""

    def locate(self, x: int, y: int) -> Location | None:
        if self.sideways:
            x, y = y, x
        column = nearest((x - self.origin[0]) / self.dx)
        is_low = self.is_hex and column % 2 == 1
        row = nearest((y - self.origin[1] - is_low * self.dy / 2) / self.dy)
        # VASSAL pairs a hex grid's height with dx and its width with dy, whichever way it lies.
        across, down = (self.dy, self.dx) if self.is_hex else (self.dx, self.dy)
        numbering = self.numbering
        turns = [
            (numbering.columns.descends, nearest(self.size[0] / across)),
            (numbering.rows.descends, nearest(self.size[1] / down)),
        ]
        (turn_columns, last_column), (turn_rows, last_row) = turns[::-1] if self.sideways else turns
        column = last_column - column if turn_columns else column
        row = last_row - row if turn_rows else row
        if numbering.stagger and is_low:
            row += -1 if turn_rows else 1
        name = numbering.name(column, row)
        return Location(name, name if self.is_hex else "")


@frozen
class Regions:
    names: dict[Point, str]
    snaps: bool

    def locate(self, x: int, y: int) -> Location | None:
        point = x, y
        if self.snaps and self.names and point not in self.names:
            point = min(self.names, key=lambda it: math.dist(it, (x, y)))
        return Location(self.names[point]) if point in self.names else None


@frozen
class Zone:
    name: str
    format: str
    corners: tuple[Point, ...]
    grid: Lattice | Regions | None

    def contains(self, x: int, y: int) -> bool:
        edges = zip(self.corners, self.corners[1:] + self.corners[:1], strict=True)
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in edges
        )
        return crossings % 2 == 1


@frozen
class Grid:
    """All that names the points of one board."""

    zones: tuple[Zone, ...]
    background: Lattice | Regions | None

    def locate(self, x: int, y: int) -> Location | None:
        zone = next((it for it in self.zones if it.contains(x, y)), None)
        grid = zone.grid if zone else self.background
        found = grid.locate(x, y) if grid else None
        if zone is None:
            return found
        name, hex = found or Location("")
        return Location(_filled(zone.format, name, name=zone.name) or zone.name, hex)


def grid_of(board: Element, size: Size) -> Grid:
    zoned = next((it for it in board if role(it) == "ZonedGrid"), board)
    background = _plain_grid(zoned, size)
    return Grid(tuple(_zone(it, background) for it in zoned if role(it) == "Zone"), background)


def _zone(zone: Element, background: Lattice | Regions | None) -> Zone:
    pairs = (it.partition(",") for it in zone.get("path", "").split(";"))
    corners = tuple((whole(x.strip()) or 0, whole(y.strip()) or 0) for x, _, y in pairs)
    xs, ys = zip(*corners, strict=True)
    size = max(xs) - min(xs), max(ys) - min(ys)
    grid = background if is_on(zone, "useParentGrid") else _plain_grid(zone, size)
    return Zone(zone.get("name", ""), zone.get("locationFormat", "$name$"), corners, grid)


def _plain_grid(owner: Element, size: Size) -> Lattice | Regions | None:
    for grid in owner:
        if role(grid) == "RegionGrid":
            names = {_pair(it, "originx", "originy"): it.get("name", "") for it in grid}
            return Regions(names, is_on(grid, "snapto"))
        numbering = next((it for it in grid if role(it).endswith("GridNumbering")), None)
        dx, dy = (decimal(grid.get(name, ""), 0) for name in ("dx", "dy"))
        if numbering is not None and dx >= 1 and dy >= 1:
            is_hex, origin = "Hex" in role(grid), _pair(grid, "x0", "y0")
            sideways = is_hex and is_on(grid, "sideways")
            return Lattice(is_hex, origin, dx, dy, sideways, _numbering(numbering), size)
    return None


def _numbering(element: Element) -> Numbering:
    def axis(letter: str) -> Axis:
        leading, offset = _pair(element, f"{letter}Leading", f"{letter}Off", default=1)
        digits = min(max(leading, 0) + 1, _MOST_DIGITS)
        is_lettered = element.get(f"{letter}Type") == "A"
        return Axis(is_lettered, digits, offset, is_on(element, f"{letter}Descend"))

    return Numbering(
        columns=axis("h"),
        rows=axis("v"),
        column_first=element.get("first", "H") == "H",
        separator=element.get("sep", ""),
        format=element.get("locationFormat", "$gridLocation$"),
        stagger=is_on(element, "stagger", "true"),
    )


def _pair(element: Element, x: str, y: str, default: int = 0) -> Point:
    return int(decimal(element.get(x, ""), default)), int(decimal(element.get(y, ""), default))


def _filled(format: str, location: str, **values: str) -> str:
    """A location format. An expression in braces is beyond us, and gives the bare location."""
    if format.startswith("{"):
        return location
    values["gridLocation"] = location
    return re.sub(r"\$(\w+)\$", lambda it: values.get(it[1], "")[:200], format[:200]).strip()
