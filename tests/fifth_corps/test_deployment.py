"""The orders of battle, set-ups and arrivals of the three scenarios, against the book's lists."""

from collections import Counter
from functools import cache

import pytest
from support.fifth_corps import (
    NATO,
    american,
    field,
    german,
    helicopter,
    position,
    soviet,
    spent,
    way,
)

from hexledger.kernel import Game

TYPES = {"A": "armor", "C": "recon", "M": "mechanized", "G": "artillery", "H": "helicopter"}
TYPES["I"] = "infantry"
# Each line is a hex, how far from it, and units with a letter for their type.
FULDA = """
1738 0 D/1/11C:A
1738 4 A/1/11C:C B/1/11C:C C/1/11C:C
0340 0 H/2/11C:A
0340 4 E/2/11C:C F/2/11C:C G/2/11C:C
2641 0 M/3/11C:A
2641 4 I/3/11C:C K/3/11C:C L/3/11C:C
1637 0 HOW/11C:G
1737 0 Air/11C:H
3737 0 3/III:H
town 0 161/16:I 162/16:I 163/16:I 164/16:I
3340 5 51/2J:M 53/2J:M 52J/2J:M 54/2J:A 56/2J:A 55/2J:G
"""
CAMPAIGN = """
1316 0 2/5/41:G
1020 0 2/75/41:G
0613 0 2/83/41:G
2220 1 2/36/3A:M 3/36/3A:M 2/32/3A:A 2/33/3A:A 3/33/3A:A 2/3/3A:G
1125 1 1/48/3A:M 2/48/3A:M 1/33/3A:A 2/6/3A:G
1819 1 1/36/3A:M 1/32/3A:A 3/32/3A:A 2/27/3A:G
1019 0 1/40/3A:G
1317 0 3/12/3A:C
1114 0 503/3A:H
1509 1 2/10/4:M 3/28/4:M 6/32/4:A 2/20/4:G
2718 2 131/5P:M 133/5P:M 132J/5P:M 134/5P:A 136/5P:A 135/5P:G
2901 4 142/5P:M 143/5P:A 144/5P:A 146/5P:A 145/5P:G
2901 4 152/5P:M 153/5P:A 154/5P:A 156/5P:A 155/5P:G
2508 1 5/5P:C 5P:G
"""
FIRST_WAVE = {
    (1, "20G"): 8,
    (1, "39G"): 8,
    (1, "8GA"): 6,
    (1, "34"): 2,
    (2, "57G"): 8,
    (2, "79G"): 7,
}


@cache
def opening(scenario):
    return Game.new(f"fifth-corps/{scenario}", dice="table")


def trait(scenario, name, id):
    board = opening(scenario).board
    return board.traits[name].get(id, board.started.setup.traits[name].default)


def waiting(scenario, side, box="reinforcements"):
    table = opening(scenario).table
    return [id for id in table.stack(box) if table.side(id) == side]


def schedule(scenario, side, box="reinforcements"):
    ids = waiting(scenario, side, box)
    return Counter((trait(scenario, "arrives", id), trait(scenario, "formation", id)) for id in ids)


def stubs(*hexes):
    """A road from each of these edge hexes to a hex inland. `2540:2440` names both."""
    return [side for it in hexes for side in way("road", *it.split(":"))]


@pytest.mark.rule("fifth-corps", "20.1", "21.1")
@pytest.mark.parametrize(
    ("scenario", "book"),
    [("fulda", FULDA), ("campaign", FULDA + CAMPAIGN)],
    ids=["fulda", "campaign"],
)
def test_nato_sets_up_where_the_book_says(scenario, book):
    expected = {
        unit.split(":")[0]: (hex, int(within), TYPES[unit[-1]])
        for hex, within, *units in map(str.split, filter(None, book.splitlines()))
        for unit in units
    }
    table, found = opening(scenario).table, {}
    for id in (*table.still_on_map(table.units), *table.stack("setup")):
        hex = trait(scenario, "setup_hex", id) or table.place(id).replace("setup", "town")
        found[id] = hex, trait(scenario, "setup_within", id), trait(scenario, "type", id)
    assert found == expected


@pytest.mark.rule("fifth-corps", "16.2", "20.1", "21.1")
@pytest.mark.parametrize(("scenario", "count"), [("fulda", 3), ("campaign", 6)])
def test_each_static_unit_has_an_attack_of_0_and_a_defense_of_1(scenario, count):
    units = map(opening(scenario).table.units.get, waiting(scenario, NATO, "hidden"))
    assert [(it.attack, it.defense, it.is_fixed) for it in units] == [(0, 1, True)] * count


@pytest.mark.rule("fifth-corps", "20.1")
def test_a_unit_sets_up_alone_within_its_distance_or_in_a_town_or_city():
    units = (american(id, "setup", setup_hex="2030", setup_within=4) for id in "AB")
    hsks = (german(id, "setup") for id in "HK")
    hexes = {"2228": "flat town", "2428": "city"}
    game = position(*units, *hsks, hexes=hexes, scenario=20, phase="setup")
    assert game.refuses("place A at 2035") == game.refuses("place H at 2229") == "20.1"
    assert game.play("place A at 2034").refuses("place B at 2034") == "20.1"
    assert game.play("place B at 2030", "place H at 2228", "place K at 2428").asked[1] == "roll"


