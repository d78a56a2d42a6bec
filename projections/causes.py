"""Why something happened: the order, the dice and the ruling behind an event or a piece's fate."""

from collections.abc import Sequence
from difflib import get_close_matches

from ..events.errors import UnusableInput
from ..events.vocabulary import (
    Asked,
    ChitDrawn,
    Declared,
    Event,
    Fact,
    GameStarted,
    PieceMoved,
    PiecePlaced,
    Ruling,
    TraitChanged,
)
from . import history
from .history import Entry
from .timeline import check_seq


def around(events: Sequence[Event], seq: int) -> list[Entry]:
    """The whole action that an event is part of, without its bookkeeping."""
    check_seq(seq, len(events))
    line: list[Entry] = []
    for at, event in enumerate(events):
        taken_back = history.extend(line, at, event)
        if any(entry.seq == seq for entry in taken_back):
            line += taken_back
            break
    for action in list(history.actions(line))[1:]:
        if any(entry.seq == seq for entry in action):
            return [it for it in action if it.seq == seq or not _is_bookkeeping(events, it.event)]
    return [Entry(seq, events[seq])]


def fate(events: Sequence[Event], piece: str) -> list[Entry]:
    """The facts about a piece and the rulings that name it or caused them, in order."""
    line = history.live(events)
    placed = [it.piece for _, it in line if isinstance(it, PiecePlaced)]
    id = next((it for it in placed if it.casefold() == piece.casefold()), None)
    if id is None:
        by_fold = {it.casefold(): it for it in placed}
        close = get_close_matches(piece.casefold(), by_fold, n=1)
        hint = f"; did you mean {by_fold[close[0]]}?" if close else ""
        raise UnusableInput(f"{piece} is no event number and no piece of this game{hint}")
    wanted: set[int] = set()
    for seq, event in line:
        if isinstance(event, PiecePlaced | PieceMoved) and event.piece == id:
            wanted |= {seq, *_rulings_behind(events, event)}
        elif isinstance(event, TraitChanged) and event.subject == id:
            if not _is_bookkeeping(events, event):
                wanted |= {seq, *_rulings_behind(events, event)}
        elif (isinstance(event, ChitDrawn) and event.chit == id) or (
            isinstance(event, Ruling) and any(it.what.startswith(f"{id} ") for it in event.steps)
        ):
            wanted.add(seq)
    return [Entry(seq, events[seq]) for seq in sorted(wanted)]


def _rulings_behind(events: Sequence[Event], fact: Fact) -> list[int]:
    found, cause = [], fact.cause
    while 0 < cause < len(events) and isinstance(ruling := events[cause], Ruling):
        found.append(cause)
        cause = ruling.cause if ruling.cause is not None and ruling.cause < cause else 0
    return found


def _is_bookkeeping(events: Sequence[Event], event: Event) -> bool:
    started = events[0]
    if isinstance(event, TraitChanged) and isinstance(started, GameStarted):
        spec = started.setup.traits.get(event.trait)
        return spec is not None and spec.role == "bookkeeping"
    return isinstance(event, Asked | Declared)
