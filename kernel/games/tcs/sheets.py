"""Chapter 6: a side's Op Sheets, and what they make of its units.

Everything here reads or changes secrets, so it runs in private work or in a side's own question.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from attrs import evolve

from ...rules import Working, listed, owned
from . import components as c
from .charts import RANKS
from .components import Box, Sheet, Side, Task
from .field import Field
from .units import Category, doing

PREPARED, ATTACK, HASTY, MOVE = RANKS
RESERVE = "reserve"
AREA_RADIUS = 2
"""How near to one of its hexes a unit or a hex is within a mission's area."""
STRAYING, STRAYING_AT_NIGHT = 4, 2


def of(t: Field, side: Side) -> tuple[Sheet, ...]:
    return t.get(c.SHEETS, t.staff(side))


def numbered(t: Field, side: Side, number: int) -> Sheet | None:
    return next((it for it in of(t, side) if it.number == number), None)


def store(t: Field, side: Side, sheets: Iterable[Sheet]) -> None:
    """A task or a sheet with no units left is discarded."""
    kept = (evolve(it, tasks=tuple(task for task in it.tasks if task.units)) for it in sheets)
    ordered = tuple(sorted((it for it in kept if it.tasks), key=lambda it: it.number))
    if ordered != of(t, side):  # They are dear to write out.
        t.set(c.SHEETS, ordered, t.staff(side))


def put(t: Field, side: Side, sheet: Sheet) -> None:
    store(t, side, [*(it for it in of(t, side) if it.number != sheet.number), sheet])


