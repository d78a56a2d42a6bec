"""Chapters 18, 19 and 25. A battery's marker is 12 on a Good Shoot and 6 on a Bad one."""

import pytest
from support.tcs import ALLIES_FIRST, MISS, allied, axis, field, formation, position, roll

GOOD, BAD, SCATTER, NO_SHOOT = roll(45), roll(44), roll(23), roll(22)
"""At the edges of their bands, for the usual Adjustment Value of 3."""
EYE = allied("A", "5.02")
HE = "mission he with F at 5.10 observer A"


def battery(id="F", side=allied, type="artillery", **values):
    return side(id, "off-map", type, **values)


def scene(*units, hexes=None, **more):
    return position(*units, map=field(hexes, 10, 16), options={"command": "none"}, **more)


def guns(*units, **more):
    """Allied missions are about to be placed, and A has the battery F on call."""
    return scene(EYE, battery(), *units, phase="artillery", **more)


def ammunition(**stock):
    return [formation("105mm", **stock)]


def left(table, kind="he", caliber=105):
    return table.trait(f"{kind}_ammo", f"allied:{caliber}mm")


def strengths(table):
    """Of each barrage's Area Fire, by hex."""
    return {
        it.subject: next(step.value for step in it.steps if step.what == "strength")
        for it in table.rulings("barrage")
    }


def markers(table):
    return [(it.subject, int(it.outcome)) for it in table.rulings("barrage marker")]


def dug(id, hex, **values):
    """A platoon that nothing but a heavy barrage troubles on a roll of 11."""
    return axis(id, hex, dug_in=True, **values)


# Placing missions


@pytest.mark.rule("tcs", "18.0", "18.1a", "18.4a", "18.4b")
def test_any_unit_calls_fire_at_once_on_any_hex_that_it_sees():
    truck = allied("TR", "1.01", "truck", battalion="Other")
    table = scene(truck, battery(range=1, battalion="FA"), phase="artillery")
    assert markers(table.play("mission he with F at 10.16 observer TR", GOOD)) == [("10.16", 24)]


@pytest.mark.rule("tcs", "18.4", "18.4b")
@pytest.mark.parametrize("state", [{"mode": "move"}, {"suppressed": True}, {"paralyzed": True}])
def test_an_observer_is_named_and_is_in_fire_mode_and_good_order(state):
    table = guns(allied("B", "5.03", **state))
    table.refuses("mission he with F at 5.10")
    assert table.refuses("mission he with F at 5.10 observer B") == "18.4b"


@pytest.mark.rule("tcs", "18.3", "18.4", "18.7b")
def test_a_mission_that_nobody_sees_is_a_no_shoot_with_no_roll():
    table = guns(hexes={"5.06": "village"}, formations=ammunition(he_ammo=1)).play(HE)
    assert table.rulings("warning")
    assert (table.rulings("adjustment")[-1].outcome, left(table)) == ("no shoot", 1)


@pytest.mark.rule("tcs", "18.7b")
def test_a_no_shoot_gives_back_no_shells_that_were_never_there():
    table = guns(hexes={"5.06": "village"}, formations=ammunition(he_ammo=0)).play(HE, stands=True)
    assert (table.rulings("adjustment")[-1].outcome, left(table)) == ("no shoot", 0)


@pytest.mark.rule("tcs", "18.3", "18.7")
def test_each_side_in_turn_adjusts_its_missions_in_the_order_that_it_likes():
    table = guns(battery("G"), battery("K", axis), axis("E", "9.15"))
    table.play(HE, "mission he with G at 5.12 observer A", "mission he with K at 2.14 observer E")
    table.refuses("adjust 2.14")
    table.play("adjust 5.12", BAD, GOOD, NO_SHOOT)
    shoots = [(it.subject, it.outcome) for it in table.rulings("adjustment")]
    assert shoots == [("5.12", "bad shoot"), ("5.10", "good shoot"), ("2.14", "no shoot")]


