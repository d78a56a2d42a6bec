from functools import partial

import pytest
from support.cli import run
from support.openings import opening_log

from hexledger.kernel.packs.catalog import titles


@pytest.fixture(autouse=True)
def _in_a_folder_with_awkward_characters(tmp_path, monkeypatch):
    (folder := tmp_path / "my games [1]").mkdir()
    monkeypatch.chdir(folder)


@pytest.fixture(scope="session")
def opening(tmp_path_factory):
    return partial(opening_log, folder=tmp_path_factory.getbasetemp())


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
