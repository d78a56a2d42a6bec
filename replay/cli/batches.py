"""What the commands that work through many games share."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, TypeVar

from attrs import Factory, define, evolve
from typer import Argument, Exit, Option

from ...events.errors import HexledgerError, UnusableInput
from ..locations import Location
from ..tables.survey import Survey, keep_latest, survey
from ..workers import Failure, Workers, hire
from .arguments import FINDING
from .console import progress, say

R = TypeVar("R")

Logs = Annotated[list[str], Argument(metavar="LOG...", help="Logs, or folders of them.")]
Jobs = Annotated[
    int | None, Option(min=1, metavar="J", help="Processes to use. One for each core by default.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
]

_LOGS_PER_JOB = 4
"""Fewer than this do not repay starting a process."""


@define
class Batch:
    logs: list[Location]
    side: str | None
    jobs: int | None
    scheduler: str | None
    skipped: list[Failure] = Factory(list)

    @property
    def reasons(self) -> list[str]:
        return [it.reason for it in self.skipped]

    def run(self, doing: str, task: Callable[[Survey], R]) -> Iterator[R]:
        """The task's result for each sound game. Raises if no log could be used at all."""
        with hire(self.jobs, self.scheduler, len(self.logs) // _LOGS_PER_JOB) as workers:
            games = self._games(workers)
            with progress(doing, len(games)) as advance:
                for game, result in workers.map(task, games):
                    advance(1)
                    if isinstance(result, Failure):
                        self._skip(game.log, result)
                    else:
                        yield result
        if sum(it.unusable for it in self.skipped) == len(self.logs):
            raise UnusableInput(self.skipped[0].reason)

    def _games(self, workers: Workers) -> list[Survey]:
        """Every log is checked first, as the last may be a later copy of the first."""
        games: dict[str, Survey] = {}
        with progress("Checking logs", len(self.logs)) as advance:
            for log, found in workers.map(partial(survey, side=self.side), self.logs):
                advance(1)
                if isinstance(found, Failure):
                    self._skip(log, found)
                    continue
                try:
                    keep_latest(games, found)
                except HexledgerError as error:
                    self._skip(log, Failure(str(error)))
        return list(games.values())

    def _skip(self, log: Location, failure: Failure) -> None:
        named = str(log) in failure.reason
        self.skipped.append(
            failure if named else evolve(failure, reason=f"{log}: {failure.reason}")
        )

    def finish(self) -> None:
        for reason in self.reasons:
            say(f"Skipped: {reason}", err=True)
        if self.skipped:
            raise Exit(FINDING)
