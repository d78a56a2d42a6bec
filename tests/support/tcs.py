"""Positions for the Tactical Combat Series.

A counter's values default by its type, as docs/tcs.md lists them. It is the Allied Action Phase
of turn 1, in daylight, and every unit is in Fire Mode and has orders.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from support.positions import Sitting, load_position, write_position

from hexledger.kernel import Game


def allied(id, hex, type="infantry", **values):
    return {"id": id, "side": "allied", "hex": hex, "type": type, **values}


def axis(id, hex, type="infantry", **values):
    return allied(id, hex, type, **values) | {"side": "axis"}


def field(hexes=None, columns=20, rows=20):
    """1.01 to 20.20, open and level. `hexes` changes rows: `{"5.05": "woods", "6.05": {...}}`.

    Rows run north, and even columns sit half a hex north. So 10.10 touches 10.11, 11.11, 11.10,
    10.09, 9.10 and 9.11, clockwise from the north.
    """
    found = {
        f"{column}.{row:02}": {"terrain": "open"}
        for column in range(1, columns + 1)
        for row in range(1, rows + 1)
    }
    for id, change in (hexes or {}).items():
        cells = {"terrain": change} if isinstance(change, str) else change
        found[id] = found.get(id, {"terrain": "open"}) | cells
    return [{"hex": id, **cells} for id, cells in found.items()]


def _files(units, hexes=None, hexsides=(), markers=(), formations=(), map=None):
    sides, marks = ("from", "to", "feature"), ("hex", "marker", "value")
    return {
        "map": field(hexes) if map is None else map,
        "hexsides": [dict(zip(sides, row, strict=True)) for row in hexsides],
        "pieces": list(units),
        "markers": [dict(zip(marks, row, strict=False)) for row in markers],
        "formations": list(formations),
    }


def position(
    *units,
    hexes=None,
    hexsides=(),
    markers=(),
    formations=(),
    map=None,
    options=None,
    rules=None,
    charts=None,
    **start,
):
    """Units on `field(hexes)`, with table dice.

    `hexsides` are `(from, to, feature)`, `markers` are `(hex, marker[, value])`, and `formations`
    are rows such as `formation("1-Bn", battalion_morale=1)`. `charts` gives cells by chart and
    row: `{"weather": {"11": {"weather": "fog", "visibility": 3}}}`.
    """
    files = _files(units, hexes, hexsides, markers, formations, map)
    cells = {
        f'charts.{name}."{row}"': it
        for name, rows in (charts or {}).items()
        for row, it in rows.items()
    }
    return load_position("tcs", files, start=start, options=options, rules=rules, **cells)


def logged(log, *units, **start):
    """The same, written to a log."""
    with TemporaryDirectory() as folder:
        path = write_position(Path(folder), "tcs", _files(units), start=start)
        return Sitting(Game.new(path, log, dice="table"))


def formation(id, side="allied", **traits):
    """A battalion, a caliber's ammunition such as `105mm`, or the side's `staff`."""
    return {"id": id, "side": side, **traits}


def roll(d66):
    """`roll(65)` is the order `roll 6 5`."""
    return f"roll {d66 // 10} {d66 % 10}"


MISS = roll(11)
"""No effect on the lower columns of the Fire Table, and on morale up to 8."""

ALLIES_FIRST = ("roll 6", "roll 1", "first")
"""An initiative roll, and the choice that follows it."""


def to_action(table):
    """From the Allied Command Phase to the Allied Action Phase, where nobody has artillery."""
    table.play("end", "end", *ALLIES_FIRST)
    assert table.asked[:2] == ("allied", "action")
    return table


def to_command(table):
    """From the first Action Phase to the next Allied Command Phase."""
    table.play("end", "end")
    assert table.asked[:2] == ("allied", "command")
    return table


def wait(table, turns=1):
    """From one Allied Command Phase to a later one."""
    for _ in range(turns):
        to_command(to_action(table))
    return table
