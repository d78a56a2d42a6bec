"""Montélimar's own chapters: 16, 21, 23, 25, 26, 27.2 and 29."""

import pytest
from support.css import (
    COLUMN,
    GUN,
    HQ,
    TANK,
    TRUCK,
    allied,
    division,
    german,
    montelimar,
)
from support.montelimar import COLUMN_10, ROAD, event, way


def plane(side="allied", id="P"):
    return {"id": id, "side": side, "hex": "available", "type": "aircraft", "fire": 5}


# Air power


@pytest.mark.rule("montelimar", "16.0", "16.1", "20.0")
def test_the_air_duel():
    game = event(2).play(*(f"roll {die}" for die in (6, 7, 6, 7, 7, 7, 4, 5)))
    left = [id for id, place in game.game.board.places.items() if place == "available"]
    assert [sum(id.startswith(it) for id in left) for it in ("allied", "german")] == [5, 2]


@pytest.mark.rule("montelimar", "17.0", "20.0")
@pytest.mark.parametrize("start", [{"time": "night-1"}, {"weather": "rain"}])
def test_no_aircraft_come_at_night_or_in_rain(start):
    game = event(2, **start)
    assert [it.outcome for it in game.rulings("no event")] == ["Air strike"]
    assert not game.rulings("air support")


@pytest.mark.rule("montelimar", "17.0")
def test_night_clears_the_displays():
    game = montelimar(allied("A", "10.10"), plane(), phase="preparation", time="night-1")
    assert game.place("P") == "removed"


@pytest.mark.rule("montelimar", "16.0", "16.1")
def test_markers_on_a_display_stay_out_of_the_duel_and_survivors_are_allotted():
    pieces = allied("A", "05.05"), allied("B", "06.06", division="X"), german("G", "15.15")
    planes = [plane(id=f"P{n}") for n in range(5)] + [plane("german", f"Q{n}") for n in range(3)]
    game = event(2, *pieces, *planes).play("roll 7", "roll 5", "allot X")
    assert len(game.rulings("air combat")) == 2
    assert [game.trait("division", f"{it}-air-1") for it in ("allied", "german")] == ["X", "german"]


def airfield(*pieces, **position):
    funds = [division("allied", direct_commands=1)]
    return montelimar(*pieces, plane(), plane(id="Q"), divisions=funds, **position)


@pytest.mark.rule("montelimar", "16.2", "16.2.2")
def test_an_air_strike_needs_no_spotter_and_has_no_modifiers():
    game = airfield(allied("A", "04.04"), german("T", "16.16", **TANK), hexes={"16.16": "city"})
    game.play("strike P at 16.16 target T", "roll 5")
    assert (game.step("air strike", "fire value"), game.place("T")) == (5, "eliminated")
    assert (game.place("P"), game.trait("barrage", "16.16")) == ("removed", "heavy")
    assert game.trait("direct_commands", "allied:allied") == 0


@pytest.mark.rule("montelimar", "4.2", "16.2.2", "18.0")
def test_when_and_where_no_strike_is_made():
    pieces = allied("A", "04.04", formation="F"), german("G", "10.10")
    assert airfield(*pieces, active="F").refuses("strike P at 10.10") == "16.2.2"
    assert airfield(*pieces).play("build A foxhole").refuses("strike P at 10.10") == "4.2"
    game = airfield(*pieces, markers=[("10.16", "entry", "german")])
    assert game.refuses("strike P at 10.10") == "18.0"


@pytest.mark.rule("montelimar", "16.2", "16.2.1")
def test_a_column_seen_on_a_road_is_interdicted():
    pieces = german("G", "10.10", **COLUMN), allied("A", "14.10")
    assert airfield(*pieces).play("move G to 10.09").place("G") == "10.09"
    game = airfield(*pieces, hexsides=ROAD)
    game.play("move G to 10.09", "on-road", "interdict P", "roll 9")
    assert game.step("interdiction", "fire value") == 5
    assert (game.trait("direct_commands", "allied:allied"), game.place("G")) == (0, "10.09")


