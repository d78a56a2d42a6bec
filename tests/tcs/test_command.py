"""Chapter 6: Op Sheets. The Command Prep Rating is 3 unless a test says otherwise."""

import json

import pytest
from support.tcs import (
    MISS,
    allied,
    axis,
    field,
    formation,
    position,
    roll,
    to_action,
    to_command,
    wait,
)

from hexledger.kernel.rules import UnusableInput

MAP = field(columns=12, rows=16)
SURE = roll(66)
ATTACK = "sheet 1 attack with A at 5.14 rally 5.02"
DEFENSE = "sheet 1 prepared-defense with A at 5.05 rally 5.02"


def unit(id, hex="5.05", type="infantry", **values):
    return allied(id, hex, type, **values)


def idle(*units, **more):
    """The Allied Command Phase, with every Allied unit Unassigned."""
    units = (it | {"unassigned": True} if it["side"] == "allied" else it for it in units)
    return position(*units, **{"map": MAP, "phase": "command", **more})


def ordered(sheets, *units, **more):
    """The first Allied Command Phase, after these sheets were written before the game."""
    table = position(*units, **{"map": MAP, "phase": "setup", **more})
    return table.play("end", *sheets, "end", "end", "end")


def written(table):
    """Each Allied sheet's units, by number, with a star once it has implemented."""
    sheets = json.loads(table.trait("op_sheets", "allied:staff") or "[]")
    return {
        str(it["number"]) + "*" * it["implemented"]: " ".join(
            sorted(id for task in it["tasks"] for id in task["units"])
        )
        for it in sheets
    }


def status(table, id):
    if table.trait("unassigned", id):
        return "unassigned"
    return "preliminary" if table.trait("preliminary", id) else "assigned"


def warnings(table):
    return [it.steps[0].rule for it in table.rulings("warning")]


def tally(table):
    return int(table.rulings("weighted turns")[-1].outcome)


# Unassigned units


@pytest.mark.rule("tcs", "6.3", "6.7", "6.3a")
def test_only_the_units_on_an_implemented_sheet_may_open_fire():
    table = to_action(ordered([ATTACK], unit("A"), unit("B"), axis("P", "5.07")))
    assert table.refuses("sfa 5.07 with B") == "13.1c"
    assert table.play("sfa 5.07 with A", MISS).trait("fired", "A")


@pytest.mark.rule("tcs", "6.3a")
def test_the_unassigned_make_no_pfa_assault_or_overrun_but_artillery_fires():
    loose = {"unassigned": True}
    table = position(
        unit("T", type="armor", **loose),
        unit("U", type="armor", mode="move", **loose),
        unit("A", mode="move", **loose),
        unit("F", "5.03", "artillery", **loose),
        axis("G", "5.06", "anti-tank"),
        map=MAP,
    )
    assert table.refuses("pfa G with T") == "14.1i"
    assert table.refuses("assault A into 5.06") == "22.0j"
    assert table.refuses("overrun U through 5.06 to 5.07") == "23.0l"
    assert table.play("sfa 5.06 with F", MISS).trait("fired", "F")


@pytest.mark.rule("tcs", "6.2", "6.3a")
def test_overwatch_and_observing_need_no_orders():
    units = unit("A", unassigned=True), axis("P", "5.08", mode="move")
    table = position(*units, map=MAP, side="axis").play("move P to 5.07", "ow 5.07 with A", MISS)
    assert table.rulings("area fire")
    table = position(*units, unit("F", "off-map", "artillery"), map=MAP, phase="artillery")
    table.play("mission smoke with F at 5.10 observer A", SURE)
    assert table.trait("smoke", "5.10") == 2


@pytest.mark.rule("tcs", "6.3b")
@pytest.mark.parametrize(
    ("state", "morale"), [({}, 4), ({"unassigned": True}, 6), ({"preliminary": True}, 6)]
)
def test_the_unassigned_check_morale_two_worse(state, morale):
    table = position(unit("A"), axis("P", "5.08", **state), map=MAP)
    table.play("sfa 5.08 with A", roll(45), MISS)
    assert table.step("morale check", "morale") == morale


