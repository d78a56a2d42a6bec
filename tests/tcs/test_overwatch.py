"""Chapter 15."""

import pytest
from support.tcs import MISS, allied, axis, roll
from support.tcs_fire import HOME, duel, fire, out, position, shifts

MOVING = {"mode": "move"}
FAIL = "roll 2 2"


def walker(*others, type="infantry", **more):
    """A steps from HOME to 5.03."""
    return position(allied("A", HOME, type, **MOVING), *others, **more).play("move A to 5.03")


def is_watched(table):
    return table.asked[:2] == ("axis", "overwatch")


@pytest.mark.rule("tcs", "15.0")
def test_one_stack_of_the_players_choice_answers_or_none():
    watchers = axis("X", "5.05"), axis("Y", "6.04"), axis("Z", "6.04")
    table = walker(*watchers)
    assert table.refuses("ow 5.03 with X Y") == "15.0"
    assert fire(table, "ow 5.03 with Y Z")["strength"] == 8
    assert table.asked[:2] == ("allied", "action")
    assert walker(*watchers).play("hold").rulings("area fire") == []


@pytest.mark.rule("tcs", "15.1a", "15.2c", "15.2d")
def test_overwatch_on_a_mover_is_returned_once_and_not_by_the_mover():
    table = walker(allied("B", "4.03"), axis("X", "5.05"), axis("Y", "6.04"))
    table.play("ow 5.03 with X", roll(31), roll(42))
    assert (table.asked, table.trait("mode", "A")) == (("allied", "return fire", "5.05"), "fire")
    assert table.refuses("return 5.05 with A") == "15.2c"
    assert table.refuses("return 6.04 with B") == "15.2b"
    assert table.play("return 5.05 with B", MISS).asked[:2] == ("allied", "action")


def recovering(*watchers):
    units = allied("A", HOME, suppressed=True), allied("B", "4.02")
    return position(*units, *watchers).play("end", "recover A")


@pytest.mark.rule("tcs", "15.1c", "15.2a", "15.2e", "15.3b")
def test_a_recovery_is_answered_even_by_the_fired_and_draws_no_return():
    table = recovering(axis("X", out(3), fired=True), axis("M", out(3), "mortar", fired=True))
    assert (is_watched(table), table.refuses("ow 5.02 with M")) == (True, "24.3b")
    assert shifts(fire(table, "ow 5.02 with X")) == {}
    assert table.asked[:2] == ("axis", "action")


def assaulted(*others, **more):
    units = allied("A", HOME, **MOVING), axis("X", out(1), fired=True)
    return position(*units, *others, **more).play("assault A into 5.03")


@pytest.mark.rule("tcs", "15.1d", "15.2a", "15.2f")
def test_only_the_assaulted_hex_has_final_overwatch_at_a_range_of_one():
    table = assaulted(axis("Y", "6.02"), allied("B", "4.03"))
    assert (table.asked, table.refuses("ow 5.02 with Y")) == (("axis", "overwatch", HOME), "15.2f")
    steps = fire(table, "ow 5.02 with X")
    assert (steps["strength"], shifts(steps)) == (7, {"terrain and posture": 2, "range": 2})
    assert (table.place("A"), table.asked[1]) == (out(1), "roll")


@pytest.mark.rule("tcs", "15.2f")
def test_final_overwatch_may_take_the_hexside_for_fire_and_morale_but_not_for_spotting():
    woods = {"hexes": {HOME: "woods"}}
    assert fire(assaulted(**woods), "ow 5.02 with X")["cover"] == "partly protective"
    table = assaulted(**woods)
    assert fire(table, "ow 5.02 hexside with X", 16)["cover"] == "open"
    assert table.play(MISS).step("morale check", "morale") == 4
    assert assaulted(night=True, **woods).refuses("ow 5.02 hexside with X") == "15.2"


