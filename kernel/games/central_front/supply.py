"""Section 11 and Case 9.2: supply, and the Friction Point Removal Segment."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...core.trace import NO_LINE, trace
from ...rules import Working
from . import components as c
from .components import EXHAUSTED, Arm, Box, Figure, Side
from .front import Front
from .ground import NO_BRIDGE


class Lines:
    """One side's supply lines, as the board stands."""

    def __init__(self, t: Front, side: Side) -> None:
        atlas, enemy = t.atlas, side.enemy
        self.t = t
        self.sources = t.exclusive.sources(t, side)
        open_sources = (it for it in self.sources.hexes if t.get(c.EXITED_BY, it) is not enemy)
        self._goals = atlas.mask(open_sources)  # 11.14
        self._barred = (t.present[enemy].array > 0) | atlas.mask(t.exclusive.no_supply(t, side))
        self._zone = t.zone[enemy].array > 0
        self._screened = atlas.mask(t.place(id) for id in t.on_map(side) if t.units[id].has_zone)
        unbridged = t.ways.array.reshape(-1, 6) & NO_BRIDGE
        self._links = np.where(unbridged, np.int32(-1), t.ground.links)  # 11.12

    def reach(self, id: str, w: Working) -> bool:
        t, hex = self.t, self.t.place(id)
        if hex == Box.OFF_MAP:
            w.rests_on("offmap-heli")
            return w.count("11.0", "in supply, being off the map", True)
        t.ground.crossed([hex], w)
        if (found := self._source_for(hex, self._screened)) != NO_LINE:
            return w.count(self.sources.rule, f"a supply line to {t.atlas.ids[found]}", True)
        if self._source_for(hex, t.present[t.units[id].side].array > 0) != NO_LINE:
            w.rests_on("supply-negation")
        return w.count("11.1", f"a supply line to {self.sources.words}", False)

    def _source_for(self, hex: str, screened: NDArray[np.bool_]) -> int:
        """11.11: `screened` are the hexes where friends cancel an enemy zone."""
        t, closed = self.t, self._barred | (self._zone & ~screened)
        return trace(t.atlas.number[hex], self._links, self._goals, closed, t.ground.is_swamp)


async def recovery_segment(t: Front) -> bool:
    for side in Side:
        lines = Lines(t, side)
        for id in (*t.on_map(side), *t.friends(side, Box.OFF_MAP)):
            if t.level(id):
                _recover(t, id, lines)
    return True


def _recover(t: Front, id: str, lines: Lines) -> None:
    w = Working()
    before = w.count("9.32", "FP level", t.level(id))
    is_supplied = partial(lines.reach, id, w)
    shed = t.exclusive.recovery(t, id, is_supplied) or _usual(t, id, is_supplied())
    level = max(0, before - shed.count(w))
    if level == before:
        t.rule("recovery", id, "none", f"{id} keeps its {level} FP: {shed.what}.", w)
    else:
        t.rule("recovery", id, str(level), f"{id} recovers from {before} FP to {level}.", w)
    t.set(c.FRICTION, level, id)
    t.set(c.FLIPPED, level >= EXHAUSTED, id)  # 9.35


def _usual(t: Front, id: str, is_supplied: bool) -> Figure:
    if not is_supplied:
        return Figure("11.0", "out of supply", 0)
    match t.units[id].arm:
        case Arm.ARTILLERY:
            return Figure("10.31", "FP's removed", 2, "gun-recovery")
        case Arm.HELICOPTER:
            return Figure("10.55", "FP's removed", 1)
        case _:
            return Figure("9.2", "FP's removed", 1)