@pytest.mark.rule("tcs", "6.3c")
def test_the_unassigned_roam_five_hexes_from_their_rally_point_and_no_farther():
    table = position(
        unit("A", "5.06", mode="move", unassigned=True, rally="5.02"),
        axis("P", "5.09", mode="move"),
        map=MAP,
    )
    assert table.refuses("move A to 5.08") == "6.3c"
    assert table.play("move A to 5.07").place("A") == "5.07"


@pytest.mark.rule("tcs", "6.3c", "6.14")
def test_preliminary_instructions_lead_away_from_the_rally_point_but_not_toward_the_enemy():
    far = {"mode": "move", "rally": "5.01"}
    table = position(
        unit("A", "5.08", unassigned=True, **far),
        unit("B", "5.08", preliminary=True, **far),
        unit("C", "11.08", preliminary=True, **far),
        axis("P", "11.11", mode="move"),
        map=MAP,
    )
    assert table.refuses("move A to 5.09") == "6.3c"
    assert table.refuses("move C to 11.09") == "6.3c"
    assert table.play("move B to 4.08").place("B") == "4.08"


@pytest.mark.rule("tcs", "6.1")
def test_without_command_there_are_no_sheets_and_no_penalty():
    units = unit("A", unassigned=True), axis("P", "5.08", unassigned=True)
    table = position(*units, map=MAP, phase="command", options={"command": "none"})
    table.play("roll 6", "roll 1", "first")
    assert table.refuses("confer") == "6.1"
    assert table.play("sfa 5.08 with A", roll(45), MISS).step("morale check", "morale") == 4


@pytest.mark.rule("tcs", "6.4")
def test_the_scenarios_objectives_decide_the_battle():
    markers = [("5.06", "objective", 3), ("5.06", "control", "axis")]
    markers += [("9.09", "objective", 2), ("9.09", "control", "axis")]
    table = position(unit("A", mode="move"), map=MAP, markers=markers, rules={"turns": 1})
    table.play("move A to 5.06", "end", "end")
    assert (table.trait("vp_allied"), table.trait("vp_axis")) == (3, 2)
    assert table.rulings("victory")[-1].outcome == "allied"


# Writing sheets


@pytest.mark.rule("tcs", "6.5", "6.8", "6.9")
def test_a_new_sheet_controls_nobody_until_it_implements():
    table = ordered([DEFENSE], unit("A"))
    wait(table.play("sheet 2 attack with A at 5.14 rally 5.03"))
    assert written(table) == {"1*": "A", "2": "A"}
    assert (table.trait("dug_in", "A"), table.trait("rally", "A")) == (True, "5.02")
    assert to_action(table).refuses("sheet 3 move with A at 5.01 rally 5.02") == "6.8"


@pytest.mark.rule("tcs", "6.5a", "6.5b")
def test_a_sheet_keeps_its_notes_and_is_frozen_after_its_phase():
    table = wait(idle(unit("A"), unit("B")).play(ATTACK + ' notes "left of the barn"'))
    assert table.step("op sheet", "notes") == "left of the barn"
    assert table.refuses("sheet 1 attack with B at 5.14 rally 5.02") == "6.5a"


@pytest.mark.rule("tcs", "6.5c", "6.12", "6.12a")
def test_a_sheet_needs_a_rally_point_which_holds_from_implementation():
    table = idle(unit("A"))
    table.refuses("sheet 1 attack with A at 5.14")
    assert wait(table.play(ATTACK)).trait("rally", "A") == "5.05"
    assert table.play("implement 1", SURE).trait("rally", "A") == "5.02"


@pytest.mark.rule("tcs", "6.12a")
def test_a_battalion_has_one_rally_point_on_a_sheet():
    table = idle(unit("A", battalion="I"), unit("B", battalion="I"), unit("C", battalion="II"))
    assert table.play(ATTACK).refuses("sheet 1 attack with B at 5.14 rally 5.03") == "6.12a"
    assert written(table.play("sheet 1 attack with C at 5.14 rally 5.03")) == {"1": "A C"}


@pytest.mark.rule("tcs", "6.12c")
@pytest.mark.parametrize(("rally", "warned"), [("5.05", []), ("5.06", ["6.12c"])])
def test_a_rally_point_toward_the_enemy_is_flagged(rally, warned):
    table = idle(unit("A"), axis("P", "5.14"))
    assert warnings(table.play(f"sheet 1 attack with A at 5.14 rally {rally}")) == warned


