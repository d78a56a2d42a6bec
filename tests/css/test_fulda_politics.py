"""Fulda Gap's refugees, electronic warfare, mass destruction, politics and victory."""

from itertools import pairwise

import pytest
from support.css import COLUMN, GUN, TANK, WEAPON, division, fulda, nato, soviet

from hexledger.events import Decided
from hexledger.projections import seen_by

ROAD = [(a, b, "road") for a, b in pairwise(f"10.{row:02}" for row in range(4, 17))]
AUTOBAHN = [(a, b, "autobahn") for a, b, _ in ROAD]
RELEASED = {"chemicals_released": True}


def civilian(id, hex, type="refugee", side="neutral", **values):
    return {"id": id, "side": side, "hex": hex, "type": type, "kind": "other", **values}


def score(game):
    return game.trait("vp_nato"), game.trait("vp_soviet")


def politics(die, *pieces, **more):
    return fulda(*pieces, phase="draw", **more).play("draw politics", f"roll {die}")


@pytest.mark.rule("fulda-gap", "4.2")
def test_the_standing_chits_go_into_the_cup():
    game = fulda(phase="purchase")
    standing = ("wind", "event", "refugee", "ew", "politics", "nato-command", "soviet-command")
    assert {game.place(it) for it in standing} == {"cup"}


@pytest.mark.rule("fulda-gap", "21.0", "21.1")
def test_refugees_move_to_the_nearest_reinforcement_hex_before_more_appear():
    game = fulda(
        civilian("R1", "10.12", move=2),
        civilian("R2", "10.06", move=2),
        soviet("S", "13.15"),
        hexes={"10.15": "town"},
        hexsides=ROAD,
        markers=[("10.04", "entry", "nato")],
        phase="draw",
    )
    game.play("draw refugee", "flee 10.15")
    assert [game.place(it) for it in ("R1", "R2", "refugees-1")] == ["10.08", "removed", "10.15"]


@pytest.mark.rule("fulda-gap", "21.2")
@pytest.mark.parametrize(
    ("pieces", "markers", "features", "flees"),
    [
        ([soviet("S", "10.07")], [], "", True),
        ([soviet("S", "10.08")], [], "", False),
        ([soviet("S", "10.07")], [], "east-germany", False),
        ([], [("10.10", "fallout")], "", True),
        ([], [("10.11", "fallout")], "", False),
        ([], [("10.10", "chemical", "persistent")], "", True),
        ([], [("10.10", "chemical", "non-persistent")], "", False),
    ],
)
def test_what_empties_a_town(pieces, markers, features, flees):
    town = {"10.04": {"terrain": "town", "features": features}}
    game = fulda(*pieces, hexes=town, markers=markers, phase="draw").play("draw refugee")
    assert (game.asked[1] == "flee") == flees


@pytest.mark.rule("fulda-gap", "21.3", "24.2")
@pytest.mark.parametrize(("die", "place", "points"), [(4, "eliminated", 10), (5, "10.12", 0)])
def test_nato_fire_is_rolled_again_against_refugees_next_door(die, place, points):
    game = fulda(nato("N", "10.10"), soviet("S", "10.11"), civilian("R", "10.12"))
    game.play("fire N at 10.11", "roll 9", f"roll {die}")
    assert (game.place("R"), score(game)) == (place, (0, points))


@pytest.mark.rule("fulda-gap", "21.3", "24.2")
def test_soviets_overrun_refugees():
    game = fulda(soviet("S", "10.10", **COLUMN), civilian("R", "10.11"))
    game.play("move S to 10.11 10.12")
    assert (game.place("R"), score(game)) == ("eliminated", (1, 0))


@pytest.mark.rule("fulda-gap", "21.3")
def test_refugees_deny_nato_the_road():
    unit = nato("N", "10.10", move=1, **COLUMN)
    game = fulda(unit, civilian("R", "10.11"), hexsides=ROAD)
    assert game.refuses("move N to 10.11 10.12") == "6.0"
    assert game.play("move N to 10.09 10.08").place("N") == "10.08"


