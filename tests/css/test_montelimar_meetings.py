"""Montélimar: where two subsystems meet."""

from functools import partial

import pytest
from support.css import (
    BOTH,
    COLUMN,
    GUN,
    HQ,
    LEADER,
    TANK,
    TRUCK,
    allied,
    chit,
    division,
    german,
    montelimar,
)
from support.montelimar import EVACUEES, ROAD, event

small = partial(montelimar, width=1)
FUNDS = [division("allied", direct_commands=3)]
ASSAULT = [("10.11", "assault", "allied")]


def watched_road(*movers, fire=4, **position):
    """An Allied unit that has no fire sees the road, and its division has an air marker."""
    plane = {"id": "P", "side": "allied", "hex": "available", "type": "aircraft", "fire": fire}
    pieces = *movers, allied("A", "11.13", **HQ), plane
    return small(*pieces, hexsides=ROAD, divisions=FUNDS, **position)


# Air power and movement


@pytest.mark.rule("montelimar", "8.7.2", "16.2.1")
def test_the_barrage_of_an_interdiction_halves_what_is_left_of_the_move():
    # Of 4 points, 3 1/2 are left after the step that draws the strike. Halved, that is 1.
    game = watched_road(german("G", "10.12", **COLUMN, move=4))
    game.play("move G to 10.04", "interdict P", "roll 8")
    assert (game.trait("barrage", "10.12"), game.place("G")) == ("medium", "10.09")


@pytest.mark.rule("montelimar", "6.2.1", "16.2.1")
def test_a_column_with_points_to_spare_may_keep_off_a_watched_road():
    game = watched_road(german("G", "10.12", **COLUMN, move=2)).play("move G to 10.09")
    assert game.asked == ("german", "road", "10.12")
    # That takes 1 point of the 2, and the last two hexes need the road.
    assert game.play("off-road").asked == ("allied", "interdiction", "10.11")


@pytest.mark.rule("montelimar", "16.2.1")
def test_interdiction_does_not_single_out_a_tank_that_is_standing_by():
    game = watched_road(german("T", "10.12", **TANK, **COLUMN), german("U", "10.12", **TANK))
    game.play("move T to 10.11", "on-road")
    assert game.refuses("interdict P target U") == "16.2.1"
    game.play("interdict P", "roll 4")
    assert (game.place("T"), game.place("U")) == ("eliminated", "10.12")


# Transport and riders


@pytest.mark.rule("montelimar", "6.0", "15.0")
@pytest.mark.parametrize(("friend", "asked"), [({}, "activation"), (COLUMN, "opportunity fire")])
def test_a_deployed_friend_screens_loading_and_unloading(friend, asked):
    others = allied("B", "10.10", **friend), german("G", "10.12")
    game = small(allied("A", "10.10"), allied("T", "available", **TRUCK), *others)
    assert game.play("load T with A").asked[1] == asked
    game = small(allied("A", "10.10", carried_by="T"), allied("T", "10.10", **TRUCK), *others)
    assert game.play("unload T").asked[1] == asked


@pytest.mark.rule("montelimar", "6.1")
@pytest.mark.parametrize(("formation", "dg"), [("E", 1), ("F", 0)])
def test_a_passenger_in_a_divisions_truck_mixes_with_another_formation(formation, dg):
    truck = allied("T", "10.10", **TRUCK, formation="white")
    fare = allied("A", "10.10", carried_by="T", formation=formation)
    game = small(truck, fare, allied("B", "10.11", formation="F"))
    assert game.play("move T to 10.11", "end").trait("dg", "B") == dg


@pytest.mark.rule("montelimar", "23.2")
@pytest.mark.parametrize(("carrier", "asked"), [(TANK | COLUMN, "activation"), (TRUCK, "ambush")])
def test_a_tank_and_its_riders_are_company_for_each_other(carrier, asked):
    column = german("T", "10.05", **carrier), german("G", "10.05", carried_by="T")
    game = small(*column, allied("A", "10.16"), rules={"ambushes": 1})
    assert game.play("move T to 10.04").asked[1] == asked


# Evacuation markers


@pytest.mark.rule("montelimar", "8.7.1", "22.2")
def test_an_evacuation_marker_does_not_spot():
    pieces = german("G", "10.04", **GUN), allied("A", "10.16")
    assert small(*pieces, german("E", "10.15", **EVACUEES)).refuses("shell G at 10.16") == "8.7.1"
    assert small(*pieces, german("E", "10.15")).objection("shell G at 10.16") is None


@pytest.mark.rule("montelimar", "13.1", "14.2")
def test_no_leader_or_hero_joins_an_evacuation_marker():
    pieces = german("G", "10.04"), german("E", "10.10", **EVACUEES)
    assert small(*pieces, german("L", "10.04", **LEADER)).refuses("send L to 10.10") == "13.1"
    assert event(5, *pieces, width=1).place("german-hero-1") == "10.04"


# Guns


