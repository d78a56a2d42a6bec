"""Chapters 1 to 3, 26 and 27: the map, secrets, the turn, the counters, night and the set-up."""

import pytest
from support.tcs import ALLIES_FIRST, MISS, allied, axis, field, formation, logged, position, roll
from typer.testing import CliRunner

from hexledger.events import UnusableInput
from hexledger.projections import seen_by
from hexledger.replay.cli import app

FREE = {"command": "none"}


def scene(*units, hexes=None, options=FREE, **more):
    return position(*units, map=field(hexes, 8, 16), options=options, **more)


@pytest.mark.rule("tcs", "1.1b", "1.1c")
def test_only_the_hexes_that_a_map_lists_are_played_on():
    hexes = [it for it in field(None, 3, 3) if it["hex"] != "2.03"]
    table = position(allied("A", "2.02", mode="move"), allied("B", "1.01"), map=hexes)
    table.refuses("move A to 2.03")
    table.refuses("sfa 2.03 with B")
    assert table.play("move A to 1.03 3.03").trait("spent", "A") == "3"


@pytest.mark.rule("tcs", "1.3", "26.1d", "26.0")
@pytest.mark.parametrize(
    ("light", "time"), [({}, 2320), ({"dusk": True}, 2320), ({"night": True}, 0)]
)
def test_a_turn_is_twenty_minutes_or_at_night_an_hour(light, time):
    assert scene(phase="clean-up", time=2300, **light).trait("time") == time


@pytest.mark.rule("tcs", "1.3")
@pytest.mark.parametrize(("rules", "cost"), [({}, "2"), ({"contour-interval": 10}, "3")])
def test_contours_are_twenty_metres_apart_unless_the_game_says_otherwise(rules, cost):
    table = scene(allied("A", "5.05", mode="move"), hexes={"5.06": {"elevation": 20}}, rules=rules)
    assert table.play("move A to 5.06").trait("spent", "A") == cost


@pytest.mark.rule("tcs", "1.4")
@pytest.mark.parametrize(("firers", "strength"), [("M", 3), ("M N", 5)])
def test_a_half_rounds_up_but_only_at_the_end(firers, strength):
    mortars = (allied(id, "5.05", "mortar", fire=5, lost=1) for id in "MN")
    table = scene(*mortars, axis("P", "5.08")).play(f"sfa 5.08 with {firers}", MISS)
    assert table.step("area fire", "strength") == strength


@pytest.mark.rule("tcs", "1.6")
@pytest.mark.parametrize(
    ("dice", "result"), [("roll 3 4", "no effect"), ("roll 4 3", "morale check")]
)
def test_the_red_die_is_the_tens(dice, result):
    table = scene(allied("A", "5.05"), axis("P", "5.08")).play("sfa 5.08 with A", dice)
    assert table.rulings("area fire")[-1].outcome == result


def axis_view(orders, stock, morale, available):
    """A turn and a half, in which the Allies fire a mission and check morale."""
    table = scene(
        allied("A", "5.05", battalion="I"),
        allied("B", "5.05", battalion="I"),
        allied("F", "off-map", "artillery"),
        allied("G", "off-map", "artillery", available=available),
        axis("P", "5.08"),
        formations=[formation("105mm", he_ammo=stock), formation("I", battalion_morale=morale)],
        options=None,
        phase="setup",
        time=740,
    )
    table.play("end", *orders[0], "end", "end", "sheet 1 attack with P at 5.01 rally 5.16", "end")
    table.play(*orders[1], "end", "end", *ALLIES_FIRST)
    table.play("mission he with F at 1.14 observer A", "end", roll(66), *ALLIES_FIRST)
    table.play("end", "sfa 5.05 with P", roll(31), MISS, "hold", "end")
    table.play(*orders[2], "end", "end", *orders[3], *ALLIES_FIRST)
    return table, list(seen_by("axis", table.game.events))


@pytest.mark.rule("tcs", "1.5")
def test_two_games_that_differ_only_in_allied_secrets_look_the_same_to_the_axis():
    plans = (
        ['sheet 1 attack with A at 5.16 rally 2.02 notes "by the mill"'],
        ["sheet 2 move with I at 1.01 rally 3.03"],
        ["succeed A", "implement 2", roll(66)],
        ["roll 1"],
    )
    busy, seen = axis_view(plans, 7, 1, 9)
    _, plain = axis_view(([], [], [], []), 2, 0, 1)
    assert seen[1:] == plain[1:]
    assert seen[0].setup.start == plain[0].setup.start
    kinds = {getattr(it, "kind", "") for it in seen_by("allied", busy.game.events)}
    assert kinds >= {"op sheet", "command prep", "ammunition", "morale check", "morale recovery"}


