"""Fulda Gap's mines, bridges, split hexes, special commands and commissars."""

import pytest
from support.css import COLUMN, GUN, HQ, LEADER, TANK, WEAPON, chit, division, fulda, nato, soviet

ENGINEER = {"type": "engineer"}
RIVER = [("10.10", "10.11", "river")]
ONE_STEP = {**COLUMN, "move": 1}
"""Too slow to find a way round."""
FUNDED = [division("nato", direct_commands=5)]


@pytest.mark.rule("fulda-gap", "11.2.1")
@pytest.mark.parametrize(("die", "owner"), [(5, "nato"), (6, None)])
def test_mines_are_laid_on_a_troop_quality_check(die, owner):
    game = fulda(nato("E", "10.10", **ENGINEER), nato("I", "10.12"))
    assert game.refuses("mine I anti-tank") == "11.2.1"
    game.play("mine E anti-tank", f"roll {die}")
    assert game.trait("anti_tank_mines", "10.10") == owner


@pytest.mark.rule("fulda-gap", "11.0", "11.2.1")
def test_one_mine_of_a_type_and_one_engineering_action():
    mined = [("10.10", "anti_tank_mines", "nato")]
    game = fulda(nato("E", "10.10", **ENGINEER), nato("F", "10.10", **ENGINEER), markers=mined)
    assert game.refuses("mine E anti-tank") == "11.2.1"
    game.play("mine E anti-personnel", "roll 9")
    assert game.refuses("mine F anti-personnel") == "11.0"


@pytest.mark.rule("fulda-gap", "11.2.1")
def test_each_type_of_mine_attacks_its_own_targets_with_no_modifiers():
    game = fulda(
        soviet("T", "10.10", **TANK, **COLUMN),
        soviet("I", "10.10", **COLUMN),
        hexes={"10.13": "woods"},
        markers=[("10.11", "anti_personnel_mines", "nato"), ("10.12", "anti_tank_mines", "nato")],
    )
    game.play("move T to 10.11 10.12", "roll 5")
    assert game.step("mine attack", "fire value") == 5
    assert game.place("T") == "eliminated"
    game.play("move I to 10.11 10.12", "roll 7")
    assert game.step("mine attack", "fire value") == 6
    assert (game.place("I"), len(game.rulings("mine attack"))) == ("10.12", 2)


@pytest.mark.rule("fulda-gap", "11.2.1")
def test_an_engineer_lifts_mines_from_the_next_hex():
    mined = [("10.11", "anti_tank_mines", "soviet"), ("10.12", "anti_tank_mines", "soviet")]
    game = fulda(nato("E", "10.10", **ENGINEER), markers=mined)
    assert game.refuses("demine E at 10.12") == "11.2.1"
    game.play("demine E at 10.11", "roll 5")
    assert game.trait("anti_tank_mines", "10.11") is None


@pytest.mark.rule("fulda-gap", "11.2.1")
@pytest.mark.parametrize(("die", "owner"), [(4, "nato"), (5, None)])
def test_corps_guns_scatter_mines_on_four_or_less(die, owner):
    game = fulda(nato("G", "10.10", formation="V-Corps", **GUN), nato("H", "11.10", **GUN))
    assert game.refuses("scatter H at 10.14") == "11.2.1"
    game.play("scatter G at 10.14", f"roll {die}")
    assert game.trait("anti_personnel_mines", "10.14") == owner


@pytest.mark.rule("fulda-gap", "11.5")
def test_an_assault_bridge_serves_until_its_engineer_acts():
    game = fulda(
        nato("E", "10.10", **ENGINEER),
        nato("A", "10.10", **ONE_STEP),
        nato("B", "10.10", **ONE_STEP),
        hexsides=RIVER,
        divisions=FUNDED,
    )
    assert game.refuses("move A to 10.11") == "6.3.2"
    game.play("bridge E to 10.11", "roll 5", "move A to 10.11", "end", "draw nato-command")
    game.play("roll 0", "smoke E at 10.09")
    assert game.place("A") == "10.11"
    assert game.refuses("move B to 10.11") == "6.3.2"


