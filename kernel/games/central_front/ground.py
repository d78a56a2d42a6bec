"""What follows from the map alone: the playing area, its edges, and the ways across it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np
from attrs import frozen

from ...rules import Atlas, Impossible, Objections, Working
from .charts import TERRAINS

WEST, NORTH_WEST, NORTH_EAST, EAST, SOUTH_EAST, SOUTH_WEST = range(6)
"""The order of `Atlas.ring` on a map whose rows run north."""
EASTWARD = (NORTH_EAST, EAST, SOUTH_EAST)

# What lies on a hexside, as bits.
ROAD, AUTOBAHN, ACCESS, RIVER, UNBRIDGED, BLOWN = (1 << bit for bit in range(6))
PAVED = ROAD | AUTOBAHN
NO_BRIDGE = UNBRIDGED | BLOWN

COUNTRIES = ("west-germany", "east-germany", "czechoslovakia")
_WAYS = {"road": ROAD, "autobahn": AUTOBAHN, "access": ACCESS, "river": RIVER, "bridge": RIVER}

Hexes = tuple[str, ...]


@frozen
class Region:
    """Some hexes that a rule names."""

    rule: str
    words: str
    hexes: Hexes


class Ground:
    """Hexes numbered below `west_edge` in their row are out of play."""

    def __init__(self, atlas: Atlas, west_edge: int) -> None:
        self.atlas = atlas
        self.hexes = [hex for hex in atlas.ids if along(hex) >= west_edge]
        self.in_play = frozenset(self.hexes)
        self.neighbours = {
            hex: tuple(it for it in atlas.neighbours[hex] if it in self.in_play)
            for hex in atlas.ids
        }
        self.links = np.where(atlas.mask(self.hexes)[atlas.links], atlas.links, np.int32(-1))
        self.nowhere = np.zeros(len(atlas.ids), np.uint8)
        """A 0 for each hex. It is shared, so never written to."""
        self.names = np.array(atlas.ids, object)
        self.slots = {
            (hex, other): 6 * number + direction
            for hex, number in atlas.number.items()
            for direction, other in enumerate(atlas.ring[hex])
            if other
        }
        """For each step, its index in a flattened array of hexes by directions."""
        self.ways = np.zeros(atlas.links.shape, np.uint8)
        self.bridges: list[tuple[str, str]] = []
        for first, second in sorted({it[:2] for it in atlas.hexsides}):
            self._lay(first, second)
        self.is_paved = np.count_nonzero(self.ways & PAVED, axis=1) > 0
        cells = [atlas.hexes[hex] for hex in atlas.ids]
        self.terrains = np.array([TERRAINS.index(it.terrain) for it in cells], np.intp)
        self.is_city = self.terrains == TERRAINS.index("city")
        self.is_swamp = (self.terrains == TERRAINS.index("marsh")) & ~self.is_paved
        self.is_wooded = atlas.mask(it.id for it in cells if "woods" in it.features)
        self.cities = frozenset(it.id for it in cells if it.terrain == "city")
        self.east_bloc = frozenset(it.id for it in cells if it.country in COUNTRIES[1:])
        self.is_western_city = atlas.mask(self.cities - self.east_bloc)
        self.edges = self._edges()
        self.gates = {
            edge: tuple(hex for hex in hexes if self.is_paved[atlas.number[hex]])
            for edge, hexes in self.edges.items()
        }
        """5.42: on each edge, the hexes where a road or Autobahn leaves the playing area."""

    def terrain(self, hex: str) -> str:
        return self.atlas.hexes[hex].terrain

    def has(self, hex: str, feature: str) -> bool:
        return feature in self.atlas.hexes[hex].features

    def has_autobahn(self, hex: str) -> bool:
        return any(way & AUTOBAHN for way in self.ways[self.atlas.number[hex]].tolist())

    def is_gate(self, hex: str) -> bool:
        return any(hex in gates for gates in self.gates.values())

    def out_of_play(self, hex: str) -> Objections:
        if hex not in self.in_play:
            yield Impossible("13.2", f"{hex} is outside the playing area")

    def crossed(self, hexes: Iterable[str], w: Working) -> None:
        """Note that a ruling depends on these hexes, and on what lies between them."""
        w.uses("hexsides")
        for hex in hexes:
            w.uses("map", hex)

    def direction(self, here: str, there: str) -> int | None:
        slot = self.slots.get((here, there))
        return None if slot is None else slot % 6

    def beeline(self, start: str, waypoints: Iterable[str]) -> list[str]:
        """The straightest way through these hexes, whatever lies on it."""
        atlas, path = self.atlas, [start]
        for there in waypoints:
            for _ in range(atlas.distance(path[-1], there) - 1):
                nearest = ((atlas.distance(it, there), it) for it in atlas.neighbours[path[-1]])
                path.append(min(nearest, default=(0, there))[1])
            path.append(there)
        return path[1:]

    def sources(self, *edges: str) -> tuple[str, ...]:
        """The gates of these edges. On a map with no roads at all, any of their hexes serves."""
        of: Mapping[str, Iterable[str]] = self.gates if self.is_paved.any() else self.edges
        return tuple(sorted({hex for edge in edges for hex in of[edge]}))

    def _lay(self, first: str, second: str) -> None:
        features = self.atlas.between(first, second)
        way = sum({_WAYS[it] for it in features})
        if "bridge" in features or (way & RIVER and way & PAVED):
            self.bridges.append((first, second))
        elif way & RIVER:
            way |= UNBRIDGED
        self.ways.flat[[self.slots[first, second], self.slots[second, first]]] = way

    def _edges(self) -> dict[str, tuple[str, ...]]:
        """13.2. The east and west edges may be ragged."""
        rows: dict[int, list[str]] = {}
        for hex in self.hexes:
            rows.setdefault(row(hex), []).append(hex)
        return {
            "north": tuple(rows[max(rows)]) if rows else (),
            "south": tuple(rows[min(rows)]) if rows else (),
            "east": tuple(hexes[-1] for hexes in rows.values()),
            "west": tuple(hexes[0] for hexes in rows.values()),
        }


ground_of = lru_cache(maxsize=8)(Ground)


@lru_cache(maxsize=32)
def in_or_beside(ground: Ground, hexes: Hexes | frozenset[str]) -> frozenset[str]:
    return frozenset(hexes).union(*(ground.neighbours[hex] for hex in hexes))


@lru_cache(maxsize=64)
def west_of(limit: str, hexes: Hexes) -> Hexes:
    """Those of a row's hexes that lie west of one."""
    return tuple(hex for hex in hexes if along(hex) < along(limit))


def row(hex: str) -> int:
    """Counted from the south."""
    return int(hex[-4:-2])


def along(hex: str) -> int:
    """Its place in its row, counted from the west."""
    return int(hex[-2:])