@pytest.mark.rule("tcs", "18.3", "18.6b")
def test_the_first_side_may_aim_through_continuous_fire_that_will_have_lifted():
    table = guns(markers=[("5.06", "barrage", "axis 12")]).play(HE, GOOD)
    assert markers(table) == [("5.10", 24)]


@pytest.mark.rule("tcs", "18.1b", "18.4c", "18.5d", "26.2a", "18.2b")
def test_a_battery_fires_one_mission_and_one_illum_which_lights_it():
    stock = ammunition(he_ammo=2, illum_ammo=2, smoke_ammo=2)
    table = guns(battery("G"), night=True, formations=stock).play(HE)
    assert table.refuses("mission smoke with F at 5.03 observer A") == "18.1b"
    assert table.play("illum F at 5.14").refuses("illum F at 5.13") == "18.1b"
    assert markers(table.play("end", GOOD)) == [("5.10", 24)]
    assert [left(table, it) for it in ("he", "illum", "smoke")] == [1, 1, 2]
    assert table.game.board.traits["illum"] == {"5.14": True}


@pytest.mark.rule("tcs", "18.5d")
def test_an_illum_mission_leaves_the_battery_its_mission_for_the_turn():
    assert markers(guns(night=True).play("illum F at 5.10", HE, GOOD)) == [("5.10", 24)]


@pytest.mark.rule("tcs", "26.2a", "26.2b")
def test_a_mortars_shot_is_one_marker_of_the_smaller_kind():
    table = scene(allied("M", "5.02", "mortar"), night=True).play("illum M at 5.10")
    traits = table.game.board.traits
    assert (traits["mortar_illum"], traits["illum"]) == ({"5.10": "allied"}, {})


@pytest.mark.rule("tcs", "18.1c", "18.3")
def test_a_marker_once_placed_stays_and_keeps_others_of_its_side_out():
    table = guns(battery("G")).play(HE)
    assert table.refuses("mission he with G at 5.10 observer A") == "18.3"
    assert table.refuses("mission he with F at 5.11 observer A") == "18.1b"
    assert markers(table.play("end", GOOD)) == [("5.10", 24)]


@pytest.mark.rule("tcs", "18.2")
def test_an_early_games_he_and_smoke_are_quartered():
    table = guns(formations=ammunition(he_ammo=42, smoke_ammo=9, illum_ammo=6, old_allotment=True))
    assert [left(table, it) for it in ("he", "smoke", "illum")] == [11, 2, 6]


@pytest.mark.rule("tcs", "18.2a", "18.2b")
def test_ammunition_is_kept_by_type_and_caliber_and_spent_at_once():
    stock = [*ammunition(he_ammo=1, smoke_ammo=0), formation("155mm", he_ammo=5)]
    table = guns(battery("G"), battery("H", caliber=155), formations=stock).play(HE)
    assert (left(table), left(table, caliber=155)) == (0, 5)
    for kind in ("he", "continuous", "smoke"):
        assert table.refuses(f"mission {kind} with G at 5.11 observer A") == "18.2a"


@pytest.mark.rule("tcs", "18.2a")
@pytest.mark.parametrize(("turn", "fires"), [(2, False), (3, True)])
def test_a_battery_fires_from_the_turn_that_it_is_available(turn, fires):
    table = guns(battery("G", available=3), turn=turn)
    table.play("mission he with G at 5.10 observer A", stands=True)
    assert [it.outcome for it in table.rulings("breach")] == ["18.2a"] * (not fires)


@pytest.mark.rule("tcs", "18.5b", "18.2c")
def test_a_battalion_covers_seven_hexes_with_its_lightest_marker_and_uses_every_battery():
    table = scene(
        EYE,
        *(battery(id, battalion="FA") for id in "FG"),
        battery("H", battalion="FA", caliber=155, good_shoot=20),
        battery("X"),
        *(dug(f"P{row}", f"5.{row}") for row in (11, 12, 13)),
        formations=[*ammunition(he_ammo=5), formation("155mm", he_ammo=5)],
        phase="artillery",
    )
    table.play("mission he with H battalion at 5.10 observer A")
    assert table.refuses("mission he with G at 5.08 observer A") == "18.1b"
    table.play("end", GOOD, "stay", MISS, MISS)
    assert strengths(table) == {"5.11": 24, "5.12": 12}
    assert (left(table), left(table, caliber=155)) == (3, 4)


