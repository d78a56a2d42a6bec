"""Fulda Gap 29.0 to 29.8: the air chit. SAMs are the stand-in 3, so defense 9 is never hit."""

import pytest
from support.css import COLUMN, TANK, fulda, nato, soviet


def plane(side, id, **values):
    printed = {"type": "aircraft", "kind": "other", "model": id.split("/")[0], "air_defense": 9}
    return {"id": id, "side": side, "hex": "aircraft", **printed, **values}


def f16(number=1, **values):
    return plane("nato", f"F-16/{number}", air_long=3, air_short=6, air_ground=7, **values)


def mig(**values):
    return plane("soviet", "MiG-21/1", air_long=4, air_short=6, **values)


def sky(*pieces, **start):
    """The air chit has just been drawn."""
    ground = nato("A", "05.05"), soviet("S", "12.10"), soviet("T", "12.14", **TANK)
    return fulda(*ground, *pieces, phase="draw", **start).play("draw air")


def rolled(*pieces, nato=9, soviet=0, **start):
    """NATO has the advantage, and these are the dice for the packages."""
    return sky(*pieces, **start).play("roll 5", "roll 5", f"roll {soviet}", f"roll {nato}")


def outcomes(game, kind):
    return [it.outcome for it in game.rulings(kind)]


@pytest.mark.rule("fulda-gap", "29.0")
def test_the_side_without_awacs_chooses_first_and_then_the_next_chit_is_drawn():
    game = rolled(f16(), mig(), soviet=9)
    assert game.asked[:2] == ("soviet", "air package")
    assert game.play("pass").asked[:2] == ("nato", "air package")
    game.play("pass", "draw wind")
    assert game.place("air") == "played"
    game = sky(f16(), mig()).play("roll 1", "roll 9", "roll 9", "roll 9")
    assert game.asked[:2] == ("nato", "air package")


@pytest.mark.rule("fulda-gap", "29.1")
@pytest.mark.parametrize(
    ("start", "die", "winner"),
    [
        ({}, 4, "nato"),
        ({}, 6, "soviet"),
        ({}, 5, "nato"),
        ({"awacs": "soviet"}, 5, "soviet"),
        ({"awacs": "soviet", "weather": "rain"}, 5, "nato"),
        ({"awacs": "soviet", "weather": "rain", "time": "night-1"}, 6, "nato"),
        ({"weather": "rain", "time": "night-1"}, 8, "soviet"),
    ],
)
def test_nato_adds_four_for_awacs_and_six_on_a_rainy_night(start, die, winner):
    assert sky(f16(), **start).play("roll 1", f"roll {die}").trait("awacs") == winner


@pytest.mark.rule("fulda-gap", "29.1")
def test_an_awacs_that_rolls_zero_misses_one_turn():
    assert sky(f16()).play("roll 0", "roll 1").trait("awacs_down_nato")
    game = sky(f16(), awacs_down_nato=True)
    assert (game.trait("awacs"), game.trait("awacs_down_nato")) == ("soviet", False)
    game = sky(f16(), awacs="soviet", awacs_down_nato=True, awacs_down_soviet=True)
    assert game.trait("awacs") == "nato"


@pytest.mark.rule("fulda-gap", "29.3")
def test_superiority_and_victory_points_modify_the_roll():
    assert outcomes(rolled(f16(), nato=3, soviet=3, air_superiority=-2), "air roll") == ["5", "1"]
    assert outcomes(rolled(f16(), nato=1, air_superiority=-2), "air roll")[1] == "0"
    game = sky(f16(), vp_nato=7).play("roll 5", "roll 5", "roll 0")
    assert game.refuses("spend 6") == "29.3"
    game.play("spend 5", "roll 3")
    assert (outcomes(game, "air roll")[1], game.trait("vp_nato")) == ("8", 2)


@pytest.mark.rule("fulda-gap", "29.3", "29.4")
def test_the_example_of_a_roll_of_eight():
    eagles = [plane("nato", f"F-15/{n}") for n in (1, 2, 3)]
    hogs = [plane("nato", f"A-10/{n}", air_ground=8) for n in (1, 2, 3)]
    weasel = plane("nato", "F-4G/1", wild_weasel=True)
    game = rolled(f16(), f16(2), *eagles, *hogs, weasel, nato=8)
    for order in (
        "F-16-sweep",
        "F-16-strike plus 1",
        "F-15-sweep plus 2",
        "AGM-strike plus 2 weasel",
    ):
        assert game.refuses(f"fly {order}") == "29.3"
    assert game.refuses("fly F-15-sweep weasel") == "29.4"
    game.play("fly AGM-strike plus 1 weasel")
    flying = [id for id, place in game.game.board.places.items() if place == "nato-airfields"]
    assert sorted(flying) == ["A-10/1", "A-10/2", "F-4G/1"]


