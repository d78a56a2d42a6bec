"""Positions for Fifth Corps.

Rows run north and even rows lie half a hex east. So round 2030 are 2029 (W), 2130 (NW), 2131 (NE),
2031 (E), 1931 (SE) and 1930 (SW); round 2130 are 2129, 2229, 2230, 2131, 2030 and 2029.
"""

from itertools import pairwise

from support.positions import load_position

PACT, NATO = "warsaw-pact", "nato"


def unit(id, side, hex, **values):
    printed = {"type": "mechanized", "size": "battalion", "attack": 4, "defense": 4}
    return {"id": id, "side": side, "hex": hex, **printed, **values}


def soviet(id, hex, **values):
    return unit(id, PACT, hex, **{"nation": "ussr", "formation": "39G", **values})


def german(id, hex, **values):
    return unit(id, NATO, hex, **{"nation": "west-germany", "formation": "5P", **values})


def american(id, hex, **values):
    return unit(id, NATO, hex, **{"nation": "us", "formation": "11C", **values})


def gun(make, id, hex, **values):
    """`gun(soviet, "G", "2033")`."""
    return make(id, hex, **{"type": "artillery", "attack": 3, "defense": 5, "range": 5, **values})


def helicopter(make, id, hex, **values):
    return make(id, hex, **{"type": "helicopter", "attack": 3, "defense": 3, "range": 20, **values})


def static(id, hex="hidden", **values):
    """`static("S", hidden_in="2030")`, or with a hex one that has been revealed."""
    printed = {"type": "infantry", "territorial": "static", "attack": 0, "defense": 1}
    return german(id, hex, **{**printed, "formation": "", **values})


def field(hexes=None, rows=range(15, 26), columns=range(22, 41)):
    """1522 to 2540, all flat and West German. NATO may not enter xx39 or xx40 (15.3).

    `hexes` changes or adds rows: `{"2030": "broken woods town", "2038": {"country": ...}}`.
    """
    cells = {f"{row:02}{column:02}": {"terrain": "flat"} for row in rows for column in columns}
    for id, change in (hexes or {}).items():
        if isinstance(change, str):
            terrain, _, features = change.partition(" ")
            change = {"terrain": terrain, "features": features}
        cells[id] = cells.get(id, {"terrain": "flat"}) | change
    return [{"hex": id, "country": "west-germany", **it} for id, it in cells.items()]


def way(feature, *hexes):
    """Hexsides along a chain of hexes: `way("road", "2030", "2031", "2032")`."""
    return [(first, second, feature) for first, second in pairwise(hexes)]


def across(feature, row, first=22, last=40):
    """A road or Autobahn along a row of the field. Its ends are entry and exit hexes."""
    return way(feature, *(f"{row:02}{column:02}" for column in range(first, last + 1)))


def bridge(first, second, feature="road"):
    return [(first, second, it) for it in ("river", "bridge", feature)]


def position(
    *units,
    hexes=None,
    hexsides=(),
    markers=(),
    formations=(),
    map=None,
    options=None,
    scenario=0,
    **start,
):
    """Units on `field(hexes)`, in the initial Warsaw Pact phase of turn 1 unless `start` differs.

    `scenario` is 14, 20 or 21, or 0 for the rules of Sections 1 to 19 with no scenario's.
    `hexsides` are `(from, to, feature)`. `markers` and `formations` are rows, such as
    `{"hex": "2030", "to": "2031", "marker": "blown"}` and `{"id": "2030", "side": PACT,
    "plotted": 4}`. `map=[]` plays on the game's own map.

    A force gains its FP when it says `done`, another force acts, or the phase ends. After the
    initial phases, a side with nothing that can act passes by itself.
    """
    files = {
        "map": field(hexes) if map is None else map,
        "hexsides": [dict(zip(("from", "to", "feature"), row, strict=True)) for row in hexsides],
        "pieces": list(units),
        "markers": list(markers),
        "formations": list(formations),
    }
    rules = {"scenario": scenario}
    return load_position("fifth-corps", files, start=start, options=options, rules=rules)


def spent(sitting, id):
    """The Operation Points that a unit has spent in this phase."""
    return sitting.game.table.spent(id) / 2


def wear(sitting, id):
    """A unit's FP level, and whether it shows its FP side."""
    return sitting.trait("friction", id), sitting.trait("flipped", id)


def levels(sitting, ids):
    """The FP levels of some units, with None for one that has been destroyed."""
    return [
        None if sitting.place(id) == "eliminated" else sitting.trait("friction", id) for id in ids
    ]


def totals(sitting):
    """The attack and defense strengths of the latest combat."""
    return sitting.step("combat", "attack total"), sitting.step("combat", "defense total")


def shifted(sitting):
    """How many columns to the right the latest combat was moved, if both ratios are N to 1."""
    before, after = (int(sitting.step("combat", it)[:-2]) for it in ("ratio", "final ratio"))
    return after - before


_PREPARED_ON_THE_FLAT = {
    "1/0": (1, 5),
    "0/1": (4, 3),
    "1/1": (4, 5),
    "0/2": (4, 1),
    "1/2": (4, 2),
    "0/3": (6, 1),
    "1/3": (5, 1),
    "0/4": (8, 1),
    "1/4": (7, 1),
}
"""The odds and the die that give each result (8.6)."""


def beaten(result, *others, attacker=None, defender=None, clauses="", **setting):
    """Soviet A, in 2031, has just rolled this result against German D, in 2030.

    `others` in 2030 must not change the odds, so give them little or no defense.
    """
    odds, die = _PREPARED_ON_THE_FLAT[result]
    strength = 10 * odds + 9
    game = position(
        soviet("A", "2031", **{"attack": strength, "overrun": strength, **(attacker or {})}),
        german("D", "2030", **{"defense": 10, "overrun": 10, **(defender or {})}),
        *others,
        **setting,
    )
    game.play(f"attack 2030 with A prepared {clauses}", f"roll {die}")
    assert game.rulings("combat")[-1].outcome == result
    return game
