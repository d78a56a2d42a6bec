"""7.2 to 8.3 of both books: fire zones, targets and the fire value. Infantry fires a red 4."""

import pytest
from support.css import COLUMN, GUN, HERO, HQ, LEADER, TANK, WEAPON
from support.css_combat import FG, MO, SIDES, battle, both, them, us, value

A, X = us("A", "10.10"), them("X", "10.11")
APC = {"armor": "hard"}
TWICE = {"direct_commands": 3}
OUR_HQ = us("HQ", "10.07", **HQ)


@pytest.mark.rule("fulda-gap", "7.0", "7.2")
@pytest.mark.rule("montelimar", "7.0", "7.2")
@both
def test_a_fire_zone_needs_both_range_and_sight(title):
    game = battle(title, A, them("X", "10.13"), them("Y", "10.08"), hexes={"10.09": "woods"})
    assert game.refuses("fire A at 10.13") == "7.2"
    assert game.refuses("fire A at 10.08") == "7.0"
    assert battle(title, A, them("X", "10.12")).play("fire A at 10.12", "roll 9").rulings("fire")


@pytest.mark.rule("fulda-gap", "7.2")
@pytest.mark.rule("montelimar", "7.2")
@both
def test_an_enemy_next_door_or_a_barrage_cuts_the_zone_to_one_hex(title):
    far = them("Y", "10.08")
    assert battle(title, A, X, far).refuses("fire A at 10.08") == "7.2"
    shelled = battle(title, A, far, markers=[("10.10", "barrage", "smoke")])
    assert shelled.refuses("fire A at 10.08") == "7.2"


@pytest.mark.rule("fulda-gap", "7.2")
def test_thermals_keep_their_zone_under_a_barrage_only_in_bad_light():
    pieces = us("A", "10.10", thermal=True), them("Y", "10.08")
    smoke = [("10.10", "barrage", "smoke")]
    assert battle(FG, *pieces, markers=smoke).refuses("fire A at 10.08") == "7.2"
    assert value(battle(FG, *pieces, markers=smoke, weather="rain"), "fire A at 10.08") == 4 - 3 + 1


@pytest.mark.rule("fulda-gap", "7.2")
def test_a_gun_in_column_has_a_zone_of_one_hex():
    gun = us("G", "10.10", **GUN, **COLUMN, column_fire=2, column_range=2)
    assert battle(FG, gun, them("X", "10.12")).refuses("fire G at 10.12") == "7.2"
    assert value(battle(FG, gun, X), "fire G at 10.11") == 2


@pytest.mark.rule("fulda-gap", "8.0")
@pytest.mark.rule("montelimar", "8.0", "8.2")
@both
def test_a_hex_fires_once_in_each_action(title):
    game = battle(title, A, us("B", "10.10"), us("C", "10.12"), OUR_HQ, X, ours=TWICE)
    assert game.play("fire A at 10.11", "roll 9").refuses("fire B at 10.11") == "8.0"
    game.play("fire A at 10.11", "roll 9", "fire C at 10.11", "roll 9")
    assert len(game.rulings("fire")) == 3


@pytest.mark.rule("fulda-gap", "8.1")
@pytest.mark.rule("montelimar", "8.1")
@both
def test_no_printed_range_is_one_hex(title):
    game = battle(title, us("A", "10.10", range=""), them("X", "10.12"))
    assert game.refuses("fire A at 10.12") == "7.2"


@pytest.mark.rule("fulda-gap", "8.1", "8.2")
@pytest.mark.rule("montelimar", "8.1")
@both
def test_white_fire_is_high_explosive_at_a_hex_and_armor_piercing_at_a_unit(title):
    """On a 4 the yellow rows have DG2 and R, the red DG1+R and R, and the blue hard row E."""
    tank = us("T", "10.10", **TANK)
    at_hex = battle(title, tank, X).play("fire T at 10.11", "roll 4")
    assert at_hex.step("hit", "result") == "DG2"
    at_unit = battle(title, tank, them("X", "10.11", **APC)).play("fire T at 10.11", "roll 4")
    assert at_unit.place("X") == "eliminated"


