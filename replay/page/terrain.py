"""The printed map: all that does not change in play."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist
from statistics import fmean

from ...events.setup import Hex, Hexside, Setup
from . import legend, textures
from .layout import RADIUS, Edge, Layout, chains
from .legend import INK, PAPER, Ground, Pen
from .svg import SANS, SERIF, Box, Point, curved, group, moved, straight, stroke, tag, text

_MOST_CONTOURS = 10
_SMALLEST_COUNTRY = 30
"""In hexes, to have its name written across it."""
_PATCH = 400
_HALO = {"stroke": "#f4efdc", "stroke_linejoin": "round", "paint_order": "stroke"}


def map_svg(setup: Setup, layout: Layout, within: Box | None = None) -> str:
    """The whole map, or as much of it as shows in a box."""
    hexes = [
        it
        for it in setup.hexes
        if (centre := layout.centre(it.id)) and (not within or within.holds(centre, 3 * RADIUS))
    ]
    ids = {it.id for it in hexes}
    hexsides = [it for it in setup.hexsides if it.first in ids and it.second in ids]
    sheet = _Sheet(layout, hexes)
    # On a part of the map, a country's name would lie across what the picture is of.
    countries = sheet.countries() if len(hexes) == len(layout.centres) else ()
    layers = (
        sheet.paper(),
        *sheet.terrains(),
        *sheet.relief(sorted({it.elevation for it in setup.hexes})),
        *sheet.features(),
        sheet.grid(),
        sheet.borders(),
        *sheet.lines(hexsides),
        *sheet.emblems(),
        group(sheet.numbers(), class_="numbers", font_size=7, fill="#4a4030", opacity=0.75),
        group(countries, font_family=SERIF, fill="#5a3b2e", opacity=0.28),
        group(sheet.rivers(hexsides), font_family=SERIF, font_style="italic", **_HALO),
        group(sheet.places(), font_family=SERIF, fill=INK, stroke_width=2.6, **_HALO),
    )
    style = {"font_family": SANS, "text_anchor": "middle", "stroke_linejoin": "round"}
    return textures.definitions(sheet.used) + group(layers, **style)


def swatch(name: str, kind: str) -> str:
    """A sample of a `terrain`, a `feature` or a `hexside`, for the key to the map."""
    if kind == "hexside":
        look = legend.line(name)
        drawing = _inked([_span(Point(0, 0), 0) if look.runs == "span" else "M-24 0H24"], look.pens)
    else:
        ground = legend.terrain(name) if kind == "terrain" else legend.feature(name)
        drawing = "".join(_painted("M-24-18h48v36h-48z", ground))
        drawing += tag("use", href=f"#hl-{ground.emblem}") if ground.emblem else ""
    return tag("path", d="M-24-18h48v36h-48z", fill=PAPER) + drawing


class _Sheet:
    def __init__(self, layout: Layout, hexes: Sequence[Hex]) -> None:
        self._layout = layout
        self._hexes = {it.id: it for it in hexes}
        self._outlines = layout.outlines(self._hexes)
        self._rim = frozenset(point for line in self._outlines for point in line)
        self._terrains = self._sorted(lambda it: map(legend.terrain, [it.terrain]))
        self._features = self._sorted(lambda it: map(legend.feature, it.features))
        grounds = (*self._terrains, *self._features)
        self.used = {name for it in grounds for name in (it.texture, it.emblem)}

    def paper(self) -> str:
        outline = "".join(straight(it) + "Z" for it in self._outlines)
        return tag("path", d=outline, fill=PAPER, fill_rule="evenodd", stroke=INK, stroke_width=3)

    def terrains(self) -> Iterator[str]:
        for ground, hexes in self._terrains.items():
            yield from _painted(self._area(hexes), ground)

    def relief(self, heights: Sequence[int]) -> Iterator[str]:
        """Each contour darkens all that is above it, and throws a shadow to the south-east."""
        contours = heights[1 :: -(-len(heights) // _MOST_CONTOURS) or 1]
        for height in contours:
            area = self._area([id for id, it in self._hexes.items() if it.elevation >= height])
            tint = {"fill": "#8a5f22", "fill_opacity": min(0.13, 0.5 / len(contours))}
            yield stroke(area, "#3c2a10", 3.5, opacity=0.13, transform="translate(1.4 1.8)")
            edge = {"stroke": "#8c6a38", "stroke_width": 0.9, "stroke_opacity": 0.75}
            yield tag("path", d=area, fill_rule="evenodd", **tint, **edge)

    def features(self) -> Iterator[str]:
        for ground, hexes in self._features.items():
            yield from _painted(self._area(hexes), ground, opacity=0.6)

    def grid(self) -> str:
        sides = (side for id in self._hexes for side in self._layout.sides(id))
        edges = (edge for other, edge in sides if other and edge[0] < edge[1])
        return _inked(_in_patches(edges, straight), [Pen("#4a3d2454", 0.7)])

    def borders(self) -> str:
        countries = {id: it.country for id, it in self._hexes.items() if it.country}
        edges = (
            edge
            for id, country in countries.items()
            for other, edge in self._layout.sides(id)
            if countries.get(other or "", country) != country
        )
        return _inked(_in_patches(chains(edges), straight), legend.BORDER.pens)

    def lines(self, hexsides: Iterable[Hexside]) -> Iterator[str]:
        edges: defaultdict[str, list[Edge]] = defaultdict(list)
        for first, second, name, _ in hexsides:
            if edge := self._layout.edge(first, second):
                centres = self._layout.centres[first], self._layout.centres[second]
                edges[name].append(edge if legend.line(name).runs == "along" else centres)
        for name in sorted(edges, key=legend.layer_of):
            look = legend.line(name)
            if look.runs == "span":
                spans = (_span(a.towards(b, 0.5), a.bearing(b)) for a, b in edges[name])
                yield _inked(["".join(spans)], look.pens)
            else:
                yield _inked(_in_patches(chains(edges[name]), curved), look.pens)

    def emblems(self) -> Iterator[str]:
        for ground, hexes in (*self._terrains.items(), *self._features.items()):
            for x, y in (self._layout.centres[id] for id in hexes if ground.emblem):
                yield tag("use", href=f"#hl-{ground.emblem}", x=x, y=y)

    def numbers(self) -> Iterator[str]:
        for id in self._hexes:
            x, y = self._layout.centres[id]
            yield text(id, x, y - 23)

    def countries(self) -> Iterator[str]:
        members: defaultdict[str, list[Point]] = defaultdict(list)
        for id, hex in self._hexes.items():
            members[hex.country].append(self._layout.centres[id])
        for name, points in members.items():
            if name and len(members) > 1 and len(points) >= _SMALLEST_COUNTRY:
                middle = Point(fmean(it.x for it in points), fmean(it.y for it in points))
                x, y = min(points, key=lambda it: dist(it, middle))
                room = Box.around((it for it in points if abs(it.y - y) < RADIUS), 0).width
                size = max(12.0, min(54.0, 0.8 * room / len(name)))
                words = legend.spoken(name).upper()
                yield text(words, x, y, font_size=size, letter_spacing=size / 4)

    def rivers(self, hexsides: Iterable[Hexside]) -> Iterator[str]:
        edges: defaultdict[str, list[Edge]] = defaultdict(list)
        for first, second, feature, name in hexsides:
            edge = self._layout.edge(first, second)
            if name and edge and legend.line(feature).runs == "along":
                edges[name].append(edge)
        for name, found in edges.items():
            line = max(chains(found), key=len)
            for at in range(min(len(line) // 2, 12), len(line) - 2, 24):
                before, after = sorted((line[max(at - 2, 0)], line[at + 2]))
                turned = f"{moved(before.towards(after, 0.5))} rotate({before.bearing(after):.0f})"
                look = {"font_size": 11, "fill": "#245d8a", "stroke_width": 2}
                yield text(name, 0, -9, transform=turned, **look)

    def places(self) -> Iterator[str]:
        """A name that several neighbours share is written once."""
        for id, hex in self._hexes.items():
            if not hex.name:
                continue
            others = (self._hexes.get(it or "") for it, _ in self._layout.sides(id))
            if not any(it and it.name == hex.name and it.id > id for it in others):
                x, y = self._layout.centres[id]
                size = 11.5 if legend.terrain(hex.terrain).emblem == "city" else 9.5
                yield text(hex.name, x, y + 32, font_size=size, font_weight="bold")

    def _sorted(self, grounds: Callable[[Hex], Iterable[Ground]]) -> dict[Ground, list[str]]:
        found: defaultdict[Ground, list[str]] = defaultdict(list)
        for id, hex in self._hexes.items():
            for ground in grounds(hex):
                found[ground].append(id)
        return found

    def _area(self, hexes: Sequence[str]) -> str:
        return "".join(curved(it, self._rim) for it in self._layout.outlines(hexes))


def _painted(area: str, ground: Ground, opacity: float | None = None) -> Iterator[str]:
    if ground.colour:
        yield tag("path", d=area, fill=ground.colour, fill_rule="evenodd", opacity=opacity)
    if ground.texture:
        yield tag("path", d=area, fill=f"url(#hl-{ground.texture})", fill_rule="evenodd")


def _in_patches(
    lines: Iterable[Sequence[Point]], trace: Callable[[Sequence[Point]], str]
) -> list[str]:
    """An outline for each part of the map, as a browser skips those that are off the screen."""
    patches: defaultdict[tuple[float, float], list[str]] = defaultdict(list)
    for line in lines:
        patches[line[0].x // _PATCH, line[0].y // _PATCH].append(trace(line))
    return ["".join(it) for it in patches.values()]


def _inked(outlines: Iterable[str], pens: Iterable[Pen]) -> str:
    paths = [tag("path", d=it) for it in outlines]
    return "".join(
        group(
            paths,
            fill="none",
            stroke=colour,
            stroke_width=width,
            stroke_dasharray=dashes,
            stroke_linecap=None if dashes else "round",
        )
        for colour, width, dashes in pens
    )


def _span(middle: Point, bearing: float) -> str:
    """The two parapets of a bridge."""
    turn = 1j ** (bearing / 90)
    parapets = (
        [complex(-10, 7 * side), complex(-7, 4 * side), complex(7, 4 * side), complex(10, 7 * side)]
        for side in (-1, 1)
    )
    return "".join(
        straight([Point(middle.x + (it * turn).real, middle.y + (it * turn).imag) for it in line])
        for line in parapets
    )
