"""The greedy bot plays legal games that look like games."""

from functools import cache

import pytest
from support.brezhnev import nato, position, soviet

from hexledger.events import DiceRolled, Ruling
from hexledger.kernel import Game


@cache
def played(scenario, seed, *, soviet="greedy", nato="greedy"):
    game, bots = Game.new(f"brezhnevs-war/{scenario}", seed=seed), {"soviet": soviet, "nato": nato}
    while question := game.question:
        game.play(game.suggest(bots[question.side]))
    return game


def rulings(game, kind):
    return [it for it in game.events if isinstance(it, Ruling) and it.kind == kind]


def soviet_cities(game):
    steps = rulings(game, "victory")[-1].steps
    return next(step.value for step in steps if step.what == "Soviet city hexes")


def finish_phase(sitting):
    while (order := sitting.game.suggest()) != "end":
        sitting.play(order)
    return sitting


@pytest.mark.parametrize("seed", range(4))
def test_a_fulda_game_is_fought_out(seed):
    game = played("fulda", seed)
    cited = {step.rule for it in game.events if isinstance(it, Ruling) for step in it.steps}
    assert sum(isinstance(it, DiceRolled) for it in game.events) >= 20
    assert len(cited) >= 20
    assert len(rulings(game, "combat")) >= 8


def test_the_same_seed_gives_the_same_game():
    assert played("fulda", 0).events == played.__wrapped__("fulda", 0).events


def test_greedy_outscores_random_in_either_seat():
    def cities(**bots):
        return sum(soviet_cities(played("fulda", seed, **bots)) for seed in range(3))

    against_random = cities(nato="random")
    assert against_random > cities(soviet="random", nato="random")
    assert against_random > cities() > cities(soviet="random")


def test_nato_is_not_overrun_in_the_first_half_of_the_campaign():
    game = Game.new("brezhnevs-war/campaign", seed=1)
    while game.question and game.table.turn <= 4:
        game.play(game.suggest())
    assert [it.outcome for it in rulings(game, "victory")] == ["none"] * 4


@pytest.mark.parametrize(("attack", "order"), [(16, "attack E2430 with A"), (4, "end")])
def test_greedy_attacks_only_at_good_odds(attack, order):
    game = position(soviet("A", "E2530", attack=attack), nato("D", "E2430"), phase="combat")
    assert game.game.suggest() == order


def test_a_satellite_guards_a_city_that_helicopters_could_take():
    units = soviet("EG", "E2727", nation="east-germany"), nato("H", "E1830", type="heliborne")
    game = position(*units, hexes={"E2733": "city", "E2027": "city"}, phase="movement")
    assert finish_phase(game).place("EG") == "E2733"


def test_nato_garrisons_a_threatened_ruhr_hex():
    units = soviet("A", "E2730"), nato("D", "E1233")
    ruhr = {"E1630": {"terrain": "city", "features": "ruhr"}}
    game = position(*units, hexes=ruhr, side="nato", phase="movement")
    assert finish_phase(game).place("D") == "E1630"
