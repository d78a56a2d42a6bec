"""Chapter 9 of both books. The assaults are on 10.10, by default on a defender who cannot fire."""

from functools import cache

import pytest
from support.css import COLUMN, GUN, HQ, LEADER, WEAPON
from support.css_combat import FG, MO, SIDES, battle, both, status, them, us

A, B, X = us("A", "10.09"), us("B", "10.11"), them("X", "10.10", fire="")
THEIR_HQ, FUNDS = them("Staff", "10.13", **HQ), {"dispatch_points": 2}
Y, ARMORED, GO = X | {"id": "Y"}, {"armor": "tank"}, "assault 10.10"


def due(title, *pieces, markers=(), **more):
    return battle(title, *pieces, markers=[("10.10", "assault", "us"), *markers], **more)


def to_the_dice(game, *orders):
    """Nobody leaves or fires, and every target is the default."""
    game.play(*orders or [GO])
    while game.asked[1] in ("exit", "pick", "leader", "opportunity fire"):
        game.play(game.game.question.default)
    return game


def sums(game, *orders):
    to_the_dice(game, *orders).play("roll 4", "roll 4")
    return [game.step("assault", f"{it}'s modifiers") for it in ("attacker", "defender")]


@cache
def in_the_open(title, defenders):
    return sums(due(title, A, B, *[X, Y][:defenders], radius=1))


def fought(title, margin):
    """A and B against X, with dice that give the attacker this margin."""
    attack, defense = in_the_open(title, 1)
    gap = margin - attack + defense
    game = to_the_dice(due(title, A, B, X, radius=1))
    return game.play(f"roll {max(gap, 0)}", f"roll {max(-gap, 0)}")


def points(game, title):
    return game.trait("dispatch_points", "{us}:{us}".format(**SIDES[title]))


def guns(count, make=us):
    return [make(f"G{n}", f"{7 + n:02}.07", **GUN | {"fire": 1}) for n in range(count)]


@pytest.mark.rule("fulda-gap", "9.0")
@pytest.mark.rule("montelimar", "9.0")
@both
def test_a_direct_command_neither_prepares_nor_makes_an_assault(title):
    game = due(title, A, X, them("Y", "10.08"), ours=FUNDS | {"direct_commands": 3}, phase="draw")
    game.play(*["pass"] * (game.asked[1] != "draw"), f"draw {SIDES[title]['us']}-command")
    game.play(*["roll 0"] * (title == FG))
    assert game.refuses(GO) == game.refuses("prepare 10.08") == "9.0"
    assert game.play("end").trait("assault", "10.10")


@pytest.mark.rule("fulda-gap", "9.0", "9.2")
@pytest.mark.rule("montelimar", "9.0", "9.2")
@pytest.mark.parametrize(("title", "cost"), [(FG, 0), (MO, 1)])
def test_a_marker_waits_for_a_later_activation_and_takes_no_action(title, cost):
    game = battle(title, A, X, ours=FUNDS).play("prepare 10.10")
    assert (game.trait("assault", "10.10"), points(game, title)) == (SIDES[title]["us"], 2 - cost)
    assert game.refuses(GO) in ("9.3", "4.2")
    assert game.play("fire A at 10.10", "roll 9").refuses("prepare 10.08") == "4.2"


@pytest.mark.rule("fulda-gap", "9.2")
@pytest.mark.rule("montelimar", "9.2")
def test_what_costs_a_dispatch_point_needs_one():
    assert battle(FG, A, X).refuses("storm 10.10") == "9.2"
    assert battle(MO, A, X).refuses("prepare 10.10") == "9.2"
    assert battle(MO, A, X, ours=FUNDS).refuses("storm 10.10")
    game = battle(FG, A, X, ours=FUNDS)
    assert sums(game, "storm 10.10")[0] == -1 + 3 + 5 < sums(due(FG, A, X))[0]
    assert points(game, FG) == 1


@pytest.mark.rule("fulda-gap", "9.2")
@pytest.mark.rule("montelimar", "9.2")
@both
def test_a_marker_goes_on_any_hex_that_a_unit_could_move_into(title):
    river = [("10.09", "10.10", "river")]
    game = battle(title, A, B | {"pinned": True}, X, hexsides=river, ours=FUNDS)
    assert game.refuses("prepare 10.10") == game.refuses("prepare 10.07") == "9.2"
    assert game.play("prepare 10.08").trait("assault", "10.08")


