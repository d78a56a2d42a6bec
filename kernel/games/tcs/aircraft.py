"""Chapter 25: Sorties, and the AA guns that fire at them."""

from collections.abc import Sequence

from ...rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    SomeOf,
    Working,
)
from . import components as c
from . import overwatch, retreat
from .charts import Cover, roll_2d6
from .components import Box, Kind, Side
from .field import Field
from .fire import Aim, blast, exposed
from .losses import Check, Toll
from .shooting import engage, kill, roll_shot, suffer
from .sight import sees
from .targeting import anywhere, not_ours
from .units import Troop, doing, ids_of

OBSERVER_RANGE, HEAVY_ARMOR = 6, 4


def _aircraft(t: Field, side: Side) -> list[str]:
    return [
        id
        for id in t.stack(Box.OFF_MAP)
        if t.units[id].kind is Kind.AIRCRAFT and t.side(id) == side
    ]


def ready(t: Field, side: Side) -> list[str]:
    """25.1a. None fly at night or twilight (26.0, 26.1g)."""
    if t.conditions.night or t.conditions.twilight:
        return []
    due = (id for id in _aircraft(t, side) if t.get(c.ARRIVES, id) <= t.turn)
    return [id for id in due if t.get(c.SORTIES, id) and not t.get(c.MISSION_FIRED, id)]


async def sorties(t: Field) -> bool:
    """25.1: all are placed before any is flown."""
    side = t.phasing
    placed = [id for id in _aircraft(t, side) if t.get(c.SORTIE_AT, id)]
    has_begun = any(t.get(c.SHOT, id) for id in _aircraft(t, side))
    waiting = [] if has_begun else ready(t, side)
    if not placed and not waiting:
        return True

    def grounded(_: Order, id: str) -> Objections:
        if has_begun:
            yield Impossible("25.1", "all Sorties are placed before any is flown")
        if id not in waiting:
            yield Impossible("25.1", f"{id} has no Sortie to fly")

    hex = OneOf("hex", HEX, lambda _: t.occupied(side.enemy), anywhere)
    aircraft = SomeOf("aircraft", PIECE, lambda _: waiting, grounded, lead="with")
    unflown = [Refused("25.2", "the Sorties that were placed must be flown")] if placed else []
    forms = [
        Form("sortie", "25.1a", hex, aircraft),
        _strike_form(t, side, placed),
        Form("end", "25.1", unless=unflown),
    ]
    prompt, default = "Place Sorties, then fly them", None if placed else "end"
    order = await t.ask(Question(side, "sorties", "", prompt, "25.1", forms, default))
    if order.verb == "sortie":
        _place(t, order.some("aircraft"), order.one("hex"))
    elif order.verb == "strike":
        await _fly(t, side, order)
    return order.verb == "end"


def _place(t: Field, ids: Sequence[str], hex: str) -> None:
    text = f"{doing(ids, 'is', 'are')} sent against {t.named(hex)}."
    t.note("sortie placed", hex, len(ids), "25.1a", text)
    for id in ids:
        t.set(c.SORTIE_AT, hex, id)
        t.set(c.MISSION_FIRED, True, id)
        t.add(c.SORTIES, -1, id)


def _cannot_observe(t: Field, side: Side, id: str, hex: str) -> Objections:
    yield from not_ours(t, side, id, "25.2")
    troop = t.troop(id)
    if troop.moving or troop.state:
        yield Refused("25.2", f"{id} is in Move Mode, Suppressed or Paralyzed")
    if t.ground.distance(troop.hex, hex) > OBSERVER_RANGE or not sees(t, troop.hex, hex):
        yield Refused("25.2", f"{id} does not see {hex} from within {OBSERVER_RANGE} hexes")


def _strike_form(t: Field, side: Side, placed: list[str]) -> Form:
    def hex(order: Order) -> str:
        return t.get(c.SORTIE_AT, order.one("aircraft"))

    def unplaced(_: Order, id: str) -> Objections:
        if id not in placed:
            yield Impossible("25.2", f"{id} has no Sortie placed")

    def hard(order: Order) -> list[str]:
        return [it.id for it in t.at(hex(order), side.enemy) if it.is_hard]

    def no_target(order: Order, id: str) -> Objections:
        if id not in hard(order):
            yield Impossible("25.1b", f"{id} is no Point target or B-target in {hex(order)}")

    return Form(
        "strike",
        "25.2",
        OneOf("aircraft", PIECE, lambda _: placed, unplaced),
        OneOf("target", PIECE, hard, no_target, lead="at", optional=True),
    )


def _cannot_flak(t: Field, gun: Troop, hex: str) -> Objections:
    if gun.unit.kind is not Kind.ANTI_AIR:
        yield Refused("24.7", f"{gun.id} is no AA gun")
    if gun.moving or gun.fired or gun.state:
        yield Refused("25.1e", f"{gun.id} is in Move Mode, Fired, Suppressed or Paralyzed")
    if t.ground.distance(gun.hex, hex) > gun.unit.reach or not sees(t, gun.hex, hex):
        yield Refused("25.1e", f"{hex} is beyond the range or the sight of {gun.id}")