@pytest.mark.rule("tcs", "1.5")
def test_the_story_told_to_one_side_leaves_out_the_others_sheets(tmp_path):
    log = tmp_path / "game.hxl"
    table = logged(log, allied("A", "5.05"), axis("P", "5.15"), phase="command")
    table.play('sheet 1 attack with A at 9.14 rally 2.02 notes "by the mill"', "end").game.close()
    for side, is_told in (("allied", True), ("axis", False)):
        told = CliRunner().invoke(app, ["log", str(log), "--side", side])
        assert (told.exit_code, "9.14" in told.output) == (0, is_told)


@pytest.mark.rule("tcs", "2.0")
def test_the_phases_of_a_turn_each_with_its_own_initiative():
    units = allied("A", "5.05", fired=True), axis("P", "5.15", fired=True)
    table = scene(*units, allied("F", "off-map", "artillery"), options=None, phase="command")
    table.play("end", "end", "roll 3", "roll 3", "roll 2", "roll 5")
    assert table.asked[:2] == ("axis", "initiative")
    table.play("second", "end", "roll 6", "roll 1", "second")
    assert (table.trait("fired", "A"), table.trait("fired", "P")) == (True, False)
    assert [it.outcome for it in table.play("end", "end").rulings("phase")] == [
        *("axis command", "allied aircraft", "axis aircraft", "allied artillery", "axis artillery"),
        *("allied fire-for-effect", "axis action", "axis recovery", "allied action"),
        *("allied recovery", "axis clean-up", "allied command"),
    ]


@pytest.mark.rule("tcs", "2.0")
def test_the_steps_of_the_command_phase_do_not_go_backward():
    table = scene(allied("A", "5.05"), options=None, phase="command")
    table.play("sheet 1 attack with A at 5.14 rally 5.02")
    late = "succeed A", "implement 1", "add 1 attack with A at 5.14 rally 5.02"
    assert [table.refuses(it) for it in late] == ["2.0"] * 3


@pytest.mark.rule("tcs", "7.0a")
def test_the_weather_is_rolled_on_the_hour_and_holds():
    weather = {11: {"weather": "clear"}, 51: {"weather": "fog", "visibility": 2}}
    units = allied("A", "5.05"), axis("P", "5.08")
    table = scene(*units, phase="command", charts={"weather": weather})
    table.play(roll(51), *ALLIES_FIRST, "end", "end", *ALLIES_FIRST)
    table.refuses("sfa 5.08 with A")
    assert [it.outcome for it in table.rulings("weather")] == ["fog"]


@pytest.mark.rule("tcs", "7.0b")
def test_a_position_takes_its_light_from_the_turn_record_track():
    track = {"turns": {1: {"light": "day"}, 3: {"light": "night"}, 10: {"light": "day"}}}
    assert [scene(charts=track, turn=it).trait("night") for it in (2, 4, 11)] == [
        False,
        True,
        False,
    ]


@pytest.mark.rule("tcs", "7.0b")
def test_twilight_brings_the_visibility_that_the_track_gives():
    track = {"turns": {2: {"light": "twilight", "visibility": 5}}}
    table = scene(charts=track, phase="clean-up")
    assert (table.trait("twilight"), table.trait("visibility")) == (True, 5)


# The counters


@pytest.mark.rule("tcs", "3.0", "3.1a", "3.1b")
def test_only_infantry_breach_or_make_at_rolls_and_add_their_steps():
    units = allied("A", "5.05"), allied("MG", "5.05", "machine-gun")
    table = scene(
        *units, axis("T", "5.06", "armor"), axis("P", "5.06"), markers=[("5.04", "mines")]
    )
    assert table.refuses("at-roll T with MG") == "16.1a"
    assert table.refuses("breach 5.04 with MG") == "21.3a"
    assert table.play("sfa 5.06 with A MG", MISS).step("area fire", "strength") == 4 + 3 + 2


@pytest.mark.rule("tcs", "3.1a", "3.1b", "3.1d", "3.2d")
@pytest.mark.parametrize(
    ("type", "steps", "checks"),
    [
        ("infantry", 5, True),
        ("machine-gun", 2, True),
        ("mortar", 2, True),
        ("anti-tank", 1, True),
        ("truck", 2, False),
    ],
)
def test_the_steps_of_each_type_and_whether_it_checks_morale(type, steps, checks):
    table = scene(allied("A", "5.05"), axis("P", "5.08", type))
    table.play("sfa 5.08 with A", roll(45), *[MISS] * checks)
    assert table.step("area fire", "steps in the hex") == steps
    assert bool(table.rulings("morale")) is checks


