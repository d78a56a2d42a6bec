"""The drawings of a game imported from VASSAL, whose pieces stand on pixels of its own images."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import median
from typing import Any

from ...events.setup import Scalar, Setup
from ...events.vocabulary import Event
from ...projections.board import Board, Piece
from ...projections.folding import apply
from . import legend
from .artist import Figure, Overlay
from .counters import Counters
from .marks import Mark
from .svg import SANS, Box, Point, group, moved, tag, text

_COUNTER = 42
"""The drawing is scaled to make a usual counter this wide, as it is in any other game."""
_PLAIN_COUNTER = 60
"""In pixels, where there are no images to measure."""
_GAP = 70


def extents(boards: Iterable[Board]) -> dict[str, Box]:
    """For each map, the pixels that its boards and pieces ever cover."""
    points: defaultdict[str, set[Point]] = defaultdict(set)
    for board in boards:
        traits = board.traits
        for id, name in traits["map"].items():
            points[str(name)].add(Point(_whole(traits["x"].get(id)), _whole(traits["y"].get(id))))
        for name, value in traits["boards"].items():
            for it in _listed(value):
                corner = Point(it["x"] + it["width"], it["y"] + it["height"])
                points[name] |= {Point(it["x"], it["y"]), corner}
    return {name: Box.around(found, _PLAIN_COUNTER) for name, found in points.items() if found}


def positions(events: Iterable[Event]) -> Iterator[Board]:
    """The board before each step, and at the end."""
    board = Board()
    for event in events:
        if getattr(event, "action", None) == board.events:
            yield board
        apply(board, event)
    yield board


class PixelArtist:
    """It lays the game's maps out on one table, the largest first."""

    def __init__(self, setup: Setup, maps: dict[str, Box]) -> None:
        self._counters = Counters(setup)
        images = setup.grid.get("images", {})
        self._images = {k: it for k, it in images.items() if it["url"].startswith("data:image/")}
        self._ids = {name: f"hl-image-{number}" for number, name in enumerate(self._images)}
        small = [it["width"] for it in self._images.values() if 16 <= it["width"] <= 200]
        self._scale = _COUNTER / median(small or [_PLAIN_COUNTER])
        self._maps = maps
        self._frames = _packed({name: self._sized(box) for name, box in maps.items()})
        corners = (
            Point(it.x + it.width * far, it.y + it.height * far)
            for it in self._frames.values()
            for far in (0, 1)
        )
        self.bounds = Box.around(corners, _GAP / 2)

    def ground(self, within: Box | None = None) -> str:
        images = (
            tag("image", id=self._ids[name], href=it["url"], **_size(it))
            for name, it in self._images.items()
        )
        frames = (
            tag("rect", fill="#39424a", rx=6, **box._asdict())
            + text(name, box.x + 4, box.y - 9, font_size=22, fill="#c8ced4", font_family=SANS)
            for name, box in self._frames.items()
        )
        return tag("defs", *images) + "".join(frames)

    def figure(self, piece: Piece) -> Figure:
        traits = piece.traits
        layers = [it for it in _listed(traits.get("images")) if it[0] in self._images]
        if layers:
            face = group(map(self._layer, layers), transform=f"scale({self._scale:.4f})")
        else:
            name = str(traits.get("shown") or piece.name)
            face = self._counters.face(Piece(piece.id, piece.side, piece.place, name, {}))
        veiled = {name: it for name, it in traits.items() if name in ("masked", "hidden")}
        badges = self._counters.badges(Piece(piece.id, piece.side, piece.place, "", veiled))
        spot = self._spot(str(traits.get("map")), _whole(traits.get("x")), _whole(traits.get("y")))
        return Figure(spot, face, badges, _whole(traits.get("level")))

    def overlay(self, board: Board, on: str, subject: str) -> Overlay:
        if on != "map" or not (origin := self._spot(subject, 0, 0)):
            return Overlay()
        sheets = map(self._sheet, _listed(board.traits["boards"].get(subject)))
        return Overlay(group(sheets, transform=f"{moved(origin)} scale({self._scale:.4f})"))

    def marks(self, marks: Iterable[Mark]) -> str:
        """None can be drawn, as they name hexes."""
        return ""

    def centre(self, place: str) -> Point | None:
        return None

    def guide(self) -> dict[str, Any]:
        return {"hexes": {}, "outline": "", "key": []}

    def _sized(self, box: Box) -> Box:
        return Box(0, 0, box.width * self._scale, box.height * self._scale)

    def _spot(self, map: str, x: int, y: int) -> Point | None:
        if map not in self._maps:
            return None
        pixels, frame, scale = self._maps[map], self._frames[map], self._scale
        across, down = frame.x + (x - pixels.x) * scale, frame.y + (y - pixels.y) * scale
        return Point(round(across, 1), round(down, 1))

    def _layer(self, layer: Sequence[Any]) -> str:
        name, across, down, degrees = layer
        image = self._images[name]
        corner = {"x": across - image["width"] / 2, "y": down - image["height"] / 2}
        turned = f"rotate({degrees})" if degrees else None
        return tag("use", href=f"#{self._ids[name]}", transform=turned, **corner)

    def _sheet(self, sheet: dict[str, Any]) -> str:
        box = Box(sheet["x"], sheet["y"], sheet["width"], sheet["height"])
        drawing = tag("rect", fill=sheet["color"] or legend.PAPER, **box._asdict())
        if image := self._images.get(sheet["image"]):
            stretch = box.width / (image["width"] or 1), box.height / (image["height"] or 1)
            placed = f"{moved(Point(box.x, box.y))} scale({stretch[0]:.4f} {stretch[1]:.4f})"
            drawing += tag("use", href=f"#{self._ids[sheet['image']]}", transform=placed)
        middle = Point(box.x + box.width / 2, box.y + box.height / 2)
        return group([drawing], transform=f"rotate(180 {middle})" if sheet["reversed"] else None)


def _packed(sizes: dict[str, Box]) -> dict[str, Box]:
    """In rows, none of which is wider than the widest map."""
    widest = max((it.width for it in sizes.values()), default=0)
    frames, x, y, tallest = {}, 0.0, 0.0, 0.0
    for name, box in sorted(sizes.items(), key=lambda it: -it[1].width * it[1].height):
        if x and x + box.width > widest:
            x, y, tallest = 0, y + tallest + _GAP, 0
        frames[name] = box._replace(x=x, y=y)
        x, tallest = x + box.width + _GAP, max(tallest, box.height)
    return frames


def _size(image: dict[str, Any]) -> dict[str, Any]:
    return {"width": image["width"], "height": image["height"]}


def _listed(value: Scalar) -> list[Any]:
    return json.loads(value) if isinstance(value, str) and value else []


def _whole(value: Scalar) -> int:
    return value if isinstance(value, int) else 0
