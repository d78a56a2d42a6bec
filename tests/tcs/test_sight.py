"""Visibility and Line of Sight: 7.0, chapter 8, 19.1 and 26.2."""

from fractions import Fraction

import pytest
from support.sight import field, steps, table, with_hexes
from support.tcs import allied, axis, position

from hexledger.events.errors import UnusableInput
from hexledger.kernel.games.tcs import components as c
from hexledger.kernel.games.tcs import sight

A, B, C, D, E, F, G, H, J = "1.04", "1.11", "2.06", "3.09", "2.12", "4.03", "4.05", "4.10", "4.12"
"""The units of the examples after 8.5. J is the book's I."""

FIGURE = with_hexes(
    field(range(1, 5), range(3, 14), "open", 35),
    {id: "+bottom" for id in (B, C, D, "1.09", "1.10", "2.08", "3.08")}
    | {"1.08": "30 +bottom", "2.09": "village +bottom", "2.07": "woods +bottom"}
    | {"3.07": "woods +bottom", "2.04": 50, "3.05": 60, "2.10": 40, "3.11": 70, "4.06": 60}
    | {E: 65, J: 65, "3.12": 80, F: 50, "4.04": "65 +building"}
    | {G: "85 +hilltop", H: "90 +hilltop", "4.09": "96 +hilltop"},
)
SHAPES = {
    "copse": {"hex": "2.07", "kind": "woods", "points": "-10,-40 15,-40 15,40 -10,40"},
    "wood": {"hex": "3.07", "kind": "woods", "points": "60,-40 95,0 60,40"},
    "house": {"hex": "4.04", "kind": "building", "points": "-9,20 9,20 0,40", "metres": 5},
    "x": {"hex": "2.04", "kind": "crest", "points": "0,0", "metres": 55},
    "y": {"hex": "4.06", "kind": "crest", "points": "-25,-95 -25,-70", "metres": 75},
    "z": {"hex": "4.09", "kind": "crest", "points": "0,0", "metres": 96},
    "rim": {"hex": "3.07", "kind": "crest", "points": "60,0 100,0", "metres": 37},
}
PLAIN = field(range(1, 6), range(1, 21), "open", 40)


def outlined(shapes):
    return {f"charts.outlines.{name}": row for name, row in shapes.items()}


def figure(method, changes=None, shapes=SHAPES):
    hexes = with_hexes(FIGURE, changes or {})
    return table("tcs", hexes, options={"sight": method}, **outlined(shapes))


def plain(changes=None, method="standard", **more):
    return table("tcs", with_hexes(PLAIN, changes or {}), options={"sight": method}, **more)


def blockers(t, a, b):
    """By every way of asking, and from either end."""
    line = sight.line(t, a, b)
    assert line.clear == sight.sees(t, a, b) == sight.sees(t, b, a) == (b in sight.visible(t, a))
    assert line.clear == (not line.blocked_by)
    assert sorted(sight.line(t, b, a).blocked_by) == sorted(line.blocked_by)
    return list(line.blocked_by)


def elevation(t, hex):
    return sight.line(t, hex, hex).profile[0].ground


def ends(t, a, b):
    return elevation(t, a), elevation(t, b)


@pytest.mark.rule("tcs", "8.1a", "8.1g", "8.1h", "8.2a", "8.2c", "8.3b")
def test_the_examples_of_the_standard_method():
    t = figure("standard")
    assert (ends(t, A, G), blockers(t, A, G)) == ((35, 80), [])
    assert (ends(t, B, C), blockers(t, B, C)) == ((40, 40), ["2.09"])
    assert (ends(t, B, H), blockers(t, B, H)) == ((40, 80), ["3.11"])
    assert (ends(t, C, D), blockers(t, C, D)) == ((40, 40), [])
    assert (ends(t, D, G), blockers(t, D, G)) == ((40, 80), [])
    assert (ends(t, E, J), blockers(t, E, J)) == ((65, 65), ["3.12"])
    assert (ends(t, F, G), blockers(t, F, G)) == ((50, 80), ["4.04"])
    assert (ends(t, G, H), blockers(t, G, H)) == ((80, 80), [])
    assert {it.place: it.top for it in sight.line(t, D, G).profile}["3.07"] == 60


