"""The queries in the docs run, and give what the logs say."""

import re
from collections import Counter
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest

from hexledger.events import DiceRolled, Ruling, read
from hexledger.projections import fold
from hexledger.replay.hindsight import past_odds

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text("utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def names_after(code):
    exec(code, names := {})  # noqa: S102 - Our own docs.
    return names


@pytest.fixture
def games(study, monkeypatch):
    monkeypatch.chdir(study)
    return [list(read(it)) for it in Path("games").iterdir()]


def of_type(kind, games):
    return [it for events in games for it in events if isinstance(it, kind)]


def combats(games):
    return Counter(it.outcome for it in of_type(Ruling, games) if it.kind == "combat")


def test_duckdb(games):
    with duckdb.connect() as database:
        found = [database.execute(it).fetchall() for it in blocks("tables.md", "sql")]
    wins, faces, results, readings, _ = found
    assert {winner: n for _, _, winner, n in wins} == Counter(it[-1].winner for it in games)
    assert {it[1] for it in wins} == {"open"}
    thrown = Counter((it.side, die) for it in of_type(DiceRolled, games) for die in it.values)
    assert {(side, die): n for side, die, n in faces} == thrown
    quoted = (it for events in games for it in past_odds(events, {"combat"}) if it.as_assumed)
    happened = Counter(it.result for it in quoted)
    assert {result: n for result, n, _ in results if n} == happened
    assert sum(it[2] for it in results) == pytest.approx(happened.total())
    rested_on = Counter(id for it in of_type(Ruling, games) for id in it.readings)
    assert {reading: n for reading, n, _ in readings} == rested_on
    assert pq.read_metadata("events.parquet").num_rows == sum(map(len, games))


def test_arrow_and_polars(games):
    results, strength, upsets = (names_after(it)["result"] for it in blocks("tables.md", "python"))
    assert {it["outcome"]: it["seq_count"] for it in results.to_pylist()} == combats(games)
    hexes, boards = {it.id for it in games[0][0].setup.hexes}, list(map(fold, games))
    last = max(it.traits_of("game")["turn"] for it in boards)
    boards = [it for it in boards if it.traits_of("game")["turn"] == last]
    left = [it for at in boards for it in at.pieces.values() if it.place in hexes]
    soviet = sum(it.side == "soviet" for it in left) / len(boards)
    assert strength.rows()[-1] == (last, "soviet", pytest.approx(soviet))
    by_id = {events[0].game_id: events for events in games}
    assert len(upsets) == 5
    for game_id, seq, chance, text in upsets.rows():
        assert (text, 0 < chance < 1) == (by_id[game_id][seq].text, True)


def test_the_learning_examples():
    played, searched = map(names_after, blocks("learning.md", "python"))
    assert played["truncated"]
    assert searched["winner"] in ("soviet", "nato", None)
    assert not searched["game"].board.finished
