"""Cases 8.0 to 8.7: declaring an attack, the table and its shifts, and overruns."""

import pytest
from support.fifth_corps import (
    NATO,
    american,
    beaten,
    bridge,
    german,
    gun,
    helicopter,
    levels,
    position,
    shifted,
    soviet,
    spent,
    totals,
    wear,
)

from hexledger.kernel.games.central_front.results_table import table_result
from hexledger.kernel.rules import Working

RESULTS = """
1/1 1/1 1/1 0/1 1/2 1/2 0/2 1/3 0/3 1/4 0/4 0/5 0/5 0/6 0/6
1/0 1/1 1/1 1/1 0/1 0/1 1/2 1/2 0/2 0/3 1/4 0/4 0/5 0/5 1/6
1/0 1/0 1/1 1/1 1/1 0/1 0/1 0/1 1/2 0/2 0/3 1/4 0/4 1/5 0/5
1/0 1/0 1/0 1/1 1/1 1/1 0/1 0/1 1/2 0/2 0/3 0/3 0/4 0/4 0/5
1/0 1/0 1/0 1/0 1/0 1/1 1/1 0/1 0/1 1/2 0/2 0/3 0/3 0/4 0/4
2/0 2/0 1/0 1/0 1/0 1/0 1/1 1/1 0/1 0/1 1/2 0/2 1/3 0/3 0/4
2/0 1/0 1/0 1/0 1/0 1/0 1/0 1/1 1/1 1/1 0/1 1/2 0/2 0/3 0/4
2/0 2/0 2/0 1/0 1/0 1/0 1/0 1/0 0/1 1/1 1/1 0/1 1/2 0/2 1/3
"""
RIVER = ("2031", "2030", "river")


def fought(*attackers, order="prepared", die=6, defense=4, **setting):
    """All of `attackers` against D, in 2030."""
    game = position(*attackers, german("D", "2030", defense=defense), **setting)
    ids = " ".join(it["id"] for it in attackers)
    return game.play(f"attack 2030 with {ids} {order}", f"roll {die}")


def strong(id, hex, **values):
    return soviet(id, hex, **{"attack": 24, "overrun": 6, **values})


@pytest.mark.rule("fifth-corps", "8.0")
@pytest.mark.parametrize(
    ("attack", "defense", "ratio"), [(7, 4, "1-1"), (4, 5, "1-2"), (4, 8, "1-2"), (4, 9, "1-3")]
)
def test_a_ratio_is_rounded_in_the_defenders_favor(attack, defense, ratio):
    game = fought(soviet("A", "2031", attack=attack), defense=defense)
    assert game.step("combat", "final ratio") == ratio


@pytest.mark.rule("fifth-corps", "8.1")
def test_the_phasing_player_attacks_an_adjacent_enemy():
    game = position(soviet("A", "2032"), soviet("B", "2029"), german("D", "2030"))
    assert game.refuses("attack 2030 with A hasty") == "8.1"
    assert game.refuses("attack 2031 with A hasty") == "8.1"
    assert game.refuses("attack 2029 with D hasty") == "8.1"
    assert totals(game.play("move A to 2031", "attack 2030 with A hasty", "roll 1")) == (4, 4)


@pytest.mark.rule("fifth-corps", "8.11", "8.5")
@pytest.mark.parametrize(
    ("kind", "result"), [("prepared", "0/2"), ("hasty", "1/2"), ("march", "0/1")]
)
def test_each_type_of_attack_reads_the_die_one_row_lower(kind, result):
    game = fought(soviet("A", "2031", attack=16), order=kind, die=1)
    assert game.rulings("combat")[-1].outcome == result


@pytest.mark.rule("fifth-corps", "8.14")
def test_one_unit_may_be_attacked_again_and_again_by_the_same_force_or_another():
    game = beaten("0/1", soviet("B", "2131", attack=40), soviet("C", "1931", attack=40))
    for level, id in enumerate("BBC", 2):
        assert levels(game.play(f"attack 2030 with {id} prepared", "roll 3"), "D") == [level]


