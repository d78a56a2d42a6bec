"""The events table."""

import csv
import json
from pathlib import Path

import pyarrow.parquet as pq
from support.cli import RIVER, run

from hexledger.events import read

COLUMNS = ["game_id", "seq", "type", "side", "subject", "cause", "text", "data"]


def test_parquet_has_a_row_for_each_event_of_each_game(played, river):
    for _ in range(2):  # Exporting again adds no rows.
        run("export", played, river, "-o", "tables")
    table = pq.read_table("tables/events")
    assert table.column_names == COLUMNS
    for log in (played, river):
        events = list(read(log))
        rows = [it for it in table.to_pylist() if it["game_id"] == events[0].game_id]
        assert [(it["seq"], it["type"]) for it in rows] == [
            (seq, type(event).__name__) for seq, event in enumerate(events)
        ]
        dice = [json.loads(it["data"])["values"] for it in rows if it["type"] == "DiceRolled"]
        assert dice == [list(it.values) for it in events if hasattr(it, "values")]


def test_json_lines_are_the_logs_own_with_the_games_id(played):
    view = "--side", "nato"
    (path,) = run("export", played, "-o", "t", "--format", "jsonl", "--json", *view).json["written"]
    rows = [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]
    records = run("log", played, "--json", *view).records
    assert rows == [it | {"game_id": records[0]["game_id"]} for it in records]
    assert rows[0]["seed"] is None


def test_csv_holds_no_formula():
    Path("a.toml").write_text(f"extends = '{RIVER}'\ntitle = '=1+1'", "utf-8")
    run("new", "a.toml", "-o", "a.hxl")
    (path,) = run("export", "a.hxl", "-o", "t", "--format", "csv", "--json").json["written"]
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (list(rows[0]), len(rows)) == (COLUMNS, len(list(read("a.hxl"))))
    assert rows[0]["text"].startswith("'=1+1")


def test_a_damaged_log_in_a_folder_is_skipped_whole(played, river):
    data = bytearray(played.read_bytes())
    data[-1] ^= 1
    Path("bad.hxl").write_bytes(data)
    result = run("export", ".", "-o", "tables", "--json", code=1).json
    assert "bad.hxl" in result["skipped"][0]
    assert list(map(str, Path("tables/events").iterdir())) == result["written"]
    assert pq.read_table("tables/events").num_rows == len(list(read(river)))
