"""Where a stack can go, and by which way. The search is the numba core's."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...core.reach import UNREACHED, path_to, reach
from .force import Force

_ANY_DISTANCE = 4000
_Search = tuple[NDArray[np.int16], NDArray[np.int32]]
"""By hex number, the half points spent and the hex that it is reached from."""


class Routes:
    def __init__(self, force: Force) -> None:
        self.force, self.t = force, force.t

    @cached_property
    def destinations(self) -> list[str]:
        force, atlas = self.force, self.t.atlas
        if any(force.cannot_form()):
            return []
        found = {atlas.ids[it] for it in np.flatnonzero(self._affordable[0] != UNREACHED).tolist()}
        if force.is_fresh:  # 20.0c
            beside = (it for it in atlas.neighbours[force.start] if it not in found)
            found.update([it for it in beside if not any(force.cannot_cross([it]))])
        found.discard(force.start)
        if force.tethers:
            return [it for it in sorted(found) if force.tethers.allow(it, self.way_to)]
        return sorted(found)

    def way_to(self, hex: str) -> list[str]:
        return self._way(self._affordable, hex)

    def through(self, waypoints: Sequence[str]) -> list[str]:
        """Join the waypoints that are not adjacent by the cheapest way."""
        path: list[str] = []
        for here, there in zip((self.force.start, *waypoints), waypoints, strict=False):
            is_step = there == here or there in self.t.atlas.neighbours[here]
            path += [there] if is_step else self._way(self.search(here), there)
        return path

    def search(
        self, start: str, halves: int = _ANY_DISTANCE, *, past_enemy: bool = False
    ) -> _Search:
        t, atlas = self.t, self.t.atlas
        closed = atlas.mask(() if past_enemy else t.occupied(self.force.side.enemy))
        starts, no_zone = np.array([atlas.number[start]], np.int32), np.zeros(len(closed), np.uint8)
        return reach(starts, halves, atlas.links, self._step_costs(), closed, no_zone, 0)

    @cached_property
    def _affordable(self) -> _Search:
        force = self.force
        return self.search(force.start, max(0, int(2 * min(map(force.left, force.troops)))))

    def _way(self, search: _Search, hex: str) -> list[str]:
        """A hex that was not reached is left as one step, for the objections to judge."""
        atlas, (spent, came_from) = self.t.atlas, search
        if spent[atlas.number[hex]] == UNREACHED:
            return [hex]
        return [atlas.ids[it] for it in path_to(atlas.number[hex], came_from)]

    def _step_costs(self) -> NDArray[np.uint8]:
        """Each step at the stack's dearest rate."""
        t, force, now = self.t, self.force, self.t.conditions
        if (key := ("step costs", *force.gaits, force.by_road)) not in now.memo:
            each = np.array([t.ground.costs(it, force.by_road) for it in force.gaits])
            extra = 2 * t.atlas.mask(now.smoke) + 4 * t.atlas.mask(now.mines)
            costs = (each.max(axis=0) + extra[t.atlas.links]) * each.all(axis=0)
            now.memo[key] = costs.astype(np.uint8)
        found: NDArray[np.uint8] = now.memo[key]
        return found
