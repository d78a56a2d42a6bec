"""The one fold. It runs no rule, and checks each fact's "before" against the board."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any

import msgpack

from ..events.errors import Damage
from ..events.setup import Scalar
from ..events.vocabulary import (
    Event,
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
    seq, handler_for = board.events, _FORWARD.get
    try:
        for event in events:
            if handler := handler_for(type(event)):
                handler(board, event)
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
        handler(board, event)
    board.events -= 1


def commitment(subject: str, salt: str, value: str) -> str:
    """What a `Sealed` publishes, and its `Opened` must match."""
    return sha256(msgpack.packb((subject, salt, value))).hexdigest()


class _Contradiction(Exception):
    pass


def _start(board: Board, event: GameStarted) -> None:
    if board.started:
        raise _Contradiction("the game has started already")
    board.started = event
    for name, column in event.setup.start.items():
        board.traits[name].update(column)


def _unstart(board: Board, _: GameStarted) -> None:
    board.started = None
    board.traits.clear()


def _place(board: Board, event: PiecePlaced) -> None:
    if event.piece in board.placed:
        raise _Contradiction(f"{event.piece} is in the game already")
    board.placed[event.piece] = event
    board.places[event.piece] = event.place
    for name, value in event.traits.items():
        board.traits[name][event.piece] = value


def _unplace(board: Board, event: PiecePlaced) -> None:
    if board.placed.pop(event.piece, None) != event:
        raise _Contradiction(f"{event.piece} was not placed so")
    del board.places[event.piece]
    for name in event.traits:
        board.traits[name].pop(event.piece, None)


def _move(board: Board, event: PieceMoved) -> None:
    if board.places.get(event.piece) != event.before:
        raise _Contradiction(f"{event.piece} is not in {event.before}")
    board.places[event.piece] = event.after


def _unmove(board: Board, event: PieceMoved) -> None:
    _move(board, PieceMoved(event.piece, event.after, event.before, (), event.cause))


def _change(board: Board, event: TraitChanged) -> None:
    column = board.traits[event.trait]
    found: Scalar = column.get(event.subject)
    if found != event.before:
        whose = event.subject or "the game"
        raise _Contradiction(f"the {event.trait} of {whose} is {found!r}, not {event.before!r}")
    if event.after is None:
        column.pop(event.subject, None)
    else:
        column[event.subject] = event.after


def _unchange(board: Board, event: TraitChanged) -> None:
    _change(board, TraitChanged(event.trait, event.subject, event.after, event.before, event.cause))


def _seal(board: Board, event: Sealed) -> None:
    if event.subject in board.sealed:
        raise _Contradiction(f"{event.subject} is sealed already")
    board.sealed[event.subject] = event


def _unseal(board: Board, event: Sealed) -> None:
    board.sealed.pop(event.subject, None)


def _open(board: Board, event: Opened) -> None:
    sealed = board.sealed.get(event.subject)
    if sealed is None or event.subject in board.opened:
        raise _Contradiction(f"{event.subject} is not sealed")
    if sealed.commitment != commitment(event.subject, event.salt, event.value):
        raise _Contradiction(f"{event.subject} is not what was sealed")
    board.opened[event.subject] = event


def _close(board: Board, event: Opened) -> None:
    board.opened.pop(event.subject, None)


def _end(board: Board, event: GameEnded) -> None:
    if board.ended:
        raise _Contradiction("the game has ended already")
    board.ended = event


def _unend(board: Board, _: GameEnded) -> None:
    board.ended = None


def _rewind(board: Board, event: Rewound) -> None:
    for fact in reversed(event.undone):
        if type(fact) not in _BACKWARD:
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
