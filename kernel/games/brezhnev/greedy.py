"""A bot that goes for the objectives and attacks at good odds. It looks one order ahead."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np

from ...rules import Form, Order, Question
from . import components as c
from .battle import Battle
from .components import Army, Side
from .electronic import REMOVE_COST
from .maneuver import distances, next_move, objectives, vitals
from .prospects import prospects
from .supply import supplied
from .theater import Theater

_WORTH = np.array([-1.0, -0.1, 0.6, 1.2])
"""Of each of `prospects.RESULTS` to the attacker."""
_GOOD_ENOUGH = {Side.SOVIET: 0.15, Side.NATO: 0.3}


def greedy(t: Theater, question: Question, rng: Random) -> str:
    choose = _CHOICES.get(question.step)
    return (choose and choose(t, question, rng)) or question.sample(rng)


def _form(question: Question, verb: str) -> Form:
    form = question.form(verb)
    assert form
    return form


def _front(t: Theater, side: Side) -> list[str]:
    """The enemy's stacks, nearest to ours first."""
    near = distances(t, t.occupied(side))
    return sorted(t.occupied(side.enemy), key=lambda hex: near[t.atlas.number[hex]])


def _place(t: Theater, question: Question, rng: Random) -> str | None:
    """As near to the enemy as is allowed, but spread out. Territorials favour the vitals."""
    form, side = _form(question, "place"), Side(question.side)
    if (id := next(form.offers(), None)) is None:
        return None
    near = distances(t, t.occupied(side.enemy))
    if t.units[id].army is Army.EIGHTH_GUARDS and t.ground.frankfurt:
        near = distances(t, [t.ground.frankfurt])
    elif question.step == "territorials":
        near = 0.3 * near + 0.5 * distances(t, vitals(t))
    order = Order("place").plus("unit", id)
    hexes = form.parts[1].among(order)
    cost = near[[t.atlas.number[hex] for hex in hexes]].tolist()
    ranked = sorted(
        (far + 2 * len(t.stack(hex)) + 3 * rng.random(), hex)
        for far, hex in zip(cost, hexes, strict=True)
    )
    orders = (order.plus("hex", hex) for _, hex in ranked)
    return next(form.write(it) for it in orders if not next(form.objections(it), None))


def _airpower(t: Theater, question: Question, _: Random) -> str | None:
    side = Side(question.side)
    hex = next((hex for hex in _front(t, side) if not t.under_air(side, hex)), None)
    return hex and f"air {hex}"


def _electronic(t: Theater, question: Question, _: Random) -> str:
    side, points = Side(question.side), t.get(c.TO_SPEND)
    if points >= REMOVE_COST and (marker := next(_form(question, "remove").offers(), None)):
        return f"remove {marker}"
    hex = next((it for it in _front(t, side) if not t.get(c.JAMMED, t.stack(it)[0])), None)
    return f"jam {hex} {min(points, 3)}" if hex else "end"


def _phase_order(t: Theater, question: Question, _: Random) -> str:
    """Fight first if much of the army is in contact already."""
    ours = t.occupied(Side(question.side))
    engaged = sum(t.in_enemy_zone(Side(question.side), hex) for hex in ours)
    return "fight-move" if 2 * engaged > len(ours) else "move-fight"


def _movement(t: Theater, question: Question, rng: Random) -> str:
    return _drop(t, question) or next_move(t, rng) or "end"


def _drop(t: Theater, question: Question) -> str | None:
    """Drop on an empty city that the ground forces can hope to reach."""
    form = question.form("drop")
    if form is None or form.unless:
        return None
    near = distances(t, t.occupied(Side.SOVIET))
    cities = [hex for hex in objectives(t) if not t.stack(hex)]
    within = [hex for hex in cities if near[t.atlas.number[hex]] <= 16]
    return f"drop {max(within, key=lambda it: near[t.atlas.number[it]])}" if within else None


