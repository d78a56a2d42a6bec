"""Chapters 22 and 23. The attackers start in 5.04, and the defenders are in 5.05.

At range 0 a full platoon has a strength of 9 and four shifts: column 21-25 against Fire Mode in
the open, where 11 misses and 13 is a check, and 33-40 against Move Mode, where 11 is a check.
"""

import pytest
from support.tcs import MISS, allied, formation, roll
from support.tcs_close import (
    PARALYZED,
    STEADY,
    SUPPRESSED,
    SYR,
    columns,
    foe,
    go,
    mover,
    north,
    places,
    scene,
    state,
)
from support.tcs_fire import shifts, working

ASSAULT, OVERRUN = "assault A into 5.05", "overrun A through 5.05 to 5.06"
JOLT = roll(13)


def attacker(type="infantry", id="A", **values):
    return mover(id, type, "5.04", **values)


def assault(*units, order=ASSAULT, **more):
    """Past the Final Overwatch, which is declined."""
    return go(scene(*units, **more), order)


def first_to_fire(table):
    return table.step("close combat", "fires first")


@pytest.mark.rule("tcs", "22.0")
def test_final_overwatch_that_suppresses_stops_the_assault_where_it_stood():
    table = scene(attacker(), foe(fired=True)).play(ASSAULT, "ow 5.04 with X", roll(21), SUPPRESSED)
    assert (table.place("A"), state(table, "A"), table.asked[1]) == ("5.04", "suppressed", "action")


@pytest.mark.rule("tcs", "22.0")
def test_the_steady_may_flee_and_the_suppressed_stay_and_lose_their_marker():
    table = scene(attacker(), foe(), foe("Y", suppressed=True)).play(ASSAULT, "flee", *north(7, 8))
    assert places(table, "A", "X", "Y") == ["5.05", "5.08", "5.05"]
    assert (state(table, "Y"), first_to_fire(table)) == ("good", "both")


@pytest.mark.rule("tcs", "22.0", "21.2")
@pytest.mark.parametrize(
    "markers", [[("5.05", "minefield"), ("5.05", "breach")], [("5.06", "barrage", "axis 20")]]
)
def test_mines_though_breached_and_shells_throw_only_the_attackers_back(markers):
    table = assault(attacker(), foe(), markers=markers).play(roll(25), SUPPRESSED)
    assert (table.place("A"), state(table, "A"), state(table, "X")) == (
        "5.04",
        "suppressed",
        "good",
    )


@pytest.mark.rule("tcs", "22.0", "22.0e")
def test_each_side_is_fired_on_alone_and_the_attacker_checks_first():
    table = assault(attacker(), foe(), foe("Y", "mortar"), foe("Z", "mortar")).play(MISS, MISS)
    assert columns(table) == ["26-32", "33-40"]
    go(table, SYR, "retreat to 5.03", "retreat to 5.02")
    assert (len(table.rulings("morale")), table.asked[1]) == (1, "action")


@pytest.mark.rule("tcs", "22.0")
def test_a_platoon_that_is_wiped_out_still_fires_in_that_round():
    table = assault(attacker(), foe(lost=4)).play(roll(31), MISS)
    assert (table.place("X"), table.step("area fire", "strength")) == ("eliminated", 5)


@pytest.mark.rule("tcs", "22.0a")
def test_an_assault_needs_move_mode_and_only_the_points_to_enter():
    units = mover(hex="5.03", movement=2), allied("B", "5.04"), foe(suppressed=True)
    table = scene(*units, hexes={"5.05": "woods"}).play("move A to 5.04")
    assert [table.refuses(f"assault {id} into 5.05") for id in "AB"] == ["22.0a", "20.0a"]
    assert scene(*units).play("move A to 5.04", ASSAULT).place("A") == "5.05"


@pytest.mark.rule("tcs", "22.0b", "24.3b", "24.1c")
def test_mortars_and_moving_weapons_do_not_fire_and_mounted_infantry_does():
    ours = (
        attacker("half-track"),
        attacker(id="P", steps=3, mounted_on="A"),
        attacker("machine-gun", "G", mounted_on="A"),
    )
    table = assault(*ours, foe(type="machine-gun"), foe("M", "mortar")).play(MISS)
    assert table.step("area fire", "strength") == 2 + 4 + 3
    assert table.play(MISS).step("area fire", "strength") == 2


