"""Files and folders, on this machine or at any fsspec URL. fsspec is loaded only for a URL."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from attrs import frozen

from ..events.errors import HexledgerError, UnusableInput
from ..events.reader import PathLike

_URL = re.compile(r"([a-z][a-z0-9+.-]*::)*[a-z][a-z0-9+.-]+://", re.IGNORECASE)


@frozen
class Location:
    typed: str
    """As the user wrote it."""
    base: str = ""
    """What a path is relative to, as a worker may stand elsewhere. Empty for a URL."""

    @classmethod
    def of(cls, where: PathLike) -> Self:
        text = os.fspath(where)
        if not _URL.match(text):
            return cls(str(Path(text)), str(Path.cwd()))
        location = cls(text.rstrip("/") if text.partition("://")[2].strip("/") else text)
        try:
            location.exists()
        except Exception as error:  # Each backend has errors of its own.
            raise UnusableInput(f"cannot use {text}: {error}") from error
        return location

    def __str__(self) -> str:
        return self.typed

    def __truediv__(self, name: str) -> Self:
        if self.base:
            return type(self)(str(Path(self.typed, name)), self.base)
        return type(self)(f"{self.typed.removesuffix('/')}/{name}")

    @property
    def path(self) -> Path | None:
        """None for a URL."""
        if not self.base:
            return None
        return Path(self.typed) if self.base == str(Path.cwd()) else Path(self.base, self.typed)

    def exists(self) -> bool:
        return self.path.exists() if self.path else bool(self._call("exists"))

    def is_folder(self) -> bool:
        return self.path.is_dir() if self.path else bool(self._call("isdir"))

    def make_folder(self) -> None:
        if self.exists() and not self.is_folder():
            raise UnusableInput(f"{self} is a file; name a folder")
        if self.path:
            self.path.mkdir(parents=True, exist_ok=True)
        else:
            self._call("makedirs", exist_ok=True)

    def names(self) -> list[str]:
        """What a folder holds."""
        if self.path:
            return [it.name for it in self.path.iterdir()]
        return [it.rstrip("/").rpartition("/")[2] for it in self._call("ls", detail=False)]

    def remove(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)
        elif self.exists():
            self._call("rm_file")

    @contextmanager
    def reading(self) -> Iterator[Path]:
        """Yield the file itself, or a copy of it on this machine."""
        if self.path:
            yield self.path
            return
        with TemporaryDirectory() as folder:
            self._call("get_file", copy := str(Path(folder, "copy")))
            try:
                yield Path(copy)
            except HexledgerError as error:
                raise type(error)(str(error).replace(copy, self.typed)) from error

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yield a draft on this machine, which takes the file's place if nothing goes wrong.

        A draft's name is fixed, so writing the file again clears up after a killed process.
        """
        if self.path:
            draft = self.path.with_name(f".{self.path.name}.part")
            try:
                yield draft
                draft.replace(self.path)
            finally:
                draft.unlink(missing_ok=True)
            return
        system, name = self._remote()
        folder, slash, last = name.rpartition("/")
        with TemporaryDirectory() as here:
            yield (draft := Path(here, "draft"))
            system.makedirs(folder + slash, exist_ok=True)
            system.put_file(str(draft), sent := f"{folder}{slash}.{last}.part")
            system.mv(sent, name)

    def _remote(self) -> tuple[Any, str]:
        from fsspec.core import url_to_fs

        system, name = url_to_fs(self.typed)
        return system, name

    def _call(self, method: str, *arguments: str, **options: bool) -> Any:
        system, name = self._remote()
        return getattr(system, method)(name, *arguments, **options)


def find_logs(sources: Iterable[PathLike]) -> list[Location]:
    """The logs named, and those in the folders named, with game-9 before game-10."""
    logs: list[Location] = []
    for source in map(Location.of, sources):
        if source.is_folder():
            names = [it for it in source.names() if it.lower().endswith(".hxl")]
            if not names:
                raise UnusableInput(f"there is no .hxl file in {source}")
            logs += (source / name for name in sorted(names, key=lambda it: (len(it), it)))
        elif source.exists():
            logs.append(source)
        else:
            raise UnusableInput(f"cannot read {source}: No such file or directory")
    return logs
