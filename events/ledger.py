"""Writing a ledger: one writer at a time, and each batch whole or not at all."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Self

import structlog
from filelock import FileLock, Timeout

from . import codec
from .errors import Conflict, UnusableInput
from .frames import FIRST_HASH, HASH_SIZE, MAX_BODY, frame, header
from .reader import PathLike, Reader
from .vocabulary import Event

log = structlog.get_logger()


class Ledger:
    """An open log, locked against other writers until it is closed."""

    def __init__(self, path: Path, *, durable: bool) -> None:
        self.path = path
        self.durable = durable
        """Whether each batch is synced before `append` returns, and not only on closing."""
        self.head = FIRST_HASH
        self._end = 0
        self._file: FileIO
        self._held = ExitStack()

    @classmethod
    def create(
        cls,
        path: PathLike,
        batches: Iterable[Sequence[Event]],
        *,
        force: bool = False,
        durable: bool = True,
    ) -> Self:
        """Start a log. It takes its name only once these batches are on disk."""
        ledger = cls(Path(path), durable=durable)
        with ledger._opening():
            ledger.path.parent.mkdir(parents=True, exist_ok=True)
            ledger._lock()
            refuse_to_replace(ledger.path, force=force)
            with replacing(ledger.path) as draft, draft.open("wb") as file:
                file.write(header())
                for batch in batches:
                    data = ledger._framed(batch)
                    file.write(data)
                    ledger.head = data[-HASH_SIZE:]
                ledger._end = file.tell()
                file.flush()
                os.fsync(file.fileno())
            _sync_folder(ledger.path.parent)
            ledger._file = ledger._held.enter_context(FileIO(ledger.path, "r+"))
        return ledger

    @classmethod
    def open(cls, path: PathLike, *, durable: bool = True) -> tuple[Self, list[Event]]:
        """Verify a log and return it with its events, having set aside any torn tail."""
        ledger = cls(Path(path), durable=durable)
        with ledger._opening():
            ledger.path.stat()  # So that no lock is made for a mistyped name.
            ledger._lock()
            reader = Reader(ledger.path)
            events = [event for batch in reader for event in batch]
            if not events:
                raise UnusableInput(f"{ledger.path} holds no game")
            ledger._file = ledger._held.enter_context(FileIO(ledger.path, "r+"))
            ledger.head, ledger._end = reader.head, reader.end
            if reader.torn:
                ledger._set_tail_aside()
        return ledger, events

    def append(self, events: Sequence[Event]) -> None:
        """Add one batch. If this raises, the log is as it was."""
        data = self._framed(events)
        file = self._file
        try:
            file.seek(self._end - HASH_SIZE)
            if file.read(HASH_SIZE + 1) != self.head:
                raise Conflict(f"{self.path} was changed by something else; open it again")
            written = 0
            while written < len(data):
                written += file.write(data[written:])
            if self.durable:
                os.fsync(file.fileno())
        except (OSError, KeyboardInterrupt) as error:
            with suppress(OSError):
                file.truncate(self._end)
            if isinstance(error, OSError):
                raise self._unwritable(error) from error
            raise
        self.head = data[-HASH_SIZE:]
        self._end += len(data)

    def close(self) -> None:
        with self._held:
            if not self.durable and not self._file.closed:
                os.fsync(self._file.fileno())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _framed(self, events: Sequence[Event]) -> bytes:
        body = codec.encode(events)
        if len(body) > MAX_BODY:
            raise UnusableInput(f"a batch of {len(body):,} bytes is over the limit of {MAX_BODY:,}")
        return frame(body, self.head)

    def _lock(self) -> None:
        # Beside the log and not on it, because a Windows lock would shut out readers too.
        lock = FileLock(f"{self.path.resolve()}.lock", timeout=0, thread_local=False)
        try:
            self._held.enter_context(lock)
        except Timeout:
            raise Conflict(f"{self.path} is open in another writer") from None

    def _set_tail_aside(self) -> None:
        self._file.seek(self._end)
        tail = self._file.readall()
        names = (Path(f"{self.path}.torn-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with aside.open("xb") as file:
            file.write(tail)
            file.flush()
            os.fsync(file.fileno())
        _sync_folder(aside.parent)
        self._file.truncate(self._end)
        os.fsync(self._file.fileno())
        log.warning("torn tail set aside", log=str(self.path), bytes=len(tail), kept_in=str(aside))

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._held.close()
            if isinstance(error, OSError):
                raise self._unwritable(error) from error
            raise

    def _unwritable(self, error: OSError) -> UnusableInput:
        return UnusableInput(f"cannot write to {self.path}: {error.strerror}")


def refuse_to_replace(path: Path, *, force: bool) -> None:
    if path.is_dir():
        raise UnusableInput(f"{path} is a folder; name a file")
    if path.exists() and not force:
        raise UnusableInput(f"{path} exists already; choose another name, or use --force")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` only if nothing goes wrong."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Make a new name durable. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
