"""What is drawn over a position to point something out: a move, an attack, a sight line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from attrs import frozen

from ...events.vocabulary import Event, PieceMoved, Ruling, Step
from ...projections import narrative
from ...projections.board import Board
from . import legend
from .layout import RADIUS, Layout
from .svg import Point, curved, group, moved, straight, stroke, tag

_AMBER, _CRIMSON, _CASING = "#ffc933", "#e02d1f", "#1b1a18"
_HEX = re.compile(r"[A-Z]?[0-9]{1,3}\.?[0-9]{2}")
_UNSEEN = re.compile(r"(\S+) (?:cannot see|has no line of sight to) ([^\s:,]+)(?::(.*))?")
_STRIKES = re.compile(r"attack|barrage|.*\bstrike")
_AIMED = re.compile(r"hit|launch|probe|assault begins|.*overwatch")
"""Kinds of ruling that are drawn as an attack too, though they only lead up to a result."""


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


def marks_of(event: Event, board: Board) -> list[Mark]:
    """The marks that tell an event, given the board just before or just after it."""
    if isinstance(event, PieceMoved):
        return [Route((event.before, *event.via, event.after), board.placed[event.piece].side)]
    return list(dict.fromkeys(_told_by(event, board))) if isinstance(event, Ruling) else []


def is_combat(ruling: Ruling) -> bool:
    return narrative.is_combat(ruling.kind) or bool(_STRIKES.fullmatch(ruling.kind))


def words_in(text: str) -> list[str]:
    """A sentence's words without their punctuation, so that ids can be found among them."""
    return [it.removesuffix("'s") for word in text.split() if (it := word.strip('.,:;!?()`"'))]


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


def _told_by(ruling: Ruling, board: Board) -> Iterator[Mark]:
    """Read from its words, as a ruling names its units and hexes but not their parts in it."""
    places, words = board.places, words_in(ruling.text)
    named = [it for it in words if it in places]
    subjects = [places.get(it, it) for it in words_in(ruling.subject)]
    if unseen := _UNSEEN.search(ruling.text):
        source, target = (places.get(it, it) for it in (unseen[1], unseen[2].rstrip(".")))
        reasons = [unseen[3] or "", *(it.what for it in ruling.steps if _blocks(it))]
        blockers = filter(_HEX.fullmatch, words_in(" ".join(reasons)))
        yield SightLine(source, target, tuple(dict.fromkeys(blockers)) or (target,))
    elif named and (is_combat(ruling) or _AIMED.fullmatch(ruling.kind)):
        side = board.placed[named[0]].side
        sources = [places[it] for it in named if board.placed[it].side == side]
        enemies = [places[it] for it in named if board.placed[it].side != side]
        hexes = [it for it in (*subjects, *words) if _HEX.fullmatch(it) and it not in sources]
        target = [*enemies, *hexes, *sources][0]
        yield from (Attack(source, target) for source in sources)
        yield Ring(target)
    elif ruling.kind != "move":
        yield from map(Ring, subjects)


def _blocks(step: Step) -> bool:
    return step.value == "blocks" or (step.value is True and step.what.endswith("above the line"))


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
                yield _arrow(points, _AMBER, 5.5)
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