@pytest.mark.rule("fulda-gap", "8.2")
@pytest.mark.rule("montelimar", "8.2")
@both
def test_only_a_hard_target_is_singled_out_and_it_suffers_alone(title):
    game = battle(title, us("T", "10.10", **TANK), X, them("H", "10.11", **APC))
    assert game.refuses("fire T at 10.11 target X") == "8.2"
    game.play("fire T at 10.11 target H", "roll 4")
    assert (game.place("H"), game.place("X")) == ("eliminated", "10.11")


@pytest.mark.rule("fulda-gap", "8.2")
@pytest.mark.parametrize(
    ("color", "fire", "legal"), [("blue", 5, True), ("white", 4, False), ("yellow", 8, False)]
)
def test_a_tank_is_proof_against_all_but_a_printed_blue_or_white_five(color, fire, legal):
    pieces = us("A", "10.10", color=color, fire=fire), them("T", "10.11", **TANK)
    if legal:
        assert value(battle(FG, *pieces), "fire A at 10.11") == fire - 3
    else:
        game = battle(FG, *pieces, us("AT", "10.10", **WEAPON | {"color": "blue", "fire": 3}))
        assert game.refuses("fire A using AT at 10.11") == "8.2"
        assert value(battle(MO, *pieces), "fire A at 10.11") == fire - 3


@pytest.mark.rule("fulda-gap", "8.2")
def test_a_leader_is_a_target_only_when_alone():
    leader = them("L", "10.11", **LEADER, defense=2)
    assert value(battle(FG, A, X | COLUMN, leader), "fire A at 10.11") == 4
    assert value(battle(FG, A, leader), "fire A at 10.11") == 4 + 2


@pytest.mark.rule("fulda-gap", "8.3.1")
@pytest.mark.rule("montelimar", "8.3", "8.3.1")
@both
@pytest.mark.parametrize(("mode", "chooser"), [("deployed", "them"), ("column", "us")])
def test_the_defender_picks_the_target_unless_all_are_in_column(title, mode, chooser):
    game = battle(title, A, X | {"mode": mode}, them("H", "10.11", defense=-1, **APC, **COLUMN))
    assert game.play("fire A at 10.11").asked[:2] == (SIDES[title][chooser], "pick")
    assert value(game, "pick H") == 4 - 1 - 2


@pytest.mark.rule("fulda-gap", "8.3.1")
def test_only_fulda_gap_has_a_range_penalty_and_only_at_a_hex():
    assert value(battle(FG, A, them("X", "10.12")), "fire A at 10.12") == 4 - 3
    assert value(battle(FG, A, them("X", "10.12", **APC)), "fire A at 10.12") == 4
    assert value(battle(MO, A, them("X", "10.12")), "fire A at 10.12") == 4


def armed(hex="10.11"):
    return them("Good", hex, **WEAPON, defense=-1), them("Bad", hex, **WEAPON, defense=1)


@pytest.mark.rule("fulda-gap", "8.3.1", "12.3")
@pytest.mark.rule("montelimar", "8.3.1", "12.3")
@both
@pytest.mark.parametrize(("weapon", "expected"), [("Good", 3), ("Bad", 5)])
def test_a_deployed_defender_must_choose_one_weapon(title, weapon, expected):
    game = battle(title, A, X, them("Y", "10.11"), *armed()).play("fire A at 10.11", "pick X")
    assert game.asked[:2] == (SIDES[title]["them"], "apply")
    assert game.game.question.default == "apply Good"
    assert game.refuses("pass")
    assert value(game, f"apply {weapon}") == expected


@pytest.mark.rule("fulda-gap", "8.3.1")
@pytest.mark.rule("montelimar", "8.3.1")
@both
@pytest.mark.parametrize(("answer", "expected"), [("apply Bad", 5), ("pass", 4)])
def test_against_a_column_the_firer_may_choose_a_weapon(title, answer, expected):
    game = battle(title, A, X | COLUMN, them("Y", "10.11", **COLUMN), *armed())
    assert game.play("fire A at 10.11", "pick X").asked[:2] == (SIDES[title]["us"], "apply")
    assert value(game, answer) == expected


