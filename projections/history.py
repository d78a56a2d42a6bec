"""The line of play that still counts, and its division into actions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..events.vocabulary import (
    CORRECTION,
    Adjudicated,
    Asked,
    ChitDrawn,
    Decided,
    Declared,
    DiceRolled,
    Disputed,
    Event,
    Fact,
    GameEnded,
    GameStarted,
    Instructed,
    Joined,
    Linked,
    Noted,
    Opened,
    Rewound,
    RulesChanged,
    Ruling,
    Sealed,
    Signed,
)


class Entry(NamedTuple):
    seq: int
    event: Event


MAIL_EVENTS = (Joined, Linked, Signed, Sealed, Opened)
ABOUT_PLAY = frozenset((Noted, Disputed, Adjudicated, RulesChanged, Instructed, *MAIL_EVENTS))
_IN_ACTIONS = (Asked, DiceRolled, ChitDrawn, Ruling, Declared)
DECLARE = "declare"
"""The step of the `Asked` at which a mail game waits for a side to consult its secrets."""
NO_DECISION = ("roll", "draw", DECLARE)
"""The steps at which a game may wait for something other than an order."""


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
    if type(event) not in ABOUT_PLAY:
        line.append(Entry(seq, event))
    return []


def opens_action(entry: Entry) -> bool:
    event = entry.event
    return isinstance(event, _IN_ACTIONS) and event.action == entry.seq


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


def standing_orders(events: Iterable[Event]) -> dict[str, tuple[str, ...]]:
    return {it.side: it.orders for it in events if type(it) is Instructed}


def revision(events: Sequence[Event]) -> int:
    """Of the rules under which the last of these events was played."""
    changes = [it.after for it in events if type(it) is RulesChanged]
    started = events[0]
    assert isinstance(started, GameStarted)
    return changes[-1] if changes else started.revision


def is_question(event: Event) -> bool:
    return isinstance(event, Asked) and event.step not in NO_DECISION


def question_at(events: Sequence[Event], seq: int) -> int:
    """The last event up to this one at which the game waited for an order, or else the first."""
    waits = [n for n, it in enumerate(events) if isinstance(it, Asked | Rewound | GameEnded)]
    orders = (n for n in waits if n <= seq and getattr(events[n], "step", "") not in NO_DECISION)
    return max(orders, default=waits[0] if waits else seq)


def undoing(taken_back: Sequence[Entry], *, dice_kept: bool) -> dict[str, Any]:
    """The fields in which a `Rewound` carries what it takes back."""
    throws = (it for _, it in taken_back if isinstance(it, DiceRolled | ChitDrawn))
    facts = tuple(it for _, it in taken_back if isinstance(it, Fact))
    return {"undone": facts, "dice_kept": dice_kept, "kept": tuple(throws) if dice_kept else ()}


def needs_consent(taken_back: Iterable[Entry], side: str) -> str | None:
    """Why `side` may not take these events back alone, if there is a reason."""
    for seq, event in taken_back:
        match event:
            case DiceRolled():
                return f"dice were rolled at event {seq}"
            case ChitDrawn():
                return f"a chit was drawn at event {seq}"
            case Declared() if event.side != side:
                return f"{event.side} answered from its secrets at event {seq}"
            case Ruling() if event.kind == CORRECTION:
                return f"the board was corrected at event {seq}"
            case Decided(forced=False) if event.side != side:
                return f"{event.side} decided at event {seq}"
    return None
