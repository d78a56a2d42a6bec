"""Rulings on an imported game, with a module made here for the river attack."""

import shutil
from pathlib import Path

import pytest
from support.cli import ATTACK, RIVER, run, story
from vassal import files as f

HEADING = "id,side,hex,nation,type,size,attack,defense,movement,reduced_attack,reduced_defense"
PIECES = f"""{HEADING},VASSAL
39GMR,soviet,E2127,ussr,mechanized,division,9,6,12,,,39th Guards
79GT,soviet,E2128,ussr,armor,division,8,4,12,,,79th Tank | 79th Tank (spent)
5Pz,nato,E2129,west-germany,armor,division,6,4,12,3,2,5. Panzer
"""
FAR, NEAR, TARGET = f.centre(26, 30), f.centre(25, 30), f.centre(24, 30)
START = [
    f.piece(1, "39th Guards", *f.centre(25, 29)),
    f.piece(2, "79TH TANK", *FAR),
    f.piece(3, "5. Panzer", *TARGET, f.layer("Step")),
    f.piece(4, "Game Turn", 5000, 10),
]
FLIP = f.change(3, f.state(*TARGET, 2))


@pytest.fixture
def pack():
    shutil.copytree(RIVER.parent, "pack")
    Path("pack/pieces.csv").write_text(PIECES)
    return Path("pack/position.toml")


def game(*steps, start=START):
    return f.imported(start, steps, "--module", f.vmod())


def add(pack, text):
    pack.write_text(pack.read_text() + text)


def column(outcome):
    return outcome.json["outcomes"]


def test_any_step_is_a_position(pack):
    log = game(f.move(2, FAR, NEAR), f.move(2, NEAR, FAR))
    moved = story(log, "PieceMoved")[0]["seq"]
    outcome = run("odds", log, ATTACK, "--pack", pack, "--at", moved, "--json")
    assert column(outcome) == {"DE": "1/6", "DR": "1/2", "EX": "1/3"}
    assert outcome.err.endswith("are left out: Game Turn (Main Map: 5000,10).\n")
    assert "79GT" in run("odds", log, ATTACK, "--pack", pack, code=1).err


def test_a_flip_counts_once_the_pack_explains_it(pack):
    log = game(f.move(2, FAR, NEAR), FLIP)
    unexplained = run("odds", log, ATTACK, "--pack", pack, "--json")
    assert "do not explain: 5Pz Step=2." in unexplained.err
    add(pack, '[vassal.reduced]\n"Step=2" = true\n')
    explained = run("odds", log, ATTACK, "--pack", pack, "--json")
    assert "explain" not in explained.err
    rows = PIECES.replace("VASSAL", "VASSAL,reduced").replace("Panzer", "Panzer,yes")
    for old, new in (("E2127", "E2529"), ("E2128", "E2530"), ("E2129", "E2430")):
        rows = rows.replace(old, new)
    Path("pack/pieces.csv").write_text(rows)
    assert column(explained) == column(run("odds", pack, ATTACK, "--json")) != column(unexplained)


def test_a_marker_marks_the_pieces_in_its_hex(pack):
    add(pack, '[vassal.reduced]\n"Step=2" = true\n"Step Loss" = true\n')
    flipped = run("odds", game(f.move(2, FAR, NEAR), FLIP), ATTACK, "--pack", pack, "--json")
    log = game(f.move(2, FAR, NEAR), f.piece(5, "Step Loss", *TARGET))
    marked = run("odds", log, ATTACK, "--pack", pack, "--json")
    assert (column(marked), marked.err) == (column(flipped), flipped.err)


def test_a_counter_replaced_by_its_other_side_is_followed(pack):
    log = game(["-/2", f.piece(5, "79th Tank (spent)", *NEAR)])
    assert column(run("odds", log, ATTACK, "--pack", pack, "--json"))["DE"] == "1/6"


def test_what_is_missing_or_guessed_is_listed(pack):
    order = "attack E2430 with 39GMR"
    assert "off the map: 79GT." in run("odds", game(start=START[::2]), order, "--pack", pack).err
    log = game(f.move(2, FAR, f.centre(1, 1)))
    assert "pack's map: 79GT (0101)." in run("odds", log, order, "--pack", pack).err
    Path("pack/pieces.csv").write_text(PIECES.replace("79th Tank |", "39th Guards |"))
    assert "by guess: 39GMR (39th Guards 1)." in run("odds", log, order, "--pack", pack).err


def test_it_says_what_a_ruling_needs(pack):
    assert "--pack" in run("odds", game(), ATTACK, code=2).err
    assert "no rules to run" in run("play", game(), "end", code=2).err
    assert "--module" in run("odds", f.imported(START), ATTACK, "--pack", pack, code=2).err
    assert "imported from VASSAL" in run("odds", pack, ATTACK, "--pack", pack, code=2).err
    add(pack, '[vassal.reducd]\n"Step=2" = true\n')
    assert "reduced" in run("odds", game(), ATTACK, "--pack", pack, code=2).err


def test_a_pack_can_extend_another_with_the_names_alone():
    Path("names.csv").write_text("id,vassal\n39GMR,39th Guards\n5Pz,3\n")
    Path("mine.toml").write_text(f"extends = '{RIVER}'\npieces = 'names.csv'\n")
    log = game(start=[*START[::2], f.piece(2, "79GT", *NEAR)])
    outcome = run("odds", log, ATTACK, "--pack", "mine.toml", "--json")
    assert (column(outcome), outcome.err) == ({"DE": "1/6", "DR": "1/2", "EX": "1/3"}, "")


def test_sight_is_traced_from_where_a_piece_stands_at_that_step():
    Path("map.csv").write_text(
        "hex,terrain\n01.01,clear\n01.02,clear\n01.03,city\n01.04,clear\n01.05,clear\n"
    )
    Path("pieces.csv").write_text(
        "id,side,hex,division,formation,type,fire,color,range,move,vassal\n"
        "A,allied,01.02,36ID,141IR,infantry,4,red,2,5,A Company\n"
    )
    Path("mine.toml").write_text('game = "montelimar"\nmap = "map.csv"\npieces = "pieces.csv"\n')
    north, south = f.centre(1, 1), f.centre(1, 4)
    log = game(f.move(1, north, south), start=[f.piece(1, "A Company", *north)])
    before = run("los", log, "A", "01.05", "--pack", "mine.toml", "--at", 1, "--json").json
    after = run("los", log, "A", "01.05", "--pack", "mine.toml", "--json").json
    assert (before["clear"], before["range"], before["blocked_by"]) == (False, 4, ["01.03"])
    assert (after["clear"], after["range"]) == (True, 1)
