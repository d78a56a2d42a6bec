"""The start of a game between greedy bots. It is played once, for all the tests that read one."""

from hexledger.events import Ruling
from hexledger.kernel import Game
from hexledger.projections.narrative import is_combat

MOST_ORDERS = 2000


def play_until(game, is_there):
    """Fails, and does not hang, if the bots never get there."""
    for _ in range(MOST_ORDERS):
        if is_there(game):
            return game
        assert game.question, "the game ended first"
        game.play(game.suggest())
    raise AssertionError(f"the bots did not get there in {MOST_ORDERS} orders")


def combats_in(events):
    return [seq for seq, it in enumerate(events) if isinstance(it, Ruling) and is_combat(it.kind)]


def opening_log(game_id, folder):
    """A log as far as the third combat. Tests share it, so they only read it."""
    if not (path := folder / f"opening of {game_id}.hxl").exists():
        with Game.new(game_id, path, seed=1, durable=False) as game:
            play_until(game, lambda it: len(combats_in(it.events)) >= 3)
    return path
