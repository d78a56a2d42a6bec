"""Many games: resuming, failing, and the same bytes from any workers."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import fsspec
import pytest
from support.cli import RIVER, run

from hexledger.kernel import Game
from hexledger.replay.workers import Failure, Workers, hire

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
PATIENCE_SECONDS = 120


def simulate(folder, *more, games=3, code=0):
    common = "simulate", RIVER, "--seed", 1, "--bots", "random", "--json"
    workers = () if "--scheduler" in more else ("--jobs", 1)
    return run(*common, "--games", games, "-o", folder, *workers, *more, code=code)


def files(folder):
    found = (it for it in Path(folder).rglob("*") if it.is_file())
    return {it.relative_to(folder): it.read_bytes() for it in found}


def test_a_run_resumes_where_it_stopped_and_clears_up():
    whole = simulate("games").json
    before = files("games")
    Path("games/game-2.hxl").rename("games/.game-2.hxl.123.part")
    kept = Path("games/game-1.hxl").stat().st_ino
    assert simulate("games").json == whole
    assert (files("games"), Path("games/game-1.hxl").stat().st_ino) == (before, kept)


def test_resuming_never_mixes_in_or_replaces_another_game():
    simulate("games")
    before = files("games")
    assert "another game" in simulate("games", "--option", "odds-cap=clamped", code=2).err
    assert files("games") == before
    simulate("games", "--option", "odds-cap=clamped", "--force")
    assert files("games") != before


def test_a_game_that_fails_is_reported_with_its_seed_and_the_rest_are_played():
    suggest = Game.suggest

    def faulty(game, bot):
        assert game.started.seed != 2, "a bug"
        return suggest(game, bot)

    with patch.object(Game, "suggest", faulty):
        outcome = simulate("games", code=1)
    assert "seed 2 failed: AssertionError: a bug" in outcome.err
    assert [(it["seed"], "error" in it) for it in outcome.json] == [(1, 0), (2, 1), (3, 0)]
    assert sorted(map(str, files("games"))) == ["game-1.hxl", "game-3.hxl"]


def test_a_url_gets_the_same_bytes_and_resumes(tmp_path):
    url = f"memory://{tmp_path.name}"
    simulate("games")
    assert simulate(url).json == simulate(url).json
    system = fsspec.filesystem("memory")
    assert {Path(Path(it).name): system.cat(it) for it in system.find(url)} == files("games")
    assert "--force" in simulate(f"{url}/game-1.hxl", games=1, code=2).err


def test_a_pool_keeps_the_order_and_outlives_a_process_that_dies(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", ModuleType(""))  # Or each would import pytest.
    tasks = ["1", "__import__('os')._exit(1)", "1 / 0"]
    with hire(2, None, 0) as workers:
        one, died, raised = (it for _, it in workers.map(eval, tasks))
        assert list(workers.map(abs, range(-20, 0))) == [(it, -it) for it in range(-20, 0)]
    assert (one, raised) == (1, Failure("ZeroDivisionError: division by zero"))
    assert "died" in died.reason


def test_a_scheduler_that_does_not_answer_is_named():
    pytest.importorskip("distributed")
    with socket.socket() as silent, patch("hexledger.replay.workers._CONNECT_SECONDS", 0.2):
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert address in simulate("games", "--scheduler", address, code=2).err


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler's address and its two workers' processes, all on loopback."""
    distributed = pytest.importorskip("distributed")
    card = tmp_path / "scheduler.json"
    scratch = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    with ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, env=scratch))
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", "0", "--scheduler-file", card)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (card.exists() and card.read_text("utf-8").rstrip().endswith("}")):
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.1)
        address = json.loads(card.read_text("utf-8"))["address"]
        workers = [dask("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, PATIENCE_SECONDS)
        yield address, workers


def test_dask_gives_every_game_once_though_a_worker_is_killed(cluster):
    address, (victim, _) = cluster
    real_map = Workers.map

    def killing(workers, task, items):
        for number, result in enumerate(real_map(workers, task, items)):
            if number == 1:  # Both workers have tasks in hand, and more are still to be sent.
                victim.kill()
            yield result

    with patch.object(Workers, "map", killing):
        results = simulate("far", "--scheduler", address, games=12).json
    assert victim.wait() != 0
    assert [it["seed"] for it in results] == list(range(1, 13))
    simulate("near", games=12)
    assert files("far") == files("near")

    logs = sorted(Path("far").iterdir())[:2]
    run("export", *logs, "-o", "far tables", "--scheduler", address)
    run("export", *logs, "-o", "near tables", "--jobs", 1)
    assert files("far tables") == files("near tables") != {}
