"""What the printed map settles once and for all: edges, cities, rivers and terrain costs."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ...rules import Atlas, Chart, Hex
from .components import SATELLITES, Nation

FRANKFURT = "W4236"
_EAST, _WEST = (1, 2), (4, 5)


class Ground:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        hexes = [atlas.hexes[id] for id in atlas.ids]
        self.terrain = {hex.id: _terrain(hex) for hex in hexes}
        """Each hex's row on the terrain chart, or sea."""
        self.country = {hex.id: hex.country for hex in hexes}
        self.land = [hex.id for hex in hexes if hex.terrain != "sea"]
        self.cities = [hex.id for hex in hexes if hex.terrain == "city"]
        self.ruhr = [id for id in self.cities if "ruhr" in atlas.hexes[id].features]
        self.frankfurt = atlas.find(FRANKFURT) or next(
            (id for id in self.cities if atlas.hexes[id].name == "Frankfurt"), None
        )
        self.german_cities = self._german_cities()
        self.east_edge = self._edge(_EAST)
        self.west_edge = self._edge(_WEST)
        self.west_edge_north = self._north_of_moselle()
        self.west_bank = self._west_bank()
        self.inner_border = [
            id
            for id in self.in_country(self.land, Nation.EAST_GERMANY)
            if self.in_country(atlas.neighbours[id], Nation.WEST_GERMANY)
        ]
        self.rear = {country: self._rear(country) for country in SATELLITES}
        """3.3: each satellite's hexes that adjoin no land that starts as NATO's."""
        self.rivers, self._seas, self._passes = map(self._steps_across, ("river", "sea", "pass"))
        self.rolled_rivers = {
            step for step in self.rivers if all(self.terrain[id] != "city" for id in step)
        }
        self.within = cache(atlas.within)

        self.around = [[it for it in ring if it >= 0] for ring in atlas.links.tolist()]
        """Each hex's neighbours, all by number."""
        self._ids = np.array(atlas.ids, object)
        self.is_city = atlas.mask(self.cities)
        self.is_land = atlas.mask(self.land)
        dry = self.is_land[atlas.links] & ~atlas.side_mask("sea")
        self.land_links = np.where(dry, atlas.links, np.int32(-1))
        """The atlas's links, less those into or across the sea (10.7, 12.14)."""
        self.is_river = atlas.side_mask("river")
        self.is_rolled = self.is_river & ~self.is_city[:, None] & ~self.is_city[atlas.links]
        """The river hexsides whose cost is rolled for (12.13)."""
        is_pass = atlas.mask(id for id in atlas.ids if self.terrain[id] == "pass")
        self._is_route = atlas.side_mask("pass") & is_pass[:, None] & is_pass[atlas.links]
        rows = np.array([self.terrain[id] for id in atlas.ids])
        self._is_row = {row: rows == row for row in set(self.terrain.values()) - {"sea"}}

    def where(self, mask: NDArray[np.bool_]) -> list[str]:
        """The hexes that a mask picks out, sorted."""
        hexes: list[str] = self._ids[mask].tolist()
        return hexes

    def in_country(self, hexes: Iterable[str], *countries: str) -> list[str]:
        return [hex for hex in hexes if self.country[hex] in countries]

    def is_water(self, here: str, there: str) -> bool:
        """Whether the sea bars this step, or an attack along it (12.14)."""
        return self.terrain[there] == "sea" or (here, there) in self._seas

    def row_for(self, here: str, there: str) -> str:
        """The terrain chart's row for a step. 12.17: a pass is cheap only along its route."""
        row = self.terrain[there]
        along = row == self.terrain[here] == "pass" and (here, there) in self._passes
        return "pass-route" if along else row

    def by_hex(self, chart: Chart, column: str) -> NDArray[np.int64]:
        """A column of the terrain chart for every hex, with 0 at sea."""
        values = np.zeros(len(self._ids), np.int64)
        for row, hexes in self._is_row.items():
            values[hexes] = chart.number(row, column)
        return values

    def step_costs(self, chart: Chart, column: str) -> NDArray[np.uint8]:
        """`row_for` and its cost, for every step at once."""
        costs = self.by_hex(chart, column)[self.atlas.links].astype(np.uint8)
        costs[self._is_route] = chart.number("pass-route", column)
        return costs

    def _steps_across(self, feature: str) -> set[tuple[str, str]]:
        sides = [(it[0], it[1]) for it in self.atlas.hexsides if it.feature == feature]
        return {*sides, *((second, first) for first, second in sides)}

    def _german_cities(self) -> list[list[str]]:
        """West Germany's cities: hexes that touch and bear the same name."""

        def name(id: str) -> str:
            return self.atlas.hexes[id].name

        hexes = sorted(self.in_country(self.cities, Nation.WEST_GERMANY), key=name)
        return [city for _, named in groupby(hexes, name) for city in self.atlas.connected(named)]

    def _rear(self, country: Nation) -> list[str]:
        def is_natos(id: str) -> bool:
            return self.terrain[id] != "sea" and self.country[id] not in SATELLITES

        inside = self.in_country(self.land, country)
        return [id for id in inside if not any(map(is_natos, self.atlas.neighbours[id]))]

    def _edge(self, directions: tuple[int, int]) -> list[str]:
        """1.4: the rim, from the first hex with nothing beyond it to the last.

        That takes in all of the stepped north-west corner, and none of the straight south-east one.
        """
        atlas, sign = self.atlas, 1 if directions == _EAST else -1
        furthest: dict[int, int] = {}
        for line, along in atlas.cell.values():
            furthest[along] = max(furthest.get(along, sign * line), sign * line)
        beyond = {
            id: sum(atlas.ring[id][direction] is not None for direction in directions)
            for id, cell in atlas.cell.items()
            if furthest[cell.along] == sign * cell.line
        }
        ends = [atlas.cell[id].along for id, hexes in beyond.items() if hexes == 0]
        rim = (id for id in self.land if beyond.get(id) in (0, 1))
        return [id for id in rim if min(ends) <= atlas.cell[id].along <= max(ends)]

    def _north_of_moselle(self) -> list[str]:
        """The west edge north of that river; on a map that does not name it, outside France."""
        cell, edge = self.atlas.cell, set(self.west_edge)
        banks = [
            min(cell[first].along, cell[second].along)
            for first, second, _, name in self.atlas.hexsides
            if name == "Moselle" and first in edge and second in edge
        ]
        if not banks:
            return [id for id in self.west_edge if self.country[id] != Nation.FRANCE]
        return [id for id in self.west_edge if cell[id].along <= min(banks)]

    def _west_bank(self) -> list[str]:
        """4.6: the hexes on the Rhine that cannot be reached from the east without crossing it."""
        rhine = {frozenset(side[:2]) for side in self.atlas.hexsides if side.name == "Rhine"}
        east = list(self.east_edge) if rhine else []
        seen = set(east)
        for here in east:
            for there in self.atlas.neighbours[here]:
                if there not in seen and frozenset((here, there)) not in rhine:
                    seen.add(there)
                    east.append(there)
        return sorted({hex for side in rhine for hex in side} - seen)


@lru_cache(maxsize=8)
def ground_of(atlas: Atlas) -> Ground:
    return Ground(atlas)


def _terrain(hex: Hex) -> str:
    return "pass" if "pass" in hex.features and hex.terrain not in ("city", "sea") else hex.terrain
