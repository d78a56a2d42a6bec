"""`view`, in a browser."""

import json
from random import Random

import pytest
from support.cli import ATTACK, RIVER, run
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
from hexledger.replay.page.position import position_svg
from hexledger.replay.vassal.imported import TRAITS, VASSAL

MARKUP = '</script><img src=x onerror="document.title=1">&amp;$script'

# What is drawn, in a form that is the same for the page and for an image.
DRAWN = """(root) => [...root.querySelectorAll("[data-piece]")].map((it) => [
    it.dataset.piece,
    [...it.querySelectorAll("text")].map((text) => text.textContent),
    (it.getAttribute("transform") ?? it.style.transform).match(/-?[\\d.]+/g).map(Math.floor),
]).sort()"""


def seek(page, seq):
    page.evaluate("seq => location.hash = seq", seq)
    page.wait_for_selector(f'body[data-at="{seq}"]')


def at(page):
    return int(page.get_attribute("body", "data-at"))


def places(page):
    pairs = "all => all.map(it => [it.dataset.piece, it.dataset.place])"
    found = page.eval_on_selector_all("[data-piece]", pairs)
    assert len(found) == len(dict(found))
    return dict(found)


def drawn_by_python(page, board):
    parsed = "new DOMParser().parseFromString(svg, 'image/svg+xml')"
    return page.evaluate(f"svg => ({DRAWN})({parsed})", position_svg(board))


def test_the_board_is_the_folds_at_sampled_events(game_id, log_of, watch):
    events = list(read(log_of(game_id)))
    page, timeline, last = watch(log_of(game_id), "--no-odds"), Timeline(events), len(events) - 1
    assert at(page) == last
    for seq in (0, *Random(1).sample(range(last), 3), last):
        seek(page, seq)
        board = timeline.at(seq)
        assert places(page) == board.places, seq
        turn = page.text_content('#tracks [data-trait="turn"] dd')
        assert turn == str(board.traits_of("game")["turn"])
    assert page.locator("#pieces").evaluate(DRAWN) == drawn_by_python(page, board)
    page.dispatch_event('[aria-controls="charts"]', "click")
    assert page.locator("#charts .series").count() >= 2


@pytest.fixture
def fulda(log_of, watch):
    log = log_of("brezhnevs-war")
    return watch(log, "--no-odds", at="0"), list(read(log))


def test_the_keys_step_and_jump_both_ways(fulda):
    page, events = fulda
    combats = [seq for seq, it in enumerate(events) if getattr(it, "kind", "") == "combat"]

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
    citing = [
        seq
        for seq, it in enumerate(events)
        if isinstance(it, Ruling) and any(step.rule == "13.22" for step in it.steps)
    ]
    page.fill("#search", "13.22 ATTACK")
    listed = page.eval_on_selector_all("#rows li", "all => all.map(it => +it.dataset.seq)")
    assert listed == citing != []


def test_a_stack_fans_out_and_a_piece_shows_its_history(fulda):
    page, events = fulda
    seek(page, seq := next(n for n, it in enumerate(events) if getattr(it, "kind", "") == "combat"))
    board = Timeline(events).at(seq)
    stack = sorted(id for id, place in board.places.items() if place == board.places["27GMR"])
    page.click(f'#pieces [data-piece="{stack[-1]}"]')
    assert page.locator("#fan [data-piece]").count() == len(stack) > 1
    page.click('#fan [data-piece="27GMR"]')
    assert "27th Guards Motor Rifle" in page.inner_text("#card")
    history = page.locator("#rows li > button").all_inner_texts()
    assert len(history) > 2
    assert all("27GMR" in it for it in history)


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
        seq = next(n for n, it in enumerate(game.events) if getattr(it, "kind", "") == "combat")
        steps = game.events[seq].steps
    page = watch(log, at=str(seq))
    assert at(page) == seq
    assert page.get_attribute(".working .die", "aria-label") == "4"
    odds = [row.split()[:2] for row in page.locator(".working .odds tr").all_inner_texts()]
    assert odds == [["DR", "1/2"], ["EX", "1/3"], ["DE", "1/6"]]
    assert page.locator(".working .rule").all_inner_texts() == [it.rule for it in steps]
    assert page.locator("#marks path").count() > 0


def test_an_undo_and_a_dispute_are_shown(watch, tmp_path):
    with Game.new(RIVER, log := tmp_path / "game.hxl", dice="table") as game:
        game.play("end")
        game.play("move 79GT to E2630")
        moved = len(game.events) - 1
        game.undo()
    with Ledger.open(log)[0] as ledger:
        ledger.append([Disputed("nato", moved, "Too far")])
    page = watch(log)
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
    [(_, printed, (after, _))] = page.locator("#pieces").evaluate(DRAWN)
    assert printed == ([] if has_images else ["Tiger"])
    assert page.locator("#tints use").count() == has_images
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    assert places(page) == {"17": "Main: 100,50"}
    [(_, _, (before, _))] = page.locator("#pieces").evaluate(DRAWN)
    assert after - before == (300 if has_images else 210)
    run("replay", log, "--image", tmp_path / "position.svg")
