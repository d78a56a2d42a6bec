"""One suite for every built-in scenario. long_run.py takes it through many whole games."""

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
LONGER = [name for title in titles().values() for name in title.scenarios[1:]]
OPENING = 600
"""How many decisions of a longer scenario are played here."""

PLAY = f"""
import sys
from hexledger.kernel import Game
for scenario in sys.argv[1:]:
    with Game.new(scenario, scenario.replace("/", "-"), seed=5, durable=False) as game:
        for turn in range({OPENING // 4}):
            if order := game.suggest(("greedy", "random")[turn % 2]):
                game.play(order)
"""


@pytest.mark.parametrize(("seed", "probes"), [(1, 16), (2, 4)])
@pytest.mark.parametrize("game", titles())
def test_a_whole_short_game_conforms(game, seed, probes, tmp_path):
    check_game(game, seed, tmp_path, probes=probes)


@pytest.mark.parametrize("scenario", LONGER)
def test_the_opening_of_a_longer_game_conforms(scenario, tmp_path):
    check_game(scenario, 1, tmp_path, probes=4, decisions=OPENING)


def test_a_seed_writes_the_same_bytes_whatever_the_hash_seed(tmp_path):
    written = []
    for hash_seed in "12":
        (folder := tmp_path / hash_seed).mkdir()
        subprocess.run(
            [sys.executable, "-c", PLAY, *SCENARIOS],
            cwd=folder,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            check=True,
        )
        written.append({log.name: log.read_bytes() for log in folder.iterdir()})
    assert len(written[0]) == len(SCENARIOS)
    assert written[0] == written[1]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_greedy_game_looks_like_a_game(scenario):
    game = Game.new(scenario, seed=7)
    counters = Counter(piece.side for piece in game.board.pieces.values())
    assert min(counters[side] for side in game.rulebook.sides) >= 15
    throws, cited = 0, set()
    while (throws < 40 or len(cited) < 20) and (order := game.suggest("greedy")):
        for event in game.play(order):
            throws += isinstance(event, DiceRolled | ChitDrawn)
            if isinstance(event, Ruling):
                cited.update(step.rule for step in event.steps)
    assert throws >= 20
    assert len(cited) >= 20
