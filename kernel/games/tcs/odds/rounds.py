"""Close combat with every kind of fire, followed through both stacks at once.

An AT Roll can cost both sides a step, so the stacks cannot be laid out apart as a duel needs.
That makes this slower, and it is for small fights.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from typing import TypeVar

from ..field import Field
from . import volley as fires
from .approach import Attack, Pair
from .party import SURE, Stack, after_result, age, chances_of, deployed, struck, then
from .volley import Under, Volley

MOST_WORK = 40_000
"""How many ways of ending a round's fires are followed before a fight is given up as too large."""
T = TypeVar("T")
_Exchange = tuple[Under, Under]
_Fire = Callable[[Field, Volley, Under], dict[Under, Fraction]]
_Rolled = dict[tuple[Under, tuple[str, ...]], Fraction]


class TooLarge(Exception):
    pass


def assault_odds(attack: Attack) -> dict[str, Fraction]:
    rounds, waiting = _Rounds(attack), defaultdict(Fraction, attack.entering())
    ends = dict.fromkeys(("taken", "held", "emptied"), Fraction(0))
    ways: dict[Pair, dict[Pair, Fraction]] = {}
    unseen = list(waiting)
    for pair in unseen:
        if all(pair) and pair not in ways:
            ways[pair] = rounds.to_next_change(pair)
            unseen += ways[pair]
    for pair in sorted(ways, key=lambda it: age(it[0] + it[1])):
        chance = waiting.pop(pair)
        for after, part in ways[pair].items():
            waiting[after] += chance * part
    for (attackers, defenders), chance in waiting.items():
        ends["taken" if attackers else "held" if defenders else "emptied"] += chance
    return ends


def overrun_odds(attack: Attack) -> dict[str, Fraction]:
    """What becomes of the defenders, unless no vehicle is left to drive on (23.0)."""
    rounds, first = _Rounds(attack), attack.parties[1].first
    ends = dict.fromkeys(("cleared", "hurt", "unhurt", "stopped"), Fraction(0))
    for (attackers, defenders), chance in then(attack.entering(), rounds.fight).items():
        fate = "unhurt" if defenders == first else "hurt" if defenders else "cleared"
        ends[fate if any(it.drives for it in attackers) else "stopped"] += chance
    return ends


class _Rounds:
    def __init__(self, attack: Attack) -> None:
        self._attack, self._t, self._work = attack, attack.t, 0
        self._settled = cache(self._settle)

    def to_next_change(self, pair: Pair) -> dict[Pair, Fraction]:
        """A round that changes nothing is fought again. If none can, the attacker gives way."""
        found = then(self.fight(pair), lambda it: {self._at_rest(*it): SURE})
        if (same := found.pop(pair, Fraction(0))) == 1:
            return {((), pair[1]): SURE}
        return {after: chance / (1 - same) for after, chance in found.items()}

    def _at_rest(self, attackers: Stack, defenders: Stack) -> Pair:
        """Once a side is out, all that matters is whether the other is too."""
        if attackers and defenders:
            return deployed(attackers), deployed(defenders)
        first = self._attack.parties
        return attackers and first[0].first, defenders and first[1].first

    def fight(self, pair: Pair) -> dict[Pair, Fraction]:
        """22.0, step 6."""
        if not all(pair):
            return {pair: SURE}
        slow = [any(it.state for it in stack) for stack in pair]
        if slow[0] == slow[1]:
            return self._together(pair)
        first = slow.index(False)
        return then(self._in_turn(first, pair), partial(self._in_turn, 1 - first))

    def _in_turn(self, n: int, pair: Pair) -> dict[Pair, Fraction]:
        """One side's fires, with the enemy's morale checked after each."""
        if not all(pair):
            return {pair: SURE}
        t, own, found = self._t, pair[n], {pair[1 - n]: SURE}
        volley = self._attack.volley(own, pair[1 - n])

        def after(fire: _Fire, enemy: Stack) -> dict[Stack, Fraction]:
            return then(fire(t, volley, Under(enemy)), partial(self._settled, 1 - n, enemy))

        def after_rolls(enemy: Stack) -> dict[Pair, Fraction]:
            def settle(rolled: tuple[Under, tuple[str, ...]]) -> dict[Pair, Fraction]:
                left, stays = struck(own, rolled[1]), self._settled(1 - n, enemy, rolled[0])
                return {(it, left) if n else (left, it): chance for it, chance in stays.items()}

            return then(fires.at_rolls(t, volley, Under(enemy)), settle)

        for fire in (fires.area_fire, fires.point_fire):
            found = then(found, partial(after, fire))
        return self._counted(then(found, after_rolls))

    def _together(self, pair: Pair) -> dict[Pair, Fraction]:
        """Both fire as they stood. The attacker checks first, and may spare the defender his."""
        found = {(Under(pair[0]), Under(pair[1])): SURE}
        for n in (0, 1):
            volley = self._attack.volley(pair[n], pair[1 - n])
            found = then(found, partial(self._fire, n, cache(partial(self._all_of, volley))))

        def check(exchange: _Exchange) -> dict[Pair, Fraction]:
            under = exchange[1]
            return {
                (attackers, defenders): a * d
                for attackers, a in self._settled(0, pair[0], exchange[0]).items()
                for defenders, d in self._settled(
                    1, pair[1], under if attackers else Under(under.stack)
                ).items()
            }

        return then(self._counted(found), check)

    def _all_of(self, volley: Volley, under: Under) -> _Rolled:
        found = fires.area_fire(self._t, volley, under)
        found = then(found, partial(fires.point_fire, self._t, volley))
        return then(found, partial(fires.at_rolls, self._t, volley))

    def _fire(
        self, n: int, volley: Callable[[Under], _Rolled], exchange: _Exchange
    ) -> dict[_Exchange, Fraction]:
        own = exchange[n]

        def ending(rolled: tuple[Under, tuple[str, ...]]) -> dict[_Exchange, Fraction]:
            enemy, fallen = rolled
            left = Under(struck(own.stack, fallen), own.owed) if fallen else own
            return {(enemy, left) if n else (left, enemy): SURE}

        return then(volley(exchange[1 - n]), ending)

    def _settle(self, n: int, before: Stack, under: Under) -> dict[Stack, Fraction]:
        """A side's Morale Check, and then its Vehicle Morale."""
        party, found = self._attack.parties[n], {under.stack: SURE}
        if under.owed:
            result = partial(after_result, under.stack, is_overrun=self._attack.melee.is_overrun)
            results = party.checks(under.owed, under.stack).items()
            found = chances_of((result(it), ways) for it, ways in results)
        return then(found, partial(party.holds, before))

    def _counted(self, chances: dict[T, Fraction]) -> dict[T, Fraction]:
        self._work += len(chances)
        if self._work > MOST_WORK:
            raise TooLarge
        return chances
