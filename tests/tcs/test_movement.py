"""Chapters 20 and 21. Men have 6 MP, tanks 12 and trucks 18. Terrain costs are the stand-in's."""

import pytest
from support.tcs import MISS, allied, roll
from support.tcs_close import (
    CHECK,
    STEADY,
    SUPPRESSED,
    columns,
    foe,
    go,
    mover,
    places,
    scene,
    state,
)

MINES = [("5.03", "minefield")]
ROAD = [("5.02", "5.03", "road")]


def tank(id="T", **values):
    return mover(id, "armor", **values)


def cost(type="infantry", order="move A to 5.03", **map):
    return scene(mover(type=type), **map).play(order).trait("spent", "A")


@pytest.mark.rule("tcs", "20.0")
@pytest.mark.parametrize(("then", "end"), [([STEADY, "continue"], "5.04"), ([SUPPRESSED], "5.03")])
def test_a_move_waits_for_overwatch_and_goes_on_if_it_can(then, end):
    table = scene(mover(), foe(hex="5.06")).play("move A to 5.04")
    assert (table.place("A"), table.asked[1]) == ("5.03", "overwatch")
    assert go(table, "ow 5.03 with X", CHECK, *then).place("A") == end


@pytest.mark.rule("tcs", "20.0a")
def test_only_move_mode_moves_and_a_mover_fires_no_sfa():
    table = scene(mover(), allied("B", "5.02"), foe(suppressed=True))
    assert table.refuses("move B to 5.03") == "20.0a"
    assert table.play("move A to 5.03", "mode fire A").refuses("sfa 5.05 with A") == "13.1b"


@pytest.mark.rule("tcs", "20.0b")
def test_a_stack_neither_splits_nor_grows_and_is_done_when_another_sets_off():
    table = scene(mover(), mover("B"), mover("C", hex="5.03")).play("move A B to 5.03")
    assert [table.refuses(f"move {it} to 5.04") for it in ("A", "A B C")] == ["20.0b"] * 2
    assert table.play("move A B to 5.04", "move C to 5.02").refuses("move A B to 5.05") == "20.0b"


@pytest.mark.rule("tcs", "20.0b")
def test_a_retreat_in_place_of_a_move_ends_the_move_before_it():
    table = scene(mover(), mover("B", hex="5.08"), hexes={"5.09": "woods"}).play("move A to 5.03")
    table.play("syr from 5.08", "retreat to 5.09", "halt")
    assert table.refuses("move A to 5.04") == "20.0b"


@pytest.mark.rule("tcs", "20.0c", "20.0d")
def test_each_unit_has_its_own_allowance_afresh_each_turn():
    table = scene(mover(), mover("B", movement=9), options={"command": "none"})
    assert table.refuses("move A B to 5.09") == "20.0c"
    table.play("move A to 5.03", "end", "end", "roll 6", "roll 1", "first")
    assert table.refuses("move A to 5.10") == "20.0c"
    assert table.play("move A to 5.09").place("A") == "5.09"


@pytest.mark.rule("tcs", "20.0c")
def test_the_whole_allowance_buys_one_hex_at_any_price():
    table = scene(mover(movement=2), allied("B", "5.02", movement=2), hexes={"5.03": "marsh"})
    assert table.play("mode move B").refuses("move B to 5.03") == "20.0c"
    assert table.play("move A to 5.03").refuses("move A to 5.04") == "20.0c"
    assert "minimum-move" in table.rulings("move")[-1].readings


@pytest.mark.rule("tcs", "20.0e")
@pytest.mark.parametrize(("hex", "strays"), [("5.07", False), ("5.15", True)])
def test_a_move_far_from_its_sheet_is_noted_for_the_referee(hex, strays):
    table = scene(mover(hex="5.05", movement=12), phase="setup", time=820)
    table.play("end", "sheet 1 attack with A at 5.07 rally 5.05", *["end"] * 5)
    table.play("roll 6", "roll 1", "first", f"move A to {hex}")
    assert bool(table.rulings("warning")) is strays


