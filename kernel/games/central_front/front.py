"""The table for this series. It keeps stacks and Zones of Control mapped for the searches."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ...rules import Atlas, Board, Scalar, Setup, Table, Trait
from . import components as c
from .charts import TERRAINS
from .components import Arm, Nation, Side, Size, Unit
from .exclusives import Exclusives
from .ground import BLOWN, RIVER, ground_of

_TRACKS = {c.TURN.name, c.SIDE.name, c.PLAYER_PHASE.name}


class Layer:
    """A small number for each hex. `cells` is quick from Python; `array` is the same memory."""

    def __init__(self, cells: bytes | int) -> None:
        self.cells = bytearray(cells)
        self.array = np.frombuffer(self.cells, np.uint8)


class Front(Table):
    """A title subclasses this to name its traits and to choose the scenario's `Exclusives`."""

    traits: ClassVar[tuple[Trait[Any], ...]]

    def __init__(
        self,
        setup: Setup,
        atlas: Atlas,
        options: Mapping[str, str],
        board: Board,
        exclusive: Exclusives,
    ) -> None:
        super().__init__(setup, atlas, options, board)
        self.exclusive = exclusive
        self.ground = ground_of(atlas, exclusive.west_edge)
        self.units = {id: exclusive.describe(self, self._unit(id)) for id in sorted(board.places)}
        self._support = {id for id, unit in self.units.items() if unit.is_support}
        self.engineers = [id for id, unit in self.units.items() if unit.arm is Arm.ENGINEER]
        size = len(atlas.ids)
        self.present = {side: Layer(size) for side in Side}
        """How many of the side's units are in each hex."""
        self.beside = {side: Layer(size) for side in Side}
        """How many are next to it."""
        self.zone = {side: Layer(size) for side in Side}
        """How many control it (6.0)."""
        self.ways = Layer(self.ground.ways.tobytes())
        self.open_roads: dict[Hashable, NDArray[np.uint8]] = {}
        """Step costs with no traffic, for each kind of force, until a bridge is blown."""
        self.stacked: set[str] = set()
        """The hexes with more than one unit."""
        self._read_tracks()
        self._on_map: dict[Side, list[str]] = {}
        for id, place in board.places.items():
            self._count(id, place, 1)
        for hexside in board.traits[c.BLOWN.name]:
            self.changed(c.BLOWN.name, hexside, None, True)

    @cached_property
    def tariff(self) -> dict[Side, dict[str, int]]:
        """5.5, in halves."""
        cells = self.charts["costs"].cells
        return {
            side: {item: _halves(row[side].replace(",", ".")) for item, row in cells.items()}
            for side in Side
        }

    @cached_property
    def going(self) -> dict[Side, NDArray[np.uint8]]:
        """What the terrain of each hex costs (5.35)."""
        ground, costs = self.ground, {}
        for side, tariff in self.tariff.items():
            by_terrain = np.array([tariff[it] for it in TERRAINS], np.uint8)
            costs[side] = by_terrain[ground.terrains] + ground.is_wooded * np.uint8(tariff["woods"])
            costs[side][ground.is_city] = self.tariff[Side.NATO]["city"]
            costs[side][ground.is_western_city] = tariff["city"]
        return costs

    def on_map(self, side: Side) -> list[str]:
        if side not in self._on_map:
            places, hexes = self.board.places, self.atlas.hexes
            ours = (id for id, unit in self.units.items() if unit.side is side)
            self._on_map[side] = [id for id in ours if places[id] in hexes]
        return self._on_map[side]

    def still_on_map(self, ids: Iterable[str]) -> list[str]:
        return [id for id in ids if self.board.places[id] in self.atlas.hexes]

    def hexes_of(self, ids: Iterable[str]) -> list[str]:
        return sorted({self.board.places[id] for id in ids})

    def has_support(self, ids: Iterable[str]) -> bool:
        return not self._support.isdisjoint(ids)

    def support_among(self, ids: Iterable[str]) -> tuple[str, ...]:
        """The artillery and helicopters."""
        return tuple(filter(self._support.__contains__, ids))

    def troops_among(self, ids: Iterable[str]) -> tuple[str, ...]:
        """All but the artillery and helicopters."""
        return tuple(filterfalse(self._support.__contains__, ids))

    def holds(self, side: Side, hex: str) -> bool:
        return self.present[side].cells[self.atlas.number[hex]] > 0

    def friends(self, side: Side, hex: str, besides: Collection[str] = ()) -> list[str]:
        """The side's units in a hex."""
        return [id for id in self.stack(hex) if self.units[id].side is side and id not in besides]

    def friends_beside(self, side: Side, hex: str) -> list[str]:
        """The side's units in the six hexes round one."""
        present, number = self.present[side].cells, self.atlas.number
        held = [it for it in self.atlas.neighbours[hex] if present[number[it]]]
        return [id for it in held for id in self.friends(side, it)]

    def in_contact(self, side: Side, hex: str) -> bool:
        return self.beside[side.enemy].cells[self.atlas.number[hex]] > 0

    def controllers(self, side: Side, hex: str, lapsed: Collection[str] = ()) -> list[str]:
        """The units of the side's enemy that control a hex."""
        if not self.zone[side.enemy].cells[self.atlas.number[hex]]:
            return []
        near = self.friends_beside(side.enemy, hex)
        return [id for id in near if self.units[id].has_zone and id not in lapsed]

    def way(self, here: str, there: str) -> int:
        """What lies between two hexes today, as the bits of `ground`."""
        slot = self.ground.slots.get((here, there))
        return 0 if slot is None else self.ways.cells[slot]

    def level(self, id: str) -> int:
        return self.get(c.FRICTION, id)

    def is_flipped(self, id: str) -> bool:
        return id in self.board.traits[c.FLIPPED.name]

    def spent(self, id: str) -> int:
        """In halves."""
        stored = self.board.traits[c.SPENT.name].get(id)
        return _halves(stored) if stored else 0

    def named(self, hex: str) -> str:
        name = self.atlas.hexes[hex].name
        return f"{hex} ({name})" if name else hex

    def moved(self, piece: str, before: str | None, after: str | None) -> None:
        super().moved(piece, before, after)
        if before not in self.atlas.hexes or after not in self.atlas.hexes:
            self._on_map.clear()
        self._count(piece, before, -1)
        self._count(piece, after, 1)

    def changed(self, trait: str, subject: str, before: Scalar, after: Scalar) -> None:
        if trait in _TRACKS:
            self._read_tracks()
        elif trait == c.BLOWN.name:
            self.open_roads.clear()
            first, second = subject.split("|")
            for slot in (self.ground.slots[first, second], self.ground.slots[second, first]):
                self.ways.cells[slot] = RIVER | BLOWN if after else self.ground.ways.item(slot)

    def _read_tracks(self) -> None:
        self.turn = self.get(c.TURN)
        self.phasing = self.get(c.SIDE)
        self.is_initial = self.get(c.PLAYER_PHASE) <= len(Side)
        """Whether this is the Phasing Player's Initial Player Phase."""

    def _count(self, id: str, hex: str | None, change: int) -> None:
        if hex is None or hex not in self.atlas.hexes:
            return
        unit, number = self.units[id], self.atlas.number
        self.present[unit.side].cells[number[hex]] += change
        if len(self.stack(hex)) > 1:
            self.stacked.add(hex)
        else:
            self.stacked.discard(hex)
        beside, zone = self.beside[unit.side].cells, self.zone[unit.side].cells
        for other in self.atlas.neighbours[hex]:
            beside[number[other]] += change
            if unit.has_zone and other not in self.ground.cities:  # 6.15
                zone[number[other]] += change

    def _unit(self, id: str) -> Unit:
        side = Side.NATO if self.side(id) == Side.NATO else Side.PACT
        arm, size = self.get(c.ARM, id), self.get(c.SIZE, id)
        is_support = arm in (Arm.ARTILLERY, Arm.HELICOPTER)
        return Unit(
            id=id,
            side=side,
            nation=self.get(c.NATION, id)
            or (Nation.USSR if side is Side.PACT else Nation.WEST_GERMANY),
            arm=arm,
            size=size,
            formation=self.get(c.FORMATION, id).upper(),
            division=self.get(c.FORMATION, id).upper(),
            attack=self.get(c.ATTACK, id),
            defense=self.get(c.DEFENSE, id),
            overrun=self.get(c.OVERRUN, id),
            range=self.get(c.RANGE, id),
            is_soft=self.get(c.SOFT, id),
            is_support=is_support,
            has_zone=not is_support and arm is not Arm.ENGINEER,
            has_thin_zone=size is Size.COMPANY,
        )


@lru_cache(maxsize=256)
def _halves(points: str | int) -> int:
    return int(2 * Fraction(points))
