"""Both books on the fire roll, its results, rout, and opportunity fire.

The red row at a hex begins DG1+S, R**, DG1+R*, DG1, DG1+R. The blue row at a hard target begins
R, R*, R, R, E.
"""

import pytest
from support.css import COLUMN, GUN, HQ, LEADER, TANK, WEAPON
from support.css_combat import FG, MO, SIDES, battle, both, status, them, us

A, X, T = us("A", "10.10"), them("X", "10.11"), us("T", "10.10", **TANK)
APC = X | {"armor": "hard"}
OUR_HQ, THEIR_HQ = us("HQ", "10.07", **HQ), them("Staff", "10.13", **HQ)
FIRE = "fire A at 10.11"


@pytest.mark.rule("fulda-gap", "8.4")
@pytest.mark.rule("montelimar", "8.4")
@both
@pytest.mark.parametrize(
    ("fire", "defense", "die", "hits"),
    [(3, 0, 3, True), (3, 0, 4, False), (1, -4, 0, True), (12, 0, 9, False)],
)
def test_a_roll_hits_up_to_the_value_and_always_on_0_and_never_on_9(
    title, fire, defense, die, hits
):
    game = battle(title, A | {"fire": fire}, X | {"defense": defense}).play(FIRE, f"roll {die}")
    assert game.trait("dg", "X") == hits


@pytest.mark.rule("fulda-gap", "8.4")
@pytest.mark.rule("montelimar", "8.4")
@both
@pytest.mark.parametrize(("die", "place"), [(8, "10.10"), (9, "reallocating")])
def test_a_nine_breaks_the_weapon(title, die, place):
    game = battle(title, A, us("MG", "10.10", **WEAPON), OUR_HQ, X)
    assert game.play("fire A using MG at 10.11", f"roll {die}").place("MG") == place


@pytest.mark.rule("fulda-gap", "8.4.1")
@pytest.mark.rule("montelimar", "8.5")
@both
def test_disorganization_and_suppression_fall_on_the_whole_hex(title):
    game = battle(title, A, X | {"dg": 1}, them("Y", "10.11", dg=1)).play(FIRE, "pick X", "roll 0")
    assert status(game, "X") == status(game, "Y") == (2, "suppressed")


@pytest.mark.rule("fulda-gap", "8.4.1", "8.4.4")
@pytest.mark.rule("montelimar", "8.5")
@both
def test_past_dg4_the_defender_chooses_a_unit_to_lose(title):
    game = battle(title, A, X | {"dg": 4}, them("Y", "10.11", dg=4)).play(FIRE, "pick X", "roll 3")
    assert game.asked[:2] == (SIDES[title]["them"], "lose")
    assert (game.play("lose Y").place("Y"), status(game, "X")) == ("eliminated", (4, ""))


@pytest.mark.rule("fulda-gap", "8.4.1")
@pytest.mark.rule("montelimar", "8.5")
@both
def test_disorganization_comes_before_the_rout_check(title):
    """DG3 takes 1 from troop quality, so that a 5 fails."""
    game = battle(title, A, X | {"dg": 2}).play(FIRE, "roll 4", "roll 5")
    assert status(game, "X") == (3, "pinned")


@pytest.mark.rule("fulda-gap", "8.4.1")
@pytest.mark.rule("montelimar", "8.5")
@both
def test_an_eliminated_headquarters_goes_to_the_routed_box(title):
    game = battle(title, T, them("X", "10.11", **HQ, armor="hard"))
    assert game.play("fire T at 10.11", "roll 4").place("X") == "routed"


@pytest.mark.rule("fulda-gap", "8.4.1", "8.4.2")
@pytest.mark.rule("montelimar", "8.5", "8.5.1")
@both
@pytest.mark.parametrize(("die", "most"), [(4, 5), (2, 6), (1, 7)])
def test_each_star_takes_one_from_the_check(title, die, most):
    for check, marker in ((most, ""), (most + 1, "pinned")):
        game = battle(title, A, X).play(FIRE, f"roll {die}", f"roll {check}")
        assert (game.place("X"), status(game, "X")[1]) == ("10.11", marker)


