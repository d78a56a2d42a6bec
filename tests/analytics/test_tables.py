"""What the tables hold, in any game."""

import json
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve
from support.cli import ATTACK, RIVER, board, run
from support.ledgers import BATCHES, SEED, STARTED

from hexledger.events import Damage, DiceRolled, Ruling, UnusableInput, read
from hexledger.events.ledger import Ledger
from hexledger.kernel import Game
from hexledger.projections import Timeline, seen_by
from hexledger.replay import to_arrow
from hexledger.replay.tables.schemas import SCHEMAS, WHEN, arrow_schema

PAGE = (Path(__file__).parents[2] / "docs" / "tables.md").read_text("utf-8")
COUNTED = {
    "rolls": "DiceRolled",
    "draws": "ChitDrawn",
    "decisions": "Decided",
    "rulings": "Ruling",
    "moves": "PieceMoved",
}


def rows(*logs, **options):
    return {name: it.to_pylist() for name, it in to_arrow(*logs, **options).items()}


@pytest.fixture
def foreign():
    """A game that is not built in, with a secret, a dispute and an undo."""
    batches = [
        [evolve(it, source="table") if hasattr(it, "source") else it for it in batch]
        for batch in BATCHES
    ]
    batches[0][0] = evolve(STARTED, game_id="abc", dice="table", seed=None)
    Ledger.create("foreign.hxl", batches).close()
    return "foreign.hxl"


def test_each_game_has_the_same_tables_with_a_row_for_each_event(game, opening):
    log = opening(game)
    tables, events = to_arrow(log), list(read(log))
    assert {name: it.schema for name, it in tables.items()} == {
        name: arrow_schema(name) for name in SCHEMAS
    }
    for table, type_name in COUNTED.items():
        seqs = [seq for seq, it in enumerate(events) if type(it).__name__ == type_name]
        assert tables[table]["seq"].to_pylist() == seqs
    assert tables["events"]["type"].to_pylist() == [type(it).__name__ for it in events]
    steps = [step.rule for it in events if isinstance(it, Ruling) for step in it.steps]
    assert tables["ruling_steps"]["rule"].to_pylist() == steps
    dice = [list(it.values) for it in events if isinstance(it, DiceRolled)]
    assert tables["rolls"]["dice"].to_pylist() == dice
    assert tables["combats"]["turn"].null_count == tables["combats"]["side"].null_count == 0
    for odds in filter(None, tables["combats"]["odds"].to_pylist()):
        assert sum(Fraction(it["exact"]) for it in odds) == 1
    (row,), replayed = tables["games"].to_pylist(), board(log)
    for name in ("head", "events", "finished"):
        assert row[name] == replayed[name]
    assert row["revision"] == events[0].revision
    assert all(isinstance(it, int | float) for it in json.loads(row["scores"]).values())


def test_a_side_gets_its_own_view_and_no_secret(game, opening):
    events = list(read(opening(game)))
    setup = events[0].setup
    side = setup.sides[0]
    tables = rows(opening(game), side=side, only=["games", "events", "positions"])
    assert (tables["games"][0]["seed"], tables["games"][0]["seen_by"]) == (None, side)
    assert len(tables["events"]) == len(list(seen_by(side, events)))
    assert {json.loads(it["data"]).get("secret", "") for it in tables["events"]} <= {"", side}
    secrets = {name for name, it in setup.traits.items() if it.role == "secret"}
    for row in tables["positions"]:
        assert row["side"] == side or not secrets & json.loads(row["traits"]).keys()


def test_a_combat_has_its_odds_its_dice_and_its_result():
    run("new", RIVER, "--dice", "table", "-o", "a.hxl")
    quoted = run("odds", "a.hxl", ATTACK, "--json").json["outcomes"]
    run("play", "a.hxl", ATTACK, "roll 4")
    (ruling,) = (it for it in read("a.hxl") if isinstance(it, Ruling) and it.kind == "combat")
    (row,) = rows("a.hxl")["combats"]
    assert {it["outcome"]: it["exact"] for it in row["odds"]} == quoted
    assert (row["side"], row["answer"], row["dice"]) == ("soviet", ATTACK, [4])
    assert row["outcome"] == ruling.outcome
    assert row["chance"] == float(Fraction(quoted[ruling.outcome]))
    unquoted = dict.fromkeys(("chance", "odds", "as_assumed", "odds_revision"))
    assert rows("a.hxl", only="combats", odds=False) == {"combats": [row | unquoted]}


def test_positions_are_the_board_as_each_turn_ended_and_losses_are_the_eliminated(study):
    log = study / "games" / "game-1.hxl"
    tables, timeline = rows(log, only=["positions", "losses"]), Timeline(read(log))
    ends = {it["turn"]: it["seq"] for it in tables["positions"]}
    last = timeline.at(len(timeline) - 1).traits_of("game")["turn"]
    assert list(ends) == list(range(1, last + 1)) != [1]
    for turn, seq in ends.items():
        places = {it["piece"]: it["place"] for it in tables["positions"] if it["turn"] == turn}
        assert places == timeline.at(seq).places
        assert seq + 1 == len(timeline) or timeline.at(seq + 1).traits["turn"][""] == turn + 1
    dead = Counter(piece for piece, place in places.items() if place == "eliminated")
    assert Counter(it["piece"] for it in tables["losses"]) == dead
    assert "combat" in {it["kind"] for it in tables["losses"]}


def test_a_turn_that_is_taken_back_has_one_position(study):
    game = Game(list(read(study / "games" / "game-1.hxl")))
    last = game.board.traits_of("game")["turn"]
    while game.board.traits_of("game")["turn"] == last:
        game.undo(consent=True)
    Ledger.create("a.hxl", [game.events]).close()
    tables = rows("a.hxl", only=["positions", "games"])
    assert Counter(it["turn"] for it in tables["positions"]) == dict.fromkeys(
        range(1, last), len(game.board.places)
    )
    assert not tables["games"][0]["finished"]


def test_a_foreign_game_has_the_same_tables_and_what_was_taken_back_is_marked(foreign):
    tables = rows(foreign)
    undone = [it["seq"] for it in tables["events"] if it["undone"]]
    assert undone == [*range(4, 12), 14]  # Seals and disputes are about play, and stand.
    assert [(it["seq"], it["undone"]) for it in tables["moves"]] == [(8, True), (21, False)]
    assert [(it["piece"], it["place"], it["turn"]) for it in tables["positions"]] == [
        ("A", "0102", None)
    ]
    assert (tables["games"][0]["revision"], tables["games"][0]["odds_revision"]) == (2, None)
    assert (tables["rolls"][0]["player"], tables["rolls"][0]["total"]) == ("Ann", 7)


def test_python_callers_are_told_what_is_wrong():
    with pytest.raises(UnusableInput, match="did you mean rolls"):
        to_arrow(only=["roll"])
    with pytest.raises(UnusableInput, match="missing"):
        to_arrow("missing.hxl")
    Ledger.create("a.hxl", [[evolve(STARTED, game_id="../up", seed=SEED)]]).close()
    with pytest.raises(Damage, match="game id"):
        to_arrow("a.hxl")


def test_the_docs_give_every_column_with_its_type():
    def columns(heading):
        section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
        lines = re.findall(r"^\| (`.*?`) \| (\w+) \|", section, re.MULTILINE)
        return [(name, type) for names, type in lines for name in re.findall(r"\w+", names)]

    assert columns("Shared columns") == list(WHEN.items())
    for table, schema in SCHEMAS.items():
        shared = [] if table in ("games", "positions") else list(WHEN.items())
        assert shared + columns(table) == list(schema.items())
