"""Where a force can go and by which way, from the numba core. `March` has the last word."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from ...core.reach import UNREACHED, path_to, reach
from . import components as c
from .field import Field, per_position
from .going import TRAIL_BONUS, Force, March, slowing
from .ground import Graph, Pace

_ANY_DISTANCE = 2000


@frozen
class Search:
    hexes: int
    spent: NDArray[np.int16]
    came_from: NDArray[np.int32]

    @property
    def costs(self) -> NDArray[np.int16]:
        least: NDArray[np.int16] = self.spent.reshape(-1, self.hexes).min(axis=0)
        return least

    def path(self, number: int) -> list[int] | None:
        end = number + self.hexes * int(self.spent[number :: self.hexes].argmin())
        if self.spent[end] == UNREACHED:
            return None
        return [it % self.hexes for it in path_to(end, self.came_from)]


class Routes:
    """A suggested route may end in a hex that slows or stops the force, but does not pass one."""

    def __init__(self, march: March) -> None:
        self.march, self.atlas = march, march.t.atlas
        self._paces = tuple(sorted(set(march.paces.values())))

    @cached_property
    def destinations(self) -> list[str]:
        march, ids = self.march, self.atlas.ids
        reached = np.logical_or.reduce([it.costs != UNREACHED for it in self._searches])
        reached[self.atlas.number[march.force.start]] = False
        found = [ids[it] for it in np.flatnonzero(reached).tolist()]
        near = (
            it for it in self.atlas.neighbours[march.force.start] if it in march.going.whole_move
        )
        return found + [it for it in near if not next(march.objections([it]), None)]

    def to(self, hex: str) -> Sequence[str]:
        paths = (search.path(self.atlas.number[hex]) for search in self._searches)
        path = next(filter(None, paths), None)
        return [self.atlas.ids[it] for it in path] if path else []

    def cost(self, hex: str) -> Fraction:
        """Of the route that `to` gives. A hex that it gives none for takes the whole move."""
        spent = (int(search.costs[self.atlas.number[hex]]) for search in self._searches)
        whole = min(map(self.march.budget, self.march.paces))
        return Fraction(next((it for it in spent if it != UNREACHED), whole), 2)

    def through(self, waypoints: Sequence[str]) -> Sequence[str]:
        """Join the waypoints that are not adjacent. Failing a legal way, give the cheapest."""
        is_far = len(waypoints) == 1 and not self._steps_to(waypoints[0])
        if is_far and (found := self.to(waypoints[0])):
            return found
        path: list[str] = []
        for here, there in zip((self.march.force.start, *waypoints), waypoints, strict=False):
            leg = None
            if there not in self.atlas.neighbours[here]:
                # A way through forbidden hexes comes last, so that the refusal can say why.
                tries = (self._plain(here, shut) for shut in (self.march.going.closed, ()))
                leg = next(filter(None, (it.path(self.atlas.number[there]) for it in tries)), None)
            path += [self.atlas.ids[it] for it in leg] if leg else [there]
        return path

    def _plain(self, start: str, shut: Iterable[str]) -> Search:
        march = self.march
        graph = march.ground.graph(march.t, self._paces, march.changes)
        return self._search(start, graph, _ANY_DISTANCE, shut)

    def _careful(self, paces: tuple[Pace, ...], budget: int) -> Search:
        march, start, size = self.march, self.march.force.start, len(self.atlas.ids)
        links, costs = march.ground.graph(march.t, paces, march.changes)
        if ends := [self.atlas.number[it] for it in self._dead_ends() if it != start]:
            costs = costs.copy()
            costs.reshape(-1, size, 6)[:, ends] = 0
        for check in march.going.checks:
            costs = costs.copy()
            for direction, there in enumerate(self.atlas.ring[start]):
                if there and next(check([there]), None):
                    costs[self.atlas.number[start] :: size, direction] = 0
        shut = (*march.going.closed, *march.going.whole_move)
        return self._search(start, (links, costs), budget, shut)

    def _search(self, start: str, graph: Graph, budget: int, shut: Iterable[str]) -> Search:
        t, (links, costs), size = self.march.t, graph, len(self.atlas.ids)
        enemy = t.held[t.enemy[self.march.force.side]]
        closed = np.zeros((len(links) // size, size), np.bool_)
        closed[:, [self.atlas.number[it] for it in (*enemy, *shut)]] = True
        starts, no_zone = np.array([self.atlas.number[start]], np.int32), np.zeros(len(links), "u1")
        return Search(size, *reach(starts, budget, links, costs, closed.ravel(), no_zone, 0))

    def _steps_to(self, hex: str) -> bool:
        near = hex in self.atlas.neighbours[self.march.force.start]
        return near and not next(self.march.objections([hex]), None)

    @cached_property
    def _searches(self) -> list[Search]:
        march = self.march
        found = [self._careful(self._paces, min(map(march.budget, march.paces)))]
        trail = tuple(filter(None, map(march.on_trail, self._paces)))
        if len(trail) == len(self._paces):
            budget = min(march.budget(id, TRAIL_BONUS) for id in march.paces)
            found.append(self._careful(trail, budget))
        return found

    def _dead_ends(self) -> Iterable[str]:
        t, traits = self.march.t, self.march.t.board.traits
        yield from self.march.going.deadly
        yield from (it for it in traits[c.BARRAGE.name] if slowing(t, t.get(c.BARRAGE, it)) < 1)
        slow = [id for id, dg in traits[c.DG.name].items() if slowing(t, f"dg{dg}") < 1]
        for id in (*slow, *traits[c.PINNED.name], *traits[c.SUPPRESSED.name]):
            if t.on_map(id):
                yield t.place(id)


@per_position
def routes_for(t: Field, force: Force) -> Routes:
    """One search serves the bot, the prompt and the check of the order."""
    return Routes(March(t, force))
