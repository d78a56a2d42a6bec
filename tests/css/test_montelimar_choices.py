"""Montélimar: what a side may choose in a shot or a move, and who may not."""

import pytest
from support.css import (
    COLUMN,
    GUN,
    HERO,
    HQ,
    LEADER,
    TANK,
    WEAPON,
    allied,
    division,
    german,
    montelimar,
)
from support.montelimar import event

PANZER = german("P", "10.11", **TANK | {"defense": 0})
PLANE = {"id": "F", "side": "allied", "hex": "available", "type": "aircraft", "fire": 6}


def row_read(game, kind):
    """The blue row against hard targets is the only one that the book gives."""
    return "yellow" if "charts/combat" in game.rulings(kind)[-1].stand_ins else "blue"


@pytest.mark.rule("montelimar", "8.1")
@pytest.mark.parametrize(("word", "row"), [("", "blue"), (" explosive", "yellow")])
def test_white_fire_at_a_hard_target_is_armor_piercing_or_high_explosive(word, row):
    game = montelimar(allied("T", "10.10", **TANK), PANZER)
    assert row_read(game.play(f"fire T at 10.11 target P{word}", "roll 6"), "fire") == row
    game = montelimar(PANZER | COLUMN, allied("T", "10.10", **TANK))
    game.play("move P to 10.12", f"react T at 10.11{word}", "roll 6")
    assert row_read(game, "opportunity fire") == row


@pytest.mark.rule("montelimar", "8.1", "16.2.2")
def test_a_white_air_marker_has_the_same_choice():
    funds = [division("allied", direct_commands=1)]
    game = montelimar(allied("A", "05.05"), PLANE, PANZER, divisions=funds)
    armor_piercing = game.game.odds("strike F at 10.11 target P").outcomes
    assert game.game.odds("strike F at 10.11 target P explosive").outcomes != armor_piercing
    game.play("strike F at 10.11 target P", "roll 4")
    assert game.place("P") == "eliminated"


@pytest.mark.rule("montelimar", "8.1")
def test_only_white_fire_has_that_choice():
    game = montelimar(allied("T", "10.10", color="blue"), PANZER)
    assert game.refuses("fire T at 10.11 target P explosive") == "8.1"


@pytest.mark.rule("montelimar", "6.2.2", "12.2")
def test_a_unit_may_abandon_a_weapon_to_cross_a_ridge():
    stack = allied("A", "10.10", **COLUMN), allied("L", "10.10", **LEADER)
    pieces = *stack, allied("W", "10.10", **WEAPON), allied("HQ", "10.08", **HQ)
    game = montelimar(*pieces, width=0, hexsides=[("10.10", "10.11", "ridge")])
    assert game.refuses("move A to 10.11") == "6.2.2"
    game.play("move A unladen to 10.11")
    assert [game.place(it) for it in "ALW"] == ["10.11", "10.11", "reallocating"]


@pytest.mark.rule("montelimar", "8.3.6")
@pytest.mark.parametrize(("name", "refusal"), [("36ID", None), ("Sudre", "8.3.6")])
def test_french_guns_do_not_fire_for_effect(name, refusal):
    game = montelimar(allied("G", "10.08", **GUN, division=name), german("X", "10.11"))
    assert game.objection("shell G at 10.11 concentrated") == refusal


@pytest.mark.rule("montelimar", "18.0")
def test_no_smoke_is_fired_from_a_reinforcement_hex():
    game = montelimar(allied("A", "10.10"), markers=[("10.10", "entry", "allied")])
    assert game.refuses("smoke A at 10.11") == "18.0"


@pytest.mark.rule("montelimar", "8.7.5", "23.2")
def test_an_ambush_forces_active_guns_next_to_it_into_column():
    mover = german("M", "10.09", **COLUMN, division="1")
    guns = german("G", "10.12", **GUN, division="2")
    kampfgruppe = {"id": "KG", "side": "german", "hex": "cup", "type": "chit", "division": "1"}
    pieces = mover, guns, kampfgruppe | {"chit": "kampfgruppe"}, allied("A", "04.04")
    game = montelimar(*pieces, phase="draw", rules={"ambushes": 1})
    game.play("draw KG", "gather 10.11", "move M to 10.10", "ambush ambush-1 at 10.11", "roll 0")
    assert game.trait("mode", "G") == "column"


@pytest.mark.rule("montelimar", "14.2", "20.0")
def test_a_hero_is_placed_on_the_unit_that_his_owner_names():
    game = event(4, allied("A", "10.10", formation="E"), allied("B", "10.10", formation="F"))
    assert game.play("join B").trait("formation", "allied-hero-1") == "F"


@pytest.mark.rule("montelimar", "8.3.2")
@pytest.mark.parametrize(("formation", "asked"), [("F", "use"), ("E", "roll")])
def test_a_hero_adds_only_to_the_fire_of_his_own_formation(formation, asked):
    hero = allied("H", "10.10", **HERO | {"fire": 1, "formation": formation})
    game = montelimar(allied("A", "10.10", formation="F"), hero, german("G", "10.11"))
    assert game.play("fire A at 10.11").asked[1] == asked
