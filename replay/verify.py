"""Whether a log is intact: its chain, its events' agreement with each other, and its dice."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from ..events import codec
from ..events.errors import Damage
from ..events.vocabulary import ChitDrawn, DiceRolled, Event, GameStarted
from ..kernel.engine.dice import check_throw
from ..projections.folding import fold
from .logs import Log


@frozen
class Verdict:
    events: int
    batches: int
    head: str
    dice: str
    throws: int
    problems: tuple[str, ...]
    """Those that still let the log be read. Anything worse is raised as `Damage`."""


def verify(path: Path, head: str | None = None) -> Verdict:
    """With `head`, also that the chain passes through that hash. Memory stays flat."""
    log = Log(path)
    reader, throws, seen_head = log.reader, 0, head is None

    def watched() -> Iterator[Event]:
        nonlocal throws, seen_head
        for event in checked(log, log.started):
            throws += isinstance(event, DiceRolled | ChitDrawn)
            seen_head = seen_head or reader.head.hex() == head
            yield event

    fold(watched())
    problems = []
    if reader.torn:
        problems.append(
            f"{path} ends in a torn batch: {reader.torn} bytes from byte {reader.end}, after event "
            f"{reader.events - 1}. What comes before is intact, and `play` will set the rest aside"
        )
    if not seen_head:
        problems.append(f"the chain of {path} does not contain {head}: it is cut short or another")
    dice = log.started.dice
    return Verdict(reader.events, reader.batches, reader.head.hex(), dice, throws, tuple(problems))


def checked(events: Iterable[Event], started: GameStarted) -> Iterator[Event]:
    """Pass events on, raising `Damage` at one that is ill-typed or is not the seed's throw."""
    throws = 0
    for seq, event in enumerate(events):
        try:
            codec.check(event)
        except TypeError as error:
            raise Damage(f"event {seq} is malformed: {error}") from error
        if isinstance(event, DiceRolled | ChitDrawn):
            if event.source != started.dice:
                raise Damage(f"event {seq} uses {event.source} dice in a game of {started.dice}")
            check_throw(event, seq, started.seed, throws)
            throws += 1
        yield event
