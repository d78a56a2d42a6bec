"""The commands that read, and what all commands do with input that they cannot use."""

import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from support.cli import ATTACK, MISTAKES, RIVER, board, run, story
from support.positions import write_position

from hexledger.events import read
from hexledger.events.frames import HEADER_SIZE, VERSION, header
from hexledger.projections import fold

MAIN = "from hexledger.replay.cli import main"
READERS = [
    ["log"],
    ["replay"],
    ["verify"],
    ["audit"],
    ["explain", "0"],
    ["odds", ATTACK],
    ["play", "end"],
    ["undo"],
    ["export", "-o", "tables"],
]


def test_the_demo_plays_verifies_audits_explains_and_exports():
    out = run("demo", "-o", "the demo").out
    for part in ("Intact:", "Findings: none", "5. Explain event", 'log "the demo'):
        assert part in out
    assert board("the demo/game.hxl")["finished"]
    assert len(list(Path("the demo/tables/events").glob("*.parquet"))) == 1
    assert pq.read_table("the demo/tables/combats")["odds"].null_count == 0
    assert "--force" in run("demo", "-o", "the demo", code=2).err
    assert run("demo", RIVER, "-o", "the demo", "--force", "--json").json["findings"] == []


def test_examples_are_written_once_and_an_edited_one_is_kept():
    assert "`hexledger examples`" in run("audit", "examples/a.txt", code=2).err
    assert len(run("examples", "--json").json["written"]) > 20
    mine = Path("examples/brezhnevs-war", MISTAKES.name)
    assert mine.read_bytes() == MISTAKES.read_bytes()
    assert run("examples", "--json").json["written"] == []
    mine.write_text("mine", "utf-8")
    assert "--force" in run("examples", code=2).err
    assert run("examples", "--force", "--json").json["written"] == [str(mine)]


def test_games_and_rules_list_what_is_built_in():
    games = {it["game"]: it["scenarios"] for it in run("games", "--json").json}
    assert "brezhnevs-war/campaign" in games["brezhnevs-war"]
    entry = run("rules", "brezhnevs-war", "--json").json
    assert list(entry["options"]["odds-cap"]) == ["open", "clamped"]
    provenance = entry["scenarios"]["brezhnevs-war/fulda"]["provenance"]
    assert {provenance[part] for part in ("map", "hexsides", "pieces")} == {"stand-in"}
    assert list(run("rules", "brezhnevs-war", "13.15", "--json").json["rules"]) == ["13.15"]


@pytest.mark.parametrize(
    ("game", "asked", "among", "not_among"),
    [("tcs", "15.3", "15.3i", "15.2"), ("brezhnevs-war", "13.1", "13.1", "13.15")],
)
def test_a_rule_comes_with_its_lettered_cases_and_not_its_neighbours(game, asked, among, not_among):
    rules = run("rules", game, asked, "--json").json["rules"]
    assert among in rules
    assert not [it for it in rules if it.startswith(not_among)]


def test_log_gives_every_event_as_a_line_of_json(played):
    records = run("log", played, "--json").records
    expected = [(seq, type(event).__name__) for seq, event in enumerate(read(played))]
    assert [(it["seq"], it["type"]) for it in records] == expected
    by_type = {it["type"]: it for it in records}
    assert by_type["PiecePlaced"]["name"]
    assert by_type["DiceRolled"]["values"]
    assert by_type["Ruling"]["steps"][0]["rule"]


def test_a_sides_view_leaves_out_the_seed(played):
    assert run("log", played, "--json").records[0]["seed"] == 1
    assert run("log", played, "--json", "--side", "nato").records[0]["seed"] is None


def test_replay_stops_after_any_event(played):
    events = list(read(played))
    for at in (0, 200, len(events) - 1):
        found = board(played, "--at", at)
        assert (found["events"], found["finished"]) == (at + 1, at == len(events) - 1)
        assert found["state_hash"] == fold(events[: at + 1]).state_hash
    assert "Stand-in data" in run("replay", played, "--map").out


def test_verify_finds_an_earlier_head_and_misses_a_later_one(river):
    before, old = board(river)["head"], river.read_bytes()
    run("play", river, ATTACK)
    after = board(river)["head"]
    assert run("verify", river, "--head", before, "--json").json["ok"]
    river.write_bytes(old)
    assert "does not contain" in run("verify", river, "--head", after, code=1).out


def test_explain_shows_why_a_piece_was_lost(river):
    run("play", river, f"{ATTACK}; roll 1")
    out = run("explain", river, "5pz").out
    assert "5Pz goes from E2430" in out
    assert "13.15" in out
    seq = story(river, "DiceRolled")[0]["seq"]
    types = [it["type"] for it in run("explain", river, seq, "--json").json["events"]]
    assert types[:3] == ["Decided", "DiceRolled", "Ruling"]


def test_odds_are_exact_before_an_attack_and_while_its_die_is_due(river):
    expected = {"DE": "1/6", "DR": "1/2", "EX": "1/3"}
    quoted = run("odds", RIVER, ATTACK, "--json").json
    assert quoted["outcomes"] == expected
    assert "13.15" in {step["rule"] for step in quoted["steps"]}
    run("play", river, ATTACK)
    assert run("odds", river, ATTACK, "--json").json["outcomes"] == expected
    run("play", river, "roll 1", "pass")
    assert "rule 13." in run("odds", river, ATTACK, code=1).err
    assert run("odds", river, ATTACK, "--at", 0, "--json").json["outcomes"] == expected


