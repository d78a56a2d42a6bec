"""Where a force can go and by which way, from the numba core. `March` has the last word."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

import numpy as np
from attrs import define
from numpy.typing import NDArray

from ...core.reach import UNREACHED, path_to, reach
from .charts import COST, MOUNTAIN_COST
from .force import Force
from .march import March
from .stacking import crowded

BEST_ROLL, WORST_ROLL = 1, 3
_ANY_DISTANCE = 4000


@define
class Search:
    """What `reach` found, on one copy of the map or on several (see `_reach_on_two_accounts`)."""

    hexes: int
    spent: NDArray[np.int16]
    came_from: NDArray[np.int32]

    @property
    def reached(self) -> NDArray[np.bool_]:
        least = self.spent
        if len(least) > self.hexes:
            least = least.reshape(-1, self.hexes).min(axis=0)
        return least < UNREACHED

    def path(self, number: int) -> list[int] | None:
        end = number + self.hexes * int(self.spent[number :: self.hexes].argmin())
        if self.spent[end] == UNREACHED:
            return None
        return [it % self.hexes for it in path_to(end, self.came_from)]


class Routes:
    """Nothing is searched until it is asked for: an order that spells out its path needs none."""

    def __init__(self, force: Force) -> None:
        self.force = force
        self._searches: dict[tuple[str, bool, int], Search] = {}

    def reachable(self, river_roll: int = BEST_ROLL) -> NDArray[np.bool_]:
        """The hexes where it can end its move, if rivers cost so much."""
        force, t = self.force, self.force.t
        found = np.zeros(len(t.atlas.ids), np.bool_)
        if force.flying and t.under_air(force.side.enemy, force.start):
            return found
        for column in self._closed:
            found |= self._search(force.start, column, river_roll).reached
        if force.flying:
            found &= t.ground.is_land & ~crowded(t, force.ids)
        found[t.atlas.number[force.start]] = False
        return found

    @cached_property
    def destinations(self) -> list[str]:
        return self.force.t.ground.where(self.reachable())

    def to(self, destination: str) -> Sequence[str]:
        """The way to a hex in reach. Even to the next hex, it may be cheaper to go round."""
        atlas, start = self.force.t.atlas, self.force.start
        number = atlas.number[destination]
        searches = (self._search(start, column, roll) for roll, column in self._attempts())
        path = next(path for search in searches if (path := search.path(number)) is not None)
        return [atlas.ids[it] for it in path]

    def through(self, waypoints: Sequence[str]) -> Sequence[str]:
        """Join the waypoints that are not adjacent.

        If the force can afford no way, this gives the cheapest, for the refusal to explain.
        """
        stops = (self.force.start, *waypoints)
        neighbours = self.force.t.atlas.neighbours
        if all(there in neighbours[here] for here, there in zip(stops, waypoints, strict=False)):
            return waypoints
        for river_roll, column in self._attempts():
            path = self._join(stops, (self._search(stop, column, river_roll) for stop in stops))
            if path and (len(waypoints) == 1 or self._affords(path, river_roll)):
                return path
        for closed in (self._closed[False], self._enemy_hexes()):
            legs = (self._reach(stop, _ANY_DISTANCE, closed, BEST_ROLL) for stop in stops)
            if path := self._join(stops, legs):
                return path
        return waypoints

    def _attempts(self) -> Iterator[tuple[int, bool]]:
        """A way that no river roll can stop comes first, and then one in column."""
        return product((WORST_ROLL, BEST_ROLL), self._closed)

    def _join(self, stops: Sequence[str], legs: Iterator[Search]) -> list[str] | None:
        atlas, path = self.force.t.atlas, []
        for here, there, search in zip(stops, stops[1:], legs, strict=False):
            if there in atlas.neighbours[here]:
                path.append(there)
            elif (leg := search.path(atlas.number[there])) is None:
                return None
            else:
                path += [atlas.ids[it] for it in leg]
        return path

    def _affords(self, path: Sequence[str], river_roll: int) -> bool:
        force = self.force
        if not force.flying and any(map(force.t.ground.is_water, (force.start, *path), path)):
            return False
        return March.along(force, path, river_roll).overrun() is None

    def _search(self, start: str, column: bool, river_roll: int) -> Search:
        key = start, column, river_roll
        if key not in self._searches:
            budgets, closed = self.force.left(column=column), self._closed[column]
            if len(budgets) > 1 and not self.force.flying:
                search = self._reach_on_two_accounts(start, budgets, closed, river_roll)
            else:
                search = self._reach(start, min(budgets.values()), closed, river_roll)
            self._searches[key] = search
        return self._searches[key]

    @cached_property
    def _closed(self) -> dict[bool, NDArray[np.bool_]]:
        """The hexes that it may not enter: in column, if that gains it anything, and otherwise."""
        force, t, enemy = self.force, self.force.t, self.force.side.enemy
        if force.flying:
            return {False: t.air[enemy].mask}
        full = crowded(t, force.ids)
        if force.column_bar or force.left(column=True) == force.left(column=False):
            return {False: full}
        bars = t.zone[enemy].mask | t.air[enemy].mask | (t.ground.is_city & t.held[enemy].mask)
        return {True: full | bars, False: full}

    def _enemy_hexes(self) -> NDArray[np.bool_]:
        return self.force.t.load[self.force.side.enemy].mask & (not self.force.flying)

    def _reach(self, start: str, budget: int, closed: NDArray[np.bool_], river_roll: int) -> Search:
        t, zone = self.force.t, self.force.t.zone[self.force.side.enemy].array
        starts = np.array([t.atlas.number[start]], np.int32)
        if self.force.flying:
            links, costs, zone_cost = t.atlas.links, np.ones(t.atlas.links.shape, np.uint8), 0
        else:
            costs = self._costs(min(self.force.left(column=False)), river_roll)
            links, zone_cost = t.ground.land_links, 1
        return Search(len(links), *reach(starts, budget, links, costs, closed, zone, zone_cost))

    def _reach_on_two_accounts(
        self, start: str, budgets: Mapping[str, int], closed: NDArray[np.bool_], river_roll: int
    ) -> Search:
        """12.10, 12.11: mountain infantry pay less than the rest, but may have less to spend.

        The best way for one may be too dear for the other. So this searches a copy of the map
        for each total that the mountain infantry may have spent, and each step changes copy.
        """
        t = self.force.t
        links, zone = t.ground.land_links, t.zone[self.force.side.enemy].array
        hexes, copies, in_zone = len(links), budgets[MOUNTAIN_COST] + 1, zone > 0
        tolls = self._costs(MOUNTAIN_COST, river_roll) + in_zone[:, None] + in_zone[links]
        totals = np.arange(copies, dtype=np.int32)[:, None, None] + tolls
        onward = np.where((links >= 0) & (totals < copies), totals * hexes + links, np.int32(-1))
        found = reach(
            np.array([t.atlas.number[start]], np.int32),
            budgets[COST],
            onward.reshape(-1, 6),
            np.tile(self._costs(COST, river_roll), (copies, 1)),
            np.tile(closed, copies),
            np.tile(zone, copies),
            1,
        )
        return Search(hexes, *found)

    def _costs(self, account: str, river_roll: int) -> NDArray[np.uint8]:
        force, atlas = self.force, self.force.t.atlas
        costs = force.t.step_costs(force.side, account, river_roll)
        if force.river_rolls:
            costs = costs.copy()
        for hexside, rolled in force.river_rolls.items():
            first, second = hexside.split("|")
            for here, there in ((first, second), (second, first)):
                step = atlas.number[here], atlas.ring[here].index(there)
                costs[step] = costs.item(step) + rolled - river_roll
        return costs
