"""Positions for Brezhnev's War."""

from support.positions import load_position


def unit(id, side, hex, **values):
    printed = {"type": "mechanized", "size": "division", "attack": 6, "defense": 4, "movement": 12}
    return {"id": id, "side": side, "hex": hex, **printed, **values}


def soviet(id, hex, **values):
    return unit(id, "soviet", hex, **{"nation": "ussr", **values})


def nato(id, hex, **values):
    return unit(id, "nato", hex, **{"nation": "west-germany", **values})


def field(hexes=None):
    """E1025 to E2835, all clear. Columns 27 and 28 are East German and the rest West German.

    `hexes` changes or adds rows: `{"E2430": "rough", "E1030": {"country": "france"}}`.
    Odd columns sit half a hex south, so E2430 touches E2429, E2529, E2530, E2431, E2330, E2329.
    """
    rows = {
        f"E{column}{row}": {
            "terrain": "clear",
            "country": "east-germany" if column >= 27 else "west-germany",
        }
        for column in range(10, 29)
        for row in range(25, 36)
    }
    for id, change in (hexes or {}).items():
        cells = {"terrain": change} if isinstance(change, str) else change
        rows[id] = rows.get(id, {"terrain": "clear", "country": "west-germany"}) | cells
    return [{"hex": id, **cells} for id, cells in rows.items()]


def position(
    *units, hexes=None, hexsides=(), markers=(), map=None, options=None, rules=None, **start
):
    """Units on `field(hexes)`, on turn 4 unless `start` says otherwise.

    `hexsides` are `(from, to, feature[, name])` and `markers` are `(hex, marker, side[, value])`.
    `map=[]` plays on the campaign's map.
    """
    sides, marks = ("from", "to", "feature", "name"), ("hex", "marker", "side", "value")
    files = {
        "map": field(hexes) if map is None else map,
        "hexsides": [dict(zip(sides, row, strict=False)) for row in hexsides],
        "pieces": list(units),
        "markers": [dict(zip(marks, row, strict=False)) for row in markers],
    }
    start = {"turn": 4, **start}
    return load_position("brezhnevs-war", files, start=start, options=options, rules=rules)
