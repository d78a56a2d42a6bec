"""6.3c: where Unassigned units may not end a move. It reads their side's secrets."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ...rules import Objections, Refused
from . import components as c
from .field import Field
from .spotting import Lookout
from .units import Troop

RALLY_RADIUS = 5


class _Tether(NamedTuple):
    """What holds one Unassigned unit back."""

    id: str
    began: str
    rally: str
    gap: int
    """Between those two hexes."""
    passed: tuple[str, ...]
    """The hexes of its move so far."""
    may_leave: bool


class Tethers:
    """Those of a stack in `start`. `began` has where each of it, riders too, began the phase."""

    def __init__(
        self, t: Field, troops: Sequence[Troop], start: str, began: Mapping[str, str]
    ) -> None:
        self._t, self._troops = t, troops
        self._all: list[_Tether] = []
        for id in filter(t.is_unassigned, began if start else ()):
            first = began[id] if began[id] in t.atlas else start
            rally = t.get(c.RALLY, id) or first
            gap = t.ground.distance(first, rally)
            passed = (*t.get(c.PASSED, id).split(), start)
            self._all.append(_Tether(id, first, rally, gap, passed, t.get(c.PRELIMINARY, id)))

    def __bool__(self) -> bool:
        return bool(self._all)

    def allow(self, end: str, way_to: Callable[[str], Sequence[str]]) -> bool:
        """Whether `against` has nothing to say. The way is found only if it matters."""
        straying = self._straying(end)
        if any(self._goes_farther(it, end) for it in straying):
            return False
        ways = {(it.began, it.passed) for it in straying}
        return not any(self._lookout.closes_on(at, (*passed, *way_to(end))) for at, passed in ways)

    def against(self, path: Sequence[str]) -> Objections:
        straying, end = self._straying(path[-1]), path[-1]
        for it in straying:
            if self._goes_farther(it, end):
                # The reason is public if the mistake stands, so it does not say where that is.
                reason = f"{it.id} is Unassigned, and {end} is farther from its Rally Point"
                yield Refused("6.3c", reason)
        for (began, passed), id in {(it.began, it.passed): it.id for it in straying}.items():
            if enemy := self._lookout.closes_on(began, (*passed, *path)):
                reason = f"{id} is Unassigned, and may not close on the enemy in {enemy}"
                yield Refused("6.3c", reason)

    def _straying(self, end: str) -> list[_Tether]:
        """Those that have not both begun and ended near their Rally Points."""
        distance = self._t.ground.distance
        return [it for it in self._all if max(it.gap, distance(end, it.rally)) > RALLY_RADIUS]

    def _goes_farther(self, tether: _Tether, end: str) -> bool:
        return not tether.may_leave and self._t.ground.distance(end, tether.rally) > tether.gap

    @cached_property
    def _lookout(self) -> Lookout:
        return Lookout(self._t, self._troops)
