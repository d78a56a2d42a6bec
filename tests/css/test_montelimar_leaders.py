"""Montélimar 13, 14.0 and 14.2: leaders and unnamed heroes."""

import pytest
from support.css import COLUMN, GUN, HERO, LEADER, allied, division, german, montelimar


def leader(hex="10.10", id="L", **values):
    return allied(id, hex, **LEADER | values)


@pytest.mark.rule("montelimar", "13.0", "13.2")
@pytest.mark.parametrize(
    ("hex", "formation", "value"), [("10.10", "F", 6), ("10.10", "E", 4), ("10.09", "F", 4)]
)
def test_a_leader_adds_to_the_fire_of_his_formation_in_his_hex(hex, formation, value):
    game = montelimar(
        allied("A", "10.10", formation="F"),
        allied("B", hex, formation=formation),
        leader(hex, formation=formation, fire=2, color="blue"),
        german("G", "10.11"),
    )
    assert game.play("fire A at 10.11", "roll 9").step("fire", "fire value") == value


@pytest.mark.rule("montelimar", "13.2")
@pytest.mark.parametrize(("hex", "built"), [("10.10", "trench"), ("10.09", None)])
def test_a_leader_adds_to_troop_quality_in_his_hex(hex, built):
    game = montelimar(allied("E", "10.10", type="engineer"), allied("B", hex), leader(hex))
    assert game.play("build E trench", "roll 6").trait("fortification", "10.10") == built


@pytest.mark.rule("montelimar", "13.2")
def test_a_leader_commands_his_hex_and_the_next():
    units = allied("A", "10.10"), allied("B", "10.12", **COLUMN), allied("C", "10.13", **COLUMN)
    game = montelimar(*units, leader(), divisions=[division("allied", direct_commands=2)])
    game.play("move B to 10.11", "move C to 10.12")
    assert game.refuses("move C to 10.13") == "5.1.2"
    assert game.play("move B to 09.11").place("B") == "09.11"


@pytest.mark.rule("montelimar", "13.1")
@pytest.mark.parametrize(
    ("stripe", "joins"), [("F", "F"), ("white", "white"), ("", "E"), ("", "white")]
)
def test_a_leader_is_sent_to_a_unit_of_his_stripe(stripe, joins):
    hexes = {"F": "12.10", "E": "12.11", "white": "12.12"}
    units = [allied(f"1/{name}", hex, formation=name) for name, hex in hexes.items()]
    game = montelimar(allied("A", "10.10", formation=stripe), *units, leader(formation=stripe))
    for name in hexes.keys() - {joins} if stripe else ():
        assert game.refuses(f"send L to {hexes[name]}") == "13.1"
    assert game.play(f"send L to {hexes[joins]}").place("L") == hexes[joins]


@pytest.mark.rule("montelimar", "13.1")
def test_a_leader_may_leave_and_enter_a_fire_zone_but_not_cross_one():
    pieces = allied("A", "10.10"), allied("B", "10.11"), allied("C", "10.16"), leader()
    game = montelimar(*pieces, german("G", "10.08", range=4))
    assert game.refuses("send L to 10.16") == "13.1"
    assert game.play("send L to 10.11").place("L") == "10.11"


@pytest.mark.rule("montelimar", "13.1")
def test_a_leader_moves_by_himself_only_before_the_actions_and_never_on_direct_command():
    pieces = allied("A", "10.10", **COLUMN), allied("B", "12.12"), leader()
    assert montelimar(*pieces).play("build B foxhole").refuses("send L to 12.12") == "4.2"
    funds = [division("allied", direct_commands=1)]
    game = montelimar(*pieces, active="allied-command", divisions=funds)
    assert game.refuses("send L to 12.12") == "4.2"
    assert game.play("move A to 10.11").place("L") == "10.11"


