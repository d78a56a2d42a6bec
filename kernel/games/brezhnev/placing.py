"""Putting units on the map from a box. Set-up and every kind of reinforcement share this."""

from collections.abc import Callable, Mapping, Sequence

from attrs import Factory, frozen

from ...rules import (
    HEX,
    PIECE,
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
from .components import Box
from .control import enter
from .electronic import spread_jamming
from .stacking import LIMIT, bad_company, barred, halves
from .theater import Theater

_NAMED = 8
"""How many waiting units a refusal names."""


@frozen
class Entry:
    """Where a unit may come on."""

    rule: str
    where: str
    """In words."""
    hexes: Sequence[str]
    closed: Mapping[str, str] = Factory(dict)
    """Why a hex is left out, where `where` alone would not tell."""
    reading: str = ""


@frozen
class Placing:
    t: Theater
    verb: str
    rule: str
    waiting: Sequence[str]
    entry: Callable[[str], Entry]
    one_to_a_hex: bool = False

    def form(self, unless: Sequence[Refused] = ()) -> Form:
        units = SomeOf("unit", PIECE, lambda _: self.waiting, self._against_unit)
        hex = OneOf("hex", HEX, self._hexes, self._against_hex, lead="at")
        return Form(self.verb, self.rule, units, hex, unless=unless)

    def stuck(self, id: str) -> bool:
        """Whether a unit has nowhere to go."""
        return all(next(barred(self.t, [id], hex), None) for hex in self.entry(id).hexes)

    async def carry_out(self, order: Order, kind: str, done: str) -> None:
        t, ids, hex, w = self.t, order.some("unit"), order.one("hex"), Working()
        w.uses("map", hex)
        for id in ids:
            entry = self.entry(id)
            w.count(entry.rule, f"{id} enters {entry.where}", hex)
            if entry.reading:
                w.rests_on(entry.reading)
        t.rule(kind, hex, " ".join(ids), f"{done} {t.named(hex)}: {listed(ids)}.", w, order)
        await enter(t, ids, [hex])
        spread_jamming(t, hex)  # 7.5: they join the stack as any unit that comes to rest does.

    def _hexes(self, so_far: Order) -> Sequence[str]:
        ids = so_far.some("unit")
        if halves(self.t, ids) > LIMIT or next(bad_company(self.t, ids, "stack"), None):
            return ()  # No hex will take them, so none need be tried.
        return self.entry(ids[0]).hexes

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        if (place := self.t.place(id)) == Box.ELIMINATED:
            yield Impossible("2.11", f"{id} has been eliminated, and never returns")
        elif place in self.t.atlas:
            yield Impossible(self.rule, f"{id} is on the map already, in {place}")
        elif id not in self.waiting:
            few = f": only {listed(self.waiting)} may" * (len(self.waiting) <= _NAMED)
            yield Impossible(self.rule, f"{id} may not come on this way now{few}")
        if self.one_to_a_hex and so_far.some("unit"):
            yield Refused(self.rule, "no more than one may be placed in a hex")

    def _against_hex(self, so_far: Order, hex: str) -> Objections:
        yield from barred(self.t, so_far.some("unit"), hex)
        for id in so_far.some("unit"):
            if hex not in (entry := self.entry(id)).hexes:
                elsewhere = f"{id} must enter {entry.where}, so not in {hex}"
                yield Refused(entry.rule, entry.closed.get(hex, elsewhere))
