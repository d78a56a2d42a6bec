"""Section 6: entering and leaving enemy Zones of Control."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...rules import Objections, Order, Refused, Working, listed
from . import components as c
from .components import Figure, Force
from .costs import SURCHARGE
from .front import Front

_BEST_TO_LEAVE = 3


def is_controlled(t: Front, force: Force, hex: str) -> bool:
    if not t.zone[force.side.enemy].cells[t.atlas.number[hex]]:
        return False
    return not force.lapsed or bool(t.controllers(force.side, hex, force.lapsed))


def is_engaged(t: Front, force: Force) -> bool:
    return force.is_on_map and is_controlled(t, force, force.start)


def controlled(t: Front, force: Force) -> NDArray[np.bool_]:
    """`is_controlled` for every hex."""
    mask: NDArray[np.bool_] = t.zone[force.side.enemy].array > 0
    for id in t.still_on_map(force.lapsed):
        for hex in t.atlas.neighbours[t.place(id)]:
            mask[t.atlas.number[hex]] = is_controlled(t, force, hex)
    return mask


def against_leaving(t: Front, force: Force) -> Objections:
    """5.22, 6.2: only a force that has spent nothing may leave a zone."""
    if force.spent and is_engaged(t, force):
        holders = listed(t.controllers(force.side, force.start, force.lapsed))
        reason = f"{force.start} is in the zone of {holders}, and {listed(force.ids)} must stay"
        yield Refused("6.2" if t.get(c.UNMOVED) else "5.22", reason)


def leaving_prices(t: Front, force: Force) -> Iterator[Figure]:
    yield Figure("6.21", "leaving an enemy zone", t.tariff[force.side]["leave-zone"])
    if force.is_flipped:
        surcharge = SURCHARGE if t.options["exit-surcharge"] == "yes" else 0
        yield Figure("5.12", "leaving on the FP side", surcharge, "exit-surcharge")


async def disengage(t: Front, force: Force, order: Order) -> bool:
    """6.21 to 6.24: whether the force gets away."""
    w, hex, who = Working(), force.start, listed(force.ids)
    staying = t.friends(force.side, hex, force.ids)
    holders = t.controllers(force.side, hex, force.lapsed)
    if len(holders) == 1:
        w.uses("pieces", holders[0])  # Its size.
    if rearguard := [id for id in staying if t.units[id].has_zone]:
        gets_away = w.count("6.23", f"{listed(rearguard)} staying behind", True)
    elif len(holders) == 1 and t.units[holders[0]].has_thin_zone:
        if reading := t.units[holders[0]].thin_zone_reading:
            w.rests_on(reading)
        gets_away = w.count("6.24", f"{holders[0]} alone controls {hex}, as a company", True)
    else:
        if staying:
            w.rests_on("leave-guns-behind")
        die = w.count("6.21", "die", await t.roll(force.side, "disengaging from", hex))
        gets_away = die <= w.count("6.21", "most that succeeds", _BEST_TO_LEAVE)
    if gets_away:
        t.rule("disengage", hex, "away", f"Breaking contact in {t.named(hex)}: {who}.", w, order)
        t.set(c.DISENGAGED, True)
    else:
        w.count("6.22", "operations are over", True)
        t.rule("disengage", hex, "held", f"Held fast in {t.named(hex)}: {who}.", w, order)
    return gets_away
