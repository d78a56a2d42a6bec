"""Fulda Gap 14 to 16 and 20: leaders, heroes, transport and the random events."""

import pytest
from support.css import (
    COLUMN,
    GUN,
    HERO,
    HQ,
    LEADER,
    TANK,
    WEAPON,
    chit,
    division,
    fulda,
    nato,
    soviet,
)

FUNDED = [division("nato", direct_commands=2)]


def quality(*leaders, **values):
    """The troop quality of an engineer in 10.10, in a division whose own is 5."""
    game = fulda(nato("E", "10.10", type="engineer", **values), *leaders)
    return game.play("mine E anti-tank", "roll 9").step("mines", "passes on at most")


@pytest.mark.rule("fulda-gap", "14.0", "14.1")
@pytest.mark.parametrize(("hex", "commands"), [("10.05", True), ("10.04", False)])
def test_a_leader_commands_five_hexes_whatever_is_between(hex, commands):
    game = fulda(
        nato("A", "10.10", **COLUMN),
        nato("L", hex, **LEADER),
        soviet("S", "10.07", fire=""),
        hexes={"10.08": "woods"},
        divisions=FUNDED,
    )
    game.play("smoke A at 10.11")
    if commands:
        assert game.play("move A to 11.10").trait("direct_commands", "nato:nato") == 1
    else:
        assert game.refuses("move A to 11.10") == "5.1.2"


@pytest.mark.rule("fulda-gap", "14.1")
def test_one_leader_of_its_own_within_five_hexes_adds_his_bonus():
    assert quality(nato("L", "10.05", **LEADER)) == 6
    assert quality(nato("L", "10.04", **LEADER)) == 5
    assert quality(nato("L", "10.09", **LEADER), nato("M", "10.11", **LEADER)) == 6
    assert quality(nato("L", "10.09", formation="2Bde", **LEADER), formation="1Bde") == 5


@pytest.mark.rule("fulda-gap", "14.0")
def test_a_leader_is_a_unit_that_moves_alone_and_adds_one_to_fire():
    leader = nato("L", "10.10", **LEADER | {"move": 5, "fire": 1, "color": "red"})
    pieces = nato("A", "10.10"), leader, soviet("S", "10.11", fire="")
    assert fulda(*pieces).play("move L to 10.08").place("L") == "10.08"
    game = fulda(*pieces).play("fire A at 10.11 with L", "roll 9")
    assert game.step("fire", "fire value") == 4 + 1


@pytest.mark.rule("fulda-gap", "14.2")
def test_a_leader_is_always_in_column():
    game = fulda(nato("L", "10.10", **LEADER))
    assert (game.trait("mode", "L"), game.refuses("deploy L")) == ("column", "6.0")


@pytest.mark.rule("fulda-gap", "14.2")
@pytest.mark.parametrize(
    ("values", "place"),
    [
        ({"replacement_bonus": 0}, "10.11"),
        ({"replacement_bonus": 0, "replaced": "yes"}, "eliminated"),
        ({}, "eliminated"),
    ],
)
def test_a_leader_has_at_most_one_replacement(values, place):
    leader = soviet("L", "10.11", armor="hard", **LEADER, **values)
    game = fulda(nato("T", "10.10", **TANK), leader).play("fire T at 10.11 target L", "roll 4")
    assert game.place("L") == place


@pytest.mark.rule("fulda-gap", "14.2")
def test_a_replacement_has_his_own_bonus():
    assert quality(nato("L", "10.09", replacement_bonus=0, replaced="yes", **LEADER)) == 5


@pytest.mark.rule("fulda-gap", "14.3")
def test_a_commissar_stays_in_a_hex_that_has_a_unit_left_and_it_is_not_pinned():
    pieces = soviet("A", "10.11", commissar=1), soviet("B", "10.11"), soviet("Far", "10.15")
    game = fulda(nato("N", "10.10"), *pieces).play("fire N at 10.11", "pick A", "roll 1")
    assert (game.place("A"), game.trait("commissar", "B")) == ("eliminated", 1)
    assert not game.trait("pinned", "B")


