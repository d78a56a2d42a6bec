"""29.9: the routes that a helicopter may fly."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .....core.reach import UNREACHED, path_to, reach
from .....rules import HEX, Impossible, Objections, Order, Path, Refused
from ... import components as c
from ...field import Field, per_position, per_roster
from ...going import guarded
from ...zones import zone_of
from ..others import HELICOPTER, of_type
from ..sides import NATO

_DETOUR = 4
"""How many hexes a suggested route adds to save one step in an enemy fire zone."""
_Search = tuple[NDArray[np.int16], NDArray[np.int32]]


@per_roster
def _edge_of(t: Field, side: str) -> Sequence[str]:
    """The west edge for NATO, and the east for the Soviets."""
    lines = {hex: t.atlas.cell[hex].line for hex in t.atlas.ids}
    last = (min if side == NATO.side else max)(lines.values())
    return [hex for hex, line in lines.items() if line == last]


class Flight:
    """One helicopter's routes, as things stand. Off the map, its first hex is on its edge."""

    def __init__(self, t: Field, id: str) -> None:
        self.t, self.id, self.side = t, id, t.side(id)
        self.base = t.place(id) if t.on_map(id) else ""
        self.first = t.atlas.neighbours[self.base] if self.base else _edge_of(t, self.side)

    @cached_property
    def costs(self) -> dict[str, int]:
        """Of each hex that a suggested route reaches."""
        spent = self._outward[0].tolist()
        return {hex: it for hex, it in zip(self.t.atlas.ids, spent, strict=True) if it != UNREACHED}

    def through(self, waypoints: Sequence[str]) -> list[str]:
        """Join the waypoints that are not adjacent by the safest way."""
        path: list[str] = []
        for hex in waypoints:
            if hex in (self.t.atlas.neighbours[path[-1]] if path else self.first):
                path.append(hex)
            elif path:
                path += self._way(self._search([path[-1]]), hex)[1:] or [hex]
            else:
                path += self._way(self._outward, hex) or [hex]
        return path

    def objections(self, path: Sequence[str]) -> Objections:
        t = self.t
        if path[0] not in self.first:
            start = f"from {self.base}" if self.base else "from its own edge of the map"
            yield Impossible("29.9", f"{self.id} has no way to {path[0]} {start}")
        for here, there in pairwise(path):
            if there not in t.atlas.neighbours[here]:
                yield Impossible("29.9", f"there is no way from {here} to {there}")
        for hex in path:
            if hex in t.held[t.enemy[self.side]]:
                yield Impossible("29.9", f"the enemy holds {hex}")
        for hex in path:
            if t.get(c.ON_FIRE, hex):
                yield Refused("8.7.1", f"{hex} is on fire")

    @cached_property
    def _closed(self) -> set[str]:
        t = self.t
        return {*t.held[t.enemy[self.side]], *t.having(c.ON_FIRE), *guarded(t, self.side)}

    @cached_property
    def _outward(self) -> _Search:
        return self._search([it for it in self.first if it not in self._closed])

    def _search(self, starts: Sequence[str]) -> _Search:
        t, atlas = self.t, self.t.atlas
        numbers = np.array([atlas.number[it] for it in starts], np.int32)
        steps = np.ones(atlas.links.shape, np.uint8)
        zone = zone_of(t, t.enemy[self.side]).astype(np.uint8)
        closed = atlas.mask(self._closed)
        return reach(numbers, UNREACHED, atlas.links, steps, closed, zone, _DETOUR // 2)

    def _way(self, search: _Search, hex: str) -> list[str]:
        """Its start included."""
        atlas, (spent, came_from) = self.t.atlas, search
        if spent[end := atlas.number[hex]] == UNREACHED:
            return []
        path = path_to(end, came_from)
        return [atlas.ids[it] for it in (came_from.item(path[0]) if path else end, *path)]


@per_position
def flight_of(t: Field, id: str) -> Flight:
    return Flight(t, id)


def route_part(t: Field) -> Path:
    """`to HEX...`, after the part `helicopter`."""

    def flight(order: Order) -> Flight:
        return flight_of(t, order.one("helicopter"))

    def fill(order: Order, waypoints: Sequence[str]) -> Sequence[str]:
        is_helicopter = order.one("helicopter") in of_type(t, HELICOPTER)
        return flight(order).through(waypoints) if is_helicopter else waypoints

    return Path(
        "path",
        HEX,
        lambda order: list(flight(order).costs),
        lead="to",
        way_to=lambda order, hex: flight(order).through([hex]),
        fill=fill,
        check=lambda order: flight(order).objections(order.some("path")),
    )
