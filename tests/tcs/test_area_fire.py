"""Chapters 9, 11 and 13."""

import pytest
from support.tcs import MISS, allied, axis, roll
from support.tcs_fire import HOME, duel, fire, hold, out, position, shifts, working

MOVING, FIRED = {"mode": "move"}, {"fired": True}


def sfa(range, *types, d66=11, **more):
    return fire(duel(range, *types, **more), f"sfa {out(range)} with A", d66)


def on_stack(range, firers, targets, d66=11, **more):
    """Each unit is a type, or a type and its values. Firers are A0..., and targets X0...."""

    def made(side, name, hex, units):
        pairs = ((it, {}) if isinstance(it, str) else it for it in units)
        return [side(f"{name}{n}", hex, type, **values) for n, (type, values) in enumerate(pairs)]

    ours = made(allied, "A", HOME, firers)
    table = position(*ours, *made(axis, "X", out(range), targets), **more)
    return table, fire(table, f"sfa {out(range)} with {' '.join(it['id'] for it in ours)}", d66)


@pytest.mark.rule("tcs", "9.0", "9.2a", "9.2b")
def test_who_may_make_which_fire_at_which_target():
    assert duel(2, "machine-gun", "truck").refuses("pfa X with A") == "3.2b"
    assert duel(2, "machine-gun", "armor").refuses("sfa 5.04 with A") == "11.1a"
    assert duel(2, "armor", "infantry").refuses("pfa X with A") == "9.2b"
    assert duel(2, "armor", "armor").refuses("sfa 5.04 with A") == "11.1a"
    assert sfa(2, "armor", "infantry")["column"] == "4"
    assert sfa(2, "armor", "truck")["column"] == "4"
    assert fire(duel(2, "armor", "truck"), "pfa X with A")["column"] == "21-25"


@pytest.mark.rule("tcs", "9.2a", "11.1b")
def test_a_half_track_is_proof_against_infantry_and_not_against_a_machine_gun():
    firers = allied("MG", HOME, "machine-gun"), allied("A", HOME)
    table = position(*firers, axis("X", out(3), "half-track"))
    assert table.refuses("sfa 5.05 with A MG") == table.refuses("sfa 5.05 with MG A") == "11.1b"
    assert table.play("sfa 5.05 with MG", roll(63)).trait("lost", "X") == 1


@pytest.mark.rule("tcs", "11.1a", "11.1b", "10.0e")
@pytest.mark.parametrize(
    ("firer", "result", "carrier"),
    [("infantry", "6 steps", out(1)), ("armor", "5 steps", "eliminated")],
)
def test_losses_pass_over_the_units_that_the_fire_cannot_hurt(firer, result, carrier):
    targets = ["anti-tank", "half-track", ("armor", {"defense": 1})]
    table, steps = on_stack(1, [(firer, {"fire": 14})], targets, 66)
    assert steps["result"] == result
    assert [table.place(f"X{n}") for n in range(3)] == ["eliminated", carrier, out(1)]


@pytest.mark.rule("tcs", "9.1a")
def test_a_unit_has_one_sfa_and_any_number_of_overwatch_fires_but_a_mortar_one():
    table = position(allied("A", HOME), axis("X", out(3)), axis("Y", "6.02"))
    assert hold(table.play("sfa 5.05 with A", MISS)).refuses("sfa 6.02 with A") == "13.1b"
    watchers = axis("X", "6.05"), axis("M", "6.05", "mortar")
    table = position(allied("A", HOME, **MOVING), *watchers)
    table.play("move A to 5.03 5.04 5.05", "ow 5.03 with X M", MISS, "continue")
    assert table.refuses("ow 5.04 with M") == "24.3b"
    table.play("ow 5.04 with X", MISS, "continue", "ow 5.05 with X", MISS)
    assert len(table.rulings("area fire")) == 3


@pytest.mark.rule("tcs", "9.1b")
def test_a_mortar_behind_a_village_needs_an_observer():
    units, village = (allied("M", HOME, "mortar"), axis("X", out(5))), {out(1): "village"}
    assert position(*units, hexes=village).refuses("sfa 5.07 with M") == "24.3a"
    table = position(*units, allied("O", "7.07"), hexes=village)
    assert fire(table, "sfa 5.07 with M")["observer for M"] == "O"


