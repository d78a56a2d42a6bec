"""Positions for lines of sight, and the ways of asking about one that must all agree."""

from random import Random

from . import tracer
from .positions import load_position

PLACINGS = (
    {"by": (3, -7)},
    {"turns": 1, "by": (-2, 4)},
    {"turns": 2, "mirrored": True},
)
"""The same ground shifted, turned and mirrored."""


def field(columns, rows, terrain, elevation):
    """The hexes of a featureless map, to be changed with `with_hexes`."""
    ids = (f"{column}.{row:02}" for column in columns for row in rows)
    return {id: {"hex": id, "terrain": terrain, "elevation": elevation} for id in ids}


def with_hexes(hexes, changes):
    """Each change is words: a number is the elevation, `+x` a feature, and else the terrain."""
    hexes = {id: dict(row) for id, row in hexes.items()}
    for id, words in changes.items():
        for word in str(words).split():
            if word.startswith("+"):
                hexes[id]["features"] = f"{hexes[id].get('features', '')} {word[1:]}"
            else:
                hexes[id]["elevation" if word.lstrip("-").isdigit() else "terrain"] = word
    return hexes


def table(game, hexes, *, hexsides=(), markers=(), pieces=(), **tables):
    """Hexsides are `FROM TO FEATURE`, and markers `HEX MARKER [VALUE]`."""
    files = {
        "map": list(hexes.values()),
        "hexsides": [_row(it, "from", "to", "feature") for it in hexsides],
        "markers": [_row(it, "hex", "marker", "value") for it in markers],
        "pieces": list(pieces),
    }
    return load_position(game, files, **tables).game.table


def _row(text, *headings):
    return dict(zip(headings, text.split(maxsplit=2), strict=False))


def steps(sight):
    return {step.what: step.value for step in sight.working.steps}


def ragged_disc(rng, radius):
    """Cells with holes among them, so that lines leave the map and come back."""
    return [cell for cell in sorted(tracer.disc(radius)) if rng.random() < 0.93]


def assert_agreement(sight, t, ids, blockers):
    """`blockers` has the cells that block each pair, or None where it is out of range."""
    clear = {(ids[a], ids[b]): found == set() for (a, b), found in blockers.items()}
    assert 0.05 < sum(clear.values()) / len(clear) < 0.95, "the map tests too little"
    assert {pair: sight.sees(t, *pair) for pair in clear} == clear
    for a in ids.values():
        assert sight.visible(t, a) == sorted(b for b in ids.values() if clear.get((a, b))), a
    for a, b in Random(0).sample(sorted(blockers), 60):
        line = sight.line(t, ids[a], ids[b])
        assert line.clear == clear[ids[a], ids[b]], line.reason
        if blockers[a, b] is not None:
            assert set(line.blocked_by) == {ids[it] for it in blockers[a, b]}, line.reason


def assert_all_pairs(scene, ids, blockers):
    """Every entry of the table of all pairs within eight."""
    raster, lines = scene.landscape.raster, scene.landscape.fan.lines[:, 0]
    flagged = zip(*scene.all_pairs(8).nonzero(), strict=True)
    found = {(raster.hex_at[slot], raster.hex_at[slot + lines[line]]) for line, slot in flagged}
    near = (pair for pair, cells in blockers.items() if cells == set())
    assert found == {(ids[a], ids[b]) for a, b in near if tracer.distance(a, b) <= 8}