@pytest.mark.rule("fulda-gap", "8.4.2")
@pytest.mark.rule("montelimar", "8.5.1")
@pytest.mark.parametrize(
    ("title", "mode", "leader", "most"),
    [
        (FG, "deployed", "10.13", 2 + 1 + 1 + 1),
        (FG, "column", "10.13", 2 + 1 + 1),
        (MO, "column", "10.11", 2 + 1 + 1 + 1 + 1),
        (MO, "column", "10.13", 2 + 1 + 1 + 1),
    ],
)
def test_defense_cover_a_leader_and_in_montelimar_a_foxhole_steady_a_unit(
    title, mode, leader, most
):
    target = APC | {"mode": mode, "defense": -1, "fixed_quality": 2}
    others = them("L", leader, **LEADER), THEIR_HQ
    ground = {"hexes": {"10.11": "village"}, "markers": [("10.11", "fortification", "foxhole")]}
    game = battle(title, T, target, *others, **ground).play("fire T at 10.11", "roll 0", "roll 1")
    assert game.step("rout check", "passes on at most") == most


@pytest.mark.rule("fulda-gap", "8.4.2")
@pytest.mark.rule("montelimar", "8.5.1")
@both
@pytest.mark.parametrize(
    ("quality", "defense", "die", "marker"), [(0, 2, 0, ""), (8, -4, 9, "pinned")]
)
def test_a_check_always_passes_on_0_and_fails_on_9(title, quality, defense, die, marker):
    game = battle(title, T, APC | {"fixed_quality": quality, "defense": defense})
    assert status(game.play("fire T at 10.11", "roll 0", f"roll {die}"), "X") == (0, marker)


@pytest.mark.rule("fulda-gap", "8.4.2")
@pytest.mark.rule("montelimar", "8.5.1")
@both
@pytest.mark.parametrize(("reach", "box"), [(1, "routed"), (2, "eliminated")])
def test_a_column_routs_if_it_has_a_way_out_of_the_fire_zones(title, reach, box):
    others = them("Y", "10.11"), THEIR_HQ, us("B", "10.15", range=reach)
    game = battle(title, T, APC | COLUMN, *others, around="10.12")
    game.play("fire T at 10.11 target X", "roll 0", "roll 6")
    assert (game.place("X"), status(game, "Y")) == (box, (0, "pinned"))


@pytest.mark.rule("fulda-gap", "8.4.2")
@pytest.mark.rule("montelimar", "8.5.1")
@both
def test_a_rout_leaves_no_marker_and_sends_back_the_weapons(title):
    pieces = A | {"range": 1}, X | COLUMN, them("MG", "10.11", **WEAPON), THEIR_HQ
    game = battle(title, *pieces, markers=[("10.11", "fortification", "foxhole")])
    game.play(FIRE, "roll 2", "roll 9")
    assert (game.place("X"), status(game, "X")) == ("routed", (0, ""))
    assert (game.place("MG"), game.trait("fortification", "10.11")) == ("reallocating", None)


@pytest.mark.rule("fulda-gap", "8.4.2")
@pytest.mark.rule("montelimar", "8.5.1")
def test_the_target_checks_but_in_montelimar_the_firer_picks_a_column():
    pieces = A, X, *(them(id, "10.11", **COLUMN) for id in "YZ"), THEIR_HQ
    game = battle(FG, *pieces).play(FIRE, "pick X", "roll 1", "roll 9")
    assert {game.place(id) for id in "XYZ"} == {"10.11"}
    game = battle(MO, *pieces).play(FIRE, "pick X", "roll 1")
    assert game.asked[:2] == ("allied", "shake")
    assert game.play("shake Z", "roll 9").place("Z") == "routed"


@pytest.mark.rule("montelimar", "13.1")
@pytest.mark.parametrize(("dice", "place"), [([2, 9], "available"), ([4], "eliminated")])
def test_a_leader_waits_for_a_routed_unit_but_not_for_a_dead_one(dice, place):
    own = {"formation": "1"}
    pieces = T | {"range": 1}, APC | COLUMN | own, them("L", "10.11", **LEADER, **own)
    game = battle(MO, *pieces, THEIR_HQ | {"formation": "white"})
    game.play("fire T at 10.11", *(f"roll {it}" for it in dice))
    assert game.place("L") == place


@pytest.mark.rule("fulda-gap", "8.4.3")
def test_a_routed_unit_returns_by_its_headquarters_out_of_the_fire_zones():
    pieces = us("A", "routed"), OUR_HQ, them("X", "10.10")
    game = battle(FG, *pieces, ours={"direct_commands": 1})
    assert game.refuses("return A at 07.07") == "8.4.3"
    assert game.refuses("return A at 10.08") == "8.4.3"
    assert game.play("return A at 10.07").trait("actions", "A") == 1
    assert game.play("move A to 09.07").place("A") == "09.07"