@pytest.mark.rule("fulda-gap", "8.3.1")
@pytest.mark.rule("montelimar", "8.3.1")
@pytest.mark.parametrize(("title", "chooser"), [(FG, "nato"), (MO, "german")])
def test_in_fulda_gap_a_defender_who_picks_a_column_gives_up_the_weapon(title, chooser):
    game = battle(title, A, X, them("Y", "10.11", **COLUMN), *armed())
    assert game.play("fire A at 10.11", "pick Y").asked[:2] == (chooser, "apply")


@pytest.mark.rule("fulda-gap", "8.3.1", "12.3")
def test_only_in_fulda_gap_may_a_deployed_hard_target_use_a_weapon():
    pieces = A, X | APC, armed()[0]
    assert value(battle(FG, *pieces), "fire A at 10.11", "apply Good") == 3
    assert value(battle(FG, *pieces), "fire A at 10.11", "pass") == 4
    assert value(battle(MO, *pieces), "fire A at 10.11") == 4


@pytest.mark.rule("fulda-gap", "8.3.1")
@pytest.mark.parametrize(("answer", "expected"), [("apply H", 2), ("pass", 4)])
def test_a_deployed_defender_may_add_a_hero(answer, expected):
    game = battle(FG, A, X, them("H", "10.11", **HERO, defense=-2))
    assert value(game, "fire A at 10.11", answer) == expected


@pytest.mark.rule("montelimar", "8.3.1", "14.2")
def test_a_hero_who_is_risked_counts_for_a_hard_target():
    game = battle(MO, A, X | APC, them("H", "10.11", **HERO, defense=-2))
    assert value(game, "fire A at 10.11", "use H") == 2


@pytest.mark.rule("fulda-gap", "8.3.2")
@pytest.mark.rule("montelimar", "8.3.2")
@both
def test_a_weapon_adds_its_value_and_changes_the_type_of_fire(title):
    gun = us("AT", "10.10", **WEAPON | {"fire": 2, "color": "blue"})
    game = battle(title, A, gun, X | APC).play("fire A using AT at 10.11", "roll 5")
    assert (game.step("hit", "fire value"), game.step("hit", "result")) == (6, "E")


@pytest.mark.rule("fulda-gap", "8.3.2")
@pytest.mark.rule("montelimar", "8.3.2")
@both
def test_a_weapon_needs_a_deployed_unit_of_its_formation(title):
    weapon, order = us("MG", "10.10", **WEAPON, formation="1"), "fire A using MG at 10.11"
    assert battle(title, A | {"formation": "2"}, weapon, X).refuses(order) == "8.3.2"
    assert battle(title, A | COLUMN | {"formation": "1"}, weapon, X).refuses(order) == "12.3"


@pytest.mark.rule("fulda-gap", "8.3.2")
@pytest.mark.rule("montelimar", "8.3.2")
def test_a_weapon_must_reach_the_target_or_in_montelimar_match_the_firer():
    short = us("MG", "10.10", **WEAPON | {"range": 1})
    assert value(battle(FG, A, short, X), "fire A using MG at 10.11") == 5
    assert battle(FG, A, short, them("X", "10.12")).refuses("fire A using MG at 10.12") == "8.3.2"
    assert battle(MO, A, short, X).refuses("fire A using MG at 10.11") == "8.3.2"


@pytest.mark.rule("montelimar", "8.3.2")
def test_the_best_leader_of_the_formation_adds_to_fire_even_in_column():
    leaders = [
        us(id, "10.10", **LEADER | {"fire": fire, "quality_bonus": 4 - fire}, formation=formation)
        for id, fire, formation in (("L1", 1, "1"), ("L2", 2, "1"), ("L3", 3, "2"))
    ]
    assert value(battle(MO, A | COLUMN | {"formation": "1"}, *leaders, X), "fire A at 10.11") == 6


@pytest.mark.rule("fulda-gap", "8.3.3")
@pytest.mark.rule("montelimar", "8.3.3")
@pytest.mark.parametrize(("title", "works", "worth"), [(FG, "trench", 2), (MO, "foxhole", 1)])
def test_markers_count_on_both_the_firer_and_the_target(title, works, worth):
    game = battle(title, A | {"pinned": True}, X, markers=[("10.11", "fortification", works)])
    assert value(game, "fire A at 10.11") == 4 - 3 - worth