@pytest.mark.rule("fifth-corps", "8.21")
def test_support_cannot_attack_without_troops():
    units = gun(soviet, "G", "2031"), helicopter(soviet, "H", "2035"), german("D", "2030")
    game = position(*units, air_superiority="warsaw-pact")
    assert game.refuses("attack 2030 with G H prepared air 4") == "8.21"


@pytest.mark.rule("fifth-corps", "8.22")
@pytest.mark.parametrize(
    ("terrain", "least"), [("flat", 4), ("rough", 6), ("rough woods", 12), ("city", 24)]
)
def test_each_terrain_has_a_lowest_ratio_which_shifts_do_not_help_to_reach(terrain, least):
    attackers = soviet("A", "2031", attack=least - 1), soviet("B", "2029", attack=least)
    units = *attackers, gun(soviet, "G", "2033"), german("D", "2030", defense=12)
    game = position(*units, hexes={"2030": terrain})
    assert game.refuses("attack 2030 with A prepared chemicals G") == "8.22"
    assert totals(game.play("attack 2030 with B prepared", "roll 1")) == (least, 12)


@pytest.mark.rule("fifth-corps", "8.23", "9.43")
def test_a_unit_with_five_fps_defends_in_full_but_cannot_attack():
    game = position(soviet("A", "2031", friction=5), german("D", "2030"))
    assert game.refuses("attack 2030 with A march") == "8.23"
    assert totals(game.play("pass", "attack 2031 with D prepared", "roll 5")) == (4, 4)


@pytest.mark.rule("fifth-corps", "8.31", "8.51", "8.52", "8.54", "9.13")
def test_all_in_one_hex_defend_and_each_unit_takes_its_sides_whole_result_at_once():
    defenders = german("D", "2030", defense=1), german("E", "2030", defense=3), german("F", "2131")
    game = position(soviet("A", "2031"), soviet("B", "2031"), *defenders)
    assert game.refuses("attack 2030 2131 with A B prepared") == "8.1"
    assert totals(game.play("attack 2030 with A B prepared", "roll 1")) == (8, 4)
    assert game.refuses("attack 2131 with A B march") == "8.1"
    assert levels(game.play("stand"), "ABDEF") == [1, 1, 2, 2, 0]


@pytest.mark.rule("fifth-corps", "8.32")
def test_a_stack_attacks_whole_but_for_its_guns():
    stack = soviet("A", "2031"), soviet("B", "2031"), gun(soviet, "G", "2031")
    game = position(*stack, german("D", "2030"))
    assert game.refuses("attack 2030 with A G hasty") == "8.32"
    game.play("attack 2030 with A B hasty", "roll 2")  # 2-1: 1/1
    assert (totals(game), levels(game, "ABG")) == ((8, 4), [1, 1, 0])


@pytest.mark.rule("fifth-corps", "8.33")
def test_a_multi_hex_attack_is_prepared_by_fresh_units_of_one_division():
    others = (
        soviet("B", "2131", formation="20G"),
        soviet("C", "1931", formation="8GA"),
        soviet("E", "2028"),
    )
    game = position(
        soviet("A", "2031"), *others, german("D", "2030"), hexsides=bridge("2028", "2029")
    )
    assert game.refuses("attack 2030 with A B prepared") == "8.33"
    assert game.refuses("attack 2030 with A C hasty") == "8.33"
    assert game.play("move E to 2029").refuses("attack 2030 with E A prepared") == "8.33"
    game.play("attack 2030 with A C prepared", "roll 2")
    assert (spent(game, "A"), spent(game, "C")) == (6, 6)


@pytest.mark.rule("fifth-corps", "8.33")
def test_army_troops_cannot_bring_the_guns_of_two_divisions_into_one():
    troops = (soviet(id, hex, formation="8GA") for id, hex in (("A", "2031"), ("B", "2131")))
    guns = gun(soviet, "G", "2033"), gun(soviet, "K", "2034", formation="20G")
    game = position(*troops, *guns, german("D", "2030"))
    assert game.refuses("attack 2030 with A B G K prepared") == "8.33"


