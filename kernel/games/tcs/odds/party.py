"""One stack, and all that losses and morale results can make of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeVar

from ....rules import Impossible, Working
from .. import components as c
from .. import morale
from ..charts import D66, FIRE_COLUMNS, Cover
from ..field import Field
from ..fire import Shot
from ..losses import Check, after_hit, is_platoon, nearest_battalions, own_battalion, share
from ..melee import may_deploy, paying_to_stand, worsened
from ..morale import Result
from ..units import Category, Ride, State, Troop, ids_of

A = TypeVar("A")
B = TypeVar("B")
Stack = tuple[Troop, ...]
"""Those that are still in the fight."""
WAYS = len(D66)
SURE = Fraction(1)


def then(
    chances: Mapping[A, Fraction], step: Callable[[A], Mapping[B, Fraction]]
) -> dict[B, Fraction]:
    """The chances after one more thing has happened."""
    found: dict[B, Fraction] = {}
    for before, chance in chances.items():
        for after, part in step(before).items():
            both = chance if part is SURE else chance * part
            found[after] = found[after] + both if after in found else both
    return found


def chances_of(outcomes: Iterable[tuple[A, int]]) -> dict[A, Fraction]:
    """From the ways in which each comes about."""
    ways: Counter[A] = Counter()
    for outcome, number in outcomes:
        ways[outcome] += number
    total = ways.total()
    return {it: SURE if n == total else Fraction(n, total) for it, n in ways.items() if n}


def fire_results(t: Field, column: int) -> Counter[int]:
    """Of the 36 rolls, how many give each result of the Fire Table."""
    return Counter(t.tables.results("fire", FIRE_COLUMNS[column]) if column >= 0 else [0] * WAYS)


class Owed(NamedTuple):
    """What matters to a Morale Check about the fire that caused it."""

    stack: Stack
    targets: Stack
    cover: Cover
    low_trajectory: bool
    cross_fire: bool = False


def wounded(stack: Stack, ids: Sequence[str], number: int) -> Stack:
    """10.0f: less so many steps, each from the largest of these units."""
    now = {it.id: it for it in stack}
    _take(now, ids, number)
    return _less_passengers(stack, now)


def struck(stack: Stack, ids: Sequence[str]) -> Stack:
    """Less a step for each mention of a unit."""
    now = {it.id: it for it in stack}
    for id in filter(now.__contains__, ids):
        _take(now, [id], 1)
    return _less_passengers(stack, now)


def _take(now: dict[str, Troop], ids: Sequence[str], number: int) -> None:
    for _ in range(number if ids else 0):
        largest = max((now[id] for id in ids), key=lambda it: it.size)
        if largest.steps:
            now[largest.id] = after_hit(largest)


def _less_passengers(before: Stack, now: dict[str, Troop]) -> Stack:
    """10.0g."""
    for hosts in dict.fromkeys(it.hosts for it in before if it.hosts):
        had = sum(it.steps for it in before if it.id in hosts)
        aboard = [it.id for it in before if it.hosts == hosts]
        lost = had - sum(now[id].steps for id in hosts if id in now)
        _take(now, aboard, share(sum(now[id].steps for id in aboard), lost, had))
    return tuple(it for it in now.values() if it.steps)


def after_result(stack: Stack, rolled: Result, *, is_overrun: bool = False) -> Stack:
    """17.3 to 17.6 and 22.0c, in a round of close combat."""
    result = worsened(stack, rolled)
    if result in (Result.NONE, Result.SYR, Result.SURRENDER):
        return () if result else stack
    if result is Result.SUPPRESSED and any(it.shaken for it in stack):
        stack = wounded(stack, paying_to_stand(stack), 1)
    state = State.SUPPRESSED if result is Result.SUPPRESSED else State.PARALYZED
    after = (morale.pinned(it, state) for it in stack)
    return tuple(
        it._replace(shaken=it.state is State.SUPPRESSED and not is_overrun) for it in after
    )


def deployed(stack: Stack) -> Stack:
    """22.0, step 7."""
    return tuple(
        it._replace(moving=False, ride=Ride.NONE, hosts=(), motorized=False)
        if may_deploy(it)
        else it
        for it in stack
    )


def age(stack: Stack) -> tuple[int, int, int]:
    """Grows with every change that a round can make."""
    return (
        -sum(it.steps for it in stack),
        sum(2 * it.state + it.shaken for it in stack),
        -sum(it.moving for it in stack),
    )


class Party:
    """A stack as it goes into a fight. If `blind`, its side's secrets are taken as 0."""

    def __init__(self, t: Field, stack: Stack, blind: bool = False) -> None:
        self.t, self.first, self.blind = t, stack, blind
        self.checks = cache(lambda owed, left: self.results(owed, left, Working()))
        self.holds = cache(self._holds)

    def results(self, owed: Owed, left: Stack, w: Working) -> Counter[Result]:
        """17.2: of the 36 rolls, how many give each result to what is left after a fire."""
        t, (hex, side) = self.t, (owed.stack[0].hex, owed.stack[0].unit.side)
        how = owed.cover, w, owed.cross_fire, owed.low_trajectory
        check = Check(Shot(hex, side, 0, 0, owed.targets, *how), owed.stack)
        candidates = morale.checkers(check, {it.id: it.steps for it in left})
        if not candidates or not left:
            return Counter({Result.NONE: WAYS})
        column = morale.morale_column(t, check, candidates, left, w, self._raised(left), self.blind)
        return Counter(
            {Result(it): n for it, n in Counter(t.tables.results("morale", column)).items()}
        )

    def _raised(self, left: Stack) -> dict[str, int]:
        """17.1a: what its dead have added to each battalion's morale."""
        t, alive, thirds = self.t, ids_of(left), Counter[str]()
        for it in self.first:
            if it.id not in alive and it.unit.category is not Category.VEHICLE:
                box = own_battalion(t, it.id) or self._adopted_by(it, left)
                thirds[box] += 3 if is_platoon(it) else 1
        return {
            box: (n + (0 if self.blind else t.get(c.OTHER_LOSSES, box))) // 3
            for box, n in thirds.items()
            if box
        }

    def _adopted_by(self, dead: Troop, left: Stack) -> str:
        """17.1c."""
        beside = (self.t.box_of(it.id) for it in left if it.unit.morale is not None)
        return min(filter(None, beside), default="") or (*nearest_battalions(self.t, dead), "")[0]

    def _holds(self, before: Stack, now: Stack) -> dict[Stack, Fraction]:
        """17.8, 22.0k: who stays, when the vehicles lost since `before` have been marked."""
        found = {now: SURE}
        for formation in sorted({*map(self._formation, now)} - {""}):
            first, earlier, left = (
                sum(it.steps for it in stack if self._formation(it) == formation)
                for stack in (self.first, before, now)
            )
            if (passes := self._passes(formation, first - earlier, first - left)) < 1:
                ends = {"": passes, formation: 1 - passes}
                found = then(
                    {
                        (stack, gone): it * ends[gone]
                        for stack, it in found.items()
                        for gone in ends
                    },
                    lambda pair: {self._without(*pair): SURE},
                )
        return {stack: chance for stack, chance in found.items() if chance}

    def _formation(self, troop: Troop) -> str:
        return self.t.box_of(troop.id) if troop.unit.category is Category.VEHICLE else ""

    def _passes(self, formation: str, marked: int, lost: int) -> Fraction:
        """The chance of passing every check from one number of steps lost here to another."""
        t, chance = self.t, SURE
        track, (already, full) = morale.track_of(t, formation), morale.formation_steps(t, formation)
        value = t.get(c.VEHICLE_MORALE, formation)
        for step in range(lost):
            at = (t.get(c.TRACK_FILLED, formation) + step) % len(track)
            for _ in range(morale.morale_gained(track, at, already + step, full, Working())):
                value += 1
                chance *= Fraction(max(0, 6 - value), 6) if step >= marked else 1
        return chance

    def _without(self, stack: Stack, formation: str) -> Stack:
        gone = {it.id for it in stack if formation and self._formation(it) == formation}
        riders = [it for it in stack if gone & {*it.hosts}]
        left = tuple(it for it in stack if it.id not in gone and it not in riders)
        if riders and any(it.unit.morale is not None for it in left):
            # They would be counted with the dead, against the morale of those who stay.
            raise Impossible("22.0k", f"there are no odds, as {riders[0].id} may ride away alone")
        return left