@pytest.mark.rule("montelimar", "17.1")
def test_the_american_may_fire_a_failed_illumination_round_again_at_the_same_hex():
    def tried(piece, side, die):
        funds = [division(side, direct_commands=1)]
        pieces = piece("G", "10.10", **GUN), piece("HQ", "10.09", **HQ)
        return small(*pieces, divisions=funds, time="night-1").play("illuminate G at 10.13", die)

    game = tried(allied, "allied", "roll 9")
    assert game.refuses("illuminate G at 10.14") == "17.1"
    assert game.refuses("shell G at 10.11") == "8.7.1"
    assert game.play("illuminate G at 10.13", "roll 8").trait("illuminated", "10.13")
    assert tried(allied, "allied", "roll 8").refuses("illuminate G at 10.14") == "8.7.1"
    assert tried(german, "german", "roll 9").refuses("illuminate G at 10.13") == "8.7.1"


@pytest.mark.rule("montelimar", "8.7.5")
@pytest.mark.parametrize("order", ["build G foxhole", "move G to 10.09"])
def test_a_gun_woken_next_to_the_enemy_does_nothing_while_deployed(order):
    pieces = allied("G", "10.10", **GUN, deployed_move=3), german("X", "10.11")
    assert small(*pieces, active="allied-command", divisions=FUNDS).refuses(order) == "8.7.5"


@pytest.mark.rule("montelimar", "8.7.5")
def test_a_gun_that_drives_past_the_enemy_goes_into_column():
    game = small(allied("G", "10.08", **GUN, deployed_move=5), german("X", "11.10", **HQ))
    game.play("move G to 10.09 10.10 10.11 10.12 10.13")
    assert (game.place("G"), game.trait("mode", "G")) == ("10.13", "column")


@pytest.mark.rule("montelimar", "8.7.5")
def test_a_gun_forced_into_column_stays_so_for_the_activation():
    ours = (
        allied("G", "10.10", **GUN),
        allied("T", "10.12", **TANK),
        chit("allied", "allied", "cup"),
    )
    game = small(*ours, german("X", "10.11", **TANK | {"defense": 0}), phase="draw")
    game.play("draw allied", "fire T at 10.11", "roll 4")
    assert (game.place("X"), game.refuses("deploy G")) == ("eliminated", "6.0")


@pytest.mark.rule("montelimar", "8.3.6")
def test_american_guns_may_fire_for_effect_in_support_of_an_assault():
    pieces = allied("A", "10.10"), allied("G", "10.06", **GUN), german("X", "10.11")
    game = small(*pieces, markers=ASSAULT)
    game.play("assault 10.11 guns G concentrating G", "roll 8")
    assert game.step("indirect fire", "fire value") == 4 + 1
    assert (game.trait("barrage", "10.11"), game.trait("registered_on", "10.06")) == (
        "heavy",
        "10.11",
    )
    pieces = german("A", "10.10"), german("G", "10.06", **GUN), allied("X", "10.11")
    game = small(*pieces, markers=[("10.11", "assault", "german")])
    assert game.refuses("assault 10.11 guns G concentrating G") == "8.3.6"


# Actions and assaults


@pytest.mark.rule("montelimar", "5.2", "8.2")
def test_a_unit_passes_its_first_action_to_fire_as_its_second():
    pieces = allied("A", "10.10"), allied("B", "10.10", **COLUMN), allied("HQ", "10.08", **HQ)
    game = small(*pieces, german("X", "10.11"), divisions=FUNDS).play("fire A at 10.11", "roll 9")
    assert game.refuses("fire B at 10.11") == "8.0"
    game.play("wait B", "fire B at 10.11", "roll 9")
    assert (len(game.rulings("fire")), game.trait("direct_commands", "allied:allied")) == (2, 2)


@pytest.mark.rule("montelimar", "13.3")
@pytest.mark.parametrize(("die", "place"), [(9, "eliminated"), (8, "10.10")])
def test_a_leader_who_is_only_present_is_lost_on_an_assault_roll_of_9(die, place):
    stack = allied("A", "10.10", formation="F"), allied("L", "10.10", **LEADER, formation="E")
    game = small(*stack, german("X", "10.11", **HQ), markers=ASSAULT)
    assert game.play("assault 10.11", f"roll {die}", "roll 7").place("L") == place


@pytest.mark.rule("montelimar", "6.2.2")
def test_an_assault_over_two_steep_slopes_of_which_one_is_uphill_is_at_minus_1():
    game = small(
        allied("A", "10.10"),
        allied("B", "10.12"),
        german("X", "10.11", **HQ),
        hexes={"10.11": {"elevation": 2}, "10.12": {"elevation": 2}},
        hexsides=[(it, "10.11", "steep-slope") for it in ("10.10", "10.12")],
        markers=ASSAULT,
    )
    game.play("assault 10.11", "roll 5", "roll 5")
    assert game.step("assault", "steep slope level") == -1


@pytest.mark.rule("montelimar", "9.3")
@pytest.mark.parametrize(("without", "refusal"), [(" without B", "9.3"), ("", None)])
def test_a_unit_kept_back_from_one_assault_must_make_the_other(without, refusal):
    ours = allied("A", "10.10"), allied("B", "10.10"), allied("C", "10.08")
    game = small(*ours, markers=[*ASSAULT, ("10.09", "assault", "allied")])
    game.play(f"assault 10.11{without}", *["advance A"] * (not without))
    assert game.objection("cancel 10.09") == refusal


