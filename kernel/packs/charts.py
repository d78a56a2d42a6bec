"""Charts, from a file or from single cells, laid over those that are inherited."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import Factory, define

from ..rules.charts import ChartShape
from ..rules.rulings import hint, listed
from .draft import Cells, Draft
from .mangling import CURE, cause_of, date_readings, number_spellings, restore_hex
from .problems import BadValue, Place
from .provenance import OWNER, Values, attribute
from .sheets import REMARKS, Row, Sheet
from .text import DASHES, slug

_WITNESSES = 3
"""How many dates must agree with the inherited chart to show a spreadsheet's habit."""
_TRUTHS = {"true": "YES", "false": "NO"}


class _Cell(NamedTuple):
    where: Place
    row: str
    column: str
    text: str


def sheet_from(table: Any, key: str, where: Place) -> Sheet:
    """Cells that were given in TOML."""
    if not (isinstance(table, dict) and all(isinstance(it, dict) for it in table.values())):
        raise BadValue("a chart should be a file name, or a table of rows")
    rows = (
        {slug(column): str(it) for column, it in cells.items() if slug(column) not in REMARKS}
        | {key: row}
        for row, cells in table.items()
    )
    return Sheet(where, [Row(where, it) for it in rows])


@define
class ChartReader:
    draft: Draft
    name: str
    shape: ChartShape
    sheet: Sheet
    before: Values
    """The cells that these replace, or were copied from."""
    _lines: dict[str, Place] = Factory(dict)
    _columns: dict[str, str | None] = Factory(dict)

    def lay(self, declared: str | None, *, whole: bool) -> None:
        """Unless its provenance is declared, a cell that is as it was stays whose it was."""
        draft, part = self.draft, f"charts/{self.name}"
        cells, new = list(self._cells()), self.name not in draft.charts
        whole = whole or new or self._is_whole(cells)
        old = draft.charts.get(self.name, {})
        chart = draft.charts[self.name] = {row: {} for row in self._lines} if whole else old
        if new or (whole and declared):
            attribute(draft, declared or OWNER, part)
        day_first = self._habit(cells)
        for cell in cells:
            text = cell.text
            with draft.problems.at(cell.where):
                text = self._read(cell, day_first)
            if not new and (declared or old.get(cell.row, {}).get(cell.column) != text):
                attribute(draft, declared or OWNER, part, cell.row, cell.column)
            chart.setdefault(cell.row, {})[cell.column] = text
        self._find_gaps(chart)
        draft.charts[self.name] = {row: it for row, it in chart.items() if it}

    def _cells(self) -> Iterator[_Cell]:
        problems, key = self.draft.problems, self.shape.key
        for where, cells in self.sheet.rows:
            row = None
            with problems.at(where.at(key)):
                row = self._row(cells.get(key, ""), where)
            for heading, text in cells.items():
                if heading != key and (column := self._column(heading)) and row:
                    yield _Cell(where.at(column), row, column, text)

    def _row(self, text: str, where: Place) -> str:
        if not text:
            raise BadValue(f"{self.shape.key} is empty")
        if self.shape.rows is not None:
            row = self._heading("row", text, self.shape.rows, where.at(self.shape.key))
        elif self.shape.key == "hex":
            row = slug(self._hex(text, where.at("hex")))
        else:
            row = next(number_spellings(text), slug(text))
        if row in self._lines:
            raise BadValue(f"row {row} is listed twice")
        self._lines[row] = where
        return row

    def _column(self, heading: str) -> str | None:
        if heading not in self._columns:
            self._columns[heading], where = None, self.sheet.header.at(heading)
            with self.draft.problems.at(where):
                column = self._heading("column", heading, self.shape.columns, where)
                if column in self._columns.values():
                    raise BadValue(f"two columns are named {column}")
                self._columns[heading] = column
        return self._columns[heading]

    def _heading(self, what: str, text: str, known: Collection[str], where: Place) -> str:
        if slug(text) in known:
            return slug(text)
        dates = _dates_among(text, known)
        if len(dates) > 1 and len(habits := self._habits_of_rows()) == 1:
            dates = {it: habit for it, habit in dates.items() if habit in habits} or dates
        spellings = {*number_spellings(text), *dates, slug(text).replace("-", ":")}
        meant = [it for it in known if it in spellings]
        if len(meant) > 1:
            raise BadValue(_ambiguous(text, meant))
        if not meant:
            raise BadValue(f"there is no {what} {text!r}{cause_of(text) or hint(text, known)}")
        return self.draft.problems.repaired(where, text, meant[0])

    def _habits_of_rows(self) -> set[bool | None]:
        """If there is no row 1-4, then `1-Apr` shows that the spreadsheet put the month first."""
        names = (it.cells.get(self.shape.key, "") for it in self.sheet.rows)
        dates = (_dates_among(it, self.shape.rows or ()) for it in names)
        return {habit for it in dates if len(it) == 1 for habit in it.values()} - {None}

    def _hex(self, text: str, where: Place) -> str:
        draft = self.draft
        cell = draft.grid.locate(restore_hex(text, draft.grid, draft.hexes) or "")
        hex = draft.hexes.get(cell) if cell else None
        return draft.problems.repaired(where, text, hex.id) if hex else text

    def _is_whole(self, cells: list[_Cell]) -> bool:
        """Every row and most of the cells: what is missing was forgotten, not left to inherit."""
        rows, columns = self.shape.rows, self.shape.columns
        headed = (
            rows and len(self._lines) == len(rows) and {it.column for it in cells} == {*columns}
        )
        return bool(
            headed and self.sheet.header.row and 2 * len(cells) > len(self._lines) * len(columns)
        )

    def _habit(self, cells: list[_Cell]) -> bool | None:
        """Whether the spreadsheet put the day first, if the cells that were not edited show it."""
        votes = Counter(
            reading.day_first
            for cell in cells
            if not self._fits(cell.column, self.shape.tidy(cell.column, cell.text))
            for reading in date_readings(cell.text)
            if self.before.get(cell.row, {}).get(cell.column) in reading.spellings()
        )
        clear = (it for it in (True, False) if votes[it] >= _WITNESSES * max(1, votes[not it]))
        return next(clear, None)

    def _read(self, cell: _Cell, day_first: bool | None) -> str:
        column, text, shape = cell.column, cell.text, self.shape
        if column == "hex":
            text = self._hex(text, cell.where)
        elif column not in shape.words:
            text = re.sub("(?<=[0-9]),(?=[0-9]{1,2}$)", ".", text.translate(DASHES))
        if self._fits(column, tidied := shape.tidy(column, text)):
            return tidied
        readings = [
            (it, reading.day_first)
            for reading in date_readings(cell.text)
            for it in reading.spellings()
            if self._fits(column, it)
        ]
        if len(readings) > 1 and day_first is not None:
            readings = [it for it in readings if it[1] in (day_first, None)]
        others = (
            shape.tidy(column, it)
            for it in (*number_spellings(text), _TRUTHS.get(slug(text), text))
        )
        meant = [it for it, _ in readings] or [it for it in others if self._fits(column, it)][:1]
        if len(meant) > 1:
            raise BadValue(_ambiguous(cell.text, meant))
        if not meant:
            words = re.findall(r"(?:^|(?<=\|))[A-Z][A-Z0-9-]+(?=\||$)", shape.columns[column])
            cure = cause_of(cell.text) or hint(text, words)
            raise BadValue(f"{self._named(cell.row)} is {cell.text!r}, not {shape.expected}{cure}")
        return self.draft.problems.repaired(cell.where, cell.text, meant[0])

    def _fits(self, column: str, text: str) -> bool:
        return re.fullmatch(self.shape.columns[column], text) is not None

    def _find_gaps(self, chart: Mapping[str, Cells]) -> None:
        shape, header, problems = self.shape, self.sheet.header, self.draft.problems
        needed = [it for it in shape.columns if it not in shape.optional]
        rows = tuple(chart) if shape.rows is None else shape.rows
        absent = [
            it for it in needed if len(chart) > 1 and not any(it in r for r in chart.values())
        ]
        all_named = len(self._lines) == len(self.sheet.rows)  # Or a missing row is one misnamed.
        for column in absent:
            problems.add(header.at(column), f"column {column} is missing or empty")
        for row in rows:
            if row not in chart and needed and all_named:
                problems.add(header._replace(row=0), f"the row for {shape.key} {row} is missing")
            for column in needed if row in chart else ():
                if column not in chart[row] and column not in absent:
                    where = self._lines.get(row, header).at(column)
                    problems.add(where, f"{self._named(row)} is empty; give {shape.expected}")

    def _named(self, row: str) -> str:
        return f"the cell for {self.shape.key} {row}"


def _dates_among(text: str, known: Collection[str]) -> dict[str, bool | None]:
    """Each heading that may have become this date, and whether the day then came first."""
    readings = date_readings(text)
    return {it: one.day_first for one in readings for it in one.spellings() if it in known}


def _ambiguous(text: str, meant: list[str]) -> str:
    return f"{text!r} is a date that a spreadsheet made of {listed(meant, 'or')}; {CURE}"