@pytest.mark.rule("fulda-gap", "22.0")
@pytest.mark.parametrize(("dice", "holder"), [([2], "nato"), ([3, 1], "soviet"), ([3, 2], None)])
def test_who_wins_the_ew_advantage(dice, holder):
    game = fulda(phase="draw").play("draw ew", *(f"roll {it}" for it in dice))
    assert game.trait("ew_advantage") == holder


@pytest.mark.rule("fulda-gap", "22.0", "25.0")
def test_the_advantage_picks_the_chits_cheapens_its_own_and_takes_the_drinks():
    game = fulda(
        nato("N", "10.10", formation="1Bde"),
        soviet("S", "10.15", formation="117"),
        divisions=[division("nato", dispatch_points=1), division("soviet", dispatch_points=9)],
        phase="draw",
        bourbon=1,
        vodka=1,
    )
    game.play("pass", "draw ew", "roll 0", "keep", "keep")
    assert (game.trait("bourbon"), game.trait("vodka")) == (2, 0)
    assert game.asked[:2] == ("nato", "pre-empt")
    game.play("play 1Bde", "end", "next wind")
    assert (game.trait("dispatch_points", "nato:nato"), game.place("wind")) == (0, "played")


@pytest.mark.rule("fulda-gap", "22.0")
def test_the_advantage_answers_enemy_guns_with_no_spotter_and_no_action():
    game = fulda(
        soviet("S", "10.10", **GUN),
        nato("G", "10.04", **GUN),
        hexes={"10.05": "woods"},
        ew_advantage="nato",
    )
    game.play("shell S at 10.12", "roll 9", "counter G", "roll 8")
    assert (game.trait("barrage", "10.10"), game.trait("actions", "G")) == ("medium", 0)


@pytest.mark.rule("fulda-gap", "28.0", "13.2")
@pytest.mark.parametrize(("die", "served"), [(0, "N"), (1, "N"), (2, "S"), (3, "S")])
def test_resupply(die, served):
    short = dict.fromkeys(("low_ammo", "low_fuel", "atgm_out", "canister_out"), "yes")
    game = politics(
        die,
        nato("N", "10.10", **short),
        soviet("S", "10.15", **short),
        nato("NW", "depleted", **WEAPON),
        soviet("SW", "depleted", **WEAPON),
    )
    for id in "NS":
        assert {game.trait(it, id) for it in short} == {id != served}
        assert game.place(f"{id}W") == ("available" if id == served else "depleted")


@pytest.mark.rule("fulda-gap", "28.0", "27.1", "27.1.3", "27.2", "24.2")
def test_the_first_nuclear_shell():
    game = politics(
        4,
        nato("G", "10.04", nuclear_shells="yes", **GUN | {"range": 6}),
        nato("H", "11.04", **GUN),
        soviet("T", "10.10", **TANK),
        soviet("I", "10.10"),
        soviet("Next", "10.11"),
    )
    assert game.refuses("nuke 10.10 by H") == "27.1"
    assert game.refuses("nuke 10.11 by G") == "27.1.3"
    assert game.refuses("nuke 10.10 by G large") == "27.1.3"
    game.play("nuke 10.10 by G", "roll 9")
    assert game.step("blast", "blue firepower") == 6
    game.play("roll 9")
    assert (game.step("blast", "yellow firepower"), game.step("blast", "fire value")) == (6, 8)
    assert len(game.rulings("blast")) == 2
    assert game.trait("fallout", "10.10")
    assert game.trait("nbc_protect", "T")
    assert score(game) == (0, 10 + 2)


@pytest.mark.rule("fulda-gap", "28.0", "27.1.1", "27.2", "24.2")
@pytest.mark.parametrize(
    ("dice", "struck", "values"), [([4], "10.10", [8, 5]), ([3, 1], "10.09", [8, 5])]
)
def test_a_missile_may_scatter_and_strikes_seven_hexes(dice, struck, values):
    game = politics(6, nato("A", "10.10"), nato("B", "10.09"), first_nuclear_use="nato")
    game.play("nuke 10.10", *(f"roll {it}" for it in dice))
    assert [game.play("roll 9").step("blast", "fire value") for _ in values] == values
    assert game.trait("fallout", struck)
    assert score(game) == (4, 0)


