"""Secrets between peers, shown with Fifth Corps' hidden territorials."""

from pathlib import Path

import pytest
from attrs import evolve
from support import fifth_corps as fc
from support.cli import findings, run, story
from support.positions import write_position

from hexledger.events import Sealed
from hexledger.kernel import Game
from hexledger.kernel.engine.mail.turnfile import armored
from hexledger.kernel.games.central_front.fifth_corps import territorials

PAST_THE_CITY = "move A to 2131 2130 2129 2128 2127"


def post(sender, receiver):
    run("send", sender, "-o", "turn.txt")
    return run("receive", "turn.txt", receiver).out


@pytest.fixture(autouse=True)
def _at_the_set_up():
    pieces = [fc.soviet("A", "2132"), fc.static("S"), fc.static("T"), fc.german("D", "1524")]
    files = {"map": fc.field(dict.fromkeys(("2028", "2424", "2426"), "city")), "pieces": pieces}
    position = write_position(Path(), "fifth-corps", files, start={"phase": "setup"})
    run("new", position, "--dice", "mail", "--side", "nato", "-o", "nato.hxl")


def until_the_pact_moves():
    post("nato.hxl", "pact.hxl")
    for sender, receiver in [("pact.hxl", "nato.hxl"), ("nato.hxl", "pact.hxl")] * 4:
        state = run("play", sender, "--json").json
        if not state["waiting"] and any(it.startswith("move") for it in state["question"]["forms"]):
            return
        if not state["waiting"]:
            run("play", sender, "decline")
        post(sender, receiver)
    raise AssertionError("the Pact never got to move")


def test_a_secret_is_kept_until_a_rule_needs_it_and_audited_once_opened():
    assert "secret  S is hidden in 2028" in run("play", "nato.hxl", "hide S at 2028", "decline").out
    until_the_pact_moves()
    for command in (("log", "--all"), ("log", "--json"), ("replay", "--json")):
        assert "2028" not in run(command[0], "pact.hxl", command[1]).out
    assert run("audit", "pact.hxl", "--json").json["sealed"] == ["nato", "warsaw-pact"]
    assert "sealed" in run("branch", "pact.hxl", "-o", "what-if.hxl", code=2).err

    run("play", "pact.hxl", PAST_THE_CITY)
    assert "comes to light in 2028" in post("pact.hxl", "nato.hxl")
    run("reveal", "nato.hxl")
    post("nato.hxl", "pact.hxl")
    report = run("audit", "pact.hxl", "--json").json
    assert (report["findings"], report["sealed"]) == ([], ["warsaw-pact"])


def test_a_false_declaration_is_found_when_the_secret_is_opened(monkeypatch):
    run("play", "nato.hxl", "hide S at 2028", "decline")
    until_the_pact_moves()
    run("play", "pact.hxl", PAST_THE_CITY)
    with monkeypatch.context() as cheating:
        cheating.setattr(territorials, "_beside", lambda *_: "")
        post("pact.hxl", "nato.hxl")
        assert run("audit", "nato.hxl", "--json").json["findings"] == []
        run("reveal", "nato.hxl")
    post("nato.hxl", "pact.hxl")
    (finding,) = findings("pact.hxl")
    assert "S,2028" in finding["message"].partition("Re-judged")[2]


def test_the_log_does_not_show_how_many_secret_orders_were_given():
    before = Path("nato.hxl").read_bytes()
    run("play", "nato.hxl", "hide S at 2028")
    assert Path("nato.hxl").read_bytes() == before
    run("play", "nato.hxl", "hide T at 2424")
    assert len(story("nato.hxl", "Declared")) == 1


def test_a_secret_order_can_be_undone_until_it_is_sealed():
    run("play", "nato.hxl", "hide S at 2028")
    run("undo", "nato.hxl")
    run("play", "nato.hxl", "hide S at 2426", "decline")
    with Game.open("nato.hxl") as game:
        assert game.board.traits["hidden_in"] == {"S": "2426"}
    assert "sealed" in run("undo", "nato.hxl", code=1).err


def test_remarks_amid_secret_orders_spoil_neither_audit_nor_a_what_if():
    run("play", "nato.hxl", "hide S at 2028", "# one")
    run("reveal", "nato.hxl")
    run("play", "nato.hxl", "# two", "hide T at 2424", "# three")
    assert run("audit", "nato.hxl", "--json").json["findings"] == []
    run("reveal", "nato.hxl")
    run("branch", "nato.hxl", "-o", "what-if.hxl")
    assert run("audit", "what-if.hxl", "--json").json["findings"] == []


def test_nothing_is_corrected_while_a_side_consults_its_secrets():
    number = run("dispute", "nato.hxl", 0, "--json").json["dispute"]
    run("adjudicate", "nato.hxl", number, "corrected", "move A to 2131")
    post("nato.hxl", "pact.hxl")
    refusal = run("adjudicate", "pact.hxl", number, "corrected", "move A to 2131", code=1)
    assert "between actions" in refusal.err


@pytest.mark.parametrize("forgery", [{"salt": "00"}, {"subject": "warsaw-pact/20"}])
def test_a_seal_that_would_spoil_the_receivers_own_is_refused(forgery):
    with Game.open("nato.hxl") as game:
        append = game._log.append
        game._log.append = lambda batch: append(
            [evolve(it, **forgery) if isinstance(it, Sealed) else it for it in batch]
        )
        Path("turn.txt").write_text(armored(game.send(), "A turn"))
    assert "is not a seal" in run("receive", "turn.txt", "pact.hxl", code=1).err


def test_a_private_file_older_than_its_log_is_named():
    old = Path("nato.hxl.private").read_bytes()
    run("play", "nato.hxl", "hide S at 2028", "decline")
    Path("nato.hxl.private").write_bytes(old)
    assert "older than the log" in run("send", "nato.hxl", "-o", "turn.txt", code=2).err
