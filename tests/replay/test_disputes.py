"""Disputes, what-ifs, standing orders, and a game that outlives its rules revision."""

from pathlib import Path

import pytest
from attrs import evolve
from support import fifth_corps as fc
from support.cli import ATTACK, MISTAKES, board, findings, places, run, story
from support.positions import write_position

from hexledger.events import Ruling, read
from hexledger.events.ledger import Ledger


@pytest.fixture
def disputed(river):
    """The defender is eliminated on a 1. Returns the number of NATO's dispute."""
    run("play", river, ATTACK, "roll 1", "pass")
    combat = next(it for it in story(river, "Ruling") if it["kind"] == "combat")
    return run("dispute", river, combat["seq"], "that", "hex is rough", "--json").json["dispute"]


def defender(log):
    return next(it for it in board(log)["pieces"] if it["side"] == "nato")


def is_clean(log):
    return run("audit", log, "--json").json["findings"] == []


def test_a_dispute_stays_open_until_it_is_settled_once(river, disputed):
    (dispute,) = run("disputes", river, "--json").json
    assert (dispute["side"], dispute["objection"], dispute["verdict"]) == (
        "nato",
        "that hex is rough",
        None,
    )
    before = board(river)["state_hash"]
    run("adjudicate", river, disputed, "stands", "--by", "the club", "--reason", "It is clear.")
    assert "settled by the club: it stands. It is clear." in run("disputes", river).out
    assert board(river)["state_hash"] == before
    assert "settled already" in run("adjudicate", river, disputed, "rewound", code=1).err


def test_a_correction_changes_the_board_and_only_adds_to_the_log(river, disputed):
    unit, history = defender(river)["id"], river.read_bytes()
    run("adjudicate", river, disputed, "corrected", f"move {unit} to E2330", "set spetsnaz to 3")
    assert places(river)[unit] == "E2330"
    assert board(river)["tracks"]["spetsnaz"] == 3
    assert river.read_bytes().startswith(history)
    run("play", river, "end")
    assert is_clean(river)
    assert "Correction" in run("explain", river, unit).out


def test_a_correction_survives_a_transcript_where_no_verdict_covers_it(river, disputed):
    run("adjudicate", river, disputed, "corrected", "set spetsnaz to 3")
    run("export", river, "--format", "transcript", "-o", "game.txt")
    run("import", "game.txt", "-o", "again.hxl")
    assert board("again.hxl")["state_hash"] == board(river)["state_hash"]
    assert [it["kind"] for it in findings("again.hxl")] == ["correction"]


def test_a_corrected_secret_shows_in_neither_the_enemys_view_nor_the_report(tmp_path):
    pieces = [fc.soviet("A", "2132"), fc.static("S", hidden_in="2424")]
    files = {"map": fc.field({"2028": "city", "2424": "city"}), "pieces": pieces}
    log, page = tmp_path / "game.hxl", tmp_path / "report.html"
    run("new", write_position(tmp_path, "fifth-corps", files), "-o", log)
    number = run("dispute", log, 0, "--json").json["dispute"]
    run("adjudicate", log, number, "corrected", "set S Hidden-In to 2028", "move A to 2131")
    seen = run("log", log, "--side", fc.PACT, "--json").records[number - 1 :]
    assert "move A to 2131" in str(seen)
    assert "2028" not in str(seen)
    run("audit", log, "--report", page)
    assert "(set a secret; move A to 2131)" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["corrected"], "a correction reads"),
        (["corrected", "move 79GX to E2330"], "did you mean 79GT"),
        (["corrected", "move 79GT to E9999"], "no hex or box"),
        (["corrected", "set 79GT reduced to perhaps"], "not yes or no"),
        (["stands", "set spetsnaz to 3"], "corrections go with"),
        (["rewound", "--to", "1"], "no question"),
    ],
)
def test_a_bad_verdict_names_its_cause_and_writes_nothing(river, disputed, words, cause):
    before = river.read_bytes()
    assert cause in run("adjudicate", river, disputed, *words, code=1).err
    assert river.read_bytes() == before


def test_kept_dice_are_used_again_unasked(river, disputed):
    run("adjudicate", river, disputed, "rewound")
    assert defender(river)["place"] == "E2430"
    run("play", river, ATTACK)
    assert [(it["values"], it["source"]) for it in story(river, "DiceRolled")] == [
        ([1], "table"),
        ([1], "kept"),
    ]
    assert is_clean(river)


