"""The odds that the engine cannot play out: an assault to the end, and a Morale Check by itself.

An assault is laid out as a duel, with the same functions that resolve one in play.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.duel import BROKEN, FIRST, KILLED, NO_BLOW, Duellist, duel_odds, exact_duel_odds
from ...rules import HEX, Flag, Form, Impossible, Number, Objections, Odds, OneOf, Order, Working
from ...rules.parsing import parse, words_of
from . import components as c
from .actions import action_question
from .barrage import barrage_shot
from .charts import D66, FIRE_COLUMNS, MORALE_RESULTS, Cover
from .components import Side, Target
from .field import Field
from .fire import Aim, Shot, area_shot, exposed, mine_shot
from .hazards import MINE_STRENGTH
from .losses import Check, after_hit, is_platoon, nearest_battalions, share
from .melee import Melee, area_firers, may_deploy, worsened
from .morale import Result, checkers, morale_column, pinned
from .overwatch import Cycle, Reply, Trigger
from .sequence import suppose
from .units import Category, Ride, State, Troop, ids_of

OUTCOMES = ("taken", "held", "emptied")
ASSUMED = (
    "the defenders make every Area Fire that they can as Final Overwatch",
    "every unit makes Area Fire, and none makes Point Fire or AT Rolls",
    "each loss is taken from the largest unit, the first by id of equals",
    "units deploy after the first round, and stand rather than flee when Suppressed again",
    "no Vehicle Morale Check fails, and a retreat draws no fire that reaches the hex",
)
Stack = tuple[Troop, ...]
Blow = tuple[int, bool, bool]
"""A column, whether infantry fire, and whether any firer is Low-Trajectory."""
_WAYS = len(D66)


class _Hit(NamedTuple):
    """What matters about a fire, once its result is known."""

    infantry: bool
    low: bool
    cover: Cover
    inside: bool
    """Whether it comes in a round. On the way in, any morale result ends the assault."""


def quote(t: Field, text: str) -> Odds | None:
    words = words_of(text)
    if words[0] == "morale":
        return _morale_odds(t, words)
    if words[0] != "assault":
        return None
    assumed = suppose(t, text)
    form = action_question(t).form("assault")
    assert form
    order = _judged(t, form, words)
    model = Model(t, order.some("unit"), order.one("hex"))
    attacker, defender, opening = model.duel()
    chances = zip(OUTCOMES, exact_duel_odds(attacker, defender, opening), strict=True)
    return _odds(
        t,
        {name: it for name, it in chances if it},
        model.working,
        *filter(None, [assumed]),
        *ASSUMED,
    )


def chance_of_taking(t: Field, ids: Sequence[str], hex: str) -> float:
    """From the numba core. It reads the attacker's secrets, and takes the enemy's as 0."""
    attacker, defender, opening = Model(t, ids, hex, blind=True).duel()
    start = np.zeros((len(attacker.slow), len(defender.slow)))
    for pair, chance in opening.items():
        start[pair] = chance
    return float(duel_odds(attacker, defender, start)[0])


def _judged(t: Field, form: Form, words: list[str]) -> Order:
    order = parse(t, form, words)
    for objection in form.objections(order):
        raise objection
    return order


def _odds(t: Field, outcomes: dict[str, Fraction], w: Working, *assumed: str) -> Odds:
    return Odds(outcomes, tuple(w.steps), assumed, tuple(w.readings), t.stand_ins(w))


def _morale_odds(t: Field, words: list[str]) -> Odds:
    def no_one(_: Order, hex: str) -> Objections:
        if not any(it.unit.morale is not None for side in Side for it in t.at(hex, side)):
            yield Impossible("17.0a", f"no unit in {hex} checks morale")

    losses = Number("steps", lambda _: range(10), lead="losing", optional=True)
    hexes = OneOf("hex", HEX, lambda _: t.atlas.ids, no_one)
    form = Form("morale", "17.2", hexes, losses, Flag("cross-fire"), Flag("high-trajectory"))
    order, w = _judged(t, form, words), Working()
    hex, lost = order.one("hex"), int("".join(order.some("steps")) or 0)
    stack = tuple(it for side in Side for it in t.at(hex, side))
    how = order.flag("cross-fire"), not order.flag("high-trajectory")
    shot = Shot(
        hex, stack[0].unit.side, 0, 0, tuple(exposed(stack, False)), t.ground.cover[hex], w, *how
    )
    left = _wounded(stack, ids_of(shot.targets), lost)
    if not left:
        raise Impossible("10.0e", f"that would leave nothing in {hex}")
    column = _Side(t, stack).morale(Check(shot, stack), left, w)
    ways = Counter(t.tables.results("morale", column)) if column else {Result.NONE: _WAYS}
    outcomes = {MORALE_RESULTS[result]: Fraction(n, _WAYS) for result, n in sorted(ways.items())}
    return _odds(t, outcomes, w, *[ASSUMED[2]] * bool(lost))


def _wounded(stack: Stack, ids: Sequence[str], number: int) -> Stack:
    """10.0f, 10.0g."""
    now = {it.id: it for it in stack}

    def take(among: Sequence[str], steps: int) -> None:
        for _ in range(steps):
            largest = max((now[id] for id in among), key=lambda it: it.size)
            if largest.steps:
                now[largest.id] = after_hit(largest)

    take(ids, number if ids else 0)
    for hosts in dict.fromkeys(it.hosts for it in stack if it.hosts):
        had = sum(it.steps for it in stack if it.id in hosts)
        aboard = [it.id for it in stack if it.hosts == hosts]
        lost = had - sum(now[id].steps for id in hosts if id in now)
        take(aboard, share(sum(now[id].steps for id in aboard), lost, had))
    return tuple(it for it in now.values() if it.steps)


class _Side:
    """One stack, and all that fire can make of it."""

    def __init__(self, t: Field, stack: Stack, blind: bool = False) -> None:
        self.t, self.first, self.blind = t, stack, blind
        self.after = cache(self._after)

    def morale(self, check: Check, left: Stack, w: Working) -> int:
        """The column, or 0 if nobody checks."""
        t, candidates = self.t, checkers(check, {it.id: it.steps for it in left})
        if not candidates:
            return 0
        thirds: Counter[str] = Counter()
        for it in self.first:
            if it.id not in ids_of(left) and it.unit.category is not Category.VEHICLE:
                thirds[t.box_of(it.id) or self._adopted_by(it, left)] += 3 if is_platoon(it) else 1
        raised = {
            box: (n + (0 if self.blind else t.get(c.OTHER_LOSSES, box))) // 3
            for box, n in thirds.items()
            if box
        }
        return morale_column(t, check, candidates, left, w, raised, self.blind)

    def _adopted_by(self, dead: Troop, left: Stack) -> str:
        beside = (self.t.box_of(it.id) for it in left if it.unit.category is not Category.VEHICLE)
        return min(filter(None, beside), default="") or (*nearest_battalions(self.t, dead), "")[0]

    def _after(self, stack: Stack, result: int, shot: _Hit) -> Counter[Stack | int]:
        """Of 36 morale rolls, how many leave the stack in each state after a Fire Table result."""
        if not result:
            return Counter({stack: _WAYS})
        t, hex, targets = self.t, stack[0].hex, exposed(stack, shot.infantry)
        if not (left := _wounded(stack, ids_of(targets), result - 1)):
            return Counter({KILLED: _WAYS})
        w = Working()
        fire = Shot(hex, stack[0].unit.side, 0, 0, tuple(targets), shot.cover, w, False, shot.low)
        column = self.morale(Check(fire, stack), left, w)
        found: Counter[Stack | int] = Counter()
        rolls = Counter(t.tables.results("morale", column)) if column else {0: _WAYS}
        for rolled, ways in rolls.items():
            is_stopped = rolled and not shot.inside
            found[BROKEN if is_stopped else _shaken(left, worsened(left, Result(rolled)))] += ways
        return found

    def fate(self, stack: Stack, column: int, shot: _Hit) -> Counter[Stack | int]:
        """The same, of 36 fire rolls times 36 morale rolls."""
        results = (
            self.t.tables.results("fire", FIRE_COLUMNS[column]) if column >= 0 else [0] * _WAYS
        )
        found: Counter[Stack | int] = Counter()
        for result, ways in Counter(results).items():
            for after, count in self.after(stack, result, shot).items():
                found[after] += ways * count
        return found


def _shaken(stack: Stack, result: Result) -> Stack | int:
    if result in (Result.SYR, Result.SURRENDER):
        return BROKEN
    if result is Result.SUPPRESSED and any(it.state for it in stack):  # 22.0c
        stack = _wounded(stack, [it.id for it in stack if not it.drives] or ids_of(stack), 1)
    state = {Result.SUPPRESSED: State.SUPPRESSED, Result.PARALYZED: State.PARALYZED}.get(result)
    return (tuple(pinned(it, state) for it in stack) if state else stack) or BROKEN


def _deployed(stack: Stack) -> Stack:
    still = {"moving": False, "ride": Ride.NONE, "hosts": (), "motorized": False}
    return tuple(it._replace(**still) if may_deploy(it) else it for it in stack)  # type: ignore[arg-type]


def _age(stack: Stack) -> tuple[int, int, int]:
    """Grows with every change that a round can make."""
    return (
        -sum(it.steps for it in stack),
        sum(it.state for it in stack),
        -sum(it.moving for it in stack),
    )


class Model:
    def __init__(self, t: Field, ids: Sequence[str], hex: str, blind: bool = False) -> None:
        self.t, self.working = t, Working()
        attackers = tuple(t.troops(sorted({*ids, *ids_of(t.passengers(ids))})))
        side = attackers[0].unit.side
        self.melee = Melee(t, hex, attackers[0].hex, side)
        defenders = tuple(
            it._replace(state=State.GOOD) if it.state is State.SUPPRESSED else it
            for it in t.at(hex, side.enemy)
        )
        self.sides = _Side(t, attackers), _Side(t, defenders, blind)

    def duel(self) -> tuple[Duellist, Duellist, dict[tuple[int, int], Fraction]]:
        entering, defenders = self._approach(), self.sides[1].first
        starts = [it for it in entering if not isinstance(it, int)]
        stacks = self._reachable(0, starts), self._reachable(1, [defenders])
        blows: tuple[dict[Blow, int], ...] = ({}, {})
        struck = [self._blows(stacks[n], stacks[1 - n], blows[n]) for n in (0, 1)]
        attacker, defender = (self._duellist(n, stacks[n], struck[n], blows[1 - n]) for n in (0, 1))
        opening = {
            (it if isinstance(it, int) else stacks[0][it], stacks[1][defenders]): chance
            for it, chance in entering.items()
        }
        for own, enemy in ((starts[:1], [defenders]), ([defenders], starts[:1])):
            if starts and (shot := self._shot(own[0], enemy[0], Working())):
                name = own[0][0].unit.side.label
                self.working.add(
                    Working(
                        [
                            it._replace(what=f"{name}, first round: {it.what}")
                            for it in shot.working.steps
                        ],
                        shot.working.readings,
                        shot.working.parts,
                    )
                )
        return attacker, defender, opening

    def _approach(self) -> dict[Stack | int, Fraction]:
        """22.0, steps 2 to 5."""
        t, m, side = self.t, self.melee, self.sides[0]
        now = t.conditions
        rolled_for = (
            (it.drives and m.hex in now.mines) or (it.target is Target.POINT and m.hex in now.zones)
            for it in side.first
        )
        if any(rolled_for):
            raise Impossible(
                "22.0", "there are no odds for vehicles that assault through mines or a barrage"
            )
        chances: dict[Stack | int, Fraction] = {side.first: Fraction(1)}
        for stage in (self._final_overwatch, self._barrage, self._mines):
            later: defaultdict[Stack | int, Fraction] = defaultdict(Fraction)
            for stack, chance in chances.items():
                if isinstance(stack, int):
                    later[stack] += chance
                    continue
                stack, shot, infantry = stage(stack)
                hit = _Hit(
                    infantry,
                    bool(shot and shot.low_trajectory),
                    shot.cover if shot else t.ground.cover[m.hex],
                    False,
                )
                for after, ways in side.fate(stack, shot.column if shot else -1, hit).items():
                    later[after] += chance * Fraction(ways, _WAYS**2)
            chances = later
        return chances

    def _final_overwatch(self, stack: Stack) -> tuple[Stack, Shot | None, bool]:
        t, m = self.t, self.melee
        reply = Reply(t, Trigger(Cycle.FINAL, m.attacker, tuple(ids_of(stack)), m.hex))
        firers = t.troops(reply.able().get("", {}).get(m.origin, ()))
        if not firers:
            return stack, None, False
        bystanders = [it for it in t.at(m.origin, m.attacker) if it.id not in ids_of(stack)]
        if bystanders:
            reason = f"Final Overwatch would also hit {bystanders[0].id}, so there are no odds"
            raise Impossible("15.3e", reason)
        aim = Aim(m.origin, t.ground.cover_from(m.origin, [m.hex]))
        shot = area_shot(t, firers, stack, aim, Working())
        self.working.count(
            "15.1d", "column of the Final Overwatch", FIRE_COLUMNS[max(0, shot.column)]
        )
        return stack, shot, any(it.is_infantry for it in firers)

    def _barrage(self, stack: Stack) -> tuple[Stack, Shot | None, bool]:
        stack = tuple(it._replace(hex=self.melee.hex) for it in stack)
        return stack, barrage_shot(self.t, stack, self.melee.hex, "18.8c", False), False

    def _mines(self, stack: Stack) -> tuple[Stack, Shot | None, bool]:
        t, hex = self.t, self.melee.hex
        is_mined = hex in t.conditions.mines
        return (
            stack,
            mine_shot(t, MINE_STRENGTH, stack, hex, Working()) if is_mined else None,
            False,
        )

    def _hit(self, infantry: bool, low: bool) -> _Hit:
        return _Hit(infantry, low, self.t.ground.cover[self.melee.hex], True)

    def _reachable(self, n: int, starts: Sequence[Stack]) -> dict[Stack, int]:
        """Every state that a side may come to, numbered so that none leads to an earlier."""
        enemy = self.sides[1 - n].first
        arms = {(it.is_infantry, not it.unit.is_high_trajectory) for it in enemy}
        hits = [self._hit(*it) for it in sorted({*arms, (False, True)} if len(arms) > 1 else arms)]
        found, queue = dict.fromkeys(starts), list(starts)
        for stack in queue:
            following: list[Stack | int] = [_deployed(stack)]
            for hit in (it for it in hits if exposed(stack, it.infantry)):
                following += (
                    it for result in range(1, 11) for it in self.sides[n].after(stack, result, hit)
                )
            for it in following:
                if not isinstance(it, int) and it not in found:
                    found[it] = None
                    queue.append(it)
        return {stack: number for number, stack in enumerate(sorted(found, key=_age), FIRST)}

    def _shot(self, own: Stack, enemy: Stack, w: Working) -> Shot | None:
        m = self.melee
        firers = area_firers(m.fighters(own), enemy)
        return area_shot(self.t, firers, enemy, m.aim(own, enemy), w) if firers else None

    def _blows(
        self, own: dict[Stack, int], enemy: dict[Stack, int], blows: dict[Blow, int]
    ) -> NDArray[np.int64]:
        struck = np.full((len(own) + FIRST, len(enemy) + FIRST), NO_BLOW, np.int64)
        for ours, row in own.items():
            fighters = self.melee.fighters(ours)
            for theirs, column in enemy.items():
                if (shot := self._shot(ours, theirs, Working())) and shot.column >= 0:
                    infantry = any(it.is_infantry for it in area_firers(fighters, theirs))
                    blow = shot.column, infantry, shot.low_trajectory
                    struck[row, column] = blows.setdefault(blow, len(blows) + 1)
        return struck

    def _duellist(
        self, n: int, stacks: dict[Stack, int], struck: NDArray[np.int64], suffered: dict[Blow, int]
    ) -> Duellist:
        size = len(stacks) + FIRST
        fates = np.zeros((size, len(suffered) + 1, size), np.int64)
        fates[np.arange(size), NO_BLOW, np.arange(size)] = _WAYS**2
        for stack, number in stacks.items():
            for (column, infantry, low), blow in suffered.items():
                column = column if exposed(stack, infantry) else -1
                for after, ways in (
                    self.sides[n].fate(stack, column, self._hit(infantry, low)).items()
                ):
                    fates[number, blow, after if isinstance(after, int) else stacks[after]] += ways
        slow = np.array([False] * FIRST + [any(it.state for it in stack) for stack in stacks])
        rested = np.array([KILLED, BROKEN, *(stacks[_deployed(it)] for it in stacks)], np.int64)
        return Duellist(struck, fates, slow, rested)
