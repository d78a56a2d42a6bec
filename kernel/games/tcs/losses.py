"""Chapters 5 and 10: taking steps, and who chooses them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import Factory, define

from ...rules import (
    PIECE,
    WORD,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    Trait,
    Working,
    listed,
)
from . import components as c
from .components import Box, Kind, Side
from .field import Field
from .fire import Shot
from .units import Category, Ride, Troop, counted, doing, ids_of

FOOT_LIMIT, VEHICLE_LIMIT = 30, 6
_MARKERS: tuple[Trait[Any], ...] = (
    *(c.MODE, c.SUPPRESSED, c.PARALYZED, c.FIRED, c.DUG_IN),
    *(c.MOUNTED_ON, c.MOTORIZED, c.RETREATING),
)


class Check(NamedTuple):
    """A Morale Check that is owed."""

    shot: Shot
    stack: tuple[Troop, ...]
    """All that share the result, as they were before the fire."""
    away: tuple[int, ...] = ()
    """The directions opposite the cause (17.4b), if it has any."""
    may_cower: bool = False
    """17.4l."""


@define
class Toll:
    """What fire has left to be settled."""

    checks: list[Check] = Factory(list)
    vehicles: list[str] = Factory(list)
    """A formation for each vehicle step lost."""


def after_hit(troop: Troop) -> Troop:
    """Less one of the steps that it shows. Its Integrated Carriers take their load (24.2a)."""
    return troop._replace(steps=troop.steps - share(troop.steps, 1, troop.size))


def share(carried: int, lost: int, of: int) -> int:
    """10.0g."""
    return -(-carried * lost // of)


def reduce(t: Field, id: str, steps: int, toll: Toll) -> None:
    """Leave a unit with so many steps."""
    troop = t.troop(id)
    if troop.unit.category is Category.VEHICLE and (formation := t.box_of(id)):
        toll.vehicles += [formation] * (troop.steps - steps)
    t.set(c.LOST, troop.unit.steps - steps, id)
    if not steps:
        t.move(id, Box.ELIMINATED)
        for marker in _MARKERS:
            t.set(marker, marker.default, id)


def hit(t: Field, id: str, toll: Toll) -> None:
    reduce(t, id, after_hit(t.troop(id)).steps, toll)


def _largest(troops: Sequence[Troop], assaulting: Sequence[str]) -> list[str]:
    """10.0f: those that may take the first loss."""
    among = [it for it in troops if it.id in assaulting] or troops
    most = max(it.size for it in among)
    return [it.id for it in among if it.size == most]


async def choose_step(
    t: Field, side: Side, ids: Sequence[str], rule: str, largest: Sequence[str] = ()
) -> str:
    troops = t.troops(ids)
    allowed = largest or ids_of(troops)

    def unless(_: Order, id: str) -> Objections:
        if id not in ids_of(troops):
            yield Impossible(rule, f"this loss must come from {listed(allowed, 'or')}")
        elif id not in allowed:
            yield Refused(rule, f"the first loss must come from {listed(allowed, 'or')}")

    form = Form("lose", rule, OneOf("unit", PIECE, lambda _: allowed, unless))
    forced = f"lose {allowed[0]}" if len(allowed) == 1 else None
    prompt = f"Choose the unit in {troops[0].hex} that loses a step"
    question = Question(side, "loss", troops[0].hex, prompt, rule, [form], forced=forced)
    return (await t.ask(question)).one("unit")


async def take_steps(
    t: Field,
    ids: Sequence[str],
    number: int,
    toll: Toll,
    *,
    point: bool = False,
    assaulting: Sequence[str] = (),
) -> None:
    """10.0f for Area Fire, and 10.0h for Point Fire."""
    troops = t.troops(ids)
    if not troops or not number:
        return
    owner, rule = troops[0].unit.side, "10.0h" if point else "10.0f"
    if number >= sum(it.size for it in troops):
        text = f"{doing(ids_of(troops), 'is', 'are')} eliminated."
        t.note("loss", troops[0].hex, "eliminated", "10.0e", text)
        for it in troops:
            reduce(t, it.id, 0, toll)
        return
    for taken in range(number):
        is_owners = taken % 2 == 1 if point else taken <= number // 2
        chooser = owner if is_owners else owner.enemy
        largest = () if point or taken else _largest(troops, assaulting)
        id = await choose_step(t, chooser, ids, rule, largest)
        w = Working()
        w.count(rule, "chosen by", chooser.value)
        if not point and number > 1:
            w.rests_on("loss-split")
        left = w.count("10.0", "steps left", after_hit(t.troop(id)).steps)
        fate = f"is down to {counted(left, 'step')}" if left else "is eliminated"
        t.rule("loss", id, "reduced" if left else "eliminated", f"{id} {fate}.", w)
        hit(t, id, toll)


async def count_the_cost(t: Field, before: Sequence[Troop], toll: Toll) -> None:
    """After steps were taken from these units: their passengers, then their battalions."""
    await _lose_passengers(t, before, toll)
    for it in before:
        if t.place(it.id) == Box.ELIMINATED and it.unit.category is not Category.VEHICLE:
            await _box(t, it)


async def _lose_passengers(t: Field, before: Sequence[Troop], toll: Toll) -> None:
    """10.0g."""
    was = {it.id: it for it in before}
    for hosts in dict.fromkeys(it.hosts for it in before if it.hosts):
        had = sum(was[id].steps for id in hosts if id in was)
        lost = had - sum(t.troop(id).steps for id in hosts if id in was)
        aboard = t.troops(it.id for it in before if it.hosts == hosts)
        if lost and aboard:
            w = Working()
            w.rests_on("passenger-loss-rounding")
            w.count("24.1d", "carrier steps lost", f"{lost} of {had}")
            carried = w.count("10.0g", "steps carried", sum(it.steps for it in aboard))
            number = w.count("10.0g", "steps lost with them", share(carried, lost, had))
            text = f"{doing(ids_of(aboard), 'loses', 'lose')} {counted(number, 'step')} aboard."
            t.rule("passenger loss", listed(hosts), counted(number, "step"), text, w)
            await take_steps(t, ids_of(aboard), number, toll)
            left = " ".join(ids_of(t.troops(hosts)))
            t.mark(c.MOUNTED_ON, left, ids_of(t.troops(ids_of(aboard))))


async def destroy(t: Field, troops: Sequence[Troop], toll: Toll) -> None:
    """Eliminate whole units. The caller has made the ruling."""
    before = list({it.id: it for it in (*troops, *t.passengers(ids_of(troops)))}.values())
    for it in troops:
        reduce(t, it.id, 0, toll)
    await count_the_cost(t, before, toll)


def is_platoon(troop: Troop) -> bool:
    """17.1a: a section counts with the other units."""
    return troop.is_infantry and troop.unit.steps > 2


def own_battalion(t: Field, id: str) -> str:
    """17.1c: a formation of vehicles and carriers alone has no Battalion Morale to charge."""
    box, ids = t.box_of(id), t.roster[t.units[id].side]
    has_men = any(t.units[it].morale is not None and t.box_of(it) == box for it in (id, *ids))
    return box if has_men else ""


def nearest_battalions(t: Field, dead: Troop) -> list[str]:
    """17.1c. A carrier is not subject to Battalion Morale, so it is nobody's nearest (3.1d)."""
    distances: dict[str, int] = {}
    for it in t.on_map(dead.unit.side):
        if it.unit.morale is not None and (box := t.box_of(it.id)):
            distance = t.ground.distance(it.hex, dead.hex)
            distances[box] = min(distance, distances.get(box, distance))
    return sorted(box for box, it in distances.items() if it == min(distances.values()))


