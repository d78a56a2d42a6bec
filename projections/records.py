"""Events as plain data, for JSON and for tables."""

from collections.abc import Iterable
from typing import Any, get_args

import attrs

from ..events.vocabulary import Event, GameStarted, Rewound, Ruling, Step
from .narrative import sentence

_NAMES = {kind: tuple(attrs.fields_dict(kind)) for kind in get_args(Event)}


def record(seq: int, event: Event) -> dict[str, Any]:
    fields = {"seq": seq, **fields_of(event)}
    return fields if "text" in fields else fields | {"text": sentence(event)}


def step_records(steps: Iterable[Step]) -> list[dict[str, Any]]:
    return [step._asdict() for step in steps]


def fields_of(event: Event) -> dict[str, Any]:
    fields: dict[str, Any] = {"type": type(event).__name__}
    fields |= {name: getattr(event, name) for name in _NAMES[type(event)]}
    match event:
        case GameStarted(setup=setup):
            del fields["setup"]  # The map alone would outweigh a short game.
            fields |= {"game": setup.game, "scenario": setup.scenario, "sides": setup.sides}
            fields["provenance"] = setup.provenance
        case Ruling():
            fields["steps"] = step_records(event.steps)
        case Rewound():
            fields["undone"] = [fields_of(fact) for fact in event.undone]
            fields["kept"] = [fields_of(throw) for throw in event.kept]
    return fields
