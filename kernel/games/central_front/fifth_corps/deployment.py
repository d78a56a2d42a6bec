"""Cases 20.1 and 21.1: NATO's set-up."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ....rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    UnusableInput,
    Working,
)
from ..components import Side
from ..front import Front
from ..ground import Ground
from .counters import (
    FIRST_NUCLEAR,
    HIDDEN_IN,
    PLOTTED,
    SETUP_HEX,
    SETUP_WITHIN,
    Reserve,
    is_airborne,
)
from .doctrine import against_nato, closed_to_nato
from .territorials import hide

Area = tuple[str, int]
"""A hex and a distance from it. With no hex, it is any town or city."""


def area_of(t: Front, id: str) -> Area:
    return t.get(SETUP_HEX, id), t.get(SETUP_WITHIN, id)


@lru_cache(maxsize=64)
def _hexes(ground: Ground, area: Area) -> tuple[str, ...]:
    towns = (it for it in ground.hexes if it in ground.cities or ground.has(it, "town"))
    hexes = ground.atlas.within(*area) if area[0] else towns
    return tuple(it for it in hexes if it in ground.in_play and it not in closed_to_nato(ground))


def vacancies(t: Front, area: Area) -> list[str]:
    return [hex for hex in _hexes(t.ground, area) if not t.stack(hex)]


async def setup_segment(t: Front, rule: str) -> bool:
    areas = Counter(area_of(t, id) for id in t.stack(Reserve.SETUP))
    free = {area: vacancies(t, area) for area in areas}
    waiting = [id for id in t.stack(Reserve.SETUP) if free[area_of(t, id)]]
    if not waiting:
        await hide(t)
        return True

    def hexes(so_far: Order) -> Sequence[str]:
        return free[area_of(t, so_far.one("unit"))]

    def unless(so_far: Order, hex: str) -> Objections:
        centre, within = own = area_of(t, id := so_far.one("unit"))
        yield from t.ground.out_of_play(hex)
        if t.holds(Side.PACT, hex):
            yield Impossible(rule, f"the enemy holds {hex}")
        yield from against_nato(t, hex)
        if t.stack(hex):
            yield Refused(rule, f"{hex} is taken, and no units set up stacked")
        elif hex not in free[own]:
            where = f"within {within} of {centre}" if centre else "in a town or city"
            yield Refused(rule, f"{id} sets up {where}, so not in {hex}")
        for area, count in areas.items() if len(free[own]) > areas[own] else ():
            if area != own and hex in free[area] and len(free[area]) <= count:
                yield Refused(rule, f"{hex} is needed for the units that set up round {area[0]}")

    unit = OneOf("unit", PIECE, lambda _: waiting)
    form = Form("place", rule, unit, OneOf("hex", HEX, hexes, unless, lead="at"))
    prompt = f"Set up your units: {len(waiting)} left"
    order = await t.ask(Question(Side.NATO, "setup", "", prompt, rule, [form]))
    _place(t, order.one("unit"), order.one("hex"), rule)
    return False


def _place(t: Front, id: str, hex: str, rule: str) -> None:
    centre, w = t.get(SETUP_HEX, id), Working()
    if centre:
        w.count(rule, f"hexes from {centre}", t.atlas.distance(centre, hex))
    else:
        w.uses("map", hex)
        w.count(rule, "town or city", hex)
    t.rule("setup", id, hex, f"{id} sets up in {t.named(hex)}.", w)
    t.move(id, hex)


def check_deployment(t: Front) -> None:
    """What a position says of the units that wait off the map, and of nuclear plots."""
    for id in t.stack(Reserve.SETUP):
        if t.units[id].side is not Side.NATO:
            raise UnusableInput(f"{id} waits to set up, which only NATO units do")
        if (hex := t.get(SETUP_HEX, id)) and hex not in t.atlas:
            raise UnusableInput(f"{id} sets up near {hex}, which is no hex of the map")
    for id in t.stack(Reserve.AIRBORNE):
        if t.units[id].side is not Side.PACT or not is_airborne(t, id):
            raise UnusableInput(f"{id} waits to drop, but is no Soviet airborne unit")
    for id in t.stack(Reserve.HIDDEN):
        if not t.units[id].is_fixed or t.units[id].side is not Side.NATO:
            raise UnusableInput(f"{id} is hidden, so it needs `territorial` to be static")
        if not (city := t.get(HIDDEN_IN, id)):
            continue
        if city not in t.ground.cities:
            raise UnusableInput(f"{id} is hidden in {city}, which is no city (rule 16.1)")
        if t.holds(Side.PACT, city) or t.in_contact(Side.NATO, city):
            raise UnusableInput(f"{id} cannot be hidden with the enemy at {city} (rule 16.1)")
    for subject in t.having(PLOTTED):
        if t.owner(subject) == Side.NATO and not t.get(FIRST_NUCLEAR):
            raise UnusableInput("NATO has a plot, so `first_nuclear` needs a turn (rule 19.45)")
        if (hex := subject.partition(":")[2]) not in t.atlas:
            raise UnusableInput(f"a nuclear attack is plotted on {hex}, which is no hex of the map")
