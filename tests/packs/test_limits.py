"""What is too large is refused, with the limit named."""

import zipfile

import pytest
from packs.folders import position

from hexledger.events import UnusableInput
from hexledger.kernel.packs.checking import check

GAME = 'game = "brezhnevs-war"\n'
TOO_MUCH = {
    "arrays": (lambda: position(GAME + "a = " + "[" * 5000), "nested over the limit of 16"),
    "keys": (lambda: position(GAME + "a." * 5000 + "a = 1"), "nested over the limit of 16"),
    "toml": (lambda: position(GAME + "#" * (1 << 20)), "limit of 1 MB"),
    "hexes": (lambda: position(map="hex\n" + "E2430\n" * 50_001), "limit of 50,000 rows"),
    "lines": (lambda: position(map="hex" + "\n" * (2 << 20)), "limit of 100,000 rows"),
    "a line": (lambda: position(map="hex" + "," * 100_000), "limit of 100,000 characters"),
    "columns": (lambda: position(map="hex" + ",note" * 256), "limit of 256 columns"),
    "offset": (
        lambda: position(GAME + 'grid.sheets = [{ shifted = "odd", offset = [0, 9999] }]'),
        "limit of 2,000",
    ),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_the_limit_is_named(what):
    load, message = TOO_MUCH[what]
    with pytest.raises(UnusableInput, match=message):
        load()


def test_a_workbook_is_measured_before_it_is_expanded():
    with zipfile.ZipFile("book.xlsx", "w") as book:
        book.writestr("xl/worksheets/sheet1.xml", "")
        book.filelist[0].file_size = 1 << 30
    with pytest.raises(UnusableInput, match="expands to over the limit of 64 MB"):
        position(GAME + 'map = "book.xlsx"')


def test_endless_problems_are_cut_short():
    with pytest.raises(UnusableInput, match="and 980 more, which `hexledger pack check` lists"):
        position(map="hex,terrain\n" + "x,clear\n" * 2000)
    checked = check("position.toml")
    assert (len(checked.problems), checked.complete) == (1000, False)
