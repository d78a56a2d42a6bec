"""Each scenario's supply, air power, chemicals, jamming and nuclear stock, and Case 21.6."""

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    american,
    field,
    german,
    gun,
    helicopter,
    position,
    soviet,
    way,
    wear,
)

PATCH = field(rows=range(19, 22), columns=range(26, 36))
ROADS = {"east": ("2035", "2034"), "north": ("2130", "2030"), "south": ("1930", "2030")}


def recovered(*units, scenario, road, map=PATCH, turn=4):
    """The FP levels after a turn's recovery, with just one road that leaves the map."""
    hexsides = way("road", *road)
    game = position(
        *units, map=map, hexsides=hexsides, scenario=scenario, turn=turn, phase="recovery"
    )
    return [game.trait("friction", it["id"]) for it in units]


@pytest.mark.rule("fifth-corps", "11.13", "14.43", "20.4", "21.3")
@pytest.mark.parametrize("scenario", [14, 20, 21])
def test_only_soviet_guns_need_supply_and_that_from_the_east(scenario):
    units = soviet("A", "2031", friction=3), gun(soviet, "G", "2032", friction=3)
    assert recovered(*units, scenario=scenario, road=ROADS["east"]) == [2, 1]
    assert recovered(*units, scenario=scenario, road=ROADS["north"]) == [2, 3]


@pytest.mark.rule("fifth-corps", "11.13", "14.43", "20.4", "21.3")
@pytest.mark.parametrize(
    ("scenario", "sources", "others"),
    [
        (14, ["2130:2030", "1930:2030", "2018:2019"], ["2031:2030"]),
        (20, ["2026:2027"], ["2130:2030"]),
        (21, ["2018:2019", "2124:2024", "1921:2021"], ["2125:2025", "1922:2022"]),
    ],
)
def test_natos_supply_sources(scenario, sources, others):
    map, unit = field(rows=range(19, 22), columns=range(18, 32)), german("A", "2028", friction=3)
    for road in sources + others:
        [level] = recovered(unit, scenario=scenario, road=road.split(":"), map=map)
        assert level == (2 if road in sources else 3), road


@pytest.mark.rule("fifth-corps", "20.4", "21.3")
@pytest.mark.parametrize(("scenario", "level"), [(14, 2), (20, 3), (21, 3)])
def test_east_germany_cuts_natos_supply_but_for_the_raid(scenario, level):
    map = [it | {"country": "east-germany"} if it["hex"][2:] == "29" else it for it in PATCH]
    unit = german("A", "2031", friction=3)
    assert recovered(unit, scenario=scenario, road=("2026", "2027"), map=map) == [level]


def air(game):
    return game.trait("air_superiority"), game.trait("air_points"), game.trait("fog")


@pytest.mark.rule("fifth-corps", "20.5", "21.4")
@pytest.mark.parametrize("scenario", [20, 21])
@pytest.mark.parametrize(("die", "side", "points"), [(4, PACT, 8), (6, NATO, 12)])
def test_superiority_gives_8_or_12_points_and_no_strike_after_turn_1(scenario, die, side, points):
    game = position(german("D", "2030"), map=PATCH, scenario=scenario, turn=2, phase="airpower")
    assert air(game.play(f"roll {die}")) == (side, points, False)
    assert game.asked[1] == "plot"


@pytest.mark.rule("fifth-corps", "20.53", "21.44")
@pytest.mark.parametrize("scenario", [20, 21])
@pytest.mark.parametrize(("die", "fog"), [(4, False), (5, True)])
def test_on_turn_1_the_die_decides_only_the_fog(scenario, die, fog):
    game = position(german("D", "2030"), map=PATCH, scenario=scenario, phase="airpower")
    assert air(game.play(f"roll {die}", "decline")) == (PACT, 8, fog)


@pytest.mark.rule("fifth-corps", "20.5", "20.51", "20.52")
def test_at_fulda_six_units_are_struck_at_8_to_1_for_all_the_air_points():
    units = (german(id, f"20{28 + n}") for n, id in enumerate("ABCDEFG"))
    game = position(*units, hexes={"2028": "city"}, scenario=20, phase="airpower").play("roll 1")
    assert game.refuses("strike A B C D E F G") == "20.51"
    game.play("strike A B C D E F", *(f"roll {die}" for die in range(1, 7)))
    assert [wear(game, id) for id in "ABCDEFG"] == [(it, False) for it in (4, 4, 3, 3, 2, 2, 0)]
    assert game.trait("air_points") == 0


