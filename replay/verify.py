"""Whether a log is intact: its chain, its events' agreement with each other, and its dice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import frozen

from ..events import codec
from ..events.errors import Damage
from ..events.reader import Reader
from ..events.vocabulary import ChitDrawn, DiceRolled, Event, GameStarted
from ..kernel.engine.dice import MAIL, SEEDED, Dice
from ..projections.board import Board
from ..projections.folding import fold
from .logs import Log

if TYPE_CHECKING:
    from ..kernel.engine.mail.signatures import Turns


_WORTH = {
    SEEDED: "each the one that the seed gives",
    MAIL: "each the one that both sides' links give",
}


@frozen
class Mail:
    keys: dict[str, str]
    signatures: int
    unsigned: int
    """How many events follow the last signature."""
    owed: str
    """The side whose link a pending roll waits for."""
    sealed: dict[str, int]
    """How many seals each side has not opened."""


@frozen
class Verdict:
    events: int
    batches: int
    head: str
    dice: str
    throws: int
    problems: tuple[str, ...]
    """Those that still let the log be read. Anything worse is raised as `Damage`."""
    mail: Mail | None = None

    @property
    def dice_worth(self) -> str:
        return _WORTH.get(self.dice, "taken on trust")


def verify(path: Path, head: str | None = None) -> Verdict:
    """With `head`, also that the chain passes through that hash. Memory stays flat."""
    started, reader = Log(path).started, Reader(path)
    dice, board, throws, seen_head = Dice(started), Board(), 0, head is None
    turns = _turns() if started.dice == MAIL else None
    for batch in reader:
        fold(_checked(batch, dice), board)
        if turns:
            turns.see(batch, reader.previous)
        throws += sum(isinstance(event, DiceRolled | ChitDrawn) for event in batch)
        seen_head = seen_head or reader.head.hex() == head
    problems = []
    if reader.torn:
        problems.append(
            f"{path} ends in a torn batch: {reader.torn} bytes from byte {reader.end}, after event "
            f"{reader.events - 1}. What comes before is intact, and `play` will set the rest aside"
        )
    if not seen_head:
        problems.append(f"the chain of {path} does not contain {head}: it is cut short or another")
    mail = None
    if turns and dice.links:
        shut = Counter(it.side for key, it in board.sealed.items() if key not in board.opened)
        mail = Mail(turns.keys, turns.signatures, turns.unsigned, dice.links.owed, dict(shut))
    size = reader.events, reader.batches, reader.head.hex()
    return Verdict(*size, started.dice, throws, tuple(problems), mail)


def _turns() -> "Turns":
    from ..kernel.engine.mail.signatures import Turns  # Only mail needs cryptography.

    return Turns()


def checked(events: Iterable[Event], started: GameStarted) -> Iterator[Event]:
    """Pass events on, raising `Damage` at one that is ill-typed or is not the throw due."""
    return _checked(events, Dice(started))


def _checked(events: Iterable[Event], dice: Dice) -> Iterator[Event]:
    for event in events:
        try:
            codec.check(event)
        except TypeError as error:
            raise Damage(f"event {dice.seen} is malformed: {error}") from error
        if isinstance(event, DiceRolled | ChitDrawn):
            dice.check(event)
        dice.follow((event,))
        yield event
