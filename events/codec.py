"""A batch of events as msgpack: an array of events, each its tag and then its fields in order.

`encode` spells everything out. A log's `Encoder` and `Decoder` also keep four tables: `terms` (the
few words of a rulebook, so that their numbers take one byte), `names` (pieces, hexes and
outcomes), `steps` and `changes`. The six kinds of event that make up nearly all of a log have a
method each, written out for speed. The rest are checked against their annotations.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import groupby
from operator import attrgetter, index
from typing import Any

import attrs
import msgpack

from . import vocabulary as v
from .errors import UnusableInput
from .schema import check
from .setup import Hex, Hexside, Scalar, Setup, TraitSpec
from .tables import Numbers, Texts, TripleNumbers, Triples, scalar_length
from .vocabulary import Event

__all__ = ["MALFORMED", "TAGS", "Decoder", "Encoder", "check", "decode", "encode", "setup_from"]

# A tag is never changed or reused.
TAGS: dict[type[Event], int] = {
    v.GameStarted: 0,
    v.Asked: 1,
    v.Decided: 2,
    v.DiceRolled: 3,
    v.ChitDrawn: 4,
    v.Ruling: 5,
    v.GameEnded: 6,
    v.PiecePlaced: 7,
    v.PieceMoved: 8,
    v.TraitChanged: 9,
    v.Sealed: 10,
    v.Opened: 11,
    v.Noted: 12,
    v.Disputed: 13,
    v.Adjudicated: 14,
    v.Rewound: 15,
    v.RulesChanged: 16,
    v.Declared: 18,
    v.Joined: 19,
    v.Linked: 20,
    v.Signed: 21,
    v.Instructed: 22,
}
SHORT_CHANGE = 17
"""The tag of a `TraitChanged` whose trait and values are one entry in a table."""

MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)
"""What decoding raises on bytes that are no batch of events."""

Row = tuple[Any, ...]


def encode(events: Iterable[Event]) -> bytes:
    """A batch that refers to no other, and so may stand anywhere in a log. It is not checked."""
    body: bytes = msgpack.packb([_row(event) for event in events], default=_nested)
    return body


def decode(body: bytes) -> list[Event]:
    """A batch that refers to no other."""
    return Decoder().decode(body)


def setup_from(plain: Mapping[str, Any]) -> Setup:
    """Rebuild a setup from maps and sequences."""
    typed = {
        "sides": tuple(plain["sides"]),
        "hexes": tuple(Hex(*row[:3], tuple(row[3]), *row[4:]) for row in plain["hexes"]),  # type: ignore[call-arg]
        "hexsides": tuple(Hexside(*row) for row in plain["hexsides"]),
        "traits": {name: TraitSpec(*spec) for name, spec in plain["traits"].items()},
    }
    return Setup(**{**plain, **typed})


class Decoder:
    """Reads the batches of one log, in order.

    A frozen class is slow to construct. Filling in a blank object and then giving it its class
    makes the same event in a quarter of the time.
    """

    def __init__(self) -> None:
        self.terms, self.names = Texts(), Texts()
        self.steps, self.changes = Triples(v.Step, self.terms), Triples(tuple, self.terms)
        own: dict[type[Event], Callable[..., Event]] = {
            v.GameStarted: self._started,
            v.Asked: self._asked,
            v.Decided: self._decided,
            v.DiceRolled: self._rolled,
            v.Ruling: self._ruling,
            v.PieceMoved: self._moved,
            v.Rewound: self._rewound,
        }
        self._builders = {tag: own.get(kind, self._plain) for kind, tag in TAGS.items()}
        self._builders[SHORT_CHANGE] = self._changed

    def decode(self, body: bytes) -> list[Event]:
        rows, builders = _array(msgpack.unpackb(body, use_list=False)), self._builders
        return [builders[row[0]](row) for row in rows]

    def _plain(self, row: Row) -> Event:
        check(event := _KINDS[row[0]](*_array(row)[1:]))
        return event

    def _started(self, row: Row) -> Event:
        _, game_id, plain, *rest = row
        bare = setup_from({**plain, **_NO_MAP, "sides": _array(plain["sides"])})
        check(event := v.GameStarted(game_id, bare, *rest))
        hexes, hexsides = _map_through(self.terms, self.names, plain["hexes"], plain["hexsides"])
        start = {_text(trait): self._column(runs) for trait, runs in plain["start"].items()}
        setup = attrs.evolve(bare, hexes=hexes, hexsides=hexsides, start=start)
        return attrs.evolve(event, setup=setup)

    def _column(self, runs: Any) -> dict[str, Scalar]:
        if isinstance(runs, dict):
            runs = tuple((value, (subject,)) for subject, value in runs.items())
        column: dict[str, Scalar] = {}
        for value, subjects in _array(runs):
            scalar_length(value)
            column |= dict.fromkeys(_each(self.names, subjects), value)
        return column

    def _asked(self, row: Row) -> Any:
        _, side, step, subject, action = row[:5]
        it = _Asked()
        it.side, it.step, it.subject = self.terms[side], self.terms[step], self.names[subject]
        it.action, it.secret = index(action), self.terms[row[5]] if len(row) > 5 else ""
        it.__class__ = v.Asked
        return it

    def _decided(self, row: Row) -> Any:
        _, side, step, subject, answer = row[:5]
        it = _Decided()
        it.side, it.step, it.subject = self.terms[side], self.terms[step], self.names[subject]
        it.answer = _text(answer)
        if len(row) > 5:
            return self._plain((row[0], it.side, it.step, it.subject, *row[4:]))
        it.forced, it.stands, it.claim, it.line, it.secret, it.standing = _FREELY
        it.__class__ = v.Decided
        return it

    def _rolled(self, row: Row) -> Any:
        _, side, purpose, subject, faces, values, source, action, replaces = row[:9]
        it, terms = _Rolled(), self.terms
        it.side, it.purpose, it.subject = terms[side], terms[purpose], self.names[subject]
        it.faces, it.values = index(faces), tuple(map(index, _array(values)))
        it.source, it.action = terms[source], index(action)
        it.replaces = None if replaces is None else index(replaces)
        it.lowest = index(row[9]) if len(row) > 9 else 1
        it.secret = terms[row[10]] if len(row) > 10 else ""
        it.__class__ = v.DiceRolled
        return it

    def _ruling(self, row: Row) -> Any:
        _, kind, subject, outcome, text, steps, readings, stand_ins, action, cause = row[:10]
        it, terms, names = _Ruling(), self.terms, self.names
        it.kind, it.subject, it.outcome = terms[kind], names[subject], names[outcome]
        it.text, it.steps = _text(text), _each(self.steps, steps)
        it.readings, it.stand_ins = _each(terms, readings), _each(terms, stand_ins)
        it.action, it.cause = index(action), None if cause is None else index(cause)
        it.secret = terms[row[10]] if len(row) > 10 else ""
        it.__class__ = v.Ruling
        return it

    def _moved(self, row: Row) -> Any:
        _, piece, before, after, via, cause = row
        it, names = _Moved(), self.names
        it.piece, it.before, it.after = names[piece], names[before], names[after]
        it.via, it.cause = _each(names, via), index(cause)
        it.__class__ = v.PieceMoved
        return it

    def _changed(self, row: Row) -> Any:
        _, change, subject, cause = row
        it = _Changed()
        trait, before, after = self.changes[change]
        it.trait, it.subject = trait, self.names[subject]
        it.before, it.after, it.cause = before, after, index(cause)
        it.__class__ = v.TraitChanged
        return it

    def _rewound(self, row: Row) -> Event:
        _, to, side, consent, undone, *rest = row
        facts: Any = tuple(map(self._plain, _array(undone)))
        if len(rest) > 1:
            rest[1] = tuple(map(self._plain, _array(rest[1])))
        check(event := v.Rewound(to, side, consent, facts, *rest))
        return event


class Encoder:
    """Writes the batches that follow those which `read` has decoded.

    It raises TypeError for any event that a `Decoder` would refuse.
    """

    def __init__(self, read: Decoder | None = None) -> None:
        read = read or Decoder()
        self._terms, self._names = Numbers(read.terms), Numbers(read.names)
        self._steps = TripleNumbers(read.steps, self._terms)
        self._changes = TripleNumbers(read.changes, self._terms)
        self._pack = msgpack.Packer(default=_nested).pack
        own: dict[type[Event], Callable[[Any], Row]] = {
            v.GameStarted: self._started,
            v.Asked: self._asked,
            v.Decided: self._decided,
            v.DiceRolled: self._rolled,
            v.Ruling: self._ruling,
            v.PieceMoved: self._moved,
            v.TraitChanged: self._changed,
        }
        self._rows = {kind: own.get(kind, self._plain) for kind in TAGS}
        self.keep()

    def encode(self, events: Iterable[Event]) -> bytes:
        """The next batch. Follow it with `keep` once it is written, or else with `discard`."""
        rows = self._rows
        try:
            body: bytes = self._pack([rows[type(event)](event) for event in events])
        except UnicodeEncodeError as error:
            raise UnusableInput(f"cannot record {error.object[:60]!a}: it is not Unicode") from None
        return body

    def keep(self) -> None:
        self._marks = (
            self._terms.entries,
            self._names.entries,
            self._steps.entries,
            self._changes.entries,
        )

    def discard(self) -> None:
        tables = self._terms, self._names, self._steps, self._changes
        for table, mark in zip(tables, self._marks, strict=True):
            table.forget_from(mark)

    def _plain(self, event: Event) -> Row:
        check(event)
        return _row(event)

    def _started(self, event: v.GameStarted) -> Row:
        setup = event.setup
        bare = attrs.evolve(setup, **_NO_MAP)
        tag, game_id, _, *rest = self._plain(attrs.evolve(event, setup=bare))
        hexes, hexsides = _map_through(self._terms, self._names, setup.hexes, setup.hexsides)
        start: Any = {_text(trait): self._runs(column) for trait, column in setup.start.items()}
        stored = attrs.evolve(setup, hexes=hexes, hexsides=hexsides, start=start)
        return (tag, game_id, stored, *rest)

    def _runs(self, column: Mapping[str, Scalar]) -> list[Row]:
        runs: list[Row] = []
        for (value, _), run in groupby(column, lambda it: (column[it], type(column[it]))):
            scalar_length(value)
            runs.append((value, _each(self._names, tuple(run))))
        return runs

    def _asked(self, it: v.Asked) -> Row:
        terms = self._terms
        row = 1, terms[it.side], terms[it.step], self._names[it.subject], index(it.action)
        return self._with_secret(row, it.secret)

    def _decided(self, it: v.Decided) -> Row:
        terms = self._terms
        row = 2, terms[it.side], terms[it.step], self._names[it.subject], _text(it.answer)
        rest = it.forced, it.stands, it.claim, it.line, it.secret, it.standing
        if rest == _FREELY:
            return row
        check(it)
        return row + rest

    def _rolled(self, it: v.DiceRolled) -> Row:
        terms = self._terms
        row = (
            3,
            terms[it.side],
            terms[it.purpose],
            self._names[it.subject],
            index(it.faces),
            tuple(map(index, _array(it.values))),
            terms[it.source],
            index(it.action),
            None if it.replaces is None else index(it.replaces),
        )
        if it.lowest == 1 and it.secret == "":
            return row
        return self._with_secret((*row, index(it.lowest)), it.secret)

    def _ruling(self, it: v.Ruling) -> Row:
        terms, names, steps = self._terms, self._names, self._steps
        row = (
            5,
            terms[it.kind],
            names[it.subject],
            names[it.outcome],
            _text(it.text),
            [steps[rule, what, value, str, type(value)] for rule, what, value in it.steps],
            _each(terms, it.readings),
            _each(terms, it.stand_ins),
            index(it.action),
            None if it.cause is None else index(it.cause),
        )
        return self._with_secret(row, it.secret)

    def _with_secret(self, row: Row, secret: str) -> Row:
        return row if secret == "" else (*row, self._terms[secret])

    def _moved(self, it: v.PieceMoved) -> Row:
        names = self._names
        piece, before, after = names[it.piece], names[it.before], names[it.after]
        return 8, piece, before, after, _each(names, it.via), index(it.cause)

    def _changed(self, it: v.TraitChanged) -> Row:
        before, after = it.before, it.after
        change = self._changes[it.trait, before, after, type(before), type(after)]
        return SHORT_CHANGE, change, self._names[it.subject], index(it.cause)


def _map_through(
    terms: dict[Any, Any], names: dict[Any, Any], hexes: Any, hexsides: Any
) -> tuple[tuple[Hex, ...], tuple[Hexside, ...]]:
    """Put a map through the tables, in either direction."""
    term, name = terms.__getitem__, names.__getitem__
    return (
        _rows(Hex, hexes, name, term, index, partial(_each, terms), term, _text),
        _rows(Hexside, hexsides, name, name, term, term),
    )


def _rows(kind: Any, rows: Any, *converters: Callable[[Any], Any]) -> Row:
    """Convert each field of each row, in the order stored, with no Python loop over the rows."""
    if not _array(rows):
        return ()
    columns = zip(converters, zip(*rows, strict=True), strict=True)
    converted = zip(*(map(convert, column) for convert, column in columns), strict=True)
    return tuple(map(partial(tuple.__new__, kind), converted))


def _each(table: dict[Any, Any], items: Any) -> Row:
    if type(items) is not tuple:
        raise TypeError("a tuple was expected")
    return items and tuple(map(table.__getitem__, items))


def _array(items: Any) -> Row:
    if not isinstance(items, tuple):
        raise TypeError("a tuple was expected")
    return items


def _row(event: Event) -> Row:
    return (TAGS[type(event)], *_FIELDS[type(event)](event))


def _nested(value: Any) -> Any:
    if isinstance(value, int):  # msgpack offers what it cannot pack.
        raise UnusableInput("cannot record a number of more than 64 bits")
    return attrs.asdict(value, recurse=False) if isinstance(value, Setup) else _row(value)


_text: Callable[[Any], str] = str.__str__
"""Raises TypeError unless given text, as `index` does unless given an integer."""
_Asked, _Decided, _Rolled, _Ruling, _Moved, _Changed = (type("Blank", (), {}) for _ in range(6))
"""One blank class for each, because a class's instances share their table of attribute names."""
_FREELY = (False, False, "", 0, "", False)
"""The last fields of most decisions, which are then not stored."""
_NO_MAP: dict[str, Any] = {"hexes": (), "hexsides": (), "start": {}}
_KINDS: dict[int, Callable[..., Event]] = {tag: kind for kind, tag in TAGS.items()}
_FIELDS = {kind: attrgetter(*(field.name for field in attrs.fields(kind))) for kind in TAGS}