@pytest.mark.rule("tcs", "15.2", "15.2b")
def test_a_trigger_must_be_in_sight_and_spotted():
    assert is_watched(walker(axis("X", "5.07")))
    assert not is_watched(walker(axis("X", "5.08")))
    table = walker(axis("X", "5.07"), axis("Y", "7.03"), axis("Z", "10.03"), hexes={"5.05": "town"})
    assert (table.refuses("ow 5.03 with X"), table.refuses("ow 5.03 with Z")) == ("15.2b", "15.2")
    assert table.refuses("ow 5.02 with Y") == "15.2b"


@pytest.mark.rule("tcs", "15.2", "15.2a", "15.2c")
def test_changing_mode_and_mounting_are_no_triggers_and_entering_a_hex_is():
    table = position(allied("A", HOME), allied("H", HOME, "truck"), axis("X", out(2)))
    for order in ("mode move A H", "mount A on H"):
        assert table.play(order).asked[1] == "action"
    assert table.refuses("ow 5.02 with X") == "15.2"
    assert is_watched(table.play("move H to 6.02"))


@pytest.mark.rule("tcs", "15.2c")
def test_overwatch_comes_before_the_mines_and_before_going_to_ground():
    table = walker(axis("X", "5.05"), markers=[("5.03", "minefield")])
    assert (is_watched(table), table.refuses("mode fire A")) == (True, "4.1")
    assert len(table.play("hold", MISS).rulings("minefield")) == 1


@pytest.mark.rule("tcs", "15.2c")
def test_a_mover_entering_cover_from_out_of_sight_is_answered_only_from_next_door():
    woods = {"hexes": {"5.03": "woods"}}
    assert not is_watched(walker(axis("X", "5.05"), **woods))
    assert is_watched(walker(axis("X", "3.02"), **woods))
    table = walker(axis("X", "5.04"), **woods)
    assert table.refuses("ow 5.03 hexside with X") == "15.2c"
    assert fire(table, "ow 5.03 with X")["cover"] == "partly protective"


@pytest.mark.rule("tcs", "15.2c")
def test_the_hexside_crossed_may_be_taken_for_spotting_fire_and_morale():
    table = position(allied("A", "5.07", **MOVING), axis("X", HOME), hexes={"5.06": "rough"}).play(
        "move A to 5.06"
    )
    assert table.refuses("ow 5.06 with X") == "15.2"
    assert fire(table, "ow 5.06 hexside with X", 36)["shift: terrain and posture"] == 2
    assert table.play(MISS).step("morale check", "morale") == 4
    assert "hexside-terrain" in table.rulings("movement overwatch")[-1].readings


@pytest.mark.rule("tcs", "7.1e", "11.3f")
def test_a_road_shows_a_mover_farther_and_shifts_the_fire():
    table = walker(axis("X", "5.11", "machine-gun"), hexsides=[(HOME, "5.03", "road")])
    assert fire(table, "ow 5.03 with X")["shift: road movement"] == 2
    assert table.step("movement overwatch", "spotting range") == 8


@pytest.mark.rule("tcs", "15.2d")
def test_fire_inside_an_assault_is_no_trigger():
    table = assaulted(axis("Y", "6.02"), allied("B", "4.03")).play("hold", *[roll(11)] * 2)
    assert len(table.rulings("area fire")) == 2
    asked = [it.step for it in table.game.events if type(it).__name__ == "Asked"]
    assert (asked.count("overwatch"), asked.count("return fire")) == (1, 0)


@pytest.mark.rule("tcs", "15.2g", "15.3e", "15.3f")
def test_a_stack_has_one_area_fire_one_point_fire_and_its_at_rolls():
    stack = [
        axis(id, "5.04", type)
        for id, type in {"X": "infantry", "Y": "infantry", "G": "armor", "H": "armor"}.items()
    ]
    table = walker(allied("T", "5.03", "armor", **MOVING), *stack).play("ow 5.03 with X G", MISS)
    assert table.refuses("ow 5.03 with Y") == table.refuses("ow-point T with G") == "15.2g"
    table.play("ow-point T with H", MISS, "ow-roll T with X", "roll 6 6")
    assert table.step("AT roll", "rolls") == 1


