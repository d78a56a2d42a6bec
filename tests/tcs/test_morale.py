"""Chapter 17. Unless a test says otherwise, X has a morale of 4 and is in the open in 5.05."""

import pytest
from support.tcs import MISS, allied, axis, formation, roll
from support.tcs_close import (
    CHECK,
    PARALYZED,
    STEADY,
    SUPPRESSED,
    SYR,
    foe,
    go,
    mover,
    north,
    places,
    scene,
    shaken,
    state,
)

KILL = roll(61)
"""One step, on the Fire Table's columns 4 to 14-16."""


def battalion(id="I", **traits):
    return formation(id, "axis", **traits)


def battalion_morale(table, id="I"):
    return table.trait("battalion_morale", f"axis:{id}")


def checked(table):
    return table.step("morale check", "checking unit"), table.step("morale check", "morale")


@pytest.mark.rule("tcs", "17.2")
@pytest.mark.parametrize(
    ("d66", "result"),
    [
        (14, "no effect"),
        (15, "suppressed"),
        (43, "suppressed"),
        (44, "SYR"),
        (55, "SYR"),
        (56, "paralyzed"),
        (65, "paralyzed"),
        (66, "surrender"),
    ],
)
def test_the_bands_of_a_morale_of_seven(d66, result):
    assert shaken(roll(d66), foe(morale=5, lost=2)).rulings("morale")[0].outcome == result


@pytest.mark.rule("tcs", "17.0b")
@pytest.mark.parametrize(("d66", "checks"), [(41, False), (42, True), (61, True)])
def test_a_check_or_a_loss_calls_for_the_morale_roll(d66, checks):
    table = scene(allied("A", "5.02"), foe()).play("sfa 5.05 with A", roll(d66))
    assert (table.asked[:2] == ("axis", "roll")) is checks


@pytest.mark.rule("tcs", "17.0a")
def test_the_whole_stack_shares_a_result_but_a_truck_is_never_suppressed_and_never_checks():
    table = shaken(SUPPRESSED, foe(), foe("Y", morale=1, steps=1), foe("TR", "truck", lost=1))
    assert [state(table, id) for id in ("X", "Y", "TR")] == ["suppressed", "suppressed", "good"]
    alone = go(scene(allied("A", "5.02"), foe("TR", "truck")), "sfa 5.05 with A", CHECK)
    assert alone.asked[1] == "action"


@pytest.mark.rule("tcs", "17.0c", "17.3d", "17.5d")
def test_suppression_leaves_each_unit_no_better_off_and_no_worse_than_it_was():
    stack = foe(steps=2), foe("S", steps=2, suppressed=True), foe("P", steps=2, paralyzed=True)
    table = shaken(SUPPRESSED, *stack)
    assert [state(table, id) for id in "XSP"] == ["suppressed", "suppressed", "paralyzed"]
    assert [table.trait("lost", id) for id in "XSP"] == [0, 0, 0]


@pytest.mark.rule("tcs", "17.2a", "17.1b")
def test_the_worst_total_checks_and_battalion_morale_is_only_for_its_own():
    stack = foe(morale=5, steps=2, battalion="II"), foe("Y", morale=3, lost=1, battalion="I")
    assert checked(shaken(STEADY, *stack, formations=[battalion(battalion_morale=2)])) == ("Y", 6)
    assert checked(shaken(STEADY, *stack)) == ("X", 5)


@pytest.mark.rule("tcs", "17.2a")
def test_a_unit_that_has_just_died_checks_with_all_its_steps_lost():
    stack = foe(lost=4), foe("Y", "machine-gun", lost=1)
    table = scene(allied("A", "5.02"), *stack).play("sfa 5.05 with A", KILL, "lose X", STEADY)
    assert checked(table) == ("X", 9)


@pytest.mark.rule("tcs", "17.1", "17.1a", "17.1f")
@pytest.mark.parametrize(
    ("type", "steps", "others", "morale"),
    [("infantry", 5, 0, 1), ("machine-gun", 2, 1, 0), ("machine-gun", 2, 2, 1)],
)
def test_battalion_morale_starts_at_nought_and_counts_platoons_and_every_third_other(
    type, steps, others, morale
):
    units = allied("A", "5.02"), foe(type=type, lost=steps - 1, battalion="I")
    table = scene(*units, formations=[battalion(other_losses=others)])
    assert battalion_morale(table) == 0
    assert battalion_morale(table.play("sfa 5.05 with A", KILL)) == morale


