"""Rows into Parquet, CSV and JSON Lines. The same rows always make the same bytes."""

import csv
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from attrs import frozen

from .schemas import SCHEMAS, Row, arrow_schema, as_json

Sink = Callable[[Row], object]

_ROW_GROUP = 5_000
"""How many rows of one table are held before they are written."""
_LOOSE_ROWS = 500
"""How many of those are held as dicts, which take several times the room that Arrow does."""


@frozen
class Format:
    writer: Callable[[str, Path], AbstractContextManager[Sink]]
    first_row: Callable[[Path], Row]
    """Its values are as the format gives them, which in CSV is as text."""


def arrow_table(table: str, rows: Sequence[Row]) -> Any:
    import pyarrow as pa

    return pa.Table.from_pylist(rows, arrow_schema(table))


@contextmanager
def _write_parquet(table: str, path: Path) -> Iterator[Sink]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    rows: list[Row] = []
    packed: list[Any] = []

    def pack(*, is_last: bool) -> None:
        if rows:
            packed.append(arrow_table(table, rows))
            rows.clear()
        if packed and (is_last or sum(map(len, packed)) >= _ROW_GROUP):
            writer.write_table(pa.concat_tables(packed))
            packed.clear()

    def add(row: Row) -> None:
        rows.append(row)
        if len(rows) == _LOOSE_ROWS:
            pack(is_last=False)

    schema = arrow_schema(table)
    with path.open("wb") as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:
        yield add
        pack(is_last=True)


def _first_of_parquet(path: Path) -> Row:
    import pyarrow.parquet as pq

    with path.open("rb") as file:
        return dict(pq.ParquetFile(file).read(use_threads=False).to_pylist()[0])


@contextmanager
def _write_csv(table: str, path: Path) -> Iterator[Sink]:
    # Without the byte-order mark, spreadsheets guess the encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer, columns = csv.writer(file), SCHEMAS[table]
        writer.writerow(columns)
        yield lambda row: writer.writerow([_cell(row[name]) for name in columns])


def _cell(value: object) -> object:
    if isinstance(value, str):
        # Text from someone else's log must not run as a spreadsheet formula.
        runs = value.startswith(("\t", "\r", "\n")) or value.lstrip().startswith(tuple("=+-@"))
        return f"'{value}" if runs else value
    return as_json(value) if isinstance(value, list | bool) else value


def _first_of_csv(path: Path) -> Row:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return next(csv.DictReader(file))


@contextmanager
def _write_lines(table: str, path: Path) -> Iterator[Sink]:
    # In ASCII, so that no character in a name can break a line.
    with path.open("w", encoding="utf-8", newline="\n") as file:
        yield lambda row: file.write(json.dumps({it: row[it] for it in SCHEMAS[table]}) + "\n")


def _first_of_lines(path: Path) -> Row:
    return dict(json.loads(path.read_bytes()))


FORMATS = {
    "parquet": Format(_write_parquet, _first_of_parquet),
    "csv": Format(_write_csv, _first_of_csv),
    "jsonl": Format(_write_lines, _first_of_lines),
}
