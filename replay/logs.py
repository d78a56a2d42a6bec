"""Opening a log to read it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import structlog

from ..events.errors import Damage, UnusableInput
from ..events.reader import Reader
from ..events.vocabulary import Event, GameStarted
from ..projections.views import seen_by
from .vassal.imported import is_imported

log = structlog.get_logger()


def known_to(side: str | None, events: Iterable[Event]) -> Iterator[Event]:
    """`seen_by`, and in a game from VASSAL also without what is masked or invisible."""
    seen = seen_by(side, events)
    for first in seen:
        rest = chain([first], seen)
        if side and isinstance(first, GameStarted) and is_imported(first.setup):
            from .vassal.masking import MaskedView  # Only such a game needs the readers.

            return MaskedView(side, first).of(rest)
        return rest
    return seen


class Log:
    """One pass over a game's events, as the referee or one side sees them."""

    def __init__(self, path: Path, side: str | None = None) -> None:
        self.path = path
        self.reader = Reader(path)
        self._rest = known_to(side, chain.from_iterable(self.reader))
        first = next(self._rest, None)
        if first is None:
            raise UnusableInput(f"{path} holds no game: it is empty, or cut short before the start")
        if not isinstance(first, GameStarted):
            raise Damage(f"{path} does not begin with the start of a game")
        self.started = first

    def __iter__(self) -> Iterator[Event]:
        yield self.started
        yield from self._rest
        if torn := self.reader.torn:
            log.warning("ignoring a torn tail", log=str(self.path), at=self.reader.end, bytes=torn)
