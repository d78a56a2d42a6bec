"""`pack new`, `pack check` and `pack show`."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from attrs import evolve
from packs.folders import edit
from support.cli import MISTAKES, findings, run

from hexledger.kernel.packs.catalog import titles
from hexledger.kernel.packs.scenario import load


@pytest.fixture
def mine():
    run("pack", "new", "brezhnevs-war", "-o", "mine")


def problems(pack="mine"):
    found = run("pack", "check", pack, "--json", code=1).json["problems"]
    return [(Path(it["file"]).name, it["row"], it["column"], it["message"]) for it in found]


def assert_is_a_copy(game):
    ours, theirs = load("mine"), load(game)
    named = evolve(ours.setup, scenario=theirs.setup.scenario, title=theirs.setup.title)
    assert (evolve(named, provenance={}), ours.pieces) == (
        evolve(theirs.setup, provenance={}),
        theirs.pieces,
    )
    assert theirs.setup.provenance.items() <= named.provenance.items()
    assert "owner" not in {*named.provenance.values()} - {*theirs.setup.provenance.values()}


@pytest.mark.parametrize("game", titles())
def test_an_unedited_copy_is_the_same_game_and_none_of_it_is_the_owners(game):
    run("pack", "new", game, "-o", "mine")
    assert_is_a_copy(game)
    book, guide = titles()[game].rulebook, Path("mine/README.md").read_text("utf-8")
    printed = [it.name for it in book.traits if it.role == "printed"]
    names = (*book.terrains, *book.features, *book.hexside_features, *book.charts, *printed)
    assert [it for it in names if it not in guide] == []


@pytest.mark.parametrize("game", ["brezhnevs-war", "montelimar"])
def test_a_copy_may_be_one_workbook(game):
    run("pack", "new", game, "-o", "mine", "--xlsx")
    assert not list(Path("mine").glob("*.csv"))
    assert_is_a_copy(game)


def test_a_copy_replaces_nothing_unasked(mine):
    edit("mine/map.csv", "Fulda", "Mine")
    assert "--force" in run("pack", "new", "brezhnevs-war", "-o", "mine", code=2).err
    assert "Mine" in Path("mine/map.csv").read_text("utf-8")
    assert "did you mean" in run("pack", "new", "brezhnevs-war/fuld", "-o", "other", code=2).err


def test_a_folder_with_a_games_name_is_not_taken_for_the_game():
    run("pack", "new", "Brezhnev's War", "-o", "brezhnevs-war")
    assert "both a folder" in run("new", "brezhnevs-war", "-o", "a.hxl", code=2).err
    assert load("./brezhnevs-war").setup.title.endswith("(copy)")
    assert load("brezhnevs-war/fulda").setup.scenario == "brezhnevs-war/fulda"


def test_only_what_was_changed_is_the_owners(mine):
    edit("mine/map.csv", "E1833,clear", "E1833,heath")
    edit("mine/map.csv", "E1834,clear,,west-germany,,", "E1834,clear,,west-germany,,owner")
    edit("mine/map.csv", "Fulda", "Renamed")
    edit("mine/pieces.csv", "8GA,8,4", "8GA,11,4")
    edit("mine/pieces.csv", "US11C,nato,E1734", "US11C,nato,E1735")
    edit("mine/combat.csv", "1,DR", "1,EX")
    edit("mine/hexsides.csv", "E1635,E1734,river", "E1734,E1834,river")
    setup = load("mine").setup
    assert {key for key, it in setup.provenance.items() if it == "owner"} == {
        "map/E1833",
        "map/E1834",
        "pieces/79GT",
        "charts/combat/1/1:2",
        "hexsides/E1734|E1834",
    }
    assert ("E1635", "E1734") not in {it[:2] for it in setup.hexsides}
    assert [setup.source_of(it) for it in ("map", "hexsides", "pieces")] == ["stand-in"] * 3


def test_a_whole_file_can_be_declared_the_owners(mine):
    edit("mine/pack.toml", "[provenance]", '[provenance]\nmap = "owner"\ncombat = "owner"')
    counts = run("pack", "check", "mine", "--json").json["provenance"]
    assert (counts["map"], counts["charts/combat"]) == ({"owner": 286}, {"owner": 42})
    assert set(counts["pieces"]) == {"stand-in"}


def test_a_copy_is_compared_with_what_was_copied_and_not_with_todays_data(mine):
    """As if the built-in hex had been heath in the release that made the copy."""
    original = json.loads(Path("mine/original.json").read_text("utf-8"))
    original["parts"]["map"]["E1833"]["ground"] = "heath 0 west-germany"
    Path("mine/original.json").write_text(json.dumps(original), "utf-8")
    edit("mine/map.csv", "E1833,clear", "E1833,heath")
    assert load("mine").setup.source_of("map", "E1833") == "stand-in"


@pytest.mark.parametrize("text", ["", "[]", '{"parts": 3}'])
def test_a_damaged_original_is_a_problem(mine, text):
    Path("mine/original.json").write_text(text, "utf-8")
    ((*_, message),) = problems()
    assert "original.json is damaged" in message


def test_audit_takes_a_copy(mine):
    assert [it["cause"] for it in findings(MISTAKES, "--pack", "mine")] == ["player"] * 3


def test_check_lists_every_problem_at_once(mine):
    edit("mine/pack.toml", "hexsides =", "hexside =")
    edit("mine/pack.toml", "turns = 3", "turn = 3")
    edit("mine/map.csv", "W3828,rough,", "W3828,ruogh,pas")
    edit("mine/hexsides.csv", "E2436,E2535,pass", "E2436,E2530,rivr")
    edit("mine/pieces.csv", ",defense,", ",defnse,")
    edit("mine/pieces.csv", "79GT,soviet,E2033", "79GT,sovet,2033")
    edit("mine/combat.csv", "3,EX,EX,EX,DR", "3,EX,EX,EXX,")
    edit("mine/loyalty.csv", "6,DISBAND", "")
    expected = {
        ("map.csv", 3, "terrain"): "did you mean rough?",
        ("map.csv", 3, "features"): "did you mean pass?",
        ("hexsides.csv", 2, "to"): "not adjacent",
        ("hexsides.csv", 2, "feature"): "did you mean river?",
        ("pieces.csv", 1, "defnse"): "did you mean defense?",
        ("pieces.csv", 2, "side"): "did you mean soviet?",
        ("pieces.csv", 2, "hex"): "did you mean E2033?",
        ("combat.csv", 4, "2:1"): "did you mean EX?",
        ("combat.csv", 4, "3:1"): "the cell for die 3 is empty",
        ("loyalty.csv", None, None): "the row for die 6 is missing",
    }
    first, second, *rest = problems()
    assert "did you mean hexsides?" in first[3]
    assert "did you mean turns?" in second[3]
    assert [it[:3] for it in rest] == list(expected)
    assert [it for it in rest if expected[it[:3]] not in it[3]] == []


def test_check_places_each_of_the_rules_objections(mine):
    edit("mine/pieces.csv", "79GT,soviet,E2033", "79GT,nato,eliminated")
    edit("mine/pieces.csv", "39GMR,soviet,E2033", "39GMR,soviet,turn-track")
    assert sorted(it[:2] for it in problems()) == [("pieces.csv", 2), ("pieces.csv", 4)]


def test_check_says_what_it_restored(mine):
    edit("mine/combat.csv", "1:2,1:1", "01:02:00,01:01:00")
    assert "'01:02:00' was read as 1:2, and 1 more" in run("pack", "check", "mine").out


def test_show_draws_the_map_and_says_that_it_is_a_stand_in(mine):
    edit("mine/map.csv", "Fulda", "<Ours>")
    run("pack", "show", "mine", "--around", "e1734")
    words = " ".join(ElementTree.parse("map.svg").getroot().itertext())
    assert "<Ours>" in words
    assert "Stand-in data" in words
    assert "data-piece" not in Path("map.svg").read_text("utf-8")
    edit("mine/map.csv", "E1833,clear", "E1833,heath")
    run("pack", "show", "mine", "--pieces", "--ring")
    assert "Ringed hexes" in Path("map.svg").read_text("utf-8")
    assert 'data-piece="US11C"' in Path("map.svg").read_text("utf-8")
    assert "no hex E9999" in run("pack", "show", "mine", "--around", "E9999", code=2).err
    assert "SVG" in run("pack", "show", "mine", "-o", "mine/map.csv", code=2).err
