"""The table that a game's procedures sit at: they read the board, and change it only by facts."""

from bisect import insort
from collections import defaultdict
from collections.abc import (
    Awaitable,
    Callable,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import contextmanager
from functools import cache, partial
from types import coroutine
from typing import Any, TypeVar, cast

from ...events.setup import GAME, Scalar, Setup
from ...events.vocabulary import (
    BREACH,
    Asked,
    Declared,
    Event,
    GameEnded,
    PieceMoved,
    PiecePlaced,
    Ruling,
    TraitChanged,
)
from ...projections import folding
from ...projections.board import Board
from ...projections.history import DECLARE
from ..hexes.atlas import Atlas
from .chance import Consult, Draw, Roll
from .charts import Chart
from .orders import Order
from .questions import Question
from .rulings import Impossible, Refused, Working
from .traits import Trait

T = TypeVar("T")
Request = Question | Roll | Draw | Consult
_REFEREE = "*"


@coroutine
def _wait_for(request: Request) -> Generator[Request, Any, Any]:
    return (yield request)


class Table:
    """A game subclasses this to keep indexes of its own in step with the board."""

    def __init__(
        self, setup: Setup, atlas: Atlas, options: Mapping[str, str], board: Board
    ) -> None:
        self.setup = setup
        self.atlas = atlas
        self.options = options
        self.board = board
        self.charts = {name: Chart(name, cells) for name, cells in setup.charts.items()}
        self.emitted: list[Event] = []
        """Applied to the board, and not yet taken for the log."""
        self.action = 0
        self.cause = 0
        """The latest ruling or decision, which the next facts will cite."""
        self.secret = ""
        """The side that alone sees what is being asked, rolled and ruled."""
        self.last_roll = 0
        self._reader = ""
        """The side whose secrets may be read just now."""
        self.by_mail = board.started is not None and board.started.dice == "mail"
        self.unseen = frozenset(setup.sides if self.by_mail else ())
        """The sides whose secrets are on another machine. Here they keep their opening values."""
        self.guessed = False
        """Whether one of those has been read since the waiting question was asked."""
        self._chose = False
        self._stacks: defaultdict[str, list[str]] = defaultdict(list)
        self._by_fold = {id.casefold(): id for id in board.places}
        self._stand_in = cache(partial(_stand_in, setup))
        for id in sorted(board.places):
            self._stacks[board.places[id]].append(id)

    # Reading

    def get(self, trait: Trait[T], subject: str = GAME) -> T:
        if trait.is_secret:
            assert self._reader in (self.owner(subject), _REFEREE), f"{trait.name} is secret here"
            self.guessed |= self._reader in self.unseen
        stored = self.board.traits[trait.name].get(subject)
        if stored is None:
            return trait.default
        return stored if trait.is_plain else trait.load(stored)  # type: ignore[return-value]

    def having(self, trait: Trait[Any]) -> list[str]:
        """The subjects on which a trait is not at its default, sorted. If secret, one's own."""
        subjects = sorted(self.board.traits[trait.name])
        if not trait.is_secret or self._reader == _REFEREE:
            return subjects
        assert self._reader, f"{trait.name} is secret here"
        self.guessed |= self._reader in self.unseen
        return [it for it in subjects if self.owner(it) == self._reader]

    def owner(self, subject: str) -> str:
        """The side of a piece, or of something `owned`."""
        placed = self.board.placed.get(subject)
        return placed.side if placed else subject.partition(":")[0]

    def place(self, piece: str) -> str:
        return self.board.places[piece]

    def side(self, piece: str) -> str:
        return self.board.placed[piece].side

    def stack(self, place: str) -> tuple[str, ...]:
        """The pieces in a hex, a cup or a box, sorted."""
        return tuple(self._stacks.get(place, ()))

    def find_piece(self, text: str) -> str | None:
        return text if text in self.board.places else self._by_fold.get(text.casefold())

    # Facts

    def set(self, trait: Trait[T], value: T, subject: str = GAME) -> None:
        before, after = self.board.traits[trait.name].get(subject), trait.store(value)
        if trait.is_secret or self.secret:
            is_private = trait.is_secret and self.secret == self.owner(subject)
            assert is_private or self._reader == _REFEREE, f"{trait.name} cannot be set here"
        if before != after:
            self.emit(TraitChanged(trait.name, subject, before, after, self.cause))

    def clear(self, *traits: Trait[Any]) -> None:
        """Return traits to their defaults everywhere."""
        for trait in traits:
            for subject in self.having(trait):
                self.set(trait, trait.default, subject)

    def move(self, piece: str, to: str, via: Sequence[str] = ()) -> None:
        assert not self.secret, "a move is seen by both sides"
        self.emit(PieceMoved(piece, self.place(piece), str(to), tuple(via), self.cause))

    def expire(self, traits: Iterable[Trait[Any]], span: str) -> None:
        """Clear the traits that last for this span of play."""
        set_anywhere = self.board.traits
        self.clear(*(it for it in traits if it.lasts == span and set_anywhere[it.name]))

    def end_game(self, winner: str | None, reason: str) -> None:
        self.emit(GameEnded(winner and str(winner), reason, self.cause))

    # Rulings

    def rule(
        self,
        kind: str,
        subject: str,
        outcome: str,
        text: str,
        working: Working,
        order: Order | None = None,
    ) -> None:
        """Record a ruling, on an order or on whatever came before. The next facts cite it."""
        cause = order.seq if order else self.cause if self.cause >= self.action else None
        steps, readings = tuple(working.steps), tuple(working.readings)
        self.cause = self.board.events
        said = kind, subject, outcome, text, steps, readings, self.stand_ins(working)
        self.emit(Ruling(*said, self.action, cause, self.secret))

    def stand_ins(self, working: Working) -> tuple[str, ...]:
        return tuple(sorted(filter(None, set(map(self._stand_in, working.parts)))))

    def note(self, kind: str, subject: str, outcome: Scalar, rule: str, text: str) -> None:
        """A ruling of one step."""
        working = Working()
        working.count(rule, kind, outcome)
        self.rule(kind, subject, str(outcome), text, working)

    def object(self, order: Order, objections: Iterable[Refused]) -> None:
        """Refuse an order; or, if the players let it stand, record a breach of each rule."""
        broken = set()
        for objection in objections:
            if not order.stands or isinstance(objection, Impossible):
                raise objection
            if objection.rule not in broken:
                broken.add(objection.rule)
                working = objection.working
                if not working.steps:
                    working.count(objection.rule, "allowed", False)
                self.rule(BREACH, order.text, objection.rule, objection.reason, working, order)
                self.cause = order.seq

    # Questions and chance

    async def ask(self, question: Question) -> Order:
        """Wait for a side's answer. Pieces may be gone by then, so hold ids across this."""
        key = question.side, question.step, question.subject
        assert self.secret in ("", question.side), "a private question is for its own side"
        self.emit(Asked(*key, self.action, self.secret))
        self._reader = question.side  # Its forms and its bot may use what that side knows.
        self.guessed = False
        order: Order = await _wait_for(question)
        self._reader = self.secret
        self._chose |= not order.forced
        return order

    async def roll(
        self, side: str, purpose: str, subject: str = "", alike: Sequence[Hashable] = ()
    ) -> int:
        """One six-sided die."""
        return cast("int", (await _wait_for(Roll(str(side), purpose, subject, alike=alike)))[0])

    async def roll_dice(
        self,
        side: str,
        purpose: str,
        subject: str = "",
        *,
        dice: int,
        faces: int = 6,
        lowest: int = 1,
        alike: Sequence[Hashable] = (),
        again: bool = False,
        juncture: Hashable = None,
    ) -> tuple[int, ...]:
        """With `again`, this is a re-roll, and it points to the roll before it."""
        replaces = self.last_roll if again else None
        request = Roll(str(side), purpose, subject, dice, faces, alike, lowest, replaces, juncture)
        return cast("tuple[int, ...]", await _wait_for(request))

    async def draw(self, side: str, cup: str) -> str:
        """Pick a piece from a cup that is not empty. The caller moves it out."""
        assert not self.secret, "a draw is seen by both sides"
        return cast("str", await _wait_for(Draw(str(side), str(cup), self.stack(cup))))

    # Secrets

    async def privately(self, side: str, step: str, work: Callable[[], Awaitable[str]]) -> str:
        """Let a side consult and change its own secrets, and return what it then declares.

        The other side sees none of the questions, dice and rulings of `work`, and by mail its
        machine never runs it. So `work` changes secret traits alone, and all that the caller
        learns from it is the text that it returns, which both sides may know.
        """
        assert not self.secret, "private work does not nest"
        side, cause, last_roll = str(side), self.cause, self.last_roll
        declared: Declared | None = None
        if self.by_mail:
            self.emit(Asked(side, DECLARE, step, self.action))
            declared = await _wait_for(Consult(side, step))
        if declared is None:
            self.secret = self._reader = side
            self._chose = False
            said = str(await work())
            declared = Declared(side, step, said, self.action, self.by_mail and self._chose)
            self.secret = self._reader = ""
            self.cause, self.last_roll = cause, last_roll
        self.emit(declared)
        return declared.said

    @contextmanager
    def refereed(self) -> Iterator[None]:
        """Lay every secret open, for what is not play: checking a position, or supposing one."""
        self._reader = _REFEREE
        yield
        self._reader = ""

    def begin_action(self) -> None:
        self.action, self.cause, self.secret, self._reader = self.board.events, -1, "", ""

    # The one way in which the board changes

    def emit(self, event: Event) -> None:
        self.apply(event)
        self.emitted.append(event)

    def apply(self, event: Event) -> None:
        folding.apply(self.board, event)
        if type(event) is TraitChanged:
            self.changed(event.trait, event.subject, event.before, event.after)
        elif type(event) is PieceMoved:
            self.moved(event.piece, event.before, event.after)
        elif type(event) is PiecePlaced:
            self._by_fold[event.piece.casefold()] = event.piece
            self.moved(event.piece, None, event.place)

    def revert(self, event: Event) -> None:
        if type(event) is PiecePlaced:
            del self._by_fold[event.piece.casefold()]
            self.moved(event.piece, event.place, None)
        folding.revert(self.board, event)
        if type(event) is TraitChanged:
            self.changed(event.trait, event.subject, event.after, event.before)
        elif type(event) is PieceMoved:
            self.moved(event.piece, event.after, event.before)

    def roll_back(self) -> None:
        """Take back everything that has been emitted and not taken."""
        while self.emitted:
            self.revert(self.emitted.pop())

    def moved(self, piece: str, before: str | None, after: str | None) -> None:
        """Called after a piece changes place, forward or back."""
        if before is not None:
            self._stacks[before].remove(piece)
        if after is not None:
            insort(self._stacks[after], piece)

    def changed(self, trait: str, subject: str, before: Scalar, after: Scalar) -> None:
        """Called after a trait changes, forward or back."""


def _stand_in(setup: Setup, part: tuple[str, ...]) -> str | None:
    name = "/".join(part[:2]) if part[0] == "charts" else part[0]
    return name if setup.source_of(*part) == "stand-in" else None
