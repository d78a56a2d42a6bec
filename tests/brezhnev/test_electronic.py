"""Chapter 7: electronic warfare."""

import pytest
from support.brezhnev import nato, position, soviet

NATO_WINS_BY = {1: "1 2", 2: "2 2", 3: "2 3", 5: "3 4", 6: "4 4"}


def nato_has(points, *units, **how):
    return position(*units, phase="ew", **how).play("roll 1 1", f"roll {NATO_WINS_BY[points]}")


def totals(game):
    return game.step("combat", "attack total"), game.step("combat", "defense total")


@pytest.mark.rule("brezhnevs-war", "7.2")
def test_on_turn_one_the_soviets_have_six_points_with_no_roll():
    game = position(nato("N", "E2030"), turn=1, phase="ew")
    assert game.asked[:2] == ("soviet", "electronic warfare")
    assert game.refuses("jam E2030 7") == "7.4"
    assert game.play("jam E2030 6").trait("ewp", "N") == 6


@pytest.mark.rule("brezhnevs-war", "7.3")
@pytest.mark.parametrize(
    ("soviets", "allies", "outcome", "asked"),
    [
        ("6 6", "1 1", "soviet 10", ("soviet", "electronic warfare")),
        ("3 4", "4 4", "nato 1", ("nato", "electronic warfare")),
        ("3 4", "2 5", "tie", ("soviet", "phase order")),
    ],
)
def test_the_higher_roll_wins_the_difference_and_a_tie_stands(soviets, allies, outcome, asked):
    game = position(soviet("S", "E2830"), turn=2, phase="ew", air_superiority="soviet")
    game.play(f"roll {soviets}", f"roll {allies}")
    assert (game.rulings("electronic warfare")[-1].outcome, game.asked[:2]) == (outcome, asked)


@pytest.mark.rule("brezhnevs-war", "7.4")
def test_points_may_be_divided_but_not_overspent():
    game = nato_has(3, soviet("A", "E2830"), soviet("B", "E2831")).play("jam E2830 1")
    assert game.refuses("jam E2831 3") == "7.4"
    game.play("jam E2831 1", "jam E2830 1")
    assert (game.trait("ewp", "A"), game.trait("ewp", "B"), game.trait("phase")) == (2, 1, "order")


@pytest.mark.rule("brezhnevs-war", "7.4")
def test_points_are_not_saved_and_jamming_ends_with_the_turn():
    game = position(nato("N", "E2030"), turn=1, phase="ew").play("jam E2030 2", "end", "move-fight")
    assert game.refuses("jam E2030 1") == "7.5"
    game.play("end", "end", "move-fight", "end")
    assert game.trait("ewp", "N") == 2
    game.play("end", "roll 1 1", "roll 1 1", "air E1025", "roll 1 2", "roll 1 1")
    assert game.trait("ewp", "N") == 0
    assert game.refuses("jam E2030 2") == "7.4"


@pytest.mark.rule("brezhnevs-war", "7.5")
def test_only_enemy_stacks_are_jammed_and_by_at_least_a_point():
    game = nato_has(2, soviet("A", "E2830"), soviet("B", "E2830"), nato("N", "E2030"))
    for order in "jam E2030 1", "jam E2430 1", "jam E2830 0":
        assert game.refuses(order) == "7.5"
    game.play("jam E2830 2")
    assert (game.trait("ewp", "A"), game.trait("ewp", "B")) == (2, 2)


@pytest.mark.rule("brezhnevs-war", "7.5")
def test_each_point_takes_a_movement_point_from_each_part_of_a_stack_after_doubling():
    game = nato_has(3, *(soviet(id, "E2830", movement=3) for id in "AB"))
    game.play("jam E2830 3", "move-fight")
    assert game.refuses("move A to E2826") == "12.3"
    game.play("move A to E2827")
    assert game.refuses("move B to E2834") == "12.3"
    assert game.play("move B to E2833").place("B") == "E2833"


