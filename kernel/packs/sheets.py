"""Tables as people and spreadsheets save them: CSV, Markdown or a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..rules.rulings import listed
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_LINE, MAX_LINES, MAX_ROWS
from .problems import Place, Problems, fault
from .text import FENCE, INVISIBLE, MAIL_QUOTE, decoded, read_bytes, slug

REMARKS = {"note", "notes", "comment", "comments", "remark", "remarks"}
"""The headings of columns that are for people only."""

# A spreadsheet's errors, such as #REF! and #N/A, begin like a comment and must not hide a row.
_COMMENT = re.compile(f"{FENCE}|#(?![A-Z/0]+[!?]$|N/A$|#+$)")
_RULED = re.compile(r"(:?-{3,}:?)+")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+0-9][^']*)""")
_TITLE_ROWS = 20
"""How far down a header may be."""
_ZIP = b"PK\x03\x04"

Line = tuple[int, list[str]]


class Row(NamedTuple):
    where: Place
    cells: dict[str, str]
    """By heading, without the empty ones and the remarks."""


class Sheet(NamedTuple):
    header: Place
    rows: list[Row]


def read_rows(path: Path, keys: Iterable[str]) -> list[Row]:
    """The rows under the first line that has all of these headings."""
    problems = Problems()
    rows = read_sheet(path, tuple(keys), "", problems).rows
    problems.stop_if_any()
    return rows


def read_sheet(path: Path, keys: Sequence[str], name: str, problems: Problems) -> Sheet:
    """A CSV file, or a workbook's sheet: the one called `name`, or the only one that fits."""
    data = read_bytes(path, MAX_BYTES)
    tries = _in_workbook(path, data, keys, name) if data.startswith(_ZIP) else _in_text(path, data)
    seen: set[str] = set()
    for where, delimiter, lines in tries:
        for number, cells in islice(lines, _TITLE_ROWS):
            headings = [slug(cell) for cell in cells]
            if set(keys) <= set(headings):
                header = where._replace(row=number)
                return Sheet(header, _rows(header, headings, lines, delimiter, problems))
            seen.update(headings[:MAX_COLUMNS])
    slips = ((key, get_close_matches(key, seen, 1, 0.75)) for key in keys if key not in seen)
    near = next((f"; did you mean {key} for {it[0]!r}?" for key, it in slips if it), "")
    raise fault(Place(str(path)), f"it needs a header row with {listed(keys)}{near}")


def _in_text(path: Path, data: bytes) -> Iterator[tuple[Place, str, Iterator[Line]]]:
    text, where = decoded(path, data), Place(str(path))
    if text.count("\n") > MAX_LINES:
        raise fault(where, f"it is over the limit of {MAX_ROWS:,} rows")
    if max(map(len, text.split("\n"))) > MAX_LINE:
        raise fault(where, f"a line is over the limit of {MAX_LINE:,} characters")
    if MAIL_QUOTE.match(text.lstrip()):
        text = MAIL_QUOTE.sub("", text)
    for delimiter in ",;\t|":
        yield where, delimiter, _filled(_records(where, text, delimiter))


def _in_workbook(
    path: Path, data: bytes, keys: Sequence[str], name: str
) -> Iterator[tuple[Place, str, Iterator[Line]]]:
    from .workbook import sheets_of  # openpyxl is slow to import.

    sheets = sheets_of(str(path), data)
    headed = [
        title
        for title, lines in sheets.items()
        if any(set(keys) <= set(map(slug, it)) for _, it in islice(_filled(lines), _TITLE_ROWS))
    ]
    named = [it for it in sheets if slug(it) in (name, f"{name}-chart")]
    fitting = [it for it in named if it in headed] or named or headed
    # A part may have all the key columns of the chart of its name.
    fitting = [it for it in fitting if slug(it) == f"{name}-chart"] or fitting
    if len(fitting) > 1:
        raise fault(Place(str(path)), f"sheets {listed(fitting)} all fit; name one of them {name}")
    for title in fitting or sheets:
        yield Place(str(path), title), "", _filled(sheets[title])


def _records(where: Place, text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            yield first, cells
            first = reader.line_num + 1
    except csv.Error as error:
        raise fault(where._replace(row=first), str(error)) from error


def _filled(lines: Iterable[Line]) -> Iterator[Line]:
    """Without empty rows, comments, and the rule under the header of a Markdown table."""
    for number, cells in lines:
        if joined := "".join(cells):
            plain = joined.isascii() and "'" not in joined and "=" not in joined
            trimmed = list(map(str.strip if plain else _trimmed, cells))
            comment = _COMMENT.match(trimmed[0]) or _RULED.fullmatch("".join(trimmed))
            if any(trimmed) and not comment:
                yield number, trimmed


def _trimmed(cell: str) -> str:
    """`="0340"` and `'0340` are how people stop a spreadsheet from reading a number."""
    cell = cell.translate(INVISIBLE).strip()
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2] or "") if kept else cell


def _rows(
    header: Place, headings: list[str], lines: Iterable[Line], delimiter: str, problems: Problems
) -> list[Row]:
    if any(headings[MAX_COLUMNS:]):
        raise fault(header, f"it is over the limit of {MAX_COLUMNS} columns")
    named = [it for it in headings if it and it not in REMARKS]
    if twice := [it for it in named if named.count(it) > 1]:
        raise fault(header, f"two columns are named {twice[0]}")
    body = list(islice(lines, MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise fault(header._replace(row=0), f"it is over the limit of {MAX_ROWS:,} rows")
    rows = []
    for number, cells in body:
        where = Place(header.file, header.sheet, number)
        if all(slug(cell) == heading for cell, heading in zip(cells, headings, strict=False)):
            continue
        if delimiter and any(delimiter in it.partition("\n")[2] for it in cells if "\n" in it):
            raise fault(where, "a quoted cell runs on into the rows below; close it")
        kept = {}
        for at, cell in enumerate(cells):
            heading = headings[at] if at < len(headings) else ""
            if cell and not heading:
                cure = f'; put a cell that has a {delimiter} in "quotes"' * (
                    delimiter in (",", ";")
                )
                problems.add(where, f"{cell!r} is under no heading{cure}")
                break
            if cell and heading not in REMARKS:
                kept[heading] = " ".join(cell.split())
        if kept:
            rows.append(Row(where, kept))
    return rows
