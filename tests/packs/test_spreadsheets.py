"""Workbooks, and text that a spreadsheet took for a number or a date."""

import re
from calendar import month_abbr
from datetime import date, time
from pathlib import Path

import pytest
from packs.folders import position, workbook

from hexledger.events import UnusableInput
from hexledger.kernel.hexes.grid import Grid, Sheet
from hexledger.kernel.packs.catalog import titles
from hexledger.kernel.packs.mangling import restore_hex

PLAIN, DOTTED = Grid((Sheet("even"),)), Grid((Sheet("even"),), separator=".")
FIFTH, TCS = 'game = "fifth-corps"\n', 'game = "tcs"\n'
FLAT, OPEN = "hex,terrain\n0340,flat\n0341,flat", "hex,terrain\n38.30,open\n38.03,woods\n29.01,open"
BOOK = 'game = "brezhnevs-war"\nmap = "book.xlsx"\n'


@pytest.mark.parametrize(
    ("grid", "hex", "seen"),
    [
        (PLAIN, "0340", ["340", "340.0", "340,00", "03 40"]),
        (PLAIN, "2030", ["2,030", "2.030", "2 030", "2030.0"]),
        (DOTTED, "38.30", ["38.3", "38,3", "38,30", "38.300"]),
        (DOTTED, "38.00", ["38"]),
        (DOTTED, "29.01", ["29,01", "29. Jan", "29-Jan", "29.01.2026", "2026-01-29", "46051"]),
        (DOTTED, "5.03", ["05. Mrz", "05.03.26", "2026-03-05 00:00:00"]),
        (DOTTED, "5.13", ["Mai 13", "01.05.2013"]),
        (DOTTED, None, ["3831", "38.311", "3.83E+01"]),
    ],
)
def test_a_hex_number_is_restored(grid, hex, seen):
    assert [restore_hex(it, grid) for it in seen] == [hex] * len(seen)


def test_lost_zeros_are_restored_in_every_file():
    clean = position(FIFTH, map=FLAT, hexsides="from,to,feature\n0340,0341,river")
    assert (
        position(FIFTH, map=FLAT.replace("03", "3"), hexsides="from,to,feature\n340,341,river")
        == clean
    )
    commas = OPEN.replace(",", ";").replace(".", ",").replace(",30", ",3")
    assert position(TCS, map=commas) == position(TCS, map=OPEN)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("01.05.2026", "a date that a spreadsheet made of 1.05 or 5.26; format the column as text"),
        ("3.83E+01", "a spreadsheet has rounded it as a number"),
        ("38.3", "38.30 is listed twice, first in row 2; '38.3' is what a spreadsheet makes of"),
    ],
)
def test_a_hex_that_cannot_be_restored_is_explained(row, cause):
    with pytest.raises(UnusableInput, match="line 5, column hex") as error:
        position(TCS, map=f"{OPEN}\n{row},open")
    assert cause in str(error.value)


def as_dates(text, habit):
    """What becomes of 1/2 and 3-1 in a spreadsheet that has this habit."""

    def taken(found):
        first, second = int(found[1]), int(found[2])
        if second == 0:
            return f"{month_abbr[first]}-00"
        if habit == "figures":
            return f"{first:02}/{second:02}/2026"
        day, month = (first, second) if habit == "day first" or first > 12 else (second, first)
        return f"{day}-{month_abbr[month]}"

    return re.sub(r"(?m)(?<=,)([1-9][0-9]?)[-/]([0-9])(?=,|$)", taken, text)


@pytest.mark.parametrize("habit", ["day first", "month first", "figures"])
def test_results_and_ratios_that_became_dates_are_restored(habit):
    data = titles()["fifth-corps"].data
    charts = {it: (data / f"{it}.csv").read_text("utf-8") for it in ("combat", "ratios")}
    charts["combat"] = charts["combat"].replace("1/2", "2/1", 1)  # The owner's own edit.
    dated = {name: as_dates(text, habit) for name, text in charts.items()}
    assert all(dated[it] != charts[it] for it in charts)
    assert position(FIFTH, map=FLAT, **dated) == position(FIFTH, map=FLAT, **charts)


def test_a_lone_date_that_reads_both_ways_is_explained():
    with pytest.raises(UnusableInput, match=r"line 2, column 5: '2-Jan' is a date .* 2/1 or 1/2"):
        position(FIFTH, map=FLAT, combat="row,5\n1,2-Jan")


def test_headings_that_became_dates_and_decimal_commas():
    charts = position(TCS, map=OPEN, range="firer;8-Jun\nlow;\u20134,0").setup.charts
    assert charts["range"]["low"]["6-8"] == "-4"
    charts = position(FIFTH, map=FLAT, costs="item;nato\nflat;1,50\nwoods;2,5").setup.charts
    assert [charts["costs"][it]["nato"] for it in ("flat", "woods")] == ["1.5", "2.5"]


def test_a_row_that_reads_one_way_shows_how_to_read_the_others():
    game, map = 'game = "montelimar"\n', "hex,terrain\n29.01,clear"
    odds = position(game, map=map, odds="odds,modifier\n1-Apr,9\n2-Jan,-9").setup.charts["odds"]
    assert (odds["4-1"], odds["1-2"]) == ({"modifier": "9"}, {"modifier": "-9"})
    with pytest.raises(UnusableInput, match="a spreadsheet made of 1-2 or 2-1"):
        position(game, map=map, odds="odds,modifier\n2-Jan,-9")


def test_a_workbook_gives_what_clean_files_give():
    workbook(
        Notes=[["Typed in at the club"]],
        Board=[
            ["My map"],
            [],
            [None, "Hex", "Terrain ", "Name"],
            [None, "e2430", "Rough", "Hu\u0308nfeld"],
        ],
        Combat=[["die", (time(3, 1), "h:mm")], [1.0, "ex"]],
        Loyalty=[["die", "effect"], [6, "loyal"]],
    )
    ours = position(BOOK + 'charts.combat = "book.xlsx"')
    assert ours == position(map="hex,terrain,name\nE2430,rough,Hünfeld", combat="die,3:1\n1,EX")


def test_a_workbooks_numbers_and_dates_are_hexes():
    rows = [[38.3, "open"], [38.03, "woods"], [(date(2026, 1, 29), "d-mmm"), "open"]]
    workbook(map=[["hex", "terrain"], *rows])
    assert position(TCS + 'map = "book.xlsx"') == position(TCS, map=OPEN)


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"A": [["hex"]], "B": [["hex"]]}, "sheets A and B all fit; name one of them map"),
        ({"A": [["hex", "terrain"], [], ["E2430", "ruff"]]}, "sheet A, row 3, column terrain"),
        ({"A": [["hex", "elevation"], ["E2430", "=1+1"]]}, "the formula in B2 has no value yet"),
    ],
)
def test_a_bad_workbook_is_explained(sheets, message):
    workbook(**sheets)
    with pytest.raises(UnusableInput, match=message):
        position(BOOK)


def test_a_truncated_workbook_is_refused():
    workbook(map=[["hex", "terrain"], ["E2430", "rough"]])
    Path("book.xlsx").write_bytes(Path("book.xlsx").read_bytes()[:-200])
    with pytest.raises(UnusableInput, match=r"not a whole \.xlsx"):
        position(BOOK)
