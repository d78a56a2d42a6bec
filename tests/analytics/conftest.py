from functools import cache

import pytest
from support.cli import run

from hexledger.events import Ruling
from hexledger.kernel import Game
from hexledger.kernel.packs.catalog import titles
from hexledger.replay.tables.tracing import COMBATS

MOST_ORDERS = 2000


@pytest.fixture(autouse=True)
def _in_a_folder_with_awkward_characters(tmp_path, monkeypatch):
    (folder := tmp_path / "my games [1]").mkdir()
    monkeypatch.chdir(folder)


@pytest.fixture(scope="session")
def opening(tmp_path_factory):
    """For a game's id, a log of greedy play as far as its third combat. Tests only read it."""

    @cache
    def log_of(game):
        path = tmp_path_factory.mktemp(game) / "opening.hxl"
        with Game.new(game, path, seed=1, durable=False) as played:
            combats = 0
            for _ in range(MOST_ORDERS):
                added = played.play(played.suggest())
                combats += sum(isinstance(it, Ruling) and it.kind in COMBATS for it in added)
                if combats >= 3:
                    return path
        raise AssertionError(f"{game} has no ruling that the tables take for a combat")

    return log_of


@pytest.fixture(params=titles())
def game(request):
    return request.param


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """A folder with three whole games in `games`, and their export in `tables`."""
    folder = tmp_path_factory.mktemp("study")
    run("simulate", "brezhnevs-war", "--seed", 1, "--games", 3, "--jobs", 1, "-o", folder / "games")
    run("export", folder / "games", "-o", folder / "tables")
    return folder
