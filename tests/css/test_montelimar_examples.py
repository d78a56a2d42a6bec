"""The worked examples of the Montélimar rulebook. Those on sight are in test_sight*.py."""

from fractions import Fraction

import pytest
from support.css import (
    COLUMN,
    GUN,
    HALFTRACK,
    HQ,
    LEADER,
    TANK,
    WEAPON,
    allied,
    division,
    german,
    montelimar,
)


@pytest.mark.rule("montelimar", "5.1.3", "19.1")
def test_the_direct_command_chit():
    game = montelimar(
        german("3/1/110", "10.10"),
        german("7", "10.10"),
        german("HQ", "12.12", **HQ),
        divisions=[division("german", command_rating=7, direct_commands=5)],
        phase="draw",
    )
    assert (
        game.play("draw german-command", "roll 7").trait("direct_commands", "german:german") == 15
    )
    game.play("column 3/1/110", "move 3/1/110 to 10.11")
    assert game.trait("direct_commands", "german:german") == 14
    assert game.trait("mode", "7") == "deployed"
    assert game.refuses("move 3/1/110 to 10.12") == "5.1.3"


@pytest.mark.rule("montelimar", "6.1", "6.1.1")
@pytest.mark.parametrize(
    ("there", "arriving", "level"), [("a", "aaaa", 3), ("aa", ["b", "c", "white"], 4)]
)
def test_overstacking_and_mixed_formations(there, arriving, level):
    stayers = [german(f"S{n}", "10.10", formation=it, dg=1) for n, it in enumerate(there)]
    movers = [german(f"M{n}", "10.11", formation=it, **COLUMN) for n, it in enumerate(arriving)]
    game = montelimar(*stayers, *movers)
    game.play(f"move {' '.join(it['id'] for it in movers)} to 10.10", "end")
    assert game.trait("dg", "M0") == level


@pytest.mark.rule("montelimar", "6.2.1")
def test_a_grayed_out_hexside_cannot_be_crossed():
    game = montelimar(
        allied("I", "29.08", move=1, **COLUMN),
        around="29.08",
        hexsides=[("29.08", it, "impassable") for it in ("29.09", "28.09")],
    )
    assert game.refuses("move I to 29.09") == "6.2"
    assert game.play("move I to 30.09").place("I") == "30.09"


@pytest.mark.rule("montelimar", "6.2.2")
def test_the_ridge():
    game = montelimar(
        german("7", "18.41", **COLUMN),
        german("6", "19.38"),
        allied("F", "18.39", range=1),
        around="18.39",
        hexsides=[("18.39", "18.40", "ridge")],
    )
    game.play("move 7 to 18.40", "claim 18.39", "fire 6 at 18.39", "roll 9")
    assert game.step("fire", "fire value") == 4 + 2
    game.play("end")
    across = {it.what: it.value for it in game.game.odds("fire 7 at 18.39").steps}
    assert across["fire value"] == 4 - 3


def targets():
    return montelimar(
        *(allied(id, "40.38", range=2) for id in "CAB"),
        allied("AT", "40.38", **WEAPON | {"fire": 3, "color": "blue"}),
        german("6", "39.37"),
        german("HT", "39.37", **HALFTRACK),
        german("7", "39.37", carried_by="HT"),
        *(german(id, "40.37", **COLUMN) for id in ("1", "2")),
        german("3", "41.37"),
        german("4", "41.37", **COLUMN),
        german("Flame", "41.37", **WEAPON, defense=1),
        german("Panther", "41.38", **TANK),
        around="40.38",
    )