@pytest.mark.rule("fulda-gap", "11.5")
@pytest.mark.parametrize("state", [{"dg": 1}, {"pinned": "yes"}, {"suppressed": "yes"}])
def test_a_shaken_hex_closes_its_bridge(state):
    bridge = nato("E", "10.10", bridge_to="10.11", **ENGINEER, **state)
    game = fulda(bridge, nato("A", "10.11", **ONE_STEP), hexsides=RIVER)
    assert game.refuses("move A to 10.10") == "6.3.2"


@pytest.mark.rule("fulda-gap", "11.5")
def test_a_bridging_unit_flips_with_no_roll_and_takes_an_action_to_flip_back():
    game = fulda(
        soviet("PMP", "10.10", bridging="yes", **COLUMN),
        soviet("HQ", "10.08", **HQ),
        hexsides=RIVER,
        divisions=[division("soviet", direct_commands=1)],
    )
    game.play("bridge PMP to 10.11")
    assert game.trait("bridge_to", "PMP") == "10.11"
    assert game.refuses("move PMP to 10.09") == "11.5"
    game.play("unbridge PMP")
    assert (game.trait("bridge_to", "PMP"), game.trait("actions", "PMP")) == ("", 2)


@pytest.mark.rule("fulda-gap", "11.5")
def test_a_blown_bridge_carries_nobody():
    sides = [*RIVER, ("10.10", "10.11", "road")]
    pair = (nato(id, "10.10", **ONE_STEP) for id in "AB")
    game = fulda(nato("E", "10.10", **ENGINEER), *pair, hexsides=sides)
    game.play("move A to 10.11", "demolish E at 10.11", "roll 5")
    assert game.refuses("move B to 10.11") == "6.3.2"


def split_hex(*pieces, features="split-river"):
    """The book's 24.22."""
    shores = [("24.22", it, "left-bank") for it in ("24.21", "25.22")]
    shores += [("24.22", it, "right-bank") for it in ("23.22", "23.23")]
    return fulda(*pieces, around="24.22", hexes={"24.22": {"features": features}}, hexsides=shores)


@pytest.mark.rule("fulda-gap", "6.3.2")
def test_a_split_hex_is_crossed_only_by_its_bridge():
    game = split_hex(nato("A", "24.21", **COLUMN), nato("B", "23.22", **COLUMN))
    assert game.refuses("move A to 24.22 23.22") == "6.3.2"
    assert game.refuses("move A to 24.22 23.23") == "6.3.2"
    game.play("move A to 24.22 25.22", "move B to 24.22")
    assert game.trait("bank", "B") == "right"
    game = split_hex(nato("A", "24.21", **COLUMN), features="split-river bridge")
    assert game.play("move A to 24.22 23.22").place("A") == "23.22"


@pytest.mark.rule("fulda-gap", "6.3.2")
def test_a_unit_neither_steps_nor_assaults_off_its_bank():
    game = split_hex(nato("A", "24.22", bank="left", **ONE_STEP), soviet("S", "23.23", fire=""))
    assert game.refuses("move A to 23.22") == "6.3.2"
    assert game.refuses("prepare 23.23")
    assert game.play("move A to 24.21").place("A") == "24.21"


def event(number, *pieces):
    return fulda(*pieces, phase="draw").play("draw event", "roll 2", f"roll {number}")


@pytest.mark.rule("fulda-gap", "20.1", "14.2")
def test_a_sniper_turns_a_leader_to_his_replacement():
    game = event(6, nato("L", "10.10", replacement_bonus=0, **LEADER), soviet("S", "10.15"))
    assert game.asked[0] == "soviet"
    assert game.play("snipe L").trait("replaced", "L")


@pytest.mark.rule("fulda-gap", "20.1")
@pytest.mark.parametrize(("number", "gun", "chooser"), [(8, "N", "soviet"), (9, "S", "nato")])
def test_an_ammunition_accident_is_a_yellow_seven(number, gun, chooser):
    game = event(number, nato("N", "10.10", defense=-2, **GUN), soviet("S", "10.15", **GUN))
    assert game.asked[0] == chooser
    game.play(f"explode {gun}", "roll 8")
    assert game.step("accident", "fire value") == 7


