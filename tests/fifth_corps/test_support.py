"""Section 10: artillery, helicopters, chemicals, smoke and airpower."""

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    american,
    german,
    gun,
    helicopter,
    levels,
    position,
    shifted,
    soviet,
    spent,
    totals,
)


def pact_attack(*others, attack=4, **setting):
    """Soviet A, in 2031, is about to attack German D, in 2030."""
    return position(soviet("A", "2031", attack=attack), german("D", "2030"), *others, **setting)


def nato_attack(*others, **setting):
    """German A, in 2029, is about to attack Soviet D, in 2030."""
    return position(german("A", "2029"), soviet("D", "2030"), *others, side=NATO, **setting)


@pytest.mark.rule("fifth-corps", "10.1", "10.11", "10.12", "10.14")
def test_direct_fire_adds_its_attack_strength_doubled_for_the_pact():
    game = pact_attack(gun(soviet, "G", "2031"), gun(soviet, "K", "2031", attack=2))
    assert totals(game.play("attack 2030 with A G K march", "roll 1")) == (14, 4)
    game = nato_attack(gun(german, "G", "2029"))
    assert totals(game.play("attack 2030 with A G march", "roll 1")) == (7, 4)


@pytest.mark.rule("fifth-corps", "10.3", "10.1", "10.11", "10.14", "10.15", "9.12")
def test_a_gun_must_defend_with_its_stack_undoubled_and_pays_for_firing():
    game = nato_attack(gun(soviet, "G", "2030"))
    game.play("attack 2030 with A prepared", "decline", "roll 1")
    assert (totals(game), levels(game, "DG")) == ((4, 9), [1, 2])  # 1-3: 1/1


@pytest.mark.rule("fifth-corps", "10.13", "9.12", "3.42")
@pytest.mark.parametrize(
    ("values", "defense"),
    [
        ({}, 1),
        ({"self_propelled": True}, 2),
        ({"self_propelled": True, "soft": True}, 1),
        ({"self_propelled": True, "defense": 1}, 1),
    ],
)
def test_guns_without_troops_defend_weakly_and_pay_nothing_for_firing(values, defense):
    defenders = gun(german, "G", "2030", **values), helicopter(german, "H", "2030")
    game = position(soviet("A", "2031", attack=3), *defenders)
    game.play("attack 2030 with A prepared", "roll 5")
    assert (totals(game), levels(game, "GH")) == ((3, defense + 1), [0, 0])


@pytest.mark.rule("fifth-corps", "10.13", "10.33")
def test_so_does_a_gun_with_five_fps_among_troops():
    game = pact_attack(gun(german, "G", "2030", friction=5))
    game.play("attack 2030 with A prepared", "roll 5")
    assert (totals(game), levels(game, "G")) == ((4, 5), [5])


@pytest.mark.rule("fifth-corps", "8.53", "10.15", "10.25", "10.3", "10.5", "10.0")
def test_results_touch_direct_fire_and_helicopters_and_all_pay_an_fp_but_no_points():
    support = gun(soviet, "G", "2031"), gun(soviet, "K", "2033"), helicopter(soviet, "H", "2035")
    game = pact_attack(*support, gun(german, "E", "2027"), helicopter(german, "F", "2025"))
    game.play("attack 2030 with A G K H prepared", "support E F", "roll 2")  # 1-1: 1/1
    assert (totals(game), levels(game, "GKHEF")) == ((16, 12), [2, 1, 2, 1, 2])
    assert [spent(game, id) for id in "GKH"] == [0, 0, 0]


@pytest.mark.rule("fifth-corps", "10.3", "10.33")
def test_the_fp_for_firing_comes_after_the_result_and_can_destroy_the_gun():
    game = pact_attack(gun(soviet, "G", "2031", friction=4))
    game.play("attack 2030 with A G prepared", "roll 3")  # 2-1: 1/1
    assert levels(game, "G") == [None]
    assert "for firing" in game.rulings("loss")[-1].text


