"""Chapter 24: carriers, mortars and guns."""

import pytest
from support.tcs import MISS, allied, formation, roll
from support.tcs_close import STEADY, columns, foe, go, mover, places, scene

MISSION = "mission he with F at 5.10 observer A"


def gun(type, id="G", hex="5.02", **values):
    return allied(id, hex, type, **values)


@pytest.mark.rule("tcs", "24.1a")
@pytest.mark.parametrize(
    ("lost", "too_many", "most"),
    [(0, "A B C", "A B"), (1, "A C", "A"), (0, "G H I", "G H"), (1, "G H", "G"), (0, "C G", "C")],
)
def test_a_carrier_takes_five_steps_or_two_guns_and_after_a_loss_three_or_one(lost, too_many, most):
    men = mover(steps=3), mover("B", "mortar"), mover("C", steps=1)
    table = scene(*men, *(mover(id, "anti-tank") for id in "GHI"), mover("TR", "truck", lost=lost))
    assert table.refuses(f"mount {too_many} on TR") == "24.1a"
    assert table.play(f"mount {most} on TR").trait("mounted_on", most[-1]) == "TR"


@pytest.mark.rule("tcs", "24.1b", "24.1")
def test_mounting_costs_one_and_three_and_the_passenger_limits_the_ride():
    units = allied("A", "5.02"), mover("S", suppressed=True), mover("HT", "half-track")
    table = scene(*units)
    assert [table.refuses(f"mount {id} on HT") for id in "AS"] == ["24.1b"] * 2
    table.play("mode move A", "mount A on HT")
    assert [table.trait("spent", id) for id in ("A", "HT")] == ["4", "3"]
    assert table.refuses("move HT to 5.09") == "20.0c"
    assert places(table.play("move HT to 5.08"), "A") == ["5.08"]
    assert table.refuses("dismount A") == "24.1b"


@pytest.mark.rule("tcs", "24.1", "4.1b")
def test_a_passenger_spends_a_third_when_its_carrier_goes_into_fire_mode():
    table = scene(mover("HT", "half-track"), mover("A", mounted_on="HT"))
    table.play("mode fire HT")
    assert table.trait("spent", "A") == "2"


@pytest.mark.rule("tcs", "24.1c")
def test_passengers_fire_in_an_overrun_and_not_in_an_sfa():
    ours = mover("HT", "half-track", "5.04"), mover(hex="5.04", mounted_on="HT")
    table = scene(*ours, foe(paralyzed=True))
    assert table.refuses("sfa 5.05 with A") == "9.1e"
    table.play("overrun HT through 5.05 to 5.06", MISS)
    assert table.step("area fire", "strength") == 2 + 4 + 5


@pytest.mark.rule("tcs", "24.1e")
@pytest.mark.parametrize(("defense", "room"), [(1, 0), (2, 2), (3, 4), (5, 4)])
def test_two_tanks_carry_by_their_armor_and_tow_nothing(defense, room):
    men = (mover(f"M{steps}", steps=steps) for steps in range(1, 6))
    table = scene(*men, mover("G", "anti-tank"), mover("T", "armor", steps=2, defense=defense))
    assert [table.refuses(f"mount {id} on T") for id in ("G", f"M{room + 1}")] == ["24.1e"] * 2
    if room:
        assert table.play(f"mount M{room} on T").trait("mounted_on", f"M{room}") == "T"


@pytest.mark.rule("tcs", "24.2a")
@pytest.mark.parametrize(
    ("steps", "dice", "lost"), [(5, ["roll 4 4", "roll 1 1"], 3), (2, ["roll 4 4"], 2)]
)
def test_integrated_carriers_are_two_steps_under_a_platoon_and_one_under_less(steps, dice, lost):
    unit = mover(steps=steps, carrier_movement=12, motorized=True)
    table = scene(unit, markers=[("5.03", "minefield")]).play("move A to 5.03", *dice)
    assert (table.trait("lost", "A"), table.asked[1]) == (lost, "action")


@pytest.mark.rule("tcs", "24.2b")
def test_integrated_carriers_are_b0_on_wheels_b1_on_tracks_and_nothing_on_foot():
    def target(**how):
        unit = foe(mode="move", carrier_movement=12, **how)
        return scene(allied("A", "5.02"), gun("anti-tank"), unit)

    assert target().refuses("pfa X with G") == "9.2b"
    assert target(motorized=True).play("pfa X with G", MISS).step("point fire", "differential") == 3
    assert target(motorized=True, carrier_tracked=True).refuses("sfa 5.05 with A") == "11.1b"


