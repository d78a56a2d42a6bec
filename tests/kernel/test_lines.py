"""The geometry of lines, against a tracer that clips them with exact fractions."""

from fractions import Fraction
from itertools import pairwise

import pytest
from support import tracer

from hexledger.events.setup import Hex
from hexledger.kernel.hexes import outlines
from hexledger.kernel.hexes.atlas import Atlas
from hexledger.kernel.hexes.grid import Cell, Grid, Sheet
from hexledger.kernel.hexes.lines import line_to
from hexledger.kernel.hexes.raster import Raster

NEAR = [Cell(*it) for it in tracer.disc(9) if it != (0, 0)]
FAR = [Cell(31, 7), Cell(-17, 51), Cell(28, 0), Cell(-20, -12), Cell(5, -63)]


def test_a_line_touches_the_hexes_that_clipping_finds():
    kinds = set()
    for end in NEAR + FAR:
        found = {it.cell: it.touch for it in line_to(end).contacts}
        assert found == {it.cell: it.how for it in tracer.touched((0, 0), end)}, end
        kinds.update(found.values())
    assert kinds == {"inside", "spine", "corner"}


def test_the_legs_come_in_order_and_a_gate_joins_each_to_the_next():
    for end in NEAR + FAR:
        line, stops = line_to(end), [[(0, 0)], *tracer.legs((0, 0), end), [end]]
        assert [sorted(it.cell for it in leg) for leg in line.legs] == stops[1:-1], end
        for gate, (before, after) in zip(line.gates, pairwise(stops), strict=True):
            assert sorted(gate) == [(a, b) for a in before for b in after]
            assert all(tracer.distance(*side) == 1 for side in gate)


def test_a_hex_on_the_line_is_as_far_from_the_ends_as_they_are_apart():
    for end in NEAR:
        line = line_to(end)
        assert line.range == tracer.distance((0, 0), end)
        for cell, gone, _ in line.contacts:
            assert gone == tracer.distance((0, 0), cell) == line.range - tracer.distance(cell, end)


def test_a_line_to_its_own_start_meets_nothing():
    line = line_to(Cell(0, 0))
    assert (line.range, line.contacts, line.gates) == (0, (), ())


def test_a_line_enters_and_leaves_a_hex_where_clipping_says():
    for end in NEAR[::7]:
        for it in tracer.touched((0, 0), end):
            assert outlines.stretch(end, Cell(*it.cell)) == (it.enters, it.leaves)


def test_the_surface_of_a_plane_is_that_plane():
    def plane(cell):
        return 7 * cell.line - 3 * cell.along + 100

    for end in NEAR[::7]:
        for contact in line_to(end).contacts:
            points = list(outlines.surface(end, contact.cell, plane))
            assert points
            assert all(height == 100 + place * (plane(end) - 100) for place, height in points)


def test_the_surface_peaks_at_a_high_centre():
    points = outlines.surface(Cell(0, 4), Cell(0, 2), lambda cell: 60 * (cell == (0, 2)))
    assert list(points) == [(Fraction(1, 4), 30), (Fraction(1, 2), 60), (Fraction(3, 4), 30)]


@pytest.mark.parametrize(
    ("shape", "is_touched"),
    [
        ([(0, 30)], True),
        ([(1, 30)], False),
        ([(-20, 0), (20, 10)], True),
        ([(0, 0), (40, 0), (40, 40)], True),
        ([(1, 0), (40, 0), (40, 40)], False),
    ],
)
def test_a_shape_is_touched_even_at_one_point(shape, is_touched):
    assert outlines.touches(Cell(0, 4), Cell(0, 2), shape) == is_touched


def test_a_chain_is_crossed_at_exact_places():
    chain = [(-10, -50), (30, -10), (0, 50)]
    places = outlines.crossings(Cell(0, 4), Cell(0, 2), chain)
    assert sorted(places) == [Fraction(160, 400), Fraction(250, 400)]


@pytest.mark.parametrize("shifted", ["odd", "even"])
@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 9), (9, 1), (2, 2), (6, 5)])
def test_no_line_of_a_fan_wraps_round_or_leaves_the_raster(shifted, columns, rows):
    hexes = [Hex(f"{c + 1}.{r + 1:02}", "") for c in range(columns) for r in range(rows)]
    atlas = Atlas(Grid((Sheet(shifted),), separator="."), hexes, ())
    raster, at = Raster(atlas, 12), {cell: id for id, cell in atlas.cell.items()}
    for id, cell in atlas.cell.items():
        reached = [raster.beside(id, end) for end in raster.ends]
        assert reached == [at.get(tracer.plus(cell, end)) for end in raster.ends]
        assert {id, *reached} >= set(atlas.ids)
        assert all(0 <= raster.slot[id] + raster.shift(end) < raster.size for end in raster.ends)
