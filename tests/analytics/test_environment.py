"""The PettingZoo environment."""

from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support.cli import ATTACK, RIVER

from hexledger.events import Decided
from hexledger.kernel import Refused
from hexledger.replay import Environment


def pick(env, word):
    choices = env.infos[env.agent_selection]["choices"]
    env.step(next(action for action, it in choices.items() if it == word))


def play_on(env, steps):
    rng = Random(1)
    for agent in env.agent_iter(steps):
        if env.terminations[agent]:
            return
        env.step(rng.choice(list(env.infos[agent]["choices"])))


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_pettingzoos_own_tests_pass(game):
    api_test(Environment(game, max_orders=30), num_cycles=100)
    seed_test(lambda: Environment(game, max_orders=10), num_cycles=50)


def test_an_observation_holds_none_of_the_other_sides_secrets(game):
    env = Environment(game)
    env.reset(seed=1)
    play_on(env, 60)
    board = env.game.board
    secrets = [it for it in env.game.rulebook.traits if it.is_secret and it.on == "piece"]
    for side in env.agents:
        known, seen = env.board(side), env.observe(side)
        assert (known.started.seed, known.places) == (None, board.places)
        theirs = seen["observation"][env.layout["mine"]] == 0
        for trait in secrets:
            assert len(set(seen["observation"][env.layout[f"piece.{trait.name}"]][theirs])) == 1
            assert {board.placed[it].side for it in known.traits[trait.name]} <= {side}
        assert seen["action_mask"].any() == (side == env.agent_selection)


def test_an_order_is_built_pick_by_pick_and_the_opponent_sees_none_of_it():
    env = Environment(RIVER, render_mode="ansi")
    env.reset(seed=1)
    before = env.observe("nato")["observation"]
    for word in ("attack", "E2430", "39GMR", "79GT"):
        assert np.array_equal(env.observe("nato")["observation"], before)
        pick(env, word)
    assert env.render().endswith(ATTACK)
    assert sorted(filter(None, env.observe("soviet")["observation"][env.layout["picked"]])) == [
        1,
        2,
        3,
        4,
    ]
    while not (orders := [it.answer for it in env.game.events if isinstance(it, Decided)]):
        pick(env, "")
    assert orders[0] == ATTACK


def test_a_masked_action_is_refused_and_changes_nothing():
    env = Environment(RIVER)
    env.reset(seed=1)
    mask = env.observe("soviet")["action_mask"]
    with pytest.raises(Refused, match="mask"):
        env.step(int(np.argmin(mask)))
    assert np.array_equal(env.observe("soviet")["action_mask"], mask)


def test_a_whole_game_rewards_its_winner():
    env = Environment("brezhnevs-war")
    env.reset(seed=1)
    play_on(env, 100_000)
    rewards = {}
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    assert rewards.pop(env.game.board.ended.winner) == 1
    assert list(rewards.values()) == [-1]