@pytest.mark.rule("montelimar", "16.2.1")
@pytest.mark.parametrize(
    ("mover", "spotter", "position"),
    [
        (COLUMN, {"division": "X"}, {}),
        (COLUMN, {}, {"hexes": {"12.10": "woods"}}),
        ({"deployed_move": 3}, {}, {}),
    ],
    ids=["seen by another division", "unseen", "deployed"],
)
def test_who_is_not_interdicted(mover, spotter, position):
    pieces = german("G", "10.10", **mover), allied("A", "14.10", **spotter), allied("B", "04.16")
    game = airfield(*pieces, hexsides=ROAD, **position)
    assert game.play("move G to 10.09").place("G") == "10.09"


@pytest.mark.rule("montelimar", "16.2.2")
def test_a_strike_takes_a_direct_command_and_fair_weather():
    pieces = allied("A", "04.04"), german("G", "10.10")
    assert airfield(*pieces, weather="rain").refuses("strike P at 10.10") == "4.1"
    game = airfield(*pieces).play("strike P at 10.10", "roll 9")
    assert game.refuses("strike Q at 10.10") == "16.2.2"


@pytest.mark.rule("montelimar", "16.2.2", "29.0")
def test_butlers_chit_brings_no_strike_when_played_as_a_formation_chit():
    ours = allied("A", "04.04", division="Butler"), plane() | {"division": "Butler"}
    funds = [division("allied", "Butler", dispatch_points=2, direct_commands=1)]
    game = montelimar(*ours, german("G", "10.10"), divisions=funds, phase="draw")
    assert game.play("play Butler").refuses("strike P at 10.10") == "29.0"
    assert game.trait("fatigue", "allied:Butler") == 0


# Guns


@pytest.mark.rule("montelimar", "21.1")
def test_a_dual_purpose_gun_stays_deployed_by_the_enemy_and_fires_once_either_way():
    gun = german("D", "10.10", indirect_fire=3, indirect_range=9)
    pieces = gun, german("HQ", "09.08", **HQ), allied("A", "10.11")
    for first, rules in (("fire", ("21.1", "8.7.1")), ("shell", ("8.7.1", "8.7.1"))):
        game = montelimar(*pieces, divisions=[division("german", direct_commands=2)])
        game.play(f"{first} D at 10.11", "roll 9")
        assert game.trait("mode", "D") == "deployed"
        assert (game.refuses("fire D at 10.11"), game.refuses("shell D at 10.11")) == rules


@pytest.mark.rule("montelimar", "21.2")
def test_german_guns_are_abandoned_for_good_and_the_crew_may_ride():
    game = montelimar(german("G", "10.10", type="anti-tank")).play("column G")
    assert game.trait("abandoned", "G")
    pieces = german("G", "10.10", type="anti-air", **COLUMN), german("T", "available", **TRUCK)
    game = montelimar(*pieces)
    assert game.refuses("deploy G") == "21.2"
    assert game.play("load T with G").trait("carried_by", "G") == "T"
    game = montelimar(allied("A", "10.10", type="anti-tank", **COLUMN))
    assert game.play("deploy A").trait("mode", "A") == "deployed"


@pytest.mark.rule("montelimar", "25.0")
def test_a_rail_gun_keeps_to_the_rails():
    gun = german("C", "10.10", **GUN, **COLUMN, rail_gun=True)
    game = montelimar(gun, hexsides=way("railroad", *COLUMN_10))
    assert game.refuses("move C to 11.10") == "25.0"
    assert game.play("move C to 10.07").place("C") == "10.07"


@pytest.mark.rule("montelimar", "25.0")
@pytest.mark.parametrize(
    ("track", "bearing", "hits", "misses"),
    [
        (("18.17", "18.16", "18.15"), None, ("18.15", "18.11"), ("19.12", "18.17")),
        (("18.17", "18.16", "18.15"), 6, ("18.15", "18.14", "18.13", "19.12"), ("19.13",)),
        (("17.14", "18.14", "19.13"), None, ("19.13", "20.13", "21.12"), ("19.12", "17.14")),
        (("18.17", "18.16", "18.15"), 30, ("18.15", "19.15", "19.14"), ("18.14",)),
    ],
    ids=["straight", "Caesar", "Gneisenau", "along a hexside"],
)
def test_a_rail_gun_fires_along_its_track(track, bearing, hits, misses):
    markers = [(track[1], "rail_bearing", bearing)] if bearing else []
    gun = german("C", track[1], **GUN | {"range": 1}, rail_gun=True)
    game = montelimar(gun, around="18.14", hexsides=way("railroad", *track), markers=markers)
    assert {game.refuses(f"shell C at {hex}") for hex in misses} == {"25.0"}
    assert all(game.game.odds(f"shell C at {hex}").outcomes for hex in hits)


