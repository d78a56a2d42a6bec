"""The command that plays games between bots: simulate."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

import attrs
from typer import Exit, Option

from ...events.errors import UnusableInput
from ...events.ledger import refuse_to_replace
from ...kernel.engine.dice import SEEDED, check_source
from ...kernel.engine.game import check_bot
from ...kernel.packs.catalog import title_of
from ...kernel.packs.scenario import choose_options, load
from ..locations import Location
from ..simulate import Result, Simulation
from ..workers import Failure, hire
from .arguments import FINDING, AsJson, Force, Options, ScenarioName, options_from
from .batches import Jobs, Scheduler
from .console import progress, say, say_json

_MOST_LISTED = 20


def simulate(
    scenario: ScenarioName,
    seed: Annotated[
        int, Option(metavar="N", help="Of the first game. Each further game takes the next.")
    ],
    output: Annotated[
        str, Option("--output", "-o", metavar="PATH", help="A log, or for several a folder.")
    ],
    games: Annotated[int, Option(min=1, metavar="K", help="How many games to play.")] = 1,
    bots: Annotated[str, Option(metavar="A,B", help="greedy or random, by side.")] = "greedy",
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    option: Options = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Play whole games between bots. The same seed writes the same bytes.

    PATH may be an fsspec URL. After an interruption, run the same command again to resume.
    """
    loaded, options, seeds = load(scenario), options_from(option), range(seed, seed + games)
    simulation = Simulation(loaded, _seats(bots, loaded.setup.sides), options, force)
    choose_options(title_of(loaded.setup.game).rulebook, options)
    for end in (seeds[0], seeds[-1]):
        check_source(SEEDED, end)
    records: list[dict[str, Any]] = []
    wins: Counter[str] = Counter()
    failures: list[str] = []
    for number, result in _play(simulation, seeds, Location.of(output), jobs, scheduler):
        if isinstance(result, Failure):
            failures.append(f"The game with seed {number} failed: {result.reason}")
            records.append({"seed": number, "error": result.reason})
            continue
        wins[result.winner or "none"] += 1
        if as_json or games <= _MOST_LISTED:
            records.append(attrs.asdict(result))
    if as_json:
        say_json(records)
    else:
        _show(records, wins, output if games > 1 else None)
    for failure in failures:
        say(failure, err=True)
    if failures:
        raise Exit(FINDING)


def _play(
    simulation: Simulation, seeds: range, output: Location, jobs: int | None, scheduler: str | None
) -> Iterator[tuple[int, Result | Failure]]:
    if len(seeds) > 1:
        with (
            hire(jobs, scheduler, len(seeds)) as workers,
            progress("Playing games", len(seeds)) as advance,
        ):
            for played in simulation.play_many(seeds, output, workers):
                advance(1)
                yield played
        return
    if output.path:
        refuse_to_replace(output.path, force=simulation.force)
    elif output.exists() and not simulation.force:
        raise UnusableInput(f"{output} exists already; choose another name, or use --force")
    with hire(None, scheduler, 1) as workers, progress("Playing orders") as advance:
        task = partial(simulation.play, log=output, advance=None if scheduler else advance)
        for number, result in workers.map(task, seeds):
            if isinstance(result, Failure) and result.unusable:
                raise UnusableInput(result.reason)
            yield number, result


def _show(records: list[dict[str, Any]], wins: Counter[str], folder: str | None) -> None:
    for it in (it for it in records if "error" not in it):
        winner = it["winner"] or "none"
        say(f"{it['log']}: {it['events']:,} events. Winner: {winner} ({it['reason']}).")
    if folder and wins:
        counts = ", ".join(f"{side} {count:,}" for side, count in wins.most_common())
        say(f"{wins.total():,} games in {folder}. Wins: {counts}.")


def _seats(bots: str, sides: tuple[str, ...]) -> dict[str, str]:
    names = [name.strip() for name in bots.split(",")]
    if len(names) not in (1, len(sides)):
        raise UnusableInput(f"--bots takes one name, or one for each of {', '.join(sides)}")
    for name in names:
        check_bot(name)
    return dict(zip(sides, names * len(sides), strict=False))
