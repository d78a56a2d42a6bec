"""Where chance comes from. `Dice` follows a log, and knows what its next throw must be."""

import secrets
from collections.abc import Iterable, Sequence
from hashlib import sha256

from ...events.errors import Damage, UnusableInput
from ...events.vocabulary import ChitDrawn, DiceRolled, Event, GameStarted, Rewound, TraitChanged
from ..rules.chance import Draw, Roll
from .links import Links

SEEDED, SYSTEM, TABLE, MAIL = SOURCES = ("seeded", "system", "table", "mail")
KEPT = "kept"
"""The source of a throw that is used again after a rewind."""
MAX_SEED = (1 << 63) - 1
Throw = DiceRolled | ChitDrawn
_NOTED = frozenset((DiceRolled, ChitDrawn, Rewound))


def choose_source(source: str | None, seed: int | None) -> tuple[str, int | None]:
    """A seed implies seeded dice, and seeded dice are given a seed."""
    source = source or (SYSTEM if seed is None else SEEDED)
    check_source(source, seed)
    return source, secrets.randbelow(MAX_SEED) if source == SEEDED and seed is None else seed


def check_source(source: str, seed: int | None) -> None:
    if source not in SOURCES:
        raise UnusableInput(f"dice cannot be {source!r}; use {', '.join(SOURCES)}")
    if seed is not None and source != SEEDED:
        raise UnusableInput(f"a seed goes with seeded dice, not {source} dice")
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise UnusableInput(f"a seed is a whole number from 0 to {MAX_SEED}")


def derive(key: str, sizes: Iterable[int]) -> list[int]:
    """For each size, a value from 0 below it."""
    # The bias of 256 bits taken modulo a die is below one part in 10^70.
    return [
        int.from_bytes(sha256(f"hexledger {key} {die}".encode()).digest()) % size
        for die, size in enumerate(sizes)
    ]


class Dice:
    def __init__(self, started: GameStarted) -> None:
        self.source = started.dice
        self.links = Links(started.setup.sides) if self.source == MAIL else None
        self.throws = 0
        self.seen = 0
        """How many events it has followed."""
        self._started = started
        self._kept: list[Throw] = []
        self._turns_kept = 0

    def follow(self, events: Sequence[Event]) -> None:
        if not self.links and not self._kept and _NOTED.isdisjoint(map(type, events)):
            self.seen += len(events)
            return
        for event in events:
            self.seen += 1
            if self.links:
                self.links.see(self.seen - 1, event)
            if self._kept or type(event) in _NOTED:
                self._note(event)

    def next(self, sizes: Sequence[int], secret: str = "") -> list[int] | None:
        """For each size, a value from 0 below it. None if people must act first."""
        if self.source == SYSTEM:
            return [secrets.randbelow(size) for size in sizes]
        if self.source == SEEDED:
            return derive(f"{self._started.seed} {self.throws}", sizes)
        key = self.links and self.links.key(secret)
        return derive(key, sizes) if key else None

    def kept_for(self, wanted: Roll | Draw) -> Throw | None:
        return next((it for it in self._kept if _answers(it, wanted)), None)

    def check(self, event: Throw) -> None:
        """Raise Damage unless a throw is possible and, where that can be told, is the one due."""
        if isinstance(event, DiceRolled):
            if event.faces == 0 and self.source not in SOURCES:
                return  # An imported roll need not say what dice it was made with.
            found = [value - event.lowest for value in event.values]
            sizes, secret = [event.faces] * len(found), event.secret
        else:
            found, sizes, secret = [event.index], [event.size], ""
        where = f"event {self.seen}"
        if not all(0 <= value < size for value, size in zip(found, sizes, strict=True)):
            raise Damage(f"{where} holds a roll or draw that cannot happen")
        if self.seen < self._started.inherited:
            return
        if event.source == KEPT:
            if not any(_same(it, event) for it in self._kept):
                raise Damage(f"{where} is no roll or draw that a rewind kept")
        elif event.source != self.source:
            raise Damage(f"{where} uses {event.source} dice in a game of {self.source}")
        elif self.source in (SEEDED, MAIL) and found != self.next(sizes, secret):
            origin = "the game's seed gives" if self.source == SEEDED else "both sides' links give"
            raise Damage(f"{where} is not the roll or draw that {origin}")

    def _note(self, event: Event) -> None:
        if isinstance(event, Rewound):
            ahead = self._turns_kept if self._kept else 0
            self._kept = [*event.kept, *self._kept]
            self._turns_kept = ahead + sum(map(_turns, event.undone))
        elif isinstance(event, DiceRolled | ChitDrawn):
            if event.source != KEPT:
                self.throws += self.seen > self._started.inherited
            elif used := next((it for it in self._kept if _same(it, event)), None):
                self._kept.remove(used)
        elif _turns(event):
            # Kept dice lapse with the turn that was rewound from, or they would be foresight.
            self._kept = self._kept if self._turns_kept else []
            self._turns_kept = max(self._turns_kept - 1, 0)


def _turns(event: Event) -> bool:
    return isinstance(event, TraitChanged) and event.trait == "turn"


def _answers(throw: Throw, wanted: Roll | Draw) -> bool:
    if isinstance(throw, ChitDrawn):
        return isinstance(wanted, Draw) and throw.chit in wanted.contents
    key = throw.side, throw.purpose, throw.subject, len(throw.values), throw.faces
    return isinstance(wanted, Roll) and key == (
        (wanted.side, wanted.purpose, wanted.subject, wanted.dice, wanted.faces)
    )


def _same(first: Throw, second: Throw) -> bool:
    if isinstance(first, ChitDrawn):
        return isinstance(second, ChitDrawn) and first.chit == second.chit
    return isinstance(second, DiceRolled) and (
        (first.purpose, first.subject, first.values)
        == (second.purpose, second.subject, second.values)
    )
