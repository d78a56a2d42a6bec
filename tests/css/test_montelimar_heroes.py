"""Montélimar 14.1: the five named heroes."""

import pytest
from support.css import GUN, HQ, LEADER, allied, division, german, montelimar


def hero(side, name, **values):
    return {"id": name, "side": side, "hex": "available", "type": "hero", "hero": name, **values}


@pytest.mark.rule("montelimar", "14.1")
@pytest.mark.parametrize(("die", "place"), [(5, "removed"), (6, "available")])
def test_gregg_takes_an_adjacent_unit_prisoner(die, place):
    game = montelimar(
        allied("A", "10.10", formation="143IR"),
        allied("B", "12.12", formation="141IR"),
        hero("allied", "gregg", formation="143IR"),
        german("G", "10.11"),
        german("H", "12.13"),
    )
    assert game.refuses("capture H") == "14.1"
    game.play("capture G", f"roll {die}")
    assert (game.place("G"), game.place("gregg")) == ("eliminated", place)


@pytest.mark.rule("montelimar", "14.1")
def test_gregg_clears_a_hex_of_his_regiment_alone():
    game = montelimar(
        allied("A", "10.10", formation="143IR", dg=3, suppressed=True),
        allied("B", "12.12", formation="143IR", dg=1),
        allied("C", "12.12", formation="141IR"),
        hero("allied", "gregg", formation="143IR"),
    )
    assert game.refuses("inspire 12.12") == "14.1"
    game.play("inspire 10.10", "roll 9")
    assert (game.trait("dg", "A"), game.trait("suppressed", "A")) == (0, False)


@pytest.mark.rule("montelimar", "14.1")
def test_gregg_makes_a_mortar_roll_a_zero():
    mortar = allied("M", "10.08", **GUN | {"type": "mortar"}, formation="143IR")
    game = montelimar(mortar, hero("allied", "gregg", formation="143IR"), german("G", "10.11"))
    game.play("shell M at 10.11", "roll 9", "use gregg", "roll 5")
    assert game.step("indirect fire", "die") == 0
    assert (game.trait("barrage", "10.11"), game.place("gregg")) == ("medium", "removed")


@pytest.mark.rule("montelimar", "14.1")
@pytest.mark.parametrize(("die", "place"), [(5, "10.11"), (6, "eliminated")])
def test_adams_calls_on_a_whole_hex_once(die, place):
    pieces = allied("A", "10.10"), hero("allied", "adams")
    game = montelimar(*pieces, german("G", "10.11"), german("H", "10.11"))
    game.play("demand 10.11", f"roll {die}")
    assert [game.place(it) for it in ("G", "H", "adams")] == [place, place, "removed"]


@pytest.mark.rule("montelimar", "14.1")
@pytest.mark.parametrize(("die", "place"), [(1, "removed"), (2, "available")])
def test_murphy_adds_one_to_fire(die, place):
    game = montelimar(allied("A", "10.10"), hero("allied", "murphy"), german("G", "10.11"))
    game.play("fire A at 10.11", "use murphy", "roll 9", f"roll {die}")
    assert (game.step("fire", "fire value"), game.place("murphy")) == (5, place)


@pytest.mark.rule("montelimar", "14.1")
def test_murphy_adds_two_to_troop_quality():
    game = montelimar(allied("E", "10.10", type="engineer"), hero("allied", "murphy"))
    game.play("build E trench", "use murphy", "roll 7", "roll 9")
    assert game.trait("fortification", "10.10") == "trench"


def panzers():
    return montelimar(
        german("G", "10.10"),
        german("HQ", "10.05", **HQ),
        german("L", "10.05", **LEADER, replacement_bonus=0),
        hero("german", "wietersheim"),
        allied("A", "10.11"),
    )


@pytest.mark.rule("montelimar", "14.1")
def test_wietersheim_adds_two_to_a_units_fire():
    game = panzers().play("lead at 10.10", "fire G at 10.11", "roll 9")
    assert (game.step("fire", "fire value"), game.trait("replaced", "L")) == (6, True)


@pytest.mark.rule("montelimar", "14.1")
def test_wietersheim_helps_his_headquarters_while_he_is_with_it():
    def ratings():
        qualities = (game.trait(it, "german:german") for it in ("troop_quality", "max_quality"))
        return *qualities, game.trait("command_range", "HQ")

    game = panzers().play("lead at 10.05")
    assert ratings() == (6, 6, 10)
    game.play("send wietersheim to 10.10")
    assert ratings() == (5, 5, 8)


@pytest.mark.rule("montelimar", "14.1")
def test_rolin_ignores_the_night_and_assaults_at_once():
    pieces = german("G", "10.10"), hero("german", "rolin"), allied("A", "10.11")
    game = montelimar(*pieces, time="night-1").play("fire G at 10.11", "roll 9")
    assert game.step("fire", "fire value") == 4
    game = montelimar(*pieces, time="night-1", divisions=[division("german", dispatch_points=2)])
    game.play("storm 10.11", "hold", "roll 5", "roll 4")
    assert game.rulings("assault")[-1].outcome == "tie"
    assert game.trait("dispatch_points", "german:german") == 1
    assert game.refuses("storm 10.11") == "14.1"


@pytest.mark.rule("montelimar", "14.1")
def test_rolin_lights_three_hexes():
    pieces = german("G", "10.04"), hero("german", "rolin")
    game = montelimar(*pieces, time="night-1", phase="preparation")
    assert game.refuses("light 10.13") == "14.1"
    game.play("light 10.12", "light 10.11", "light 10.10")
    assert game.trait("illuminated", "10.12")
    assert game.refuses("light 10.09") == "14.1"


@pytest.mark.rule("montelimar", "14.1")
def test_gregg_does_not_clear_an_overstacked_hex_or_act_on_another_regiments_chit():
    units = [allied(id, "10.10", formation="143IR", dg=1) for id in "ABCD"]
    others = allied("E", "12.12", formation="141IR"), hero("allied", "gregg", formation="143IR")
    assert montelimar(*units, *others).refuses("inspire 10.10") == "14.1"
    assert montelimar(*units[:3], *others, active="141IR").refuses("inspire 10.10") == "14.1"


@pytest.mark.rule("montelimar", "14.1")
def test_murphy_helps_neither_guns_nor_another_regiment():
    pieces = allied("A", "10.10", formation="7IR"), allied("M", "10.08", **GUN, formation="15IR")
    game = montelimar(*pieces, hero("allied", "murphy", formation="15IR"), german("G", "10.11"))
    game.play("fire A at 10.11", "roll 9", "shell M at 10.11", "roll 9")
    assert [game.step(it, "fire value") for it in ("fire", "indirect fire")] == [4, 4]
