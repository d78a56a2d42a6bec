"""The worked examples of the Fulda Gap rulebook. Those on sight are in test_sight*.py."""

from fractions import Fraction

import pytest
from support.css import COLUMN, GUN, HERO, HQ, LEADER, TANK, WEAPON, division, fulda, nato, soviet

RED_FOUR = [division("soviet", troop_quality=4)]


@pytest.mark.rule("fulda-gap", "6.1")
def test_stacking_charges_the_excess_and_mixing_once():
    troops = [nato(f"T{n}", "10.12", division="11ACR", **COLUMN) for n in (1, 2, 3)]
    game = fulda(
        nato("A", "10.11", division="3AD", **COLUMN),
        nato("B", "10.10", division="8ID"),
        nato("Whiddon", "10.10", division="8ID", **LEADER),
        nato("MAW", "10.10", division="8ID", **WEAPON),
        nato("Driskill", "10.12", division="11ACR", **LEADER | {"move": 9}),
        *troops,
        divisions=[division("nato", "11ACR", direct_commands=4)],
    )
    game.play("move A to 10.10", "end")
    assert game.trait("dg", "B") == 1
    game.play("draw nato-command", "roll 0", "roll 0", "roll 0")
    game.play("move T1 T2 T3 Driskill to 10.10", "end")
    assert game.trait("dg", "B") == 3
    game.play("draw soviet-command", "end")
    assert game.trait("dg", "B") == 3


@pytest.mark.rule("fulda-gap", "6.2")
def test_disorganization_spreads_along_a_move():
    game = fulda(
        nato("B", "12.36", dg=1, move=18, **COLUMN),
        nato("A", "13.36", dg=3),
        nato("C", "15.35", dg=1),
        around="13.36",
    )
    game.play("move B to 13.36 14.35 15.35")
    assert game.place("B") == "15.35"
    assert [game.trait("dg", it) for it in "ABC"] == [3, 3, 3]


@pytest.mark.rule("fulda-gap", "6.3.2")
def test_a_ridge_marker_helps_across_the_slope_and_hurts_elsewhere():
    game = fulda(
        nato("C", "13.34", **TANK, **COLUMN),
        nato("A", "13.31"),
        nato("HQ", "13.37", **HQ),
        soviet("S", "13.32", color="white", fire=5),
        around="13.32",
        hexes={"13.32": {"elevation": 2}},
        hexsides=[("13.32", "13.33", "steep-slope")],
        divisions=[division("nato", direct_commands=1)],
    )
    game.play("move C to 13.33", "claim 13.32", "fire C at 13.32", "roll 9")
    assert game.step("fire", "fire value") == 6 - 2 - 1
    game.play("fire A at 13.32", "roll 9")
    assert game.step("fire", "fire value") == 4 + 2
    assert ("6.3.2", "firing from a claimed ridge", 1) in game.game.odds("fire S at 13.33").steps


def fire_example(**options):
    return fulda(
        nato("A/2/32", "40.26", **TANK),
        nato("HQ", "40.24", **HQ),
        soviet("3/3", "39.28"),
        soviet("3/1Tk", "39.28", **TANK, **COLUMN),
        soviet("2/1Tk", "40.28", **TANK, **COLUMN),
        soviet("3/1", "40.28", **COLUMN),
        around="40.27",
        hexes={"40.28": "village"},
        divisions=[division("nato", direct_commands=1), *RED_FOUR],
        options=options,
    )


@pytest.mark.rule("fulda-gap", "8.3.1", "8.3.5")
@pytest.mark.parametrize(("penalty", "value"), [("three", 1), ("two", 2)])
def test_fire_at_a_hex_by_the_rule_and_by_its_example(penalty, value):
    game = fire_example(**{"fg-range-penalty": penalty})
    game.play("fire A/2/32 at 40.28", "pick 3/1", "roll 9")
    assert game.step("fire", "fire value") == value


@pytest.mark.rule("fulda-gap", "8.4", "8.4.1")
@pytest.mark.parametrize(("die", "result"), [(0, "DG1+S"), (1, "R**"), (2, "DG1+R*"), (3, None)])
def test_the_results_of_the_fire_at_a_hex(die, result):
    game = fire_example(**{"fg-range-penalty": "two"})
    game.play("fire A/2/32 at 40.28", "pick 3/1", f"roll {die}")
    assert [it.outcome for it in game.rulings("hit")] == [result] * bool(result)


@pytest.mark.rule("fulda-gap", "8.0", "8.2", "5.3")
@pytest.mark.parametrize(("die", "result"), [(0, "R"), (1, "R*"), (2, "R"), (3, "R")])
def test_the_second_action_fires_at_the_tank(die, result):
    game = fire_example().play("fire A/2/32 at 40.28", "pick 3/1", "roll 9")
    game.play("fire A/2/32 at 39.28 target 3/1Tk", f"roll {die}")
    assert (game.step("hit", "fire value"), game.step("hit", "result")) == (3, result)
    assert game.trait("direct_commands", "nato:nato") == 0


def watched(start):
    return fulda(
        soviet("1Tk", start, **TANK, **COLUMN),
        soviet("3Tk", start, **TANK, **COLUMN),
        soviet("3/1", start),
        nato("D", "26.40", **TANK | {"range": 6}),
        around="26.40",
    )


@pytest.mark.rule("fulda-gap", "8.5", "7.2", "6.0")
def test_a_deployed_friend_screens_a_move_that_leaves_the_zone():
    game = watched("26.39").play("move 1Tk to 27.39 28.38 29.39")
    assert game.place("1Tk") == "29.39"
    assert game.play("move 3Tk to 25.40").asked == ("nato", "opportunity fire", "26.39")


