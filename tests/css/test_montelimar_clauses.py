"""Montélimar: the lesser clauses of rules whose main case is tested with its chapter."""

import pytest
from support.css import (
    COLUMN,
    GUN,
    HQ,
    LEADER,
    TRUCK,
    WEAPON,
    allied,
    chit,
    division,
    german,
    montelimar,
)
from support.montelimar import EVACUEES, event


@pytest.mark.rule("montelimar", "8.7.3", "17.1")
def test_the_wind_puts_out_illumination_rounds():
    lit = [("10.10", "illuminated")]
    game = montelimar(allied("A", "05.05"), markers=lit, phase="draw", time="night-1")
    assert game.trait("illuminated", "10.10")
    assert not game.play("draw wind").trait("illuminated", "10.10")


@pytest.mark.rule("montelimar", "23.0", "23.2")
def test_an_ambush_is_of_the_ffi_and_is_activated_as_they_are():
    pieces = allied("A", "05.05"), allied("X", "10.10", ambush=True)
    funds = [division("allied", direct_commands=3)]
    assert montelimar(*pieces, divisions=funds).refuses("build X foxhole") == "23.1"
    game = montelimar(*pieces, divisions=funds, active="allied-command").play("build X foxhole")
    assert game.trait("direct_commands", "allied:allied") == 3 - 2


@pytest.mark.rule("montelimar", "22.3", "27.3")
def test_only_units_score_for_leaving_and_not_what_goes_with_them():
    riding = german("T", "10.10", **TRUCK), german("G", "10.10", carried_by="T")
    baggage = german("W", "10.10", **WEAPON), german("L", "10.10", **LEADER)
    game = montelimar(*riding, *baggage, markers=[("10.09", "exit")], rules={"points-per-exit": 1})
    game.play("move T to 10.09")
    assert ({game.place(it) for it in "TGWL"}, game.trait("vp_german")) == ({"removed"}, 1)


@pytest.mark.rule("montelimar", "12.2")
@pytest.mark.parametrize(
    ("stripe", "place"), [("F", "reallocating"), ("white", "reallocating"), ("E", "removed")]
)
def test_a_broken_weapon_is_traced_to_its_own_formation_or_its_division(stripe, place):
    own = allied("A", "10.10", formation="F"), allied("W", "10.10", **WEAPON, formation="F")
    staff = allied("HQ", "10.06", **HQ, formation=stripe)
    game = montelimar(*own, staff, german("G", "10.12", range=1))
    assert game.play("fire A using W at 10.12", "roll 9").place("W") == place


@pytest.mark.rule("montelimar", "5.2", "8.3.4")
def test_a_unit_that_adds_to_fire_has_used_its_action():
    pieces = allied("A", "10.10"), allied("B", "10.10"), allied("HQ", "10.09", **HQ | COLUMN)
    game = montelimar(
        *pieces, german("G", "10.12"), divisions=[division("allied", direct_commands=1)]
    )
    game.play("fire A at 10.12 with B", "roll 9", "build B foxhole")
    assert game.trait("direct_commands", "allied:allied") == 0


@pytest.mark.rule("montelimar", "7.0", "17.0")
@pytest.mark.parametrize(("lit", "refusal"), [([], "7.0"), ([("10.12", "illuminated")], None)])
def test_a_hex_in_range_must_also_be_seen_in_the_dark(lit, refusal):
    game = montelimar(allied("A", "10.10"), german("G", "10.12"), markers=lit, time="night-1")
    assert game.objection("fire A at 10.12") == refusal


@pytest.mark.rule("montelimar", "8.3.6")
def test_guns_that_fire_for_effect_keep_their_marker_when_next_activated():
    marked = [("10.10", "concentrated_fire"), ("10.10", "registered_on", "10.14")]
    pieces = allied("A", "10.10", **GUN), chit("allied", "allied", "cup")
    game = montelimar(*pieces, markers=marked, phase="draw").play("draw allied")
    assert game.trait("concentrated_fire", "10.10")
    assert not game.play("lift A").trait("concentrated_fire", "10.10")


LATE = {"division": "Butler", "arrives": 2, "enters": "10.04"}
MAQUIS = allied("F", "10.10", division="Butler", ffi=True), allied("B", "arriving", **LATE)


@pytest.mark.rule("montelimar", "18.0", "23.1")
def test_the_ffi_give_butler_no_chit_or_dispatch_roll_before_it_enters():
    def position(turn):
        return montelimar(*MAQUIS, allied("A", "10.12"), phase="purchase", turn=turn, width=1)

    assert position(1).asked[1] == "roll"  # With nothing to buy, the purchases end by themselves.
    game = position(2).play("buy Butler", "roll 0")
    assert [it.subject for it in game.rulings("dispatch points")] == ["allied:allied"]
    assert game.place("B") == "10.04"


@pytest.mark.rule("montelimar", "20.0")
def test_lone_ffi_may_have_a_hero_but_are_no_american_division():
    assert event(7, *MAQUIS, width=1).trait("troop_quality", "allied:Butler") == 5
    assert event(4, *MAQUIS, width=1).place("allied-hero-1") == "10.10"


@pytest.mark.rule("montelimar", "18.0")
def test_an_evacuation_marker_gives_a_division_no_chit_before_it_enters():
    late = german("G", "arriving", **LATE | {"division": "189"})
    pieces = german("A", "10.12"), late, german("E", "10.10", **EVACUEES, division="189")
    funds = [division("german", it, dispatch_points=2) for it in ("german", "189")]
    game = montelimar(*pieces, divisions=funds, phase="purchase", side="german", width=1)
    assert game.refuses("buy 189") == "18.0"
