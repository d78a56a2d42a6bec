"""The rows that look back through their action: what brought a combat, a move or a loss about.

This knows no game: only the names that docs/adding-a-game.md reserves.
"""

from collections import deque
from collections.abc import Container, Iterable, Sequence

from ...events import vocabulary as v
from ...projections.history import Entry, opens_action
from ...projections.narrative import exactly, is_combat
from ..hindsight import PastOdds
from .schemas import Row


class _CombatKinds:
    def __contains__(self, kind: object) -> bool:
        return is_combat(str(kind))


COMBATS: Container[str] = _CombatKinds()
"""The kinds of ruling that settle a combat, such as `area fire`."""
_LOSS = "loss"
_RECALLED = 2000
"""How far back a row may look for its cause."""
_RECALLED_TYPES = frozenset((v.Asked, v.Decided, v.DiceRolled, v.ChitDrawn, v.Ruling, v.Declared))


class Tracer:
    """Show it every event before asking about that event."""

    def __init__(self, odds: Iterable[PastOdds]) -> None:
        self._recent: deque[Entry] = deque(maxlen=_RECALLED)
        """The latest events of play, less the facts."""
        self._odds = iter(odds)
        self._next_odds = next(self._odds, None)

    def see(self, seq: int, event: v.Event) -> None:
        if type(event) in _RECALLED_TYPES:
            self._recent.append(Entry(seq, event))
        elif isinstance(event, v.Rewound):
            while self._recent and self._recent[-1].seq > event.to:
                self._recent.pop()

    def combat(self, seq: int, ruling: v.Ruling) -> Row:
        odds, action = self._odds_of(seq), self._action()
        orders = {at: it for at, it in action if isinstance(it, v.Decided)}
        at = odds.order_seq if odds else ruling.cause
        order = None if at is None else orders.get(at)
        rolls = []
        for before, event in action[1:]:
            if before == at or _is_combat(event):
                break
            if isinstance(event, v.DiceRolled):
                rolls.append(event)
        return {
            "order_seq": at if order else None,
            "side": order.side if order else rolls[0].side if rolls else None,
            "answer": order and order.answer,
            "kind": ruling.kind,
            "subject": ruling.subject or None,
            "dice": [die for roll in reversed(rolls) for die in roll.values],
            "outcome": ruling.outcome,
            **_quoted(odds),
        }

    def move(self, move: v.PieceMoved) -> Row:
        way = {"origin": move.before, "destination": move.after, "via": list(move.via)}
        return way | {"kind": _kind(self._cause(move)), "cause": move.cause}

    def loss(self, move: v.PieceMoved) -> Row:
        cause = self._cause(move)
        rule = cause.steps[0].rule if isinstance(cause, v.Ruling) and cause.steps else None
        kind = _blame([it for at, it in self._action() if at <= move.cause])
        return {"place": move.before, "kind": kind, "rule": rule, "cause": move.cause}

    def _odds_of(self, seq: int) -> PastOdds | None:
        while self._next_odds and self._next_odds.ruling_seq < seq:
            self._next_odds = next(self._odds, None)
        return self._next_odds if self._next_odds and self._next_odds.ruling_seq == seq else None

    def _cause(self, move: v.PieceMoved) -> v.Event | None:
        return next((it for at, it in self._action() if at == move.cause), None)

    def _action(self) -> list[Entry]:
        """What is recalled of the current action, latest first."""
        found = []
        for entry in reversed(self._recent):
            found.append(entry)
            if opens_action(entry):
                break
        return found


def verb_of(order: v.Decided) -> str:
    return order.answer.partition(" ")[0]


def _is_combat(event: v.Event) -> bool:
    return isinstance(event, v.Ruling) and is_combat(event.kind)


def _quoted(odds: PastOdds | None) -> Row:
    if odds is None:
        return dict.fromkeys(("chance", "odds", "as_assumed", "odds_revision"))
    chance = odds.outcomes.get(odds.result)
    return {
        "chance": None if chance is None else float(chance),
        "odds": [
            {"outcome": outcome, "chance": float(it), "exact": exactly(it)}
            for outcome, it in sorted(odds.outcomes.items())
        ],
        "as_assumed": odds.as_assumed,
        "odds_revision": odds.revision,
    }


def _blame(behind: Sequence[v.Event]) -> str | None:
    """What a loss is put down to, given the events that led to it, latest first."""
    kinds = [kind for it in behind if (kind := _kind(it))]
    if kinds[:1] == [_LOSS]:  # That says only that it happened.
        combats = [kind for it in filter(_is_combat, behind) if (kind := _kind(it))]
        kinds = [*combats, *(it for it in kinds if it != _LOSS), _LOSS]
    return kinds[0] if kinds else None


def _kind(event: v.Event | None) -> str | None:
    if isinstance(event, v.Ruling):
        return event.kind
    return verb_of(event) if isinstance(event, v.Decided) else None