@pytest.mark.rule("tcs", "24.2c", "24.2d")
def test_driving_costs_half_the_allowance_each_way_and_is_chosen_for_the_phase():
    table = scene(allied("A", "5.02", carrier_movement=12)).play("mode drive A")
    assert (table.trait("spent", "A"), table.refuses("mode move A")) == ("6", "24.2c")
    assert table.play("move A to 5.03").refuses("mode fire A") == "24.2d"


@pytest.mark.rule("tcs", "24.2c")
def test_a_reinforcement_chooses_to_drive_on():
    table = scene(allied("A", "arriving", carrier_movement=18, entry="5.01")).play("mode drive A")
    assert table.refuses("mode move A") == "24.2c"
    assert table.play("enter A at 5.01", "move A to 5.09").trait("spent", "A") == "18"


def mortar(eye, **values):
    """M is behind a village, and B looks at X."""
    units = (
        gun("mortar", "M", **values),
        allied("B", "5.08", **eye),
        foe(hex="5.10", suppressed=True),
    )
    return scene(*units, hexes={"5.03": "village"})


@pytest.mark.rule("tcs", "24.3", "24.3a")
@pytest.mark.parametrize(
    ("echelon", "eye", "may"),
    [
        ("company", {"company": "A", "battalion": "I", "mode": "move"}, True),
        ("company", {"company": "B", "battalion": "I"}, False),
        ("battalion", {"company": "B", "battalion": "I"}, True),
        ("battalion", {"company": "A", "battalion": "II"}, False),
        ("regiment", {"battalion": "II"}, True),
        ("regiment", {"suppressed": True}, False),
    ],
)
def test_a_mortar_fires_blind_for_a_steady_observer_of_its_own_formation(echelon, eye, may):
    table = mortar(eye, company="A", battalion="I", echelon=echelon)
    if may:
        assert table.play("sfa 5.10 with M", MISS).step("area fire", "observer for M") == "B"
    else:
        assert table.refuses("sfa 5.10 with M") == "24.3a"


@pytest.mark.rule("tcs", "24.3b")
def test_a_mortar_answers_one_trigger_in_a_phase():
    table = scene(mover(), foe(type="mortar", hex="5.06"))
    table.play("move A to 5.04", "ow 5.03 with X", MISS, "continue")
    assert (table.place("A"), table.asked[1]) == ("5.04", "action")


@pytest.mark.rule("tcs", "24.3c", "24.5a")
@pytest.mark.parametrize(
    ("type", "least", "rule"), [("mortar", 80, "24.3c"), ("infantry-gun", 100, "24.5a")]
)
def test_a_big_enough_tube_lays_smoke_in_place_of_its_sfa_and_draws_fire(type, least, rule):
    table = scene(gun(type, caliber=least, range=4), gun(type, "S", caliber=least - 1), foe())
    assert [table.refuses(it) for it in ("smoke S at 5.06", "smoke G at 5.07")] == [rule] * 2
    table.play("smoke G at 5.06", "roll 6")
    assert (table.trait("mortar_smoke", "5.06"), table.trait("fired", "G")) == ("allied", True)
    assert table.asked == ("axis", "overwatch", "5.02")


@pytest.mark.rule("tcs", "24.3c", "24.5a")
@pytest.mark.parametrize(("type", "rule"), [("mortar", "24.3a"), ("infantry-gun", "9.1b")])
def test_smoke_must_be_seen_to_land_and_illum_need_not(type, rule):
    table = scene(gun(type, caliber=120), hexes={"5.03": "village"}, night=True)
    assert table.refuses("smoke G at 5.04") == rule
    assert table.play("illum G at 5.10").trait("mortar_illum", "5.10") == "allied"


@pytest.mark.rule("tcs", "24.3e")
@pytest.mark.parametrize(("smoky", "column"), [([], "4"), (["5.08"], "3"), (["5.02", "5.08"], "2")])
def test_smoke_counts_at_the_mortar_and_at_its_observer(smoky, column):
    units = gun("mortar", "M"), allied("B", "5.08"), foe(hex="5.10")
    table = scene(
        *units, hexes={"5.03": "village"}, markers=[(it, "mortar_smoke", "axis") for it in smoky]
    )
    assert columns(table.play("sfa 5.10 with M", MISS)) == [column]


@pytest.mark.rule("tcs", "24.4")
@pytest.mark.parametrize(("ids", "strength"), [("G", 2), ("G H", 3)])
def test_at_guns_are_added_then_halved_upward(ids, strength):
    table = scene(gun("anti-tank"), gun("anti-tank", "H"), foe()).play(f"sfa 5.05 with {ids}", MISS)
    assert table.step("area fire", "strength") == strength


