"""`view`, in a browser."""

import json
import re
from math import floor
from random import Random
from xml.etree import ElementTree

import pytest
from support.cli import ATTACK, RIVER, run
from support.clicking import open_tab, places, show, wait_for
from support.openings import combats_in, play_until
from support.positions import write_position

from hexledger.events import (
    Asked,
    Decided,
    DiceRolled,
    Disputed,
    GameStarted,
    PieceMoved,
    PiecePlaced,
    Ruling,
    TraitChanged,
    read,
)
from hexledger.events.ledger import Ledger
from hexledger.events.setup import Setup
from hexledger.kernel import Game
from hexledger.projections import Timeline
from hexledger.replay.page.document import replay_page
from hexledger.replay.page.position import position_svg
from hexledger.replay.vassal.imported import TRAITS, VASSAL

MARKUP = '</script><img src=x onerror="document.title=1">&amp;$script'

DRAWN = """() => [...document.querySelectorAll("#pieces [data-piece]")].map((it) => [
    it.dataset.piece,
    [...it.querySelectorAll("text")].map((text) => text.textContent),
    it.style.transform.match(/-?[\\d.]+/g).map(Math.floor),
])"""
TURN = """() => document.querySelector('#tracks [data-trait="turn"] dd').textContent"""


def seek(page, seq):
    page.evaluate("seq => location.hash = seq", seq)
    wait_for(page, "data-at", str(seq))


def at(page):
    return int(page.evaluate("document.body.dataset.at"))


def drawn_by_python(board):
    """As `DRAWN` gives it: each counter's id, its words and its spot."""
    return [
        [
            it.get("data-piece"),
            [text.text or "" for text in it.iterfind(".//{*}text")],
            [floor(float(n)) for n in re.findall(r"-?[\d.]+", it.get("transform"))],
        ]
        for it in ElementTree.fromstring(position_svg(board)).iterfind(".//*[@data-piece]")
    ]


def test_the_board_is_the_folds_at_sampled_events(game_id, log_of, watch):
    events = list(read(log_of(game_id)))
    page, timeline, last = watch(log_of(game_id), "--no-odds"), Timeline(events), len(events) - 1
    assert at(page) == last
    open_tab(page, "key")
    for seq in (0, *Random(1).sample(range(last), 3), last):
        seek(page, seq)
        board = timeline.at(seq)
        assert places(page) == board.places, seq
        assert page.evaluate(TURN) == str(board.traits_of("game")["turn"])
    assert sorted(page.evaluate(DRAWN)) == sorted(drawn_by_python(board))
    open_tab(page, "charts")
    assert page.evaluate("document.querySelectorAll('#charts .series').length") >= 2


@pytest.fixture(scope="module")
def _into_turn_two(log_of, tmp_path_factory):
    game = Game(list(read(log_of("brezhnevs-war"))))
    play_until(game, lambda it: it.board.traits_of("game")["turn"] >= 2)
    path = tmp_path_factory.mktemp("page") / "game.html"
    path.write_text(replay_page(game.events, odds=()), "utf-8")
    return path, game.events


@pytest.fixture
def fulda(_into_turn_two, page):
    path, events = _into_turn_two
    return show(page, path, "0"), events


def test_the_keys_step_and_jump_both_ways(fulda):
    page, events = fulda
    combats = combats_in(events)

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return int(page.get_attribute("#rows [aria-current]", "data-seq"))

    assert after("c", "c") == combats[1]
    assert after("Shift+C") == combats[0]
    assert after("ArrowRight") > combats[0]
    assert after("ArrowLeft") == combats[0]
    before = at(page)
    after("Shift+ArrowLeft")
    assert at(page) == before - 1
    after("t")
    assert page.inner_text(".chip.turn") == "Turn 2"
    after("End")
    assert at(page) == len(events) - 1
    after("Home", "Space")
    page.wait_for_selector('body:not([data-at="0"])')


def test_the_story_is_searched_by_word_and_by_rule(fulda):
    page, events = fulda
    rule = events[combats_in(events)[0]].steps[-1].rule
    citing = [
        seq
        for seq, it in enumerate(events)
        if isinstance(it, Ruling) and "attack" in it.text and rule in (s.rule for s in it.steps)
    ]
    page.fill("#search", f"{rule} ATTACK")
    listed = page.eval_on_selector_all("#rows li", "all => all.map(it => +it.dataset.seq)")
    assert listed == citing != []


def test_a_stack_fans_out_and_a_piece_shows_its_history(watch, tmp_path):
    with Game.new(RIVER, log := tmp_path / "game.hxl", dice="table") as game:
        for order in ("end", "move 39GMR to E2630", "move 79GT to E2630"):
            game.play(order)
    page = watch(log)
    page.click('#pieces [data-piece="79GT"]')
    assert page.locator("#fan [data-piece]").count() == 2
    page.click('#fan [data-piece="39GMR"]')
    assert page.inner_text("#card h2") == (game.board.placed["39GMR"].name or "39GMR")
    history = page.locator("#rows li > button").all_inner_texts()
    assert len(history) >= 2
    assert all("39GMR" in it for it in history)


