"""Where Fulda Gap's book gives a choice or makes an exception within the series' procedures."""

import csv
from functools import partial
from importlib.resources import files

import pytest
from support.css import COLUMN, GUN, HQ, LEADER, TANK, WEAPON, chit, division, fulda, nato, soviet

from hexledger.kernel.rules import Order

MARKED = [("10.11", "assault", "nato")]
SPENT = ("10.11", "no_opportunity_fire")


@pytest.mark.rule("fulda-gap", "9.4", "9.5", "14.1")
@pytest.mark.parametrize(
    ("answer", "bonus", "place"), [("use L", 1, "eliminated"), ("pass", 0, "10.07")]
)
def test_a_leader_is_at_risk_in_an_assault_only_if_he_is_used(answer, bonus, place):
    pieces = nato("A", "10.10"), nato("L", "10.07", **LEADER), soviet("S", "10.11")
    game = fulda(*pieces, markers=[*MARKED, SPENT])
    game.play("assault 10.11", "stand", answer, "roll 9", "roll 9")
    odds, marker, quality = -1, 5, 5
    assert game.step("assault", "attacker's modifiers") == odds + marker + quality + bonus
    assert game.place("L") == place


@pytest.mark.rule("fulda-gap", "6.3.2", "9.5")
def test_a_flamethrower_counts_across_a_steep_slope_that_it_cannot_be_carried_over():
    flame = nato("W", "10.10", flamethrower="yes", **WEAPON)
    game = fulda(
        nato("A", "10.10"),
        flame,
        soviet("S", "10.11"),
        hexsides=[("10.10", "10.11", "steep-slope")],
        markers=[*MARKED, SPENT],
    )
    assert (
        game.play("assault 10.11", "stand", "roll 0", "roll 0").step("assault", "flamethrower") == 3
    )


@pytest.mark.rule("fulda-gap", "9.1", "12.3")
def test_part_of_a_stack_may_take_a_weapon_as_it_advances():
    pieces = nato("A", "10.10"), nato("B", "10.10"), nato("W", "10.10", **WEAPON)
    game = fulda(*pieces, markers=MARKED).play("assault 10.11", "advance A taking W")
    assert [game.place(it) for it in "ABW"] == ["10.11", "10.10", "10.11"]


@pytest.mark.rule("fulda-gap", "8.4.1")
def test_a_leader_may_be_the_unit_that_is_lost_past_dg4():
    targets = soviet("S", "10.11", dg=4), soviet("L", "10.11", **LEADER)
    game = fulda(nato("A", "10.10"), *targets).play("fire A at 10.11", "roll 0", "lose L")
    assert (game.place("S"), game.place("L")) == ("10.11", "eliminated")


@pytest.mark.rule("fulda-gap", "4.2", "5.1.3")
def test_a_direct_command_may_be_spent_just_to_lift_a_fire_marker():
    funded = [division("nato", direct_commands=1)]
    game = fulda(nato("A", "10.11"), markers=[SPENT], divisions=funded, active="nato-command")
    game.play("activate A")
    assert not game.trait("no_opportunity_fire", "10.11")
    assert game.trait("direct_commands", "nato:nato") == 0


@pytest.mark.rule("fulda-gap", "8.3.6")
def test_a_direct_command_does_not_lift_concentrated_fire_under_the_chit_that_placed_it():
    pieces = nato("A", "10.10"), nato("B", "10.10"), soviet("S", "10.11")
    funded = [division("nato", direct_commands=2)]
    game = fulda(*pieces, divisions=funded, active="nato-command", radius=2)
    game.play("fire A at 10.11 concentrated", "roll 9", "build B foxhole", "end")
    assert game.trait("concentrated_fire", "10.10")


@pytest.mark.rule("fulda-gap", "21.3")
@pytest.mark.parametrize(("way", "cost"), [("road", 2), ("trail", 1), ("railroad", 1)])
def test_refugees_deny_nato_the_road_alone(way, cost):
    refugees = {"id": "R", "side": "neutral", "hex": "10.11", "type": "refugee"}
    ground = {"hexes": {"10.11": "woods"}, "hexsides": [("10.10", "10.11", way)]}
    game = fulda(nato("A", "10.10", **COLUMN), refugees, **ground).play("move A to 10.11")
    assert game.step("move", "left to A on entering 10.11") == str(5 - cost)


@pytest.mark.rule("fulda-gap", "2.0")
def test_a_unit_with_no_stripe_uses_the_weapon_of_any_formation_and_a_white_one_does_not():
    units = nato("Plain", "10.10"), nato("White", "10.10", formation="white")
    weapon = nato("W", "10.10", formation="red", **WEAPON)
    game = fulda(*units, weapon, soviet("S", "10.11"), width=0)
    assert game.fire_value("fire Plain using W at 10.11") == 4 + 1
    assert game.refuses("fire White using W at 10.11") == "8.3.2"


