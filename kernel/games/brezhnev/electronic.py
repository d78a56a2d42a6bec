"""Chapter 7: electronic warfare."""

from ...rules import (
    HEX,
    WORD,
    Form,
    Impossible,
    Number,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    Working,
)
from . import components as c
from .components import PhaseOrder, Side
from .theater import Theater

FIRST_TURN_POINTS = 6
REMOVE_COST = 2
DICTATE_COST = 6


def jamming(t: Theater, hex: str) -> int:
    """7.5: the points on a hex. Merged stacks bear the highest, or splitting would double them."""
    return max([t.get(c.JAMMED, id) for id in t.stack(hex)], default=0)


def spread_jamming(t: Theater, hex: str) -> None:
    """7.5: once units come to rest, their points cover the whole new stack."""
    if points := jamming(t, hex):
        for id in t.stack(hex):
            t.set(c.JAMMED, points, id)


async def electronic_phase(t: Theater) -> bool:
    if not t.get(c.ROLLED):
        await _contest(t)
        return False
    if not (points := t.get(c.TO_SPEND)):
        return True
    side = t.phasing
    order = await t.ask(_question(t, side, points))
    if order.verb == "end":
        t.note("forfeit", "", points, "7.4", f"Unspent electronic warfare points lost: {points}.")
        return True
    spend = {"jam": _jam, "remove": _remove, "dictate": _dictate}[order.verb]
    t.set(c.TO_SPEND, max(0, points - spend(t, side, order)))
    return False


async def _contest(t: Theater) -> None:
    w, totals = Working(), {Side.SOVIET: 0, Side.NATO: 0}
    if t.turn == 1:
        totals[Side.SOVIET] = w.count("7.2", "Soviet points on turn 1", FIRST_TURN_POINTS)
    else:
        for side in Side:
            dice = await t.roll_dice(side, "electronic warfare", dice=2)
            totals[side] = w.count("7.3", f"{side.label} dice", sum(dice))
    side = max(Side, key=totals.__getitem__)
    if points := w.count("7.3", "difference", totals[side] - totals[side.enemy]):
        text = f"The {side.label} side dominates electronic warfare. Points: {points}."
        t.rule("electronic warfare", "", f"{side} {points}", text, w)
        t.set(c.SIDE, side)
        t.set(c.TO_SPEND, points)
    else:
        t.rule("electronic warfare", "", "tie", "Electronic warfare is at a standstill.", w)
    t.set(c.ROLLED, True)


def _question(t: Theater, side: Side, points: int) -> Question:
    def too_dear(rule: str, cost: int) -> list[Refused]:
        return [Refused(rule, f"that costs {cost} points, with {points} left")] * (cost > points)

    def no_enemy(_: Order, hex: str) -> Objections:
        if not t.has_units(side.enemy, hex):
            yield Impossible("7.5", f"{hex} holds no enemy units")

    def too_many(_: Order, number: str) -> Objections:
        if number == "0":
            yield Impossible("7.5", "jamming takes at least one point")
        yield from too_dear("7.4", int(number))

    def no_marker(_: Order, hex: str) -> Objections:
        if t.get(c.AIRPOWER, hex) is not side.enemy:
            yield Impossible("7.6", f"{hex} has no enemy airpower marker")

    stack = OneOf("hex", HEX, lambda _: t.occupied(side.enemy), no_enemy)
    marker = OneOf("hex", HEX, lambda _: t.having(c.AIRPOWER), no_marker)
    phase_order = OneOf("order", WORD, lambda _: [it.value for it in PhaseOrder])
    forms = (
        Form("jam", "7.5", stack, Number("points", lambda _: range(1, points + 1), too_many)),
        Form("remove", "7.6", marker, unless=too_dear("7.6", REMOVE_COST)),
        Form("dictate", "7.7", phase_order, unless=too_dear("7.7", DICTATE_COST)),
        Form("end", "7.4"),
    )
    prompt = f"Spend electronic warfare points: {points} left"
    return Question(side, "electronic warfare", "", prompt, "7.4", forms, default="end")


def _jam(t: Theater, _: Side, order: Order) -> int:
    hex, w = order.one("hex"), Working()
    w.rests_on("ew-timing")
    spent = w.count("7.5", "points spent", order.number("points"))
    total = w.count("7.5", "points on the stack", jamming(t, hex) + spent)
    t.rule("jamming", hex, str(total), f"The stack in {t.named(hex)} is jammed by {total}.", w)
    for id in t.stack(hex):
        t.set(c.JAMMED, total, id)
    return spent


def _remove(t: Theater, _: Side, order: Order) -> int:
    hex = order.one("hex")
    t.note(
        "disruption", hex, REMOVE_COST, "7.6", f"The airpower over {t.named(hex)} is driven off."
    )
    t.set(c.AIRPOWER, None, hex)
    return REMOVE_COST


def _dictate(t: Theater, side: Side, order: Order) -> int:
    chosen = order.one("order")
    t.note("dominance", "", chosen, "7.7", f"The {side.enemy.label} side must play {chosen}.")
    t.set(c.DICTATED_TO, side.enemy)
    t.set(c.DICTATED, PhaseOrder(chosen))
    return DICTATE_COST
