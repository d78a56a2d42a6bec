"""Where the greedy bot moves: every hex gets a score, and each unit takes the best in reach."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from ...core.reach import reach
from . import components as c
from .components import Arm, Army, PhaseOrder, Side
from .force import Force
from .movement import has_moved, open_forces
from .routes import Routes
from .stacking import GUARDS_TURNS
from .theater import Theater
from .units import not_ready

_HORIZON = 250
_LIKELY_ROLL = 2


def distances(t: Theater, hexes: Sequence[str]) -> NDArray[np.int16]:
    """Movement points from the nearest of these hexes, if no enemy were in the way."""
    starts = np.array([t.atlas.number[hex] for hex in hexes], np.int32)
    costs = t.step_costs(t.get(c.SUPERIORITY) or Side.SOVIET, "cost", _LIKELY_ROLL)
    nowhere = np.zeros(len(t.atlas.ids), np.uint8)
    spent, _ = reach(starts, _HORIZON, t.ground.land_links, costs, nowhere > 0, nowhere, 0)
    return spent.clip(max=_HORIZON)


def objectives(t: Theater) -> list[str]:
    """The city hexes that the Soviets have still to take."""
    held = t.held[Side.NATO].cells
    return [hex for hex in t.ground.cities if held[t.atlas.number[hex]]]


def next_move(t: Theater, rng: Random) -> str | None:
    """Units are taken in order of id, so those before the last to move have chosen to stay."""
    last = min(open_forces(t)[-1]) if open_forces(t) else ""
    ground_scores = None
    for ids in _forces(t, last):
        if ground_scores is None:
            ground_scores = _soviet_scores(t) if t.phasing is Side.SOVIET else _nato_scores(t)
        start = t.place(ids[0])
        flying = t.units[ids[0]].arm is Arm.HELIBORNE and not t.under_air(t.phasing.enemy, start)
        routes = Routes(Force(t, ids, flying=flying))
        choices = np.flatnonzero(routes.reachable(_LIKELY_ROLL))
        if not len(choices):
            continue
        scores = ground_scores + _tactical_scores(t, ids)
        noise = np.random.default_rng(rng.getrandbits(32)).random(len(choices))
        best = choices[np.argmax(scores[choices] + noise)]
        if scores[best] > scores[t.atlas.number[start]] + 0.5:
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


def _soviet_scores(t: Theater) -> NDArray[np.float64]:
    targets = objectives(t)
    scores: NDArray[np.float64] = -0.6 * distances(t, targets) + 5 * t.atlas.mask(targets)
    if ruhr := [hex for hex in t.ground.ruhr if hex in targets]:
        scores -= 0.25 * distances(t, ruhr)
    return scores


def _nato_scores(t: Theater) -> NDArray[np.float64]:
    """Stand just short of the enemy in good cover, hold the cities he nears, retake the lost."""
    near = distances(t, t.occupied(Side.SOVIET)).astype(np.float64)
    cover = -t.ground.by_hex(t.charts["terrain"], "shift")
    ours = t.held[Side.NATO].array > 0
    cities = t.ground.is_city * np.where(ours, 5.0 * (near <= 16), 7.0)
    scores: NDArray[np.float64] = -0.25 * np.maximum(near - 4, 0) + cover + cities - 2 * ~ours
    return scores


def _tactical_scores(t: Theater, ids: Sequence[str]) -> NDArray[np.float64]:
    """Close in on stacks that can be beaten, and do not pile up."""
    side, atlas = t.phasing, t.atlas
    scores = np.zeros(len(atlas.ids))
    strength = dict.fromkeys(t.occupied(side), 0)
    for id in t.on_map(side):
        if id not in ids:
            strength[t.place(id)] += t.factors(id)[0]
            scores[atlas.number[t.place(id)]] -= 1.5
    if t.get(c.PHASE_ORDER) is PhaseOrder.FIGHT_MOVE and side is Side.NATO:
        return scores
    own, lure = sum(t.factors(id)[0] for id in ids), np.zeros(len(atlas.ids))
    for hex in t.occupied(side.enemy):
        helpers = sum(strength.get(it, 0) for it in atlas.neighbours[hex])
        defense = max(1, sum(t.factors(id)[1] for id in t.stack(hex)))
        shift = int(t.charts["terrain"].read(t.ground.terrain[hex], "shift"))
        if helpers / defense + shift < 6:
            # The Soviets have the numbers to count on others coming up.
            odds = (own + helpers) / defense + shift + (2 if side is Side.SOVIET else -1)
            for number in atlas.links[atlas.number[hex]].tolist():
                if number >= 0:
                    lure[number] = max(lure[number], min(odds, 5.0))
    return scores + lure
