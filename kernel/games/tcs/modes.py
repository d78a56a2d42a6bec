"""Chapter 4: changing Mode."""

from collections.abc import Sequence
from fractions import Fraction

from ...rules import (
    PIECE,
    WORD,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Working,
)
from . import components as c
from .components import Box, Mode, Side
from .field import Field
from .force import IMPULSES, cannot_spend, points, uses_impulses
from .morale import set_mode
from .reinforcements import due
from .targeting import not_ours
from .units import Category, Troop, doing, ids_of, rounded

MODES = ("fire", "move", "drive")
"""`drive` is Move Mode on Integrated Carriers (24.2c)."""


def mode_of(troop: Troop) -> str:
    return "drive" if troop.motorized else "move" if troop.moving else "fire"


def mode_cost(troop: Troop, mode: str) -> tuple[str, Fraction]:
    """The rule, and the cost in the points of the faster Mode."""
    unit = troop.unit
    if unit.category in (Category.VEHICLE, Category.CARRIER):
        return "4.1b", Fraction(unit.movement * (mode == "fire"), 3)
    if troop.moving and mode != "fire":
        return "24.2c", Fraction(0)
    if "drive" in (mode, mode_of(troop)):
        return "24.2d", Fraction(rounded(Fraction(unit.carrier_movement, 2)))
    return "4.1a", Fraction(rounded(Fraction(unit.movement * (mode == "move"), 2)))


def mode_locked(troop: Troop) -> Objections:
    if troop.state:
        yield Refused("4.1c", f"{troop.id} is {troop.state.name.capitalize()}")
    if troop.fired:
        yield Refused("4.1c", f"{troop.id} is marked Fired")


def _passenger_costs(t: Field, hosts: Sequence[Troop], mode: str) -> dict[str, Fraction]:
    """24.1: they spend the share that their carriers do, and once if they ride on several."""
    costs: dict[str, Fraction] = {}
    for host in hosts if mode == "fire" else ():
        share, whole = Fraction(1, IMPULSES), host.allowance
        if uses_impulses(t, host):  # 20.2c may have rounded the other two up.
            share = min(share, 1 - Fraction(rounded(Fraction(2 * whole, IMPULSES)), whole))
        for it in t.passengers([host.id]):
            if not any(t.get(c.CHANGED_MODE, id) and not t.troop(id).moving for id in it.hosts):
                costs[it.id] = max(costs.get(it.id, Fraction(0)), share * it.allowance)
    return costs


def cannot_change(t: Field, troop: Troop, mode: str) -> Objections:
    id, unit = troop.id, troop.unit
    if mode == mode_of(troop):
        yield Impossible("4.0", f"{id} is in that Mode already")
    if troop.hosts:
        yield Impossible("24.1b", f"{id} stays in Move Mode while it is mounted")
    if mode == "drive" and not unit.carrier_movement:
        yield Impossible("24.2b", f"{id} has no Integrated Carriers")
    yield from mode_locked(troop)
    rule, cost = mode_cost(troop, mode)
    yield from cannot_spend(t, troop)
    for rider, share in _passenger_costs(t, [troop], mode).items():
        if share > (left := t.troop(rider).allowance - t.get(c.SPENT, rider)):
            reason = f"that costs {rider} {points(share)} MP aboard, and it has {points(left)}"
            yield Refused("24.1", reason)
    spent = t.get(c.SPENT, id)
    if uses_impulses(t, troop):
        if t.get(c.IMPULSES, id) == IMPULSES:
            yield Refused("20.2d", f"{id} has used its three impulses")
        return
    has_chosen = t.get(c.CHANGED_MODE, id) or (troop.moving and spent)
    if mode != "fire" and unit.carrier_movement and has_chosen:
        yield Refused("24.2c", f"{id} has chosen its type of movement for this phase")
    whole = unit.carrier_movement if mode == "drive" else troop.allowance
    if cost and spent + cost > whole:
        yield Refused(
            rule, f"that costs {id} {points(cost)} MP, and it has {points(whole - spent)}"
        )


def _cannot_declare(t: Field, troop: Troop, mode: str) -> Objections:
    """24.2c: a reinforcement with Integrated Carriers chooses how it will come on."""
    if mode == "fire" or not troop.unit.carrier_movement:
        yield Impossible("27.2a", f"{troop.id} enters the map in Move Mode")
    if (mode == "drive") == troop.motorized:
        yield Impossible("24.2c", f"{troop.id} is to enter in that way already")
    if t.get(c.CHANGED_MODE, troop.id):
        yield Refused("24.2c", f"{troop.id} has chosen its type of movement for this phase")


def mode_form(t: Field, side: Side) -> Form:
    def among(order: Order) -> list[str]:
        mode, done = order.one("mode"), t.board.traits[c.DONE.name]
        coming = [t.troop(id) for id in due(t, side) if t.units[id].carrier_movement]
        return [
            it.id
            for it in (*t.on_map(side), *coming)
            if mode_of(it) != mode and not (it.hosts or it.state or it.fired or it.id in done)
            if mode != "drive" or it.unit.carrier_movement
        ]

    def unless(order: Order, id: str) -> Objections:
        if id in due(t, side):
            yield from _cannot_declare(t, t.troop(id), order.one("mode"))
            return
        yield from not_ours(t, side, id, "4.1")
        yield from cannot_change(t, t.troop(id), order.one("mode"))

    return Form(
        "mode", "4.1", OneOf("mode", WORD, lambda _: MODES), SomeOf("unit", PIECE, among, unless)
    )


async def change_mode(t: Field, order: Order) -> None:
    mode, troops, w = order.one("mode"), [t.troop(id) for id in order.some("unit")], Working()
    costs = {}
    for it in troops:
        if it.hex == Box.ARRIVING:
            w.count("24.2c", f"MP for {it.id}", 0)
        elif uses_impulses(t, it):
            w.count("20.2d", f"impulses for {it.id}", int(mode == "fire"))
        else:
            rule, costs[it.id] = mode_cost(it, mode)
            w.count(rule, f"MP for {it.id}", points(costs[it.id]))
        if it.unit.carrier_movement:
            w.rests_on("integrated-mode-cost")
    for id, share in _passenger_costs(t, troops, mode).items():
        costs[id] = share
        w.count("24.1", f"MP for {id}", points(share))
    named = "Fire Mode" if mode == "fire" else "Move Mode" + ", driving" * (mode == "drive")
    text = f"{doing(ids_of(troops), 'changes', 'change')} to {named}."
    t.rule("mode", troops[0].hex, mode, text, w, order)
    for id, cost in costs.items():
        t.add(c.SPENT, cost, id)
    for it in troops:
        if it.id not in costs and mode == "fire":
            t.set(c.IMPULSES, min(IMPULSES, t.get(c.IMPULSES, it.id) + 1), it.id)
            t.set(c.LOADING_FROM, None, it.id)
            if it.id in t.get(c.MOVING).split():
                t.set(c.MOVING, "")
        set_mode(t, it.id, Mode.FIRE if mode == "fire" else Mode.MOVE)
        t.set(c.MOTORIZED, mode == "drive", it.id)
        if (it.moving or it.hex == Box.ARRIVING) and mode != "fire":
            t.set(c.CHANGED_MODE, True, it.id)
