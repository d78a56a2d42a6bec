"""Chapters 12, 14 and 16."""

import pytest
from support.tcs import MISS, allied, axis, roll
from support.tcs_fire import HOME, duel, fire, hold, out, position, shifts, working

MOVING = {"mode": "move"}
FAIL, KILL, BACKFIRE = "roll 2 2", "roll 6 6", "roll 1 2"


def pfa(range, target="armor", **more):
    return fire(duel(range, "armor", target, **more), "pfa X with A")


@pytest.mark.rule("tcs", "12.0")
@pytest.mark.parametrize(("steps", "column"), [(1, "4"), (2, "7-8"), (3, "11-13"), (6, "21-25")])
def test_the_column_is_found_by_steps_and_not_by_strength(steps, column):
    found = pfa(6, ours={"steps": steps, "fire": 5}, theirs={"defense": 5})
    assert (found["starting column"], found["column"]) == (column, column)


@pytest.mark.rule("tcs", "12.1a")
def test_the_best_cover_and_the_worst_posture_of_the_targets_count():
    targets = axis("X", out(6), "armor", dug_in=True), axis("Y", out(6), "armor", **MOVING)
    table = position(allied("A", HOME, "armor"), *targets, hexsides=[(out(5), out(6), "wall")])
    assert shifts(fire(table, "pfa X Y with A")) == {"terrain and posture": -1}


@pytest.mark.rule("tcs", "12.1b", "12.2g")
def test_each_band_shifts_over_every_column():
    assert [pfa(it)["column"] for it in (3, 5, 6)] == ["11-13", "7-8", "4"]
    seen = {"theirs": {"fired": True}}
    assert pfa(10, **seen)["column"] == "4"
    assert duel(11, "armor", "armor", **seen).refuses("pfa X with A") == "12.1b"


@pytest.mark.rule("tcs", "12.1b", "12.1c", "12.2b", "14.1b")
def test_the_worst_range_and_weakest_gun_meet_the_best_armor():
    firers = allied("A", HOME, "armor", fire=6), allied("B", out(4), "armor", fire=4)
    targets = axis("X", out(5), "armor", defense=2), axis("Y", out(5), "armor", defense=3)
    steps = fire(position(*firers, *targets), "pfa X Y with A B")
    assert (steps["steps firing"], shifts(steps)) == (2, {"range": 3, "differential": 1})
    steps = fire(position(*firers, *targets), "pfa X with B")
    assert (steps["steps firing"], shifts(steps)) == (1, {"range": 5, "differential": 2})


@pytest.mark.rule("tcs", "12.1c")
def test_the_differential_table():
    row = {1: 3, 2: 3, 3: 2, 4: 1, 5: 0, 6: -2, 7: -4, 8: -8, 9: -12}
    gun = {"ours": {"fire": 5}}
    assert {it: pfa(2, theirs={"defense": it}, **gun)["shift: differential"] for it in row} == row
    assert duel(2, "armor", "armor", theirs={"defense": 8}).refuses("pfa X with A") == "12.1c"


@pytest.mark.rule("tcs", "12.1d")
def test_cross_fire_night_and_smoke_shift_a_point_fire_too():
    firers = allied("A", "10.12", "armor"), allied("B", "10.08", "armor")
    smoke = [("10.10", "mortar_smoke", "axis")]
    table = position(*firers, axis("X", "10.10", "armor"), night=True, markers=smoke)
    expected = {"range": 5, "cross fire": 4, "night": -2, "target in smoke": -1}
    assert shifts(fire(table, "pfa X with A B")) == expected


@pytest.mark.rule("tcs", "12.2a", "12.2e", "15.3e")
def test_the_armored_cars_are_picked_out_from_beside_a_panther():
    targets = axis("CARS", out(2), "recon", steps=3), axis("P", out(2), "armor", defense=4)
    table = position(allied("A", HOME, "armor"), *targets)
    steps = fire(table, "pfa CARS with A", 66)
    assert (steps["differential"], steps["result"]) == (2, "4 steps")
    assert (table.place("CARS"), table.trait("lost", "P")) == ("eliminated", 0)


@pytest.mark.rule("tcs", "12.2c")
def test_a_towed_gun_is_shot_without_its_truck():
    train = axis("H", out(2), "truck", **MOVING), axis("G", out(2), "anti-tank", mounted_on="H")
    table = position(allied("A", HOME, "armor"), *train).play("pfa G with A", roll(66))
    assert (table.place("G"), table.trait("lost", "H")) == ("eliminated", 0)


