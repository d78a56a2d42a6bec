"""Fulda Gap 13. The TOW's 7 is the book's, and the other figures are the chart's stand-ins."""

import pytest
from support.css import COLUMN, HQ, TANK, WEAPON, division, fulda, nato, soviet

MISSILE = {**WEAPON, "fire": "", "missile": "tow"}
STREAM = [("10.08", "10.09", "stream")]


def range_five(*more, missile="tow", firer=(), target=(), **how):
    """A launcher in 10.05, and a tank in 10.10 whose gun does not reach back."""
    tank = soviet("T", "10.10", **TANK | {"range": 1} | dict(target))
    return fulda(nato("A", "10.05", missile=missile, **dict(firer)), tank, *more, **how)


@pytest.mark.rule("fulda-gap", "13.1", "13.2")
@pytest.mark.parametrize("missile", ["dragon", "hot", "tow", "milan", "spigot", "spiral"])
def test_every_missile_but_the_hellfire_is_on_a_wire(missile):
    def duel(**how):
        return fulda(nato("A", "10.08", missile=missile), soviet("T", "10.10", **TANK), **how)

    assert duel(hexsides=STREAM).refuses("launch A at T") == "13.2"
    assert duel().play("launch A at T").asked[:2] == ("soviet", "canister")


@pytest.mark.rule("fulda-gap", "13.1")
def test_only_a_unit_or_weapon_with_a_missile_launches():
    game = range_five(nato("W", "10.05", **MISSILE), nato("MG", "10.05", **WEAPON), missile="")
    assert game.refuses("launch A at T") == game.refuses("launch A using MG at T") == "13.1"
    assert game.play("launch A using W at T", "roll 6").place("T") == "eliminated"


@pytest.mark.rule("fulda-gap", "13.2")
def test_a_missile_has_a_least_and_a_greatest_range_and_needs_a_hard_target():
    tanks = (soviet(f"T{n}", f"10.{4 + n:02}", **TANK) for n in (1, 2, 7, 8))
    game = fulda(nato("A", "10.04", missile="tow"), *tanks, soviet("I", "12.04"))
    assert {game.refuses(f"launch A at {it}") for it in ("T1", "T8", "I")} == {"13.2"}
    assert game.game.question.form("launch").example() == "launch A at T2"
    assert game.play("launch A at T7").rulings("launch")


@pytest.mark.rule("fulda-gap", "13.2")
@pytest.mark.parametrize(("defense", "value"), [(-4, 5), (-3, 6), (0, 7)])
def test_only_half_the_defense_counts_against_a_missile(defense, value):
    game = range_five(
        firer={"dg": 3},
        target={"defense": defense},
        markers=[("10.10", "fortification", "trench")],
    )
    assert game.play("launch A at T", "roll 8").step("missile", "fire value") == value


@pytest.mark.rule("fulda-gap", "13.1", "13.2")
@pytest.mark.parametrize(("formation", "spots"), [("1Bde", True), ("2Bde", False)])
def test_a_hellfire_is_spotted_by_its_formation_crosses_water_and_draws_no_fire(formation, spots):
    game = range_five(
        nato("Eyes", "11.10", formation=formation),
        soviet("Near", "10.04"),
        missile="hellfire",
        firer={"formation": "1Bde"},
        hexes={"10.07": "woods"},
        hexsides=STREAM,
    )
    if spots:
        assert game.play("launch A at T", "roll 4").place("T") == "eliminated"
    else:
        assert game.refuses("launch A at T") == "13.2"


@pytest.mark.rule("fulda-gap", "13.2")
def test_a_wire_needs_the_firers_own_sight():
    game = range_five(nato("Eyes", "11.10"), hexes={"10.07": "woods"})
    assert game.refuses("launch A at T") == "13.2"


