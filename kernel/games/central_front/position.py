"""Checking an opening position, and filling in what follows from it."""

from ...rules import UnusableInput, advice, hexside
from . import components as c
from .charts import TERRAIN_ROWS
from .components import EXHAUSTED, Box, Side
from .front import Front
from .ground import COUNTRIES


def prepare(t: Front) -> None:
    for hex in t.atlas.hexes.values():
        if hex.country and hex.country not in COUNTRIES:
            raise UnusableInput(
                f"hex {hex.id} is in {hex.country!r}{advice(hex.country, COUNTRIES)}"
            )
    for row in TERRAIN_ROWS:
        if not t.charts["ratios"].cells.get(row):
            raise UnusableInput(f"the {row} row of the ratios chart is empty")
    bridges = {hexside(*ends) for ends in t.ground.bridges}
    for side in t.having(c.BLOWN):
        if side not in bridges:
            raise UnusableInput(f"{side} is marked as blown, but has no bridge")
    for id in t.units:
        _prepare_unit(t, id)
    for id in t.get(c.ACTIVE).replace("|", " ").split():
        if id not in t.on_map(t.phasing) or not t.spent(id):
            raise UnusableInput(f"`active` names {id}, which is no phasing unit that has `spent`")
    for id in t.get(c.OVERRUN_UNITS).split():
        if id not in t.units:
            raise UnusableInput(f"`overrun_units` names {id}, which is no unit")
    _check_hexes(t)
    if any(map(t.spent, t.units)):
        t.set(c.ACTED, True)
    _prepare_air(t)


def _prepare_unit(t: Front, id: str) -> None:
    unit, place = t.units[id], t.place(id)
    if unit.nation.side != t.side(id):
        raise UnusableInput(f"{id} is {t.side(id)}, but {unit.nation} is not")
    if place in t.atlas and place not in t.ground.in_play:
        raise UnusableInput(f"{id} is in {place}, which is outside the playing area")
    if place in t.atlas and t.holds(unit.side.enemy, place):
        raise UnusableInput(f"{place} holds units of both sides (rule 5.21)")
    if place == Box.OFF_MAP and not unit.is_support:
        raise UnusableInput(f"{id} is off the map, where only a unit that gives support may be")
    if t.level(id) > unit.most_friction:
        raise UnusableInput(f"{id} cannot have more than {unit.most_friction} FP's")
    if t.get(c.SPENT, id).denominator > 2:
        raise UnusableInput(f"{id} has spent {t.get(c.SPENT, id)}, not a number of half points")
    if t.is_flipped(id):  # 9.32
        t.set(c.FRICTION, max(1, t.level(id)), id)
    if t.level(id) == EXHAUSTED:  # 9.34
        t.set(c.FLIPPED, True, id)


def _check_hexes(t: Front) -> None:
    for trait in (c.OPENING, c.ENTRY, c.ROUTE):
        for hex in (it for subject in t.having(trait) for it in t.get(trait, subject).split()):
            if hex not in t.atlas:
                raise UnusableInput(f"`{trait.name}` names {hex}, which is no hex of the map")


def _prepare_air(t: Front) -> None:
    side: Side | None = t.get(c.SUPERIORITY)
    if side is None:
        if t.get(c.AIR_POINTS):
            raise UnusableInput("`air_points` needs `air_superiority` to say whose (rule 10.6)")
    elif not t.exclusive.air_points:
        raise UnusableInput("this scenario has no airpower")
    elif t.get(c.AIR_POINTS) is None:
        t.set(c.AIR_POINTS, t.exclusive.air_points(side).value)
