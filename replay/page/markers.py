"""What lies on a hex or a hexside, from its traits. It is centred on the origin."""

import re
from collections.abc import Mapping

from ...events.setup import Scalar, Setup
from . import legend
from .layout import RADIUS, Layout
from .svg import Point, fitted, group, moved, straight, tag

_CONTROL = "control"
_GLYPHS = legend.by_word(
    {
        "air airpower aircraft sortie interdiction": (
            "M0-7l1.3 4.5L7 1v1.6L1.2 1 1 4.4l2 1.6v1L0 6.2-3 7V6l2-1.6L-1.2 1-7 2.6V1l5.7-3.5z"
        ),
        "supply drop": "M-6-1a6 6 0 0 1 12 0L1.5 4v3h-3V4z",
        "barrage barrages artillery nuclear strike": (
            "M0-7l1.6 4L6-5 3.6-1 7 1 3 2l1 4.5L0 4l-4 2.5L-3 2l-4-1 3.4-2L-6-5l4.4 2z"
        ),
        "mine mines minefield": "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-.7-7h1.4V7H-.7zM-7-.7H7V.7H-7z",
        "blown destroyed roadblock": "M-6-4l2-2 4 4 4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4z",
        "on-fire burning": "M0-7c1 4 5 5 5 9a5 5 0 0 1-10 0c0-2 1-3 2-4 0 2 1 2 1 2 0-3 0-5 2-7z",
        "fortification foxhole trench": "M-6 5v-9h3v3h1.5v-3h3v3H3v-3h3v9z",
        "smoke": "M-4 4a3 3 0 0 1 0-6 4 4 0 0 1 8 0 3 3 0 0 1 0 6z",
        "objective vp": "M0-7l2 5h5L3 1.5 4.5 7 0 3.8-4.5 7-3 1.5-7-2h5z",
    }
)
_VEILS = legend.by_word(
    {
        "smoke": "#f7f7f7",
        "illumination illuminated illum flare": "#fff3a0",
        "barrage barrages on-fire burning": "#e8743c",
        "chemical gas contamination contaminated nuclear": "#b6d335",
    }
)
"""What fills its hex."""
_CORNERS = (Point(-28, -1), Point(-22, -19), Point(-25, 17), Point(25, 17))
"""Clear of a counter's figures and badges."""


class Markers:
    def __init__(self, setup: Setup, layout: Layout) -> None:
        self._setup = setup
        self._layout = layout
        self._liveries = legend.liveries(setup.sides)

    def spot(self, subject: str) -> Point | None:
        """The middle of a hex or a hexside."""
        first, _, second = subject.partition("|")
        if edge := second and self._layout.edge(first, second):
            return edge[0].towards(edge[1], 0.5)
        return self._layout.centre(subject)

    def tint(self, subject: str, traits: Mapping[str, Scalar]) -> str:
        """What goes under the counters: smoke and its like, and ground that has changed hands."""
        fills = [_look(_VEILS, name, traits[name]) for name in self._marked(traits)]
        veils = [self._hexagon(it, 0.5, RADIUS - 3) for it in fills if it]
        holder = traits.get(_CONTROL)
        livery = self._liveries.get(str(holder))
        if livery and holder != self._setup.start.get(_CONTROL, {}).get(subject):
            veils.insert(0, self._hexagon(livery.colour, 0.14, RADIUS))
        return "".join(veils)

    def tokens(self, subject: str, traits: Mapping[str, Scalar]) -> str:
        """What goes over them."""
        spots = [Point(0, 0)] if "|" in subject else _CORNERS
        marked = zip(self._marked(traits), spots, strict=False)
        return group(
            (group([self._token(name, traits[name])], transform=moved(at)) for name, at in marked),
            font_weight="bold",
            text_anchor="middle",
        )

    def _marked(self, traits: Mapping[str, Scalar]) -> list[str]:
        specs = self._setup.traits
        return [
            name
            for name, value in traits.items()
            if name != _CONTROL
            and specs[name].role != "bookkeeping"
            and value != specs[name].default
        ]

    def _token(self, name: str, value: Scalar) -> str:
        livery = self._liveries.get(str(value))
        fill = livery.card if livery else "#fbf7ea"
        ink = livery.ink if livery else legend.INK
        disc = tag("circle", r=9, fill=fill, stroke="#1b1a18", stroke_width=0.8)
        if glyph := _look(_GLYPHS, name, value):
            halo = {"stroke": fill, "stroke_width": 2.4, "paint_order": "stroke"}
            figure = fitted(str(value), 6, 10, 8, 12, fill=ink, **halo) * (type(value) is int)
            return disc + tag("path", d=glyph, fill=ink) + figure
        words = re.findall("[a-z0-9]+", name.lower())
        letters = "".join(it[0] for it in words) if len(words) > 1 else name[:3]
        label = f"{letters[0]}{value}" if type(value) is int else letters
        return disc + fitted(label.upper(), 0, 2.4, 6.8, 15, fill=ink)

    def _hexagon(self, colour: str, opacity: float, radius: float) -> str:
        outline = straight(self._layout.hexagon(radius)) + "Z"
        return tag("path", d=outline, fill=colour, fill_opacity=opacity)


def _look(table: Mapping[str, str], name: str, value: Scalar) -> str | None:
    """By a trait's value if that is a known word, as a barrage of smoke is, or else its name."""
    return table.get(str(value)) or legend.look_up(table, name)