@pytest.mark.rule("fulda-gap", "20.1", "14.3")
def test_a_commissar_replaces_a_leader_and_costs_a_chit():
    game = event(
        7,
        soviet("L", "10.10", formation="117", **LEADER),
        soviet("A", "10.11", formation="117"),
        soviet("B", "10.12", formation="117"),
        soviet("C", "10.13", formation="120"),
        chit("soviet", "120", "cup"),
    )
    game.play("purge L")
    assert game.refuses("post C") == "14.3"
    game.play("post B", "withhold 120")
    assert (game.place("L"), game.trait("commissar", "B")) == ("removed", 1)
    assert game.place("120") == "played"


@pytest.mark.rule("fulda-gap", "14.3")
def test_a_commissar_costs_his_hex_three_troop_quality():
    game = fulda(soviet("E", "10.10", **ENGINEER), soviet("A", "10.10", commissar=1))
    game.play("mine E anti-tank", "roll 3")
    assert game.step("mines", "passes on at most") == 5 - 3


@pytest.mark.rule("fulda-gap", "14.3")
def test_under_a_commissar_a_rout_check_kills_and_he_moves_on():
    game = fulda(nato("N", "10.10"), soviet("A", "10.11", commissar=1), soviet("B", "10.15"))
    game.play("fire N at 10.11", "roll 1")
    assert (game.place("A"), game.trait("commissar", "B")) == ("eliminated", 1)
    assert not game.rulings("rout check")


@pytest.mark.rule("fulda-gap", "23.1")
def test_the_corps_chit_brings_five_attacks_of_six_with_any_spotter():
    targets = [f"{column:02}.13" for column in range(8, 14)]
    game = fulda(
        nato("G", "04.04", formation="V-Corps", **GUN),
        nato("Eyes", "10.10", division="8ID"),
        *(soviet(f"S{n}", hex) for n, hex in enumerate(targets)),
        chit("nato", "V-Corps", "cup"),
        hexes={"16.15": "woods", "15.15": "woods", "16.14": "woods"},
        phase="draw",
    )
    game.play("draw V-Corps")
    assert game.refuses("bombard 16.16") == "23.1"
    for hex in targets[:5]:
        game.play(f"bombard {hex}", "roll 9")
        assert game.step("indirect fire", "fire value") == 6
    assert game.place("V-Corps") == "played"


@pytest.mark.rule("fulda-gap", "23.1")
def test_corps_units_act_only_on_the_division_chit():
    pieces = nato("G", "10.10", formation="V-Corps"), nato("A", "10.12")
    assert fulda(*pieces).play("column G").trait("mode", "G") == "column"
    assert fulda(*pieces, active="nato-command", divisions=FUNDED).refuses("column G") == "23.1"


@pytest.mark.rule("fulda-gap", "23.1", "23.2", "23.3")
@pytest.mark.parametrize(
    ("unit", "formation", "number"),
    [(nato, "V-Corps", "23.1"), (nato, "HSchB.53", "23.2"), (soviet, "119ITR", "23.3")],
)
def test_an_attached_formation_is_paid_for_by_the_division_chosen(unit, formation, number):
    side = unit("", "")["side"]
    game = fulda(
        unit("A", "10.10", division="First"),
        unit("B", "10.12", division="Second"),
        unit("X", "10.14", division="First", formation=formation),
        divisions=[division(side, it, dispatch_points=5) for it in ("First", "Second")],
        phase="purchase",
        side=side,
    )
    game.play(f"assign {formation} to Second")
    assert game.refuses(f"assign {formation} to First") == number
    game.play(f"buy {formation}")
    assert game.trait("division", "X") == "Second"
    assert game.trait("dispatch_points", f"{side}:Second") == 4


@pytest.mark.rule("fulda-gap", "23.4")
def test_an_independent_tank_battalion_has_one_free_action_on_the_command_chit():
    tank = soviet("T", "10.10", formation="white", command_cost=0, **TANK, **COLUMN)
    game = fulda(tank, soviet("A", "10.14", **COLUMN), active="soviet-command")
    assert game.refuses("move A to 10.15") == "5.1.3"
    game.play("move T to 10.11")
    assert game.refuses("move T to 10.10") == "5.1.3"


