"""24.1: mounting and dismounting."""

from collections.abc import Sequence
from fractions import Fraction

from ...rules import (
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import components as c
from .components import Phase, Side, Target
from .field import Field
from .force import Force, cannot_spend, finished, points
from .targeting import not_ours
from .units import Category, Troop, doing, ids_of

CARRIER_COST, PASSENGER_COST = 3, 1


def no_room(t: Field, hosts: Sequence[Troop], load: Sequence[Troop]) -> Objections:
    """24.1a, 24.1e. `load` is everything that would be aboard."""
    host, who = hosts[0], listed(ids_of(hosts))
    towed, steps = [it for it in load if it.unit.is_towable], sum(it.steps for it in load)
    for it in load:
        if it.unit.carrier_movement:
            yield Impossible("24.1a", f"{it.id} has Integrated Carriers of its own")
        if not it.unit.is_towable and (it.unit.target is not Target.AREA or it.drives):
            yield Impossible("24.1a", f"{it.id} can be neither carried nor towed")
    if all(it.unit.category is Category.VEHICLE for it in hosts):
        if towed:
            yield Impossible("24.1e", f"vehicles cannot tow {towed[0].id}")
        room = sum(it.steps * max(0, min(2, it.defense - 1)) for it in hosts)
        if steps > room or any(it.defense < 2 for it in hosts):
            yield Refused("24.1e", f"{who} can carry {room} steps, and that makes {steps}")
    elif len(hosts) > 1 or host.unit.category is not Category.CARRIER:
        yield Impossible("24.1", "units mount one carrier, or vehicles that share the load")
    elif towed and len(towed) < len(load):
        yield Refused("24.1a", f"{who} cannot carry and tow at once")
    elif towed and len(towed) > min(2, host.steps):
        yield Refused("24.1a", f"{who} can tow {min(2, host.steps)}")
    elif not towed and steps > (room := 5 if host.steps > 1 else 3):
        yield Refused("24.1a", f"{who} can carry {room} steps, and that makes {steps}")


def _unwilling(t: Field, troop: Troop) -> Objections:
    if troop.state:
        yield Refused("24.1b", f"{troop.id} is {troop.state.name.capitalize()}")
    if not troop.moving:
        yield Refused("24.1b", f"{troop.id} is not in Move Mode")
    yield from finished(t, troop.id)
    if t.get(c.SPENT, troop.id) + PASSENGER_COST > troop.allowance:
        yield Refused("24.1b", f"{troop.id} has not {PASSENGER_COST} MP left")


def _cannot_wait(t: Field, hosts: Sequence[str], leaving: Sequence[str]) -> Objections:
    force = _force(t, hosts, leaving)
    for it in force.troops:
        if not it.moving:
            yield Refused("4.2", f"{it.id} is not in Move Mode")
        yield from cannot_spend(t, it)
        if (left := force.left(it)) < CARRIER_COST:
            yield Refused(
                "24.1b", f"that costs {it.id} {CARRIER_COST} MP, and it has {points(left)}"
            )


def _force(t: Field, hosts: Sequence[str], leaving: Sequence[str]) -> Force:
    force = Force(t, hosts, loading=True)
    force.riders = [it for it in force.riders if it.id not in leaving]
    return force


def _wait(force: Force) -> None:
    """24.1b: the carriers pay, which may take vehicles into a new impulse (15.3i)."""
    t = force.t
    force.pay(dict.fromkeys(force.ids, Fraction(CARRIER_COST)))
    if not force.by_impulse:
        return
    if not force.goes_on:
        t.set(c.MOVING, " ".join(sorted(force.ids)))
        t.mark(c.LOADING_FROM, force.run_from, force.ids)
    if not force.goes_on or t.get(c.IMPULSES, force.ids[0]) > force.used:
        t.set(c.WATCHED_BY, "")


def mount_form(t: Field, side: Side) -> Form:
    is_free = t.get(c.PHASE) is Phase.SETUP  # 27.1b

    def hosts_in(hex: str) -> list[str]:
        kinds = (Category.CARRIER, Category.VEHICLE)
        return [it.id for it in t.at(hex, side) if it.unit.category in kinds]

    def walkers(_: Order) -> list[str]:
        loose = (it for it in t.on_map(side) if not it.hosts and not it.drives)
        return [it.id for it in loose if (it.moving or is_free) and hosts_in(it.hex)]

    def cannot_mount(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "24.1b")
        if t.troop(id).hosts:
            yield Impossible("24.1b", f"{id} is mounted already")
        if (named := order.some("unit")) and t.place(named[0]) != t.place(id):
            yield Impossible("24.1b", f"{id} is not stacked with {named[0]}")
        if not is_free:
            yield from _unwilling(t, t.troop(id))

    def cannot_carry(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "24.1b")
        units = order.some("unit")
        if t.place(id) != t.place(units[0]) or id in units:
            yield Impossible("24.1b", f"{id} is not there to carry {units[0]}")

    def cannot_load(order: Order, last: str) -> Objections:
        yield from cannot_carry(order, last)
        hosts = sorted((*order.some("sharing"), last))
        aboard = t.passengers(hosts)
        if any(sorted(it.hosts) != hosts for it in aboard):
            yield Impossible("24.1e", f"{listed(hosts)} already share a load with other vehicles")
        yield from no_room(t, t.troops(hosts), [*aboard, *t.troops(order.some("unit"))])
        if not is_free:
            yield from _cannot_wait(t, hosts, ())

    def beside(order: Order) -> list[str]:
        return [
            it for it in hosts_in(t.place(order.one("unit"))) if it not in order.some("sharing")
        ]

    def cannot_share(order: Order, id: str) -> Objections:
        if id in order.some("sharing"):
            yield Impossible("24.1e", f"{id} is named twice")
        yield from cannot_load(order, id)

    return Form(
        "mount",
        "24.1b",
        SomeOf("unit", PIECE, walkers, cannot_mount),
        SomeOf("sharing", PIECE, beside, cannot_carry, lead="sharing", optional=True),
        OneOf("carrier", PIECE, beside, cannot_share, lead="on"),
    )


def dismount_form(t: Field, side: Side) -> Form:
    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "24.1b")
        troop, named = t.troop(id), order.some("unit")
        if not troop.hosts:
            yield Impossible("24.1b", f"{id} is not mounted")
        if named and t.troop(named[0]).hosts != troop.hosts:
            yield Impossible("24.1b", f"{id} is not aboard with {named[0]}")
        yield from _unwilling(t, troop)
        yield from _cannot_wait(t, troop.hosts, (*named, id))

    def aboard(_: Order) -> list[str]:
        return [it.id for it in t.on_map(side) if it.hosts]

    return Form("dismount", "24.1b", SomeOf("unit", PIECE, aboard, unless))


