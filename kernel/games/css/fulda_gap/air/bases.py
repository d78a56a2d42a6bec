"""11.4: helicopter bases, and the helicopters that are lost with them."""

from collections.abc import Iterator, Sequence
from functools import partial

from .....rules import (
    HEX,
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
from ... import actions, rally
from ... import components as c
from ...asking import allowed, unless
from ...components import Stage
from ...field import Field, per_roster
from ...going import ENTERING, Force
from ...seams import LOST, ORDERS, PLANS, Chapter, Interruption, Moment, Offer
from .. import engineers
from ..others import HELICOPTER, in_hex, of_type, on_map
from ..sides import Side
from .display import CORPS, OF_CORPS, OFF_BOARD
from .helicopters import destroy, divisional, idle, protect_if_exposed, take_action

RULE = "11.4"
PERMANENT = Trait[Side | None]("helicopter_base", Side, None, "hex")
HELIPAD = Trait("helipad", str, "", "hex")
"""The engineer that keeps a base here."""

BASES = Chapter(
    traits=(PERMANENT, HELIPAD),
    verbs={
        "helipad": (RULE, "by an engineer deployed in a town"),
        "rebase": (RULE, "by an active helicopter, as its whole activation"),
    },
)


@BASES.at(Moment.SET_UP)
async def _check_helipads(t: Field) -> None:
    for hex in t.having(HELIPAD):
        id = t.find_piece(name := t.get(HELIPAD, hex))
        if id is None or t.place(id) != hex:
            raise UnusableInput(f"the helipad in {hex} names {name!r}, which is not a unit there")
        t.set(HELIPAD, id, hex)


def bases_of(t: Field, side: str) -> list[str]:
    own = [it for it in t.having(PERMANENT) if t.get(PERMANENT, it) == side]
    own += [it for it in t.having(HELIPAD) if t.side(t.get(HELIPAD, it)) == side]
    return [it for it in own if it not in t.held[t.enemy[side]]]


@BASES.at(Moment.CUP_FILLED, Moment.ORDER_ENDS, Moment.COMBAT_ENDS, Moment.ACTIVATION_ENDS)
async def _lose_bases(t: Field) -> None:
    for hex in t.having(HELIPAD):
        if t.place(engineer := t.get(HELIPAD, hex)) != hex:
            text = f"The helicopter base in {hex} goes, as {engineer} is no longer there."
            t.note("helicopter base", hex, "lost", RULE, text)
            t.set(HELIPAD, "", hex)
            for id in () if t.get(PERMANENT, hex) else in_hex(t, HELICOPTER, hex):
                destroy(t, id, RULE, "with its base")
    for id in on_map(t, HELICOPTER):
        if (hex := t.place(id)) in t.held[t.enemy[t.side(id)]]:
            destroy(t, id, RULE, f"as the enemy enters its base in {hex}")


@BASES.at(LOST)
async def _engineer_lost(t: Field, id: str, hex: str) -> None:
    if t.get(HELIPAD, hex) == id:
        await _lose_bases(t)


@BASES.at(ENTERING)
def _overrun(t: Field, force: Force, hex: str) -> Interruption | None:
    caught = any(t.side(id) != force.side for id in in_hex(t, HELICOPTER, hex))
    return partial(_lose_bases, t) if caught else None


def _builders(t: Field) -> list[str]:
    return [id for id in engineers.at_work(t) if t.terrain(t.place(id)) == "town"]


def _cannot_build(t: Field, _: Order, id: str) -> Objections:
    yield from engineers.cannot(t, "helipad", RULE, id)
    hex = t.place(id)
    if t.get(HELIPAD, hex) or t.get(PERMANENT, hex):
        yield Impossible(RULE, f"{hex} is a helicopter base already")
    yield from unless(t.terrain(hex) != "town", RULE, f"{hex} is not a town")


async def _build(t: Field, order: Order) -> None:
    id, w = order.one("unit"), Working()
    rally.engineer(t, id)
    hex = w.count(RULE, "base", t.place(id))
    w.rests_on("fg-helicopter-base")
    text = f"{id} makes a helicopter base in {t.named(hex)}."
    t.rule("helicopter base", hex, "made", text, w, order)
    t.set(HELIPAD, id, hex)


def _cannot_rebase(t: Field, _: Order, id: str) -> Objections:
    yield from idle(t, id)
    if t.get(c.ACTIONS, id):
        yield Refused(RULE, f"changing base takes a whole activation, and {id} has acted")


def _new_base(t: Field, order: Order) -> str:
    box = CORPS if t.get(OF_CORPS, order.one("helicopter")) else OFF_BOARD
    return "".join(order.some("hex")) or box


def _there_already(t: Field, order: Order) -> Objections:
    if t.place(id := order.one("helicopter")) == _new_base(t, order):
        yield Impossible(RULE, f"{id} is based there already")


def rebase_form(t: Field, side: str, who: OneOf) -> Form:
    def no_base(_: Order, hex: str) -> Objections:
        if hex not in bases_of(t, side):
            yield Impossible(RULE, f"you have no helicopter base in {hex}")
        yield from unless(t.get(c.ON_FIRE, hex), "8.7.1", f"{hex} is on fire")

    hex = OneOf("hex", HEX, lambda _: bases_of(t, side), no_base, lead="at", optional=True)
    return Form("rebase", RULE, who, hex, check=partial(_there_already, t))


def change_base(t: Field, order: Order) -> None:
    id, w = order.one("helicopter"), Working()
    base = w.count(RULE, "base", _new_base(t, order))
    if t.get(OF_CORPS, id):
        w.rests_on("fg-corps-helicopter-base")
    where = f"in {t.named(base)}" if base in t.atlas else "off the map"
    t.rule("helicopter base", id, base, f"{id} is now based {where}.", w, order)
    t.move(id, base)
    protect_if_exposed(t, id)


async def _rebase(t: Field, order: Order) -> None:
    take_action(t, id := order.one("helicopter"))
    t.set(c.ACTIONS, actions.SPENT, id)
    change_base(t, order)


@BASES.at(ORDERS)
@per_roster
def _basing(t: Field, side: str) -> Sequence[Offer]:
    if not of_type(t, HELICOPTER):
        return ()
    unit = OneOf("unit", PIECE, lambda _: _builders(t), partial(_cannot_build, t))
    who = OneOf("helicopter", PIECE, lambda _: divisional(t, side), partial(_cannot_rebase, t))
    return (
        Offer(Stage.ACTIONS, Form("helipad", RULE, unit), partial(_build, t)),
        Offer(Stage.ACTIONS, rebase_form(t, side, who), partial(_rebase, t)),
    )


@BASES.at(PLANS)
def _plan_bases(t: Field, side: str) -> Iterator[str]:
    """It uses a permanent base while the enemy is far off. An engineer's is too easily lost."""
    if t.get(c.STAGE) is not Stage.ACTIONS:
        return

    def is_safe(hex: str) -> bool:
        return not t.within(t.enemy[side], hex, 6)

    for id in divisional(t, side):
        if t.get(c.ACTIONS, id) or not allowed(idle(t, id)):
            continue
        if not t.on_map(id):
            safe = (it for it in bases_of(t, side) if t.get(PERMANENT, it) and is_safe(it))
            yield from (f"rebase {id} at {it}" for it in safe)
        elif not is_safe(t.place(id)):
            yield f"rebase {id}"
