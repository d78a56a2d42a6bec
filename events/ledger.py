"""Writing a ledger: one writer at a time, and each batch whole or not at all."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from itertools import chain, count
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
        self._encoder = codec.Encoder()
        self._where: str
        self._inode: int
        self._file: FileIO
        self._held = ExitStack()

    @classmethod
    def create(
        cls,
        path: PathLike,
        batches: Iterable[Sequence[Event] | bytes],
        *,
        force: bool = False,
        durable: bool = True,
        private: bool = False,
    ) -> Self:
        """Start a log. It takes its name only once these batches are on disk."""
        ledger = cls(Path(path), durable=durable)
        with ledger._opening():
            ledger.path.parent.mkdir(parents=True, exist_ok=True)
            ledger._lock()
            refuse_to_replace(ledger.path, force=force)
            with replacing(ledger.path) as draft, draft.open("wb") as file:
                if private:
                    draft.chmod(0o600)
                file.write(header())
                for batch in batches:
                    data = frame(ledger._body(batch), ledger.head)
                    file.write(data)
                    ledger.head = data[-HASH_SIZE:]
                if ledger.head == FIRST_HASH:
                    raise ValueError("a log starts with at least one batch")
                ledger._end = file.tell()
                file.flush()
                os.fsync(file.fileno())
            _sync_folder(ledger.path.parent)
            ledger._take_up()
        return ledger

    @classmethod
    def open(
        cls,
        path: PathLike,
        *,
        durable: bool = True,
        read: Callable[[Reader], list[Event]] = lambda it: [*chain.from_iterable(it)],
    ) -> tuple[Self, list[Event]]:
        """Verify a log and return it with its events, having set aside any torn tail.

        `read` makes the one pass over it, for a caller that needs to know its batches.
        """
        ledger = cls(Path(path), durable=durable)
        with ledger._opening():
            ledger.path.stat()  # So that no lock is made for a mistyped name.
            ledger._lock()
            events = read(reader := Reader(ledger.path))
            if not events:
                raise UnusableInput(f"{ledger.path} holds no game")
            ledger._take_up()
            ledger.head, ledger._end = reader.head, reader.end
            ledger._encoder = codec.Encoder(reader.decoder)
            if reader.torn:
                ledger._set_tail_aside()
        return ledger, events

    def append(self, events: Sequence[Event]) -> bytes:
        """Add one batch, and return its body. If this raises, the log is as it was."""
        try:
            data = frame(body := self._body(events), self.head)
            self._check_as_left()
            self._write(data)
        except BaseException as error:
            self._encoder.restart()
            if isinstance(error, OSError):
                raise self._unwritable(error) from error
            raise
        self.head = data[-HASH_SIZE:]
        self._end += len(data)
        return body

    def adopt(self, bodies: Iterable[bytes], read: codec.Decoder) -> None:
        """Add batches that another writer encoded, all or none. `read` has decoded up to them."""
        head = self.head
        try:
            self._check_as_left()
            self._file.seek(0)
            with replacing(Path(self._where)) as draft, draft.open("wb") as file:
                file.write(self._file.readall())
                for body in bodies:
                    file.write(data := frame(body, head))
                    head = data[-HASH_SIZE:]
                end = file.tell()
                file.flush()
                os.fsync(file.fileno())
                self._file.close()  # Windows cannot replace an open file.
            _sync_folder(Path(self._where).parent)
            self._take_up()
        except OSError as error:
            raise self._unwritable(error) from error
        self.head, self._end, self._encoder = head, end, codec.Encoder(read)

    def close(self) -> None:
        with self._held:
            if not self.durable and not self._file.closed:
                try:
                    os.fsync(self._file.fileno())
                except OSError as error:
                    raise self._unwritable(error) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _body(self, batch: Sequence[Event] | bytes) -> bytes:
        if isinstance(batch, bytes):
            body = batch
            self._encoder.restart()  # It has not seen what this adds to the tables.
        else:
            body = self._encoder.encode(batch)
        if len(body) > MAX_BODY:
            raise UnusableInput(f"a batch of {len(body):,} bytes is over the limit of {MAX_BODY:,}")
        return body

    def _take_up(self) -> None:
        self._where = str(self.path.resolve())
        self._file = self._held.enter_context(FileIO(self._where, "r+"))
        self._inode = os.fstat(self._file.fileno()).st_ino

    def _check_as_left(self) -> None:
        if not self._is_as_left():
            raise Conflict(f"{self.path} was changed by something else; open it again")

    def _is_as_left(self) -> bool:
        """An editor or a sync tool may put a new file under the name, and leave us the old one."""
        try:
            found = os.stat(self._where)  # noqa: PTH116 - Path.stat would slow every batch.
        except FileNotFoundError:
            return False
        self._file.seek(self._end - HASH_SIZE)
        return found.st_ino == self._inode and self._file.read(HASH_SIZE + 1) == self.head

    def _write(self, data: bytes) -> None:
        file = self._file
        try:
            written = file.write(data)
            while written < len(data):
                written += file.write(data[written:])
            if self.durable:
                os.fsync(file.fileno())
        except BaseException:
            with suppress(OSError):
                file.truncate(self._end)
            raise

    def _lock(self) -> None:
        # Beside the log and not on it, because a Windows lock would shut out readers too.
        name = Path(f"{self.path.resolve()}.lock")
        try:
            self._held.enter_context(FileLock(name, timeout=0, thread_local=False))
        except Timeout:
            raise Conflict(f"{self.path} is open in another writer") from None
        self._held.callback(_remove_lock, name)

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


def _remove_lock(name: Path) -> None:
    """Called while the lock is still held: filelock retries if it wins a file with no name.

    Windows refuses this, and there filelock removes the file itself.
    """
    with suppress(OSError):
        name.unlink()


def _sync_folder(folder: Path) -> None:
    """Make a new name durable. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