@pytest.mark.rule("fulda-gap", "27.1")
@pytest.mark.parametrize(("start", "value"), [({}, 6 + 2), ({"first_nuclear_use": "soviet"}, 6)])
def test_only_the_first_nuclear_strike_of_the_game_adds_two(start, value):
    gun = nato("G", "10.04", nuclear_shells="yes", **GUN)
    game = politics(4, gun, soviet("S", "10.10"), width=0, **start)
    assert game.play("nuke 10.10 by G", "roll 9").step("blast", "fire value") == value


@pytest.mark.rule("fulda-gap", "24.2", "8.7")
@pytest.mark.parametrize(
    ("orders", "points"), [(["nuke 10.10 by G"], 5), (["nuke 10.11", "roll 9"], 10)]
)
def test_a_city_costs_more_and_may_burn(orders, points):
    gun = soviet("G", "10.04", nuclear_shells="yes", **GUN)
    game = politics(6, gun, hexes={"10.10": "city"}, first_nuclear_use="nato")
    game.play(*orders, "roll 0")
    assert score(game) == (points, 0)
    assert game.trait("on_fire", "10.10")


@pytest.mark.rule("fulda-gap", "21.3")
def test_a_blast_kills_a_downed_pilot_for_no_points():
    gun = nato("G", "10.04", nuclear_shells="yes", **GUN)
    pilot = civilian("P", "10.10", "pilot", "soviet")
    game = politics(4, gun, pilot, first_nuclear_use="soviet").play("nuke 10.10 by G", "roll 6")
    assert (game.place("P"), score(game)) == ("eliminated", (0, 2))


@pytest.mark.rule("fulda-gap", "28.0", "27.3")
def test_gas_needs_its_release():
    assert fulda(soviet("G", "10.04", **GUN)).refuses("gas G at 10.10") == "28.0"
    assert politics(5).trait("chemicals_released")
    assert fulda(nato("G", "10.04", **GUN), **RELEASED).refuses("gas G at 10.10") == "27.3"


@pytest.mark.rule("fulda-gap", "27.3", "24.2", "21.3")
def test_only_the_first_gas_forces_a_rout_check_and_costs_eight():
    game = fulda(
        soviet("G", "10.04", **GUN),
        soviet("H", "14.06", **GUN),
        nato("A", "10.10"),
        nato("B", "14.10"),
        civilian("R", "14.11"),
        **RELEASED,
    )
    game.play("gas G at 10.10 persistent", "roll 6")
    assert (game.trait("pinned", "A"), score(game)) == (True, (8, 0))
    game.play("gas H at 14.10")
    assert (len(game.rulings("rout check")), game.trait("nbc_protect", "B")) == (1, True)
    assert (game.place("R"), score(game)) == ("eliminated", (9, 0))


@pytest.mark.rule("fulda-gap", "27.3", "10.0")
def test_the_wind_clears_fallout_and_gas_unless_it_persists():
    agents = {"10.08": "persistent", "10.09": "persistent", "10.10": "non-persistent"}
    markers = [("10.12", "fallout"), *((hex, "chemical", it) for hex, it in agents.items())]
    game = fulda(markers=markers, phase="draw").play("draw wind", "roll 1", "roll 2")
    assert [game.trait("chemical", it) for it in agents] == [None, "persistent", None]
    assert not game.trait("fallout", "10.12")


@pytest.mark.rule("fulda-gap", "27.4")
def test_protection_goes_on_beside_fallout_and_comes_off_at_a_later_activation():
    game = fulda(
        nato("A", "10.12", **COLUMN),
        nato("Clear", "14.14", nbc_protect="yes"),
        nato("Inside", "10.10", nbc_protect="yes"),
        markers=[("10.10", "fallout")],
    )
    game.play("move A to 10.11 10.12", "unmask Clear")
    assert (game.trait("nbc_protect", "A"), game.trait("nbc_protect", "Clear")) == (True, False)
    assert game.refuses("unmask A") == "27.4"
    assert game.refuses("unmask Inside") == "27.4"