def test_the_map_pans_and_zooms_and_fits_a_phone(fulda):
    page, _ = fulda

    def view():
        return [float(it) for it in page.get_attribute("#board", "viewBox").split()]

    whole = view()
    page.click("#zoom-in")
    page.click("#zoom-in")
    close = view()
    assert close[2] < whole[2] / 1.9
    page.mouse.move(400, 300)
    page.mouse.down()
    page.mouse.move(300, 300)
    page.mouse.up()
    assert view()[0] > close[0]
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_link_opens_a_ruling_with_its_dice_odds_working_and_arrows(watch, tmp_path):
    with Game.new(RIVER, log := tmp_path / "game.hxl", dice="table") as game:
        game.play(ATTACK)
        game.play("roll 4")
        (seq,) = combats_in(game.events)
        steps = game.events[seq].steps
    page = watch(log, at=str(seq))
    assert at(page) == seq
    assert page.get_attribute(".working .die", "aria-label") == "4"
    odds = [row.split()[:2] for row in page.locator(".working .odds tr").all_inner_texts()]
    assert odds == [["DR", "1/2"], ["EX", "1/3"], ["DE", "1/6"]]
    assert page.locator(".working .rule").all_inner_texts() == [it.rule for it in steps]
    assert page.locator("#marks path").count() > 0


def test_an_undo_and_a_dispute_are_shown(watch, tmp_path):
    with Game.new(RIVER, dice="table") as game:
        game.play("end")
        game.play("move 79GT to E2630")
        moved = len(game.events) - 1
        game.undo()
        *before, undo = game.events
    events = [*before, Disputed("nato", moved, "Too far"), undo]
    Ledger.create(log := tmp_path / "disputed.hxl", [events]).close()
    page = watch(log)
    assert page.locator("#rows .Disputed:not(.undone)").count() == 1
    assert places(page)["79GT"] == "E2530"
    assert "79GT" in page.locator("#rows .undone").first.inner_text()
    seek(page, moved)
    assert places(page)["79GT"] == "E2630"
    page.keyboard.press("d")
    assert "Too far" in page.inner_text("#rows [aria-current]")


def test_markup_in_a_name_or_a_note_is_shown_as_text(watch, tmp_path):
    hexes = [{"hex": it, "terrain": "clear", "name": MARKUP} for it in ("E2430", "E2431")]
    figures = {"attack": 1, "defense": 1, "movement": 1}
    pieces = [{"id": "A", "side": "soviet", "hex": "E2430", "name": MARKUP, **figures}]
    position = write_position(tmp_path, "brezhnevs-war", {"map": hexes, "pieces": pieces})
    position.write_text(f"title = '{MARKUP}'\n{position.read_text('utf-8')}", "utf-8")
    with Game.new(position, log := tmp_path / "game.hxl", seed=1) as game:
        game.note(MARKUP, MARKUP)
    page = watch(log)
    assert MARKUP in page.inner_text("#rows .Noted")
    page.click('[data-piece="A"]')
    assert page.title() == MARKUP
    for selector in ("h1", "#card h2", "#ground", "#pointed", '[data-piece="A"] title'):
        assert MARKUP in page.text_content(selector), selector
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("has_images", [True, False])
def test_an_imported_game_is_drawn_by_its_pixels(has_images, watch, tmp_path):
    dot = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
    images = {MARKUP: {"width": 42, "height": 42, "url": dot}} if has_images else {}
    sheet = {"x": 0, "y": 0, "width": 900, "height": 600, "reversed": True, "color": ""}
    start = {"boards": {"Main": json.dumps([sheet | {"image": MARKUP}])}}
    setup = Setup(VASSAL, "", "Imported", (), {"images": images}, (), (), {}, {}, TRAITS, start, {})
    traits = {"map": "Main", "x": 100, "y": 50, "images": json.dumps([[MARKUP, 0, 0, 90]])}
    events = [
        GameStarted("id", setup, 0, {}, VASSAL, None, {}),
        PiecePlaced("17", "neutral", "Main: 100,50", "Tiger", traits, 0),
        Asked("Ann", "step", "1", 2),
        Decided("Ann", "step", "1", "moves Tiger"),
        PieceMoved("17", "Main: 100,50", "Main: 400,50", (), 3),
        TraitChanged("x", "17", 100, 400, 3),
        DiceRolled("Ann", "2d6", "", 0, (9,), VASSAL, 2),
    ]
    Ledger.create(log := tmp_path / "game.hxl", [events]).close()
    page = watch(log)
    [(_, printed, (after, _))] = page.evaluate(DRAWN)
    assert printed == ([] if has_images else ["Tiger"])
    assert page.locator("#tints use").count() == has_images
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    assert places(page) == {"17": "Main: 100,50"}
    [(_, _, (before, _))] = page.evaluate(DRAWN)
    assert after - before == (300 if has_images else 210)
    run("replay", log, "--image", tmp_path / "position.svg")