def event(number, *pieces):
    return fulda(*pieces, phase="draw").play("draw event", "roll 2", f"roll {number}")


@pytest.mark.rule("fulda-gap", "20.1")
def test_there_is_no_event_on_three():
    game = fulda(nato("A", "10.10"), phase="draw").play("draw event", "roll 3")
    assert (game.rulings("event")[-1].outcome, game.place("event")) == ("none", "played")


@pytest.mark.rule("fulda-gap", "15.1", "20.1")
@pytest.mark.parametrize(
    ("number", "side", "other"), [(0, "nato", "soviet"), (1, "soviet", "nato")]
)
def test_a_hero_arrives_and_clears_his_hex(number, side, other):
    shaken = {"dg": 3, "suppressed": "yes"}
    game = event(number, nato("nato-1", "10.05", **shaken), soviet("soviet-1", "10.15", **shaken))
    assert game.place(f"{side}-hero-1") == game.place(f"{side}-1")
    assert (game.trait("dg", f"{side}-1"), game.trait("suppressed", f"{side}-1")) == (0, False)
    assert game.trait("dg", f"{other}-1") == 3


@pytest.mark.rule("fulda-gap", "15.1")
def test_a_hero_inspires_his_own_hex_and_is_never_left_alone():
    assert quality(nato("H", "10.10", **HERO)) == 5 + 2
    assert quality(nato("B", "10.11"), nato("H", "10.11", **HERO)) == 5
    game = fulda(nato("A", "10.10", **COLUMN), nato("H", "10.10", **HERO))
    assert game.play("move A to 10.12").place("H") == "10.12"


@pytest.mark.rule("fulda-gap", "15.1")
@pytest.mark.parametrize(
    ("orders", "place"),
    [
        (["fire A at 10.11", "roll 0"], "eliminated"),
        (["fire A at 10.11", "roll 3"], "10.11"),
        (["shell G at 10.11", "roll 0"], "10.11"),
    ],
)
def test_a_hero_falls_to_a_zero_in_direct_fire(orders, place):
    defenders = soviet("S", "10.11"), soviet("H", "10.11", **HERO)
    game = fulda(nato("A", "10.10"), nato("G", "10.05", **GUN), *defenders)
    assert game.play(*orders).place("H") == place


@pytest.mark.rule("fulda-gap", "16.0")
def test_a_units_transport_is_its_column_side_and_is_chosen_before_it_acts():
    carriers = {"move": 8, "column_mobility": "tracked", "column_armor": "hard"}
    game = fulda(nato("A", "10.05", **carriers), nato("HQ", "11.09", **HQ), divisions=FUNDED)
    assert game.refuses("move A to 10.06") == "6.0"
    game.play("column A")
    assert game.refuses("move A to 10.06 10.07 10.08 10.09 10.10") == "6.0"  # Tracks pay 2 a hex.
    assert game.play("move A to 10.09").refuses("deploy A") == "6.0"


@pytest.mark.rule("fulda-gap", "20.1")
@pytest.mark.parametrize(
    ("number", "unit", "chooser", "marker"),
    [
        (2, nato, "soviet", "low_fuel"),
        (3, soviet, "nato", "low_fuel"),
        (4, nato, "soviet", "low_ammo"),
        (5, soviet, "nato", "low_ammo"),
    ],
)
def test_the_enemy_chooses_three_units_to_run_low(number, unit, chooser, marker):
    game = event(number, *(unit(id, f"10.1{n}") for n, id in enumerate("ABCD")))
    assert game.asked[0] == chooser
    game.play("starve A", "starve B", "starve D")
    assert [game.trait(marker, id) for id in "ABCD"] == [True, True, False, True]
    assert game.place("event") == "played"


