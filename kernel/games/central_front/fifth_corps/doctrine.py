"""Section 15: Soviet doctrine, NATO's surprise attacks, and where NATO may not go."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ....rules import Flag, Impossible, Objections, Order, Refused, Working
from ..battle import Battle
from ..components import Figure, Force, Side, Stride
from ..front import Front
from ..ground import EASTWARD, PAVED, Ground, in_or_beside
from .counters import is_airborne


@lru_cache(maxsize=8)
def closed_to_nato(ground: Ground) -> frozenset[str]:
    """15.3."""
    return ground.east_bloc | in_or_beside(ground, ground.edges["east"])


@lru_cache(maxsize=16)
def barred_steps(ground: Ground, side: Side) -> NDArray[np.bool_]:
    """`against_step` for every hex and direction."""
    if side is Side.NATO:
        return ground.atlas.mask(closed_to_nato(ground))[ground.atlas.links]
    barred: NDArray[np.bool_] = np.isin(np.arange(6), EASTWARD) & (ground.ways & PAVED == 0)
    return barred


def barred(t: Front, force: Force) -> NDArray[np.bool_] | None:
    is_free = force.side is Side.PACT and not _bound(t, force.ids)
    return None if is_free else barred_steps(t.ground, force.side)


def against_step(t: Front, ids: Sequence[str], here: str, there: str, stride: Stride) -> Objections:
    if t.units[ids[0]].side is Side.NATO:
        yield from against_nato(t, there)
    elif stride in (Stride.MOVE, Stride.ADVANCE):
        slot = t.ground.slots.get((here, there))
        if slot is not None and barred_steps(t.ground, Side.PACT).item(slot) and _bound(t, ids):
            reason = f"{there} is east of {here}, and off the roads Soviet units only go west"
            rule, w = "15.1" if stride is Stride.MOVE else "15.11", Working()
            if stride is Stride.ADVANCE:
                w.rests_on("doctrine-advance")
            w.uses("hexsides")
            w.count(rule, f"a road from {here} to {there}", False)
            yield Refused(rule, reason, w)


def against_nato(t: Front, hex: str) -> Objections:
    if hex in closed_to_nato(t.ground):
        where = "in East Germany" if hex in t.ground.east_bloc else "on or next to the east edge"
        w = Working()
        w.uses("map", hex)
        w.count("15.3", f"{hex} is", where)
        yield Refused("15.3", f"{hex} is {where}, where NATO units may not go", w)


def against_attack(t: Front, battle: Battle) -> Objections:
    """15.12."""
    for id in _bound(t, battle.troops) if battle.is_overrun and battle.side is Side.PACT else ():
        if t.ground.direction(t.place(id), battle.target) in EASTWARD:
            yield Refused("15.12", f"{battle.target} is east of {id}, which may not overrun it")


def waiver(t: Front) -> Flag:
    """15.23: NATO may do without the bonus, so as to be free to advance."""

    def unless(_: Order, __: str) -> Objections:
        if t.phasing is not Side.NATO:
            yield Impossible("15.23", "only NATO has a surprise bonus to give up")

    return Flag("no-surprise", unless)


def surprise(t: Front, battle: Battle) -> Iterator[Figure]:
    if battle.side is Side.PACT or battle.is_overrun or battle.order.flag("no-surprise"):
        return  # 15.21, 15.23
    rear = [hex for hex in battle.hexes if t.ground.direction(battle.target, hex) in EASTWARD]
    if rear and not any(is_airborne(t, id) for id in battle.defenders):  # 17.42
        yield Figure("15.2", "shift for surprise", len(rear), "surprise-default")


def has_surprise(t: Front, battle: Battle) -> bool:
    return any(surprise(t, battle))


def _bound(t: Front, ids: Sequence[str]) -> list[str]:
    """17.42."""
    return [id for id in ids if not is_airborne(t, id)]
