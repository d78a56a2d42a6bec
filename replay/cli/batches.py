"""What the commands that work through many games share."""

from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar

from attrs import Factory, define
from typer import Argument, Exit, Option

from ...events.errors import UnusableInput
from ..locations import Location
from ..tables.survey import Survey, each_game
from ..workers import Failure, hire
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
        with (
            hire(self.jobs, self.scheduler, len(self.logs) // _LOGS_PER_JOB) as workers,
            progress(doing, len(self.logs)) as advance,
        ):

            def skip(failure: Failure | None) -> None:
                self.skipped += [failure] if failure else []
                advance(1)

            for result in each_game(task, self.logs, self.side, workers, skip):
                advance(1)
                yield result
        if sum(it.unusable for it in self.skipped) == len(self.logs):
            raise UnusableInput(self.skipped[0].reason)

    def finish(self) -> None:
        for reason in self.reasons:
            say(f"Skipped: {reason}", err=True)
        if self.skipped:
            raise Exit(FINDING)