@pytest.mark.rule("fifth-corps", "8.33")
def test_natos_must_be_of_one_nation_and_all_able_to_spend():
    units = german("A", "2029", flipped=True), american("B", "2130", flipped=True)
    game = position(*units, german("C", "1930"), soviet("S", "2030"), side=NATO, player_phase=4)
    assert game.refuses("attack 2030 with A B prepared") == "8.33"
    assert game.refuses("attack 2030 with A C prepared") == "5.2"


@pytest.mark.rule("fifth-corps", "5.14", "8.35")
def test_after_a_multi_hex_attack_any_one_stack_goes_on():
    game = fought(soviet("A", "2031", attack=8), soviet("B", "2131"), die=3)  # 3-1 and a shift: 0/1
    game.play("attack 2030 with B hasty", "roll 1")
    assert (spent(game, "B"), wear(game, "A")) == (9, (1, True))
    assert game.refuses("attack 2030 with A hasty") == "5.2"


@pytest.mark.rule("fifth-corps", "8.34")
def test_the_shift_is_for_each_extra_hex_and_not_for_each_unit():
    assert shifted(fought(soviet("A", "2031"), soviet("B", "2031"), soviet("C", "2131"))) == 1


@pytest.mark.rule("fifth-corps", "8.51", "8.53", "8.81")
def test_a_gun_takes_the_result_of_its_stack_and_retreats_with_it():
    def defended():
        return beaten("0/2", gun(german, "G", "2030", defense=0))

    assert levels(defended().play("stand"), "DG") == [2, 2 + 1]
    game = defended().play("retreat to 2029")
    assert (game.place("D"), game.place("G"), levels(game, "DG")) == ("2029", "2029", [1, 1 + 1])


@pytest.mark.rule("fifth-corps", "8.34", "10.26", "10.54")
def test_the_hexes_of_guns_and_helicopters_earn_no_shift():
    support = gun(soviet, "G", "2131"), helicopter(soviet, "H", "1931")
    assert shifted(fought(strong("A", "2031"), *support, hexes={"1931": "city"})) == 0


@pytest.mark.rule("fifth-corps", "8.6", "8.43")
@pytest.mark.parametrize(
    ("terrain", "column"),
    [
        ("flat", 9),
        ("broken", 8),
        ("flat woods", 8),
        ("rough", 7),
        ("marsh", 7),
        ("broken woods", 7),
        ("rough woods", 6),
        ("city", 5),
        ("flat town", 8),
    ],
)
def test_where_six_to_one_lies_in_each_terrain(terrain, column):
    assert fought(strong("A", "2031"), hexes={"2030": terrain}).step("combat", "column") == column


@pytest.mark.rule("fifth-corps", "8.6", "8.5")
def test_the_results_are_as_printed():
    t = position().game.table
    rows = [line.split() for line in RESULTS.strip().splitlines()]
    for first, kind in enumerate(("prepared", "hasty", "march")):
        for die in range(1, 7):
            read = (table_result(t, kind, die, column, Working()) for column in range(1, 16))
            assert [f"{ours}/{theirs}" for ours, theirs in read] == rows[first + die - 1]


@pytest.mark.rule("fifth-corps", "8.6")
@pytest.mark.parametrize(("die", "is_doubtful"), [(5, False), (6, True)])
def test_a_ruling_on_a_doubtful_cell_says_so(die, is_doubtful):
    ruling = fought(strong("A", "2031"), order="march", die=die).rulings("combat")[-1]
    assert ("crt-slips" in ruling.readings) == ("doubtful" in ruling.text) == is_doubtful


@pytest.mark.rule("fifth-corps", "8.43", "8.4")
@pytest.mark.parametrize(
    ("second", "hexsides", "shift"),
    [
        (None, [RIVER], -4),
        (None, bridge("2031", "2030"), -4),
        (soviet("B", "2131"), [RIVER], -2 + 1),
        (gun(soviet, "B", "2131"), [RIVER], -4),
        (soviet("B", "2031", type="engineer"), [RIVER], -1),
        (soviet("B", "2031", type="engineer"), [], 0),
    ],
)
def test_rivers_shift_four_or_two_columns_or_one_with_engineers(second, hexsides, shift):
    attackers = filter(None, (strong("A", "2031"), second))
    assert shifted(fought(*attackers, hexsides=hexsides)) == shift