@pytest.mark.rule("tcs", "12.2d")
def test_a_gun_defends_at_nought_whatever_is_printed():
    assert pfa(2, "anti-tank", theirs={"defense": 3, "morale": 3})["differential"] == 3


@pytest.mark.rule("tcs", "12.2f")
@pytest.mark.parametrize(("d66", "lost"), [(21, 0), (31, 1)])
def test_point_fire_brings_no_morale_check(d66, lost):
    table = duel(2, "armor", "artillery").play("pfa X with A", roll(d66))
    assert table.rulings("point fire")[-1].outcome == ("1 step" if lost else "no effect")
    assert (table.trait("lost", "X"), table.asked[1]) == (lost, "overwatch")


@pytest.mark.rule("tcs", "14.1a")
def test_a_tank_is_spotted_for_a_pfa_at_eight_and_not_at_nine():
    assert pfa(8)["spotting range"] == 8
    assert duel(9, "armor", "armor").refuses("pfa X with A") == "14.1a"


@pytest.mark.rule("tcs", "9.1a", "14.1c", "14.1d", "14.1h")
def test_a_gun_has_three_pfas_and_no_marker_and_a_hex_may_take_more():
    guns = [allied(id, HOME, "anti-tank") for id in "AB"]
    table = position(*guns, axis("X", out(6), "armor", **MOVING))
    for _ in range(3):
        hold(table.play("pfa X with A", MISS))
    assert (table.refuses("pfa X with A"), table.trait("fired", "A")) == ("14.1c", False)
    assert len(table.play("pfa X with B", MISS).rulings("point fire")) == 4


@pytest.mark.rule("tcs", "14.1c", "14.1d")
def test_after_a_pfa_a_gun_does_not_move_and_still_watches():
    table = hold(duel(6, "anti-tank", "armor", theirs=MOVING).play("pfa X with A", MISS))
    assert table.refuses("mode move A") == "14.1c"
    assert table.play("end", "move X to 5.07").asked[:2] == ("allied", "overwatch")


@pytest.mark.rule("tcs", "14.1e", "15.2d")
def test_a_pfa_gives_one_trigger_that_shows_the_hidden_gun():
    guns = allied("A", HOME, "anti-tank"), allied("B", "6.02", "anti-tank")
    table = position(*guns, axis("X", out(6), "armor")).play("pfa X with A B", MISS)
    assert table.asked == ("axis", "overwatch", "5.02 6.02")
    table.play("ow-point B with X", MISS)
    assert (table.step("fire overwatch", "spotting range"), table.asked[1]) == (12, "action")


@pytest.mark.rule("tcs", "14.1f", "14.1g")
def test_a_tank_moves_halts_and_fires_in_its_three_impulses():
    table = duel(8, "armor", "truck", ours=MOVING).play("move A to 5.06", "mode fire A")
    assert table.play("pfa X with A", MISS).refuses("pfa X with A") == "14.1f"
    table = duel(8, "armor", "truck").play(
        "pfa X with A", MISS, "pfa X with A", MISS, "mode move A"
    )
    assert table.refuses("move A to 5.07") == "20.2b"
    assert table.play("move A to 5.06").place("A") == "5.06"


@pytest.mark.rule("tcs", "14.1g")
def test_a_gun_that_has_just_deployed_makes_no_pfa():
    table = duel(2, "anti-tank", "armor", ours=MOVING).play("mode fire A")
    assert table.refuses("pfa X with A") == "14.1g"


@pytest.mark.rule("tcs", "14.1i")
def test_the_unassigned_paralyzed_and_fired_make_no_pfa_and_the_suppressed_do():
    for marker in ("unassigned", "paralyzed", "fired"):
        assert duel(2, "anti-tank", "armor", ours={marker: True}).refuses("pfa X with A") == "14.1i"
    table = duel(2, "anti-tank", "armor", ours={"suppressed": True})
    assert fire(table, "pfa X with A")["shift: firer pinned"] == -2


@pytest.mark.rule("tcs", "16.0")
@pytest.mark.parametrize(("dice", "place"), [("roll 3 4", out(1)), ("roll 4 4", "eliminated")])
def test_an_at_roll_into_a_village_needs_eight(dice, place):
    table = duel(1, target="armor", cover="village").play("at-roll X with A", dice)
    assert table.place("X") == place