@pytest.mark.rule("tcs", "8.4a", "8.4b")
def test_the_examples_of_the_simplified_method():
    t = figure("simplified")
    assert (ends(t, A, G), blockers(t, A, G)) == ((20, 80), [])
    assert (ends(t, B, C), blockers(t, B, C)) == ((20, 20), ["2.09"])
    assert (ends(t, B, H), blockers(t, B, H)) == ((20, 80), [])
    assert (ends(t, C, D), blockers(t, C, D)) == ((20, 20), [])
    assert (ends(t, D, G), blockers(t, D, G)) == ((20, 80), [])
    assert (ends(t, E, J), blockers(t, E, J)) == ((60, 60), ["3.12"])
    assert (ends(t, F, G), blockers(t, F, G)) == ((40, 80), ["4.04"])
    assert (ends(t, G, H), blockers(t, G, H)) == ((80, 80), [])


@pytest.mark.parametrize("method", ["standard", "simplified"])
def test_without_its_building_f_sees_g(method):
    bare = {**FIGURE, "4.04": {"hex": "4.04", "terrain": "open", "elevation": 65}}
    assert blockers(table("tcs", bare, options={"sight": method}), F, G) == []


@pytest.mark.rule("tcs", "8.5a")
def test_the_examples_of_the_highest_point_alone():
    t = figure("contour-points")
    assert "2.04" in blockers(t, A, G)
    assert steps(sight.line(t, A, G))["highest ground on the line in 2.04"] == 55
    assert blockers(t, D, G) == ["4.06"]
    assert steps(sight.line(t, D, G))["highest ground on the line in 4.06"] == 75
    assert blockers(t, G, H) == []


@pytest.mark.rule("tcs", "8.5a", "8.5b")
def test_the_examples_with_peaked_hilltops():
    t = figure("contour-hilltops")
    assert ends(t, G, H) == (85, 90)
    assert "2.04" in blockers(t, A, G)
    assert blockers(t, G, H) == ["4.09"]
    assert elevation(t, B) == 40


@pytest.mark.rule("tcs", "8.5a", "8.5b", "8.5c")
def test_the_examples_with_dished_bottoms_too():
    t = figure("contour")
    assert [elevation(t, it) for it in (B, C, D, "1.08")] == [35, 35, 35, 30]
    assert blockers(t, D, G) == []
    assert ends(figure("contour-bottoms"), D, G) == (35, 80)


@pytest.mark.rule("tcs", "8.5b", "8.5c")
def test_with_no_benchmark_the_middle_is_half_an_interval_from_the_rim():
    ring = ("3.09", "3.11", "2.09", "2.10", "4.09", "4.10")
    hill = dict.fromkeys((*ring, "3.10"), "60 +hilltop")
    t = plain({**hill, "3.03": "20 +bottom"}, "contour")
    assert [elevation(t, it) for it in ("3.10", "3.09", "3.03")] == [70, 65, 10]
    assert "unmarked-summits" in sight.line(t, "3.10", "3.03").working.readings


@pytest.mark.rule("tcs", "8.5a")
def test_the_highest_point_may_be_far_from_the_centre_dot():
    # The line from 1.05 to 2.07 crosses the edge of 1.06, on the flank of the hill in 2.05.
    changes = {"2.05": 80}
    assert blockers(plain(changes), "1.05", "2.07") == []
    t = plain(changes, "contour-points")
    assert "1.06" in blockers(t, "1.05", "2.07")
    assert "ground-between-dots" in sight.line(t, "1.05", "2.07").working.readings


def dots(readings):
    return {
        f'charts.contours."{hex}"': {"lower": lower, "rise": rise}
        for hex, (lower, rise) in readings.items()
    }


@pytest.mark.rule("tcs", "8.2b", "8.4a")
def test_a_centre_dot_takes_the_nearest_quarter_mark():
    read = {"4.04": (60, "0.3"), "3.05": (60, "0"), "3.06": (60, "0.9"), "1.01": (30, "0.2")}
    read["1.02"] = 60, "3/8"
    t = plain(**dots(read))
    assert [elevation(t, hex) for hex in read] == [65, 60, 80, 35, 70]
    t = plain(method="simplified", **dots(read))
    assert [elevation(t, hex) for hex in read] == [60, 60, 60, 30, 60]


@pytest.mark.rule("tcs", "8.2b", "8.1e")
def test_ten_metre_contours_are_read_to_the_nearest_half():
    t = plain(rules={"contour-interval": 10}, **dots({"1.01": (30, "0.3"), "1.02": (30, "0.2")}))
    assert ends(t, "1.01", "1.02") == (35, 30)


@pytest.mark.rule("tcs", "8.1e", "8.3b")
def test_a_higher_contour_blocks_only_by_rising_above_the_line():
    slope = {"3.02": 60, "3.03": 80, "3.04": 100}
    assert blockers(plain(slope), "3.01", "3.04") == []
    assert blockers(plain(slope | {"3.03": 85}), "3.01", "3.04") == ["3.03"]