@pytest.mark.rule("fulda-gap", "9.2")
@pytest.mark.rule("montelimar", "9.2")
@both
def test_a_marker_goes_when_no_friend_is_next_to_it(title):
    game = battle(title, A | COLUMN, X, ours=FUNDS).play("prepare 10.10", "move A to 10.08")
    assert not game.trait("assault", "10.10")


@pytest.mark.rule("fulda-gap", "9.0", "9.1", "9.3")
@pytest.mark.rule("montelimar", "9.0", "9.1", "9.3")
@both
def test_an_assault_that_is_due_comes_first_unless_it_is_called_off(title):
    game = due(title, A, X, ours=FUNDS)
    assert game.refuses("fire A at 10.10") == game.refuses("prepare 10.08") == "9.3"
    game.play("cancel 10.10", "fire A at 10.10", "roll 9")
    assert not game.trait("assault", "10.10")


@pytest.mark.rule("fulda-gap", "9.3")
@pytest.mark.rule("montelimar", "9.3")
@both
def test_all_must_assault_somewhere_and_may_do_nothing_else(title):
    assert due(title, A, B, X).refuses(f"{GO} without B") == "9.3"
    pieces = A, B, X, us("HQ", "10.07", **HQ)
    game = due(title, *pieces, markers=[("10.12", "assault", "us")], ours={"direct_commands": 2})
    to_the_dice(game, f"{GO} without B").play("roll 0", "roll 2")
    assert game.refuses("end") == "9.3"
    assert game.play("assault 10.12").place("B") == "10.12"
    assert game.refuses("move B to 10.13") == game.refuses("move A to 10.08") == "5.2"


@pytest.mark.rule("fulda-gap", "9.3", "9.5")
@pytest.mark.rule("montelimar", "9.3")
@both
@pytest.mark.parametrize(
    ("unit", "setting"),
    [
        ({"pinned": True}, {}),
        ({"dg": 4}, {}),
        ({"division": "idle"}, {}),
        ({}, {"markers": [("10.11", "barrage", "heavy")]}),
        ({}, {"hexsides": [("10.10", "10.11", "river")]}),
    ],
)
def test_only_active_units_that_could_enter_the_hex_take_part(title, unit, setting):
    game = due(title, A, B | unit, X, **setting).play(GO)
    assert (game.trait("mode", "A"), game.trait("mode", "B")) == ("column", "deployed")


@pytest.mark.rule("fulda-gap", "9.1")
@pytest.mark.rule("montelimar", "9.1")
@both
def test_an_empty_hex_is_entered_at_once_and_draws_no_fire(title):
    game = due(title, A, us("C", "10.09"), them("Y", "10.08")).play(GO, "advance C")
    assert [game.place("A"), game.place("C"), game.trait("mode", "C")] == [
        "10.09",
        "10.10",
        "deployed",
    ]
    assert (game.asked[1], game.trait("assault", "10.10")) == ("activation", "")


@pytest.mark.rule("fulda-gap", "9.1")
@pytest.mark.rule("montelimar", "9.1")
@both
def test_attackers_form_column_even_if_their_guns_empty_the_hex(title):
    game = due(title, A, *guns(1), X | {"dg": 4}).play(f"{GO} guns G0", "roll 0")
    assert [game.place("X"), game.place("A"), game.trait("mode", "A")] == [
        "eliminated",
        "10.10",
        "column",
    ]


@pytest.mark.rule("fulda-gap", "9.1", "8.4.2")
def test_defenders_may_rout_and_pin_those_who_stay():
    pieces = A, X, them("Y", "10.10"), THEIR_HQ
    game = due(FG, *pieces).play(GO, "rout X")
    assert (game.place("X"), status(game, "Y")) == ("routed", (0, "pinned"))
    assert due(FG, *pieces).play(GO, "rout X Y").place("A") == "10.10"