@pytest.mark.rule("montelimar", "30.0")
def test_riders_do_not_get_off_one_tank_and_onto_another_in_one_activation():
    tanks = (allied(it, "10.10", **TANK, **COLUMN) for it in "TU")
    game = small(*tanks, allied("A", "10.10", carried_by="T")).play("unload T")
    assert game.refuses("load U with A") == "30.0"


@pytest.mark.rule("montelimar", "8.3.6")
def test_any_unit_is_offered_the_lifting_of_its_hexs_fire_for_effect():
    markers = [("10.10", "concentrated_fire"), ("10.10", "registered_on", "10.14")]
    game = small(allied("A", "10.10"), markers=markers)
    assert list(game.game.question.form("lift").offers()) == ["A"]
    assert not game.play("lift A").trait("concentrated_fire", "10.10")


@pytest.mark.rule("montelimar", "13.2", "24.0")
def test_in_a_kampfgruppe_a_leader_steadies_a_unit_of_another_division():
    game = small(
        german("E", "10.10", type="engineer", division="338"),
        german("G", "10.10", division="11Pz"),
        german("L", "10.10", **LEADER, division="11Pz"),
        chit("german", "KG", "cup", chit="kampfgruppe", division="11Pz"),
        phase="draw",
    )
    game.play("draw KG", "gather 10.10", "build E trench", "roll 6")
    assert game.trait("fortification", "10.10") == "trench"


# Fire


@pytest.mark.rule("montelimar", "6.2.2")
@pytest.mark.parametrize(
    ("hex", "level", "value"), [("10.11", 1, 4 + 1), ("10.12", 1, 4 + 1), ("10.12", 2, 4)]
)
def test_fire_down_the_slope_of_the_firers_hex_gains_1_at_any_range(hex, level, value):
    game = small(
        allied("A", "10.10"),
        german("G", hex),
        hexes={"10.10": {"elevation": 2}, hex: {"elevation": level}},
        hexsides=[("10.10", "10.11", "slope")],
    )
    assert game.fire_value(f"fire A at {hex}") == value


@pytest.mark.rule("montelimar", "8.2", "8.5")
def test_a_hex_does_not_escape_its_rout_check_by_giving_up_the_target_unit():
    game = small(allied("A", "10.10"), german("G", "10.11", dg=4), german("H", "10.11", dg=4))
    game.play("fire A at 10.11", "pick G", "roll 2", "lose G", "roll 9")  # DG1+R*
    assert (game.place("G"), game.trait("pinned", "H")) == ("eliminated", True)


# Events


@pytest.mark.rule("montelimar", "20.0")
@pytest.mark.parametrize(
    ("die", "piece", "track", "after"),
    [
        (0, allied, "dispatch_points", 3),
        (1, german, "direct_commands", 4),
        (9, german, "dispatch_points", 3),
    ],
)
def test_points_from_an_event_may_go_to_a_division_that_has_yet_to_arrive(die, piece, track, after):
    late = piece("B", "arriving", division="Late", arrives=9, enters="10.10")
    game = event(die, allied("A", "10.05"), german("G", "10.15"), late, width=1)
    assert game.play("name Late").trait(track, f"{late['side']}:Late") == after


# Rout and command


@pytest.mark.rule("montelimar", "5.1.2")
@pytest.mark.rule("fulda-gap", "5.1.2")
@pytest.mark.parametrize("book", BOTH, ids=str)
def test_a_unit_that_routs_in_its_first_action_has_no_second_in_which_to_return(book):
    ours = book.ours("A", "10.10", **COLUMN), book.ours("HQ", "10.05", **HQ)
    funds = [division(book.us, direct_commands=3)]
    game = book(*ours, book.theirs("X", "10.11"), divisions=funds)
    game.play("move A to 10.09", "react X at 10.10", "roll 1", "roll 9")
    assert (game.place("A"), game.refuses("return A at 10.05")) == ("routed", "5.1.2")


# The evacuation, air power and riders


@pytest.mark.rule("montelimar", "16.2.1", "20.0")
@pytest.mark.parametrize(("jam", "asked"), [(False, "road"), (True, "activation")])
def test_a_column_in_the_traffic_jam_is_on_no_road_to_be_interdicted(jam, asked):
    city = dict.fromkeys(("10.11", "10.12"), "city")
    game = watched_road(german("G", "10.12", **COLUMN), hexes=city, traffic_jam=jam)
    assert game.play("move G to 10.11").asked[1] == asked


@pytest.mark.rule("montelimar", "30.0")
def test_riders_get_off_when_an_evacuation_marker_enters_within_ten_hexes():
    riders = allied("T", "10.06", **TANK, **COLUMN), allied("A", "10.06", carried_by="T")
    entry = [("10.16", "evacuation_entry", 1)]
    game = event(3, *riders, german("G", "eliminated"), hexsides=ROAD, markers=entry, width=1)
    assert game.trait("carried_by", "A") == "T"
    assert not game.play("roll 0").trait("carried_by", "A")