@pytest.mark.rule("tcs", "8.1f")
def test_the_sea_is_at_zero():
    t = plain({"3.01": "water +sea", "3.02": 5, "3.03": 5})
    assert (elevation(t, "3.01"), blockers(t, "3.01", "3.03")) == (0, ["3.02"])


@pytest.mark.rule("tcs", "8.1i", "8.2a")
def test_a_benchmark_is_ignored():
    t = plain({"3.01": 80, "3.02": "96 +hilltop", "3.03": 80})
    assert (elevation(t, "3.02"), blockers(t, "3.01", "3.03")) == (80, [])


@pytest.mark.rule("tcs", "8.1c", "8.1d", "8.3b")
def test_the_ends_neither_block_nor_stand_on_their_trees():
    t = plain({"3.01": "town", "3.02": "woods", "3.03": "woods", "3.06": "woods"})
    assert blockers(t, "3.01", "3.02") == blockers(t, "3.03", "3.06") == []
    assert blockers(t, "3.01", "3.03") == ["3.02"]


@pytest.mark.rule("tcs", "8.1g")
@pytest.mark.parametrize("flank", ["2.04", "2.05"])
def test_either_hex_of_a_spine_blocks(flank):
    t = plain({flank: 45})
    assert blockers(t, "1.05", "3.05") == [flank]
    assert "los-grazing" in sight.line(t, "1.05", "3.05").working.readings
    assert sorted(sight.crossed(t, "1.05", "3.05")) == ["2.04", "2.05"]


@pytest.mark.rule("tcs", "8.1h")
def test_a_village_fills_its_hex_whatever_is_drawn():
    aside = {"hex": "3.02", "points": "40,0 60,0 50,20"}
    woods = plain({"3.02": "woods"}, **outlined({"a": {**aside, "kind": "woods"}}))
    village = plain({"3.02": "village"}, **outlined({"a": {**aside, "kind": "village"}}))
    assert (blockers(woods, "3.01", "3.03"), blockers(village, "3.01", "3.03")) == ([], ["3.02"])
    assert steps(sight.line(village, "3.01", "3.03"))["height of 3.02"] == 60


def test_woods_with_no_outline_are_a_labelled_approximation():
    line = sight.line(figure("standard", shapes={}), C, D)
    assert (line.blocked_by, line.working.readings) == (("2.07",), ["whole-hex-symbols"])
    assert sight.line(figure("standard"), C, D).working.readings == []


@pytest.mark.rule("tcs", "8.1h")
def test_a_game_may_give_its_own_heights_even_to_a_hexside():
    hedge = {"hexsides": ["3.02 3.03 hedge"], "charts.terrain.hedge": {"height": 5}}
    t = plain(**hedge)
    assert (blockers(t, "3.01", "3.04"), blockers(t, "3.03", "3.06")) == (["3.02", "3.03"], [])


@pytest.mark.rule("tcs", "8.1a", "8.3a", "9.1b")
def test_each_attack_checks_its_line_and_units_do_not_block_it():
    units = allied("A", "5.05"), axis("X", "5.08"), axis("Y", "5.06")
    assert position(*units, hexes={"5.07": "village"}).refuses("sfa 5.08 with A") == "9.1b"
    assert position(*units).play("sfa 5.08 with A").asked[1] == "roll"


def test_the_working_is_exact():
    line = sight.line(figure("standard"), B, H)
    assert (line.rule, line.range) == ("8.3b", 3)
    assert steps(line)["height of the line over 3.11"] == "66 2/3"
    assert line.profile[2].line == Fraction(200, 3)


@pytest.mark.rule("tcs", "8.1b", "19.0", "19.1a", "19.3c")
def test_smoke_is_seen_into_and_out_of_but_never_over_or_along():
    t = plain({"3.01": 900, "3.09": 900}, markers=["3.05 mortar_smoke allied"])
    assert blockers(t, "3.01", "3.05") == blockers(t, "3.01", "3.06")[1:] == []
    assert blockers(t, "3.01", "3.09") == blockers(t, "2.05", "4.05") == ["3.05"]
    assert blockers(t, "2.01", "2.09") == []
    assert sight.line(t, "3.01", "3.09").rule == "19.1a"


@pytest.mark.rule("tcs", "19.3b")
def test_a_smoke_barrage_fills_the_ring_round_it():
    t = plain(markers=["3.05 smoke 2"])
    assert (blockers(t, "2.01", "2.09"), blockers(t, "1.01", "1.09")) == (["2.04", "2.05"], [])