@pytest.mark.rule("tcs", "22.0c", "17.3d")
@pytest.mark.parametrize(("answer", "place", "lost"), [("stand", "5.05", 1), ("flee", "5.06", 0)])
def test_a_second_suppression_costs_a_step_or_the_hex(answer, place, lost):
    table = assault(attacker(), foe()).play(JOLT, MISS, STEADY, SUPPRESSED, "deploy A")
    assert first_to_fire(table) == "allied"
    table.play(JOLT, SUPPRESSED, answer)
    assert (table.place("X"), table.trait("lost", "X")) == (place, lost)


@pytest.mark.rule("tcs", "22.0c", "17.4k", "23.0")
@pytest.mark.parametrize(("type", "order"), [("infantry", ASSAULT), ("armor", OVERRUN)])
@pytest.mark.parametrize(
    ("had", "morale", "place", "lost", "battalion"),
    [
        (0, SUPPRESSED, "5.06", 3, 0),
        (0, PARALYZED, "eliminated", 5, 1),
        (4, roll(11), "eliminated", 5, 1),
    ],
)
def test_the_paralyzed_flee_at_half_strength_or_surrender(
    type, order, had, morale, place, lost, battalion
):
    units = (
        attacker(type, fire=4 if type == "infantry" else 9),
        foe(paralyzed=True, lost=had, battalion="I"),
    )
    table = scene(*units).play(order, JOLT, morale)
    assert (table.place("X"), table.trait("lost", "X")) == (place, lost)
    assert table.trait("battalion_morale", "axis:I") == battalion


@pytest.mark.rule("tcs", "17.5b")
def test_the_paralyzed_fire_second_and_make_at_rolls():
    table = assault(attacker("recon", defense=0), foe(paralyzed=True)).play(MISS, "fire", MISS)
    assert table.play("fire-roll A with X", "roll 6 6").place("A") == "eliminated"


@pytest.mark.rule("tcs", "22.0c")
def test_a_passenger_that_came_in_suppressed_has_not_yet_been_so_in_the_assault():
    ours = attacker("half-track"), attacker(id="P", mounted_on="A", suppressed=True)
    table = assault(*ours, foe(type="machine-gun")).play(roll(25), SUPPRESSED)
    assert (table.rulings("morale")[-1].outcome, table.asked[1]) == ("suppressed", "roll")


@pytest.mark.rule("tcs", "22.0c", "10.0f")
def test_the_step_that_it_costs_to_stand_is_not_taken_from_inside_a_carrier():
    theirs = foe(steps=2), foe("H", "half-track", fire=0), foe("P", mounted_on="H", fire=0)
    table = assault(attacker(), *theirs).play("fire", JOLT, "cease", MISS, STEADY, SUPPRESSED)
    table.play("stay", "fire", JOLT, SUPPRESSED, "stand")
    assert [table.trait("lost", id) for id in "XP"] == [1, 0]


@pytest.mark.rule("tcs", "22.0", "22.0b")
def test_a_round_without_fire_is_no_stalemate_if_a_weapon_then_deploys():
    table = assault(attacker("machine-gun"), foe(type="mortar", fired=True)).play("deploy A", MISS)
    assert (table.place("A"), table.step("area fire", "strength")) == ("5.05", 2)


@pytest.mark.rule("tcs", "22.0", "17.0a")
def test_tanks_go_in_though_final_overwatch_suppresses_the_men_that_they_leave_behind():
    table = scene(attacker("armor"), allied("B", "5.04"), foe(type="machine-gun"))
    table.play(ASSAULT, "ow 5.04 with X", roll(55), SUPPRESSED)
    assert (state(table, "B"), table.place("A")) == ("suppressed", "5.05")


@pytest.mark.rule("tcs", "18.8c", "11.3f")
@pytest.mark.parametrize(("way", "shift"), [("", 2), ("off-road", None)])
def test_an_assault_down_a_road_meets_a_barrage_as_any_road_movement_does(way, shift):
    more = {"markers": [("5.06", "barrage", "axis 8")], "hexsides": [("5.04", "5.05", "road")]}
    table = assault(attacker(), foe(), order=f"assault A {way} into 5.05", **more).play(MISS)
    assert shifts(working(table, "barrage")).get("road movement") == shift


@pytest.mark.rule("tcs", "20.0h")
@pytest.mark.parametrize(("moves", "may"), [(["A B"], True), (["A", "B"], False)])
def test_tanks_that_have_parted_and_met_again_do_not_attack_as_one(moves, may):
    tanks = [mover(id, "armor", "5.03") for id in "AB"]
    table = go(scene(*tanks, foe(type="mortar")), *(f"move {it} to 5.04" for it in moves))
    if may:
        assert go(table, "assault A B into 5.05").place("B") == "5.05"
    else:
        assert table.refuses("assault A B into 5.05") == "20.0h"


