"""The state of a game: where each piece is, and every trait that differs from its default."""

from collections import defaultdict
from hashlib import sha256
from typing import Self

import msgpack
from attrs import Factory, define, field, frozen

from ..events.setup import GAME, Scalar
from ..events.vocabulary import GameEnded, GameStarted, Opened, PiecePlaced, Sealed


@frozen
class Piece:
    id: str
    side: str
    place: str
    name: str
    traits: dict[str, Scalar]


@define(eq=False)
class Board:
    """Only the fold changes a board. Two are equal when their state hashes are."""

    started: GameStarted | None = field(default=None, repr=False)
    ended: GameEnded | None = None
    events: int = 0
    """How many events have been folded."""
    places: dict[str, str] = field(factory=dict, repr=False)
    placed: dict[str, PiecePlaced] = field(factory=dict, repr=False)
    traits: defaultdict[str, dict[str, Scalar]] = field(
        default=Factory(lambda: defaultdict(dict)), repr=False
    )
    """By trait, then subject."""
    sealed: dict[str, Sealed] = field(factory=dict, repr=False)
    opened: dict[str, Opened] = field(factory=dict, repr=False)

    @property
    def finished(self) -> bool:
        return self.ended is not None

    @property
    def pieces(self) -> dict[str, Piece]:
        """Every piece by id, sorted, wherever it is."""
        return {
            id: Piece(id, placed.side, self.places[id], placed.name, self.traits_of("piece", id))
            for id, placed in sorted(self.placed.items())
        }

    def traits_of(self, on: str, subject: str = GAME) -> dict[str, Scalar]:
        """The traits of one piece, hex or the game, with their defaults filled in."""
        declared = self.started.setup.traits if self.started else {}
        return {
            name: self.traits[name].get(subject, spec.default)
            for name, spec in declared.items()
            if spec.on == on
        }

    @property
    def state_hash(self) -> str:
        """Covers the position alone: not how it came about, nor the text of any secret."""
        state = (
            sorted((id, self.placed[id].side, place) for id, place in self.places.items()),
            sorted(
                (name, sorted(column.items())) for name, column in self.traits.items() if column
            ),
            sorted((key, it.commitment, key in self.opened) for key, it in self.sealed.items()),
            self.ended and (self.ended.winner,),
        )
        return sha256(msgpack.packb(state)).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.state_hash == other.state_hash

    def copy(self) -> Self:
        return type(self)(
            self.started,
            self.ended,
            self.events,
            self.places.copy(),
            self.placed.copy(),
            defaultdict(dict, {name: column.copy() for name, column in self.traits.items()}),
            self.sealed.copy(),
            self.opened.copy(),
        )
