"""From bodies to events. Whatever decodes has the types that its annotations say.

A number in a table's place is checked by looking it up. Text is checked by joining it, and an
integer by `index`: each raises on anything else, at the cost of one call into C.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat, starmap
from operator import add, index, itemgetter
from typing import Any

import attrs
import msgpack

from .. import vocabulary as v
from ..setup import Hex, Hexside, Scalar, setup_from
from ..vocabulary import Event, Step
from .schema import (
    CHANGES,
    FREELY,
    FREELY_TYPES,
    MAX_SPANNED,
    MAX_WORD,
    NO_MAP,
    SCALARS,
    TAGS,
    Row,
    check,
)

MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""What decoding raises on bytes that are no batch of events."""

# A frozen class is slow to construct. Filling in a blank object and then giving it its class takes
# half the time. There is a blank for each, as a class's instances share their attribute names.
_Asked, _Decided, _Rolled, _Ruling, _Placed, _Moved, _Changed = (
    type("Blank", (), {}) for _ in range(7)
)
_KINDS: dict[int, Callable[..., Event]] = {tag: kind for kind, tag in TAGS.items()}
_SCALARS = frozenset(SCALARS)
_new_tuple: Callable[[Any, Iterable[Any]], Any] = tuple.__new__
_text: Callable[[Any], str] = str.__str__


