"""How the core is compiled, and where it is kept. docs/commands.md tells users."""

import os
import stat
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
import structlog
from numba.core import event

P = ParamSpec("P")
R = TypeVar("R")

_CACHED = "compiling the core, which later runs will find in numba's cache"
_UNCACHED = "compiling the core, as every run must until NUMBA_CACHE_DIR names a writable folder"


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains the one long pause. Numba raises this event only when its cache misses."""

    def __init__(self) -> None:
        self.due: dict[object, str] = {}
        """For each of our functions, what to say."""
        self._told = False

    def on_start(self, started: Any) -> None:
        notice = self.due.get(started.data["dispatcher"].py_func)
        # Unconfigured, structlog would print into a Python caller's output.
        if notice and not self._told and structlog.is_configured():
            self._told = True
            structlog.get_logger().warning(notice)

    def on_end(self, _: Any) -> None:
        pass


_notice = _Notice()
event.register("numba:compile", _notice)


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """`numba.njit`, cached on disk where there is somewhere to write, and keeping its types."""
    cached = _cached(function, numba.config.CACHE_DIR)
    if not cached and (folder := _private_folder()):
        cached = _cached(function, str(folder))
    _notice.due[function] = _CACHED if cached else _UNCACHED
    return cast("Callable[P, R]", cached or numba.njit(function))


def _cached(function: Callable[..., object], folder: str) -> Any:
    """Numba tries this folder, then the source's own, then the user's cache. None if all fail."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
    try:
        return numba.njit(cache=True)(function)
    except RuntimeError:
        return None
    finally:
        numba.config.CACHE_DIR = usual


def _private_folder() -> Path | None:
    """For an account with no home. The cache holds code, so nobody else may write to it."""
    if sys.platform == "win32":  # Every account there has a folder for caches.
        return None
    with suppress(OSError):
        folder = Path(tempfile.gettempdir(), f"hexledger-numba-{os.getuid()}")
        folder.mkdir(0o700, exist_ok=True)
        found = folder.lstat()
        if stat.S_ISDIR(found.st_mode) and found.st_uid == os.getuid() and not found.st_mode & 0o77:
            return folder
    return None