@pytest.mark.rule("fulda-gap", "29.4")
def test_pick_two_takes_two_different_packages():
    game = rolled(f16(), f16(2), f16(3), f16(4), air_superiority=4).play("fly pick-two")
    assert game.refuses("fly F-16-sweep plus 2") == "29.3"
    game.play("fly F-16-sweep plus 1")
    assert game.refuses("fly F-16-sweep") == "29.4"
    assert game.play("fly F-16-strike plus 1").asked[1] == "mission"


@pytest.mark.rule("fulda-gap", "29.2", "29.5")
def test_an_unopposed_sweep_gains_one():
    game = rolled(mig(), soviet=5).play("fly MiG-21-sweep")
    assert (game.trait("air_superiority"), game.place("MiG-21/1")) == (-1, "aircraft")


@pytest.mark.rule("fulda-gap", "29.2", "29.5")
def test_a_kill_and_an_abort_take_pact_two_to_nato_one():
    eagles = [plane("nato", f"F-15/{n}", air_long=5, air_short=7) for n in (1, 2)]
    migs = mig(air_defense=2), plane("soviet", "MiG-21/2", air_defense=2)
    game = rolled(*eagles, *migs, soviet=5, air_superiority=-2)
    game.play("fly MiG-21-sweep plus 1", "fly F-15-sweep plus 1")
    assert game.refuses("patrol nato-airfields") == "29.5"
    game.play("patrol battlefield", "roll 9", "patrol soviet-approach")
    game.play("patrol battlefield", "patrol battlefield")
    game.play("intercept MiG-21/1", "roll 2", "intercept MiG-21/2", "roll 3")
    assert outcomes(game, "air combat") == ["shot down", "aborted"]
    assert (game.place("MiG-21/1"), game.place("MiG-21/2")) == ("eliminated", "aircraft")
    assert game.trait("air_superiority") == 1


@pytest.mark.rule("fulda-gap", "17.0", "29.5", "29.6")
@pytest.mark.parametrize(("time", "value"), [("0900", 4), ("night-1", 2)])
def test_a_fighter_fires_at_a_strike_that_comes_in_range(time, value):
    game = rolled(f16(air_defense=0), mig(), soviet=5, time=time)
    game.play("fly MiG-21-sweep", "fly F-16-strike", "patrol soviet-approach")
    game.play("mission ground-support", "roll 9", "roll 9")
    assert game.place("F-16/1") == "battlefield"
    game.play("intercept F-16/1", f"roll {value}")
    assert game.step("air combat", "modified value") == value
    assert (game.place("F-16/1"), game.rulings("air strike")) == ("aircraft", [])


@pytest.mark.rule("fulda-gap", "17.0")
def test_night_takes_nothing_from_a_nato_sweep():
    game = rolled(f16(), mig(), soviet=9, air_superiority=4, time="night-1")
    game.play("fly MiG-21-sweep", "fly F-16-sweep", "patrol battlefield", "patrol battlefield")
    assert game.play("intercept MiG-21/1").step("air combat", "modified value") == 6 - 9


@pytest.mark.rule("fulda-gap", "29.5")
def test_a_wild_weasel_hinders_the_sams():
    weasel = plane("nato", "F-4G/1", wild_weasel=True)
    game = rolled(f16(air_defense=0), weasel).play("fly F-16-strike weasel")
    game.play("mission ground-support", "roll 2")
    assert outcomes(game, "sam").count("unharmed") == 4
    game = rolled(f16(air_defense=0)).play("fly F-16-strike", "mission ground-support")
    assert outcomes(game.play("roll 9", "roll 2"), "sam")[-1] == "aborted"


def strike(mission, *pieces, order="fly F-16-strike", **start):
    return rolled(f16(), *pieces, **start).play(order, f"mission {mission}")


@pytest.mark.rule("fulda-gap", "29.6.1")
def test_ground_support_takes_half_the_defense_of_armor_and_ignores_terrain():
    game = strike("ground-support", soviet("U", "12.12", **TANK | {"defense": -4}))
    game.play("bomb at 12.12 target U", "roll 2", "roll 5")
    assert (game.step("air strike", "fire value"), game.place("U")) == (5, "eliminated")
    game = strike("ground-support", hexes={"12.10": "village"})
    game.play("bomb at 12.10 red", "roll 2", "roll 0")
    assert game.step("air strike", "fire value") == 7
    assert (game.trait("dg", "S"), game.trait("suppressed", "S")) == (1, True)


@pytest.mark.rule("fulda-gap", "8.7")
def test_an_air_strike_may_set_its_hex_on_fire():
    game = strike("ground-support", hexes={"12.10": "woods"})
    assert game.play("bomb at 12.10", "roll 2", "roll 9", "roll 0").trait("on_fire", "12.10")


