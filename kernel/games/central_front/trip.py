"""Sections 5 and 6 for one path: what it costs, and every objection to it."""

from collections.abc import Sequence

from ...rules import Impossible, Objections, Refused, Working, listed
from . import march_order, zones
from .components import Figure, Force, Stride, points
from .costs import against_crossing, prices
from .entry import entry_prices
from .exclusives import Terms
from .front import Front
from .stacking import mixing


class Trip:
    """A force and a path. A reinforcement's path begins with its entry hex."""

    def __init__(self, t: Front, force: Force, terms: Terms, path: Sequence[str]) -> None:
        self.t = t
        self.force = force
        self.terms = terms
        self.path = path
        self.steps = list(zip((force.start, *path), path, strict=False))
        self.is_through_opening = bool(path) and path[0] == force.opening
        self.is_disengaging = not self.is_through_opening and zones.is_engaged(t, force)
        self.prices = self._prices()
        self.cost = sum(it.value for it in self.prices)

    def total(self, w: Working, *extras: Figure) -> int:
        """All that the force will have spent in this phase."""
        spent = self.force.spent
        if spent:
            Figure("5.1", "spent already", spent).spend(w)
        for price in (*self.prices, *extras):
            spent += price.spend(w)
        w.uses("charts", "costs")
        if "road-congestion" in w.readings:
            w.uses("pieces", self.force.ids[0])  # Its size.
        return Figure("5.1", "Operation Points spent", spent).spend(w)

    def objections(self) -> Objections:
        """To a path that ends on the map."""
        t, ids = self.t, self.force.ids
        yield from self._impossibilities()
        yield from self._against_zones()
        barred, slots, has_guns = self.terms.barred, t.ground.slots, t.has_support(ids)
        for step in self.steps:
            if has_guns:
                yield from against_crossing(t, ids, *step)
            if barred is not None and (step not in slots or barred.item(slots[step])):
                yield from t.exclusive.against_step(t, ids, *step, Stride.MOVE)
        yield from march_order.against_path(t, ids, self.path)
        yield from self.overspending()
        if t.holds(self.force.side, self.path[-1]) or len(ids) > 1:
            yield from mixing(t, ids, self.path[-1])

    def overspending(self, *extras: Figure) -> Objections:
        allowance = self.terms.allowance
        if self.force.spent + self.cost + sum(it.value for it in extras) > allowance.value:
            total = self.total(w := Working(), *extras)
            reason = f"that comes to {points(total)} Operation Points for {listed(self.force.ids)}"
            yield Refused(allowance.rule, f"{reason}, out of {points(allowance.spend(w))}", w)

    def _prices(self) -> list[Figure]:
        t, force, steps = self.t, self.force, self.steps
        found = list(zones.leaving_prices(t, force)) if self.is_disengaging else []
        if not force.is_on_map:
            found += entry_prices(t, force, self.terms, self.path[0])
            steps = steps[1:]
        elif self.is_through_opening:
            found.append(Figure("8.78", f"{force.opening}, just overrun", 0))
            steps = steps[1:]
        for here, there in steps:
            found += prices(t, force, self.terms, here, there)
        return found

    def _impossibilities(self) -> Objections:
        t, force = self.t, self.force
        for index, (here, there) in enumerate(self.steps):
            is_entering = not (index or force.is_on_map)
            if is_entering or there not in t.ground.neighbours[here]:
                yield from t.ground.out_of_play(there)
                if not is_entering and there not in t.atlas.neighbours[here]:
                    yield Impossible("5.0", f"there is no way from {here} to {there}")
            if not t.holds(force.side.enemy, there):
                continue
            if index or not self.is_through_opening:
                yield Impossible("12.14" if is_entering else "5.21", f"the enemy holds {there}")
            elif len(self.path) == 1:
                yield Impossible("8.78", f"the enemy still holds {there}, so go on through it")

    def _against_zones(self) -> Objections:
        t, force, is_disengaging = self.t, self.force, self.is_disengaging
        if is_disengaging:
            yield from zones.against_leaving(t, force)
        for index, hex in enumerate(self.path):
            if not zones.is_controlled(t, force, hex):
                continue
            is_opening = self.is_through_opening and not index
            if is_disengaging and not index:
                yield Refused("5.23", f"{force.start} and {hex} are both in enemy zones")
            elif is_disengaging or force.has_disengaged:
                yield Refused("6.25", f"{hex} is in an enemy zone, and one was left this phase")
            elif index < len(self.path) - 1:
                rule = "8.78" if is_opening and t.holds(force.side.enemy, hex) else "5.22"
                yield Refused(rule, f"{hex} is in an enemy zone, so the move stops there")
