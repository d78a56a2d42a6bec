"""27.2: where and when reinforcements come on to the map."""

from ...rules import HEX, PIECE, Flag, Form, Impossible, Objections, OneOf, Order, Refused, SomeOf
from . import components as c
from .components import Box, Side, Traction
from .field import Field
from .force import Forces, without_impulses
from .units import ids_of

ENTRY_SHIFT = 10


def entry_hexes(t: Field, id: str) -> list[str]:
    """27.2a."""
    area = t.get(c.ENTRY, id).split() or [it for it in t.atlas.ids if t.ground.is_edge(it)]
    enemy, now = t.units[id].side.enemy, t.conditions
    around = t.ground.around(tuple(area), 1)
    if not any(it in now.zones or it in now.mines or t.at(it, enemy) for it in around):
        return area
    near = t.ground.around(tuple(area), ENTRY_SHIFT)
    return [it for it in near if t.ground.is_edge(it) or it in area]


def due(t: Field, side: Side) -> list[str]:
    waiting = (id for id in t.stack(Box.ARRIVING) if t.units[id].side is side)
    return [id for id in waiting if t.get(c.ARRIVES, id) <= t.turn and not t.troop(id).hosts]


def enter_form(t: Field, side: Side, force: Forces) -> Form:
    def not_due(_: Order, id: str) -> Objections:
        if id not in t.roster[side] or t.place(id) != Box.ARRIVING:
            yield Impossible("27.2a", f"{id} is not an {side.label} reinforcement")
        if t.troop(id).hosts:
            yield Impossible("24.1", f"{id} is mounted, and comes with its carrier")
        if t.get(c.ARRIVES, id) > t.turn:
            yield Refused("27.2a", f"{id} arrives on turn {t.get(c.ARRIVES, id)}")
        if t.troop(id).traction is Traction.TOW_ONLY:
            yield Refused("20.0f", f"{id} moves only when it is towed")
        for it in (id, *ids_of(t.passengers([id]))):
            if t.is_unassigned(it) and not t.get(c.PRELIMINARY, it):
                yield Refused(
                    "27.2b", f"{it} has no implemented Op Sheet or Preliminary Instructions"
                )

    def barred(order: Order, hex: str) -> Objections:
        yield from force(order).cannot_cross([hex])
        yield from force(order).cannot_form()
        for id in order.some("unit"):
            if hex not in entry_hexes(t, id):
                yield Refused("27.2a", f"{hex} is outside the entry area of {id}")

    where = OneOf("path", HEX, lambda order: entry_hexes(t, order.one("unit")), barred, lead="at")
    units = SomeOf("unit", PIECE, lambda _: due(t, side), not_due)
    return Form("enter", "27.2a", units, Flag("off-road"), without_impulses(force), where)
