"""A slow tracer that shares nothing with the kernel: it clips a line against each hexagon.

A cell is `(line, along)`, counted in lines and half hexes. Its hexagon is drawn about the point
`(3 * line, along)`, which stretches the plane but keeps every line straight.
"""

from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
AROUND = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


class Touched(NamedTuple):
    enters: Fraction
    leaves: Fraction
    cell: tuple[int, int]
    how: str


def plus(a, b):
    return a[0] + b[0], a[1] + b[1]


def minus(a, b):
    return a[0] - b[0], a[1] - b[1]


@cache
def disc(radius):
    """Each cell within a radius of the origin, with its distance, found by walking."""
    if not radius:
        return {(0, 0): 0}
    inner = disc(radius - 1)
    return {plus(cell, step): radius for cell in inner for step in AROUND} | inner


def distance(a, b):
    return _walked(minus(b, a))


@cache
def _walked(cell):
    return next(disc(radius)[cell] for radius in range(200) if cell in disc(radius))


def touched(a, b):
    """Every other cell that shares a point with the line from `a` to `b`, in order."""
    return [it._replace(cell=plus(a, it.cell)) for it in _from_origin(minus(b, a))]


def legs(a, b):
    """The cells beside each stretch of the line: one, or two along a spine."""
    passed = [it for it in touched(a, b) if it.how != "corner"]
    return [[it.cell for it in group] for _, group in groupby(passed, lambda it: it.enters)]


@cache
def _from_origin(end):
    found, tried, waiting = [], {(0, 0)}, [(0, 0)]
    while waiting:
        here = waiting.pop()
        for cell in {plus(here, step) for step in AROUND} - tried:
            tried.add(cell)
            if cell != end and (clipped := _clip(end, cell)):
                found.append(clipped)
                waiting.append(cell)
    return sorted(found)


def _clip(end, cell):
    enters, leaves, is_on_a_side = Fraction(0), Fraction(1), False
    corners = [(3 * cell[0] + x, cell[1] + y) for x, y in CORNERS]
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        inside = (x1 - x0) * -y0 - (y1 - y0) * -x0
        gaining = (x1 - x0) * end[1] - (y1 - y0) * 3 * end[0]
        if gaining > 0:
            enters = max(enters, Fraction(-inside, gaining))
        elif gaining < 0:
            leaves = min(leaves, Fraction(-inside, gaining))
        elif inside < 0:
            return None
        is_on_a_side |= gaining == inside == 0
    if enters > leaves:
        return None
    how = "corner" if enters == leaves else "spine" if is_on_a_side else "inside"
    return Touched(enters, leaves, cell, how)


def moved(cell, *, turns=0, mirrored=False, by=(0, 0)):
    """A cell mirrored, turned about the origin by sixths, and shifted."""
    line, along = (-cell[0], cell[1]) if mirrored else cell
    for _ in range(turns):
        line, along = (line + along) // 2, (along - 3 * line) // 2
    return plus((line, along), by)


def hex_id(cell, *, shifted="even"):
    """The number of a cell, on a grid whose `shifted` columns start half a hex further on."""
    line, along = cell[0] + 40 + (shifted == "even"), cell[1] + 80
    return f"{line}.{along // 2:02}"
