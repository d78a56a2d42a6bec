"""The stand-in map: the hexes that the book names, and a net and rivers fit to play on."""

import csv
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import pytest

from hexledger.kernel import games
from hexledger.kernel.hexes.grid import DIRECTIONS, Cell, Grid, Sheet, distance

FOLDER = Path(games.__file__).parent / "central_front/fifth_corps/data/map"
GRID = Grid((Sheet("even"),), top="pointy", rows_run="north")
MAP, HEXSIDES = (
    list(csv.DictReader((FOLDER / name).read_text(encoding="utf-8").splitlines()))
    for name in ("map.csv", "hexsides.csv")
)
HEXES = {row["hex"]: row for row in MAP}
CELLS = {hex: GRID.locate(hex) for hex in HEXES}
IDS = {cell: hex for hex, cell in CELLS.items()}


def around(hex):
    line, along = CELLS[hex]
    return {Cell(line + lines, along + halves) for lines, halves in DIRECTIONS}


def neighbours(hex):
    return {IDS[cell] for cell in around(hex) if cell in IDS}


def sides(*features):
    return {(row["from"], row["to"]) for row in HEXSIDES if row["feature"] in features}


def groups(links):
    """The sets of things that these pairs join."""
    joined = defaultdict(set)
    for first, second in links:
        joined[first].add(second)
        joined[second].add(first)
    found = []
    while joined:
        group = [next(iter(joined))]
        for member in group:
            group += joined.pop(member, ())
        found.append(set(group))
    return found


def corners(side):
    """The two ends of a hexside, each as the three cells that meet there."""
    first, second = side
    return [frozenset({CELLS[first], CELLS[second], it}) for it in around(first) & around(second)]


def river(name):
    rows = (row for row in HEXSIDES if row["feature"] == "river" and row["name"] == name)
    return [(row["from"], row["to"]) for row in rows]


ROADS = sides("road", "autobahn")
ON_ROAD = {hex for side in ROADS for hex in side}
EDGE = {hex for hex in HEXES if len(neighbours(hex)) < 6}
EAST_EDGE = {hex for hex, (line, along) in CELLS.items() if (line, along + 2) not in IDS}
EAST_GERMANY = {hex for hex, row in HEXES.items() if row["country"] == "east-germany"}
OPEN_TO_NATO = set(HEXES) - EAST_GERMANY - EAST_EDGE.union(*map(neighbours, EAST_EDGE))  # 15.3


def test_each_hex_is_listed_once_with_terrain_from_the_key():
    assert len(MAP) == len(HEXES)
    assert {row["terrain"] for row in MAP} == {"flat", "broken", "rough", "marsh", "city"}
    assert {row["country"] for row in MAP} == {"west-germany", "east-germany"}
    assert {row["features"] for row in MAP} == {"", "woods", "town"}
    assert not [row for row in MAP if row["terrain"] in ("city", "marsh") and row["features"]]


def test_each_hexside_feature_is_listed_once_between_adjacent_hexes():
    assert len({(row["from"], row["to"], row["feature"]) for row in HEXSIDES}) == len(HEXSIDES)
    assert {row["feature"] for row in HEXSIDES} == {"river", "bridge", "road", "autobahn", "access"}
    for row in HEXSIDES:
        assert row["from"] < row["to"] and row["to"] in neighbours(row["from"])


def test_the_edges_are_rows_01_and_39_and_the_two_ends_of_each_row():
    assert {int(hex[:2]) for hex in HEXES} == set(range(1, 40))
    straight = {hex for hex in HEXES if hex[:2] in ("01", "39") or hex[2:] == "01"}
    assert straight | EAST_EDGE == EDGE
    assert len(EAST_EDGE) == 39 and "2348" in EAST_EDGE


@pytest.mark.parametrize(
    ("hex", "name", "terrain"),
    [
        ("1114", "Rhein-Main Air Base", "flat"),  # No city: 21.55 plots a nuclear attack on it.
        ("1409", "Wiesbaden Airfield", "flat"),
        ("2621", "Giessen", "city"),
        ("1738", "Fulda", "city"),
        ("2641", "Bad Hersfeld", "city"),
        ("0340", "Bad Kissingen", "city"),
        ("2901", "Koblenz", "city"),
    ],
)
def test_the_objectives_and_garrisons_are_in_place(hex, name, terrain):
    assert (HEXES[hex]["name"], HEXES[hex]["terrain"]) == (name, terrain)


