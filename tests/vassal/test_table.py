"""Pieces, stacks, decks and undo, from a file to the board."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cli import board, findings, places, run, story
from vassal import files as f

from hexledger.events import DiceRolled, read
from hexledger.projections import Timeline, fold, history
from hexledger.replay.vassal import syntax

A, B, C = (10, 10), (20, 20), (30, 30)
TWO = [f.piece(1, "1/7 Cav", *A), f.piece(2, "Größe", *A), f.stack(9, *A, 1, 2)]
CUP = [
    *(f.piece(id, f"Chit {id}", 0, 0, map="null") for id in (7, 5, 6)),
    f.deck(8, "Cup", *C, 7, 5, 6),
]


def at(point):
    return f"Main Map: {point[0]},{point[1]}"


def test_the_three_envelopes_give_the_same_game():
    boards = []
    for envelope in f.ENVELOPES:
        source = f.vlog(
            TWO, [[f.move(9, A, B), "CHAT* moved"], "CHAT<Ann> - hi"], envelope=envelope
        )
        run("import", source, "-o", f"{envelope}.hxl")
        run("verify", f"{envelope}.hxl")
        boards.append(board(f"{envelope}.hxl"))
        assert boards[-1]["source"]["files"][0]["envelope"] == envelope
    assert len({it["state_hash"] for it in boards}) == 1
    assert (boards[0]["source"]["steps"], boards[0]["source"]["pieces_at_start"]) == (2, 2)
    assert [it["name"] for it in boards[0]["pieces"]] == ["1/7 Cav", "Größe"]


def test_a_stack_carries_its_members_but_not_one_that_left():
    log = f.imported(TWO, [f.move(9, A, B), f.move(1, B, C), f.move(9, B, A)])
    assert places(log) == {"1": at(C), "2": at(A)}
    assert "moves 1/7 Cav, Größe from Main Map: 10,10 to Main Map: 20,20" in run("log", log).out
    assert "Größe" in run("replay", log).out


def test_a_piece_joins_a_stack_above_the_one_named_or_else_at_the_bottom():
    loose = [f.piece(3, "c", *B), f.piece(4, "d", *B), f.piece(5, "map pin", *B, ("immob;n", ""))]
    steps = [f.move(3, B, A, under=1), f.move(4, B, A), f.move(5, B, A), f.move(9, A, C)]
    found = f.pieces(f.imported(TWO + loose, steps))
    assert [(found[id]["level"], found[id]["place"]) for id in "4132"] == [
        (level, at(C)) for level in range(4)
    ]
    assert found["5"]["place"] == at(A)


def test_a_flip_is_a_merge_that_ignores_a_stale_position():
    start = [f.piece(1, "5Pz", *A, f.layer("Step"), ("PROP;Fuel", 3)), f.stack(9, *A, 1)]
    refuel = f.change(1, f.state(*B, 1, 4), f.state(*B, 1, 3))
    flip = f.change(1, f.state(*A, 2, 3), f.state(*A, 1, 3))
    found = f.pieces(f.imported(start, [f.move(9, A, B), refuel, flip]))["1"]
    assert (found["place"], found["shown"]) == (at(B), "5Pz (reduced)")
    assert found["state"] == "Fuel=4; Step=2"


def test_a_change_can_move_a_piece_or_a_stack():
    steps = [f.change(1, f.state(*B), f.state(*A)), f.change(9, "Main Map;30;30;2")]
    assert places(f.imported(TWO, steps)) == {"1": at(B), "2": at(C)}


def test_labels_rotation_and_sides_are_read():
    label = "label;;;10;;;t;0;c;0;b;c;$pieceName$ ($label$)", "$Side$\tHQ"
    traits = label, ("rotate;6", 2), ("mark;Type,Side", "Tank,Red")
    found = f.pieces(f.imported([f.piece(1, "T-34", *A, *traits)]))["1"]
    assert (found["shown"], found["facing"], found["side"]) == ("T-34 (Red\tHQ)", 120, "Red")


def test_a_deleted_piece_is_gone_until_it_is_added_again():
    log = f.imported(TWO, ["-/1", "-/404", f.move(404, A, B), "SOMETHING\telse"])
    assert list(places(log)) == ["2"]
    assert list(places(f.imported(TWO, ["-/1", f.piece(1, "1/7 Cav", *B)]))) == ["1", "2"]


def test_a_draw_is_recorded_and_the_order_of_the_cup_is_not():
    log = f.imported(CUP, [[f.stack(9, *A, 6), f.move(6, C, A)], f.move(6, A, C), f.move(7, C, B)])
    draws = [(it["cup"], it["chit"], it["index"], it["size"]) for it in story(log, "ChitDrawn")]
    assert draws == [("Cup", "6", 1, 3), ("Cup", "7", 2, 3)]
    assert places(log) == {"5": "Cup", "6": "Cup", "7": at(B)}
    assert [it["piece"] for it in story(log, "PiecePlaced")] == ["5", "6", "7"]
    run("audit", log)


def test_shuffling_or_emptying_one_deck_into_another_is_no_draw():
    shuffle = f.change(8, "Main Map;30;30;true;5,6,7")
    log = f.imported(
        [*CUP, f.deck(4, "Discards", *A)], [shuffle, [f.move(id, C, A) for id in (5, 6)]]
    )
    assert story(log, "ChitDrawn") == []
    assert places(log) == {"5": "Discards", "6": "Discards", "7": "Cup"}


@pytest.mark.parametrize(
    "undo",
    [
        [f.undone(f.roll("1,1"))],
        f.marked_undo(f.undone(f.roll("1,1"))),
        f.marked_undo(f.roll("1,1").replace("CHAT", "CHAT* ANNULER : ")),
    ],
    ids=["old", "marked", "translated"],
)
def test_an_undone_roll_is_void_and_audit_reports_it(undo):
    log = f.imported(TWO, [f.roll("3,3"), f.roll("1,1"), undo, f.roll("6,6")])
    assert [it["values"] for it in story(log, "DiceRolled")] == [[3, 3], [1, 1], [6, 6]]
    live = [it.values for _, it in history.live(read(log)) if isinstance(it, DiceRolled)]
    assert live == [(3, 3), (6, 6)]
    (finding,) = findings(log)
    assert (finding["kind"], finding["message"][:36]) == (
        "undo",
        "Step 3 undoes the roll of 1,1 by Ann",
    )


def test_undoing_moves_one_after_another_restores_the_board_and_is_no_finding():
    steps = [
        f.move(9, A, B),
        f.piece(3, "new", *C),
        f.marked_undo("-/3"),
        f.marked_undo(f.move(9, B, A)),
    ]
    events = list(read(log := f.imported(TWO, steps)))
    assert fold(events) == Timeline(events).at(2)
    assert len(story(log, "Rewound")) == 2
    assert "rules were not enforced" in run("audit", log).out
    report = run("audit", log, "--json").json
    assert (report["rulings"], report["findings"], report["rules_enforced"]) == (0, [], False)


def test_an_undone_draw_is_reported():
    log = f.imported(CUP, [f.move(6, C, A), f.marked_undo(f.move(6, A, C))])
    assert "the draw of Chit 6 from Cup" in findings(log)[0]["message"]
    assert places(log)["6"] == "Cup"


def test_an_undo_never_voids_a_later_roll_and_the_table_has_the_last_word():
    first = [f.move(9, A, B), f.roll("1,2")]
    log = f.imported(TWO, [first, f.roll("5,5", "Bob"), [f.undone(first[1]), f.move(9, B, C)]])
    assert story(log, "Rewound") == []
    assert findings(log)[0]["message"] == "Step 3 undoes a roll of 1,2."
    assert places(log)["1"] == at(C)


def test_a_move_from_where_the_piece_was_not_is_reported():
    (finding,) = findings(f.imported(TWO, [f.move(1, B, C)]))
    assert finding["message"] == f"Step 1 moves 1/7 Cav from {at(B)}, but it was in {at(A)}."


def test_a_series_joins_into_one_game():
    first = f.vlog(TWO, [f.move(9, A, B)], "1.vlog")
    later = [f.piece(1, "1/7 Cav", *B), f.piece(2, "Größe", *B), f.stack(33, *B, 1, 2)]
    second = f.vlog(later, [f.move(33, B, C), f.roll("2,3")], "2.vlog")
    assert run("import", first, second, "-o", "a.hxl").err == ""
    assert places("a.hxl") == {"1": at(C), "2": at(C)}
    assert board("a.hxl")["source"]["steps"] == 3
    run("audit", "a.hxl")


def test_a_log_that_starts_elsewhere_is_reported_and_then_followed():
    start = [f.piece(1, "Inf", *A, f.layer("Step", 2)), f.piece(2, "Gun", *A)]
    later = [f.piece(1, "Inf", *B, f.layer("Step")), f.piece(3, "Tank", *C)]
    paths = f.vlog(start, name="1.vlog"), f.vlog(later, name="2.vsav")
    outcome = run("import", *paths, "-o", "a.hxl", "--json")
    (text,) = outcome.json["discontinuities"]
    for part in ("2.vsav does not start where 1.vlog ended", "moves Inf", "clears Inf of Step=2"):
        assert part in text
    assert "removes Gun" in text and "places Tank" in text and text in outcome.err
    assert [it["message"] for it in findings("a.hxl")] == [text]
    assert places("a.hxl") == {"1": at(B), "3": at(C)}


def test_importing_twice_writes_the_same_bytes_but_never_over_a_log():
    before = f.imported(TWO, [f.move(9, A, B)]).read_bytes()
    assert "exists already" in run("import", "game.vlog", "-o", "game.hxl", code=2).err
    run("import", "game.vlog", "-o", "game.vlog", "--force", code=2)
    run("import", "game.vlog", "-o", "again.hxl")
    assert Path("again.hxl").read_bytes() == before


WORDS = st.text("ab'\\\t;", max_size=5).filter(lambda it: not it.endswith("\\"))
COMMANDS = st.sampled_from(["", "CHATa", "CHAT'tis", "+/a\\/b"])


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.recursive(COMMANDS, lambda it: st.lists(it, min_size=2, max_size=4), max_leaves=8),
        min_size=1,
        max_size=6,
    )
)
def test_commands_are_found_at_any_depth(tokens):
    def written(it):
        return it if isinstance(it, str) else f.join(f.ESC, *map(written, it))

    def flat(it):
        return [it] if isinstance(it, str) else [leaf for part in it for leaf in flat(part)]

    data = written(tokens).encode()
    found = list(syntax.leaves(data[at : at + 3] for at in range(0, len(data), 3)))
    assert [text for text, _ in found] == flat(tokens)
    assert sum(is_first for _, is_first in found) == len(tokens)


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.lists(WORDS.filter(lambda it: "\\\t" not in it), max_size=5))
def test_a_chain_is_read_whether_nested_or_flat(traits):
    entries = [*traits, "piece;;;;name"]
    assert syntax.chain(f.nest(entries)) == syntax.chain(f.join("\t", *entries)) == entries
