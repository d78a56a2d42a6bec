"""Chapter 6: the Command Phase, as one side's private business.

All that the other side learns is who digs in or leaves their holes, and where mines are laid.
"""

from functools import partial

from attrs import evolve

from ...rules import (
    Flag,
    Form,
    Impossible,
    Number,
    Objections,
    Order,
    Question,
    Refused,
    Working,
    listed,
)
from . import components as c
from . import reserves, sheets
from .charts import D66, roll_d66
from .components import Phase, Sheet, Side
from .drafting import Drafts, formations
from .field import Field
from .minelaying import choose_mines
from .sheets import MOVE
from .units import doing

MOST_ORDERS = 100
_STEPS = {"succeed": 1, "implement": 3, "commit": 4, "switch": 4, "add": 5, "sheet": 6, "end": 7}
"""2.0. `scratch` may come at any point."""


class Staff:
    def __init__(self, t: Field, side: Side) -> None:
        self.t, self.side = t, side
        self._draw_up = partial(Drafts, t, side, formations(t, side), [])
        self.drafts = self._draw_up()
        """Made anew whenever the sheets may have changed."""
        self.step = 1
        self.rolled: set[int] = set()
        self.dug_in = {id for id in t.having(c.DUG_IN) if t.side(id) == side}
        self.mines: list[str] = []
        self.fought = {it.number for it in sheets.of(t, side) if sheets.has_fought(t, it)}
        """Noted first, as a unit that was destroyed last turn was fired on too (6.9d)."""

    @property
    def rating(self) -> int:
        return self.t.get(c.PREP_RATING, self.t.staff(self.side))

    async def work(self) -> str:
        """Take orders until `end`. Declares the new mines, then all who are Dug In."""
        t, side, phase = self.t, self.side, self.t.get(c.PHASE)
        if phase is Phase.COMMAND:
            self._strike_off_losses()
        for _ in range(MOST_ORDERS):
            self.drafts = self._draw_up()
            order = await t.ask(self._question(phase))
            if phase is Phase.COMMAND:
                await self._advance(_STEPS.get(order.verb, self.step))
            if order.verb == "end":
                break
            self.drafts = self._draw_up()
            await self._carry_out(order)
        if phase is Phase.SETUP:
            for sheet in sheets.of(t, side):
                text = f"Sheet {sheet.number} starts the game implemented."
                t.note("implementation", str(sheet.number), "implemented", "27.1f", text)
                self._implement(sheet)
        return " ".join((*self.mines, *sorted(self.dug_in)))

    def _strike_off_losses(self) -> None:
        t, ids = self.t, {id for it in sheets.of(self.t, self.side) for id in it.units}
        if dead := [id for id in sorted(ids) if not sheets.takes_orders(t, id)]:
            t.note("op sheet", "", "struck", "6.7", f"Struck off as lost: {listed(dead)}.")
            sheets.strike(t, self.side, dead)

    def _question(self, phase: Phase) -> Question:
        forms, end, prompt = [], Form("end", "2.0"), "Review, implement and write Op Sheets"
        if phase is Phase.SETUP:
            forms, prompt = [self.drafts.form("sheet")], "Write the Op Sheets that start the game"
        elif phase is Phase.ACTION:
            forms, prompt = [self._outcome_form("fail")], "Declare missions to have failed"
        else:
            idle = reserves.too_many(self.t, self.side)
            forms = [
                self._outcome_form("succeed"),
                self._implement_form(),
                reserves.commit_form(self.drafts, () if idle else self._too_late("commit")),
                reserves.switch_form(self.drafts, self._too_late("switch")),
                self._scratch_form(),
                self.drafts.form("add", self._too_late("add")),
                self.drafts.form("sheet"),
            ]
            end = Form("end", "2.0", unless=idle)
        default = None if end.unless else "end"
        return Question(self.side, "command", "", prompt, "6.0", [*forms, end], default)

    def _too_late(self, verb: str) -> list[Refused]:
        late = self.step > _STEPS.get(verb, self.step)
        return [Refused("2.0", f"`{verb}` comes earlier in the Command Phase")] * late

    async def _advance(self, step: int) -> None:
        """Steps 2 and 4 need no order, and are taken on the way past."""
        t, side, before = self.t, self.side, self.step
        self.step = max(before, step)
        for sheet in sheets.of(t, side) if before < 2 <= step else ():
            if not sheet.implemented:
                w = Working()
                gain = sheets.weighted_turns(t, sheet, w, fought=sheet.number in self.fought)
                tally = w.count("6.9", "tally", sheet.tally + gain)
                text = f"Sheet {sheet.number} has {tally} weighted turns."
                t.rule("weighted turns", str(sheet.number), str(tally), text, w)
                sheets.put(t, side, evolve(sheet, tally=tally))
        if before < 4 <= step:
            await reserves.check_outstanding(t, side)

    async def _carry_out(self, order: Order) -> None:
        if order.verb in ("sheet", "add"):
            self.drafts.write(order)
        elif order.verb == "implement":
            await self._roll_for(order)
        elif order.verb == "commit":
            await reserves.commit(self.drafts, order)
        elif order.verb == "switch":
            await reserves.switch(self.drafts, order)
        elif order.verb == "scratch":
            self._scratch(order)
        else:
            self._close(order)

    # Success, failure and scratching

    def _outcome_form(self, verb: str) -> Form:
        t, rule = self.t, "6.11a" if verb == "succeed" else "6.11b"
        tasked = {id for it in self.drafts.written.values() if it.implemented for id in it.units}

        def against(_: Order, id: str) -> Objections:
            if id in tasked:
                return
            is_assembling = t.get(c.PRELIMINARY, id)  # That can fail, but not succeed (6.5c).
            if (verb == "succeed") if is_assembling else t.get(c.UNASSIGNED, id):
                yield Impossible(rule, f"{id} has no mission under way")

        return Form(verb, rule, self.drafts.units(against), unless=self._too_late(verb))

    def _close(self, order: Order) -> None:
        t, ids, won, w = self.t, self.drafts.named(order), order.verb == "succeed", Working()
        under_way = [
            {id for id in it.units if sheets.takes_orders(t, id)}
            for it in sheets.of(t, self.side)
            if it.implemented
        ]
        rule, outcome = ("6.11a", "succeeded") if won else ("6.11b", "failed")
        if any(units & {*ids} and units - {*ids} for units in under_way):
            rule = "6.13a" if won else "6.11d"
            w.rests_on("partial-outcome-timing")
        kind = "mission success" if won else "mission failure"
        text = f"The mission has {outcome}: {doing(ids, 'is', 'are')} Unassigned."
        t.rule(kind, listed(ids), w.count(rule, kind, outcome), text, w, order)
        sheets.release(t, self.side, ids)
        self.dug_in -= {*ids}  # 6.16d

    def _pending(self, _: Order) -> list[int]:
        return [it.number for it in self.drafts.written.values() if not it.implemented]

    def _not_pending(self, order: Order, word: str) -> Objections:
        if int(word) not in self._pending(order):
            yield Impossible("6.5", f"there is no unimplemented sheet {word}")

    def _scratch_form(self) -> Form:
        def against(order: Order, id: str) -> Objections:
            if (sheet := self.drafts.sheet(order)) and id not in sheet.units:
                yield Impossible("6.13b", f"{id} is not on sheet {sheet.number}")

        sheet = Number("sheet", self._pending, self._not_pending)
        return Form("scratch", "6.13b", sheet, self.drafts.units(against))

    def _scratch(self, order: Order) -> None:
        t, sheet, ids = self.t, self.drafts.sheet(order), self.drafts.named(order)
        assert sheet
        text = f"{doing(ids, 'is', 'are')} scratched from sheet {sheet.number}."
        t.note("op sheet", str(sheet.number), "scratched", "6.13b", text)
        sheets.put(t, self.side, sheets.without(sheet, ids))
        sheets.set_status(t, (id for id in ids if id in sheet.assembling), unassigned=True)

    # Implementation

    def _implement_form(self) -> Form:
        def unless(order: Order, word: str) -> Objections:
            yield from self._not_pending(order, word)
            if int(word) in self.rolled:
                yield Refused("6.9f", f"sheet {word} has had its roll this turn")

        def no_assembly(order: Order, _: str) -> Objections:
            if not self._may_assemble(self.drafts.sheet(order)):
                yield Impossible("6.14a", "that sheet has no Preliminary Instructions to begin")

        return Form(
            "implement",
            "6.9f",
            Number("sheet", self._pending, unless),
            Flag("preliminary", no_assembly),
            unless=self._too_late("implement"),
            settled_by="command prep",
        )

    def _may_assemble(self, sheet: Sheet | None) -> bool:
        return sheet is not None and any(
            it.assembly and {*it.units} - {*sheet.assembling} for it in sheet.tasks
        )

    async def _roll_for(self, order: Order) -> None:
        t, sheet, w = self.t, self.drafts.sheet(order), Working()
        assert sheet
        others = (it for it in sheets.of(t, self.side) if it.number in self.rolled)
        if any(it.implemented and {*it.units} & {*sheet.units} for it in others):
            w.rests_on("two-sheets-same-phase")
        self.rolled.add(sheet.number)
        row = w.count("6.9a", "command prep rating", self.rating)
        row += w.count("6.9b", "size", sheet.size)
        w.count("6.9d", "weighted turns", sheet.tally)
        never, needs = D66[-1] + 1, {}
        if not order.flag("preliminary"):
            needs["implemented"] = "6.9f", t.tables.prep_roll(sheet.rank, sheet.tally, row, w)
        if self._may_assemble(sheet):
            needs["preliminary"] = "6.14a", t.tables.prep_roll(MOVE, sheet.tally, row, w)
        for outcome, (rule, needed) in needs.items():
            what = "needs" if rule == "6.9f" else f"needs, for {outcome}"
            w.count(rule, what, needed or "no roll")
        results = [
            next((it for it, (_, n) in needs.items() if roll >= (n or never)), "failed")
            for roll in D66
        ]
        outcome, name = "failed", str(sheet.number)
        if results[-1] != "failed":
            roll = await roll_d66(t, self.side, "Op Sheet", name, results)
            outcome = results[D66.index(w.count("1.6", "roll", roll))]
        said = {"failed": "is not ready", "preliminary": "may begin its Preliminary Instructions"}
        text = f"Sheet {name} {said.get(outcome, 'implements')}."
        t.rule("command prep", name, outcome, text, w, order)
        if outcome == "implemented":
            self._implement(sheet)
            await choose_mines(t, self.side, sheet, self.mines)
        elif outcome == "preliminary" and (
            order.flag("preliminary") or await self._assembles(name)
        ):
            self._assemble(sheet)

    async def _assembles(self, name: str) -> bool:
        forms = [Form("assemble", "6.14a"), Form("stay", "6.14a")]
        prompt = f"Begin the Preliminary Instructions of sheet {name}, or stay as you are"
        order = await self.t.ask(
            Question(self.side, "assemble", name, prompt, "6.14a", forms, "assemble")
        )
        return order.verb == "assemble"

    def _assemble(self, sheet: Sheet) -> None:
        """6.13a, 6.14a."""
        t, tasks = self.t, [it for it in sheet.tasks if it.assembly]
        ids = tuple(id for it in tasks for id in it.units)
        text = f"{doing(ids, 'begins', 'begin')} sheet {sheet.number}'s Preliminary Instructions."
        t.note("op sheet", str(sheet.number), "assembling", "6.14a", text)
        sheets.call_away(t, self.side, ids)
        sheets.put(t, self.side, evolve(sheet, assembling=ids))
        sheets.set_status(t, ids, unassigned=False, preliminary=True)
        for task in tasks:
            t.mark(c.RALLY, task.rally, task.units)
        self.dug_in -= {*ids}  # 6.16d

    def _implement(self, sheet: Sheet) -> None:
        """6.10a, 6.13c, 6.16."""
        t, side = self.t, self.side
        sheets.call_away(t, side, sheet.units)
        sheets.store(t, side, (it for it in sheets.of(t, side) if it.number != sheet.number))
        tasks = tuple(sheets.take_effect(t, it) for it in sheet.tasks)
        if (host := sheets.numbered(t, side, sheet.joins)) and host.implemented:
            sheets.put(t, side, evolve(host, tasks=(*host.tasks, *tasks), rank=sheet.rank))
        else:
            sheets.put(
                t, side, evolve(sheet, tasks=tasks, implemented=True, assembling=(), joins=0)
            )
        self.dug_in -= {*sheet.units}
        self.dug_in |= {id for it in tasks for id in it.units if sheets.digs_in(t, it, id)}


async def confer(t: Field, side: Side) -> None:
    """A side's private business, then what shows of it on the map."""

    async def work() -> str:
        return await Staff(t, side).work()

    declared = (await t.privately(side, "command", work)).split()
    for hex in (it for it in declared if it in t.atlas):
        w = Working()
        w.rests_on("mine-placement")
        w.count("21.1", "minefield", hex)
        t.rule("mine laying", hex, "laid", f"The {side.label} side mines {t.named(hex)}.", w)
        t.set(c.MINEFIELD, True, hex)
    was = [id for id in t.having(c.DUG_IN) if t.side(id) == side]
    if left := [id for id in was if id not in declared]:
        t.note(
            "digging", side.value, "left", "6.16d", f"{doing(left, 'is', 'are')} no longer Dug In."
        )
        t.mark(c.DUG_IN, False, left)
    if dug := [id for id in declared if id in t.units and id not in was]:
        w = Working()
        w.rests_on("who-digs-in")
        w.count("6.16", "units", len(dug))
        t.rule("digging", side.value, "dug in", f"{doing(dug, 'digs', 'dig')} in.", w)
        t.mark(c.DUG_IN, True, dug)
