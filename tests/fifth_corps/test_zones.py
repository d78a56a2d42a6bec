"""Section 6: Zones of Control."""

import pytest
from support.fifth_corps import NATO, beaten, german, gun, helicopter, position, soviet, spent, wear


def engaged(*others, enemy=None, **setting):
    """German A is in 2030, next to Soviet S in 2031, in the NATO phase."""
    units = german("A", "2030"), soviet("S", "2031", **(enemy or {}))
    return position(*units, *others, side=NATO, **setting)


@pytest.mark.rule("fifth-corps", "6.0")
@pytest.mark.parametrize("arm", ["artillery", "helicopter", "engineer"])
def test_guns_helicopters_and_engineers_have_no_zone(arm):
    assert spent(engaged(enemy={"type": arm}).play("move A to 2131 2132"), "A") == 2


@pytest.mark.rule("fifth-corps", "6.0")
def test_a_zone_reaches_over_a_river_and_into_a_marsh():
    units = german("A", "2029"), soviet("S", "2031")
    setting = {"hexes": {"2030": "marsh"}, "hexsides": [("2030", "2031", "river")]}
    assert position(*units, side=NATO, **setting).refuses("move A to 2030 2130") == "5.22"


@pytest.mark.rule("fifth-corps", "6.13", "6.14")
def test_neither_a_friend_nor_its_zone_opens_an_enemy_zone_to_movement():
    game = engaged(german("B", "2029"))
    assert game.refuses("move B to 2030 2130") == "5.22"
    assert game.refuses("move B to 2130 2131 2231") == "5.22"


@pytest.mark.rule("fifth-corps", "6.13")
def test_two_zones_cost_no_more_to_leave_than_one():
    game = engaged(soviet("T", "2131")).play("move A to 2029", "roll 3")
    assert (game.place("A"), spent(game, "A")) == ("2029", 7)


@pytest.mark.rule("fifth-corps", "6.15")
def test_zones_reach_out_of_cities_but_not_into_them():
    game = engaged(hexes={"2030": "city", "2031": "city"})
    assert game.refuses("move A to 2131 2231") == "5.22"
    assert spent(game.play("move A to 2131"), "A") == 1


@pytest.mark.rule("fifth-corps", "6.16", "8.75")
def test_an_overrun_unit_has_no_zone_until_its_attacker_finishes():
    game = beaten("0/2", soviet("B", "1932"), clauses="overrun")
    assert spent(game.play("move A to 2131 2130 2129"), "A") == 9
    assert game.refuses("move B to 1931 1930") == "5.22"


@pytest.mark.rule("fifth-corps", "6.16")
def test_the_zone_is_lost_only_for_the_attacks_of_the_force_that_overran():
    others = soviet("B", "2131", attack=40), helicopter(soviet, "H", "1931")
    game = beaten("0/2", *others, clauses="overrun")
    assert game.refuses("attack 2030 with B H hasty") == "10.53"
    assert game.play("attack 2030 with A H hasty").asked[1] == "roll"


@pytest.mark.rule("fifth-corps", "6.2")
def test_a_unit_that_has_attacked_cannot_disengage():
    game = engaged().play("attack 2031 with A march", "roll 1")
    assert game.refuses("move A to 2029") == "6.2"


@pytest.mark.rule("fifth-corps", "6.21", "5.5")
def test_disengaging_costs_six_and_the_terrain_and_needs_three_or_less():
    game = engaged(hexes={"2029": "broken"}).play("move A to 2029", "roll 3")
    assert (game.place("A"), spent(game, "A")) == ("2029", 8)
    assert engaged().play("move A to 2029", "roll 4").place("A") == "2030"
    assert engaged(hexes={"2029": "marsh"}).refuses("move A to 2029") == "3.43"


@pytest.mark.rule("fifth-corps", "5.12")
@pytest.mark.parametrize(("surcharge", "cost"), [("yes", 9), ("no", 8)])
def test_the_fp_side_pays_more_to_disengage_unless_the_players_agree(surcharge, cost):
    units = german("A", "2030", flipped=True), soviet("S", "2031")
    game = position(*units, side=NATO, options={"exit-surcharge": surcharge})
    assert spent(game.play("move A to 2029", "roll 1"), "A") == cost


@pytest.mark.rule("fifth-corps", "6.22")
def test_a_failed_attempt_costs_an_fp_and_the_rest_of_the_phase():
    game = engaged().play("move A to 2029", "roll 4")
    assert wear(game, "A") == (1, True)
    assert game.refuses("attack 2031 with A march") == game.refuses("move A to 2029") == "5.2"


@pytest.mark.rule("fifth-corps", "6.23")
def test_a_rearguard_spares_the_roll_if_it_has_a_zone():
    game = engaged(german("B", "2030")).play("move A to 2029")
    assert (game.place("A"), spent(game, "A")) == ("2029", 7)
    assert engaged(gun(german, "G", "2030")).play("move A to 2029", "roll 4").place("A") == "2030"


@pytest.mark.rule("fifth-corps", "6.24")
def test_one_company_cannot_hold_a_unit_but_two_can():
    company = {"size": "company"}
    game = engaged(enemy=company).play("move A to 2029")
    assert (game.place("A"), spent(game, "A")) == ("2029", 7)
    game = engaged(soviet("T", "2031", **company), enemy=company)
    assert game.play("move A to 2029", "roll 4").place("A") == "2030"


@pytest.mark.rule("fifth-corps", "5.23", "6.25")
def test_a_unit_that_leaves_a_zone_enters_no_other_in_that_phase():
    game = engaged()
    assert game.refuses("move A to 2131") == "5.23"
    assert game.refuses("move A to 2130 2131") == "6.25"
    assert game.play("move A to 2130", "roll 1").refuses("move A to 2131") == "6.25"
    assert game.play("end", "pass", "move A to 2131").place("A") == "2131"