@pytest.mark.rule("fulda-gap", "29.6.1", "29.7")
@pytest.mark.parametrize(("way", "hex"), [(1, "12.09"), (2, "13.10"), (4, "12.11"), (5, "11.11")])
def test_a_strike_scatters_on_one_and_may_hit_friends(way, hex):
    game = strike("ground-support", nato("B", hex))
    game.play("bomb at 12.10 red", "roll 1", f"roll {way}", "roll 0")
    assert (game.trait("suppressed", "B"), game.trait("suppressed", "S")) == (True, False)


@pytest.mark.rule("fulda-gap", "17.0")
def test_night_grounds_soviet_strikes_and_hinders_nato_ones():
    game = rolled(mig(), plane("soviet", "Su-25/1", air_ground=7), soviet=9, time="night-1")
    assert game.refuses("fly Su-25-strike") == "17.0"
    game = strike("ground-support", time="night-1").play("bomb at 12.10", "roll 2", "roll 1")
    assert outcomes(game, "scatter") == ["12.09"]
    assert game.play("roll 9").step("air strike", "fire value") == 5


@pytest.mark.rule("fulda-gap", "29.6", "29.6.2")
def test_suppressed_sams_are_silent_for_the_next_phase():
    game = strike("sam-suppression")
    assert game.place("F-16/1") == "soviet-approach"
    assert game.play("roll 7").trait("sam_suppressed_soviet")
    assert not strike("sam-suppression").play("roll 8").trait("sam_suppressed_soviet")
    game = strike("ground-support", sam_suppressed_soviet=True)
    assert (game.rulings("sam"), game.trait("sam_suppressed_soviet")) == ([], False)


@pytest.mark.rule("fulda-gap", "29.6.3")
def test_airfield_bombing_is_at_half_value_and_a_tornado_at_four():
    fleet = mig(), plane("soviet", "Su-25/1", air_ground=7)
    assert outcomes(strike("airfield-bombing", *fleet).play("roll 4"), "airfield bombing") == [
        "miss"
    ]
    game = strike("airfield-bombing", *fleet).play("roll 3", "scrap Su-25/1")
    assert (game.place("Su-25/1"), game.trait("air_superiority")) == ("eliminated", 0)
    tornado = plane("nato", "Tornado/1", air_ground=6)
    game = strike("airfield-bombing", tornado, *fleet, order="fly Tornado-strike")
    assert game.place("Tornado/1") == "soviet-airfields"
    game.play("roll 4", "scrap MiG-21/1")
    assert (game.place("MiG-21/1"), game.trait("air_superiority")) == ("eliminated", 2)


@pytest.mark.rule("fulda-gap", "29.6.4")
def test_the_interdiction_example_places_six_markers():
    more = soviet("U", "14.10"), soviet("V", "14.12")
    game = strike("supply-interdiction", f16(2), *more, order="fly F-16-strike plus 1")
    assert game.place("F-16/1") == "soviet-approach"
    game.play(
        "roll 3", "roll 5", *(f"cut {id} {what}" for id in "STU" for what in ("ammo", "fuel"))
    )
    assert all(game.trait(it, id) for id in "STU" for it in ("low_ammo", "low_fuel"))
    assert game.refuses("cut V ammo")


@pytest.mark.rule("fulda-gap", "18.0", "29.6.3")
def test_airfield_bombing_spares_the_aircraft_that_have_not_arrived():
    late = plane("soviet", "Su-25/1", hex="arriving", arrives=2)
    game = strike("airfield-bombing", late).play("roll 0")
    assert (outcomes(game, "airfield bombing"), game.place("Su-25/1")) == (["hit"], "arriving")
    game = strike("airfield-bombing", late, mig(), plane("soviet", "MiG-21/2")).play("roll 0")
    assert game.refuses("scrap Su-25/1") == "29.6.3"


@pytest.mark.rule("fulda-gap", "29.6.4", "29.9")
@pytest.mark.parametrize("what", ["ammo", "fuel"])
def test_interdiction_may_mark_a_helicopter_that_is_based_on_the_map(what):
    based, away = (
        soviet("H", "14.10", type="helicopter"),
        soviet("Away", "off-board", type="helicopter"),
    )
    game = strike(
        "supply-interdiction", based, away, markers=[("14.10", "helicopter_base", "soviet")]
    )
    assert game.play("roll 6").refuses(f"cut Away {what}") == "29.6.4"
    assert game.play(f"cut H {what}").trait(f"low_{what}", "H")


def shot_down(*dice):
    game = rolled(f16(air_defense=2)).play("fly F-16-strike", "mission ground-support", "roll 0")
    return game.play("crash 12.10", *dice)