@pytest.mark.rule("fifth-corps", "8.43")
def test_engineers_attack_a_city_on_the_rough_row():
    attackers = strong("A", "2031"), soviet("E", "2031", type="engineer", attack=0)
    assert fought(*attackers, hexes={"2030": "city"}).step("combat", "column") == 7


@pytest.mark.rule("fifth-corps", "8.6")
@pytest.mark.parametrize(
    ("behind", "hexes", "shift"),
    [
        ("2029", {}, 1),
        ("2130", {}, 0),
        ("2029", {"2030": "city"}, 0),
        ("2029", {"2130": "city"}, 0),
    ],
)
def test_a_ring_of_units_and_zones_shifts_one_column_outside_a_city(behind, hexes, shift):
    game = position(strong("A", "2031"), soviet("B", behind), german("D", "2030"), hexes=hexes)
    assert shifted(game.play("attack 2030 with A prepared", "roll 6")) == shift


@pytest.mark.rule("fifth-corps", "8.41", "8.42")
@pytest.mark.parametrize(
    ("attack", "terrain", "hexsides", "column"),
    [(48, "flat", [], 15), (48, "flat", [RIVER], 14), (2, "flat town", [RIVER], 1)],
)
def test_shifts_are_netted_before_the_ends_of_the_table_stop_them(
    attack, terrain, hexsides, column
):
    units = soviet("A", "2031", attack=attack), gun(soviet, "G", "2033"), german("D", "2030")
    game = position(*units, hexes={"2030": terrain}, hexsides=hexsides)
    game.play(f"attack 2030 with A prepared {'chemicals G' * (attack > 2)}", "roll 6")
    assert game.step("combat", "column") == column


@pytest.mark.rule("fifth-corps", "8.42")
@pytest.mark.parametrize(("overflow", "column"), [("capped", 11), ("absorbed", 14)])
def test_odds_beyond_the_table_soak_up_shifts_only_by_agreement(overflow, column):
    options = {"ratio-overflow": overflow}
    game = fought(soviet("A", "2031", attack=60), hexsides=[RIVER], options=options)
    assert game.step("combat", "column") == column


@pytest.mark.rule("fifth-corps", "8.56", "9.43")
@pytest.mark.parametrize(("before", "after"), [(4, 5), (5, None)])
def test_the_sixth_fp_destroys(before, after):
    assert levels(beaten("0/1", defender={"friction": before}), "D") == [after]


@pytest.mark.rule("fifth-corps", "3.41", "8.12", "8.7")
@pytest.mark.parametrize("kind", ["prepared", "hasty", "march"])
def test_any_attack_may_overrun_with_overrun_strengths_which_are_one_unless_printed(kind):
    attackers = soviet("A", "2031", overrun=4), soviet("B", "2031")
    assert totals(fought(*attackers, order=f"{kind} overrun")) == (5, 1)


@pytest.mark.rule("fifth-corps", "8.7")
def test_there_is_no_overrun_of_a_city_or_over_a_river_without_a_bridge():
    units = strong("A", "2031"), strong("B", "2131"), german("D", "2030")
    overrun = "attack 2030 with B A prepared overrun"
    assert position(*units, hexes={"2030": "city"}).refuses(overrun) == "8.7"
    assert position(*units, hexsides=[RIVER]).refuses(overrun) == "8.7"
    game = position(*units, hexsides=bridge("2031", "2030"))
    assert totals(game.play(overrun, "roll 1")) == (12, 1)


@pytest.mark.rule("fifth-corps", "8.71", "10.11", "10.14")
def test_support_counts_one_in_an_overrun_and_pact_direct_fire_two():
    support = gun(soviet, "G", "2031"), gun(soviet, "K", "2033"), helicopter(soviet, "H", "2035")
    game = position(strong("A", "2031"), *support, german("D", "2030"), gun(german, "E", "2030"))
    assert totals(game.play("attack 2030 with A G K H prepared overrun", "roll 1")) == (10, 2)


