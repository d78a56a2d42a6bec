"""The straight line between the centres of two hexes, in whole numbers.

Any line is `p` steps in one direction and `q` in the next, so its range is `n = p + q`. A hex
that lies `i` and `j` steps in those directions misses it by `|i * q - j * p|`, and in that unit
a hex reaches `(n + max(p, q)) / 3` to either side of its centre. So the line crosses the hexes
that miss by less, and grazes those that miss by just so much. There are at most two at a range.
"""

from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from attrs import frozen

from .grid import DIRECTIONS, Cell

ORIGIN = Cell(0, 0)
Side = tuple[Cell, Cell]


class Touch(StrEnum):
    INSIDE = "inside"
    SPINE = "spine"
    CORNER = "corner"


class Contact(NamedTuple):
    cell: Cell
    distance: int
    """In hexes from the start. What is left of the range is its distance from the end."""
    touch: Touch


@frozen(slots=False)
class Line:
    """From ORIGIN to `end`."""

    end: Cell
    range: int
    contacts: tuple[Contact, ...]
    """Every other hex that shares a point with the line, in order."""

    @cached_property
    def legs(self) -> tuple[tuple[Contact, ...], ...]:
        """Each stretch between the ends: through one hex, or along the spine between two."""
        legs: list[tuple[Contact, ...]] = []
        for it in self.contacts:
            if it.touch is Touch.SPINE and legs and legs[-1][0].distance == it.distance:
                legs[-1] += (it,)
            elif it.touch is not Touch.CORNER:
                legs.append((it,))
        return tuple(legs)

    @cached_property
    def gates(self) -> tuple[tuple[Side, ...], ...]:
        """The hexside before each leg, and the one into the end. Two meet where a spine ends."""
        stops = [[ORIGIN], *([it.cell for it in leg] for leg in self.legs), [self.end]]
        gates = (tuple((a, b) for a in left for b in right) for left, right in pairwise(stops))
        return tuple(gates) if self.range else ()


@lru_cache(maxsize=1 << 13)
def line_to(end: Cell) -> Line:
    """
    >>> [(tuple(it.cell), str(it.touch)) for it in line_to(Cell(2, 0)).contacts]
    [((1, 1), 'spine'), ((1, -1), 'spine')]
    """
    (u, p), (v, q) = _steps(end)
    n, contacts = p + q, []
    reach = n + max(p, q)
    grazing = Touch.SPINE if p == q else Touch.CORNER
    for distance in range(1, n):
        below = distance * p // n
        for i in (below, below + 1) if p >= q else (below + 1, below):
            j = distance - i
            if (miss := 3 * abs(i * q - j * p)) <= reach:
                cell = Cell(i * u[0] + j * v[0], i * u[1] + j * v[1])
                contacts.append(Contact(cell, distance, Touch.INSIDE if miss < reach else grazing))
    return Line(end, n, tuple(contacts))


def direction_of(side: Side) -> int:
    """From the first hex to the second, as an index into DIRECTIONS."""
    here, there = side
    return DIRECTIONS.index((there.line - here.line, there.along - here.along))


def _steps(end: Cell) -> tuple[tuple[tuple[int, int], int], tuple[tuple[int, int], int]]:
    """The two neighbouring directions that lead to `end`, each with its number of steps."""
    for u, v in pairwise((*DIRECTIONS, DIRECTIONS[0])):
        p, q = (end.line * v[1] - end.along * v[0]) // 2, (u[0] * end.along - u[1] * end.line) // 2
        if p >= 0 and q >= 0:
            return (u, p), (v, q)
    raise AssertionError("six directions cover the plane")