@pytest.mark.rule("montelimar", "9.1")
def test_defenders_all_in_column_may_retreat_out_of_the_fire_zones_suppressed():
    game = due(MO, A, X | COLUMN, them("Y", "10.10", **COLUMN)).play(GO)
    assert game.refuses("retreat to 09.09") == "9.1"
    game.play("retreat to 10.11")
    assert [game.place(id) for id in "AXY"] == ["10.10", "10.11", "10.11"]
    assert status(game, "X") == (0, "suppressed")
    assert due(MO, A, X, them("Y", "10.10", **COLUMN)).play(GO).asked[1] != "exit"
    heavy = [("10.10", "barrage", "heavy")]
    assert due(MO, A, X | COLUMN, markers=heavy).play(GO).asked[1] != "exit"


@pytest.mark.rule("fulda-gap", "9.1", "9.4", "9.6")
@pytest.mark.rule("montelimar", "9.1", "9.4")
@pytest.mark.parametrize(
    ("title", "side", "verb", "most", "each"),
    [
        (FG, "us", "storm", 1, 2),
        (FG, "us", "assault", 3, 2),
        (FG, "them", "storm", 2, 2),
        (FG, "them", "assault", 5, 2),
        (MO, "us", "assault", 3, 1),
        (MO, "them", "assault", 3, 1),
    ],
)
def test_how_many_guns_may_support_and_what_each_adds(title, side, verb, most, each):
    ours, theirs = (us, them) if side == "us" else (them, us)
    pieces = ours("A", "10.09"), *guns(most + 1, ours), theirs("X", "10.10", fire="")
    markers = [("10.10", "assault", side)] * (verb == "assault")
    game = battle(title, *pieces, markers=markers, **{"ours" if side == "us" else "theirs": FUNDS})
    order = f"{verb} 10.10 guns {' '.join(f'G{n}' for n in range(most))}"
    assert game.refuses(f"{order} G{most}") == "9.1"
    sums(game, order, *["roll 8"] * most)
    assert game.step("assault", "supporting guns") == most * each
    assert game.refuses("shell G0 at 10.08") == "5.2"


@pytest.mark.rule("fulda-gap", "9.1")
@pytest.mark.rule("montelimar", "8.7.1")
def test_a_supporting_gun_leaves_its_stackmates_their_fire_only_in_fulda_gap():
    pieces = A, *guns(1), us("H", "07.07", **GUN), X
    fulda, montelimar = (due(it, *pieces) for it in (FG, MO))
    for game in (fulda, montelimar):
        sums(game, f"{GO} guns G0", "roll 9")
    assert fulda.play("shell H at 10.10", "roll 8").trait("barrage", "10.10") == "medium"
    assert montelimar.refuses("shell H at 10.10") == "8.7.1"


def under_fire(title, *pieces, **more):
    return due(title, A, B, *pieces, **more).play(GO, *["stand"] * (title == FG))


@pytest.mark.rule("fulda-gap", "9.4")
@pytest.mark.rule("montelimar", "9.4")
@both
def test_only_the_assaulted_hex_fires_and_at_one_hex_which_it_may_stop(title):
    game = under_fire(title, them("X", "10.10"), them("Y", "10.08"))
    assert game.refuses("react Y at 10.09") in ("8.5", "8.6")
    game.play("react X at 10.09", "roll 0", "roll 4", "roll 4")
    assert game.step("opportunity fire", "fire value") < 4
    assert game.step("assault", "odds of 1-1") == {FG: -1, MO: -3}[title]


@pytest.mark.rule("fulda-gap", "9.4")
@pytest.mark.rule("montelimar", "9.4")
@both
def test_sustained_fire_has_one_shot_at_each_hex_and_may_stop_them_all(title):
    pieces = them("X", "10.10"), them("MG", "10.10", **WEAPON, sustained=True)
    left, right = "react X using MG at 10.09", "react X using MG at 10.11"
    assert under_fire(title, *pieces).play(left, "roll 5").refuses(left) in ("8.5", "8.6")
    game = under_fire(title, *pieces).play(left, "roll 0", right, "roll 0")
    assert game.rulings("assault")[-1].outcome == "stopped"


@pytest.mark.rule("fulda-gap", "9.4", "8.5")
@pytest.mark.rule("montelimar", "9.4")
@both
def test_defensive_fire_spares_a_bystander_and_needs_an_unspent_hex(title):
    game = under_fire(title, them("X", "10.10"), us("H", "10.09", armor="hard", division="idle"))
    assert game.refuses("react X at 10.09 target H") in ("8.5", "8.6")
    spent = under_fire(title, them("X", "10.10"), markers=[("10.10", "no_opportunity_fire")])
    assert spent.asked[1] != "opportunity fire"