@pytest.mark.rule("tcs", "9.1c")
def test_move_mode_makes_no_sfa_pfa_or_overwatch():
    table = duel(2, "armor", "truck", ours=MOVING)
    assert table.refuses("sfa 5.04 with A") == table.refuses("pfa X with A") == "9.1c"
    assert duel(2, theirs=MOVING).play("sfa 5.04 with A", MISS).asked[1] == "action"


@pytest.mark.rule("tcs", "9.1d", "13.1f")
def test_the_paralyzed_fire_only_in_an_assault():
    assert duel(2, ours={"paralyzed": True}).refuses("sfa 5.04 with A") == "13.1f"
    table = duel(1, ours=MOVING, theirs={"paralyzed": True}).play("assault A into 5.03", MISS, MISS)
    assert [it.text[0] for it in table.rulings("area fire")] == ["A", "X"]


@pytest.mark.rule("tcs", "9.1e")
def test_mounted_infantry_fires_only_in_close_combat_and_a_mounted_weapon_never():
    load = (
        allied("A", HOME, lost=2, mounted_on="H"),
        allied("MG", HOME, "machine-gun", mounted_on="H"),
    )
    table = position(allied("H", HOME, "truck", **MOVING), *load, axis("X", out(1)))
    assert table.refuses("sfa 5.03 with A") == table.refuses("sfa 5.03 with MG") == "9.1e"
    assert table.play("assault H into 5.03", "hold", MISS).step("area fire", "strength") == 4 + 3


@pytest.mark.rule("tcs", "9.1f")
def test_at_guns_are_added_and_then_halved():
    assert on_stack(3, ["anti-tank"], ["infantry"])[1]["strength"] == 2
    assert on_stack(3, ["anti-tank"] * 2, ["infantry"])[1]["strength"] == 3


@pytest.mark.rule("tcs", "9.1g", "14.1b", "16.1c")
def test_a_fire_has_one_target_hex():
    targets = axis("X", out(1), "armor"), axis("Y", "6.02", "armor")
    table = position(allied("T", HOME, "armor", steps=4), allied("A", HOME), *targets)
    assert table.refuses("pfa X Y with T") == table.refuses("at-roll X Y with A") == "9.1g"


@pytest.mark.rule("tcs", "9.3", "11.3a")
@pytest.mark.parametrize(
    ("cover", "spotted", "unspotted"),
    [
        ("billiard-table", (4, 2, -1), (2, 0, -3)),
        ("open", (2, 0, -2), (0, -2, -5)),
        ("woods", (0, -2, -4), (-2, -5, -7)),
        ("village", (-1, -3, -5), (-3, -6, -8)),
    ],
)
def test_the_terrain_and_posture_table(cover, spotted, unspotted):
    for range, expected in ((1, spotted), (9, unspotted)):
        postures = MOVING, {}, {"dug_in": True}
        found = [sfa(range, "armor", cover=cover, theirs=it) for it in postures]
        assert tuple(it["shift: terrain and posture"] for it in found) == expected


@pytest.mark.rule("tcs", "9.3a")
def test_the_best_cover_is_taken_of_the_hex_and_the_hexside_fired_through():
    assert sfa(2, cover={"features": "woods"})["cover"] == "partly protective"
    assert sfa(2, hexsides=[(out(1), out(2), "wall")])["cover"] == "protective"
    assert sfa(2, hexsides=[(out(3), out(2), "wall")])["cover"] == "open"
    assert sfa(2, cover="village", hexsides=[(out(1), out(2), "hedge")])["cover"] == "protective"


@pytest.mark.rule("tcs", "9.3b")
def test_mines_take_no_notice_of_a_village():
    mined = {"hexes": {out(1): "village"}, "markers": [(out(1), "minefield")]}
    table = position(allied("A", HOME, **MOVING), **mined).play("move A to 5.03", MISS)
    assert table.step("minefield", "column") == "17-20"


