"""What both directions agree on: the tags, and the annotations, which are the format's schema."""

from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

import attrs

from .. import vocabulary as v

# A tag is never changed or reused.
TAGS: dict[type[v.Event], int] = {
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
    v.Declared: 17,
    v.Joined: 18,
    v.Linked: 19,
    v.Signed: 20,
    v.Instructed: 21,
}
CHANGES = TAGS[v.TraitChanged]
"""Its row holds a whole run of changes that have one cause."""
FREELY = (False, False, "", 0, "", False)
"""The last fields of most decisions, which are then not stored."""
FREELY_TYPES = tuple(map(type, FREELY))
NO_MAP: dict[str, Any] = {"hexes": (), "hexsides": (), "start": {}}
"""The parts of a setup that go through the tables."""
MAX_WORD = 32
"""A phrase with a longer word is spelled out, so that a small body cannot stand for a vast text."""
MAX_SPANNED = 1 << 21
"""How many hexes and opening values a setup may hold, for the same reason."""
SCALARS = (str, int, bool, type(None))

Row = tuple[Any, ...]
Test = Callable[[Any], bool]


def check(record: Any) -> None:
    """Raise TypeError if a field of an event, or anything inside one, has the wrong type."""
    for name, fits in _fields(type(record)):
        if not fits(getattr(record, name)):
            raise TypeError(f"the {name} of a {type(record).__name__} has the wrong type")


def _tests_of(kind: Any) -> list[tuple[str, Test]]:
    if attrs.has(kind):
        return [(field.name, _test(field.type)) for field in attrs.fields(kind)]
    return [(name, _test(kind.__annotations__[name])) for name in kind._fields]


_fields: Callable[[Any], list[tuple[str, Test]]] = cache(_tests_of)


def _test(annotation: Any) -> Test:
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is Any:
        return _is_plain
    if origin is tuple:
        item = _test(parts[0])
        return lambda it: isinstance(it, tuple) and all(map(item, it))
    if origin is Mapping:
        key, value = map(_test, parts)
        return lambda it: (
            isinstance(it, dict) and all(map(key, it)) and all(map(value, it.values()))
        )
    kinds = parts if origin is UnionType else (annotation,)
    if attrs.has(kinds[0]) or issubclass(kinds[0], tuple):
        return lambda it: (
            type(it) in kinds and all(fits(getattr(it, name)) for name, fits in _fields(type(it)))
        )
    return lambda it: isinstance(it, kinds)


def _is_plain(value: Any) -> bool:
    if isinstance(value, dict):
        return all(isinstance(key, str) and _is_plain(it) for key, it in value.items())
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return isinstance(value, str | int | None)
