"""A first pass over a log. It finds damage before any row is made, and what rows must foresee."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from attrs import evolve, frozen

from ...events.errors import Damage
from ...events.vocabulary import Event, Rewound
from ...projections import folding
from ...projections.board import Board
from ...projections.views import seen_by
from ..locations import Location
from ..logs import Log
from ..verify import checked
from ..workers import Failure, Workers

R = TypeVar("R")


@frozen
class Survey:
    log: Location
    side: str | None
    game_id: str
    head: str
    events: int
    """How many the side sees."""
    inherited: int
    """How many of those came from a parent log."""
    undone: tuple[range, ...]
    """The stretches that were taken back, in order and apart."""

    def read(self, path: Path) -> Iterator[Event]:
        """The events that were surveyed, though the game may have grown since."""
        return islice(Log(path, self.side), self.events)


def survey(log: Location, side: str | None) -> Survey:
    board, events, inherited = Board(), 0, 0
    undone: list[range] = []

    def folded(events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            folding.apply(board, event)
            yield event

    with log.reading() as path:
        opened = Log(path)
        for event in seen_by(side, folded(checked(opened, opened.started))):
            if isinstance(event, Rewound):
                start = event.to + 1
                while undone and undone[-1].stop > start:
                    start = min(start, undone.pop().start)
                undone.append(range(start, events))
            events += 1
            inherited += board.events <= opened.started.inherited
    game_id = opened.started.game_id
    if not re.fullmatch("[0-9a-f]{1,64}", game_id):  # It becomes a file name.
        raise Damage(f"{log} has a malformed game id")
    return Survey(log, side, game_id, opened.reader.head.hex(), events, inherited, tuple(undone))


def each_game(
    task: Callable[[Survey], R],
    logs: Iterable[Location],
    side: str | None,
    workers: Workers,
    skip: Callable[[Failure | None], None],
) -> Iterator[R]:
    """Run a task once for each game. `skip` hears of every other log: None is a mere copy."""

    def fail(log: Location, failure: Failure) -> None:
        named = str(log) in failure.reason
        skip(failure if named else evolve(failure, reason=f"{log}: {failure.reason}"))

    def distinct() -> Iterator[Survey]:
        firsts: dict[str, tuple[Location, str]] = {}
        for log, found in workers.map(partial(survey, side=side), logs):
            if isinstance(found, Failure):
                fail(log, found)
            elif (first := firsts.get(found.game_id)) is None:
                firsts[found.game_id] = log, found.head
                yield found
            elif first[1] == found.head:
                skip(None)
            else:
                skip(Failure(f"{log} began as the same game as {first[0]}, but differs from it"))

    for surveyed, result in workers.map(task, distinct()):
        if isinstance(result, Failure):
            fail(surveyed.log, result)
        else:
            yield result