def _combat(t: Theater, question: Question, _: Random) -> str:
    side, form = t.phasing, _form(question, "attack")
    battles = list(_battles(t, form))
    if not battles:
        return "end"
    chances = prospects(t, battles)
    in_city = np.array([t.ground.terrain[it.target] == "city" for it in battles])
    worth = chances @ _WORTH - 0.5 * chances[:, 2] * in_city
    # The same result with fewer units leaves the rest for another attack.
    rank = worth - [0.02 * len(it.attackers) for it in battles]
    # 13.26: a momentum attack is made now or never.
    rank += [t.get(c.MOMENTUM, it.attackers[0]) for it in battles]
    good = np.flatnonzero(worth >= _GOOD_ENOUGH[side])
    if not len(good):
        return "end"
    best = good[np.argmax(rank[good])]
    battle = battles[best]
    if battle.unsupplied and not _form(question, "airlift").unless:
        hungry = [id for id in battle.contact if id in battle.unsupplied]
        if hungry:
            return f"airlift {t.place(hungry[0])}"
    spetsnaz = side is Side.SOVIET and t.get(c.SPETSNAZ) and in_city[best] and worth[best] < 1
    return f"attack {battle.target} with {' '.join(battle.attackers)}{' spetsnaz' * bool(spetsnaz)}"


def _battles(t: Theater, form: Form) -> Iterator[Battle]:
    """For each target: its strongest attacker, then the two strongest, and so on."""
    hexes, units, _ = form.parts
    assert units.unless
    for target in hexes.among(Order("attack")):
        order, defenders = Order("attack").plus("hex", target), t.stack(target)
        able = [id for id in units.among(order) if not next(units.unless(order, id), None)]
        if not able:
            continue
        able.sort(key=lambda id: -t.factors[id][0])
        unsupplied = {id for id in (*able, *defenders) if not supplied(t, id)}
        while able:  # Those that may not join one group start the next.
            group = order
            for id in list(able):
                if not next(units.unless(group, id), None):
                    group = group.plus("unit", id)
                    able.remove(id)
                    ids = group.some("unit")
                    contact = tuple(it for it in ids if t.place(it) in t.atlas.neighbours[target])
                    ranged = tuple(it for it in ids if it not in contact)
                    yield Battle(t.phasing, target, contact, ranged, defenders, unsupplied)


def _loss(t: Theater, question: Question, _: Random) -> str:
    """Flip a unit before losing one, and the weakest first."""

    def harm(id: str) -> tuple[bool, int]:
        return not t.units[id].reduced or t.get(c.REDUCED, id), sum(t.factors[id])

    return f"lose {min(_form(question, 'lose').offers(), key=harm)}"


def _retreat(t: Theater, question: Question, _: Random) -> str:
    hexes = _form(question, "retreat").offers()
    return f"retreat {max(hexes, key=lambda it: t.cover[t.atlas.number[it]])}"


def _advance(t: Theater, question: Question, _: Random) -> str:
    """The Soviets press on. NATO leaves its line only for a city."""
    if question.side != Side.SOVIET and t.ground.terrain[question.subject] != "city":
        return "pass"
    form, order = _form(question, "advance"), Order("advance")
    while offers := list(form.offers(order)):
        order = order.plus("unit", _strongest(t, offers))
    return form.write(order)


def _strongest(t: Theater, ids: Sequence[str]) -> str:
    return max(ids, key=lambda id: t.factors[id][0])


_CHOICES: dict[str, Callable[[Theater, Question, Random], str | None]] = {
    "setup": _place,
    "airpower": _airpower,
    "electronic warfare": _electronic,
    "phase order": _phase_order,
    "movement": _movement,
    "territorials": _place,
    "combat": _combat,
    "airlift": lambda _, question, __: f"airlift {question.subject}",
    "loss": _loss,
    "retreat": _retreat,
    "advance": _advance,
    "reinforcement": _place,
}
