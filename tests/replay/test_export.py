"""Writing the tables: formats, repeats, damage and other places."""

import csv
import json
import shutil
from pathlib import Path
from unittest.mock import patch

import fsspec
import pyarrow.parquet as pq
import pytest
from support.cli import ATTACK, RIVER, run

from hexledger.events import read
from hexledger.replay import to_arrow
from hexledger.replay.tables.schemas import SCHEMAS

FORMATS = ["parquet", "csv", "jsonl"]


@pytest.fixture
def fought(river):
    run("play", river, ATTACK, "roll 4")
    return river


def files(folder):
    return {it.relative_to(folder): it.read_bytes() for it in Path(folder).glob("*/*")}


def csv_rows(table):
    (path,) = Path("t", table).glob("*.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_every_format_holds_the_same_rows(fought):
    for format in FORMATS[::-1]:
        run("export", fought, "-o", "t", "--format", format)
    for name, table in to_arrow(fought).items():
        (parquet,), (lines,) = (Path("t", name).glob(it) for it in ("*.parquet", "*.jsonl"))
        assert pq.read_table(parquet).to_pylist() == table.to_pylist()
        assert list(map(json.loads, lines.read_bytes().splitlines())) == table.to_pylist()
        heading, *cells = csv_rows(name)
        assert (heading, len(cells)) == (table.column_names, table.num_rows)


@pytest.mark.parametrize("format", FORMATS)
def test_repeating_adds_nothing_and_a_game_that_has_grown_replaces_its_rows(river, format):
    def export(*more, to="t"):
        return run("export", river, "-o", to, "--format", format, "--json", *more).json["exported"]

    assert [export(), export(), export("--force")] == [1, 0, 1]
    assert [export("--side", "nato"), export()] == [1, 1]
    run("play", river, ATTACK, "roll 4")
    assert [export(), export(to="fresh")] == [1, 1]
    assert files("t") == files("fresh")


def test_odds_can_be_left_out_and_added_later(fought):
    for flag, missing in (("--no-odds", 1), ("--odds", 0)):
        run("export", fought, "-o", "t", flag)
        combats = pq.read_table("t/combats")
        assert (combats.num_rows, combats["odds"].null_count) == (1, missing)


def test_a_long_game_is_written_a_row_group_at_a_time(played):
    with patch("hexledger.replay.tables.formats._ROW_GROUP", 500):
        run("export", played, "-o", "t")
    (path,) = Path("t/events").iterdir()
    assert pq.ParquetFile(path).num_row_groups > 1
    assert pq.read_table(path)["seq"].to_pylist() == list(range(len(list(read(played)))))


def test_an_interrupted_export_is_made_whole_by_the_next(river):
    run("export", river, "-o", "t")
    run("play", river, ATTACK, "roll 4")
    replace, replaced = Path.replace, []

    def fill_the_disk(draft, target):
        if len(replaced) == 4:
            raise OSError(28, "No space left on device")
        replaced.append(replace(draft, target))

    with patch.object(Path, "replace", fill_the_disk):
        assert "No space" in run("export", river, "-o", "t", code=2).err
    assert list(Path("t/games").iterdir()) == []
    for folder in ("t", "fresh"):
        run("export", river, "-o", folder)
    assert files("t") == files("fresh")


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1+1"])
def test_csv_holds_no_formula(title):
    Path("a.toml").write_text(f"extends = '{RIVER}'\ntitle = '{title}'", "utf-8")
    run("new", "a.toml", "-o", "a.hxl")
    run("export", "a.hxl", "-o", "t", "--format", "csv")
    assert dict(zip(*csv_rows("games"), strict=True))["title"] == f"'{title}"


def test_bad_logs_are_reported_and_skipped_whole_and_copies_count_once(played, river):
    data = bytearray(played.read_bytes())
    data[-1] ^= 1
    Path("bad.hxl").write_bytes(data)
    Path("words.hxl").write_text("This is no log at all.")
    shutil.copy(river, "river-other.hxl")
    run("play", "river-other.hxl", "end")
    run("play", river, ATTACK)
    shutil.copy(river, "river-copy.hxl")
    outcome = run("export", ".", "-o", "t", "--json", code=1)
    for name, reason in zip(("bad", "words", "river-other"), outcome.json["skipped"], strict=True):
        assert f"{name}.hxl" in reason
        assert reason in outcome.err
    assert len(files("t")) == len(SCHEMAS)
    assert pq.read_table("t/events").num_rows == len(list(read(river)))


@pytest.mark.parametrize("backup", ["a backup.hxl", "z backup.hxl"])
def test_an_earlier_copy_gives_way_to_the_game_as_it_has_grown(river, backup):
    shutil.copy(river, backup)
    run("play", river, ATTACK, "roll 4")
    assert run("export", ".", "-o", "t", "--json").json["exported"] == 1
    events = len(list(read(river)))
    assert pq.read_table("t/events").num_rows == to_arrow(".")["events"].num_rows == events


def test_a_url_gets_the_same_bytes(fought, tmp_path):
    system, home = fsspec.filesystem("memory"), f"memory://{tmp_path.name}"
    system.pipe(f"{home}/logs/a.hxl", fought.read_bytes())
    run("export", fought, "-o", "t")
    for exported in (1, 0):
        outcome = run("export", f"{home}/logs", "-o", f"{home}/t", "--json")
        assert outcome.json["exported"] == exported
    assert len(system.find(f"{home}/t")) == len(SCHEMAS)
    assert {it: system.cat(f"{home}/t/{it.as_posix()}") for it in files("t")} == files("t")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("river.hxl -o river.hxl", "name a folder"),
        ("river.hxl missing.hxl -o t", "missing.hxl"),
        ("river.hxl -o nowhere://t", "nowhere"),
        ("river.hxl -o t --side blue", "no side 'blue'"),
    ],
)
def test_unusable_input_names_its_cause(river, arguments, cause):
    assert cause in run("export", *arguments.split(), code=2).err
