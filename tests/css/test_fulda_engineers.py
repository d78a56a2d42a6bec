"""Fulda Gap 11: what awaits a returning unit, laid bridges, and firefighting."""

import pytest
from support.css import COLUMN, GUN, HQ, division, fulda, nato, soviet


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


def at_a_bridge(*pieces, water="river", **how):
    """The engineer is in 10.10, and the far bank is 10.11."""
    engineer = nato("E", "10.10", type="engineer", bridge_to="10.11")
    return fulda(engineer, *pieces, hexsides=[("10.10", "10.11", water)], width=0, **how)


@pytest.mark.rule("fulda-gap", "6.2", "11.5")
def test_a_unit_that_brings_disorganization_to_a_bridge_shuts_it():
    game = at_a_bridge(nato("A", "10.09", dg=1, **COLUMN), nato("B", "10.11", dg=1, **COLUMN))
    assert game.refuses("move A to 10.10 10.11") == game.refuses("move A to 10.11") == "11.5"
    assert game.play("move B to 10.10 10.09").place("B") == "10.09"
    game = at_a_bridge(nato("A", "10.08", **COLUMN), nato("Shaken", "10.09", dg=1))
    assert game.refuses("move A to 10.09 10.10 10.11") == "11.5"


@pytest.mark.rule("fulda-gap", "6.3.2", "11.5")
@pytest.mark.parametrize(("move", "rule"), [(1 + 2 + 1, None), (3, "11.5")])
def test_a_disorganized_unit_wades_the_stream_by_a_shut_bridge(move, rule):
    game = at_a_bridge(nato("A", "10.09", dg=1, move=move, **COLUMN), water="stream")
    assert game.objection("move A to 10.10 10.11") == rule


@pytest.mark.rule("fulda-gap", "6.3.2", "11.5")
@pytest.mark.parametrize(("dg", "rule"), [(0, None), (1, "6.3.2")])
def test_disorganization_shuts_a_bridge_laid_in_a_split_hex(dg, rule):
    game = fulda(
        nato("E", "10.10", type="engineer", bridge_to="10.11"),
        nato("A", "10.09", dg=dg, **COLUMN),
        hexes={"10.11": {"features": "split-river"}},
        hexsides=[("10.10", "10.11", "left-bank"), ("10.11", "10.12", "right-bank")],
        width=0,
    )
    assert game.objection("move A to 10.10 10.11 10.12") == rule


@pytest.mark.rule("fulda-gap", "8.4.3", "27.4")
def test_a_routed_unit_takes_off_its_protection_when_it_is_activated():
    game = fulda(nato("HQ", "10.10", **HQ), nato("A", "routed", nbc_protect="yes"), width=0)
    assert not game.play("unmask A", "return A at 10.11").trait("nbc_protect", "A")


@pytest.mark.rule("fulda-gap", "10.2.3", "11.2.1")
@pytest.mark.parametrize(("dg", "hex"), [(0, "10.13"), (1, "10.11")])
def test_mines_that_bring_a_unit_to_dg3_halve_the_rest_of_its_move(dg, hex):
    mines = [("10.09", "anti_personnel_mines", "soviet")]
    game = fulda(nato("A", "10.08", dg=dg, **COLUMN), markers=mines, width=0)
    game.play("move A to 10.09 10.10 10.11 10.12 10.13", "roll 4")
    assert (game.trait("dg", "A"), game.place("A")) == (dg + 2, hex)


@pytest.mark.rule("fulda-gap", "8.5", "11.5")
@pytest.mark.parametrize(("die", "hex"), [(3, "10.10"), (9, "10.11")])
def test_opportunity_fire_that_disorganizes_a_bridge_stops_the_crossing(die, hex):
    game = at_a_bridge(nato("A", "10.10", **COLUMN), soviet("S", "10.12", fire=6))
    game.play("move A to 10.11", "react S at 10.10", "pick E", f"roll {die}")
    assert game.place("A") == hex