@pytest.mark.rule("fulda-gap", "8.4.3")
def test_a_routed_headquarters_returns_by_the_division_leader():
    game = battle(FG, us("Bde", "routed", **HQ, formation="1"), OUR_HQ, us("L", "10.12", **LEADER))
    assert game.refuses("return Bde at 10.07") == "8.4.3"
    assert game.play("return Bde at 10.11").place("Bde") == "10.11"


@pytest.mark.rule("fulda-gap", "8.4.4")
@pytest.mark.rule("montelimar", "10.1")
@pytest.mark.parametrize(
    ("title", "marker", "after"),
    [
        (FG, "pinned", "suppressed"),
        (FG, "suppressed", "suppressed"),
        (MO, "pinned", "pinned"),
        (MO, "suppressed", "suppressed"),
    ],
)
def test_a_second_pin(title, marker, after):
    game = battle(title, A, X | {marker: True}).play(FIRE, "roll 1", "roll 9")
    assert status(game, "X") == (0, after)


@pytest.mark.rule("fulda-gap", "8.4.4")
@pytest.mark.rule("montelimar", "10.1", "10.2.1")
@pytest.mark.parametrize(
    ("title", "marker", "option", "setting", "place"),
    [
        (FG, "pinned", "", "", "10.11"),
        (FG, "suppressed", "fg-double-suppression", "stays", "10.11"),
        (FG, "suppressed", "fg-double-suppression", "eliminated", "eliminated"),
        (MO, "suppressed", "", "", "eliminated"),
        (MO, "pinned", "mo-pinned-then-suppressed", "suppressed", "10.11"),
        (MO, "pinned", "mo-pinned-then-suppressed", "eliminated", "eliminated"),
    ],
)
def test_suppression_on_top_of_a_marker(title, marker, option, setting, place):
    game = battle(title, A, X | {marker: True}, options={option: setting} if option else None)
    assert game.play(FIRE, "roll 0").place("X") == place
    assert game.trait("suppressed", "X") == (place == "10.11")
    assert not option or option in str(game.rulings("fire")[-1].readings)


M1 = them("M1", "10.11", **TANK | {"defense": -2}, chobham=True)


@pytest.mark.rule("fulda-gap", "8.3.8")
def test_chobham_armor_must_take_the_first_hit_and_is_then_two_worse():
    game = battle(FG, T, OUR_HQ, M1, ours={"direct_commands": 1}).play("fire T at 10.11", "roll 4")
    assert game.place("M1") == "10.11"
    game.play("fire T at 10.11", "roll 6")
    assert (game.step("fire", "fire value"), game.place("M1")) == (6, "eliminated")


@pytest.mark.rule("fulda-gap", "8.4.5")
@pytest.mark.parametrize(("answer", "place"), [("absorb M1", "10.11"), ("pass", "eliminated")])
def test_by_option_the_owner_chooses_whether_to_spend_the_armor(answer, place):
    game = battle(FG, T, M1, options={"fg-chobham-choice": "optional"})
    assert game.play("fire T at 10.11", "roll 4", answer).place("M1") == place


def runners(title, *others, **more):
    """Three of theirs in column, two hexes from A at the edge of his zone."""
    return battle(title, *(them(id, "10.12", **COLUMN) for id in "XYZ"), *others, **more)


def draws_fire(game, order):
    return game.play(order).asked[1] == "opportunity fire"


@pytest.mark.rule("fulda-gap", "8.5")
@pytest.mark.rule("montelimar", "8.6")
@both
def test_leaving_a_fire_zone_draws_fire_and_entering_does_not(title):
    game = runners(title, them("W", "10.13", **COLUMN), A)
    assert not draws_fire(game, "move W to 10.12")
    assert draws_fire(game, "move X to 10.13")
    assert game.refuses("react A at 10.12 concentrated")
    game.play("react A at 10.12", "pick X", "roll 0")
    assert (game.place("X"), status(game, "X")) == ("10.12", (1, "suppressed"))


@pytest.mark.rule("fulda-gap", "8.5")
@pytest.mark.rule("montelimar", "8.6")
@both
def test_a_hex_may_hold_its_one_shot_for_later(title):
    game = runners(title, A, us("B", "10.10")).play("move X to 10.13", "hold")
    game.play("move Y to 10.13", "react A at 10.12", "pick Y", "roll 8")
    assert (game.place("Y"), game.trait("no_opportunity_fire", "10.10")) == ("10.13", True)
    assert not draws_fire(game, "move Z to 10.13")