@pytest.mark.rule("fulda-gap", "9.4")
@pytest.mark.rule("montelimar", "9.4")
@both
def test_the_loser_takes_the_difference_and_a_tie_costs_every_hex_one(title):
    game = fought(title, 0)
    assert [game.trait("dg", id) for id in "ABX"] == [1, 1, 1]
    game = fought(title, 3)
    assert [game.trait("dg", id) for id in "ABX"] == [0, 0, 3]
    game = fought(title, -3).play("disorganize 10.11 1")
    assert [game.trait("dg", id) for id in "ABX"] == [2, 1, 0]


@pytest.mark.rule("fulda-gap", "9.1", "9.4")
@pytest.mark.rule("montelimar", "9.1")
@both
def test_a_hex_that_is_emptied_must_be_entered(title):
    game = fought(title, 5)
    assert game.refuses("end")
    assert [game.play("advance B").place("B"), game.place("X")] == ["10.10", "eliminated"]


@pytest.mark.rule("fulda-gap", "9.4")
@pytest.mark.rule("montelimar", "9.4")
@both
@pytest.mark.parametrize("die", [8, 9])
def test_a_nine_costs_the_roller_his_leader(title, die):
    leader = us("L", "10.09", **LEADER, replacement_bonus=0)
    game = to_the_dice(due(title, A, leader, X)).play(f"roll {die}", "roll 8")
    assert game.trait("replaced", "L") == (die == 9)


@pytest.mark.rule("fulda-gap", "9.5")
@pytest.mark.rule("montelimar", "9.5")
@both
@pytest.mark.parametrize(
    ("ours", "theirs", "row", "fulda", "montelimar"),
    [
        (2, 5, "1-3", -3, -5),
        (2, 3, "1-2", -2, -4),
        (4, 3, "1-1", -1, -3),
        (5, 3, "3-2", 0, -2),
        (5, 2, "2-1", 1, -1),
        (3, 1, "3-1", 2, 0),
        (4, 1, "4-1", 3, 1),
        (6, 1, "5-1", 4, 2),
    ],
)
def test_the_odds_round_for_the_defender(title, ours, theirs, row, fulda, montelimar):
    attackers = (A | {"id": f"A{n}"} for n in range(ours))
    game = due(title, *attackers, *(X | {"id": f"X{n}"} for n in range(theirs)), radius=1)
    sums(game)
    assert game.step("assault", f"odds of {row}") == (fulda if title == FG else montelimar)


def worth(title, *pieces, **more):
    """What each side gains over two infantry units against two in the open."""
    plain, changed = in_the_open(title, 2), sums(due(title, *pieces, radius=1, **more))
    return [after - before for before, after in zip(plain, changed, strict=True)]


@pytest.mark.rule("fulda-gap", "9.5")
@pytest.mark.rule("montelimar", "9.5")
@pytest.mark.parametrize(
    ("title", "mixed", "alone"), [(FG, [4, 3], [-2, -3]), (MO, [2, 2], [-2, -2])]
)
def test_tanks_help_with_other_units_and_hinder_alone(title, mixed, alone):
    assert worth(title, A | ARMORED, B, X | ARMORED, Y) == mixed
    assert worth(title, *(it | ARMORED for it in (A, B, X, Y))) == alone


@pytest.mark.rule("fulda-gap", "9.5")
@pytest.mark.rule("montelimar", "9.5")
@both
def test_the_lowest_quality_the_markers_and_one_units_defense_count(title):
    ours = A | {"quality_bonus": -2}, B | {"quality_bonus": 1}
    theirs = (it | {"suppressed": True} for it in (X | {"defense": -3}, Y))
    assert worth(title, *ours, *theirs) == [-2, 3 - 1]


@pytest.mark.rule("fulda-gap", "9.5")
@pytest.mark.rule("montelimar", "9.5")
@pytest.mark.parametrize(("title", "in_column"), [(FG, 0), (MO, 3)])
def test_a_city_helps_its_defenders_but_in_fulda_gap_not_in_column(title, in_column):
    assert worth(title, A, B, X, Y | COLUMN, hexes={"10.10": "city"}) == [0, 3]
    assert worth(title, A, B, X | COLUMN, Y | COLUMN, hexes={"10.10": "city"}) == [0, in_column]