@pytest.mark.rule("fulda-gap", "6.3.2", "11.5")
@pytest.mark.parametrize(("dg", "left"), [(0, 6 - 1 - 1), (1, 6 - 1 - 1 - 2)])
def test_the_working_of_a_move_by_a_shut_bridge_shows_the_cost_of_wading(dg, left):
    game = at_a_bridge(nato("A", "10.09", dg=dg, move=6, **COLUMN), water="stream")
    game.play("move A to 10.10 10.11")
    assert game.step("move", "left to A on entering 10.11") == str(left)


@pytest.mark.rule("fulda-gap", "8.5", "11.5")
@pytest.mark.parametrize(("move", "hex"), [(2, "10.10"), (1 + 2, "10.11")])
def test_a_unit_whose_bridge_is_shut_under_fire_pays_to_wade(move, hex):
    mover, watcher = nato("A", "10.10", move=move, **COLUMN), soviet("S", "10.12", fire=6)
    game = at_a_bridge(mover, watcher, water="stream")
    game.play("move A to 10.11", "react S at 10.10", "pick E", "roll 3")
    assert game.place("A") == hex


@pytest.mark.rule("fulda-gap", "6.3.2", "8.5", "11.5")
@pytest.mark.parametrize(("die", "hex"), [(3, "10.11"), (9, "10.12")])
def test_opportunity_fire_that_shuts_the_bridge_in_a_split_hex_keeps_a_unit_to_its_bank(die, hex):
    game = fulda(
        nato("E", "10.10", bridging="yes", bridge_to="10.11", **COLUMN),
        nato("A", "10.10", **COLUMN),
        soviet("S", "10.08", fire=6),
        hexes={"10.11": {"features": "split-river"}},
        hexsides=[("10.10", "10.11", "left-bank"), ("10.11", "10.12", "right-bank")],
        width=0,
    )
    game.play("move A to 10.11 10.12", "react S at 10.10", "pick E", f"roll {die}")
    assert game.place("A") == hex


@pytest.mark.rule("fulda-gap", "9.3", "11.5")
@pytest.mark.parametrize(("die", "stopped"), [(3, True), (9, False)])
def test_defensive_fire_that_disorganizes_a_bridge_stops_the_assault_over_it(die, stopped):
    game = fulda(
        nato("A", "10.10"),
        nato("E", "10.10", type="engineer", bridge_to="10.11", division="idle"),
        soviet("S", "10.11", fire=6),
        hexsides=[("10.10", "10.11", "river")],
        markers=[("10.11", "assault", "nato")],
        width=0,
    )
    game.play("assault 10.11", "stand", "react S at 10.10", "pick E", f"roll {die}")
    assert not (game.trait("pinned", "A") or game.trait("suppressed", "A"))
    assert (0 < game.trait("dg", "A") < 4) == stopped
    assert [it.outcome for it in game.rulings("assault")] == ["stopped"] * stopped


@pytest.mark.rule("fulda-gap", "8.7.1", "9.3")
@pytest.mark.parametrize(("die", "stopped"), [(0, True), (9, False)])
def test_no_assault_goes_into_a_hex_that_its_guns_have_set_on_fire(die, stopped):
    game = fulda(
        nato("A", "10.09"),
        nato("G", "10.05", **GUN),
        soviet("S", "10.10", fire=""),
        hexes={"10.10": "woods"},
        markers=[("10.10", "assault", "nato")],
        width=0,
    )
    game.play("assault 10.10 guns G", "roll 9", f"roll {die}", "stand")
    assert [it.outcome for it in game.rulings("assault")] == ["stopped"] * stopped


@pytest.mark.rule("fulda-gap", "11.0", "11.5")
def test_a_bridging_unit_takes_the_one_engineering_action_of_its_hex():
    def on_the_bank():
        pieces = soviet("PMP", "10.10", bridging="yes", **COLUMN), soviet("A", "10.10")
        return fulda(*pieces, hexsides=[("10.10", "10.11", "river")], width=0)

    assert on_the_bank().play("bridge PMP to 10.11").refuses("build A foxhole") == "11.0"
    assert on_the_bank().play("build A foxhole").refuses("bridge PMP to 10.11") == "11.0"


def by_a_split_hex(*pieces, features="split-river", **how):
    """The river runs through 10.11, with 10.10 on its left bank and 10.12 on its right."""
    shores = [("10.10", "10.11", "left-bank"), ("10.11", "10.12", "right-bank")]
    return fulda(*pieces, hexes={"10.11": {"features": features}}, hexsides=shores, width=0, **how)


