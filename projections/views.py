"""What one side may know. Everything shown for a side passes through here, and only here.

A view hides nothing from someone who holds the log itself.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import evolve

from ..events import vocabulary as v
from ..events.errors import UnusableInput
from ..events.setup import Scalar
from ..events.vocabulary import Event

_POINTERS = ("cause", "replaces", "about", "dispute", "to")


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


class View:
    """Give it every event of a log, in order."""

    def __init__(self, side: str) -> None:
        self.side = side
        self.seen = 0
        """How many events the side has been shown."""
        self._numbers: list[int] = []
        """For each event of the log: its number here, or if hidden that of the last one shown."""
        self._action = (0, 0)
        """The current action's number in the log, and here."""
        self._secret_traits: set[str] = set()
        self._owners: dict[str, str] = {}

    def see(self, event: Event) -> Event | None:
        """The event as this side sees it, if it does."""
        shown = self._veiled(event)
        if shown is None:
            self._numbers.append(self.seen - 1)
            return None
        if self.seen != len(self._numbers):
            shown = self._renumbered(shown)
        elif (action := getattr(shown, "action", None)) is not None:
            self._action = action, action
        self._numbers.append(self.seen)
        self.seen += 1
        return shown

    def _veiled(self, event: Event) -> Event | None:
        match event:
            case v.GameStarted(setup=setup):
                check_side(self.side, setup.sides)
                self._secret_traits = {n for n, it in setup.traits.items() if it.role == "secret"}
                start = {name: self._known(name, it) for name, it in setup.start.items()}
                return evolve(event, seed=None, setup=evolve(setup, start=start))
            case v.PiecePlaced() if event.side != self.side:
                return self._enemy_piece(event)
            case v.PiecePlaced():
                self._owners[event.piece] = self.side
            case v.TraitChanged() if self._is_hidden(event.trait, event.subject):
                return None
            case v.Asked() | v.Decided() | v.DiceRolled() | v.Ruling():
                return event if event.secret in ("", self.side) else None
            case v.Sealed() if event.side != self.side:
                return evolve(event, salt=None, value=None)
            case v.Rewound():
                undone: Any = tuple(filter(None, map(self._veiled, event.undone)))
                is_seen = event.to >= len(self._numbers) or self._numbers[event.to] < self.seen - 1
                return evolve(event, undone=undone) if undone or is_seen else None
        return event

    def _enemy_piece(self, event: v.PiecePlaced) -> Event:
        self._owners[event.piece] = event.side
        traits = {name: it for name, it in event.traits.items() if name not in self._secret_traits}
        return evolve(event, traits=traits)

    def _known(self, trait: str, column: Mapping[str, Scalar]) -> Mapping[str, Scalar]:
        if trait not in self._secret_traits:
            return column
        return {key: value for key, value in column.items() if not self._is_hidden(trait, key)}

    def _is_hidden(self, trait: str, subject: str) -> bool:
        if trait not in self._secret_traits:
            return False
        return self._owners.get(subject, subject.partition(":")[0]) != self.side

    def _renumbered(self, event: Any) -> Any:
        changes: dict[str, Any] = {}
        for name in _POINTERS:
            seq = getattr(event, name, None)
            if seq is not None and 0 <= seq < len(self._numbers):
                changes[name] = self._numbers[seq]
        if (action := getattr(event, "action", None)) is not None:
            if action != self._action[0]:
                self._action = action, self.seen
            changes["action"] = self._action[1]
        if isinstance(event, v.Rewound):
            changes["undone"] = tuple(map(self._renumbered, event.undone))
        return evolve(event, **changes)
