"""An assault of Area Fire alone, laid out as a duel for the core. It may be of any size."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.duel import BROKEN, FIRST, KILLED, NO_BLOW, Duellist, duel_odds
from ....rules import Working
from ..charts import FIRE_RESULTS
from ..field import Field
from ..fire import area_shot, exposed
from ..units import ids_of
from .approach import Attack
from .party import WAYS, Owed, Stack, after_result, age, deployed, fire_results, wounded


class _Arms(NamedTuple):
    """Whether infantry fire, and whether any firer is Low-Trajectory."""

    infantry: bool
    low: bool


_Blow = tuple[int, _Arms]
"""A column of the Fire Table, and who fires on it."""
_DEPLOYING = -1, _Arms(False, False)
"""A blow that does no harm and yet is no stalemate, as the side may fire when it has deployed."""


def chance_of_taking(t: Field, ids: Sequence[str], hex: str) -> float:
    """From the numba core. It reads the attacker's secrets, and takes the enemy's as 0."""
    attacker, defender, opening = Model(t, ids, hex, blind=True).duel()
    start = np.zeros((len(attacker.slow), len(defender.slow)))
    for pair, chance in opening.items():
        start[pair] = chance
    return float(duel_odds(attacker, defender, start)[0])


class Model:
    def __init__(
        self, t: Field, ids: Sequence[str], hex: str, *, by_road: bool = True, blind: bool = False
    ) -> None:
        self.t, self.attack = t, Attack(t, ids, hex, by_road=by_road, aimed=False, blind=blind)
        self._after = cache(self._after_result)

    def duel(self) -> tuple[Duellist, Duellist, dict[tuple[int, int], Fraction]]:
        entering, defenders = self.attack.entering(), self.attack.parties[1].first
        starts = [it for it, _ in entering if it]
        stacks = self._reachable(0, starts), self._reachable(1, [defenders])
        blows: tuple[dict[_Blow, int], ...] = ({}, {})
        struck = [self._blows(stacks[n], stacks[1 - n], blows[n]) for n in (0, 1)]
        attacker, defender = (self._duellist(n, stacks[n], struck[n], blows[1 - n]) for n in (0, 1))
        opening = {
            (stacks[0].get(it, BROKEN), stacks[1][defenders]): chance
            for (it, _), chance in entering.items()
        }
        return attacker, defender, opening

    def _after_result(self, n: int, stack: Stack, result: int, arms: _Arms) -> Counter[Stack | int]:
        """Of 36 morale rolls, how many leave a stack in each state after a Fire Table result."""
        targets, found = tuple(exposed(stack, arms.infantry)), Counter[Stack | int]()
        if not result or not targets:
            return Counter({stack: WAYS})
        if not (left := wounded(stack, ids_of(targets), result - 1)):
            return Counter({KILLED: WAYS})
        owed = Owed(stack, targets, self.t.ground.cover[self.attack.melee.hex], arms.low)
        for rolled, ways in self.attack.parties[n].checks(owed, left).items():
            found[after_result(left, rolled) or BROKEN] += ways
        return found

    def _reachable(self, n: int, starts: Sequence[Stack]) -> dict[Stack, int]:
        """Every state that a side may come to, numbered so that none leads to an earlier."""
        enemy = self.attack.parties[1 - n].first
        arms = {_Arms(it.is_infantry, not it.unit.is_high_trajectory) for it in enemy}
        if len(arms) > 1:
            arms.add(_Arms(False, True))
        fires = [(result, it) for it in sorted(arms) for result in range(1, len(FIRE_RESULTS))]
        found, queue = dict.fromkeys(starts), list(starts)
        for stack in queue:
            for it in (
                deployed(stack),
                *(it for fire in fires for it in self._after(n, stack, *fire)),
            ):
                if not isinstance(it, int) and it not in found:
                    found[it] = None
                    queue.append(it)
        return {stack: number for number, stack in enumerate(sorted(found, key=age), FIRST)}

    def _blows(
        self, own: dict[Stack, int], enemy: dict[Stack, int], blows: dict[_Blow, int]
    ) -> NDArray[np.int64]:
        struck = np.full((len(own) + FIRST, len(enemy) + FIRST), NO_BLOW, np.int64)
        for ours, row in own.items():
            idle = _DEPLOYING if deployed(ours) != ours else None
            for theirs, column in enemy.items():
                if blow := self._blow(ours, theirs) or idle:
                    struck[row, column] = blows.setdefault(blow, len(blows) + 1)
        return struck

    def _blow(self, own: Stack, enemy: Stack) -> _Blow | None:
        volley = self.attack.volley(own, enemy)
        if not volley.area:
            return None
        shot = area_shot(self.t, volley.area, enemy, volley.aim, Working())
        arms = _Arms(any(it.is_infantry for it in volley.area), shot.low_trajectory)
        return (shot.column, arms) if shot.column >= 0 else None

    def _duellist(
        self,
        n: int,
        stacks: dict[Stack, int],
        struck: NDArray[np.int64],
        suffered: dict[_Blow, int],
    ) -> Duellist:
        size = len(stacks) + FIRST
        fates = np.zeros((size, len(suffered) + 1, size), np.int64)
        fates[np.arange(size), NO_BLOW, np.arange(size)] = WAYS**2
        for (column, arms), blow in suffered.items():
            for result, ways in fire_results(self.t, column).items():
                for stack, number in stacks.items():
                    for after, count in self._after(n, stack, result, arms).items():
                        following = after if isinstance(after, int) else stacks[after]
                        fates[number, blow, following] += ways * count
        slow = np.array([False] * FIRST + [any(it.state for it in stack) for stack in stacks])
        rested = np.array([KILLED, BROKEN, *(stacks[deployed(it)] for it in stacks)], np.int64)
        return Duellist(struck, fates, slow, rested)
