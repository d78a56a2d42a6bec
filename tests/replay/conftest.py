from pathlib import Path

import pytest
from support.cli import RIVER, run


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_space(tmp_path, monkeypatch):
    (folder := tmp_path / "my games").mkdir()
    monkeypatch.chdir(folder)


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """A whole game between greedy bots. Tests share it, so they only read it."""
    path = tmp_path_factory.mktemp("played") / "game.hxl"
    run("simulate", "brezhnevs-war", "--seed", 1, "-o", path)
    return path


@pytest.fixture
def river():
    """The river attack, not yet made, with table dice."""
    run("new", RIVER, "--dice", "table", "-o", "river.hxl")
    return Path("river.hxl")
