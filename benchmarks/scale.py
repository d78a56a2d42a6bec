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
Commands = dict[str, Callable[[Path], Command]]
"""By name, the command for an input."""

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


def measure(commands: Sequence[Command], warm_up: Command) -> Cost:
    """The mean time of some commands, and the peak memory of the first."""
    run(warm_up)
    start, peaks = used().seconds, []
    while not peaks or used().seconds - start < LEAST_SECONDS:
        for command in commands:
            run(command)
            peaks.append(used().megabytes)
    return Cost((used().seconds - start) / len(peaks), peaks[0])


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


def count_events(logs: Path) -> int:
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
    tables, query = tables_of(logs), "SELECT count(game_id) FROM read_parquet(?)"
    found = {
        it: duckdb.execute(query, [f"{tables}/{it}/*.parquet"]).fetchall()[0][0] for it in expected
    }
    if found != expected:
        raise RuntimeError(f"{tables} has {found}, and {logs} calls for {dict(expected)}")
    return expected["events"]


def compare(title: str, commands: Commands, small: Sequence[Path], large: Path, warm: Path) -> bool:
    """Print each command's cost on the small inputs and the large one. Returns if all is met."""
    costs = {
        name: [apart(measure, list(map(command, it)), command(warm)) for it in (small, [large])]
        for name, command in commands.items()
    }
    *each, many = apart(count_all, [*small, large])
    few = sum(each) / len(each)
    print(f"\n{title}: {few:,.0f} events, then {many:,}")
    verdicts = []
    for name, (less, more) in costs.items():
        time = more.seconds / less.seconds * (10 * few / many)  # For exactly ten times the events.
        memory = more.megabytes / less.megabytes
        is_linear, is_flat = time <= MOST_TIME, memory <= MOST_MEMORY
        seconds = f"{less.seconds:6.2f} s{more.seconds:7.2f} s{time:6.1f}x {word(is_linear):6}"
        sizes = f"{less.megabytes:5.0f} MB{more.megabytes:5.0f} MB{memory:6.2f}x {word(is_flat)}"
        print(f"{name:9}{seconds}{sizes}", flush=True)
        verdicts += [is_linear, is_flat]
    return all(verdicts)


def count_all(inputs: Sequence[Path]) -> list[int]:
    return list(map(count_events, inputs))


def word(is_met: bool) -> str:
    return "met" if is_met else "short"


def tables_of(logs: Path) -> Path:
    return logs.with_name(f"{logs.stem}-tables")


def simulate(scenario: str, output: Path, seed: int, *more: object) -> Command:
    return "simulate", scenario, "--seed", seed, "--force", "-o", output, *more


def export(logs: Path, jobs: int = 1) -> Command:
    return "export", logs, "--force", "--jobs", jobs, "-o", tables_of(logs)


def one_log(warm: Path, laps: int) -> bool:
    campaign, short, long = (warm.with_name(f"{it}.hxl") for it in ("campaign", "short", "long"))
    apart(run, simulate(CAMPAIGN, campaign, 1))
    peak = apart(measure, [("replay", campaign)], ("replay", warm)).megabytes
    fits = peak < MOST_MEGABYTES
    print(f"\nReplaying {CAMPAIGN}: {peak:.0f} MB, of at most {MOST_MEGABYTES}: {word(fits)}")
    apart(lengthen, campaign, short, laps // 10)
    apart(lengthen, campaign, long, laps)
    commands: Commands = {
        "replay": lambda log: ("replay", log),
        "verify": lambda log: ("verify", log),
        "export": export,
    }
    return compare("One log", commands, [short], long, warm) and fits


def many_logs(warm: Path, games: int, jobs: int) -> bool:
    """Some games cost twice what others do, so the small run is the mean of each tenth."""
    tenth, whole = games // 10, warm.with_name("whole")
    tenths = {warm.with_name(f"from-{seed}"): (seed, tenth) for seed in range(1, games + 1, tenth)}
    seeds = {warm: (0, 1), whole: (1, games), **tenths}

    def played(output: Path) -> Command:
        seed, count = seeds[output]
        return simulate(SHORT_GAME, output, seed, "--games", count, "--jobs", jobs)

    commands: Commands = {
        "simulate": played,
        "export": lambda logs: export(logs, jobs),
        "stats": lambda logs: ("stats", logs, "--jobs", jobs),
    }
    return compare("Many logs", commands, list(tenths), whole, warm)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=20, help="campaigns in the longer log")
    parser.add_argument("--games", type=int, default=40, help="logs in the larger folder")
    parser.add_argument(
        "--jobs", type=int, default=1, help="for many logs; above 1, start-up counts"
    )
    args = parser.parse_args()
    if args.laps < 10 or args.games < 20 or args.laps % 10 or args.games % 10:
        parser.error("--laps is a multiple of 10, and --games is one from 20")
    print(f"Limits: {MOST_TIME}x the CPU time, and {MOST_MEMORY}x the peak memory.")
    with TemporaryDirectory() as folder:
        apart(run, simulate(SHORT_GAME, warm := Path(folder, "warm.hxl"), 0))
        verdicts = one_log(warm, args.laps), many_logs(warm, args.games, args.jobs)
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
