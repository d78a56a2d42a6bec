"""A sight line, as any game reports it."""

from fractions import Fraction

from attrs import frozen

from .rulings import Working


@frozen
class Station:
    """A hex on the line, for drawing its profile. Heights are in the map's own unit."""

    hex: str
    along: Fraction
    """From 0 at the viewer to 1 at the target."""
    ground: int
    top: Fraction
    """Of whatever stands there, or else the ground."""
    line: Fraction
    """How high that may be without blocking."""
    what: str = ""


@frozen
class Sight:
    clear: bool
    range: int
    blocked_by: tuple[str, ...]
    working: Working
    profile: tuple[Station, ...]
    """From the viewer's hex to the target's, both included."""
