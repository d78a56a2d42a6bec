"""Chapters 13 and 14: Suppressive and Point Fire Actions."""

from collections.abc import Callable, Sequence
from functools import cache

from ...rules import (
    HEX,
    PIECE,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Working,
)
from . import claims, overwatch, retreat
from . import components as c
from .ammunition import no_shells
from .components import Kind, Side
from .field import Field
from .fire import Aim
from .force import IMPULSES, finished, uses_impulses
from .losses import Toll
from .shooting import area_fire, at_rolls, point_fire
from .sight import line, sees
from .spotting import Look, eyes_for, has_sight, look_at, other_observers, spotting_range, unspotted
from .targeting import (
    cannot_hurt,
    cannot_pierce,
    cannot_roll,
    hard_targets,
    mortar_observers,
    no_weapon,
    not_ours,
    steps_of_each,
)
from .units import State, Troop, ids_of

MOST_PFAS = 3
Idle = Callable[[], list[Troop]]
_SPENT = (c.DONE, c.CHANGED_MODE, c.PFAS, c.IMPULSES, c.AT_ROLLED, c.BEGAN)


def _unready(t: Field, troop: Troop, rules: tuple[str, str, str]) -> Objections:
    """`rules` are those for being Unassigned, Paralyzed and Fired."""
    id = troop.id
    if troop.hosts:
        yield Refused("9.1e", f"{id} is mounted")
    elif troop.moving:
        yield Refused("9.1c", f"{id} is in Move Mode")
    if troop.unit.kind is not Kind.ARTILLERY and t.is_unassigned(id):  # 6.3a
        yield Refused(rules[0], f"{id} is Unassigned")
    if troop.state is State.PARALYZED:
        yield Refused(rules[1], f"{id} is Paralyzed")
    if troop.fired:
        yield Refused(rules[2], f"{id} is marked Fired")
    else:
        yield from finished(t, id)


def cannot_suppress(t: Field, troop: Troop) -> Objections:
    id = troop.id
    yield from _unready(t, troop, ("13.1c", "13.1f", "13.1b"))
    if t.get(c.CHANGED_MODE, id) or t.get(c.BEGAN, id):
        yield Refused("13.1b", f"{id} has not been in Fire Mode since the phase began")
    elif t.get(c.PFAS, id) or t.get(c.AT_ROLLED, id):
        yield Refused("13.1b", f"{id} has fired a PFA or made AT Rolls in this phase")
    if troop.unit.kind is Kind.MORTAR and t.get(c.SHOT, id):
        yield Refused("24.3b", f"{id} is a mortar, and has fired in this phase")


def cannot_pfa(t: Field, troop: Troop) -> Objections:
    id = troop.id
    yield from _unready(t, troop, ("14.1i",) * 3)
    if t.get(c.PFAS, id) >= MOST_PFAS:
        yield Refused("14.1c", f"{id} has fired its three PFAs")
    elif uses_impulses(t, troop):
        if t.get(c.IMPULSES, id) >= IMPULSES:
            yield Refused("14.1f", f"{id} has used its three impulses")
    elif t.get(c.CHANGED_MODE, id):
        yield Refused("14.1g", f"{id} did not begin the phase in Fire Mode")


def blind(t: Field, troop: Troop, look: Look) -> Objections:
    if has_sight(t, troop, look):
        return
    if troop.unit.kind is Kind.MORTAR:
        w = Working()
        if troop.state and sees(t, troop.hex, look.hex):
            w.rests_on("pinned-mortar")
        reason = f"{troop.id} has no observer of its formation who sees {look.hex}"
        yield Refused("24.3a", reason, w)
    else:
        reason = f"{troop.id} has no line of sight to {look.hex}"
        yield Refused("9.1b", reason, line(t, troop.hex, look.hex).working)


def _bears(t: Field, troop: Troop, hex: str) -> bool:
    """A quick test, to spare the objections."""
    is_near = t.ground.distance(troop.hex, hex) <= max(1, troop.unit.reach)
    return is_near and (troop.unit.kind is Kind.MORTAR or sees(t, troop.hex, hex))


