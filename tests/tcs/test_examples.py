"""The rulebook's worked examples, outside chapter 8."""

import pytest
from support.tcs import MISS, allied, axis, formation, position, roll, wait


def battalion(name, size=2, type="infantry", **values):
    column = 2 + int(name[0])
    return [
        allied(f"{name}-{n}", f"{column}.0{n}", type, battalion=name, unassigned=True, **values)
        for n in range(1, size + 1)
    ]


@pytest.mark.rule("tcs", "6.9b", "6.9c")
@pytest.mark.parametrize(
    ("units", "size"),
    [("1Bn-1 2Bn-1 3Bn-1", 3), ("1Bn-1", 1), ("1Bn", 0), ("1Bn 4Tk-1 4Tk-2 GUN", 1)],
)
def test_the_sizes_of_op_sheets(units, size):
    infantry = [it for name in ("1Bn", "2Bn", "3Bn") for it in battalion(name)]
    gun = allied("GUN", "9.09", "anti-tank")
    table = position(*infantry, *battalion("4Tk", 3, "armor"), gun, phase="command")
    table.play(f"sheet 1 attack with {units} at 15.15 rally 3.03")
    assert table.step("op sheet", "size") == size


@pytest.mark.rule("tcs", "6.9d", "6.9f")
def test_a_regiment_needs_52_with_27_weighted_turns_and_45_with_30():
    table = position(*battalion("1Bn"), *battalion("2Bn"), *battalion("3Bn"), phase="command")
    table.play("sheet 1 attack with 1Bn 2Bn 3Bn at 15.15 rally 3.03")
    wait(table, 9)
    table.play("implement 1", roll(43))
    assert (table.step("command prep", "weighted turns"), table.step("command prep", "needs")) == (
        27,
        52,
    )
    assert table.trait("unassigned", "1Bn-1")
    wait(table, 1)
    table.play("implement 1", roll(61))
    assert table.step("command prep", "needs") == 45
    assert not table.trait("unassigned", "1Bn-1")


@pytest.mark.rule("tcs", "6.13d")
def test_a_third_battalion_cuts_27_weighted_turns_to_18():
    table = position(*battalion("1Bn"), *battalion("2Bn"), *battalion("3Bn"), phase="command")
    table.play("sheet 1 attack with 1Bn 2Bn at 15.15 rally 3.03")
    wait(table, 9)
    table.play("add 1 attack with 3Bn at 15.15 rally 3.03")
    assert (table.step("op sheet", "weighted turns"), table.step("op sheet", "size")) == (18, 2)


@pytest.mark.rule("tcs", "6.9e", "6.14a")
def test_the_shermans_roll_off_to_their_assembly_area():
    table = position(*battalion("1Tk", 3, "armor"), phase="command")
    table.play("sheet 1 attack with 1Tk at 15.15 rally 3.03 assemble 9.09")
    wait(table, 1)
    table.play("implement 1", roll(46), "assemble")
    steps = {it.what: it.value for it in table.rulings("command prep")[-1].steps}
    assert (steps["weighted turns"], steps["needs"], steps["needs, for preliminary"]) == (9, 55, 44)
    assert table.trait("preliminary", "1Tk-1")


@pytest.mark.rule("tcs", "7.1a", "7.1e")
def test_a_dug_in_machine_gun_spots_movers_at_six_and_is_spotted_at_one():
    gun = axis("MG", "10.12", "machine-gun", dug_in=True)
    table = position(
        allied("A", "10.04", mode="move"), allied("B", "10.10"), gun, hexes={"10.12": "woods"}
    )
    table.play("move A to 10.05 10.06")
    assert table.asked == ("axis", "overwatch", "10.06")
    table.play("hold", "sfa 10.12 with B")
    assert table.step("area fire", "spotting range") == 1


@pytest.mark.rule("tcs", "10.0g", "24.1d")
def test_a_truck_that_loses_a_step_loses_three_of_five_passengers():
    riders = axis("P", "10.12", mounted_on="TR")
    table = position(allied("T", "10.10", "armor"), axis("TR", "10.12", "truck"), riders)
    table.play("pfa TR with T", roll(31))
    assert (table.trait("lost", "TR"), table.trait("lost", "P")) == (1, 3)


