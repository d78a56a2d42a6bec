"""Reading a ledger, one verified batch at a time. A reader never repairs."""

import os
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from . import codec
from .errors import Conflict, Damage, UnusableInput
from .frames import FIRST_HASH, HASH_SIZE, HEADER_SIZE, MAGIC, MAX_BODY, PREFIX, check_header
from .vocabulary import Event

PathLike = str | os.PathLike[str]
_PREFIX_SIZE = PREFIX.size


def read(path: PathLike) -> Iterator[Event]:
    """Yield a log's events in order, each batch verified before any of it is seen.

    Raises `Damage` on reaching a bad batch. A batch cut short at the end of the file was never
    acknowledged, and is left out.
    """
    return chain.from_iterable(Reader(path))


def is_log(path: Path) -> bool:
    """Whether a file is meant as a ledger, however damaged."""
    if path.suffix.lower() == ".hxl":
        return True
    try:
        with path.open("rb") as file:
            return file.read(4) == MAGIC[:4]
    except OSError:
        return False


class Reader:
    """Iterates a log's batches. Its attributes describe what the latest pass has read so far."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._begin()

    def _begin(self) -> None:
        self.decoder = codec.Decoder()
        self.head = self.previous = FIRST_HASH
        self.body = b""
        """Of the latest batch, as stored. `previous` is the head before it."""
        self.batches = 0
        self.events = 0
        self.end = 0
        """The offset just past the last whole batch."""
        self.torn = 0
        """How many bytes follow it. Known when the pass is over."""

    def __iter__(self) -> Iterator[list[Event]]:
        self._begin()
        try:
            with self.path.open("rb") as file:
                header = file.read(HEADER_SIZE)
                check_header(header, str(self.path))
                if len(header) == HEADER_SIZE:
                    self.end = HEADER_SIZE
                    yield from self._batches(file)
                self.torn = file.tell() - self.end
        except OSError as error:
            raise UnusableInput(f"cannot read {self.path}: {error.strerror}") from error

    def more(self) -> Iterator[list[Event]]:
        """The batches that have been added since the last pass ended."""
        try:
            with self.path.open("rb") as file:
                file.seek(self.end - HASH_SIZE)
                if file.read(HASH_SIZE) != self.head:
                    raise Conflict(f"{self.path} was replaced while it was being read")
                yield from self._batches(file)
                self.torn = file.tell() - self.end
        except OSError as error:
            raise UnusableInput(f"cannot read {self.path}: {error.strerror}") from error

    def _batches(self, file: BinaryIO) -> Iterator[list[Event]]:
        take, decode = file.read, self.decoder.decode
        while len(prefix := take(_PREFIX_SIZE)) == _PREFIX_SIZE:
            length, checksum = PREFIX.unpack(prefix)
            if crc32(prefix[:4]) != checksum or length > MAX_BODY:
                if not any(prefix) and _only_zeros_left(file):
                    return  # A power cut can leave a file longer than what reached the disk.
                raise self._damage(_PREFIX_SIZE, "its length fails its checksum")
            body, stored = take(length), take(HASH_SIZE)
            size = _PREFIX_SIZE + length + HASH_SIZE
            if sha256(self.head + body).digest() != stored:
                if len(stored) < HASH_SIZE:
                    return
                raise self._damage(size, "its contents do not match their hash")
            try:
                events = decode(body)
            except codec.MALFORMED as error:
                raise self._damage(size, "it does not hold events") from error
            self.previous, self.head, self.body = self.head, stored, body
            self.batches += 1
            self.events += len(events)
            self.end += size
            yield events

    def _damage(self, size: int, what: str) -> Damage:
        return Damage(
            f"{self.path} is damaged in batch {self.batches}, bytes {self.end} to "
            f"{self.end + size - 1}, from event {self.events}: {what}"
        )


def _only_zeros_left(file: BinaryIO) -> bool:
    return not any(any(block) for block in iter(partial(file.read, 1 << 16), b""))
