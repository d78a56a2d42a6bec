"""24.3c, 24.5a: the Smoke and Illum that mortars and infantry guns fire in place of an SFA."""

from ...rules import HEX, PIECE, Form, Objections, OneOf, Order, Refused, Trait, Working
from . import components as c
from .components import Kind, Owners, Side
from .field import Field
from .fire_actions import Idle, blind, cannot_suppress, mark_fired
from .spotting import look_at
from .targeting import HEAVY_GUN, not_ours
from .units import Troop

HEAVY_MORTAR = 80


def _has_shells(troop: Troop) -> bool:
    """24.3c, 24.5a."""
    least = {Kind.MORTAR: HEAVY_MORTAR, Kind.INFANTRY_GUN: HEAVY_GUN}.get(troop.unit.kind)
    return least is not None and troop.unit.caliber >= least


def _shell_rule(troop: Troop) -> str:
    return {Kind.INFANTRY_GUN: "24.5a", Kind.ARTILLERY: "24.6d"}.get(troop.unit.kind, "24.3c")


def no_flares(t: Field) -> list[Refused]:
    """26.0, 26.2b."""
    return [] if t.conditions.night else [Refused("26.2b", "Illum is used only at night")]


def shell_form(t: Field, side: Side, idle: Idle, verb: str) -> Form:
    def cannot_fire(_: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "24.3c")
        if not _has_shells(troop := t.troop(id)):
            reason = "only mortars of 80mm and infantry guns of 100mm or more fire Smoke or Illum"
            yield Refused(_shell_rule(troop), reason)
        yield from cannot_suppress(t, troop)

    def hexes(order: Order) -> list[str]:
        troop = t.troop(order.one("unit"))
        return t.ground.around((troop.hex,), troop.unit.range)

    def out_of_reach(order: Order, hex: str) -> Objections:
        troop = t.troop(order.one("unit"))
        if t.ground.distance(troop.hex, hex) > troop.unit.range:
            yield Refused(_shell_rule(troop), f"{hex} is beyond the range of {troop.id}")
        if verb == "smoke":
            if t.ground.is_water(hex):
                yield Refused("19.1b", f"{hex} is all water")
            yield from blind(t, troop, look_at(t, hex, side.enemy))

    return Form(
        verb,
        "24.3c",
        OneOf("unit", PIECE, lambda _: [it.id for it in idle() if _has_shells(it)], cannot_fire),
        OneOf("hex", HEX, hexes, out_of_reach, lead="at"),
        unless=no_flares(t) if verb == "illum" else (),
        settled_by="mortar smoke" if verb == "smoke" else "",
    )


async def lay_shell(t: Field, order: Order) -> None:
    troop, hex, w = t.troop(order.one("unit")), order.one("hex"), Working()
    rule, side = _shell_rule(troop), troop.unit.side
    if order.verb == "illum":
        w.count("26.2a", "markers", 1)
        t.rule("illumination", hex, "lit", f"{troop.id} lights up {t.named(hex)}.", w, order)
        _place(t, c.MORTAR_ILLUM, side, hex)
    else:
        needed = w.count(rule, "needs", t.tables.roll("mortar-smoke", w))
        lands = w.count(rule, "die", await t.roll(side, "the smoke on", hex)) >= needed
        text = f"{troop.id} {'lays' if lands else 'fails to lay'} smoke in {t.named(hex)}."
        t.rule("mortar smoke", hex, "smoke" if lands else "no effect", text, w, order)
        if lands:
            _place(t, c.MORTAR_SMOKE, side, hex)
    t.set(c.SHOT, True, troop.id)
    await mark_fired(t, [troop])


def _place(t: Field, marker: Trait[Owners | None], side: Side, hex: str) -> None:
    own = Owners(side.value)
    t.set(marker, own if t.get(marker, hex) in (None, own) else Owners.BOTH, hex)


def lift_markers(t: Field, side: Side) -> None:
    """19.2, 26.2c: a side's own Smoke and Illum, as its Action Phase begins."""
    for marker in (c.MORTAR_SMOKE, c.MORTAR_ILLUM):
        for hex in t.having(marker):
            is_theirs = t.get(marker, hex) is not Owners(side.value)
            t.set(marker, Owners(side.enemy.value) if is_theirs else None, hex)
