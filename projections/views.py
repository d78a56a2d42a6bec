"""What one side may know. Everything shown for a side passes through here, and only here.

A view hides nothing from someone who holds the log itself.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, Self

from attrs import evolve

from ..events import vocabulary as v
from ..events.errors import UnusableInput
from ..events.setup import Scalar
from ..events.vocabulary import Event
from .board import Board
from .numbering import renumbered


def seen_by(side: str | None, events: Iterable[Event]) -> Iterator[Event]:
    """A side's events, without the seed and the other side's secrets. None is the referee.

    What is hidden leaves no gap, as a gap would show that something happened. So in a game with
    secrets, a side's events have numbers of their own.
    """
    if side is None:
        return iter(events)
    return filter(None, map(View(side).see, events))


def check_side(side: str, sides: tuple[str, ...]) -> None:
    if side not in sides:
        raise UnusableInput(f"this game has no side {side!r}; it has {' and '.join(sides)}")


def masked(text: str, secret_traits: Collection[str]) -> str:
    """A text without what its corrections do to secrets, such as `set S hidden_in to 2028`."""

    def mask(found: re.Match[str]) -> str:
        words = found[0].lower().replace("-", "_").replace("=", " ").split()
        return "set a secret" if any(it in secret_traits for it in words) else found[0]

    return re.sub(r"(?i)\bset[\s=][^;)]*[^;).]", mask, text) if secret_traits else text


class View:
    """Give it every event of a log, in order."""

    def __init__(self, side: str) -> None:
        self.side = side
        self.seen = 0
        """How many events the side has been shown."""
        self.numbers: list[int] = []
        """For each event of the log: its number here, or if hidden that of the next one shown."""
        self._secret_traits: set[str] = set()
        self._owners: dict[str, str] = {}

    @classmethod
    def after(cls, side: str, board: Board) -> Self:
        """One that starts at a board, for `veiled`."""
        view = cls(side)
        opening: list[Event] = [board.started, *board.placed.values()] if board.started else []
        for event in opening:
            view.veiled(event)
        return view

    def see(self, event: Event) -> Event | None:
        """The event as this side sees it, if it does."""
        shown = self.veiled(event)
        self.numbers.append(self.seen)
        if shown is None:
            return None
        self.seen += 1
        return shown if self.seen == len(self.numbers) else renumbered(shown, self._number)

    def _number(self, seq: int) -> int:
        return self.numbers[seq] if 0 <= seq < len(self.numbers) else seq

    def veiled(self, event: Event) -> Event | None:
        """As `see`, but leaving its numbers as they are in the log."""
        match event:
            case v.TraitChanged():
                return None if self._is_hidden(event.trait, event.subject) else event
            case v.Ruling(kind=v.CORRECTION):
                steps = tuple(it._replace(value=self._masked(it.value)) for it in event.steps)
                return evolve(event, text=self._masked(event.text), steps=steps)
            case v.Adjudicated():
                return evolve(event, corrections=tuple(map(self._masked, event.corrections)))
            case v.Asked() | v.Decided() | v.DiceRolled() | v.Ruling():
                return event if event.secret in ("", self.side) else None
            case v.GameStarted(setup=setup):
                check_side(self.side, setup.sides)
                self._secret_traits = {n for n, it in setup.traits.items() if it.role == "secret"}
                columns = ((name, self._known(name, it)) for name, it in setup.start.items())
                start = {name: column for name, column in columns if column}
                return evolve(event, seed=None, setup=evolve(setup, start=start))
            case v.PiecePlaced():
                self._owners[event.piece] = event.side
                known = (it for it in event.traits if not self._is_hidden(it, event.piece))
                return evolve(event, traits={name: event.traits[name] for name in known})
            case v.Sealed() if event.side != self.side:
                return evolve(event, salt=None, value=None)
            case v.Rewound():
                return self._rewound(event)
        return event

    def _rewound(self, event: v.Rewound) -> Event | None:
        if self._number(event.to) == self.seen:
            return None  # It takes back only what this side never saw.
        undone: Any = tuple(filter(None, map(self.veiled, event.undone)))
        kept: Any = tuple(filter(None, map(self.veiled, event.kept)))
        hidden = self._number(event.to) == self._number(event.to + 1)
        # To this side, play returns to the last event that it saw before a hidden question.
        to = self.numbers.index(self._number(event.to)) - 1 if hidden else event.to
        return evolve(event, to=to, undone=undone, kept=kept)

    def _masked(self, text: Scalar) -> str:
        return masked(str(text), self._secret_traits)

    def _known(self, trait: str, column: Mapping[str, Scalar]) -> Mapping[str, Scalar]:
        if trait not in self._secret_traits:
            return column
        return {key: value for key, value in column.items() if not self._is_hidden(trait, key)}

    def _is_hidden(self, trait: str, subject: str) -> bool:
        if trait not in self._secret_traits:
            return False
        return self._owners.get(subject, subject.partition(":")[0]) != self.side
