"""Chapter 15: the overwatch cycles, in which one stack may answer each trigger."""

from collections.abc import Callable, Sequence

from ...rules import (
    HEX,
    PIECE,
    Flag,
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
from . import claims, retreat
from .ammunition import no_shells
from .charts import TERRAINS, Cover
from .field import Field
from .fire import Aim
from .shooting import area_fire, at_rolls, point_fire
from .spotting import Look, eyes_for, other_observers, spotting_range
from .targeting import hard_targets, mortar_observers, not_ours, steps_of_each
from .triggers import AREA, FLEE, POINT, ROLL, Arrival, Cycle, Reply, Trigger
from .units import Troop, doing, ids_of

DEEPEST = 12
"""How many retreats may be under way before return fire, which starts them, is passed over."""
_RULES = {
    Cycle.MOVEMENT: "15.1a",
    Cycle.RETURN: "15.1a",
    Cycle.FIRE: "15.1b",
    Cycle.RECOVERY: "15.1c",
    Cycle.FINAL: "15.1d",
}


async def on_movement(
    t: Field, arrival: Arrival, watched: set[str] | None, *, bottleneck: bool = False
) -> bool:
    """15.1a, 20.1d. Returns whether the trigger was answered."""
    if not (troops := arrival.present(t)):
        return False
    movers, road = tuple(ids_of(troops)), arrival.road and any(it.moving for it in troops)
    trigger = Trigger(
        Cycle.MOVEMENT,
        arrival.side,
        movers,
        arrival.origin,
        road,
        watched=frozenset(watched or ()),
        is_bottleneck=bottleneck,
        depth=arrival.depth,
    )
    reply = await answer(t, trigger)
    if reply.source and watched is not None:
        watched.add(reply.source)
    firers = (*reply.used.get(AREA, ()), *reply.used.get(POINT, ()))  # 16.1h
    firers = tuple(id for id in firers if t.place(id) == reply.source)
    if firers and arrival.depth < DEEPEST:
        is_point = POINT in reply.used
        back = Trigger(
            Cycle.RETURN,
            reply.side,
            firers,
            is_point_fire=is_point,
            barred=movers,
            depth=arrival.depth,
        )
        await answer(t, back)
    return bool(reply.used)


async def on_fire(t: Field, firers: Sequence[Troop], *, point: bool = False) -> None:
    """15.1b: one of the hexes that fired may be answered."""
    ids = tuple(it.id for it in firers if t.place(it.id) == it.hex)
    await answer(t, Trigger(Cycle.FIRE, firers[0].unit.side, ids, is_point_fire=point))


async def answer(t: Field, trigger: Trigger, *, settles: bool = True) -> Reply:
    """15.2g: at most one Area Fire, one Point Fire and one set of AT Rolls, from one hex."""
    reply = Reply(t, trigger)
    while question := _question(reply):
        order = await t.ask(question)
        if order.verb == "hold":
            break
        if order.verb == "flee":
            await _flee(reply)
            break
        await (_withdraw if order.verb == "withdraw" else _fire)(reply, order)
    if settles:
        await retreat.settle(t, reply.toll, trigger.depth)
    return reply


def _question(reply: Reply) -> Question | None:
    t, trigger, able = reply.t, reply.trigger, reply.able()
    answering = [(hex, id) for kind in able.values() for hex, ids in kind.items() for id in ids]
    others = []
    if trigger.is_point_fire and FLEE not in reply.used:
        vehicles = reply.able_to_withdraw()
        if vehicles or t.offers_every_trigger:
            others.append(_withdraw_form(reply, vehicles))
        answering += [(hex, id) for hex in reply.hexes for id in vehicles]
    if trigger.may_flee and not reply.used and (free := _free_to_flee(reply)):
        others.append(Form("flee", "22.0"))
        answering.append((reply.hexes[0], free[0].id))
    if not answering and not (t.offers_every_trigger and reply.hexes and not reply.used):
        return None
    distance = min((t.ground.distance(hex, t.place(id)) for hex, id in answering), default=None)
    where, rule = " ".join(reply.hexes), _RULES[trigger.cycle]
    if trigger.cycle is Cycle.RETURN:
        verb, step, prompt = "return", "return fire", f"Return the fire from {where}"
    else:
        what = "the bottleneck" if trigger.is_bottleneck else f"the {trigger.cycle} trigger"
        verb, step, prompt = "ow", "overwatch", f"Answer {what} in {where}"
    fires = [_form(reply, verb, kind, able.get(kind, {})) for kind in (AREA, POINT, ROLL)]
    forms, forced = [*fires, *others, Form("hold", rule)], None if answering else "hold"
    return Question(reply.side, step, where, prompt, rule, forms, "hold", forced, distance)


def _units(
    reply: Reply,
    among: Callable[[Order], Sequence[str]],
    against: Callable[[Order, Troop], Objections],
    lead: str,
) -> SomeOf:
    t = reply.t

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, reply.side, id, "15.0")
        if (others := order.some("unit")) and t.place(others[0]) != t.place(id):
            yield Refused("15.0", f"only one stack answers, and {id} is not with {others[0]}")
        yield from against(order, t.troop(id))

    return SomeOf("unit", PIECE, among, unless, lead=lead)


