"""Positions and packs as people and spreadsheets write them."""

import re
from pathlib import Path

import pytest
from packs.folders import position

from hexledger.events import UnusableInput
from hexledger.kernel.packs.scenario import load

GAME = 'game = "brezhnevs-war"\n'
FULDA = 'extends = "brezhnevs-war/fulda"\n'
MAP = (
    "hex,terrain,elevation,country,name\n"
    "E2430,rough,120,west-germany,Hünfeld\n"
    "E2529,clear,30,east-germany,Vacha\n"
    "E2730,city,0,east-germany,Gotha\n"
)
PIECES = "id,side,hex,attack,defense,movement\n5Pz,nato,E2430,6,4,12\n"


def test_a_position_may_give_only_its_game():
    ours, campaign = position(), load("brezhnevs-war/campaign")
    assert (ours.setup.hexes, ours.pieces) == (campaign.setup.hexes, campaign.pieces)


def test_a_map_replaces_the_whole_board():
    loaded = position(map=MAP)
    assert [hex.id for hex in loaded.setup.hexes] == ["E2430", "E2529", "E2730"]
    assert (loaded.setup.hexsides, loaded.pieces) == ((), ())
    assert loaded.setup.start["control"] == {"E2430": "nato", "E2529": "soviet", "E2730": "soviet"}
    assert loaded.setup.source_of("map") == "owner"


def test_extends_changes_only_the_cells_given_and_says_whose_they_are():
    base = load("brezhnevs-war/fulda")
    ours = position(FULDA, pieces="id,attack\n79gt,11", combat="die,3:1\n1,ex")
    ((old, new),) = [it for it in zip(base.pieces, ours.pieces, strict=True) if it[0] != it[1]]
    assert new.traits == old.traits | {"attack": 11}
    assert ours.setup.charts["combat"]["1"] == base.setup.charts["combat"]["1"] | {"3:1": "EX"}
    source = ours.setup.source_of
    assert (source("pieces", "79GT"), source("pieces", "7GT")) == ("owner", "stand-in")
    assert [source("charts", "combat", die, "3:1") for die in "12"] == ["owner", "rulebook"]


def test_traits_are_columns_markers_and_start_keys():
    loaded = position(
        GAME + "[start]\nturn = 3\nfrankfurt-lost = true",
        map=MAP,
        pieces="id,side,hex,attack,Defence,movement,Landed\n5Pz,NATO,e2430,6.0,4,12,x",
        markers="hex,marker,side,value\nE2430,ew,,2\nE2529,Air Power,nato,",
    )
    (piece,), start = loaded.pieces, loaded.setup.start
    assert {"attack": 6, "defense": 4, "landed": True, "ewp": 2}.items() <= piece.traits.items()
    assert start["airpower"] == {"E2529": "nato"}
    assert (start["turn"], start["frankfurt_lost"]) == ({"": 3}, {"": True})


