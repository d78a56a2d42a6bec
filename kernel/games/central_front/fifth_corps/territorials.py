"""Section 16: the West German territorials.

A static unit waits in the `hidden` box, and a secret trait says which city it is really in.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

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
    Working,
)
from .. import components as c
from ..battle import Battle
from ..components import Side
from ..exclusives import Halt
from ..front import Front
from ..ground import Ground, in_or_beside
from .counters import HIDDEN_FRICTION, HIDDEN_IN, TERRITORIAL, Reserve, Territorial
from .doctrine import against_nato, closed_to_nato


@lru_cache(maxsize=8)
def hideouts(ground: Ground) -> list[str]:
    return sorted((ground.cities & ground.in_play) - closed_to_nato(ground))


def restraints(t: Front, id: str) -> Objections:
    match t.get(TERRITORIAL, id):
        case Territorial.STATIC:
            yield Refused("16.22", f"{id} is static infantry, and never moves or attacks")
        case Territorial.HSK if t.turn == 1:
            yield Refused("16.3", f"{id} is an HSK unit, and may not act on turn 1")


def unsupported(t: Front, battle: Battle) -> Objections:
    if all(t.units[id].is_fixed for id in battle.defenders):
        yield Refused("16.22", "static infantry on its own may not be supported")


async def hide(t: Front) -> None:
    """16.1. The Warsaw Pact does not even learn how many were used."""
    if t.stack(Reserve.HIDDEN):
        await t.privately(Side.NATO, "hide", partial(_hide, t))


async def _hide(t: Front) -> str:
    while True:
        taken = {t.get(HIDDEN_IN, id) for id in t.stack(Reserve.HIDDEN)}
        waiting = [id for id in t.stack(Reserve.HIDDEN) if not t.get(HIDDEN_IN, id)]
        if not waiting or {*hideouts(t.ground)} <= taken:
            return ""
        forms = _hiding(t, waiting, taken), Form("decline", "16.1")
        prompt = f"Hide static infantry in a city: {len(waiting)} left"
        order = await t.ask(Question(Side.NATO, "hide", "", prompt, "16.1", forms, "decline"))
        if order.verb == "decline":
            return ""
        id, hex = order.one("unit"), order.one("hex")
        w = Working()
        w.uses("map", hex)
        w.count("16.1", "city", hex)
        t.rule("hide", id, hex, f"{id} is hidden in {t.named(hex)}.", w)
        t.set(HIDDEN_IN, hex, id)


def _hiding(t: Front, waiting: Sequence[str], taken: set[str]) -> Form:
    def unless(_: Order, hex: str) -> Objections:
        if hex not in t.ground.cities:
            yield Impossible("16.1", f"{hex} is not a city")
        yield from t.ground.out_of_play(hex)
        yield from against_nato(t, hex)
        if hex in taken:
            yield Refused("16.1", f"{hex} has a static unit already")

    unit = OneOf("unit", PIECE, lambda _: waiting)
    return Form(
        "hide", "16.1", unit, OneOf("hex", HEX, lambda _: hideouts(t.ground), unless, lead="at")
    )


async def interruption(t: Front, side: Side, path: Sequence[str]) -> Halt:
    """16.1: a Soviet unit stops as soon as it is next to a hidden unit."""
    if side is Side.NATO or not _may_meet(t, path):
        return Halt(len(path))

    async def first_met() -> str:
        met = ((index, _beside(t, [hex])) for index, hex in enumerate(path, 1))
        return next((f"{index} {found}" for index, found in met if found), str(len(path)))

    after, _, found = (await t.privately(Side.NATO, "garrison", first_met)).partition(" ")
    return Halt(int(after), partial(_reveal, t, found))


async def reveal_around(t: Front, hexes: Sequence[str]) -> None:
    """17.22."""

    async def met() -> str:
        return _beside(t, hexes)

    if _may_meet(t, hexes):
        _reveal(t, await t.privately(Side.NATO, "garrison", met))


def _may_meet(t: Front, hexes: Sequence[str]) -> bool:
    """Only in or next to a city can a static unit be met."""
    outskirts = in_or_beside(t.ground, t.ground.cities)
    return bool(t.stack(Reserve.HIDDEN)) and not outskirts.isdisjoint(hexes)


def hidden_beside(t: Front, hexes: Sequence[str]) -> list[str]:
    """For NATO's eyes: the hidden units next to these hexes."""
    around = {it for hex in hexes for it in t.atlas.neighbours[hex]}
    return [id for id in t.stack(Reserve.HIDDEN) if t.get(HIDDEN_IN, id) in around]


def _beside(t: Front, hexes: Sequence[str]) -> str:
    """Privately: each of those, as `ID,HEX,FP`."""
    ids = hidden_beside(t, hexes)
    return " ".join(f"{id},{t.get(HIDDEN_IN, id)},{t.get(HIDDEN_FRICTION, id)}" for id in ids)


def _reveal(t: Front, declared: str) -> None:
    for id, city, level in (it.split(",") for it in declared.split()):
        w = Working()
        w.rests_on("territorial-zoc")
        w.uses("map", city)
        w.count("16.1", "hidden in", city)
        w.count("16.23", "FP level", int(level))
        t.rule("reveal", id, city, f"Static infantry comes to light in {t.named(city)}: {id}.", w)
        t.move(id, city)
        t.set(c.FRICTION, int(level), id)


async def strike_hidden(t: Front, results: Mapping[str, int]) -> None:
    """21.42: FP's for hidden units in or next to the hexes that were struck."""

    async def suffer() -> str:
        for id in t.stack(Reserve.HIDDEN):
            city, w = t.get(HIDDEN_IN, id), Working()
            hits = [it for hex, it in results.items() if city and t.atlas.distance(hex, city) <= 1]
            if hits:
                w.rests_on("strike-spacing")
                level = t.get(HIDDEN_FRICTION, id) + w.count("21.42", "FP's", max(hits))
                is_lost = level > t.units[id].most_friction
                fate = "is destroyed" if is_lost else f"has {level} FP"
                t.rule("strike", id, str(level), f"{id}, hidden in {city}, {fate}.", w)
                t.set(HIDDEN_IN, "" if is_lost else city, id)
                t.set(HIDDEN_FRICTION, 0 if is_lost else level, id)
        return ""

    if t.stack(Reserve.HIDDEN):
        await t.privately(Side.NATO, "strike", suffer)
