"""Where the greedy bot moves: every hex gets a score, and each unit takes the best in reach."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from ...core.reach import reach
from . import components as c
from .charts import COST
from .components import SATELLITES, Arm, Army, PhaseOrder, Side
from .force import FLIGHT_LIMIT, Force, has_moved, open_forces
from .routes import Routes
from .stacking import GUARDS_TURNS, halves
from .theater import Theater
from .units import not_ready

Scores = NDArray[np.float64]

_HORIZON = 250
_LIKELY_ROLL = 2
_COLUMN = 24
"""The points that most divisions have in column (12.21)."""
_ZONE_DELAY = 3
"""More than 9.3 charges, since a zone also breaks up a column."""


def distances(t: Theater, hexes: Sequence[str], screen: NDArray[np.uint8] | None = None) -> Scores:
    """Movement points from the nearest of these hexes, slowed only by the zones in `screen`."""
    starts = np.array([t.atlas.number[hex] for hex in hexes], np.int32)
    costs = t.step_costs(t.get(c.SUPERIORITY) or Side.SOVIET, COST, _LIKELY_ROLL)
    nowhere = np.zeros(len(t.atlas.ids), np.uint8)
    zone = nowhere if screen is None else screen
    spent, _ = reach(starts, _HORIZON, t.ground.land_links, costs, nowhere > 0, zone, _ZONE_DELAY)
    return np.array(np.minimum(spent, _HORIZON), np.float64)


def objectives(t: Theater) -> list[str]:
    """The city hexes that the Soviets have still to take."""
    return t.ground.where(t.ground.is_city & t.held[Side.NATO].mask)


def vitals(t: Theater) -> list[str]:
    """What NATO can least spare: the Ruhr (4.4), the Rhine (4.6) and Frankfurt (10.13)."""
    ground = t.ground
    return [*ground.ruhr, *ground.west_bank, *filter(None, [ground.frankfurt])] or ground.cities


def next_move(t: Theater, rng: Random) -> str | None:
    """Units are taken in order of id, so those before the last to move have chosen to stay."""
    last = min(forces[-1]) if (forces := open_forces(t)) else ""
    plan = _Offensive(t) if t.phasing is Side.SOVIET else _Defensive(t)
    for ids in _forces(t, last):
        start = t.place(ids[0])
        flying = t.units[ids[0]].arm is Arm.HELIBORNE and not t.under_air(t.phasing.enemy, start)
        routes = Routes(Force(t, ids, flying=flying))
        choices = np.flatnonzero(routes.reachable(_LIKELY_ROLL))
        if not len(choices):
            continue
        scores = plan.scores(ids)
        noise = np.random.default_rng(rng.getrandbits(32)).random(len(choices))
        best = choices[np.argmax(scores[choices] + noise)]
        if scores[best] > scores[t.atlas.number[start]] + 1:
            path = routes.to(t.atlas.ids[best])
            return " ".join(("fly" if flying else "move", *ids, "to", *path))
    return None


def _forces(t: Theater, after: str) -> Iterator[list[str]]:
    def ready(id: str) -> bool:
        return not has_moved(t, id) and not next(not_ready(t, id, ""), None)

    def is_guards(id: str) -> bool:
        return t.units[id].army is Army.EIGHTH_GUARDS and t.turn <= GUARDS_TURNS

    for id in filter(ready, (id for id in t.on_map(t.phasing) if id > after)):
        # 5.7 rewards the 8th Guards for keeping together.
        yield [
            it
            for it in t.stack(t.place(id))
            if it == id or (is_guards(id) and is_guards(it) and ready(it))
        ]


class _Plan:
    """What both sides weigh: closing in on stacks that can be beaten, and not piling up."""

    def __init__(self, t: Theater) -> None:
        self.t = t
        self.foes = np.flatnonzero(t.load[t.phasing.enemy].array)
        self.attack = self._strength(t.phasing, 0)
        self.defense = np.maximum(self._strength(t.phasing.enemy, 1)[self.foes], 1)

    def _strength(self, side: Side, factor: int) -> Scores:
        """A side's attack or defense in each hex, and a spare cell for the -1 of a missing link."""
        t, ids = self.t, self.t.on_map(side)
        hexes = np.array([t.atlas.number[t.board.places[id]] for id in ids], np.intp)
        factors = [t.factors[id][factor] for id in ids]
        return np.bincount(hexes, factors, len(t.atlas.ids) + 1).astype(np.float64)

    def lure(self, ids: Sequence[str], hope: float) -> Scores:
        """The best odds to be had from each hex, counting on `hope` columns from elsewhere."""
        t, sides = self.t, self.t.ground.land_links[self.foes]
        own, start = sum(t.factors[id][0] for id in ids), t.atlas.number[t.place(ids[0])]
        helpers = (self.attack[sides] - own * (sides == start)).sum(axis=1)
        so_far = helpers / self.defense - t.cover[self.foes]
        odds = np.minimum(so_far + own / self.defense + hope, 5) * (so_far < 5)
        lure = np.zeros(len(self.attack))
        np.maximum.at(lure, sides, (odds * (1 + 0.5 * t.ground.is_city[self.foes]))[:, None])
        return lure[:-1]

    def others(self, ids: Sequence[str]) -> Scores:
        """The friendly divisions in each hex, apart from these."""
        t = self.t
        load = t.load[t.phasing].array / 2
        load[t.atlas.number[t.place(ids[0])]] -= halves(t, ids) / 2
        return load


