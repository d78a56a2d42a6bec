"""6.14b to 6.14d: committing reserves and switching to alternates, in a side's private work."""

from collections.abc import Callable, Sequence

from attrs import evolve

from ...rules import WORD, Form, Impossible, Objections, OneOf, Order, Refused, Working, listed
from . import components as c
from . import sheets
from .components import Side, Task
from .drafting import Drafts
from .field import Field
from .sheets import ATTACK, HASTY, MOVE, RESERVE
from .units import doing


def too_many(t: Field, side: Side) -> list[Refused]:
    """Why the Command Phase may not end yet."""
    return [
        Refused("6.14b", f"over half of sheet {it.number} is in reserve; commit some first")
        for it in sheets.of(t, side)
        if it.implemented
        and 2 * sum(len(task.units) for task in it.tasks if task.mission == RESERVE) > len(it.units)
    ]


def _under_way(drafts: Drafts) -> list[Task]:
    return [task for it in drafts.written.values() if it.implemented for task in it.tasks]


def commit_form(drafts: Drafts, unless: Sequence[Refused]) -> Form:
    def against(_: Order, id: str) -> Objections:
        found = sheets.task_of(drafts.t, id)
        if not found or found[1].mission != RESERVE:
            yield Impossible("6.14b", f"{id} is not in the reserve of an implemented sheet")

    if not any(it.mission == RESERVE for it in _under_way(drafts)):
        unless = [*unless, Impossible("6.14b", "no implemented sheet has a reserve")]
    mission = OneOf("mission", WORD, lambda _: (ATTACK, HASTY, MOVE))
    units = drafts.units(against, "with")
    return Form("commit", "6.14b", mission, units, *drafts.route(), unless=unless)


def switch_form(drafts: Drafts, unless: Sequence[Refused]) -> Form:
    def against(_: Order, id: str) -> Objections:
        found = sheets.task_of(drafts.t, id)
        if not found or not found[1].alternate or found[1].awaiting:
            yield Impossible("6.14c", f"{id} has no alternate to switch to")

    if not any(it.alternate for it in _under_way(drafts)):
        unless = [*unless, Impossible("6.14c", "no implemented sheet has an alternate")]
    return Form("switch", "6.14c", drafts.units(against), unless=unless)


async def commit(drafts: Drafts, order: Order) -> None:
    t, plan = drafts.t, drafts.task(order)
    text = f"{doing(plan.units, 'is', 'are')} committed from the reserve: {plan.mission}."
    t.note("reserve", listed(plan.units), plan.mission, "6.14b", text)
    sheets.set_status(t, plan.units, unassigned=True)
    await _set_apart(
        drafts, plan.units, lambda it: evolve(plan, rally=it.rally, awaiting="commitment")
    )


async def switch(drafts: Drafts, order: Order) -> None:
    ids = drafts.named(order)
    text = f"{doing(ids, 'is', 'are')} to switch to the alternate."
    drafts.t.note("alternate", listed(ids), "ordered", "6.14c", text)
    await _set_apart(drafts, ids, lambda it: evolve(it, awaiting="alternate"))


async def check_outstanding(t: Field, side: Side) -> None:
    """2.0, step 4."""
    waiting = (task.group for it in sheets.of(t, side) for task in it.tasks if task.awaiting)
    for group in dict.fromkeys(waiting):
        await _die_roll_check(t, side, group)


async def _set_apart(drafts: Drafts, ids: Sequence[str], ordered: Callable[[Task], Task]) -> None:
    """Give these units tasks of their own, as one group on each sheet, and make its first check."""
    t, side, named = drafts.t, drafts.side, set(ids)
    for sheet in sheets.of(t, side):
        if not sheet.implemented or not named & {*sheet.units}:
            continue
        group = f"{t.turn} {min(named & {*sheet.units})}"
        parts = [
            evolve(ordered(it), units=tuple(id for id in it.units if id in named), group=group)
            for it in sheet.tasks
            if named & {*it.units}
        ]
        rest = sheets.without(sheet, named)
        sheets.put(t, side, evolve(rest, tasks=(*rest.tasks, *parts)))
        await _die_roll_check(t, side, group)


async def _die_roll_check(t: Field, side: Side, group: str) -> None:
    """6.14d."""
    sheet = next(it for it in sheets.of(t, side) if any(task.group == group for task in it.tasks))
    tasks, w = [it for it in sheet.tasks if it.group == group], Working()
    ids, what = sorted(id for it in tasks for id in it.units), tasks[0].awaiting
    w.rests_on("reserve-first-roll")
    needed = w.count("6.9a", "command prep rating", t.get(c.PREP_RATING, t.staff(side)))
    passes = w.count("6.14d", "die", await t.roll(side, f"the {what} of", ids[0])) >= needed
    text = f"The {what} of {listed(ids)} {'takes effect' if passes else 'must wait'}."
    t.rule("die roll check", ids[0], "passed" if passes else "failed", text, w)
    if passes:
        now = (_carried_out(t, it) if it.group == group else it for it in sheet.tasks)
        sheets.put(t, side, evolve(sheet, tasks=tuple(now)))


def _carried_out(t: Field, task: Task) -> Task:
    if task.awaiting == "alternate":
        task = evolve(task, route=task.alternate, alternate=())  # 6.14c: there is no way back.
    return sheets.take_effect(t, task)
