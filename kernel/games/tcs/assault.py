"""Chapters 22 and 23: declaring an assault or an overrun, and getting into the hex."""

from collections.abc import Sequence
from fractions import Fraction

from ...rules import HEX, Flag, Form, Impossible, Objections, OneOf, Order, Refused, SomeOf, Working
from . import components as c
from . import hazards, morale, overwatch, retreat
from .components import Mode, Side
from .field import Field
from .force import Force, Forces, forces, points, relocate
from .losses import Toll, trim
from .melee import Melee, fight, fight_round, has_broken
from .morale import Result
from .movement import March, movers
from .triggers import Cycle, Trigger
from .units import State, Troop, doing, ids_of

DEAREST_OVERRUN = 3


def cannot_attack(force: Force, hexes: Sequence[str], rule: str) -> Objections:
    t = force.t
    for origin, hex in zip((force.start, *hexes), hexes, strict=False):
        if hex not in t.atlas.neighbours[origin]:
            yield Impossible(rule[:4], f"{hex} is not next to {origin}")
        if not t.at(hex, force.side.enemy):
            yield Impossible(rule[:4], f"{hex} holds no enemy unit")
    yield from force.cannot_cross(hexes, len(hexes))
    yield from force.cannot_form()
    if not force.has_kept_together():
        yield Refused("20.0h", "these units have not been one stack since the phase began")
    for id in filter(t.is_unassigned, force.everyone):
        yield Refused(rule, f"{id} is Unassigned")


def cannot_assault(force: Force, hex: str) -> Objections:
    yield from cannot_attack(force, [hex], "22.0j")
    yield from force.cannot_afford([hex], "22.0a")


def _in_contact(t: Field, side: Side, units: SomeOf, drives: bool) -> SomeOf:
    """The same part, offering only the units that are next to the enemy."""

    def among(order: Order) -> list[str]:
        enemy = set(t.occupied(side.enemy))
        troops = (it for it in t.troops(units.among(order)) if it.drives or not drives)
        return [it.id for it in troops if not enemy.isdisjoint(t.atlas.neighbours[it.hex])]

    return SomeOf(units.name, units.vocabulary, among, units.unless, brings=units.brings)


def assault_form(t: Field, side: Side, units: SomeOf, force: Forces) -> Form:
    def beside(order: Order) -> list[str]:
        return [it for it in t.atlas.neighbours[force(order).start] if t.at(it, side.enemy)]

    target = OneOf(
        "hex", HEX, beside, lambda order, hex: cannot_assault(force(order), hex), lead="into"
    )
    return Form("assault", "22.0", _in_contact(t, side, units, False), Flag("off-road"), target)


def overrun_form(t: Field, side: Side, units: SomeOf, force: Forces) -> Form:
    def on_foot(troop: Troop) -> Objections:
        if not troop.drives:
            yield Refused("23.0a", f"{troop.id} is no vehicle or carrier")

    def last(order: Order) -> str:
        return (force(order).start, *order.some("hex"))[-1]

    def beside(order: Order) -> list[str]:
        return [it for it in t.atlas.neighbours[last(order)] if t.at(it, side.enemy)]

    def cannot_enter(order: Order, hex: str) -> Objections:
        stack = force(order)
        yield from cannot_attack(stack, (*order.some("hex"), hex), "23.0l")
        halves = max(stack.entry(it, last(order), hex).halves for it in stack.gaits)
        if halves > 2 * DEAREST_OVERRUN:
            cost = points(Fraction(halves, 2))
            yield Refused(
                "23.0b", f"{hex} costs {cost} MP to enter, which is over {DEAREST_OVERRUN}"
            )

    def cannot_leave(order: Order, hex: str) -> Objections:
        path = (*order.some("hex"), hex)
        yield from force(order).cannot_cross(path, len(path) - 1)
        yield from force(order).cannot_afford(path, "23.0a")

    drivers = _in_contact(t, side, units, True)
    drivers.unless = movers(t, side, on_foot).unless
    return Form(
        "overrun",
        "23.0",
        drivers,
        Flag("off-road"),
        SomeOf("hex", HEX, beside, cannot_enter, lead="through"),
        OneOf("exit", HEX, lambda order: t.atlas.neighbours[last(order)], cannot_leave, lead="to"),
    )


def _declare(t: Field, order: Order, path: Sequence[str], text: str) -> March:
    force = forces(t)(order)
    w = force.working(path)
    w.count("22.0a" if order.verb == "assault" else "23.0a", "target hex", path[0])
    if order.verb == "overrun":
        w.rests_on("overrun-ending")
        w.rests_on("overrun-cost")
    t.rule(order.verb, path[0], "declared", text, w, order)
    for id in force.everyone:
        morale.set_mode(t, id, Mode.MOVE)
    force.set_off()
    return March(force)


