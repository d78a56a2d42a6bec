"""The greedy bot: its answer to each question. maneuver.py has its Action Phase."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from ....rules import Order, Question, Refused
from ....rules.parsing import parse, words_of
from .. import components as c
from .. import sheets
from ..components import Box, Kind, Phase, Side
from ..field import Field
from ..sheets import ATTACK, HASTY, PREPARED, RESERVE
from ..sight import sees
from ..units import Category, Troop, ids_of
from . import aims, maneuver
from .aims import ROOMY, goal, objectives
from .gunnery import taking_part

Ideas = Iterator[str]


def greedy(t: Field, question: Question, rng: Random) -> str:
    ideas = _IDEAS.get(question.step)
    found = ideas and _first_legal(t, question, ideas(t, question, Side(question.side), rng))
    return found or question.default or question.sample(rng)


def _first_legal(t: Field, question: Question, ideas: Iterable[str]) -> str | None:
    for text in ideas:
        words = words_of(text)
        if (form := question.form(words[0])) and not form.unless:
            try:
                order = parse(t, form, words)
            except Refused:
                continue
            if not any(form.objections(order)):
                return form.write(order)
    return None


def _offers(question: Question, verb: str) -> list[str]:
    form = question.form(verb)
    return list(form.parts[0].among(Order(verb))) if form and not form.unless else []


def _set_up(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    distance, goals = t.ground.distance, t.having(c.OBJECTIVE)
    attacks = len(objectives(t, side)) > len(goals) / 2
    for id in _offers(question, "place"):
        troop, form = t.troop(id), question.form("place")
        assert form
        stands_off = troop.unit.kind in (Kind.MORTAR, Kind.ARTILLERY)

        def worth(hex: str, troop: Troop = troop, back: int = 3 * stands_off) -> float:
            there = t.at(hex, side)
            gap = min((distance(hex, it) for it in goals), default=0)
            crowd = sum(it.steps for it in there) + troop.steps > ROOMY
            return t.ground.cover[hex] - abs(gap - back) - 9 * crowd - len(there) + rng.random()

        hexes = sorted(
            form.parts[2].among(Order("place", {"unit": (id,)})), key=worth, reverse=True
        )
        mode = "move" if (attacks and aims.advances(troop)) or t.passengers([id]) else "fire"
        yield from (f"place {id} {mode} at {hex}" for hex in hexes)
    yield from (f"lose {id}" for id in _offers(question, "lose"))
    fronts = [it for id in t.roster[side.enemy] for it in t.get(c.SETUP_HEX, id).split()]
    free = [it for it in _offers(question, "mine") if not t.at(it, side)]
    free.sort(
        key=lambda hex: min((distance(hex, it) for it in fronts), default=0) + 2 * rng.random()
    )
    yield from (f"mine {hex}" for hex in free)
    yield "end"


def _command(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    if t.get(c.PHASE) is Phase.ACTION:
        return
    written, wanted = sheets.of(t, side), objectives(t, side)
    for sheet in (it for it in written if it.implemented):
        if sheet.rank == ATTACK and not wanted:
            yield f"succeed sheet-{sheet.number}"
    yield from (f"implement {it.number}" for it in written if not it.implemented)
    for task in (task for it in written if it.implemented for task in it.tasks):
        target = goal(t, t.troop(task.units[0]), wanted)
        if task.mission == RESERVE and target and (t.turn > 1 or question.default is None):
            yield f'commit attack with {" ".join(task.units)} at {target} notes "go in"'
        if task.alternate and wanted and task.route[-1:] and task.route[-1] not in wanted:
            yield f"switch {' '.join(task.units)}"
    yield from _plans(t, question, side, rng)
    yield "end"


def _plans(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    """Orders for those without: attack what the enemy holds, and defend the rest."""
    written, wanted, goals = sheets.of(t, side), objectives(t, side), t.having(c.OBJECTIVE)
    listed = {id for it in written for id in it.units}
    idle = [
        id
        for id in t.roster[side]
        if sheets.takes_orders(t, id) and id not in listed and t.is_unassigned(id)
    ]
    if not idle or not goals:
        return
    troops = [t.troop(id) for id in idle]
    kind = (troops[0].hex == Box.ARRIVING, troops[0].unit.category is Category.VEHICLE)
    group = [
        it
        for it in troops
        if (it.hex == Box.ARRIVING, it.unit.category is Category.VEHICLE) == kind
    ]
    home = t.get(c.RALLY, group[0].id) or goals[0]
    number, is_setup = _offers(question, "sheet")[0], t.get(c.PHASE) is Phase.SETUP
    near = sorted(wanted or goals, key=lambda it: t.ground.distance(home, it))
    tail = f'rally {home} notes "as the ground allows"'
    if len(wanted) > len(goals) / 2 or (any(kind) and (wanted or is_setup)):
        held_back = [it for it in group if it.unit.kind is Kind.ENGINEER][-1:] if is_setup else []
        attack = next(
            (it for it in written if it.rank == ATTACK and not sheets.is_of_vehicles(t, it)), None
        )
        if held_back == group and attack:
            where = f'at {home} rally {attack.tasks[0].rally} notes "wait"'
            yield f"sheet {attack.number} reserve with {group[0].id} {where}"
        ids = " ".join(ids_of([it for it in group if it not in held_back] or group))
        other = f" alternate {near[1]}" if near[1:] else ""
        plan = f'rally {home} assemble {home}{other} notes "press on"'
        yield f"sheet {number} attack with {ids} at {near[0]} {plan}"
    ground = " ".join(sorted({it.hex for it in group if it.hex in t.atlas}) or near[:1])
    mission = HASTY if kind[0] else PREPARED
    yield f"sheet {number} {mission} with {' '.join(ids_of(group))} at {ground} {tail}"


def _worth(t: Field, hex: str, side: Side) -> float:
    return sum(it.steps * (1.5 if it.moving else 0.6 if it.dug_in else 1) for it in t.at(hex, side))


def _targets(t: Field, side: Side, gap: int) -> list[str]:
    """Enemy hexes at least so far from our own units, the best first."""
    ours = t.occupied(side)
    clear = (
        it
        for it in t.occupied(side.enemy)
        if all(t.ground.distance(it, hex) >= gap for hex in ours)
    )
    return sorted(clear, key=lambda it: -_worth(t, it, side.enemy))


def _artillery(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    form = question.form("mission")
    assert form
    eyes = [it for it in t.on_map(side) if not it.moving and not it.state]
    batteries = form.parts[1].among(Order("mission"))
    for hex in _targets(t, side, 1)[:1] if t.conditions.night else ():
        yield from (f"illum {id} at {hex}" for id in batteries if hex not in t.conditions.lit)
    for gap, extras in ((3, ("battalion", "fast", "")), (2, ("",))):
        for hex in _targets(t, side, gap):
            if eye := next((it for it in eyes if sees(t, it.hex, hex)), None):
                kind = rng.choice(("he", "he", "he", "continuous", "smoke"))
                for extra in extras if _worth(t, hex, side.enemy) > 5 else ("",):
                    for id in batteries:
                        yield f"mission {kind} with {id} {extra} at {hex} observer {eye.id}"
                        yield f"mission he with {id} {extra} at {hex} observer {eye.id}"


def _sorties(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    form = question.form("sortie")
    assert form
    for id in form.parts[1].among(Order("sortie")):
        yield from (f"sortie {hex} with {id}" for hex in _targets(t, side, 1)[:1])
    for id in _offers(question, "strike"):
        hard = [it for it in t.at(t.get(c.SORTIE_AT, id), side.enemy) if it.is_hard and it.drives]
        yield f"strike {id}" + (f" at {hard[0].id}" if hard else "")


def _shoot_back(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    """Everything in the strongest stack that can fire."""
    for form in sorted(question.forms, key=lambda it: not it.verb.endswith("-point")):
        if form.verb.startswith(("ow", "return", "fire-")) and not form.unless:
            for pick in form.parts[0].among(Order(form.verb)):
                for flag in ((), ("hexside",)) if len(form.parts) > 2 else ((),):
                    order = Order(form.verb, {form.parts[0].name: (pick,), "hexside": flag})
                    units = [it.name for it in form.parts].index("unit")
                    able = t.troops(taking_part(form, order, units))
                    if able:
                        hex = max(
                            able,
                            key=lambda one: sum(it.unit.fire for it in able if it.hex == one.hex),
                        ).hex
                        yield form.write(
                            order.plus("unit", *(it.id for it in able if it.hex == hex))
                        )
    if _offers(question, "withdraw"):
        yield from (
            f"withdraw {id}" for id in _offers(question, "withdraw") if t.units[id].defense < 2
        )


def _loss(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    troops = sorted(t.troops(_offers(question, "lose")), key=lambda it: it.steps)
    yield f"lose {troops[-1 if troops[0].unit.side is side else 0].id}"


def _retreat(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    yield "halt"
    hexes = sorted(
        _offers(question, "retreat"), key=lambda it: (it in t.conditions.mines, -t.ground.cover[it])
    )
    yield from (f"retreat to {hex}" for hex in hexes)


def _recovery(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    able = t.troops(_offers(question, "recover"))
    yield "recover " + " ".join(it.id for it in able if it.hex == able[0].hex)


def _deploy(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    yield "deploy " + " ".join(_offers(question, "deploy"))


def _brace(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
    yield from (f"duck in {hex}" for hex in _offers(question, "duck") if hex in t.conditions.zones)


def _always(*verbs: str) -> Callable[[Field, Question, Side, Random], Ideas]:
    def ideas(t: Field, question: Question, side: Side, rng: Random) -> Ideas:
        yield from filter(
            None, (form.example(rng) for form in question.forms if form.verb in verbs)
        )

    return ideas


_IDEAS: dict[str, Callable[[Field, Question, Side, Random], Ideas]] = {
    "set-up": _set_up,
    "command": _command,
    "artillery": _artillery,
    "sorties": _sorties,
    "action": maneuver.ideas,
    "overwatch": _shoot_back,
    "return fire": _shoot_back,
    "close combat": _shoot_back,
    "loss": _loss,
    "retreat": _retreat,
    "recovery": _recovery,
    "deploy": _deploy,
    "brace": _brace,
    "initiative": _always("first"),
    "flak": _always("flak"),
    "observer": _always("observe"),
    "mines": _always("mine"),
    "stand": _always("stand"),
    "cower": _always("cower"),
}
