"""Fulda Gap 11: what awaits a returning unit, laid bridges, and firefighting."""

import pytest
from support.css import COLUMN, HQ, division, fulda, nato, soviet


def returning(**how):
    return fulda(nato("HQ", "10.10", **HQ), nato("A", "routed"), **how).play("return A at 10.11")


@pytest.mark.rule("fulda-gap", "11.2.1", "27.4")
def test_a_returning_unit_meets_the_mines_and_the_fallout():
    game = returning(markers=[("10.11", "anti_personnel_mines", "soviet"), ("10.12", "fallout")])
    assert game.play("roll 9").step("mine attack", "fire value") == 6
    assert game.trait("nbc_protect", "A")


@pytest.mark.rule("fulda-gap", "6.3.2")
def test_a_unit_that_returns_in_a_split_hex_takes_either_bank():
    game = returning(hexes={"10.11": {"features": "split-river"}})
    assert game.play("bank right").trait("bank", "A") == "right"


@pytest.mark.rule("fulda-gap", "11.5")
@pytest.mark.parametrize(("die", "bridge"), [(5, ""), (6, "10.10")])
def test_a_laid_bridge_is_blown_like_any_other(die, bridge):
    pontoons = soviet("PMP", "10.11", bridging="yes", bridge_to="10.10")
    game = fulda(
        nato("E", "10.10", type="engineer"), pontoons, hexsides=[("10.10", "10.11", "river")]
    )
    assert game.refuses("demolish E at 10.09") == "11.5"
    assert game.play("demolish E at 10.11", f"roll {die}").trait("bridge_to", "PMP") == bridge


@pytest.mark.rule("fulda-gap", "8.7.2", "11.3")
def test_a_fire_is_put_out_only_from_the_next_hex_and_when_deployed():
    far, driving = (
        nato("E", "10.12", type="engineer"),
        nato("F", "10.09", type="engineer", **COLUMN),
    )
    game = fulda(far, driving, hexes={"10.10": "woods"}, markers=[("10.10", "on_fire")])
    assert (game.refuses("douse E at 10.10"), game.refuses("douse F at 10.10")) == ("11.3", "11.1")


@pytest.mark.rule("fulda-gap", "11.5")
def test_an_engineer_that_a_direct_command_activates_loses_its_bridge():
    game = fulda(
        nato("E", "10.10", type="engineer", bridge_to="10.11"),
        divisions=[division("nato", direct_commands=1)],
        active="nato-command",
    )
    assert not game.play("activate E").trait("bridge_to", "E")