def without(sheet: Sheet, ids: Collection[str]) -> Sheet:
    def rest(units: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(id for id in units if id not in ids)

    tasks = (evolve(it, units=rest(it.units), en_route=rest(it.en_route)) for it in sheet.tasks)
    return evolve(sheet, tasks=tuple(tasks), assembling=rest(sheet.assembling))


def strike(t: Field, side: Side, ids: Collection[str]) -> None:
    store(t, side, [without(it, ids) for it in of(t, side)])


def call_away(t: Field, side: Side, ids: Collection[str]) -> None:
    """6.10a, 6.13a: new orders end the old ones, and any Preliminary Instructions."""

    def left(sheet: Sheet) -> Sheet:
        if sheet.implemented:
            return without(sheet, ids)
        return evolve(sheet, assembling=tuple(id for id in sheet.assembling if id not in ids))

    store(t, side, map(left, of(t, side)))


def task_of(t: Field, id: str) -> tuple[Sheet, Task] | None:
    """A unit's implemented orders."""
    for sheet in of(t, t.units[id].side):
        for task in sheet.tasks if sheet.implemented else ():
            if id in task.units:
                return sheet, task
    return None


def retask(t: Field, side: Side, sheet: Sheet, old: Task, *new: Task) -> None:
    tasks = (each for it in sheet.tasks for each in (new if it == old else (it,)))
    put(t, side, evolve(sheet, tasks=tuple(tasks)))


def takes_orders(t: Field, id: str) -> bool:
    """6.7b."""
    return t.place(id) not in (Box.OFF_MAP, Box.ELIMINATED)


def rank_of(missions: Iterable[str]) -> str:
    """6.6, 6.14b."""
    return min((ATTACK if it == RESERVE else it for it in missions), key=RANKS.index)


def elements_of(t: Field, ids: Iterable[str]) -> int:
    """6.9b."""
    return len({t.box_of(id) for id in ids} - {""})


def has_staff(t: Field, side: Side, ids: Collection[str]) -> bool:
    """6.9c."""
    left_out = {
        t.units[id].battalion for id in t.roster[side] if id not in ids and takes_orders(t, id)
    }
    whole = {t.units[id].battalion for id in ids} - left_out - {""}
    return any(t.get(c.HAS_STAFF, owned(side, it)) for it in whole)


def drawn_up(t: Field, side: Side, number: int, tasks: Sequence[Task]) -> Sheet:
    ids, rank = [id for it in tasks for id in it.units], rank_of(it.mission for it in tasks)
    return Sheet(number, tuple(tasks), rank, elements_of(t, ids), has_staff(t, side, ids))


def is_of_vehicles(t: Field, sheet: Sheet) -> bool:
    """6.9e: by the units that it lists now, with those of any sheet that they are joining."""
    host = numbered(t, t.units[sheet.units[0]].side, sheet.joins)
    ids = (*sheet.units, *(host.units if host else ()))
    return sheet.rank != PREPARED and all(t.units[id].category is Category.VEHICLE for id in ids)


def has_fought(t: Field, sheet: Sheet) -> bool:
    """6.9d."""
    return any(t.get(c.ENGAGED, id) == t.turn - 1 for id in sheet.units)


def weighted_turns(t: Field, sheet: Sheet, w: Working, *, fought: bool) -> int:
    """6.9d, 6.9e, 26.1a."""
    ids = sheet.units
    if fought:
        rate = w.count("6.9d", "a unit fired or was fired on", 1)
    elif not all(t.get(c.UNASSIGNED, id) and not t.get(c.PRELIMINARY, id) for id in ids):
        rate = w.count("6.9d", "a unit has orders", 2)
    elif t.conditions.night:
        rate = w.count("26.1a", "night", 2)
    else:
        rate = w.count("6.9d", "all units are Unassigned", 3)
    return w.count("6.9e", "tripled for vehicles", 3 * rate) if is_of_vehicles(t, sheet) else rate


def in_area(t: Field, hex: str, area: Sequence[str]) -> bool:
    return hex in t.atlas and any(t.ground.distance(hex, it) <= AREA_RADIUS for it in area)


def off_route(t: Field, task: Task, hex: str) -> int:
    """How far a hex lies from the shortest ways between a task's waypoints."""
    distance, legs = t.ground.distance, pairwise((task.origin, *task.route))
    return (min(distance(a, hex) + distance(hex, b) - distance(a, b) for a, b in legs) + 1) // 2


def set_status(
    t: Field, ids: Iterable[str], *, unassigned: bool, preliminary: bool = False
) -> None:
    for id in ids:
        t.set(c.UNASSIGNED, unassigned, id)
        t.set(c.PRELIMINARY, preliminary, id)


def take_effect(t: Field, task: Task) -> Task:
    """6.3, 6.6d, 6.6e, 6.12a, 6.14b: its units' status, now that a task binds them."""
    is_defense = task.mission in (PREPARED, HASTY) and bool(task.route)
    en_route = tuple(
        id for id in task.units if is_defense and not in_area(t, t.place(id), task.route)
    )
    for id in task.units:
        is_moving = task.mission in (MOVE, RESERVE) or id in en_route
        set_status(t, [id], unassigned=False, preliminary=is_moving)
        t.set(c.RALLY, task.rally, id)
    return evolve(task, en_route=en_route, awaiting="", group="")


def digs_in(t: Field, task: Task, id: str) -> bool:
    """6.16, 6.16a."""
    return task.mission == PREPARED and t.place(id) in t.atlas and not t.troop(id).moving


def release(t: Field, side: Side, ids: Collection[str]) -> None:
    """6.11: units become Unassigned, and keep their Rally Point (6.12b)."""
    ended = (
        without(it, ids if it.implemented else {*ids} & {*it.assembling}) for it in of(t, side)
    )
    store(t, side, ended)
    set_status(t, ids, unassigned=True)


def attackers(t: Field, side: Side) -> Iterator[str]:
    """17.1e."""
    for sheet in of(t, side) if t.uses_command else ():
        for task in sheet.tasks if sheet.implemented else ():
            if task.mission == ATTACK and task.awaiting != "commitment":
                yield from (id for id in task.units if takes_orders(t, id))


async def break_off(t: Field, side: Side, formation: str) -> None:
    """17.8c."""
    ids = [id for id in t.roster[side] if t.box_of(id) == formation and takes_orders(t, id)]

    async def fail() -> str:
        text = f"{doing(ids, 'is', 'are')} Unassigned, under Failure Instructions."
        t.note("mission failure", formation.partition(":")[2], "failed", "17.8c", text)
        release(t, side, ids)
        return ""

    if ids and t.uses_command:
        await t.privately(side, "vehicle morale", fail)
        t.set(c.BROKE_OFF, True, formation)
        t.mark(c.DUG_IN, False, ids)  # 6.16d


async def review_move(t: Field, side: Side, ids: Sequence[str]) -> None:
    """Hold a move against its units' orders: defenders arrive (6.6e), and others may stray."""

    async def review() -> str:
        for number in [it.number for it in of(t, side) if it.implemented]:
            sheet = numbered(t, side, number)
            for task in sheet.tasks if sheet else ():
                if moved := [it.id for it in t.troops(ids) if it.id in task.units]:
                    _review(t, side, number, task, moved)
        return ""

    if t.uses_command:
        await t.privately(side, "orders", review)


def _review(t: Field, side: Side, number: int, task: Task, moved: Sequence[str]) -> None:
    hex = t.place(moved[0])
    if coming := [id for id in moved if id in task.en_route]:
        has_arrived, w = in_area(t, hex, task.route), Working()
        if has_arrived and (sheet := numbered(t, side, number)):
            w.rests_on("defensive-moving")
            w.count("6.6e", "reached", hex)
            text = f"{doing(coming, 'reaches', 'reach')} the ground to be defended."
            t.rule("op sheet", str(number), "arrived", text, w)
            still = tuple(id for id in task.en_route if id not in coming)
            retask(t, side, sheet, task, evolve(task, en_route=still))
        set_status(t, coming, unassigned=False, preliminary=not has_arrived)
    if not task.route or not task.origin:
        return
    detour = off_route(t, task, hex)
    if detour > (STRAYING_AT_NIGHT if t.conditions.night else STRAYING):
        text = (
            f"For the referee: {listed(moved)} in {hex}, {detour} hexes off sheet {number}'s route."
        )
        t.note("warning", hex, detour, "26.1b" if t.conditions.night else "20.0e", text)
