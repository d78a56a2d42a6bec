"""The greedy bot in a Player Phase. The Soviets make for objectives and exits; NATO blocks them."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from ....rules import Order, Question
from .. import tactics
from ..activation import Activation
from ..attacks import Attacks
from ..components import Side, Size
from ..front import Front
from ..ground import in_or_beside
from ..maneuver import best_hex, distances
from ..reinforcements import Arrivals
from ..routes import Routes
from ..stacking import crowding
from . import planning
from .counters import DROPPED, is_airborne

_WORTH_A_MOVE = 5
_GARRISON = {Side.PACT: 1, Side.NATO: 2}
_RESTED = 2
"""The highest FP level at which a unit sets out, until the last turn."""
_BESIEGERS = 3
"""So many are enough round one objective. The rest go on to another."""
_WORTH_IT = {Side.PACT: 0.1, Side.NATO: 0.2}
"""What an attack must promise, in enemy FP's net of one's own."""
_STAKES = 0.3
"""How much less it need promise on or next to a prize, and again on the last turn."""


def greedy(t: Front, question: Question, rng: Random) -> str:
    match question.step:
        case "operations":
            return _Operations(t, question, rng).order()
        case "support":
            return tactics.support(t, question)
        case "retreat":
            return tactics.retreat(t, question, planning.prizes(t))
        case "advance":
            return _advance(t, question)
        case "stacking":
            return f"eliminate {max(question.forms[0].offers(), key=t.level)}"
        case _:
            return planning.plan(t, question, rng) or question.default or question.sample(rng)


def _field(t: Front, id: str) -> NDArray[np.int16] | None:
    """The distances to where a unit should be going. None if it is there."""
    side, hex = t.units[id].side, t.place(id)
    if side is Side.PACT and t.exclusive.exits and _should_exit(t, id):
        goals = t.exclusive.exits(t).hexes
        return distances(t.ground, goals) if goals else None
    prizes = planning.prizes(t)
    if side is Side.PACT:
        prizes = [it for it in prizes if it in t.exclusive.objectives] or prizes

    def guards(prize: str) -> list[str]:
        return [it for it in t.friends(side, prize) if t.units[it].has_zone]

    if hex in prizes and id in (guards(hex) or t.stack(hex))[: _GARRISON[side]]:
        return None
    if side is Side.PACT:
        open_prizes = [it for it in prizes if not _is_besieged(t, it, hex)]
    else:
        open_prizes = [it for it in prizes if not t.holds(Side.PACT, it)]
    thin = (
        [it for it in open_prizes if len(guards(it)) <= most] for most in range(_GARRISON[side])
    )
    return distances(t.ground, tuple(next(filter(None, thin), prizes))) if prizes else None


def _is_besieged(t: Front, prize: str, hex: str) -> bool:
    """Whether a Soviet unit in a hex should leave a prize to those already round it."""
    around = t.atlas.neighbours[prize]
    if hex in around or not t.holds(Side.NATO, prize):
        return False
    return sum(t.holds(Side.PACT, it) for it in around) >= _BESIEGERS


def _should_exit(t: Front, id: str) -> bool:
    """Regiments score most by leaving. The rest are better spent on objectives, if any."""
    objectives = t.exclusive.objectives
    is_needed = t.place(id) in objectives and t.turn >= t.exclusive.turns - 1
    is_worth_more = t.units[id].size is Size.REGIMENT or not objectives
    return is_worth_more and not (is_needed or is_airborne(t, id))


def _advance(t: Front, question: Question) -> str:
    form = question.forms[0]
    for id in form.offers():
        field, here = _field(t, id), t.atlas.number[t.place(id)]
        if field is not None and t.units[id].has_zone:
            ends = form.parts[1].among(Order("advance").plus("unit", id))
            end = min(ends, key=lambda hex: field.item(t.atlas.number[hex]))
            if field[t.atlas.number[end]] < field[here]:
                return f"advance {id} to {end}"
    return "decline"


class _Operations:
    def __init__(self, t: Front, question: Question, rng: Random) -> None:
        self.t = t
        self.question = question
        self.rng = rng
        self.acting = Activation(t)
        self.forms = {form.verb: form for form in question.forms if not form.unless}
        self._searched: dict[tuple[str, ...], Routes] = {}

    def order(self) -> str:
        t, acting = self.t, self.acting
        if opening := planning.open_phase(t, self.forms, self.rng):
            return opening
        for stack in acting.stacks:
            if order := self._exit(stack) or self._attack(stack[0]) or self._move(stack, 1):
                return order
        dropped = [id for id in t.having(DROPPED) if id in acting.ready and id not in acting.active]
        for id in dropped:
            if acting.may_spend(id) and (order := self._act(id)):
                return order
        if "enter" in self.forms and "end" not in self.forms:
            return self._enter()
        # Go round from the last unit to act, so that each is weighed about once a phase.
        last = min(acting.active, default="")
        for id in sorted(acting.ready, key=lambda it: it <= last):
            if id not in acting.active and (order := self._act(id)):
                return order
        return "pass" if "pass" in self.forms else "end"

    @cached_property
    def _attacks(self) -> Attacks:
        return Attacks(self.acting)

    def _act(self, id: str) -> str | None:
        t, side = self.t, self.acting.side
        if not self.acting.may_spend(id):
            return None
        if order := self._exit((id,)) or self._attack(id) or self._approach(id):
            return order
        is_last_chance = t.turn == t.exclusive.turns
        is_rested = self.acting.wear(id, ()).level <= _RESTED + 2 * is_last_chance
        if is_rested and not (side is Side.NATO and self._is_holding(id)):
            return self._move((id,), _WORTH_A_MOVE if not is_last_chance else 1)
        return None

    def _is_holding(self, id: str) -> bool:
        return self.t.units[id].has_zone and self.t.in_contact(Side.NATO, self.t.place(id))

    def _attack(self, id: str) -> str | None:
        return tactics.best_attack(self._attacks, self.forms["attack"], id, self._demand)

    @cached_property
    def _contested(self) -> frozenset[str]:
        return in_or_beside(self.t.ground, tuple(planning.prizes(self.t)))

    def _demand(self, target: str) -> float:
        stakes = (target in self._contested) + (self.t.turn == self.t.exclusive.turns)
        return _WORTH_IT[self.acting.side] - _STAKES * stakes

    def _approach(self, id: str) -> str | None:
        """Close with an enemy worth attacking. The Soviets do not turn back for one."""
        t, side, hex = self.t, self.acting.side, self.t.place(id)
        if not tactics.is_fit(t, id) or t.controllers(side, hex):
            return None
        if (field := _field(t, id)) is None:
            return None
        furthest = field.item(t.atlas.number[hex])

        def is_on_the_way(there: str) -> bool:
            return (
                side is Side.NATO or field.item(t.atlas.number[there]) <= furthest + _WORTH_A_MOVE
            )

        routes = self._routes((id,))
        there = tactics.approach(routes, self._demand, is_on_the_way)
        return " ".join(("move", id, "to", *routes.to(there))) if there else None

    def _routes(self, ids: tuple[str, ...]) -> Routes:
        if ids not in self._searched:
            self._searched[ids] = Routes(self.t, self.acting.force(ids))
        return self._searched[ids]

    def _exit(self, ids: Sequence[str]) -> str | None:
        t, form = self.t, self.forms.get("exit")
        if not (form and t.exclusive.exits and t.place(ids[0]) in t.exclusive.exits(t).hexes):
            return None
        order = Order("exit").plus("unit", *ids)
        return None if next(form.objections(order), None) else form.write(order)

    def _move(self, ids: tuple[str, ...], least_gain: int) -> str | None:
        t = self.t
        if (field := _field(t, ids[0])) is None or not self.acting.may_spend(ids[0], ids):
            return None
        routes = self._routes(ids)
        is_crowded = t.place(ids[0]) in t.stacked and any(crowding(t, ids, t.place(ids[0])))
        if hex := best_hex(
            routes, field, None if is_crowded and not routes.force.spent else least_gain
        ):
            return " ".join(("move", *ids, "to", *routes.to(hex)))
        return None

    def _enter(self) -> str:
        t, arrivals = self.t, Arrivals(self.t)
        id = next(filter(arrivals.may_enter, arrivals.due))
        routes, field = arrivals.routes(id), _field(t, id)
        hex = routes.destinations[0] if field is None else best_hex(routes, field, None)
        assert hex
        return " ".join(("enter", id, "at", *routes.to(hex)))
