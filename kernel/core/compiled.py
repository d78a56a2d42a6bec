"""How the core is compiled."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
R = TypeVar("R")


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """`numba.njit`, cached on disk where there is somewhere to write, and keeping its types."""
    try:
        return cast("Callable[P, R]", numba.njit(cache=True)(function))
    except RuntimeError:  # Numba found no folder that it may write to.
        return cast("Callable[P, R]", numba.njit(function))