@pytest.mark.rule("tcs", "15.3e", "15.3h")
def test_a_passing_tank_draws_area_fire_on_the_platoon_that_it_passes():
    table = walker(allied("B", "5.03"), axis("X", "5.06"), type="armor")
    table.play("ow 5.03 with X", roll(66))
    assert (table.trait("lost", "A"), table.trait("lost", "B")) == (0, 1)


@pytest.mark.rule("tcs", "16.1b", "16.1h", "15.3f")
def test_at_rolls_as_overwatch_draw_no_return_fire():
    table = walker(allied("B", "6.04"), axis("X", "5.04"), type="armor")
    assert table.play("ow-roll A with X", FAIL).asked[:2] == ("allied", "action")


def shot_at(*others, **values):
    tank = axis("X", "5.08", "armor", **values)
    return position(allied("A", HOME, "anti-tank"), tank, *others).play("pfa X with A", MISS)


@pytest.mark.rule("tcs", "15.2h")
def test_a_vehicle_even_in_move_mode_may_withdraw_from_a_point_fire_with_its_riders():
    table = shot_at(axis("R", "5.08", "machine-gun", mounted_on="X"), **MOVING).play("withdraw X")
    assert (table.place("X"), table.place("R")) == ("5.09", "5.09")
    assert table.trait("mounted_on", "R") == "X"


@pytest.mark.rule("tcs", "15.2h")
def test_only_unmarked_vehicles_withdraw_and_only_from_point_fire():
    table = shot_at(axis("Y", "5.08"), axis("Z", "5.08", "armor", fired=True))
    assert (table.refuses("withdraw Y"), table.refuses("withdraw Z")) == ("15.2h", "17.4")
    table = position(allied("A", HOME), axis("X", out(2), "armor"), axis("Y", out(2)))
    assert table.play("sfa 5.04 with A", MISS).refuses("withdraw X") == "15.2h"


@pytest.mark.rule("tcs", "15.2h")
def test_those_left_behind_may_still_fire():
    table = shot_at(axis("Y", "5.08", "machine-gun")).play("withdraw X")
    while table.asked[:2] != ("axis", "overwatch"):
        table.play("hold" if table.asked[0] == "allied" else next(table.game.question.examples()))
    assert fire(table, "ow 5.02 with Y")["strength"] == 2


def test_a_fire_is_settled_before_the_rest_of_its_stack_withdraws():
    table = shot_at(axis("Y", "5.08", "machine-gun")).play("ow 5.02 with Y", roll(54), "withdraw X")
    table.play(roll(42))
    assert table.trait("suppressed", "A")
    assert table.asked[:2] == ("axis", "retreat")


def test_tanks_that_share_riders_withdraw_together():
    others = axis("Y", "5.08", "armor", **MOVING), axis("R", "5.08", lost=1, mounted_on="X Y")
    table = shot_at(*others, **MOVING)
    assert table.refuses("withdraw X") == "24.1e"
    assert list(table.game.question.form("withdraw").examples(1)) == ["withdraw X Y"]


@pytest.mark.rule("tcs", "15.3a")
@pytest.mark.parametrize("marker", ["suppressed", "paralyzed"])
def test_the_pinned_fire_no_overwatch_not_even_the_final(marker):
    pinned = {marker: True, "dug_in": True}
    assert (
        walker(axis("X", "5.04", **pinned), axis("Y", "5.04")).refuses("ow 5.03 with X") == "15.3a"
    )
    assert assaulted(axis("Y", out(1), **pinned)).refuses("ow 5.02 with Y") == "15.3a"


@pytest.mark.rule("tcs", "15.3b", "15.3c")
def test_the_fired_answer_only_next_to_them_unless_they_are_machine_guns():
    assert is_watched(walker(axis("X", "5.04", fired=True)))
    assert not is_watched(walker(axis("X", "5.05", fired=True)))
    assert is_watched(walker(axis("X", "5.05", "machine-gun", fired=True)))
    assert not is_watched(duel(2, theirs={"fired": True}).play("sfa 5.04 with A", MISS))


