"""From the number printed in a hex to its place on the table.

Every numbering has the same shape: the first number picks a straight line of hexes (a column
on a flat-topped grid, a row on a pointy-topped one), the second counts along it, and every
other line starts half a hex further on. A `Cell` counts in those half hexes.
"""

import re
from typing import Literal, NamedTuple

from attrs import frozen


class Cell(NamedTuple):
    line: int
    along: int


DIRECTIONS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
"""In order round the hex, so that direction `d + 3` is opposite `d`."""


def distance(a: Cell, b: Cell) -> int:
    lines, along = abs(a.line - b.line), abs(a.along - b.along)
    return lines if along <= lines else (lines + along) // 2


@frozen
class Sheet:
    """One mapsheet's numbering, and where it lies in the joined map."""

    shifted: Literal["odd", "even"]
    """Which lines start half a hex further on."""
    prefix: str = ""
    offset: tuple[int, int] = (0, 0)
    """In lines and half hexes."""
    lines: tuple[int, int] = (0, 999)
    hexes: tuple[int, int] = (0, 999)
    """`lines` and `hexes` bound the numbers printed on this sheet."""


@frozen
class Grid:
    sheets: tuple[Sheet, ...]
    top: Literal["flat", "pointy"] = "flat"
    rows_run: Literal["south", "north"] = "south"
    separator: str = ""
    """Between the two numbers of an id. Without one, each has two digits."""

    def locate(self, id: str, *, printed: bool = False) -> Cell | None:
        """Where a hex lies, or None if `id` is no hex number.

        With `printed`, the number must also fall within its sheet.
        """
        # Two digits always end an id: 29.1 is what a spreadsheet makes of 29.10, not 29.01.
        first = "[0-9]{1,3}" if self.separator else "[0-9]{2}"
        found = re.fullmatch(f"([A-Za-z]*)({first}){re.escape(self.separator)}([0-9]{{2}})", id)
        if not found:
            return None
        line, number = int(found[2]), int(found[3])
        for sheet in self.sheets:
            if sheet.prefix.casefold() != found[1].casefold():
                continue
            inside = (
                sheet.lines[0] <= line <= sheet.lines[1]
                and sheet.hexes[0] <= number <= sheet.hexes[1]
            )
            if inside or not printed:
                shift = line % 2 == (sheet.shifted == "odd")
                return Cell(line + sheet.offset[0], 2 * number + shift + sheet.offset[1])
        return None
