"""Chapter 8: who may share a hex."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...rules import (
    PIECE,
    Form,
    Impossible,
    Objections,
    Order,
    Question,
    Refused,
    SomeOf,
    Working,
    listed,
)
from .components import Box, Side
from .theater import Company, Theater

LIMIT = 8
"""8.3: four divisions, counted in halves."""
GUARDS_TURNS = 3

_GUARDS_CLASH = (Company.GUARDS | Company.NOT_WITH_GUARDS).value
_SATELLITE_CLASH = (Company.EAST_GERMAN | Company.CZECHOSLOVAK).value


def halves(t: Theater, ids: Iterable[str]) -> int:
    return sum(t.units[id].halves for id in ids)


def bad_company(t: Theater, ids: Iterable[str], doing: str) -> Objections:
    """Why these units may not stack, move or attack together."""
    companies = _companies(t, ids)
    if companies & _GUARDS_CLASH == _GUARDS_CLASH and t.turn <= GUARDS_TURNS:
        yield Refused(
            "5.7",
            f"until turn 4, 8th Guards Army units {doing} only with each other, "
            "the 34th Guards Artillery and the Guards Airborne Army",
        )
    if companies & _SATELLITE_CLASH == _SATELLITE_CLASH:
        yield Refused("8.9", f"East German and Czechoslovak units never {doing} together")


def crowding(t: Theater, ids: Sequence[str], hex: str) -> Objections:
    """Why these units may not be in a hex. Markers never count (8.4 to 8.6)."""
    if not (there := t.stack(hex)) and len(ids) == 1:
        return
    if t.has_units(t.units[ids[0]].side.enemy, hex):
        yield Impossible("8.1", f"{hex} holds enemy units")
    together = sorted({*there, *ids})
    if (total := halves(t, together)) > LIMIT:
        w = Working()
        for id in together:
            w.count("8.3", f"{id}, in half divisions", t.units[id].halves)
        w.count("8.3", "limit", LIMIT)
        yield Refused("8.3", f"{hex} would hold {total / 2:g} divisions, and the limit is 4", w)
    yield from bad_company(t, together, "stack")


def barred(t: Theater, ids: Sequence[str], hex: str) -> Objections:
    """Why these units may not be put in a hex."""
    if t.ground.terrain[hex] == "sea":
        yield Impossible("12.14", f"{hex} is all sea")
    yield from crowding(t, ids, hex)


def crowded(t: Theater, ids: Sequence[str]) -> NDArray[np.bool_]:
    """`crowding` for every hex at once, for units that start from one hex."""
    side = t.units[ids[0]].side
    closed = t.load[side].array > LIMIT - halves(t, ids)
    closed |= t.load[side.enemy].mask
    if side is Side.SOVIET:
        closed |= _clashes(_companies(t, ids), t.turn <= GUARDS_TURNS).take(t.companies.array)
    closed[t.atlas.number[t.place(ids[0])]] = False
    return closed


async def remove_excess(t: Theater) -> None:
    """8.2: at the end of any phase, the owner eliminates what is over the limit."""
    for side in Side:
        for hex in t.ground.where(t.load[side].array > LIMIT):
            await _thin_out(t, side, hex)


async def _thin_out(t: Theater, side: Side, hex: str) -> None:
    def unless(so_far: Order, id: str) -> Objections:
        if t.place(id) != hex:
            yield Impossible("8.2", f"{id} is not in {hex}")
        if halves(t, t.stack(hex)) - halves(t, so_far.some("unit")) <= LIMIT:
            yield Refused("8.2", f"{hex} is within the limit without losing {id}")

    while (total := halves(t, t.stack(hex))) > LIMIT:
        over = Refused("8.2", f"{hex} ends the phase with {total / 2:g} divisions")
        forms = (
            Form("eliminate", "8.2", SomeOf("unit", PIECE, lambda _: t.stack(hex), unless)),
            Form("pass", "8.2", unless=[over]),
        )
        prompt = f"{hex} is over the stacking limit. Eliminate the excess"
        order = await t.ask(Question(side, "overstack", hex, prompt, "8.2", forms, default="pass"))
        if order.verb == "pass":
            return
        lost = order.some("unit")
        text = f"{hex} is over the stacking limit, and loses {listed(lost)}."
        t.note("overstack", hex, " ".join(lost), "8.2", text)
        for id in lost:
            t.move(id, Box.ELIMINATED)


def _companies(t: Theater, ids: Iterable[str]) -> int:
    companies = 0
    for id in ids:
        companies |= t.company[id]
    return companies


@cache
def _clashes(companies: int, guards_apart: bool) -> NDArray[np.bool_]:
    joined = np.arange(16) | companies
    clashes: NDArray[np.bool_] = joined & _SATELLITE_CLASH == _SATELLITE_CLASH
    return clashes | (joined & _GUARDS_CLASH == _GUARDS_CLASH) if guards_apart else clashes
