"""The table for this game. It keeps stacks, zones of control (9.1) and air ranges (6.3) mapped."""

from bisect import insort
from collections.abc import Iterable, Mapping, Sequence
from enum import IntFlag
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...rules import Atlas, Board, Scalar, Setup, Table
from . import components as c
from .charts import COST, MOUNTAIN_COST
from .components import Arm, Army, Nation, Side, Size, Unit
from .ground import ground_of

AIR_RANGE = 2


class Company(IntFlag):
    """The kinds of unit that some others may not be with (5.7, 8.9)."""

    GUARDS = 1
    NOT_WITH_GUARDS = 2
    EAST_GERMAN = 4
    CZECHOSLOVAK = 8


class Layer:
    """A small number for each hex. `cells` is quick from Python; `array` is the same memory."""

    def __init__(self, size: int) -> None:
        self.cells = bytearray(size)
        self.array = np.frombuffer(self.cells, np.uint8)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """Where it is not 0."""
        return self.array.astype(np.bool_)


class Theater(Table):
    def __init__(
        self, setup: Setup, atlas: Atlas, options: Mapping[str, str], board: Board
    ) -> None:
        super().__init__(setup, atlas, options, board)
        self.ground = ground_of(atlas)
        self.units = {id: self._unit(id) for id in sorted(board.places)}
        self.company = {id: _company(unit) for id, unit in self.units.items()}
        size = len(atlas.ids)
        self.load = {side: Layer(size) for side in Side}
        """Half divisions in each hex."""
        self.zone = {side: Layer(size) for side in Side}
        """How many of the side's stacks adjoin each hex."""
        self.air = {side: Layer(size) for side in Side}
        self.held = {side: Layer(size) for side in Side}
        self.companies = Layer(size)
        self.turn, self.phasing = self.get(c.TURN), self.get(c.SIDE)
        self.factors = {id: self._factors(id) for id in self.units}
        """Attack and defense, from the side of the counter that shows (2.11)."""
        self.lines: dict[tuple[Nation, str], tuple[str, str | None]] = {}
        """The supply lines traced since a unit last moved or a hex changed hands."""
        chart = self.charts["terrain"]
        self.terrain_costs = {
            row: {it: chart.number(row, it) for it in (COST, MOUNTAIN_COST)} for row in chart.cells
        }
        self._occupied: dict[Side, list[str]] = {side: [] for side in Side}
        self._on_map: dict[tuple[Side, Arm | None], list[str]] = {}
        self._step_costs: dict[tuple[Side, str, int], NDArray[np.uint8]] = {}
        for id, unit in self.units.items():
            self._recount(unit.side, board.places[id])
        control = board.traits[c.CONTROL.name]
        for side, layer in self.held.items():
            layer.array[:] = atlas.mask([hex for hex, owner in control.items() if owner == side])
        for hex, owner in board.traits[c.AIRPOWER.name].items():
            self.changed(c.AIRPOWER.name, hex, None, owner)

    @cached_property
    def cover(self) -> NDArray[np.int64]:
        """The columns that each hex's terrain gives a defender."""
        return -self.ground.by_hex(self.charts["terrain"], "shift")

    def on_map(self, side: Side, arm: Arm | None = None) -> Sequence[str]:
        """A side's units, or just those of one arm."""
        if (side, arm) not in self._on_map:
            places, hexes = self.board.places, self.atlas.hexes
            self._on_map[side, arm] = [
                id
                for id, unit in self.units.items()
                if unit.side is side and arm in (None, unit.arm) and places[id] in hexes
            ]
        return self._on_map[side, arm]

    def hexes_of(self, ids: Iterable[str]) -> list[str]:
        return sorted({self.board.places[id] for id in ids})

    def occupied(self, side: Side) -> list[str]:
        return self._occupied[side].copy()

    def has_units(self, side: Side, hex: str) -> bool:
        return self.load[side].cells[self.atlas.number[hex]] > 0

    def in_enemy_zone(self, side: Side, hex: str) -> bool:
        """9.1, 9.2: every unit projects one, over any terrain and in any state of supply."""
        return self.zone[side.enemy].cells[self.atlas.number[hex]] > 0

    def under_air(self, owner: Side, hex: str) -> bool:
        return self.air[owner].cells[self.atlas.number[hex]] > 0

    def is_mixed_nato(self, ids: Sequence[str]) -> bool:
        """8.10. The Soviet side pays nothing for mixing."""
        if len(ids) < 2 or self.units[ids[0]].side is not Side.NATO:
            return False
        return len({self.units[id].nation for id in ids}) > 1

    def named(self, hex: str) -> str:
        name = self.atlas.hexes[hex].name
        return f"{hex} ({name})" if name else hex

    def step_costs(self, side: Side, account: str, river_roll: int) -> NDArray[np.uint8]:
        """Every step's cost apart from zones, if each river that is rolled for costs so much."""
        key = side, account, river_roll
        if key not in self._step_costs:
            ground = self.ground
            under_air = self.air[side.enemy].mask[self.atlas.links]
            costs = ground.step_costs(self.charts["terrain"], account)
            costs += ground.is_river
            costs += ground.is_rolled * np.uint8(river_roll - 1)
            costs += under_air
            costs += under_air & ground.is_river
            self._step_costs[key] = costs
        return self._step_costs[key]

    def moved(self, piece: str, before: str | None, after: str | None) -> None:
        super().moved(piece, before, after)
        if before not in self.atlas.hexes or after not in self.atlas.hexes:
            self._on_map.clear()
        self.lines.clear()
        side = self.units[piece].side
        self._recount(side, before)
        self._recount(side, after)

    def changed(self, trait: str, subject: str, before: Scalar, after: Scalar) -> None:
        if trait == c.CONTROL.name:
            self.lines.clear()
            for side, layer in self.held.items():
                layer.cells[self.atlas.number[subject]] = after == side
        elif trait == c.FRANKFURT_LOST.name:
            self.lines.clear()
        elif trait == c.REDUCED.name:
            self.factors[subject] = self._factors(subject)
        elif trait in (c.TURN.name, c.SIDE.name):
            self.turn, self.phasing = self.get(c.TURN), self.get(c.SIDE)
        elif trait == c.AIRPOWER.name:
            self._step_costs.clear()
            for side, layer in self.air.items():
                if change := (after == side) - (before == side):
                    for hex in self.ground.within(subject, AIR_RANGE):
                        layer.cells[self.atlas.number[hex]] += change

    def _recount(self, side: Side, place: str | None) -> None:
        if place is None or (number := self.atlas.number.get(place)) is None:
            return
        load = companies = 0
        for id in self.stack(place):
            unit = self.units[id]
            load += unit.halves if unit.side is side else 0
            companies |= self.company[id]
        self.companies.cells[number] = companies
        loads = self.load[side].cells
        if change := bool(load) - bool(loads[number]):
            zone = self.zone[side].cells
            for neighbour in self.ground.around[number]:
                zone[neighbour] += change
            if load:
                insort(self._occupied[side], place)
            else:
                self._occupied[side].remove(place)
        loads[number] = min(load, 127)

    def _factors(self, id: str) -> tuple[int, int]:
        unit = self.units[id]
        return unit.reduced if unit.reduced and self.get(c.REDUCED, id) else unit.full

    def _unit(self, id: str) -> Unit:
        side = Side(self.side(id))
        full = self.get(c.ATTACK, id), self.get(c.DEFENSE, id)
        attack, defense = self.get(c.REDUCED_ATTACK, id), self.get(c.REDUCED_DEFENSE, id)
        return Unit(
            id=id,
            side=side,
            nation=self.get(c.NATION, id)
            or (Nation.USSR if side is Side.SOVIET else Nation.WEST_GERMANY),
            arm=self.get(c.ARM, id),
            halves=2 if self.get(c.SIZE, id) is Size.DIVISION else 1,
            army=self.get(c.ARMY, id),
            movement=self.get(c.MOVEMENT, id),
            full=full,
            reduced=None if attack is None or defense is None else (attack, defense),
        )


def _company(unit: Unit) -> int:
    if unit.army is Army.EIGHTH_GUARDS:
        return Company.GUARDS.value
    is_34g = unit.arm is Arm.ARTILLERY and unit.id.upper().startswith("34G")
    if unit.side is Side.NATO or unit.army is Army.GUARDS_AIRBORNE or is_34g:
        return 0
    satellites = {
        Nation.EAST_GERMANY: Company.EAST_GERMAN,
        Nation.CZECHOSLOVAKIA: Company.CZECHOSLOVAK,
    }
    return (Company.NOT_WITH_GUARDS | satellites.get(unit.nation, 0)).value