@pytest.mark.rule("tcs", "6.6")
def test_a_unit_has_one_mission_on_a_sheet_which_ranks_as_its_highest():
    table, ranks = idle(*map(unit, "ABCDE")), []
    missions = "move", "hasty-defense", "attack", "prepared-defense", "move"
    for id, mission in zip("ABCDE", missions, strict=True):
        table.play(f"sheet 1 {mission} with {id} at 5.05 rally 5.02")
        ranks.append(table.step("op sheet", "type"))
    assert ranks == [*missions[:4], "prepared-defense"]
    assert table.refuses("sheet 1 attack with A at 5.14 rally 5.02") == "6.6"


@pytest.mark.rule("tcs", "6.6a", "6.6b", "6.6c", "6.16", "6.16b")
@pytest.mark.parametrize(
    ("mission", "digs"), [("prepared-defense", True), ("attack", False), ("hasty-defense", False)]
)
def test_only_a_prepared_defense_digs_in_and_lays_mines(mission, digs):
    table = wait(idle(unit("A"), unit("B")).play(f"sheet 1 {mission} with A B at 5.05 rally 5.02"))
    table.play("implement 1", SURE, *["mine 5.08 with A and B"] * digs, "end")
    assert (table.trait("dug_in", "A"), table.trait("minefield", "5.08")) == (digs, digs)
    assert status(table, "A") == "assigned"


@pytest.mark.rule("tcs", "21.1")
def test_new_mines_lie_within_four_of_both_platoons_and_five_from_the_enemy():
    table = idle(unit("A"), unit("B", "5.06"), unit("C"), axis("P", "5.13"))
    wait(table.play("sheet 1 prepared-defense with A B C at 5.05 rally 5.02"))
    table.play("implement 1", SURE)
    assert table.refuses("mine 5.09 with A and B") == "21.1"
    assert table.refuses("mine 5.01 with A and B") == "21.1"
    assert table.play("mine 5.08 with A and B").asked[1] == "command"


@pytest.mark.rule("tcs", "6.6d")
def test_a_move_avoids_the_enemy_and_leaves_its_units_as_good_as_unassigned():
    table = idle(unit("A"), axis("P", "5.08"))
    assert table.refuses("sheet 1 move with A at 5.08 5.12 rally 5.02") == "6.6d"
    assert table.refuses("sheet 1 move with A at 1.12 rally 5.02 alternate 5.08") == "6.6d"
    assert warnings(table.play("sheet 1 move with A at 5.12 rally 5.02")) == ["6.6d"]
    to_action(wait(table).play("implement 1", SURE))
    assert (status(table, "A"), table.refuses("sfa 5.08 with A")) == ("preliminary", "13.1c")


@pytest.mark.rule("tcs", "6.6e")
def test_enemy_ground_is_defended_only_as_an_attacks_objective():
    table, defense = idle(unit("A"), axis("P", "5.14")), "hasty-defense with A at 5.14 rally 5.02"
    assert table.refuses(f"sheet 2 {defense}") == "6.6e"
    assert written(table.play(ATTACK, f"sheet 2 {defense}")) == {"1": "A", "2": "A"}


@pytest.mark.rule("tcs", "6.6e", "6.3")
def test_a_defender_is_as_good_as_unassigned_until_it_arrives():
    table = ordered(["sheet 1 hasty-defense with A at 5.10 rally 5.02"], unit("A", mode="move"))
    assert status(to_action(table).play("move A to 5.07"), "A") == "preliminary"
    assert status(table.play("move A to 5.08"), "A") == "assigned"


@pytest.mark.rule("tcs", "6.6e", "6.16")
def test_a_defender_that_digs_in_short_of_its_ground_loses_its_orders_as_it_gets_up():
    sheet = "sheet 1 prepared-defense with A B at 12.01 rally 5.02"
    table = to_action(ordered([sheet], unit("A"), unit("B"), axis("P", "5.06")))
    assert table.play("mode move A").refuses("assault A into 5.06") == "22.0j"
    assert table.play("sfa 5.06 with B", MISS).trait("fired", "B")


