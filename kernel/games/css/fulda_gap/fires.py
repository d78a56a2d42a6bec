"""8.7 and 11.3: what sets a hex on fire, and the engineers who put it out."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....rules import HEX, PIECE, Form, Impossible, Objections, OneOf, Order, Working
from .. import components as c
from .. import rally
from ..attacks import FIRED, INDIRECT, Attack
from ..burning import can_burn, ignite
from ..components import Stage
from ..dice import at_most
from ..field import Field, per_roster
from ..quality import check
from ..seams import ORDERS, PLANS, Chapter, Offer
from . import engineers

INCENDIARY = (INDIRECT, "missile", "air strike")
"""8.7: the kinds of attack that may set a hex on fire. A nuclear strike rolls once a hex."""

FIRES = Chapter(verbs={"douse": ("11.3", "by a deployed engineer next to a fire")})


@FIRES.at(FIRED)
async def _catch_fire(t: Field, attack: Attack) -> None:
    if attack.kind in INCENDIARY:
        w = Working()
        if attack.kind == "missile":
            w.rests_on("fg-missile-fires")
        await roll_for_fire(t, attack.side, attack.hex, w)


async def roll_for_fire(t: Field, side: str, hex: str, w: Working) -> None:
    if can_burn(t, hex):
        most = w.count("8.7", "catches on", t.figure("terrain", t.terrain(hex), "catch-fire", w))
        if w.count("8.7", "die", await at_most(t, side, most, "a fire in", hex)) <= most:
            ignite(t, hex, w)


def _fires_by(t: Field, id: str) -> list[str]:
    return [it for it in t.atlas.neighbours[t.place(id)] if t.get(c.ON_FIRE, it)]


def _firefighters(t: Field) -> list[str]:
    return [id for id in engineers.at_work(t) if _fires_by(t, id)] if t.having(c.ON_FIRE) else []


@FIRES.at(ORDERS)
@per_roster
def _dousing(t: Field, _side: str) -> Sequence[Offer]:
    def cannot(_: Order, id: str) -> Objections:
        return engineers.cannot(t, "douse", "8.7.2", id)

    def no_fire(order: Order, hex: str) -> Objections:
        if hex not in _fires_by(t, order.one("unit")):
            yield Impossible("11.3", f"{hex} is not a burning hex next to {order.one('unit')}")

    unit = OneOf("unit", PIECE, lambda _: _firefighters(t), cannot)
    hex = OneOf("hex", HEX, lambda it: _fires_by(t, it.one("unit")), no_fire, lead="at")
    form = Form("douse", "11.3", unit, hex, settled_by="dousing")
    return [Offer(Stage.ACTIONS, form, partial(_douse, t))]


async def _douse(t: Field, order: Order) -> None:
    id, hex, w = order.one("unit"), order.one("hex"), Working()
    rally.engineer(t, id)
    if await check(t, id, "the firefighting of", "11.3", w):
        t.rule("dousing", hex, "put out", f"{id} puts out the fire in {hex}.", w, order)
        t.set(c.ON_FIRE, False, hex)
    else:
        t.rule("dousing", hex, "burns on", f"{id} fails to put out the fire in {hex}.", w, order)


@FIRES.at(PLANS)
def _plan_dousing(t: Field, _side: str) -> Iterator[str]:
    if t.get(c.STAGE) is Stage.ACTIONS:
        yield from (f"douse {id} at {hex}" for id in _firefighters(t) for hex in _fires_by(t, id))
