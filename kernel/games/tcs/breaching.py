"""21.3: breaching a minefield."""

from typing import Any

from ...rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Trait,
    Working,
)
from . import components as c
from . import hazards, retreat
from .components import Side
from .field import Field
from .force import Force, finished, gait_of, relocate
from .targeting import not_ours
from .triggers import Arrival
from .units import doing

_ACTIVITY: tuple[Trait[Any], ...] = (c.BEGAN, c.SPENT, c.CHANGED_MODE, c.AT_ROLLED)


def breach_form(t: Field, side: Side) -> Form:
    def hexes(_: Order) -> list[str]:
        return [it for it in sorted(t.conditions.mines) if not t.get(c.BREACH, it)]

    def no_mines(_: Order, hex: str) -> Objections:
        if hex not in t.conditions.mines or t.get(c.BREACH, hex):
            yield Impossible("21.3", f"{hex} has no minefield to breach")
        if t.at(hex, side.enemy):
            yield Impossible("21.3", f"{hex} holds enemy units")

    def near(order: Order) -> list[str]:
        hex = order.one("hex")
        return [it.id for it in t.on_map(side) if t.ground.distance(it.hex, hex) <= 1]

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "21.3")
        troop, hex, named = t.troop(id), order.one("hex"), order.some("unit")
        if t.ground.distance(troop.hex, hex) > 1:
            yield Impossible("21.3a", f"{id} is not in or next to {hex}")
        if named and t.place(named[0]) != troop.hex:
            yield Impossible("5.2a", f"{id} is not stacked with {named[0]}")
        if not troop.is_infantry or troop.hosts or troop.motorized:
            yield Impossible("21.3a", f"{id} is not dismounted infantry")
        if troop.state:
            yield Refused("21.3a", f"{id} is {troop.state.name.capitalize()}")
        yield from finished(t, id)
        if any(t.get(it, id) for it in _ACTIVITY):
            yield Refused("21.3", f"{id} has moved, changed Mode or made AT Rolls in this phase")
        if troop.hex != hex and t.ground.entry(troop.hex, hex, gait_of(troop), True).barred_by:
            yield Refused("20.1f", f"the way from {troop.hex} to {hex} is prohibited to {id}")
        if troop.hex != hex:
            yield from Force(t, [id]).tethers.against([hex])

    units = SomeOf("unit", PIECE, near, unless, lead="with")
    return Form("breach", "21.3", OneOf("hex", HEX, hexes, no_mines), units)


async def breach(t: Field, order: Order) -> None:
    hex, ids, w = order.one("hex"), order.some("unit"), Working()
    origin = w.count("21.3b", "from", t.place(ids[0]))
    w.rests_on("breach-activity")
    text = f"{doing(ids, 'tries', 'try')} to breach the minefield in {hex}."
    t.rule("breaching", hex, "attempted", text, w, order)
    t.mark(c.DONE, "21.3", ids)
    arrival = Arrival(t.phasing, ids, origin, hex)
    if origin != hex:
        t.set(c.MOVING, "")  # 20.0b
        t.mark(c.DUG_IN, False, ids)
        relocate(t, ids, hex)
        await hazards.draw_fire(t, arrival, None)
        await retreat.settle(t, await hazards.under_barrage(t, arrival))
    else:
        await hazards.draw_fire(t, arrival._replace(origin=""), None)
    await retreat.settle(t, await hazards.through_mines(t, arrival, hazards.BREACH_STRENGTH))
    is_made = any(not it.state for it in arrival.present(t))
    text = f"The minefield in {hex} is {'' if is_made else 'not '}breached."
    t.note("breaching", hex, "breached" if is_made else "failed", "21.3c", text)
    t.set(c.BREACH, is_made, hex)
