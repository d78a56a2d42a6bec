"""What the theater keeps in step with the board is right, whichever way the board has gone."""

import pytest
from support.brezhnev import position, soviet

from hexledger.kernel import Game
from hexledger.kernel.games.brezhnev.components import Arm, Side
from hexledger.kernel.games.brezhnev.supply import supplied
from hexledger.kernel.games.brezhnev.theater import Theater


def indexes(t):
    layers = [it[side].cells for it in (t.load, t.zone, t.air, t.held) for side in Side]
    units = [(t.occupied(side), t.on_map(side), t.on_map(side, Arm.ARTILLERY)) for side in Side]
    supply = {id: supplied(t, id) for side in Side for id in t.on_map(side)}
    return t.turn, t.phasing, t.factors, t.companies.cells, layers, units, supply


def test_the_indexes_equal_fresh_ones_through_play_and_undo():
    game = Game.new("brezhnevs-war", seed=1)

    def check():
        t = game.table
        assert indexes(t) == indexes(Theater(t.setup, t.atlas, t.options, t.board))

    for number in range(90):
        game.play(game.suggest())
        if number % 15 == 0:
            check()
            game.undo(consent=True)
            check()
    assert game.table.turn > 1


@pytest.mark.rule("brezhnevs-war", "10.1", "10.6")
def test_a_line_is_traced_afresh_when_a_city_on_it_changes_hands():
    strait = {f"E22{row}": "sea" for row in range(25, 36)} | {"E2230": "city"}
    game = position(soviet("A", "E1830"), soviet("B", "E2330"), hexes=strait)
    assert not supplied(game.game.table, "A")
    assert supplied(game.play("move B to E2230").game.table, "A")
    game.game.undo()
    assert not supplied(game.game.table, "A")
