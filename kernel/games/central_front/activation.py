"""Cases 5.1 and 5.2: who may spend Operation Points, and when a force has finished.

A force finishes when it says `done` or, as at the table, when the player turns to another. So an
order for another force is judged on the position as it will be once this one has gained its FP.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property

from ...rules import Impossible, Objections, Refused, Working, listed
from . import components as c
from .components import EXHAUSTED, Box, Force
from .friction import Wear, complete, on_completion, wear
from .front import Front

_ABSENT: dict[str, tuple[str, str]] = {
    Box.ELIMINATED: ("8.56", "has been destroyed"),
    Box.EXITED: ("5.43", "has left the map, and never returns"),
    Box.REINFORCEMENTS: ("12.0", "has not come on yet"),
}


class Activation:
    """The state of the Player Phase while one question waits."""

    def __init__(self, t: Front) -> None:
        self.t = t
        self.side = t.phasing
        self.stacks = active_stacks(t)
        self.active = {id: stack for stack in self.stacks for id in stack}
        self._pending: dict[tuple[str, ...], dict[str, Wear]] = {}

    @cached_property
    def ready(self) -> list[str]:
        """The units that may be able to spend. `against_spending` has the last word."""
        t, traits = self.t, self.t.board.traits
        spent, levels, flipped = (traits[it.name] for it in (c.SPENT, c.FRICTION, c.FLIPPED))
        ids = [
            id
            for id in t.on_map(self.side)
            if (id not in spent or id in self.active) and levels.get(id) != EXHAUSTED
        ]
        if t.is_initial:
            return ids
        pending = self._completed(())
        return [id for id in ids if id in flipped or id in pending]

    def stack_of(self, ids: Sequence[str]) -> tuple[str, ...]:
        """The active stack that an order for these units would go on with, if any."""
        for id in ids:
            if id in self.active:
                return self.active[id]
        return ()

    def wear(self, id: str, ids: Sequence[str]) -> Wear:
        """A unit's friction by the time that `ids` act."""
        return self._completed(self.stack_of(ids)).get(id) or wear(self.t, id)

    def force(self, ids: Sequence[str]) -> Force:
        t, spent, stack = self.t, max(map(self.t.spent, ids)), self.stack_of(ids)
        is_flipped = any(map(t.is_flipped, ids)) or not self._completed(stack).keys().isdisjoint(
            ids
        )
        if not stack:
            return Force(self.side, tuple(ids), t.place(ids[0]), spent, is_flipped)
        hex, opening = t.place(ids[0]), t.get(c.OPENING)
        if opening not in t.atlas.neighbours[hex]:  # A mistaken overrun from afar may have stood.
            opening = ""
        carried = t.get(c.DISENGAGED), self.lapsed(ids), opening
        return Force(self.side, tuple(ids), hex, spent, is_flipped, *carried)

    def lapsed(self, ids: Sequence[str]) -> tuple[str, ...]:
        """6.16: the enemy units that have no zone for these."""
        overrun = self.t.get(c.OVERRUN_UNITS)
        return tuple(overrun.split()) if overrun and self.stack_of(ids) else ()

    def against_spending(self, id: str, ids: Sequence[str], rule: str = "5.24") -> Objections:
        """Why a unit may not act along with `ids`. `rule` is the one to cite for 5 FP's."""
        t = self.t
        yield from not_ours(t, id, "5.0")
        if t.units[id].is_fixed:
            yield from (Impossible(it.rule, it.reason) for it in t.exclusive.restraints(t, id))
        if id not in self.active and t.spent(id):
            yield Refused("5.2", f"{id} has finished its operations for this phase")
        yield from t.exclusive.restraints(t, id)
        level, is_flipped = self.wear(id, (*ids, id))
        if level >= EXHAUSTED:
            yield exhausted(id, rule)
        if not (is_flipped or t.is_initial):
            reason = f"{id} is not on its FP side, so it could act only in the initial phase"
            yield Refused("5.2", reason)

    def may_spend(self, id: str, ids: Sequence[str] = ()) -> bool:
        return next(self.against_spending(id, ids), None) is None

    def against_joining(self, id: str, ids: Sequence[str]) -> Objections:
        """5.11, 7.2: a force that has begun takes nobody on."""
        t, stack = self.t, self.stack_of((*ids, id))
        for other in (*ids, id) if stack else ():
            is_own_gun = t.units[other].is_support and t.get(c.UNMOVED)
            if other not in stack and not is_own_gun:
                rule = "8.35" if other in self.active else "5.11"
                w = Working()
                w.rests_on("stack-split")
                w.count(rule, "the force that is acting", " ".join(stack))
                yield Refused(rule, f"{other} may not join {listed(stack)} in mid-phase", w)

    def left_behind(self, ids: Sequence[str]) -> list[str]:
        return [id for id in self.stack_of(ids) if id not in ids]

    def _completed(self, going_on: tuple[str, ...]) -> dict[str, Wear]:
        """The units that are flipped, and their levels, once all but these have finished."""
        if going_on not in self._pending:
            ids = [id for id in self.active if id not in going_on]
            self._pending[going_on] = on_completion(self.t, ids, going_on, Working()) if ids else {}
        return self._pending[going_on]


