"""VASSAL's own picture of a game: pieces, stacks and decks, and what each command does to them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from attrs import Factory, define

from . import limits
from .commands import Add, Change, Move, Remove, Spot, spot_from
from .pieces import Kind, kind_of, position
from .syntax import chain, field, split


@define(eq=False)
class Pile:
    """A stack, or with a name a deck."""

    deck: str | None
    spot: Spot | None = None
    members: list["Piece"] = Factory(list)
    """From the bottom up."""


@define(eq=False)
class Piece:
    id: str
    kind: Kind
    states: dict[int, str]
    own_spot: Spot | None
    pile: Pile | None = None

    @property
    def spot(self) -> Spot | None:
        return self.pile.spot if self.pile else self.own_spot

    @property
    def deck(self) -> str | None:
        return self.pile.deck if self.pile else None


class Draw(NamedTuple):
    deck: str
    rank: int
    """Among the deck's ids, sorted."""
    size: int


@define
class Effects:
    """What the commands since the last `settle` did."""

    touched: dict[str, Spot | None] = Factory(dict)
    """The pieces that may have changed, and where each was before."""
    draws: dict[str, Draw] = Factory(dict)
    jumps: list[tuple[Piece, Spot | None, Spot | None]] = Factory(list)
    """Moves from somewhere else than the piece was: where it was, and where the move says."""
    passwords: list[str] = Factory(list)


@define
class Table:
    pieces: dict[str, Piece] = Factory(dict)
    piles: dict[str, Pile] = Factory(dict)
    _effects: Effects = Factory(Effects)
    _open: defaultdict[Spot | None, dict[Pile, None]] = Factory(lambda: defaultdict(dict))
    """The piles that a piece can join. Empty stacks run to tens of thousands, so are left out."""
    _stirred: dict[Pile, None] = Factory(dict)
    _work: int = 0

    def apply(self, command: Add | Remove | Change | Move) -> None:
        if isinstance(command, Add):
            return self._add(command)
        piece, pile = self.pieces.get(command.id), self.piles.get(command.id)
        match command:
            case Remove():
                self._remove(command.id)
            case Change() if piece:
                self._change(piece, command)
            case Change() if pile:
                self._restate(pile, command.new)
            case Move() if piece:
                self._check_start(piece, command.old)
                self._move(piece, command)
            case Move() if pile:
                for member in pile.members[-1:]:
                    self._check_start(member, command.old)
                self._put(pile, command.new)

    def settle(self) -> Effects:
        for pile in self._stirred:
            if pile.deck is None:  # The heights in a stack have shifted.
                self.touch(pile.members)
        effects, self._effects, self._stirred = self._effects, Effects(), {}
        return effects

    def touch(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            self._effects.touched.setdefault(piece.id, piece.spot)
            self._charge(1)

    def _charge(self, work: int) -> None:
        self._work += work
        limits.check(self._work, limits.CHANGES, "changes to pieces")

    def _add(self, command: Add) -> None:
        self._remove(command.id)
        if command.type == "stack" or command.type.startswith("deck;"):
            is_deck = command.type != "stack"
            name = (field(split(command.type, ";"), 13) or "deck") if is_deck else None
            self.piles[command.id] = pile = Pile(name)
            return self._restate(pile, command.state)
        kind, entries = kind_of(command.type), chain(command.state)
        piece = Piece(command.id, kind, kind.states(entries), position(entries))
        self.pieces[command.id] = piece
        self._effects.passwords += kind.passwords(piece.states)
        self.touch([piece])

    def _remove(self, id: str) -> None:
        if piece := self.pieces.pop(id, None):
            self._take_out(piece)
        elif pile := self.piles.pop(id, None):
            self._empty(pile)
            self._open[pile.spot].pop(pile, None)

    def _change(self, piece: Piece, command: Change) -> None:
        """With an old state it is a merge: only the entries that differ are applied."""
        new, old = chain(command.new), [] if command.old is None else chain(command.old)
        after, before = piece.kind.states(new), piece.kind.states(old)
        self.touch([piece])
        self._effects.passwords += [*piece.kind.passwords(after), *piece.kind.passwords(before)]
        piece.states |= {at: it for at, it in after.items() if it != before.get(at)}
        spot = position(new)
        if new[-1:] == old[-1:] or spot == piece.spot or ";" not in new[-1]:
            return
        # A member of a pile often has a stale position of its own, or none.
        is_stale = position(old) == spot if old else spot is None
        if not (piece.pile and is_stale):
            self._relocate(piece, spot)
            self._join_deck(piece)

    def _move(self, piece: Piece, command: Move) -> None:
        self._relocate(piece, command.new)
        under = self.pieces.get(command.under)
        if under and under.pile and under.spot == command.new and under.deck is None:
            self._join(piece, under.pile, under.pile.members.index(under) + 1)
        elif not self._join_deck(piece) and piece.kind.stacks and command.new:
            stacks = (it for it in self._open[command.new] if it.members[-1].kind.stacks)
            if stack := next(stacks, None):
                self._join(piece, stack, 0)

    def _check_start(self, piece: Piece, claimed: Spot | None) -> None:
        # A move may follow another command of its step that has already put the piece there.
        if claimed not in (piece.spot, self._effects.touched.get(piece.id, piece.spot)):
            self._effects.jumps.append((piece, piece.spot, claimed))

    def _restate(self, pile: Pile, state: str) -> None:
        fields = split(state, ";")
        ids = fields[3:] if pile.deck is None else split(field(fields, 4), ",")
        members = dict.fromkeys(self.pieces[id] for id in ids if id in self.pieces)
        for piece in [it for it in pile.members if it not in members]:
            self._note_draw(piece)
        self._empty(pile)
        self._put(pile, spot_from(fields))
        for piece in members:
            self._relocate(piece, pile.spot)
            self._join(piece, pile, len(pile.members))

    def _put(self, pile: Pile, spot: Spot | None) -> None:
        self.touch(pile.members)
        self._open[pile.spot].pop(pile, None)
        pile.spot = spot
        if pile.members or pile.deck is not None:
            self._open[spot][pile] = None

    def _empty(self, pile: Pile) -> None:
        self.touch(pile.members)
        for piece in pile.members:
            piece.own_spot, piece.pile = pile.spot, None
        pile.members = []

    def _relocate(self, piece: Piece, spot: Spot | None) -> None:
        self._note_draw(piece)
        self._take_out(piece)
        piece.own_spot = spot

    def _note_draw(self, piece: Piece) -> None:
        if (pile := piece.pile) and pile.deck is not None:
            self._charge(len(pile.members) // 20)
            index = sum(it.id < piece.id for it in pile.members)
            self._effects.draws.setdefault(piece.id, Draw(pile.deck, index, len(pile.members)))

    def _take_out(self, piece: Piece) -> None:
        self.touch([piece])
        if pile := piece.pile:
            self._charge(len(pile.members) // 20)  # Searching a pile is cheap, but not free.
            pile.members.remove(piece)
            piece.own_spot, piece.pile = pile.spot, None
            self._stirred[pile] = None
            if not pile.members and pile.deck is None:
                self._open[pile.spot].pop(pile, None)

    def _join_deck(self, piece: Piece) -> bool:
        piles = self._open[piece.spot] if piece.spot else {}
        self._charge(len(piles) // 20)
        if deck := next((it for it in piles if it.deck is not None), None):
            self._join(piece, deck, len(deck.members))
        return deck is not None

    def _join(self, piece: Piece, pile: Pile, level: int) -> None:
        pile.members.insert(level, piece)
        piece.pile = pile
        self._open[pile.spot][pile] = self._stirred[pile] = None