@pytest.mark.rule("fulda-gap", "13.2")
@pytest.mark.parametrize(
    ("hex", "sides", "bank", "crosses"),
    [
        ("10.08", {"10.07": "left", "10.09": "right"}, "left", True),
        ("10.08", {"10.07": "left", "10.09": "left"}, "left", False),
        ("10.10", {"10.09": "left"}, "right", True),
        ("10.10", {"10.09": "left"}, "left", False),
    ],
)
def test_a_wire_does_not_cross_the_river_inside_a_hex(hex, sides, bank, crosses):
    game = range_five(
        target={"bank": bank},
        hexes={hex: {"features": "split-river"}},
        hexsides=[(hex, it, f"{shore}-bank") for it, shore in sides.items()],
    )
    assert (not game.game.question.form("launch").example()) == crosses


@pytest.mark.rule("fulda-gap", "13.2")
@pytest.mark.parametrize(("die", "value"), [(5, 6 - 4), (6, 6)])
def test_a_canister_needs_a_check_takes_four_and_replaces_the_tanks_shot(die, value):
    game = range_five(target={"range": 5})
    game.play("launch A at T", "canister 10.09", f"roll {die}", "roll 8")
    assert game.step("missile", "fire value") == value
    assert game.trait("canister_out", "T") == (die == 5)
    assert not game.trait("smoke_discharged", "10.09")


@pytest.mark.rule("fulda-gap", "13.2")
@pytest.mark.parametrize("target", [{"canister_out": "yes"}, {"armor": "hard"}])
def test_only_a_tank_with_a_canister_left_makes_smoke(target):
    game = range_five(target={"range": 5, **target}).play("launch A at T")
    assert game.game.question.form("react")


@pytest.mark.rule("fulda-gap", "13.2")
@pytest.mark.parametrize(("die", "place"), [(7, "10.05"), (8, "depleted")])
def test_a_launcher_is_depleted_on_its_number(die, place):
    game = range_five(nato("W", "10.05", depletes_at=8, **MISSILE), missile="")
    assert game.play("launch A using W at T", f"roll {die}").place("W") == place


@pytest.mark.rule("fulda-gap", "13.2")
def test_a_unit_is_out_of_missiles_on_a_nine():
    assert not range_five().play("launch A at T", "roll 8").trait("atgm_out", "A")
    assert range_five().play("launch A at T", "roll 9").trait("atgm_out", "A")
    assert range_five(firer={"atgm_out": "yes"}).refuses("launch A at T") == "13.2"


@pytest.mark.rule("fulda-gap", "8.3.6", "12.3")
def test_no_missile_follows_concentrated_fire_or_leaves_a_weapon_in_column():
    funded = [division("nato", direct_commands=1)]
    game = range_five(nato("HQ", "10.04", **HQ), soviet("I", "11.05"), divisions=funded)
    assert game.play("fire A at 11.05 concentrated", "roll 9").refuses("launch A at T") == "8.3.6"
    game = range_five(nato("W", "10.05", **MISSILE), firer=COLUMN)
    assert game.refuses("launch A using W at T") == "12.3"


@pytest.mark.rule("fulda-gap", "2.0", "13.2")
def test_a_missile_does_not_use_up_the_ammunition_of_the_units_guns():
    game = range_five(firer={"depletes_at": 7}).play("launch A at T", "roll 8")
    assert not game.trait("low_ammo", "A")


@pytest.mark.rule("fulda-gap", "13.2")
def test_a_launcher_of_one_use_is_gone_after_it():
    game = range_five(nato("W", "10.05", one_use="yes", **MISSILE), missile="")
    assert game.play("launch A using W at T", "roll 8").place("W") == "removed"


@pytest.mark.rule("fulda-gap", "13.2")
@pytest.mark.parametrize(("die", "value"), [(5, 4 + 1), (6, 4)])
def test_a_unit_that_adds_to_fire_at_a_launcher_needs_a_check_of_its_own(die, value):
    game = range_five(soviet("I", "10.04"), soviet("J", "10.04"))
    game.play("launch A at T", "react I at 10.05 with J", "roll 5", f"roll {die}", "roll 9")
    assert game.step("opportunity fire", "fire value") == value


@pytest.mark.rule("fulda-gap", "8.4", "13.2")
def test_a_launcher_with_no_depletion_number_breaks_on_a_nine():
    game = range_five(nato("W", "10.05", **MISSILE), nato("HQ", "10.04", **HQ), missile="")
    assert game.play("launch A using W at T", "roll 9").place("W") == "reallocating"
