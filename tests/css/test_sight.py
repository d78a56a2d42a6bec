"""Line of sight in both titles: 7.0, 7.1, and what barrages, fires and the night do to it."""

import pytest
from support.sight import field, steps, table, with_hexes

from hexledger.kernel.games.css import components as c
from hexledger.kernel.games.css import sight

FG, MO = "fulda-gap", "montelimar"
both = pytest.mark.parametrize("game", [FG, MO])

PLAIN = field(range(10, 15), range(10, 22), "clear", 1)
TOP = "12.10"
WEST, EAST = "10.12", "14.12"
FLANKS = {FG: ("11.12", "11.13"), MO: ("11.11", "11.12")}
"""The spine that the line from WEST to EAST follows first. It then crosses 12.12."""
NIGHT, RAIN = {"time": "night-1"}, {"weather": "rain"}


def plain(game, changes=None, **more):
    return table(game, with_hexes(PLAIN, changes or {}), **more)


def levels(game, *heights, **more):
    """Column 12 from the top, each hex as `with_hexes` takes it."""
    return plain(game, {f"12.{10 + n}": it for n, it in enumerate(heights)}, **more)


def tank(hex, **more):
    return {"id": "D/1/11", "side": "nato", "hex": hex, "fire": 6, "color": "white"} | more


def look(t, a, b):
    """What blocks, by every way of asking."""
    line, viewer = sight.line(t, a, b), None if a in t.atlas else a
    here = t.place(a) if viewer else a
    assert line.clear == sight.sees(t, here, b, viewer) == (b in sight.visible(t, a))
    assert line.clear == (not line.blocked_by)
    return list(line.blocked_by)


def blockers(t, a, b):
    """The same from either end."""
    assert sorted(look(t, a, b)) == sorted(look(t, b, a))
    return look(t, a, b)


def reach(t, viewer=None, **how):
    """The ranges at which hexes down the column are seen from its top."""
    column = [f"12.{row}" for row in range(11, 22)]
    seen = [it for it in column if sight.sees(t, TOP, it, viewer, **how)]
    assert seen == [it for it in sight.visible(t, TOP, viewer, **how) if it in column]
    assert seen == [it for it in column if sight.line(t, TOP, it, viewer, **how).clear]
    return [t.atlas.distance(TOP, it) for it in seen]


@pytest.mark.rule("fulda-gap", "7.0", "7.1.1")
def test_the_example_of_7_0():
    hexes = field(range(33, 40), range(28, 34), "clear", 1)
    t = table(FG, with_hexes(hexes, {"35.31": "woods", "35.32": "woods", "37.30": "town"}))
    assert blockers(t, "38.31", "36.29") == ["37.30"]
    assert blockers(t, "38.31", "35.31") == []
    assert blockers(t, "38.31", "34.31") == ["35.31", "35.32"]


def post(level=1, **more):
    woods = dict.fromkeys(("28.36", "28.35", "27.35", "26.35", "25.35"), "woods")
    hexes = field(range(23, 32), range(32, 39), "clear", 1)
    changes = woods | {"30.37": f"{level} +observation-post"}
    pieces = [tank("30.37", thermal="yes")]
    return table(FG, with_hexes(hexes, changes), pieces=pieces, **more)


@pytest.mark.rule("fulda-gap", "7.1.3")
def test_the_example_of_the_observation_post():
    t = post(start=NIGHT)
    assert look(t, "D/1/11", "25.35") == look(t, "D/1/11", "27.35") == []
    assert look(t, "D/1/11", "26.34") == ["27.35"]
    assert sight.line(t, "D/1/11", "26.34").rule == "7.1.3"


@pytest.mark.rule("fulda-gap", "7.1.3")
def test_a_post_is_no_help_to_those_who_look_at_it():
    assert look(post(), "25.35", "30.37") == ["26.35", "28.36"]


def test_a_post_on_a_hill_sees_over_the_woods_of_the_example():
    line = sight.line(post(2), "30.37", "26.34")
    assert line.clear
    assert "fg-post-elevation" in line.working.readings


@pytest.mark.rule("fulda-gap", "7.1.3")
def test_a_post_sees_through_nothing_but_terrain():
    top = "+observation-post"
    assert look(levels(FG, top, 2, 1), TOP, "12.12") == ["12.11"]
    assert look(levels(FG, top, markers=["12.11 barrage smoke"]), TOP, "12.12") == ["12.11"]
    assert look(levels(FG, top, hexsides=["12.11 12.12 slope"]), TOP, "12.13")


@pytest.mark.rule("fulda-gap", "7.0", "7.1.1")
@pytest.mark.rule("montelimar", "7.0", "7.1.1")
@both
def test_terrain_blocks_between_the_ends_and_not_in_them(game):
    for terrain in ("woods", "village", "town", "city", *(["vineyard"] if game == MO else [])):
        t = levels(game, terrain, "marsh", terrain)
        assert (blockers(t, TOP, "12.12"), blockers(t, TOP, "12.13")) == ([], ["12.12"])


