"""The ZIP archive of a save, a log or a module, and the envelope round a game's text."""

import lzma
import zlib
from binascii import Error as NotHex
from binascii import unhexlify
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from ...events.errors import UnusableInput
from . import limits
from .limits import MB

GAME = "savedGame"
BUILD_FILES = ("buildFile.xml", "buildFile")
XOR, XZ, PLAIN = "xor", "xz", "plain"

_MARKS = {XOR: b"!VCSK", XZ: b"\xfd7zXZ\x00"}
_PRERELEASE_MARKS = (b"VOBS", b"!VOBS", b"!VOXZ", b"!VCSZ")
_XZ_MEMORY = 256 * MB
_ENCRYPTED = 1
DAMAGE = (BadZipFile, EOFError, zlib.error, lzma.LZMAError, NotImplementedError, UnicodeError)


@contextmanager
def opened(path: Path) -> Iterator[ZipFile]:
    with open_zip(path) as archive, blaming(path):
        yield archive


def open_zip(path: Path) -> ZipFile:
    with blaming(path):
        with path.open("rb") as file:
            if file.read(2) != b"PK":
                raise UnusableInput("it is not a VASSAL file, as those are ZIP archives")
        return ZipFile(path)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Put the file's name to any complaint."""
    try:
        yield
    except OSError as error:
        raise UnusableInput(f"cannot read {path}: {error.strerror or error}") from None
    except DAMAGE:
        raise UnusableInput(f"cannot import {path}: it is cut short or damaged") from None
    except UnusableInput as error:
        raise UnusableInput(f"cannot import {path}: {error}") from None


def member(archive: ZipFile, *names: str) -> ZipInfo | None:
    """The first of these that the archive has."""
    for name in names:
        try:
            found = archive.getinfo(name)
        except KeyError:
            continue
        # zipfile bounds what it expands at one go for these two methods only.
        if found.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or found.flag_bits & _ENCRYPTED:
            raise UnusableInput("it is encrypted, or packed in a way that VASSAL never uses")
        return found
    return None


def content(archive: ZipFile, found: ZipInfo) -> bytes:
    """No more than the size that the member declares, which the caller has checked."""
    with archive.open(found) as file:
        return file.read(found.file_size + 1)


def xml_member(archive: ZipFile, *names: str) -> Element | None:
    if not (found := member(archive, *names)):
        return None
    limits.check(found.file_size / MB, limits.XML_MB, "MB of XML")
    return parse_xml(content(archive, found), found.filename)


def parse_xml(data: bytes, name: str) -> Element:
    limits.check(data.count(b"<"), limits.XML_TAGS, "XML tags")
    try:
        return fromstring(data)
    except DefusedXmlException:
        raise UnusableInput(f"its {name} declares XML entities, which are not read") from None
    except (ParseError, LookupError, ValueError) as error:
        raise UnusableInput(f"its {name} is not valid XML ({error})") from None


def envelope(archive: ZipFile) -> str:
    with archive.open(_game(archive)) as file:
        start = file.read(8)
    if start.startswith(_PRERELEASE_MARKS):
        raise UnusableInput("a pre-release of VASSAL 3.8 wrote it; save it again with a release")
    return next((name for name, mark in _MARKS.items() if start.startswith(mark)), PLAIN)


def game_text(archive: ZipFile) -> Iterator[bytes]:
    """The command text, a megabyte at a time."""
    kind, found = envelope(archive), _game(archive)
    declared = found.file_size / 2 if kind == XOR else found.file_size
    limits.check(declared // MB, limits.TEXT_MB, "MB of game text")
    with archive.open(found) as file:
        chunks: Iterable[bytes] = iter(partial(file.read, MB), b"")
        if kind == XOR:
            file.read(len(_MARKS[XOR]))
            chunks = _unmasked(chunks)
        size = 0
        for chunk in _expanded(chunks) if kind == XZ else chunks:
            size += len(chunk)
            limits.check(size / MB, limits.TEXT_MB, "MB of game text")
            yield chunk


def _game(archive: ZipFile) -> ZipInfo:
    if found := member(archive, GAME):
        return found
    if member(archive, *BUILD_FILES):
        raise UnusableInput("it is a module; name a .vlog or .vsav, and give this with --module")
    raise UnusableInput(f"it is not a VASSAL save or log, as it holds no {GAME}")


def _unmasked(digits: Iterable[bytes]) -> Iterator[bytes]:
    chunks = map(unhexlify, digits)
    try:
        if first := next(chunks, b""):
            table = bytes(byte ^ first[0] for byte in range(256))
            yield from (chunk.translate(table) for chunk in chain([first[1:]], chunks))
    except NotHex:
        raise UnusableInput(f"its {GAME} is cut short or damaged") from None


def _expanded(chunks: Iterable[bytes]) -> Iterator[bytes]:
    stream = lzma.LZMADecompressor(lzma.FORMAT_XZ, _XZ_MEMORY)
    for chunk in chunks:
        yield stream.decompress(chunk, MB)
        while not (stream.needs_input or stream.eof):
            yield stream.decompress(b"", MB)
        if stream.eof:
            return
    raise EOFError
