"""The greedy bot plays a game that looks like one."""

import pytest
from support.fifth_corps import NATO, german, gun, position, soviet

from hexledger.events import DiceRolled, Ruling
from hexledger.kernel import Game


@pytest.mark.parametrize("seed", [8, 16])
def test_a_raid_is_fought_out(seed):
    game = Game.new("fifth-corps/rhein-main", seed=seed)
    while order := game.suggest("greedy"):
        game.play(order)
    assert sum(isinstance(it, DiceRolled) for it in game.events) >= 20
    assert (
        len({step.rule for it in game.events if isinstance(it, Ruling) for step in it.steps}) >= 20
    )


def test_nato_turns_aside_for_an_unescorted_gun_and_not_for_a_regiment():
    units = german("A", "2027", attack=7), gun(soviet, "G", "2330"), soviet("R", "1829", defense=14)
    game = position(*units, hexes={"2621": "flat"}, scenario=14, side=NATO)
    game.play(game.game.suggest("greedy"))
    assert game.game.suggest("greedy").startswith("attack 2330 with A")