@pytest.mark.rule("tcs", "6.7a", "6.7b")
def test_a_formations_name_lists_its_reinforcements_and_not_off_map_guns():
    ours = {"regiment": "304", "battalion": "I"}
    table = idle(
        unit("A", company="1", **ours),
        unit("R", "arriving", company="2", **ours),
        unit("F", "off-map", "artillery", **ours),
        unit("X"),
    )
    table.refuses("sheet 1 attack with F at 5.14 rally 5.02")
    table.play("sheet 1 attack with 304 at 5.14 rally 5.02")
    table.play("sheet 2 move with I/2 at 5.04 rally 5.02")
    assert written(table) == {"1": "A R", "2": "R"}


@pytest.mark.rule("tcs", "6.7c")
def test_a_unit_is_on_two_sheets_at_most_and_not_on_two_pending_of_a_type():
    table = idle(unit("A")).play(DEFENSE)
    assert table.refuses("sheet 2 prepared-defense with A at 5.04 rally 5.02") == "6.7c"
    table.play("sheet 2 hasty-defense with A at 5.04 rally 5.02")
    assert table.refuses("sheet 3 move with A at 5.04 rally 5.02") == "6.7c"


@pytest.mark.rule("tcs", "6.7c", "6.11a")
def test_a_sheet_that_has_succeeded_does_not_count_toward_the_two():
    table = ordered([ATTACK], unit("A")).play("sheet 2 attack with A at 9.14 rally 5.02")
    third = "sheet 3 move with A at 5.04 rally 5.02"
    assert table.refuses(third) == "6.7c"
    assert written(wait(table).play("succeed sheet-1", third)) == {"2": "A", "3": "A"}


# Command Prep


@pytest.mark.rule("tcs", "6.9c")
@pytest.mark.parametrize(("other", "size"), [("eliminated", 0), ("5.05", 1)])
def test_the_staff_needs_all_of_a_battalion_that_survives(other, size):
    table = idle(unit("A", battalion="I"), unit("B", other, battalion="I")).play(ATTACK)
    assert table.step("op sheet", "size") == size


@pytest.mark.rule("tcs", "6.9b", "6.9c")
def test_a_whole_tank_company_has_no_staff_and_a_weapons_battalion_no_size():
    formations = [formation("Co", has_staff=False), formation("Wpn", morale_box=False)]
    units = unit("A", type="armor", battalion="Co"), unit("W", battalion="Wpn")
    table = idle(*units, formations=formations)
    assert table.play(ATTACK).step("op sheet", "size") == 1
    assert table.play("sheet 2 move with W at 5.04 rally 5.02").step("op sheet", "size") == 0


@pytest.mark.rule("tcs", "6.9a", "6.9f")
@pytest.mark.parametrize(("rating", "short", "needs"), [(1, 56, 61), (3, 63, 64)])
def test_the_rating_picks_the_row_and_a_sheet_rolls_once_a_turn(rating, short, needs):
    table = idle(unit("A"), formations=[formation("staff", prep_rating=rating)])
    wait(table.play(DEFENSE)).play("implement 1", roll(short))
    assert (status(table, "A"), table.refuses("implement 1")) == ("unassigned", "6.9f")
    assert status(wait(table).play("implement 1", roll(needs)), "A") == "assigned"


@pytest.mark.rule("tcs", "6.9d", "6.9e", "26.1a")
@pytest.mark.parametrize(
    ("type", "mission", "more", "night", "gain"),
    [
        ("infantry", "attack", {}, False, 3),
        ("infantry", "attack", {}, True, 2),
        ("infantry", "attack", {"preliminary": True}, False, 2),
        ("armor", "attack", {}, True, 6),
        ("armor", "prepared-defense", {}, False, 3),
        ("half-track", "attack", {}, False, 3),
    ],
)
def test_the_weighted_turns_of_one_quiet_turn(type, mission, more, night, gain):
    table = idle(unit("A", type=type, **more), night=night)
    wait(table.play(f"sheet 1 {mission} with A at 5.05 rally 5.02")).play("end")
    assert tally(table) == gain