def test_kept_dice_lapse_with_their_turn(river, disputed):
    run("adjudicate", river, disputed, "rewound")
    again = run("dispute", river, 0, "--json").json["dispute"]
    run("adjudicate", river, again, "corrected", "set turn to 6")
    assert "roll N" in run("play", river, ATTACK).out


def test_void_dice_are_rolled_again(river, disputed):
    run("adjudicate", river, disputed, "rewound", "--dice", "void")
    run("play", river, ATTACK, "roll 6")
    assert [it["values"] for it in story(river, "DiceRolled")] == [[1], [6]]
    assert is_clean(river)


def test_each_breach_says_whether_it_mattered_and_can_be_disputed():
    run("import", MISTAKES, "-o", "game.hxl")
    move, river, column = findings("game.hxl")
    assert "could not have been given" in move["effect"]
    assert river["effect"] == "With the same dice, DR was due and not DE."
    number = run("dispute", "game.hxl", column["seq"], "--json").json["dispute"]
    run("adjudicate", "game.hxl", number, "stands")
    assert "it stands" in findings("game.hxl")[2]["verdict"]
    number = run("dispute", "game.hxl", river["seq"], "--json").json["dispute"]
    run("adjudicate", "game.hxl", number, "rewound")
    assert [it["rule"] for it in findings("game.hxl")] == [move["rule"]]


def test_a_wrong_claim_that_comes_to_the_same_did_not_change_the_result(river):
    run("play", river, "--let-stand", f"{ATTACK} = 6:1", "roll 1")
    assert [it["changed_result"] for it in findings(river)] == [False]


def test_a_branch_names_its_parent_and_has_dice_of_its_own(played):
    late = story(played, "DiceRolled")[-12]["seq"]
    futures = []
    for seed in (2, 3):
        made = run(
            "branch", played, "--at", late, "--seed", seed, "-o", f"{seed}.hxl", "--json"
        ).json
        assert made["parent"] == board(played)["head"]
        assert (
            board(f"{seed}.hxl")["state_hash"] == board(played, "--at", made["from"])["state_hash"]
        )
        run("play", f"{seed}.hxl", "--bot", "greedy")
        run("verify", f"{seed}.hxl")
        assert is_clean(f"{seed}.hxl")
        futures.append([it["values"] for it in story(f"{seed}.hxl", "DiceRolled")])
    assert futures[0] != futures[1]


def test_standing_orders_answer_in_order_and_only_when_legal(river):
    run("standing", river, "--side", "soviet", "lose: lose nobody", "lose: lose 79GT", "lose: any")
    run("play", river, ATTACK, "roll 6")
    given = [
        (it["answer"], it["standing"]) for it in story(river, "Decided") if it["side"] == "soviet"
    ]
    assert ("lose 79GT", True) in given
    assert is_clean(river)
    assert "did you mean lose" in run("standing", river, "--side", "nato", "loose: any", code=1).err


def rewritten(log, change):
    Ledger.create("old.hxl", [[change(it) for it in read(log)]]).close()
    return Path("old.hxl")


def of_revision(number):
    return lambda it: evolve(it, revision=number) if hasattr(it, "revision") else it


def test_an_older_game_moves_to_todays_rules_by_an_event(river):
    old = rewritten(river, of_revision(0))
    run("play", old, "nonsense", code=1)
    assert story(old, "RulesChanged") == []
    run("play", old, ATTACK, "roll 1")
    assert [(it["before"], it["after"]) for it in story(old, "RulesChanged")] == [(0, 1)]
    assert is_clean(old)


def test_a_game_under_newer_rules_is_not_played_on(river):
    assert "newer hexledger" in run("play", rewritten(river, of_revision(99)), "end", code=2).err


def test_a_game_stuck_in_mid_action_is_told_how_to_go_on(river):
    run("play", river, ATTACK, "roll 2")

    def as_once_ruled(event):
        is_combat = isinstance(event, Ruling) and event.kind == "combat"
        return evolve(event, outcome="XX") if is_combat else of_revision(0)(event)

    old = rewritten(river, as_once_ruled)
    advice = run("play", old, "end", code=2).err.split("`")[-2].split()
    run(advice[0], old, *advice[1:])
    run("play", old, ATTACK)
    assert [it["values"] for it in story(old, "DiceRolled")] == [[2], [2]]
    assert is_clean(old)
