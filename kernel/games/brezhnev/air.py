"""Chapter 6: air superiority."""

from collections.abc import Sequence

from ...rules import HEX, Form, Impossible, Objections, Order, Question, Refused, SomeOf, Working
from . import components as c
from .components import Side
from .theater import Theater

MARKERS = 10


async def air_phase(t: Theater) -> bool:
    if not t.get(c.ROLLED):
        await (_first_turn(t) if t.turn == 1 else _contest(t))
        return False
    if left := min(t.get(c.TO_SPEND), len(t.atlas.ids) - len(t.having(c.AIRPOWER))):
        await _place(t, left)
        return False
    return True


async def _first_turn(t: Theater) -> None:
    w = Working()
    w.rests_on("first-turn-air")
    markers = w.count("5.5", "airpower markers, by one die", await t.roll(Side.SOVIET, "airpower"))
    _award(t, Side.SOVIET, markers, w)


async def _contest(t: Theater) -> None:
    """A tie leaves the roll still to be made, so the next action makes it again."""
    w, totals = Working(), {}
    for side in Side:
        dice = await t.roll_dice(side, "air superiority", dice=2)
        totals[side] = w.count("6.1", f"{side.label} dice", sum(dice))
        if t.get(c.SUPERIORITY) is side:
            totals[side] += w.count("6.1", f"{side.label} superiority last turn", 1)
    margin = w.count("6.1", "difference", abs(totals[Side.SOVIET] - totals[Side.NATO]))
    if margin == 0 or margin > MARKERS:
        w.rests_on("air-count")
    if margin == 0:
        t.rule("air superiority", "", "tie", "The air forces tie, and roll again.", w)
    else:
        markers = w.count("6.1", "airpower markers", min(margin, MARKERS))
        _award(t, max(Side, key=totals.__getitem__), markers, w)


def _award(t: Theater, side: Side, markers: int, w: Working) -> None:
    text = f"The {side.label} side has air superiority. Airpower markers: {markers}."
    t.rule("air superiority", "", f"{side} {markers}", text, w)
    t.set(c.SUPERIORITY, side)
    t.set(c.SIDE, side)
    t.set(c.TO_SPEND, markers)
    t.set(c.ROLLED, True)


async def _place(t: Theater, left: int) -> None:
    def unless(so_far: Order, hex: str) -> Objections:
        if t.get(c.AIRPOWER, hex):
            yield Impossible("6.2", f"{hex} has an airpower marker already")
        if len(so_far.some("hex")) >= left:
            yield Refused("6.1", f"that is more markers than the {left} left to place")

    def among(so_far: Order) -> Sequence[str]:
        return t.atlas.ids if len(so_far.some("hex")) < left else ()

    side = t.get(c.SUPERIORITY) or t.phasing
    forms = (
        Form("air", "6.2", SomeOf("hex", HEX, among, unless)),
        Form("end", "6.2", unless=[Refused("6.2", f"every marker must be placed: {left} left")]),
    )
    prompt = f"Place airpower markers: {left} left"
    order = await t.ask(Question(side, "airpower", "", prompt, "6.2", forms, default="end"))
    for hex in order.some("hex"):
        t.note("airpower", hex, side.value, "6.2", f"{side.label} airpower covers {t.named(hex)}.")
        t.set(c.AIRPOWER, side, hex)
    t.set(c.TO_SPEND, 0 if order.verb == "end" else max(0, left - len(order.some("hex"))))