@pytest.mark.rule("fulda-gap", "28.0", "24.3")
@pytest.mark.parametrize(
    ("pieces", "markers", "points"),
    [
        ([], [], (0, 10)),
        ([nato("N", "10.10", fire="")], [], (5, 0)),
        ([nato("N", "12.10")], [], (5, 0)),
        ([nato("N", "12.10")], [("16.10", "entry", "nato")], (0, 10)),
        ([], [("10.10", "anti_tank_mines", "nato")], (5, 0)),
    ],
)
def test_the_autobahn_at_a_victory_check(pieces, markers, points):
    game = politics(7, *pieces, hexsides=AUTOBAHN, markers=markers, chemicals_used=True)
    assert score(game) == points


@pytest.mark.rule("fulda-gap", "24.3")
def test_objectives_and_restraint_at_a_victory_check():
    pieces = nato("A", "05.05"), nato("B", "10.10", fire=""), soviet("S", "10.12")
    game = politics(8, *pieces, markers=[("05.05", "objective", 4), ("10.10", "objective", 4)])
    assert score(game) == (4 + 3, 3)


@pytest.mark.rule("fulda-gap", "24.3")
def test_one_exited_division_scores_at_a_check():
    gone = (soviet(it, "exited", division=f"D{it}") for it in "AB")
    assert score(politics(7, *gone, chemicals_used=True)) == (0, 10)
    assert score(politics(7, soviet("A", "eliminated"), chemicals_used=True)) == (0, 0)


@pytest.mark.rule("fulda-gap", "24.2")
def test_a_bridging_unit_scores_once_five_more_have_left():
    game = fulda(
        soviet("PMP", "10.16", exit_point="yes", **COLUMN),
        soviet("Fifth", "10.16", **COLUMN),
        soviet("Far", "10.10", **COLUMN),
        *(soviet(f"S{n}", "exited") for n in range(4)),
        markers=[("10.16", "exit")],
    )
    assert game.refuses("exit Far") == "24.2"
    assert score(game.play("exit PMP")) == (0, 0)
    assert score(game.play("exit Fifth")) == (0, 1)


@pytest.mark.rule("fulda-gap", "24.1")
@pytest.mark.parametrize(
    ("history", "winner"),
    [
        ({"first_nuclear_use": "nato", "chemicals_used": True}, "soviet"),
        ({"first_nuclear_use": "soviet"}, "nato"),
        ({"chemicals_used": True}, "nato"),
        ({}, None),
    ],
)
def test_tiebreaks(history, winner):
    assert fulda(phase="end", rules={"turns": 1}, **history).game.board.ended.winner == winner


@pytest.mark.rule("fulda-gap", "28.0")
@pytest.mark.parametrize(
    ("votes", "points"),
    [("yes no", (13, 5)), ("no yes", (5, 13)), ("no no", (2, 2)), ("yes yes", (5, 5))],
)
def test_the_ceasefire_vote(votes, points):
    game = politics(9, vp_nato=5, vp_soviet=5).play(*(f"vote {it}" for it in votes.split()))
    assert (score(game), game.trait("ceasefire")) == (points, votes == "yes yes")


@pytest.mark.rule("fulda-gap", "28.0")
def test_a_vote_is_secret_until_both_are_cast():
    game = politics(9).play("vote yes")
    seen = list(seen_by("soviet", game.game.events))
    assert game.asked[0] == "soviet"
    assert not any(isinstance(it, Decided) for it in seen)
    assert "yes" not in repr(seen[-8:])


@pytest.mark.rule("fulda-gap", "28.0")
def test_a_ceasefire_skips_the_next_day():
    game = fulda(phase="end", time="night-2", ceasefire=True)
    assert (game.trait("day"), game.trait("time"), game.trait("ceasefire")) == (3, "0700", False)


@pytest.mark.rule("fulda-gap", "24.3")
def test_a_division_scores_its_breakthrough_once():
    game = politics(7, soviet("A", "exited"), chemicals_used=True)
    assert game.trait("exit_claimed", "soviet:soviet")
    claimed = [division("soviet", exit_claimed="yes")]
    game = politics(7, soviet("A", "exited"), divisions=claimed, chemicals_used=True)
    assert score(game) == (0, 0)


