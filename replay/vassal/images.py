"""A module's images: their sizes, and copies of those that a game uses."""

import re
from base64 import b64encode
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

import imagesize
from attrs import Factory, define

from ...events.errors import UnusableInput
from . import archive, limits
from .limits import MB

_RASTERS = {b"\x89PNG": "png", b"GIF8": "gif", b"\xff\xd8\xff": "jpeg"}
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_LENGTH = re.compile(r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*(px|pt|pc|in|cm|mm|)\s*")


class Image(NamedTuple):
    width: int
    height: int
    url: str
    """Empty once the log has no room for more."""


@define
class Images:
    file: ZipFile
    used: dict[str, Image | None] = Factory(dict)
    """By the name that the game uses. None if the module has no such picture."""
    _size: int = 0

    def get(self, name: str) -> Image | None:
        if name not in self.used:
            self.used[name] = self._read(name)
        return self.used[name]

    def _read(self, name: str) -> Image | None:
        # Old modules leave off the .gif.
        names = (f"images/{name}{suffix}" for suffix in ("", ".gif", ".png"))
        if not name or not (found := archive.member(self.file, *names)):
            return None
        has_room = self._size + found.file_size <= limits.IMAGES_MB * MB
        self._size += found.file_size * has_room
        try:
            with self.file.open(found) as file:
                data = file.read(found.file_size + 1 if has_room else MB)
        except archive.DAMAGE:
            raise UnusableInput(f"the module's image {name} is damaged") from None
        format = next((it for mark, it in _RASTERS.items() if data.startswith(mark)), "svg+xml")
        width, height = _svg_size(data) if format == "svg+xml" else _raster_size(data)
        if min(width, height) <= 0:
            return None
        url = f"data:image/{format};base64,{b64encode(data).decode()}" if has_room else ""
        return Image(width, height, url)


def _raster_size(data: bytes) -> tuple[int, int]:
    width, height = imagesize.get(BytesIO(data), exif_rotation=False)
    return width, height


def _svg_size(data: bytes) -> tuple[int, int]:
    try:
        root = archive.parse_xml(data, "image")
    except UnusableInput:
        return 0, 0
    box = root.get("viewBox", "").replace(",", " ").split()[2:]
    for lengths in ([root.get("width", ""), root.get("height", "")], box):
        found = [it for it in map(_LENGTH.fullmatch, lengths) if it]
        if len(found) == 2:
            width, height = (round(float(it[1]) * _PIXELS_PER[it[2]]) for it in found)
            return width, height
    return 0, 0
