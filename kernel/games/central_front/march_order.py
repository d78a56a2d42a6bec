"""Cases 12.1 and 12.2: reinforcements come on in columns, and a Pact column keeps to one route."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...rules import (
    HEX,
    PIECE,
    WORD,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import components as c
from .components import Box, Figure, Force, Side
from .costs import CONGESTED, SURCHARGE
from .exclusives import Choice, Terms
from .front import Front

OWN_COLUMNS_WITHIN = 7
OTHER_COLUMNS_FROM = 4
Assigned = Mapping[str, str]
"""Entry hexes by column. A column is named as `20G-1`."""


def due(t: Front) -> list[str]:
    """12.13: the Phasing Player's reinforcements that must come on now, if they can."""
    waiting = t.stack(Box.REINFORCEMENTS) if t.is_initial else ()
    side, turn = t.phasing, t.turn
    return [id for id in waiting if t.units[id].side is side and t.get(c.ARRIVES, id) <= turn]


def against_gate(t: Front, hex: str) -> Objections:
    side = t.phasing
    entries = t.exclusive.entries(t, side)
    if t.holds(side.enemy, hex):
        yield Impossible("12.14", f"the enemy holds {hex}")
    if hex not in entries.hexes:
        is_gate = any(hex in gates for gates in t.ground.gates.values())
        reason = f"{side.label} units enter {entries.words}, so not in {hex}"
        yield Refused(entries.rule if is_gate else "5.42", reason)
    if t.get(c.EXITED_BY, hex) is side.enemy:
        yield Refused("12.15", f"an enemy unit has left the map from {hex}")


def open_gates(t: Front) -> list[str]:
    hexes = t.exclusive.entries(t, t.phasing).hexes
    enemy = t.phasing.enemy
    return [it for it in hexes if not t.holds(enemy, it) and t.get(c.EXITED_BY, it) is not enemy]


def entry_prices(t: Front, force: Force, terms: Terms, hex: str) -> Iterator[Figure]:
    """12.1: each unit starts further back than the last."""
    ahead, tariff = t.get(c.ENTERED, hex), t.tariff[force.side]
    is_autobahn = t.ground.has_autobahn(hex)
    cost = tariff["road"] + ahead * (tariff["autobahn"] if is_autobahn else CONGESTED)
    way = "Autobahn" if is_autobahn else "road"
    yield Figure("12.1", f"{hex} by {way}, as unit {ahead + 1} of its column", cost)
    if force.is_flipped:
        yield Figure("5.12", f"{hex} on the FP side", 1 if is_autobahn else SURCHARGE)
    if hex in terms.tolls:
        yield terms.tolls[hex]


def column_of(t: Front, id: str) -> str:
    division = t.units[id].division
    return f"{division}-{t.get(c.COLUMN, id)}" if division else ""