async def assault(t: Field, order: Order) -> None:
    hex, side = order.one("hex"), t.phasing
    text = f"{doing(order.some('unit'), 'assaults', 'assault')} {t.named(hex)}."
    march = _declare(t, order, [hex], text)
    m = Melee(t, hex, march.here, side)
    if await _close_in(m, march, march.here):
        await fight(m)
    outcome = "taken" if t.at(hex, side) else "held" if t.at(hex, side.enemy) else "emptied"
    t.note("assault result", hex, outcome, "22.0i", f"{t.named(hex)} is {outcome}.")
    t.mark(c.DONE, "22.0i", ids_of(t.troops(march.force.everyone)))
    await march.end()


async def overrun(t: Field, order: Order) -> None:
    hexes, exit, side = order.some("hex"), order.one("exit"), t.phasing
    who = doing(order.some("unit"), "overruns", "overrun")
    text = f"{who} {', '.join(hexes)}, to leave by {exit}."
    march = _declare(t, order, (*hexes, exit), text)
    safe, everyone = march.here, march.force.everyone
    for hex, onward in zip(hexes, (*hexes[1:], exit), strict=True):
        m = Melee(t, hex, march.here, side, is_overrun=True)
        if not await _close_in(m, march, safe):
            if not march.path:  # It has spent nothing, but has begun an impulse.
                march.force.pay(dict.fromkeys(march.force.ids, Fraction(0)))
            break  # 23.0h: unlike an assault, this does not end its phase.
        if m.is_contested:
            await fight_round(m, 1)
        going = [] if onward == exit and t.at(exit, side.enemy) else march.going()
        stranded = [it for it in t.troops(everyone) if it.hex == hex and it.id not in going]
        if stranded and t.at(hex, side.enemy):
            await retreat.save_yourself(t, stranded, m.away(side), rule="5.2b")
        if not going or not march.going():
            break
        safe = safe if t.at(hex, side.enemy) else hex
    else:
        t.note("overrun exit", hexes[-1], exit, "23.0i", f"The overrun leaves by {t.named(exit)}.")
        await march.enter(exit)
    await march.end()


async def _close_in(m: Melee, march: March, safe: str) -> bool:
    """Steps 2 to 5. Returns whether the attackers are in. If stopped, they go back to `safe`."""
    t, ids = m.t, tuple(march.going())
    trigger = Trigger(Cycle.FINAL, m.attacker, ids, m.hex, may_flee=not m.is_overrun)  # 23.0f
    reply = await overwatch.answer(t, trigger, settles=False)
    if await _is_stopped(m, reply.toll, ids, safe) or not march.going():
        return False
    rule = "23.0g" if m.is_overrun else "22.0"
    t.note("close combat", m.hex, "entered", rule, f"The attackers go into {m.hex}.")
    arrival = march.step(m.hex)
    march.place(arrival)
    for it in t.at(m.hex, m.attacker.enemy):
        if it.state is State.SUPPRESSED and not m.is_overrun:
            morale.set_state(t, it.id, State.GOOD)
    for side in m.sides:
        await trim(t, m.hex, side)  # 5.0
    for hazard in (hazards.under_barrage, hazards.through_mines):
        toll = await hazard(t, arrival)
        toll.checks = [it._replace(away=m.away(m.attacker)) for it in toll.checks]
        if await _is_stopped(m, toll, arrival.ids, safe):
            return False
    return bool(arrival.present(t))


async def _is_stopped(m: Melee, toll: Toll, ids: Sequence[str], safe: str) -> bool:
    """Settle a fire on the way in. Any morale result that the attackers heed ends the attack."""
    t, stopped = m.t, False
    failed = await morale.check_vehicles(t, toll)
    for check in toll.checks:
        result = await morale.check_morale(t, check)
        await retreat.apply(t, check, result, toll)
        has_men = any(it.id in ids and it.unit.morale is not None for it in check.stack)
        stopped |= result in (Result.SYR, Result.SURRENDER) or (has_men and bool(result))  # 17.0a
    await morale.check_vehicles(t, toll)
    inside = [it for it in t.troops(ids) if it.hex in (m.hex, m.origin)]
    if broken := [it for it in inside if has_broken(t, it, failed)]:
        await retreat.save_yourself(t, broken, m.away(m.attacker), rule="22.0k")
    if stopped and (back := [it for it in t.troops(ids_of(inside)) if it.hex in (m.hex, m.origin)]):
        w = Working()
        w.rests_on("repulsed-mode")
        text = f"{doing(ids_of(back), 'is', 'are')} stopped in {w.count('22.0', 'hex', safe)}."
        t.rule("repulse", m.hex, safe, text, w)
        if not t.at(safe, m.attacker.enemy):
            relocate(t, [it.id for it in back if it.hex != safe], safe)
        else:
            await retreat.save_yourself(t, back, m.away(m.attacker), rule="5.2b")
    return stopped