@pytest.mark.rule("fulda-gap", "7.1.1")
@pytest.mark.rule("montelimar", "7.1.1")
@both
def test_a_spine_is_blocked_only_from_both_sides(game):
    north, south = FLANKS[game]
    assert blockers(plain(game, {north: "woods"}), WEST, EAST) == []
    assert blockers(plain(game, {south: 2}), WEST, EAST) == []
    assert blockers(plain(game, {north: "woods", south: 2}), WEST, EAST) == [north, south]


def test_a_hex_that_is_touched_at_a_corner_does_not_block():
    line = sight.line(plain(FG, {"12.12": "town"}), "11.10", "12.14")
    assert line.blocked_by == ("12.12",)
    line = sight.line(plain(FG, {"12.11": "town"}), "11.10", "12.14")
    assert (line.clear, line.working.readings) == (True, ["los-corners"])


@pytest.mark.rule("fulda-gap", "7.1.2")
@pytest.mark.rule("montelimar", "7.1.2")
@both
@pytest.mark.parametrize(
    ("heights", "blocked_by"),
    [
        ((1, 1, 2, 1, 1), ["12.12"]),  # Above both ends.
        ((2, 1, 3, 1, 1), ["12.12"]),
        ((2, 2, 1, 1, 1), ["12.11"]),  # As high as the higher end.
        ((3, 1, 1, 2, 1), ["12.13"]),  # A blind spot.
        ((3, 2, 2, 1, 1), []),
        ((2, 2, 1, 2, 2), []),
        ((2, 1, "woods", 1, 2), []),
        ((2, 1, "2 woods", 1, 2), ["12.12"]),
        ((2, "town", "woods", "city", 1), []),
    ],
)
def test_heights(game, heights, blocked_by):
    assert blockers(levels(game, *heights), TOP, "12.14") == blocked_by


@pytest.mark.rule("fulda-gap", "7.1.2")
@pytest.mark.rule("montelimar", "7.1.2")
@pytest.mark.parametrize(
    ("game", "feature"),
    [(FG, "slope"), (FG, "steep-slope"), (MO, "slope"), (MO, "steep-slope"), (MO, "ridge")],
)
def test_a_hexside_blocks_unless_it_belongs_to_an_end(game, feature):
    t = plain(game, hexsides=[f"12.11 12.12 {feature}", "12.14 12.15 stream"])
    assert blockers(t, TOP, "12.13") == ["12.11", "12.12"]
    assert blockers(t, TOP, "12.12") == blockers(t, "12.11", "12.17") == []


@pytest.mark.rule("fulda-gap", "7.1.2")
@pytest.mark.rule("montelimar", "7.1.2")
def test_a_low_hexside_blocks_in_fulda_gap_and_not_in_montelimar():
    low = {"hexsides": ["12.11 12.12 slope"]}
    assert blockers(levels(FG, 3, 2, 1, 1, **low), TOP, "12.13") == ["12.11", "12.12"]
    t = levels(MO, 3, 2, 1, 1, **low)
    assert blockers(t, TOP, "12.13") == []
    assert "los-hexside-height" in sight.line(t, TOP, "12.13").working.readings


@pytest.mark.rule("fulda-gap", "7.1.2")
@pytest.mark.rule("montelimar", "7.1.2")
@both
def test_a_line_along_a_blocking_hexside_is_always_blocked(game):
    t = plain(game, {WEST: 3, "12.12": 3}, hexsides=[f"{' '.join(FLANKS[game])} slope"])
    assert blockers(t, WEST, "12.12") == list(FLANKS[game])


@both
def test_slopes_block_where_a_spine_ends_only_if_they_meet_there(game):
    sides = [f"{flank} 12.12 slope" for flank in FLANKS[game]]
    assert blockers(plain(game, hexsides=sides[:1]), WEST, EAST) == []
    assert set(blockers(plain(game, hexsides=sides), WEST, EAST)) == {*FLANKS[game], "12.12"}


@pytest.mark.rule("fulda-gap", "7.1.2", "17.0")
@pytest.mark.rule("montelimar", "7.1.2", "17.0")
@both
def test_sight_reaches_eight_by_day_three_in_rain_and_one_at_night(game):
    limits = [max(reach(plain(game, start=it))) for it in ({}, RAIN, NIGHT, NIGHT | RAIN)]
    assert limits == [8, 3, 1, 1]
    line = sight.line(plain(game), TOP, "12.19")
    assert (line.rule, line.blocked_by, line.range) == ("7.1.2", (), 9)


@pytest.mark.rule("fulda-gap", "17.1")
@pytest.mark.rule("montelimar", "17.1")
@pytest.mark.rule("montelimar", "8.7.3")
@both
def test_an_illuminated_hex_is_seen_as_by_day(game):
    flares = [f"12.{row} illuminated" for row in (10, 13, 14, 18, 19)]
    assert reach(plain(game, start=NIGHT, markers=flares)) == [1, 3, 4, 8]
    assert reach(plain(game, start=NIGHT | RAIN, markers=flares)) == [1, 3]
    assert reach(plain(game, {"12.15": "woods"}, start=NIGHT, markers=flares)) == [1, 3, 4]
    assert max(reach(plain(game, start=NIGHT), lit=True)) == 8


