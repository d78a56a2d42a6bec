"""A first pass over a log. It finds damage before any row is made, and what rows must foresee."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from attrs import frozen

from ...events.errors import Conflict, Damage
from ...events.reader import Reader
from ...events.vocabulary import Event, Rewound
from ...projections import folding
from ...projections.board import Board
from ..locations import Location
from ..logs import Log, known_to
from ..verify import checked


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
        for event in known_to(side, folded(checked(opened, opened.started))):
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


def keep_latest(games: dict[str, Survey], found: Survey) -> None:
    """Add a game by its id. Of two copies, the one that has gone further is kept."""
    kept = games.setdefault(found.game_id, found)
    if kept.head == found.head or _passes_through(kept.log, found.head):
        return
    if not _passes_through(found.log, kept.head):
        raise Conflict(f"{found.log} began as the same game as {kept.log}, but differs from it")
    games[found.game_id] = found


def _passes_through(log: Location, head: str) -> bool:
    with log.reading() as path:
        reader = Reader(path)
        return any(reader.head.hex() == head for _ in reader)
