"""What is drawn without a browser: the image, and the page as a file."""

import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from attrs import evolve
from support import tcs
from support.cli import ATTACK, RIVER, board, run
from support.openings import combats_in

from hexledger.events import Ruling, read
from hexledger.events.setup import Hex, Hexside
from hexledger.kernel import Game
from hexledger.kernel.packs.scenario import atlas_of
from hexledger.projections import fold
from hexledger.replay.page import legend
from hexledger.replay.page.illustrator import Illustrator
from hexledger.replay.page.layout import Layout
from hexledger.replay.page.marks import Attack, Ring, SightLine
from hexledger.replay.page.position import position_svg


def counters(svg):
    found = ElementTree.fromstring(svg).iterfind(".//*[@data-piece]")
    return {it.get("data-piece"): it.get("data-place") for it in found}


def setup_of(log):
    return next(iter(read(log))).setup


def test_the_image_has_the_pieces_that_are_on_the_map(game_id, log_of, tmp_path):
    log, image = log_of(game_id), tmp_path / "position.svg"
    at = combats_in(read(log))[0]
    pieces = board(log, "--at", at, "--image", image)["pieces"]
    hexes = {it.id for it in setup_of(log).hexes}
    expected = {it["id"]: it["place"] for it in pieces if it["place"] in hexes}
    assert counters(image.read_bytes()) == expected != {}


def test_neighbours_are_drawn_side_by_side_and_share_an_edge(game_id, log_of):
    setup = setup_of(log_of(game_id))
    layout, atlas = Layout(setup), atlas_of(setup)
    for id in atlas.ids[::37]:
        for other in atlas.neighbours[id]:
            assert dist(layout.centres[id], layout.centres[other]) == pytest.approx(62, abs=0.5)
            assert set(layout.edge(id, other)) == set(layout.edge(other, id))


def test_the_sides_of_each_game_differ_by_more_than_colour(game_id, log_of):
    for first, second in combinations(legend.liveries(setup_of(log_of(game_id)).sides).values(), 2):
        assert first.is_dark != second.is_dark
        assert first.colour != second.colour


def test_an_image_can_be_cropped_round_a_piece(log_of):
    position = fold(read(log_of("brezhnevs-war")))
    whole = counters(position_svg(position))
    piece = min(whole)
    near = counters(position_svg(position, around=[piece], margin=1))
    assert piece in near
    assert len(near) < len(whole)


def marks_of(kind, game):
    """For a game's first ruling of a kind, which is robbed of its words."""
    events = [evolve(it, text="") if isinstance(it, Ruling) else it for it in game.events]
    seq = next(n for n, it in enumerate(events) if isinstance(it, Ruling) and it.kind == kind)
    return Illustrator(events).marks(seq, fold(events[: seq + 1]))


def test_a_combat_is_marked_from_its_order():
    game = Game.new(RIVER, dice="table")
    game.play(ATTACK)
    game.play("roll 4")
    attacks = [Attack("E2529", "E2430"), Attack("E2530", "E2430"), Ring("E2430")]
    assert marks_of("combat", game) == attacks


def test_fire_that_stood_without_a_sight_line_is_marked_with_its_blocker():
    units = tcs.allied("A", "10.10"), tcs.axis("B", "10.12")
    game = tcs.position(*units, hexes={"10.11": "woods"}).game
    game.play("sfa 10.12 with A", stands=True)
    assert marks_of("breach", game) == [SightLine("10.10", "10.12", ("10.11",))]


def test_unknown_words_are_drawn_and_any_text_makes_valid_svg():
    position = Game.new(RIVER, seed=1).board
    hexes = Hex("E2430", "lava", 3, ("volcano",), "<a>", '\x07<b>"&'), Hex("E2431", "<c>")
    sides = (Hexside("E2430", "E2431", "ha-ha", "<d>"),)
    setup = evolve(position.started.setup, hexes=hexes, hexsides=sides)
    position.started = evolve(position.started, setup=setup)
    svg = ElementTree.fromstring(position_svg(position, caption=["<e>", "<f>"]))
    assert {'\ufffd<b>"&', "<e>", "<f>"} <= set(svg.itertext())


def test_the_page_fetches_nothing_and_shows_its_last_position_without_scripts(log_of, tmp_path):
    log = log_of("brezhnevs-war")
    run("view", log, "-o", path := tmp_path / "new folder" / "game.html", "--no-odds")
    html = path.read_text("utf-8")
    assert all(it.startswith(("#", "data:")) for it in re.findall(r' (?:src|href)="(.*?)"', html))
    assert re.search('id="stand-ins">Stand-in data[^<]*map', html)
    drawn = dict(re.findall('data-piece="([^"]*)" data-place="([^"]*)"', html))
    assert drawn == counters(position_svg(fold(read(log))))


def test_nothing_is_written_over_a_log(tmp_path):
    run("new", RIVER, "-o", log := tmp_path / "game.hxl")
    before = log.read_bytes()
    assert "log" in run("view", log, "-o", log, code=2).err
    assert ".svg" in run("replay", log, "--image", log, code=2).err
    assert "folder" in run("view", log, "-o", tmp_path, code=2).err
    assert "soviet and nato" in run("view", log, "--side", "swiss", code=2).err
    assert log.read_bytes() == before
    run("view", log)
    assert (tmp_path / "game.html").exists()
