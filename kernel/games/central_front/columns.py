"""Cases 12.21, 12.22 and 12.25: giving each Warsaw Pact column its entry hex."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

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
from .components import Side
from .entry import against_gate, open_gates
from .exclusives import Choice
from .front import Front

OWN_COLUMNS_WITHIN = 7
OTHER_COLUMNS_FROM = 4
Assigned = Mapping[str, str]
"""Entry hexes by column. A column is named as `20G-1`."""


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
