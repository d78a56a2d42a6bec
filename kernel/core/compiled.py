"""How the core is compiled."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numba
import structlog
from numba.core import event

P = ParamSpec("P")
R = TypeVar("R")


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains the one long pause. Numba raises this event only when its cache misses."""

    told = False

    def on_start(self, started: Any) -> None:
        is_ours = started.data["dispatcher"].py_func.__module__.startswith(__package__)
        # Unconfigured, structlog would print into a Python caller's output.
        if is_ours and not self.told and structlog.is_configured():
            self.told = True
            structlog.get_logger().warning("compiling the core, for this first run only")

    def on_end(self, _: Any) -> None:
        pass


event.register("numba:compile", _Notice())


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """`numba.njit`, cached on disk where there is somewhere to write, and keeping its types."""
    try:
        return cast("Callable[P, R]", numba.njit(cache=True)(function))
    except RuntimeError:  # Numba found no folder that it may write to.
        return cast("Callable[P, R]", numba.njit(function))
