"""Hex ids and pictures. Each expected name is worked by hand from VASSAL's numbering."""

import json
from base64 import b64decode

import pytest
from support.cli import places, run
from vassal import files as f

from hexledger.events import read


def names(module, *points, boards=()):
    start = [f.piece(id, "unit", *point) for id, point in enumerate(points)]
    return list(places(f.imported([*start, *boards], [], "--module", module)).values())


def board(*grids, name="A", **more):
    return f.tag("Board", *grids, name=name, **{"width": 700, "height": 600, **more})


# (90, 210) is raw column 1, row 2. A descending grid counts from 600/60 and 700/70, both 10.
@pytest.mark.parametrize(
    ("grid", "point", "name"),
    [
        ({}, (90, 210), "0203"),
        ({}, (119, 244), "0203"),
        ({}, (120, 244), "0304"),
        ({"stagger": "true"}, (90, 210), "0204"),
        ({"stagger": "true"}, (30, 175), "0103"),
        ({"first": "V", "sep": "."}, (90, 210), "03.02"),
        ({"hType": "A", "hOff": 26, "vLeading": 0}, (90, 210), "BB3"),
        ({"hOff": -3}, (90, 210), "-0203"),
        ({"hDescend": "true"}, (90, 210), "1003"),
        ({"vDescend": "true", "stagger": "true"}, (90, 210), "0208"),
        ({"sideways": "true"}, (210, 90), "0203"),
        ({"sideways": "true", "hDescend": "true"}, (210, 90), "0209"),
        ({"locationFormat": "E$column$$row$"}, (90, 210), "E0203"),
    ],
)
def test_numbering(grid, point, name):
    assert names(f.vmod(board(f.hex_grid(**grid))), point) == [name]


def test_boards_side_by_side_reversed_and_magnified():
    boards = (
        board(f.hex_grid()),
        board(f.hex_grid(locationFormat="B$gridLocation$"), name="B", magnification=2),
    )
    module = f.vmod(*boards, edgeWidth=100, edgeHeight=50)
    picked = ["Main MapBoardPicker\tA/rev\t0\t0\tB\t1\t0"]
    points = (100 + 700 - 90, 50 + 600 - 210), (800 + 180, 50 + 420), (99, 60)
    assert names(module, *points, boards=picked) == ["0203", "B0203", "Main Map: 99,60"]


def test_zones_come_before_the_background():
    box = f.tag("Zone", name="Dead", path="0,0;60,0;60,70;0,70")
    city = f.tag("Zone", name="Fulda", path="60,175;120,175;120,245;60,245", useParentGrid="true")
    own = f.hex_grid(hDescend="true")  # Counted from 140/70, the zone's own width.
    inset = f.tag(
        "Zone",
        own,
        name="N",
        path="0,400;140,400;140,600;0,600",
        locationFormat="$name$$gridLocation$",
    )
    module = f.vmod(board(f.tag("ZonedGrid", box, city, inset, f.hex_grid())))
    assert names(module, (30, 35), (90, 210), (30, 455), (150, 35)) == [
        "Main Map: Dead",
        "Fulda",
        "N0307",
        "0301",
    ]
    assert f.pieces("game.hxl")["1"]["hex"] == "0203"


def test_a_board_can_be_changed_in_mid_game():
    module = f.vmod(board(f.hex_grid()), board(f.hex_grid(hOff=11), name="B"))
    start = [f.piece(1, "unit", 90, 210), "Main MapBoardPicker\tA\t0\t0"]
    log = f.imported(start, ["Main MapBoardPicker\tB\t0\t0"], "--module", module)
    assert (f.pieces(log, "--at", 1)["1"]["place"], places(log)["1"]) == ("0203", "1203")


def test_a_wrong_module_is_warned_of_and_names_no_hex():
    source = f.vlog(
        [f.piece(1, "unit", 90, 210), "Main MapBoardPicker\tMoon\t0\t0"], module="Other"
    )
    warned = run("import", source, "--module", f.vmod(), "-o", "a.hxl").err
    assert "played with Other" in warned and "no board named Moon" in warned
    assert places("a.hxl") == {"1": "Main Map: 90,210"}


def test_the_log_holds_the_pictures_that_the_game_uses():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="0.5in" height="48px"/>'
    images = {"map.png": f.png(300, 200), "front.png": f.png(50, 50), "unused.png": f.png(9, 9)}
    images |= {"back.svg": svg, "base.png": "not a picture"}
    module = f.vmod(f.tag("Board", f.hex_grid(), name="A", image="map.png"), images=images)
    unit = f.piece(
        1, "unit", 30, 35, f.layer("Step", images="front.png,back.svg"), image="base.png"
    )
    log = f.imported([unit], [f.change(1, f.state(30, 35, 2))], "--module", module)
    setup = next(read(log)).setup
    kept = setup.grid["images"]
    sizes = {name: (it["width"], it["height"]) for name, it in kept.items()}
    assert sizes == {"map.png": (300, 200), "front.png": (50, 50), "back.svg": (48, 48)}
    assert b64decode(kept["map.png"]["url"].partition(",")[2]) == images["map.png"]
    assert json.loads(setup.start["boards"][f.MAP])[0]["image"] == "map.png"
    assert json.loads(f.pieces(log)["1"]["images"]) == [["back.svg", 0, 0, 0]]