@pytest.mark.rule("fulda-gap", "8.3.4")
@pytest.mark.rule("montelimar", "8.3.4")
@both
def test_up_to_two_deployed_stackmates_spend_an_action_to_add_one_each(title):
    mates = (us(id, "10.10") for id in "BCD")
    game = battle(title, A, *mates, us("E", "10.10", **COLUMN), X)
    assert game.refuses("fire A at 10.11 with B C D") == "8.3.4"
    assert game.refuses("fire A at 10.11 with E") == "8.3.4"
    assert game.refuses("fire E at 10.11 with A") == "8.3.4"
    assert value(game, "fire A at 10.11 with B C") == 6
    assert [game.trait("actions", id) for id in "ABCD"] == [1, 1, 1, 0]


@pytest.mark.rule("fulda-gap", "8.3.4")
@pytest.mark.rule("montelimar", "8.3.4")
def test_a_supporter_must_reach_the_target_or_in_montelimar_match_the_firer():
    short = us("B", "10.10", range=1)
    assert value(battle(FG, A, short, X), "fire A at 10.11 with B") == 5
    assert battle(FG, A, short, them("X", "10.12")).refuses("fire A at 10.12 with B") == "8.3.4"
    assert battle(MO, A, short, X).refuses("fire A at 10.11 with B") == "8.3.4"


@pytest.mark.rule("fulda-gap", "8.3.4", "14.0")
def test_a_leader_supports_the_fire_of_his_own_formation():
    leaders = (us(f"L{n}", "10.10", **LEADER | {"fire": 1}, formation=n) for n in "12")
    game = battle(FG, A | {"formation": "1"}, *leaders, X)
    assert game.refuses("fire A at 10.11 with L2") == "14.0"
    assert value(game, "fire A at 10.11 with L1") == 5


@pytest.mark.rule("fulda-gap", "8.3.5")
@pytest.mark.rule("montelimar", "8.3.5")
@pytest.mark.parametrize(
    ("title", "mode", "expected"), [(FG, "deployed", 1), (FG, "column", 4), (MO, "column", 1)]
)
def test_a_town_and_the_slope_up_to_it_give_cover(title, mode, expected):
    hill, slope = {"10.11": {"terrain": "town", "elevation": 2}}, [("10.10", "10.11", "slope")]
    game = battle(title, A, X | {"mode": mode}, hexes=hill, hexsides=slope)
    assert value(game, "fire A at 10.11") == expected


@pytest.mark.rule("fulda-gap", "8.3.6", "7.2")
@pytest.mark.rule("montelimar", "8.3.6", "7.2")
@both
def test_concentrated_fire_adds_one_and_costs_the_fire_zone(title):
    game = battle(title, A, us("B", "10.12", **COLUMN), OUR_HQ, X, ours=TWICE)
    assert game.refuses("fire B at 10.11 concentrated") == "8.3.6"
    assert value(game, "fire A at 10.11 concentrated") == 5
    assert game.refuses("fire A at 10.11") == "7.2"
    game.play("end", f"draw {SIDES[title]['us']}-command", "roll 0")
    assert game.trait("concentrated_fire", "10.10")
    assert value(game, "fire A at 10.11") == 4
    assert not game.trait("concentrated_fire", "10.10")


@pytest.mark.rule("fulda-gap", "8.3.7")
@pytest.mark.rule("montelimar", "8.3.7")
@both
@pytest.mark.parametrize(
    ("weather", "time", "expected"),
    [("rain", "0900", 3), ("clear", "night-1", 3), ("rain", "night-1", 2)],
)
def test_rain_and_night_each_take_one(title, weather, time, expected):
    assert value(battle(title, A, X, weather=weather, time=time), "fire A at 10.11") == expected


@pytest.mark.rule("fulda-gap", "8.3.7")
def test_thermals_add_one_in_place_of_both_and_nothing_by_day():
    pieces = A | {"thermal": True}, X
    assert value(battle(FG, *pieces, weather="rain", time="night-1"), "fire A at 10.11") == 5
    assert value(battle(FG, *pieces), "fire A at 10.11") == 4