async def _box(t: Field, dead: Troop) -> None:
    """17.1a."""
    side, own = dead.unit.side, own_battalion(t, dead.id)
    boxes = {it.partition(":")[2]: it for it in ([own] if own else nearest_battalions(t, dead))}
    if not boxes:
        return
    name = next(iter(boxes))
    if len(boxes) > 1:
        form = Form("charge", "17.1c", OneOf("battalion", WORD, lambda _: list(boxes)))
        prompt = f"Choose the battalion that {dead.id} counts against"
        order = await t.ask(Question(side.enemy, "charge", dead.id, prompt, "17.1c", [form]))
        name = order.one("battalion")

    async def record() -> str:
        w, box = Working(), boxes[name]
        w.count("10.0c" if own else "17.1c", "battalion", name)
        if dead.is_infantry and not is_platoon(dead):
            w.rests_on("morale-box-counting")
        gain, others = divmod(t.get(c.OTHER_LOSSES, box) + (3 if is_platoon(dead) else 1), 3)
        morale = w.count("17.1a", "battalion morale", t.get(c.BATTALION_MORALE, box) + gain)
        text = f"{dead.id} goes in the box of {name}, whose Battalion Morale is {morale}."
        t.rule("battalion morale", name, str(morale), text, w)
        t.set(c.BATTALION_MORALE, morale, box)
        t.set(c.OTHER_LOSSES, others, box)
        return ""

    await t.privately(side, "battalion morale", record)


def overstacked(troops: Sequence[Troop]) -> list[Troop]:
    """5.1: the units of whichever class is over its limit."""
    counting = [it for it in troops if it.ride not in (Ride.INSIDE, Ride.TOWED)]
    for drives, limit in ((False, FOOT_LIMIT), (True, VEHICLE_LIMIT)):
        together = [it for it in counting if it.drives is drives]
        if sum(it.size for it in together) > limit:
            return together
    return []


async def trim(t: Field, hex: str, side: Side) -> None:
    """5.0. These are no combat losses, so no formation's morale feels them (17.1a)."""
    while excess := overstacked(before := t.at(hex, side)):
        id = await choose_step(t, side, ids_of(excess), "5.0")
        w = Working()
        w.rests_on("overstacking-morale")
        w.count("5.1", "steps", sum(it.size for it in excess))
        w.count("5.1", "limit", VEHICLE_LIMIT if excess[0].drives else FOOT_LIMIT)
        t.rule("overstacking", hex, id, f"{hex} is overstacked, and {id} loses a step.", w)
        hit(t, id, Toll())
        await _lose_passengers(t, before, Toll())


def dies_in_retreat(troop: Troop) -> bool:
    """17.4 step 3, 20.0f, 24.2e."""
    is_heavy = troop.unit.is_towable or troop.unit.kind is Kind.MORTAR
    return is_heavy and not troop.hosts and not troop.motorized
