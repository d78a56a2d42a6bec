"""Chapters 4 and 5."""

import pytest
from support.tcs import MISS, allied, axis, formation
from support.tcs_fire import HOME, duel, hold, out, position

from hexledger.projections.views import seen_by


def goes(table, id, hexes, rule="20.0c"):
    """It can move so many hexes of open ground, and not one more."""
    assert table.refuses(f"move {id} to {out(hexes + 1)}") == rule
    assert table.play(f"move {id} to {out(hexes)}").place(id) == out(hexes)


@pytest.mark.rule("tcs", "4.0", "4.2")
def test_a_unit_moves_in_one_mode_and_fires_in_the_other():
    table = duel(3)
    assert (table.refuses("move A to 5.01"), table.refuses("mode fire A")) == ("20.0a", "4.0")
    table.play("mode move A")
    assert (table.trait("mode", "A"), table.refuses("sfa 5.05 with A")) == ("move", "9.1c")
    assert table.play("move A to 5.01").place("A") == "5.01"


@pytest.mark.rule("tcs", "4.2")
def test_only_move_mode_assaults_and_a_weapon_in_it_does_not_fire():
    assert duel(1).refuses("assault A into 5.03") == "20.0a"
    movers = allied("A", HOME, mode="move"), allied("MG", HOME, "machine-gun", mode="move")
    table = position(*movers, axis("X", out(1))).play("assault A MG into 5.03", "hold", MISS)
    assert table.step("area fire", "strength") == 4 + 5


@pytest.mark.rule("tcs", "4.1")
def test_mode_is_changed_only_by_its_owner_in_his_action_phase():
    table = duel(2)
    assert table.refuses("mode move X") == "4.1"
    table.play("sfa 5.04 with A", MISS)
    assert (table.asked[:2], table.refuses("mode move X")) == (("axis", "overwatch"), "4.1")
    assert table.play("hold", "end", "mode move X").trait("mode", "X") == "move"


@pytest.mark.rule("tcs", "4.1a")
@pytest.mark.parametrize(("allowance", "left"), [(6, 3), (5, 2)])
def test_getting_up_costs_half_rounded_at_once_and_going_to_ground_nothing(allowance, left):
    table = position(allied("A", HOME, movement=allowance)).play("mode move A")
    goes(table, "A", left)
    assert table.play("mode fire A").trait("mode", "A") == "fire"
    assert table.refuses("mode move A") == "4.1a"


@pytest.mark.rule("tcs", "4.1a")
def test_a_towed_gun_has_two_points_and_integrated_carriers_pay_half_both_ways():
    table = position(allied("G", HOME, "anti-tank")).play("mode move G")
    assert table.step("mode", "MP for G") == 1
    carried = allied("MG", HOME, "machine-gun", carrier_movement=12, carrier_tracked=True)
    table = position(carried).play("mode drive MG", "move MG to 5.03")
    assert (table.step("mode", "MP for MG"), table.refuses("mode fire MG")) == (6, "24.2d")
    assert position(carried).play("mode drive MG", "mode fire MG").step("mode", "MP for MG") == 6


@pytest.mark.rule("tcs", "4.1b")
def test_a_carrier_starts_for_nothing_and_halts_for_a_third():
    def after(hexes):
        carrier = allied("H", HOME, "half-track", movement=9)
        return position(carrier).play("mode move H", f"move H to {out(hexes)}")

    assert after(6).play("mode fire H").trait("mode", "H") == "fire"
    assert after(7).refuses("mode fire H") == "4.1b"


@pytest.mark.rule("tcs", "4.1b")
def test_a_tank_halts_for_one_impulse():
    goes(position(allied("T", HOME, "armor")).play("mode move T"), "T", 12)
    table = position(allied("T", HOME, "armor", mode="move")).play("mode fire T", "mode move T")
    goes(table, "T", 8, "20.2b")


@pytest.mark.rule("tcs", "4.1c")
@pytest.mark.parametrize("marker", ["suppressed", "paralyzed", "fired"])
def test_a_marked_unit_keeps_its_mode(marker):
    assert position(allied("A", HOME, **{marker: True})).refuses("mode move A") == "4.1c"


@pytest.mark.rule("tcs", "4.1", "4.1c")
def test_a_fired_unit_changes_mode_for_a_retreat():
    table = position(allied("A", "5.08", fired=True), allied("B", "5.08")).play("syr from 5.08")
    assert (table.trait("mode", "A"), table.asked[1]) == ("move", "retreat")


def platoons(number, hex=HOME):
    return [allied(f"P{n}", hex) for n in range(number)]


