"""One suite for every built-in scenario. For a long run: `pytest --seeds 200 -k campaign`."""

import os
import subprocess
import sys
from collections import Counter

import pytest
from support.conformance import check_game

from hexledger.events import ChitDrawn, DiceRolled, Ruling
from hexledger.kernel import Game
from hexledger.kernel.packs.catalog import titles

SCENARIOS = [name for title in titles().values() for name in title.scenarios]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_whole_game_conforms(scenario, game_seed, tmp_path):
    check_game(scenario, game_seed, tmp_path, probes=12)


@pytest.mark.parametrize("game", titles())
def test_every_question_of_a_short_game_conforms(game, tmp_path):
    check_game(game, 1, tmp_path, probes=None)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_seed_writes_the_same_bytes_whatever_the_hash_seed(scenario, tmp_path):
    for hash_seed in "12":
        command = ["simulate", scenario, "--seed", "5", "--bots", "greedy,random", "-o", hash_seed]
        subprocess.run(
            [sys.executable, "-m", "hexledger", *command],
            cwd=tmp_path,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            check=True,
        )
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_greedy_game_looks_like_a_game(scenario):
    game = Game.new(scenario, seed=7)
    assert min(Counter(piece.side for piece in game.board.pieces.values()).values()) >= 15
    while order := game.suggest("greedy"):
        game.play(order)
    rulings = [event for event in game.events if isinstance(event, Ruling)]
    cited = {step.rule for ruling in rulings for step in ruling.steps}
    title = titles()[game.started.setup.game]
    assert sum(isinstance(event, DiceRolled | ChitDrawn) for event in game.events) >= 20
    assert len(cited) >= 20
    assert cited <= title.topics.keys()
    assert {it for ruling in rulings for it in ruling.readings} <= title.about.readings.keys()