@pytest.mark.rule("tcs", "18.6a")
def test_fast_fire_is_for_122mm_and_less():
    table = guns(battery("G", caliber=122), battery("H", caliber=123))
    assert table.refuses("mission he with H fast at 5.10 observer A") == "18.6a"
    table.play("mission he with G fast at 5.10 observer A", "end", GOOD)
    assert markers(table) == [("5.10", 48)]


@pytest.mark.rule("tcs", "18.6c")
def test_rockets_always_scatter_and_hit_only_their_zone():
    rockets = battery("R", type="rocket", good_shoot=20, radius=1)
    table = scene(EYE, rockets, dug("P", "5.14"), dug("Q", "5.15"), phase="artillery")
    assert table.refuses("mission continuous with R at 5.10 observer A") == "18.6c"
    assert table.refuses("mission he with R fast at 5.10 observer A") == "18.6c"
    table.play("mission he with R at 5.10 observer A", "roll 1 3", "stay", MISS)
    assert (markers(table), strengths(table)) == ([("5.13", 20)], {"5.14": 20})


# Adjustment


@pytest.mark.rule("tcs", "18.7a", "18.7b", "18.7d", "18.7e")
@pytest.mark.parametrize(
    ("value", "dice", "landed", "kept"),
    [(3, NO_SHOOT, [], 1), (3, BAD, [12], 0), (3, GOOD, [24], 0), (2, BAD, [24], 0)],
)
def test_the_adjustment_roll(value, dice, landed, kept):
    stock = ammunition(he_ammo=1)
    table = scene(EYE, battery(adjustment=value), phase="artillery", formations=stock)
    table.play(HE, dice)
    assert ([strength for _, strength in markers(table)], left(table)) == (landed, kept)


@pytest.mark.rule("tcs", "18.7c", "1.1a")
@pytest.mark.parametrize(
    ("die", "way", "hex"),
    [
        (3, 1, "5.11"),
        (1, 2, "6.10"),
        (2, 3, "6.09"),
        (4, 4, "5.08"),
        (5, 5, "3.09"),
        (3, 6, "4.10"),
    ],
)
def test_a_scatter_is_a_bad_shoot_one_or_two_hexes_off(die, way, hex):
    assert markers(guns().play(HE, SCATTER, f"roll {die}", f"roll {way}")) == [(hex, 12)]


@pytest.mark.rule("tcs", "18.7c")
def test_on_a_six_the_opponent_places_it_within_three():
    table = guns().play(HE, SCATTER, "roll 6")
    assert (table.asked[0], table.refuses("scatter to 5.06")) == ("axis", "18.7c")
    assert markers(table.play("scatter to 5.07")) == [("5.07", 12)]


@pytest.mark.rule("tcs", "1.1c")
def test_a_scatter_off_the_map_is_wasted():
    table = guns(dug("P", "5.16"), formations=ammunition(he_ammo=1))
    table.play("mission he with F at 5.16 observer A", SCATTER, "roll 1", "roll 1")
    assert (markers(table), strengths(table), left(table)) == ([], {}, 0)


# Fire for effect


@pytest.mark.rule("tcs", "18.3", "18.7", "18.8", "18.5a")
def test_both_sides_adjust_then_their_fire_is_summed_and_morale_comes_last():
    table = guns(allied("B", "5.11", dug_in=True), battery("Z", axis), dug("P", "5.10"))
    table.play(HE, "mission he with Z at 5.11 observer P", GOOD, BAD, "stay", "stay")
    table.play(roll(21), roll(21), MISS, MISS)
    assert [it.subject for it in table.rulings("adjustment")] == ["5.10", "5.11"]
    assert list(strengths(table).items()) == [("5.10", 24 + 6), ("5.11", 12 + 12)]
    assert [it.subject for it in table.rulings("morale")] == ["5.11", "5.10"]


