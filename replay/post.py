"""Taking in a message that holds turn files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..events.errors import Conflict
from ..events.vocabulary import Event
from ..kernel.engine.mail.correspondent import Correspondent
from ..kernel.engine.mail.turnfile import Turn, turns_in
from .audit import audit


@contextmanager
def deliver(text: str, name: str, log: Path) -> Iterator[tuple[Correspondent, int]]:
    """Yields the game, and how many events it had before. A message may quote earlier turns."""
    turn = max(turns_in(text, name), key=_end)
    if not log.exists():
        with Correspondent.join(turn, log, name, _check_opening) as game:
            yield game, 0
        return
    with Correspondent.take_up(log) as game:
        first = len(game.events)
        game.receive(turn, name)
        yield game, first


def _end(turn: Turn) -> int:
    return turn.base + len(turn.bodies)


def _check_opening(events: Sequence[Event]) -> None:
    if findings := audit(events).findings:
        raise Conflict(f"the start of the game fails audit. {findings[0].message}")
