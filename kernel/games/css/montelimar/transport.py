"""Transport (15.0) and infantry riding on tanks (30.0). The action is always the carrier's."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from ....rules import PIECE, Form, Impossible, Objections, OneOf, Order, Refused, Trait
from .. import actions, opportunity
from .. import components as c
from ..actions import is_artillery
from ..components import Armor, Box, Kind, Mobility, Stage
from ..field import Field, per_roster
from ..going import ENTERING, Force, stops
from ..greedy_moves import goal_for, wants_to_move
from ..losses import disorganize, set_status, take_off, tidy
from ..quality import serves
from ..seams import COMMITTING, ORDERS, PLANS, Chapter, Interruption, Moment, Offer
from .guns import has_abandoned

RIDING_DISTANCE = 10
_TOO_CLOSE = f", as the enemy is within {RIDING_DISTANCE} hexes"
HANDLED: Trait[bool] = c.tally("loaded_or_unloaded", bool, False)
"""On a carrier, and on riders who have got off a tank."""

TRANSPORT = Chapter(
    traits=(HANDLED,),
    verbs={
        "load": ("15.0", "by active transport or an active tank"),
        "unload": ("15.0", "by active transport or an active tank that has a passenger"),
    },
)


def _is_transport(t: Field, id: str) -> bool:
    return t.counters[id].kind is Kind.TRANSPORT


def _rule(t: Field, carrier: str) -> str:
    return "15.0" if _is_transport(t, carrier) else "30.0"


def _near_enemy(t: Field, side: str, hex: str) -> bool:
    return t.nearest(t.enemy[side], hex) <= RIDING_DISTANCE


def _carriers(t: Field) -> list[str]:
    """Those that may be free to load. It may hold too many."""
    spare = actions.in_box(t, Box.AVAILABLE, Kind.TRANSPORT)
    tanks = (id for id in actions.ready(t) if t.faces[id].armor is Armor.TANK)
    mounts = [id for id in tanks if not t.deployed(id) and len(t.units(t.place(id))) > 1]
    return [id for id in spare if not t.get(HANDLED, id)] + mounts


def _may_board(t: Field, id: str) -> bool:
    """21.2: a crew that has left its guns can never deploy, and rides all the same."""
    return t.deployed(id) or has_abandoned(t, id)


def _fares(t: Field, carrier: str) -> list[str]:
    if not _is_transport(t, carrier):
        return [it for it in t.units(t.place(carrier)) if it != carrier]
    members = t.members(t.counters[carrier].division)
    afoot = set(t.units_of(t.side(carrier)))
    return [it.id for it in members if it.id in afoot and _may_board(t, it.id)]


def _laden(t: Field) -> list[str]:
    carriers = {t.get(c.CARRIED_BY, id) for id in t.having(c.CARRIED_BY)}
    return sorted(it for it in carriers if t.side(it) == t.get(c.SIDE))


@TRANSPORT.at(ORDERS)
@per_roster
def _orders(t: Field, _side: str) -> Sequence[Offer]:
    carrier = OneOf("carrier", PIECE, lambda _: _carriers(t), partial(_cannot_load, t))
    fare = partial(_cannot_ride, t)
    unit = OneOf("unit", PIECE, lambda it: _fares(t, it.one("carrier")), fare, lead="with")
    load = Offer(Stage.ACTIONS, Form("load", "15.0", carrier, unit), partial(_load, t))
    carrier = OneOf("carrier", PIECE, lambda _: _laden(t), partial(_cannot_unload, t))
    return load, Offer(Stage.ACTIONS, Form("unload", "15.0", carrier), partial(_unload, t))


def _cannot_load(t: Field, _: Order, id: str) -> Objections:
    if _is_transport(t, id):
        if id not in actions.in_box(t, Box.AVAILABLE, Kind.TRANSPORT):
            yield Impossible("15.0", f"{id} is not in your transport pool")
    else:
        yield from actions.unable(t, "load", id)
        if t.face(id).armor is not Armor.TANK or t.passengers(id):
            yield Impossible("30.0", f"{id} is neither transport nor a tank with room for riders")
        if t.deployed(id):
            yield Refused("30.0", f"{id} must be in column to take on riders")
        if _near_enemy(t, t.side(id), t.place(id)):
            yield Refused(
                "30.0", f"nobody rides a tank within {RIDING_DISTANCE} hexes of the enemy"
            )
    if t.get(HANDLED, id):
        yield Refused(_rule(t, id), f"{id} cannot both load and unload in one activation")
    if _is_transport(t, id):
        yield from actions.idle(t, id)


def _cannot_ride(t: Field, order: Order, id: str) -> Objections:
    carrier = order.one("carrier")
    rule, counter = _rule(t, carrier), t.counters[id]
    yield from actions.misplaced(t, id)
    if id == carrier or t.passengers(id) or (t.on_map(carrier) and t.place(id) != t.place(carrier)):
        yield Impossible(rule, f"{id} cannot get on {carrier}")
    if counter.column.mobility is not Mobility.LEG:
        yield Refused(rule, f"{id} is {counter.column.mobility}, and cannot be carried")
    if not _is_transport(t, carrier) and not counter.column.move:
        yield Refused(rule, f"{id} cannot move on foot, and only leg units ride tanks")
    if not _is_transport(t, carrier) and t.get(HANDLED, id):
        yield Refused(rule, f"{id} has got off a tank in this activation")
    if not serves(t, carrier, id):
        yield Refused(rule, f"{carrier} belongs to another formation than {id}")
    if _is_transport(t, carrier) and not _may_board(t, id):
        yield Refused(rule, f"{id} is in column, and must be deployed to be loaded")
    if stops(t, t.place(id)):
        yield Refused(rule, f"{id} is pinned or suppressed, and cannot be loaded")
    yield from actions.vetoes(t, "ride", id)


def _cannot_unload(t: Field, _: Order, id: str) -> Objections:
    if not t.passengers(id):
        yield Impossible("15.0", f"{id} has no passenger")
    yield from actions.unable(t, "unload", id)
    if t.get(c.PINNED, id):
        yield Refused("10.2.2", f"{id} is pinned, and unloading is a movement action")
    if t.get(HANDLED, id):
        yield Refused(_rule(t, id), f"{id} cannot both load and unload in one activation")


async def _draw_fire(
    t: Field, units: Sequence[str], doing: str, fired: Collection[str] = ()
) -> list[str]:
    """Returns the hexes that fire. Those that have `fired` at this trigger do not again."""
    side, hex = t.side(units[0]), t.place(units[0])

    def targets() -> opportunity.Targets:
        if any(t.deployed(it) and it not in units for it in t.units(hex)):
            return {}  # 6.0: a deployed friend screens an action that goes into no other hex.
        watching = opportunity.watchers(t, side, hex, hex, units)
        return {id: (hex,) for id in watching if t.place(id) not in fired}

    why = f"the {doing} in {hex}"
    attacks = await opportunity.react(t, t.enemy[side], targets, why, drawn_by=units)
    return t.hexes_of(it.by for it in attacks)


async def _load(t: Field, order: Order) -> None:
    carrier, id = order.one("carrier"), order.one("unit")
    hex, rule = t.place(id), _rule(t, carrier)
    actions.spend(t, [carrier])
    kind = "transport" if _is_transport(t, carrier) else "tank riders"
    t.note(kind, id, "loaded", rule, f"{carrier} takes on {id} in {hex}.")
    t.set(HANDLED, True, carrier)
    if not t.on_map(carrier):
        t.move(carrier, hex)
        set_status(t, [carrier], t.get(c.DG, id), pinned=False, suppressed=False)
    set_status(t, [id], 0, pinned=False, suppressed=False)
    t.set(c.CARRIED_BY, carrier, id)
    await tidy(t, hex)
    await _draw_fire(t, [carrier], "loading")


def _set_down(t: Field, carrier: str, how: str) -> None:
    kind = "transport" if _is_transport(t, carrier) else "tank riders"
    for id in t.passengers(carrier):
        text = f"{id} gets off {carrier} in {t.place(carrier)}{how}."
        t.note(kind, id, "unloaded", _rule(t, carrier), text)
        t.set(c.CARRIED_BY, "", id)
        pinned, suppressed = t.get(c.PINNED, carrier), t.get(c.SUPPRESSED, carrier)
        set_status(t, [id], t.get(c.DG, carrier), pinned=pinned, suppressed=suppressed)
        if t.get(c.ACTIVE):
            t.set(c.ACTIONS, actions.SPENT, id)
            t.set(HANDLED, not _is_transport(t, carrier), id)


async def _unload(t: Field, order: Order) -> None:
    """The enemy may fire before the passenger gets off, or after."""
    carrier = order.one("carrier")
    hex, passengers = t.place(carrier), t.passengers(carrier)
    actions.spend(t, [carrier])
    t.set(HANDLED, True, carrier)
    fired = await _draw_fire(t, [carrier], "carrier before it unloads")
    if t.place(carrier) != hex or stops(t, hex):
        return
    _set_down(t, carrier, "")
    await _draw_fire(t, [carrier, *passengers], "unloading", fired)
    if _is_transport(t, carrier) and t.on_map(carrier):
        t.note("transport", carrier, "pool", "15.0", f"{carrier} goes back to the pool.")
        take_off(t, carrier, Box.AVAILABLE)
        await tidy(t, hex)


def _ridden(t: Field) -> list[str]:
    carriers = {t.get(c.CARRIED_BY, id) for id in t.having(c.CARRIED_BY)}
    return sorted(it for it in carriers if not _is_transport(t, it))


@TRANSPORT.at(ENTERING)
def _too_close(t: Field, force: Force, hex: str) -> Interruption | None:
    def is_close(tank: str) -> bool:
        if tank in force.units:
            return _near_enemy(t, force.side, hex)
        return (
            t.side(tank) != force.side and t.atlas.distance(hex, t.place(tank)) <= RIDING_DISTANCE
        )

    async def dismount() -> None:
        for tank in tanks:
            _set_down(t, tank, _TOO_CLOSE)

    tanks = list(filter(is_close, _ridden(t)))
    return dismount if tanks else None


@TRANSPORT.at(Moment.CUP_FILLED, Moment.ORDER_ENDS)
async def _look_round(t: Field) -> None:
    """An enemy also comes near as a reinforcement, an ambush or a routed unit that returns."""
    for tank in _ridden(t):
        if _near_enemy(t, t.side(tank), t.place(tank)):
            _set_down(t, tank, _TOO_CLOSE)


@TRANSPORT.at(COMMITTING)
async def _shaken_off(t: Field, units: tuple[str, ...], purpose: str) -> None:
    if purpose in ("defense", "air", "shelling") and (
        tanks := [it for it in _ridden(t) if it in units]
    ):
        for tank in tanks:
            _set_down(t, tank, " under attack, which costs the hex 1 DG")
        await disorganize(t, t.place(tanks[0]), 1)


@TRANSPORT.at(PLANS)
def _plan(t: Field, side: str) -> Iterator[str]:
    """Ride while the goal is far, and get off short of the enemy."""
    if t.get(c.STAGE) is not Stage.ACTIONS:
        return

    def to_go(id: str) -> int:
        here = t.place(id)
        return min(t.atlas.distance(here, goal_for(t, id)), t.nearest(t.enemy[side], here))

    for carrier in _laden(t):
        gun = t.counters[t.passengers(carrier)[0]].deployed.indirect
        if to_go(carrier) <= (min(gun.range, 8) if gun else 4):
            yield f"unload {carrier}"
    for carrier in _carriers(t):
        for id in _fares(t, carrier) if actions.is_active(t, carrier) else ():
            if to_go(id) > 8 and not is_artillery(t.counters[id]) and wants_to_move(t, id):
                yield f"load {carrier} with {id}"