@pytest.mark.rule("tcs", "18.3")
def test_vehicle_morale_too_is_checked_in_initiative_order():
    tanks = {"steps": 2, "mode": "move"}
    table = guns(
        allied("T", "5.10", "armor", battalion="Ours", **tanks),
        axis("PZ", "5.12", "armor", battalion="Theirs", **tanks),
        battery("G"),
    )
    table.play(HE, "mission he with G at 5.12 observer A", "adjust 5.10")
    table.play(GOOD, GOOD, *[roll(66), MISS] * 2)
    assert [it.subject for it in table.rulings("vehicle morale")] == ["Ours", "Theirs"]


@pytest.mark.rule("tcs", "18.8a")
def test_a_whole_hex_in_or_beside_the_zone_may_go_to_ground():
    table = guns(
        dug("P", "5.11"),
        axis("G", "5.11", "anti-tank"),
        axis("M", "5.11", mode="move"),
        axis("T", "5.11", "armor"),
        axis("Q", "5.12"),
    )
    assert table.play(HE, GOOD).refuses("duck in 5.12") == "18.8a"
    table.play("duck in 5.11")
    assert [id for id in "PGMTQ" if table.trait("suppressed", id)] == ["P", "G"]


@pytest.mark.rule("tcs", "18.8b", "18.6b")
def test_continuous_fire_alone_stays_until_its_sides_next_missions():
    table = guns(battery("G")).play(HE, "mission continuous with G at 8.10 observer A")
    table.play("adjust 5.10", GOOD, GOOD)
    assert markers(table) == [("5.10", 24), ("8.10", 12)]
    table.play(*ALLIES_FIRST, "end", "end")
    assert list(table.game.board.traits["barrage"]) == ["8.10"]
    assert not table.play(*ALLIES_FIRST).game.board.traits["barrage"]


@pytest.mark.rule("tcs", "18.8c")
def test_a_marker_attacks_only_the_movers_in_each_hex_and_counts_the_road():
    table = scene(
        allied("M", "5.08", mode="move"),
        allied("B", "5.09"),
        markers=[("5.10", "barrage", "allied 2")],
        hexsides=[("5.08", "5.09", "road")],
    )
    table.play("move M to 5.09", MISS)
    assert table.step("barrage", "steps in the hex") == 5
    assert table.step("barrage", "shift: road movement") == 2
    assert strengths(table.play("move M to 5.10", MISS)) == {"5.09": 1, "5.10": 2}


@pytest.mark.rule("tcs", "18.9a", "18.9b", "18.9c")
def test_each_step_of_armor_in_the_zone_is_rolled_for_and_none_beside_it():
    table = guns(axis("T", "5.10", "armor", steps=3), axis("U", "5.11", "armor"))
    table.play(HE, GOOD, "stay", "roll 5 5", "roll 5 6", "roll 1 1")
    assert [it.subject for it in table.rulings("artillery point fire")] == ["5.10"]
    assert (table.trait("lost", "T"), table.rulings("morale")) == (1, [])


@pytest.mark.rule("tcs", "18.9b", "18.6a")
def test_armor_that_drives_into_fast_fire_is_rolled_for_and_a_b_target_is_not():
    units = allied("T", "5.08", "armor", mode="move"), allied("H", "5.09", "recon", mode="move")
    table = scene(*units, markers=[("5.10", "barrage", "axis 2 fast")])
    assert not table.play("move H to 5.10", MISS).rulings("artillery point fire")
    assert table.play("move T to 5.10", "roll 5 6").place("T") == "eliminated"


@pytest.mark.rule("tcs", "18.9d")
def test_armor_in_the_zone_may_start_its_engines():
    table = guns(axis("T", "5.10", "armor"), axis("U", "5.11", "armor")).play(HE, GOOD)
    assert table.refuses("start U") == "18.9d"
    assert table.play("start T").trait("mode", "T") == "move"


