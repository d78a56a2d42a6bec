"""One line, one viewer and all pairs, against the slow tracer on random maps."""

from fractions import Fraction
from functools import cache
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

import pytest
from support import tracer
from support.sight import PLACINGS, assert_agreement, assert_all_pairs, ragged_disc, table

from hexledger.kernel.games.tcs import sight

STRIP = [(line, 2 * n + line % 2) for line in range(-10, 11) for n in range(2)]
"""Longer than a fan reaches."""


class World(NamedTuple):
    ground: dict
    villages: set
    woods: dict
    """The outline in each, or None for the whole hex."""
    smoke: set


@cache
def world(seed):
    rng = Random(seed)
    cells = ragged_disc(rng, 4) if seed else STRIP
    ground = {it: rng.choice((20, 20, 20, 25, 30, 40, 60)) for it in cells}
    some = rng.sample(cells, len(cells) // 4)

    def outline():
        return [(8 * rng.randint(-7, 7), 8 * rng.randint(-9, 9)) for _ in range(rng.randint(1, 4))]

    woods = {it: outline() if seed % 2 else None for it in some[4:]}
    return World(ground, set(some[:2]), woods, set(some[2:4]))


def meets(a, b, cell, outline):
    """Whether the line shares a point with an edge of the outline, by solving for that point."""
    dx, dy = 150 * (b[0] - a[0]), 100 * (b[1] - a[1])
    points = [(150 * (cell[0] - a[0]) + x, 100 * (cell[1] - a[1]) + y) for x, y in outline]
    for (x0, y0), (x1, y1) in pairwise([*points, points[0]]):
        if slant := dx * (y1 - y0) - dy * (x1 - x0):
            if 0 <= Fraction(dy * x0 - dx * y0, slant) <= 1:
                return True
        elif dy * x0 == dx * y0:
            return True
    return False


@cache
def blockers(seed):
    ground, villages, woods, smoke = world(seed)

    def blocks(a, b, cell):
        low, high = sorted((a, b), key=ground.get)
        share = Fraction(tracer.distance(low, cell), tracer.distance(low, high))
        wooded = cell in woods and (woods[cell] is None or meets(a, b, cell, woods[cell]))
        height = ground[cell] + 20 * (wooded or cell in villages)
        return cell in smoke or height - ground[low] > share * (ground[high] - ground[low])

    return {
        (a, b): {
            it.cell for it in tracer.touched(a, b) if it.cell in ground and blocks(a, b, it.cell)
        }
        for a, b in permutations(ground, 2)
    }


def placed(seed, placing, method="standard"):
    ground, villages, woods, smoke = world(seed)
    ids = {cell: tracer.hex_id(tracer.moved(cell, **placing)) for cell in ground}
    terrain = dict.fromkeys(villages, "village") | dict.fromkeys(woods, "woods")
    hexes = {
        id: {"hex": id, "terrain": terrain.get(cell, "open"), "elevation": ground[cell]}
        for cell, id in ids.items()
    }
    outlines = {
        f"charts.outlines.w{number}": {
            "hex": ids[cell],
            "kind": "woods",
            "points": " ".join(turned(point, **placing) for point in outline),
        }
        for number, (cell, outline) in enumerate(woods.items())
        if outline
    }
    markers = [f"{ids[cell]} mortar_smoke axis" for cell in sorted(smoke)]
    return table("tcs", hexes, markers=markers, options={"sight": method}, **outlines), ids


def turned(point, *, turns=0, mirrored=False, by=None):
    x, y = Fraction(-point[0] if mirrored else point[0]), Fraction(point[1])
    for _ in range(turns):
        x, y = x / 2 + 3 * y / 4, y / 2 - x
    return f"{x},{y}"


@pytest.mark.parametrize("placing", PLACINGS)
@pytest.mark.parametrize("seed", range(3))
def test_every_way_of_asking_agrees_with_the_tracer(seed, placing):
    t, ids = placed(seed, placing)
    assert_agreement(sight, t, ids, blockers(seed))
    assert_all_pairs(sight.scene(t), ids, blockers(seed))


def test_the_contour_method_is_the_same_from_either_end_and_however_the_map_lies():
    pairs = Random(0).sample(sorted(blockers(1)), 120)
    answers = []
    for placing in PLACINGS:
        t, ids = placed(1, placing, "contour")
        answers.append([sight.sees(t, ids[a], ids[b]) for a, b in pairs])
    answers.append([sight.line(t, ids[b], ids[a]).clear for a, b in pairs])
    assert all(it == answers[0] for it in answers)
    assert answers[0] != [not blockers(1)[pair] for pair in pairs]