@pytest.mark.rule("tcs", "20.0f", "24.3d")
def test_a_tow_only_unit_has_two_points_and_none_to_walk_with():
    heavy = allied("M", "5.02", "mortar", traction="tow-only")
    table = scene(heavy, mover("L", "mortar"), mover("TR", "truck")).play("mode move M")
    assert (table.trait("spent", "M"), table.refuses("move M to 5.03")) == ("1", "20.0f")
    assert table.play("mount M on TR").trait("spent", "M") == "2"
    assert table.play("move L to 5.03").place("L") == "5.03"


@pytest.mark.rule("tcs", "20.0g")
def test_a_move_cannot_enter_an_enemy_hex():
    assert scene(mover(), foe(hex="5.03")).refuses("move A to 5.03") == "20.0g"


@pytest.mark.rule("tcs", "20.0h")
def test_tanks_that_met_during_the_phase_do_not_attack_together():
    table = scene(tank(hex="5.03"), tank("U", hex="5.04"), foe(suppressed=True))
    table.play("move T to 5.04")
    orders = "assault T U into 5.05", "overrun T U through 5.05 to 5.06"
    assert [table.refuses(it) for it in orders] == ["20.0h"] * 2


@pytest.mark.rule("tcs", "20.0h")
def test_nor_do_a_half_track_and_the_men_that_it_has_picked_up():
    table = scene(mover("HT", "half-track", "5.03"), mover(hex="5.04"), foe(suppressed=True))
    table.play("move HT to 5.04", "mount A on HT")
    assert table.refuses("assault HT into 5.05") == "20.0h"


@pytest.mark.rule("tcs", "20.1", "20.1g", "20.1i")
def test_the_dearest_terrain_in_a_hex_is_added_to_its_hexside():
    hexes = {"5.03": {"terrain": "building", "features": "woods"}}
    assert cost(hexes=hexes) == "2"
    assert cost("armor", hexes=hexes, hexsides=[("5.02", "5.03", "stream")]) == "5"


@pytest.mark.rule("tcs", "20.1a", "20.1h")
def test_only_what_the_chart_lists_costs_anything():
    assert (
        cost(hexes={"5.03": {"features": "bottleneck"}}, markers=[("5.03", "objective", 1)]) == "1"
    )
    with pytest.raises(Exception, match="slow-go"):
        scene(hexes={"5.03": "slow-go"})


@pytest.mark.rule("tcs", "20.1b")
@pytest.mark.parametrize(
    ("here", "there", "points"),
    [(10, 20, "2"), (20, 30, "1"), (20, 10, "1"), (30, 20, "2"), (10, 50, "3")],
)
def test_a_contour_through_the_dot_entered_costs_and_one_through_the_dot_left_does_not(
    here, there, points
):
    assert cost(hexes={"5.02": {"elevation": here}, "5.03": {"elevation": there}}) == points


@pytest.mark.rule("tcs", "20.1c", "20.1e")
@pytest.mark.parametrize("slope", [{"elevation": 40}, {"features": "steep"}])
@pytest.mark.parametrize(("type", "values"), [("armor", {}), ("anti-tank", {"movement": 2})])
def test_vehicles_and_guns_take_two_contours_only_by_road(slope, type, values):
    table = scene(mover(type=type, **values), hexes={"5.03": slope}, hexsides=ROAD)
    assert table.refuses("move A off-road to 5.03") == "20.1c"
    assert table.play("move A to 5.03").place("A") == "5.03"


@pytest.mark.rule("tcs", "20.1d", "21.3d")
@pytest.mark.parametrize(
    ("map", "triggers"),
    [
        ({"hexsides": ROAD}, 1),
        ({"hexsides": [("5.02", "5.03", "bridge")]}, 2),
        ({"markers": [*MINES, ("5.03", "breach")]}, 2),
    ],
)
def test_the_same_stack_may_fire_twice_at_a_bottleneck(map, triggers):
    table = scene(mover(), foe(hex="5.06"), **map).play("move A to 5.03")
    assert table.play(*["ow 5.03 with X", MISS] * triggers).asked[1] == "action"


