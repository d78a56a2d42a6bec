"""The one fold. It runs no rule, and checks each fact's "before" against the board."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any

import msgpack

from ..events.errors import Damage
from ..events.setup import Scalar
from ..events.vocabulary import (
    Event,
    Fact,
    GameEnded,
    GameStarted,
    Opened,
    PieceMoved,
    PiecePlaced,
    Rewound,
    Sealed,
    TraitChanged,
)
from .board import Board


def fold(events: Iterable[Event], board: Board | None = None) -> Board:
    """The board after these events: a new one, or `board` carried forward in place."""
    board = Board() if board is None else board
    seq, handlers = board.events, _FORWARD
    try:
        for event in events:
            if (kind := type(event)) in handlers:
                handlers[kind](board, event)
            seq += 1
    except _Contradiction as error:
        raise Damage(f"event {seq} contradicts the events before it: {error}") from None
    finally:
        board.events = seq
    return board


def apply(board: Board, event: Event) -> None:
    """One step of the fold."""
    if handler := _FORWARD.get(type(event)):
        try:
            handler(board, event)
        except _Contradiction as error:
            raise Damage(f"event {board.events} contradicts the board: {error}") from None
    board.events += 1


def revert(board: Board, event: Event) -> None:
    """Step back over the last event that was folded."""
    if handler := _BACKWARD.get(type(event)):
        try:
            handler(board, event)
        except _Contradiction as error:
            raise Damage(f"event {board.events - 1} cannot be stepped over: {error}") from None
    board.events -= 1


def commitment(subject: str, salt: str, value: str) -> str:
    """What a `Sealed` publishes, and its `Opened` must match."""
    return sha256(msgpack.packb((subject, salt, value))).hexdigest()


class _Contradiction(Exception):
    pass


def _start(board: Board, event: GameStarted) -> None:
    if board.started:
        raise _Contradiction("the game has started already")
    if any(board.traits.values()):
        raise _Contradiction("play began before the game did")
    board.started = event
    for name, column in event.setup.start.items():
        board.traits[name] = {subject: it for subject, it in column.items() if it is not None}


def _unstart(board: Board, _: GameStarted) -> None:
    board.started = None
    board.traits.clear()


def _place(board: Board, event: PiecePlaced) -> None:
    if event.piece in board.placed:
        raise _Contradiction(f"{event.piece} is in the game already")
    piece, columns = event.piece, board.traits
    for name in event.traits:
        if piece in columns[name]:
            raise _Contradiction(f"{piece} has a {name} already")
    board.placed[piece] = event
    board.places[piece] = event.place
    for name, value in event.traits.items():
        if value is not None:
            columns[name][piece] = value


def _unplace(board: Board, event: PiecePlaced) -> None:
    if board.placed.get(event.piece) != event or board.places[event.piece] != event.place:
        raise _Contradiction(f"{event.piece} was not placed so")
    if any(board.traits[name].get(event.piece) != it for name, it in event.traits.items()):
        raise _Contradiction(f"{event.piece} has changed since it was placed")
    del board.placed[event.piece], board.places[event.piece]
    for name in event.traits:
        board.traits[name].pop(event.piece, None)


def _move(board: Board, event: PieceMoved) -> None:
    if board.places.get(event.piece) != event.before:
        raise _Contradiction(f"{event.piece} is not in {event.before}")
    board.places[event.piece] = event.after


def _unmove(board: Board, event: PieceMoved) -> None:
    if board.places.get(event.piece) != event.after:
        raise _Contradiction(f"{event.piece} is not in {event.after}")
    board.places[event.piece] = event.before


def _change(board: Board, event: TraitChanged) -> None:
    column, subject, after = board.traits[event.trait], event.subject, event.after
    if column.get(subject) != event.before:
        raise _misremembered(event, column.get(subject), event.before)
    if after is None:
        column.pop(subject, None)
    else:
        column[subject] = after


def _unchange(board: Board, event: TraitChanged) -> None:
    column, subject, before = board.traits[event.trait], event.subject, event.before
    if column.get(subject) != event.after:
        raise _misremembered(event, column.get(subject), event.after)
    if before is None:
        column.pop(subject, None)
    else:
        column[subject] = before


def _misremembered(event: TraitChanged, found: Scalar, claimed: Scalar) -> _Contradiction:
    whose = event.subject or "the game"
    return _Contradiction(f"the {event.trait} of {whose} is {found!r}, not {claimed!r}")


def _seal(board: Board, event: Sealed) -> None:
    if event.subject in board.sealed:
        raise _Contradiction(f"{event.subject} is sealed already")
    board.sealed[event.subject] = event


def _unseal(board: Board, event: Sealed) -> None:
    if board.sealed.get(event.subject) != event or event.subject in board.opened:
        raise _Contradiction(f"{event.subject} is not sealed so")
    del board.sealed[event.subject]


def _open(board: Board, event: Opened) -> None:
    sealed = board.sealed.get(event.subject)
    if sealed is None or event.subject in board.opened:
        raise _Contradiction(f"{event.subject} is not sealed")
    if sealed.commitment != commitment(event.subject, event.salt, event.value):
        raise _Contradiction(f"{event.subject} is not what was sealed")
    board.opened[event.subject] = event


def _close(board: Board, event: Opened) -> None:
    if board.opened.get(event.subject) != event:
        raise _Contradiction(f"{event.subject} was not opened so")
    del board.opened[event.subject]


def _end(board: Board, event: GameEnded) -> None:
    if board.ended:
        raise _Contradiction("the game has ended already")
    board.ended = event


def _unend(board: Board, event: GameEnded) -> None:
    if board.ended != event:
        raise _Contradiction("the game did not end so")
    board.ended = None


def _rewind(board: Board, event: Rewound) -> None:
    for fact in reversed(event.undone):
        if not isinstance(fact, Fact):
            raise _Contradiction(f"a {type(fact).__name__} cannot be taken back")
        _BACKWARD[type(fact)](board, fact)


def _unwind(board: Board, event: Rewound) -> None:
    for fact in event.undone:
        _FORWARD[type(fact)](board, fact)


_Handler = Callable[[Board, Any], None]
_BOTH_WAYS: dict[type[Event], tuple[_Handler, _Handler]] = {
    GameStarted: (_start, _unstart),
    PiecePlaced: (_place, _unplace),
    PieceMoved: (_move, _unmove),
    TraitChanged: (_change, _unchange),
    Sealed: (_seal, _unseal),
    Opened: (_open, _close),
    GameEnded: (_end, _unend),
    Rewound: (_rewind, _unwind),
}
_FORWARD = {kind: forward for kind, (forward, _) in _BOTH_WAYS.items()}
_BACKWARD = {kind: backward for kind, (_, backward) in _BOTH_WAYS.items()}