@pytest.mark.rule("fulda-gap", "8.5", "7.2", "8.6")
@pytest.mark.rule("montelimar", "8.6", "7.2", "8.7")
@both
@pytest.mark.parametrize(
    ("watcher", "markers"),
    [({"suppressed": True}, []), ({}, [("10.10", "concentrated_fire")]), (GUN, [])],
)
def test_a_unit_with_no_fire_zone_has_no_opportunity_fire(title, watcher, markers):
    assert not draws_fire(runners(title, A | watcher, markers=markers), "move X to 10.13")


@pytest.mark.rule("fulda-gap", "8.5")
def test_opportunity_fire_cannot_single_out_a_bystander():
    game = runners(FG, them("H", "10.12", armor="hard", **COLUMN), A).play("move X to 10.13")
    assert game.refuses("react A at 10.12 target H") == "8.5"


def gunned(title, die, **weapon):
    """A has fired his machine gun at two runners, and rolled `die` the second time."""
    options = weapon.pop("options", None)
    gun = us("MG", "10.10", **WEAPON, sustained=True, **weapon)
    game = runners(title, A | {"fire": 0}, gun, OUR_HQ, options=options)
    game.play("move X to 10.13", "react A using MG at 10.12", "pick X", "roll 6")
    assert game.play("move Y to 10.13").refuses("react A at 10.12") in ("8.5.1", "8.6.1")
    return game.play("react A using MG at 10.12", "pick Y", f"roll {die}")


@pytest.mark.rule("fulda-gap", "8.5.1")
@pytest.mark.parametrize(("die", "goes_on"), [(6, True), (7, False)])
def test_a_weapon_sustains_fire_until_it_rolls_its_depletion_value(die, goes_on):
    game = gunned(FG, die, depletes_at=7)
    assert game.place("MG") == ("10.10" if goes_on else "depleted")
    assert draws_fire(game, "move Z to 10.13") == goes_on


@pytest.mark.rule("montelimar", "8.6.1")
@pytest.mark.parametrize(
    ("option", "die", "place", "goes_on"),
    [
        ("reallocated", 5, "10.10", True),
        ("reallocated", 6, "reallocating", False),
        ("nine", 6, "10.10", False),
        ("nine", 9, "reallocating", False),
        ("seven", 6, "10.10", True),
        ("seven", 7, "reallocating", False),
    ],
)
def test_an_allied_weapon_gives_out_from_its_second_shot(option, die, place, goes_on):
    game = gunned(MO, die, options={"mo-sustained-break": option})
    assert (game.place("MG"), draws_fire(game, "move Z to 10.13")) == (place, goes_on)


@pytest.mark.rule("montelimar", "8.6.1")
@pytest.mark.parametrize(("die", "goes_on"), [(7, True), (8, False)])
def test_a_german_unit_sustains_fire_below_eight(die, goes_on):
    movers = (us(id, "10.12", **COLUMN) for id in "AB")
    game = battle(MO, *movers, them("X", "10.10", sustained=True))
    game.play("move A to 10.13", "react X at 10.12", "pick A", f"roll {die}")
    assert draws_fire(game, "move B to 10.13") == goes_on


@pytest.mark.rule("fulda-gap", "8.5.1")
@pytest.mark.rule("montelimar", "8.6.1")
@both
def test_only_in_montelimar_a_unit_that_sustains_fire_keeps_its_hex_firing(title):
    game = runners(title, A, us("B", "10.10", sustained=True))
    game.play("move X to 10.13", "react A at 10.12", "pick X", "roll 8")
    assert draws_fire(game, "move Y to 10.13") == (title == MO)


@pytest.mark.rule("montelimar", "8.5.1")
def test_a_leader_modifies_the_rout_die_even_past_a_troop_quality_of_eight():
    target = APC | COLUMN | {"defense": 2, "fixed_quality": 8}
    game = battle(MO, T, target, them("L", "10.11", **LEADER), THEIR_HQ)
    game.play("fire T at 10.11", "roll 0", "roll 1")
    assert game.step("rout check", "passes on at most") == 8 + 1 - 2


@pytest.mark.rule("fulda-gap", "7.2")
@pytest.mark.parametrize(("title", "reaches"), [(FG, False), (MO, True)])
def test_only_in_fulda_gap_do_guns_in_column_reach_one_hex(title, reaches):
    gun = us(
        "G", "10.09", **GUN | COLUMN, move=4, column_fire=2, column_color="red", column_range=2
    )
    assert (battle(title, gun, X).objection("fire G at 10.11") is None) == reaches