@pytest.mark.rule("fifth-corps", "10.2", "10.21", "10.51", "3.5")
@pytest.mark.parametrize(("kind", "rule"), [(gun, "10.21"), (helicopter, "10.51")])
def test_range_counts_the_targets_hex_and_passes_over_enemies(kind, rule):
    support = kind(soviet, "G", "2026", range=4), kind(soviet, "K", "2035", range=4)
    game = pact_attack(*support, german("E", "2028"))
    assert game.refuses("attack 2030 with A K prepared") == rule
    assert totals(game.play("attack 2030 with A G prepared", "roll 1")) == (7, 4)


@pytest.mark.rule("fifth-corps", "10.2", "10.22", "10.53")
def test_a_gun_fires_from_the_zone_of_units_in_the_combat_and_a_helicopter_from_none():
    support = gun(soviet, "G", "2130"), gun(soviet, "K", "1930"), helicopter(soviet, "H", "2131")
    game = pact_attack(*support, german("E", "1829"), gun(german, "F", "2032"))
    assert game.refuses("attack 2030 with A K prepared") == "10.2"
    assert game.refuses("attack 2030 with A H prepared") == "10.53"
    assert totals(game.play("attack 2030 with A G prepared", "support F", "roll 1")) == (7, 9)


@pytest.mark.rule("fifth-corps", "10.23", "10.54")
def test_pact_indirect_fire_needs_no_escort_a_prepared_attack_and_the_right_division():
    support = (
        gun(soviet, "G", "2033"),
        gun(soviet, "ESCORTED", "2034"),
        gun(soviet, "STRANGER", "2133", formation="20G"),
        gun(soviet, "ARMY", "2134", formation="8GA"),
        helicopter(soviet, "H", "2034", formation="20G"),
    )
    game = pact_attack(*support, soviet("B", "2034"))
    for fire in ("G hasty", "ESCORTED prepared", "STRANGER prepared"):
        assert game.refuses(f"attack 2030 with A {fire}") == "10.23"
    assert totals(game.play("attack 2030 with A H hasty", "roll 1")) == (7, 4)
    assert totals(game.play("attack 2030 with A G ARMY prepared", "roll 1")) == (10, 4)


@pytest.mark.rule("fifth-corps", "10.23")
def test_pact_guns_defend_against_any_type_of_attack():
    game = nato_attack(gun(soviet, "G", "2033"))
    assert totals(game.play("attack 2030 with A march", "support G", "roll 1")) == (4, 9)


@pytest.mark.rule("fifth-corps", "10.24", "10.54")
def test_nato_supports_its_own_nation_in_any_attack_and_from_any_stack():
    support = (
        gun(german, "G", "2027"),
        gun(american, "K", "2026"),
        helicopter(american, "H", "2026"),
    )
    game = nato_attack(*support, german("B", "2027"))
    assert game.refuses("attack 2030 with A K march") == "10.24"
    assert game.refuses("attack 2030 with A H march") == "10.54"
    assert totals(game.play("attack 2030 with A G march", "roll 1")) == (7, 4)


@pytest.mark.rule("fifth-corps", "10.24", "10.54")
def test_nato_supports_only_its_own_nation_in_defense_too():
    foreign = gun(american, "K", "2026"), helicopter(american, "H", "2026")
    game = pact_attack(gun(german, "G", "2027"), *foreign).play("attack 2030 with A hasty")
    assert (game.refuses("support K"), game.refuses("support H")) == ("10.24", "10.54")
    assert totals(game.play("support G", "roll 1")) == (4, 9)


@pytest.mark.rule("fifth-corps", "5.25", "9.41")
@pytest.mark.parametrize("option", ["yes", "no"])
def test_unflipped_support_fires_in_any_phase_and_flipped_support_by_agreement(option):
    support = gun(soviet, "G", "2033"), helicopter(soviet, "H", "2034", flipped=True)
    units = soviet("A", "2031", flipped=True), german("D", "2030"), *support
    game = position(*units, player_phase=5, options={"flipped-support": option})
    if option == "no":
        assert game.refuses("attack 2030 with A H prepared") == "5.25"
    game.play(f"attack 2030 with A G {'H' * (option == 'yes')} prepared", "roll 1")
    assert totals(game) == (10 if option == "yes" else 7, 4)


