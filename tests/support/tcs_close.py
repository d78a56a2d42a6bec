"""Moving and fighting up column 5 of a small, open map, for the Tactical Combat Series."""

from support import tcs
from support.tcs import allied, axis, field, roll
from support.tcs_fire import hold

CHECK = roll(44)
"""A Morale Check and no loss, on the Fire Table's columns 3 to 11-13."""
STEADY, SUPPRESSED, SYR, PARALYZED = roll(11), roll(44), roll(63), roll(66)
"""On a morale of 4 or 5."""


def scene(*units, hexes=None, **more):
    """Columns 4 to 6. 5.05 touches 5.06, 6.05, 6.04, 5.04, 4.04 and 4.05."""
    strip = [it for it in field(hexes, 6, 16) if it["hex"][0] >= "4"]
    return tcs.position(*units, map=strip, **more)


def mover(id="A", type="infantry", hex="5.02", **values):
    return allied(id, hex, type, mode="move", **values)


def foe(id="X", type="infantry", hex="5.05", **values):
    return axis(id, hex, type, **values)


def go(table, *orders):
    """Play, letting every trigger pass."""
    for order in orders:
        hold(table.play(order))
    return table


def shaken(morale_roll, *units, **more):
    """A, in 5.02, fires on 5.05 for a Morale Check. It cannot reach any farther."""
    table = scene(allied("A", "5.02", range=3), *units, **more)
    return go(table, "sfa 5.05 with A", CHECK, morale_roll)


def state(table, id):
    return next((it for it in ("suppressed", "paralyzed") if table.trait(it, id)), "good")


def places(table, *ids):
    return [table.place(id) for id in ids]


def north(first, last):
    """The orders that retreat up column 5."""
    return [f"retreat to 5.{row:02}" for row in range(first, last + 1)]


def columns(table, kind="area fire"):
    return [step.value for it in table.rulings(kind) for step in it.steps if step.what == "column"]