@pytest.mark.rule("tcs", "15.3d")
def test_a_unit_in_move_mode_observes_for_a_mortar():
    table = walker(axis("M", "5.15", "mortar"), axis("O", "6.04", **MOVING))
    assert table.play("ow 5.03 with M", MISS).step("movement overwatch", "spotted by") == "O"


@pytest.mark.rule("tcs", "15.3g")
def test_no_mission_answers_a_trigger():
    table = walker(axis("X", "5.05"), axis("BTY", "off-map", "artillery"))
    assert table.refuses("mission he with BTY at 5.03 observer X") == "18.3"


@pytest.mark.rule("tcs", "15.3i")
def test_each_stack_has_one_shot_in_an_impulse_and_a_carrier_has_no_impulses():
    def second_hex(type):
        guns = axis("X", "8.05", "anti-tank"), axis("Y", "2.05", "anti-tank")
        table = position(allied("A", HOME, type, defense=3, **MOVING), *guns)
        return table.play("move A to 5.03 5.04", "ow-point A with X", MISS, "continue")

    table = second_hex("armor")
    assert table.refuses("ow-point A with X") == "15.3i"
    assert fire(table, "ow-point A with Y")["result"] == "no effect"
    assert fire(second_hex("half-track"), "ow-point A with X")["result"] == "no effect"


@pytest.mark.rule("tcs", "15.3j")
def test_a_vehicles_retreat_draws_overwatch_as_a_single_impulse():
    table = shot_at(**MOVING).play("withdraw X")
    assert table.asked == ("allied", "overwatch", "5.09")
    table.play("ow-point X with A", MISS, "retreat to 5.10")
    assert (table.place("X"), table.asked[:2]) == ("5.10", ("axis", "retreat"))


@pytest.mark.rule("tcs", "15.3k")
def test_overwatch_leaves_no_marker():
    table = walker(axis("X", "5.06")).play("ow 5.03 with X", MISS)
    assert not table.trait("fired", "X")
    assert is_watched(table.play("move A to 5.04"))


@pytest.mark.rule("tcs", "15.2c", "15.2h")
def test_point_overwatch_lets_other_vehicles_withdraw_and_not_the_mover():
    table = walker(allied("T", "6.08", "armor"), axis("X", "6.10", "armor"), type="armor")
    table.play("ow-point A with X", MISS)
    assert table.refuses("withdraw A") == "15.2c"
    assert table.play("withdraw T").place("T") == "6.07"


@pytest.mark.rule("tcs", "16.0")
def test_a_platoon_makes_a_roll_only_for_each_step_that_it_has_left():
    table = duel(1, target="armor", ours={"lost": 3}, theirs={"steps": 4})
    assert table.play("at-roll X with A", FAIL, FAIL).step("AT roll", "rolls") == 2


@pytest.mark.rule("tcs", "15.3j")
@pytest.mark.parametrize(("type", "again"), [("armor", False), ("half-track", True)])
def test_a_retreat_is_one_impulse_for_vehicles_but_not_for_carriers(type, again):
    table = position(allied("A", HOME, type, **MOVING), axis("G", "6.10", "anti-tank"))
    table.play("syr from 5.02", "retreat to 5.03", "ow-point A with G", MISS, "retreat to 5.04")
    assert is_watched(table) is again


@pytest.mark.rule("tcs", "24.3a", "24.3b")
def test_a_mortars_overwatch_may_name_any_observer_that_spots_the_trigger():
    eyes = axis("E", "5.05", **MOVING), axis("F", "4.05", **MOVING), axis("FAR", "5.12", **MOVING)
    table = walker(axis("M", "5.14", "mortar"), *eyes)
    assert table.refuses("ow 5.03 with M observer FAR") == "24.3b"
    assert table.play("ow 5.03 with M observer F").step("movement overwatch", "spotted by") == "F"


