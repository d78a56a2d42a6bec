"""A force on its way: what it has paid so far, whether it can, and the working."""

from collections.abc import Sequence
from typing import Self

from ...rules import Refused, Working
from .charts import COST
from .force import Force, Leg, Mover

_TERRAIN_RULES = {
    "clear": "12.9",
    "rough": "12.10",
    "mountain": "12.11",
    "heath": "12.12",
    "city": "12.16",
    "pass": "12.17",
    "pass-route": "12.17",
}


class March:
    def __init__(self, force: Force) -> None:
        self.force = force
        self.here = force.start
        self.legs: list[Leg] = []
        self.paid = {mover.account: 0 for mover in force.movers}
        self.column_bar = force.column_bar
        """The first thing on the way that rules out column movement."""
        self.river_rolls = force.river_rolls
        """Those that stand, with any that has just stopped it."""

    @classmethod
    def along(cls, force: Force, path: Sequence[str], river: int = 1) -> Self:
        march = cls(force)
        for there in path:
            march.step(there, river)
        return march

    @property
    def path(self) -> list[str]:
        return [leg.there for leg in self.legs]

    def step(self, there: str, river: int) -> None:
        """12.18: a step costs the sum of everything that applies."""
        leg = self.force.leg(self.here, there, river)
        for account in self.paid:
            self.paid[account] += leg.terrain[account] + leg.extra
        self.column_bar = self.column_bar or leg.column_bar
        self.legs.append(leg)
        self.here = there

    def can_pay(self, there: str, river: int) -> bool:
        """Whether the force could afford one step more."""
        leg = self.force.leg(self.here, there, river)
        left = self.force.left(column=not (self.column_bar or leg.column_bar))
        return all(
            paid + leg.terrain[account] + leg.extra <= left[account]
            for account, paid in self.paid.items()
        )

    def overrun(self) -> Refused | None:
        """12.3: the refusal, if any unit cannot pay for the steps so far."""
        least = self.force.left(column=not self.column_bar)
        if all(paid <= least[account] for account, paid in self.paid.items()):
            return None
        movers = ((it, self._allowance(it, Working()) - it.spent) for it in self.force.movers)
        mover, left = next((it, left) for it, left in movers if self.paid[it.account] > left)
        cost = self.paid[mover.account]
        reason = f"the move costs {mover.unit.id} {cost} MP, and it has {max(left, 0)}"
        if not mover.supplied:
            reason += ", being out of supply"
        elif mover.may_column and self.column_bar:
            reason += f", with no column movement as {self.column_bar[1]}"
        return Refused("12.3", reason, self.working())

    def working(self) -> Working:
        w, force = Working(), self.force
        w.add(force.supply)
        if self.column_bar and any(mover.may_column for mover in force.movers):
            rule, why = self.column_bar
            w.count(rule, f"no column movement as {why}", True)
        for mover in force.movers:
            w.uses("pieces", mover.unit.id)
            self._allowance(mover, w)
            if mover.spent:
                w.count("12.5", "spent so far", mover.spent)
        if self.legs:
            w.uses("hexsides")
        for leg in self.legs:
            w.uses("map", leg.there)
        for account in self.paid:
            self._itemise(account, w)
        return w

    def _allowance(self, mover: Mover, w: Working) -> int:
        return mover.allowance(w, column=not self.column_bar, flying=self.force.flying)

    def _itemise(self, account: str, w: Working) -> None:
        """One line for each kind of cost, with the hexes where it was paid."""
        lines: dict[tuple[str, str], tuple[str, int]] = {}
        for leg in self.legs:
            tolls = leg.tolls
            if leg.row:
                tolls = (_TERRAIN_RULES[leg.row], leg.row, leg.terrain[account]), *tolls
            for rule, what, points in tolls:
                text, total = lines.get((rule, what)) or (what, 0)
                lines[rule, what] = f"{text} {leg.there}", total + points
        for (rule, what), (text, total) in lines.items():
            w.count(rule, text, total)
            if what in _TERRAIN_RULES:
                w.uses("charts", "terrain", what, account)
            elif rule == "6.4":
                w.rests_on("air-move-cost")
        if self.force.flying:
            w.rests_on("heliborne-ezoc")
        elif account != COST:
            w.rests_on("mountain-troops")
        whose = "total" if account == COST else "mountain infantry total"
        w.count("12.18", whose, self.paid[account])
