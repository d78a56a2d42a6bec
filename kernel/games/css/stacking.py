"""6.1: what a hex pays for too many units, or for mixed formations."""

from ...rules import Working
from . import components as c
from .field import Field
from .losses import disorganize

STACKING_LIMIT = 3


def crowding(t: Field, hex: str) -> tuple[int, bool]:
    """6.1: by how many units a hex is overstacked, and whether its formations are mixed."""
    ids = () if t.get(c.ENTRY, hex) else t.troops(hex)
    troops = [id for id in ids if not t.get(c.IS_MARKER, id)]
    # A passenger takes no room of his own, but is of his formation still.
    riding = t.board.traits[c.CARRIED_BY.name]
    present = [t.counters[id] for id in (*troops, *(it for it in riding if riding[it] in troops))]
    formations = {it.formation for it in present if not it.is_divisional}
    mixed = len({it.division for it in present}) > 1 or len(formations) > 1
    return max(0, len(troops) - STACKING_LIMIT), mixed


async def check_stacking(t: Field) -> None:
    """A hex pays only for what has got worse since the last activation."""
    stacks = {hex for held in t.held.values() for hex, ids in held.items() if len(ids) > 1}
    for hex in sorted({*stacks, *t.having(c.EXCESS), *t.having(c.MIXED)}):
        (excess, mixed), w = crowding(t, hex), Working()
        due = w.count("6.1", "units newly over the limit", max(0, excess - t.get(c.EXCESS, hex)))
        due += w.count("6.1", "formations newly mixed", int(mixed and not t.get(c.MIXED, hex)))
        if due:
            w.rests_on("stacking-charge")
            t.rule("stacking", hex, f"DG{due}", f"The stack in {hex} takes {due} DG.", w)
            await disorganize(t, hex, due)
            excess, mixed = crowding(t, hex)
        t.set(c.EXCESS, excess, hex)
        t.set(c.MIXED, mixed, hex)
