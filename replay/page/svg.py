"""Writing SVG. Text gets in only through `text`, `title` and attributes, which all escape it."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from math import atan2, degrees, dist
from typing import NamedTuple

SANS = "'Helvetica Neue',Arial,'Liberation Sans',sans-serif"
SERIF = "Georgia,'Times New Roman','Liberation Serif',serif"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LETTER = 0.6
"""About how wide a letter is, for its size."""


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{number(self.x)} {number(self.y)}"

    def towards(self, other: "Point", share: float) -> "Point":
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)

    def nearer(self, other: "Point", length: float) -> "Point":
        return self.towards(other, length / (dist(self, other) or 1))

    def bearing(self, other: "Point") -> float:
        return degrees(atan2(other.y - self.y, other.x - self.x))


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float) -> "Box":
        xs, ys = zip(*(list(points) or [Point(0, 0)]), strict=True)
        left, top = min(xs) - margin, min(ys) - margin
        return cls(left, top, max(xs) + margin - left, max(ys) + margin - top)

    def __str__(self) -> str:
        return " ".join(map(number, self))

    def holds(self, point: Point, margin: float = 0) -> bool:
        across, down = point.x - self.x, point.y - self.y
        return -margin <= across <= self.width + margin and -margin <= down <= self.height + margin


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def escaped(words: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", words))


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element around markup. `stroke_width` is written `stroke-width`, and None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def group(children: Iterable[str], **attributes: object) -> str:
    inside = "".join(children)
    return tag("g", inside, **attributes) if inside else ""


def text(words: str, x: float, y: float, **attributes: object) -> str:
    return tag("text", escaped(words), x=x, y=y, **attributes)


def fitted(words: str, x: float, y: float, size: float, room: float, **attributes: object) -> str:
    """Text that is squeezed, if need be, into the room that it has."""
    if width_of(words, size) > room:
        attributes |= {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    return text(words, x, y, font_size=size, **attributes)


def width_of(words: str, size: float) -> float:
    return len(words) * size * _LETTER


def title(words: str) -> str:
    return tag("title", escaped(words))


def stroke(outline: str, colour: str, width: float, **attributes: object) -> str:
    return tag("path", d=outline, fill="none", stroke=colour, stroke_width=width, **attributes)


def moved(point: Point) -> str:
    return f"translate({point})"


def straight(points: Sequence[Point]) -> str:
    return "M" + "L".join(map(str, points))


def curved(points: Sequence[Point], sharp: frozenset[Point] = frozenset()) -> str:
    """A line that rounds each of its corners but the `sharp` ones. It may end where it began."""
    closed = len(points) > 3 and points[0] == points[-1]
    if closed:
        points = [*points, points[1]]
    steps = [f"M{points[0].towards(points[1], 0.5)}"] if closed else [f"M{points[0]}"]
    if not closed and len(points) > 2:
        steps.append(f"L{points[0].towards(points[1], 0.5)}")
    for corner, after in pairwise(points[1:]):
        steps.append(f"{'L' if corner in sharp else 'Q'}{corner} {corner.towards(after, 0.5)}")
    return "".join(steps) + ("Z" if closed else f"L{points[-1]}")


def _attribute(value: object) -> str:
    return number(value) if isinstance(value, float) else escaped(str(value))
