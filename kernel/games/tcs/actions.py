"""The Action Phase (2.0), and the recovery that ends it (17.7)."""

from collections.abc import Awaitable, Callable

from ...rules import PIECE, Form, Impossible, Objections, Order, Question, Refused, SomeOf
from . import (
    assault,
    breaching,
    command,
    fire_actions,
    modes,
    morale,
    movement,
    overwatch,
    reinforcements,
    screens,
    transport,
)
from . import components as c
from .components import Side
from .field import Field
from .force import forces
from .losses import overstacked, trim
from .targeting import not_ours
from .triggers import Cycle, Trigger
from .units import State, doing, ids_of

MOST_CONFERENCES = 3


async def _confer(t: Field, _: Order) -> None:
    t.add(c.CONFERENCES, 1)
    await command.confer(t, t.phasing)


_ORDERS: dict[str, Callable[[Field, Order], Awaitable[None]]] = {
    "mode": modes.change_mode,
    "move": movement.move,
    "enter": movement.move,
    "syr": movement.flee,
    "breach": breaching.breach,
    "mount": transport.mount,
    "dismount": transport.mount,
    "sfa": fire_actions.sfa,
    "at-roll": fire_actions.roll_only,
    "pfa": fire_actions.pfa,
    "smoke": screens.lay_shell,
    "illum": screens.lay_shell,
    "assault": assault.assault,
    "overrun": assault.overrun,
    "confer": _confer,
}


def action_question(t: Field) -> Question:
    side = t.phasing
    units, force = movement.movers(t, side), forces(t)
    idle, silent = fire_actions.idle_units(t, side), []
    if not t.uses_command:
        silent = [Impossible("6.1", "this game is played without command")]
    elif t.get(c.CONFERENCES) >= MOST_CONFERENCES:
        silent = [Impossible("6.11b", f"a side confers at most {MOST_CONFERENCES} times a phase")]
    forms = [
        modes.mode_form(t, side),
        movement.move_form(t, side, units, force),
        fire_actions.sfa_form(t, side, idle),
        fire_actions.at_roll_form(t, side, idle),
        fire_actions.pfa_form(t, side),
        screens.shell_form(t, side, idle, "smoke"),
        screens.shell_form(t, side, idle, "illum"),
        assault.assault_form(t, side, units, force),
        assault.overrun_form(t, side, units, force),
        transport.mount_form(t, side),
        transport.dismount_form(t, side),
        breaching.breach_form(t, side),
        reinforcements.enter_form(t, side, force),
        movement.syr_form(t, side),
        Form("confer", "6.11b", unless=silent),
        Form("end", "2.0"),
    ]
    return Question(side, "action", "", "Move, fire or assault", "2.0", forms)


async def action_phase(t: Field) -> bool:
    order = await t.ask(action_question(t))
    if order.verb != "end":
        await _ORDERS[order.verb](t, order)
    return order.verb == "end"


def _cannot_recover(t: Field, side: Side, order: Order, id: str) -> Objections:
    yield from not_ours(t, side, id, "17.7")
    troop, named = t.troop(id), order.some("unit")
    if not troop.state:
        yield Impossible("17.7", f"{id} is neither Suppressed nor Paralyzed")
    if named and t.place(named[0]) != troop.hex:
        yield Impossible("17.7a", f"stacks recover one at a time, and {id} is not with {named[0]}")
    if troop.hex in t.conditions.zones:
        yield Refused("17.7b", f"{troop.hex} is in an Artillery Attack Zone")
    if t.get(c.RECOVERED, troop.hex) or t.get(c.DONE, id) == "17.7d":
        yield Refused("17.7d", f"{id} or its stack has recovered in this phase")


async def recovery_phase(t: Field) -> bool:
    side, none = t.phasing, Order("recover")
    able = [
        it.id
        for it in t.on_map(side)
        if it.state and not any(_cannot_recover(t, side, none, it.id))
    ]
    if able:
        units = SomeOf(
            "unit", PIECE, lambda _: able, lambda order, id: _cannot_recover(t, side, order, id)
        )
        forms = [Form("recover", "17.7", units), Form("end", "17.7c")]
        prompt = "Recover Suppressed and Paralyzed units, a stack at a time"
        order = await t.ask(Question(side, "recovery", "", prompt, "17.7", forms, "end"))
        if order.verb == "recover":
            await _recover(t, order)
            return False
    for owner in (side, side.enemy):
        for hex in t.occupied(owner):
            if overstacked(t.at(hex, owner)):
                await trim(t, hex, owner)
    return True


async def _recover(t: Field, order: Order) -> None:
    troops = t.troops(order.some("unit"))
    rule = "17.5e" if any(it.state is State.PARALYZED for it in troops) else "17.7a"
    partly = " to Suppressed" if all(it.state is State.PARALYZED for it in troops) else ""
    text = f"{doing(ids_of(troops), 'recovers', 'recover')}{partly}."
    t.note("recovery", troops[0].hex, "recovered", rule, text)
    t.set(c.RECOVERED, True, troops[0].hex)
    for it in troops:
        morale.set_state(t, it.id, State(it.state - 1))
        t.set(c.DONE, "17.7d", it.id)
    await overwatch.answer(t, Trigger(Cycle.RECOVERY, t.phasing, order.some("unit")))
