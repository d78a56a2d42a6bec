"""Putting units on the map from a box. Set-up and every kind of reinforcement share this."""

from collections.abc import Callable, Sequence

from attrs import frozen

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
from .control import enter
from .stacking import barred
from .theater import Theater


@frozen
class Entry:
    """Where a unit may come on."""

    rule: str
    where: str
    """In words."""
    hexes: Sequence[str]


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
            w.count(self.entry(id).rule, f"{id} enters {self.entry(id).where}", hex)
        t.rule(kind, hex, " ".join(ids), f"{done} {t.named(hex)}: {listed(ids)}.", w, order)
        await enter(t, ids, [hex])

    def _hexes(self, so_far: Order) -> Sequence[str]:
        return self.entry(so_far.one("unit")).hexes

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        if id not in self.waiting:
            place = self.t.place(id)
            yield Impossible(self.rule, f"{id} is in {place}, and cannot {self.verb} now")
        if self.one_to_a_hex and so_far.some("unit"):
            yield Refused(self.rule, "no more than one may be placed in a hex")

    def _against_hex(self, so_far: Order, hex: str) -> Objections:
        yield from barred(self.t, so_far.some("unit"), hex)
        for id in so_far.some("unit"):
            if hex not in (entry := self.entry(id)).hexes:
                yield Refused(entry.rule, f"{id} enters {entry.where}, and {hex} is not")
