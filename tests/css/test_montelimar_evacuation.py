"""Montélimar 20 and 22: the random events and the evacuation."""

import pytest
from support.css import COLUMN, HQ, allied, chit, division, german, montelimar
from support.montelimar import COLUMN_10, EVACUEES, ROAD, event, way

# Events


@pytest.mark.rule("montelimar", "20.0")
@pytest.mark.parametrize(
    ("die", "track", "side", "value"),
    [
        (0, "dispatch_points", "allied", 3),
        (1, "direct_commands", "german", 4),
        (7, "troop_quality", "allied", 4),
        (8, "troop_quality", "german", 4),
    ],
)
def test_events_that_move_a_track(die, track, side, value):
    assert event(die).trait(track, f"{side}:{side}") == value


@pytest.mark.rule("montelimar", "20.0")
@pytest.mark.parametrize(
    ("die", "chooser", "options"),
    [
        (0, "allied", {}),
        (1, "allied", {}),
        (1, "german", {"mo-event-chooser": "german"}),
        (7, "german", {}),
        (8, "allied", {}),
        (9, "german", {}),
    ],
)
def test_who_chooses_the_division(die, chooser, options):
    pieces = [allied(f"A{n}", f"05.0{n}", division=f"US{n}") for n in (4, 5)]
    pieces += [german(f"G{n}", f"15.1{n}", division=f"DE{n}") for n in (4, 5)]
    assert event(die, *pieces, options=options).asked[:2] == (chooser, "name")


@pytest.mark.rule("montelimar", "14.2", "20.0")
@pytest.mark.parametrize(("die", "hero", "hex"), [(4, "allied", "05.05"), (5, "german", "15.15")])
def test_a_hero_appears_with_a_unit_of_his_side(die, hero, hex):
    assert event(die).place(f"{hero}-hero-1") == hex


@pytest.mark.rule("montelimar", "20.0", "22.1")
@pytest.mark.parametrize(("die", "jammed"), [(2, True), (3, True), (6, False)])
def test_the_jam_outlasts_another_panic_and_an_event_that_does_not_apply(die, jammed):
    game = event(die, hexes={"10.10": "city"}, traffic_jam=True, time="night-1")
    assert game.trait("traffic_jam") == jammed


@pytest.mark.rule("montelimar", "20.0")
@pytest.mark.parametrize(("side", "value"), [("german", 7), ("allied", 1)])
def test_german_intelligence(side, value):
    game = event(9, divisions=[division(it, dispatch_points=4) for it in ("allied", "german")])
    assert game.play(f"name {side}").trait("dispatch_points", f"{side}:{side}") == value


@pytest.mark.rule("montelimar", "20.0")
def test_a_supply_shortage_empties_the_cup_and_bars_buying():
    pieces = german("G", "10.10", formation="F"), chit("german", "german", "cup")
    game = montelimar(*pieces, phase="draw", divisions=[division("german", dispatch_points=2)])
    game.play("pass", "draw event", "roll 6")
    assert (game.place("german"), game.place("german-command")) == ("played", "cup")
    assert game.asked[1] != "pre-empt"


# The evacuation


@pytest.mark.rule("montelimar", "22.1")
def test_the_traffic_jam():
    city = dict.fromkeys(COLUMN_10, "city")
    pieces = german("G", "10.10", **COLUMN), allied("A", "14.10")
    game = montelimar(*pieces, hexes=city, hexsides=ROAD, traffic_jam=True)
    assert game.refuses("move G to 10.09 10.08 10.07") == "6.0"
    assert game.play("move G to 10.09 10.08").place("G") == "10.08"
    game = montelimar(allied("A", "11.10"), german("G", "10.10"), hexes=city, traffic_jam=True)
    assert game.play("fire A at 10.10", "roll 9").step("fire", "fire value") == 5
    assert event(3, hexes=city).trait("traffic_jam")
    assert not event(7, hexes=city, traffic_jam=True).trait("traffic_jam")


@pytest.mark.rule("montelimar", "20.0", "22.0", "22.2")
@pytest.mark.parametrize(("die", "hex"), [(6, "11.60"), (7, "03.60"), (8, "03.60"), (9, "01.12")])
def test_where_an_evacuation_marker_enters(die, hex):
    game = event(3, hexes=dict.fromkeys(("11.60", "03.60", "01.12"), "clear"))
    assert game.play(f"roll {die}").place("evacuation-1") == hex


@pytest.mark.rule("montelimar", "20.0")
@pytest.mark.parametrize(("hex", "points"), [("12.10", 0), ("13.10", 3)])
def test_an_open_evacuation_road_scores(hex, points):
    road = way("evacuation-road", *COLUMN_10)
    game = event(3, allied("A", hex), hexsides=road, rules={"points-for-open-road": 3})
    assert game.trait("vp_german") == points


