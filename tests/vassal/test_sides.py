"""What a player may know of an imported game, and disputing one."""

from pathlib import Path

import pytest
from support.cli import run, story
from vassal import files as f

A, B, C = (100, 100), (200, 200), (300, 300)
ANN, BOB = "anns-password", "bobs-password"
ROSTER = [f"PLAYER\t{ANN}\tAnn\tRed", f"PLAYER\t{BOB}\tBob\tBlue"]


def invisible(owner="null"):
    return "hide;72,130;Invisible;0,0,0;player:", owner


START = [
    *ROSTER,
    f.piece(1, "Tiger", *A, f.mask(ANN), f.layer("Step", 2)),
    f.piece(2, "Sniper", *B, invisible(ANN)),
    f.piece(3, "Sherman", *C, f.mask(BOB)),
]
STEPS = [f.move(1, A, B, password=ANN), f.move(2, B, (777, 777), password=ANN)]


def test_a_side_sees_no_face_under_a_mask_and_nothing_that_is_invisible():
    log = f.imported(START, STEPS)
    seen = f.pieces(log, "--side", "Bob")
    assert {id: (it["name"], it["place"], it["state"]) for id, it in seen.items()} == {
        "1": ("masked piece", "Main Map: 200,200", None),
        "3": ("Sherman", "Main Map: 300,300", None),
    }
    names = [it["name"] for it in f.pieces(log, "--side", "Ann").values()]
    assert names == ["Tiger", "Sniper", "masked piece"]
    run("export", log, "-o", "tables", "--format", "jsonl", "--side", "Bob")
    told = run("log", log, "--all", "--follow", "--side", "Bob").out
    told += "".join(it.read_text("utf-8") for it in Path("tables").glob("*/*"))
    assert "Sherman" in told and "moves masked piece" in told
    assert not [it for it in ("Tiger", "Sniper", "777,777", "Step=2", ANN, BOB) if it in told]


def test_a_piece_is_known_once_it_is_shown_and_an_undo_takes_that_back():
    masked, bare = f.state(*A, f"{ANN};", 2), f.state(*A, "null;", 2)
    steps = [STEPS[1], f.change(1, bare, masked), f.change(2, f.state(*C, "null"))]
    seen = f.pieces(f.imported(START, steps), "--side", "Bob")
    assert (seen["1"]["shown"], seen["2"]["name"]) == ("Tiger (reduced)", "Sniper")
    log = f.imported(START, [*steps[:2], f.marked_undo(f.change(1, masked, bare))])
    assert story(log, "Rewound")
    assert f.pieces(log, "--side", "Bob")["1"]["shown"] is None


@pytest.mark.parametrize(("keeper", "name"), [("Blue", "Tiger"), ("Red", "masked piece")])
def test_a_mask_that_a_side_keeps_is_lifted_for_its_player(keeper, name):
    mask = "obs;70,130;back.png;Mask;I;?;side:", f"{keeper};"
    log = f.imported([*START[:2], f.piece(1, "Tiger", *A, mask)], [f.roll("3,4", "Bob")])
    assert f.pieces(log, "--side", "Bob")["1"]["name"] == name


def test_a_step_can_be_disputed_and_the_dispute_closed():
    log = f.imported(START, STEPS)
    move = story(log, "Decided")[0]["seq"]
    number = run("dispute", log, move, "Too far", "--json").json["dispute"]
    assert "in VASSAL" in run("adjudicate", log, number, "rewound", code=2).err
    run("adjudicate", log, number, "stands", "--reason", "It has a road")
    run("adjudicate", log, number, "stands", code=1)
    (found,) = run("disputes", log, "--json").json
    assert (found["side"], found["about"], found["verdict"]) == ("Bob", move, "stands")
    run("verify", log)
