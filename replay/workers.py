"""One task for each of many games: in this process, over a pool of them, or on a Dask cluster.

Results come back in the order of the tasks, and only a few tasks are out at once. So what is
made of them does not depend on the workers, and memory does not grow with their number.
"""

import logging
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from multiprocessing import get_context, parent_process
from typing import Any, Protocol, TypeVar

import structlog
from attrs import frozen

from ..events.errors import HexledgerError, UnusableInput

T = TypeVar("T")
R = TypeVar("R")

_AHEAD = 4
"""Tasks out for each worker, so that one long game does not leave the others idle."""
_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 61
_ONE_AT_A_TIME = threading.Lock()
"""A Dask worker may have threads, and the rules share caches that were not made for them."""


@frozen
class Failure:
    """Of one task. The rest go on."""

    reason: str
    unusable: bool = False
    """The input was at fault from the start, and not damaged or caught by a bug."""


class _Backend(Protocol):
    @property
    def width(self) -> int: ...

    def start(self, task: Callable[[Any], Any], item: Any) -> Callable[[], Any]:
        """Returns the way to wait for the result."""

    def close(self) -> None: ...


@frozen
class Workers:
    _backend: _Backend | None = None

    def map(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R | Failure]]:
        """Each item with its result. An `OSError`, such as a full disk, stops everything.

        A task may be run twice, if its worker dies.
        """
        if self._backend is None:
            yield from ((item, _attempt(task, item)) for item in items)
            return
        out: deque[tuple[T, Callable[[], Any]]] = deque()
        for item in items:
            out.append((item, self._backend.start(task, item)))
            if len(out) >= _AHEAD * self._backend.width:
                first, wait = out.popleft()
                yield first, wait()
        while out:
            first, wait = out.popleft()
            yield first, wait()


@contextmanager
def hire(jobs: int | None, scheduler: str | None, most: int) -> Iterator[Workers]:
    """Dask's workers, or `jobs` processes, or one for each core up to the `most` that pay."""
    if scheduler and jobs:
        raise UnusableInput("--jobs is for this machine and --scheduler for a cluster; give one")
    jobs = jobs or min(_cores(), most)
    if not scheduler and jobs <= 1:
        yield Workers()
        return
    backend: _Backend = _Cluster(scheduler) if scheduler else _Pool(jobs)
    with closing(backend):
        yield Workers(backend)


class _Pool:
    def __init__(self, width: int) -> None:
        self.width = width
        self._pool = _processes(width)

    def start(self, task: Callable[[Any], Any], item: Any) -> Callable[[], Any]:
        try:
            future = self._pool.submit(_work, task, item)
        except BrokenExecutor:
            self.close()
            self._pool = _processes(self.width)
            future = self._pool.submit(_work, task, item)
        return lambda: self._result(future, task, item)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _result(self, future: Future[Any], task: Callable[[Any], Any], item: Any) -> Any:
        try:
            return future.result()
        except BrokenExecutor:
            pass  # One death fails every task that was out. Alone, only the guilty one fails.
        with _processes(1) as alone:
            try:
                return alone.submit(_work, task, item).result()
            except BrokenExecutor:
                return Failure("the process that ran it died, twice")


class _Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            needs = "--scheduler needs Dask: pip install 'hexledger[cluster]'"
            raise UnusableInput(needs) from error
        self._address = address
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise UnusableInput(f"no Dask scheduler answers at {address}: {error}") from error
        self._started = 0
        self.width = self._count()
        if not self._client.nthreads():
            structlog.get_logger().warning("waiting for a Dask worker", scheduler=address)

    def start(self, task: Callable[[Any], Any], item: Any) -> Callable[[], Any]:
        self._started += 1
        try:
            if self._started % (_AHEAD * self.width) == 0:  # Workers come and go.
                self.width = self._count()
            future = self._client.submit(_work, task, item, pure=False)
        except Exception as error:
            raise self._lost() from error
        return lambda: self._result(future)

    def close(self) -> None:
        self._client.close()

    def _count(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    def _result(self, future: Any) -> Any:
        try:
            return future.result()
        except self._dask.KilledWorker:
            return Failure("every worker that ran it died")
        except Exception as error:
            if future.status == "error":
                raise
            raise self._lost() from error

    def _lost(self) -> UnusableInput:
        return UnusableInput(f"the Dask scheduler at {self._address} is gone; run again to resume")


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # A container may be given fewer than the machine has.
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _processes(count: int) -> ProcessPoolExecutor:
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    return ProcessPoolExecutor(count, get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _work(task: Callable[[T], R], item: T) -> R | Failure:
    """In another process, whose diagnostics must stay out of the results."""
    if not structlog.is_configured():
        structlog.configure(
            wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING),
            logger_factory=structlog.PrintLoggerFactory(sys.stderr),
        )
    with _ONE_AT_A_TIME:
        return _attempt(task, item)


def _attempt(task: Callable[[T], R], item: T) -> R | Failure:
    try:
        return task(item)
    except OSError:
        raise
    except HexledgerError as error:
        return Failure(str(error), isinstance(error, UnusableInput))
    except Exception as error:  # noqa: BLE001 - A bug that one game finds must not end the run.
        structlog.get_logger().debug("a task failed", exc_info=True)
        return Failure(f"{type(error).__name__}: {error}")