# The resistance


@pytest.mark.rule("montelimar", "23.0", "23.1")
def test_the_ffi_act_for_two_direct_commands_at_a_quality_of_five():
    pieces = allied("F", "10.10", ffi=True, type="engineer"), german("G", "10.15")
    funds = [division("allied", direct_commands=3, troop_quality=7)]
    assert montelimar(*pieces, divisions=funds).refuses("build F trench") == "23.1"
    game = montelimar(*pieces, divisions=funds, active="allied-command")
    game.play("build F trench", "roll 6")
    assert game.rulings("fortification")[-1].outcome == "failed"
    assert game.trait("direct_commands", "allied:allied") == 1


@pytest.mark.rule("montelimar", "23.1")
def test_the_ffi_have_no_chit():
    pieces = allied("F", "10.10", ffi=True, formation="FFI"), allied("A", "12.12")
    game = montelimar(*pieces, divisions=[division("allied", dispatch_points=2)], phase="purchase")
    assert game.refuses("buy FFI") == "23.1"


@pytest.mark.rule("montelimar", "5.3", "19.1")
@pytest.mark.parametrize(("stripe", "rolls"), [("white", True), ("143IR", False)])
def test_direct_commands_need_the_divisions_own_headquarters(stripe, rolls):
    game = montelimar(allied("HQ", "10.10", **HQ, formation=stripe), phase="draw")
    game.play("draw allied-command", *["roll 7"] * rolls, "end")
    assert game.trait("direct_commands", "allied:allied") == 3 * rolls


@pytest.mark.rule("montelimar", "23.0", "23.2")
@pytest.mark.parametrize(("die", "places"), [(5, ("10.12", "10.11")), (6, ("available", "10.12"))])
def test_an_ambush_beyond_five_hexes_from_the_division(die, places):
    pieces = german("G", "10.09", **COLUMN), german("H", "10.05")
    game = montelimar(*pieces, allied("F", "available", ambush=True))
    game.play("move G to 10.10 10.11 10.12")
    assert game.asked == ("allied", "ambush", "10.11")
    assert game.refuses("ambush F at 10.13") == "23.2"
    game.play("ambush F at 10.12", f"roll {die}")
    assert (game.place("F"), game.place("G")) == places


@pytest.mark.rule("montelimar", "23.2")
def test_the_allies_have_five_ambushes_and_lift_one_before_rolling_to_use_it_again():
    pieces = german("G", "10.05", **COLUMN), allied("A", "16.16", division="Butler")
    game = montelimar(*pieces, rules={"ambushes": 5})
    assert len(game.game.table.stack("available")) == 5
    game.play("move G to 10.06 10.07", "ambush ambush-1 at 10.05", "roll 0", "hold")
    assert (game.place("ambush-1"), game.trait("division", "ambush-1")) == ("10.05", "Butler")
    assert game.play("ambush ambush-1 at 10.08", "roll 6").place("ambush-1") == "available"


@pytest.mark.rule("montelimar", "23.2")
def test_an_ambush_acts_as_the_ffi_do_and_neither_forms_column_nor_rides():
    pieces = allied("F", "10.10", ambush=True), allied("T", "available", **TRUCK)
    funds = [division("allied", direct_commands=3)]
    game = montelimar(*pieces, active="allied-command", divisions=funds)
    assert (game.refuses("column F"), game.refuses("load T with F")) == ("6.0", "23.2")
    assert game.play("build F foxhole").trait("direct_commands", "allied:allied") == 1


# Attachments, victory hexes and the task force


def attachment(name, hex, **values):
    return german(f"1/{name}", hex, formation=name, attachable=True, **{"division": "X", **values})


@pytest.mark.rule("montelimar", "4.1", "26.0")
def test_changing_an_attachment_costs_two_and_a_division_takes_two():
    game = montelimar(
        german("G", "05.05", division="X"),
        german("H", "06.06", division="Y"),
        attachment("P", "10.10"),
        attachment("Q", "10.11"),
        attachment("R", "10.12", division="Y"),
        divisions=[division("german", "Y", dispatch_points=5)],
        phase="purchase",
        side="german",
    )
    game.play("reattach P to Y")
    assert (game.trait("division", "1/P"), game.trait("dispatch_points", "german:Y")) == ("Y", 3)
    assert game.refuses("reattach Q to Y") == "26.0"


