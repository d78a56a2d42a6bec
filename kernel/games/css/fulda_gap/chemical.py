"""27.3: Soviet chemical attacks."""

from collections.abc import Iterator, Sequence

from ....rules import HEX, PIECE, Flag, Form, Impossible, Objections, OneOf, Order, Trait, Working
from .. import actions, artillery, firing, sight
from .. import components as c
from ..asking import unless
from ..attacks import rout_check
from ..components import Stage
from ..field import Field, per_roster
from ..score import award, points_of
from ..seams import ORDERS, PLANS, Chapter, Moment, Offer
from ..shots import gun_of
from ..zones import out_of_zone
from .contamination import CHEMICAL, Chemical, is_tainted, protect
from .electronic import counter_battery
from .figures import figure
from .others import occupants
from .refugees import civilians_near, endangers, kill
from .sides import NATO, SOVIET

RULE, KIND = "27.3", "chemical attack"
RELEASED = Trait("chemicals_released", bool, False, "game")
USED = Trait("chemicals_used", bool, False, "game")
FIRST_USE = 8

CHEMICAL_WEAPONS = Chapter(
    traits=(RELEASED, USED), verbs={"gas": (RULE, "by an active Soviet unit, after the release")}
)


def _in_reach(t: Field, id: str) -> list[str]:
    if t.face(id).indirect:
        return artillery.spotted_for(t, id)
    seen = sight.visible(t, t.place(id), id, gun_of(t, id).range)
    return artillery.enemy_first(t, SOVIET.side, seen)


@CHEMICAL_WEAPONS.at(ORDERS)
def _gassing(t: Field, side: str) -> Sequence[Offer]:
    return [_offer(t, t.get(RELEASED), len(t.having(CHEMICAL)))] if side == SOVIET.side else ()


@per_roster
def _offer(t: Field, released: bool, markers: int) -> Offer:
    def cannot(_: Order, id: str) -> Objections:
        if t.face(id).indirect:
            yield from artillery.wrong_gun(t, id, ())
        else:
            yield from firing.cannot_fire(t, id, ())

    async def carry_out(order: Order) -> None:
        id = order.one("unit")
        firing.mark_fired(t, id, indirect=bool(t.face(id).indirect))
        actions.spend(t, [id])
        await lay_gas(t, order)

    unit = OneOf("unit", PIECE, lambda _: actions.ready(t), cannot)
    return Offer(Stage.ACTIONS, _form(t, unit, released, markers), carry_out)


def gas_form(t: Field, unit: OneOf) -> Form:
    """For a helicopter, which has no fire action of its own to spend."""
    return _form(t, unit, t.get(RELEASED), len(t.having(CHEMICAL)))


def _form(t: Field, unit: OneOf, released: bool, markers: int) -> Form:
    def wrong_hex(order: Order, hex: str) -> Objections:
        if t.get(CHEMICAL, hex):
            yield Impossible(RULE, f"{hex} has a chemical marker already")
        if t.face(id := order.one("unit")).indirect:
            yield from artillery.wrong_target(t, [id], hex)
        else:
            yield from out_of_zone(t, id, hex, waking=actions.is_waking(t, id))
            yield from firing.protected(t, hex)

    bars = [
        *unless(not released, "28.0", "chemical weapons have not been released"),
        *unless(
            markers >= figure(t, "chemical-markers"), RULE, "every chemical marker is on the map"
        ),
    ]
    hex = OneOf("hex", HEX, lambda it: _in_reach(t, it.one("unit")), wrong_hex, lead="at")
    return Form("gas", RULE, unit, hex, Flag("persistent"), unless=bars)


async def lay_gas(t: Field, order: Order) -> None:
    """Nothing is checked or spent."""
    id, hex, w = order.one("unit"), order.one("hex"), Working()
    agent = Chemical.PERSISTENT if order.flag("persistent") else Chemical.NON_PERSISTENT
    indirect = bool(t.face(id).indirect)
    w.count(RULE, "chemical markers", figure(t, "chemical-markers", w))
    first = w.count(RULE, "first use", not t.get(USED))
    w.rests_on("fg-chemical-delivery")
    t.rule(KIND, hex, agent.value, f"{id} lays {agent} gas on {t.named(hex)}.", w, order)
    t.set(CHEMICAL, agent, hex)
    t.set(USED, True)
    if first:
        award(t, NATO.side, FIRST_USE, "24.2", "the first Soviet use of chemical weapons")
        for unit in t.held[NATO.side].get(hex, ()):
            if t.place(unit) == hex:
                await rout_check(t, unit, 0)
        await t.reach(Moment.COMBAT_ENDS)
    for it in civilians_near(t, hex, 1):
        kill(t, SOVIET.side, it, "by the gas", Working())
    protect(t, occupants(t, t.atlas.within(hex, 1)))
    if indirect:
        await counter_battery(t, id)


@CHEMICAL_WEAPONS.at(PLANS)
def _plans(t: Field, side: str) -> Iterator[str]:
    """Guns gas the stacks that no friend is near, once the price is paid or can be afforded."""
    if side != SOVIET.side or not t.get(RELEASED) or t.get(c.STAGE) is not Stage.ACTIONS:
        return
    if t.get(USED) or points_of(t, side) > points_of(t, NATO.side) + 2 * FIRST_USE:
        for id in (it for it in actions.ready(t) if t.face(it).indirect):
            for hex in (it for it in _in_reach(t, id) if len(t.held[NATO.side].get(it, ())) > 1):
                if not (is_tainted(t, hex) or t.beside(side, hex) or endangers(t, hex)):
                    yield f"gas {id} at {hex} persistent"