@pytest.mark.rule("fifth-corps", "10.33", "10.55", "9.43")
def test_four_fps_allow_fire_or_agents_and_five_allow_neither():
    worn = gun(soviet, "K", "2034", friction=5), helicopter(soviet, "H", "2035", friction=5)
    game = pact_attack(gun(soviet, "G", "2033", friction=4), *worn)
    for rest in ("K prepared", "H prepared", "prepared smoke K", "G prepared chemicals G"):
        assert game.refuses(f"attack 2030 with A {rest}") == "10.33"
    assert levels(game.play("attack 2030 with A prepared chemicals G", "roll 3"), "G") == [5]


@pytest.mark.rule("fifth-corps", "10.32", "10.4", "10.42")
@pytest.mark.parametrize(
    ("rest", "attack", "level"),
    [
        ("prepared chemicals G", 4, 1),
        ("prepared smoke G", 4, 1),
        ("prepared chemicals G smoke G", 4, 1),
        ("G prepared chemicals G smoke G", 7, 2),
    ],
)
def test_agents_cost_one_fp_with_or_without_firing(rest, attack, level):
    game = pact_attack(gun(soviet, "G", "2033")).play(f"attack 2030 with A {rest}", "roll 5")
    assert (totals(game), levels(game, "G")) == ((attack, 4), [level])


@pytest.mark.rule("fifth-corps", "10.41")
def test_of_the_pacts_limits_only_the_division_binds_a_release():
    guns = gun(soviet, "G", "2033"), gun(soviet, "K", "2034", formation="20G")
    game = pact_attack(*guns, gun(soviet, "FAR", "2036"), soviet("B", "2033"))
    assert game.refuses("attack 2030 with A march chemicals K") == "10.23"
    assert game.refuses("attack 2030 with A march chemicals FAR") == "10.21"
    assert shifted(game.play("attack 2030 with A march chemicals G", "roll 1")) == 3


@pytest.mark.rule("fifth-corps", "10.43", "10.45")
@pytest.mark.parametrize(("turn", "shift"), [(2, 3), (3, 2)])
def test_chemicals_shift_by_the_turn_for_one_combat(turn, shift):
    game = pact_attack(gun(soviet, "G", "2033"), turn=turn)
    assert shifted(game.play("attack 2030 with A hasty chemicals G", "roll 4")) == shift
    assert shifted(game.play("attack 2030 with A hasty", "roll 4")) == 0


@pytest.mark.rule("fifth-corps", "10.4", "10.44")
def test_a_defender_has_chemicals_but_no_smoke():
    units = german("A", "2029", attack=20), soviet("D", "2030"), gun(soviet, "G", "2033")
    game = position(*units, side=NATO).play("attack 2030 with A hasty")
    assert game.refuses("support smoke G") == "8.0"
    assert shifted(game.play("support chemicals G", "roll 6")) == -3


@pytest.mark.rule("fifth-corps", "10.46", "10.47", "10.64")
def test_an_air_point_releases_chemicals_adding_no_strength_and_no_second_shift():
    support = gun(soviet, "G", "2033"), helicopter(soviet, "H", "2035")
    game = pact_attack(*support, air_superiority=PACT, air_points=3)
    assert game.refuses("attack 2030 with A hasty chemicals H") == "10.47"
    assert game.refuses("attack 2030 with A hasty smoke H") == "10.47"
    assert game.refuses("attack 2030 with A hasty air-chemicals air 3") == "10.61"
    for clauses, left in (("air-chemicals", 2), ("chemicals G air-chemicals", 1)):
        game.play(f"attack 2030 with A hasty {clauses}", "roll 4")
        assert (totals(game), shifted(game), game.trait("air_points")) == ((4, 4), 3, left)


@pytest.mark.rule("fifth-corps", "10.48")
def test_nato_may_not_gas_a_city():
    units = german("A", "2029", attack=12), soviet("D", "2030"), gun(german, "G", "2027")
    setting = {"side": NATO, "scenario": 21, "turn": 5, "nato_chemicals": 5}
    order = "attack 2030 with A hasty chemicals G"
    assert position(*units, hexes={"2030": "city"}, **setting).refuses(order) == "10.48"
    assert shifted(position(*units, **setting).play(order, "roll 6")) == 1