@pytest.mark.rule("fulda-gap", "8.6.2", "7.1.1")
@pytest.mark.rule("montelimar", "8.7.2")
@both
@pytest.mark.parametrize("barrage", ["smoke", "heavy"])
def test_a_barrage_blocks_at_any_height_but_is_seen_into_and_out_of(game, barrage):
    t = levels(game, 3, 1, 1, 1, 3, markers=[f"12.12 barrage {barrage}"])
    assert (blockers(t, TOP, "12.14"), blockers(t, TOP, "12.12")) == (["12.12"], [])


@pytest.mark.rule("fulda-gap", "7.1.2")
@pytest.mark.rule("montelimar", "7.1.2")
@both
def test_by_the_option_a_barraged_unit_sees_one_hex(game):
    shelled = {"markers": [f"{TOP} barrage light"]}
    t = plain(game, **shelled)
    assert max(reach(t)) == 8
    assert "barrage-sight-out" in sight.line(t, TOP, "12.13").working.readings
    t = plain(game, options={"barrage-sight-out": "adjacent"}, **shelled)
    assert (reach(t), sight.sees(t, "12.13", TOP)) == ([1], True)


@pytest.mark.rule("fulda-gap", "7.1.2", "8.6.2")
def test_thermals_see_six_through_barrages_but_only_in_rain_or_at_night():
    def thermal(start, *markers, **more):
        t = plain(FG, pieces=[tank(TOP, thermal="yes")], start=start, markers=markers, **more)
        return reach(t, "D/1/11")

    smoke = "12.12 barrage smoke"
    assert [max(thermal(it, smoke)) for it in (NIGHT, RAIN, {})] == [6, 6, 2]
    assert max(thermal({})) == 8
    assert thermal(NIGHT, "12.18 illuminated")[-2:] == [6, 8]
    strict = {"barrage-sight-out": "adjacent"}
    assert max(thermal(RAIN, f"{TOP} barrage heavy", options=strict)) == 6
    assert reach(plain(FG, pieces=[tank(TOP)], start=NIGHT), "D/1/11") == [1]


@pytest.mark.rule("fulda-gap", "8.7.1")
def test_in_fulda_gap_a_fire_blocks_at_any_height_and_even_thermals():
    pieces = [tank(TOP, thermal="yes")]
    t = levels(FG, 3, 1, "woods", markers=["12.12 on_fire"], pieces=pieces, start=NIGHT)
    assert look(t, "D/1/11", "12.14") == ["12.12"]


@pytest.mark.rule("montelimar", "8.8.1")
def test_in_montelimar_a_fire_is_blocking_terrain():
    assert blockers(plain(MO, markers=["12.12 on_fire"]), TOP, "12.14") == ["12.12"]
    assert blockers(levels(MO, 3, markers=["12.12 on_fire"]), TOP, "12.14") == []


@pytest.mark.rule("fulda-gap", "8.7.1")
@pytest.mark.rule("montelimar", "8.8.1")
@both
def test_woods_that_have_burnt_out_are_clear(game):
    t = plain(game, {"12.12": "woods"})
    assert blockers(t, TOP, "12.14") == ["12.12"]
    t.set(c.FIRE_CLEARED, True, "12.12")
    assert blockers(t, TOP, "12.14") == []
    t.roll_back()
    assert blockers(t, TOP, "12.14") == ["12.12"]


@pytest.mark.rule("fulda-gap", "7.1.2")
def test_units_never_block():
    assert blockers(plain(FG, pieces=[tank("12.12")]), TOP, "12.14") == []


def test_the_working_names_the_levels():
    line = sight.line(levels(FG, 3, 1, 1, 2, 1), TOP, "12.14")
    assert steps(line)["level of 12.10"] == 3
    assert line.reason.endswith("12.13 is at level 2, leaving 12.14 a blind spot")
    assert [it.place for it in line.profile if it.blocks] == ["12.13"]


def test_visible_can_stop_short():
    t = plain(FG, start=NIGHT, markers=["12.12 illuminated", "12.13 illuminated"])
    assert sight.visible(t, TOP, within=2) == sorted([*t.atlas.neighbours[TOP], "12.12"])
    assert sight.visible(t, TOP, within=0) == []


def test_crossed_lists_hexes_hexsides_and_spines():
    found = sight.crossed(plain(FG), WEST, "12.12")
    north, south = FLANKS[FG]
    assert sorted(found.hexes) == sorted(found.spines[0]) == [north, south]
    gates = [sorted(gate) for gate in found.gates]
    assert gates == [[(WEST, north), (WEST, south)], [(north, "12.12"), (south, "12.12")]]
    assert len(found.hexsides) == 5