@pytest.mark.rule("fulda-gap", "8.5")
def test_a_hex_has_one_opportunity_shot():
    game = watched("27.39").play("move 1Tk to 28.39", "react D at 27.39 target 1Tk", "roll 8")
    assert game.trait("no_opportunity_fire", "26.40")
    assert game.play("move 3Tk to 26.38").place("3Tk") == "26.38"


@pytest.mark.rule("fulda-gap", "8.6.1", "5.1.1", "5.1.2")
@pytest.mark.parametrize(
    ("chit", "guns"), [("2/3AD", []), ("2/8ID", ["MTR/1/68"]), ("3AD", ["A/40"])]
)
def test_who_may_fire_indirectly_under_each_chit(chit, guns):
    """The example works only if MTR/2/67 is of the 3rd Brigade, as its last paragraph has it."""
    game = fulda(
        nato("B/4/8", "21.40", division="3AD", formation="2/3AD"),
        nato("D/3/12", "22.40", division="8ID", formation="2/8ID"),
        nato("A/40", "22.49", division="3AD", formation="white", **GUN),
        nato("MTR/2/67", "21.49", division="3AD", formation="3/3AD", **GUN),
        nato("MTR/1/68", "23.49", division="8ID", formation="2/8ID", **GUN),
        soviet("3/1", "22.39"),
        around="22.44",
        active=chit,
    )
    every = ("A/40", "MTR/2/67", "MTR/1/68")
    assert [it for it in every if not game.objection(f"shell {it} at 22.39")] == guns


@pytest.mark.rule("fulda-gap", "8.6.2", "10.2.3")
def test_disorganization_and_then_a_barrage_halve_movement():
    barrage = [("10.10", "barrage", "medium")]
    leaving = fulda(nato("A", "10.10", dg=3, **COLUMN), markers=barrage)
    assert leaving.refuses("move A to 10.11 10.12") == "6.0"
    assert leaving.play("move A to 10.11").place("A") == "10.11"
    entering = fulda(nato("A", "10.09", dg=3, **COLUMN), markers=barrage)
    assert entering.refuses("move A to 10.10 10.11") == "6.0"


@pytest.mark.rule("fulda-gap", "9.1", "9.2", "9.4", "9.5", "15.1")
def test_the_assault_with_the_gun_that_its_example_forgets():
    """The example has 18 against 23. The rules add 2 for the gun, and 1 for the trench."""
    game = fulda(
        nato("A/6/77", "30.19", **TANK, **COLUMN),
        nato("C/6/77", "30.19", **COLUMN),
        *(nato(id, "30.20") for id in ("A/5/77", "A/4/8", "B/4/8")),
        *(nato(id, "29.21") for id in ("C/4/8", "D/4/8")),
        nato("4/29", "33.24", **GUN | {"fire": 5}),
        nato("Ldr", "31.22", **LEADER),
        soviet("1/1", "29.20"),
        soviet("3/1", "29.20"),
        soviet("2/1Tk", "29.20", **TANK),
        soviet("Hero", "29.20", **HERO),
        around="29.20",
        hexes={"29.20": "village"},
        markers=[("29.20", "fortification", "trench")],
        divisions=[division("nato", troop_quality=6, dispatch_points=1), *RED_FOUR],
    )
    game.play("storm 29.20 guns 4/29", "pick 1/1", "roll 8", "roll 9", "stand")
    assert game.trait("barrage", "29.20") == "heavy"
    game.play("react 1/1 at 30.20", "pick A/4/8", "roll 0", "pick 2/1Tk")
    game.play("use Ldr", "roll 5", "roll 9")
    assert game.step("assault", "attacker's modifiers") == 13 + 2
    assert game.step("assault", "defender's modifiers") == 14 + 1
    assert game.refuses("disorganize 30.20 1") == "9.4"
    game.play("disorganize 30.19 1")
    assert [game.trait("dg", it) for it in ("A/6/77", "C/4/8")] == [1, 3]
    assert game.place("Hero") == "eliminated"
    assert game.trait("dispatch_points", "nato:nato") == 0


def missile_example():
    return fulda(
        nato("AT/4/8", "12.16", missile="tow"),
        soviet("2/2", "12.15"),
        soviet("1/117", "14.14", **TANK),
        soviet("1/172", "14.15", **TANK | {"defense": -4}),
        around="13.15",
        markers=[("14.15", "illuminated")],
        divisions=RED_FOUR,
        time="night-1",
    )


@pytest.mark.rule("fulda-gap", "13.2", "17.1")
def test_a_missile_at_a_lit_tank():
    game = missile_example()
    assert game.refuses("launch AT/4/8 at 1/117") == "13.2"
    odds = game.game.odds("launch AT/4/8 at 1/172").outcomes
    assert (odds["eliminated"], odds["miss"]) == (Fraction(2, 10), Fraction(4, 10))
    game.play("launch AT/4/8 at 1/172")
    assert list(game.game.question.form("react").offers()) == ["2/2"]
    game.play("react 2/2 at 12.16", "roll 5", "roll 9")
    assert game.step("missile", "fire value") == 5
    assert game.trait("atgm_out", "AT/4/8")


@pytest.mark.rule("fulda-gap", "13.2")
def test_any_hit_on_the_firer_spoils_the_missile():
    game = missile_example().play(
        "launch AT/4/8 at 1/172", "react 2/2 at 12.16", "roll 4", "roll 0"
    )
    assert game.rulings("missile")[-1].outcome == "suppressed"