@pytest.mark.rule("tcs", "24.3a", "24.3e")
def test_an_sfa_takes_the_observer_that_is_named_and_suffers_his_smoke():
    def mortar():
        eyes = allied("E", "4.05", company="A"), allied("F", "6.05", company="A")
        units = allied("M", HOME, "mortar", company="A", suppressed=True), allied("O", "5.04")
        smoke = [("6.05", "mortar_smoke", "axis")]
        return position(*units, *eyes, axis("X", "5.08"), markers=smoke)

    assert mortar().refuses("sfa 5.08 with M observer O") == "24.3a"
    assert "observer in smoke" not in shifts(fire(mortar(), "sfa 5.08 with M"))
    assert shifts(fire(mortar(), "sfa 5.08 with M observer F"))["observer in smoke"] == -1


@pytest.mark.rule("tcs", "24.3e")
def test_smoke_counts_for_a_mortar_and_again_for_another_unit_that_observes_from_its_hex():
    units = allied("M", HOME, "mortar", suppressed=True), allied("E", HOME), axis("X", out(3))
    table = position(*units, markers=[(HOME, "mortar_smoke", "axis")])
    shifted = shifts(fire(table, "sfa 5.05 with M"))
    assert (shifted["firer in smoke"], shifted["observer in smoke"]) == (-1, -1)


def test_a_transcript_that_offers_every_trigger_can_record_overwatch_that_nobody_was_allowed():
    units = allied("A", HOME, **MOVING), axis("X", "5.05", suppressed=True)
    table = position(*units, options={"triggers": "all"})
    table.game.asks_forced = True
    table.play("move A to 5.04", "hold", "ow 5.04 with X", MISS, stands=True)
    assert [it.outcome for it in table.rulings("breach")] == ["15.3a"]
    assert table.asked == ("allied", "return fire", "5.05")


@pytest.mark.rule("tcs", "9.1c")
def test_a_unit_in_move_mode_does_not_join_its_stacks_overwatch():
    table = walker(axis("X", "5.05"), axis("Y", "5.05", **MOVING))
    assert table.refuses("ow 5.03 with X Y") == "9.1c"


@pytest.mark.rule("tcs", "15.1b", "15.2a")
@pytest.mark.parametrize(
    ("type", "orders"),
    [
        ("armor", ("pfa X with A", MISS)),
        ("infantry", ("sfa 5.05 with A", MISS)),
        ("mortar", ("smoke A at 5.08", "roll 1")),
    ],
)
def test_a_pfa_an_sfa_and_a_smoke_shell_are_each_a_trigger(type, orders):
    table = duel(3, type, "anti-tank").play(*orders)
    assert table.asked == ("axis", "overwatch", HOME)


@pytest.mark.rule("tcs", "15.3b", "15.3c")
@pytest.mark.parametrize("type", ["infantry", "anti-tank", "anti-air", "infantry-gun", "armor"])
def test_of_the_fired_only_a_machine_gun_answers_from_afar(type):
    table = walker(
        axis("G", "5.05", "machine-gun", fired=True), axis("X", "5.05", type, fired=True)
    )
    assert table.refuses("ow 5.03 with G X") == "15.3b"


@pytest.mark.rule("tcs", "8.3a", "9.1b")
def test_a_pfa_needs_its_line_of_sight_as_an_sfa_does():
    units = allied("A", HOME, "armor"), axis("X", out(3), "truck")
    table = position(*units, hexes={out(1): "village"})
    assert [table.refuses(it) for it in ("pfa X with A", "sfa 5.05 with A")] == ["9.1b", "9.1b"]


@pytest.mark.rule("tcs", "11.3a", "15.2c")
@pytest.mark.parametrize(
    ("ground", "barrier", "cover"),
    [
        ("woods", "stream", "partly protective"),
        ("village", "hedge", "protective"),
        ("open", "wall", "protective"),
    ],
)
def test_a_barrier_on_the_hexside_crossed_adds_cover_and_takes_none_away(ground, barrier, cover):
    table = position(
        allied("A", "5.04", mode="move"),
        axis("X", "6.04"),
        hexes={"5.04": ground, "5.05": ground},
        hexsides=[("5.04", "5.05", barrier)],
    )
    table.play("move A to 5.05", "ow 5.05 hexside with X", MISS)
    assert table.step("area fire", "cover") == cover