@pytest.mark.rule("tcs", "18.10a")
def test_a_retreat_from_a_barrage_draws_overwatch():
    units = axis("P", "5.10"), allied("W", "7.12"), axis("Q", "8.13")
    table = guns(*units).play(HE, GOOD, "stay", roll(21), roll(55))
    assert table.play("flee", "retreat to 5.11").asked == ("allied", "overwatch", "5.11")
    assert table.play("ow 5.11 with W", MISS).asked == ("axis", "return fire", "7.12")


@pytest.mark.rule("tcs", "18.10b", "24.6f")
@pytest.mark.parametrize(("steps", "stays"), [(3, True), (2, False)])
def test_continuous_fire_needs_two_guns_left_after_the_answer(steps, stays):
    units = EYE, allied("F", "8.02", "artillery", steps=steps), axis("P", "8.05")
    table = scene(*units, phase="artillery").play("mission continuous with F at 5.10 observer A")
    table.play(GOOD, "ow 8.02 with P", roll(61), MISS)
    assert (table.trait("lost", "F"), bool(table.trait("barrage", "5.10"))) == (1, stays)


@pytest.mark.rule("tcs", "18.10b")
@pytest.mark.parametrize(("morale", "stays"), [(MISS, True), (roll(31), False)])
def test_a_battery_on_the_map_is_answered_and_its_fire_stops_if_it_is_pinned(morale, stays):
    units = EYE, allied("F", "8.02", "artillery"), axis("P", "8.05")
    table = scene(*units, phase="artillery").play("mission continuous with F at 5.10 observer A")
    table.play(GOOD, "ow 8.02 with P", roll(45), morale)
    assert bool(table.trait("barrage", "5.10")) is stays


@pytest.mark.rule("tcs", "18.10b", "24.6f")
def test_only_overwatch_stops_continuous_fire_and_not_guns_that_suppress_themselves():
    table = scene(EYE, allied("F", "5.09", "artillery"), phase="artillery")
    table.play("mission continuous with F at 5.10 observer A", GOOD, "duck in 5.09", MISS)
    assert (table.trait("suppressed", "F"), bool(table.trait("barrage", "5.10"))) == (True, True)


@pytest.mark.rule("tcs", "18.10b")
def test_a_gun_that_took_no_part_in_its_batterys_mission_is_no_trigger():
    firing = allied("F", "8.02", "artillery", steps=2, battery="A")
    limbered = allied("G", "7.03", "artillery", steps=2, battery="A", mode="move")
    table = scene(EYE, firing, limbered, axis("P", "8.05"), phase="artillery").play(HE, GOOD)
    assert table.refuses("ow 7.03 with P") == "15.2b"
    assert table.play("ow 8.02 with P", MISS).rulings("fire overwatch")[-1].subject == "8.02"


# Smoke

SMOKE = "mission smoke with F at 5.10 observer A"


@pytest.mark.rule("tcs", "18.5c", "19.3a")
@pytest.mark.parametrize(
    ("dice", "smoke"),
    [([BAD], {"5.10": 2}), ([NO_SHOOT], {}), ([SCATTER, "roll 1", "roll 1"], {"5.11": 2})],
)
def test_a_batterys_smoke_lands_at_level_two_on_all_but_a_no_shoot(dice, smoke):
    pair = (battery(id, battalion="FA") for id in "FG")
    table = scene(EYE, *pair, dug("P", "5.10"), phase="artillery")
    assert table.refuses("mission smoke with F battalion at 5.10 observer A") == "18.5c"
    table.play(SMOKE, "end", *dice)
    assert (table.game.board.traits["smoke"], markers(table)) == (smoke, [])


@pytest.mark.rule("tcs", "19.1b")
def test_smoke_is_not_aimed_at_water_and_is_a_no_shoot_if_it_falls_there():
    table = guns(hexes={"5.11": "water"}, formations=ammunition(smoke_ammo=1))
    assert table.refuses("mission smoke with F at 5.11 observer A") == "19.1b"
    table.play(SMOKE, SCATTER, "roll 1", "roll 1")
    assert (table.trait("smoke", "5.11"), left(table, "smoke")) == (0, 1)


