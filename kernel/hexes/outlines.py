"""Where a line runs inside one hex, and what it meets there.

A point in a hex is `(x, y)` from its centre. The corners are (100, 0), (50, 100) and their
mirror images, with x toward the higher lines and y toward the higher numbers along them.
A place on a line is the fraction of the way from its start.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from .grid import DIRECTIONS, Cell

Point = tuple[int, int]
_ACROSS, _DOWN = 150, 100
"""From one line to the next, and half a hex along a line."""
_EDGE = 200


def is_inside(point: Point) -> bool:
    return all(_outward(way, point) <= _EDGE for way in DIRECTIONS)


def side_toward(direction: int) -> tuple[Point, Point]:
    """The ends of the side that faces one of DIRECTIONS."""
    across, down = DIRECTIONS[direction]
    if across:
        return (100 * across, 0), (50 * across, 100 * down)
    return (-50, 50 * down), (50, 50 * down)


def touches(end: Cell, cell: Cell, shape: Sequence[Point]) -> bool:
    """Whether the line to `end` touches a dot, a chain or an area that lies inside a hex."""
    misses = [_miss(end, _placed(cell, point)) for point in shape]
    return min(misses) <= 0 <= max(misses)


def crossings(end: Cell, cell: Cell, chain: Sequence[Point]) -> Iterator[Fraction]:
    """The places where the line to `end` meets a chain of points inside a hex."""
    x, y = _placed(end, (0, 0))
    points = [_placed(cell, point) for point in chain]
    marks = [(_miss(end, it), Fraction(it[0] * x + it[1] * y, x * x + y * y)) for it in points]
    yield from (place for miss, place in marks if not miss)
    for (miss, place), (next_miss, next_place) in pairwise(marks):
        if miss * next_miss < 0:
            yield place + (next_place - place) * miss / (miss - next_miss)


def stretch(end: Cell, cell: Cell) -> tuple[Fraction, Fraction]:
    """The places where the line to `end` reaches and leaves a hex that it touches."""
    run, centre = _placed(end, (0, 0)), _placed(cell, (0, 0))
    sides = [(_EDGE + _outward(way, centre), _outward(way, run)) for way in DIRECTIONS]
    enters = max(Fraction(room, speed) for room, speed in sides if speed < 0)
    return enters, min(Fraction(room, speed) for room, speed in sides if speed > 0)


def surface(
    end: Cell, cell: Cell, height: Callable[[Cell], int]
) -> Iterator[tuple[Fraction, Fraction]]:
    """Each place and height where the ground under the line bends, or leaves the hex.

    The ground is taken to be a plane between any three neighbouring centres.
    """
    enters, leaves = stretch(end, cell)
    p, q = end.line, (end.along - end.line) // 2  # Steps of (1, 1) and of (0, 2).
    places = {enters, leaves}
    for count in filter(None, (abs(p), abs(q), abs(p + q))):
        bends = range(ceil(enters * count), floor(leaves * count) + 1)
        places.update(Fraction(bend, count) for bend in bends)
    for place in sorted(places):
        (i, u), (j, v) = divmod(place * p, 1), divmod(place * q, 1)
        third, spare = int(u + v > 1), abs(1 - u - v)
        shares = (
            (i + 1, j, min(u, 1 - v)),
            (i, j + 1, min(v, 1 - u)),
            (i + third, j + third, spare),
        )
        yield place, sum((w * height(Cell(a, a + 2 * b)) for a, b, w in shares), Fraction())


def _placed(cell: Cell, point: Point) -> Point:
    return _ACROSS * cell.line + point[0], _DOWN * cell.along + point[1]


def _miss(end: Cell, point: Point) -> int:
    """Its sign is the side of the line that the point is on."""
    return _ACROSS * end.line * point[1] - _DOWN * end.along * point[0]


def _outward(direction: tuple[int, int], point: Point) -> int:
    return 2 * direction[0] * point[0] + direction[1] * point[1]
