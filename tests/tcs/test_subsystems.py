"""Each subsystem, played once from end to end."""

import pytest
from support.tcs import MISS, allied, axis, formation, logged, position, roll

from hexledger.events import Ruling, UnusableInput
from hexledger.kernel import Game
from hexledger.projections import fold, seen_by


@pytest.mark.rule("tcs", "17.4b", "17.4d", "22.0")
def test_a_game_closed_in_a_retreat_inside_an_assault_reopens_at_the_same_question(tmp_path):
    units = allied("A", "10.10", mode="move"), axis("P", "10.11", suppressed=True, morale=9)
    table = logged(tmp_path / "game.hxl", *units)
    table.play("assault A into 10.11", roll(21), MISS, MISS, roll(46))
    asked, offers = table.asked, list(table.game.question.examples())
    assert (asked, table.place("P")) == (("axis", "retreat", "10.12"), "10.12")
    table.game.close()
    with Game.open(tmp_path / "game.hxl") as game:
        question = game.question
        assert ((question.side, question.step, question.subject), list(question.examples())) == (
            asked,
            offers,
        )
        for order in ("retreat to 10.13", "retreat to 10.14", "deploy A"):
            game.play(order)
        assert (game.board.places["A"], game.board.places["P"]) == ("10.11", "10.14")
        assert game.question.step == "action"


@pytest.mark.rule("tcs", "15.1a", "17.4f", "17.4j")
def test_return_fire_starts_a_retreat_inside_a_retreat():
    table = position(
        allied("A", "10.10"),
        allied("W", "12.13", morale=9),
        axis("P", "10.11", morale=9),
        axis("R", "12.16"),
    )
    table.play("sfa 10.11 with A", roll(34), roll(46), "ow 10.12 with W", MISS)
    assert table.asked == ("axis", "return fire", "12.13")
    table.play("return 12.13 with R", roll(45), roll(46))
    assert (table.place("P"), table.place("W")) == ("10.12", "12.12")
    assert table.step("retreat", "retreats that it interrupts") == 1


@pytest.mark.rule("tcs", "15.3i", "20.2c")
def test_a_stack_fires_at_vehicles_once_in_each_impulse():
    table = position(allied("T", "5.05", "armor", mode="move"), axis("AT", "8.08", "anti-tank"))
    table.play("move T to 5.11", "ow-point T with AT", MISS, "continue")
    assert table.asked == ("axis", "overwatch", "5.10")


@pytest.mark.rule("tcs", "23.0", "23.0g", "23.0h")
def test_an_overrun_is_one_round_and_drives_on():
    table = position(
        allied("T", "10.10", "armor", mode="move"),
        axis("MG", "10.11", "machine-gun", suppressed=True),
    )
    table.play("overrun T through 10.11 to 10.12", MISS, "move T to 10.13")
    assert (table.place("T"), table.trait("suppressed", "MG")) == ("10.13", True)


@pytest.mark.rule("tcs", "22.0", "5.2b")
@pytest.mark.parametrize(("option", "goes"), [("retreat", "T"), ("referee", "PZ")])
def test_a_stalemate_sends_one_side_back(option, goes):
    tanks = (
        allied("T", "10.10", "armor", mode="move", fire=1, defense=6),
        axis("PZ", "10.11", "armor", fire=1, defense=6),
    )
    table = position(*tanks, options={"assault-stalemate": option}).play(
        "assault T into 10.11", "hold", "stay"
    )
    if option == "referee":
        table.play("yield axis")
    assert table.trait("retreating", goes)


@pytest.mark.rule("tcs", "21.0b", "21.3c", "21.3d")
def test_mines_attack_until_they_are_breached():
    units = (
        allied("A", "10.10", mode="move"),
        allied("E", "10.10"),
        allied("B", "10.10", mode="move"),
    )
    table = position(*units, markers=[("10.11", "minefield")])
    table.play("move A to 10.11 10.12", MISS, "continue")
    table.play("breach 10.11 with E", MISS, "move B to 10.11")
    assert [it.steps[-3].value for it in table.rulings("minefield")] == ["17-20", "9-10"]
    assert (table.trait("breach", "10.11"), table.trait("spent", "B")) == (True, "3")


@pytest.mark.rule("tcs", "18.7c", "18.8c", "18.6b")
def test_continuous_fire_scatters_and_then_hits_a_mover():
    units = (
        allied("A", "10.10"),
        allied("F", "off-map", "artillery"),
        axis("P", "12.17", mode="move"),
    )
    table = position(*units, phase="artillery")
    table.play("mission continuous with F at 10.15 observer A", roll(23), "roll 4", "roll 1")
    table.play("roll 1", "roll 6", "first", "move P to 11.17", MISS)
    assert (table.rulings("barrage marker")[-1].subject, table.step("barrage", "strength")) == (
        "10.17",
        3,
    )


@pytest.mark.rule("tcs", "25.1c", "25.1e", "25.2")
def test_a_sortie_flies_through_flak_and_kills_a_tank():
    units = (
        allied("P47", "off-map", "aircraft"),
        axis("T", "10.10", "armor"),
        axis("AA", "10.12", "anti-air"),
    )
    table = position(*units, phase="aircraft")
    table.play("sortie 10.10 with P47", "strike P47 at T", "flak with AA", "roll 6", "roll 4 5")
    assert (table.place("T"), table.trait("fired", "AA")) == ("eliminated", True)


