"""Chapter 6: the orders to change mode and to move."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ...rules import (
    HEX,
    PIECE,
    Flag,
    Form,
    Impossible,
    Objections,
    Order,
    Path,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import actions
from . import components as c
from .asking import allowed, unless
from .components import Armor, Kind, Mode, Stage
from .field import Field
from .going import baggage, cannot_take, force_of
from .losses import to_column
from .routes import Routes, routes_for
from .seams import Offer
from .travel import travel


def offers(t: Field, side: str) -> Iterator[Offer]:
    for verb, mode in (("column", Mode.COLUMN), ("deploy", Mode.DEPLOYED)):
        unit = SomeOf(
            "unit", PIECE, partial(_may_change, t, mode), partial(_cannot_change, t, mode)
        )
        yield Offer(Stage.ANY, Form(verb, "6.0", unit), partial(_change_mode, t, mode))
    yield move_offer(t, side, lambda: [id for id in actions.ready(t) if t.faces[id].move])


def _may_change(t: Field, mode: Mode, _: Order) -> list[str]:
    traits = t.board.traits
    acted, changed = traits[c.ACTIONS.name], traits[c.MODE_CHANGED.name]
    fresh = [id for id in actions.ready(t) if id not in acted and id not in changed]
    return [id for id in fresh if (id in traits[c.MODE.name]) is (mode is Mode.DEPLOYED)]


def _cannot_change(t: Field, mode: Mode, order: Order, id: str) -> Objections:
    yield from actions.misplaced(t, id)
    counter, terrain = t.counters[id], t.terrain(t.place(id))
    if t.get(c.MODE, id) is mode:
        yield Impossible("6.0", f"{id} is {'in ' * (mode is Mode.COLUMN)}{mode} already")
    if t.get(c.ONE_SIDED, id):
        yield Impossible("6.0", f"{id} has no column side")
    if mode is Mode.DEPLOYED and actions.crowded(t, id):
        yield Refused(t.cite.guns_flip, f"{id} cannot deploy next to an enemy")
    if t.get(c.ACTIONS, id) or t.get(c.MODE_CHANGED, id):
        yield Refused("6.0", f"{id} may change mode only once, and before its first action")
    yield from actions.idle(t, id, order.some("unit"))
    if mode is Mode.DEPLOYED:
        if counter.kind is not Kind.UNIT or t.passengers(id):
            yield Refused("6.0", f"{id} is a leader or a carrier, and stays in column")
        if not counter.on_foot and terrain in t.title.ground.no_vehicles_deploy_in:
            yield Refused(t.cite.terrain, f"{id} is a vehicle, and cannot deploy in a {terrain}")
    yield from actions.vetoes(t, order.verb, id)


async def _change_mode(t: Field, mode: Mode, order: Order) -> None:
    ids, w = order.some("unit"), Working()
    actions.pay(t, ids)
    w.count("6.0", "mode", mode.value)
    w.rests_on("mode-change-timing")
    verb = "deploy{}" if mode is Mode.DEPLOYED else "form{} column"
    text = f"{listed(ids)} {verb.format('s' * (len(ids) == 1))}."
    t.rule("mode", ids[0], mode.value, text, w, order)
    for id in ids:
        t.set(c.MODE_CHANGED, True, id)
        if mode is Mode.COLUMN:
            to_column(t, id)
        else:
            t.set(c.MODE, mode, id)


def move_offer(t: Field, side: str, mobile: Callable[[], Sequence[str]]) -> Offer:
    def routes(order: Order) -> Routes:
        units, taking = order.some("unit"), order.some("piece")
        return routes_for(t, force_of(t, units, taking, unladen=order.flag("unladen")))

    def movers(order: Order) -> Sequence[str]:
        ids, able = order.some("unit"), mobile()
        return [it for it in t.units(t.place(ids[0])) if it in able] if ids else able

    def fill(order: Order, waypoints: Sequence[str]) -> Sequence[str]:
        sound = all(allowed(actions.misplaced(t, id)) for id in order.some("unit"))
        return routes(order).through(waypoints) if sound else waypoints

    def carried(order: Order) -> list[str]:
        return baggage(t, t.place(order.one("unit")))

    def cannot(order: Order, id: str) -> Objections:
        return cannot_take(t, order.some("unit"), order.some("piece"), id)

    parts = [
        SomeOf("unit", PIECE, movers, lambda order, id: cannot_move(t, id, order.some("unit"))),
        SomeOf("piece", PIECE, carried, cannot, lead="taking", optional=True),
        Flag("unladen", partial(_leaves_nothing, t)),
        Path(
            "path",
            HEX,
            lambda order: routes(order).destinations,
            lead="to",
            way_to=lambda order, hex: routes(order).to(hex) or [hex],
            cost=lambda order, hex: routes(order).cost(hex),
            fill=fill,
            check=lambda order: routes(order).march.objections(order.some("path")),
        ),
    ]
    if t.seats[side].tank_smoke:
        left = partial(_smokable, t)
        parts.append(SomeOf("hex", HEX, left, partial(_no_smoke, t), lead="smoking", optional=True))

    async def move(order: Order) -> None:
        march = routes(order).march
        actions.spend(t, march.force.units)
        for id in march.force.units:
            t.set(c.BEGAN, began_in(t, id), id)
        await travel(t, march, order.some("path"), order)

    return Offer(Stage.ACTIONS, Form("move", "6.0", *parts), move)


def began_in(t: Field, id: str) -> str:
    return t.get(c.BEGAN, id) or t.place(id)


def cannot_move(t: Field, id: str, others: Sequence[str]) -> Objections:
    yield from actions.unable(t, "move", id, others)
    if others and began_in(t, id) != began_in(t, others[0]):
        yield Refused("6.0", f"{id} and {others[0]} did not begin the activation in one hex")
    yield from actions.must_limber(t, id)
    if t.get(c.PINNED, id):
        yield Refused("10.2.2", f"{id} is pinned, and cannot move")
    if not t.face(id).move:
        deployed = t.deployed(id) and t.counters[id].column.move
        why = "is deployed, and must form column to move" if deployed else "cannot move by itself"
        yield Refused("6.0", f"{id} {why}")


def _leaves_nothing(t: Field, order: Order, _: str) -> Objections:
    """12.2: a unit may walk away from a weapon that it could not take where it is going."""
    hex = t.place(order.one("unit"))
    if not t.pieces(hex, Kind.WEAPON):
        yield Impossible("12.3", f"there is no support weapon to leave in {hex}")
    if order.some("piece"):
        yield Impossible("12.3", "`taking` leaves all that it does not name, so drop `unladen`")


def _smokable(t: Field, order: Order) -> list[str]:
    tanks = any(t.face(id).armor is Armor.TANK for id in order.some("unit"))
    return sorted({t.place(order.one("unit")), *order.some("path")[:-1]}) if tanks else []


def _no_smoke(t: Field, order: Order, hex: str) -> Objections:
    reason = f"only a tank lays smoke as it moves, in a hex that it leaves, and so not in {hex}"
    return unless(hex not in _smokable(t, order), t.cite.barrage, reason)
