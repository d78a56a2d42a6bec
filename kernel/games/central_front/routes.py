"""Where a force can go and by which way, from the numba core. `Trip` has the last word."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.reach import UNREACHED, path_to, reach
from ...rules import Impossible, Objections, Refused, Working, listed
from . import components as c
from . import march_order, zones
from .components import Figure, Force, Side, Stride, points
from .costs import against_crossing, prices, step_costs
from .exclusives import Terms
from .front import Front
from .stacking import mixing

_ANY_DISTANCE = 2000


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

    @cached_property
    def prices(self) -> list[Figure]:
        t, force, steps = self.t, self.force, self.steps
        found = list(zones.leaving_prices(t, force)) if self.is_disengaging else []
        if force.start not in t.atlas:
            found += march_order.entry_prices(t, force, self.terms, self.path[0])
            steps = steps[1:]
        elif self.is_through_opening:
            found.append(Figure("8.78", f"{force.opening}, just overrun", 0))
            steps = steps[1:]
        for here, there in steps:
            found += prices(t, force, self.terms, here, there)
        return found

    @property
    def cost(self) -> int:
        return sum(it.value for it in self.prices)

    def total(self, w: Working, *extras: Figure) -> int:
        """All that the force will have spent in this phase."""
        spent = self.force.spent
        if spent:
            Figure("5.1", "spent already", spent).spend(w)
        spent += sum(it.spend(w) for it in (*self.prices, *extras))
        w.uses("charts", "costs")
        if "road-congestion" in w.readings:
            w.uses("pieces", self.force.ids[0])  # Its size.
        return Figure("5.1", "Operation Points spent", spent).spend(w)

    def objections(self) -> Objections:
        """To a path that ends on the map."""
        t, ids = self.t, self.force.ids
        yield from self._impossibilities()
        yield from self._against_zones()
        barred, slots = self.terms.barred, t.ground.slots
        for step in self.steps:
            yield from against_crossing(t, ids, *step)
            if barred is not None and (step not in slots or barred.item(slots[step])):
                yield from t.exclusive.against_step(t, ids, *step, Stride.MOVE)
        yield from march_order.against_path(t, ids, self.path)
        yield from self.overspending()
        yield from mixing(t, ids, self.path[-1])

    def overspending(self, *extras: Figure) -> Objections:
        allowance = self.terms.allowance
        if self.force.spent + self.cost + sum(it.value for it in extras) > allowance.value:
            total = self.total(w := Working(), *extras)
            reason = f"that comes to {points(total)} Operation Points for {listed(self.force.ids)}"
            yield Refused(allowance.rule, f"{reason}, out of {points(allowance.spend(w))}", w)

    def _impossibilities(self) -> Objections:
        t, force = self.t, self.force
        for index, (here, there) in enumerate(self.steps):
            if there not in t.ground.in_play:
                yield Impossible("13.2", f"{there} is outside the playing area")
            if here in t.atlas and there not in t.atlas.neighbours[here]:
                yield Impossible("5.0", f"there is no way from {here} to {there}")
            if not t.holds(force.side.enemy, there):
                continue
            if index or not self.is_through_opening:
                yield Impossible("5.21" if here in t.atlas else "12.14", f"the enemy holds {there}")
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


class _Search(NamedTuple):
    prefix: tuple[str, ...]
    """The hex that it starts from, if that has first to be entered."""
    cost: int
    spent: NDArray[np.int16]
    came_from: NDArray[np.int32]


class Routes:
    def __init__(self, t: Front, force: Force, gates: Sequence[str] = ()) -> None:
        """`gates` are where a reinforcement may come on."""
        self.t = t
        self.force = force
        self.terms = t.exclusive.terms(t, force)
        self._gates = gates
        self._last_trip: Trip | None = None

    def trip(self, path: Sequence[str]) -> Trip:
        """The last is kept, as a path is judged and then travelled."""
        if not self._last_trip or self._last_trip.path != path:
            self._last_trip = Trip(self.t, self.force, self.terms, path)
        return self._last_trip

    @cached_property
    def spent(self) -> NDArray[np.int16]:
        """For each hex where the force could stop, what getting there costs. Else UNREACHED."""
        t, force = self.t, self.force
        totals = [it.spent + it.cost for it in self._searches]
        spent = (
            reduce(np.minimum, totals) if totals else np.full(len(t.atlas.ids), UNREACHED, np.int16)
        )
        for hex in self._no_stopping():
            spent[t.atlas.number[hex]] = UNREACHED
        if force.start in t.atlas:
            spent[t.atlas.number[force.start]] = UNREACHED
        return spent

    @cached_property
    def destinations(self) -> list[str]:
        if not self._searches:
            return []
        found: list[str] = self.t.ground.names[self.spent < UNREACHED].tolist()
        return found

    def to(self, destination: str) -> list[str]:
        """The cheapest way to a hex in reach."""
        number = self.t.atlas.number[destination]
        best = min(self._searches, key=lambda it: it.spent.item(number) + it.cost)
        return [*best.prefix, *(self.t.atlas.ids[it] for it in path_to(number, best.came_from))]

    def cost(self, destination: str) -> Fraction:
        return Fraction(self.spent.item(self.t.atlas.number[destination]), 2)

    def through(self, waypoints: Sequence[str]) -> Sequence[str]:
        """Join the waypoints that are not adjacent. With no legal way, give one to refuse."""
        atlas, path = self.t.atlas, list[str]()
        for there in waypoints:
            here = path[-1] if path else self.force.start
            if here not in atlas or there in atlas.neighbours[here]:
                path.append(there)
            elif not path and self.spent[atlas.number[there]] < UNREACHED:
                path += self.to(there)
            else:
                path += self._leg(here, there) or [there]
        return path

    def _leg(self, here: str, there: str) -> list[str]:
        t, end = self.t, self.t.atlas.number[there]
        anyhow = step_costs(t, self.force, Terms())
        for costs, closed in ((self._costs, self._closed), (anyhow, self._enemies)):
            spent, came_from = self._reach(here, _ANY_DISTANCE, costs, closed)
            if spent[end] < UNREACHED:
                return [t.atlas.ids[it] for it in path_to(end, came_from)]
        return []

    @cached_property
    def _searches(self) -> list[_Search]:
        force, searches = self.force, []
        left = self.terms.allowance.value - force.spent
        first_hexes = [*self._gates, *filter(None, [force.opening])]
        for prefix in [(hex,) for hex in first_hexes] + [()] * (force.start in self.t.atlas):
            trip = self.trip(prefix)
            cost = trip.cost
            if cost <= left - (not prefix) and self._may_begin(trip):
                start = prefix[0] if prefix else force.start
                found = self._reach(start, left - cost, *self._board_for(trip))
                searches.append(_Search(prefix, cost, *found))
        return searches

    def _may_begin(self, trip: Trip) -> bool:
        t, force = self.t, self.force
        if not trip.path:
            return not (force.spent and trip.is_disengaging)
        hex = trip.path[0]
        if force.has_disengaged and zones.is_controlled(t, force, hex):
            return False
        objections = (
            *against_crossing(t, force.ids, force.start, hex),
            *t.exclusive.against_step(t, force.ids, force.start, hex, Stride.MOVE),
            *march_order.against_route(t, force.ids, trip.path),
        )
        return not objections

    def _board_for(self, trip: Trip) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        if not trip.is_disengaging:
            return self._costs, self._closed
        return self._open_costs, self._closed | self._zone  # 5.23, 6.25

    @cached_property
    def _zone(self) -> NDArray[np.bool_]:
        return zones.controlled(self.t, self.force)

    @cached_property
    def _enemies(self) -> NDArray[np.bool_]:
        held: NDArray[np.bool_] = self.t.present[self.force.side.enemy].array > 0
        return held

    @cached_property
    def _closed(self) -> NDArray[np.bool_]:
        closed = self._enemies | self._zone if self.force.has_disengaged else self._enemies.copy()
        for hex in march_order.behind(self.t, self.force.ids):
            closed[self.t.atlas.number[hex]] = True
        return closed

    @cached_property
    def _open_costs(self) -> NDArray[np.uint8]:
        costs = step_costs(self.t, self.force, self.terms)
        march_order.confine(self.t, self.force.ids, costs)
        return costs

    @cached_property
    def _costs(self) -> NDArray[np.uint8]:
        costs = self._open_costs.copy()
        costs[self._zone.nonzero()[0]] = 0  # 5.22
        return costs

    def _reach(
        self, start: str, budget: int, costs: NDArray[np.uint8], closed: NDArray[np.bool_]
    ) -> tuple[NDArray[np.int16], NDArray[np.int32]]:
        t = self.t
        starts, no_zone = np.array([t.atlas.number[start]], np.int32), t.zone[Side.NATO].array
        return reach(starts, budget, t.ground.links, costs, closed, no_zone, 0)

    def _no_stopping(self) -> Iterator[str]:
        """Hexes that it may only pass through (7.12, 8.78, 12.24)."""
        t, force, lead = self.t, self.force, self.force.ids[0]
        if force.opening and t.holds(force.side.enemy, force.opening):
            yield force.opening
        if force.side is Side.NATO:
            nation, others = t.units[lead].nation, map(t.units.__getitem__, t.on_map(force.side))
            yield from (
                t.place(it.id) for it in others if it.nation is not nation and not it.is_fixed
            )
        elif t.get(c.ENTRY, lead):
            yield from map(t.place, march_order.of_other_columns(t, lead))
