"""Montélimar 24.0, 27.1, 27.4 and 28.0: Kampfgruppen, the score, and bourbon and cognac."""

import pytest
from support.css import COLUMN, HALFTRACK, HQ, allied, chit, division, german, montelimar


def kampfgruppe(box="cup"):
    return chit("german", "KG", box, chit="kampfgruppe")


@pytest.mark.rule("montelimar", "24.0")
def test_a_kampfgruppe_is_bought_as_a_formation_chit_is():
    def position(phase, **display):
        funds = [division("german", dispatch_points=2, **display)]
        pieces = german("G", "10.10"), kampfgruppe("chits")
        return montelimar(*pieces, divisions=funds, phase=phase, side="german")

    assert position("purchase").play("buy KG").trait("dispatch_points", "german:german") == 1
    assert position("draw").play("play KG").trait("dispatch_points", "german:german") == 0
    assert position("purchase", troop_quality=3).refuses("buy KG") == "19.2"


@pytest.mark.rule("montelimar", "24.0")
def test_a_kampfgruppe_of_two_divisions_pays_for_mixing_only_when_the_hex_changes():
    game = montelimar(
        german("A", "10.10", formation="110", **COLUMN),
        german("B", "10.11", division="338"),
        german("C", "10.15", formation="110", **COLUMN),
        kampfgruppe(),
        chit("german", "110", "cup"),
        phase="draw",
    )
    game.play("draw KG", "gather 10.10", "move A to 10.11", "end", "draw allied-command", "end")
    assert game.trait("dg", "B") == 0
    assert game.play("draw 110", "move C to 10.11", "end").trait("dg", "B") == 1


def kill(*targets, **position):
    firer = allied("A", "10.11", fire=8, color="white")
    game = montelimar(firer, *targets, **position)
    return game.play("fire A at 10.10", "roll 8")


@pytest.mark.rule("montelimar", "27.1")
@pytest.mark.parametrize(("before", "after"), [(26, (29, 9)), (28, (29, 7)), (29, (29, 6))])
def test_points_past_29_come_off_the_opponents(before, after):
    rules = {"points-per-unit": 3}
    game = kill(german("G", "10.10"), rules=rules, vp_allied=before, vp_german=9)
    assert (game.trait("vp_allied"), game.trait("vp_german")) == after


@pytest.mark.rule("montelimar", "27.1")
@pytest.mark.parametrize(("theirs", "over"), [(0, True), (1, False)])
def test_29_points_to_none_wins_at_once(theirs, over):
    ended = kill(german("G", "10.10"), vp_allied=28, vp_german=theirs).game.board.ended
    assert (ended and ended.winner) == ("allied" if over else None)


@pytest.mark.rule("montelimar", "27.1", "27.4")
def test_a_headquarters_scores_though_it_goes_to_the_routed_box():
    game = kill(german("HQ", "10.10", **HQ))
    assert (game.place("HQ"), game.trait("vp_allied")) == ("routed", 1)


@pytest.mark.rule("montelimar", "27.4")
def test_only_german_units_score_when_eliminated():
    game = kill(german("T", "10.10", **HALFTRACK), german("G", "10.10", carried_by="T"))
    assert (game.place("T"), game.trait("vp_allied")) == ("eliminated", 1)
    game = montelimar(german("G", "10.11", fire=8, color="yellow"), allied("A", "10.10"))
    game.play("fire G at 10.10", "roll 8")
    assert (game.place("A"), game.trait("vp_german")) == ("eliminated", 0)


@pytest.mark.rule("montelimar", "27.4")
@pytest.mark.parametrize(("points", "winner"), [(5, "german"), (6, "allied")])
def test_the_germans_win_a_tie(points, winner):
    start = {"phase": "end", "vp_allied": points, "vp_german": 5}
    game = montelimar(allied("A", "10.10"), rules={"turns": 1}, **start)
    assert game.game.board.ended.winner == winner


@pytest.mark.rule("montelimar", "28.0")
def test_each_side_may_re_roll_one_die_once_and_the_american_chooses_first():
    game = montelimar(german("G", "10.11"), allied("A", "10.10"), bourbon=1, cognac=1)
    assert game.play("fire G at 10.10", "roll 0").asked[:2] == ("allied", "reroll")
    assert game.play("reroll", "roll 9").asked[:2] == ("german", "reroll")
    assert game.play("reroll", "roll 8").asked[1] == "activation"
    assert (game.step("fire", "die"), game.trait("bourbon"), game.trait("cognac")) == (8, 0, 0)


@pytest.mark.rule("montelimar", "28.0")
@pytest.mark.parametrize(("time", "drinks"), [("0700", 1), ("0900", 0)])
def test_the_drinks_come_back_at_0700(time, drinks):
    start = {"phase": "preparation", "turn": 2, "time": time}
    game = montelimar(allied("A", "10.10"), rules={"rerolls": 1}, **start)
    game.play(*["roll 0"] * (time == "0700"))
    assert (game.trait("bourbon"), game.trait("cognac")) == (drinks, drinks)


@pytest.mark.rule("montelimar", "27.1")
@pytest.mark.parametrize(("ours", "theirs"), [("10.08", "10.12"), ("10.12", "10.08")])
def test_a_hex_check_brings_29_to_none_whatever_the_order_of_the_hexes(ours, theirs):
    # Red is worth 2 to the Allies and 1 to the Germans, who start with 1.
    markers = [(it, "victory_hex", "red") for it in (ours, theirs)]
    start = {"phase": "end", "vp_allied": 29, "vp_german": 1, "rules": {"hex-check-every": 1}}
    game = montelimar(allied("A", ours), german("G", theirs), markers=markers, **start)
    assert (game.trait("vp_german"), bool(game.game.board.ended)) == (0, True)