@pytest.mark.rule("tcs", "17.1c")
@pytest.mark.parametrize(
    ("hex", "orders", "charged"), [("5.13", [], "I"), ("5.12", ["charge II"], "II")]
)
def test_a_stray_counts_against_the_nearest_battalion_and_the_enemy_breaks_a_tie(
    hex, orders, charged
):
    others = foe("Y", hex="4.11", battalion="I"), foe("Z", hex=hex, battalion="II")
    table = scene(allied("A", "5.02"), foe(lost=4), *others).play("sfa 5.05 with A", KILL)
    assert (table.asked[:2] == ("allied", "charge")) is bool(orders)
    table.play(*orders)
    assert [it for it in ("I", "II") if battalion_morale(table, it)] == [charged]


@pytest.mark.rule("tcs", "17.1d", "17.8d")
@pytest.mark.parametrize("trait", ["battalion_morale", "vehicle_morale"])
@pytest.mark.parametrize(
    ("time", "dice", "left"), [(900, ["roll 3"], 2), (900, ["roll 4"], 3), (920, [], 3)]
)
def test_morale_eases_on_the_hour_with_a_die_no_higher_than_it(trait, time, dice, left):
    formations = [battalion(**{trait: 3}), battalion("II")]
    table = scene(foe(battalion="I"), formations=formations, phase="command", time=time)
    assert table.play("end", "end", *dice).trait(trait, "axis:I") == left
    assert table.asked == ("allied", "roll", "the initiative of allied")


@pytest.mark.rule("tcs", "17.1e", "17.8d")
@pytest.mark.parametrize(
    ("type", "trait"), [("infantry", "battalion_morale"), ("armor", "vehicle_morale")]
)
@pytest.mark.parametrize(("mission", "rolls"), [("attack", False), ("hasty-defense", True)])
def test_an_attacking_formation_does_not_rest(type, trait, mission, rolls):
    unit, formations = allied("A", "5.02", type, battalion="I"), [formation("I", **{trait: 3})]
    table = scene(unit, formations=formations, phase="setup", time=900)
    table.play("end", f"sheet 1 {mission} with A at 5.02 rally 5.02", *["end"] * 5)
    assert (table.asked == ("allied", "roll", "the recovery of I")) is rolls


# Suppression and paralysis


@pytest.mark.rule("tcs", "17.3a", "17.5a", "17.5f")
@pytest.mark.parametrize(("marker", "rule"), [("suppressed", "17.3a"), ("paralyzed", "17.5f")])
def test_a_pinned_unit_does_not_change_mode_breach_flee_or_answer(marker, rule):
    units = allied("A", "5.02", **{marker: True}), foe(mode="move")
    table = scene(*units, markers=[("5.01", "minefield")])
    orders = "mode move A", "breach 5.01 with A", "syr from 5.02"
    assert [table.refuses(it) for it in orders] == ["4.1c", "21.3a", rule]
    assert scene(*units, side="axis").play("move X to 5.03").asked[1] == "action"


@pytest.mark.rule("tcs", "17.4", "17.5f")
def test_the_paralyzed_stay_behind_when_the_rest_choose_to_flee():
    table = scene(allied("A", "5.02"), allied("B", "5.02", paralyzed=True))
    assert places(table.play("syr from 5.02", *north(3, 5)), "A", "B") == ["5.05", "5.02"]


@pytest.mark.rule("tcs", "17.1c", "3.1d")
def test_a_stray_loss_counts_against_the_nearest_men_and_not_the_nearest_truck():
    others = foe("TR", "truck", "5.06", battalion="I"), foe("Y", hex="5.09", battalion="II")
    table = go(scene(allied("A", "5.02"), foe(lost=4), *others), "sfa 5.05 with A", roll(61))
    assert [table.trait("battalion_morale", f"axis:{it}") for it in ("I", "II")] == [0, 1]


@pytest.mark.rule("tcs", "17.8c")
@pytest.mark.parametrize(("die", "place"), [("roll 1", "5.03"), ("roll 2", "5.05")])
def test_tanks_that_lose_their_orders_on_the_move_drive_no_farther_under_them(die, place):
    units = mover("T", "armor", steps=3, battalion="Tk"), foe("G", "anti-tank", "5.07")
    table = scene(*units, formations=[formation("Tk", track="1")])
    go(table.play("move T to 5.05", "ow-point T with G", roll(55)), die)
    if table.asked[1] == "under fire":
        go(table, "continue")
    assert (table.trait("lost", "T"), table.place("T")) == (1, place)


