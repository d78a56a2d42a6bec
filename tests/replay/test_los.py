"""The `los` command."""

from fractions import Fraction

import pytest
from support.cli import run
from support.positions import write_position
from support.sight import field, with_hexes

from hexledger.kernel.rules import Station
from hexledger.replay.cli.profile import draw_profile

TANK = {"id": "D/1/11", "side": "nato", "hex": "38.31", "fire": 6, "thermal": "yes"}


def position(folder, game, hexes, pieces=(), **tables):
    return write_position(folder, game, {"map": [*hexes.values()], "pieces": pieces}, **tables)


@pytest.fixture
def tcs(tmp_path):
    """Three of the examples of 8.3, with nothing but a map."""
    heights = {"1.04": 35, "2.04": 50, "3.05": 60, "3.11": 70, "4.05": 80, "4.10": 80}
    hexes = with_hexes(field(range(1, 6), range(3, 13), "open", 40), heights | {"2.09": "village"})
    return position(tmp_path, "tcs", hexes)


def fulda_hexes():
    terrain = {"35.31": "woods", "35.32": "woods", "37.30": "town"}
    return with_hexes(field(range(33, 40), range(28, 34), "clear", 1), terrain)


def verdict(source, *arguments):
    answer = run("los", source, *arguments, "--json").json
    assert all(step["rule"] for step in answer["steps"])
    return answer["clear"], answer["range"], answer["blocked_by"]


def test_the_tcs_examples(tcs):
    assert verdict(tcs, "1.04", "4.05") == (True, 3, [])
    assert verdict(tcs, "1.11", "2.06") == (False, 5, ["2.09"])
    assert verdict(tcs, "1.11", "4.10") == (False, 3, ["3.11"])
    assert verdict(tcs, "1.04", "1.04") == (True, 0, [])


def test_the_fulda_gap_example(tmp_path):
    source = position(tmp_path, "fulda-gap", fulda_hexes())
    assert verdict(source, "38.31", "36.29") == (False, 3, ["37.30"])
    assert verdict(source, "38.31", "35.31") == (True, 3, [])
    assert verdict(source, "38.31", "34.31") == (False, 4, ["35.31", "35.32"])


def test_an_option_changes_the_method(tcs):
    assert verdict(tcs, "1.11", "4.10", "--option", "sight=simplified")[2] == []


def test_it_names_the_hex_the_heights_the_rule_and_the_reading(tcs):
    shown = run("los", tcs, "1.11", "4.10").out
    assert shown.startswith("Blocked, by rule 8.3b.\n")
    assert "the ground in 3.11 reaches 70 m, and the line there is at 66 2/3 m" in shown
    assert "1.11 2.10 3.11 4.10" in shown
    assert "Reading `los-distance`: " in shown


def test_it_says_when_the_map_is_a_stand_in(tmp_path):
    source = position(tmp_path, "fulda-gap", fulda_hexes(), provenance={"map": "stand-in"})
    assert run("los", source, "38.31", "36.29", "--json").json["stand_ins"] == ["map"]
    for ends in (["38.31", "36.29"], ["38.31"]):
        assert "Stand-in data" in run("los", source, *ends).out


def test_with_no_target_it_lists_all_that_is_seen(tcs):
    seen = run("los", tcs, "1.11", "--json").json["visible"]
    assert "1.12" in seen
    assert not {"1.11", "2.06", "4.10"} & set(seen)
    assert run("los", tcs, "1.11").out.startswith(f"1.11 sees {len(seen)} hexes.")


def test_with_no_viewer_it_ranks_the_views(tcs):
    counts = run("los", tcs, "--json").json["vantage"]
    assert counts["3.07"] == len(run("los", tcs, "3.07", "--json").json["visible"])
    assert run("los", tcs).out.splitlines()[1].split()[0] == max(counts, key=counts.get)


def test_a_piece_looks_with_its_own_eyes(tmp_path):
    source = position(tmp_path, "fulda-gap", fulda_hexes(), [TANK], start={"time": "night-1"})
    assert verdict(source, "d/1/11", "35.31")[0]
    assert not verdict(source, "38.31", "35.31")[0]
    assert not verdict(source, "35.31", "D/1/11")[0]
    assert run("los", source, "D/1/11").out.startswith("D/1/11 in 38.31 sees")


def test_a_log_is_a_source_at_any_event(tcs, tmp_path):
    run("new", tcs, "-o", log := tmp_path / "game.hxl")
    assert verdict(log, "1.11", "4.10") == verdict(log, "1.11", "4.10", "--at", 0)
    assert "--at" in run("los", tcs, "1.11", "--at", 0, code=2).err


def test_an_end_that_is_nowhere_is_named(tmp_path):
    pieces = [TANK, TANK | {"id": "E/1/11", "hex": "eliminated"}]
    source = position(tmp_path, "fulda-gap", fulda_hexes(), pieces)
    assert "no hex 12.12 on the map" in run("los", source, "38.31", "12.12", code=2).err
    assert "did you mean D/1/11?" in run("los", source, "D/1/1", code=2).err
    assert "E/1/11 is not on the map" in run("los", source, "E/1/11", code=2).err


def test_a_game_without_sight_lines_says_so():
    assert "has no lines of sight" in run("los", "brezhnevs-war", "E2430", "E2431", code=2).err


def station(place, ground, top, line, blocks=False):
    return Station(place, Fraction(ground), top and Fraction(top), Fraction(line), "", blocks)


def test_the_profile_shows_ground_terrain_smoke_and_the_line():
    stations = [
        station("A", 1, 1, 1),
        station("B", 1, 2, 1, blocks=True),
        station("C", 1, 1, 1),
        station("D", 1, None, 1, blocks=True),
        station("E", 1, 1, 1),
    ]
    assert list(draw_profile(stations))[:4] == [
        "    2 │  ▒▒  ░░",
        "      │o X▒··X░o",
        "    1 │██████████",
        "       A B C D E",
    ]


def test_a_long_profile_fits_the_screen_and_keeps_what_blocks():
    stations = [station(f"{n}.01", 40, 40, 40) for n in range(300)]
    stations[200] = station("200.01", 900, 900, 40, blocks=True)
    rows = list(draw_profile(stations))
    assert max(map(len, rows)) <= 100
    assert len(rows) < 20
    assert any("200.01" in row for row in rows)
