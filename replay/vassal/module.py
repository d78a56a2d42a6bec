"""What a module adds to a save: its boards and their grids, its dice and its pictures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from attrs import frozen

from ...events.errors import UnusableInput
from . import archive, limits
from .commands import Slot, boards_from
from .grids import Grid, Location, grid_of, is_on, nearest, role
from .images import Images
from .syntax import decimal, whole

_BLANK_BOARD = 500
"""The side of a board that has neither an image nor a size."""


class Button(NamedTuple):
    """A dice button. `faces` is 0 unless it reports each die just as it fell."""

    faces: int
    symbols: tuple[tuple[str, ...], ...] = ()
    """For each symbolic die, the value of each face."""


@frozen
class Board:
    """One board where it lies on its map."""

    name: str
    x: int
    y: int
    width: int
    height: int
    image: str
    reversed: bool
    color: str
    scale: float
    grid: Grid

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def locate(self, x: int, y: int) -> Location | None:
        x, y = x - self.x, y - self.y
        if self.reversed:
            x, y = self.width - x, self.height - y
        return self.grid.locate(nearest(x / self.scale), nearest(y / self.scale))

    def record(self) -> dict[str, Any]:
        drawn = ("name", "x", "y", "width", "height", "image", "reversed", "color")
        return {name: getattr(self, name) for name in drawn}


class Module:
    def __init__(self, file: ZipFile) -> None:
        root = archive.xml_member(file, *archive.BUILD_FILES)
        if root is None:
            raise UnusableInput("it is not a VASSAL module, as it holds no buildFile")
        self.name = root.get("name", "")
        self.images = Images(file)
        self.buttons = {it.get("name", ""): _button(it) for it in root.iter() if _is_button(it)}
        self.lacking: dict[str, None] = {}
        """The boards that a game asked for in vain."""
        self._maps: dict[str, tuple[Element, Element]] = {}
        self._names: dict[str, str] = {}
        self._grids: dict[Element, Grid] = {}
        pickers = ((map, it) for map in root.iter() for it in map if "BoardPicker" in role(it))
        for number, (map, picker) in enumerate(pickers):
            name = map.get("mapName") or f"Map{number}"
            self._maps.setdefault(name, (map, picker))
            self._names[f"Map{number}"] = name

    def map_name(self, id: str) -> str:
        """Some saves know a map by its number."""
        return id if id in self._maps else self._names.get(id, id)

    def defaults(self) -> Iterator[tuple[str, tuple[Slot, ...]]]:
        """The boards of each map that offers no choice, for a save that does not name them."""
        for name, (_, picker) in self._maps.items():
            boards = [it.get("name", "") for it in picker if role(it).endswith("Board")]
            if "BoardPicker\t" in (setup := picker.findtext("setup", "")):
                yield name, boards_from(setup).slots
            elif len(boards) == 1:
                yield name, (Slot(boards[0], False, 0, 0),)

    def lay_out(self, name: str, slots: Sequence[Slot]) -> list[Board]:
        limits.check(len(slots), limits.BOARDS, "boards on one map")
        map, picker = self._maps.get(name) or (Element(""), Element(""))
        known = {it.get("name"): it for it in picker if role(it).endswith("Board")}
        self.lacking |= dict.fromkeys(it.board for it in slots if it.board not in known)
        # A board's size decides where its neighbours lie, and a wrong hex is worse than none.
        if any(it.board not in known for it in slots):
            return []
        left, top = (whole(map.get(it, "")) or 0 for it in ("edgeWidth", "edgeHeight"))
        widths: defaultdict[int, int] = defaultdict(lambda: left)
        heights: defaultdict[int, int] = defaultdict(lambda: top)
        boards = []
        for slot in sorted(slots, key=lambda it: (it.row, it.column)):
            board = self._board(known[slot.board], slot, widths[slot.row], heights[slot.column])
            widths[slot.row] += board.width
            heights[slot.column] += board.height
            extent = max(widths[slot.row], heights[slot.column])
            limits.check(extent, limits.MAP_PIXELS, "pixels along the side of a map")
            boards.append(board)
        return boards

    def _board(self, board: Element, slot: Slot, x: int, y: int) -> Board:
        name = board.get("image", "")
        image = self.images.get(name)
        plain = (whole(board.get(it, "")) or _BLANK_BOARD for it in ("width", "height"))
        width, height = (image.width, image.height) if image else plain
        if board not in self._grids:
            self._grids[board] = grid_of(board, (width, height))
        scale = max(decimal(board.get("magnification", ""), 1), 0.001)
        shades = [(whole(it) or 0) % 256 for it in board.get("color", "").split(",")]
        return Board(
            name=slot.board,
            x=x,
            y=y,
            width=nearest(width * scale),
            height=nearest(height * scale),
            image=name if image and image.url else "",
            reversed=slot.reversed,
            color=f"#{bytes(shades).hex()}" if len(shades) == 3 else "",
            scale=scale,
            grid=self._grids[board],
        )


def _is_button(element: Element) -> bool:
    return role(element).endswith("DiceButton")


def _button(button: Element) -> Button:
    dice = [it for it in button if role(it) == "SpecialDie"]
    if symbols := tuple(tuple(face.get("value", "") for face in die) for die in dice):
        usual = [str(it + 1) for it in range(len(symbols[0]))]
        return Button(
            len(usual) if all(sorted(it) == sorted(usual) for it in symbols) else 0, symbols
        )
    is_total = is_on(button, "reportTotal")
    is_altered = (
        (is_total and (button.get("nDice") != "1" or whole(button.get("addToTotal", ""))))
        or whole(button.get("plus", ""))
        or is_on(button, "keepDice")
        or is_on(button, "prompt")  # The player then chooses the dice at each throw.
    )
    return Button(0 if is_altered else whole(button.get("nSides", "6")) or 0)