@pytest.mark.rule("tcs", "20.1e")
@pytest.mark.parametrize(("how", "points", "column"), [("", "1", "9-10"), ("off-road", "2", "6")])
def test_a_road_is_cheap_and_exposed(how, points, column):
    table = scene(mover(), foe(hex="5.06"), hexes={"5.03": {"elevation": 20}}, hexsides=ROAD)
    table.play(f"move A {how} to 5.03", "ow 5.03 with X", MISS)
    assert (table.trait("spent", "A"), columns(table)) == (points, [column])


@pytest.mark.rule("tcs", "20.1f")
def test_prohibited_ground_is_crossed_only_by_road():
    river = [("5.02", "5.03", "river"), ("5.02", "5.01", "river"), ("5.02", "5.01", "bridge")]
    table = scene(tank(), hexes={"6.02": "marsh"}, hexsides=river)
    assert [table.refuses(f"move T to {it}") for it in ("5.03", "6.02")] == ["20.1f"] * 2
    assert table.play("move T to 5.01").place("T") == "5.01"


# Impulses


@pytest.mark.rule("tcs", "20.2a", "20.2b")
def test_a_tank_comes_back_for_three_impulses_and_the_last_has_the_fractions():
    table = scene(tank(movement=8), mover(), mover("B"))
    table.play("move T to 5.04", "move A to 5.01", "move T to 5.06", "move B to 5.01")
    assert table.refuses("move T to 5.11") == "20.2b"
    assert table.play("move T to 5.10").refuses("mode fire T") == "20.2d"


@pytest.mark.rule("tcs", "20.2a")
def test_a_truck_has_no_impulses_and_nor_has_a_tank_that_fired_an_sfa():
    table = scene(
        mover("TR", "truck"), mover(), allied("T", "5.02", "armor", fire=9), foe(suppressed=True)
    )
    assert table.play("move TR to 5.01", "move A to 5.01").refuses("move TR to 5.02") == "20.0b"
    assert go(table, "sfa 5.05 with T", MISS).refuses("mode move T") == "4.1c"


@pytest.mark.rule("tcs", "20.2b", "20.2d")
def test_a_tank_moves_deploys_and_fires_once():
    table = scene(allied("T", "5.02", "armor"), foe(type="truck", hex="5.08"))
    table.play("mode move T", "move T to 5.06", "mode fire T", "pfa X with T", MISS)
    assert table.refuses("pfa X with T") == "14.1f"


@pytest.mark.rule("tcs", "20.2c")
@pytest.mark.parametrize(("hex", "impulses"), [("5.04", 1), ("5.07", 2), ("5.08", 3)])
def test_two_impulses_of_an_allowance_of_eight_are_worth_five(hex, impulses):
    assert scene(tank(movement=8)).play(f"move T to {hex}").trait("impulses", "T") == impulses


@pytest.mark.rule("tcs", "20.2e")
def test_a_tank_has_either_impulses_or_men_walking_beside_it():
    table = scene(tank(), mover(hex="5.03")).play("move T to 5.03")
    assert table.refuses("move T A to 5.04") == "20.2e"
    table = scene(tank(), mover(), mover("B")).play("move T A to 5.03", "move B to 5.01")
    assert table.refuses("move T to 5.04") == "20.0b"


@pytest.mark.rule("tcs", "20.2f")
def test_a_new_stack_has_used_as_many_impulses_as_its_busiest_tank():
    table = scene(tank(), tank("U", hex="5.10")).play("move T to 5.10")
    assert table.refuses("move T U to 5.15") == "20.2b"
    assert table.play("move T U to 5.14").trait("impulses", "U") == 3


# Minefields


@pytest.mark.rule("tcs", "21.0a", "21.0b", "21.2")
@pytest.mark.parametrize("side", ["allied", "axis"])
@pytest.mark.parametrize(("ids", "column"), [("A", "17-20"), ("A B", "33-40")])
def test_mines_cost_two_points_and_attack_either_side_at_18_shifted_only_for_stacking(
    side, ids, column
):
    units = (mover(id) | {"side": side} for id in "AB")
    table = scene(*units, hexes={"5.03": "village"}, markers=MINES, side=side)
    table.play(f"move {ids} to 5.03", MISS, *[STEADY] * (column == "33-40"))
    assert (columns(table, "minefield"), table.trait("spent", "A")) == ([column], "3")