async def mount(t: Field, order: Order) -> None:
    """Mount or dismount."""
    ids, is_mounting, w = order.some("unit"), order.verb == "mount", Working()
    hosts = sorted((*order.some("sharing"), *order.some("carrier"))) or t.troop(ids[0]).hosts
    is_free = t.get(c.PHASE) is Phase.SETUP
    if is_free:
        w.count("27.1b", "MP", 0)
    else:
        w.count("24.1b", "MP for the carrier", CARRIER_COST)
        w.count("24.1b", "MP for each passenger", PASSENGER_COST)
    verb = doing(ids, f"{order.verb}s", order.verb)
    text = f"{verb} {listed(hosts)}." if is_mounting else f"{verb} from {listed(hosts)}."
    t.rule("mounting", listed(hosts), order.verb, text, w, order)
    if not is_free:
        _wait(_force(t, hosts, ids))
        for id in ids:
            t.add(c.SPENT, PASSENGER_COST, id)
            t.set(c.DISMOUNTED, not is_mounting, id)
    if is_mounting:
        t.mark(c.MODE, c.Mode.MOVE, ids)
        t.mark(c.DUG_IN, False, ids)
        # 20.0b: as cargo, they no longer hold their carrier to the stack that they walked in.
        t.set(c.MOVING, " ".join(id for id in t.get(c.MOVING).split() if id not in ids))
    t.mark(c.MOUNTED_ON, " ".join(hosts) if is_mounting else "", ids)
