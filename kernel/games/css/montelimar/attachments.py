"""26.0: the small German formations that must be attached to a division."""

from collections.abc import Iterator
from functools import partial

from ....rules import (
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    Trait,
    UnusableInput,
    Working,
)
from .. import components as c
from ..asking import always
from ..components import Box, Kind, Phase, Stage
from ..divisions import has_entered
from ..field import Field, name_of
from ..losses import eliminate
from ..seams import ORDERS, PLANS, Chapter, Moment, Offer
from .displays import chit_of, choose_division, transfer
from .sides import GERMAN

ATTACHABLE: Trait[bool] = c.printed("attachable", bool, False)
ATTACHED = Trait("attached", bool, False)
"""On the formation's chit, from when it enters play."""
MOST, PRICE = 2, 2

ATTACHMENTS = Chapter(
    traits=(ATTACHABLE, ATTACHED),
    verbs={
        "reattach": ("26.0", "by the Germans as they buy chits"),
        "assign": ("26.0", "when an attachable formation is about to enter"),
    },
)


def _pieces(t: Field, chit: str) -> list[str]:
    own = t.counters[chit]
    return [it.id for it in t.members(own.division) if it.formation == own.formation]


def _formations(t: Field) -> list[str]:
    """Their chits. One marked piece marks its formation."""
    names = {t.counters[id].formation for id in t.having(ATTACHABLE)}
    return sorted(filter(None, map(t.find_piece, names)))


def _parents(t: Field) -> list[str]:
    """The divisions in play that have room for one more."""
    lent = {t.counters[it].formation for it in _formations(t)}
    taken = [t.counters[it].division for it in t.having(ATTACHED)]

    def in_play(division: str) -> bool:
        own = (it for it in t.members(division) if it.formation not in lent)
        return any(it.kind is Kind.UNIT and has_entered(t, it.id) for it in own)

    return [it for it in t.divisions(GERMAN.side) if taken.count(it) < MOST and in_play(it)]


def _attach(t: Field, chit: str, division: str, w: Working, order: Order | None = None) -> None:
    name = w.count("26.0", "division", name_of(division))
    w.rests_on("mo-attachment")
    t.rule("attachment", chit, name, f"{chit} is attached to {name}.", w, order)
    transfer(t, [*_pieces(t, chit), chit], division)
    t.set(ATTACHED, True, chit)


@ATTACHMENTS.at(Moment.SET_UP)
async def _set_up(t: Field) -> None:
    for id in t.having(ATTACHABLE):
        if t.side(id) != GERMAN.side or t.counters[id].is_divisional:
            raise UnusableInput(f"{id} is attachable, so it must be of a German formation")
    for chit in _formations(t):
        t.set(ATTACHED, any(map(t.on_map, _pieces(t, chit))), chit)


@ATTACHMENTS.at(Moment.TURN_BEGINS)
async def _enter(t: Field) -> None:
    """Before chits are bought, as a formation's can be had in the turn that it enters (18.0)."""
    for chit in _formations(t):
        if t.get(ATTACHED, chit) or not any(has_entered(t, id) for id in _pieces(t, chit)):
            continue
        if among := _parents(t):
            best = max(among, key=partial(t.get, c.TROOP_QUALITY))
            prompt = f"{chit} enters play. Attach it to a division"
            division = await choose_division(t, GERMAN.side, "assign", "26.0", prompt, among, best)
            _attach(t, chit, division, Working())
        else:
            await _turn_away(t, chit)


async def _turn_away(t: Field, chit: str) -> None:
    t.note("attachment", chit, "none", "26.0", f"No division can take {chit}.")
    for id in _pieces(t, chit):
        if t.counters[id].kind is Kind.UNIT:
            await eliminate(t, id, "26.0", "as it has no division")
        if t.place(id) != Box.ELIMINATED:
            t.move(id, Box.ELIMINATED)
    t.move(chit, Box.REMOVED)


@ATTACHMENTS.at(ORDERS)
def _orders(t: Field, side: str) -> Iterator[Offer]:
    if side != GERMAN.side or t.get(c.PHASE) is not Phase.PURCHASE or not t.having(ATTACHED):
        return
    divisions = [chit_of(t, it) for it in t.divisions(side)]

    def wrong(order: Order, chit: str) -> Objections:
        division = t.counters[chit].division
        if chit not in divisions or division == t.counters[order.one("formation")].division:
            yield Impossible("26.0", f"{chit} is not another German division")
        if division not in _parents(t):
            yield Refused("26.0", f"{chit} is not in play, or has {MOST} attachments already")
        if (left := t.get(c.DISPATCH_POINTS, division)) < PRICE:
            yield Refused("26.0", f"{chit} has {left} dispatch points, and this takes {PRICE}")

    formation = OneOf("formation", PIECE, always(t.having(ATTACHED)))
    parent = OneOf("division", PIECE, always(divisions), wrong, lead="to")
    yield Offer(Stage.PURCHASE, Form("reattach", "26.0", formation, parent), partial(_reattach, t))


async def _reattach(t: Field, order: Order) -> None:
    division, w = t.counters[order.one("division")].division, Working()
    left = t.get(c.DISPATCH_POINTS, division) - w.count("4.1", "dispatch points spent", PRICE)
    _attach(t, order.one("formation"), division, w, order)
    t.set(c.DISPATCH_POINTS, max(0, left), division)


@ATTACHMENTS.at(PLANS)
def _plan(t: Field, side: str) -> Iterator[str]:
    """To a better division, if that can still buy its own chit."""
    buying = side == GERMAN.side and t.get(c.PHASE) is Phase.PURCHASE
    for chit in t.having(ATTACHED) if buying else ():
        now = t.get(c.TROOP_QUALITY, t.counters[chit].division)
        for it in _parents(t):
            if t.get(c.TROOP_QUALITY, it) > now and t.get(c.DISPATCH_POINTS, it) >= PRICE + 2:
                yield f"reattach {chit} to {chit_of(t, it)}"
