"""Events point to each other by number, so adding or leaving out some renumbers the rest."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from ..events.vocabulary import Event, Rewound

E = TypeVar("E", bound=Event)
_POINTERS = ("cause", "action", "replaces", "about", "dispute", "to")


def renumbered(event: E, number: Callable[[int], int]) -> E:
    fields: dict[str, Any] = vars(event)
    changes: dict[str, Any]
    changes = {it: number(fields[it]) for it in _POINTERS if fields.get(it) is not None}
    if isinstance(event, Rewound):
        changes["undone"] = tuple(renumbered(it, number) for it in event.undone)
        changes["kept"] = tuple(renumbered(it, number) for it in event.kept)
    same = all(fields[name] == value for name, value in changes.items())
    return event if same else evolve(event, **changes)