@pytest.mark.rule("tcs", "10.0f", "11.1f")
def test_of_eight_losses_the_defender_chooses_five_and_the_attacker_three():
    tigers = allied("T", "10.11", "armor", fire=5, steps=5)
    table = position(
        tigers, axis("P", "10.12"), axis("Q", "10.12"), axis("AT", "10.12", "anti-tank")
    )
    table.play("sfa 10.12 with T", roll(65))
    assert table.step("area fire", "strength") == 25
    assert table.rulings("area fire")[-1].outcome == "7 steps"

    table = position(
        tigers, axis("P", "10.12"), axis("Q", "10.12"), axis("AT", "10.12", "anti-tank")
    )
    table.play("sfa 10.12 with T", roll(66))
    assert table.rulings("area fire")[-1].outcome == "8 steps"
    assert table.refuses("lose AT") == "10.0f"
    choosers = []
    for id in ("P", "Q", "P", "Q", "P", "AT", "Q", "Q"):
        choosers.append(table.asked[0])
        table.play(f"lose {id}")
    assert choosers == ["axis"] * 5 + ["allied"] * 3


@pytest.mark.rule("tcs", "11.0", "11.1b", "11.3b", "11.3c", "11.3e")
def test_the_area_fire_on_a_platoon_and_two_half_tracks():
    table = position(
        allied("A", "10.08"),
        allied("B", "10.08"),
        allied("M", "10.02", "mortar", fire=3),
        axis("P", "10.12", mode="move"),
        axis("H1", "10.12", "half-track", mode="move"),
        axis("Q", "10.12", mounted_on="H1"),
        axis("H2", "10.12", "half-track", mode="move", lost=1),
        axis("AT", "10.12", "anti-tank", mounted_on="H2"),
    )
    table.play("sfa 10.12 with A B M", roll(65))
    found = [
        table.step("area fire", it) for it in ("strength", "steps in the hex", "column", "result")
    ]
    assert found == [11, 6, "14-16", "3 steps"]
    table.play("lose P", "lose AT", MISS)
    assert (table.trait("lost", "P"), table.place("AT"), table.trait("lost", "Q")) == (
        2,
        "eliminated",
        0,
    )
    assert table.step("morale check", "checking unit") == "P"


def panther_and_shermans(range=8):
    panther = allied("Panther", "10.02", "armor", fire=5, range=7, defense=4)
    return position(
        panther, axis("Shermans", f"10.{2 + range:02}", "armor", fire=3, range=5, steps=2)
    )


@pytest.mark.rule("tcs", "12.1b")
@pytest.mark.parametrize(
    ("range", "band"), [(4, "close"), (5, "nominal"), (7, "nominal"), (8, "long")]
)
def test_the_range_bands_of_a_gun_that_prints_seven(range, band):
    table = panther_and_shermans(range).play("pfa Shermans with Panther", MISS)
    assert table.step("point fire", "range band") == band


@pytest.mark.rule("tcs", "12.0", "12.1c", "12.2e", "12.2g", "14.1e")
@pytest.mark.parametrize(("reply", "place"), [(62, "10.02"), (63, "eliminated")])
def test_the_panther_and_the_shermans(reply, place):
    assert (
        panther_and_shermans().play("pfa Shermans with Panther", roll(66)).place("Shermans")
        == "eliminated"
    )
    table = panther_and_shermans().play("pfa Shermans with Panther", roll(65))
    assert (table.step("point fire", "column"), table.trait("lost", "Shermans")) == ("6", 1)
    table.play("ow-point Panther with Shermans", roll(reply))
    assert (table.step("point fire", "column"), table.place("Panther")) == ("2", place)


@pytest.mark.rule("tcs", "12.1a", "12.2a")
def test_only_the_targets_give_the_posture():
    gun, tank = (
        axis("AT", "10.12", "anti-tank", dug_in=True),
        axis("PZ", "10.12", "armor", mode="move"),
    )
    table = position(allied("T", "10.10", "armor"), gun, tank).play("pfa AT with T", MISS)
    assert table.step("point fire", "posture") == "dug-in"


@pytest.mark.rule("tcs", "13.0", "13.1d", "13.1e", "13.1i", "24.4")
def test_the_sfa_of_strength_18():
    firers = [
        allied("A", "10.15"),
        allied("B", "10.14"),
        *(allied(f"MG{n}", "10.14", "machine-gun", fire=2) for n in (1, 2)),
        *(allied(f"AT{n}", "10.14", "anti-tank", fire=2) for n in (1, 2)),
        allied("M", "10.02", "mortar"),
    ]
    targets = [
        axis("P", "10.18"),
        axis("G", "10.18", "machine-gun"),
        axis("K", "10.18", "anti-tank"),
    ]
    table = position(*firers, *targets, hexes={"10.18": "woods"}, markers=[("10.18", "fired")])
    table.play("sfa 10.18 with A B MG1 MG2 AT1 AT2 M", MISS)
    assert [table.step("area fire", it) for it in ("strength", "spotting range", "column")] == [
        18,
        8,
        "11-13",
    ]
    assert all(table.trait("fired", it["id"]) for it in firers)
    assert table.asked[:2] == ("axis", "overwatch")