@pytest.mark.rule("fulda-gap", "9.5")
@pytest.mark.rule("montelimar", "9.5")
@both
def test_a_flamethrower_and_a_leader_add_and_a_leader_is_no_part_of_the_odds(title):
    flame = us("F", "10.09", **WEAPON, flamethrower=True)
    assert worth(title, A, B, flame, X, Y, them("L", "10.10", **LEADER)) == [3, 1]


@pytest.mark.rule("montelimar", "9.3")
def test_a_flamethrower_that_cannot_cross_a_ridge_is_left_behind():
    flame, ridge = us("F", "10.09", **WEAPON, flamethrower=True), [("10.09", "10.10", "ridge")]
    assert worth(MO, A, B, flame, X, Y, hexsides=ridge) == [0, 0]
    game = due(MO, A, flame, us("HQ", "10.07", **HQ), hexsides=ridge).play(GO)
    assert (game.place("A"), game.place("F")) == ("10.10", "reallocating")


@pytest.mark.rule("montelimar", "9.5")
@pytest.mark.parametrize(("attacker", "bonus"), [("them", 2), ("us", 3)])
def test_a_panzerfaust_is_spent_on_one_assault(attacker, bonus):
    near, held = ("10.09", "10.10") if attacker == "them" else ("10.10", "10.09")
    pieces = [them("X", near, fire=""), us("A", held, fire="")][:: 1 if attacker == "them" else -1]
    faust = them("PF", near, **WEAPON, panzerfaust=True)
    game = battle(MO, *pieces, faust, markers=[("10.10", "assault", attacker)])
    sums(game, GO, "use PF")
    assert (game.step("assault", "Panzerfaust"), game.place("PF")) == (bonus, "removed")


@pytest.mark.rule("fulda-gap", "9.4")
@pytest.mark.rule("montelimar", "9.4")
@both
def test_nobody_advances_after_a_tie_even_if_it_empties_the_hex(title):
    pieces = A, X | {"dg": 4}
    attack, defense = sums(due(title, *pieces, radius=1))
    game = to_the_dice(due(title, *pieces, radius=1))
    game.play(f"roll {max(defense - attack, 0)}", f"roll {max(attack - defense, 0)}")
    assert game.rulings("assault")[-1].outcome == "tie"
    assert (game.place("X"), game.place("A")) == ("eliminated", "10.09")


@pytest.mark.rule("fulda-gap", "12.3")
@pytest.mark.rule("montelimar", "12.3")
@both
@pytest.mark.parametrize(("taking", "place"), [("", "10.09"), (" taking W", "10.10")])
def test_part_of_a_stack_advances_with_a_weapon_or_without(title, taking, place):
    game = due(title, A, A | {"id": "C"}, us("W", "10.09", **WEAPON), radius=1)
    game.play(GO, f"advance A{taking}")
    assert [game.place(it) for it in "ACW"] == ["10.10", "10.09", place]


@pytest.mark.rule("fulda-gap", "9.2")
@pytest.mark.rule("montelimar", "9.2")
@both
def test_a_side_cannot_shield_a_hex_with_an_assault_marker_of_its_own(title):
    pieces = us("A", "10.10"), them("X", "10.11"), them("Y", "10.12")
    markers = [("10.11", "assault", "them")]
    game = battle(title, *pieces, markers=markers, ours={"dispatch_points": 2})
    game.play("prepare 10.11")
    marked = {game.trait(it, "10.11") for it in ("assault", "second_assault")}
    assert (marked, game.refuses("prepare 10.11")) == (set(SIDES[title].values()), "9.2")


@pytest.mark.rule("fulda-gap", "9.1")
@pytest.mark.rule("montelimar", "9.1")
@both
def test_calling_off_an_assault_leaves_the_enemys_marker_on_the_hex(title):
    markers = [("10.11", "assault", "them"), ("10.11", "second_assault", "us")]
    game = battle(title, us("A", "10.10"), them("Y", "10.12"), markers=markers).play("cancel 10.11")
    marked = [game.trait(it, "10.11") for it in ("assault", "second_assault")]
    assert marked == [SIDES[title]["them"], ""]
