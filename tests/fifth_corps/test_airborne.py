"""Section 17, with 20.31 and 21.21: the Soviet airborne units."""

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    across,
    german,
    gun,
    position,
    soviet,
    spent,
    static,
    wear,
)

P, Q, R = "1/393/103", "2/393/103", "3/393/103"


def para(id, hex="airborne", **values):
    return soviet(id, hex, type="paratroop", formation="103", **values)


def airborne_gun(id, hex="airborne", **values):
    return gun(soviet, id, hex, airborne=True, formation="103", **values)


def skies(*units, air_superiority=PACT, **start):
    return position(*units, turn=2, air_superiority=air_superiority, **start)


@pytest.mark.rule("fifth-corps", "17.0", "17.13", "17.31", "17.32")
def test_all_are_placed_and_then_each_rolls_for_a_marker_at_no_cost_in_air_points():
    game = skies(para(P), para(Q)).play(f"drop {P} at 2030")
    assert game.asked[1] == "drop"
    game.play(f"drop {Q} at 2031", "roll 5", "roll 2")
    assert (wear(game, P), wear(game, Q)) == ((2, False), (1, False))
    assert game.trait("air_points") == 8


@pytest.mark.rule("fifth-corps", "17.1")
def test_a_drop_is_made_only_in_the_initial_phase():
    game = skies(para(P), soviet("A", "2035", flipped=True), player_phase=3)
    assert game.refuses(f"drop {P} at 2030") == "17.1"


@pytest.mark.rule("fifth-corps", "17.1", "17.11")
def test_there_is_no_drop_in_fog_or_under_nato_air():
    for superiority, fog in ((NATO, False), (PACT, True)):
        game = skies(para(P), air_superiority=superiority, fog=fog)
        assert game.refuses(f"drop {P} at 2030") == "17.11"
    game = position(para(P), turn=3, fog=True)
    assert game.refuses(f"drop {P} at 2030") == "17.11"


@pytest.mark.rule("fifth-corps", "17.12")
def test_the_airborne_drop_and_act_before_any_other_unit():
    units = para(P), para(Q), soviet("A", "2035")
    assert skies(*units).play("move A to 2034").refuses(f"drop {P} at 2030") == "17.12"
    game = skies(*units).play(f"drop {P} at 2030", f"drop {Q} at 2230", "roll 1", "roll 1")
    game.play(f"move {P} to 2029", "move A to 2034")
    assert game.refuses(f"move {Q} to 2229") == "17.12"


@pytest.mark.rule("fifth-corps", "17.2")
def test_no_drop_is_on_a_city_a_unit_an_enemy_zone_or_another_drop():
    units = para(P), para(Q), german("D", "2028"), soviet("A", "2032"), gun(german, "G", "2230")
    game = skies(*units, hexes={"1830": "city"})
    assert {game.refuses(f"drop {P} at {it}") for it in ("1830", "2028", "2029", "2032")} == {
        "17.2"
    }
    assert game.play(f"drop {P} at 2130").refuses(f"drop {Q} at 2130") == "17.2"


@pytest.mark.rule("fifth-corps", "17.21")
def test_each_unit_drops_within_three_of_every_other_of_its_regiment():
    game = skies(para(P), para(Q), para(R), para("1/583/103"))
    game.play(f"drop {P} at 2030", f"drop {Q} at 2033")
    assert game.refuses(f"drop {R} at 2029") == game.refuses(f"drop {R} at 2034") == "17.21"
    assert game.play(f"drop {R} at 2031", "drop 1/583/103 at 2423").place("1/583/103") == "2423"


@pytest.mark.rule("fifth-corps", "17.22")
def test_a_hidden_unit_is_revealed_only_when_all_have_landed():
    game = skies(para(P), para(Q), static("S", hidden_in="2030"), hexes={"2030": "city"})
    assert game.play(f"drop {P} at 2031", f"drop {Q} at 2029", "roll 1").place("S") == "hidden"
    assert game.play("roll 1").place("S") == "2030"


@pytest.mark.rule("fifth-corps", "17.3", "17.5")
def test_the_airdrop_table():
    ids = [f"1/{die}/103" for die in range(1, 8)]
    game = skies(*map(para, ids), hexes={"2036": "rough"})
    game.play(*(f"drop {id} at 20{30 + n}" for n, id in enumerate(ids)))
    game.play(*(f"roll {die}" for die in (1, 2, 3, 4, 5, 6, 6)))  # The last is 9, read as 7.
    assert [game.trait("friction", id) for id in ids] == [0, 1, 1, 1, 2, 2, 3]