@pytest.mark.rule("brezhnevs-war", "7.5")
def test_jamming_can_stop_a_unit_altogether():
    game = nato_has(6, soviet("A", "E2830", movement=3)).play("jam E2830 6", "move-fight")
    assert game.refuses("move A to E2831") == "12.3"


@pytest.mark.rule("brezhnevs-war", "7.5")
def test_a_merged_stack_bears_the_highest_figure():
    units = soviet("A", "E2830", ewp=3), soviet("B", "E2831", ewp=1), soviet("C", "E2832")
    game = position(*units).play("move A to E2831", "move C to E2831", "end")
    assert [game.trait("ewp", id) for id in "ABC"] == [3, 3, 3]


@pytest.mark.rule("brezhnevs-war", "7.5")
def test_a_territorial_placed_with_a_jammed_unit_is_jammed():
    units = nato("N", "E2030", ewp=2), nato("T", "territorials", type="territorial")
    game = position(*units, hexes={"E2030": "city"}, turn=1).play("end", "place T at E2030")
    assert game.trait("ewp", "T") == 2


@pytest.mark.rule("brezhnevs-war", "7.5")
def test_each_point_on_the_defenders_adds_an_attack_factor():
    units = soviet("S", "E2530"), nato("M", "E2430"), nato("N", "E2430")
    game = position(*units, phase="ew").play("roll 2 3", "roll 1 1", "jam E2430 3")
    game.play("move-fight", "end", "attack E2430 with S", "roll 1")
    assert totals(game) == (6 + 3, 8)


@pytest.mark.rule("brezhnevs-war", "7.5")
def test_the_points_on_each_attacking_hex_add_to_the_defense():
    attackers = soviet("A", "E2530"), soviet("B", "E2530"), soviet("C", "E2529")
    game = nato_has(3, *attackers, nato("N", "E2430")).play("jam E2530 2", "jam E2529 1")
    game.play("move-fight", "end", "attack E2430 with A B C", "roll 1")
    assert totals(game) == (18, 4 + 3)


@pytest.mark.rule("brezhnevs-war", "7.6")
def test_two_points_remove_an_enemy_air_marker_but_not_air_superiority():
    markers = [(hex, "airpower", "soviet") for hex in ("E2030", "E2031", "E2032")]
    game = nato_has(5, soviet("S", "E2830"), markers=markers)
    assert game.refuses("remove E2033") == "7.6"
    game.play("remove E2030", "remove E2031")
    assert game.refuses("remove E2032") == "7.6"
    assert [game.trait("airpower", marker[0]) for marker in markers] == [None, None, "soviet"]
    game = nato_has(2, soviet("S", "E2830"), markers=markers[:1]).play("remove E2030")
    assert game.trait("air_superiority") == "soviet"


@pytest.mark.rule("brezhnevs-war", "7.6")
def test_a_side_does_not_remove_its_own_markers():
    game = nato_has(2, soviet("S", "E2830"), markers=[("E2030", "airpower", "nato")])
    assert game.refuses("remove E2030") == "7.6"


@pytest.mark.rule("brezhnevs-war", "7.7")
def test_dictating_the_phase_order_takes_six_points():
    assert nato_has(5, soviet("S", "E2830")).refuses("dictate fight-move") == "7.7"
    game = nato_has(6, soviet("S", "E2830")).play("dictate move-fight")
    assert game.asked[:2] == ("soviet", "movement")


@pytest.mark.rule("brezhnevs-war", "7.7", "5.6")
def test_a_dictated_order_binds_only_the_opponent_for_one_turn_and_may_be_prepared():
    game = nato_has(6, soviet("S", "E2530", attack=12), nato("N", "E2430"))
    game.play("dictate fight-move", "attack E2430 with S", "roll 1")
    assert game.step("combat", "column") == "4:1"
    game.play("pass", "end", "end")
    assert game.asked[:2] == ("nato", "phase order")
    game.play("move-fight", "end", "end", "roll 1 2", "roll 1 1", "air E1025")
    assert game.play("roll 1 1", "roll 1 1").asked[:2] == ("soviet", "phase order")
