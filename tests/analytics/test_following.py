"""`log --follow`. Each pause in it is the test's turn to write."""

from pathlib import Path
from unittest.mock import patch

from support.cli import RIVER, run

PAUSE = "hexledger.replay.cli.following.time.sleep"


def test_it_gives_each_event_once_from_the_one_named_until_the_game_ends(study):
    source, live = study / "games" / "game-1.hxl", Path("live.hxl")
    data = source.read_bytes()
    sizes = iter([*range(len(data) // 2, len(data), 997), len(data)])  # Most end in mid-batch.

    def grow(_):
        live.write_bytes(data[: next(sizes)])

    grow(None)
    with patch(PAUSE, grow):
        followed = run("log", live, "--follow", "--json", "--from", 40, "--side", "nato")
    assert followed.records == run("log", source, "--json", "--side", "nato").records[40:]
    assert followed.err == ""


def test_a_log_that_is_replaced_is_a_finding():
    run("new", RIVER, "-o", "a.hxl")
    with patch(PAUSE, lambda _: run("new", RIVER, "-o", "a.hxl", "--force")):
        assert "replaced" in run("log", "a.hxl", "--follow", code=1).err
