"""Who may attack or probe what: 13.1 to 13.6, 13.20, 13.26 and 13.27."""

import pytest
from support.brezhnev import nato, position, soviet

TWO_STEPS = {"reduced_attack": 3, "reduced_defense": 2}


def fight(*units, **start):
    return position(*units, phase="combat", **start)


def gun(id, hex, **values):
    return soviet(id, hex, type="artillery", **values)


def totals(game):
    return game.step("combat", "attack total"), game.step("combat", "defense total")


@pytest.mark.rule("brezhnevs-war", "13.1")
def test_only_adjacent_units_attack():
    game = fight(soviet("A", "E2530"), soviet("Far", "E2630"), nato("D", "E2430"))
    assert game.refuses("attack E2430 with Far") == "13.1"
    assert game.refuses("attack E2430 with A Far") == "13.1"
    assert game.play("attack E2430 with A", "roll 6").place("A") == "eliminated"


@pytest.mark.rule("brezhnevs-war", "13.1")
def test_only_the_phasing_side_attacks_and_only_the_enemy():
    game = fight(soviet("A", "E2530"), soviet("B", "E2529"), nato("D", "E2430"), nato("E", "E2431"))
    for order in ("E2529 with A", "E2531 with A", "E2530 with D", "E2430 with E"):
        assert game.refuses(f"attack {order}") == "13.1"


@pytest.mark.rule("brezhnevs-war", "13.1")
def test_attacking_is_voluntary_and_belongs_to_the_combat_phase():
    game = fight(soviet("A", "E2530"), nato("D", "E2430"), phase_order="fight-move").play("end")
    assert game.asked[:2] == ("soviet", "movement")
    assert game.refuses("attack E2430 with A") == "13.1"


@pytest.mark.rule("brezhnevs-war", "12.14")
def test_nobody_attacks_or_probes_across_the_sea():
    game = fight(
        soviet("A", "E2530"),
        nato("D", "E2430"),
        hexes={"E2431": "sea"},
        hexsides=[("E2430", "E2530", "sea")],
    )
    assert game.refuses("attack E2430 with A") == "12.14"
    assert game.refuses("probe E2431 with A") == "12.14"


@pytest.mark.rule("brezhnevs-war", "13.2", "13.6")
def test_the_whole_stack_defends_as_one():
    game = fight(soviet("A", "E2530", attack=14), nato("D", "E2430"), nato("E", "E2430", defense=3))
    game.play("attack E2430 with A", "roll 1")
    assert totals(game) == (14, 7)
    assert game.place("D") == game.place("E") == "eliminated"


@pytest.mark.rule("brezhnevs-war", "13.3")
def test_several_hexes_attack_one_hex_and_no_more():
    ours = soviet("A", "E2530"), soviet("B", "E2529", attack=5), soviet("C", "E2429", attack=2)
    game = fight(*ours, nato("D", "E2430"), nato("E", "E2431"))
    assert game.refuses("attack E2430 E2431 with A") == "13.1"
    assert totals(game.play("attack E2430 with A B C", "roll 1")) == (13, 4)
    assert game.place("E") == "E2431"


@pytest.mark.rule("brezhnevs-war", "13.4")
def test_a_unit_attacks_once_and_is_attacked_once_in_a_phase():
    ours = soviet("A", "E2530", **TWO_STEPS), soviet("B", "E2529")
    game = fight(*ours, nato("D", "E2430"), nato("E", "E2431"))
    game.play("attack E2430 with A", "roll 6")
    assert game.refuses("attack E2431 with A") == "13.4"
    assert game.refuses("attack E2430 with B") == "13.4"


@pytest.mark.rule("brezhnevs-war", "13.4")
def test_a_unit_is_not_counted_twice_in_one_attack():
    game = fight(soviet("A", "E2530"), nato("D", "E2430"))
    assert game.refuses("attack E2430 with A A") == "13.1"


@pytest.mark.rule("brezhnevs-war", "13.4")
def test_the_limit_lapses_with_the_phase():
    game = fight(soviet("A", "E2530", **TWO_STEPS), nato("D", "E2430"))
    game.play("attack E2430 with A", "roll 6")
    assert game.trait("attacked", "A") and game.trait("defended", "D")
    game.play("end")
    assert not game.trait("attacked", "A") and not game.trait("defended", "D")


@pytest.mark.rule("brezhnevs-war", "13.4", "13.6")
def test_a_unit_that_retreats_into_a_fresh_stack_defends_with_it():
    game = fight(soviet("A", "E2530"), soviet("B", "E2331"), nato("D", "E2430"), nato("E", "E2330"))
    game.play("attack E2430 with A", "roll 1", "retreat to E2330", "pass")
    assert totals(game.play("attack E2330 with B", "roll 6")) == (6, 8)
    assert "attacked-twice" in game.rulings("combat")[-1].readings