@pytest.mark.rule("tcs", "16.0")
def test_the_at_roll_table_takes_no_notice_of_a_wall():
    walled = duel(1, target="armor", hexsides=[(HOME, out(1), "wall")])
    steps = working(walled.play("at-roll X with A", FAIL), "AT roll")
    assert steps == working(duel(1, target="armor").play("at-roll X with A", FAIL), "AT roll")
    assert walled.rulings("AT roll")[-1].stand_ins == ("charts/at-roll", "charts/terrain")


@pytest.mark.rule("tcs", "16.0", "16.1c")
def test_fewer_rolls_may_be_made_and_spread_over_the_targets():
    tanks = [axis(id, out(1), "armor", steps=3) for id in "XY"]
    table = position(allied("A", HOME), *tanks)
    assert table.refuses("at-roll X Y with A each 0") == "16.0"
    table.play("at-roll X Y with A each 1", FAIL, KILL)
    assert (table.trait("lost", "X"), table.trait("lost", "Y"), table.asked[1]) == (0, 1, "action")


@pytest.mark.rule("tcs", "16.1a")
@pytest.mark.parametrize(
    ("type", "values", "rule"),
    [
        ("machine-gun", {}, "16.1a"),
        ("infantry", MOVING, "9.1c"),
        ("infantry", {"paralyzed": True}, "13.1f"),
        ("infantry", {"mounted_on": "H"}, "16.1a"),
    ],
)
def test_only_dismounted_infantry_in_fire_mode_makes_at_rolls(type, values, rule):
    units = allied("A", HOME, type, **values), allied("H", HOME, "truck", **MOVING)
    assert position(*units, axis("X", out(1), "armor")).refuses("at-roll X with A") == rule


@pytest.mark.rule("tcs", "16.1a")
def test_the_suppressed_make_at_rolls_and_in_an_assault_the_moving_and_paralyzed():
    table = duel(1, target="armor", cover="village", ours={"suppressed": True})
    assert table.play("at-roll X with A", KILL).place("X") == "eliminated"
    table = hold(duel(1, target="armor", ours=MOVING).play("assault A into 5.03"))
    assert table.play("fire-roll X with A", KILL).rulings("AT roll")[-1].outcome == "1 step"
    table = duel(1, "armor", ours=MOVING, theirs={"paralyzed": True})
    table.play("assault A into 5.03", MISS, "fire-roll A with X", KILL)
    assert table.place("A") == "eliminated"


@pytest.mark.rule("tcs", "16.1d")
def test_at_rolls_reach_one_hex():
    table = duel(2, target="truck")
    assert table.refuses("at-roll X with A") == "16.1d"
    assert table.refuses("sfa 5.04 with A at-roll X") == "16.1d"


@pytest.mark.rule("tcs", "16.1e")
def test_a_natural_three_kills_the_step_that_rolled_it_and_brings_no_check():
    smoke = [(out(1), "mortar_smoke", "allied")]
    table = duel(1, target="armor", theirs={"steps": 2}, markers=smoke)
    table.play("at-roll X with A", BACKFIRE, FAIL)
    assert (table.trait("lost", "A"), table.asked[1]) == (1, "action")


def escorted_tank(**values):
    targets = axis("G", out(1), "anti-tank"), axis("T", out(1), "armor")
    return position(allied("A", HOME, **values), *targets)


@pytest.mark.rule("tcs", "16.1b", "16.1f")
def test_at_rolls_go_with_an_sfa_before_or_after_its_area_fire():
    after = escorted_tank().play("sfa 5.03 with A at-roll T", MISS, KILL)
    before = escorted_tank().play("sfa 5.03 with A at-roll T first", KILL, MISS)
    assert after.place("T") == before.place("T") == "eliminated"
    assert [it.step("area fire", "column") for it in (after, before)] == ["7-8", "11-13"]
    assert after.trait("fired", "A")


def test_a_platoon_that_dies_in_its_at_rolls_makes_no_area_fire():
    table = escorted_tank(lost=4).play("sfa 5.03 with A at-roll T first", BACKFIRE)
    assert (table.place("A"), table.asked[1]) == ("eliminated", "action")


@pytest.mark.rule("tcs", "16.1g", "16.1h")
def test_after_at_rolls_alone_a_platoon_fires_no_sfa_draws_no_fire_and_still_watches():
    table = escorted_tank().play("at-roll T with A", FAIL)
    assert (table.asked[1], table.refuses("sfa 5.03 with A")) == ("action", "16.1g")
    table.play("end", "mode move T", "move T to 6.02")
    assert table.asked == ("allied", "overwatch", "6.02")