class _Offensive(_Plan):
    """Make for the cities and the Ruhr, and fall on whatever stands in the way."""

    def __init__(self, t: Theater) -> None:
        super().__init__(t)
        targets = objectives(t)
        self.pull = 6 * t.atlas.mask(targets) - 0.4 * distances(t, targets)
        if ruhr := [hex for hex in t.ground.ruhr if hex in targets]:
            self.pull -= 0.2 * distances(t, ruhr)

    def scores(self, ids: Sequence[str]) -> Scores:
        t, others = self.t, self.others(ids)
        # 13.18 makes the satellites a risk in battle, so they guard the rear.
        if t.units[ids[0]].nation in SATELLITES and (posts := self._open_to_raids(others)):
            return 3 * t.atlas.mask(posts) - distances(t, posts)
        return self.pull + 1.5 * self.lure(ids, hope=1.5) - 0.5 * others

    def _open_to_raids(self, others: Scores) -> list[str]:
        t, number = self.t, self.t.atlas.number
        bases = t.hexes_of(t.on_map(Side.NATO, Arm.HELIBORNE))
        return [
            hex
            for hex in t.ground.cities
            if t.held[Side.SOVIET].cells[number[hex]] and not others[number[hex]]
            if any(t.atlas.distance(hex, base) <= FLIGHT_LIMIT for base in bases)
        ]


class _Defensive(_Plan):
    """Plug the quickest way to the vitals, hold the cities in danger, and retake the lost."""

    def __init__(self, t: Theater) -> None:
        super().__init__(t)
        self.enemy = t.occupied(Side.SOVIET)
        near, self.depth = distances(t, self.enemy), distances(t, vitals(t))
        ours = t.held[Side.NATO].mask
        self.prizes = t.ground.is_city * np.where(ours, 3.0 * (near <= _COLUMN), 6.0)
        self.prizes += 4 * (self.depth == 0) * (t.ground.is_city | ~ours) * (near <= _COLUMN)
        self.ground = t.cover - 0.15 * np.maximum(near - 6, 0) - 0.1 * self.depth - ~ours

    def scores(self, ids: Sequence[str]) -> Scores:
        t, others = self.t, self.others(ids)
        # The line as it would be without this force shows where the force is needed.
        screen = t.zone[Side.NATO].array.copy()
        if not others[start := t.atlas.number[t.place(ids[0])]]:
            screen[t.ground.around[start]] -= 1
        screen |= others > 0
        way = distances(t, self.enemy, screen) + self.depth
        scores: Scores = self.ground + self.prizes * (others == 0) - 1.5 * (screen > 0) - others
        scores -= 0.25 * np.minimum(way - way.min(), _COLUMN)
        scores -= t.zone[Side.SOVIET].array
        if t.get(c.PHASE_ORDER) is PhaseOrder.MOVE_FIGHT:
            scores += self.lure(ids, hope=-1)
        return scores