@pytest.mark.rule("fulda-gap", "11.5")
@pytest.mark.parametrize(("die", "bridge"), [(5, ""), (6, "10.11")])
def test_a_bridge_laid_in_a_split_hex_is_blown_from_the_next_hex(die, bridge):
    pontoons = soviet("PMP", "10.10", bridging="yes", bridge_to="10.11")
    game = by_a_split_hex(nato("E", "10.12", type="engineer"), pontoons)
    assert game.play("demolish E at 10.11", f"roll {die}").trait("bridge_to", "PMP") == bridge


@pytest.mark.rule("fulda-gap", "6.3.2")
@pytest.mark.parametrize(("answer", "bank"), [("bank right", "right"), ("pass", "left")])
def test_a_unit_that_stops_in_a_split_hex_may_first_cross_its_bridge(answer, bank):
    pair = nato("A", "10.10", **COLUMN), nato("B", "10.10", **COLUMN)
    game = by_a_split_hex(*pair, features="split-river bridge").play("move A to 10.11", answer)
    assert game.trait("bank", "A") == bank
    assert game.play("move B to 10.11 10.12").asked[1] == "activation"
    assert by_a_split_hex(*pair).play("move A to 10.11").asked[1] == "activation"


@pytest.mark.rule("fulda-gap", "6.3.2", "21.1")
def test_a_pilot_keeps_to_his_bank_of_a_river_with_no_bridge():
    def evading(hex, bank="left", **how):
        pilot = {"id": "P", "side": "nato", "hex": hex, "type": "pilot", "bank": bank}
        return by_a_split_hex(pilot, phase="draw", **how).play("draw refugee")

    assert evading("10.10").refuses("evade to 10.12") == "21.1"
    assert evading("10.11", "right").refuses("evade to 10.10") == "21.1"
    assert evading("10.12").play("evade to 10.11").trait("bank", "P") == "right"
    bridged = evading("10.10", features="split-river bridge")
    assert bridged.play("evade to 10.12").place("P") == "10.12"


@pytest.mark.rule("fulda-gap", "6.3.2", "11.5")
@pytest.mark.parametrize(("mobility", "hex"), [("wheeled", "10.10"), ("tracked", "10.11")])
def test_a_shut_bridge_halts_a_stack_if_any_of_it_cannot_wade(mobility, hex):
    quick = {**COLUMN, "move": 12}
    stack = nato("A", "10.10", **quick), nato("B", "10.10", mobility=mobility, **quick)
    game = at_a_bridge(*stack, soviet("S", "10.12", fire=6), water="stream")
    game.play("move A B to 10.11", "react S at 10.10", "pick E", "roll 3")
    assert game.place("A") == game.place("B") == hex


@pytest.mark.rule("fulda-gap", "6.3.2", "11.5")
@pytest.mark.parametrize(("die", "dg", "rule"), [(5, 0, None), (6, 0, "6.3.2"), (5, 1, "6.3.2")])
def test_an_engineer_bridges_the_river_in_his_own_hex(die, dg, rule):
    game = by_a_split_hex(nato("E", "10.11", type="engineer"), nato("A", "10.10", dg=dg, **COLUMN))
    game.play("bridge E to 10.11", f"roll {die}")
    assert game.objection("move A to 10.11 10.12") == rule


@pytest.mark.rule("fulda-gap", "11.5")
def test_a_bridge_in_an_engineers_own_hex_lasts_until_he_stirs_or_it_is_blown():
    def bridged():
        builder = nato("E", "10.11", type="engineer", bridge_to="10.11")
        return by_a_split_hex(builder, nato("F", "10.11", type="engineer"))

    assert bridged().play("end").trait("bridge_to", "E") == "10.11"
    assert not bridged().play("column E").trait("bridge_to", "E")
    assert not bridged().play("demolish F at 10.11", "roll 0").trait("bridge_to", "E")
    assert bridged().play("column E").refuses("move E to 10.12") == "6.3.2"