class Decoder:
    """Reads the batches of one log, in order. After an error it is of no more use."""

    def __init__(self) -> None:
        self.terms: list[str] = []
        self.names: list[str] = []
        self.lists: list[tuple[str, ...]] = []
        self.changes: list[tuple[str, Scalar, Scalar]] = []
        self.steps: list[Step] = []
        self._words: list[Any] = []
        """The names again, with None for any that is too long to be a word."""
        self.carried = 0
        """How many bytes of bodies the tables have been built from."""
        own: dict[type[Event], Callable[[Row], Any]] = {
            v.GameStarted: self._started,
            v.Asked: self._asked,
            v.Decided: self._decided,
            v.DiceRolled: self._rolled,
            v.Ruling: self._ruling,
            v.PiecePlaced: self._placed,
            v.PieceMoved: self._moved,
            v.Rewound: self._rewound,
        }
        self._builders = {tag: own.get(kind, self._plain) for kind, tag in TAGS.items()}

    def decode(self, body: bytes) -> list[Event]:
        afresh, terms, names, lists, changes, steps, rows = msgpack.unpackb(body, use_list=False)
        if afresh:
            self.terms, self.names, self.lists, self.changes, self.steps = [], [], [], [], []
            self._words, self.carried = [], 0
        self.carried += len(body)
        if terms or names:
            "".join(terms + names)
            self.terms += terms
            self.names += names
            self._words += [it if len(it) <= MAX_WORD else None for it in names]
        terms = self.terms
        for numbers in lists:
            self.lists.append(tuple([terms[number] for number in numbers]))
        for trait, before, after in changes:
            if type(before) not in _SCALARS or type(after) not in _SCALARS:
                raise TypeError("a trait's value is a scalar")
            self.changes.append((terms[trait], before, after))
        for rule, what, value in steps:
            if type(value) not in _SCALARS:
                raise TypeError("a step's value is a scalar")
            self.steps.append(_new_tuple(Step, (terms[rule], self._phrase(what), value)))
        return self._events(rows)

    def _phrase(self, stored: Any) -> str:
        if type(stored) is str:
            return stored
        if len(stored) == 1:
            return _text(self._words[stored[0]])
        return " ".join(itemgetter(*stored)(self._words))

    def _events(self, rows: Row) -> list[Any]:
        events = []
        builders, changes, names = self._builders, self.changes, self.names
        for row in rows:
            if row[0] != CHANGES:
                events.append(builders[row[0]](row))
                continue
            cause, at, end = index(row[1]), 2, len(row)
            while at < end:
                it = _Changed()
                it.trait, before, after = changes[row[at]]
                it.subject = names[row[at + 1]]
                it.before = before
                it.after = after
                it.cause = cause
                it.__class__ = v.TraitChanged
                events.append(it)
                at += 2
        return events

    def _plain(self, row: Row) -> Event:
        check(event := _KINDS[row[0]](*row[1:]))
        return event

    def _asked(self, row: Row) -> Any:
        _, side, step, subject, action, secret = row
        it, terms = _Asked(), self.terms
        it.side, it.step, it.subject = terms[side], terms[step], self.names[subject]
        it.action, it.secret = index(action), terms[secret]
        it.__class__ = v.Asked
        return it

    def _decided(self, row: Row) -> Any:
        if len(row) == 5:
            (_, side, step, subject, answer), how = row, FREELY
        else:
            _, side, step, subject, answer, how = row
            if tuple(map(type, how)) != FREELY_TYPES:
                raise TypeError("a decision's last fields have the wrong types")
        it, terms = _Decided(), self.terms
        it.side, it.step, it.subject = terms[side], terms[step], self.names[subject]
        it.answer = self._phrase(answer)
        it.forced, it.stands, it.claim, it.line, it.secret, it.standing = how
        it.__class__ = v.Decided
        return it

    def _rolled(self, row: Row) -> Any:
        _, side, purpose, subject, faces, values, source, action, replaces, lowest, secret = row
        it, terms = _Rolled(), self.terms
        it.side, it.purpose, it.subject = terms[side], terms[purpose], self.names[subject]
        it.faces, it.values = index(faces), tuple(map(index, values))
        it.source, it.action = terms[source], index(action)
        it.replaces = None if replaces is None else index(replaces)
        it.lowest, it.secret = index(lowest), terms[secret]
        it.__class__ = v.DiceRolled
        return it

    def _ruling(self, row: Row) -> Any:
        _, kind, subject, outcome, text, steps, readings, stand_ins, action, cause, secret = row
        it, terms, names, lists = _Ruling(), self.terms, self.names, self.lists
        it.kind, it.subject, it.outcome = terms[kind], names[subject], names[outcome]
        it.text, it.steps = _text(text), _look_up(self.steps, steps)
        it.readings, it.stand_ins = lists[readings], lists[stand_ins]
        it.action, it.cause = index(action), None if cause is None else index(cause)
        it.secret = terms[secret]
        it.__class__ = v.Ruling
        return it

    def _placed(self, row: Row) -> Any:
        _, piece, side, place, name, traits, values, cause = row
        if not _SCALARS.issuperset(map(type, values)):
            raise TypeError("a trait's value is a scalar")
        it, names = _Placed(), self.names
        it.piece, it.side, it.place = names[piece], self.terms[side], names[place]
        it.name, it.traits = _text(name), dict(zip(self.lists[traits], values, strict=True))
        it.cause = index(cause)
        it.__class__ = v.PiecePlaced
        return it

    def _moved(self, row: Row) -> Any:
        _, piece, before, after, via, cause = row
        it, names = _Moved(), self.names
        it.piece, it.before, it.after = names[piece], names[before], names[after]
        it.via, it.cause = _look_up(names, via), index(cause)
        it.__class__ = v.PieceMoved
        return it

    def _rewound(self, row: Row) -> Event:
        _, to, side, consent, undone, dice_kept, kept = row
        facts, throws = tuple(self._events(undone)), tuple(self._events(kept))
        check(event := v.Rewound(to, side, consent, facts, dice_kept, throws))
        return event

    def _started(self, row: Row) -> Event:
        _, game_id, plain, *rest = row
        check(event := v.GameStarted(game_id, setup_from({**plain, **NO_MAP}), *rest))
        columns = plain["hexes"], *plain["start"].values()
        if sum(count for spans, *_ in columns for _, count in spans) > MAX_SPANNED:
            raise ValueError("the setup is too large")
        start = {_text(trait): self._column(*column) for trait, column in plain["start"].items()}
        hexes, hexsides = self._hexes(*plain["hexes"]), self._hexsides(*plain["hexsides"])
        setup = attrs.evolve(event.setup, hexes=hexes, hexsides=hexsides, start=start)
        return attrs.evolve(event, setup=setup)

    def _hexes(self, ids: Row, grounds: Row, picks: Row) -> Row:
        terms = self.terms
        known = [
            (terms[terrain], index(elevation), self.lists[features], terms[country], _text(name))
            for terrain, elevation, features, country, name in grounds
        ]
        rows = zip(zip(self._spanned(ids)), _look_up(known, picks), strict=True)
        return tuple(map(_new_tuple, repeat(Hex), starmap(add, rows)))

    def _hexsides(self, firsts: Row, seconds: Row, features: Row, names: Row) -> Row:
        ends = _look_up(self.names, firsts), _look_up(self.names, seconds)
        rows = zip(*ends, _look_up(self.terms, features), _look_up(self.terms, names), strict=True)
        return tuple(map(_new_tuple, repeat(Hexside), rows))

    def _column(self, subjects: Row, runs: Row) -> dict[str, Scalar]:
        if not all(type(value) in _SCALARS and count > 0 for value, count in runs):
            raise TypeError("a run is a scalar and its length")
        values = chain.from_iterable(starmap(repeat, runs))
        return dict(zip(self._spanned(subjects), values, strict=True))

    def _spanned(self, spans: Row) -> Iterator[str]:
        for first, count in spans:
            if not 0 <= first < first + count <= len(self.names):
                raise IndexError("a span lies outside the names")
        return chain.from_iterable(self.names[first : first + count] for first, count in spans)


def _look_up(table: list[Any], numbers: Row) -> Row:
    if len(numbers) > 1:
        return itemgetter(*numbers)(table)  # type: ignore[no-any-return]
    return (table[numbers[0]],) if numbers else ()
