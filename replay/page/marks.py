"""What is drawn over a position to point something out: a move, an attack, a sight line."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import assert_never

from attrs import frozen

from . import legend
from .layout import RADIUS, Layout
from .svg import Point, curved, group, moved, straight, stroke, tag

_AMBER, _CRIMSON, _CASING = "#ffc933", "#e02d1f", "#1b1a18"
_NEAR = 6 * RADIUS


@frozen
class Route:
    places: tuple[str, ...]
    side: str = ""


@frozen
class Attack:
    source: str
    target: str


@frozen
class SightLine:
    source: str
    target: str
    blocked_by: tuple[str, ...] = ()


@frozen
class Ring:
    place: str


Mark = Route | Attack | SightLine | Ring


def places_of(marks: Iterable[Mark]) -> Iterator[str]:
    for mark in marks:
        match mark:
            case Route(places):
                yield from places
            case Attack(source, target) | SightLine(source, target):
                yield from (source, target)
            case Ring(place):
                yield place


def marks_svg(marks: Iterable[Mark], layout: Layout, sides: Sequence[str]) -> str:
    """A mark, or the part of one, that is not on the map is left out."""
    drawn = (it for mark in marks for it in _drawn(mark, layout, sides))
    return group(drawn, stroke_linecap="round", stroke_linejoin="round")


def _drawn(mark: Mark, layout: Layout, sides: Sequence[str]) -> Iterator[str]:
    points = [it for it in map(layout.centre, places_of([mark])) if it]
    is_line = len(set(points)) > 1
    match mark:
        case Route(side=side):
            if is_line:
                yield _arrow(points, legend.liveries(sides).get(side, legend.NOBODY).colour)
            elif points:
                yield _ring(points[0], layout, _AMBER)
        case Attack():
            if is_line:
                is_near = dist(*points) < _NEAR  # A long, thick arrow would hide too much.
                yield _arrow(points, _AMBER, 5.5 if is_near else 2.5)
        case SightLine(blocked_by=blocked_by):
            blockers = [it for it in map(layout.centre, blocked_by) if it]
            yield from (_ring(it, layout, _CRIMSON) for it in blockers)
            if is_line:
                yield stroke(straight(points), _CASING, 4.4, opacity=0.7)
                dashes = "5 6" if blocked_by else None
                colour = "#ff8a7d" if blocked_by else "#d9ffb8"
                yield stroke(straight(points), colour, 2.2, stroke_dasharray=dashes)
        case Ring():
            yield from (_ring(it, layout, _AMBER) for it in points)
        case _:
            assert_never(mark)


def _ring(centre: Point, layout: Layout, colour: str) -> str:
    outline = straight(layout.hexagon(RADIUS - 1)) + "Z"
    pens = stroke(outline, _CASING, 5, opacity=0.6), stroke(outline, colour, 3)
    return group(pens, transform=moved(centre))


def _arrow(points: Sequence[Point], colour: str, width: float = 4) -> str:
    """It stops short at both ends, so as not to hide the counters there."""
    tail, tip = points[0].nearer(points[1], 19), points[-1].nearer(points[-2], 19)
    shaft = curved([tail, *points[1:-1], tip.nearer(points[-2], 11)])
    turned = f"{moved(tip)} rotate({points[-2].bearing(points[-1]):.0f})"
    head = tag("path", d="M0 0L-14-8.5v17z", fill=colour, stroke=_CASING, transform=turned)
    return stroke(shaft, _CASING, width + 2, opacity=0.8) + head + stroke(shaft, colour, width)
