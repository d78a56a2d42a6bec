"""Where the bot wants each unit to be."""

from .. import components as c
from .. import sheets
from ..components import Kind, Side, Target, Traction
from ..field import Field
from ..sight import sees
from ..units import Category, Troop

ROOMY = 7
"""The most steps in a hex that draw no shift."""


def objectives(t: Field, side: Side) -> list[str]:
    """Those that a side has yet to take."""
    return [
        it
        for it in t.having(c.OBJECTIVE)
        if t.get(c.CONTROL, it) is not side and not t.at(it, side)
    ]


def advances(troop: Troop) -> bool:
    return troop.traction is not Traction.TOW_ONLY and troop.unit.kind is not Kind.MORTAR


def goal(t: Field, troop: Troop, wanted: list[str]) -> str | None:
    """The objective that a unit makes for, if it has one. `wanted` are its side's `objectives`."""
    side = troop.unit.side
    here = t.whereabouts(troop.id) or t.atlas.ids[0]
    if not wanted and troop.drives and not troop.dug_in:
        wanted = [it for it in t.having(c.OBJECTIVE) if t.ground.distance(here, it) > 2]
        wanted *= len(wanted) == len(t.having(c.OBJECTIVE))

    def effort(hex: str) -> int:
        return t.ground.distance(here, hex) + sum(it.steps for it in t.at(hex, side.enemy)) // 3

    return min(wanted, key=effort, default=None)


def destination(t: Field, troop: Troop, wanted: list[str]) -> str | None:
    """Where it should be going, or None if it should stay and shoot."""
    side, distance = troop.unit.side, t.ground.distance
    if not advances(troop) or troop.hosts or troop.state or troop.dug_in:
        return None
    found = sheets.task_of(t, troop.id) if t.uses_command else None
    if t.is_unassigned(troop.id) and not (found and found[1].mission != sheets.RESERVE):
        return None
    if t.get(c.OBJECTIVE, troop.hex) and troop.id == t.at(troop.hex, side)[0].id:
        return None
    target = goal(t, troop, wanted)
    if found and found[1].mission in (sheets.PREPARED, sheets.HASTY):
        return (
            target
            if target and distance(troop.hex, target) <= 3 and not t.at(target, side.enemy)
            else None
        )
    if troop.unit.category is Category.CARRIER and not t.passengers([troop.id]):
        return None
    if target and (t.at(target, side.enemy) or distance(troop.hex, target) > 2):
        close = 1 if troop.is_infantry else 3
        for hex in threats(t, troop):
            if distance(troop.hex, hex) <= close and sees(t, troop.hex, hex):
                return None
    return target


def threats(t: Field, troop: Troop) -> list[str]:
    """The enemy hexes that a unit keeps its distance from. Tanks fear only steady men and guns."""
    is_tank = troop.target is Target.POINT
    enemy = t.on_map(troop.unit.side.enemy)
    feared = (it for it in enemy if it.unit.is_point_firer or (it.is_infantry and not it.state))
    return sorted({it.hex for it in (feared if is_tank else enemy)})
