"""The drawings of one game: its map, and whatever a board puts on it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from ...events.setup import Setup
from ...projections.board import Board, Piece
from . import legend
from .counters import Counters, level
from .layout import Layout
from .markers import Markers
from .marks import Mark, marks_svg
from .svg import Box, Point, group, moved
from .terrain import map_svg, swatch


class Figure(NamedTuple):
    """How a piece is drawn. Its face and badges are centred on the origin."""

    spot: Point | None
    """None if it is not on the map."""
    face: str
    badges: str
    level: int = 0
    """A stack is sorted by this, and then by id."""


class Overlay(NamedTuple):
    """What lies on some part of the map, under the counters and over them."""

    tint: str = ""
    tokens: str = ""


class Artist(Protocol):
    bounds: Box

    def ground(self, within: Box | None = None) -> str:
        """All that does not change in play."""

    def figure(self, piece: Piece) -> Figure: ...

    def overlay(self, board: Board, on: str, subject: str) -> Overlay: ...

    def marks(self, marks: Iterable[Mark]) -> str: ...

    def centre(self, place: str) -> Point | None: ...

    def guide(self) -> dict[str, Any]:
        """For the page: the `hexes` that can be pointed at, their `outline`, and the `key`."""


class HexArtist:
    """For a game that has its hexes in its set-up."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._layout = Layout(setup)
        self._counters = Counters(setup)
        self._markers = Markers(setup, self._layout)
        self.bounds = self._layout.bounds

    def ground(self, within: Box | None = None) -> str:
        return map_svg(self._setup, self._layout, within)

    def figure(self, piece: Piece) -> Figure:
        drawings = self._counters.face(piece), self._counters.badges(piece)
        return Figure(self.centre(piece.place), *drawings, level(piece))

    def overlay(self, board: Board, on: str, subject: str) -> Overlay:
        markers = self._markers
        if on not in ("hex", "hexside") or not (spot := markers.spot(subject)):
            return Overlay()
        traits = board.traits_of(on, subject)
        drawings = markers.tint(subject, traits), markers.tokens(subject, traits)
        return Overlay(*(group([it], transform=moved(spot)) for it in drawings))

    def marks(self, marks: Iterable[Mark]) -> str:
        return marks_svg(marks, self._layout, self._setup.sides)

    def centre(self, place: str) -> Point | None:
        return self._layout.centre(place)

    def guide(self) -> dict[str, Any]:
        hexes, hexsides = self._setup.hexes, self._setup.hexsides
        is_hilly = len({it.elevation for it in hexes}) > 1
        described = {}
        for hex in hexes:
            if centre := self.centre(hex.id):
                height = f"elevation {hex.elevation}" * is_hilly
                words = map(legend.spoken, (hex.terrain, *hex.features))
                about = hex.name, *words, height, legend.spoken(hex.country).title()
                described[hex.id] = *centre, ", ".join(filter(None, about))
        kinds: dict[str, Sequence[str]] = {
            "terrain": [it.terrain for it in hexes],
            "feature": [name for it in hexes for name in it.features],
            "hexside": [it.feature for it in hexsides],
        }
        key = [
            (legend.spoken(name), swatch(name, kind))
            for kind, names in kinds.items()
            for name in sorted(set(names))
        ]
        outline = " ".join(map(str, self._layout.hexagon()))
        return {"hexes": described, "outline": outline, "key": key}