@pytest.mark.rule("fifth-corps", "10.48")
def test_the_pact_may_gas_a_city():
    game = pact_attack(gun(soviet, "G", "2033"), attack=8, hexes={"2030": "city"})
    assert shifted(game.play("attack 2030 with A hasty chemicals G", "roll 6")) == 3


@pytest.mark.rule("fifth-corps", "10.52")
def test_a_helicopter_under_attack_counts_one():
    game = pact_attack(helicopter(german, "H", "2030"))
    assert totals(game.play("attack 2030 with A hasty", "roll 1")) == (4, 5)


@pytest.mark.rule("fifth-corps", "10.6", "10.61", "10.66", "10.7")
@pytest.mark.parametrize(
    ("turn", "die", "side", "points", "fog"),
    [
        (2, 1, PACT, 8, False),
        (2, 2, NATO, 12, False),
        (3, 1, None, None, False),
        (3, 2, PACT, 8, False),
        (3, 3, PACT, 8, False),
        (2, 6, NATO, 12, False),
        (3, 5, NATO, 4, True),
        (3, 6, None, None, True),
    ],
)
def test_the_airpower_table(turn, die, side, points, fog):
    game = position(turn=turn, phase="airpower").play(f"roll {die}")
    assert [game.trait(it) for it in ("air_superiority", "air_points", "fog")] == [
        side,
        points,
        fog,
    ]


@pytest.mark.rule("fifth-corps", "10.6", "10.61", "10.63")
def test_the_side_with_superiority_adds_air_points_until_they_are_gone():
    game = pact_attack(air_superiority=PACT)
    assert totals(game.play("attack 2030 with A hasty air 5", "roll 3")) == (9, 4)
    assert game.refuses("attack 2030 with A hasty air 4") == "10.61"
    assert totals(game.play("attack 2030 with A hasty overrun air 3", "roll 3")) == (4, 1)
    assert game.play("end").refuses("attack 2031 with D hasty air 1") == "10.6"


def test_air_points_that_are_wrongly_allowed_are_not_taken_from_the_enemy():
    game = nato_attack(air_superiority=PACT).play("attack 2030 with A hasty air 4", stands=True)
    assert (totals(game.play("decline", "roll 1")), game.trait("air_points")) == ((8, 4), 8)


@pytest.mark.rule("fifth-corps", "10.62")
def test_air_points_are_lost_when_the_turn_ends():
    game = pact_attack(air_superiority=PACT, air_points=5).play("pass", "pass")
    assert game.trait("air_points") is None
    assert game.play("roll 1").trait("air_points") == 8


@pytest.mark.rule("fifth-corps", "10.65")
def test_only_a_nato_defender_has_air_points_in_a_march_attack():
    march = "attack 2030 with A march"
    assert pact_attack(air_superiority=PACT).refuses(f"{march} air 1") == "10.65"
    assert nato_attack(air_superiority=NATO).refuses(f"{march} air 1") == "10.65"
    game = nato_attack(gun(soviet, "G", "2033"), air_superiority=PACT)
    assert game.play(march).refuses("support air 1") == "10.65"
    game = pact_attack(air_superiority=NATO).play(march, "support air 2", "roll 1")
    assert (totals(game), game.trait("air_points")) == ((4, 6), 10)


@pytest.mark.rule("fifth-corps", "10.6", "10.63")
def test_air_points_add_to_a_defense_and_are_not_the_other_sides_to_spend():
    game = pact_attack(attack=8, air_superiority=NATO)
    game.play("attack 2030 with A hasty", "support air 3", "roll 6")
    assert (totals(game), game.trait("air_points")) == ((8, 7), 9)
    game = pact_attack(air_superiority=NATO)
    game.play("attack 2030 with A hasty air 2", stands=True)
    assert game.trait("air_points") == 12


@pytest.mark.rule("fifth-corps", "9.13", "9.12")
def test_guns_and_helicopters_gain_an_fp_for_supporting_either_side_whatever_the_result():
    attacking = gun(soviet, "G", "2034"), helicopter(soviet, "H", "2036")
    defending = gun(german, "M", "2027"), helicopter(german, "N", "2025")
    game = pact_attack(*attacking, *defending)
    game.play("attack 2030 with A G H prepared", "support M N", "roll 6")  # 1-2: 1/0
    assert levels(game, "GHMN") == [1, 2, 1, 1]
