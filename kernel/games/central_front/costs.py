"""Cases 5.12 and 5.3: what a step costs, one at a time with its working, or all at once."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from ...core.compiled import compiled
from ...rules import Objections, Refused, Working
from .components import Figure, Force, Side, Size
from .exclusives import Terms
from .front import Front
from .ground import ACCESS, AUTOBAHN, BLOWN, NO_BRIDGE, ROAD, UNBRIDGED

CONGESTED = 2
SURCHARGE = 2


def surcharge(is_autobahn: bool) -> int:
    """5.12: what the FP side adds to a step."""
    return 1 if is_autobahn else SURCHARGE


def prices(t: Front, force: Force, terms: Terms, here: str, there: str) -> Iterator[Figure]:
    """The parts of the cost of one step."""
    way = t.way(here, there)
    yield _entering(t, force, here, there, way)
    if way & NO_BRIDGE:
        yield _crossing(t, force, terms, here, there, way)
    if force.is_flipped:
        yield Figure("5.12", f"{there} on the FP side", surcharge(bool(way & AUTOBAHN)))
    if there in terms.tolls:
        yield terms.tolls[there]


def against_crossing(t: Front, ids: tuple[str, ...], here: str, there: str) -> Objections:
    """5.34."""
    if t.way(here, there) & UNBRIDGED:
        for id in t.support_among(ids):
            w = Working()
            w.rests_on("guns-over-rivers")
            w.count("5.34", f"bridge between {here} and {there}", False)
            yield Refused("5.34", f"{id} may not cross the unbridged river into {there}", w)


def _entering(t: Front, force: Force, here: str, there: str, way: int) -> Figure:
    tariff, number = t.tariff[force.side], t.atlas.number[there]
    if force.side is Side.PACT and t.ground.is_western_city[number]:
        return Figure("5.5", f"{there}, a West German city", tariff["city"], "city-cost")
    if way & AUTOBAHN:
        return Figure("5.31", f"{there} by Autobahn", tariff["autobahn"])
    if way & ROAD:
        if _has_others(t, force, there):
            return Figure("5.32", f"{there} by road, among friends", CONGESTED)
        ahead = (it for it in t.atlas.neighbours[there] if it != here and _has_others(t, force, it))
        if _is_large(t, force) and any(t.way(there, it) & ROAD for it in ahead):
            return Figure("5.32", f"{there} by road, in traffic", CONGESTED, "road-congestion")
        return Figure("5.32", f"{there} by road", tariff["road"])
    if way & ACCESS and not _has_others(t, force, there):
        return Figure("5.33", f"{there} by an access hexside", tariff["access"])
    terrain, cost = t.ground.terrain(there), t.going[force.side].item(number)
    if t.ground.is_wooded[number]:
        return Figure("5.35", f"{there}, {terrain} with woods", cost)
    return Figure("5.3", f"{there}, {terrain}", cost)


def _crossing(t: Front, force: Force, terms: Terms, here: str, there: str, way: int) -> Figure:
    ferries = terms.ferries
    if terms.ferry and (ferries is None or here in ferries or there in ferries):
        return terms.ferry
    if terms.blown and way & BLOWN:
        return terms.blown
    return Figure("5.34", f"the river before {there}", t.tariff[force.side]["river"])


def _has_others(t: Front, force: Force, hex: str) -> bool:
    count = t.present[force.side].cells[t.atlas.number[hex]]
    return count > (len(force.ids) if hex == force.start else 0)


def _is_large(t: Front, force: Force) -> bool:
    return len(force.ids) > 1 or t.units[force.ids[0]].size is Size.REGIMENT


def step_costs(t: Front, force: Force, terms: Terms) -> NDArray[np.uint8]:
    """`prices` and `against_crossing` for every hex and direction. 0 is a step not allowed.

    The costs of an empty map are kept, and only the steps near friends are worked out afresh.
    """
    tariff, ground = t.tariff[force.side], t.ground
    blown = terms.blown.value if terms.blown else tariff["river"]
    ferry = terms.ferry.value if terms.ferry else 0
    rates = tariff["autobahn"], tariff["road"], tariff["access"], tariff["river"], blown, ferry
    is_ferried = bool(ferry) and terms.ferries is None
    kind = force.side is Side.PACT, force.is_flipped, t.has_support(force.ids), is_ferried
    tolls = _layer(t, {hex: toll.value for hex, toll in terms.tolls.items()})
    ways, nobody = t.ways.array.reshape(-1, 6), ground.nowhere
    board = ground.links, ways, t.going[force.side], ground.is_western_city, tolls
    if (key := (rates, kind, *terms.tolls.items())) not in t.open_roads:
        empty = t.open_roads[key] = np.zeros(ground.links.shape, np.uint8)
        _price(empty, nobody == 0, *board, nobody, nobody, rates, kind, False)
    costs, friends = t.open_roads[key].copy(), t.present[force.side].array.copy()
    if force.is_on_map:
        friends[t.atlas.number[force.start]] -= len(force.ids)
    ferries = _layer(t, dict.fromkeys(terms.ferries or (), 1))
    stale = _two_ways_from(friends | ferries if terms.ferries else friends, ground.links, ways)
    _price(costs, stale, *board, friends, ferries, rates, kind, _is_large(t, force))
    if terms.barred is not None:
        costs *= (~terms.barred).view(np.uint8)
    return costs


def _layer(t: Front, values: Mapping[str, int]) -> NDArray[np.uint8]:
    """Not to be written to."""
    layer = t.ground.nowhere.copy() if values else t.ground.nowhere
    for hex, value in values.items():
        layer[t.atlas.number[hex]] = value
    return layer


@compiled
def _two_ways_from(
    marks: NDArray[np.uint8], links: NDArray[np.int32], ways: NDArray[np.uint8]
) -> NDArray[np.bool_]:
    """The hexes within two steps of a mark, over hexsides that have anything on them."""
    near = np.zeros(len(links), np.bool_)
    for hex in range(len(links)):
        for direction in range(6 if marks[hex] else 0):
            there = links[hex, direction]
            if ways[hex, direction] and there >= 0:
                near[hex] = near[there] = True
                for onward in range(6):
                    if ways[there, onward] and links[there, onward] >= 0:
                        near[links[there, onward]] = True
    return near


@compiled
def _price(
    costs: NDArray[np.uint8],
    hexes: NDArray[np.bool_],
    links: NDArray[np.int32],
    ways: NDArray[np.uint8],
    going: NDArray[np.uint8],
    is_western_city: NDArray[np.bool_],
    tolls: NDArray[np.uint8],
    friends: NDArray[np.uint8],
    ferries: NDArray[np.uint8],
    rates: tuple[int, int, int, int, int, int],
    kind: tuple[bool, bool, bool, bool],
    is_large: bool,
) -> None:
    """Fill in the steps out of some `hexes`."""
    autobahn, road, access, river, blown, ferry = rates
    is_pact, is_flipped, has_guns, is_ferried = kind
    for here in range(len(links)):
        for direction in range(6 if hexes[here] else 0):
            there, way = links[here, direction], ways[here, direction]
            if there < 0 or (has_guns and way & UNBRIDGED):
                continue
            cost = int(going[there])
            if way and not (is_pact and is_western_city[there]):
                if way & AUTOBAHN:
                    cost = autobahn
                elif way & ROAD:
                    cost = CONGESTED if friends[there] else road
                    for onward in range(6 if is_large else 0):
                        ahead = links[there, onward]
                        if ways[there, onward] & ROAD and 0 <= ahead != here and friends[ahead]:
                            cost = CONGESTED
                elif way & ACCESS and not friends[there]:
                    cost = access
            if way & NO_BRIDGE:
                has_help = is_ferried or (ferry and (ferries[here] or ferries[there]))
                cost += ferry if has_help else blown if way & BLOWN else river
            if is_flipped:
                cost += 1 if way & AUTOBAHN else SURCHARGE
            costs[here, direction] = cost + tolls[there]