@pytest.mark.rule("tcs", "16.0")
def test_five_steps_make_four_rolls_against_four():
    targets = axis("T", "10.11", "armor", steps=3), axis("AT", "10.11", "anti-tank")
    table = position(allied("A", "10.10"), *targets).play("at-roll T AT with A", *["roll 2 2"] * 4)
    assert table.step("AT roll", "rolls") == 4


@pytest.mark.rule("tcs", "16.1c", "16.1g", "16.1h")
def test_two_steps_stalk_five_tanks_in_smoke():
    table = position(
        allied("A", "10.10", lost=3),
        axis("T", "10.11", "armor", steps=5),
        hexes={"10.11": "village"},
        markers=[("10.11", "mortar_smoke", "allied")],
    )
    table.play("at-roll T with A", "roll 4 5", "roll 2 2")
    assert (table.step("AT roll", "roll 1: needs"), table.trait("lost", "T")) == (7, 1)
    assert (table.asked[:2], table.trait("fired", "A")) == (("allied", "action"), False)
    assert table.refuses("mode move A") == "16.1g"


@pytest.mark.rule("tcs", "17.2", "17.1b", "26.1e")
def test_morale_nine_and_a_roll_of_46_is_a_retreat():
    table = position(
        allied("A", "10.10"),
        axis("P", "10.11", lost=2, battalion="I"),
        formations=[formation("I", "axis", battalion_morale=1)],
        night=True,
    )
    table.play("sfa 10.11 with A", roll(61), roll(46))
    assert (table.step("morale check", "morale"), table.rulings("morale")[-1].outcome) == (9, "SYR")


@pytest.mark.rule("tcs", "17.8a", "17.8b", "17.8c")
def test_nine_t34s_lose_three_and_break_off():
    tanks = [axis(f"T{n}", f"10.1{n}", "armor", steps=3, battalion="Tk") for n in (1, 2, 3)]
    table = position(allied("G", "10.10", "armor", fire=5, steps=4), *tanks)
    table.play("pfa T1 with G", roll(66), "roll 3")
    assert not table.trait("unassigned", "T2")
    table.play("roll 2")
    assert [it.outcome for it in table.rulings("vehicle morale")] == ["marked", "passed", "failed"]
    assert (table.trait("vehicle_morale", "axis:Tk"), table.trait("track_filled", "axis:Tk")) == (
        2,
        0,
    )
    assert table.trait("unassigned", "T2")


@pytest.mark.rule("tcs", "18.2c", "18.5a", "18.5b", "18.6a", "18.6b")
@pytest.mark.parametrize(
    ("mission", "fires", "strength"),
    [("he with F1 fast", 3, 48), ("continuous with F1 battalion fast", 9, 24)],
)
def test_the_cost_and_strength_of_fast_fire(mission, fires, strength):
    guns = [
        allied(f"F{n}", "off-map", "artillery", battalion="FA", good_shoot=12) for n in (1, 2, 3)
    ]
    table = position(
        allied("A", "10.10"), *guns, formations=[formation("105mm", he_ammo=10)], phase="artillery"
    )
    table.play(f"mission {mission} at 10.15 observer A")
    if table.asked[1] == "artillery":
        table.play("end")
    table.play(roll(66))
    assert table.trait("he_ammo", "allied:105mm") == 10 - fires
    assert table.rulings("barrage marker")[-1].outcome == str(strength)


@pytest.mark.rule("tcs", "22.0g")
def test_minus_three_and_minus_five_become_nought_and_minus_two():
    defender = axis("P", "10.11", dug_in=True, suppressed=True)
    table = position(allied("A", "10.10", mode="move"), defender, hexes={"10.11": "village"})
    table.play("assault A into 10.11", MISS, MISS, "deploy A", MISS, MISS)
    shifts = [
        sum(it.value for it in fire.steps if it.what.startswith("shift: terrain"))
        for fire in table.rulings("area fire")[2:]
    ]
    assert shifts == [-2, 0]


@pytest.mark.rule("tcs", "24.1")
def test_a_passenger_spends_two_of_six_when_its_truck_spends_six_of_18():
    table = position(
        allied("T", "10.10", "truck", mode="move"), allied("A", "10.10", mounted_on="T")
    )
    table.play("move T to 10.13")
    assert (table.trait("spent", "T"), table.trait("spent", "A")) == ("6", "2")
