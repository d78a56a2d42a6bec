"""What the examples do not reach: options, re-rolls, odds, claims and mistakes that stand."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from support.css import (
    COLUMN,
    GUN,
    HQ,
    TANK,
    TRUCK,
    WEAPON,
    allied,
    chit,
    division,
    fulda,
    german,
    montelimar,
    nato,
    soviet,
)

from hexledger.events import DiceRolled
from hexledger.kernel import Game, Refused


@pytest.mark.rule("fulda-gap", "25.0")
def test_each_side_may_reroll_a_die_once_and_the_first_roll_stays():
    game = fulda(nato("A", "10.10"), soviet("S", "10.11"), bourbon=1, vodka=1)
    game.play("fire A at 10.11", "roll 9", "reroll", "roll 0", "reroll", "roll 8")
    rolls = [(n, it) for n, it in enumerate(game.game.events) if isinstance(it, DiceRolled)]
    assert [it.values for _, it in rolls] == [(9,), (0,), (8,)]
    assert [it.replaces for _, it in rolls] == [None, rolls[0][0], rolls[1][0]]
    assert (game.trait("bourbon"), game.trait("vodka")) == (0, 0)


@pytest.mark.rule("fulda-gap", "8.4.4", "10.1")
@pytest.mark.parametrize(("option", "place"), [("stays", "10.11"), ("eliminated", "eliminated")])
def test_a_second_suppression(option, place):
    pieces = nato("A", "10.10"), soviet("S", "10.11", suppressed=True)
    game = fulda(*pieces, options={"fg-double-suppression": option})
    assert game.play("fire A at 10.11", "roll 0").place("S") == place


@pytest.mark.rule("fulda-gap", "8.3.8", "8.4.5")
def test_chobham_armor_takes_one_hit():
    pieces = soviet("T", "10.10", **TANK | {"fire": 8}), nato("M1", "10.12", **TANK, chobham=True)
    game = fulda(*pieces).play("fire T at 10.12", "roll 4", "end")
    assert game.trait("chobham_depleted", "M1")
    assert ("8.3.1", "defense of M1", -1) in game.game.odds("fire T at 10.12").steps
    game = fulda(*pieces, options={"fg-chobham-choice": "optional"})
    assert game.play("fire T at 10.12", "roll 4", "pass").place("M1") == "eliminated"


@pytest.mark.rule("montelimar", "10.1", "10.2.1")
@pytest.mark.parametrize(
    ("option", "place"), [("suppressed", "10.11"), ("eliminated", "eliminated")]
)
def test_suppressing_a_pinned_hex(option, place):
    pieces = allied("A", "10.10"), german("G", "10.11", pinned=True)
    game = montelimar(*pieces, options={"mo-pinned-then-suppressed": option})
    assert game.play("fire A at 10.11", "roll 0").place("G") == place


@pytest.mark.rule("montelimar", "8.6.1", "12.2")
@pytest.mark.parametrize(
    ("option", "place", "ended"),
    [("reallocated", "reallocating", True), ("nine", "10.10", True), ("seven", "10.10", False)],
)
def test_an_allied_six_in_sustained_fire(option, place, ended):
    game = montelimar(
        german("G", "10.12", **COLUMN),
        allied("A", "10.10"),
        allied("HMG", "10.10", **WEAPON, sustained=True),
        allied("HQ", "10.08", **HQ),
        markers=[("10.10", "sustained_fire")],
        options={"mo-sustained-break": option},
    )
    game.play("move G to 10.13", "react A using HMG at 10.12", "roll 6")
    assert (game.place("HMG"), game.trait("no_opportunity_fire", "10.10")) == (place, ended)


@pytest.mark.rule("montelimar", "8.7.1", "8.7.4")
@pytest.mark.parametrize(("option", "level"), [("resolve", 1), ("barrage", 0)])
def test_shelling_tanks(option, level):
    pieces = allied("FAB", "10.06", **GUN), german("T", "10.12", **TANK)
    game = montelimar(*pieces, options={"mo-indirect-all-hard": option})
    game.play("shell FAB at 10.12", "roll 0")
    assert (game.trait("dg", "T"), game.trait("barrage", "10.12")) == (level, "medium")


def test_the_chance_of_a_draw():
    game = montelimar(allied("A", "10.10"), phase="draw")
    assert game.game.odds("draw wind").outcomes["drawn"] == Fraction(1, 4)
    assert game.game.odds("draw wind before event").outcomes["before"] == Fraction(1, 2)
    assert game.refuses("draw allied") is not None
    with pytest.raises(Refused, match="not in the cup"):
        game.game.odds("draw allied")


def test_odds_are_given_for_either_side_of_a_bare_position():
    game = montelimar(allied("A", "10.10"), german("G", "10.11")).game
    assert game.odds("fire G at 10.10").outcomes["miss"] == Fraction(1, 2)
    # 1-1 is -3 and the German marker +2, so the attacker's die must be one higher to tie.
    game = montelimar(
        allied("A", "10.10"), german("G", "10.11"), markers=[("10.10", "assault", "german")]
    ).game
    assert game.odds("assault 10.10").outcomes["tie"] == Fraction(9, 100)


def test_a_wrong_fire_value_stands_and_names_what_was_forgotten():
    game = fulda(nato("A", "10.10"), soviet("S", "10.11"), hexes={"10.11": "woods"})
    game.play("fire A at 10.11", stands=True, claim="FV 4").play("roll 3")
    assert [it.outcome for it in game.rulings("breach")] == ["8.3.5"]
    assert game.trait("dg", "S") == 1


@pytest.mark.rule("montelimar", "24.0")
def test_a_kampfgruppe_acts_once_and_mixes_freely():
    game = montelimar(
        german("A", "10.10", formation="110", **COLUMN),
        german("B", "10.12", formation="111"),
        german("C", "10.13", formation="111", **COLUMN),
        chit("german", "KG", "cup", chit="kampfgruppe"),
        phase="draw",
    )
    game.play("draw KG", "gather 10.10", "move A to 10.12")
    assert game.refuses("move C to 10.14") == game.refuses("move A to 10.11") == "24.0"
    assert game.play("end").trait("dg", "A") == 0


@pytest.mark.rule("montelimar", "15.0")
def test_trucks_load_and_move_but_do_not_unload_in_one_activation():
    game = montelimar(
        allied("A", "10.10"),
        allied("T", "available", **TRUCK),
        allied("HQ", "12.12", **HQ),
        divisions=[division("allied", direct_commands=2)],
    )
    game.play("load T with A")
    assert game.refuses("unload T") == "15.0"
    assert game.play("move T to 10.15").place("A") == "10.15"


@pytest.mark.rule("montelimar", "30.0")
def test_riders_get_off_within_ten_hexes_of_the_enemy():
    game = montelimar(
        german("T", "10.05", **TANK, **COLUMN),
        german("A", "10.05"),
        german("HQ", "10.04", **HQ),
        allied("E", "10.17"),
        radius=7,
        divisions=[division("german", direct_commands=1)],
    )
    game.play("load T with A", "move T to 10.08")
    assert (game.place("A"), game.place("T")) == ("10.07", "10.08")


def test_undo_leaves_nothing_stale_in_what_is_offered():
    game = montelimar(allied("A", "10.10"), allied("B", "12.12", **COLUMN), german("G", "05.05"))

    def offered():
        return [*game.game.question.examples()]

    before = offered()
    game.play("column A", "move A to 11.11")
    assert offered() != before
    game.game.undo()
    game.game.undo()
    assert offered() == before
    assert game.refuses("move A to 11.11") == "6.0"


@pytest.mark.parametrize("scenario", ["fulda-gap", "montelimar"])
def test_any_mistake_is_refused_or_stands(scenario):
    assert play_carelessly(scenario, 1, 150) > 0


def play_carelessly(scenario, seed, decisions):
    """Swap a word of each order for another of its kind. Returns how many breaches stood."""
    game, rng = Game.new(scenario, seed=seed), Random(seed)
    kinds = sorted(game.board.places), game.table.atlas.ids
    for _ in range(decisions):
        if not (order := game.suggest(rng.choice(("greedy", "random")))):
            break
        words = order.split()
        at = rng.randrange(len(words))
        words[at] = next((rng.choice(it) for it in kinds if words[at] in it), words[at])
        with suppress(Refused):
            game.play(" ".join(words), stands=True)
    return sum(getattr(event, "kind", "") == "breach" for event in game.events)
