"""The line of play that still counts, and its division into actions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..events.vocabulary import (
    Adjudicated,
    Asked,
    ChitDrawn,
    Decided,
    DiceRolled,
    Disputed,
    Event,
    Noted,
    Opened,
    Rewound,
    RulesChanged,
    Ruling,
)


class Entry(NamedTuple):
    seq: int
    event: Event


_ABOUT_PLAY = (Noted, Disputed, Adjudicated, RulesChanged)


def live(events: Iterable[Event]) -> list[Entry]:
    """The events of play, without what was taken back and without remarks about it."""
    line: list[Entry] = []
    for seq, event in enumerate(events):
        extend(line, seq, event)
    return line


def extend(line: list[Entry], seq: int, event: Event) -> list[Entry]:
    """Bring a line up to date with one more event, and return what that takes back."""
    if isinstance(event, Rewound):
        kept = len(line)
        while kept and line[kept - 1].seq > event.to:
            kept -= 1
        taken_back, line[kept:] = line[kept:], []
        return taken_back
    if not isinstance(event, _ABOUT_PLAY):
        line.append(Entry(seq, event))
    return []


def opens_action(entry: Entry) -> bool:
    event = entry.event
    return isinstance(event, Asked | DiceRolled | ChitDrawn | Ruling) and event.action == entry.seq


def actions(line: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    """The set-up, then each action in turn."""
    start = 0
    for index, entry in enumerate(line):
        if opens_action(entry):
            yield line[start:index]
            start = index
    yield line[start:]


def last_action(line: Sequence[Entry]) -> Sequence[Entry]:
    start = next((i for i in reversed(range(len(line))) if opens_action(line[i])), len(line))
    return line[start:]


def needs_consent(taken_back: Iterable[Entry], side: str) -> str | None:
    """Why `side` may not take these events back alone, if there is a reason."""
    for seq, event in taken_back:
        match event:
            case DiceRolled():
                return f"dice were rolled at event {seq}"
            case ChitDrawn():
                return f"a chit was drawn at event {seq}"
            case Opened():
                return f"a secret was revealed at event {seq}"
            case Decided(forced=False) if event.side != side:
                return f"{event.side} decided at event {seq}"
    return None