@pytest.mark.rule("fifth-corps", "21.4", "21.41")
def test_in_the_campaign_nine_occupied_hexes_are_struck_at_8_to_1():
    hexes = [f"{row}{column}" for row in (17, 21) for column in range(24, 34, 2)]
    game = position(*(german(f"D{hex}", hex) for hex in hexes), scenario=21, phase="airpower")
    game.play("roll 1")
    assert game.refuses("strike 1930") == game.refuses(f"strike {' '.join(hexes)}") == "21.41"
    game.play(f"strike {' '.join(hexes[:9])}", *(f"roll {die}" for die in "123456111"))
    assert [game.trait("friction", f"D{hex}") for hex in hexes] == [4, 4, 3, 3, 2, 2, 4, 4, 4, 0]
    assert game.trait("air_points") == 0


@pytest.mark.rule("fifth-corps", "21.42", "21.43")
def test_a_campaign_strike_spreads_one_hex_but_hits_nobody_twice():
    units = (german(id, f"20{28 + n}") for n, id in enumerate("ABC"))
    game = position(*units, map=PATCH, scenario=21, phase="airpower").play("roll 1")
    assert game.refuses("strike 2028 2030") == game.refuses("strike 2028 2029") == "21.43"
    game.play("strike 2028", "roll 3")
    assert [wear(game, id) for id in "ABC"] == [(3, False), (3, False), (0, False)]


def gassing(make, scenario, turn, **start):
    """An attack at 1-1 from the west, with a gun at hand."""
    enemy, unit = german if make is soviet else soviet, make("A", "2029")
    units = unit, gun(make, "G", "2027"), enemy("D", "2030")
    return position(*units, map=PATCH, scenario=scenario, turn=turn, side=unit["side"], **start)


GAS = "attack 2030 with A hasty chemicals G"


def shifts(game):
    return game.play(GAS, "roll 6").step("combat", "column") - 4


@pytest.mark.rule("fifth-corps", "14.42", "20.61", "21.51")
@pytest.mark.parametrize(
    ("scenario", "by_turn"),
    [(14, {1: 2, 3: 2}), (20, {2: 3, 3: 2}), (21, {2: 3, 3: 2, 6: 2, 7: 1})],
)
def test_soviet_chemicals_weaken_with_time(scenario, by_turn):
    assert {turn: shifts(gassing(soviet, scenario, turn)) for turn in by_turn} == by_turn


@pytest.mark.rule("fifth-corps", "14.42", "20.62")
def test_nato_has_no_chemicals_in_the_raid_and_one_shift_on_fuldas_last_turn():
    assert gassing(german, 14, 3).refuses(GAS) == "14.42"
    assert gassing(german, 20, 3).refuses(GAS) == "20.62"
    assert shifts(gassing(german, 20, 4)) == 1


@pytest.mark.rule("fifth-corps", "21.52")
def test_nato_declares_one_chemical_turn_from_the_fifth():
    prepare = "roll 3", "decline", "roll 1", "roll 6"
    game = gassing(german, 21, 4, phase="recovery").play(*prepare)
    assert game.refuses(GAS) == "21.52"
    assert game.play("pass", "pass", "decline", *prepare).refuses(GAS) == "21.52"
    assert shifts(game.play("pass", "pass", "chemicals", *prepare)) == 1
    assert game.play("end", "pass", "pass", *prepare).refuses(GAS) == "21.52"


def assert_ew(make, formation, scenario, turn, points, rule="", **values):
    """With all but one of so many points spent, one may be committed and two may not."""
    unit, enemy = (
        make("A", "2029", formation=formation, **values),
        german if make is soviet else soviet,
    )
    used = [{"id": formation, "side": unit["side"], "ew_spent": max(points - 1, 0)}]
    start = {"scenario": scenario, "turn": turn, "side": unit["side"]}
    game = position(unit, enemy("D", "2030"), map=PATCH, formations=used, **start)
    if points:
        assert game.refuses("attack 2030 with A hasty ew 2") == "19.11"
        assert game.play("attack 2030 with A hasty ew 1", "roll 1").rulings("jamming")
    else:
        assert game.refuses("attack 2030 with A hasty ew 1") == rule


@pytest.mark.rule("fifth-corps", "20.63", "21.53")
@pytest.mark.parametrize(("scenario", "rule"), [(20, "20.63"), (21, "21.53")])
def test_only_a_soviet_division_that_is_not_airborne_has_seven_ew_points(scenario, rule):
    assert_ew(soviet, "79G", scenario, 2, 7)
    assert_ew(soviet, "8GA", scenario, 2, 0, rule)
    assert_ew(soviet, "103", scenario, 2, 0, rule, type="paratroop")