@pytest.mark.rule("fulda-gap", "8.0")
def test_two_units_in_a_hex_do_not_both_fire_as_their_second_action():
    ours = nato("A", "10.10"), nato("B", "10.10"), nato("HQ", "10.08", **HQ)
    funded = [division("nato", direct_commands=2)]
    game = fulda(*ours, soviet("S", "10.11"), divisions=funded, width=0)
    game.play("fire A at 10.11", "roll 9", "build B foxhole", "fire A at 10.11", "roll 9")
    assert game.refuses("fire B at 10.11") == "8.0"


@pytest.mark.rule("fulda-gap", "8.3.8", "8.4.5")
@pytest.mark.parametrize("choice", ["forced", "optional"])
def test_depleted_chobham_armor_stops_no_second_hit(choice):
    worn = nato("M1", "10.12", **TANK, chobham=True, chobham_depleted=True)
    game = fulda(soviet("T", "10.10", **TANK), worn, options={"fg-chobham-choice": choice}, width=0)
    assert game.play("fire T at 10.12", "roll 4").place("M1") == "eliminated"


@pytest.mark.rule("fulda-gap", "10.2.3")
def test_the_owner_loses_two_units_for_two_levels_past_dg4():
    stack = (nato(id, "10.10", dg=4) for id in "ABC")
    game = fulda(*stack, *(nato(id, "10.11", **COLUMN) for id in "DE"), width=0)
    game.play("move D E to 10.10", "end", "lose B", "lose D")
    assert [id for id in "ABCDE" if game.place(id) == "eliminated"] == ["B", "D"]


@pytest.mark.rule("fulda-gap", "12.1", "12.2")
def test_a_weapon_is_detached_over_a_stream_but_not_attached_over_one():
    """The way back is traced on foot, and the way out on wheels."""
    weapons = nato("Held", "10.10", **WEAPON), nato("Spare", "available", **WEAPON)
    stream = [("10.09", "10.10", "stream")]
    game = fulda(nato("A", "10.10"), nato("HQ", "10.08", **HQ), *weapons, hexsides=stream, width=0)
    assert game.refuses("attach Spare to 10.10") == "12.1"
    assert game.play("detach Held").place("Held") == "reallocating"


@pytest.mark.rule("fulda-gap", "12.2")
@pytest.mark.parametrize(("one_use", "box"), [("yes", "removed"), ("no", "depleted")])
def test_a_weapon_of_one_use_does_not_wait_for_resupply(one_use, box):
    weapon = nato("W", "10.10", one_use=one_use, depletes_at=8, **WEAPON)
    game = fulda(nato("A", "10.10"), weapon, soviet("S", "10.11"), width=0)
    assert game.play("fire A using W at 10.11", "roll 8").place("W") == box


def offered(game, verb, **picks):
    return list(game.game.question.form(verb).offers(Order(verb, picks), len(picks)))


def watching(side, enemy, **gun):
    """Woods hide 10.15 from the gun, which is in 10.10."""
    pieces = side("G", "10.10", **GUN, **gun), enemy("E", "10.13")
    return partial(fulda, *pieces, hexes={"10.14": "woods"}, width=1)


@pytest.mark.rule("fulda-gap", "11.2.1", "23.1", "27.3")
def test_mines_gas_and_the_corps_guns_are_offered_empty_hexes_after_the_enemys():
    corps, red = watching(nato, soviet, formation="V-Corps"), watching(soviet, nato)
    drawn = corps(chit("nato", "V-Corps", "cup"), phase="draw").play("draw V-Corps")
    for hexes in (
        offered(corps(), "scatter", gun=("G",)),
        offered(drawn, "bombard"),
        offered(red(chemicals_released=True), "gas", unit=("G",)),
    ):
        assert (hexes[0], "10.12" in hexes, "10.15" in hexes) == ("10.13", True, False)
    rifles = red(soviet("S", "10.08"), chemicals_released=True)
    assert {"10.05", "10.06"} & {*offered(rifles, "gas", unit=("S",))} == {"10.06"}


@pytest.mark.rule("fulda-gap", "27.1.1")
def test_a_nuclear_weapon_is_offered_every_hex_after_the_enemys():
    game = watching(nato, soviet)(phase="draw").play("draw politics", "roll 4")
    hexes = offered(game, "nuke")
    assert (hexes[0], len(hexes), len(set(hexes))) == ("10.13", 3 * 13, 3 * 13)


def test_hunfelds_weapons_arrive_with_their_formations():
    """Or a leader with no stripe could be given one while its regiment is still off the map."""
    sheet = files("hexledger.kernel.games.css.fulda_gap") / "data/hunfeld/pieces.csv"
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8").splitlines()))
    due = {it["formation"]: it["arrives"] for it in rows if it["type"] == "headquarters"}
    for it in (it for it in rows if it["kind"] == "weapon"):
        turn = due[it["formation"]]
        assert (it["hex"], it["arrives"]) == ("arriving" if turn else "available", turn)
