"""Charts: cells of text under row and column headings, read from the pack."""

import re
from collections.abc import Iterator, Mapping

from attrs import frozen

from ...events.setup import Cells
from .rulings import Working, hint


@frozen
class ChartShape:
    """What a chart must hold for the rules to use it."""

    key: str
    """The heading over the row names."""
    rows: tuple[str, ...]
    columns: Mapping[str, str]
    """Each heading, with a pattern that the cells under it match."""
    expected: str
    """That pattern in words."""

    def tidy(self, cell: str) -> str:
        """Undo what typing and spreadsheets do to a cell: `al 1` is `AL1`, and `2.0` is `2`."""
        return re.sub(r"^\+|\s|[.,]0$", "", cell.replace("\u2212", "-")).upper()

    def problems(self, cells: Cells) -> Iterator[str]:
        for row in sorted(cells.keys() - set(self.rows)):
            yield f"there is no row {row!r}{hint(row, self.rows)}"
        for column in sorted({c for row in cells.values() for c in row} - self.columns.keys()):
            yield f"there is no column {column!r}{hint(column, self.columns)}"
        for row in self.rows:
            for column, pattern in self.columns.items():
                cell = cells.get(row, {}).get(column)
                if cell is None:
                    yield f"row {row}, column {column} is empty"
                elif not re.fullmatch(pattern, cell):
                    yield f"row {row}, column {column} is {cell!r}, not {self.expected}"


@frozen
class Chart:
    name: str
    cells: Cells

    def read(self, row: str | int, column: str, working: Working | None = None) -> str:
        """One cell. Given the working, the ruling will say if that cell is a stand-in."""
        if working is not None:
            working.uses("charts", self.name, str(row), column)
        return self.cells[str(row)][column]
