"""What people run: the command line, audit, transcripts, tables and the learning environment."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .rl.environment import Environment
    from .tables.arrow import to_arrow

__all__ = ["Environment", "to_arrow"]

_HOMES = {"Environment": ".rl.environment", "to_arrow": ".tables.arrow"}


def __getattr__(name: str) -> Any:
    """Each needs a heavy library, and every command passes through this package."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
