"""Fulda Gap 22 to 25: the score's limits, the re-rolls, and what the special commands may do."""

import pytest
from support.css import COLUMN, GUN, HQ, TANK, chit, division, fulda, nato, soviet


def score(game):
    return game.trait("vp_nato"), game.trait("vp_soviet")


@pytest.mark.rule("fulda-gap", "24.1", "24.2")
@pytest.mark.parametrize(("before", "after"), [(28, (29, 5)), (29, (29, 4))])
def test_a_unit_is_a_point_and_past_29_it_comes_off_the_enemy(before, after):
    pieces = nato("A", "10.10", **TANK), soviet("T", "10.11", **TANK | {"defense": 0})
    game = fulda(*pieces, vp_nato=before, vp_soviet=5).play("fire A at 10.11 target T", "roll 4")
    assert score(game) == after


@pytest.mark.rule("fulda-gap", "24.1")
@pytest.mark.parametrize(
    ("points", "turns", "winner"),
    [((0, 29), 5, "soviet"), ((1, 29), 5, ""), ((28, 0), 5, ""), ((4, 3), 1, "nato")],
)
def test_29_to_0_wins_at_once_and_otherwise_the_higher_score_at_the_end(points, turns, winner):
    start = dict(zip(("vp_nato", "vp_soviet"), points, strict=True))
    ended = fulda(phase="end", rules={"turns": turns}, **start).game.board.ended
    assert (ended.winner if ended else "") == winner


def shot(**start):
    game = fulda(nato("A", "10.10"), soviet("S", "10.11"), **start)
    return game.play("fire A at 10.11", "roll 9")


@pytest.mark.rule("fulda-gap", "25.0")
def test_nato_chooses_first_and_both_may_re_roll_one_die():
    game = shot(bourbon=1, vodka=1)
    assert game.asked[:2] == ("nato", "reroll")
    assert game.play("reroll", "roll 0").asked[:2] == ("soviet", "reroll")
    game.play("reroll", "roll 3")
    assert game.step("fire", "die") == 3
    assert (game.trait("bourbon"), game.trait("vodka")) == (0, 0)


@pytest.mark.rule("fulda-gap", "25.0")
def test_a_marker_serves_once_a_roll_and_comes_back_each_turn():
    game = shot(bourbon=2).play("reroll", "roll 8")
    assert (game.step("fire", "die"), game.trait("bourbon")) == (8, 1)
    game = fulda(phase="end", time="0900", rules={"rerolls": 1})
    assert (game.trait("bourbon"), game.trait("vodka")) == (1, 1)


@pytest.mark.rule("fulda-gap", "22.0")
def test_the_advantage_gives_back_a_spent_drink_and_ends_with_the_phase():
    game = fulda(phase="draw", rules={"rerolls": 1}).play("draw ew", "roll 2")
    assert game.trait("bourbon") == 1
    assert fulda(phase="end", ew_advantage="nato").trait("ew_advantage") is None


@pytest.mark.rule("fulda-gap", "22.0")
def test_only_guns_in_range_answer_and_only_for_the_side_with_the_advantage():
    guns = soviet("S", "10.10", **GUN), nato("G", "10.04", **GUN)
    short = nato("Short", "10.16", **GUN | {"range": 5})
    game = fulda(*guns, short, ew_advantage="nato").play("shell S at 10.12", "roll 9")
    assert game.refuses("counter Short") == "22.0"
    game = fulda(*guns, ew_advantage="soviet").play("shell S at 10.12", "roll 9")
    assert game.asked[:2] == ("soviet", "activation")


@pytest.mark.rule("fulda-gap", "23.2", "23.3")
@pytest.mark.parametrize(("unit", "formation"), [(nato, "HSchB.53"), (soviet, "119ITR")])
def test_an_attached_formation_acts_on_its_own_chit_and_on_no_other_formations(unit, formation):
    pieces = unit("X", "10.10", formation=formation), unit("A", "10.12", formation="First")
    assert fulda(*pieces, active=formation).play("column X").trait("mode", "X") == "column"
    assert fulda(*pieces, active="First").refuses("column X") == "5.1.2"


@pytest.mark.rule("fulda-gap", "23.4")
def test_the_black_stripe_of_a_tank_battalion_mixes_with_no_regiment():
    pieces = (
        soviet("T", "10.10", formation="23ITB", command_cost=0, **TANK, **COLUMN),
        soviet("A", "10.11", formation="117"),
        soviet("HQ", "10.05", **HQ),
        chit("soviet", "23ITB", "removed"),
    )
    assert fulda(*pieces, active="117").refuses("move T to 10.11") == "5.1.2"
    assert fulda(*pieces).play("move T to 10.11", "end").trait("dg", "T") == 1
    funded = [division("soviet", dispatch_points=5)]
    game = fulda(*pieces, divisions=funded, phase="purchase", side="soviet")
    assert game.refuses("buy 23ITB") == "4.2"


@pytest.mark.rule("fulda-gap", "27.1.2", "29.6.5")
@pytest.mark.parametrize(("dice", "struck"), [([1], "10.10"), ([0, 4], "10.11")])
def test_a_bomb_of_either_size_scatters_only_on_zero(dice, struck):
    bomber = nato("B", "aircraft", type="aircraft", air_defense=9, nuclear_bomber="yes")
    game = fulda(bomber, phase="draw", first_nuclear_use="soviet").play("draw politics", "roll 4")
    game.play("nuke 10.10 by B large", *(f"roll {it}" for it in dice))
    assert (game.trait("fallout", struck), score(game)) == (True, (0, 4))


@pytest.mark.rule("fulda-gap", "21.1", "27.3")
def test_the_countermix_limits_refugees_and_gas():
    """Both limits are the stand-in 6."""
    crowd = (
        {"id": f"R{n}", "side": "neutral", "hex": "05.05", "type": "refugee", "kind": "other"}
        for n in range(6)
    )
    game = fulda(*crowd, soviet("S", "10.12"), hexes={"10.10": "town"}, phase="draw")
    assert game.play("draw refugee").place("refugee") == "played"
    clouds = [(f"15.0{n}", "chemical", "persistent") for n in range(4, 10)]
    game = fulda(soviet("G", "10.04", **GUN), markers=clouds, chemicals_released=True)
    assert game.refuses("gas G at 10.10") == "27.3"


@pytest.mark.rule("fulda-gap", "22.0")
def test_the_answer_comes_after_the_barrage_has_fallen():
    game = fulda(soviet("S", "10.10", **GUN), nato("G", "10.04", **GUN), ew_advantage="nato")
    game.play("shell S at 10.04", "roll 8")
    assert (game.asked[1], game.trait("barrage", "10.04")) == ("counter", "medium")


@pytest.mark.rule("fulda-gap", "10.2.3", "24.2")
def test_a_unit_with_no_movement_points_left_cannot_exit():
    slow = soviet("S", "10.10", move=1, dg=3, mode="column")
    assert fulda(slow, markers=[("10.10", "exit")]).refuses("exit S") == "10.2.3"


@pytest.mark.rule("fulda-gap", "27.4")
@pytest.mark.parametrize(("gas", "masked"), [("10.11", True), ("10.12", False)])
def test_a_reinforcement_that_is_placed_next_to_gas_is_protected(gas, masked):
    markers = [("10.10", "entry", "nato"), (gas, "chemical", "persistent")]
    game = fulda(
        nato("A", "arriving", arrives=1, enters="10.10"), markers=markers, phase="purchase"
    )
    assert (game.place("A"), game.trait("nbc_protect", "A")) == ("10.10", masked)