def exhausted(id: str, rule: str) -> Refused:
    return Refused(rule, f"{id} has five FP's, and may spend no Operation Points")


def not_ours(t: Front, id: str, rule: str) -> Objections:
    """Why the Phasing Player cannot so much as pick a unit up."""
    if t.units[id].side is not t.phasing:
        yield Impossible(rule, f"{id} is not a {t.phasing.label} unit, and it is their phase")
    yield from not_on_map(t, id, rule)


def not_on_map(t: Front, id: str, rule: str) -> Objections:
    if (place := t.place(id)) not in t.atlas.hexes:
        rule, why = _ABSENT.get(place, (rule, "is not on the map"))
        yield Impossible(rule, f"{id} {why}")


def active_stacks(t: Front) -> list[tuple[str, ...]]:
    """As they were when they last spent, and parted if they have since advanced apart."""
    stacks = []
    for written in filter(None, t.get(c.ACTIVE).split("|")):
        ids = t.still_on_map(written.split())
        stacks += [tuple(id for id in ids if t.place(id) == hex) for hex in t.hexes_of(ids)]
    return stacks


def activate(t: Front, stacks: Sequence[Sequence[str]]) -> None:
    """Turn to these stacks. Any other that was acting has finished (5.11, 8.35)."""
    ids = [id for stack in stacks for id in stack]
    before = [id for stack in active_stacks(t) for id in stack]
    going_on = [id for id in before if id in ids]
    if finished := [id for id in before if id not in ids]:
        complete(t, finished, going_on)
    over = (c.OPENING,) if going_on else (c.OPENING, c.UNMOVED, c.DISENGAGED, c.OVERRUN_UNITS)
    t.clear(*(it for it in over if t.board.traits[it.name]))
    t.set(c.ACTIVE, "|".join(map(" ".join, stacks)))
    if ids:
        t.set(c.ACTED, True)


def finish(t: Front) -> None:
    if t.get(c.ACTIVE):
        activate(t, [])


def drop_exhausted(t: Front) -> None:
    """5.24: a unit that has reached five FP's, or is gone, stops at once."""
    stacks = active_stacks(t)
    fit = [able for stack in stacks if (able := [id for id in stack if t.level(id) < EXHAUSTED])]
    if not fit or sum(map(len, fit)) != sum(map(len, stacks)):
        opening = t.get(c.OPENING)
        activate(t, fit)
        t.set(c.OPENING, opening if fit else "")


def spend(t: Front, ids: Sequence[str], total: int) -> None:
    for id in ids:
        t.set(c.SPENT, _in_points(total), id)


@cache
def _in_points(halves: int) -> Fraction:
    return Fraction(halves, 2)
