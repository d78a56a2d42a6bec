"""A batch of events as msgpack: an array of events, each its tag and then its fields in order."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import attrgetter
from types import UnionType
from typing import Any, get_args, get_origin

import attrs
import msgpack

from . import vocabulary as v
from .setup import Hex, Hexside, Setup, TraitSpec
from .vocabulary import Event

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
}

MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)
"""What `decode` raises on bytes that are no batch of events."""


def encode(events: Iterable[Event]) -> bytes:
    body: bytes = msgpack.packb([_row(event) for event in events], default=_nested)
    return body


def decode(body: bytes) -> list[Event]:
    return [_BUILDERS[row[0]](*row[1:]) for row in msgpack.unpackb(body, use_list=False)]


def check(event: Event) -> None:
    """Raise TypeError if a field has the wrong type. Decoding skips this, for speed."""
    _row(event)


def _row(event: Event) -> tuple[Any, ...]:
    tag, fields_of, types = _LAYOUTS[type(event)]
    fields = fields_of(event)
    if not all(map(isinstance, fields, types)):
        names = (field.name for field in attrs.fields(type(event)))
        wrong = next(
            n for n, f, t in zip(names, fields, types, strict=True) if not isinstance(f, t)
        )
        raise TypeError(f"the {wrong} of a {type(event).__name__} has the wrong type")
    return (tag, *fields)


def _nested(value: Any) -> Any:
    return attrs.asdict(value, recurse=False) if isinstance(value, Setup) else _row(value)


def setup_from(plain: Mapping[str, Any]) -> Setup:
    """Rebuild a setup from maps and sequences."""
    typed = {
        "sides": tuple(plain["sides"]),
        "hexes": tuple(Hex(*row[:3], tuple(row[3]), *row[4:]) for row in plain["hexes"]),  # type: ignore[call-arg]
        "hexsides": tuple(Hexside(*row) for row in plain["hexsides"]),
        "traits": {name: TraitSpec(*spec) for name, spec in plain["traits"].items()},
    }
    return Setup(**{**plain, **typed})


def _game_started(game_id: str, setup: Mapping[str, Any], *rest: Any) -> Event:
    return v.GameStarted(game_id, setup_from(setup), *rest)


_step: Callable[[Any], v.Step] = partial(tuple.__new__, v.Step)  # A third the cost of Step(*row).


def _ruling(kind: str, subject: str, outcome: str, text: str, steps: Any, *rest: Any) -> Event:
    return v.Ruling(kind, subject, outcome, text, tuple(map(_step, steps)), *rest)


def _rewound(to: int, side: str, consent: bool, undone: Any, *rest: Any) -> Event:
    facts: Any = tuple(_BUILDERS[row[0]](*row[1:]) for row in undone)
    return v.Rewound(to, side, consent, facts, *rest)


def _runtime_type(annotation: Any) -> Any:
    if isinstance(annotation, UnionType):
        return get_args(annotation)
    return get_origin(annotation) or annotation


_LAYOUTS: dict[type[Event], tuple[int, Callable[[Event], Any], tuple[Any, ...]]] = {
    kind: (
        tag,
        attrgetter(*(field.name for field in attrs.fields(kind))),
        tuple(_runtime_type(field.type) for field in attrs.fields(kind)),
    )
    for kind, tag in TAGS.items()
}
_BUILDERS: dict[int, Callable[..., Event]] = {tag: kind for kind, tag in TAGS.items()}
_BUILDERS[TAGS[v.GameStarted]] = _game_started
_BUILDERS[TAGS[v.Ruling]] = _ruling
_BUILDERS[TAGS[v.Rewound]] = _rewound