async def _flak(t: Field, side: Side, hex: str) -> bool:
    """25.1e, 18.10c."""
    guns = [it for it in t.on_map(side) if not any(_cannot_flak(t, it, hex))]
    if not guns:
        return False

    def unless(_: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "25.1e")
        yield from _cannot_flak(t, t.troop(id), hex)

    forms = [
        Form("flak", "25.1e", OneOf("unit", PIECE, lambda _: ids_of(guns), unless, lead="with")),
        Form("hold", "25.1e"),
    ]
    nearest = min(t.ground.distance(it.hex, hex) for it in guns)
    prompt = f"Fire an AA gun at the Sortie over {hex}"
    order = await t.ask(
        Question(side, "flak", hex, prompt, "25.1e", forms, "hold", distance=nearest)
    )
    if order.verb == "hold":
        return False
    gun, w = t.troop(order.one("unit")), Working()
    w.rests_on("aa-ow-timing")
    w.rests_on("early-fired-marker")
    w.count("25.1e", "AA gun", gun.id)
    t.rule(
        "AA fire", hex, gun.id, f"{gun.id} fires at the aircraft, and is marked Fired.", w, order
    )
    t.set(c.FIRED, True, gun.id)
    engage(t, [gun])
    await overwatch.on_fire(t, [gun])
    return True


async def _is_observed(t: Field, side: Side, hex: str, w: Working) -> bool:
    """25.2: the observer is named when the AA fire, and all that it led to, is over."""
    able = [it.id for it in t.on_map(side) if not any(_cannot_observe(t, side, it.id, hex))]
    if not able:
        return False

    def unless(_: Order, id: str) -> Objections:
        return _cannot_observe(t, side, id, hex)

    forms = [
        Form("observe", "25.2", OneOf("unit", PIECE, lambda _: able, unless, lead="with")),
        Form("stay", "25.2"),
    ]
    prompt = f"Name an observer for the Sortie over {hex}"
    order = await t.ask(Question(side, "observer", hex, prompt, "25.2", forms, "stay"))
    if order.verb == "observe":
        w.count("25.2", "observer", order.one("unit"))
    return order.verb == "observe"


async def _fly(t: Field, side: Side, order: Order) -> None:
    id, w, toll = order.one("aircraft"), Working(), Toll()
    hex = t.get(c.SORTIE_AT, id)
    t.set(c.SORTIE_AT, "", id)
    t.set(c.SHOT, True, id)
    has_flak = await _flak(t, side.enemy, hex)
    cases = {
        "unobserved": not await _is_observed(t, side, hex, w),
        "anti-air": has_flak,
        "full-woods": t.ground.is_full_woods(hex),
    }
    w.uses("map", hex)
    needed = w.count("25.2", "needs", t.tables.roll("sortie", w))
    total = sum(w.count("25.2", it, t.tables.roll(f"sortie-{it}", w)) for it in cases if cases[it])
    attacks = total + w.count("25.2", "die", await t.roll(side, "the Sortie of", id)) >= needed
    text = f"{id} {'attacks' if attacks else 'fails to attack'} {t.named(hex)}."
    t.rule("sortie", hex, "attacks" if attacks else "aborted", text, w, order)
    stack = t.at(hex, side.enemy)
    if attacks and order.some("target"):
        if target := await _pick_target(t, id, order.one("target"), stack):
            await _dive(t, id, target, stack, toll)
    elif attacks and exposed(stack, False):
        w = Working()
        w.uses("pieces", id)
        w.uses("map", hex)
        strength = w.count("25.1b", "strength", t.units[id].fire)
        shot = blast(t, strength, stack, Aim(hex, t.ground.cover[hex]), w, bombs=True)
        result = await roll_shot(t, shot, "air attack", f"{id} bombs")
        await suffer(t, Check(shot, tuple(stack)), result, toll)
    await retreat.settle(t, toll)  # 25.1d


async def _pick_target(t: Field, id: str, named: str, stack: list[Troop]) -> Troop | None:
    """25.1c: the one that was named, or another if the answer to AA fire has removed it."""
    hard = [it.id for it in stack if it.is_hard]
    if named in hard:
        return t.troop(named)
    if not hard:
        return None
    forms = [Form("aim", "25.1c", OneOf("target", PIECE, lambda _: hard, lead="at"))]
    prompt, forced = f"Choose another target for {id}", None if hard[1:] else f"aim at {hard[0]}"
    question = Question(t.units[id].side, "aim", id, prompt, "25.1c", forms, forced=forced)
    return t.troop((await t.ask(question)).one("target"))


async def _dive(t: Field, id: str, target: Troop, stack: list[Troop], toll: Toll) -> None:
    """25.1c."""
    w = Working()
    w.uses("pieces", id)
    w.uses("pieces", target.id)
    w.uses("map", target.hex)
    needed = w.count("25.1c", "kill number", t.get(c.KILL, id))
    cases = {
        "cover": t.ground.cover[target.hex] >= Cover.PARTLY,
        "heavy-armor": target.defense >= HEAVY_ARMOR,
    }
    needed -= sum(
        w.count("25.1c", it, t.tables.roll(f"sortie-{it}", w)) for it in cases if cases[it]
    )
    roll = await roll_2d6(t, t.units[id].side, "the dive on", target.id, needed)
    kills = w.count("25.1c", "roll", roll) >= needed
    outcome = "1 step" if kills else "no effect"
    t.rule("air attack", target.hex, outcome, f"{id} dives on {target.id}: {outcome}.", w)
    engage(t, [target])
    await kill(t, [target.id] * kills, stack, toll)
