"""The table for this game. It keeps stacks, zones of control (9.1) and air ranges (6.3) mapped."""

from collections.abc import Iterable, Mapping
from enum import IntFlag

import numpy as np
from numpy.typing import NDArray

from ...rules import Atlas, Board, Scalar, Setup, Table
from . import components as c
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
        self._on_map: dict[Side, list[str]] = {}
        self._step_costs: dict[tuple[Side, str, int], NDArray[np.uint8]] = {}
        for place in set(board.places.values()):
            self._recount(place)
        for trait in (c.CONTROL, c.AIRPOWER):
            for hex, side in board.traits[trait.name].items():
                self.changed(trait.name, hex, None, side)

    @property
    def turn(self) -> int:
        return self.get(c.TURN)

    @property
    def phasing(self) -> Side:
        return self.get(c.SIDE)

    def on_map(self, side: Side) -> list[str]:
        if side not in self._on_map:
            places, hexes = self.board.places, self.atlas.hexes
            ours = (id for id, unit in self.units.items() if unit.side is side)
            self._on_map[side] = [id for id in ours if places[id] in hexes]
        return self._on_map[side]

    def hexes_of(self, ids: Iterable[str]) -> list[str]:
        return sorted({self.board.places[id] for id in ids})

    def occupied(self, side: Side) -> list[str]:
        return self.hexes_of(self.on_map(side))

    def has_units(self, side: Side, hex: str) -> bool:
        return self.load[side].cells[self.atlas.number[hex]] > 0

    def in_enemy_zone(self, side: Side, hex: str) -> bool:
        """9.1, 9.2: every unit projects one, over any terrain and in any state of supply."""
        return self.zone[side.enemy].cells[self.atlas.number[hex]] > 0

    def under_air(self, owner: Side, hex: str) -> bool:
        return self.air[owner].cells[self.atlas.number[hex]] > 0

    def factors(self, id: str) -> tuple[int, int]:
        """Attack and defense, from the side of the counter that shows (2.11)."""
        unit = self.units[id]
        return unit.reduced if unit.reduced and self.get(c.REDUCED, id) else unit.full

    def is_mixed_nato(self, ids: Iterable[str]) -> bool:
        """8.10. The Soviet side pays nothing for mixing."""
        nations = {self.units[id].nation for id in ids}
        return len(nations) > 1 and all(nation.side is Side.NATO for nation in nations)

    def named(self, hex: str) -> str:
        name = self.atlas.hexes[hex].name
        return f"{hex} ({name})" if name else hex

    def step_costs(self, side: Side, column: str, river_roll: int) -> NDArray[np.uint8]:
        """Every step's cost apart from zones, if each river that is rolled for costs so much."""
        key = side, column, river_roll
        if key not in self._step_costs:
            ground = self.ground
            under_air = (self.air[side.enemy].array > 0)[self.atlas.links]
            costs = ground.step_costs(self.charts["terrain"], column)
            costs += ground.is_river
            costs += ground.is_rolled * np.uint8(river_roll - 1)
            costs += under_air
            costs += under_air & ground.is_river
            self._step_costs[key] = costs
        return self._step_costs[key]

    def moved(self, piece: str, before: str | None, after: str | None) -> None:
        super().moved(piece, before, after)
        if before not in self.atlas or after not in self.atlas:
            self._on_map.clear()
        self._recount(before)
        self._recount(after)

    def changed(self, trait: str, subject: str, before: Scalar, after: Scalar) -> None:
        if trait == c.CONTROL.name:
            for side, layer in self.held.items():
                layer.cells[self.atlas.number[subject]] = after == side
        elif trait == c.AIRPOWER.name:
            self._step_costs.clear()
            for side, layer in self.air.items():
                if change := (after == side) - (before == side):
                    for hex in self.atlas.within(subject, AIR_RANGE):
                        layer.cells[self.atlas.number[hex]] += change

    def _recount(self, place: str | None) -> None:
        if place is None or (number := self.atlas.number.get(place)) is None:
            return
        loads, companies = {Side.SOVIET: 0, Side.NATO: 0}, 0
        for id in self.stack(place):
            unit = self.units[id]
            loads[unit.side] += unit.halves
            companies |= self.company[id]
        self.companies.cells[number] = companies
        for side, load in loads.items():
            cells = self.load[side].cells
            if change := bool(load) - bool(cells[number]):
                zone = self.zone[side].cells
                for neighbour in self.atlas.neighbours[place]:
                    zone[self.atlas.number[neighbour]] += change
            cells[number] = min(load, 127)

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