@pytest.mark.rule("tcs", "22.0d", "22.0i")
def test_a_hex_may_be_assaulted_again_and_the_victors_do_no_more():
    table = scene(attacker(), mover("B", hex="4.04"), foe(lost=4))
    table.play(ASSAULT, "ow 5.04 with X", roll(31), SUPPRESSED)
    go(table, "assault B into 5.05", roll(31), MISS, "stay")
    assert (table.place("B"), table.refuses("move B to 5.06")) == ("5.05", "22.0i")


@pytest.mark.rule("tcs", "22.0f")
def test_night_and_smoke_hinder_both_sides_and_so_neither():
    table = assault(attacker(), foe(), night=True, markers=[("5.05", "mortar_smoke", "axis")])
    assert columns(table.play(MISS, MISS)) == ["21-25", "33-40"]


@pytest.mark.rule("tcs", "22.0f")
def test_smoke_is_ignored_even_against_an_enemy_that_cannot_fire_back():
    smoke = [("5.05", "mortar_smoke", "axis")]
    table = assault(attacker(), foe(type="mortar"), markers=smoke)
    assert columns(table.play(MISS)) == ["21-25"]


@pytest.mark.rule("tcs", "22.0h")
def test_the_one_area_fire_may_come_before_the_point_fire_of_a_tank_held_back():
    units = attacker(), attacker("armor", "T"), foe(), foe("TR", "truck")
    table = assault(*units, order="assault A T into 5.05").play("fire with A", MISS)
    assert table.step("area fire", "strength") == 9
    table.refuses("fire with T")
    table.play("fire-point TR with T", MISS, "fire-roll TR each 1 with A", "roll 3 3")
    assert (table.step("AT roll", "rolls"), table.asked[0]) == (1, "axis")


@pytest.mark.rule("tcs", "22.0h", "22.0")
def test_a_tank_that_joins_the_area_fire_makes_no_point_fire():
    units = attacker(), attacker("armor", "T"), foe(), foe("TR", "truck")
    table = assault(*units, order="assault A T into 5.05").play("fire", MISS)
    assert (table.step("area fire", "strength"), table.refuses("fire-point TR with T")) == (
        12,
        "22.0",
    )


@pytest.mark.rule("tcs", "22.0j", "23.0l")
def test_the_unassigned_neither_assault_nor_overrun():
    table = scene(attacker("armor", unassigned=True), foe())
    assert [table.refuses(it) for it in (ASSAULT, OVERRUN)] == ["22.0j", "23.0l"]


@pytest.mark.rule("tcs", "22.0k")
@pytest.mark.parametrize(("die", "place"), [("roll 1", "5.04"), ("roll 2", "5.05")])
def test_tanks_that_fail_their_morale_leave_and_the_men_fight_on(die, place):
    units = attacker("armor", "T", steps=3, battalion="Tk"), attacker(), foe(type="anti-tank")
    more = {"formations": [formation("Tk", track="1")], "hexes": {"5.03": "woods"}}
    table = assault(*units, order="assault A T into 5.05", **more)
    table.play("fire with A", MISS, "cease", "fire-point T with X", roll(44), die)
    assert places(table, "T", "A") == [place, "5.05"]


@pytest.mark.rule("tcs", "22.0k", "22.0")
def test_tanks_that_break_under_final_overwatch_never_reach_the_hex():
    units = attacker("armor", steps=3, battalion="Tk"), foe(type="anti-tank")
    table = scene(*units, formations=[formation("Tk", track="1")], hexes={"5.03": "woods"})
    go(table.play(ASSAULT, "ow-point A with X", roll(44)), "roll 1")
    assert (table.place("A"), table.rulings("assault result")[-1].outcome) == ("5.03", "held")


# Overruns. A tank's strength of 3 is on column 7-8 against Fire Mode in the open.


def gun(id="X", **values):
    return foe(id, "machine-gun", **values)


@pytest.mark.rule("tcs", "23.0a")
def test_only_vehicles_overrun_and_with_the_points_to_get_out():
    table = scene(attacker("armor", movement=3), attacker(id="B"), gun(), hexes={"5.06": "woods"})
    assert table.refuses("overrun B through 5.05 to 6.05") == "23.0a"
    assert table.refuses(OVERRUN) == "23.0a"
    assert go(table, "overrun A through 5.05 to 6.05", MISS).place("A") == "6.05"