@pytest.mark.rule("tcs", "17.3b", "17.5a")
@pytest.mark.parametrize(
    ("order", "rule"),
    [("sfa 5.05 with A", "13.1f"), ("pfa T with G", "14.1i"), ("at-roll T with A", "13.1f")],
)
def test_the_suppressed_still_fire_and_the_paralyzed_do_not(order, rule):
    def pinned(**marker):
        ours = allied("A", "5.04", **marker), allied("G", "5.04", "anti-tank", **marker)
        return scene(*ours, foe(), foe("T", "armor"))

    assert pinned(suppressed=True).play(order).asked[:2] == ("allied", "roll")
    assert pinned(paralyzed=True).refuses(order) == rule


@pytest.mark.rule("tcs", "17.3c", "17.5c")
@pytest.mark.parametrize(("d66", "marker"), [(SUPPRESSED, "suppressed"), (PARALYZED, "paralyzed")])
@pytest.mark.parametrize(("host", "mode", "on"), [("truck", "move", "H"), ("armor", "fire", "")])
def test_a_pinned_rider_jumps_down_into_fire_mode_and_a_passenger_stays(
    d66, marker, host, mode, on
):
    stack = foe(mode="move", steps=2, mounted_on="H"), foe("H", host, mode="move")
    table = shaken(d66, *stack)
    assert (state(table, "X"), table.trait("mode", "X"), table.trait("mounted_on", "X")) == (
        marker,
        mode,
        on,
    )


@pytest.mark.rule("tcs", "17.6")
def test_a_surrender_takes_the_tanks_too_and_counts_against_both_formations():
    stack = foe(morale=9, battalion="I"), foe("T", "armor", battalion="Pz")
    table = scene(allied("A", "5.03"), *stack).play("sfa 5.05 with A", CHECK, roll(66))
    assert places(table, "X", "T") == ["eliminated"] * 2
    assert (battalion_morale(table), table.trait("track_filled", "axis:Pz")) == (1, 1)


# Retreats


@pytest.mark.rule("tcs", "17.4", "17.4a", "17.4c", "17.0a")
def test_a_stack_runs_three_hexes_together_and_only_its_men_end_suppressed():
    table = go(shaken(SYR, foe(), foe("TR", "truck")), "retreat to 5.07")
    assert table.refuses("halt") == "17.4d"
    go(table, "retreat to 5.08")
    assert (places(table, "X", "TR"), table.asked[1]) == (["5.08"] * 2, "action")
    assert [(table.trait("mode", id), state(table, id)) for id in ("X", "TR")] == [
        ("fire", "suppressed"),
        ("move", "good"),
    ]


@pytest.mark.rule("tcs", "17.4", "24.2e", "20.0f")
@pytest.mark.parametrize(
    ("type", "values", "place"),
    [
        ("anti-tank", {}, "eliminated"),
        ("mortar", {"mode": "move"}, "eliminated"),
        ("mortar", {"carrier_movement": 12, "mode": "move"}, "eliminated"),
        ("mortar", {"carrier_movement": 12, "mode": "move", "motorized": True}, "5.06"),
        ("machine-gun", {"carrier_movement": 12}, "5.06"),
    ],
)
def test_guns_and_mortars_are_abandoned_unless_they_are_on_wheels(type, values, place):
    assert shaken(SYR, foe(), foe("G", type, **values)).place("G") == place


@pytest.mark.rule("tcs", "17.4", "17.4c", "17.5f", "20.0a")
def test_vehicles_alone_run_six_hexes_with_their_paralyzed_passengers_and_move_no_more():
    units = mover("TR", "truck"), mover(mounted_on="TR", paralyzed=True)
    table = scene(*units, allied("S", "5.02", suppressed=True)).play("syr from 5.02", *north(3, 7))
    assert table.refuses("halt") == "17.4d"
    assert places(table.play("retreat to 5.08"), "TR", "A", "S") == ["5.08", "5.08", "5.02"]
    assert (state(table, "A"), table.refuses("move TR to 5.09")) == ("paralyzed", "20.0a")


@pytest.mark.rule("tcs", "17.4")
def test_a_voluntary_retreat_takes_the_place_of_a_move():
    assert scene(mover()).play("move A to 5.03").refuses("syr from 5.03") == "17.4"


@pytest.mark.rule("tcs", "17.4b", "17.4c")
def test_the_first_hex_is_opposite_the_fire_or_as_near_as_is_open():
    assert shaken(SYR, foe()).place("X") == "5.06"
    table = shaken(SYR, foe(), hexes={"5.06": "water"})
    assert [table.refuses(f"retreat to {it}") for it in ("5.06", "6.04")] == ["17.4c", "17.4b"]
    assert go(table, "retreat to 6.05").rulings("retreat step")[0].outcome == "6.05"


