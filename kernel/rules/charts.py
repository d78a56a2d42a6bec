"""Charts: cells of text under row and column headings, read from the pack."""

import re
from collections.abc import Mapping

from attrs import frozen

from ...events.setup import Cells
from .rulings import Working


@frozen
class ChartShape:
    """What a chart must hold for the rules to use it."""

    key: str
    """The heading over the row names."""
    rows: tuple[str, ...] | None
    """None for a list that a scenario makes up, such as its objectives."""
    columns: Mapping[str, str]
    """Each heading, with a pattern that the cells under it match."""
    expected: str
    """That pattern in words."""
    optional: tuple[str, ...] = ()
    """The columns that may be left empty."""
    words: tuple[str, ...] = ()
    """The columns whose cells are kept as they were typed."""

    def tidy(self, column: str, cell: str) -> str:
        """Undo what typing and spreadsheets do to a cell: `al 1` is `AL1`, and `2.0` is `2`."""
        if column in self.words:
            return cell
        return re.sub(r"^\+|\s|[.,]0$", "", cell.replace("\u2212", "-")).upper()


@frozen
class Chart:
    name: str
    cells: Cells

    def read(self, row: str | int, column: str, working: Working | None = None) -> str:
        """One cell. Given the working, the ruling will say if that cell is a stand-in."""
        if working is not None:
            working.uses("charts", self.name, str(row), column)
        return self.cells[str(row)].get(column, "")

    def number(self, row: str | int, column: str, working: Working | None = None) -> int:
        return int(self.read(row, column, working) or 0)
