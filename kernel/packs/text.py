"""Text files as people, editors and spreadsheets save them."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...events.errors import UnusableInput

MAX_BYTES = 64 << 20
FENCE = "```"
"""What comes along with text that is copied from a chat or a README."""
REMARKS = {"note", "notes", "comment", "comments", "remark", "remarks"}
"""The headings of columns that are for people only."""
# A spreadsheet's errors, such as #REF! and #N/A, begin like a comment and must not hide a row.
_COMMENT = re.compile(f"{FENCE}|#(?![A-Z/0]+[!?]$|N/A$)")
_TITLE_ROWS = 20
"""How far down a header may be."""


class Row(NamedTuple):
    where: str
    """The file and line, for messages."""
    cells: dict[str, str]
    """By heading, without the empty ones and the remarks."""


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line endings."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnusableInput(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise UnusableInput(f"{str(path)!r} cannot be the name of a file") from error
    if len(data) > MAX_BYTES:
        raise UnusableInput(f"{path} is over the limit of {MAX_BYTES >> 20} MB for a text file")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", re.sub("\r+\n?", "\n", text)).rstrip("\x1a")
    raise UnusableInput(f"{path} is not a text file; save it as UTF-8")


def slug(text: str) -> str:
    """`West Germany` and `west_germany` are both `west-germany`."""
    return re.sub(r"[\s_]+", "-", text.strip().casefold())


def read_rows(path: Path, keys: Iterable[str]) -> Iterator[Row]:
    """The rows under the first line that has all of these headings."""
    text, wanted = read_text(path), set(keys)
    for delimiter in ",;\t|":
        lines = _lines(path, text, delimiter)
        for _, (number, cells) in zip(range(_TITLE_ROWS), lines, strict=False):
            headings = [slug(cell) for cell in cells]
            if wanted <= set(headings):
                if twice := [it for it in headings if it and headings.count(it) > 1]:
                    raise UnusableInput(f"{path}, line {number}: two columns are named {twice[0]}")
                return _rows(path, headings, lines, delimiter)
    raise UnusableInput(f"{path} needs a header row with {', '.join(sorted(wanted))}")


def _lines(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            trimmed = [cell.replace("\u200b", "").replace("\ufeff", "").strip() for cell in cells]
            if any(trimmed) and not _COMMENT.match(trimmed[0]):
                yield first, trimmed
            first = reader.line_num + 1
    except csv.Error as error:
        raise UnusableInput(f"{path}, line {first}: {error}") from error


def _rows(
    path: Path, headings: list[str], lines: Iterable[tuple[int, list[str]]], delimiter: str
) -> Iterator[Row]:
    for number, cells in lines:
        where = f"{path}, line {number}"
        if [slug(cell) for cell in cells] == headings:
            continue
        if any(delimiter in cell.partition("\n")[2] for cell in cells):
            raise UnusableInput(f"{where}: a quoted cell runs on into the rows below; close it")
        named = dict.fromkeys(range(len(cells)), "") | dict(enumerate(headings))
        if stray := [cell for at, cell in enumerate(cells) if cell and not named[at]]:
            raise UnusableInput(f"{where}: {stray[0]!r} is under no heading")
        kept = ((named[at], " ".join(cell.split())) for at, cell in enumerate(cells) if cell)
        yield Row(where, {heading: cell for heading, cell in kept if heading not in REMARKS})
