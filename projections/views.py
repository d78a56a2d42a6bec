"""What one side may know. Everything shown for a side passes through here, and only here.

A view hides nothing from someone who holds the log itself.
"""

from collections.abc import Iterable, Iterator

from attrs import evolve

from ..events.errors import UnusableInput
from ..events.vocabulary import Event, GameStarted, Rewound, Sealed


def seen_by(side: str | None, events: Iterable[Event]) -> Iterator[Event]:
    """The same events in the same places, less the seed and the other side's secrets.

    `None` is the referee, who sees everything.
    """
    if side is None:
        return iter(events)
    return (_veiled(event, side) for event in events)


def check_side(side: str, sides: tuple[str, ...]) -> None:
    if side not in sides:
        raise UnusableInput(f"this game has no side {side!r}; it has {' and '.join(sides)}")


def _veiled(event: Event, side: str) -> Event:
    match event:
        case GameStarted():
            check_side(side, event.setup.sides)
            return evolve(event, seed=None)
        case Sealed() if event.side != side:
            return evolve(event, salt=None, value=None)
        case Rewound():
            undone = [_veiled(fact, side) for fact in event.undone]
            return evolve(event, undone=tuple(undone))  # type: ignore[arg-type]
    return event
