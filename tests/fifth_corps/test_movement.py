"""Sections 4 and 5: the turn, Operation Points, terrain, and leaving the map."""

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    across,
    beaten,
    bridge,
    german,
    gun,
    helicopter,
    levels,
    position,
    soviet,
    spent,
    way,
    wear,
)

from hexledger.kernel.rules import Order


def step(make, *others, mover=None, **setting):
    """What A pays to go from 2031 to 2030."""
    unit = make("A", "2031", **(mover or {}))
    game = position(unit, *others, side=unit["side"], **setting)
    return spent(game.play("move A to 2030"), "A")


@pytest.mark.rule("fifth-corps", "4.0")
@pytest.mark.parametrize(("pact", "nato", "first"), [(4, 3, PACT), (3, 3, NATO), (3, 4, NATO)])
def test_the_higher_die_goes_first_and_nato_wins_a_tie(pact, nato, first):
    game = position(soviet("A", "2031"), german("D", "2025"), turn=2, phase="initiative")
    assert game.play(f"roll {pact}", f"roll {nato}").asked[0] == first


@pytest.mark.rule("fifth-corps", "4.0")
def test_one_pass_neither_ends_the_turn_nor_bars_later_moves():
    units = soviet("A", "2035", flipped=True), german("D", "2025", flipped=True)
    game = position(*units, player_phase=3).play("pass", "move D to 2024", "end")
    game.play("move A to 2034", "end", "pass")
    assert (game.trait("turn"), game.asked[0]) == (1, PACT)
    assert game.play("pass").trait("turn") == 2


@pytest.mark.rule("fifth-corps", "5.0", "5.2", "9.4")
def test_after_the_initial_phase_only_the_fp_side_acts():
    units = soviet("A", "2035"), soviet("B", "2235", friction=2), german("D", "2234", flipped=True)
    game = position(*units)
    assert game.refuses("move D to 2233") == "5.0"
    game.play("move A to 2034", "end", "pass")
    assert game.refuses("move B to 2135") == game.refuses("attack 2234 with B hasty") == "5.2"
    assert game.play("move A to 2033").place("A") == "2033"


@pytest.mark.rule("fifth-corps", "3.43", "5.1")
def test_twelve_points_may_be_spent_in_a_phase_and_none_are_saved():
    game = position(soviet("A", "2038"), soviet("B", "2238"))
    assert game.refuses("move A to 2025") == "3.43"
    assert spent(game.play("move A to 2030", "move A to 2026"), "A") == 12
    assert game.refuses("move A to 2025") == "3.43"
    game.play("move B to 2237", "end", "pass")
    assert game.refuses("move B to 2230") == "3.43"
    assert spent(game.play("move B to 2231"), "B") == 12


@pytest.mark.rule("fifth-corps", "3.43")
def test_half_a_point_over_twelve_is_too_much():
    game = position(soviet("A", "2038"), hexsides=way("road", "2026", "2025"))
    assert spent(game.play("move A to 2026"), "A") == 12
    assert game.refuses("move A to 2025") == "3.43"


@pytest.mark.rule("fifth-corps", "5.11", "5.2")
def test_turning_to_another_unit_finishes_the_first():
    game = position(soviet("A", "2035"), soviet("B", "2235"))
    game.play("move A to 2034", "move B to 2234")
    assert game.refuses("move A to 2033") == "5.2"


@pytest.mark.rule("fifth-corps", "5.11")
def test_a_moving_unit_picks_nobody_up():
    game = position(soviet("A", "2035"), soviet("B", "2034")).play("move A to 2034")
    assert game.refuses("move A B to 2033") == "5.11"


@pytest.mark.rule("fifth-corps", "5.12", "3.44", "9.4")
@pytest.mark.parametrize(
    ("features", "cost"), [((), 2), (("road",), 1.5), (("autobahn",), 1), (("river",), 5)]
)
def test_the_fp_side_pays_one_more_a_hex_and_a_half_more_by_autobahn(features, cost):
    hexsides = [("2031", "2030", it) for it in features]
    assert step(soviet, mover={"flipped": True}, hexsides=hexsides) == cost


@pytest.mark.rule("fifth-corps", "5.12", "5.5", "8.11")
@pytest.mark.parametrize(("kind", "cost"), [("prepared", 6), ("hasty", 3), ("march", 2)])
@pytest.mark.parametrize("flipped", [False, True])
def test_what_attacks_cost(kind, cost, flipped):
    game = position(soviet("A", "2031", flipped=flipped), german("D", "2030"))
    assert spent(game.play(f"attack 2030 with A {kind}", "roll 2"), "A") == cost + flipped
    game = position(soviet("A", "2031"), german("D", "2030", flipped=flipped), side=NATO)
    assert spent(game.play(f"attack 2031 with D {kind}", "roll 2"), "D") == cost + flipped


