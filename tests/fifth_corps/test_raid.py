"""Sections 13 and 14: what the scenarios share, and the raid's own rules.

Its arrivals, chemicals, supply and victory are tested beside those of the other scenarios.
"""

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    across,
    american,
    beaten,
    bridge,
    german,
    gun,
    helicopter,
    position,
    soviet,
    spent,
    way,
)

from hexledger.events import DiceRolled


def interdicted(hex, value):
    return {"hex": hex, "marker": "interdicted", "value": value}


@pytest.mark.rule("fifth-corps", "13.0", "20.0", "21.0")
@pytest.mark.parametrize("scenario", [20, 21])
def test_the_pact_goes_first_on_turn_1_and_the_dice_decide_after(scenario):
    game = position(soviet("A", "2035"), scenario=scenario, phase="airpower")
    assert game.play("roll 1", "decline").asked[:2] == (PACT, "operations")
    game.play("pass", "pass", "roll 3", "decline", "roll 2", "roll 5")
    assert game.asked[:2] == (NATO, "operations")


@pytest.mark.rule("fifth-corps", "13.0")
def test_each_player_orders_only_his_own_nations():
    game = position(soviet("A", "2035"), german("G", "2028"), american("U", "2228"))
    assert game.refuses("move G to 2027") == game.refuses("move U to 2227") == "5.0"
    game.play("pass", "move G to 2027", "move U to 2227")
    assert game.refuses("move A to 2034") == "5.0"


@pytest.mark.rule("fifth-corps", "13.1")
def test_the_raid_has_no_doctrine_surprise_demolitions_or_closed_hexes():
    units = soviet("A", "2030"), german("D", "2033"), german("E", "2238")
    game = position(*units, hexsides=bridge("1830", "1831"), scenario=14)
    game.play("move A to 2031", "end", "move E to 2239", "move D to 2032")
    assert game.refuses("demolish 1830 to 1831") == "18.1"
    assert game.play("attack 2031 with D hasty", "roll 6").step("combat", "final ratio") == "1-1"


@pytest.mark.rule("fifth-corps", "13.1")
def test_the_raids_helicopter_may_not_stay_off_the_map():
    unit = helicopter(soviet, "H", "reinforcements", formation="8GA")
    assert position(unit, hexsides=across("road", 20), scenario=14).refuses("station H") == "21.22"


@pytest.mark.rule("fifth-corps", "13.2", "20.0")
def test_only_the_battle_for_fulda_ends_at_xx26():
    game = position(soviet("A", "2027"), scenario=20)
    assert game.play("move A to 2026").refuses("move A to 2025") == "13.2"
    for scenario in (14, 21):
        game = position(soviet("A", "2027"), scenario=scenario)
        assert game.play("move A to 2025").place("A") == "2025"


@pytest.mark.rule("fifth-corps", "14.0", "14.41", "14.44")
def test_the_raid_is_three_turns_with_no_roll_for_initiative_or_air_and_no_plots():
    game = position(soviet("A", "2035"), scenario=14, phase="setup").play("decline")
    for turn in (1, 2, 3):
        assert (game.trait("turn"), game.asked[:2]) == (turn, (PACT, "operations"))
        game.play("pass", "pass")
    assert game.game.board.ended
    assert not any(isinstance(it, DiceRolled) for it in game.game.events)


@pytest.mark.rule("fifth-corps", "14.41", "14.44")
def test_the_raid_has_no_air_points_or_jamming():
    game = position(soviet("A", "2031"), german("D", "2030"), scenario=14)
    assert game.refuses("attack 2030 with A hasty ew 1") == "14.44"
    assert game.refuses("attack 2030 with A hasty air 1") == "10.6"


@pytest.mark.rule("fifth-corps", "14.3", "14.31", "14.32", "14.33")
def test_four_hexes_are_interdicted_for_4_then_2_then_nothing():
    units = (german(id, hex) for id, hex in zip("ABC", ("1629", "1829", "2029"), strict=True))
    game = position(*units, scenario=14, phase="setup")
    assert game.refuses("interdict 1630 1830 2030 2230 2430") == "14.31"
    game.play("interdict 1630 1830 2030 2230")
    for id, hex, cost in (("A", "1630", 5), ("B", "1830", 3), ("C", "2030", 1)):
        assert game.refuses("interdict 2430") == "14.3"
        assert spent(game.play("pass", f"move {id} to {hex}"), id) == cost
        game.play("end", "pass")


@pytest.mark.rule("fifth-corps", "14.32")
def test_interdiction_is_paid_on_a_road_and_on_entering_the_map():
    game = position(
        american("A", "reinforcements"),
        hexsides=way("road", "2521", "2421", "2321"),
        hexes=dict.fromkeys(("2521", "2421", "2321", "2520"), "flat"),
        markers=[interdicted("2521", 4), interdicted("2321", 4)],
        scenario=14,
        side=NATO,
    )
    assert spent(game.play("enter A at 2521 2421 2321"), "A") == 9.5


@pytest.mark.rule("fifth-corps", "8.83", "14.32")
def test_an_interdicted_hex_is_a_dear_one_to_retreat_into():
    hexes = {"2130": "broken", "1930": "rough"}
    game = beaten("0/2", hexes=hexes, markers=[interdicted("2029", 4)], scenario=14)
    assert game.refuses("retreat to 2029") == "8.83"
    assert game.play("retreat to 2130").place("D") == "2130"


@pytest.mark.rule("fifth-corps", "14.34")
def test_interdiction_hinders_neither_the_soviets_nor_supply():
    ring = ("2029", "2130", "2131", "2031", "1931", "1930", "2034")
    units = soviet("A", "2035"), gun(german, "D", "2030", friction=3)
    markers = [interdicted(hex, 4) for hex in ring]
    game = position(*units, markers=markers, scenario=14, turn=2, phase="recovery")
    assert game.trait("friction", "D") == 1
    assert spent(game.play("move A to 2034"), "A") == 1