@pytest.mark.rule("fifth-corps", "20.64")
@pytest.mark.parametrize(
    ("formation", "turn", "points"),
    [("11C", 1, 4), ("2J", 4, 4), ("5P", 2, 4), ("5P", 3, 10), ("16", 2, 0)],
)
def test_natos_ew_points_at_fulda(formation, turn, points):
    assert_ew(american if formation == "11C" else german, formation, 20, turn, points, "20.64")


@pytest.mark.rule("fifth-corps", "21.54")
@pytest.mark.parametrize(
    ("formation", "turn", "points"),
    [("11C", 1, 4), ("2J", 1, 4), ("5P", 1, 10), ("3A", 4, 10), ("4", 4, 4), ("41", 4, 0)],
)
def test_natos_ew_points_in_the_campaign(formation, turn, points):
    make = german if formation in ("2J", "5P") else american
    assert_ew(make, formation, 21, turn, points, "21.54")


@pytest.mark.rule("fifth-corps", "21.54")
@pytest.mark.parametrize("formation", ["3A", "4"])
def test_the_american_divisions_have_no_ew_points_through_turn_3(formation):
    """With no scenario, as in the campaign itself 21.61 forbids the attack first."""
    assert_ew(american, formation, 0, 3, 0, "21.54")


@pytest.mark.rule("fifth-corps", "20.65", "20.66", "21.55", "21.56")
@pytest.mark.parametrize(
    ("scenario", "stocks"), [(20, {"20.65": 40, "20.66": 25}), (21, {"21.55": 70, "21.56": 40})]
)
def test_the_nuclear_stocks(scenario, stocks):
    sides = zip((PACT, NATO), stocks.values(), strict=True)
    used = [{"id": "arsenal", "side": side, "nuclear_spent": it - 3} for side, it in sides]
    start = {"scenario": scenario, "turn": 3, "phase": "nuclear", "first_nuclear": 2}
    game = position(map=PATCH, formations=used, **start)
    for rule in stocks:
        assert game.refuses("plot 2030 with 4") == rule
        game.play("plot 2030 with 3")


def regular(id, hex, **values):
    return american(id, hex, formation="3A", **values)


@pytest.mark.rule("fifth-corps", "21.6", "21.61")
def test_americans_other_than_the_cavalry_neither_act_nor_support_until_turn_4():
    help = gun(regular, "G", "2027"), helicopter(regular, "H", "2026")
    units = regular("A", "2029"), american("C", "2031"), *help, soviet("D", "2030")
    game = position(*units, scenario=21, turn=3, side=NATO)
    orders = "move G to 2028", *(f"attack 2030 with {it} hasty" for it in ("A", "C G", "C H"))
    assert {game.refuses(it) for it in orders} == {"21.61"}
    game.play("attack 2030 with C hasty")
    game = position(*units, scenario=21, turn=4, side=NATO).play("move G to 2028")
    assert game.play("attack 2030 with A G H hasty", "roll 6").step("combat", "attack total") == 10


@pytest.mark.rule("fifth-corps", "21.6", "21.62")
@pytest.mark.parametrize(
    ("make", "turn", "ratio"), [(regular, 3, "7-1"), (regular, 4, "3-1"), (american, 3, "3-1")]
)
def test_unready_americans_defend_with_their_overrun_strength_and_a_shift(make, turn, ratio):
    units = soviet("A", "2031", attack=12), make("D", "2030", overrun=2)
    game = position(*units, map=PATCH, scenario=21, turn=turn)
    assert game.play("attack 2030 with A march", "roll 6").step("combat", "final ratio") == ratio


@pytest.mark.rule("fifth-corps", "21.61")
def test_unready_americans_may_retreat():
    game = position(soviet("A", "2031"), regular("D", "2030"), map=PATCH, scenario=21)
    assert (
        game.play("attack 2030 with A prepared", "roll 1", "retreat to 2029").place("D") == "2029"
    )


@pytest.mark.rule("fifth-corps", "21.63")
@pytest.mark.parametrize(("turn", "levels"), [(3, [3, 2]), (4, [2, 2])])
def test_unready_americans_do_not_recover(turn, levels):
    units = regular("A", "2029", friction=3), american("C", "2031", friction=3)
    assert recovered(*units, scenario=21, road=("2026", "2027"), turn=turn) == levels
