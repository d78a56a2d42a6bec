"""Chapter 6: air superiority."""

import pytest
from support.brezhnev import nato, position, soviet


def contest(*rolls, **start):
    """The Soviets roll first."""
    return position(soviet("S", "E2830"), phase="air", **start).play(*rolls)


def result(game):
    return game.rulings("air superiority")[-1].outcome


def air(side, *hexes):
    return [(hex, "airpower", side) for hex in hexes]


def cost(path, markers, **how):
    game = position(soviet("S", "E2530"), markers=markers, **how).play(f"move S to {path}")
    return game.trait("spent", "S")


@pytest.mark.rule("brezhnevs-war", "6.1")
@pytest.mark.parametrize(
    ("last", "soviets", "allies", "expected"),
    [
        ("soviet", "4 4", "2 3", "soviet 4"),
        ("nato", "4 4", "2 3", "soviet 2"),
        ("soviet", "2 3", "4 4", "nato 2"),
        ("nato", "3 3", "3 3", "nato 1"),
        ("soviet", "3 3", "3 4", "tie"),
        ("soviet", "6 6", "1 1", "soviet 10"),
    ],
)
def test_the_higher_total_wins_the_difference_in_markers(last, soviets, allies, expected):
    assert result(contest(f"roll {soviets}", f"roll {allies}", air_superiority=last)) == expected


@pytest.mark.rule("brezhnevs-war", "6.1")
def test_a_tie_is_rolled_again_with_the_same_bonus():
    game = contest("roll 3 3", "roll 3 4", "roll 2 2", "roll 2 2", air_superiority="soviet")
    assert result(game) == "soviet 1"


@pytest.mark.rule("brezhnevs-war", "6.1")
def test_the_bonus_starts_from_turn_one_and_never_grows():
    rest_of_turn = ("move-fight", "end", "end") * 2
    game = contest("roll 1", "air E1025", "end", *rest_of_turn, "roll 3 3", "roll 3 3", turn=1)
    assert result(game) == "soviet 1"
    game.play("air E1025", "roll 1 1", "roll 1 1", *rest_of_turn, "roll 3 3", "roll 3 3")
    assert (game.trait("turn"), result(game)) == (3, "soviet 1")


@pytest.mark.rule("brezhnevs-war", "6.1")
def test_a_position_on_turn_two_knows_that_the_soviets_had_superiority():
    assert result(contest("roll 3 3", "roll 3 3", turn=2)) == "soviet 1"


@pytest.mark.rule("brezhnevs-war", "6.2")
def test_every_marker_is_placed_one_to_a_hex_and_any_hex_will_do():
    units = soviet("S", "E2830"), nato("N", "E2030")
    game = position(*units, hexes={"E1025": "sea"}, phase="air").play("roll 1 1", "roll 2 3")
    assert game.asked[:2] == ("nato", "airpower")
    assert game.refuses("air E2830 E2830") == "6.2"
    game.play("air E2830 E2030")
    assert game.refuses("air E2830") == game.refuses("end") == "6.2"
    game.play("air E1025")
    assert {game.trait("airpower", hex) for hex in ("E2830", "E2030", "E1025")} == {"nato"}
    assert game.trait("phase") == "ew"


@pytest.mark.rule("brezhnevs-war", "6.3")
@pytest.mark.parametrize(
    ("markers", "expected"),
    [("E2430", 2), ("E2429", 2), ("E2428", 2), ("E2230", 2), ("E2427", 1), ("E2130", 1)],
)
def test_a_marker_reaches_two_hexes_and_is_as_strong_throughout(markers, expected):
    assert cost("E2430", air("nato", markers)) == expected


@pytest.mark.rule("brezhnevs-war", "6.3")
def test_overlapping_ranges_add_nothing():
    assert cost("E2430", air("nato", "E2430", "E2429", "E2330")) == 2


@pytest.mark.rule("brezhnevs-war", "6.4")
def test_enemy_air_adds_a_point_for_each_hex_and_each_river_and_friendly_air_nothing():
    how = {"hexes": {"E2330": "city"}, "hexsides": [("E2430", "E2330", "river")]}
    assert cost("E2430 E2330", air("nato", "E2430"), **how) == 2 + 4
    assert cost("E2430 E2330", air("soviet", "E2430"), **how) == 1 + 2


@pytest.mark.rule("brezhnevs-war", "6.4")
@pytest.mark.parametrize("marker", ["E2732", "E2028"])
def test_no_column_starts_in_or_enters_enemy_air_range(marker):
    unit, order = soviet("S", "E2731", movement=4), "move S to E2631 E2530 E2430 E2329 E2229"
    assert position(unit, markers=air("nato", marker)).refuses(order) == "12.3"
    assert position(unit, markers=air("soviet", marker)).play(order).place("S") == "E2229"


@pytest.mark.rule("brezhnevs-war", "6.4")
@pytest.mark.parametrize(
    ("marker", "path"),
    [("E2425", "E2427 E2327"), ("E2230", "E2429 E2430"), ("E2225", "E2427 E2426 E2526 E2626")],
)
def test_no_flight_enters_or_crosses_enemy_air_range(marker, path):
    unit, order = soviet("H", "E2528", type="heliborne"), f"fly H to {path}"
    assert position(unit, markers=air("nato", marker)).refuses(order) == "6.4"
    assert position(unit, markers=air("soviet", marker)).play(order).place("H") == order[-5:]


@pytest.mark.rule("brezhnevs-war", "6.4")
def test_helicopters_under_enemy_air_leave_only_on_the_ground():
    game = position(soviet("H", "E2430", type="heliborne"), markers=air("nato", "E2428"))
    assert game.refuses("fly H to E2431") == "6.4"
    assert game.play("move H to E2431").place("H") == "E2431"


@pytest.mark.rule("brezhnevs-war", "6.5")
@pytest.mark.parametrize(
    ("markers", "expected"),
    [
        (air("soviet", "E2428"), "4:1"),
        (air("nato", "E2428"), "2:1"),
        (air("soviet", "E2428", "E2430"), "4:1"),
        (air("nato", "E2428", "E2430"), "2:1"),
        (air("soviet", "E2730"), "3:1"),
        (air("nato", "E2730"), "3:1"),
    ],
)
def test_air_over_the_defenders_hex_shifts_one_column_for_its_owner(markers, expected):
    units = soviet("S", "E2530", attack=12), nato("N", "E2430")
    game = position(*units, markers=markers, phase="combat").play("attack E2430 with S", "roll 1")
    assert game.step("combat", "column") == expected


@pytest.mark.rule("brezhnevs-war", "6.6")
def test_markers_stay_to_the_end_of_the_turn_whoever_enters_their_hex():
    game = position(soviet("S", "E2530"), markers=air("nato", "E2430"))
    game.play("move S to E2430", "end", "end", "move-fight", "end")
    assert game.trait("airpower", "E2430") == "nato"
    game.play("end")
    assert (game.trait("turn"), game.trait("airpower", "E2430")) == (5, None)
