"""Logs as tables: a folder per table, and in it a file per game."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..events.errors import Damage
from ..events.ledger import replacing
from ..projections.records import EVENT_COLUMNS, event_rows, record
from .logs import Log

_ROW_GROUP = 20_000


def export(log: Log, folder: Path, format: str) -> Path:
    """Write a game's `events` table, in flat memory. Doing it again replaces that game's rows."""
    game_id = log.started.game_id
    if not re.fullmatch("[0-9a-f]{1,64}", game_id):  # It becomes a file name.
        raise Damage(f"{log.path} has a malformed game id")
    path = folder / "events" / f"{game_id}.{format}"
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        if format == "parquet":
            _write_parquet(event_rows(game_id, log), draft)
        elif format == "csv":
            _write_csv(event_rows(game_id, log), draft)
        else:
            _write_lines(({"game_id": game_id} | record(*it) for it in enumerate(log)), draft)
    return path


def _write_lines(rows: Iterable[dict[str, Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def _write_csv(rows: Iterable[dict[str, Any]], path: Path) -> None:
    # Without the byte-order mark, spreadsheets guess the encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(EVENT_COLUMNS)
        writer.writerows([_inert(row[name]) for name in EVENT_COLUMNS] for row in rows)


def _inert(cell: object) -> object:
    """A name from someone else's log must not run as a spreadsheet formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


def _write_parquet(rows: Iterator[dict[str, Any]], path: Path) -> None:
    import pyarrow as pa  # Slow to import, and only this needs it.
    import pyarrow.parquet as pq

    types = {str: pa.string(), int: pa.int64()}
    schema = pa.schema([(name, types[kind]) for name, kind in EVENT_COLUMNS.items()])
    with path.open("wb") as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, _ROW_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))