@pytest.mark.rule("fifth-corps", "5.13", "10.34")
@pytest.mark.parametrize(("moves", "level"), [([], 1), (["move A G to 2031"], 2)])
def test_attacking_costs_troops_an_fp_but_a_gun_owes_it_only_if_it_moved(moves, level):
    hex = "2032" if moves else "2031"
    game = position(soviet("A", hex, attack=10), gun(soviet, "G", hex), german("D", "2030"))
    game.play(*moves, "attack 2030 with A G prepared", "roll 3", "done")  # 4-1: 0/1
    assert levels(game, "AG") == [1, level]


@pytest.mark.rule("fifth-corps", "5.15")
def test_retreats_and_advances_are_free():
    game = beaten("0/3", hexes={"2029": "marsh"}, hexsides=way("road", "2030", "2029"))
    game.play("retreat to 2029 2028", "advance A to 2030 2029")
    assert (spent(game, "A"), spent(game, "D"), wear(game, "D")) == (6, 0, (1, False))


@pytest.mark.rule("fifth-corps", "5.21", "6.12", "7.22")
def test_friends_and_their_zones_are_no_obstacle_but_an_enemy_is():
    full = (soviet(id, "2033") for id in "BCE")
    game = position(soviet("A", "2034"), *full, gun(german, "G", "2030"))
    assert game.refuses("move A to 2033 2032 2031 2030") == "5.21"
    assert game.refuses("move A to 2033 2032 2031 2030 2029") == "5.21"
    assert spent(game.play("move A to 2033 2032 2031"), "A") == 3
    game = position(soviet("A", "2134"), *(soviet(id, "2033") for id in "BC"))
    path = game.game.question.form("move").parts[1]
    assert path.cost(Order("move").plus("unit", "A"), "2131") == 3  # By 2133, in the zone of both.


@pytest.mark.rule("fifth-corps", "5.22", "6.11")
def test_a_zone_costs_nothing_to_enter_and_stops_the_move_until_it_is_cleared():
    game = position(soviet("A", "2032", attack=24), german("D", "2030", friction=4))
    assert game.refuses("move A to 2031 2131") == "5.22"
    assert spent(game.play("move A to 2031"), "A") == 1
    assert game.refuses("move A to 2131") == "5.22"
    game.play("attack 2030 with A hasty", "roll 1", "stand")  # 6-1: 0/2
    assert game.play("move A to 2028").place("A") == "2028"


@pytest.mark.rule("fifth-corps", "5.24", "9.43")
def test_a_unit_with_five_fps_cannot_move():
    game = position(soviet("A", "2035", friction=5), soviet("B", "2235", friction=4))
    assert game.refuses("move A to 2034") == "5.24"
    assert wear(game.play("move B to 2234", "done"), "B") == (5, True)


@pytest.mark.rule("fifth-corps", "5.3", "5.35", "5.5")
@pytest.mark.parametrize(
    ("terrain", "cost"),
    [
        ("flat", 1),
        ("broken", 2),
        ("rough", 4),
        ("marsh", 7),
        ("flat woods", 3),
        ("broken town", 2),
        ("rough woods town", 6),
    ],
)
def test_what_terrain_costs(terrain, cost):
    assert [step(it, hexes={"2030": terrain}) for it in (soviet, german)] == [cost, cost]


@pytest.mark.rule("fifth-corps", "5.5")
@pytest.mark.parametrize(
    ("make", "country", "costs"),
    [
        (german, "west-germany", [1, 0.5]),
        (soviet, "west-germany", [2, 2]),
        (soviet, "east-germany", [1, 0.5]),
    ],
)
def test_no_road_speeds_the_pact_through_a_western_city(make, country, costs):
    hexes = {"2030": {"terrain": "city", "country": country}}
    ways = (), across("autobahn", 20)
    assert [step(make, hexes=hexes, hexsides=it) for it in ways] == costs


@pytest.mark.rule("fifth-corps", "5.31", "5.32", "5.33")
@pytest.mark.parametrize(
    ("feature", "empty", "occupied"), [("autobahn", 0.5, 0.5), ("road", 0.5, 1), ("access", 1, 4)]
)
def test_ways_into_rough_ground_with_and_without_a_friend_there(feature, empty, occupied):
    setting = {"hexes": {"2030": "rough"}, "hexsides": [("2031", "2030", feature)]}
    assert step(soviet, **setting) == empty
    assert step(soviet, soviet("B", "2030"), **setting) == occupied