def idle_units(t: Field, side: Side) -> Idle:
    """Those that may be free for an SFA, worked out once for each question."""

    @cache
    def idle() -> list[Troop]:
        busy = {id for it in _SPENT for id in t.board.traits[it.name]}
        return [it for it in t.on_map(side) if not (it.moving or it.fired or it.id in busy)]

    return idle


def sfa_form(t: Field, side: Side, idle: Idle) -> Form:
    def hexes(_: Order) -> list[str]:
        taken = t.board.traits[c.SFA_TARGET.name]
        return [it for it in t.occupied(side.enemy) if it not in taken] if idle() else []

    def no_target(_: Order, hex: str) -> Objections:
        if not t.at(hex, side.enemy):
            yield Impossible("13.0", f"{hex} holds no enemy unit")
        if t.get(c.SFA_TARGET, hex):
            yield Refused("13.1h", f"{hex} has been the target of an SFA in this phase")

    def firers(order: Order) -> list[str]:
        return [it.id for it in idle() if _bears(t, it, order.one("hex"))]

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "13.1a")
        troop, hex = t.troop(id), order.one("hex")
        yield from cannot_suppress(t, troop)
        yield from no_weapon(t, troop, hex, point=False)
        yield from blind(t, troop, look_at(t, hex, side.enemy))
        yield from no_shells(t, troop)
        yield from cannot_hurt(t, troop, hex)

    def rollers(order: Order) -> list[Troop]:
        hex = order.one("hex")
        return [it for it in t.troops(order.some("unit")) if not any(cannot_roll(t, it, hex))]

    def no_rollers(order: Order) -> Objections:
        if not rollers(order):
            yield Impossible("16.1d", f"no infantry in this SFA is next to {order.one('hex')}")

    def no_rolls(order: Order, _: str) -> Objections:
        if not order.some("target"):
            yield Impossible("16.1f", "`first` goes with AT Rolls")

    rolled_at = hard_targets(
        t,
        side.enemy,
        lambda order: t.at(order.one("hex"), side.enemy),
        lead="at-roll",
        also=no_rollers,
    )
    return Form(
        "sfa",
        "13.0",
        OneOf("hex", HEX, hexes, no_target),
        SomeOf("unit", PIECE, firers, unless, lead="with"),
        mortar_observers(t, side, lambda order: look_at(t, order.one("hex"), side.enemy)),
        rolled_at,
        steps_of_each(t),
        Flag("first", no_rolls),
        claims=claims.AREA,
        settled_by="area fire",
    )


def sfa_aim(
    t: Field, firers: Sequence[Troop], hex: str, w: Working, named: Sequence[str] = ()
) -> Aim:
    """7.1c, 7.1d: it is spotted if every firer, or mortar's observer, spots the hex."""
    look = look_at(t, hex, firers[0].unit.side.enemy)
    is_low = any(not it.unit.is_high_trajectory for it in firers)
    eyes = eyes_for(t, firers, look, named, w, to_spot=is_low)  # Only such fire gains (9.3c).
    worst = min(eyes, key=lambda it: spotting_range(t, it, look) - t.ground.distance(it.hex, hex))
    spotted = t.ground.distance(worst.hex, hex) <= spotting_range(t, worst, look, w)
    w.count("7.1d", "spotted", spotted)
    if is_low and len({it.hex for it in eyes}) > 1:
        w.rests_on("sfa-who-spots")
    cover = t.ground.cover_from(hex, (it.hex for it in firers))
    return Aim(hex, cover, spotted, observers=other_observers(firers, eyes))


async def sfa(t: Field, order: Order) -> None:
    hex, firers, toll, w = order.one("hex"), t.troops(order.some("unit")), Toll(), Working()
    w.count("13.0", "firing units", len(firers))
    aim = sfa_aim(t, firers, hex, w, order.some("observer"))
    rollers = [it for it in firers if order.some("target") and not any(cannot_roll(t, it, hex))]
    if rollers and order.flag("first"):  # 16.1f
        await at_rolls(t, rollers, aim, toll, order)
        w.rests_on("sfa-after-at-roll")
    if left := t.troops(ids_of(firers)):
        await area_fire(t, left, aim, toll, order, w)
    else:
        w.count("16.1e", "firing units left", 0)
        t.rule("area fire", hex, "no effect", f"Nobody is left to fire on {t.named(hex)}.", w)
    if rollers and not order.flag("first") and t.troops(order.some("target")):
        await at_rolls(t, rollers, aim, toll, order)
    t.set(c.SFA_TARGET, True, hex)
    await retreat.settle(t, toll)
    await mark_fired(t, firers)