@pytest.mark.rule("tcs", "21.0b")
def test_each_vehicle_step_dies_on_eight():
    table = scene(tank(steps=3), markers=MINES)
    assert table.play("move T to 5.03", "roll 4 4", "roll 3 4", "roll 6 6").trait("lost", "T") == 2


@pytest.mark.rule("tcs", "21.0c")
def test_mines_spare_those_who_stay_or_leave():
    table = scene(mover(), mover("B", hex="5.03"), markers=MINES)
    table.play("move A to 5.03", roll(15), SUPPRESSED, "move B to 5.04")
    assert ([state(table, id) for id in "AB"], table.asked[1]) == (["suppressed", "good"], "action")


@pytest.mark.rule("tcs", "21.0d")
def test_there_are_no_dummy_minefields():
    with pytest.raises(Exception, match="dummy"):
        scene(markers=[("5.03", "minefield", "dummy")])


@pytest.mark.rule("tcs", "21.2")
def test_overwatch_and_shells_come_before_the_mines():
    table = scene(mover(), foe(hex="5.06"), markers=[*MINES, ("6.03", "barrage", "axis 4")])
    table.play("move A to 5.03", "ow 5.03 with X", MISS, MISS)
    assert (len(table.rulings("barrage")), table.rulings("minefield")) == (1, [])
    assert columns(table.play(MISS), "minefield") == ["17-20"]


@pytest.mark.rule("tcs", "21.3", "21.3a")
def test_only_fresh_dismounted_infantry_beside_an_empty_minefield_may_breach_it():
    units = (
        *(mover("G", "machine-gun"), mover("TR", "truck"), mover("P", mounted_on="TR")),
        *(
            mover("FAR", hex="5.01"),
            mover("LATE", hex="5.01"),
            mover(),
            foe(hex="6.02", suppressed=True),
        ),
    )
    table = scene(*units, markers=[*MINES, ("6.02", "minefield")]).play("move LATE to 5.02")
    refusals = [table.refuses(f"breach 5.03 with {id}") for id in ("G", "P", "FAR", "LATE")]
    assert [*refusals, table.refuses("breach 6.02 with A")] == ["21.3a"] * 3 + ["21.3"] * 2
    assert table.play("breach 5.03 with A", MISS).refuses("move A to 5.04") == "21.3"


@pytest.mark.rule("tcs", "21.3b", "21.3c")
@pytest.mark.parametrize(("morale", "is_made"), [(STEADY, True), (SUPPRESSED, False)])
def test_a_breach_draws_overwatch_and_is_made_by_those_who_keep_their_nerve(morale, is_made):
    table = scene(allied("A", "5.02"), foe(hex="5.06"), markers=MINES).play("breach 5.03 with A")
    assert (places(table, "A"), table.trait("mode", "A"), table.asked[1]) == (
        ["5.03"],
        "fire",
        "overwatch",
    )
    table.play("hold", CHECK, morale)
    assert (columns(table, "minefield"), table.trait("breach", "5.03")) == (["9-10"], is_made)


@pytest.mark.rule("tcs", "6.3c")
def test_an_unassigned_unit_does_not_breach_its_way_from_its_rally_point():
    table = scene(allied("A", "5.04", unassigned=True, rally="5.12"), markers=MINES)
    assert table.refuses("breach 5.03 with A") == "6.3c"


@pytest.mark.rule("tcs", "5.2b", "20.0g")
def test_no_move_passes_through_the_enemy():
    assert scene(mover(hex="5.04"), foe()).refuses("move A to 5.05 5.06") == "20.0g"


@pytest.mark.rule("tcs", "19.1c")
def test_smoke_costs_its_point_on_a_road_too():
    more = {"hexsides": [("5.02", "5.03", "road")], "markers": [("5.03", "mortar_smoke", "axis")]}
    assert scene(mover(), **more).play("move A to 5.03").trait("spent", "A") == "2"


@pytest.mark.rule("tcs", "24.2a")
@pytest.mark.parametrize(("steps", "carriers"), [(2, 1), (3, 2)])
def test_integrated_carriers_are_two_steps_from_three_steps_of_men(steps, carriers):
    driving = foe(steps=steps, carrier_movement=12, motorized=True)
    table = scene(allied("A", "5.02"), driving).play("sfa 5.05 with A", MISS)
    assert table.step("area fire", "steps in the hex") == carriers


