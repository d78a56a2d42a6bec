"""The greedy bot's choices outside the fighting: set-up, strikes, entry hexes, drops, bridges."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from ....rules import Form, Order, Question
from .. import components as c
from ..components import Side
from ..front import Front
from ..maneuver import distances
from ..tactics import with_any
from .airborne import regiment
from .bridges import standing
from .counters import DROPPED, Reserve
from .territorials import hideouts

_TARGETS = 9
_BRIDGE_RANGE = 6
_PLOT = ("7", "6", "5", "4")


def prizes(t: Front) -> list[str]:
    """The hexes that the scenario is fought for."""
    exits = t.exclusive.exits(t).hexes if t.exclusive.exits else ()
    return [hex for hex in (*t.exclusive.objectives, *exits) if hex in t.atlas]


def _nearness(t: Front, rng: Random) -> Callable[[str], float]:
    """Ranks hexes by their way to the prizes, with a little chance so that games differ."""
    field = distances(t.ground, tuple(prizes(t)))
    return lambda hex: field.item(t.atlas.number[hex]) + 12 * rng.random()


def _first(form: Form, order: Order, name: str, picks: Iterable[str]) -> str | None:
    whole = with_any(form, order, name, picks)
    return None if whole is order else form.write(whole)


def plan(t: Front, question: Question, rng: Random) -> str | None:
    form = question.forms[0]
    order = Order(form.verb)
    match question.step:
        case "setup":
            order = order.plus("unit", form.parts[0].among(order)[0])
            hexes = form.parts[1].among(order)
            return _first(form, order, "hex", sorted(hexes, key=lambda it: _cover(t, it, rng)))
        case "hide":
            order = order.plus("unit", form.parts[0].among(order)[0])
            return _first(
                form, order, "hex", sorted(hideouts(t.ground), key=lambda _: rng.random())
            )
        case "interdict":
            gates = t.exclusive.entries(t, Side.NATO).hexes
            order = with_any(form, order, "hex", gates[::-1], len(gates))
        case "strike":
            order = with_any(form, order, "target", _strike_targets(t, form), _TARGETS)
        case "plot":
            return _plot(t, Side(question.side), form)
        case "drop":
            return "land" if question.default else _drop(t, form, rng)
        case "chemicals":
            return "chemicals"
    return form.write(order) if order.picks else None


def _cover(t: Front, hex: str, rng: Random) -> float:
    """Lower is better: on a road, in a town or rough ground."""
    number = t.atlas.number[hex]
    cover = t.going[Side.NATO].item(number) + 4 * t.ground.has(hex, "town")
    return 6 * rng.random() - cover - 12 * bool(t.ground.is_paved[number])


def _strike_targets(t: Front, form: Form) -> list[str]:
    def worth(target: str) -> int:
        hexes = t.atlas.within(target, 1) if target in t.atlas else ()
        ids = [id for hex in hexes for id in t.stack(hex)] or [target]
        return sum(t.units[id].defense + 6 * t.units[id].is_support for id in ids)

    return sorted(form.parts[0].among(Order("strike")), key=worth, reverse=True)


def _plot(t: Front, side: Side, form: Form) -> str | None:
    """At tired units and those that hold a prize, as they are the least likely to move."""
    held = prizes(t)

    def worth(hex: str) -> int:
        return sum(t.level(id) + 2 * (hex in held) for id in t.stack(hex))

    targets = [hex for hex in t.hexes_of(t.on_map(side.enemy)) if worth(hex) >= 2]
    for hex in sorted(targets, key=worth, reverse=True):
        order = with_any(form, Order("plot"), "hex", [hex])
        is_fresh = order.picks and _first(form, order, "points", ["4"])
        if is_fresh and (plot := _first(form, order, "points", _PLOT)):
            return plot
    return None


def _drop(t: Front, form: Form, rng: Random) -> str | None:
    begun = {regiment(t, id) for id in t.having(DROPPED)}
    for id in sorted(
        t.stack(Reserve.AIRBORNE),
        key=lambda it: (not regiment(t, it), regiment(t, it) not in begun),
    ):
        if (order := with_any(form, Order("drop"), "unit", [id])).picks:
            hexes = sorted(form.parts[1].among(order), key=_nearness(t, rng))
            if drop := _first(form, order, "hex", hexes):
                return drop
    return None


def open_phase(t: Front, forms: Mapping[str, Form], rng: Random) -> str | None:
    """What is done before any unit acts."""
    if "station" in forms:
        return f"station {' '.join(forms['station'].offers())}"
    if (form := forms.get("assign")) and (column := next(form.offers(), None)):
        order, nearness = Order("assign").plus("column", column), _nearness(t, rng)
        gates = form.parts[1].among(order)
        ranked = sorted(gates, key=lambda it: (t.in_contact(Side.PACT, it), nearness(it)))
        return _first(form, order, "hex", ranked)
    if form := forms.get("attach"):
        columns = form.parts[1].among(Order("attach"))
        return f"attach {next(form.offers())} to {rng.choice(columns)}"
    if t.get(c.ACTED):
        return None
    if "drop" in forms:
        return _drop(t, forms["drop"], rng)
    return _demolition(t) if "demolish" in forms else None


def _demolition(t: Front) -> str | None:
    """A bridge that the Soviets are nearing, and are nearer to than any NATO unit."""
    if not (enemies := t.hexes_of(t.on_map(Side.PACT))):
        return None
    friends = t.hexes_of(t.on_map(Side.NATO))
    theirs = distances(t.ground, tuple(enemies))
    for first, second in standing(t):
        if theirs.item(t.atlas.number[first]) > 4 * _BRIDGE_RANGE:
            continue
        near = min(t.atlas.distance(first, hex) for hex in enemies)
        if 0 < near <= _BRIDGE_RANGE and all(t.atlas.distance(first, hex) > 1 for hex in friends):
            return f"demolish {first} to {second}"
    return None