@pytest.mark.rule("tcs", "6.9d")
def test_a_sheet_gains_one_after_a_turn_under_fire_even_if_the_target_died():
    table = idle(unit("A"), unit("G", "9.05", "anti-tank"), axis("T", "9.08", "armor"))
    to_action(table.play("sheet 1 attack with A G at 5.14 rally 5.02"))
    table.play("end", "pfa G with T", roll(61), "end", "end")
    assert (table.place("G"), tally(table)) == ("eliminated", 1)
    table.play("end", "roll 6", "roll 1", "first", "end", "end", "end")
    assert tally(table) == 4


@pytest.mark.rule("tcs", "6.9d")
def test_a_sheet_gains_two_under_other_orders_and_one_after_firing():
    table = ordered([ATTACK], unit("A"), axis("P", "5.08", mode="move"))
    to_action(wait(table.play("sheet 2 move with A at 5.04 rally 5.02")))
    assert tally(table) == 2
    to_command(table.play("sfa 5.08 with A", MISS)).play("end")
    assert tally(table) == 3


# Carrying sheets out


@pytest.mark.rule("tcs", "6.10", "6.10a", "6.16d")
def test_a_new_sheet_takes_its_units_off_the_old_one_and_out_of_their_holes():
    table = ordered(["sheet 1 prepared-defense with A B at 5.05 rally 5.02"], unit("A"), unit("B"))
    wait(table.play("sheet 2 attack with A at 5.14 rally 5.02")).play("implement 2", SURE, "end")
    assert written(table) == {"1*": "B", "2*": "A"}
    assert [table.trait("dug_in", id) for id in "AB"] == [False, True]


@pytest.mark.rule("tcs", "6.0", "6.10", "6.10b", "26.1b")
@pytest.mark.parametrize(
    ("night", "hex", "warned"),
    [
        (False, "5.05", []),
        (False, "6.05", ["20.0e"]),
        (True, "3.05", []),
        (True, "4.05", ["26.1b"]),
    ],
)
def test_a_unit_may_dawdle_and_is_flagged_only_when_it_strays(night, hex, warned):
    tank = unit("A", "1.05", "armor", mode="move")
    table = ordered(["sheet 1 attack with A at 1.06 rally 1.02"], tank, night=night)
    to_action(wait(table)).play(f"move A to {hex}")
    assert (warnings(table), written(table)) == (warned, {"1*": "A"})


@pytest.mark.rule("tcs", "6.11a", "6.12b", "6.13a", "6.16d")
def test_success_comes_in_the_command_phase_and_keeps_the_rally_point():
    table = ordered(["sheet 1 prepared-defense with A B at 5.05 rally 5.02"], unit("A"), unit("B"))
    to_action(table.play("succeed A"))
    assert [status(table, id) for id in "AB"] == ["unassigned", "assigned"]
    assert (table.trait("rally", "A"), table.trait("dug_in", "A")) == ("5.02", False)
    assert table.play("confer").refuses("succeed B") == "6.11a"


@pytest.mark.rule("tcs", "6.11b", "6.11c", "6.11d", "6.5c")
def test_part_of_a_force_fails_in_its_action_phase_and_must_fall_back():
    units = (unit(id, "5.10", mode="move") for id in "AB")
    table = ordered(["sheet 1 attack with A B at 5.14 rally 5.02"], *units)
    assert table.refuses("fail A") == "6.11b"
    to_action(table).play("confer", "fail A", "end")
    assert (written(table), table.refuses("move A to 5.11")) == ({"1*": "B"}, "6.3c")
    table.play("move A to 5.09", "move B to 5.11")
    assert (table.place("A"), table.place("B")) == ("5.09", "5.11")


@pytest.mark.rule("tcs", "6.13b")
def test_scratching_a_unit_leaves_the_size():
    table = idle(unit("A", battalion="I"), unit("B", battalion="II"))
    wait(table.play("sheet 1 attack with A B at 5.14 rally 5.02"))
    table.play("scratch 1 B", "implement 1", SURE)
    assert (table.step("command prep", "size"), written(table)) == (1, {"1*": "A"})
    assert table.refuses("scratch 1 A") == "6.5"