@pytest.mark.rule("tcs", "19.1c", "19.3b", "19.3c")
def test_smoke_costs_a_point_once_however_many_markers():
    smoke = [
        ("5.05", "smoke", 1),
        ("5.04", "mortar_smoke", "axis"),
        ("6.02", "mortar_smoke", "axis"),
    ]
    table = scene(allied("M", "5.02", mode="move"), markers=smoke)
    assert table.play("move M to 5.03 5.04").trait("spent", "M") == "3"
    assert table.play("move M to 4.04").trait("spent", "M") == "5"


@pytest.mark.rule("tcs", "19.2", "26.2c")
def test_barrage_markers_go_at_clean_up_and_a_mortars_at_its_sides_action_phase():
    down = [("2.02", "smoke", 2), ("8.08", "smoke", 1), ("5.05", "illum")]
    down += [("5.12", f"mortar_{it}", "axis") for it in ("smoke", "illum")]
    table = scene(markers=down, phase="clean-up", night=True).play(*ALLIES_FIRST)
    traits = table.game.board.traits
    assert (traits["smoke"], traits["illum"]) == ({"2.02": 1}, {})
    assert traits["mortar_smoke"] == traits["mortar_illum"] == {"5.12": "axis"}
    traits = table.play("end").game.board.traits
    assert traits["mortar_smoke"] == traits["mortar_illum"] == {}


# Aircraft. A Sortie attacks on 3, with -1 if unobserved and -2 for AA fire or full woods.


def air(*units, planes="J", **more):
    planes = (battery(id, type="aircraft") for id in planes)
    return scene(*planes, *units, phase="aircraft", **more)


@pytest.mark.rule("tcs", "25.0", "25.1", "25.1a")
def test_sorties_are_all_placed_first_and_flown_singly_in_any_order():
    table = air(dug("P", "5.10"), planes="JKL").play("sortie 5.10 with J K")
    assert table.refuses("sortie 5.11 with J") == "25.1"
    table.play("strike K", "roll 6", MISS)
    assert (table.refuses("sortie 5.10 with L"), table.refuses("end")) == ("25.1", "25.2")
    table.play("strike J", "roll 6", MISS)
    assert [it.text.split()[0] for it in table.rulings("air attack")] == ["K", "J"]


@pytest.mark.rule("tcs", "25.1b")
def test_bombs_are_spotted_fire_shifted_by_terrain_target_and_stacking():
    stack = axis("P", "5.10"), axis("Q", "5.10"), axis("T", "5.10", "armor")
    table = air(*stack, hexes={"5.10": "woods"}, markers=[("5.10", "smoke", 1)])
    assert table.play("sortie 5.10 with J").refuses("strike J at P") == "25.1b"
    table.play("strike J", "roll 6", MISS)
    # 14-16, -2 for cover, +3 for 10 steps, -1 for smoke, and nothing for the tank
    assert table.step("air attack", "column") == "14-16"
    assert len(table.rulings("air attack")) == 1


@pytest.mark.rule("tcs", "25.1c", "25.1d")
@pytest.mark.parametrize(("dice", "lost"), [("roll 4 4", 0), ("roll 4 5", 1)])
def test_a_dive_kills_on_the_aircrafts_number_and_marks_the_track(dice, lost):
    table = air(axis("T", "5.10", "armor", steps=3, battalion="Pz"), axis("P", "5.10"))
    table.play("sortie 5.10 with J", "strike J at T", "roll 6", dice)
    assert (table.trait("lost", "T"), table.trait("track_filled", "axis:Pz")) == (lost, lost)
    assert len(table.rulings("air attack")) == 1


@pytest.mark.rule("tcs", "25.2")
@pytest.mark.parametrize(
    ("terrain", "observer", "needs"),
    [
        ("open", "observe B", 3),
        ("open", "stay", 4),
        ("forest", "observe B", 5),
        ("woods", "stay", 4),
    ],
)
def test_the_sortie_success_roll(terrain, observer, needs):
    table = air(allied("B", "5.04"), dug("P", "5.10"), planes="JK", hexes={"5.10": terrain})
    table.play("sortie 5.10 with J K", "strike J", observer, f"roll {needs - 1}")
    table.play("strike K", observer, f"roll {needs}")
    assert [it.outcome for it in table.rulings("sortie")] == ["aborted", "attacks"]


