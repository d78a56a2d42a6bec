"""Section 12: reinforcements and the Warsaw Pact's march order."""

import pytest
from support.fifth_corps import NATO, PACT, across, german, position, soviet, spent

from hexledger.kernel import Game

WAITING = "reinforcements"
ROADS = [step for row in (16, 17, 19, 20, 23, 24) for step in across("road", row)]


def nato(*units, **setting):
    return position(*units, **{"hexsides": ROADS, "side": NATO, **setting})


def division(*others):
    """39G: A and B make its first column, and C its second."""
    units = (
        soviet("A", WAITING, column=1, march=1),
        soviet("B", WAITING, column=1, march=2),
        soviet("C", WAITING, column=2, march=1),
    )
    return position(*units, *others, hexsides=ROADS)


def assigned(*others):
    return division(*others).play("assign 39G-1 at 2040", "assign 39G-2 at 1940")


@pytest.mark.rule("fifth-corps", "12.0", "5.42")
def test_a_reinforcement_pays_a_half_to_enter_by_a_listed_road_and_goes_on():
    game = nato(german("A", WAITING), hexes={"2022": "rough"})
    assert game.refuses("enter A at 2122") == "5.42"
    assert game.refuses("enter A at 2040") == "12.0"
    assert spent(game.play("enter A at 2022 2023", "move A to 2123"), "A") == 2


@pytest.mark.rule("fifth-corps", "12.0")
def test_a_reinforcement_does_not_come_before_its_turn():
    assert nato(german("A", WAITING, arrives=3), turn=2).refuses("enter A at 2022") == "12.13"
    game = nato(german("A", WAITING, arrives=3), turn=3)
    assert game.play("enter A at 2022").place("A") == "2022"


@pytest.mark.rule("fifth-corps", "12.11", "12.12", "12.1")
def test_reinforcements_come_singly_by_any_of_their_entry_hexes():
    game = nato(*(german(id, WAITING) for id in "ABCE"))
    assert game.refuses("enter A B at 2022") == "12.11"
    game.play("enter A at 2022 2025", "enter B at 2322", "enter C at 2022", "enter E at 2022")
    assert [spent(game, id) for id in "BCE"] == [0.5, 1.5, 2.5]


@pytest.mark.rule("fifth-corps", "12.13")
def test_a_reinforcement_enters_in_the_initial_phase_of_its_turn_and_no_other():
    game = nato(german("A", WAITING), german("B", WAITING, arrives=2), player_phase=2)
    assert game.refuses("pass") == game.refuses("enter B at 2022") == "12.13"
    assert game.play("enter A at 2022", "end").asked[0] == NATO
    late = nato(german("A", WAITING), german("B", "2030", flipped=True), player_phase=4)
    assert late.refuses("enter A at 2022") == "12.13"


@pytest.mark.rule("fifth-corps", "12.13")
def test_one_that_cannot_enter_waits():
    game = nato(german("A", WAITING), soviet("S", "2022"), hexsides=across("road", 20))
    assert game.play("pass").rulings("delay")[-1].outcome == "A"


@pytest.mark.rule("fifth-corps", "12.14")
def test_an_enemy_closes_its_entry_hex_and_stops_a_unit_in_its_zone():
    game = nato(german("A", WAITING), soviet("S", "2022"))
    assert game.refuses("enter A at 2022") == "12.14"
    assert game.refuses("enter A at 1922 1822") == "5.22"
    assert game.play("enter A at 1922").place("A") == "1922"


@pytest.mark.rule("fifth-corps", "12.15", "5.45")
def test_nobody_enters_where_the_enemy_has_left():
    exits = [
        {"hex": hex, "marker": "exited", "side": it} for hex, it in (("2022", PACT), ("1922", NATO))
    ]
    game = nato(german("A", WAITING), markers=exits)
    assert game.refuses("enter A at 2022") == "12.15"
    assert game.play("enter A at 1922").place("A") == "1922"


@pytest.mark.rule("fifth-corps", "12.2", "12.26")
def test_each_column_keeps_its_order_and_pays_more_from_the_back():
    game = assigned()
    assert game.refuses("enter B at 2040") == "12.2"
    game.play("enter C at 1940", "enter A at 2040 2039", "enter B at 2040")
    assert spent(game, "B") == 1.5