@pytest.mark.rule("fifth-corps", "21.1")
def test_the_5th_panzer_has_six_points_only_in_the_campaigns_first_phase():
    units = german("A", "2024"), german("B", "2224", formation="2J")
    game = position(*units, scenario=21, side=NATO).play("move B to 2231", "move A to 2030")
    assert game.refuses("move A to 2031") == "21.1"
    assert spent(game.play("end", "pass", "move A to 2036"), "A") == 12
    assert spent(position(*units, scenario=21, side=NATO, turn=2).play("move A to 2031"), "A") == 7


@pytest.mark.rule("fifth-corps", "14.0", "14.1", "14.2")
def test_the_raids_arrivals():
    assert len(opening("rhein-main").table.stack("reinforcements")) == 34
    assert schedule("rhein-main", "warsaw-pact") == {(1, "20G"): 8, (1, "39G"): 8, (1, "8GA"): 1}
    assert trait("rhein-main", "type", "20/8GA") == "helicopter"
    assert schedule("rhein-main", NATO) == {(1, "11C"): 14, (2, "5P"): 3}
    fresh = {id for id in waiting("rhein-main", NATO) if trait("rhein-main", "friction", id) != 1}
    assert fresh == {"132J/5P", "134/5P", "136/5P"}


@pytest.mark.rule("fifth-corps", "20.2", "20.3")
def test_the_arrivals_at_fulda():
    assert schedule("fulda", NATO) == {(2, "5P"): 6, (3, "5P"): 12}
    first = {id for id in waiting("fulda", NATO) if trait("fulda", "arrives", id) == 2}
    assert first == {f"{it}/5P" for it in ("131", "132J", "133", "134", "135", "136")}
    assert schedule("fulda", "warsaw-pact") == FIRST_WAVE
    assert schedule("fulda", "warsaw-pact", "airborne") == {(2, "103"): 3}


@pytest.mark.rule("fifth-corps", "21.0", "21.2")
def test_the_campaigns_arrivals():
    later = {(4, "1GTA"): 2, (4, "7G"): 7, (4, "9G"): 7, (5, "11G"): 7, (5, "27G"): 8}
    assert schedule("campaign", "warsaw-pact") == FIRST_WAVE | later
    assert schedule("campaign", "warsaw-pact", "airborne") == {(2, "103"): 10}
    assert not schedule("campaign", NATO)


@pytest.mark.rule("fifth-corps", "14.1", "20.3", "21.2")
@pytest.mark.parametrize(("scenario", "rule"), [(14, "14.1"), (20, "20.3"), (21, "21.2")])
def test_the_soviets_enter_by_the_east_edge(scenario, rule):
    roads = stubs("2040:2039", "2536:2436")
    game = position(soviet("A", "reinforcements"), hexsides=roads, scenario=scenario, turn=2)
    assert game.refuses("assign 39G-1 at 2536") == rule
    assert game.play("assign 39G-1 at 2040", "enter A at 2040").place("A") == "2040"


@pytest.mark.rule("fifth-corps", "14.2")
def test_in_the_raid_nato_enters_by_the_north_edge_west_of_3922():
    map = field(rows=range(37, 40), columns=range(18, 25))
    roads = stubs("3921:3821", "3922:3822", "3818:3819")
    game = position(german("A", "reinforcements"), map=map, hexsides=roads, scenario=14, side=NATO)
    assert game.refuses("enter A at 3922") == game.refuses("enter A at 3818") == "14.2"
    assert game.play("enter A at 3921").place("A") == "3921"


@pytest.mark.rule("fifth-corps", "20.2")
def test_at_fulda_nato_enters_at_xx26():
    roads = stubs("2026:2027", "2530:2430")
    game = position(german("A", "reinforcements"), hexsides=roads, scenario=20, side=NATO)
    assert game.refuses("enter A at 2530") == "20.2"
    assert game.play("enter A at 2026").place("A") == "2026"


@pytest.mark.rule("fifth-corps", "20.3")
def test_at_fulda_one_of_the_first_divisions_enters_north_of_2348():
    units = soviet("A", "reinforcements"), soviet("B", "reinforcements", formation="20G")
    roads = stubs("1540:1539", "2340:2339", "2440:2439")
    game = position(*units, hexsides=roads, scenario=20).play("assign 39G-1 at 1540")
    assert game.refuses("assign 20G-1 at 2340") == "20.3"
    game.play("assign 20G-1 at 2440")
    game = position(*units, hexsides=roads, scenario=21)
    game.play("assign 39G-1 at 1540", "assign 20G-1 at 2340")


@pytest.mark.rule("fifth-corps", "20.32", "21.22")
@pytest.mark.parametrize(("scenario", "rule"), [(20, "20.32"), (21, "21.22")])
def test_a_helicopter_stays_off_the_map_for_nothing_and_reaches_20_hexes(scenario, rule):
    units = soviet("A", "2030"), german("D", "2029"), soviet("B", "2231"), german("E", "2230")
    unit = helicopter(soviet, "H", "reinforcements", formation="8GA", range=5)
    map = field(rows=range(20, 23), columns=range(28, 51))
    game = position(*units, unit, map=map, hexsides=stubs("2050:2049"), scenario=scenario)
    assert game.play("station H").trait("friction", "H") == 0
    assert game.refuses("attack 2029 with A H hasty") == rule
    assert game.play("attack 2230 with B H hasty", "roll 6").step("combat", "attack total") == 7
    assert game.refuses("enter H at 2050") == "12.13"