@pytest.mark.rule("tcs", "8.1b", "18.6b")
def test_of_barrages_only_a_continuous_attack_zone_blocks():
    t = plain()
    t.set(c.BARRAGES, (barrage(continuous=False),), "3.05")
    assert blockers(t, "3.01", "3.09") == []
    t.set(c.BARRAGES, (barrage(continuous=True),), "3.05")
    assert (blockers(t, "3.01", "3.09"), blockers(t, "2.01", "2.09")) == (["3.05"], [])
    t.roll_back()
    assert blockers(t, "3.01", "3.09") == []


def barrage(**how):
    return c.Barrage(side="allied", strength=12, **how)


def reach(t, start="3.01"):
    """How far up its column a hex sees."""
    seen = [hex for hex in sight.visible(t, start) if hex.startswith("3.") and hex > start]
    above = [hex for hex in t.atlas.ids if hex.startswith("3.") and hex > start]
    assert seen == [it for it in above if sight.sees(t, start, it)]
    assert seen == [it for it in above if sight.line(t, start, it).clear]
    return [t.atlas.distance(start, hex) for hex in seen]


@pytest.mark.rule("tcs", "7.0")
def test_visibility_is_unlimited_unless_the_turn_gives_one():
    assert max(reach(plain())) == 19
    t = plain(start={"visibility": 6})
    assert max(reach(t)) == 6
    line = sight.line(t, "3.01", "3.08")
    assert (line.rule, line.blocked_by) == ("7.0", ())


@pytest.mark.rule("tcs", "7.0a", "7.0b", "26.0", "26.1c")
def test_weather_and_darkness_lower_it():
    assert max(reach(plain(start={"visibility": 6, "weather_visibility": 4}))) == 4
    assert max(reach(plain(start={"visibility": 3, "weather_visibility": 4}))) == 3
    assert max(reach(plain(start={"night": True}))) == 2
    dusk = {"twilight": True, "visibility": 5}
    assert max(reach(plain(start=dusk, markers=["3.10 illum"]))) == 5


@pytest.mark.rule("tcs", "8.1d")
def test_an_adjacent_hex_is_always_seen():
    t = plain({"3.02": "200 town"}, start={"visibility": 0}, markers=["3.01 smoke 2"])
    assert reach(t) == [1]


@pytest.mark.rule("tcs", "26.2b")
def test_illum_lights_five_hexes_round_it_and_a_mortars_three():
    night = {"night": True}
    assert reach(plain(start=night, markers=["3.12 illum"])) == [1, 2, *range(6, 17)]
    t = plain(start=night, markers=["3.12 mortar_illum allied"])
    assert reach(t) == [1, 2, *range(8, 15)]
    assert "dark-to-lit" in sight.line(t, "3.01", "3.12").working.readings
    fog = plain(start=night | {"weather_visibility": 7}, markers=["3.12 illum"])
    assert reach(fog) == [1, 2, 6, 7]


@pytest.mark.rule("tcs", "26.2d")
def test_from_the_light_only_the_next_dark_hex_is_seen():
    flares = ["3.01 mortar_illum allied", "3.20 mortar_illum axis"]
    t = plain(start={"night": True}, markers=flares)
    assert reach(t, "3.04") == [1, 13, 14, 15, 16]
    assert sight.line(t, "3.04", "3.06").rule == "26.2d"


@pytest.mark.parametrize(
    ("charts", "message"),
    [
        (outlined({"a": {"hex": "9.09", "kind": "woods", "points": "0,0"}}), "no hex '9.09'"),
        (outlined({"a": {"hex": "3.02", "kind": "wood", "points": "0,0"}}), "did you mean woods"),
        (outlined({"a": {"hex": "3.02", "kind": "woods", "points": "90,90"}}), "outside hex 3.02"),
        (outlined({"a": {"hex": "3.02", "kind": "woods", "points": "here"}}), "column points"),
        (outlined({"a": {"hex": "3.02", "kind": "crest", "points": "0,0"}}), "needs its elevation"),
        (dots({"3.02": (40, "5/4")}), "row 3.02: a rise of 5/4"),
        (dots({"9.09": (40, "0.5")}), "no hex '9.09'"),
        ({"rules": {"contour-interval": 0}}, "at least 1"),
    ],
)
def test_map_data_that_does_not_fit_is_refused_when_it_is_loaded(charts, message):
    with pytest.raises(UnusableInput, match=message):
        plain(**charts)