# Riders and impulses. A tank has 12 MP, in impulses of 4, and loading or unloading costs it 3.


def tanks_with_riders(*others, mounted=True):
    riders = [
        mover(id, "machine-gun", **{"mounted_on": tank} if mounted else {})
        for id, tank in ("AT", "BU")
    ]
    return scene(mover("T", "armor"), mover("U", "armor"), *riders, *others)


@pytest.mark.rule("tcs", "20.2c", "24.1b")
def test_each_tank_of_a_moving_stack_unloads_with_the_points_that_it_has_left():
    table = tanks_with_riders().play("move T U to 5.11", "dismount A", "dismount B")
    assert [table.trait("spent", id) for id in "TU"] == ["12", "12"]
    table = tanks_with_riders().play("move T U to 5.07", "dismount A", "dismount B")
    assert table.refuses("move T U to 5.12") == "20.2b"
    assert places(table.play("move T U to 5.11"), "T", "U", "A") == ["5.11", "5.11", "5.07"]


@pytest.mark.rule("tcs", "20.2c", "24.1b")
def test_tanks_that_load_one_by_one_set_off_together_with_nine_points():
    table = tanks_with_riders(mounted=False).play("mount A on T", "mount B on U")
    assert table.refuses("move T U to 5.12") == "20.2b"
    assert places(table.play("move T U to 5.11"), "A", "B") == ["5.11", "5.11"]


@pytest.mark.rule("tcs", "20.2a", "24.1b")
def test_tanks_that_come_back_for_two_impulses_load_and_move_five_more():
    table = tanks_with_riders(mounted=False).play("move T U to 5.03", "move A B to 5.03")
    table.play("mount A on T", "mount B on U")
    assert table.refuses("move T U to 5.09") == "20.2b"
    assert places(table.play("move T U to 5.08"), "A", "B") == ["5.08", "5.08"]


@pytest.mark.rule("tcs", "20.2a", "20.2e")
def test_a_tank_that_has_only_loaded_may_still_give_up_its_impulses_to_move_with_others():
    table = tanks_with_riders(mover("H", "half-track"), mounted=False).play("mount A on T")
    assert table.refuses("move T H to 5.12") == "20.0c"
    table.play("move T H to 5.04", "move U to 5.03")
    assert (table.place("A"), table.refuses("move T to 5.05")) == ("5.04", "20.0b")


@pytest.mark.rule("tcs", "15.3i", "20.2c")
def test_a_gun_fires_again_when_unloading_has_taken_a_tank_into_its_next_impulse():
    rider, gun = mover("A", "machine-gun", mounted_on="T"), foe("AT", "anti-tank", "6.08")
    table = scene(mover("T", "armor"), rider, gun)
    table.play("move T to 5.04", "ow-point T with AT", MISS, "continue")
    table.play("dismount A", "move T to 5.05")
    assert table.asked == ("axis", "overwatch", "5.05")


@pytest.mark.rule("tcs", "17.5f", "24.2a")
def test_integrated_carriers_flee_at_will_with_their_pinned_passengers_as_trucks_do():
    driving = {"carrier_movement": 18, "motorized": True, "paralyzed": True}
    table = scene(mover("A", **driving)).play("syr from 5.02")
    table.play(*(f"retreat to 5.{row:02}" for row in range(3, 9)))
    assert (table.place("A"), table.trait("paralyzed", "A")) == ("5.08", True)
    table = scene(mover("A", hex="5.04"), foe(**driving)).play("assault A into 5.05", "flee")
    assert table.place("X") == "5.06"


@pytest.mark.rule("tcs", "20.0b", "20.0h")
@pytest.mark.parametrize("order", ["move H A to 6.04", "assault H A into 5.05"])
def test_a_carrier_goes_on_with_the_men_that_it_has_set_down(order):
    table = scene(mover("H", "half-track"), mover(mounted_on="H"), foe(suppressed=True))
    table.play("move H to 5.04", "dismount A", order)
    assert places(table, "H", "A") == [order[-4:]] * 2


