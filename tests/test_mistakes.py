"""In every game, a mistake that stood is recorded, and play goes on from what was really done."""

from contextlib import suppress

import pytest
from support.cli import board, findings, run
from support.mistakes import absurd_orders, careless_game

from hexledger.events.ledger import Ledger
from hexledger.kernel import Game, Refused
from hexledger.kernel.packs.catalog import titles


@pytest.mark.parametrize("title", titles())
def test_a_careless_game_imports_to_its_end_and_its_breaches_can_be_disputed(title, tmp_path):
    game = careless_game(title, 1, rate=0.25)
    played, text, log = (tmp_path / name for name in ("played.hxl", "game.txt", "game.hxl"))
    Ledger.create(played, [game.events]).close()
    run("export", played, "--format", "transcript", "-o", text)
    run("import", text, "-o", log)
    assert board(log)["state_hash"] == game.board.state_hash
    assert game.board.finished

    found = findings(log)
    assert {it["kind"] for it in found} == {"breach"}
    assert len({it["rule"] for it in found}) >= 3
    number = run("dispute", log, found[-1]["seq"], "--json").json["dispute"]
    run("adjudicate", log, number, "rewound", "--dice", "void")
    assert len(run("audit", log, "--json", code=1).json["findings"]) < len(found)


@pytest.mark.parametrize("title", titles())
def test_an_absurd_order_is_refused_or_stands_and_play_goes_on(title):
    game, tried = None, 0
    for events, order in absurd_orders(title, 1, decisions=200):
        if game is None or len(game.events) != len(events):
            game = Game(events)
        with suppress(Refused):
            game.play(order, stands=True)
        if len(game.events) > len(events) and (following := game.suggest()):
            game.play(following)
        tried += 1
    assert tried > 20
