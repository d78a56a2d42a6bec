"""The board at any event, reached forward or backward from the nearest checkpoint."""

from collections.abc import Iterable

from ..events.errors import UnusableInput
from ..events.vocabulary import Event
from .board import Board
from .folding import fold, revert


class Timeline:
    """Holds a game's events in memory. Checkpoints are made as needed and never stored."""

    def __init__(self, events: Iterable[Event], interval: int = 256) -> None:
        self._events = list(events)
        self._interval = interval
        self._checkpoints = [Board()]

    def __len__(self) -> int:
        return len(self._events)

    def at(self, seq: int) -> Board:
        """The board after event `seq`. It is the caller's to keep."""
        check_seq(seq, len(self))
        wanted = seq + 1
        nearest = min(round(wanted / self._interval), len(self) // self._interval)
        board = self._checkpoint(nearest).copy()
        for event in reversed(self._events[wanted : board.events]):
            revert(board, event)
        return fold(self._events[board.events : wanted], board)

    def _checkpoint(self, number: int) -> Board:
        while len(self._checkpoints) <= number:
            last = self._checkpoints[-1]
            stretch = self._events[last.events : last.events + self._interval]
            self._checkpoints.append(fold(stretch, last.copy()))
        return self._checkpoints[number]


def check_seq(seq: int, events: int) -> None:
    if not 0 <= seq < events:
        raise UnusableInput(f"there is no event {seq}: this log has events 0 to {events - 1}")