@pytest.mark.rule("tcs", "3.1c", "3.1d")
def test_vehicles_move_by_impulses_and_carriers_do_not():
    tank, truck = (
        allied("T", "2.02", "armor", mode="move"),
        allied("H", "5.02", "truck", mode="move"),
    )
    table = scene(tank, truck).play("move T to 2.03", "move H to 5.03", "move T to 2.04")
    assert (table.place("T"), table.refuses("move H to 5.04")) == ("2.04", "20.0b")


@pytest.mark.rule("tcs", "3.2a", "3.2b", "3.2f")
@pytest.mark.parametrize(
    ("firer", "target", "steps"),
    [
        ("infantry", "truck", 7),
        ("infantry", "half-track", 5),
        ("machine-gun", "half-track", 7),
        ("machine-gun", "armor", 5),
    ],
)
def test_what_an_area_firer_can_hurt_beside_a_platoon(firer, target, steps):
    table = scene(allied("A", "5.05", firer), axis("P", "5.08"), axis("X", "5.08", target))
    assert table.refuses("pfa X with A") == "3.2b"
    assert table.play("sfa 5.08 with A", MISS).step("area fire", "steps in the hex") == steps


@pytest.mark.rule("tcs", "3.2c", "3.2f", "3.2d")
def test_a_point_firer_chooses_against_a_b_target_and_an_at_gun_sprays_at_half():
    units = allied("T", "5.05", "armor", fire=4), allied("G", "5.05", "anti-tank", fire=4)
    targets = axis("H", "5.08", "half-track", mode="move"), axis("P", "5.08", mode="move")
    table = scene(*units, *targets)
    table.refuses("pfa P with T")
    assert table.play("pfa H with T", MISS).rulings("point fire")
    table = scene(*units, *targets).play("sfa 5.08 with T G", MISS)
    assert table.step("area fire", "strength") == 4 + 2


@pytest.mark.rule("tcs", "3.2e", "3.3")
def test_armor_is_the_defense_and_a_counter_loses_one_vehicle_at_a_time():
    table = scene(
        allied("T", "5.05", "armor", fire=4), axis("X", "5.08", "armor", defense=5, steps=3)
    )
    table.play("pfa X with T", roll(61))
    assert table.step("point fire", "differential") == -1
    assert (table.place("X"), table.trait("lost", "X")) == ("5.08", 1)


# Night


@pytest.mark.rule("tcs", "26.1e", "26.1f", "26.2b", "26.0")
@pytest.mark.parametrize(
    ("sky", "column", "morale"),
    [
        ({}, "17-20", 4),
        ({"twilight": True}, "14-16", 4),
        ({"night": True}, "11-13", 5),
        ({"night": True, "markers": [("5.06", "illum")]}, "14-16", 5),
    ],
)
def test_illum_eases_the_night_for_fire_and_not_for_morale(sky, column, morale):
    table = scene(allied("A", "5.05"), axis("P", "5.06", mode="move"), **sky)
    table.play("sfa 5.06 with A", roll(23), MISS)  # Strength 7, +2 for range and +2 for posture.
    assert table.step("morale check", "morale") == morale
    assert table.step("area fire", "column") == column


@pytest.mark.rule("tcs", "26.1f")
def test_point_fire_and_at_rolls_are_modified_at_night():
    units = (
        allied("T", "5.05", "armor"),
        allied("A", "5.05"),
        axis("X", "5.06", "armor", mode="move"),
    )
    table = scene(*units, night=True).play("at-roll X with A", "roll 2 2", "pfa X with T", MISS)
    assert table.step("point fire", "shift: night") == -2
    assert table.step("AT roll", "roll 1: night")


@pytest.mark.rule("tcs", "26.1d")
@pytest.mark.parametrize(("time", "morale"), [(2100, 2), (2200, 1)])
def test_battalions_recover_only_on_the_even_hours_of_the_night(time, morale):
    worn = [formation("I", battalion_morale=2)]
    table = scene(
        allied("A", "5.05", battalion="I"), formations=worn, phase="command", night=True, time=time
    )
    assert table.play("roll 1").trait("battalion_morale", "allied:I") == morale


# Set-up and reinforcements


def waiting(id, type="infantry", **values):
    return allied(id, "setup", type, setup_hex="5.05", setup_radius=2, **values)


