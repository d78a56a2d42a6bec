"""Cases 7.0 to 7.2: how many units a hex may hold, and which."""

from collections.abc import Iterable, Sequence

from ...rules import PIECE, Form, Impossible, Objections, OneOf, Order, Question, Refused, Working
from .components import Side, Size
from .friction import destroy
from .front import Front

LIMITS = {Side.PACT: 3, Side.NATO: 2}


def joined(t: Front, ids: Sequence[str], hex: str) -> list[str]:
    """The stack that these units would make in a hex, less any that take no room."""
    together = (*t.friends(t.units[ids[0]].side, hex, ids), *ids)
    return [id for id in together if not t.units[id].is_fixed]


def crowding(t: Front, ids: Sequence[str], hex: str) -> Objections:
    """7.11, 7.12: too many units, if these were in the hex."""
    side, stack = t.units[ids[0]].side, joined(t, ids, hex)
    rule = "7.11" if side is Side.PACT else "7.12"
    if len(stack) > LIMITS[side]:
        reason = f"{len(stack)} units are too many for {hex}: the limit is {LIMITS[side]}"
        yield Refused(rule, reason)
    elif side is Side.PACT and len(regiments := _regiments(t, stack)) > 1:
        yield Refused(rule, f"{regiments[0]} and {regiments[1]}, both regiments, may not stack")


def mixing(t: Front, ids: Sequence[str], hex: str) -> Objections:
    """7.12: NATO's nations do not stack together."""
    first, *others = (t.units[id] for id in joined(t, ids, hex) or ids)
    if other := next((it for it in others if it.nation is not first.nation), None):
        reason = f"{first.id} and {other.id} are of different nations, and may not share {hex}"
        yield Refused("7.12", reason)


def is_crowded(t: Front, hex: str) -> bool:
    return hex in t.stacked and next(crowding(t, t.stack(hex), hex), None) is not None


async def remove_excess(t: Front) -> None:
    """7.0: at the end of a Player Phase, and whenever there is combat."""
    for hex in sorted(t.stacked):
        while is_crowded(t, hex):
            await _eliminate_one(t, hex)


async def _eliminate_one(t: Front, hex: str) -> None:
    stack = joined(t, t.stack(hex), hex)
    side, excess = t.units[stack[0]].side, next(crowding(t, stack, hex))
    regiments = _regiments(t, stack) if side is Side.PACT else []
    choices = regiments if len(regiments) > 1 else stack

    def unless(_: Order, id: str) -> Objections:
        if id not in stack:
            yield Impossible("7.0", f"{id} is not part of the excess in {hex}")
        elif id not in choices:
            yield Refused("7.11", f"{hex} has a regiment too many, and {id} is not one")

    form = Form("eliminate", "7.0", OneOf("unit", PIECE, lambda _: choices, unless))
    prompt = f"{excess.reason}. Eliminate a unit"
    id = (await t.ask(Question(side, "stacking", hex, prompt, "7.0", [form]))).one("unit")
    w = Working()
    w.count(excess.rule, f"units in {hex}", len(stack))
    w.count("7.0", "excess unit", id)
    for regiment in regiments:
        w.uses("pieces", regiment)
    destroy(t, id, f"{id} is eliminated, as {t.named(hex)} is over the stacking limit.", w)


def _regiments(t: Front, ids: Iterable[str]) -> list[str]:
    return [id for id in ids if t.units[id].size is Size.REGIMENT]
