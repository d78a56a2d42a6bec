"""The pieces that the series leaves alone: aircraft, helicopters, downed pilots and refugees."""

from collections.abc import Iterable, Sequence

from .. import components as c
from ..components import Kind
from ..field import Field, per_roster

AIRCRAFT, HELICOPTER, PILOT, REFUGEE = "aircraft", "helicopter", "pilot", "refugee"
"""The `type` of each."""


@per_roster
def of_type(t: Field, type: str) -> Sequence[str]:
    """Wherever they are."""
    others = (id for id, it in t.counters.items() if it.kind is Kind.OTHER)
    return sorted(id for id in others if t.get(c.TYPE, id) == type)


def on_map(t: Field, type: str) -> list[str]:
    return list(filter(t.on_map, of_type(t, type)))


def in_hex(t: Field, type: str, hex: str) -> list[str]:
    return [id for id in of_type(t, type) if t.place(id) == hex]


def occupants(t: Field, hexes: Iterable[str]) -> list[str]:
    """The units in these hexes, and the helicopters, which 29.9 makes units too."""
    return [id for hex in hexes for id in (*t.units(hex), *in_hex(t, HELICOPTER, hex))]


def forces_of(t: Field, side: str) -> list[str]:
    """A side's units on the map, and the helicopters that are based there."""
    return [*t.units_of(side), *(id for id in on_map(t, HELICOPTER) if t.side(id) == side)]
