"""Where a force can go and by which way, from the numba core. `Trip` has the last word."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.reach import UNREACHED, path_to, reach
from . import march_order, zones
from .components import Force, Side, Stride
from .costs import against_crossing, step_costs
from .exclusives import Terms
from .front import Front
from .trip import Trip

_ANY_DISTANCE = 2000


class _Board(NamedTuple):
    costs: NDArray[np.uint8]
    """By hex and direction. 0 is a step not allowed."""
    closed: NDArray[np.bool_]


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
        self.gates = gates
        self._boards: dict[bool, _Board] = {}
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
        if force.is_on_map:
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
        for board in (self._board(is_disengaging=False), self._open_board(Terms())):
            spent, came_from = self._reach(here, _ANY_DISTANCE, board)
            if spent[end] < UNREACHED:
                return [t.atlas.ids[it] for it in path_to(end, came_from)]
        return []

    @cached_property
    def _searches(self) -> list[_Search]:
        force, searches = self.force, []
        left = self.terms.allowance.value - force.spent
        first_hexes = [*self.gates, *filter(None, [force.opening])]
        for prefix in [(hex,) for hex in first_hexes] + [()] * force.is_on_map:
            trip = self.trip(prefix)
            cost = trip.cost
            if cost <= left - (not prefix) and self._may_begin(trip):
                start = prefix[0] if prefix else force.start
                board = self._board(is_disengaging=trip.is_disengaging)
                searches.append(_Search(prefix, cost, *self._reach(start, left - cost, board)))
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

    def _board(self, *, is_disengaging: bool) -> _Board:
        if is_disengaging not in self._boards:
            t, force = self.t, self.force
            costs, closed = self._open_board(self.terms)
            march_order.confine(t, force.ids, costs, closed)
            zone = zones.controlled(t, force)
            if is_disengaging or force.has_disengaged:
                closed |= zone  # 5.23, 6.25
            if not is_disengaging:
                costs[zone.nonzero()[0]] = 0  # 5.22
            self._boards[is_disengaging] = _Board(costs, closed)
        return self._boards[is_disengaging]

    def _open_board(self, terms: Terms) -> _Board:
        """With no zones and no march order."""
        t, force = self.t, self.force
        return _Board(step_costs(t, force, terms), t.present[force.side.enemy].array > 0)

    def _reach(
        self, start: str, budget: int, board: _Board
    ) -> tuple[NDArray[np.int16], NDArray[np.int32]]:
        ground = self.t.ground
        starts = np.array([ground.atlas.number[start]], np.int32)
        return reach(starts, budget, ground.links, *board, ground.nowhere, 0)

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
        else:
            yield from map(t.place, march_order.of_other_columns(t, lead))
