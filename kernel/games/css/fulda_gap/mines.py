"""11.2: laying mines, firing them from guns, running into them and lifting them."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....rules import (
    HEX,
    PIECE,
    WORD,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Trait,
    Working,
)
from .. import actions, artillery, firing, rally
from .. import components as c
from ..asking import always, unless
from ..attacks import Attack, resolve
from ..components import Color, Stage
from ..dice import at_most
from ..field import Field, per_roster
from ..going import ENTERING, GOING, Force, Going
from ..quality import check
from ..seams import ORDERS, PLANS, Chapter, Interruption, Offer
from .attachments import corps_units
from .electronic import counter_battery
from .engineers import at_work, engineer_part
from .sides import Side
from .targets import target_in

RULE, KIND = "11.2.1", "mines"
ANTI_TANK = Trait[Side | None]("anti_tank_mines", Side, None, "hex")
ANTI_PERSONNEL = Trait[Side | None]("anti_personnel_mines", Side, None, "hex")
"""Each holds the side that laid them."""
TYPES = {"anti-tank": ANTI_TANK, "anti-personnel": ANTI_PERSONNEL}
SCATTERS_ON = 4

MINES = Chapter(
    traits=(ANTI_TANK, ANTI_PERSONNEL),
    verbs={
        "mine": (RULE, "by a deployed engineer"),
        "demine": (RULE, "by a deployed engineer next to mines"),
        "scatter": (RULE, "by an active gun of V Corps"),
    },
)


def mines_in(t: Field, hex: str) -> list[str]:
    return [name for name, trait in TYPES.items() if hex in t.board.traits[trait.name]]


def _mined_by(t: Field, id: str) -> list[str]:
    return [it for it in t.atlas.neighbours[t.place(id)] if mines_in(t, it)]


def _corps_guns(t: Field) -> list[str]:
    return [id for id in corps_units(t) if id in actions.ready(t) and t.face(id).indirect]


def _mined_already(t: Field, hex: str, name: str) -> Objections:
    if t.get(TYPES[name], hex):
        yield Impossible(RULE, f"{hex} has {name} mines already")


@MINES.at(ORDERS)
@per_roster
def _orders(t: Field, _side: str) -> Sequence[Offer]:
    def laid(order: Order, name: str) -> Objections:
        return _mined_already(t, t.place(order.one("unit")), name)

    def no_mines(order: Order, hex: str) -> Objections:
        if hex not in _mined_by(t, order.one("unit")):
            yield Impossible(RULE, f"{hex} is not a mined hex next to {order.one('unit')}")

    def wrong_gun(_: Order, id: str) -> Objections:
        yield from artillery.wrong_gun(t, id, ())
        yield from unless(id not in corps_units(t), RULE, f"{id} is not a gun of V Corps")

    def wrong_hex(order: Order, hex: str) -> Objections:
        yield from _mined_already(t, hex, "anti-personnel")
        yield from artillery.wrong_target(t, order.some("gun"), hex)

    unit, gun = engineer_part(t, RULE), OneOf("gun", PIECE, lambda _: _corps_guns(t), wrong_gun)
    to_lay = OneOf("type", WORD, always([*TYPES]), laid)
    to_lift = OneOf("type", WORD, lambda it: mines_in(t, it.one("hex")), optional=True)
    mined = OneOf("hex", HEX, lambda it: _mined_by(t, it.one("unit")), no_mines, lead="at")
    aim = OneOf(
        "hex", HEX, lambda it: artillery.spotted_for(t, it.one("gun")), wrong_hex, lead="at"
    )
    orders = (
        (Form("mine", RULE, unit, to_lay, settled_by=KIND), _lay),
        (Form("demine", RULE, unit, mined, to_lift, settled_by=KIND), _lift),
        (Form("scatter", RULE, gun, aim, settled_by=KIND), _scatter),
    )
    return [Offer(Stage.ACTIONS, form, partial(carry_out, t)) for form, carry_out in orders]


async def _lay(t: Field, order: Order) -> None:
    id, name, w = order.one("unit"), order.one("type"), Working()
    hex = t.place(id)
    rally.engineer(t, id)
    w.rests_on("fg-engineer-details")
    if await check(t, id, "the minelaying of", RULE, w):
        t.rule(KIND, hex, "laid", f"{id} lays {name} mines in {t.named(hex)}.", w, order)
        t.set(TYPES[name], Side(t.side(id)), hex)
    else:
        t.rule(KIND, hex, "failed", f"{id} fails to lay {name} mines.", w, order)


async def _lift(t: Field, order: Order) -> None:
    id, hex, w = order.one("unit"), order.one("hex"), Working()
    name = (order.some("type") or mines_in(t, hex))[0]
    rally.engineer(t, id)
    if await check(t, id, "the mine clearing of", RULE, w):
        t.rule(KIND, hex, "lifted", f"{id} lifts the {name} mines in {hex}.", w, order)
        t.set(TYPES[name], None, hex)
    else:
        t.rule(KIND, hex, "failed", f"{id} fails to lift the {name} mines in {hex}.", w, order)


async def _scatter(t: Field, order: Order) -> None:
    id, hex, w = order.one("gun"), order.one("hex"), Working()
    firing.mark_fired(t, id, indirect=True)
    actions.spend(t, [id])
    die = await at_most(t, t.side(id), SCATTERS_ON, "the mines fired by", id)
    if w.count(RULE, "die", die) <= w.count(RULE, "needs at most", SCATTERS_ON):
        text = f"{id} scatters anti-personnel mines in {t.named(hex)}."
        t.rule(KIND, hex, "scattered", text, w, order)
        t.set(ANTI_PERSONNEL, Side(t.side(id)), hex)
    else:
        t.rule(KIND, hex, "failed", f"The mines fired by {id} miss {hex}.", w, order)
    await counter_battery(t, id)


def _victims(t: Field, force: Force, *, hard: bool) -> list[str]:
    """8.2: a leader is a target only when he moves alone."""
    units = [id for id in force.units if not t.is_leader(id)] or force.units
    return [id for id in units if t.face(id).hard == hard]


@MINES.at(GOING)
def _keep_clear(t: Field, force: Force, going: Going) -> None:
    for trait in TYPES.values():
        if (hexes := t.board.traits[trait.name]) and _victims(t, force, hard=trait is ANTI_TANK):
            going.deadly.update(hexes)


@MINES.at(ENTERING)
def _run_into(t: Field, force: Force, hex: str) -> Interruption | None:
    return partial(_explode, t, force, hex) if mines_in(t, hex) else None


async def _explode(t: Field, force: Force, hex: str) -> None:
    async def attack(side: Side, target: str, color: Color, value: int) -> None:
        w = Working()
        w.count(RULE, f"{color} fire of the mines", value)
        w.rests_on("fg-engineer-details")
        by, at_hex = f"Minefield {hex}", color is Color.YELLOW
        await resolve(
            t, Attack("mine attack", side.value, by, hex, target, at_hex, color, value, w)
        )

    if side := t.get(ANTI_TANK, hex):
        for id in _victims(t, force, hard=True):
            if t.place(id) == hex:
                await attack(side, id, Color.BLUE, 5)
    soft = [id for id in _victims(t, force, hard=False) if t.place(id) == hex]
    if soft and (side := t.get(ANTI_PERSONNEL, hex)):
        await attack(side, await target_in(t, t.enemy[force.side], hex, soft), Color.YELLOW, 6)


@MINES.at(PLANS)
def _plans(t: Field, side: str) -> Iterator[str]:
    """It lifts the enemy's mines, and mines an objective that the enemy is nearing."""
    if t.get(c.STAGE) is not Stage.ACTIONS:
        return
    for id in at_work(t):
        here = t.place(id)
        for hex in _mined_by(t, id):
            theirs = (it for it in mines_in(t, hex) if t.get(TYPES[it], hex) != side)
            yield from (f"demine {id} at {hex} {it}" for it in theirs)
        if t.get(c.OBJECTIVE, here) and t.within(t.enemy[side], here, 12):
            yield from (f"mine {id} {it}" for it in TYPES)