@pytest.mark.rule("montelimar", "26.0")
def test_an_attachment_enters_with_a_division_or_is_eliminated():
    due, start = (
        attachment("P", "arriving", enters="10.10"),
        {"phase": "preparation", "time": "0900"},
    )
    game = montelimar(due, german("G", "05.05", division="X"), german("H", "06.06"), **start)
    assert game.play("assign german").trait("division", "1/P") == "german"
    assert montelimar(due, **start).place("1/P") == "eliminated"


@pytest.mark.rule("montelimar", "26.0")
@pytest.mark.parametrize(("order", "built"), [("end", None), ("reattach P to Y", "trench")])
def test_an_attachment_has_its_parents_troop_quality(order, built):
    pieces = german("G", "05.05", division="X"), german("H", "06.06", division="Y")
    funds = [
        division("german", "X", troop_quality=5, direct_commands=1),
        division("german", "Y", troop_quality=7, direct_commands=1, dispatch_points=2),
    ]
    lent = attachment("P", "10.10", type="engineer")
    game = montelimar(*pieces, lent, divisions=funds, phase="purchase", side="german")
    game.play(order, "roll 9", "roll 9", "draw german-command", "build 1/P trench", "roll 7")
    assert game.trait("fortification", "10.10") == built


@pytest.mark.rule("montelimar", "27.2")
@pytest.mark.parametrize(("turn", "checks"), [(1, []), (2, ["10.10"]), (3, ["10.10"])])
def test_a_victory_hex_counts_for_its_occupant_at_a_check_and_at_the_end(turn, checks):
    markers = [("10.10", "victory_hex", "red"), ("10.11", "victory_hex", "green")]
    rules = {"hex-check-every": 2, "turns": 3}
    game = montelimar(allied("A", "10.10"), markers=markers, rules=rules, phase="end", turn=turn)
    assert [it.subject for it in game.rulings("victory hex")] == checks
    assert (game.trait("vp_allied") > 0, game.trait("vp_german")) == (bool(checks), 0)


@pytest.mark.rule("montelimar", "29.0")
def test_butlers_chit_is_free_and_tiring_and_can_be_bought_again_once():
    funds = [division("allied", "Butler", dispatch_points=4)]
    game = montelimar(allied("A", "10.10", division="Butler"), divisions=funds, phase="purchase")
    game.play("buy Butler", "roll 9", "draw Butler", "end", "play Butler", "end")
    tracks = [game.trait(it, "allied:Butler") for it in ("dispatch_points", "fatigue")]
    assert tracks == [3, 1]
    assert game.asked[1] != "pre-empt"


@pytest.mark.rule("montelimar", "23.1", "29.0")
@pytest.mark.parametrize(("day", "parent"), [(23, "Butler"), (24, "36ID")])
def test_butler_disbands_on_the_24th(day, parent):
    pieces = allied("A", "10.10", division="Butler"), allied("F", "05.05", division="Butler", ffi=1)
    game = montelimar(*pieces, phase="preparation", day=day).play("roll 0")
    assert [game.trait("division", it) for it in "AF"] == [parent, parent]
    assert (game.trait("formation", "A") == "143IR") == (day == 24)
    assert (game.place("Butler") == "removed") == (day == 24)


@pytest.mark.rule("montelimar", "23.3", "29.0")
def test_sudre_replaces_butler_by_option_and_leaves_on_the_night_of_the_23rd():
    pieces = allied("B", "10.10", division="Butler"), allied("S", "12.12", division="Sudre")
    start, options = {"phase": "preparation", "day": 23}, {"mo-task-force": "sudre"}
    assert montelimar(*pieces, **start, time="2100").place("S") == "removed"
    game = montelimar(*pieces, **start, time="2100", options=options)
    assert (game.place("S"), game.trait("division", "B")) == ("12.12", "36ID")
    assert game.play("buy Sudre").place("Sudre") == "cup"
    assert montelimar(*pieces, **start, time="night-1", options=options).place("S") == "removed"
