"""Real files, which keep their own licences and so are not in this repository.

HEXLEDGER_VASSAL_SAMPLES names their folder. `expected.json` is in it, or beside it.
"""

import json
import os
import re
from collections import Counter
from pathlib import Path

import pytest
from support.cli import board, run

from hexledger import events as v
from hexledger.projections import Timeline
from hexledger.replay.vassal import archive, commands
from hexledger.replay.vassal.grids import Location
from hexledger.replay.vassal.module import Module
from hexledger.replay.vassal.pieces import position
from hexledger.replay.vassal.syntax import chain
from hexledger.replay.vassal.table import Table

if not (NAMED := os.environ.get("HEXLEDGER_VASSAL_SAMPLES")):
    pytest.skip("HEXLEDGER_VASSAL_SAMPLES is not set", allow_module_level=True)

FOLDER = Path(NAMED).resolve()
FOLDER = FOLDER / "samples" if (FOLDER / "samples").is_dir() else FOLDER
KEY = FOLDER / "expected.json"
KEY = KEY if KEY.exists() else FOLDER.parent / "expected.json"
EXPECTED = json.loads(KEY.read_text(encoding="utf-8"))
ON_THE_TABLE = commands.Add | commands.Remove | commands.Change | commands.Move
KINDS = {
    "+/": "adds",
    "-/": "removes",
    "D/": "changes",
    "M/": "moves",
    "CH": "chat_lines",
    "": "empty",
}


@pytest.mark.parametrize("name", EXPECTED["files"])
def test_the_log_holds_what_the_file_does(name):
    expected = EXPECTED["files"][name]
    run("import", FOLDER / name, "-o", "a.hxl")
    run("audit", "a.hxl")
    events, end = list(v.read("a.hxl")), board("a.hxl")
    (file,) = end["source"]["files"]
    assert file["envelope"] == {"!VCSK": "xor"}.get(expected["envelope"], "plain")
    assert file["vassal"] == expected["vassal_version"]
    assert [file[it] or None for it in ("module", "module_version")] == [
        expected[it] for it in ("module", "module_version")
    ]
    assert end["source"]["steps"] == expected["log_steps"]
    assert end["source"]["pieces_at_start"] == expected["start"]["pieces"]
    assert len(end["pieces"]) == expected["pieces_at_end"]
    opening = [it for it in events if isinstance(it, v.PiecePlaced) and it.cause == 0]
    assert [
        {"id": it.piece, "name": it.name, **{key: it.traits[key] for key in ("map", "x", "y")}}
        for it in opening[:3]
    ] == expected["first_pieces"]
    assert [
        (int(events[it.action].subject), it.purpose, list(it.values), it.side)
        for it in events
        if isinstance(it, v.DiceRolled)
    ] == [(it["step"], it["label"], it["values"], it["player"]) for it in expected["dice_rolls"]]
    assert sum(isinstance(it, v.Rewound) for it in events) == expected["undo_steps"]
    assert b"password" not in Path("a.hxl").read_bytes()


@pytest.mark.parametrize("name", EXPECTED["files"])
def test_the_commands_are_those_counted(name):
    expected, table, counts = EXPECTED["files"][name], Table(), Counter()
    with archive.opened(FOLDER / name) as file:
        assert file.namelist() == expected["zip_members"]
        texts = list(commands.steps(file))
    for command in commands.parsed(text for step, text in texts if not step):
        if isinstance(command, ON_THE_TABLE):
            table.apply(command)
    stacks = [it for it in table.piles.values() if it.deck is None]
    assert expected["start"] == {
        "pieces": len(table.pieces),
        "stacks": len(stacks),
        "empty_stacks": sum(not it.members for it in stacks),
        "decks": len(table.piles) - len(stacks),
    }
    moves, unplaced = [], 0
    for step, text in (it for it in texts if it[0]):
        counts[KINDS.get(text[:2], "other")] += 1
        it = next(commands.parsed([text]), None)
        if isinstance(it, commands.Move):
            assert (table.pieces.get(it.id) or table.piles[it.id]).spot == it.old
            moves.append({"step": step, "id": it.id, "from": list(it.old), "to": list(it.new)})
            counts.update(
                moves_of_stacks=it.id in table.piles, moves_changing_position=it.old != it.new
            )
        if isinstance(it, ON_THE_TABLE):
            table.apply(it)
        if isinstance(it, commands.Add) and it.id in table.pieces:
            counts["piece_adds"] += 1
            unplaced += position(chain(it.state)) is None and ";" not in chain(it.state)[-1]
    assert {key: counts[key] for key in expected["log"]} == expected["log"]
    assert unplaced == expected["states_without_position"]
    assert (moves or [None])[0] == expected["first_move"]
    assert (moves or [None])[-1] == expected["last_move"]


@pytest.mark.parametrize("name", EXPECTED["hex_points"])
def test_places_have_the_names_that_vassal_gave_them(name):
    expected = EXPECTED["hex_points"][name]
    run("import", FOLDER / name, "--module", FOLDER / expected["module_file"], "-o", "a.hxl")
    events = list(v.read("a.hxl"))
    timeline, seen, reports = Timeline(events), set(), 0
    for seq, event in enumerate(events):
        if isinstance(event, v.Noted):
            pieces = timeline.at(seq).pieces.values()
            seen |= {f"{it.traits['x']},{it.traits['y']}={it.place}" for it in pieces}
            # VASSAL's own reports name squares, zones and regions too.
            if report := re.fullmatch(r"\* .* moves .* -> (.*) \*", event.text):
                assert report[1] in {it.place.removeprefix("Main Map: ") for it in pieces}
                reports += 1
    assert set(expected["points"]) <= seen and reports


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.vmod")), ids=lambda it: it.name)
def test_a_module_is_read(path):
    with archive.opened(path) as file:
        module = Module(file)
        boards = [it for name, slots in module.defaults() for it in module.lay_out(name, slots)]
    assert any(it.image and (it.locate(200, 200) or Location("")).hex for it in boards)
