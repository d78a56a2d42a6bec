"""Section 18: engineers, rivers and bridges."""

import pytest
from support.fifth_corps import NATO, bridge, german, position, soviet, spent

BRIDGE = bridge("2030", "2031")
RIVER = [("2030", "2031", "river")]
BLOWN = {"hexsides": BRIDGE, "markers": [{"hex": "2030", "to": "2031", "marker": "blown"}]}


def engineer(id, hex):
    return soviet(id, hex, type="engineer", formation="8GA", attack=0, defense=1)


@pytest.mark.rule("fifth-corps", "18.0")
@pytest.mark.parametrize(
    ("ground", "alone", "helped"),
    [({"hexsides": RIVER}, 4, 7), ({"hexes": {"2030": "city"}}, 4, 6)],
    ids=["river", "city"],
)
def test_engineers_help_an_attack_over_a_river_or_into_a_city(ground, alone, helped):
    for extra, column in (([], alone), ([engineer("E", "2031")], helped)):
        game = position(soviet("A", "2031", attack=20), *extra, german("D", "2030"), **ground)
        game.play(f"attack 2030 with A {'E' * len(extra)} hasty", "roll 6")
        assert game.step("combat", "column") == column


@pytest.mark.rule("fifth-corps", "18.1", "18.12")
@pytest.mark.parametrize(("die", "cost"), [(5, 3), (6, 0.5)])
def test_a_bridge_falls_on_1_to_5_though_only_soviets_are_near(die, cost):
    game = position(soviet("A", "2031"), soviet("B", "2030"), hexsides=BRIDGE, side=NATO)
    game.play("demolish 2030 to 2031", f"roll {die}", "pass", "move B to 2029", "move A to 2030")
    assert spent(game, "A") == cost


@pytest.mark.rule("fifth-corps", "18.1")
def test_only_nato_demolishes_in_its_initial_phase_and_only_bridges_in_west_germany():
    hexes = {hex: {"country": "east-germany"} for hex in ("2230", "2231")}
    hexsides = BRIDGE + bridge("2230", "2231") + [("1830", "1831", "river")]
    game = position(soviet("A", "2035"), german("D", "2025"), hexes=hexes, hexsides=hexsides)
    assert game.refuses("demolish 2030 to 2031") == "18.1"
    game.play("flip A", "end")
    assert game.refuses("demolish 2230 to 2231") == game.refuses("demolish 1830 to 1831") == "18.1"
    game.play("flip D", "end", "pass")
    assert (game.asked[0], game.refuses("demolish 2030 to 2031")) == (NATO, "18.1")


@pytest.mark.rule("fifth-corps", "18.11")
def test_a_bridge_is_tried_once_a_turn():
    game = position(german("D", "2025"), hexsides=BRIDGE, side=NATO)
    assert game.play("demolish 2030 to 2031", "roll 6").refuses("demolish 2031 to 2030") == "18.11"
    game.play("pass", "pass", "roll 3", "decline", "roll 1", "roll 6")
    assert game.play("demolish 2030 to 2031", "roll 1").rulings("demolition")[-1].outcome == (
        "destroyed"
    )


@pytest.mark.rule("fifth-corps", "18.14")
@pytest.mark.parametrize(("make", "cost"), [(german, 6), (soviet, 4)], ids=["nato", "pact"])
def test_a_destroyed_bridge_costs_4_or_2_and_the_terrain(make, cost):
    unit = make("A", "2031")
    game = position(unit, hexes={"2030": "broken"}, side=unit["side"], **BLOWN)
    assert spent(game.play("move A to 2030"), "A") == cost


@pytest.mark.rule("fifth-corps", "18.2")
@pytest.mark.parametrize("crossing", [{"hexsides": RIVER}, BLOWN], ids=["river", "blown"])
def test_engineers_cross_for_1_with_their_stack_and_ferry_from_either_bank(crossing):
    units = engineer("E", "2031"), *(soviet(id, "2031") for id in "ABC")
    game = position(*units, **crossing).play("move A to 2030", "move E B to 2030", "move C to 2030")
    assert [spent(game, id) for id in "AEBC"] == [2, 2, 2, 2]


@pytest.mark.rule("fifth-corps", "18.2")
def test_engineers_ferry_only_at_their_own_hex_and_only_soviets():
    game = position(engineer("E", "2032"), soviet("A", "2031"), hexsides=RIVER)
    assert spent(game.play("move A to 2030"), "A") == 4
    game = position(german("A", "2031", type="engineer"), hexsides=RIVER, side=NATO)
    assert spent(game.play("move A to 2030"), "A") == 6
