"""Mistakes in combat that are let stand: each is recorded once, and play goes on from it."""

import pytest
from support.brezhnev import nato, position, soviet

from hexledger.kernel import Refused
from hexledger.kernel.games.brezhnev.claims import claim_for

TWO_STEPS = {"reduced_attack": 3, "reduced_defense": 2}
ATTACK = "attack E2430 with A B"


def fight(*units, **start):
    return position(*units, phase="combat", **start)


def battle(terrain="clear", river=True, defense=4, **start):
    """Over the river it is 5 + 8 against 4, which is 3:1 in the clear."""
    return fight(
        soviet("A", "E2529", attack=9),
        soviet("B", "E2530", attack=8),
        nato("D", "E2430", defense=defense, **TWO_STEPS),
        hexes={"E2430": terrain},
        hexsides=[("E2430", "E2529", "river")] * river,
        **start,
    )


def breaches(game):
    return [it.outcome for it in game.rulings("breach")]


@pytest.mark.rule("brezhnevs-war", "13.7", "13.15", "13.22")
@pytest.mark.parametrize(
    ("claim", "die", "rules", "result"),
    [
        ("13 v 4, 3:1, EX", 5, [], "EX"),
        ("13 against 4, 3-1, ex", 5, [], "EX"),
        ("17 v 4, 4:1, DR", 5, ["13.15"], "DR"),
        ("4:1, DR", 5, ["13.15"], "DR"),
        ("14 v 4, 3:1, EX", 5, ["13.7"], "EX"),
        ("13 v 4, 2:1, EX", 3, ["13.7"], "EX"),
        ("13 v 4, 3:1, DR", 5, ["13.22"], "DR"),
        ("17 v 4, 4:1, DE", 5, ["13.15", "13.22"], "DE"),
        ("20 v 4, 4:1, DR", 5, ["13.7", "13.7"], "DR"),
    ],
)
def test_each_slip_is_one_breach_and_the_players_result_applies(claim, die, rules, result):
    game = battle().play(ATTACK, stands=True, claim=claim).play(f"roll {die}")
    assert (breaches(game), game.rulings("combat")[-1].outcome) == (rules, result)
    assert game.asked[1] == {"EX": "loss", "DR": "retreat", "DE": "combat"}[result]


@pytest.mark.rule("brezhnevs-war", "13.12", "13.13", "13.16", "13.17", "5.6")
@pytest.mark.parametrize(
    ("start", "rule"),
    [
        ({"terrain": "rough"}, "13.12"),
        ({"terrain": "mountain"}, "13.13"),
        ({"terrain": "city"}, "13.16"),
        ({"markers": [("E2430", "airpower", "nato")]}, "13.17"),
        ({"phase_order": "fight-move"}, "5.6"),
    ],
)
def test_a_forgotten_shift_is_named(start, rule):
    game = battle(river=False, **start).play(ATTACK, stands=True, claim="17 v 4, 4:1")
    assert breaches(game) == [rule]
    assert game.play("roll 2").rulings("combat")[-1].outcome == "DE"


@pytest.mark.rule("brezhnevs-war", "13.10")
def test_a_column_with_two_explanations_names_both():
    [breach] = battle("rough").play(ATTACK, stands=True, claim="3:1").rulings("breach")
    assert breach.outcome == "13.10"
    assert "(13.15)" in breach.text and "(13.12)" in breach.text


@pytest.mark.rule("brezhnevs-war", "13.8")
def test_poor_odds_rounded_the_wrong_way_break_13_8():
    game = battle(river=False, defense=18).play(ATTACK, stands=True, claim="17 v 18, 1:1")
    assert breaches(game) == ["13.8"]


@pytest.mark.rule("brezhnevs-war", "13.9")
def test_all_odds_beyond_the_table_are_one_column():
    game = battle(defense=1).play(ATTACK, stands=True, claim="7:1, DE")
    assert (breaches(game), game.trait("reduced", "D")) == ([], True)


def test_a_claim_is_refused_unless_the_order_stands():
    game = battle()
    with pytest.raises(Refused, match="to stand"):
        game.play(ATTACK, claim="17 v 4")
    assert not game.trait("attacked", "A")


@pytest.mark.rule("brezhnevs-war", "13.16")
def test_a_retreat_from_a_city_breaks_13_16():
    game = battle("city").play(ATTACK, stands=True, claim="1:1, DR").play("roll 1")
    assert (breaches(game), game.play("retreat to E2330").place("D")) == (["13.16"], "E2330")


@pytest.mark.rule("brezhnevs-war", "13.23")
@pytest.mark.parametrize("claim", ["DR", "DE"])
def test_a_blocked_retreat_may_be_called_dr_or_de(claim):
    sea = dict.fromkeys(("E2429", "E2529", "E2431", "E2330", "E2329"), "sea")
    game = fight(soviet("A", "E2530"), nato("D", "E2430"), hexes=sea)
    game.play("attack E2430 with A", stands=True, claim=claim).play("roll 1")
    assert (breaches(game), game.place("D")) == ([], "eliminated")


@pytest.mark.rule("brezhnevs-war", "13.18", "13.21")
def test_forgotten_rolls_are_breaches_and_are_not_made():
    ours = soviet("A", "E2429"), soviet("B", "E2431", nation="east-germany")
    game = fight(*ours, nato("D", "E2430"))
    game.play(ATTACK, stands=True, claim="forgot loyalty, forgot concentric, 3:1").play("roll 6")
    assert (breaches(game), game.rulings("combat")[-1].outcome) == (["13.18", "13.21"], "EX")


@pytest.mark.rule("brezhnevs-war", "13.4")
def test_a_second_attack_that_stands_is_one_breach():
    game = battle().play("attack E2430 with A", "roll 6")
    game.play("attack E2430 with B", stands=True).play("roll 1")
    assert (breaches(game), game.trait("reduced", "D")) == (["13.4"], True)


@pytest.mark.rule("brezhnevs-war", "13.23")
def test_a_needless_retreat_into_a_zone_stands_and_still_costs_a_step():
    game = battle().play(ATTACK, "roll 2").play("retreat to E2431", stands=True)
    assert (breaches(game), game.place("D"), game.trait("reduced", "D")) == (
        ["13.23"],
        "E2431",
        True,
    )


def test_a_ruling_is_written_as_the_claim_that_would_match_it():
    [ruling] = battle("rough").play(ATTACK, "roll 2").rulings("combat")
    assert claim_for(ruling) == "13 v 4, 2:1, DR"