@pytest.mark.rule("tcs", "5.0", "5.1")
def test_thirty_steps_and_six_vehicles_may_end_the_phase_together():
    table = position(*platoons(6), allied("T", HOME, "armor", steps=6)).play("end")
    assert (table.asked[:2], table.rulings("overstacking")) == (("axis", "action"), [])


@pytest.mark.rule("tcs", "5.0", "5.1")
def test_the_owner_destroys_the_excess_when_the_phase_ends_and_not_before():
    mover = allied("MG", out(1), "machine-gun", mode="move")
    table = position(*platoons(6), mover).play("move MG to 5.02")
    assert table.asked[1] == "action"
    assert table.play("end").asked == ("allied", "loss", HOME)
    table.play("lose P3", "lose MG")
    assert (table.trait("lost", "P3"), table.trait("lost", "MG"), table.asked[0]) == (1, 1, "axis")


@pytest.mark.rule("tcs", "5.1")
def test_riders_count_and_those_carried_or_towed_do_not():
    def trimmed(host, type):
        load = allied("L", HOME, type, mounted_on="H")
        table = position(*platoons(6), allied("H", HOME, host, mode="move"), load)
        return table.play("end").asked[1] == "loss"

    assert trimmed("armor", "machine-gun")
    assert not trimmed("truck", "machine-gun")
    assert not trimmed("truck", "anti-tank")


@pytest.mark.rule("tcs", "5.0", "5.1")
def test_a_seventh_vehicle_step_is_lost_when_its_impulse_ends():
    parked = allied("T", out(4), "armor", steps=6)
    table = position(parked, allied("U", HOME, "armor", mode="move"))
    table.play("move U to 5.06", "stay")
    assert table.asked == ("allied", "loss", out(4))
    assert table.play("lose U").place("U") == "eliminated"


@pytest.mark.rule("tcs", "5.0")
def test_vehicles_that_go_a_hex_at_a_time_pass_through_a_full_hex_within_their_impulse():
    tanks = [allied(id, HOME, "armor", mode="move") for id in "UV"]
    table = position(allied("T", out(1), "armor", steps=6), *tanks).play("move U V to 5.03")
    assert table.refuses("move U to 5.04") == "5.0"
    table.play("move U V to 5.04")
    assert (table.asked[1], table.rulings("overstacking")) == ("action", [])
    assert table.trait("impulses", "U") == 1


@pytest.mark.rule("tcs", "5.0", "10.0g")
def test_passengers_share_an_overstacking_loss_as_one_load_and_morale_does_not_feel_it():
    load = [allied(id, HOME, "machine-gun", lost=1, mounted_on="H", battalion="B") for id in "LM"]
    carrier, tanks = allied("H", HOME, "truck"), allied("T", HOME, "armor", steps=5)
    table = position(carrier, tanks, *load, formations=[formation("B", other_losses=2)])
    table.play("end", "lose H", "lose L")
    assert (table.place("L"), table.place("M")) == ("eliminated", HOME)
    assert table.trait("battalion_morale", "allied:B") == 0


@pytest.mark.rule("tcs", "5.0")
def test_each_side_of_an_assault_is_counted_by_itself():
    def asked(steps):
        tanks = [
            allied(id, HOME, "armor", mode="move", steps=n)
            for id, n in zip("TU", steps, strict=True)
        ]
        table = position(*tanks, axis("X", out(1), "armor", steps=6))
        return table.play("assault T U into 5.03", "hold").asked[:2]

    assert asked((3, 3)) == ("allied", "close combat")
    assert asked((3, 4)) == ("allied", "loss")


@pytest.mark.rule("tcs", "5.2a")
def test_stacking_costs_nothing_and_a_stack_starts_in_one_hex():
    table = position(
        allied("A", HOME, mode="move"), allied("B", out(1), mode="move"), allied("C", out(6))
    )
    assert table.refuses("move A B to 5.05") == "5.2a"
    goes(table, "A", 6)


@pytest.mark.rule("tcs", "5.2b")
def test_an_enemy_hex_is_entered_only_by_assault():
    table = duel(1, ours={"mode": "move"})
    assert table.refuses("move A to 5.03") == "20.0g"
    assert hold(table.play("assault A into 5.03")).place("A") == table.place("X")


@pytest.mark.rule("tcs", "5.2c")
def test_the_opponent_sees_every_counter_of_a_stack_that_he_cannot_spot():
    hidden = axis("X", "9.15", lost=2), axis("Y", "9.15", "anti-tank")
    table = position(allied("A", HOME), *hidden, hexes={"9.15": "town"})
    seen = seen_by("allied", table.game.events)
    assert {it.piece for it in seen if getattr(it, "place", "") == "9.15"} == {"X", "Y"}