@pytest.mark.rule("montelimar", "13.1", "14.0")
@pytest.mark.parametrize("marker", [LEADER, HERO], ids=["leader", "hero"])
def test_a_leader_or_hero_left_alone_joins_his_formation(marker):
    game = montelimar(
        german("G", "10.11", fire=8, color="yellow", range=1),
        allied("A", "10.10", formation="F"),
        allied("X", "10.10", formation="F", **marker),
        allied("B", "10.08", formation="E"),
        allied("C", "10.05", formation="F"),
    )
    game.play("fire G at 10.10", "roll 8")
    assert (game.place("A"), game.place("X")) == ("eliminated", "10.05")


@pytest.mark.rule("montelimar", "14.0")
def test_a_hero_with_no_unit_left_waits_off_the_map():
    firer = german("G", "10.11", fire=8, color="yellow")
    game = montelimar(firer, allied("A", "10.10"), allied("H", "10.10", **HERO))
    assert game.play("fire G at 10.10", "roll 8").place("H") == "available"


@pytest.mark.rule("montelimar", "13.3")
@pytest.mark.parametrize(
    ("verb", "die", "replaced", "after"),
    [
        ("fire", 0, False, ("10.10", True)),
        ("shell", 0, False, ("10.10", True)),
        ("fire", 0, True, ("eliminated", True)),
        ("fire", 8, False, ("10.10", False)),
    ],
)
def test_a_fire_roll_of_zero_costs_a_leader_and_then_his_replacement(verb, die, replaced, after):
    firer = german("G", "10.12", **(GUN if verb == "shell" else {}))
    game = montelimar(firer, allied("A", "10.10"), leader(replacement_bonus=0, replaced=replaced))
    game.play(f"{verb} G at 10.10", f"roll {die}")
    assert (game.place("L"), game.trait("replaced", "L")) == after


@pytest.mark.rule("montelimar", "13.3")
def test_only_one_leader_falls_and_not_to_his_own_guns():
    game = montelimar(german("G", "10.12"), allied("A", "10.10"), leader(), leader(id="M"))
    game.play("fire G at 10.10", "roll 0", "lose M")
    assert (game.place("L"), game.place("M")) == ("10.10", "eliminated")
    game = montelimar(allied("G", "10.12", **GUN), allied("A", "10.10"), leader())
    assert game.play("shell G at 10.10", "roll 0").place("L") == "10.10"


@pytest.mark.rule("montelimar", "13.3")
@pytest.mark.parametrize(("die", "replaced"), [(9, True), (8, False)])
def test_a_leader_falls_on_his_own_assault_roll_of_nine(die, replaced):
    pieces = allied("A", "10.10"), leader(replacement_bonus=0), german("G", "10.11")
    game = montelimar(*pieces, markers=[("10.11", "assault", "allied")])
    game.play("assault 10.11", "hold", f"roll {die}", "roll 9")
    assert game.trait("replaced", "L") == replaced


def heroic(*more):
    return montelimar(
        allied("A", "10.10"),
        allied("H", "10.10", **HERO | {"fire": 1}),
        german("G", "10.11"),
        *more,
    ).play("fire A at 10.11")


@pytest.mark.rule("montelimar", "14.2")
@pytest.mark.parametrize(("die", "place"), [(4, "eliminated"), (5, "10.10")])
def test_a_hero_who_is_used_is_lost_on_four_or_less(die, place):
    game = heroic().play("use H", "roll 9", f"roll {die}")
    assert (game.step("fire", "fire value"), game.place("H")) == (5, place)


@pytest.mark.rule("montelimar", "14.2")
def test_a_hero_who_is_not_used_adds_nothing_and_runs_no_risk():
    game = heroic().play("pass", "roll 9")
    assert (game.step("fire", "fire value"), game.asked[1]) == (4, "activation")


