"""Case 12.1: who is due, where they may come on, and what that costs."""

from collections.abc import Iterator

from ...rules import Impossible, Objections, Refused
from . import components as c
from .components import Box, Figure, Force
from .costs import CONGESTED, surcharge
from .exclusives import Terms
from .front import Front


def due(t: Front) -> list[str]:
    """12.13: the Phasing Player's reinforcements that must come on now, if they can."""
    waiting = t.friends(t.phasing, Box.REINFORCEMENTS) if t.is_initial else ()
    return [id for id in waiting if t.get(c.ARRIVES, id) <= t.turn]


def against_gate(t: Front, hex: str) -> Objections:
    side = t.phasing
    entries = t.exclusive.entries(t, side)
    if t.holds(side.enemy, hex):
        yield Impossible("12.14", f"the enemy holds {hex}")
    if hex not in entries.hexes:
        reason = f"{side.label} units enter {entries.words}, so not in {hex}"
        yield Refused(entries.rule if t.ground.is_gate(hex) else "5.42", reason)
    if t.get(c.EXITED_BY, hex) is side.enemy:
        yield Refused("12.15", f"an enemy unit has left the map from {hex}")


def open_gates(t: Front, only: str = "") -> list[str]:
    """Where the Phasing Player may come on. `only` is the one hex that a column is held to."""
    hexes = [it for it in t.exclusive.entries(t, t.phasing).hexes if not only or it == only]
    enemy = t.phasing.enemy
    return [it for it in hexes if not t.holds(enemy, it) and t.get(c.EXITED_BY, it) is not enemy]


def entry_prices(t: Front, force: Force, terms: Terms, hex: str) -> Iterator[Figure]:
    """12.1: each unit starts further back than the last."""
    ahead, tariff = t.get(c.ENTERED, hex), t.tariff[force.side]
    is_autobahn = t.ground.has_autobahn(hex)
    cost = tariff["road"] + ahead * (tariff["autobahn"] if is_autobahn else CONGESTED)
    way = "Autobahn" if is_autobahn else "road"
    yield Figure("12.1", f"{hex} by {way}, as unit {ahead + 1} of its column", cost)
    if force.is_flipped:
        yield Figure("5.12", f"{hex} on the FP side", surcharge(is_autobahn))
    if hex in terms.tolls:
        yield terms.tolls[hex]