@pytest.mark.rule("fifth-corps", "8.72", "10.44", "10.66")
@pytest.mark.parametrize(
    ("clauses", "fog", "shift"),
    [
        ("overrun", False, 0),
        ("overrun", True, 1),
        ("overrun smoke G", False, 1),
        ("overrun smoke G", True, 1),
        ("smoke G", True, 0),
    ],
)
def test_fog_or_smoke_shifts_an_overrun_one_column(clauses, fog, shift):
    game = position(strong("A", "2031"), gun(soviet, "G", "2033"), german("D", "2030"), fog=fog)
    assert shifted(game.play(f"attack 2030 with A prepared {clauses}", "roll 6")) == shift


@pytest.mark.rule("fifth-corps", "8.73", "8.74", "8.77")
@pytest.mark.parametrize(
    ("result", "fps", "outcome"),
    [("1/1", [2, 0], "fails"), ("1/2", [1, 1], "succeeds"), ("0/4", [0, 3], "succeeds")],
)
def test_an_overrun_needs_a_two_and_costs_the_defender_one_less_with_no_retreat(
    result, fps, outcome
):
    game = beaten(result, clauses="overrun")
    assert (levels(game, "AD"), game.rulings("overrun")[-1].outcome) == (fps, outcome)
    assert game.asked[1] == "operations"


@pytest.mark.rule("fifth-corps", "8.76")
def test_a_failed_overrun_ends_the_attackers_phase():
    assert beaten("0/1", clauses="overrun").refuses("attack 2030 with A march") == "5.2"


@pytest.mark.rule("fifth-corps", "8.78")
def test_the_way_through_the_defenders_is_free_for_a_force_that_can_get_out_again():
    game = beaten("0/2", clauses="overrun", hexes={"2030": "flat", "2130": "marsh"})
    assert game.refuses("move A to 2030") == "8.78"
    assert game.refuses("move A to 2030 2130") == "3.43"
    assert spent(game.play("move A to 2030 2029"), "A") == 7


@pytest.mark.rule("fifth-corps", "8.78")
def test_the_step_among_the_defenders_is_free_on_the_fp_side_too():
    game = beaten("0/2", attacker={"flipped": True}, clauses="overrun")
    assert spent(game.play("move A to 2030 2029"), "A") == (6 + 1) + 0 + (1 + 1)


@pytest.mark.rule("fifth-corps", "8.78")
def test_the_step_among_the_defenders_comes_at_once_or_not_at_all():
    game = beaten("0/2", clauses="overrun")
    assert game.refuses("move A to 2131 2030 2029") == "5.21"
    assert game.play("move A to 2131").refuses("move A to 2030 2029") == "5.21"


@pytest.mark.rule("fifth-corps", "8.77", "8.78", "8.92", "8.95")
def test_an_overrun_that_destroys_gives_no_advance_but_a_free_step():
    attacker = {"spent": 6}
    game = beaten("1/4", attacker=attacker, defender={"friction": 4}, clauses="overrun", active="A")
    assert (game.asked[1], levels(game, "AD")) == ("operations", [0, None])
    assert (game.play("move A to 2030").place("A"), spent(game, "A")) == ("2030", 12)


@pytest.mark.rule("fifth-corps", "8.79")
def test_a_force_may_attack_what_it_has_overrun_but_only_others_may_overrun_it_again():
    game = beaten("0/2", soviet("B", "2131", overrun=40), clauses="overrun")
    assert game.refuses("attack 2030 with A march overrun") == "8.79"
    game.play("attack 2030 with A march", "roll 1", "attack 2030 with B prepared overrun", "roll 1")
    assert levels(game, "D") == [3]


def test_the_clauses_of_an_attack_come_in_any_order():
    units = strong("A", "2031"), gun(soviet, "G", "2033"), german("D", "2030")
    game = position(*units, air_superiority="warsaw-pact")
    game.play("attack 2030 with A hasty air 2 smoke G chemicals G overrun", "roll 6")
    assert (totals(game), shifted(game)) == ((8, 1), 4)


def test_an_overrun_from_afar_that_is_let_stand_opens_no_way():
    game = position(strong("A", "2033"), german("D", "2030"))
    game.play("attack 2030 with A prepared overrun", stands=True).play("roll 1")
    assert spent(game.play("move A to 2029"), "A") == 11