@pytest.mark.rule("montelimar", "8.1", "8.2", "8.3", "8.3.1")
def test_what_may_be_fired_at():
    game = targets().play("fire C at 39.37", "pick 6", "roll 9")
    assert game.step("fire", "fire value") == 4 - 2
    game = targets()
    assert game.refuses("fire C using AT at 40.37") == "8.1"
    assert game.play("fire C at 40.37").asked == ("allied", "pick", "40.37")
    game = targets().play("fire C at 41.37")
    assert game.asked == ("german", "pick", "41.37")
    assert game.play("pick 3", "roll 9").step("fire", "fire value") == 4 + 1
    game = targets().play("fire C at 41.38", "roll 0")
    assert "Panther in 41.38" in game.rulings("hit")[0].text


@pytest.mark.rule("montelimar", "8.3.2", "8.3.4", "8.3.6", "8.4", "15.0")
def test_the_fire_at_the_halftrack():
    game, order = targets(), "fire C using AT at 39.37 target HT with A B concentrated"
    assert game.game.odds(order).outcomes["miss"] == Fraction(1, 10)
    game.play(order, "roll 4")
    assert game.step("fire", "fire value") == 10
    assert [game.place(it) for it in ("HT", "7", "6")] == ["eliminated", "eliminated", "39.37"]


@pytest.mark.rule("montelimar", "8.7.1", "8.7.2", "8.7.4")
@pytest.mark.parametrize(("die", "barrage"), [(8, "heavy"), (9, None)])
def test_indirect_fire_on_the_city(die, barrage):
    game = montelimar(
        allied("160", "15.48", **GUN),
        allied("171", "15.48", **GUN),
        allied("C", "15.52"),
        german("G", "15.53", defense=1),
        around="15.53",
        hexes={"15.53": "city", "15.50": "woods"},
    )
    game.play("shell 160 171 at 15.53", f"roll {die}")
    assert game.step("indirect fire", "fire value") == 2
    assert game.trait("barrage", "15.53") == barrage


@pytest.mark.rule("montelimar", "9.1", "9.3", "9.4", "9.5", "8.6.1")
def test_the_assault():
    game = montelimar(
        *(german(id, "46.41", formation="111") for id in "12"),
        *(german(id, "46.42", formation="111") for id in "34"),
        german("6/110", "47.40", formation="110"),
        german("Ldr", "46.41", **LEADER | {"quality_bonus": 3}),
        german("GrW", "44.41", formation="111", **GUN | {"fire": 3}),
        *(allied(id, "47.41", dg=3) for id in "AB"),
        allied("HMG", "47.41", **WEAPON, sustained=True),
        allied("Boss", "47.41", **LEADER | {"quality_bonus": 2}),
        around="47.41",
        hexes={"47.41": "town"},
        markers=[("47.41", "assault", "german"), ("47.41", "fortification", "foxhole")],
        divisions=[division("german", troop_quality=6), division("allied", troop_quality=5)],
        active="111",
    )
    assert game.refuses("end") == "9.3"
    game.play("assault 47.41 guns GrW", "pick A", "roll 8")
    assert game.trait("barrage", "47.41") == "light"
    game.play("react A using HMG at 46.42", "pick 3", "roll 8")
    game.play("react A using HMG at 46.41", "pick 1", "roll 5", "pick A", "roll 0", "roll 2")
    assert game.place("HMG") == "47.41"
    assert game.step("assault", "attacker's modifiers") == 11
    assert game.step("assault", "defender's modifiers") == 9
    assert game.rulings("assault")[-1].outcome == "tie"


@pytest.mark.rule("montelimar", "10.1", "10.2.1", "5.2")
def test_the_rally():
    game = montelimar(
        *(allied(id, "10.10", formation="141", dg=1, suppressed=True, **COLUMN) for id in "IL"),
        allied("L/142", "10.11", formation="142"),
        allied("HQ", "12.12", **HQ),
        divisions=[division("allied", direct_commands=1)],
    )
    assert game.refuses("move L to 10.11") == "10.2.1"
    game.play("rally I")
    assert game.refuses("rally L") == "10.1"
    game.play("move L to 10.11", "move I to 10.11", "rally L/142")
    assert game.trait("dg", "I") == 0
    assert game.play("end").trait("dg", "I") == 1