@pytest.mark.rule("tcs", "24.4", "24.5", "24.6a", "24.7")
@pytest.mark.parametrize(
    ("type", "morale"), [("anti-tank", 3), ("infantry-gun", 3), ("anti-air", 3), ("artillery", 6)]
)
def test_guns_are_b0_targets_with_the_books_morale(type, morale):
    table = scene(allied("A", "5.02"), gun("anti-tank"), foe(type=type))
    assert go(table, "pfa X with G", MISS).step("point fire", "differential") == 3
    assert go(table, "sfa 5.05 with A", roll(44), STEADY).step("morale check", "morale") == morale


@pytest.mark.rule("tcs", "24.5", "24.6a", "24.7")
@pytest.mark.parametrize(
    ("type", "shift"), [("infantry-gun", 0), ("artillery", 0), ("anti-air", -2)]
)
def test_aa_guns_fire_flat_and_the_others_high(type, shift):
    table = scene(gun(type, steps=1, fire=8), foe(hex="5.08")).play("sfa 5.08 with G", MISS)
    assert table.step("area fire", "shift: range") == shift


@pytest.mark.rule("tcs", "24.5b")
@pytest.mark.parametrize(
    ("hex", "dice", "lost"),
    [("5.08", "roll 5 6", 1), ("5.09", "roll 5 6", 0), ("5.15", "roll 6 6", 1)],
)
def test_a_heavy_gun_rolls_against_a_tank_and_at_one_less_from_eight_hexes(hex, dice, lost):
    table = scene(gun("infantry-gun", hex="5.01", caliber=100), foe(type="armor", hex=hex))
    assert table.play(f"sfa {hex} with G", dice).trait("lost", "X") == lost


def test_the_odds_of_a_heavy_gun_say_that_its_roll_is_still_to_come():
    table = scene(gun("infantry-gun", hex="5.01", caliber=100), foe(type="armor"))
    steps = table.game.odds("sfa 5.05 with G").steps
    assert [it.value for it in steps if it.rule == "24.5b"] == ["G"]


@pytest.mark.rule("tcs", "24.5b")
@pytest.mark.parametrize(("caliber", "hex"), [(99, "5.05"), (100, "5.16")])
def test_a_lighter_gun_or_one_beyond_fourteen_hexes_cannot(caliber, hex):
    units = gun("infantry-gun", hex="5.01", caliber=caliber, range=20), foe(type="armor", hex=hex)
    assert scene(*units).refuses(f"sfa {hex} with G") == "11.1a"


@pytest.mark.rule("tcs", "24.6b")
@pytest.mark.parametrize(("caliber", "each"), [(99, 4), (100, 6), (130, 6), (131, 8)])
def test_a_battery_fires_direct_with_every_gun_that_is_left(caliber, each):
    table = scene(gun("artillery", caliber=caliber, lost=2), foe()).play("sfa 5.05 with G", MISS)
    assert table.step("area fire", "strength") == 2 * each


@pytest.mark.rule("tcs", "24.6c")
def test_all_of_a_batterys_direct_fire_in_a_phase_is_one_battery_fire():
    guns = (gun("artillery", id, steps=1, battery="F") for id in "GH")
    units = *guns, foe(suppressed=True), foe("Y", hex="5.06", suppressed=True)
    table = scene(*units, formations=[formation("105mm", he_ammo=3)])
    table.play("sfa 5.05 with G", MISS, "sfa 5.06 with H", MISS)
    assert table.trait("he_ammo", "allied:105mm") == 2


@pytest.mark.rule("tcs", "24.6d")
def test_a_battery_lays_no_smoke_or_illum_over_open_sights():
    table = scene(gun("artillery"), night=True)
    assert [table.refuses(f"{it} G at 5.03") for it in ("smoke", "illum")] == ["24.6d"] * 2


@pytest.mark.rule("tcs", "24.6e")
@pytest.mark.parametrize(
    "trouble", [{"lost": 3}, {"mode": "move"}, {"fired": True}, {"suppressed": True}]
)
def test_a_mission_needs_two_guns_ready(trouble):
    units = allied("A", "5.02"), gun("artillery", "F", **trouble), gun("artillery")
    assert scene(*units, phase="artillery").refuses(MISSION) == "24.6e"


@pytest.mark.rule("tcs", "24.6", "24.6e", "24.6f")
@pytest.mark.parametrize(("d66", "markers"), [(45, 1), (11, 0)])
def test_two_unassigned_guns_fire_a_mission_and_even_a_no_shoot_marks_and_exposes_them(
    d66, markers
):
    units = allied("A", "5.03"), gun("artillery", "F", lost=2, unassigned=True), foe()
    table = scene(*units, phase="artillery").play(MISSION, roll(d66))
    assert (len(table.rulings("barrage marker")), table.trait("fired", "F")) == (markers, True)
    assert table.asked == ("axis", "overwatch", "5.02")