async def mark_fired(t: Field, firers: Sequence[Troop]) -> None:
    """13.1i, then the trigger of 13.1d."""
    if ids := ids_of(t.troops(ids_of(firers))):
        t.note("fired", firers[0].hex, len(ids), "13.1i", f"Marked Fired: {', '.join(ids)}.")
        t.mark(c.FIRED, True, ids)
        t.mark(c.DONE, "13.1i", ids)
        await overwatch.on_fire(t, firers)


def at_roll_form(t: Field, side: Side, idle: Idle) -> Form:
    def beside(hex: str) -> list[Troop]:
        return [it for it in idle() if it.is_infantry and t.ground.distance(it.hex, hex) <= 1]

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "16.1a")
        yield from cannot_roll(t, t.troop(id), t.place(order.one("target")))
        yield from cannot_suppress(t, t.troop(id))

    def among(order: Order) -> list[str]:
        return ids_of(beside(t.place(order.one("target"))))

    targets = hard_targets(
        t,
        side.enemy,
        lambda _: (it for it in t.on_map(side.enemy) if it.is_hard and beside(it.hex)),
    )
    units = SomeOf("unit", PIECE, among, unless, lead="with")
    return Form("at-roll", "16.1g", targets, units, steps_of_each(t), settled_by="AT roll")


async def roll_only(t: Field, order: Order) -> None:
    """16.1g, 16.1h: no marker, and no trigger."""
    firers, hex, toll = t.troops(order.some("unit")), t.place(order.one("target")), Toll()
    await at_rolls(t, firers, Aim(hex, t.ground.cover[hex]), toll, order)
    t.mark(c.DONE, "16.1g", ids_of(firers))
    await retreat.settle(t, toll)


def pfa_form(t: Field, side: Side) -> Form:
    @cache
    def guns() -> list[Troop]:
        ready = (it for it in t.on_map(side) if it.unit.is_point_firer and not it.moving)
        return [it for it in ready if not any(cannot_pfa(t, it))]

    def among(order: Order) -> list[str]:
        return [it.id for it in guns() if _bears(t, it, t.place(order.one("target")))]

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "14.1b")
        troop, targets = t.troop(id), t.troops(order.some("target"))
        hex = targets[0].hex
        yield from no_weapon(t, troop, hex, point=True)
        yield from cannot_pfa(t, troop)
        yield from blind(t, troop, look_at(t, hex, side.enemy))
        for it in targets:
            yield from unspotted(t, troop, look_at(t, hex, side.enemy, [it.id]), "14.1a")
        yield from cannot_pierce(troop, targets)

    targets = hard_targets(t, side.enemy, lambda _: t.on_map(side.enemy) if guns() else ())
    units = SomeOf("unit", PIECE, among, unless, lead="with")
    return Form("pfa", "14.1b", targets, units, claims=claims.POINT, settled_by="point fire")


async def pfa(t: Field, order: Order) -> None:
    firers, hex = t.troops(order.some("unit")), t.place(order.one("target"))
    toll, w = Toll(), Working()
    w.count("14.1b", "firing units", len(firers))
    spotting_range(t, firers[0], look_at(t, hex, t.phasing.enemy, order.some("target")), w)
    aim = Aim(hex, t.ground.cover_from(hex, (it.hex for it in firers)))
    await point_fire(t, firers, aim, toll, order, w)
    for it in firers:
        if uses_impulses(t, it):  # 14.1f
            t.set(c.IMPULSES, min(IMPULSES, t.get(c.IMPULSES, it.id) + 1), it.id)
        t.add(c.PFAS, 1, it.id)
    await retreat.settle(t, toll)
    await overwatch.on_fire(t, firers, point=True)