@pytest.mark.rule("tcs", "17.4c")
def test_only_the_units_that_the_ground_holds_back_are_lost():
    stack = foe(), foe("TR", "truck"), foe("HT", "half-track")
    hedges = [("5.05", it, "hedge") for it in ("5.06", "6.05", "6.04", "5.04", "4.04", "4.05")]
    table = scene(allied("A", "5.03", range=2, fire=5), *stack, hexsides=hedges)
    go(table, "sfa 5.05 with A", CHECK, roll(65))
    assert places(table, "X", "HT", "TR") == ["5.06", "5.06", "eliminated"]


@pytest.mark.rule("tcs", "17.4d")
def test_a_retreat_never_doubles_back_and_may_stop_in_cover():
    table = shaken(SYR, foe(), hexes={"5.06": "woods"})
    assert [table.refuses(f"retreat to {it}") for it in ("5.05", "6.05")] == ["17.4d"] * 2
    assert (go(table, "halt").place("X"), state(table, "X")) == ("5.06", "suppressed")


@pytest.mark.rule("tcs", "17.4e")
def test_a_retreat_ends_no_nearer_to_an_enemy_that_it_spots():
    table = scene(allied("A", "5.08"), foe(hex="5.12")).play("syr from 5.08")
    assert table.refuses("retreat to 5.09") == "17.4e"
    unseen = scene(allied("A", "5.08"), foe(hex="5.15")).play("syr from 5.08")
    assert go(unseen, *north(9, 11)).place("A") == "5.11"


def between_two_enemies(reading):
    enemies = allied("A", "5.03", range=2, fire=5), allied("T", "5.12", type="armor")
    table = scene(*enemies, foe(), options={"closer-to-enemy": reading})
    return go(table, "sfa 5.05 with A", CHECK, SYR)


@pytest.mark.rule("tcs", "17.4e")
def test_a_stack_between_two_spotted_enemies_is_lost_and_the_ruling_says_why():
    table = between_two_enemies("any")
    assert table.place("X") == "eliminated"
    assert table.step("loss", "spotted enemy that it would close on") == "5.12"


@pytest.mark.rule("tcs", "17.4e")
def test_under_the_other_reading_only_the_nearest_enemy_sets_the_distance():
    assert go(between_two_enemies("nearest"), *north(7, 8)).place("X") == "5.08"
    options = {"closer-to-enemy": "nearest"}
    alone = scene(allied("A", "5.08"), foe(hex="5.12"), options=options).play("syr from 5.08")
    assert alone.refuses("retreat to 5.09") == "17.4e"


@pytest.mark.rule("tcs", "17.4g")
def test_shells_fall_on_a_retreat_that_passes_them():
    table = scene(allied("A", "5.02"), markers=[("6.03", "barrage", "axis 8")])
    table.play("syr from 5.02", "retreat to 5.03", MISS)
    assert table.step("barrage", "strength") == 4


@pytest.mark.rule("tcs", "17.4h", "17.4i", "21.3d")
@pytest.mark.parametrize(("d66", "place"), [(65, "5.03"), (66, "eliminated")])
def test_a_retreat_cannot_use_a_breach_and_heeds_no_result_but_surrender(d66, place):
    table = scene(
        allied("A", "5.02", morale=6), markers=[("5.03", "minefield"), ("5.03", "breach")]
    )
    table.play("syr from 5.02", "retreat to 5.03", roll(21), roll(d66))
    assert (table.place("A"), state(table, "A")) == (place, "good")


@pytest.mark.rule("tcs", "17.4i", "17.4f")
def test_those_that_a_retreat_runs_through_suffer_the_result():
    table = scene(allied("A", "5.05"), allied("B", "5.04", steps=2), foe(hex="5.07"))
    table.play("syr from 5.05", "retreat to 5.04", "ow 5.04 with X", CHECK, PARALYZED)
    assert [state(table, id) for id in "AB"] == ["good", "paralyzed"]


@pytest.mark.rule("tcs", "17.5d")
def test_a_paralyzed_unit_that_runs_from_fire_loses_its_marker_and_no_steps():
    table = scene(allied("A", "5.03", range=2), foe(paralyzed=True))
    table.play("sfa 5.05 with A", CHECK, SYR)
    assert (table.place("X"), state(table, "X"), table.trait("lost", "X")) == ("5.06", "good", 0)