class Columns:
    """12.21, 12.22, 12.25: the entry hexes, which are all settled before anything moves."""

    def __init__(self, t: Front, due: Sequence[str]) -> None:
        self.t = t
        self.members: dict[str, list[str]] = {}
        for id in due if t.phasing is Side.PACT else ():
            self.members.setdefault(column_of(t, id), []).append(id)
        unplaced = any(not t.get(c.ENTRY, id) for ids in self.members.values() for id in ids)
        placed = t.having(c.ENTRY) if unplaced else ()
        self.assigned = {
            column: t.get(c.ENTRY, id) for id in placed if (column := column_of(t, id))
        }
        """Needed only while some unit has no entry hex."""
        self.loose = [id for id in self.members.pop("", ()) if not t.get(c.ENTRY, id)]
        self._left = sorted(self.members.keys() - self.assigned.keys()) if unplaced else []

    @cached_property
    def waiting(self) -> list[str]:
        """The columns that still need an entry hex, and can have one."""
        return [it for it in self._left if self._hexes(it, self.assigned)]

    @cached_property
    def unsettled(self) -> list[Refused]:
        if self.waiting:
            return [Refused("12.22", f"first `assign` an entry hex to {listed(self.waiting)}")]
        if self.loose and self.assigned:
            return [Refused("12.25", f"first `attach` {listed(self.loose)} to a column")]
        return []

    def choices(self) -> Iterator[Choice]:
        if self._left:
            column = OneOf("column", WORD, lambda _: self._left)
            hex = OneOf("hex", HEX, lambda _: self._gates, self._against_hex, lead="at")
            yield Choice(Form("assign", "12.21", column, hex), self._assign)
        if self.loose and self.assigned:
            units = SomeOf("unit", PIECE, lambda _: self.loose, self._against_attaching)
            column = OneOf("column", WORD, lambda _: sorted(self.assigned), lead="to")
            yield Choice(Form("attach", "12.25", units, column), self._attach)

    @cached_property
    def _gates(self) -> list[str]:
        return open_gates(self.t)

    def _hexes(self, column: str, assigned: Assigned) -> list[str]:
        return [it for it in self._gates if not next(self._clashes(column, it, assigned), None)]

    def _clashes(self, column: str, hex: str, assigned: Assigned) -> Objections:
        for other, taken in assigned.items():
            apart = self.t.atlas.distance(hex, taken)
            is_sibling = _division(other) == _division(column)
            if not apart:
                yield Refused("12.21", f"{hex} is the entry hex of {other}")
            elif is_sibling and apart > OWN_COLUMNS_WITHIN:
                yield Refused("12.21", f"{hex} is not within eight hexes of {other}, at {taken}")
            elif not is_sibling and apart < OTHER_COLUMNS_FROM:
                yield Refused("12.21", f"fewer than three hexes lie between {hex} and {other}")

    def _plans(self, assigned: Assigned) -> Iterator[Assigned]:
        """Every way of giving the remaining columns their hexes."""
        if not (column := next((it for it in self._left if it not in assigned), None)):
            yield assigned
            return
        for hex in self._hexes(column, assigned):
            yield from self._plans({**assigned, column: hex})

    def _flaw(self, assigned: Assigned) -> Refused | None:
        """Why no plan that starts so is legal."""
        flaw: Refused | None = Refused("12.21", "that leaves another column with no entry hex")
        for plan in self._plans(assigned):
            divisions: dict[str, list[str]] = {}
            for column, hex in plan.items():
                divisions.setdefault(_division(column), []).append(hex)
            if not (flaw := next(iter(self.t.exclusive.against_columns(self.t, divisions)), None)):
                break
        return flaw

    def _against_hex(self, so_far: Order, hex: str) -> Objections:
        column = so_far.one("column")
        yield from against_gate(self.t, hex)
        yield from self._clashes(column, hex, self.assigned)
        flaw = self._flaw({**self.assigned, column: hex})
        if flaw and not self._flaw(self.assigned):
            yield flaw

    def _against_attaching(self, _: Order, id: str) -> Objections:
        if id not in self.loose:
            yield Impossible("12.25", f"{id} is not a non-divisional unit that waits for a column")

    async def _assign(self, t: Front, order: Order) -> None:
        column, hex, w = order.one("column"), order.one("hex"), Working()
        ids = sorted(self.members[column], key=lambda id: t.get(c.MARCH, id))
        w.rests_on("column-spacing")
        w.uses("pieces", ids[0])
        w.count("12.21", "entry hex", hex)
        w.count("12.3", "march order", " ".join(ids))
        text = f"Column {column} will enter at {t.named(hex)}: {listed(ids)}."
        t.rule("column", column, hex, text, w, order)
        for id in ids:
            t.set(c.ENTRY, hex, id)

    async def _attach(self, t: Front, order: Order) -> None:
        column, ids = order.one("column"), order.some("unit")
        t.note("column", column, " ".join(ids), "12.25", f"Following {column}: {listed(ids)}.")
        for id in ids:
            t.set(c.ENTRY, self.assigned[column], id)


def _division(column: str) -> str:
    return column.rpartition("-")[0]


def ahead_of(t: Front, id: str, due: Sequence[str]) -> list[str]:
    """12.2, 12.25: the units of its column that must come on before it."""

    def rank(it: str) -> tuple[bool, int]:
        return (False, t.get(c.MARCH, it)) if t.units[it].division else (True, 0)

    entries = t.board.traits[c.ENTRY.name]
    column = [it for it in due if id in entries and entries.get(it) == entries[id]]
    return [it for it in column if rank(it) < rank(id)]


def _route(t: Front, ids: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """For units in a column, its route as far as they have come, and the rest of it."""
    if not (entry := t.get(c.ENTRY, ids[0])):
        return None
    route, hex = t.get(c.ROUTE, entry).split(), t.place(ids[0])
    come = route.index(hex) + 1 if hex in route else len(route) * (hex in t.atlas)
    return route[:come], route[come:]


def behind(t: Front, ids: Sequence[str]) -> Sequence[str]:
    route = _route(t, ids)
    return route[0] if route else ()


def confine(t: Front, ids: Sequence[str], costs: NDArray[np.uint8]) -> None:
    """12.23 for a search: until its end, the route can only be followed."""
    passed, rest = _route(t, ids) or ([], [])
    hexes = passed[-1:] + rest
    for here, there in pairwise(hexes):
        if (slot := t.ground.slots.get((here, there))) is not None:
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
    others = (it for it, entry in entries.items() if id in entries and entry != entries[id])
    return sorted(t.still_on_map(others))


def follow(t: Front, ids: Sequence[str], path: Sequence[str]) -> None:
    """Before the units move: lengthen their column's route, if they go beyond its end."""
    if (route := _route(t, ids)) and len(path) > len(route[1]):
        t.set(c.ROUTE, " ".join((*route[0], *path)), t.get(c.ENTRY, ids[0]))