@pytest.mark.rule("brezhnevs-war", "13.4")
def test_a_unit_that_retreats_alone_is_not_attacked_again():
    game = fight(soviet("A", "E2530"), gun("G", "E2230"), nato("D", "E2430"))
    game.play("attack E2430 with A", "roll 1", "pass")
    assert game.place("D") == "E2429"
    assert game.refuses("attack E2429 with G") == "13.4"


@pytest.mark.rule("brezhnevs-war", "13.5", "13.6")
@pytest.mark.parametrize("targets", [("E2430", "E2431"), ("E2431", "E2430")])
def test_a_stack_splits_its_attacks_and_makes_them_in_any_order(targets):
    ours = soviet("A", "E2530", attack=8), soviet("B", "E2530", attack=9), soviet("C", "E2530")
    game = fight(*ours, nato("D", "E2430"), nato("E", "E2431"))
    game.play(f"attack {targets[0]} with A", "roll 1", "pass")
    assert totals(game) == (8, 4)
    game.play(f"attack {targets[1]} with B", "roll 1", "pass")
    assert totals(game) == (9, 4)
    assert game.place("D") == game.place("E") == "eliminated"


@pytest.mark.rule("brezhnevs-war", "13.5")
@pytest.mark.parametrize("rows", [(26, 30, 34), (34, 30, 26), (30, 34, 26)])
def test_battles_along_a_front_come_in_any_order_whatever_the_earlier_results(rows):
    ours = [soviet(f"A{row}", f"E25{row}", **TWO_STEPS) for row in rows]
    game = fight(*ours, *(nato(f"D{row}", f"E24{row}") for row in rows))
    for row in rows:
        game.play(f"attack E24{row} with A{row}", "roll 6")  # AL1 at 1:1
    fought = [(it.subject, it.outcome) for it in game.rulings("combat")]
    assert fought == [(f"E24{row}", "AL1") for row in rows]


@pytest.mark.rule("brezhnevs-war", "13.5")
def test_one_battle_is_finished_before_the_next_begins():
    game = fight(soviet("A", "E2530"), soviet("B", "E2530"), nato("D", "E2430"), nato("E", "E2431"))
    for answer in ("attack E2430 with A", "roll 1", "retreat to E2330"):
        game.play(answer).refuses("attack E2431 with B")
    game.play("pass", "attack E2431 with B", "roll 6")
    assert [it.outcome for it in game.rulings("combat")] == ["DR", "AL1"]


@pytest.mark.rule("brezhnevs-war", "13.20")
def test_soviet_artillery_reaches_two_hexes():
    game = fight(gun("G", "E2630"), gun("Far", "E2730"), soviet("A", "E2530"), nato("D", "E2430"))
    assert game.refuses("attack E2430 with Far") == "13.20"
    assert totals(game.play("attack E2430 with A G", "roll 1")) == (12, 4)


@pytest.mark.rule("brezhnevs-war", "13.20")
def test_nato_artillery_has_no_range():
    game = fight(nato("G", "E2230", type="artillery"), soviet("D", "E2430"), side="nato")
    assert game.refuses("attack E2430 with G") == "13.1"


@pytest.mark.rule("brezhnevs-war", "13.20")
def test_artillery_in_an_enemy_zone_attacks_only_next_door_even_among_friends():
    game = fight(gun("G", "E2630"), soviet("A", "E2630"), nato("D", "E2430"), nato("E", "E2631"))
    assert game.refuses("attack E2430 with G") == "13.20"
    assert game.play("attack E2631 with G", "roll 6").place("G") == "eliminated"


@pytest.mark.rule("brezhnevs-war", "10.9")
def test_artillery_out_of_supply_does_not_attack():
    game = fight(gun("G", "E2630", nation="czechoslovakia"), nato("D", "E2430"))
    assert game.refuses("attack E2430 with G") == "10.9"


@pytest.mark.rule("brezhnevs-war", "5.7", "13.20")
def test_only_the_34th_supports_the_8th_guards_at_range():
    ours = soviet("A", "E2530", formation="8GA"), gun("G", "E2630"), gun("34GA", "E2629")
    game = fight(*ours, nato("D", "E2430"), turn=3)
    assert game.refuses("attack E2430 with A G") == "5.7"
    assert totals(game.play("attack E2430 with A 34GA", "roll 1")) == (12, 4)


def breakthrough(*others, **start):
    """A and B have destroyed D and advanced to E2430, next to E."""
    ours = soviet("A", "E2530", attack=8), soviet("B", "E2529", attack=8)
    game = fight(*ours, nato("D", "E2430"), nato("E", "E2330"), *others, **start)
    return game.play("attack E2430 with A B", "roll 1", "advance A B")


@pytest.mark.rule("brezhnevs-war", "13.26")
def test_units_that_advance_attack_once_more_and_never_a_third_time():
    game = breakthrough(nato("F", "E2230"))
    game.play("attack E2330 with A B", "roll 1", "advance A B")
    assert (game.place("E"), game.place("A")) == ("eliminated", "E2330")
    assert game.refuses("attack E2230 with A B") == "13.4"
    assert game.refuses("probe E2329 with A") == "13.4"


