"""A sight line, as any game reports it."""

from fractions import Fraction

from attrs import frozen

from .rulings import Working
from .table import Table


@frozen
class Station:
    """A hex or a hexside on the line, for drawing its profile. Heights are in the map's unit."""

    place: str
    ground: Fraction
    top: Fraction | None
    """Of whatever stands there, or else the ground. None is without limit."""
    line: Fraction
    """How high that may be without blocking."""
    what: str = ""
    blocks: bool = False


@frozen
class Sight:
    range: int
    blocked_by: tuple[str, ...]
    """Hexes, the nearest first. A line that is only too long has none."""
    rule: str
    """The rule by which it is blocked, or nothing if it is clear."""
    reason: str
    """The ruling, as a clause that a refusal can use."""
    working: Working
    profile: tuple[Station, ...]
    """From the viewer's hex to the target's, both included."""

    @property
    def clear(self) -> bool:
        return not self.rule


def hex_of(t: Table, end: str) -> str:
    """Where one end of a line is, given as a hex or as a piece on the map."""
    return end if end in t.atlas else t.place(end)


def figure(height: Fraction) -> int | str:
    """A height for a step of working: exact, as `66 2/3` is."""
    if height.denominator == 1:
        return int(height)
    whole, part = divmod(abs(height), 1)
    return f"{'-' if height < 0 else ''}{f'{whole} ' if whole else ''}{part}"