@pytest.mark.rule("fulda-gap", "26.1")
def test_routed_cavalry_returns_beside_any_of_its_leaders():
    leader = nato("L", "10.10", division="11ACR", formation="1Sqn", **LEADER)
    game = fulda(leader, nato("A", "routed", division="11ACR"))
    assert game.play("return A at 10.11").place("A") == "10.11"


@pytest.mark.rule("fulda-gap", "12.1", "26.1")
@pytest.mark.parametrize(("of", "rule"), [("11ACR", None), ("3AD", "12.1")])
def test_any_cavalry_leader_issues_another_squadrons_weapon(of, rule):
    game = fulda(
        nato("L", "10.08", division=of, formation="1Sqn", **LEADER),
        nato("A", "10.10", division=of, formation="2Sqn"),
        nato("W", "available", division=of, formation="2Sqn", **WEAPON),
    )
    assert game.objection("attach W to 10.10") == rule


def cavalry(points, quality=5, **start):
    display = division("nato", "11ACR", dispatch_points=points, troop_quality=quality)
    return fulda(nato("A", "10.10", division="11ACR"), divisions=[display], **start)


@pytest.mark.rule("fulda-gap", "26.2")
def test_the_cavalry_chit_is_always_free_and_does_not_tire():
    game = cavalry(0, quality=1, phase="purchase").play("buy 11ACR", "roll 9")
    assert (game.place("11ACR"), game.trait("fatigue", "nato:11ACR")) == ("cup", 0)


@pytest.mark.rule("fulda-gap", "26.2")
@pytest.mark.parametrize(
    ("orders", "box", "left"), [(["rebuy 11ACR"], "cup", 1), (["pass", "play 11ACR"], "in-play", 0)]
)
def test_the_cavalry_chit_is_played_again_at_a_price(orders, box, left):
    game = cavalry(2).play("end", *orders)
    assert game.place("11ACR") == box
    assert game.trait("dispatch_points", "nato:11ACR") == left
    assert game.trait("fatigue", "nato:11ACR") == 1


@pytest.mark.rule("fulda-gap", "8.3.1", "20.1")
def test_the_owner_of_an_exploding_gun_picks_the_target_unit_in_its_hex():
    game = event(8, nato("N", "10.10", **GUN), nato("I", "10.10")).play("explode N")
    assert game.asked == ("nato", "pick", "10.10")
    assert game.play("pick I", "roll 1", "roll 0").rulings("rout check")[-1].subject == "I"


@pytest.mark.rule("fulda-gap", "20.1")
def test_a_shortage_need_not_be_inflicted():
    game = event(2, nato("A", "10.10"), nato("B", "10.11")).play("starve A", "pass")
    assert [game.trait("low_fuel", it) for it in "AB"] == [True, False]
    assert game.place("event") == "played"


@pytest.mark.rule("fulda-gap", "6.3.1", "9.1")
def test_a_deployed_unit_may_assault_a_police_post_but_not_move_into_it():
    def outside(*more, **how):
        walker = soviet("S", "10.10", deployed_move=2)
        return fulda(walker, *more, hexes={"10.11": {"features": "police"}}, **how)

    assert outside().refuses("move S to 10.11") == "6.3.1"
    game = outside(nato("A", "10.11"), markers=[("10.11", "assault", "soviet")])
    assert game.play("assault 10.11", "rout A").place("S") == "10.11"


@pytest.mark.rule("fulda-gap", "6.3.2")
@pytest.mark.parametrize(
    ("first", "second", "modifier"),
    [
        ("slope", "slope", -1),
        ("steep-slope", "steep-slope", -2),
        ("slope", "steep-slope", -1),
        ("road", "steep-slope", 0),
    ],
)
def test_an_assault_that_is_all_uphill_pays_for_the_gentlest_slope(first, second, modifier):
    game = fulda(
        nato("A", "10.09"),
        nato("B", "10.11"),
        soviet("S", "10.10"),
        hexes={"10.10": {"elevation": 2}},
        hexsides=[("10.09", "10.10", first), ("10.11", "10.10", second)],
        markers=[("10.10", "assault", "nato"), ("10.10", "no_opportunity_fire")],
        radius=2,
    )
    game.play("assault 10.10", "stand", "roll 0", "roll 0")
    odds, marker, quality = 1, 5, 5
    assert game.step("assault", "attacker's modifiers") == odds + marker + quality + modifier
