"""Checking an opening position, and setting whatever follows from it."""

import re
from collections.abc import Iterator

from ...rules import NEUTRAL, Impossible, UnusableInput
from . import ammunition, daylight, sight, transport
from . import components as c
from .components import Box, Mode, Phase, Side
from .field import Field
from .units import Category
from .victory import score


def prepare(t: Field) -> None:
    if NEUTRAL in map(t.side, t.board.places):
        raise UnusableInput("a piece is allied or axis; there are no neutral ones")
    if problems := [*t.tables.problems(), *_problems(t), *_strangers(t)]:
        raise UnusableInput("\n".join(problems))
    sight.check(t)
    ammunition.convert(t)
    daylight.at_the_start(t)
    for id, unit in t.units.items():
        troop = t.troop(id)
        if troop.hosts or troop.motorized or troop.hex == Box.ARRIVING:
            t.set(c.MODE, Mode.MOVE, id)
        if troop.hex == Box.ELIMINATED:
            t.set(c.LOST, unit.steps, id)
        if t.get(c.PHASE) is Phase.SETUP and troop.hex != Box.OFF_MAP:
            t.set(c.UNASSIGNED, True, id)  # 6.3
        if t.get(c.UNASSIGNED, id) or t.get(c.PRELIMINARY, id):
            home = troop.hex if troop.hex in t.atlas else ""
            t.set(c.RALLY, t.get(c.RALLY, id) or home, id)
    for side in Side:
        for hex in t.occupied(side):
            if t.at(hex, side.enemy):
                raise UnusableInput(f"{hex} holds units of both sides (rule 5.2b)")
    score(t)


def _problems(t: Field) -> Iterator[str]:
    if t.get(c.TIME) % 100 >= 60:
        yield f"time is {t.get(c.TIME)}, not a time of day such as 1420"
    for formation in t.having(c.TRACK):
        if not re.fullmatch("[0-9]( [0-9])*", t.get(c.TRACK, formation)):
            yield f"the track of {formation} should be like `0 1 1`"
    for id, unit in t.units.items():
        place, hosts = t.place(id), t.get(c.MOUNTED_ON, id).split()
        for trait in (c.SETUP_HEX, c.ENTRY, c.RALLY, c.SORTIE_AT, c.PASSED):
            for hex in t.get(trait, id).split():
                if hex not in t.atlas:
                    yield f"the {trait.name} of {id} is {hex}, which is not on the map"
        if unit.category is Category.SUPPORT and place not in (Box.OFF_MAP, Box.ELIMINATED):
            yield f"{id} is {unit.kind}, and belongs in off-map"
        if place != Box.ELIMINATED and t.get(c.LOST, id) >= unit.steps:
            yield f"{id} has lost all of its {unit.steps} steps, and belongs in eliminated"
        if t.get(c.MOTORIZED, id) and not unit.carrier_movement:
            yield f"{id} is motorized, and has no carrier_movement"
        if any(it not in t.roster[unit.side] or t.place(it) != place for it in hosts):
            yield f"{id} is mounted on {' '.join(hosts)}, which is not with it"
        elif hosts:
            carriers = [t.troop(it) for it in hosts]
            fault = next(transport.no_room(t, carriers, [t.troop(id)]), None)
            if isinstance(fault, Impossible):
                yield f"{id} cannot be mounted: {fault}"


def _strangers(t: Field) -> Iterator[str]:
    """The units and hexes that Op Sheets, missions and the moving stack name, and should not."""
    named = [("moving", t.phasing, t.get(c.MOVING).split(), list[str]())]
    for side in Side:
        for sheet in t.get(c.SHEETS, t.staff(side)):
            for it in sheet.tasks:
                hexes = [*it.route, *it.alternate, it.rally, it.origin, it.assembly]
                named.append((f"{side} sheet {sheet.number}", side, list(it.units), hexes))
        for mission in (it for it in t.get(c.MISSIONS) if it.side == side):
            ids = [*mission.batteries, *mission.observer.split()]
            named.append((f"the mission on {mission.hex}", side, ids, [mission.hex]))
    for what, side, ids, hexes in named:
        for id in (it for it in ids if it not in t.roster[side]):
            yield f"{what} names {id}, which is no {side.label} unit"
        for hex in (it for it in hexes if it and it not in t.atlas):
            yield f"{what} names {hex}, which is not on the map"