@pytest.mark.rule("fulda-gap", "29.8")
def test_only_a_pilot_downed_over_the_battlefield_lands_on_the_map():
    assert shot_down("roll 1", "roll 3").place("nato-pilot-1") == "12.07"
    game = rolled(f16(air_defense=3)).play("fly F-16-strike", "mission sam-suppression")
    game.play("roll 9", "roll 0")
    assert (game.place("F-16/1"), game.rulings("pilot")) == ("eliminated", [])
    assert (game.trait("vp_soviet"), game.place("air")) == (0, "played")


def pilot(hex):
    return {"id": "P", "side": "nato", "hex": hex, "type": "pilot", "kind": "other"}


@pytest.mark.rule("fulda-gap", "21.3", "24.2")
def test_a_captured_pilot_is_worth_a_point():
    game = fulda(soviet("S", "10.10", **COLUMN), pilot("10.11")).play("move S to 10.11 10.12")
    assert (game.place("P"), game.trait("vp_soviet")) == ("eliminated", 1)
    assert shot_down("roll 4", "roll 4").trait("vp_soviet") == 1


@pytest.mark.rule("fulda-gap", "21.1")
def test_a_pilot_moves_as_his_owner_wishes_on_the_refugee_chit():
    game = fulda(nato("A", "05.05"), pilot("10.10"), phase="draw").play("draw refugee")
    assert game.refuses("evade to 10.15") == "21.1"
    assert game.play("evade to 10.14").place("P") == "10.14"


def test_a_game_without_aircraft_passes_over_the_chit():
    game = sky()
    assert outcomes(game, "air support") == ["none"]


@pytest.mark.rule("fulda-gap", "27.1.2", "29.6.5")
@pytest.mark.parametrize(("die", "outcome"), [(1, "stopped"), (2, "small")])
def test_a_nuclear_bomber_must_get_past_the_sams_of_the_battlefield(die, outcome):
    pieces = nato("A", "05.05"), soviet("S", "12.10"), f16(air_defense=2, nuclear_bomber=True)
    game = fulda(*pieces, f16(2), phase="draw").play("draw politics", "roll 4")
    assert game.refuses("nuke 12.10 by F-16/2") == "27.1"
    game.play("nuke 12.10 by F-16/1", f"roll {die}", *["roll 5"] * (outcome == "small"))
    assert (outcomes(game, "nuclear strike"), game.place("F-16/1")) == ([outcome], "aircraft")


@pytest.mark.rule("fulda-gap", "29.5")
def test_sweeps_that_have_both_fired_leave_before_the_strikes():
    game = rolled(f16(), f16(2), mig(), soviet=9, air_superiority=4)
    game.play("fly MiG-21-sweep", "fly pick-two", "fly F-16-sweep", "fly F-16-strike")
    game.play("patrol battlefield", "patrol battlefield")
    assert game.asked == ("nato", "intercept", "F-16/1")
    game.play("intercept MiG-21/1", "intercept F-16/1")
    assert (game.place("MiG-21/1"), game.asked[1]) == ("aircraft", "mission")


@pytest.mark.rule("fulda-gap", "29.6.1")
def test_a_strike_at_a_hex_loses_half_the_defense_of_a_hard_target_there():
    game = strike("ground-support", soviet("U", "12.10", **TANK | {"defense": -4}))
    game.play("bomb at 12.10", "roll 2", "pick S", "roll 9")
    assert game.step("air strike", "fire value") == 7 - 2


@pytest.mark.rule("fulda-gap", "29.6.5", "29.8")
def test_the_pilot_of_a_nuclear_bomber_drifts_from_the_hex_that_he_was_to_strike():
    bomber = f16(air_defense=2, nuclear_bomber=True)
    game = fulda(soviet("S", "12.10"), soviet("T", "12.14"), bomber, phase="draw")
    game.play("draw politics", "roll 4", "nuke 08.10 by F-16/1", "roll 0", "roll 4", "roll 2")
    assert game.place("nato-pilot-1") == "08.12"


@pytest.mark.rule("fulda-gap", "29.6.4")
@pytest.mark.parametrize("die", [7, 8])
def test_an_interdiction_that_is_not_under_its_value_places_no_marker(die):
    game = strike("supply-interdiction").play(f"roll {die}")
    assert (outcomes(game, "supply interdiction"), game.place("air")) == (["0"], "played")


@pytest.mark.rule("fulda-gap", "17.0", "27.1.2")
@pytest.mark.parametrize(("time", "refusal"), [("2100", None), ("night-1", "27.1")])
def test_no_soviet_nuclear_bomber_flies_at_night(time, refusal):
    game = fulda(nato("A", "05.05"), mig(nuclear_bomber=True), phase="draw", time=time)
    game.play("draw politics", "roll 6")
    assert game.objection("nuke 05.05 by MiG-21/1") == refusal
