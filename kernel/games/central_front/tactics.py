"""How the greedy bot fights: which attack is worth making, and what to do when attacked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from attrs import evolve

from ...rules import Form, Order, Question, Working
from .attacks import Attacks
from .battle import Battle, attack_strength, defense_strength
from .charts import ATTACK_TYPES
from .costs import SURCHARGE
from .front import Front
from .results_table import column_for, friction_of, results_in, row_for, shifts_for
from .routes import Routes

Demand = Callable[[str], float]
"""The least that an attack on a hex must promise, in enemy FP's net of one's own."""

_THRIFT = 0.8
_FIT = 3
"""The highest FP level at which a unit is risked, or a gun is fired."""
_KILL = 2
_OWN_FP = 0.6
"""What a kill and one's own FP are worth, in enemy FP's."""
_MOST_GUNS = 3
_MOST_AIR = 3


def with_any(form: Form, order: Order, name: str, picks: Iterable[str], most: int = 1) -> Order:
    """The order, with the first few of these picks that one of its parts allows."""
    if not (unless := {it.name: it.unless for it in form.parts}.get(name)):
        return order
    for pick in picks:
        if pick not in order.some(name) and not next(unless(order, pick), None):
            order, most = order.plus(name, pick), most - 1
            if not most:
                break
    return order


def best_attack(attacks: Attacks, form: Form, id: str, least: Demand) -> str | None:
    """The attack led by this unit that promises most for its cost, if any is worth making."""
    t, side = attacks.t, attacks.side
    if not is_fit(t, id) or not t.in_contact(side, t.place(id)):
        return None
    best, most = None, 0.0
    for target in t.atlas.neighbours[t.place(id)]:
        for order in _attacks_on(attacks, form, id, target) if t.holds(side.enemy, target) else ():
            battle = attacks.battle(order)
            # The points that a cheaper attack leaves may pay for another.
            worth = (_worth(t, battle) - least(target)) / t.tariff[side][battle.kind] ** _THRIFT
            if worth > most and not next(form.objections(order), None):
                best, most = order, worth
    return form.write(best) if best else None


def is_fit(t: Front, id: str) -> bool:
    return t.units[id].is_pooled and t.level(id) <= _FIT


def approach(routes: Routes, least: Demand, is_on_the_way: Callable[[str], bool]) -> str | None:
    """An empty hex in reach from which a force, with what it has left, could attack to profit."""
    t, force = routes.t, routes.force
    left = routes.terms.allowance.value - force.spent - SURCHARGE * force.is_flipped
    is_empty = t.present[force.side].array == 0
    in_contact = (t.beside[force.side.enemy].array > 0) & is_empty
    numbers = (in_contact & (routes.spent <= left - t.tariff[force.side]["hasty"])).nonzero()[0]
    nearest = numbers[routes.spent[numbers].argsort(kind="stable")]
    best, most, seen = None, 0.0, set()
    for hex in filter(is_on_the_way, t.ground.names[nearest].tolist()):
        spare = left - routes.spent.item(t.atlas.number[hex])
        kind = next(it for it in ATTACK_TYPES if t.tariff[force.side][it] <= spare)
        for target in t.atlas.neighbours[hex]:
            if target in seen or not t.holds(force.side.enemy, target):
                continue
            seen.add(target)
            order = Order("attack", {"hex": (target,), "unit": force.ids, "type": (kind,)})
            battle = evolve(Battle.of(t, order, ()), hexes=(hex,))
            if (worth := _worth(t, battle) - least(target)) > most:
                best, most = hex, worth
    return best


def _attacks_on(attacks: Attacks, form: Form, id: str, target: str) -> Iterator[Order]:
    t, side = attacks.t, attacks.side
    alone = Order("attack", {"hex": (target,), "unit": (id,)})
    troops = [it for it in t.friends_beside(side, target) if is_fit(t, it)]
    order = with_any(form, alone, "unit", troops, len(troops))
    order = order.plus("unit", *attacks.mates(order))
    kinds = ATTACK_TYPES if len(attacks.battle(order).hexes) == 1 else ATTACK_TYPES[:1]
    typed = (order.plus("type", kind) for kind in kinds)
    affordable = (it for it in typed if not next(attacks.overspending(attacks.battle(it)), None))
    for bare in islice(affordable, 2):
        yield from _supported(attacks, form, bare)


def _supported(attacks: Attacks, form: Form, order: Order) -> Iterator[Order]:
    """An attack with the support that can be spared, and the same as an overrun."""
    t, fire = attacks.t, attacks.fire(order)
    guns = sorted((it for it in fire.in_range() if t.level(it) <= _FIT), key=t.level)
    order = with_any(form, order, "gun", guns)
    others = [it for it in guns if it not in order.some("gun") or t.level(it) < _FIT - 1]
    firing = [it for it in others if not next(fire.against_firing(it), None)]
    order = order.plus("unit", *firing[:_MOST_GUNS])
    if not order.some("gun"):
        order = with_any(form, order, "air-chemicals", ["air-chemicals"])
    order = with_any(form, order, "points", _down_from(_MOST_AIR))
    yield with_any(form, order, "ew", _down_from(_MOST_AIR))
    if (overrun := with_any(form, order, "overrun", ["overrun"])) is not order:
        yield with_any(form, overrun, "smoker", order.some("gun"))


def _down_from(most: int) -> list[str]:
    return [str(points) for points in range(most, 0, -1)]


def _worth(t: Front, battle: Battle) -> float:
    w = Working()
    totals = attack_strength(t, battle, w), defense_strength(t, battle, w)
    column = column_for(t, row_for(t, battle, w), *totals, shifts_for(t, battle), w)
    room = max(t.units[id].most_friction + 1 - t.level(id) for id in battle.defenders)
    return _promise(results_in(t, battle.kind, column), room, battle.is_overrun)


@lru_cache(maxsize=1024)
def _promise(results: tuple[str, ...], room: int, is_overrun: bool) -> float:
    """`room` is the result that would destroy the defenders."""
    worth = 0.0
    for ours, theirs in map(friction_of, results):
        theirs = max(0, theirs - is_overrun)
        worth += min(theirs, room) + _KILL * (theirs >= room) - _OWN_FP * ours
    return worth / len(results)


def support(t: Front, question: Question) -> str:
    form, order = question.forms[0], Order("support")
    fresh = [id for id in form.parts[0].among(order) if t.level(id) < _FIT]
    order = with_any(form, order, "unit", fresh, 2)
    guns = (id for part in form.parts if part.name == "gun" for id in part.among(order))
    order = with_any(form, order, "gun", [id for id in guns if t.level(id) < _FIT - 1])
    order = with_any(form, order, "points", _down_from(_MOST_AIR))
    return form.write(order) if order.picks else "decline"


def retreat(t: Front, question: Question, hexes: Sequence[str]) -> str:
    """Give ground to save FP's, but hold one of these hexes until worn out."""
    hex = question.subject
    if hex in hexes and max(map(t.level, t.stack(hex))) <= _FIT:
        return "stand"
    ends = question.forms[0].parts[0].among(Order("retreat"))
    return f"retreat to {ends[-1]}"