@pytest.mark.rule("tcs", "6.13c")
def test_added_units_roll_with_their_own_size_and_the_sheets_staff_and_type():
    units = [unit(id, battalion=name) for id, name in zip("ABCDE", "12233", strict=True)]
    table = ordered([ATTACK], *units).play("add 1 move with B D at 5.10 rally 5.02")
    assert (table.step("op sheet", "size"), table.step("op sheet", "type")) == (1, "attack")
    assert status(table, "B") == "unassigned"
    assert written(wait(table).play("implement 2", SURE)) == {"1*": "A B D"}


@pytest.mark.rule("tcs", "6.13c")
def test_only_vehicles_join_a_vehicle_sheet():
    table = ordered([ATTACK], unit("A", type="armor"), unit("T", type="armor"), unit("B"))
    assert table.refuses("add 1 attack with B at 5.14 rally 5.02") == "6.13c"
    wait(table.play("add 1 attack with T at 5.14 rally 5.02")).play("end")
    assert tally(table) == 9


# Special instructions


@pytest.mark.rule("tcs", "6.14a", "6.13a", "6.12a", "6.16d")
def test_preliminary_instructions_alone_end_the_old_mission_and_move_the_rally_point():
    table = ordered([DEFENSE], unit("A"))
    wait(table.play("sheet 2 attack with A at 5.14 rally 9.02 assemble 5.08"))
    table.play("implement 2 preliminary", SURE, "end")
    assert (written(table), status(table, "A")) == ({"2": "A"}, "preliminary")
    assert (table.trait("rally", "A"), table.trait("dug_in", "A")) == ("9.02", False)


@pytest.mark.rule("tcs", "6.14a", "6.11b")
def test_failing_a_later_mission_leaves_the_sheet_that_was_assembling():
    table = idle(unit("A")).play(ATTACK + " assemble 5.08")
    wait(table.play("sheet 2 hasty-defense with A at 5.05 rally 5.02"))
    table.play("implement 1 preliminary", SURE, "implement 2", SURE)
    assert written(to_action(table).play("confer", "fail A", "end")) == {"1": "A"}


@pytest.mark.rule("tcs", "6.14a", "6.13d")
def test_units_added_to_an_assembling_sheet_roll_for_their_own_instructions():
    table = wait(idle(unit("A"), unit("B")).play(ATTACK + " assemble 5.08"))
    table.play("implement 1 preliminary", SURE)
    wait(table.play("add 1 attack with B at 5.14 rally 5.02 assemble 5.08"))
    assert status(table, "B") == "unassigned"
    assert status(table.play("implement 1 preliminary", SURE), "B") == "preliminary"


@pytest.mark.rule("tcs", "6.14b")
def test_half_may_be_in_reserve_which_makes_an_attack_of_the_sheet():
    table = idle(*map(unit, "ABC")).play("sheet 1 move with A at 5.10 rally 5.02")
    assert table.refuses("sheet 1 reserve with B C at 5.05 rally 5.02") == "6.14b"
    assert table.play("sheet 1 reserve with B at 5.05 rally 5.02").step("op sheet", "type") == (
        "attack"
    )


@pytest.mark.rule("tcs", "6.14b")
def test_a_reserve_never_digs_in_and_must_be_committed_when_it_is_over_half():
    table = ordered([DEFENSE, "sheet 1 reserve with B at 5.05 rally 5.02"], unit("A"), unit("B"))
    assert (status(table, "B"), table.trait("dug_in", "B")) == ("preliminary", False)
    assert table.play("succeed A").refuses("end") == "6.14b"
    table.refuses("commit prepared-defense with B at 5.05")
    assert table.play("commit attack with B at 5.14", "roll 1", "end").asked[0] == "axis"


@pytest.mark.rule("tcs", "6.14b", "6.14d")
def test_a_committed_group_rolls_one_die_a_turn_until_it_equals_the_rating():
    sheets = ["sheet 1 attack with A B at 5.14 rally 5.02"]
    sheets += [f"sheet 1 reserve with {id} at 5.05 rally 5.02" for id in "CD"]
    table = ordered(sheets, *map(unit, "ABCD")).play("commit attack with C D at 9.14", "roll 2")
    assert [status(table, id) for id in "CD"] == ["unassigned"] * 2
    assert table.refuses("commit move with C at 5.01") == "6.14b"
    wait(table).play("end", "roll 3")
    assert [status(table, id) for id in "CD"] == ["assigned"] * 2


