"""Text, names and paths as people, editors and mail programs write them."""

import codecs
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from ...events.errors import UnusableInput
from ..rules.rulings import hint
from .limits import MAX_BYTES

FENCE = "```"
"""What comes along with text that is copied from a chat or a README."""
MAIL_QUOTE = re.compile(r"^(?:[^\S\n]*>)+ ?", re.MULTILINE)
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
"""What word processors put in place of a hyphen. Both of these are for `str.translate`."""

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line endings."""
    return decoded(path, read_bytes(path, limit))


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """`West Germany` and `west_germany` are both `west-germany`."""
    return re.sub(r"[\s_]+", "-", text.translate(DASHES).strip().casefold())


def as_id(name: str) -> str:
    """`Montélimar` is `montelimar`, and `Brezhnev's War` is `brezhnevs-war`."""
    return re.sub("[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFD", slug(name)))


def beside(path: Path, name: str) -> Path:
    """The file that `path` names. On Windows, where it may have been written, case is free."""
    # TOML reads the backslash of "maps\\north.csv" as the start of an escape.
    name = name.translate({ord(it): f"/{to}" for it, to in zip("\b\t\n\f\r", "btnfr", strict=True)})
    found = path.parent
    for part in Path(name.strip().replace("\\", "/")).parts:
        try:
            others = () if (found / part).exists() else found.iterdir()
            alike = [it for it in others if it.name.casefold() == part.casefold()]
        except (OSError, ValueError):
            alike = []
        found = alike[0] if len(alike) == 1 else found / part
    return found


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UnusableInput(f"cannot read {path}: {error.strerror}{_near(path)}") from error
    except ValueError as error:
        raise UnusableInput(f"{str(path)!r} cannot be the name of a file") from error
    if len(data) > limit:
        raise UnusableInput(f"{path} is over the limit of {limit >> 20} MB for such a file")
    return data


def _near(path: Path) -> str:
    try:
        return "" if path.exists() else hint(path.name, (it.name for it in path.parent.iterdir()))
    except OSError:
        return ""


def decoded(path: Path, data: bytes) -> str:
    if data.startswith(_OLD_EXCEL):
        raise UnusableInput(f"{path} is an old or locked Office file; save it as .xlsx or as text")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", re.sub("\r+\n?", "\n", text)).rstrip("\x1a")
    raise UnusableInput(f"{path} is not a text file; save it as UTF-8")


def _encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    for encoding, high_bytes in (("utf-16-le", data[1:16:2]), ("utf-16-be", data[0:16:2])):
        if high_bytes and not any(high_bytes):
            return (encoding,)
    return ("utf-8-sig", "cp1252")
