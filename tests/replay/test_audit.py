"""Old logs under changed data, options and rules, and logs that were rewritten with care."""

from pathlib import Path

import pytest
from attrs import evolve
from support.cli import ATTACK, RIVER, board, findings, run, story

from hexledger.events import DiceRolled, PieceMoved, Rewound, Ruling, read
from hexledger.events.ledger import Ledger
from hexledger.kernel import Game
from hexledger.kernel.packs import scenario


def rewritten(events):
    """A log of these events, with a sound chain."""
    Ledger.create("rewritten.hxl", [events]).close()
    return "rewritten.hxl"


def changed(events, seq, **fields):
    return [*events[:seq], evolve(events[seq], **fields), *events[seq + 1 :]]


def first(events, kind):
    return next(seq for seq, event in enumerate(events) if isinstance(event, kind))


def steps(ruling):
    return {step.what: step.value for step in ruling.steps}


@pytest.fixture
def attacked():
    """The events of the river attack, with seeded dice."""
    game = Game.new(RIVER, seed=1)
    game.play(ATTACK)
    return list(game.events)


def test_changed_charts_leave_replay_alone_and_audit_lists_what_they_change(played, monkeypatch):
    events = list(read(played))
    setup = events[0].setup
    rulings = {seq: it for seq, it in enumerate(events) if isinstance(it, Ruling)}
    cells = {
        seq: (str(steps(it)["die"]), steps(it)["column"])
        for seq, it in rulings.items()
        if it.kind == "combat" and "die" in steps(it)
    }
    die, column = cell = next(it for it in cells.values() if it[1] in setup.charts["combat"]["1"])
    result = "EX" if setup.charts["combat"][die][column] == "AL1" else "AL1"
    combats = {seq for seq in cells if cells[seq] == cell}
    # A city costs every unit the same, and nothing but a move on the ground pays it.
    cities = {hex.id for hex in setup.hexes if hex.terrain == "city"}
    moves = {
        it.cause
        for it in events
        if isinstance(it, PieceMoved)
        and cities & {*it.via, it.after}
        and it.cause in rulings
        and any(step.rule == "12.16" for step in rulings[it.cause].steps)
    }
    assert combats
    assert moves

    stops = range(0, len(events), 300)
    before = [board(played), *(board(played, "--at", at) for at in stops)]
    manifest, pack = scenario._pack_of("brezhnevs-war")
    edited = pack.fork(pack.problems)
    edited.charts["combat"][die][column] = result
    edited.charts["terrain"]["city"] |= {"cost": "2", "mountain-cost": "2"}
    with monkeypatch.context() as patch:
        patch.setattr(scenario, "_pack_of", lambda _: (manifest, edited))
        patch.setattr(scenario, "_load_built_in", scenario._load_built_in.__wrapped__)
        charts = scenario.load("brezhnevs-war").setup.charts
        assert (charts["combat"][die][column], charts["terrain"]["city"]["cost"]) == (result, "2")
        assert [board(played), *(board(played, "--at", at) for at in stops)] == before
        assert run("audit", played, "--json").json["findings"] == []

    Path("mine.toml").write_text(
        f'[charts.combat]\n{die} = {{ "{column}" = "{result}" }}\n'
        "[charts.terrain]\ncity = { cost = 2, mountain-cost = 2 }",
        "utf-8",
    )
    found = findings(played, "--pack", "mine.toml")
    assert [it["seq"] for it in found] == sorted(combats | moves)
    assert {(it["kind"], it["cause"]) for it in found} == {("differs", "pack")}


def test_a_pack_can_change_a_counter(attacked):
    Path("mine.csv").write_text("id,defense\n5pz,6", "utf-8")
    Path("mine.toml").write_text('pieces = "mine.csv"', "utf-8")
    (finding,) = findings(rewritten(attacked), "--pack", "mine.toml")
    assert finding["seq"] == first(attacked, Ruling)
    assert "defense factor is 6" in finding["message"]


def test_an_option_lists_the_rulings_that_it_would_change():
    # 13 against 1 into rough is far off the table, unless it is first brought down to 6:1.
    Path("weak.csv").write_text("id,defense\n5Pz,1", "utf-8")
    Path("weak.toml").write_text(f"extends = '{RIVER}'\npieces = 'weak.csv'", "utf-8")
    run("new", "weak.toml", "-o", "a.hxl", "--seed", 1)
    run("play", "a.hxl", ATTACK)
    assert run("audit", "a.hxl", "--option", "bb-result=bloodbath", "--json").json["findings"] == []
    (finding,) = findings("a.hxl", "--option", "odds-cap=clamped")
    assert (finding["cause"], finding["seq"]) == ("option", story("a.hxl", "Ruling")[0]["seq"])


def test_a_rewritten_result_passes_verify_but_not_audit(attacked):
    seq = first(attacked, Ruling)
    log = rewritten(changed(attacked, seq, outcome="AL1"))
    assert run("verify", log, "--json").json["ok"]
    assert [(it["seq"], it["cause"]) for it in findings(log)] == [(seq, "record")]


@pytest.mark.parametrize("command", ["verify", "audit"])
def test_a_rewritten_seeded_die_is_damage(attacked, command):
    seq = first(attacked, DiceRolled)
    log = rewritten(changed(attacked, seq, values=(attacked[seq].values[0] % 6 + 1,)))
    assert f"event {seq} is not the roll" in run(command, log, code=1).err


def test_an_undo_that_keeps_its_gains_is_damage(attacked):
    log = rewritten([*attacked, Rewound(4, "soviet", True, ())])
    assert f"event {len(attacked)} does not take back" in run("audit", log, code=1).err


def test_an_undo_past_a_die_without_consent_is_a_finding(attacked):
    game = Game(attacked)
    game.undo(consent=True)
    seq = len(attacked)
    (finding,) = findings(rewritten(changed(list(game.events), seq, consent=False)))
    assert (finding["kind"], finding["seq"]) == ("undo", seq)


def test_another_revision_is_held_to_its_results_and_not_its_working(attacked):
    seq = first(attacked, Ruling)
    old = changed(changed(attacked, 0, revision=0), seq, steps=attacked[seq].steps[:2])
    assert run("audit", rewritten(old), "--json").json["findings"] == []
    Path("rewritten.hxl").unlink()
    found = findings(rewritten(changed(old, seq, outcome="AL1")))
    assert [(it["seq"], it["cause"]) for it in found] == [(seq, "revision")]