@pytest.mark.rule("fifth-corps", "17.23", "17.5")
def test_the_terrain_of_a_drop_hex_adds_to_the_die():
    hexes = {
        "2030": "marsh",
        "2031": "broken",
        "2032": "rough",
        "2033": "flat town",
        "2034": "flat woods",
        "2035": "flat",
        "2036": "broken woods",
    }
    rivers = [("2035", "2135", "river"), ("2035", "2136", "river"), ("2036", "2037", "river")]
    game = skies(*(para(f"1/{hex}/103") for hex in hexes), hexes=hexes, hexsides=rivers)
    game.play(*(f"drop 1/{hex}/103 at {hex}" for hex in hexes))
    dice = [game.play("roll 1").step("airdrop", "modified die") for _ in hexes]
    assert dice == [1, 2, 4, 2, 3, 2, 5]


@pytest.mark.rule("fifth-corps", "17.1", "17.33")
def test_a_drop_with_nobodys_air_superiority_adds_one():
    game = position(para(P), turn=2).play(f"drop {P} at 2030", "roll 4")
    assert game.trait("friction", P) == 2


@pytest.mark.rule("fifth-corps", "17.4")
def test_a_unit_has_six_points_on_landing_and_gains_one_fp_whether_or_not_it_acts():
    game = skies(para(P), para(Q)).play(
        f"drop {P} at 2036", f"drop {Q} at 2236", "roll 1", "roll 1"
    )
    assert game.play(f"move {P} to 2030").refuses(f"move {P} to 2029") == "17.4"
    game.play("end")
    assert wear(game, P) == wear(game, Q) == (1, True)
    assert spent(game.play("pass", f"move {Q} to 2230"), Q) == 12


@pytest.mark.rule("fifth-corps", "17.41")
def test_cut_off_airborne_recover_one_and_their_gun_two_in_supply():
    units = para(P, "2030", friction=3), airborne_gun("G", "2030", friction=3)
    moat = [("2030", hex, "river") for hex in ("2029", "2130", "2131", "2031", "1931", "1930")]
    free = airborne_gun("F", "2034", friction=3)
    game = position(*units, free, hexsides=moat, turn=2, phase="recovery")
    assert [game.trait("friction", id) for id in (P, "G", "F")] == [2, 2, 1]


@pytest.mark.rule("fifth-corps", "17.42")
def test_airborne_units_go_and_overrun_east_but_not_with_others():
    game = position(para(P, "2030"), soviet("A", "2030"), german("D", "2033"))
    assert game.refuses(f"move {P} A to 2031") == "15.1"
    game.play(f"move {P} to 2031 2032", f"attack 2033 with {P} hasty overrun")
    assert game.asked[1] == "roll"


@pytest.mark.rule("fifth-corps", "17.42")
def test_a_stack_with_an_airborne_unit_is_not_surprised():
    game = position(german("A", "2031", attack=8), para(P, "2030"), soviet("D", "2030"), side=NATO)
    assert game.play("attack 2030 with A hasty", "roll 6").step("combat", "final ratio") == "1-1"


@pytest.mark.rule("fifth-corps", "17.43")
def test_airborne_units_attack_and_fire_with_any_division():
    guns = airborne_gun("G", "2033"), gun(soviet, "H", "2034")
    game = position(para(P, "2031"), soviet("A", "2131"), *guns, german("D", "2030"))
    game.play(f"attack 2030 with {P} A G H prepared", "roll 6")
    assert game.step("combat", "attack total") == 14


@pytest.mark.rule("fifth-corps", "17.44")
def test_airborne_units_never_exit():
    units = para(P, "2026"), airborne_gun("G", "2026"), soviet("A", "2026")
    game = position(*units, hexsides=across("road", 20), scenario=20)
    assert game.refuses(f"exit {P}") == game.refuses("exit G") == "17.44"
    assert game.play("exit A").place("A") == "exited"


@pytest.mark.rule("fifth-corps", "20.3", "21.2")
@pytest.mark.parametrize(("scenario", "rule"), [(20, "20.3"), (21, "21.2")])
def test_no_scenario_has_a_drop_on_turn_1(scenario, rule):
    game = position(para(P, arrives=2), scenario=scenario, air_superiority=PACT)
    assert game.refuses(f"drop {P} at 2030") == rule


@pytest.mark.rule("fifth-corps", "20.31")
def test_at_fulda_all_three_drop_or_none():
    game = skies(para(P), para(Q), para(R), scenario=20)
    assert game.play(f"drop {P} at 2030", f"drop {Q} at 2031").refuses("land") == "20.31"
    assert skies(para(P), scenario=20).play("pass").place(P) == "airborne"


@pytest.mark.rule("fifth-corps", "21.21")
def test_in_the_campaign_the_gun_drops_with_a_regiment_and_others_may_wait():
    game = skies(para(P), para(Q), para("1/583/103"), airborne_gun("G"), scenario=21)
    assert game.play("drop G at 2230").refuses("land") == "21.21"
    assert game.play(f"drop {P} at 2030").refuses("land") == "21.21"
    assert game.play(f"drop {Q} at 2031", "land").place("1/583/103") == "airborne"
    assert skies(airborne_gun("G"), scenario=21).refuses("drop G at 2230") == "21.21"