def test_every_objective_is_a_named_place_on_the_road_net():
    objectives = "2220 1125 1819 1509 2718 2901 1114 1409 3513 1306 3737 2621"
    for hex in objectives.split():
        assert "name" in HEXES[hex] and hex in ON_ROAD


def test_nato_may_stand_in_every_set_up_hex():
    fulda = "1738 0340 2641 1637 1737 3737 3340"
    campaign = "1316 1020 0613 2220 1125 1819 1019 1317 1114 1509 2718 2901 2508"
    assert set(f"{fulda} {campaign}".split()) <= OPEN_TO_NATO


def test_the_fulda_area_has_more_city_hexes_than_its_three_static_territorials():
    cities = [hex for hex in OPEN_TO_NATO if HEXES[hex]["terrain"] == "city" and hex[2:] >= "26"]
    assert len(cities) > 3


def test_each_germany_is_whole_but_where_the_east_edge_cuts_it():
    links = [(a, b) for a in EAST_GERMANY for b in neighbours(a) & EAST_GERMANY]
    assert all(group & EAST_EDGE for group in groups(links))
    west = set(HEXES) - EAST_GERMANY
    assert groups((a, b) for a in west for b in neighbours(a) & west) == [west]


def test_roads_leave_the_map_at_the_edge_hexes_that_the_book_names():
    assert {"2348", "3901", "3922", "3925", "0111", "0122"} <= EDGE & ON_ROAD


def test_no_road_reaches_2026_for_which_the_book_gives_no_exit_multiplier():
    assert "2026" in set(HEXES) - ON_ROAD


def test_two_divisions_can_enter_together_on_either_side_of_2348():
    def apart(first, second):
        return distance(CELLS[first], CELLS[second])

    pairs = [pair for pair in combinations(sorted(EAST_EDGE & ON_ROAD), 2) if apart(*pair) <= 7]
    assert any(
        min(north) > "2348" > max(south) and min(apart(a, b) for a in north for b in south) >= 4
        for south, north in combinations(pairs, 2)
    )


def test_the_roads_form_one_net_that_reaches_every_inland_place():
    assert groups(ROADS) == [ON_ROAD]
    assert {hex for hex, row in HEXES.items() if row["name"]} - EDGE <= ON_ROAD


def test_every_entry_and_exit_of_the_fulda_area_is_joined_within_it():
    net = max(groups(side for side in ROADS if min(hex[2:] for hex in side) >= "26"), key=len)
    west = {hex for hex in ON_ROAD if hex[2:] == "26"}
    assert min(west) < "2026" < max(west)
    assert west | (EAST_EDGE & ON_ROAD) <= net


def test_an_autobahn_runs_from_the_east_edge_to_every_other_edge():
    net = next(group for group in groups(sides("autobahn")) if group & EAST_EDGE)
    assert {"01", "39"} <= {hex[:2] for hex in net} and "01" in {hex[2:] for hex in net}


def test_a_hexside_carries_one_kind_of_route():
    assert len(sides("road", "autobahn", "access")) == sum(
        len(sides(kind)) for kind in ("road", "autobahn", "access")
    )


def test_bridges_stand_exactly_where_routes_cross_rivers():
    assert sides("bridge") == sides("river") & ROADS
    assert not sides("access") & sides("river")


@pytest.mark.parametrize("name", sorted({r["name"] for r in HEXSIDES if r["feature"] == "river"}))
def test_a_river_is_an_unbroken_chain_that_ends_in_another_or_off_the_map(name):
    links = [corners(side) for side in river(name)]
    meeting = Counter(corner for link in links for corner in link)
    others = {corner for side in sides("river") - set(river(name)) for corner in corners(side)}
    assert max(meeting.values()) <= 2
    reaches = groups(links)
    assert len(reaches) == (2 if name in ("Main", "Werra") else 1)  # These leave and come back.
    for reach in reaches:
        ends = [corner for corner in reach if meeting[corner] == 1]
        assert any(end in others or not end <= IDS.keys() for end in ends)


def test_the_rhine_parts_mainz_and_koblenz_from_wiesbaden_and_frankfurt():
    rhine = set(river("Rhine"))
    dry = {(a, b) for a in HEXES for b in neighbours(a) if a < b} - rhine
    left, right = sorted(groups(dry), key=len)
    assert {"1208", "1306", "2901"} <= left
    assert {"1509", "1409", "1216", "1114", "3901"} <= right