@pytest.mark.rule("tcs", "17.4l")
@pytest.mark.parametrize(
    ("answer", "marker", "runs"), [("cower", "paralyzed", False), ("flee", "good", True)]
)
def test_a_stack_may_take_paralysis_for_a_retreat_under_an_artillery_mission(answer, marker, runs):
    units = allied("A", "5.02"), allied("F", "off-map", "artillery"), foe(hex="5.10")
    table = scene(*units, phase="artillery").play("mission he with F at 5.10 observer A", roll(45))
    table.play("stay", roll(21), roll(55), answer)
    assert (state(table, "X"), table.trait("retreating", "X")) == (marker, runs)


# Recovery


@pytest.mark.rule("tcs", "17.7", "17.5e", "17.7c", "17.7d")
def test_a_stack_recovers_one_level_once_and_only_if_it_likes():
    stack = allied("A", "5.02", paralyzed=True), allied("B", "5.02", suppressed=True)
    table = scene(*stack, allied("C", "5.03", suppressed=True)).play("end", "recover A B")
    assert table.refuses("recover A") == "17.7d"
    assert [
        state(table.play(*it), id) for id, it in zip("ABC", ([], [], ["end"]), strict=True)
    ] == ["suppressed", "good", "suppressed"]


@pytest.mark.rule("tcs", "17.7a")
def test_a_fired_unit_may_pin_a_recovering_stack_again():
    table = scene(allied("A", "5.02", suppressed=True), foe(fired=True)).play("end", "recover A")
    assert state(table, "A") == "good"
    assert state(table.play("ow 5.02 with X", CHECK, PARALYZED), "A") == "paralyzed"


@pytest.mark.rule("tcs", "17.7b")
def test_nobody_recovers_in_an_attack_zone_though_they_may_beside_it():
    units = allied("A", "5.02", suppressed=True), allied("B", "5.03", suppressed=True)
    table = scene(*units, markers=[("5.02", "barrage", "axis 8")]).play("end")
    assert table.refuses("recover A") == "17.7b"
    assert state(table.play("recover B"), "B") == "good"


# Vehicle Morale


def tank_hit(formations=(), **tanks):
    """A close shot on column 11-13 takes one step from T."""
    units = allied("G", "5.02", "anti-tank", range=6), axis("T", "5.05", "armor", **tanks)
    return scene(*units, formations=formations).play("pfa T with G", KILL)


@pytest.mark.rule("tcs", "17.8", "17.8e", "17.8b")
@pytest.mark.parametrize(
    ("lost", "dice", "morale"), [(2, ["roll 2"], 1), (3, ["roll 2", "roll 3"], 2)]
)
def test_a_box_counts_double_once_half_the_formation_is_gone(lost, dice, morale):
    table = tank_hit([battalion(track="1")], steps=6, lost=lost, battalion="I").play(*dice)
    assert table.trait("vehicle_morale", "axis:I") == morale
    assert table.rulings("vehicle morale")[-1].outcome == "passed"


@pytest.mark.rule("tcs", "17.8f")
def test_vehicles_with_no_box_have_no_morale():
    table = tank_hit([battalion(track="1", morale_box=False)], steps=2, battalion="I")
    assert (table.trait("lost", "T"), table.asked[1]) == (1, "overwatch")


@pytest.mark.rule("tcs", "17.3a", "24.3a")
def test_the_suppressed_do_not_observe_for_a_mortar():
    def mortar(**eye):
        units = allied("M", "5.02", "mortar"), allied("E", "5.04", **eye), foe()
        return scene(*units, hexes={"5.03": "village"})

    assert mortar(suppressed=True).refuses("sfa 5.05 with M") == "24.3a"
    assert mortar().play("sfa 5.05 with M").asked[1] == "roll"


@pytest.mark.rule("tcs", "17.7d")
def test_what_was_left_out_of_a_stacks_recovery_waits_for_the_next_phase():
    pinned = [allied(id, "5.02", suppressed=True) for id in "AB"]
    pinned.append(allied("C", "5.03", suppressed=True))
    assert scene(*pinned).play("end", "recover A").refuses("recover B") == "17.7d"


@pytest.mark.rule("tcs", "17.1c")
def test_the_truck_of_a_tank_formation_counts_against_the_nearest_battalion():
    truck = foe(type="truck", lost=1, battalion="Pz")
    tank = foe("T", "armor", "5.16", battalion="Pz")
    table = scene(allied("A", "5.02"), truck, tank, foe("Y", hex="5.15", battalion="I"))
    table.play("sfa 5.05 with A", roll(61))
    assert [table.trait("other_losses", f"axis:{it}") for it in ("Pz", "I")] == [0, 1]