@pytest.mark.rule("tcs", "20.0b")
def test_a_carrier_is_not_joined_by_the_men_that_another_has_set_down():
    table = scene(mover("H", "half-track"), mover("K", "half-track"), mover(mounted_on="K"))
    table.play("move K to 5.04", "dismount A", "move H to 5.04")
    assert table.refuses("move H A to 5.05") == "20.0b"


@pytest.mark.rule("tcs", "20.2a", "20.2e")
def test_tanks_that_forgo_their_impulses_assault_beside_the_riders_that_they_brought():
    def brought(order):
        return tanks_with_riders(foe(suppressed=True)).play(order, "dismount A", "dismount B")

    assert brought("move T U to 5.04").refuses("assault T U A B into 5.05") == "20.2e"
    table = brought("move T U no-impulses to 5.04").play("assault T U A B into 5.05")
    assert places(table, *"TUAB") == ["5.05"] * 4


@pytest.mark.rule("tcs", "20.2a", "20.2e")
def test_the_choice_of_impulses_holds_for_the_phase():
    table = tanks_with_riders().play("move T to 5.03")
    assert table.refuses("move T no-impulses to 5.04") == "20.2e"
    table.play("move U no-impulses to 5.03", "move T to 5.04")
    assert table.refuses("move U to 5.04") == "20.0b"


@pytest.mark.rule("tcs", "24.1", "20.0c")
def test_a_carrier_does_not_go_into_fire_mode_on_points_that_its_passenger_lacks():
    table = scene(mover("H", "half-track"), allied("A", "5.02"))
    table.play("mode move A", "mount A on H", "move H to 5.03")
    assert table.refuses("mode fire H") == "24.1"


@pytest.mark.rule("tcs", "20.2b", "24.1")
def test_riders_leave_each_of_their_tanks_its_third_impulse_for_fire_mode():
    table = scene(tank(movement=13), tank("U", movement=13), mover(steps=4, mounted_on="T U"))
    table.play("move T U to 5.11", "mode fire T", "mode fire U")
    assert table.trait("spent", "A") == "6"


@pytest.mark.rule("tcs", "6.3c")
def test_an_unassigned_unit_heeds_what_it_spotted_in_any_leg_of_its_move():
    """From 5.02 and 4.03 the village hides X, and from 6.02 it does not."""
    units = mover(preliminary=True, rally="5.16"), foe(hex="6.06", fired=True)
    table = scene(*units, hexes=dict.fromkeys(("5.03", "5.04", "5.05"), "village"))
    table.play("move A to 6.02 5.02")
    assert table.refuses("move A to 4.02 4.03") == "6.3c"
    table = scene(*units, hexes=dict.fromkeys(("5.03", "5.04", "5.05"), "village"))
    assert table.play("move A to 4.02 4.03").place("A") == "4.03"


@pytest.mark.rule("tcs", "15.2c")
def test_a_stack_that_has_been_fired_on_may_cut_its_move_short_and_go_to_ground():
    table = scene(mover(), foe(hex="5.06")).play("move A to 5.04", "ow 5.03 with X", MISS)
    table.play("stop", "mode fire A")
    assert (table.place("A"), table.trait("spent", "A")) == ("5.03", "1")


@pytest.mark.rule("tcs", "6.3c")
def test_an_unassigned_stack_under_fire_does_not_stop_where_it_could_not_have_ended():
    table = scene(mover(unassigned=True, rally="5.16"), markers=[("5.01", "minefield")])
    table.play("move A to 5.01 5.02 5.03", MISS)
    assert table.refuses("stop") == "6.3c"
    assert table.play("continue").place("A") == "5.03"


@pytest.mark.rule("tcs", "20.0b", "24.1")
@pytest.mark.parametrize("order", ["move H to 5.05", "move H A to 5.05"])
def test_a_carrier_may_drive_on_from_passengers_that_had_walked_beside_it(order):
    table = scene(mover("H", "half-track"), mover())
    table.play("move H A to 5.03", "mount A on H", "move H to 5.04", "dismount A")
    assert table.play(order).place("H") == "5.05"
