"""6.5 to 6.8, 6.12 and 6.13: writing a group's orders on an Op Sheet."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from attrs import evolve

from ...rules import (
    HEX,
    WORD,
    Form,
    Impossible,
    Number,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Text,
    Working,
    listed,
)
from ...rules.shapes import Unless
from . import components as c
from . import sheets
from .charts import RANKS
from .components import Phase, Sheet, Side, Task
from .field import Field
from .sheets import ATTACK, HASTY, MOVE, PREPARED, RESERVE
from .targeting import anywhere
from .units import Category, rounded

MOST_SHEETS, HIGHEST_DIE = 99, 6
_UNSPOKEN = frozenset(' ,;=#"')
"""A name with any of these could not be typed in an order."""
_MISSION_RULES = {PREPARED: "6.6a", ATTACK: "6.6b", HASTY: "6.6c", MOVE: "6.6d", RESERVE: "6.14b"}


def formations(t: Field, side: Side) -> dict[str, list[str]]:
    """6.7a: the names by which units may be listed."""
    ids, groups = (
        [id for id in t.roster[side] if sheets.takes_orders(t, id)],
        dict[str, list[str]](),
    )
    for id in ids:
        battalion, company = t.units[id].battalion, t.get(c.COMPANY, id)
        company = f"{battalion}/{company}" if battalion and company else company
        for name in dict.fromkeys((t.get(c.REGIMENT, id), battalion, company)):
            if name and _UNSPOKEN.isdisjoint(name):
                groups.setdefault(name, []).append(id)
    return groups | {id: [id] for id in ids}


class Drafts:
    """A side's sheets as they stand for one order, and what may be written next."""

    def __init__(
        self, t: Field, side: Side, groups: Mapping[str, list[str]], open: list[int]
    ) -> None:
        self.t, self.side = t, side
        self._is_set_up = t.get(c.PHASE) is Phase.SETUP
        self.open = open
        """The sheets begun in this phase, which may still take more groups (6.8)."""
        self.written = {it.number: it for it in sheets.of(t, side)}
        self.groups = dict(groups)
        self._listing: dict[str, list[Sheet]] = {id: [] for id in t.roster[side]}
        for it in self.written.values():
            for id in it.units:
                self._listing[id].append(it)
            if ids := [id for id in it.units if id in groups]:
                self.groups.setdefault(f"sheet-{it.number}", ids)

    def named(self, order: Order) -> tuple[str, ...]:
        return tuple(sorted({id for name in order.some("unit") for id in self.groups[name]}))

    def units(self, against: Unless, lead: str = "", together: Unless | None = None) -> SomeOf:
        """The part that lists units: by id, by formation, or as `sheet-2`.

        `against` judges each unit, and `together` each name with those before it.
        """

        def unless(order: Order, name: str) -> Objections:
            for id in self.groups[name]:
                yield from against(order, id)
            if together:
                yield from together(order, name)

        return SomeOf("unit", WORD, lambda _: list(self.groups), unless, lead=lead)

    def free_number(self) -> int:
        taken = {n for it in self.written.values() for n in (it.number, it.joins)}
        return min(set(range(1, len(taken) + 2)) - taken)

    def sheet(self, order: Order) -> Sheet | None:
        return self.written.get(order.number("sheet"))

    # The forms

    def route(self) -> list[OneOf]:
        """A graphic with optional notes, or under 6.15 a line of text."""
        is_line = self.t.options["command"] == "line-entry"
        hexes = SomeOf("route", HEX, self._landmarks, self._bad_ground, lead="at", optional=is_line)
        return [hexes, Text("notes", "as briefed", lead="notes", optional=not is_line)]

    def form(self, verb: str, unless: Sequence[Refused] = ()) -> Form:
        route, notes = self.route()

        def numbers(_: Order) -> list[int]:
            most = 1 if self._is_set_up else 2  # 27.1f, 6.7c
            if all(len(it) >= most for id, it in self._listing.items() if id in self.groups):
                return []
            if verb == "add":
                return list(self.written)
            return [self.free_number(), *self.open]

        def bad_number(order: Order, word: str) -> Objections:
            sheet = self.written.get(int(word))
            if verb == "add" and not sheet:
                yield Impossible("6.13c", f"there is no sheet {word}")
            elif verb == "sheet" and sheet and sheet.number not in self.open:
                yield Impossible("6.5a", f"sheet {word} is drawn, and can only be added to")
            elif not sheet and any(it.joins == int(word) for it in self.written.values()):
                yield Impossible("6.13c", f"units are still being added to the old sheet {word}")
            elif not 1 <= int(word) <= MOST_SHEETS:
                yield Impossible("6.8", f"sheets are numbered from 1 to {MOST_SHEETS}")

        return Form(
            verb,
            "6.8" if verb == "sheet" else "6.13c",
            Number("sheet", numbers, bad_number),
            OneOf("mission", WORD, lambda _: (*RANKS, RESERVE), self._bad_mission),
            self.units(self._bad_unit, "with", self._bad_group),
            route,
            OneOf("rally", HEX, self._homes, self._bad_rally, lead="rally"),
            OneOf("assembly", HEX, self._homes, anywhere, lead="assemble", optional=True),
            SomeOf(
                "alternate",
                HEX,
                self._landmarks,
                self._bad_alternate,
                lead="alternate",
                optional=True,
            ),
            notes,
            unless=unless,
        )

    def _homes(self, order: Order) -> list[str]:
        """Likely Rally Points. Any hex may be named."""
        sheet = self.sheet(order) if order.some("sheet") else None
        hexes = {
            *map(self.t.whereabouts, self.named(order)),
            *(it.rally for it in (sheet.tasks if sheet else ())),
        }
        return sorted(hexes - {""}) or self.t.atlas.ids[:1]

    def _landmarks(self, order: Order) -> list[str]:
        """Likely objectives. Any hex may be named."""
        return sorted({*self.t.having(c.OBJECTIVE), *self._homes(order)})

    def _bad_mission(self, order: Order, mission: str) -> Objections:
        sheet = self.sheet(order)
        if mission == RESERVE:
            yield from self._too_slow("reserves")
            yield from self._too_many_held(sheet, 1)
        for id in sheet.units if sheet and not sheet.implemented else ():
            yield from self._same_type(sheet, mission, id)

    def _too_slow(self, what: str) -> Objections:
        if (rating := self.t.get(c.PREP_RATING, self.t.staff(self.side))) > HIGHEST_DIE:
            yield Refused("6.14d", f"a side with a Command Prep Rating of {rating} has no {what}")

    def _bad_alternate(self, order: Order, hex: str) -> Objections:
        if order.one("mission") == RESERVE:
            yield Impossible("6.14b", "a reserve is given its route when it is committed")
        yield from self._too_slow("alternates")
        yield from self._bad_ground(order, hex)

    def _same_type(self, own: Sheet | None, mission: str, id: str) -> Objections:
        for it in self._listing[id]:
            if it is not own and not it.implemented:
                rank = sheets.rank_of((mission, own.rank) if own else (mission,))
                if it.rank == rank:
                    yield Refused("6.7c", f"{id} is on sheet {it.number}, of the same type")

    def _bad_unit(self, order: Order, id: str) -> Objections:
        t, own, listing = self.t, self.sheet(order), self._listing[id]
        if own and id in own.units:
            yield Impossible("6.6", f"{id} has a mission on sheet {own.number} already")
        if listing and self._is_set_up:
            reason = f"{id} is on sheet {listing[0].number}, and both would start implemented"
            yield Refused("27.1f", reason)
        elif listing[1:]:
            reason = f"{id} is on sheets {listing[0].number} and {listing[1].number} already"
            yield Refused("6.7c", reason)
        yield from self._same_type(own, order.one("mission"), id)
        is_vehicle = t.units[id].category is Category.VEHICLE
        if order.verb == "add" and own and not is_vehicle and sheets.is_of_vehicles(t, own):
            yield Refused("6.13c", f"only vehicles may be added to sheet {own.number}")

    def _bad_ground(self, order: Order, hex: str) -> Objections:
        t, mission = self.t, order.one("mission")
        is_theirs = bool(t.at(hex, self.side.enemy))
        if mission == MOVE and is_theirs:
            yield Refused("6.6d", f"{hex} holds enemy units")
        is_theirs |= t.get(c.CONTROL, hex) is self.side.enemy and not t.at(hex, self.side)
        if mission in (PREPARED, HASTY) and is_theirs and not self._is_attacked(hex):
            yield Refused(
                "6.6e", f"{hex} is the enemy's, and no Attack sheet has it as an objective"
            )

    def _is_attacked(self, hex: str) -> bool:
        tasks = (task for it in self.written.values() for task in it.tasks)
        attacks = (it for it in tasks if it.mission == ATTACK)
        return any(sheets.in_area(self.t, hex, (*it.route, *it.alternate)) for it in attacks)

    def _bad_rally(self, order: Order, hex: str) -> Objections:
        t, sheet, ids = self.t, self.sheet(order), self.named(order)
        tasks = sheet.tasks if sheet else ()
        battalions = {t.units[id].battalion for id in ids} - {""}
        for task in tasks:
            if task.rally != hex and (
                same := battalions & {t.units[id].battalion for id in task.units}
            ):
                yield Refused("6.12a", f"{min(same)} rallies at {task.rally} on this sheet")

    def _bad_group(self, order: Order, name: str) -> Objections:
        if order.one("mission") == RESERVE:
            listing = self.named(order.plus("unit", name))
            yield from self._too_many_held(self.sheet(order), len(listing))

    def _too_many_held(self, sheet: Sheet | None, more: int) -> Objections:
        tasks = sheet.tasks if sheet else ()
        held = more + sum(len(it.units) for it in tasks if it.mission == RESERVE)
        if 2 * held > more + sum(len(it.units) for it in tasks):
            yield Refused(
                "6.14b", "over half of the sheet would be in reserve; list the others first"
            )

    # Writing

    def task(self, order: Order) -> Task:
        ids = self.named(order)
        return Task(
            order.one("mission"),
            ids,
            order.some("route"),
            "".join(order.some("rally")),
            self.t.whereabouts(ids[0]),
            "".join(order.some("assembly")),
            order.some("alternate"),
            order.quoted("notes"),
        )

    def write(self, order: Order) -> None:
        t, side, task, old, w = self.t, self.side, self.task(order), self.sheet(order), Working()
        w.count(_MISSION_RULES[task.mission], "mission", task.mission)
        w.count("6.7", "units", len(task.units))
        w.count("6.12a", "rally point", task.rally)
        if task.notes:
            w.count(
                "6.15a" if t.options["command"] == "line-entry" else "6.5b", "notes", task.notes
            )
        if order.verb == "add" and old:
            sheet = self._added(old, task, w)
        else:
            sheet = sheets.drawn_up(
                t, side, order.number("sheet"), (*(old.tasks if old else ()), task)
            )
            self.open += [sheet.number] * (not old)
        w.count("6.6", "type", sheet.rank)
        w.count("6.9b", "elements", sheet.elements)
        w.count("6.9c", "size", sheet.size)
        if sheet.staff > sheet.elements:
            w.rests_on("size-floor")
        if task.mission == RESERVE:
            w.rests_on("reserve-half")
        where = f" at {' '.join(task.route)}" if task.route else ""
        joins = f", to join sheet {sheet.joins}" if sheet.joins else ""
        text = f"Sheet {sheet.number}{joins}: {task.mission}{where} for {listed(task.units)}."
        outcome = "drawn" if order.verb == "sheet" else "added"
        t.rule("op sheet", str(sheet.number), outcome, text, w, order)
        sheets.put(t, side, sheet)
        self._warn(task)

    def _added(self, old: Sheet, task: Task, w: Working) -> Sheet:
        t, side = self.t, self.side
        if old.implemented:
            w.count("6.13c", "joins sheet", old.number)
            own = sheets.drawn_up(t, side, self.free_number(), [task])
            rank = sheets.rank_of((old.rank, task.mission))
            return evolve(own, rank=rank, staff=old.staff, joins=old.number)
        new = sheets.drawn_up(t, side, old.number, (*old.tasks, task))
        before = {t.box_of(id) for id in old.units}
        elements = old.elements + len({t.box_of(id) for id in task.units} - before - {""})
        w.rests_on("add-units-ratio")
        tally = rounded(Fraction(old.tally * old.elements, elements)) if elements else old.tally
        w.count("6.13d", "weighted turns", tally)
        return evolve(
            new,
            elements=elements,
            rank=sheets.rank_of((old.rank, new.rank)),
            staff=old.staff or (new.staff and not old.joins),
            tally=tally,
            assembling=old.assembling,
            joins=old.joins,
        )

    def _warn(self, task: Task) -> None:
        """What only a referee can judge."""
        t = self.t

        def gap(hex: str, side: Side) -> int:
            return min((t.ground.distance(hex, it) for it in t.occupied(side)), default=999)

        if task.origin and gap(task.rally, self.side.enemy) < gap(task.origin, self.side.enemy):
            text = f"For the referee: the Rally Point, {task.rally}, is nearer the enemy."
            t.note("warning", task.rally, "rally point", "6.12c", text)
        is_march = task.mission == MOVE and task.origin and task.route
        for hex in t.occupied(self.side.enemy) if is_march else ():
            if not sheets.off_route(t, task, hex):
                text = f"For the referee: the enemy in {hex} lies between the route's hexes."
                t.note("warning", hex, "route", "6.6d", text)
        for hex in task.route if task.mission in (PREPARED, HASTY) else ():
            if gap(hex, self.side.enemy) < gap(hex, self.side) and not self._is_attacked(hex):
                text = f"For the referee: {hex} may not be behind friendly lines."
                t.note("warning", hex, "ground", "6.6e", text)
