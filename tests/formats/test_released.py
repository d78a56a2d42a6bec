"""Whatever a release stored opens whole today. If one of these fails, mend the code."""

import json
import re
from pathlib import Path

import pytest
from formats.make import opened
from support.cli import board, run
from support.ledgers import BATCHES

from hexledger.events import frames, read
from hexledger.events.reader import Reader
from hexledger.kernel.packs.catalog import titles
from hexledger.projections import fold

HERE = Path(__file__).parent
FOLDERS = sorted(it.parent for it in HERE.glob("*/expected.json"))
STORED = [
    pytest.param(folder, name, expected, id=f"{folder.name}/{name}")
    for folder in FOLDERS
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items()
]
FIRST = HERE / "1"


def test_every_format_has_fixtures():
    assert [it.name for it in FOLDERS] == [str(it + 1) for it in range(frames.VERSION)]


@pytest.mark.parametrize(("folder", "name", "expected"), STORED)
def test_a_stored_file_gives_its_board(folder, name, expected, tmp_path):
    log = opened(name, folder, tmp_path)
    found = board(log)
    assert {key: found[key] for key in expected} == expected
    if name != "every-event.hxl":  # Its dice and signatures are made up.
        run("verify", log)


def test_every_field_of_every_event_is_read():
    assert list(Reader(FIRST / "every-event.hxl")) == BATCHES


@pytest.mark.parametrize("game", ["brezhnevs-war", "fifth-corps", "fulda-gap", "montelimar", "tcs"])
def test_a_stored_game_is_ruled_the_same_unless_its_revision_was_raised(game, tmp_path):
    log = opened(f"{game}.hxl", FIRST, tmp_path)
    if next(read(log)).revision != titles()[game].rulebook.revision:
        pytest.skip("its rules have changed since")
    assert run("audit", log, "--json").json["findings"] == []


@pytest.fixture(scope="module")
def documented():
    page = (HERE.parents[1] / "docs" / "formats.md").read_text(encoding="utf-8")
    source, names = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {}
    assert len(source.splitlines()) <= 30
    assert "hexledger" not in source
    exec(source, names)  # noqa: S102
    return names["verify"]


@pytest.mark.parametrize("log", sorted(FIRST.rglob("*.hxl")), ids=lambda it: it.name)
def test_the_documented_reader_agrees(documented, log):
    found = board(log)
    assert documented(log.read_bytes()) == (found["head"], found["events"], fold(read(log)).places)


def test_the_documented_reader_finds_any_changed_byte(documented):
    data = (FIRST / "every-event.hxl").read_bytes()
    for at, byte in enumerate(data):
        with pytest.raises(AssertionError):
            documented(data[:at] + bytes([byte ^ 1]) + data[at + 1 :])
