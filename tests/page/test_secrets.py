"""Nobody is shown what their side may not know."""

import gzip
import json
import re
from base64 import b64decode

import pytest
from support.cli import run
from support.clicking import Player
from support.openings import play_until

from hexledger.events import Decided, read
from hexledger.kernel import Game, Refused
from hexledger.projections import seen_by
from hexledger.projections.narrative import sentence
from hexledger.replay.serve import calls
from hexledger.replay.serve.sitting import Sitting


def rows_in(path):
    packed = re.search('id="game"[^>]*>([^<]*)<', path.read_text("utf-8"))[1]
    columns = json.loads(gzip.decompress(b64decode(packed)))["columns"]
    rows = zip(*columns.values(), strict=True)
    return [{name: it for name, it in zip(columns, row, strict=True) if it} for row in rows]


def secrets_in(rows, traits):
    """The sides that have secret events, and the subjects that have secret traits."""
    changes = (it for row in rows for it in row.get("changes", ()))
    subjects = {it for name, it, _ in changes if name in traits and traits[name].role == "secret"}
    return {row["secret"] for row in rows if "secret" in row}, subjects


def owners_of(subjects, board):
    return {board.placed[it].side if it in board.placed else it.split(":")[0] for it in subjects}


@pytest.fixture
def planning():
    """The moment at which the first Op Sheet is asked for."""
    return play_until(Game.new("tcs", seed=1), lambda it: it.table.secret)


def test_a_sides_page_holds_its_view_and_nothing_else(log_of, tmp_path):
    events = list(read(log := log_of("tcs")))
    game, path = Game(events), tmp_path / "page.html"
    for side in events[0].setup.sides:
        run("view", log, "--side", side, "-o", path, "--no-odds")
        rows = rows_in(path)
        assert [row["text"] for row in rows] == list(map(sentence, seen_by(side, events)))
        sides, subjects = secrets_in(rows, events[0].setup.traits)
        assert sides == owners_of(subjects, game.board) == {side}


def test_against_a_bot_only_the_persons_view_is_sent(planning):
    bot = planning.question.side
    sitting = Sitting(planning, {bot: "greedy"})
    sitting.give(planning.suggest())
    state = calls.state(sitting, calls.Call())
    sides, subjects = secrets_in(state["rows"], planning.started.setup.traits)
    assert any(getattr(it, "secret", "") == bot for it in planning.events)
    assert bot not in {state["seat"], *sides, *owners_of(subjects, planning.board)}


def test_nothing_private_is_sent_or_taken_until_the_screen_is_handed_over(planning):
    sitting = Sitting(planning, {})
    state = calls.state(sitting, calls.Call())
    assert (state["awaited"], state["asked"]) == (planning.question.side, None)
    assert secrets_in(state["rows"], planning.started.setup.traits) == (set(), set())
    for name in ("hint", "give", "pick"):
        with pytest.raises(Refused):
            calls.CALLS[name](sitting, calls.Call(order="end", verb="sheet"))


def test_an_op_sheet_is_filled_in_behind_the_curtain(planning, page, serve):
    def hand_over():
        player.press("#confirm")
        assert page.evaluate("document.elementFromPoint(300, 300).id") == "curtain"
        player.press("#curtain button")

    player, author = Player(page, planning, serve(planning)), planning.question.side
    hand_over()
    unit = planning.suggest().split()[4]
    sheet = (
        f'sheet 1 hasty-defense with {unit} at 12.06 11.06 rally 15.09 notes "as the ground allows"'
    )
    player.give(sheet)
    assert [it.answer for it in planning.events if isinstance(it, Decided)][-1] == sheet
    assert sheet in page.inner_text("#rows")

    while planning.question.side == author:
        before = len(planning.events)
        player.give("end" if planning.table.secret else planning.suggest())
        assert len(planning.events) > before, page.inner_text("#orders")
    hand_over()
    assert planning.question.side.title() in page.inner_text("#standing .chip")
    page.fill("#search", "hasty-defense")
    assert page.inner_text("#found") == "None found"
    assert "hasty-defense" not in page.text_content("#tracks")