def _withdraw_form(reply: Reply, able: Sequence[str]) -> Form:
    def sharing(order: Order) -> list[str]:
        named = order.some("unit")
        return sorted({id for it in reply.t.passengers(named) for id in it.hosts} - {*named})

    def check(order: Order) -> Objections:
        for id in sharing(order):
            yield Impossible("24.1e", f"{id} carries the same riders, and must go too")

    units = _units(reply, lambda _: able, lambda _, it: reply.cannot_withdraw(it), "")
    units.brings = sharing
    return Form("withdraw", "15.2h", units, check=check)


def _form(reply: Reply, verb: str, kind: str, able: dict[str, list[str]]) -> Form:
    t, trigger = reply.t, reply.trigger

    def hex_of(order: Order) -> str:
        return t.place(order.one("target")) if kind else order.one("hex")

    def elsewhere(_: Order, hex: str) -> Objections:
        if hex not in reply.hexes:
            yield Impossible("15.2b", f"the trigger is in {' or '.join(reply.hexes)}, not {hex}")

    def against(order: Order, troop: Troop) -> Objections:
        hex = hex_of(order)
        yield from elsewhere(order, hex)
        yield from reply.against(troop, kind, hex, order.flag("hexside"), order.some("target"))
        if kind == AREA:
            yield from no_shells(t, troop)

    def look(order: Order) -> Look:
        return reply.look(hex_of(order), order.flag("hexside"))

    def no_hexside(*_: object) -> Objections:
        if not trigger.across:
            yield Impossible("15.2c", "this trigger crosses no hexside")

    first: OneOf = OneOf("hex", HEX, lambda _: list(able), elsewhere)
    if kind:
        first = hard_targets(
            t, trigger.side, lambda _: (it for at in able for it in t.at(at, trigger.side))
        )
    units = _units(reply, lambda order: able.get(hex_of(order), ()), against, "with")
    again = [Refused("15.2g", "that fire has been made at this trigger")] * (kind in reply.used)
    return Form(
        verb + kind,
        "15.3f" if kind == ROLL else "15.2g",
        first,
        Flag("hexside", no_hexside),
        *([steps_of_each(t)] if kind == ROLL else []),
        units,
        *([mortar_observers(t, reply.side, look, must_spot=True)] if kind == AREA else []),
        unless=again,
        claims={AREA: claims.AREA, POINT: claims.POINT, ROLL: ()}[kind],
        settled_by={AREA: "area fire", POINT: "point fire", ROLL: "AT roll"}[kind],
    )


