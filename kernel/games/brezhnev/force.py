"""Chapter 12's arithmetic: what a force may spend, and what each step costs it."""

from collections.abc import Iterator, Sequence
from typing import Self

from attrs import Factory, define, frozen

from ...rules import Refused, Working
from . import components as c
from .components import Arm, Pace, Unit
from .electronic import jamming
from .supply import supplied
from .theater import Theater

FLIGHT_LIMIT = 15
_TERRAIN_RULES = {
    "clear": "12.9",
    "rough": "12.10",
    "mountain": "12.11",
    "heath": "12.12",
    "city": "12.16",
    "pass": "12.17",
    "pass-route": "12.17",
}


@frozen
class Mover:
    unit: Unit
    spent: int
    supplied: bool
    may_column: bool
    jammed: int
    mixed: str
    """The rule by which it loses a point among other nations, if it does."""

    @property
    def cost_column(self) -> str:
        return "mountain-cost" if self.unit.arm is Arm.MOUNTAIN else "cost"

    def allowance(self, *, column: bool, flying: bool, w: Working | None = None) -> int:
        w, id = w or Working(), self.unit.id
        printed = points = w.count("12.1", f"{id} movement factor", self.unit.movement)
        if not self.supplied:
            points = w.count("10.8", "halved out of supply", (points + 1) // 2)
        elif column and self.may_column:
            points = w.count("12.21", "doubled in column", 2 * points)
        if points != printed and (self.jammed or self.mixed):
            w.rests_on("allowance-order")
        if self.jammed:
            points += w.count("7.5", "jammed", -self.jammed)
        if self.mixed:
            w.rests_on("multinational-move")
            points += w.count(self.mixed, "stack of several nations", -1)
        if flying and points > FLIGHT_LIMIT:
            points = w.count("12.19", "limit of a flight", FLIGHT_LIMIT)
        return max(points, 0)


class Force:
    """Units in one hex that are about to move together."""

    def __init__(self, t: Theater, ids: Sequence[str], *, flying: bool) -> None:
        self.t = t
        self.ids = ids
        self.flying = flying
        self.side = t.units[ids[0]].side
        self.start = t.place(ids[0])
        self.supply = Working()
        self.movers = [self._mover(id) for id in ids]
        self.river_rolls: dict[str, int] = {}
        for roll in (it for id in ids for it in t.get(c.RIVER_ROLLS, id).split()):
            hexside, _, cost = roll.rpartition("=")
            self.river_rolls[hexside] = max(int(cost), self.river_rolls.get(hexside, 0))

    def left(self, *, column: bool) -> dict[str, int]:
        """12.6: by column of the terrain chart, the points that its slowest unit still has."""
        least: dict[str, int] = {}
        for mover in self.movers:
            points = max(mover.allowance(column=column, flying=self.flying) - mover.spent, 0)
            least[mover.cost_column] = min(points, least.get(mover.cost_column, points))
        return least

    def breaks_column(self, hex: str) -> tuple[str, str] | None:
        """The rule that bars column movement in a hex, and why."""
        t, enemy = self.t, self.side.enemy
        if t.in_enemy_zone(self.side, hex):  # Friends do not cancel it.
            return "12.21", "is in an enemy zone"
        if t.under_air(enemy, hex):
            return "6.4", "is under enemy air"
        if t.ground.terrain[hex] == "city" and t.get(c.CONTROL, hex) is enemy:
            return "12.21", "is an enemy city"
        return None

    def must_roll(self, here: str, there: str) -> bool:
        """12.13: for a river with no city on either bank, unless a roll for it stands."""
        terrain = self.t.ground.terrain
        return (
            not self.flying
            and "river" in self.t.atlas.between(here, there)
            and "city" not in (terrain[here], terrain[there])
            and hexside_key(here, there) not in self.river_rolls
        )

    def _mover(self, id: str) -> Mover:
        t, unit, pace = self.t, self.t.units[id], self.t.get(c.PACE, id)
        if pace in (None, Pace.FLIGHT):
            in_supply = supplied(t, id, self.supply)
        else:
            in_supply = pace is not Pace.UNSUPPLIED
            self.supply.count("10.1", f"{id} in supply, as when it began to move", in_supply)
        if t.options["multinational-move"] == "starting":
            mixed = "12.22" if t.get(c.STARTED_MIXED, id) else ""
        else:
            mixed = "8.10" if t.get(c.MOVED_MIXED, id) or t.is_mixed_nato(self.ids) else ""
        return Mover(
            unit=unit,
            spent=t.get(c.SPENT, id),
            supplied=in_supply,
            may_column=in_supply and unit.arm is not Arm.HELIBORNE and pace in (None, Pace.COLUMN),
            jammed=t.get(c.JAMMED, id) if pace else jamming(t, self.start),
            mixed=mixed,
        )


def hexside_key(here: str, there: str) -> str:
    return f"{here}|{there}" if here < there else f"{there}|{here}"


Toll = tuple[str, str, int]
"""A rule, what it charges for, and the points."""


@define
class March:
    """A force on its way, step by step. Mountain infantry keep an account of their own."""

    force: Force
    path: list[str] = Factory(list)
    column: bool = Factory(lambda it: not it.force.breaks_column(it.force.start), takes_self=True)
    paid: dict[str, list[list[Toll]]] = Factory(
        lambda it: {mover.cost_column: [] for mover in it.force.movers}, takes_self=True
    )
    """By column of the terrain chart, the tolls of each step."""
    forgets_rivers: bool = False
    """Whether the players say that they overlooked them, and so paid nothing."""

    @classmethod
    def along(
        cls, force: Force, path: Sequence[str], river: int = 1, *, forgets_rivers: bool = False
    ) -> Self:
        march = cls(force, forgets_rivers=forgets_rivers)
        for there in path:
            march.step(there, river)
        return march

    @property
    def here(self) -> str:
        return self.path[-1] if self.path else self.force.start

    def step(self, there: str, river: int = 1) -> None:
        """`river` is what a rolled crossing costs."""
        for column, steps in self.paid.items():
            steps.append(list(self._tolls(column, there, river)))
        self.column = self.column and not self.force.breaks_column(there)
        self.path.append(there)

    def can_pay(self, there: str, river: int = 1) -> bool:
        paid = {column: list(steps) for column, steps in self.paid.items()}
        trial = March(self.force, list(self.path), self.column, paid, self.forgets_rivers)
        trial.step(there, river)
        return trial.overrun() is None

    def cost(self, mover: Mover) -> int:
        """12.18: the sum of everything that applies."""
        return sum(toll[2] for tolls in self.paid[mover.cost_column] for toll in tolls)

    def allowance(self, mover: Mover, w: Working | None = None) -> int:
        return mover.allowance(column=self.column, flying=self.force.flying, w=w)

    def overrun(self) -> Refused | None:
        """12.3: the refusal, if any unit cannot pay for the steps so far."""
        for mover in self.force.movers:
            if (cost := self.cost(mover)) > (left := self.allowance(mover) - mover.spent):
                reason = f"the move costs {mover.unit.id} {cost} MP, and it has {max(left, 0)}"
                if not mover.supplied:
                    reason += ", being out of supply"
                elif mover.may_column and (bar := self._column_bar()):
                    reason += f", with {bar[1]}"
                return Refused("12.3", reason, self.working())
        return None

    def working(self) -> Working:
        w, force = Working(), self.force
        w.add(force.supply)
        if any(mover.may_column for mover in force.movers) and (bar := self._column_bar()):
            w.count(*bar, True)
        for mover in force.movers:
            w.uses("pieces", mover.unit.id)
            self.allowance(mover, w)
            if mover.spent:
                w.count("12.5", "spent so far", mover.spent)
        for column in self.paid:
            self._itemise(column, w)
        return w

    def _column_bar(self) -> tuple[str, str] | None:
        for hex in () if self.column else (self.force.start, *self.path):
            if bar := self.force.breaks_column(hex):
                return bar[0], f"no column movement as {hex} {bar[1]}"
        return None

    def _itemise(self, column: str, w: Working) -> None:
        force, hexes = self.force, dict[tuple[str, str], list[tuple[str, int]]]()
        for here, there, tolls in zip(
            (force.start, *self.path), self.path, self.paid[column], strict=False
        ):
            w.uses("map", there)
            w.uses("hexsides")
            if not force.flying:
                w.uses("charts", "terrain", force.t.ground.row_for(here, there), column)
            for rule, what, points in tolls:
                hexes.setdefault((rule, what), []).append((there, points))
        for (rule, what), charges in hexes.items():
            where = " ".join(hex for hex, _ in charges)
            w.count(rule, f"{what} {where}", sum(points for _, points in charges))
            if rule == "6.4":
                w.rests_on("air-move-cost")
        if force.flying:
            w.rests_on("heliborne-ezoc")
        elif column == "mountain-cost":
            w.rests_on("mountain-troops")
        mover = next(it for it in force.movers if it.cost_column == column)
        w.count(
            "12.18", "total" if column == "cost" else "mountain infantry total", self.cost(mover)
        )

    def _tolls(self, column: str, there: str, river: int) -> Iterator[Toll]:
        force, here = self.force, self.here
        t, side = force.t, force.side
        if force.flying:
            yield "12.19", "flying to", 1
            return
        row = t.ground.row_for(here, there)
        yield _TERRAIN_RULES[row], row, int(t.charts["terrain"].read(row, column))
        crosses = "river" in t.atlas.between(here, there) and not self.forgets_rivers
        if crosses:
            fixed = force.river_rolls.get(hexside_key(here, there), 1)
            yield "12.13", "river into", river if force.must_roll(here, there) else fixed
        # 9.3: friends in the hex make no difference.
        if t.in_enemy_zone(side, here):
            yield "9.3", "out of an enemy zone into", 1
        if t.in_enemy_zone(side, there):
            yield "9.3", "into an enemy zone at", 1
        if t.under_air(side.enemy, there):
            yield "6.4", "under enemy air at", 1 + crosses