@pytest.mark.rule("brezhnevs-war", "13.26")
def test_nobody_else_joins_a_momentum_attack():
    game = breakthrough(soviet("C", "E2431"), gun("G", "E2432"))
    for units in ("A C", "C A", "A G"):
        assert game.refuses(f"attack E2330 with {units}") == "13.26"


@pytest.mark.rule("brezhnevs-war", "13.26")
def test_momentum_is_lost_once_another_battle_begins():
    game = breakthrough(soviet("C", "E2526"), nato("F", "E2426"))
    game.play("attack E2426 with C", "roll 6")
    assert game.refuses("attack E2330 with A") == "13.4"


@pytest.mark.rule("brezhnevs-war", "13.26")
def test_an_attacker_that_stays_behind_has_no_momentum():
    ours = soviet("A", "E2530"), soviet("B", "E2530")
    game = fight(*ours, nato("D", "E2430"), nato("E", "E2431"))
    game.play("attack E2430 with A B", "roll 1", "advance A")
    assert game.refuses("attack E2431 with B") == "13.4"


@pytest.mark.rule("brezhnevs-war", "13.26", "5.6", "13.17")
def test_a_momentum_attack_takes_the_usual_shifts():
    game = breakthrough(phase_order="fight-move", markers=[("E2130", "airpower", "soviet")])
    assert game.play("attack E2330 with A", "roll 1").step("combat", "column") == "4:1"


@pytest.mark.rule("brezhnevs-war", "13.26")
def test_a_momentum_attack_may_strike_the_units_that_just_retreated():
    game = fight(soviet("A", "E2530", attack=8), nato("D", "E2430"))
    game.play("attack E2430 with A", "roll 2", "retreat to E2330", "advance A")
    assert game.play("attack E2330 with A", "roll 1").place("D") == "eliminated"


@pytest.mark.rule("brezhnevs-war", "13.26")
def test_units_that_advance_out_of_supply_have_no_momentum():
    flanks = nato("E", "E2429"), nato("F", "E2431")
    game = fight(soviet("A", "E2530", attack=8), nato("D", "E2430"), nato("G", "E2230"), *flanks)
    game.play("attack E2430 with A", "roll 1")
    assert totals(game) == (8, 4)
    assert game.play("advance A").refuses("attack E2429 with A") == "13.26"
    assert "momentum" not in game.game.question.prompt


@pytest.mark.rule("brezhnevs-war", "13.26")
def test_artillery_that_advances_does_not_fire_at_range():
    game = fight(gun("G", "E2530", attack=8), nato("D", "E2430"), nato("E", "E2230"))
    game.play("attack E2430 with G", "roll 1", "advance G")
    assert game.refuses("attack E2230 with G") == "13.26"


@pytest.mark.rule("brezhnevs-war", "13.27", "9.7")
def test_a_probe_takes_an_empty_hex_in_an_enemy_zone_with_no_roll():
    game = fight(soviet("A", "E2530", nation="east-germany"), nato("D", "E2330"))
    game.play("probe E2430 with A")
    assert (game.place("A"), game.trait("control", "E2430")) == ("E2430", "soviet")
    assert game.asked[:2] == ("soviet", "combat")


@pytest.mark.rule("brezhnevs-war", "13.27")
def test_a_probe_needs_an_adjacent_empty_hex_in_an_enemy_zone():
    game = fight(soviet("A", "E2530"), soviet("B", "E2529"), gun("G", "E2630"), nato("D", "E2430"))
    for order in ("E2430 with A", "E2529 with A", "E2531 with A", "E2429 with A", "E2431 with G"):
        assert game.refuses(f"probe {order}") == "13.27"


@pytest.mark.rule("brezhnevs-war", "13.27")
def test_a_probe_keeps_to_the_stacking_limit():
    game = fight(*(soviet(id, "E2530") for id in "ABCD"), soviet("E", "E2529"), nato("N", "E2330"))
    assert game.refuses("probe E2430 with A B C D E") == "8.3"
    assert game.play("probe E2430 with A B C E").place("E") == "E2430"


@pytest.mark.rule("brezhnevs-war", "13.27", "13.26")
def test_a_probe_opens_the_way_for_a_momentum_attack():
    game = fight(soviet("A", "E2530", attack=8), nato("D", "E2330"))
    game.play("probe E2430 with A", "attack E2330 with A", "roll 1")
    assert game.place("D") == "eliminated"


@pytest.mark.rule("brezhnevs-war", "13.27", "13.26")
def test_a_momentum_attack_may_be_a_probe():
    assert breakthrough().play("probe E2329 with A").place("A") == "E2329"


@pytest.mark.rule("brezhnevs-war", "13.27")
def test_two_probes_are_all_that_a_unit_gets():
    game = fight(soviet("A", "E2530"), nato("D", "E2330"))
    game.play("probe E2430 with A", "probe E2329 with A")
    assert "double-probe" in game.rulings("probe")[-1].readings
    assert game.refuses("probe E2230 with A") == game.refuses("attack E2330 with A") == "13.4"