@pytest.mark.rule("tcs", "6.14c")
def test_an_alternate_is_drawn_beforehand_and_there_is_no_way_back():
    sheets = [ATTACK + " alternate 12.05", "sheet 2 attack with B at 5.14 rally 5.02"]
    table = ordered(sheets, unit("A", type="armor", mode="move"), unit("B"))
    assert table.refuses("switch B") == "6.14c"
    assert table.play("switch A", "roll 3").refuses("switch A") == "6.14c"
    assert warnings(to_action(table).play("move A to 12.05")) == []


@pytest.mark.rule("tcs", "6.14d")
def test_a_rating_of_seven_has_no_reserves_or_alternates():
    table = idle(unit("A"), unit("B"), formations=[formation("staff", prep_rating=7)])
    assert table.refuses(ATTACK + " alternate 9.14") == "6.14d"
    assert table.play(ATTACK).refuses("sheet 1 reserve with B at 5.05 rally 5.02") == "6.14d"


@pytest.mark.rule("tcs", "6.15", "6.15a", "6.15b", "6.15c")
def test_a_line_entry_is_a_sentence_that_is_tallied_rolled_for_and_never_changed():
    line = 'sheet 1 attack with A rally 5.02 notes "take the village"'
    idle(unit("A")).refuses(line)
    table = idle(unit("A"), unit("B"), options={"command": "line-entry"})
    table.refuses("sheet 1 attack with A rally 5.02")
    assert wait(table.play(line)).step("op sheet", "notes") == "take the village"
    table.play("implement 1", roll(64))
    assert (tally(table), status(table, "A")) == (3, "assigned")
    assert table.refuses('sheet 1 attack with B rally 5.02 notes "or the hill"') == "6.5a"


@pytest.mark.rule("tcs", "6.16a", "6.16b", "6.16c")
def test_only_fire_mode_digs_in_and_move_mode_gives_it_up_for_good():
    sheet = "sheet 1 prepared-defense with A B C at 5.05 rally 5.02"
    table = to_action(ordered([sheet], unit("A"), unit("B", mode="move"), unit("C")))
    wait(to_command(table.play("mode fire B", "mode move C")))
    assert [table.trait("dug_in", id) for id in "ABC"] == [True, False, False]


@pytest.mark.rule("tcs", "6.13e", "27.2b", "27.2d", "27.2e")
def test_reinforcements_enter_only_under_orders():
    coming = (unit(id, "arriving", entry="1.05") for id in "ABC")
    table = ordered([ATTACK], *coming).play("sheet 2 attack with B at 5.14 rally 1.05")
    to_action(table.play("sheet 3 attack with C at 5.14 rally 1.05 assemble 3.05"))
    assert [table.refuses(f"enter {id} at 1.05") for id in "BC"] == ["27.2b"] * 2
    to_command(table.play("enter A at 1.05"))
    to_action(table.play("implement 2", SURE, "implement 3 preliminary", SURE))
    table.play("enter B at 1.05", "enter C at 1.05")
    assert {table.place(id) for id in "ABC"} == {"1.05"}


def test_a_position_whose_sheet_names_a_stranger_is_refused_by_name():
    task = {"mission": "attack", "units": ["A", "Z"], "route": ["44.44"]}
    staff = formation(
        "staff", op_sheets=json.dumps([{"number": 1, "tasks": [task], "rank": "attack"}])
    )
    with pytest.raises(UnusableInput, match=r"(?s)sheet 1 names Z, which is no Allied.*44\.44"):
        position(allied("A", "5.05"), formations=[staff])


@pytest.mark.rule("tcs", "6.9e", "6.13c")
def test_a_sheet_is_a_vehicle_sheet_once_its_infantry_are_scratched():
    table = idle(unit("A"), allied("T", "5.05", "armor", unassigned=True))
    wait(table.play("sheet 1 attack with A T at 5.14 rally 5.02", "scratch 1 A"))
    assert table.refuses("add 1 attack with A at 5.14 rally 5.02") == "6.13c"
    assert table.play("implement 1", MISS).step("weighted turns", "tally") == 9