@pytest.mark.rule("tcs", "25.2")
def test_a_sorties_observer_is_within_six_in_sight_in_fire_mode_and_in_good_order():
    eyes = allied("B", "5.03"), allied("C", "5.08", mode="move"), allied("E", "5.12")
    near = allied("D", "5.08", suppressed=True), allied("G", "5.04")
    table = air(*eyes, *near, hexes={"5.11": "village"})
    table.play("sortie 5.10 with J", "strike J")
    assert [table.refuses(f"observe with {id}") for id in "BCDE"] == ["25.2"] * 4
    assert table.play("observe with G", "roll 3").rulings("sortie")[-1].outcome == "attacks"


@pytest.mark.rule("tcs", "25.1e")
def test_one_ready_aa_gun_in_range_fires_at_a_sortie():
    def gun(id, hex, **values):
        return axis(id, hex, "anti-air", range=3, **values)

    unfit = gun("FAR", "5.14"), gun("F", "5.11", fired=True), gun("S", "5.11", suppressed=True)
    table = air(*unfit, gun("AA", "5.13"), gun("BIG", "5.16", firer="point"), planes="JK")
    table.play("sortie 5.10 with J K", "strike J")
    assert [table.refuses(f"flak with {it['id']}") for it in unfit] == ["25.1e"] * 3
    table.play("flak with AA", "roll 5", "strike K")
    assert table.refuses("flak with AA") == "25.1e"
    table.play("flak with BIG", "roll 6")
    assert [it.outcome for it in table.rulings("sortie")] == ["aborted", "attacks"]


@pytest.mark.rule("tcs", "18.10c", "25.2")
def test_aa_fire_is_answered_first_and_counts_even_if_the_gun_dies():
    table = air(allied("B", "5.04"), axis("AA", "5.07", "anti-air"))
    table.play("sortie 5.10 with J", "strike J", "flak with AA")
    table.play("ow 5.07 with B", roll(66), "observe with B", "roll 4")
    assert (table.place("AA"), table.rulings("sortie")[-1].outcome) == ("eliminated", "aborted")


@pytest.mark.rule("tcs", "25.1c")
def test_a_dive_picks_another_target_if_the_answer_to_aa_fire_kills_the_first():
    tanks = axis("T", "5.10", "armor"), axis("U", "5.10", "armor")
    table = air(allied("B", "5.03", "armor", range=7), axis("AA", "5.10", "anti-air"), *tanks)
    table.play("sortie 5.10 with J", "strike J at AA", "flak with AA")
    table.play("ow-point AA with B", roll(66), "roll 6", "aim at U", "roll 6 6")
    assert [table.place(id) for id in ("AA", "T", "U")] == ["eliminated", "5.10", "eliminated"]


@pytest.mark.rule("tcs", "26.0", "26.1g")
@pytest.mark.parametrize("light", ["night", "twilight"])
def test_aircraft_fly_only_by_day(light):
    table = air(EYE, battery(), **{light: True})
    assert (table.asked[1], table.refuses("sortie 5.10 with J")) == ("artillery", "25.1")


@pytest.mark.rule("tcs", "26.0", "26.2b")
def test_there_is_no_illum_at_twilight():
    assert guns(twilight=True).refuses("illum F at 5.10") == "26.2b"


@pytest.mark.rule("tcs", "18.3")
def test_a_side_chooses_the_order_of_the_morale_checks_that_barrages_leave_it():
    table = guns(axis("P", "5.10"), axis("Q", "5.11"))
    table.play(HE, GOOD, "stay", roll(23), roll(23))
    assert table.asked[:2] == ("axis", "checks")
    table.play("check 5.11", roll(44), MISS)
    assert [table.trait("suppressed", id) for id in "PQ"] == [False, True]
