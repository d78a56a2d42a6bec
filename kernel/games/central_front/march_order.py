"""Case 12.2: a Warsaw Pact column comes on in order, and keeps to one route."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...rules import Objections, Refused
from . import components as c
from .front import Front


def ahead_of(t: Front, id: str, due: Sequence[str]) -> list[str]:
    """12.2, 12.25: the units of its column that must come on before it."""

    def rank(it: str) -> tuple[bool, int]:
        return (False, t.get(c.MARCH, it)) if t.units[it].division else (True, 0)

    entries = t.board.traits[c.ENTRY.name]
    column = [it for it in due if entries.get(it) == entries[id]] if id in entries else []
    return [it for it in column if rank(it) < rank(id)]


def _route(t: Front, ids: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """For units in a column, its route as far as they have come, and the rest of it."""
    if not (entry := t.get(c.ENTRY, ids[0])):
        return None
    route, hex = t.get(c.ROUTE, entry).split(), t.place(ids[0])
    come = route.index(hex) + 1 if hex in route else len(route) * (hex in t.atlas)
    return route[:come], route[come:]


def confine(
    t: Front, ids: Sequence[str], costs: NDArray[np.uint8], closed: NDArray[np.bool_]
) -> None:
    """12.23 for a search: until its end the route can only be followed, and never backward."""
    if not (route := _route(t, ids)):
        return
    passed, rest = route
    for hex in passed:
        closed[t.atlas.number[hex]] = True
    for step in pairwise(passed[-1:] + rest):
        if (slot := t.ground.slots.get(step)) is not None:
            onward = costs.item(slot)
            costs[slot // 6] = 0
            costs.flat[slot] = onward


def against_route(t: Front, ids: Sequence[str], path: Sequence[str]) -> Objections:
    if not (route := _route(t, ids)):
        return
    passed, rest = route
    for hex, expected in zip(path, rest, strict=False):
        if hex != expected:
            yield Refused("12.23", f"the column's route goes on by {expected}, not {hex}")
            return
    if len({*path} - {*passed}) < len(path):
        yield Refused("12.23", "a column may not double back on its route")


def against_path(t: Front, ids: Sequence[str], path: Sequence[str]) -> Objections:
    """12.23, 12.24: for a move or an advance."""
    yield from against_route(t, ids, path)
    for other in of_other_columns(t, ids[0]):
        if t.place(other) == path[-1]:
            yield Refused("12.24", f"{other}, in {path[-1]}, is of another column")


def of_other_columns(t: Front, id: str) -> list[str]:
    entries = t.board.traits[c.ENTRY.name]
    if id not in entries:
        return []
    return sorted(t.still_on_map([it for it, entry in entries.items() if entry != entries[id]]))


def follow(t: Front, ids: Sequence[str], path: Sequence[str]) -> None:
    """Before the units move: lengthen their column's route, if they go beyond its end."""
    if (route := _route(t, ids)) and len(path) > len(route[1]):
        t.set(c.ROUTE, " ".join((*route[0], *path)), t.get(c.ENTRY, ids[0]))