@pytest.mark.rule("fulda-gap", "20.1")
def test_low_fuel_halves_movement_rounding_down():
    game = fulda(nato("A", "10.10", low_fuel="yes", **COLUMN))
    assert game.refuses("move A to 10.11 10.12 10.13") == "6.0"
    assert game.play("move A to 10.12").place("A") == "10.12"


@pytest.mark.rule("fulda-gap", "20.1")
def test_low_ammunition_takes_one_and_bars_support_concentration_and_reaction():
    low = nato("A", "10.10", low_ammo="yes"), nato("G", "10.05", low_ammo="yes", **GUN)
    mover = soviet("S", "10.11", **COLUMN)
    game = fulda(*low, nato("B", "10.10"), mover)
    assert game.refuses("fire A at 10.11 concentrated") == "20.1"
    assert game.refuses("fire B at 10.11 with A") == "20.1"
    assert game.play("fire A at 10.11", "roll 9").step("fire", "fire value") == 4 - 1
    assert game.play("shell G at 10.11", "roll 9").step("indirect fire", "fire value") == 4 - 1
    assert fulda(mover, *low).play("move S to 10.12").place("S") == "10.12"


@pytest.mark.rule("fulda-gap", "15.1")
def test_a_hero_falls_to_a_zero_in_opportunity_fire():
    game = fulda(nato("A", "10.10", **COLUMN), nato("H", "10.10", **HERO), soviet("S", "10.12"))
    game.play("move A to 10.09", "react S at 10.10", "roll 0")
    assert (game.place("A"), game.place("H")) == ("10.10", "eliminated")


@pytest.mark.rule("fulda-gap", "10.2.1")
def test_suppression_takes_one_from_troop_quality():
    game = fulda(nato("A", "10.10"), soviet("S", "10.11", suppressed="yes"))
    game.play("fire A at 10.11", "roll 1", "roll 0")
    assert game.step("rout check", "passes on at most") == 5 - 1 + 2  # The result is R**.


@pytest.mark.rule("fulda-gap", "8.4.3", "19.0")
def test_a_routed_unit_waits_on_its_divisions_display_for_that_divisions_chit():
    theirs = soviet("S", "10.11", **COLUMN), soviet("HQ", "10.15", **HQ)
    game = fulda(nato("A", "10.10"), *theirs, chit("soviet", "soviet", "cup"))
    assert game.play("fire A at 10.11", "roll 1", "roll 9").place("S") == "routed"
    assert game.play("end", "draw soviet", "return S at 10.14").place("S") == "10.14"


@pytest.mark.rule("fulda-gap", "15.1")
def test_a_hero_goes_with_the_last_unit_though_the_order_names_only_a_weapon():
    pieces = nato("W", "10.10", **WEAPON), nato("H", "10.10", **HERO)
    game = fulda(nato("A", "10.10", **COLUMN), *pieces, radius=2)
    assert game.play("move A taking W to 10.11").place("H") == "10.11"


@pytest.mark.rule("fulda-gap", "14.3")
def test_a_commissar_outlasts_the_purge_of_the_leader_that_he_was_with():
    game = event(7, soviet("L", "10.10", commissar=1, **LEADER), soviet("A", "10.12"))
    assert game.play("purge L").trait("commissar", "A") == 2


@pytest.mark.rule("fulda-gap", "15.1")
@pytest.mark.parametrize(("die", "place"), [(0, "eliminated"), (2, "available")])
def test_a_hero_falls_to_a_zero_though_it_routs_his_last_unit(die, place):
    theirs = soviet("T", "10.12", **TANK, **COLUMN), soviet("H", "10.12", **HERO)
    game = fulda(nato("A", "10.10", **TANK | {"range": 2}), *theirs, soviet("HQ", "10.15", **HQ))
    game.play("fire A at 10.12", f"roll {die}", "roll 9")
    assert (game.place("T"), game.place("H")) == ("routed", place)