@pytest.mark.rule("montelimar", "14.0")
def test_only_one_hero_joins_a_combat():
    game = heroic(allied("I", "10.10", **HERO | {"fire": 1})).play("use H", "roll 9")
    assert game.step("fire", "fire value") == 5
    game = heroic({"id": "M", "side": "allied", "hex": "available", "hero": "murphy"})
    assert game.play("use M", "roll 9").step("fire", "fire value") == 5


@pytest.mark.rule("montelimar", "13.1")
@pytest.mark.parametrize(("box", "place"), [("routed", "available"), ("eliminated", "eliminated")])
def test_a_lone_leader_waits_off_the_map_while_a_unit_of_his_is_in_play(box, place):
    firer = german("G", "10.11", fire=8, color="yellow")
    game = montelimar(firer, allied("A", "10.10"), allied("B", box), leader())
    assert game.play("fire G at 10.10", "roll 8").place("L") == place


@pytest.mark.rule("montelimar", "13.2", "13.3")
@pytest.mark.parametrize(("replaced", "value"), [(False, 4 + 2), (True, 4 + 1)])
def test_a_replacement_adds_his_own_fire_bonus(replaced, value):
    officer = leader(fire=2, replacement_fire=1, replacement_bonus=0, replaced=replaced)
    game = montelimar(allied("A", "10.10"), officer, german("G", "10.11"))
    assert game.play("fire A at 10.11", "roll 9").step("fire", "fire value") == value


@pytest.mark.rule("montelimar", "2.0", "13.1")
def test_a_unit_with_no_stripe_is_of_the_command_of_any_formations_leader():
    units = allied("A", "10.10", formation="F"), allied("B", "10.12")
    assert montelimar(*units, leader(formation="F")).play("send L to 10.12").place("L") == "10.12"


@pytest.mark.rule("montelimar", "13.3")
def test_opportunity_fire_that_rolls_zero_costs_a_leader_too():
    game = montelimar(allied("A", "10.10", **COLUMN), leader(), german("G", "10.12"))
    game.play("move A to 10.09", "react G at 10.10", "roll 0")
    assert game.place("L") == "eliminated"


@pytest.mark.rule("montelimar", "13.1")
@pytest.mark.parametrize(
    ("other", "values", "after"),
    [
        ("eliminated", {}, ("eliminated", False)),
        ("eliminated", {"replacement_bonus": 0}, ("available", True)),
        ("routed", {}, ("10.08", False)),
    ],
)
def test_a_leader_goes_with_his_last_unit_though_he_is_with_another_formation(other, values, after):
    his = allied("A", "10.10", formation="F"), allied("B", other, formation="F")
    hosts = allied("C", "10.08", formation="E"), leader("10.08", formation="F", **values)
    game = montelimar(german("G", "10.11", fire=8, color="yellow"), *his, *hosts, width=1)
    game.play("fire G at 10.10", "roll 8")
    assert (game.place("L"), game.trait("replaced", "L")) == after


@pytest.mark.rule("montelimar", "13.1", "22.3")
@pytest.mark.parametrize(("hex", "place"), [("10.12", "eliminated"), ("10.10", "removed")])
def test_a_leader_whose_last_unit_leaves_the_map_is_lost_unless_he_goes_too(hex, place):
    units = german("G", "10.10", formation="F", **COLUMN), german("H", "10.12", formation="E")
    officer = german("L", hex, **LEADER, formation="F")
    game = montelimar(*units, officer, markers=[("10.09", "exit")], width=1)
    assert game.play("move G to 10.09").place("L") == place


@pytest.mark.rule("montelimar", "8.3.2", "13.0")
@pytest.mark.parametrize(("stripe", "value"), [("white", 4 + 2), ("", 4 + 2), ("F", 4)])
def test_a_white_striped_leader_adds_nothing_to_a_formations_fire(stripe, value):
    stack = allied("A", "10.10", formation=stripe), leader(formation="white", fire=2)
    assert montelimar(*stack, german("G", "10.11"), width=1).fire_value("fire A at 10.11") == value