@pytest.mark.rule("tcs", "24.1a", "24.1b", "24.1e")
def test_infantry_mount_a_truck_or_share_two_tanks():
    moving = {"mode": "move"}
    table = position(
        *(allied(id, "10.10", **moving) for id in "AB"),
        allied("TR", "10.10", "truck", **moving),
        *(allied(id, "10.10", "armor", steps=2, **moving) for id in ("T1", "T2")),
    )
    assert table.refuses("mount A B on TR") == "24.1a"
    assert table.refuses("mount B on T1") == "24.1e"
    table.play("mount A on TR", "mount B sharing T1 on T2", "move T1 T2 to 10.12", "dismount B")
    assert (table.place("B"), table.trait("spent", "TR")) == ("10.12", "3")


@pytest.mark.rule("tcs", "11.4")
@pytest.mark.parametrize(("option", "shift"), [("lines", None), ("angle", 4)])
def test_two_firers_a_third_of_a_circle_apart_span_only_four_lines(option, shift):
    units = allied("A", "7.10"), allied("B", "11.13"), axis("P", "10.10")
    table = position(*units, options={"crossfire-lines": option}).play("sfa 10.10 with A B", MISS)
    assert {it.what: it.value for it in table.rulings("area fire")[-1].steps}.get(
        "shift: cross fire"
    ) == shift


@pytest.mark.rule("tcs", "6.1", "6.3a", "6.3c")
def test_an_unassigned_unit_neither_fires_nor_advances_unless_command_is_off():
    units = allied("A", "10.10", unassigned=True, rally="10.02"), axis("P", "10.13")
    table = position(*units)
    assert table.refuses("sfa 10.13 with A") == "13.1c"
    assert table.play("mode move A").refuses("move A to 10.11") == "6.3c"
    assert (
        position(*units, options={"command": "none"})
        .play("sfa 10.13 with A", MISS)
        .trait("fired", "A")
    )


@pytest.mark.rule("tcs", "1.5", "6.16", "27.1f")
def test_the_opponent_sees_the_digging_and_not_the_sheet():
    table = position(allied("A", "10.10", battalion="1Bn"), axis("P", "10.18"), phase="setup")
    table.play(
        "end", 'sheet 1 prepared-defense with A at 10.10 rally 10.02 notes "hold the mill"', "end"
    )
    seen = list(seen_by("axis", table.game.events))
    assert fold(seen).traits["dug_in"] == {"A": True}
    assert "hold the mill" not in repr(seen)
    assert "hold the mill" in repr(list(seen_by("allied", table.game.events)))


@pytest.mark.rule("tcs", "6.14b", "6.14c", "6.14d")
def test_reserves_and_alternates_wait_for_their_die():
    table = position(allied("A", "5.05"), allied("B", "5.05"), phase="setup", time=820)
    table.play("end", "sheet 1 attack with A at 15.15 rally 5.05 alternate 15.05")
    table.play("sheet 1 reserve with B at 5.05 rally 5.05", "end", "end", "end")
    table.play("commit attack with B at 15.15", "roll 2", "switch A", "roll 3")
    assert table.trait("unassigned", "B")
    assert table.refuses("switch A") == "6.14c"
    table.play("end", "end", "roll 6", "roll 1", "first", "end", "end", "end", "roll 3")
    assert not table.trait("unassigned", "B")


@pytest.mark.rule("tcs", "26.1d", "7.0a", "7.0b")
def test_night_falls_and_a_turn_becomes_an_hour():
    charts = {
        "turns": {2: {"light": "night"}},
        "weather": {11: {"weather": "fog", "visibility": 1}},
    }
    table = position(charts=charts, phase="clean-up", time=1740, options={"command": "none"})
    table.play(MISS, "roll 6", "roll 1", "first", "end", "end")
    assert [table.trait(it) for it in ("night", "time", "weather")] == [True, 1900, "fog"]


def test_a_wrong_column_stands_as_a_breach_of_the_forgotten_rule():
    table = position(allied("A", "10.10"), axis("P", "10.12"))
    table.game.play("sfa 10.12 with A", stands=True, claim="column 4")
    table.play(roll(41))
    breach, fire = (
        it
        for it in table.game.events
        if isinstance(it, Ruling) and it.kind in ("breach", "area fire")
    )
    assert (breach.outcome, fire.outcome) == ("11.3c", "no effect")


def test_a_chart_with_a_bad_cell_is_refused_by_name():
    with pytest.raises(UnusableInput, match="column check: the cell for strength 4"):
        position(charts={"fire": {4: {"check": "?"}}})


def test_a_mission_without_the_ammunition_is_refused():
    units = allied("A", "10.10"), allied("F", "off-map", "artillery")
    table = position(*units, formations=[formation("105mm", he_ammo=2)], phase="artillery")
    assert table.refuses("mission he with F fast at 10.15 observer A") == "18.2a"