async def _fire(reply: Reply, order: Order) -> None:
    t, trigger, firers = reply.t, reply.trigger, reply.t.troops(order.some("unit"))
    kind = next((it for it in (POINT, ROLL) if order.verb.endswith(it)), AREA)
    hex = t.place(order.one("target")) if kind else order.one("hex")
    reply.hex, reply.source, reply.used[kind] = hex, firers[0].hex, order.some("unit")
    look, w = reply.look(hex, order.flag("hexside")), Working()
    w.count("20.1d" if trigger.is_bottleneck else _RULES[trigger.cycle], "trigger", hex)
    w.rests_on("return-fire" if trigger.cycle is Cycle.RETURN else "ow-stack")
    if kind == AREA and any(it.unit.is_point_firer for it in firers):
        w.rests_on("ow-p-firer-choice")
    if trigger.is_bottleneck and any(it.drives for it in t.troops(trigger.ids)):
        w.rests_on("impulse-ow-limit")
    cover = _cover(reply, order.flag("hexside"), w)
    eyes = eyes_for(t, firers, look, order.some("observer"), w)
    spotting_range(t, eyes[0], look, w)
    w.count("7.1c" if eyes[0].id != firers[0].id else "15.2b", "spotted by", eyes[0].id)
    text = f"{doing(ids_of(firers), 'answers', 'answer')} the {trigger.cycle} trigger in {hex}."
    if trigger.cycle is Cycle.RETURN:
        text = f"{doing(ids_of(firers), 'returns', 'return')} the fire from {hex}."
    t.rule(f"{trigger.cycle} overwatch", hex, reply.source, text, w, order)
    assaulting = trigger.ids if trigger.cycle is Cycle.FINAL else ()
    aim = Aim(hex, cover, True, trigger.road, other_observers(firers, eyes), assaulting=assaulting)
    if kind == ROLL:
        await at_rolls(t, firers, aim, reply.toll, order)
    elif kind == POINT:
        await point_fire(t, firers, aim, reply.toll, order, Working())
    else:
        await area_fire(t, firers, aim, reply.toll, order, Working())


def _cover(reply: Reply, hexside: bool, w: Working) -> Cover:
    """9.3a, unless the firer takes the terrain of the hexside that is crossed (15.2c, 15.2f)."""
    t, trigger = reply.t, reply.trigger
    if not hexside:
        return t.ground.cover_from(reply.hex, [reply.source])
    cover = t.ground.hexside_cover(trigger.across, reply.hex)
    w.count("15.2f" if trigger.cycle is Cycle.FINAL else "15.2c", "hexside", cover.label)
    w.uses("hexsides")
    if not {*TERRAINS} & {*t.atlas.between(trigger.across, reply.hex)}:
        w.rests_on("hexside-terrain")
    return cover


async def _withdraw(reply: Reply, order: Order) -> None:
    t, ids, depth, w = reply.t, order.some("unit"), reply.trigger.depth, Working()
    reply.source, reply.used[FLEE] = t.place(ids[0]), ids
    away = t.ground.away(reply.source, reply.hexes)
    w.count("15.2h", "trigger", " ".join(reply.hexes))
    w.rests_on("vehicle-syr-trigger")
    text = f"{doing(ids, 'answers', 'answer')} the Point Fire by withdrawing."
    t.rule("withdrawal", reply.source, "SYR", text, w, order)
    await retreat.settle(t, reply.toll, depth)  # 15.0: the stack's fire is resolved in full first.
    if troops := [it for it in t.troops(ids) if it.hex == reply.source]:
        await retreat.save_yourself(t, troops, away, rule="15.2h", obligatory=False, depth=depth)


def _free_to_flee(reply: Reply) -> list[Troop]:
    return [it for it in reply.t.at(reply.trigger.across, reply.side) if it.is_mobile]


async def _flee(reply: Reply) -> None:
    away = reply.t.ground.away(reply.trigger.across, reply.hexes)
    await retreat.save_yourself(reply.t, _free_to_flee(reply), away, rule="22.0", obligatory=False)
