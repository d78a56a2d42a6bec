"""How time and memory grow with ten times the events: in one log, and in ten times as many logs.

Each figure is the real command's, in a fresh process. It first runs on one short game, so that
start-up, which would flatter the ratio, is not timed. This needs Linux or macOS, for `resource`.

A child's peak memory starts from its parent's, so only the children import hexledger.
"""

import argparse
import os
import resource
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Command = Sequence[object]

CAMPAIGN, SHORT_GAME = "brezhnevs-war/campaign", "brezhnevs-war"
MOST_TIME = 12
MOST_MEMORY = 1.05
"""Peak memory within 5% counts as flat."""
MOST_MEGABYTES = 200
LEAST_SECONDS = 1
"""A quicker command is repeated for this long, and its mean is taken."""

TABLE_OF = {
    "GameStarted": "games",
    "DiceRolled": "rolls",
    "ChitDrawn": "draws",
    "Decided": "decisions",
    "Ruling": "rulings",
    "PieceMoved": "moves",
}


class Cost(NamedTuple):
    seconds: float
    """Of CPU, in the command and any workers together."""
    megabytes: float
    """The peak of the largest of those processes."""


def apart(task: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as child:
        return child.submit(task, *arguments).result()


def run(command: Command) -> None:
    from hexledger.replay.cli import main

    complaints = StringIO()
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere:
        try:
            with redirect_stdout(nowhere), redirect_stderr(complaints):
                main(list(map(str, command)))
        except SystemExit as leaving:
            if leaving.code:
                raise RuntimeError(f"{command} failed: {complaints.getvalue()}") from None


def used() -> Cost:
    both = [resource.getrusage(it) for it in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(
        sum(it.ru_utime + it.ru_stime for it in both), max(it.ru_maxrss for it in both) / unit
    )


def measure(command: Command, warm_up: Command) -> Cost:
    run(warm_up)
    start = used().seconds
    run(command)
    peak, runs = used().megabytes, 1
    while used().seconds - start < LEAST_SECONDS:
        run(command)
        runs += 1
    return Cost((used().seconds - start) / runs, peak)


def lengthen(source: Path, target: Path, laps: int) -> None:
    """A game's play over and over in one log, as no scenario is long enough to show a leak."""
    from hexledger.events.ledger import Ledger

    Ledger.create(target, _laps(source, laps), force=True, durable=False).close()


def _laps(source: Path, laps: int) -> Iterator[list[Any]]:
    """Its dice become table dice, since a seed would not give the same throws twice."""
    from attrs import evolve

    from hexledger.events.reader import Reader
    from hexledger.events.vocabulary import ChitDrawn, DiceRolled, GameEnded
    from hexledger.projections import fold
    from hexledger.projections.numbering import renumbered

    def typed_in(event: Any) -> Any:
        return evolve(event, source="table") if isinstance(event, DiceRolled | ChitDrawn) else event

    batches = [
        [typed_in(it) for it in batch if type(it) is not GameEnded] for batch in Reader(source)
    ]
    opening, *rest = batches
    first = next(seq for seq, it in enumerate(opening) if getattr(it, "action", None) == seq)
    setting_up, play = opening[:first], [opening[first:], *rest]
    start, end = fold(setting_up), fold(event for batch in batches for event in batch)
    yield [evolve(setting_up[0], dice="table", seed=None), *setting_up[1:]]
    shift = 0
    for lap in range(laps):
        if lap:
            yield (correction := _putting_back(end, start, end.events + shift))
            shift += end.events - first + len(correction)
        for batch in play:
            yield [renumbered(it, lambda seq, by=shift: seq + by * (seq >= first)) for it in batch]


def _putting_back(end: Any, start: Any, seq: int) -> list[Any]:
    from hexledger.events.vocabulary import CORRECTION, PieceMoved, Ruling, TraitChanged

    events: list[Any] = [Ruling(CORRECTION, "", "", "It begins again.", (), (), (), seq, None)]
    for id, place in end.places.items():
        if place != start.places[id]:
            events.append(PieceMoved(id, place, start.places[id], (), seq))
    for name in sorted({*end.traits, *start.traits}):
        now, then = end.traits[name], start.traits[name]
        for it in sorted({*now, *then}):
            if now.get(it) != then.get(it):
                events.append(TraitChanged(name, it, now.get(it), then.get(it), seq))
    return events


def count_events(logs: Path, tables: Path) -> int:
    """Fails unless DuckDB finds as many rows in the tables as the logs call for."""
    import duckdb

    from hexledger.events import Ruling, read
    from hexledger.projections.narrative import is_combat

    expected: Counter[str] = Counter()
    for log in logs.glob("*.hxl") if logs.is_dir() else [logs]:
        for event in read(log):
            expected.update(filter(None, ("events", TABLE_OF.get(type(event).__name__))))
            if isinstance(event, Ruling):
                expected.update(ruling_steps=len(event.steps), combats=int(is_combat(event.kind)))
    query = "SELECT count(game_id) FROM read_parquet(?)"
    found = {
        it: duckdb.execute(query, [f"{tables}/{it}/*.parquet"]).fetchall()[0][0] for it in expected
    }
    if found != expected:
        raise RuntimeError(f"{tables} has {found}, and {logs} calls for {dict(expected)}")
    return expected["events"]


def compare(
    title: str, sizes: Sequence[Path], commands: dict[str, Callable[[Path], Command]], warm: Path
) -> bool:
    """Print a table of each command on the small input and the large. Returns whether all is met."""
    costs = {
        name: [apart(measure, command(it), command(warm)) for it in sizes]
        for name, command in commands.items()
    }
    few, many = (apart(count_events, it, tables_of(it)) for it in sizes)
    print(f"\n{title}: {few:,} events, then {many:,}")
    verdicts = []
    for name, (small, large) in costs.items():
        # Games differ in length, so the ratio is scaled to exactly ten times the events.
        time = large.seconds / small.seconds * 10 * few / many
        memory = large.megabytes / small.megabytes
        verdicts += [time <= MOST_TIME, memory <= MOST_MEMORY]
        print(
            f"{name:9}{small.seconds:6.2f} s{large.seconds:7.2f} s{time:6.1f}x {word(verdicts[-2]):6}"
            f"{small.megabytes:5.0f} MB{large.megabytes:5.0f} MB{memory:6.2f}x {word(verdicts[-1])}",
            flush=True,
        )
    return all(verdicts)


def word(is_met: bool) -> str:
    return "met" if is_met else "short"


def tables_of(logs: Path) -> Path:
    return logs.with_name(f"{logs.stem}-tables")


def report(folder: Path, laps: int, games: int, jobs: int) -> bool:
    def simulate(scenario: str, output: Path, *more: object) -> Command:
        return "simulate", scenario, "--seed", 1, "--force", "-o", output, *more

    short, campaign = folder / "short.hxl", folder / "campaign.hxl"
    apart(run, simulate(SHORT_GAME, short))
    apart(run, simulate(CAMPAIGN, campaign))
    print(f"Limits: {MOST_TIME}x the CPU time, {MOST_MEMORY}x the peak memory.")
    peak = apart(measure, ("replay", campaign), ("replay", short)).megabytes
    fits = peak < MOST_MEGABYTES
    print(f"\nReplaying {CAMPAIGN}: {peak:.0f} MB of at most {MOST_MEGABYTES}, {word(fits)}")

    logs = [folder / f"{it}-laps.hxl" for it in (laps // 10, laps)]
    for log, count in zip(logs, (laps // 10, laps), strict=True):
        apart(lengthen, campaign, log, count)
    reading: dict[str, Callable[[Path], Command]] = {
        "replay": lambda it: ("replay", it),
        "verify": lambda it: ("verify", it),
        "export": lambda it: ("export", it, "--force", "--jobs", 1, "-o", tables_of(it)),
    }
    one = compare("One log", logs, reading, short)

    counts = {folder / f"{it}-games": it for it in (games // 10, games)}
    workers = "--jobs", jobs
    in_bulk: dict[str, Callable[[Path], Command]] = {
        "simulate": lambda it: simulate(SHORT_GAME, it, "--games", counts.get(it, 1), *workers),
        "export": lambda it: ("export", it, "--force", *workers, "-o", tables_of(it)),
        "stats": lambda it: ("stats", it, *workers),
    }
    return compare("Many logs", list(counts), in_bulk, short) and one and fits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=20, help="campaigns in the longer log")
    parser.add_argument("--games", type=int, default=50, help="logs in the larger folder")
    parser.add_argument(
        "--jobs", type=int, default=1, help="for many logs; above 1, start-up counts"
    )
    args = parser.parse_args()
    if args.laps < 10 or args.games < 20 or args.laps % 10 or args.games % 10:
        parser.error("--laps is a multiple of 10, and --games is one from 20")
    with TemporaryDirectory() as folder:
        is_met = report(Path(folder), args.laps, args.games, args.jobs)
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
