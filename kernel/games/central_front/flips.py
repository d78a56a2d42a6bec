"""Case 9.42: turning a unit to its FP side, so that it may act in a later phase."""

from collections.abc import Sequence

from ...rules import PIECE, Form, Impossible, Objections, Order, Refused, SomeOf, Working, listed
from . import components as c
from .activation import Activation, finish, not_ours
from .exclusives import Choice
from .friction import record
from .front import Front


class Flips:
    def __init__(self, acting: Activation) -> None:
        self.t = acting.t
        self.acting = acting

    def choice(self, unless: Sequence[Refused]) -> Choice:
        if not self.t.is_initial:
            unless = [Refused("9.42", "the initial phase is over")]
        units = SomeOf("unit", PIECE, self._unflipped, self._against_flip, brings=self._mates)
        return Choice(Form("flip", "9.42", units, unless=unless, check=self._half_flipped), _flip)

    def _unflipped(self, _: Order) -> Sequence[str]:
        flipped = self.t.board.traits[c.FLIPPED.name]
        return [id for id in self.t.on_map(self.acting.side) if id not in flipped]

    def _against_flip(self, _: Order, id: str) -> Objections:
        yield from not_ours(self.t, id, "9.42")
        if self.t.units[id].is_fixed:
            yield Impossible("9.42", f"{id} has no FP side")
        if self.acting.wear(id, ()).is_flipped:
            yield Impossible("9.42", f"{id} is on its FP side, or has earned it by its operations")

    def _mates(self, so_far: Order) -> Sequence[str]:
        """9.33: the units that share an FP level with those named."""
        t, ids = self.t, so_far.some("unit")
        hexes = t.hexes_of(id for id in ids if t.units[id].is_pooled)
        mates = (id for hex in hexes for id in t.stack(hex) if t.units[id].is_pooled)
        return [id for id in mates if id not in ids and not self.acting.wear(id, ()).is_flipped]

    def _half_flipped(self, order: Order) -> Objections:
        if mates := self._mates(order):
            yield Refused("9.33", f"a stack gains FP's as one, so flip {listed(mates)} too")


async def _flip(t: Front, order: Order) -> None:
    finish(t)
    ids, w = t.still_on_map(order.some("unit")), Working()
    w.rests_on("initial-pass")
    w.count("9.42", "FP for being flipped", 1)
    text = f"Flipped without moving, for 1 FP: {listed(ids)}."
    t.rule("flip", order.one("unit"), " ".join(ids), text, w, order)
    t.set(c.ACTED, True)
    for id in ids:
        record(t, id, t.level(id) + 1, flip=True)
