"""Cases 19.1 and 19.2: electronic warfare."""

from collections.abc import Callable, Sequence

from attrs import frozen

from ....rules import Impossible, Number, Objections, Order, Refused, Working, owned
from ..battle import Battle
from ..components import Figure, Unit
from ..front import Front
from .counters import EW_SPENT

MOST_POINTS = 4


@frozen
class Jamming:
    allotment: Callable[[Front, Unit], Figure]
    """The points that a unit's formation has for this turn."""

    def part(self, t: Front) -> Number:
        def unless(so_far: Order, word: str) -> Objections:
            troops = t.troops_among(so_far.some("unit"))
            if not (points := int(word)):
                yield Impossible("19.2", "commit at least one point, or leave `ew` out")
            if points > MOST_POINTS:
                yield Refused("19.21", f"at most {MOST_POINTS} points go to one attack")
            if self._left(t, payer := self._payer(t, troops, points)) < points:
                allotted, who = self.allotment(t, payer), payer.formation or payer.id
                if allotted.value:
                    yield Refused("19.11", f"{who} has {self._left(t, payer)} EW Points left")
                else:
                    yield Refused(allotted.rule, f"{who} receives no EW Points on turn {t.turn}")

        return Number("ew", lambda _: range(1, MOST_POINTS + 1), unless, lead="ew", optional=True)

    async def jams(self, t: Front, battle: Battle, combat: Working) -> bool:
        if not battle.order.some("ew"):
            return False
        points, w = battle.order.number("ew"), Working()
        payer = self._payer(t, battle.troops, points)
        if len({t.units[id].formation for id in battle.troops}) > 1:
            w.rests_on("ew-pool")
        self.allotment(t, payer).count(w)
        w.count("19.23", f"points spent by {payer.formation}", points)
        alike = [face <= points for face in range(1, 7)]
        die = w.count("19.2", "die", await t.roll(battle.side, "jamming", battle.target, alike))
        works = combat.count("19.22", "the defender is jammed", die <= points)
        text = f"Jamming {'cuts' if works else 'fails to cut'} {battle.target} off from support."
        t.rule("jamming", battle.target, "jammed" if works else "failed", text, w, battle.order)
        formation = owned(battle.side, payer.formation)
        t.set(EW_SPENT, t.get(EW_SPENT, formation) + points, formation)
        return works

    def _left(self, t: Front, unit: Unit) -> int:
        spent = t.get(EW_SPENT, owned(unit.side, unit.formation))
        return max(0, self.allotment(t, unit).value - spent)

    def _payer(self, t: Front, troops: Sequence[str], points: int) -> Unit:
        """19.11: the first attacker whose formation can pay it all, or else the nearest to it."""
        return max((t.units[id] for id in troops), key=lambda it: min(self._left(t, it), points))