@pytest.mark.rule("tcs", "27.1a", "27.1d")
def test_a_unit_sets_up_within_its_radius_at_full_strength():
    table = scene(waiting("A"), phase="setup")
    assert (table.refuses("place A at 5.08"), table.refuses("end")) == ("27.1a", "27.1a")
    assert table.refuses("lose A")
    assert (table.play("place A at 5.07", "end").place("A"), table.trait("lost", "A")) == (
        "5.07",
        0,
    )


@pytest.mark.rule("tcs", "27.1b")
def test_units_set_up_in_either_mode_mounted_or_not():
    units = waiting("A", mounted_on="H"), waiting("B"), waiting("H", "half-track")
    table = scene(*units, phase="setup").play("place A fire at 5.06", "place B H move at 5.04")
    table.play("mount B on H", "end", "end", *ALLIES_FIRST)
    assert [table.trait("mode", id) for id in "ABH"] == ["fire", "move", "move"]
    assert [table.trait("mounted_on", id) for id in "AB"] == ["", "H"]
    assert (table.place("A"), table.trait("spent", "H")) == ("5.06", "0")


@pytest.mark.rule("tcs", "27.1c")
def test_nobody_sets_up_overstacked():
    table = scene(*map(waiting, "ABCDEF"), waiting("G", "anti-tank"), phase="setup")
    assert table.play("place A B C D E F at 5.05").refuses("place G at 5.05") == "27.1c"


@pytest.mark.rule("tcs", "27.1e")
def test_starting_losses_are_spread_evenly_over_their_type_mounted_or_not():
    table = scene(
        allied("A", "5.05", battalion="I"),
        allied("B", "5.05", battalion="I", mounted_on="H"),
        allied("H", "5.05", "truck"),
        allied("MG", "5.05", "machine-gun", battalion="I"),
        formations=[formation("I", starting_losses=3, losses_from="infantry")],
        phase="setup",
    )
    table.play("lose A")
    assert [table.refuses(it) for it in ("lose A", "lose MG", "end")] == ["27.1e"] * 3
    table.play("lose B", "lose B", "end")
    assert [table.trait("lost", id) for id in ("A", "B", "MG")] == [1, 2, 0]


@pytest.mark.rule("tcs", "27.1f")
def test_no_sheet_starts_the_game_unimplemented():
    table = scene(allied("A", "5.05"), options=None, phase="setup")
    table.play("end", "sheet 1 attack with A at 5.14 rally 5.02")
    assert table.refuses("sheet 2 hasty-defense with A at 5.05 rally 5.02") == "27.1f"
    assert not table.play("end").trait("unassigned", "A")


def coming(id, **values):
    return allied(id, "arriving", entry="1.03", **values)


@pytest.mark.rule("tcs", "27.2a", "27.2c")
def test_each_reinforcement_pays_for_the_edge_hex_out_of_a_full_allowance():
    table = scene(coming("A"), coming("B"))
    assert table.refuses("enter A at 1.04") == "27.2a"
    table.play("enter A at 1.03", "move A to 1.08", "enter B at 1.03")
    table.refuses("move B to 1.09")
    assert table.play("move B to 1.08").place("B") == "1.08"


@pytest.mark.rule("tcs", "27.2a")
@pytest.mark.parametrize(
    ("units", "markers"),
    [([axis("P", "2.03")], []), ([], [("1.04", "mines")]), ([], [("1.02", "barrage", "axis 6")])],
)
def test_a_threatened_entry_shifts_up_to_ten_hexes_along_the_edge(units, markers):
    table = scene(coming("A"), *units, markers=markers)
    assert [table.refuses(f"enter A at {hex}") for hex in ("1.14", "2.08")] == ["27.2a"] * 2
    assert table.play("enter A at 1.13").place("A") == "1.13"


@pytest.mark.rule("tcs", "27.2f")
def test_reinforcements_may_come_late_and_apart_but_not_early():
    table, next_turn = (
        scene(coming("A", arrives=2), coming("B", arrives=2)),
        ("end", "end", *ALLIES_FIRST),
    )
    assert table.refuses("enter A at 1.03") == "27.2a"
    table.play(*next_turn, "enter A at 1.03", *next_turn, "enter B at 1.03")
    assert table.place("B") == "1.03"


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (allied("J", "5.05", "aircraft"), "belongs in off-map"),
        (allied("A", "arriving", entry="99.99"), "not on the map"),
        (allied("A", "5.05", mounted_on="H"), "which is not with it"),
        (allied("A", "5.05", lost=5), "belongs in eliminated"),
    ],
)
def test_a_position_that_cannot_be_played_says_why(piece, message):
    with pytest.raises(UnusableInput, match=message):
        scene(piece)
