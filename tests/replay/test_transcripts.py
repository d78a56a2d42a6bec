"""Typed games: their mistakes, their shorthand, and the way to a log and back."""

from pathlib import Path
from shutil import copytree, rmtree

import pytest
from support.cli import ATTACK, MISTAKES, RIVER, board, findings, places, run, story

THREE = [(19, "12.3"), (23, "13.15"), (24, "13.12")]


def typed(*lines):
    """A transcript of the river attack. The first of these is its line 2."""
    Path("typed.txt").write_text("\n".join([f"scenario: {RIVER}", *lines]), "utf-8")
    return "typed.txt"


def imported(transcript):
    run("import", transcript, "-o", "imported.hxl", "--force")
    return "imported.hxl"


def exported(log, name="exported.txt"):
    run("export", log, "-o", name, "--format", "transcript")
    return Path(name)


def answers(log):
    return [(it["side"], it["answer"]) for it in story(log, "Decided")]


def test_audit_names_exactly_the_three_mistakes():
    found = findings(MISTAKES)
    assert [(it["line"], it["rule"]) for it in found] == THREE
    assert {(it["kind"], it["cause"]) for it in found} == {("breach", "player")}
    move, river, column = ({it["what"]: it["value"] for it in each["steps"]} for each in found)
    assert (move["total"], move["12GT movement factor"]) == (18, 12)
    assert (river["attacking across a river"], river["attack total"]) == (16, 8)
    assert (column["shift for rough"], column["column"]) == (-1, "4:1")
    out = run("audit", MISTAKES, code=1).out
    assert all(f"Line {line}, rule {rule}" in out for line, rule in THREE)


def test_the_game_goes_on_from_what_was_really_done():
    assert run("import", MISTAKES, "-o", "a.hxl", "--json").json["breaches"] == 3
    assert places("a.hxl")["12GT"] == "E1735"
    combats = [it for it in story("a.hxl", "Ruling") if it["kind"] == "combat"]
    assert combats[1]["outcome"] == "DE"  # On the right column, a 3 is a DR.
    assert [(it["line"], it["rule"]) for it in findings("a.hxl")] == THREE


def test_mistakes_and_notes_survive_a_round_trip():
    run("import", MISTAKES, "-o", "a.hxl")
    text = exported("a.hxl")
    again = imported(text)
    assert board(again)["state_hash"] == board("a.hxl")["state_hash"]
    assert [it["rule"] for it in findings(again)] == [rule for _, rule in THREE]
    assert "the first die is for loyalty" in [it["text"] for it in story(again, "Noted")]
    assert exported(again, "again.txt").read_bytes() == text.read_bytes()


def test_a_bot_game_round_trips(played):
    again = imported(exported(played))
    assert board(again)["state_hash"] == board(played)["state_hash"]
    assert run("audit", again, "--json").json["findings"] == []


def test_a_custom_position_round_trips_without_its_files():
    copytree(RIVER.parent, "mine")
    run("new", "mine/position.toml", "-o", "a.hxl", "--seed", 2, "--option", "odds-cap=clamped")
    run("play", "a.hxl", ATTACK)
    rmtree("mine")
    again = imported(exported("a.hxl"))
    assert board(again)["state_hash"] == board("a.hxl")["state_hash"]
    assert story(again, "GameStarted")[0]["options"]["odds-cap"] == "clamped"


def test_a_note_stays_a_note_and_what_was_undone_is_left_out(river):
    run("play", river, "# so\nend\x00 = 3:1; roll 1", ATTACK)
    run("undo", river)
    again = imported(exported(river))
    assert [it["text"] for it in story(again, "Noted")] == ["so end = 3:1; roll 1"]
    assert answers(again) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack E2430 with 79GX; roll 1", "did you mean 79GT?"),
        ("attack E2431 with 79GT", "holds no enemy"),
        ("move 79GT to E2531", "movement phase"),
        ("roll 3", "no roll is due"),
        ("nato: end", "that is for soviet"),
        ("red: end", "no side 'red'"),
        (f"{ATTACK} = splendid", "splendid"),
    ],
)
def test_a_line_that_cannot_stand_is_reported_and_the_rest_is_judged(line, cause):
    path = typed(line, f"{ATTACK}; roll 1 = 4:1")
    refused, breach = findings(path)
    assert [(it["line"], it["kind"]) for it in (refused, breach)] == [(2, "refused"), (3, "breach")]
    assert cause in refused["message"]
    assert run("import", path, "-o", "a.hxl", "--json", code=1).json["findings"] == [refused]
    assert not Path("a.hxl").exists()


def test_a_missing_die_stops_the_reading():
    (finding,) = findings(typed(ATTACK, "end", "end"))
    assert finding["line"] == 3
    assert "were not read" in finding["message"]


def test_two_lines_that_neither_fit_do_not_change_places_for_ever():
    found = findings(typed("soviet: atack E2430", "soviet: atack E2430"))
    assert [(it["line"], it["kind"]) for it in found] == [(2, "refused"), (3, "refused")]


def test_a_declined_advance_is_implied():
    log = imported(typed(f"{ATTACK}; roll 1", "end"))
    assert [answer for _, answer in answers(log)] == [ATTACK, "pass", "end"]


def test_the_two_sides_losses_may_come_in_either_order():
    losses = "soviet: lose 79GT", "nato: lose 5Pz"
    first, second = (
        answers(imported(typed(f"{ATTACK}; roll 5", *lines))) for lines in (losses, losses[::-1])
    )
    assert first == second
    assert {("soviet", "lose 79GT"), ("nato", "lose 5Pz")} <= set(first)


@pytest.mark.parametrize(
    "text",
    [
        "Soviet: ATTACK e2430 with 39gmr, 79gt, Roll 3 = 3-1, dr",
        "attack E2430 with 39GMR and 79GT\nroll 3 = 13 v 4, 3:1, DR",
        f"```\n\t{ATTACK}\u00a0roll 3\r\n```",
    ],
)
def test_spelling_is_free(text):
    log = imported(typed(text))
    assert [it["outcome"] for it in story(log, "Ruling")] == ["DR"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scenario: brezhnevs-war", "line 2: a second `scenario:`"),
        ("option: odds-cap", "line 2: write `option: NAME = VALUE`"),
        ("option: odds-cap = shut", "open or clamped"),
        ("player: red = Ivan", "no side 'red'"),
        ("= 3:1", "line 2: this claim follows no order"),
        ("setup: {}", "`setup:` line is damaged"),
    ],
)
def test_a_bad_header_is_unusable(line, cause):
    err = run("audit", typed(line), code=2).err
    assert "typed.txt" in err
    assert cause in err
