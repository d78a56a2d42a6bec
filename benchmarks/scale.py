"""Simulate, export and query K games and ten times as many. docs/analytics.md has the figures.

Each stage is the real command in processes of its own. It needs Linux or macOS, for `wait4`.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hexledger.events import Ruling, read
from hexledger.replay.tables.tracing import COMBATS

MOST_TIME = 12
MOST_MEMORY = 1.05
"""Peak memory within 5% counts as no more."""

TABLE_OF = {
    "GameStarted": "games",
    "DiceRolled": "rolls",
    "ChitDrawn": "draws",
    "Decided": "decisions",
    "Ruling": "rulings",
    "PieceMoved": "moves",
}
QUERY = """
import duckdb, json, sys
folder, *tables = sys.argv[1:]
count = "SELECT count(game_id) FROM read_parquet(?)"
rows = {it: duckdb.execute(count, [f"{folder}/{it}/*.parquet"]).fetchone()[0] for it in tables}
print(json.dumps(rows))
"""


class Cost(NamedTuple):
    seconds: float
    """Of CPU, in the command and its workers together."""
    megabytes: float
    """The peak of the largest of those processes."""


def run(*arguments: object) -> tuple[Cost, str]:
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"this failed: {' '.join(command)}")
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / unit), printed


def rows_in(logs: Path) -> Counter[str]:
    rows: Counter[str] = Counter()
    for event in (event for log in logs.glob("*.hxl") for event in read(log)):
        rows["events"] += 1
        if table := TABLE_OF.get(type(event).__name__):
            rows[table] += 1
        if isinstance(event, Ruling):
            rows["ruling_steps"] += len(event.steps)
            rows["combats"] += event.kind in COMBATS
    return rows


def pipeline(scenario: str, games: int, folder: Path, jobs: int) -> tuple[dict[str, Cost], int]:
    """Each stage's cost, and how many rows were counted."""
    logs, tables, hexledger = folder / "logs", folder / "tables", ("-m", "hexledger")
    common = "--jobs", jobs, "--force", "-o"
    simulate = "simulate", scenario, "--seed", 1, "--games", games
    costs = {"simulate": run(*hexledger, *simulate, *common, logs)[0]}
    costs["export"], _ = run(*hexledger, "export", logs, *common, tables)
    expected = rows_in(logs)
    costs["query"], counted = run("-c", QUERY, tables, *expected)
    if json.loads(counted) != expected or expected["games"] != games:
        raise SystemExit(f"the tables have {counted}, and the logs {dict(expected)}")
    return costs, expected.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="brezhnevs-war")
    parser.add_argument("--games", type=int, default=1000, help="in the larger run")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="write here, and leave the files")
    args = parser.parse_args()
    if args.games < 20 or args.games % 10:
        parser.error("--games is a multiple of 10, from 20")

    with TemporaryDirectory() as scratch:
        warm_up = "simulate", args.scenario, "--seed", 0, "-o", Path(scratch, "warm.hxl")
        run("-m", "hexledger", *warm_up)  # The first game compiles the core.
        (few, _), (many, rows) = (
            pipeline(args.scenario, it, (args.keep or Path(scratch)) / str(it), args.jobs)
            for it in (args.games // 10, args.games)
        )
    print(f"{args.games // 10:,} games, then {args.games:,}. All {rows:,} rows counted agree.")
    for stage in few:
        time, memory = (big / small for small, big in zip(few[stage], many[stage], strict=True))
        print(
            f"{stage:9}{few[stage].seconds:7.1f} s {many[stage].seconds:7.1f} s {time:5.1f}x "
            f"{'met' if time <= MOST_TIME else 'short':6}"
            f"{few[stage].megabytes:5.0f} MB {many[stage].megabytes:5.0f} MB {memory:5.2f}x "
            f"{'met' if memory <= MOST_MEMORY else 'short'}"
        )


if __name__ == "__main__":
    main()
