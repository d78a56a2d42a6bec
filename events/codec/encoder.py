"""From events to bodies. It raises TypeError for any event that a `Decoder` would refuse."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count, groupby, repeat
from operator import attrgetter, index, itemgetter, sub
from typing import Any

import attrs
import msgpack

from .. import vocabulary as v
from ..errors import UnusableInput
from ..setup import Hex, Hexside, Scalar
from ..vocabulary import Event
from .decoder import Decoder
from .numbers import Changes, Lists, Steps, Texts, Words
from .schema import CHANGES, FREELY, FREELY_TYPES, MAX_SPANNED, NO_MAP, SCALARS, TAGS, Row, check

MAX_CARRIED = 1 << 20
"""After this many bytes of bodies the tables start afresh, which bounds a reader's memory."""

_FIELDS = {kind: attrgetter(*(field.name for field in attrs.fields(kind))) for kind in TAGS}
_NO_RUN = object()
_text: Callable[[Any], str] = str.__str__


class Encoder:
    """Writes the batches that follow those which `read` has decoded."""

    def __init__(self, read: Decoder | None = None) -> None:
        self._pack = msgpack.Packer(default=_too_large).pack
        own: dict[type[Event], Callable[[Any], Row]] = {
            v.GameStarted: self._started,
            v.Asked: self._asked,
            v.Decided: self._decided,
            v.DiceRolled: self._rolled,
            v.Ruling: self._ruling,
            v.PiecePlaced: self._placed,
            v.PieceMoved: self._moved,
            v.Rewound: self._rewound,
        }
        self._writers = {kind: own.get(kind, _plain) for kind in TAGS}
        self._follow(read or Decoder())

    def encode(self, events: Iterable[Event]) -> bytes:
        """The next batch. If it is not written, or if this raises, call `restart`."""
        if self._carried > MAX_CARRIED:
            self.restart()
        try:
            rows = self._rows(events)
            body: bytes = self._pack((not self._carried, *self._new, rows))
        except UnicodeEncodeError as error:
            raise UnusableInput(f"cannot record {error.object[:60]!a}: it is not Unicode") from None
        for entries in self._new:
            entries.clear()
        self._carried += len(body)
        return body

    def restart(self) -> None:
        """Let the next batch refer to none before it."""
        self._follow(Decoder())

    def _follow(self, read: Decoder) -> None:
        terms, names = Texts(read.terms), Texts(read.names)
        lists, changes = Lists(read.lists, terms), Changes(read.changes, terms)
        self._phrase = Words(names).phrase
        steps = Steps(read.steps, terms, self._phrase)
        self._new = terms.new, names.new, lists.new, changes.new, steps.new
        self._term, self._name = terms.__getitem__, names.__getitem__
        self._list, self._change = lists.__getitem__, changes.__getitem__
        self._step, self._names = steps.__getitem__, names
        self._carried = read.carried

    def _rows(self, events: Iterable[Any]) -> list[Any]:
        rows: list[Any] = []
        writers, change, name, cause = self._writers, self._change, self._name, _NO_RUN
        for it in events:
            if type(it) is not v.TraitChanged:
                rows.append(writers[type(it)](it))
                cause = _NO_RUN
                continue
            if it.cause != cause:
                rows.append(run := [CHANGES, cause := index(it.cause)])
            before, after = it.before, it.after
            run.append(change((it.trait, before, after, type(before), type(after))))
            run.append(name(it.subject))
        return rows

    def _asked(self, it: v.Asked) -> Row:
        term, name = self._term, self._name
        return 1, term(it.side), term(it.step), name(it.subject), index(it.action), term(it.secret)

    def _decided(self, it: v.Decided) -> Row:
        term = self._term
        row = 2, term(it.side), term(it.step), self._name(it.subject), self._phrase(it.answer)
        how = it.forced, it.stands, it.claim, it.line, it.secret, it.standing
        if how == FREELY:
            return row
        if not all(map(isinstance, how, FREELY_TYPES)) or type(it.line) is bool:
            raise TypeError("a decision's last fields have the wrong types")
        return (*row, how)

    def _rolled(self, it: v.DiceRolled) -> Row:
        term = self._term
        return (
            3,
            term(it.side),
            term(it.purpose),
            self._name(it.subject),
            index(it.faces),
            list(map(index, it.values)),
            term(it.source),
            index(it.action),
            None if it.replaces is None else index(it.replaces),
            index(it.lowest),
            term(it.secret),
        )

    def _ruling(self, it: v.Ruling) -> Row:
        term, name, listed = self._term, self._name, self._list
        return (
            5,
            term(it.kind),
            name(it.subject),
            name(it.outcome),
            _text(it.text),
            [*map(self._step, it.steps)],
            listed(it.readings),
            listed(it.stand_ins),
            index(it.action),
            None if it.cause is None else index(it.cause),
            term(it.secret),
        )

    def _placed(self, it: v.PiecePlaced) -> Row:
        name, values = self._name, [*it.traits.values()]
        _check_scalars(values)
        where = name(it.piece), self._term(it.side), name(it.place), _text(it.name)
        return 7, *where, self._list(tuple(it.traits)), values, index(it.cause)

    def _moved(self, it: v.PieceMoved) -> Row:
        if type(it.via) is not tuple:
            raise TypeError("the via of a PieceMoved is a tuple")
        name = self._name
        via = it.via and [*map(name, it.via)]
        return 8, name(it.piece), name(it.before), name(it.after), via, index(it.cause)

    def _rewound(self, it: v.Rewound) -> Row:
        check(it)
        undone, kept = self._rows(it.undone), self._rows(it.kept)
        return 15, it.to, it.side, it.consent, undone, it.dice_kept, kept

    def _started(self, event: v.GameStarted) -> Row:
        setup = event.setup
        if len(setup.hexes) + sum(map(len, setup.start.values())) > MAX_SPANNED:
            raise UnusableInput(f"a game holds at most {MAX_SPANNED:,} hexes and opening values")
        tag, game_id, bare, *rest = _plain(attrs.evolve(event, setup=attrs.evolve(setup, **NO_MAP)))
        stored = attrs.asdict(bare, recurse=False)
        stored["hexes"] = self._hexes(setup.hexes)
        stored["hexsides"] = self._hexsides(setup.hexsides)
        stored["start"] = {_text(trait): self._column(it) for trait, it in setup.start.items()}
        return tag, game_id, stored, *rest

    # A map has thousands of hexes, so no Python loop runs over them.

    def _hexes(self, hexes: Sequence[Hex]) -> Row:
        """Their ids, the few kinds of ground, and the kind of each."""
        term, grounds = self._term, [*map(itemgetter(slice(1, None)), hexes)]
        numbers = dict(zip(dict.fromkeys(grounds), count()))
        known = [
            (term(terrain), index(elevation), self._list(features), term(country), _text(name))
            for terrain, elevation, features, country, name in numbers
        ]
        ids = self._spans([*map(itemgetter(0), hexes)])
        return ids, known, [*map(numbers.__getitem__, grounds)]

    def _hexsides(self, hexsides: Sequence[Hexside]) -> list[list[int]]:
        writers = self._name, self._name, self._term, self._term
        return [[*map(write, map(itemgetter(at), hexsides))] for at, write in enumerate(writers)]

    def _column(self, column: Mapping[str, Scalar]) -> Row:
        typed = groupby(zip(column.values(), map(type, column.values()), strict=True))
        runs = [(value, len(list(run))) for (value, _), run in typed]
        _check_scalars(value for value, _ in runs)
        return self._spans(list(column)), runs

    def _spans(self, names: Sequence[str]) -> list[tuple[int, int]]:
        """Each stretch of consecutive numbers, as its first and its length."""
        spans, at = [], 0
        for offset, run in groupby(map(sub, self._names.numbers_of(names), count())):
            spans.append((offset + at, length := len(list(run))))
            at += length
        return spans


def _plain(event: Event) -> Row:
    check(event)
    return TAGS[type(event)], *_FIELDS[type(event)](event)


def _check_scalars(values: Iterable[object]) -> None:
    if not all(map(isinstance, values, repeat(SCALARS))):
        raise TypeError("a trait's value is a scalar")


def _too_large(value: object) -> None:
    """msgpack offers what it cannot pack, and every other type has been checked by then."""
    raise UnusableInput("cannot record a number of more than 64 bits")
