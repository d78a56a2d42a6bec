"""The tables in memory, for Python callers."""

from collections.abc import Iterable
from typing import Any

from ...events.errors import UnusableInput
from ...events.reader import PathLike
from ...kernel.rules.rulings import advice
from ..locations import find_logs
from .formats import arrow_table
from .rows import rows_of
from .schemas import SCHEMAS, Row
from .survey import Survey, keep_latest, survey


def to_arrow(
    *logs: PathLike,
    side: str | None = None,
    only: str | Iterable[str] | None = None,
    odds: bool = True,
) -> dict[str, Any]:
    """The tables of some logs, or folders of them, as a `pyarrow.Table` for each name.

    With `side`, they hold only what that side may know. `only` names the tables wanted.
    Without `odds`, no combat's odds are worked out, which is most of the cost.
    Raises `Damage` at a damaged log, where `export` would skip it.
    """
    import pyarrow as pa

    names = [only] if isinstance(only, str) else list(SCHEMAS if only is None else only)
    if unknown := [name for name in names if name not in SCHEMAS]:
        raise UnusableInput(f"there is no table {unknown[0]!r}{advice(unknown[0], list(SCHEMAS))}")
    parts = {name: [arrow_table(name, [])] for name in names}
    games: dict[str, Survey] = {}
    for log in find_logs(logs):
        keep_latest(games, survey(log, side))
    for found in games.values():
        rows: dict[str, list[Row]] = {name: [] for name in names}
        with found.log.reading() as path:
            for name, row in rows_of(found, path, rows, odds=odds):
                rows[name].append(row)
        for name, held in rows.items():
            parts[name].append(arrow_table(name, held))
    return {name: pa.concat_tables(tables) for name, tables in parts.items()}