@pytest.mark.rule("fulda-gap", "6.3.2", "11.5")
@pytest.mark.parametrize(("bank", "rule"), [("left", "6.3.2"), ("right", None)])
@pytest.mark.parametrize(("order", "way"), [("bridge E to", []), ("demolish E at", ["road"])])
def test_an_engineer_in_a_split_hex_works_on_the_hexsides_of_his_own_bank(bank, rule, order, way):
    game = fulda(
        nato("E", "10.11", type="engineer", bank=bank),
        hexes={"10.11": {"features": "split-river"}},
        hexsides=[("10.11", "10.12", it) for it in ("right-bank", "stream", *way)],
        width=0,
    )
    assert game.objection(f"{order} 10.12") == rule


BRIDGED = "split-river bridge"


@pytest.mark.rule("fulda-gap", "6.3.2")
def test_a_stack_in_a_split_hex_crosses_its_bridge_as_a_move():
    stack = (nato(id, "10.11", **COLUMN) for id in "AB")
    game = by_a_split_hex(*stack, nato("C", "10.11", bank="right", **COLUMN), features=BRIDGED)
    assert game.refuses("cross A C") == "6.3.2"
    game.play("cross A B")
    assert [(game.place(it), game.trait("bank", it)) for it in "AB"] == [("10.11", "right")] * 2
    assert game.refuses("cross A") == "5.1.2"


@pytest.mark.rule("fulda-gap", "6.3.2", "10.2.2")
@pytest.mark.parametrize(
    ("hex", "how", "features", "rule"),
    [
        ("10.11", COLUMN, "split-river", "6.3.2"),
        ("10.10", COLUMN, BRIDGED, "6.3.2"),
        ("10.11", {}, BRIDGED, "6.0"),
        ("10.11", {**COLUMN, "pinned": "yes"}, BRIDGED, "10.2.2"),
    ],
)
def test_changing_bank_needs_a_bridge_and_a_unit_that_can_move(hex, how, features, rule):
    assert by_a_split_hex(nato("A", hex, **how), features=features).refuses("cross A") == rule


@pytest.mark.rule("fulda-gap", "6.0", "11.5")
@pytest.mark.parametrize(("die", "bank"), [(3, "left"), (9, "right")])
def test_changing_bank_draws_fire_that_may_shut_the_bridge(die, bank):
    engineer = nato("E", "10.11", type="engineer", bridge_to="10.11")
    game = by_a_split_hex(engineer, nato("A", "10.11", **COLUMN), soviet("S", "10.12", fire=6))
    game.play("cross A", "react S at 10.11", "pick E", f"roll {die}")
    assert game.trait("bank", "A") == bank


def by_a_river(*pieces, features=BRIDGED):
    """It runs through 10.10, which may have a bridge, and on through 10.11, which has none."""
    hexes = {"10.10": {"features": features}, "10.11": {"features": "split-river"}}
    shores = [
        ("09.10", "10.10", "left-bank"),
        ("09.12", "10.11", "left-bank"),
        ("10.11", "11.12", "right-bank"),
    ]
    return fulda(nato("A", "09.10", **COLUMN), *pieces, hexes=hexes, hexsides=shores, width=1)


@pytest.mark.rule("fulda-gap", "6.3.2")
def test_a_unit_that_passes_a_bridge_follows_either_bank_from_it():
    for hex in ("09.12", "11.12"):
        assert by_a_river().play(f"move A to 10.10 10.11 {hex}").place("A") == hex
    assert by_a_river().play("move A to 10.10 10.11", "bank right").trait("bank", "A") == "right"
    assert by_a_river().play("move A to 10.10 10.11", "pass").trait("bank", "A") == "left"
    unbridged = by_a_river(features="split-river")
    assert unbridged.refuses("move A to 10.10 10.11 11.12") == "6.3.2"
    assert unbridged.play("move A to 10.10 10.11").asked[1] == "activation"


@pytest.mark.rule("fulda-gap", "6.3.2", "8.5")
def test_fire_past_a_bridge_does_not_put_a_unit_back_on_its_first_bank():
    game = by_a_river(soviet("S", "10.13", fire=6))
    game.play("move A to 10.10 10.11 11.12", "react S at 10.11", "roll 3")
    assert (game.trait("dg", "A"), game.place("A")) == (1, "11.12")
