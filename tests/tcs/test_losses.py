"""Chapter 10."""

import pytest
from support.tcs import MISS, allied, axis, formation, roll
from support.tcs_fire import HOME, duel, fire, out, position

TARGET = out(3)
ROLLS = {1: 31, 2: 55, 3: 62, 4: 65, 5: 66}
"""What inflicts so many steps on the 21-25 column."""


def shelled(steps, *stack, **more):
    """Seven steps at most, in Fire Mode, so that nothing shifts the column."""
    table = position(allied("A", HOME, "infantry-gun", fire=21), *stack, **more)
    assert fire(table, f"sfa {TARGET} with A", ROLLS[steps])["column"] == "21-25"
    return table


def choosers(table, *ids):
    return [(table.asked[0], table.play(f"lose {id}"))[0] for id in ids]


@pytest.mark.rule("tcs", "10.0", "10.0a")
@pytest.mark.parametrize(
    ("type", "steps"),
    [("infantry", 5), ("machine-gun", 2), ("mortar", 2), ("truck", 2), ("anti-tank", 1)],
)
def test_a_unit_lasts_until_its_last_step(type, steps):
    assert shelled(steps, axis("X", TARGET, type)).place("X") == "eliminated"
    if steps > 1:
        table = shelled(steps - 1, axis("X", TARGET, type))
        assert (table.place("X"), table.trait("lost", "X")) == (TARGET, steps - 1)


@pytest.mark.rule("tcs", "10.0b")
@pytest.mark.parametrize(
    ("type", "strength"), [("infantry", 4), ("machine-gun", 4), ("mortar", 2), ("half-track", 2)]
)
def test_a_lost_step_halves_only_mortars_and_carriers(type, strength):
    table = duel(3, type, ours={"fire": 4, "lost": 1})
    assert fire(table, "sfa 5.05 with A")["strength"] == strength


@pytest.mark.rule("tcs", "10.0b")
def test_halves_are_added_before_they_are_rounded():
    mortars = [allied(id, HOME, "mortar", fire=3, lost=1) for id in "MN"]
    assert fire(position(*mortars, axis("X", TARGET)), "sfa 5.05 with M N")["strength"] == 3


@pytest.mark.rule("tcs", "10.0c", "11.1c")
def test_a_destroyed_platoon_goes_in_its_box_and_a_tank_on_its_track():
    table = shelled(1, axis("X", TARGET, lost=4, battalion="B"))
    assert (table.place("X"), table.trait("battalion_morale", "axis:B")) == ("eliminated", 1)
    table = duel(
        3, "armor", "armor", theirs={"battalion": "V"}, formations=[formation("V", "axis")]
    )
    assert table.play("pfa X with A", roll(52)).trait("track_filled", "axis:V") == 1


@pytest.mark.rule("tcs", "10.0d")
def test_a_loss_stays_with_the_unit_that_took_it():
    table = shelled(1, axis("X", TARGET, lost=2), axis("Y", TARGET, lost=3))
    table.play(MISS, "hold", "end", "mode move X", "move X to 5.06")
    assert (table.trait("lost", "X"), table.trait("lost", "Y")) == (3, 3)


@pytest.mark.rule("tcs", "10.0e")
def test_losses_beyond_the_stack_are_ignored():
    table = shelled(5, axis("X", TARGET, "machine-gun"), axis("Y", out(4)))
    assert (table.trait("lost", "X"), table.trait("lost", "Y")) == (2, 0)


@pytest.mark.rule("tcs", "10.0f")
def test_the_first_loss_is_from_the_largest_and_the_defender_picks_among_equals():
    table = shelled(
        1, axis("X", TARGET, lost=2), axis("Y", TARGET, lost=2), axis("G", TARGET, "anti-tank")
    )
    assert (table.asked[:2], table.refuses("lose G")) == (("axis", "loss"), "10.0f")
    assert table.play("lose Y").trait("lost", "Y") == 3


@pytest.mark.rule("tcs", "10.0f")
@pytest.mark.parametrize(("steps", "defender"), [(2, 1), (3, 1), (4, 2), (5, 2)])
def test_the_defender_picks_half_of_the_rest_rounded_up(steps, defender):
    table = shelled(steps, axis("X", TARGET), axis("Y", TARGET, "machine-gun"))
    expected = ["axis"] * defender + ["allied"] * (steps - 1 - defender)
    assert choosers(table, *["X"] * (steps - 1)) == expected


@pytest.mark.rule("tcs", "10.0f")
def test_a_passenger_is_never_the_largest_unit():
    carrier = axis("H", TARGET, "truck", lost=1), axis("P", TARGET, lost=2, mounted_on="H")
    table = shelled(1, *carrier, axis("MG", TARGET, "machine-gun"))
    assert (table.trait("lost", "MG"), table.trait("lost", "P")) == (1, 2)


@pytest.mark.rule("tcs", "10.0f")
def test_final_overwatch_takes_its_first_step_from_the_assaulting_stack():
    table = position(allied("A", HOME, lost=3, mode="move"), allied("B", HOME), axis("X", out(1)))
    table.play("assault A into 5.03")
    assert fire(table, "ow 5.02 with X", 36)["result"] == "1 step"
    assert (table.trait("lost", "A"), table.trait("lost", "B")) == (4, 0)


@pytest.mark.rule("tcs", "10.0g")
def test_riders_lose_the_share_that_their_tanks_lose():
    tanks = axis("T", TARGET, "armor", steps=4, mode="move"), axis("P", TARGET, mounted_on="T")
    table = position(allied("A", HOME, "armor"), *tanks)
    assert fire(table, "pfa T with A", 63)["result"] == "2 steps"
    assert table.trait("lost", "P") == 3


@pytest.mark.rule("tcs", "10.0h", "12.2e")
def test_point_fire_losses_are_picked_in_turn_by_the_firer_first():
    targets = [axis(id, TARGET, "armor", steps=3) for id in "XY"]
    table = position(allied("A", HOME, "armor"), *targets, axis("Z", TARGET))
    assert fire(table, "pfa X Y with A", 66)["result"] == "3 steps"
    assert table.refuses("lose Z") == "10.0h"
    assert choosers(table, "X", "Y", "X") == ["allied", "axis", "allied"]
    assert (table.trait("lost", "X"), table.trait("lost", "Y")) == (2, 1)