@pytest.mark.rule("fulda-gap", "21.3")
def test_refugees_two_hexes_from_the_target_are_safe():
    game = fulda(nato("N", "10.10"), soviet("S", "10.11"), civilian("R", "10.13"))
    assert game.play("fire N at 10.11", "roll 9").place("nato") == "in-play"
    assert game.asked[1] == "activation"


@pytest.mark.rule("fulda-gap", "22.0", "27.1.3")
def test_a_gun_that_fires_a_nuclear_shell_draws_counter_battery_fire():
    guns = nato("G", "10.04", nuclear_shells="yes", **GUN), soviet("S", "10.16", **GUN)
    game = fulda(*guns, phase="draw", ew_advantage="soviet").play("next politics", "roll 4")
    assert game.play("nuke 10.10 by G").asked == ("soviet", "counter", "G")


@pytest.mark.rule("fulda-gap", "24.1", "24.3")
@pytest.mark.parametrize("points", [(29, 1), (1, 29)])
def test_three_points_each_leave_the_lead_as_it_was_at_the_cap(points):
    assert score(politics(7, vp_nato=points[0], vp_soviet=points[1])) == points


@pytest.mark.rule("fulda-gap", "24.1", "24.3")
@pytest.mark.parametrize(("ours", "theirs"), [("05.05", "15.15"), ("15.15", "05.05")])
def test_points_past_the_cap_take_off_what_the_other_side_scores_at_the_same_check(ours, theirs):
    pieces, held = (nato("N", ours), soviet("S", theirs)), (ours, theirs)
    markers = [(it, "objective", 4) for it in held]
    game = politics(7, *pieces, markers=markers, vp_nato=29, chemicals_used=True)
    assert score(game) == (29, 0)


def fled(*pieces, markers=(), hexsides=(), **more):
    """Where refugees in 10.10 get to, on the road north."""
    game = fulda(
        civilian("R", "10.10", move=2),
        *pieces,
        hexsides=[*ROAD, *hexsides],
        markers=[("10.04", "entry", "nato"), *markers],
        phase="draw",
        **more,
    )
    return game.play("draw refugee").place("R")


@pytest.mark.rule("fulda-gap", "6.3.2", "11.5", "21.1")
def test_refugees_need_a_bridge_over_a_river_and_will_take_a_laid_one():
    banks = [("10.08", "10.09", "left-bank"), ("10.08", "10.07", "right-bank")]
    river = {"hexes": {"10.08": {"features": "split-river bridge"}}, "hexsides": banks}
    blown = [("10.08", "inner_bridge_blown")]
    assert fled(**river) == "10.06"
    assert fled(markers=blown, **river) == "10.10"
    assert fled(nato("E", "10.09", bridge_to="10.08"), markers=blown, **river) == "10.06"


@pytest.mark.rule("fulda-gap", "17.1", "22.0")
def test_an_illumination_round_draws_counter_battery_fire():
    guns = nato("G", "10.04", **GUN), soviet("S", "10.16", **GUN)
    game = fulda(*guns, time="night-1", ew_advantage="soviet")
    assert game.play("illuminate G at 10.10", "roll 9").asked == ("soviet", "counter", "G")


@pytest.mark.rule("fulda-gap", "25.0", "27.1.1")
def test_the_direction_of_scatter_can_be_rolled_again():
    game = politics(4, vodka=1).play("keep", "nuke 10.10", "roll 3", "keep", "roll 1")
    assert game.play("reroll", "roll 4").trait("fallout", "10.11")


@pytest.mark.rule("fulda-gap", "21.0")
def test_pilots_move_before_more_refugees_appear():
    pieces = civilian("P", "10.06", type="pilot", side="nato"), soviet("S", "13.15")
    game = fulda(*pieces, hexes={"10.15": "town"}, phase="draw").play("draw refugee")
    assert game.asked == ("nato", "evade", "P")
    assert game.play("pass").asked[:2] == ("soviet", "flee")


@pytest.mark.rule("fulda-gap", "21.2")
def test_refugees_may_set_out_from_a_town_that_the_soviets_hold():
    game = fulda(soviet("S", "10.10"), hexes={"10.10": "town"}, phase="draw", width=0)
    assert game.play("draw refugee", "flee 10.10").place("refugees-1") == "10.10"
