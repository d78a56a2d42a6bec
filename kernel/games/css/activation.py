"""4.2 C: the steps of an activation. One question holds all its orders, each at its own step."""

from collections.abc import Sequence
from copy import copy

from ...rules import PIECE, Form, Impossible, Objections, Order, Question, Refused, SomeOf, listed
from . import (
    actions,
    artillery,
    assault_orders,
    divisions,
    firing,
    movement,
    rally,
    ridges,
    weapons,
)
from . import components as c
from .burning import burn_occupants
from .components import Box, Phase, Stage
from .field import Field, per_roster
from .losses import FIRE_MARKERS
from .seams import ORDERS, Moment, Offer
from .stacking import check_stacking

_STEP = {stage: number for number, stage in enumerate(Stage)}


def take_over(t: Field, chit: str) -> None:
    t.set(c.ACTIVE, chit)
    t.set(c.SIDE, t.side(chit))
    t.set(c.PHASE, Phase.ACTIVATION)


async def activate(t: Field, chit: str) -> None:
    """Open the activation of whatever this chit calls, and of any pieces that are `WOKEN`."""
    take_over(t, chit)
    units = actions.ready(t)
    rule = "5.1.1" if t.chit_kind == actions.DIVISION else "5.1.2"
    t.note(
        "activation", chit, len(units), rule, f"{chit} activates. Units on the map: {len(units)}."
    )
    for hex in t.hexes_of(units):
        actions.clear_fire_markers(t, hex)
    weapons.restock(t)
    await actions.limber_guns(t, units)
    await t.reach(Moment.ACTIVATION_BEGINS)


async def direct_command(t: Field, chit: str) -> None:
    take_over(t, chit)
    await t.reach(Moment.ACTIVATION_BEGINS)
    await divisions.roll_direct_commands(t, t.side(chit))


def _waking(t: Field) -> Offer:
    """5.1.3: a unit may be activated and pass, which lifts its fire markers all the same."""

    def marked(_: Order) -> list[str]:
        hexes = {hex for it in (*FIRE_MARKERS, c.RIDGE_MARKER) for hex in t.having(it)}
        return [id for id in actions.ready(t) if t.place(id) in hexes]

    def wrong(order: Order, id: str) -> Objections:
        yield from actions.misplaced(t, id)
        if not actions.is_waking(t, id):
            yield Impossible("5.1.3", f"{id} is active already")
        yield from actions.idle(t, id, order.some("unit"))

    async def wake(order: Order) -> None:
        actions.pay(t, order.some("unit"))

    return Offer(Stage.ANY, Form("activate", "5.1.3", SomeOf("unit", PIECE, marked, wrong)), wake)


@per_roster
def _series_offers(t: Field, side: str, kind: str, night: bool) -> Sequence[Offer]:
    """They list their candidates only when asked, so they serve any position with these three."""
    command = kind == actions.COMMAND
    return (
        *([_waking(t)] if command else []),
        *weapons.offers(t, command=command),
        *assault_orders.offers(t, command=command),
        *movement.offers(t, side),
        *firing.offers(t),
        *artillery.offers(t, side, night=night),
        *rally.offers(t),
    )


def _in_turn(offer: Offer, stage: Stage, pending: Sequence[str]) -> Form:
    """The form of an offer, barred if its step is past or must wait for an assault."""
    form = offer.form
    if offer.stage is Stage.ANY or form.unless:
        return form
    if _STEP[offer.stage] < _STEP[stage]:
        reasons = [Refused("4.2", f"the step for `{form.verb}` in this activation is past")]
    elif pending and _STEP[offer.stage] > _STEP[Stage.ASSAULTS]:
        reasons = _waiting_for(pending)
    else:
        return form
    barred = copy(form)
    barred.unless = reasons
    return barred


def _waiting_for(pending: Sequence[str]) -> list[Refused]:
    return [
        Refused("9.3", f"the assault on {it} must be made or called off first") for it in pending
    ]


@per_roster
def _series_forms(
    t: Field, side: str, kind: str, night: bool, stage: Stage, pending: tuple[str, ...]
) -> Sequence[Form]:
    return [_in_turn(it, stage, pending) for it in _series_offers(t, side, kind, night)]


async def give_order(t: Field) -> None:
    side, chit, stage = t.get(c.SIDE), t.get(c.ACTIVE), t.get(c.STAGE)
    setting, pending = (side, t.chit_kind, t.night), assault_orders.due(t)
    own = [
        it for more in t.joined(ORDERS) for it in more(t, side) if it.stage is not Stage.PURCHASE
    ]
    more = [*ridges.offers(t, side), *own]
    forms = [
        *_series_forms(t, *setting, stage, pending),
        *[_in_turn(it, stage, pending) for it in more],
        Form("end", "5.2", unless=_waiting_for(pending)),
    ]
    prompt = f"Give an order under the {chit} chit"
    if pending:
        prompt += f". An assault is due on {listed(pending)}"
    order = await t.ask(Question(side, "activation", chit, prompt, "5.2", forms))
    if order.verb == "end":
        await _close(t, chit)
    else:
        offers = {it.form.verb: it for it in (*_series_offers(t, *setting), *more)}
        await _carry_out(t, offers[order.verb], order)


async def _carry_out(t: Field, offer: Offer, order: Order) -> None:
    if offer.stage is not Stage.ANY and _STEP[offer.stage] > _STEP[t.get(c.STAGE)]:
        t.set(c.STAGE, offer.stage)
    await offer.carry_out(order)
    if t.chit_kind == actions.COMMAND:
        await actions.limber_guns(t, t.having(c.WOKEN))
    await t.reach(Moment.ORDER_ENDS)


async def _close(t: Field, chit: str) -> None:
    t.move(chit, Box.PLAYED)
    await burn_occupants(t)
    await t.reach(Moment.ACTIVATION_ENDS)
    await check_stacking(t)
    forget(t)
    t.set(c.ACTIVE, "")
    t.set(c.PHASE, Phase.DRAW)


def forget(t: Field) -> None:
    """Clear all that lasts for one chit."""
    t.expire(t.traits, c.ACTIVATION)