@pytest.mark.rule("tcs", "11.0", "11.1c")
@pytest.mark.parametrize(
    ("d66", "checks", "lost"), [(41, 0, 0), (42, 1, 0), (56, 1, 0), (61, 1, 1)]
)
def test_any_result_but_no_effect_brings_a_morale_check(d66, checks, lost):
    table = duel(3).play("sfa 5.05 with A", roll(d66), *[MISS] * checks)
    assert (len(table.rulings("morale check")), table.trait("lost", "X")) == (checks, lost)
    assert table.asked[1] == "overwatch"


@pytest.mark.rule("tcs", "11.0")
def test_a_fire_stops_at_the_last_column_and_is_lost_off_the_first():
    assert sfa(1, "armor", ours={"fire": 17, "steps": 6})["column"] == "101+"
    assert sfa(2, cover="village", theirs={"dug_in": True, **FIRED})["column"] == "0"
    lost = sfa(3, cover="village", theirs={"dug_in": True, **FIRED})
    assert (lost["column"], lost["result"], "roll" in lost) == ("none", "no effect", False)


@pytest.mark.rule("tcs", "11.1a", "11.1e")
@pytest.mark.parametrize(
    ("firer", "reach", "rule"), [("infantry", 6, "11.1a"), ("armor", 10, "11.1e")]
)
def test_an_area_firer_reaches_its_range_and_a_point_firer_twice_that(firer, reach, rule):
    assert sfa(reach, firer)["result"] == "no effect"
    assert duel(reach + 1, firer).refuses(f"sfa {out(reach + 1)} with A") == rule


@pytest.mark.rule("tcs", "11.1d", "11.1f")
def test_all_kinds_combine_and_guns_and_vehicles_count_each_step_left():
    tanks, battery = ("armor", {"steps": 4, "lost": 1}), ("artillery", {"lost": 2})
    assert on_stack(3, ["infantry", tanks, battery], ["infantry"])[1]["strength"] == 4 + 9 + 12


@pytest.mark.rule("tcs", "11.2a", "11.2b", "11.4")
@pytest.mark.parametrize(
    ("type", "values", "crosses"),
    [
        *((it, {}, True) for it in ("infantry", "machine-gun", "anti-air", "anti-tank", "armor")),
        *((it, {}, False) for it in ("mortar", "infantry-gun", "artillery")),
        ("armor", {"firer": "area", "high_trajectory": True}, False),
    ],
)
def test_only_low_trajectory_firers_make_a_cross_fire(type, values, crosses):
    table = position(allied("A", "10.12"), allied("B", "12.09", type, **values), axis("X", "10.10"))
    assert fire(table, "sfa 10.10 with A B").get("shift: cross fire") == (4 if crosses else None)


@pytest.mark.rule("tcs", "11.4")
@pytest.mark.parametrize(
    ("flank", "lines"), [("12.10", 4), ("12.09", 5), ("10.08", 7), ("9.12", 2)]
)
def test_cross_fire_takes_five_lines_the_short_way_round_and_shakes_morale(flank, lines):
    table = position(allied("A", "10.12"), allied("B", flank), axis("X", "10.10"))
    steps = fire(table, "sfa 10.10 with A B", 25)
    assert steps["lines between the firers"] == lines
    assert steps["column"] == ("21-25" if lines >= 5 else "9-10")
    assert table.play(MISS).step("morale check", "morale") == (6 if lines >= 5 else 4)


@pytest.mark.rule("tcs", "11.3b")
def test_the_most_exposed_posture_counts_among_those_that_can_be_hurt():
    def posture(*others):
        return on_stack(2, ["infantry"], [("infantry", {"dug_in": True}), *others])[1]["posture"]

    assert (posture("mortar"), posture(("mortar", MOVING))) == ("fire", "move")
    carried = ("half-track", MOVING), ("infantry", {"mounted_on": "X1"})
    assert posture(*carried, ("armor", MOVING)) == "dug-in"


@pytest.mark.rule("tcs", "11.3b")
def test_on_a_billiard_table_a_vehicle_is_safer_moving():
    found = [sfa(2, target="truck", cover="billiard-table", theirs=it) for it in (MOVING, {})]
    assert [it["shift: terrain and posture"] for it in found] == [2, 4]


