"""Montélimar 15.0 and 30.0: transport, and riding on tanks."""

import pytest
from support.css import (
    COLUMN,
    GUN,
    HALFTRACK,
    HQ,
    LEADER,
    TANK,
    TRUCK,
    WEAPON,
    allied,
    division,
    german,
    montelimar,
)

FUNDS = [division("allied", direct_commands=3)]


def laden(hex="10.10", carrier=TRUCK):
    return allied("T", hex, **carrier), allied("A", hex, carried_by="T")


@pytest.mark.rule("montelimar", "15.0")
@pytest.mark.parametrize(
    "fare", [COLUMN, TANK, {"mobility": "wheeled"}, {"formation": "E"}], ids=str
)
def test_whom_transport_does_not_load(fare):
    truck = allied("T", "available", **TRUCK, formation="F")
    game = montelimar(allied("A", "10.10", **{"formation": "F"} | fare), truck)
    assert game.refuses("load T with A") == "15.0"


@pytest.mark.rule("montelimar", "15.0")
def test_only_the_transport_need_be_active_and_a_divisions_takes_any_formation():
    pieces = (
        allied("A", "10.10", formation="F"),
        allied("T", "available", **TRUCK, formation="white"),
    )
    assert montelimar(*pieces, active="F").refuses("load T with A") == "5.1.2"
    game = montelimar(*pieces, active="allied-command", divisions=FUNDS).play("load T with A")
    assert (game.place("T"), game.trait("direct_commands", "allied:allied")) == ("10.10", 2)


@pytest.mark.rule("montelimar", "15.0")
def test_an_unloaded_unit_is_deployed_and_idle_and_the_transport_returns_to_the_pool():
    game = montelimar(*laden()).play("unload T")
    assert (game.place("T"), game.place("A"), game.trait("mode", "A")) == (
        "available",
        "10.10",
        "deployed",
    )
    assert game.refuses("build A foxhole") == "5.2"


@pytest.mark.rule("montelimar", "15.0")
def test_a_carrier_and_its_load_stack_as_one_and_bring_a_weapon_and_a_leader():
    baggage = allied("W", "10.10", **WEAPON), allied("L", "10.10", **LEADER)
    game = montelimar(*laden(), *baggage, allied("B", "10.14"), allied("C", "10.14"))
    game.play("move T to 10.14", "end")
    assert {game.place(it) for it in "AWL"} == {"10.14"}
    assert game.trait("dg", "B") == 0


@pytest.mark.rule("montelimar", "15.0")
def test_loading_draws_fire_at_the_transports_defense():
    truck = allied("T", "available", **TRUCK, defense=2)
    game = montelimar(allied("A", "10.10"), truck, german("G", "10.12"))
    game.play("load T with A", "react G at 10.10", "roll 9")
    assert game.step("opportunity fire", "fire value") == 4 + 2


@pytest.mark.rule("montelimar", "15.0")
def test_unloading_draws_fire_before_or_after_but_not_both():
    pieces = *laden(carrier=HALFTRACK), german("G", "10.12", fire=1, sustained=True)
    game = montelimar(*pieces).play("unload T", "react G at 10.10", "roll 5")
    assert (game.asked[1], game.place("T")) == ("activation", "available")
    game = montelimar(*pieces).play("unload T", "hold", "react G at 10.10", "pick A", "roll 9")
    assert (game.step("opportunity fire", "fire value"), game.place("T")) == (1 - 2, "available")


@pytest.mark.rule("montelimar", "15.0")
def test_routed_transport_goes_to_the_pool_and_its_load_to_the_routed_box():
    pieces = german("G", "10.11", color="blue", range=1), allied("HQ", "10.05", **HQ)
    game = montelimar(*pieces, *laden(carrier=HALFTRACK))
    game.play("fire G at 10.10 target T", "roll 2", "roll 9")
    assert (game.place("T"), game.place("A")) == ("available", "routed")


def tank(**values):
    return allied("T", "10.05", **TANK, **COLUMN, **values)


@pytest.mark.rule("montelimar", "30.0")
@pytest.mark.parametrize(
    "rider", [{"formation": "E"}, {"mobility": "wheeled"}, GUN | {"move": 0}], ids=str
)
def test_only_leg_units_of_its_formation_ride_a_tank(rider):
    game = montelimar(tank(formation="F"), allied("A", "10.05", **{"formation": "F"} | rider))
    assert game.refuses("load T with A") == "30.0"


@pytest.mark.rule("montelimar", "30.0")
def test_nobody_mounts_within_ten_hexes_of_the_enemy_or_gets_on_and_off_at_once():
    pieces = tank(), allied("A", "10.05"), allied("HQ", "10.04", **HQ)
    assert montelimar(*pieces, german("G", "10.15")).refuses("load T with A") == "30.0"
    game = montelimar(*pieces, german("G", "10.16"), divisions=FUNDS).play("load T with A")
    assert game.refuses("unload T") == "30.0"


@pytest.mark.rule("montelimar", "30.0")
def test_riders_get_off_when_the_enemy_marches_or_arrives_within_ten_hexes():
    riding = tank(), allied("A", "10.05", carried_by="T")
    game = montelimar(german("G", "10.16", **COLUMN), *riding)
    assert game.play("move G to 10.15").trait("carried_by", "A") == ""
    for hex, carrier in (("10.15", ""), ("10.16", "T")):
        game = montelimar(german("G", "arriving", enters=hex), *riding, phase="purchase")
        while not game.rulings("reinforcement"):
            game.play("roll 9")
        assert game.trait("carried_by", "A") == carrier


@pytest.mark.rule("montelimar", "30.0")
def test_riders_who_are_attacked_get_off_and_the_hex_takes_one_dg():
    plane = {"id": "P", "side": "german", "hex": "available", "type": "aircraft", "fire": 4}
    pieces = german("G", "10.16"), plane, tank(), allied("A", "10.05", carried_by="T")
    game = montelimar(*pieces, divisions=[division("german", direct_commands=1)])
    game.play("strike P at 10.05 target T", "roll 9")
    assert [game.trait("carried_by", "A"), game.trait("dg", "A"), game.trait("dg", "T")] == [
        "",
        1,
        1,
    ]


@pytest.mark.rule("montelimar", "15.0")
def test_transport_that_has_unloaded_does_not_load_in_the_same_activation():
    game = montelimar(*laden(), allied("B", "12.12"), divisions=FUNDS).play("unload T")
    assert game.refuses("load T with B") == "15.0"


@pytest.mark.rule("montelimar", "30.0")
def test_riders_who_must_get_off_keep_their_weapon_and_the_tank_drives_on():
    riding = tank(), allied("A", "10.05", carried_by="T"), allied("W", "10.05", **WEAPON)
    game = montelimar(*riding, german("G", "10.17"), radius=7).play("move T to 10.08")
    assert [game.place(it) for it in "TAW"] == ["10.08", "10.07", "10.07"]


@pytest.mark.rule("montelimar", "30.0")
def test_the_hex_takes_one_dg_however_many_tanks_shed_their_riders():
    first = tank(), allied("A", "10.05", carried_by="T")
    second = tank() | {"id": "U"}, allied("B", "10.05", carried_by="U")
    game = montelimar(german("G", "10.16", **GUN), german("S", "10.07"), *first, *second)
    game.play("shell G at 10.05", "pick A", "roll 9")
    assert [(game.trait("carried_by", it), game.trait("dg", it)) for it in "AB"] == [("", 1)] * 2