@pytest.mark.rule("fifth-corps", "5.32", "3.5")
@pytest.mark.parametrize(
    ("size", "friends", "feature", "cost"),
    [
        ("regiment", ["2029"], "road", 1),
        ("regiment", ["2029", "2030"], "road", 1),
        ("regiment", ["2130"], "road", 0.5),
        ("regiment", ["2029"], "autobahn", 0.5),
        ("brigade", ["2029"], "road", 0.5),
    ],
)
def test_a_regiment_is_slowed_by_a_friend_further_up_its_road(size, friends, feature, cost):
    others = (soviet(f"F{hex}", hex) for hex in friends)
    assert step(soviet, *others, mover={"size": size}, hexsides=across(feature, 20)) == cost


@pytest.mark.rule("fifth-corps", "5.32")
def test_so_is_a_stack():
    units = soviet("A", "2032"), soviet("B", "2032"), soviet("F", "2029")
    game = position(*units, hexsides=across("road", 20))
    assert spent(game.play("move A B to 2031 2030"), "A") == 1.5


@pytest.mark.rule("fifth-corps", "5.34", "5.5")
def test_a_river_adds_five_for_nato_and_three_for_the_pact_unless_it_is_bridged():
    hexes, river = {"2030": "broken"}, [("2031", "2030", "river")]
    assert [step(it, hexes=hexes, hexsides=river) for it in (german, soviet)] == [7, 5]
    assert step(german, hexes=hexes, hexsides=[*river, ("2031", "2030", "bridge")]) == 2


@pytest.mark.rule("fifth-corps", "5.34")
@pytest.mark.parametrize("kind", [gun, helicopter])
def test_guns_and_helicopters_need_a_bridge(kind):
    hexsides = [("2031", "2030", "river"), *bridge("2031", "2131")]
    game = position(kind(soviet, "G", "2031"), hexsides=hexsides)
    assert game.refuses("move G to 2030") == "5.34"
    assert spent(game.play("move G to 2131"), "G") == 0.5


def at_the_west_edge(*units, **setting):
    """In the campaign, with a road along row 20 and an Autobahn along row 24."""
    hexsides = [*across("road", 20), *across("autobahn", 24)]
    return position(*units, **{"hexsides": hexsides, "scenario": 21, **setting})


@pytest.mark.rule("fifth-corps", "5.41")
def test_only_the_units_that_a_scenario_names_may_leave():
    assert at_the_west_edge(soviet("A", "2022"), scenario=14).refuses("exit A") == "5.41"
    assert at_the_west_edge(german("D", "2022"), side=NATO).refuses("exit D") == "5.41"


@pytest.mark.rule("fifth-corps", "5.42", "5.43")
def test_a_unit_leaves_by_road_at_the_road_rate_and_for_good():
    units = soviet("A", "2122"), soviet("B", "2022", flipped=True), soviet("C", "2422")
    game = at_the_west_edge(*units, soviet("E", "2234"))
    assert game.refuses("exit A") == "5.42"
    game.play("exit B", "exit C")
    assert (spent(game, "B"), spent(game, "C"), game.place("B")) == (1.5, 0.5, "exited")
    assert game.refuses("move B to 2022") == "5.43"
    game.play("move E to 2222")
    assert game.refuses("exit E") == "5.42"


@pytest.mark.rule("fifth-corps", "5.42")
def test_leaving_needs_the_points_for_one_more_hex():
    game = at_the_west_edge(soviet("A", "2022", spent=12), active="A")
    assert game.refuses("exit A") == "3.43"


@pytest.mark.rule("fifth-corps", "5.44")
def test_nobody_retreats_or_advances_off_the_map():
    """At Fulda, 2026 is an exit hex, and the road goes on beyond it."""
    units = soviet("A", "2027", attack=32), german("D", "2026", friction=4)
    game = at_the_west_edge(*units, scenario=20).play("attack 2026 with A prepared", "roll 1")
    assert game.refuses("retreat to 2025") == "8.83"
    assert game.play("stand").refuses("advance A to 2026 2025") == "8.94"
    assert game.play("advance A to 2026 2126").place("A") == "2126"


@pytest.mark.rule("fifth-corps", "5.45")
@pytest.mark.parametrize(("arm", "closed_by"), [("armor", PACT), ("engineer", None)])
def test_only_a_unit_with_a_zone_closes_the_hex_that_it_leaves_from(arm, closed_by):
    game = at_the_west_edge(soviet("A", "2022", type=arm)).play("exit A")
    assert game.trait("exited", "2022") == closed_by


def test_a_move_names_the_stand_ins_that_it_crosses():
    game = position(soviet("A", "1742"), map=[]).play("move A to 1741")
    assert game.rulings("move")[-1].stand_ins == ("hexsides", "map")