@pytest.mark.rule("tcs", "11.3c")
@pytest.mark.parametrize(
    ("firer", "row"),
    [
        ("infantry", {1: 2, 2: 1, 3: 0, 4: -1, 5: -2, 6: -3, 8: -3, 9: -6}),
        ("machine-gun", {2: 1, 4: 0, 5: -1, 8: -2, 9: -3}),
        ("infantry-gun", {1: 2, 9: 0}),
        ("mortar", {1: 0, 9: 0}),
    ],
)
def test_the_range_table(firer, row):
    assert {it: sfa(it, firer, ours={"range": 9})["shift: range"] for it in row} == row


@pytest.mark.rule("tcs", "11.3c", "11.3d", "13.1e")
def test_the_farthest_firer_sets_the_range_and_the_nearest_add_half_their_steps():
    near = allied("A", "5.06"), allied("B", "6.06", lost=2), allied("MG", "6.06", "machine-gun")
    table = position(*near, allied("C", HOME), axis("X", out(5)))
    steps = fire(table, "sfa 5.07 with A B MG C")
    assert (steps["strength"], steps["shift: range"]) == (4 + 4 + 2 + 4 + (5 + 3) // 2, -2)
    assert [sfa(it)["strength"] for it in (1, 2)] == [4 + 3, 4]


@pytest.mark.rule("tcs", "11.3e")
@pytest.mark.parametrize(
    ("steps", "shift"),
    [(2, 0), (7, 0), (8, 1), (9, 1), (10, 3), (12, 3), (13, 6), (19, 6), (20, 10)],
)
def test_the_stacking_table(steps, shift):
    stack = [("infantry", {"steps": min(5, left)}) for left in range(steps, 0, -5)]
    assert on_stack(3, ["machine-gun"], stack)[1]["shift: stacking"] == shift


@pytest.mark.rule("tcs", "11.3e")
@pytest.mark.parametrize(("firer", "steps"), [("infantry", 2), ("machine-gun", 4)])
def test_riders_are_counted_and_tanks_and_passengers_are_not(firer, steps):
    tank = ("armor", MOVING), ("machine-gun", {"mounted_on": "X0"})
    carrier = ("half-track", MOVING), ("infantry", {"mounted_on": "X2"})
    assert on_stack(3, [firer], [*tank, *carrier])[1]["steps in the hex"] == steps


@pytest.mark.rule("tcs", "11.3f")
@pytest.mark.parametrize(
    ("case", "column"),
    [
        ({}, "5"),
        ({"night": True}, "3"),
        ({"night": True, "markers": [(out(2), "illum")]}, "4"),
        ({"twilight": True}, "4"),
        ({"ours": {"suppressed": True}}, "3"),
        ({"markers": [(HOME, "mortar_smoke", "axis")]}, "4"),
        ({"markers": [(out(2), "mortar_smoke", "axis")]}, "4"),
        ({"markers": [(hex, "barrage", "axis 12") for hex in (HOME, out(2))]}, "1"),
    ],
)
def test_the_other_modifiers(case, column):
    assert sfa(2, theirs=FIRED, **case)["column"] == column


@pytest.mark.rule("tcs", "11.3f")
def test_a_target_is_harder_to_hit_if_all_of_it_is_pinned_or_it_has_armor_beside_it():
    def others(firer, *targets):
        return shifts(on_stack(3, [firer], [*targets])[1])

    pinned = "mortar", {"suppressed": True, **FIRED}
    assert (others("infantry", pinned), others("infantry", pinned, "mortar")) == (
        {"target pinned": -2},
        {},
    )
    assert others("infantry", "mortar", ("armor", {"defense": 2})) == {"armor in the hex": -2}
    assert others("infantry", "mortar", ("armor", {"defense": 1})) == {}
    assert others("infantry-gun", "mortar", "armor") == {}


@pytest.mark.rule("tcs", "13.1a")
def test_an_sfa_is_fired_only_in_ones_own_action_phase():
    table = duel(2)
    assert table.refuses("sfa 5.04 with X") == "13.1a"
    assert table.play("sfa 5.04 with A", MISS).refuses("sfa 5.02 with X") == "13.1a"
    assert fire(table.play("hold", "end"), "sfa 5.02 with X")["column"] == "5"


@pytest.mark.rule("tcs", "13.1b")
def test_an_sfa_takes_the_whole_phase_in_fire_mode():
    assert duel(2, ours=MOVING).play("mode fire A").refuses("sfa 5.04 with A") == "13.1b"
    assert duel(2, ours=FIRED).refuses("sfa 5.04 with A") == "13.1b"
    table = duel(2, "anti-tank", "truck").play("pfa X with A", MISS)
    assert table.refuses("sfa 5.04 with A") == "13.1b"


@pytest.mark.rule("tcs", "13.1b", "15.3f")
def test_at_rolls_made_as_overwatch_cost_the_sfa_and_area_fire_does_not():
    units = (
        allied("T", HOME, "armor", **MOVING),
        allied("A", "6.05"),
        axis("X", out(4), "anti-tank"),
    )
    drawn = "move T to 5.03", "ow-point T with X", MISS
    rolled = position(*units).play(*drawn, "return-roll X with A", "roll 2 2", "hold")
    assert rolled.refuses("sfa 5.06 with A") == "13.1b"
    fired = position(*units).play(*drawn, "return 5.06 with A", MISS, "hold")
    assert fire(fired, "sfa 5.06 with A")["firing units"] == 1


@pytest.mark.rule("tcs", "13.1c")
def test_of_unassigned_units_only_artillery_fires_an_sfa():
    assert duel(2, ours={"unassigned": True}).refuses("sfa 5.04 with A") == "13.1c"
    assert sfa(2, "artillery", ours={"unassigned": True, "lost": 3})["strength"] == 6


@pytest.mark.rule("tcs", "13.1d", "15.1b")
def test_an_sfa_is_answered_once_at_any_one_hex_that_fired():
    table = position(allied("A", HOME), allied("B", "6.02"), allied("C", "4.02"), axis("X", out(2)))
    table.play("sfa 5.04 with A B", MISS)
    assert table.asked == ("axis", "overwatch", "5.02 6.02")
    assert table.refuses("ow 4.02 with X") == "15.2b"
    assert table.play("ow 6.02 with X", MISS).asked[:2] == ("allied", "action")


@pytest.mark.rule("tcs", "13.1g", "13.1h")
def test_a_quiet_hex_may_be_the_target_of_one_sfa_and_of_at_rolls_besides():
    firers = [allied(id, HOME) for id in "ABC"]
    table = position(*firers, axis("X", out(1), "truck")).play(
        "at-roll X with A", *["roll 2 2"] * 2
    )
    table.play("sfa 5.03 with B", MISS)
    assert table.refuses("sfa 5.03 with C") == "13.1h"
    table.play("at-roll X with C", "roll 2 2", "roll 2 2")
    assert len(table.rulings("AT roll")) == 2


@pytest.mark.rule("tcs", "13.0", "13.1i")
def test_the_firers_are_marked_only_after_the_retreat_that_they_cause():
    table = duel(2, theirs={"morale": 9}).play("sfa 5.04 with A", roll(36), roll(46))
    assert (table.asked, table.trait("fired", "A")) == (("allied", "overwatch", "5.05"), False)
    hold(table.play("ow 5.05 with A", MISS))
    while table.asked[1] == "retreat":
        hold(table.play(next(table.game.question.examples())))
    assert table.trait("fired", "A")


def test_a_fire_names_the_stand_ins_that_it_used():
    table = duel(2).play("sfa 5.04 with A", MISS)
    assert table.rulings("area fire")[-1].stand_ins == ("charts/terrain",)


@pytest.mark.parametrize(
    ("claim", "rule", "lost"),
    [("strength 4, column 5, MC", None, 0), ("column 4", "11.3c", 0), ("2 steps", "11.1c", 2)],
)
def test_a_wrong_claim_is_blamed_on_its_rule_and_applied(claim, rule, lost):
    table = duel(2).play("sfa 5.04 with A", claim=claim, stands=True).play(roll(45))
    assert [it.outcome for it in table.rulings("breach")] == [rule] * bool(rule)
    assert (table.trait("lost", "X"), working(table, "area fire")["column"]) == (lost, "5")
