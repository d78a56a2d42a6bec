"""What is on the table before play. The first event embeds it, so a log needs no other file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import frozen

Scalar = str | int | bool | None
Cells = Mapping[str, Mapping[str, str]]
"""A chart: row heading, then column heading, then the cell's text."""

GAME = ""
"""The subject of a trait that belongs to the game as a whole."""
NEUTRAL = "neutral"
"""The side of a piece that is nobody's, such as a wind chit."""


def owned(side: str, name: str) -> str:
    """The subject for something of a side's that is no piece, such as a formation."""
    return f"{side}:{name}"


def hexside(first: str, second: str) -> str:
    """The subject for the side between two hexes."""
    return f"{first}|{second}" if first < second else f"{second}|{first}"


class Hex(NamedTuple):
    id: str
    terrain: str
    elevation: int = 0
    features: tuple[str, ...] = ()
    country: str = ""
    name: str = ""


class Hexside(NamedTuple):
    """One feature on the side between two hexes."""

    first: str
    second: str
    feature: str
    name: str = ""


class TraitSpec(NamedTuple):
    """Enough about a trait to show it without the game's code."""

    on: str
    """piece, hex, hexside, formation or game."""
    role: str
    """printed (a counter value), status (a marker), bookkeeping, or secret from the other side."""
    default: Scalar


@frozen(eq=True, unsafe_hash=False)
class Setup:
    game: str
    scenario: str
    title: str
    sides: tuple[str, ...]
    grid: Mapping[str, Any]
    hexes: tuple[Hex, ...]
    hexsides: tuple[Hexside, ...]
    charts: Mapping[str, Cells]
    rules: Mapping[str, int]
    """The scenario's own figures, such as its last turn."""
    traits: Mapping[str, TraitSpec]
    start: Mapping[str, Mapping[str, Scalar]]
    """Opening values by trait, then subject. Pieces bring their own."""
    provenance: Mapping[str, str]
    """By part (`map`, `pieces`, `charts/combat`), or by one row of it (`map/E2430`)."""
    credit: str = ""

    def source_of(self, *part: str) -> str:
        """The provenance of a part, from the narrowest entry that covers it."""
        for length in range(len(part), 0, -1):
            if found := self.provenance.get("/".join(part[:length])):
                return found
        return "owner"


def setup_from(plain: Mapping[str, Any]) -> Setup:
    """Rebuild a setup from maps and sequences."""
    typed = {
        "sides": tuple(plain["sides"]),
        "hexes": tuple(Hex(*row[:3], tuple(row[3]), *row[4:]) for row in plain["hexes"]),  # type: ignore[call-arg]
        "hexsides": tuple(Hexside(*row) for row in plain["hexsides"]),
        "traits": {name: TraitSpec(*spec) for name, spec in plain["traits"].items()},
    }
    return Setup(**{**plain, **typed})
