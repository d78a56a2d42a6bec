"""7.1. The ladder is 0, 1, 2, 3, 4, 6, 8, 12 and unlimited."""

import pytest
from support.tcs import MISS, allied, axis
from support.tcs_fire import HOME, duel, fire, out, position, shifts


def spotting_range(table):
    return fire(table, "sfa 5.04 with A")["spotting range"]


@pytest.mark.rule("tcs", "7.1a")
@pytest.mark.parametrize(
    ("target", "range"),
    [("infantry", 3), ("anti-tank", 3), ("infantry-gun", 4), ("anti-air", 4), ("truck", 8)],
)
def test_each_type_of_target_has_its_column(target, range):
    assert spotting_range(duel(2, target=target)) == range


@pytest.mark.rule("tcs", "7.1a")
def test_off_the_left_is_nought_and_off_the_right_unlimited():
    assert spotting_range(duel(2, cover="woods", theirs={"dug_in": True}, night=True)) == 0
    assert spotting_range(duel(2, target="truck", theirs={"mode": "move"})) == 12
    assert spotting_range(duel(2, target="truck", cover="billiard-table")) == "unlimited"


@pytest.mark.rule("tcs", "7.1e")
@pytest.mark.parametrize(
    ("case", "range"),
    [
        ({"theirs": {"fired": True}}, 12),
        ({"theirs": {"mode": "move"}}, 4),
        ({"theirs": {"dug_in": True}}, 2),
        ({"theirs": {"suppressed": True}}, 2),
        ({"ours": {"dug_in": True}}, 4),
        ({"ours": {"suppressed": True}}, 2),
        ({"cover": "billiard-table"}, 6),
        ({"cover": "village"}, 2),
        ({"twilight": True}, 2),
        ({"night": True}, 0),
        ({"night": True, "markers": [(out(2), "illum")]}, 2),
        ({"markers": [(hex, "mortar_smoke", "axis") for hex in (HOME, out(2))]}, 1),
        ({"markers": [(out(2), "barrage", "allied 12")]}, 2),
    ],
)
def test_each_shift_moves_along_the_ladder(case, range):
    assert spotting_range(duel(2, **case)) == range


@pytest.mark.rule("tcs", "7.1e")
def test_the_plainest_unit_gives_away_the_gun_beside_it():
    units = allied("T", HOME, "armor"), axis("G", out(5), "anti-tank")
    truck = axis("H", out(5), "truck")
    assert position(*units).refuses("pfa G with T") == "14.1a"
    assert fire(position(*units, truck), "pfa G with T")["spotting range"] == 8
    singly = position(*units, truck, options={"spotting-per-hex": "unit"})
    assert singly.refuses("pfa G with T") == "14.1a"


def test_spotted_singly_a_gun_is_not_given_away_by_the_fire_of_the_tank_beside_it():
    table = position(
        allied("T", HOME, "armor", defense=6),
        allied("U", HOME, "armor"),
        allied("G", HOME, "anti-tank"),
        axis("X", out(5), "armor"),
        options={"spotting-per-hex": "unit"},
    ).play("pfa X with U", MISS)
    assert table.refuses("ow-point G with X") == "15.2"
    assert fire(table, "ow-point U with X")["result"] == "no effect"


@pytest.mark.rule("tcs", "7.1", "7.1b")
def test_beyond_the_spotting_range_there_is_only_suppressive_fire():
    assert fire(duel(3, "armor", "anti-tank"), "pfa X with A")["spotting range"] == 3
    table = duel(4, "armor", "anti-tank")
    assert table.refuses("pfa X with A") == "14.1a"
    assert fire(table, "sfa 5.06 with A")["spotted"] is False
    table = duel(6, ours={"mode": "move"}).play("move A to 5.03")
    assert table.asked[1] == "action"
    assert table.play("move A to 5.04").asked == ("axis", "overwatch", "5.04")


@pytest.mark.rule("tcs", "7.1")
def test_a_spotted_target_must_still_be_within_visibility_and_range():
    plain = {"theirs": {"fired": True}}
    assert duel(5, visibility=4, **plain).refuses("sfa 5.07 with A") == "9.1b"
    assert duel(7, **plain).refuses("sfa 5.09 with A") == "11.1a"


@pytest.mark.rule("tcs", "7.1c")
@pytest.mark.parametrize(("observer", "step"), [("6.09", "overwatch"), ("6.05", "action")])
def test_a_mortar_spots_from_its_observer(observer, step):
    mortar, eye = allied("M", HOME, "mortar"), allied("O", observer, mode="move")
    table = position(mortar, eye, axis("X", "5.14", mode="move"), side="axis")
    assert table.play("move X to 5.13").asked[1] == step


def test_a_mortar_alone_takes_the_observer_that_is_out_of_the_smoke():
    eyes = allied("NEAR", "6.11"), allied("FAR", "4.05")
    smoke = [("6.11", "mortar_smoke", "axis")]
    table = position(allied("M", HOME, "mortar"), *eyes, axis("X", "5.12"), markers=smoke)
    assert shifts(fire(table, "sfa 5.12 with M")) == {}


@pytest.mark.rule("tcs", "7.1d", "9.3c")
def test_unspotted_low_trajectory_fire_takes_the_bold_and_starred_shifts():
    assert shifts(fire(duel(3, "machine-gun", "mortar"), "sfa 5.05 with A")) == {}
    unspotted = shifts(fire(duel(4, "machine-gun", "mortar"), "sfa 5.06 with A"))
    assert unspotted == {"terrain and posture": -2, "stacking": -3}
    assert shifts(fire(duel(4, "infantry-gun", "mortar"), "sfa 5.06 with A")) == {}


@pytest.mark.rule("tcs", "7.1d", "9.3c")
def test_one_low_trajectory_firer_is_enough_to_bring_the_bold_shifts():
    firers = allied("M", HOME, "mortar"), allied("MG", HOME, "machine-gun")
    table = position(*firers, axis("X", out(4), lost=1))
    assert shifts(fire(table, "sfa 5.06 with M MG")) == {"terrain and posture": -2, "stacking": -1}