@pytest.mark.rule("tcs", "23.0b")
def test_a_hex_that_costs_over_three_is_overrun_only_by_road():
    hill, road = {"5.05": {"terrain": "woods", "elevation": 20}}, [("5.04", "5.05", "road")]
    table = scene(attacker("armor"), gun(), hexes=hill, hexsides=road)
    assert table.refuses("overrun A off-road through 5.05 to 5.06") == "23.0b"
    assert table.play(OVERRUN).place("A") == "5.05"
    assert (
        scene(attacker("armor"), gun(), hexes={"5.05": "woods"}).play(OVERRUN).place("A") == "5.05"
    )


@pytest.mark.rule("tcs", "23.0c")
@pytest.mark.parametrize(("order", "column"), [(OVERRUN, "4"), (ASSAULT, "5")])
def test_terrain_is_offset_in_an_assault_and_not_in_an_overrun(order, column):
    table = assault(attacker("armor"), gun(), order=order, hexes={"5.05": "village"}).play(MISS)
    assert (columns(table), shifts(working(table, "area fire"))["terrain and posture"]) == (
        [column],
        -3,
    )


@pytest.mark.rule("tcs", "23.0d", "23.0h", "23.0j")
def test_a_tank_overruns_a_hex_and_back_again_with_impulses_run_together():
    table = scene(attacker("armor", movement=4), gun()).play(OVERRUN, MISS)
    assert table.trait("impulses", "A") == 2
    assert table.play("overrun A through 5.05 to 5.04", MISS).place("A") == "5.04"


@pytest.mark.rule("tcs", "23.0e", "23.0g", "17.5a")
@pytest.mark.parametrize(("marker", "fires"), [("suppressed", True), ("paralyzed", False)])
def test_the_suppressed_stay_so_and_fire_back_and_the_paralyzed_do_not(marker, fires):
    table = scene(attacker("armor"), foe(**{marker: True})).play(OVERRUN, MISS)
    assert (state(table, "X"), table.asked[:2] == ("axis", "close combat")) == (marker, fires)


@pytest.mark.rule("tcs", "23.0f")
def test_the_defenders_cannot_flee_from_an_overrun():
    table = scene(attacker("armor"), foe()).play(OVERRUN)
    assert (table.asked[1], table.game.question.form("flee")) == ("overwatch", None)


@pytest.mark.rule("tcs", "23.0i", "23.0k")
def test_a_chain_of_overruns_offers_a_movement_trigger_only_as_it_leaves():
    units = (
        mover(type="armor", hex="5.07"),
        gun(),
        gun("Y", hex="5.06"),
        foe("G", "anti-tank", "5.09"),
    )
    table = scene(*units).play("overrun A through 5.06 5.05 to 5.04", MISS, MISS)
    assert [it.subject for it in table.rulings("area fire")] == ["5.06", "5.05"]
    assert table.asked == ("axis", "overwatch", "5.04")


def test_the_greedy_bot_runs_up_to_a_pinned_enemy_and_goes_in():
    units = allied("A", "5.03"), foe(paralyzed=True, lost=1)
    table = scene(*units, markers=[("5.09", "objective", 1)], options={"command": "none"})
    for _ in range(3):
        table.play(table.game.suggest("greedy"))
    assert [it.subject for it in table.rulings("assault")] == ["5.05"]


@pytest.mark.rule("tcs", "23.0h")
def test_a_tank_whose_overrun_is_stopped_drives_on_with_the_points_that_it_has():
    units = mover("T", "armor", "5.03"), mover("A", "machine-gun", "5.03", mounted_on="T")
    table = go(scene(*units, mover("B", hex="6.01"), foe()), "move T to 5.04", "move B to 5.01")
    table.play("overrun T through 5.05 to 5.06", "ow 5.04 with X", roll(44), "hold", SUPPRESSED)
    assert (table.place("T"), state(table, "A")) == ("5.04", "suppressed")
    way = "move T to 4.04 4.05 4.06 4.07 4.08 4.09 4.10 4.11"
    assert table.refuses(f"{way} 4.12") == "20.2b"
    assert go(table, way).place("T") == "4.11"


@pytest.mark.rule("tcs", "24.5b")
@pytest.mark.parametrize("order", [ASSAULT, OVERRUN])
def test_a_heavy_gun_rolls_against_a_tank_in_its_own_hex(order):
    table = assault(attacker("armor"), foe(type="infantry-gun", caliber=150), order=order)
    table.play("fire", MISS, "roll 6 6")
    assert table.place("A") == "eliminated"
