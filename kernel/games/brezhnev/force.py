"""Chapter 12's arithmetic: what a force may spend, and what each step costs it."""

from collections.abc import Mapping, Sequence

from attrs import define, field

from ...rules import Working
from . import components as c
from .charts import COST, MOUNTAIN_COST
from .components import Arm, Pace, Unit
from .electronic import jamming
from .supply import supplied
from .theater import Theater

FLIGHT_LIMIT = 15
FORGOTTEN = 0
"""In place of a river's cost: the players say that they overlooked it, and so paid nothing."""

Toll = tuple[str, str, int]
"""A rule, what it charges for, and the points."""

_FLIGHT: Sequence[Toll] = [("12.19", "flying to", 1)]
_OVERFLOWN = {COST: 0, MOUNTAIN_COST: 0}


def open_forces(t: Theater) -> list[list[str]]:
    """12.5: the forces that may still move on, parent stack first."""
    return [force.split() for force in t.get(c.MOVING).split("|") if force]


def has_moved(t: Theater, id: str) -> bool:
    return bool(t.get(c.PACE, id) or t.get(c.SPENT, id))


@define
class Mover:
    unit: Unit
    account: str
    """Its column of the terrain chart. Mountain infantry pay less than the rest."""
    spent: int
    supplied: bool
    may_column: bool
    jammed: int
    mixed: str
    """The rule by which it loses a point among other nations, if it does."""

    def allowance(self, w: Working, *, column: bool, flying: bool) -> int:
        printed = points = w.count("12.1", f"{self.unit.id} movement factor", self.unit.movement)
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


@define
class Leg:
    """One step, from a hex into the next."""

    there: str
    row: str
    """Of the terrain chart. A flight has none."""
    terrain: Mapping[str, int]
    """That row's cost on each account."""
    tolls: Sequence[Toll]
    """What is due besides."""
    column_bar: tuple[str, str] | None
    extra: int = field(init=False, default=0)
    """The sum of the tolls."""

    def __attrs_post_init__(self) -> None:
        for _, _, points in self.tolls:
            self.extra += points


class Force:
    """Units in one hex that are about to move together. It holds until the board changes."""

    def __init__(self, t: Theater, ids: Sequence[str], *, flying: bool) -> None:
        self.t = t
        self.ids = ids
        self.flying = flying
        self.side = t.units[ids[0]].side
        self.start = t.place(ids[0])
        self.supply = Working()
        self.movers = [self._mover(id) for id in ids]
        self.column_bar = self._column_bar(self.start)
        self.river_rolls: dict[str, int] = {}
        for id in ids:
            for roll in t.get(c.RIVER_ROLLS, id).split():
                hexside, _, cost = roll.rpartition("=")
                self.river_rolls[hexside] = max(int(cost), self.river_rolls.get(hexside, 0))
        self._left: dict[bool, dict[str, int]] = {}
        self._legs: dict[tuple[str, str, int], Leg] = {}

    def left(self, *, column: bool) -> Mapping[str, int]:
        """12.6: on each account, the points that its slowest unit still has."""
        if column not in self._left:
            least, unread = self._left.setdefault(column, {}), Working()
            for mover in self.movers:
                allowance = mover.allowance(unread, column=column, flying=self.flying)
                points = max(allowance - mover.spent, 0)
                least[mover.account] = min(points, least.get(mover.account, points))
        return self._left[column]

    def leg(self, here: str, there: str, river: int) -> Leg:
        """`river` is what the crossing costs if it is rolled for, or FORGOTTEN."""
        key = here, there, river
        if key not in self._legs:
            bar = self._column_bar(there)
            if self.flying:
                self._legs[key] = Leg(there, "", _OVERFLOWN, _FLIGHT, bar)
            else:
                row, tolls = self.t.ground.row_for(here, there), self._tolls(here, there, river)
                self._legs[key] = Leg(there, row, self.t.terrain_costs[row], tolls, bar)
        return self._legs[key]

    def must_roll(self, here: str, there: str) -> bool:
        """12.13: for a river with no city on either bank, unless a roll for it stands."""
        return (
            (here, there) in self.t.ground.rolled_rivers
            and not self.flying
            and hexside_key(here, there) not in self.river_rolls
        )

    def _tolls(self, here: str, there: str, river: int) -> list[Toll]:
        t, tolls = self.t, []
        crosses = (here, there) in t.ground.rivers and river != FORGOTTEN
        if crosses:
            fixed = self.river_rolls.get(hexside_key(here, there), 1)
            tolls.append(("12.13", "river into", river if self.must_roll(here, there) else fixed))
        # 9.3: friends in the hex make no difference.
        if t.in_enemy_zone(self.side, here):
            tolls.append(("9.3", "out of an enemy zone into", 1))
        if t.in_enemy_zone(self.side, there):
            tolls.append(("9.3", "into an enemy zone at", 1))
        if t.under_air(self.side.enemy, there):
            tolls.append(("6.4", "under enemy air at", 1 + crosses))
        return tolls

    def _column_bar(self, hex: str) -> tuple[str, str] | None:
        """The rule that bars column movement in a hex, and why."""
        t, enemy = self.t, self.side.enemy
        if t.in_enemy_zone(self.side, hex):  # Friends do not cancel it.
            return "12.21", f"{hex} is in an enemy zone"
        if t.under_air(enemy, hex):
            return "6.4", f"{hex} is under enemy air"
        if t.ground.terrain[hex] == "city" and t.get(c.CONTROL, hex) is enemy:
            return "12.21", f"{hex} is an enemy city"
        return None

    def _mover(self, id: str) -> Mover:
        t, unit, pace = self.t, self.t.units[id], self.t.get(c.PACE, id)
        if pace is None or pace is Pace.FLIGHT:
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
            account=MOUNTAIN_COST if unit.arm is Arm.MOUNTAIN else COST,
            spent=t.get(c.SPENT, id),
            supplied=in_supply,
            may_column=in_supply and unit.arm is not Arm.HELIBORNE and pace in (None, Pace.COLUMN),
            jammed=t.get(c.JAMMED, id) if pace else jamming(t, self.start),
            mixed=mixed,
        )


def hexside_key(here: str, there: str) -> str:
    return f"{here}|{there}" if here < there else f"{there}|{here}"
