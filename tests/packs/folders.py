"""Packs written and edited in the current folder."""

from pathlib import Path

from openpyxl import Workbook

from hexledger.kernel.packs.scenario import load

CHARTS = ("combat", "ratios", "costs", "range", "odds")


def position(toml='game = "brezhnevs-war"\n', **files):
    """Load this TOML, with a line for each of these files."""
    lines = []
    for name, text in files.items():
        Path(f"{name}.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        lines.append(f'{"charts." * (name in CHARTS)}{name} = "{name}.csv"\n')
    Path("position.toml").write_text("".join(lines) + toml, "utf-8")
    return load("position.toml")


def edit(file, old, new):
    text = Path(file).read_text("utf-8-sig")
    assert old in text
    Path(file).write_text(text.replace(old, new, 1), "utf-8")


def workbook(**sheets):
    """Write book.xlsx. A cell is a value, or a value and its format."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for down, row in enumerate(rows, 1):
            for across, it in enumerate(row, 1):
                cell = sheet.cell(down, across, it[0] if isinstance(it, tuple) else it)
                if isinstance(it, tuple):
                    cell.number_format = it[1]
    book.save("book.xlsx")