@pytest.mark.rule("fifth-corps", "12.21")
def test_a_divisions_columns_have_their_own_hexes_within_eight_of_each_other():
    game = division().play("assign 39G-1 at 1640")
    assert game.refuses("assign 39G-2 at 1640") == game.refuses("assign 39G-2 at 2440") == "12.21"
    assert game.play("assign 39G-2 at 2340").refuses("enter A at 2340") == "12.21"


@pytest.mark.rule("fifth-corps", "12.21")
def test_three_hexes_lie_between_the_columns_of_two_divisions():
    game = division(soviet("E", WAITING, formation="20G")).play("assign 20G-1 at 1640")
    assert game.refuses("assign 39G-1 at 1940") == "12.21"
    assert game.play("assign 39G-1 at 2040").trait("entry", "A") == "2040"


@pytest.mark.rule("fifth-corps", "12.22")
def test_every_entry_hex_is_assigned_before_anything_moves():
    game = division(soviet("E", "2230")).play("assign 39G-1 at 2040")
    assert game.refuses("move E to 2229") == game.refuses("enter A at 2040") == "12.22"
    assert game.play("assign 39G-2 at 1940", "move E to 2229").place("E") == "2229"


@pytest.mark.rule("fifth-corps", "12.23")
def test_a_column_follows_one_route_which_any_of_its_units_may_lengthen():
    game = assigned().play("enter A at 2040 2039 2139")
    assert game.refuses("enter B at 2040 2039 2038") == "12.23"
    assert game.play("enter B at 2040 2039 2139 2138").place("B") == "2138"


@pytest.mark.rule("fifth-corps", "12.24", "12.26")
def test_columns_cross_but_do_not_stack_until_their_first_phase_is_over():
    game = assigned().play("enter A at 2040 2039", "enter B at 2040 2039")
    assert game.refuses("enter C at 1940 2039") == "12.24"
    game.play("enter C at 1940 2039 2139", "end", "pass")
    game.play("move B to 1939", "move A to 2139")
    assert [game.place(id) for id in "ABC"] == ["2139", "1939", "2139"]


@pytest.mark.rule("fifth-corps", "12.25")
def test_army_troops_follow_a_column_in_any_order():
    game = assigned(*(soviet(id, WAITING, formation="8GA") for id in "XY"))
    assert game.refuses("enter C at 1940") == "12.25"
    assert game.play("attach X Y to 39G-2").refuses("enter X at 1940") == "12.25"
    game.play("enter C at 1940 1939 1938", "enter Y at 1940 1939")
    assert game.refuses("enter X at 1940 2039") == "12.23"
    assert spent(game.play("enter X at 1940"), "X") == 2.5


@pytest.mark.rule("fifth-corps", "12.3")
def test_a_column_enters_by_its_places_in_the_diagram_whatever_its_units_are_called():
    units = (soviet(id, WAITING, march=place) for place, id in enumerate("BCA", 1))
    game = position(*units, hexsides=ROADS).play("assign 39G-1 at 2040")
    assert game.refuses("enter C at 2040") == game.refuses("enter A at 2040") == "12.2"
    assert game.play("enter B at 2040").refuses("enter A at 2040") == "12.2"
    assert game.play("enter C at 2040", "enter A at 2040").place("A") == "2040"


@pytest.mark.rule("fifth-corps", "12.3")
def test_every_division_has_two_columns_with_a_place_for_each_unit():
    columns = {}
    for piece in Game.new("fifth-corps/campaign").board.pieces.values():
        traits = piece.traits
        if piece.side == PACT and traits["formation"] not in ("8GA", "1GTA", "34", "103"):
            division = columns.setdefault(traits["formation"], {})
            division.setdefault(traits.get("column", 1), []).append(traits["march"])
    assert len(columns) == 8
    for division in columns.values():
        assert sorted(division) == [1, 2]
        assert all(sorted(it) == list(range(1, len(it) + 1)) for it in division.values())
