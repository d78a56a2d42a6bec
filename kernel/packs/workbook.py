"""Excel workbooks, as rows of text."""

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from .limits import MAX_BYTES, MAX_COLUMNS, MAX_LINES, MAX_ROWS
from .mangling import MONTHS
from .problems import Faulty, Place, fault

Lines = list[tuple[int, list[str]]]
_TEXT = "@"
_FORMULA = re.compile(b"<(\\w+:)?f[ >]")


@lru_cache(maxsize=2)  # One workbook may hold every part of a pack.
def sheets_of(file: str, data: bytes) -> dict[str, Lines]:
    """The rows of each visible sheet that are not empty, with their numbers."""
    try:
        has_formulas = _inspect(file, data)
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions that it drops.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            typed = load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
            return {
                it.title: list(_lines(Place(file, it.title), it, typed and typed[it.title]))
                for it in book.worksheets
                if it.sheet_state == "visible"
            }
    except Faulty:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        message = "it is not a whole .xlsx workbook; save it again as .xlsx or as CSV"
        raise fault(Place(file), message) from error


def workbook_of(sheets: Mapping[str, Sequence[Sequence[str]]]) -> bytes:
    """Every cell is text, as are the empty ones below, so that 0340 and 1/2 stay as typed."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2"
        for across, texts in enumerate(zip(*rows, strict=True), 1):
            column = sheet.column_dimensions[get_column_letter(across)]
            column.width, column.number_format = min(max(map(len, texts)) + 3, 45), _TEXT
            for down, text in enumerate(texts, 1):
                if text:
                    cell = sheet.cell(down, across, text)
                    cell.data_type, cell.number_format = "s", _TEXT
            sheet.cell(1, across).font = Font(bold=True)
    book.save(out := io.BytesIO())
    return out.getvalue()


def _inspect(file: str, data: bytes) -> bool:
    """Refuse what is too large before any of it is parsed, and say whether it has formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(it.file_size for it in archive.infolist()) > MAX_BYTES:
            raise fault(Place(file), f"it expands to over the limit of {MAX_BYTES >> 20} MB")
        parts = [archive.read(it) for it in archive.namelist() if "worksheets/" in it]
    if any(part.count(b"<c ") > MAX_LINES for part in parts):
        raise fault(Place(file), f"a sheet is over the limit of {MAX_LINES:,} cells")
    return any(map(_FORMULA.search, parts))


def _lines(where: Place, sheet: Any, typed: Any) -> Iterator[tuple[int, list[str]]]:
    """`typed` is the same sheet with formulas in place of their values."""
    formulas, filled = _cells(typed) if typed else None, 0
    for number, cells in enumerate(_cells(sheet), 1):
        if filled > MAX_ROWS or number > MAX_LINES:
            raise fault(where, f"it is over the limit of {MAX_ROWS:,} rows")
        for cell, formula in zip(cells, next(formulas), strict=True) if formulas else ():
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                cause = f"the formula in {formula.coordinate} has no value yet"
                raise fault(where._replace(row=number), f"{cause}; open the workbook and save it")
        texts = ["" if it.value is None else _text(it) for it in cells]
        if any(texts[MAX_COLUMNS:]):
            raise fault(
                where._replace(row=number), f"it is over the limit of {MAX_COLUMNS} columns"
            )
        if any(texts):
            filled += 1
            yield number, texts[:MAX_COLUMNS]


def _cells(sheet: Any) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # Some programs state them wrongly, and rows would be lost.
    yield from sheet.iter_rows()


def _text(cell: Any) -> str:
    """A date keeps as much of its format as tells what was typed."""
    match value := cell.value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.15g}"
        case datetime.timedelta():
            return "{}:{:02}:00".format(*divmod(round(value.total_seconds() / 60), 60))
        case datetime.date():
            shown = re.sub(r'\[.*?\]|".*?"', "", cell.number_format.lower())
            month = MONTHS[value.month - 1][0].title()
            if "d" not in shown:
                return f"{month}-{value:%y}"
            return f"{value:%Y-%m-%d}" if "y" in shown else f"{value.day}-{month}"
    return unicodedata.normalize("NFC", str(value))
