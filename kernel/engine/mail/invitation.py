"""The first turn file of a game, which has no log before it to be checked against."""

from pathlib import Path

from ....events import codec
from ....events import vocabulary as v
from ....events.errors import Conflict, Damage
from ....events.frames import FIRST_HASH
from ....events.vocabulary import Event
from ..dice import MAIL
from .shared import closing_signature
from .turnfile import Turn


def invitation(turn: Turn, log: Path, name: str) -> tuple[v.GameStarted, list[Event], str]:
    """The game's start, the rest of its first batch, and the side that is free."""
    if turn.base or turn.head != FIRST_HASH or not turn.bodies:
        raise Conflict(f"{name} leaves a gap: it is no game's first file, and {log} is missing")
    try:
        started, *rest = codec.decode(turn.bodies[0])
    except codec.MALFORMED as error:
        raise Damage(f"{name} holds a batch that is not events") from error
    signed = closing_signature(turn)
    if not isinstance(started, v.GameStarted) or started.dice != MAIL or not signed:
        raise Damage(f"{name} is not the signed start of a mail game")
    free = [side for side in started.setup.sides if side != signed.side]
    if len(free) != 1 or started.inherited:
        raise Damage(f"{name} is not the start of a game for two")
    if not all(map(_may_open, rest)):
        raise Conflict(f"{name} is refused: it starts with decisions already made")
    return started, rest, free[0]


def _may_open(event: Event) -> bool:
    """Whether the rules alone could have put it in a game's first batch."""
    if isinstance(event, v.Decided):
        return event.forced and not event.standing
    return isinstance(event, v.PiecePlaced | v.PieceMoved | v.TraitChanged | v.Asked | v.Ruling)