def test_odds_out_of_phase_say_what_they_assume():
    Path("early.toml").write_text(
        f"extends = '{RIVER}'\n[start]\nphase = 'movement'\nphase_order = 'move-fight'", "utf-8"
    )
    assert run("odds", "early.toml", ATTACK, "--json").json["assumptions"]


@pytest.mark.parametrize("command", READERS, ids=lambda it: it[0])
def test_a_file_that_cannot_be_read_gets_one_line(command, river):
    good = river.read_bytes()
    Path("text.hxl").write_text("Dear Ivan, here is my turn.", "utf-8")
    Path("empty.hxl").touch()
    Path("newer.hxl").write_bytes(header(VERSION + 1) + good[HEADER_SIZE:])
    Path("flipped.hxl").write_bytes(good[:99] + bytes([good[99] ^ 1]) + good[100:])
    before = set(Path().glob("*.*"))
    for name, code, cause in [
        ("missing.hxl", 2, "cannot read"),
        ("text.hxl", 2, "not a hexledger log"),
        ("empty.hxl", 2, "holds no game"),
        ("newer.hxl", 2, "install a newer"),
        ("flipped.hxl", 1, "damaged in batch 0"),
    ]:
        (line,) = run(command[0], name, *command[1:], code=code).err.splitlines()
        assert name in line
        assert cause in line
    assert set(Path().glob("*.*")) == before


def test_a_transcript_is_not_taken_for_a_position():
    assert "is a transcript" in run("odds", MISTAKES, ATTACK, code=2).err


def test_a_torn_log_reads_is_a_finding_and_plays_on(river):
    whole = board(river)
    run("play", river, ATTACK)
    river.write_bytes(river.read_bytes()[:-5])
    torn = run("replay", river, "--json")
    assert torn.json == whole
    assert "torn" in torn.err
    assert not run("verify", river, "--json", code=1).json["ok"]
    run("play", river, ATTACK)
    assert run("verify", river, "--json").json["ok"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("log .", "cannot read ."),
        ("log river.hxl --side red", "soviet and nato"),
        ("replay river.hxl --at 999", "no event 999"),
        ("replay river.hxl --at -1", "no event -1"),
        ("explain river.hxl 79G", "did you mean 79GT?"),
        ("verify river.hxl --head abc", "64 hexadecimal"),
        ("audit river.hxl --option odds-cap", "NAME=VALUE"),
        ("audit river.hxl --option odds-cap=x", "open or clamped"),
        ("audit river.hxl --pack none.toml", "none.toml"),
        ("new brezhnevs-war -o river.hxl", "--force"),
        ("new brezhnevs-war -o .", "is a folder"),
        ("new river.hxl -o b.hxl", "is a log"),
        ("new brezhnevs-war/camp -o b.hxl", "did you mean brezhnevs-war/campaign?"),
        ("new brezhnevs-war -o b.hxl --dice table --seed 1", "seeded dice"),
        ("simulate brezhnevs-war --seed 1 -o river.hxl", "--force"),
        ("simulate brezhnevs-war --seed 1 -o b.hxl --bots clever", "greedy or random"),
        ("play river.hxl --against greedy", "--side"),
        ("odds brezhnevs-war end --at 3", "this is a scenario"),
        ("export river.hxl -o river.hxl --format transcript --force", "being read"),
        ("import river.hxl -o b.hxl", "is a log already"),
        ("view river.hxl -o river.hxl", "the name of a log"),
        ("view river.hxl --no-odds -o river.hxl/a.html", "cannot write to river.hxl"),
        ("stats river.hxl --report b.hxl", "the name of a log"),
        ("branch river.hxl -o river.hxl --force", "being read"),
        ("audit river.hxl --option Odds_Cap=x", "open or clamped"),
        ("rules brezhnevs-war 99", "no rule 99"),
    ],
)
def test_unusable_input_names_its_cause_and_changes_nothing(command, cause, river):
    before = river.read_bytes()
    outcome = run(*command.split(), code=2)
    assert cause in outcome.err
    assert (outcome.out, river.read_bytes(), Path("b.hxl").exists()) == ("", before, False)


def test_names_and_notes_cannot_drive_the_terminal_or_split_json():
    name = "\x1b[2J[bold]Köln\x9b\u202e"
    files = {"map": [{"hex": "E2430", "name": name}]}
    path = write_position(Path(), "brezhnevs-war", files)
    path.write_text(f"extends = '{RIVER}'\n{path.read_text('utf-8')}", "utf-8")
    run("new", path, "-o", "a.hxl")
    run("play", "a.hxl", f"# {name}\u2028more")
    for command in ("replay", "log"):
        out = run(command, "a.hxl").out
        assert "[bold]Köln" in out
        assert not set(out) & set("\x1b\x9b\u202e")
    assert story("a.hxl", "Noted")[0]["text"] == f"{name}\u2028more"


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_reader_that_stops_early_is_no_finding(played):
    command = [sys.executable, "-c", f"{MAIN}; main()", "log", played, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