SAVED = {
    "semicolons": MAP.replace(",", ";"),
    "tabs": MAP.replace(",", "\t"),
    "utf-16": MAP.encode("utf-16"),
    "utf-8 with a mark": MAP.encode("utf-8-sig"),
    "windows": MAP.replace("\n", "\r\n").encode("cp1252"),
    "decomposed": MAP.replace("ü", "u\u0308"),
    "a title and comments": f"My map\n\n{MAP}# The end\n,,,\n",
    "spaces and capitals": MAP.replace(",", " , ").replace("west-g", "West G").title(),
    "utf-16 with no mark": MAP.encode("utf-16-le"),
    "quoted in a mail": "".join(f"> {it}\n" for it in MAP.splitlines()),
    "a markdown table": "".join(
        f"| {it.replace(',', ' | ')} |\n"
        for it in MAP.replace("\n", "\n---,:---\n", 1).splitlines()
    ),
    "kept as text": MAP.replace("120", '="120"').replace(",30", ",'30"),
    "a code fence": f"```csv\n{MAP}```\n",
    "remarks": MAP.replace("name\n", "name,Remarks\n").replace("Vacha", 'Vacha,"two\nlines"'),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert position(map=SAVED[way]).setup.hexes == position(map=MAP).setup.hexes


def test_odds_that_a_spreadsheet_took_for_times_are_read_as_odds():
    row = position(FULDA, combat="die,01:02,3:01:00 AM\n1.0,al 1,ex").setup.charts["combat"]["1"]
    assert (row["1:2"], row["3:1"]) == ("AL1", "EX")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"map": MAP.replace("Vacha", '"Vacha')}, "map.csv, line 3: a quoted cell runs on"),
        ({"map": MAP.replace("E2529", "#REF!")}, "line 3, column hex: '#REF!' is not a hex"),
        ({"map": MAP.replace("E2529", "e2430")}, "column hex: E2430 is listed twice"),
        ({"map": MAP.replace("rough", "ruogh")}, "terrain is 'ruogh'; did you mean rough?"),
        ({"map": MAP.replace("120", "1.200")}, "line 2, column elevation: elevation is '1.200'"),
        ({"map": MAP.replace("Vacha", "Vacha, Ost")}, "line 3: 'Ost' is under no heading"),
        ({"map": MAP.replace("name", "terrain")}, "line 1: two columns are named terrain"),
        ({"map": b"PK\x03\x04\x00"}, "map.csv: it is not a whole .xlsx workbook"),
        ({"map": b"\xd0\xcf\x11\xe0\x00"}, "save it as .xlsx"),
        ({"map": b"\x89PNG\x00\x00"}, "map.csv is not a text file"),
        (
            {"map": MAP.replace("hex,", "hexe,")},
            "header row with hex; did you mean hex for 'hexe'?",
        ),
        ({"pieces": PIECES.replace("E2430", "2430")}, "did you mean E2430?"),
        ({"map": ""}, "map.csv: it needs a header row with hex"),
        (
            {"hexsides": "from,to,feature\nE2430,E2730,river"},
            "line 2, column to: E2430 and E2730 are not",
        ),
        ({"pieces": PIECES.replace(",6,", ",,")}, "line 2, column attack: 5Pz has no attack"),
        ({"pieces": PIECES.replace("E2430", "E2431")}, "column hex: there is no hex 'E2431'"),
        ({"pieces": PIECES.replace("attack", "atack")}, "did you mean attack?"),
        ({"pieces": PIECES.replace("5Pz", "5 Pz")}, "'5 Pz' cannot be an id"),
        ({"markers": "hex,marker\nE2430,control"}, "column side: a control marker needs a side"),
        ({"combat": "die,3:1\n1,XX"}, "line 2, column 3:1: the cell for die 1 is 'XX'"),
        ({"combat": "die,3:1\n,DE"}, "combat.csv, line 2, column die: die is empty"),
    ],
)
def test_a_bad_row_is_named_with_its_place(files, message):
    with pytest.raises(UnusableInput) as error:
        position(**{"map": MAP, **files})
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("", "needs a line such as game"),
        ("game = brezhnevs-war", 'line 1: not valid TOML: Invalid value; put text in "quotes"'),
        (GAME + "start = 3", "start should be a table"),
        (GAME + 'map = ["a.csv"]', 'write map = "..."'),
        (GAME + '[grid]\nsheets = [{ shifted = "up" }]', "up is none of 'odd', 'even'"),
        ('game = "brezhnev"', "did you mean brezhnevs-war?"),
        (GAME + 'peices = "a.csv"', "did you mean pieces?"),
        (GAME + 'extends = "position.toml"', "in a circle"),
        ('extends = "brezhnevs-war/fuld"', "did you mean brezhnevs-war/fulda?"),
        (FULDA + "[start]\nturn = 0", "[start]: turn is '0'"),
        (FULDA + '[options]\nodds-cap = "shut"', "open or clamped"),
        (FULDA + '[provenance]\nmap = "mine"', "map is 'mine'; use rulebook"),
        (FULDA + '[provenance]\nmaps = "stand-in"', "did you mean map?"),
    ],
)
def test_a_bad_toml_file_is_named_with_the_cause(toml, message):
    with pytest.raises(UnusableInput) as error:
        position(toml)
    assert str(error.value).startswith("position.toml")
    assert message in str(error.value)


def test_moving_a_counter_does_not_make_its_values_the_owners():
    moved = position(FULDA, pieces="id,hex,reduced\nUS11C,E1735,yes")
    assert [it.place for it in moved.pieces if it.piece == "US11C"] == ["E1735"]
    assert moved.setup.source_of("pieces", "US11C") == "stand-in"


def test_one_hex_can_be_replaced():
    base, ours = (
        load("brezhnevs-war/fulda").setup,
        position(FULDA, map="hex,terrain\nE1833,heath").setup,
    )
    assert [it[:2] for it in set(ours.hexes) - set(base.hexes)] == [("E1833", "heath")]
    assert ours.hexsides == base.hexsides
    assert [ours.source_of("map", it) for it in ("E1833", "E1834")] == ["owner", "stand-in"]


def test_a_position_leaves_the_games_charts_as_they_were():
    position(map=MAP, combat="die,3:1\n1,EX")
    setup = position(map=MAP).setup
    assert setup.charts["combat"]["1"]["3:1"] == "DE"
    assert setup.source_of("charts", "combat", "1", "3:1") == "rulebook"


TOML = f"""{GAME}title = "Jo's map"
map = "maps/north.csv"
[start]
frankfurt_lost = true
[options]
odds-cap = "clamped"
"""
TYPED = {
    "utf-16": TOML.encode("utf-16"),
    "curly quotes": re.sub('"(.*)"', "\u201c\\1\u201d", TOML),
    "german quotes": re.sub('"(.*)"', "\u201e\\1\u201c", TOML),
    "quoted twice": "On Friday, Jo wrote:\n" + "".join(f"> > {it}\n" for it in TOML.splitlines()),
    "capitals": TOML.title().replace("Jo'S Map", "Jo's map"),
    "no-break spaces": TOML.replace(" = ", "\u00a0=\u00a0"),
    "a backslash": TOML.replace("/", "\\"),
    "a backslash that is no escape": TOML.replace("maps/", ".\\maps\\"),
    "a code fence": f"```toml\n{TOML}```",
}


@pytest.mark.parametrize("way", TYPED)
def test_toml_reads_the_same_however_it_was_typed(way):
    Path("maps").mkdir()
    Path("maps/north.csv").write_text(MAP, "utf-8")
    clean, text = position(TOML), TYPED[way]
    Path("position.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    assert load("position.toml") == clean