@pytest.mark.rule("montelimar", "22.2", "27.3")
def test_the_allies_strand_one_of_three_markers():
    markers = [german(f"E{n}", f"10.1{n}", **EVACUEES) for n in range(3)]
    entry, rules = [("10.16", "evacuation_entry", 1)], {"points-per-stranded": 4}
    game = event(3, *markers, hexsides=ROAD, markers=entry, rules=rules)
    game.play("roll 0", "strand E1")
    assert (game.place("E1"), game.trait("vp_allied")) == ("10.16", 4)
    game = event(3, *markers, hexsides=ROAD, markers=entry, rules=rules).play("roll 0", "pass")
    assert not game.game.table.stack("10.16")
    assert game.trait("vp_allied") == 0


def evacuation(**position):
    pieces = german("E", "10.10", **EVACUEES), german("HQ", "12.12", **HQ, **COLUMN)
    funds = [division("german", direct_commands=1)]
    game = montelimar(*pieces, phase="draw", divisions=funds, **{"hexsides": ROAD, **position})
    return game.play("draw german-command")


@pytest.mark.rule("montelimar", "4.2", "22.2")
def test_evacuation_markers_move_before_the_dice_for_direct_commands_or_not_at_all():
    game = evacuation()
    assert game.refuses("move HQ to 12.13") == "4.2"
    game.play("move E to 10.08", "roll 4")
    assert (game.place("E"), game.trait("direct_commands", "german:german")) == ("10.08", 3)
    assert game.refuses("move E to 10.07") == "22.2"
    assert evacuation().play("pass", "roll 4").refuses("move E to 10.09") == "22.2"


@pytest.mark.rule("montelimar", "22.2")
def test_evacuation_markers_use_railroads_but_not_trails():
    game = evacuation(hexsides=[("10.10", "10.09", "railroad"), ("10.10", "10.11", "trail")])
    assert game.refuses("move E to 10.11") == "22.2"
    assert game.play("move E to 10.09").place("E") == "10.09"


@pytest.mark.rule("montelimar", "22.1", "22.2")
def test_in_the_jam_an_evacuation_marker_keeps_to_the_road_at_twice_the_citys_cost():
    game = evacuation(hexes=dict.fromkeys([*COLUMN_10, "11.10"], "city"), traffic_jam=True)
    assert game.refuses("move E to 11.10") == "22.2"
    assert game.refuses("move E to 10.09 10.08") == "6.0"
    assert game.play("move E to 10.09").place("E") == "10.09"


@pytest.mark.rule("montelimar", "22.2", "22.3", "27.3")
def test_an_evacuation_marker_scores_at_the_exit_and_is_used_again():
    markers = [("10.08", "exit"), ("10.16", "evacuation_entry", 1)]
    game = evacuation(markers=markers, rules={"points-per-evacuation": 5})
    game.play("move E to 10.08", "roll 0", "end")
    assert (game.place("E"), game.trait("vp_german")) == ("removed", 5)
    assert game.play("draw event", "roll 3", "roll 0").place("E") == "10.16"


@pytest.mark.rule("montelimar", "22.2")
def test_evacuation_markers_move_first_for_nothing_and_by_road():
    def position(active="german-command"):
        pieces = german("E", "10.10", **EVACUEES), german("G", "12.12")
        funds = [division("german", direct_commands=1)]
        return montelimar(*pieces, hexsides=ROAD, active=active, divisions=funds)

    assert position("german").refuses("move E to 10.09") == "22.2"
    assert position().refuses("move E to 11.10") == "22.2"
    assert position().refuses("smoke E at 10.10") == "22.2"
    assert position().play("column G").refuses("move E to 10.09") == "22.2"
    assert position().play("move E to 10.05").trait("direct_commands", "german:german") == 1


@pytest.mark.rule("montelimar", "22.0", "22.3", "27.3")
def test_the_exit_is_for_germans_alone():
    game = montelimar(german("G", "29.02", **COLUMN), around="29.04", rules={"points-per-exit": 3})
    game.play("move G to 29.01")
    assert (game.place("G"), game.trait("vp_german")) == ("removed", 3)
    game = montelimar(allied("A", "29.06", **COLUMN), around="29.04")
    assert game.refuses("move A to 29.05 29.04") == "22.3"
    assert game.play("move A to 29.05").place("A") == "29.05"


@pytest.mark.rule("montelimar", "20.0")
def test_an_event_for_an_american_division_passes_over_the_french():
    game = event(7, allied("S", "05.05", division="Sudre"))
    assert (len(game.rulings("no event")), game.trait("troop_quality", "allied:Sudre")) == (1, 5)


@pytest.mark.rule("montelimar", "6.0", "22.2")
def test_an_evacuation_marker_drives_on_after_fire_that_only_disorganizes_it():
    pieces = german("E", "10.10", **EVACUEES), allied("A", "11.10")
    game = montelimar(*pieces, hexsides=ROAD, phase="draw").play("draw german-command")
    game.play("move E to 10.09 10.08 10.07", "react A at 10.10", "roll 3")
    assert (game.trait("dg", "E"), game.place("E")) == (1, "10.07")
