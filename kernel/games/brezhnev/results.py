"""Rules 13.23 to 13.25: losses, retreat and advance."""

from collections.abc import Sequence

from ...rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import components as c
from .battle import Battle
from .components import Arm, Box
from .control import enter
from .electronic import spread_jamming
from .stacking import crowding
from .theater import Theater


async def apply_result(t: Theater, battle: Battle, result: str) -> None:
    """Artillery at range never takes a loss, so a bombardment hurts only the defender (13.20)."""
    bloodbath = result == "BB" and battle.contact and t.options["bb-result"] == "bloodbath"
    if bloodbath:
        _lose_a_step_each(t, (*battle.defenders, *battle.contact), "13.16", "bb-result")
    elif result == "DE":
        _lose_a_step_each(t, battle.defenders, "13.23", "de-meaning")
    elif result == "DR":
        await _retreat(t, battle)
    if result in ("EX", "BB") and not bloodbath:
        await _lose_one_step(t, battle.defenders)
    if result in ("EX", "BB", "AL1") and battle.contact and not bloodbath:
        await _lose_one_step(t, battle.contact)


def _lose_a_step_each(t: Theater, ids: Sequence[str], rule: str, reading: str) -> None:
    for id in ids:
        w = Working()
        w.rests_on(reading)
        w.count(rule, "steps that each unit loses", 1)
        _take_step(t, id, w)


async def _lose_one_step(t: Theater, ids: Sequence[str]) -> None:
    """13.24: the owner chooses."""

    def unless(_: Order, id: str) -> Objections:
        if t.units[id].side is not side or t.place(id) not in t.atlas:
            yield Impossible("13.24", f"{id} is not a {side.label} unit on the map")
        if id not in ids:
            yield Refused("13.24", f"the loss falls on {listed(ids, 'or')}, not on {id}")

    side, prompt = t.units[ids[0]].side, f"Lose one step from {listed(ids, 'or')}"
    forms = [Form("lose", "13.24", OneOf("unit", PIECE, lambda _: ids, unless))]
    forced = f"lose {ids[0]}" if len(ids) == 1 else None
    order = await t.ask(
        Question(side, "loss", " ".join(ids), prompt, "13.24", forms, forced=forced)
    )
    w = Working()
    _take_step(t, w.count("13.24", "unit that takes the loss", order.one("unit")), w)


def _take_step(t: Theater, id: str, w: Working) -> None:
    """2.11."""
    w.uses("pieces", id)
    if w.count("2.11", f"{id} steps left", bool(t.units[id].reduced) - t.get(c.REDUCED, id)):
        t.rule("loss", id, "reduced", f"{id} is reduced.", w)
        t.set(c.REDUCED, True, id)
    else:
        eliminate(t, id, f"{id} is eliminated.", w)


def eliminate(t: Theater, id: str, text: str, w: Working) -> None:
    t.rule("loss", id, "eliminated", text, w)
    t.move(id, Box.ELIMINATED)


def is_trapped(t: Theater, defenders: Sequence[str]) -> bool:
    """13.23. Territorials die where they stand (11.11), so they need no room."""
    mobile = [id for id in defenders if t.units[id].arm is not Arm.TERRITORIAL]
    return bool(mobile) and not retreats(t, mobile)


def retreats(t: Theater, ids: Sequence[str]) -> list[str]:
    """Where a stack may go, all together: out of enemy zones if it can."""
    start = t.place(ids[0])
    hexes = [it for it in t.atlas.neighbours[start] if not next(_no_way(t, ids, it), None)]
    return [hex for hex in hexes if not _is_costly(t, ids, hex)] or hexes


def _no_way(t: Theater, ids: Sequence[str], hex: str) -> Objections:
    start = t.place(ids[0])
    if hex == start or t.ground.is_water(start, hex):
        yield Impossible("13.23", f"{hex} cannot be entered from {start}")
    yield from crowding(t, ids, hex)
    if hex not in t.atlas.neighbours[start]:
        yield Refused("13.23", f"a retreat is one hex, and {hex} is not next to {start}")


def _is_costly(t: Theater, ids: Sequence[str], hex: str) -> bool:
    """9.5: a friend in the hex cancels the zone."""
    side = t.units[ids[0]].side
    return t.in_enemy_zone(side, hex) and not t.has_units(side, hex)


async def _retreat(t: Theater, battle: Battle) -> None:
    for id in battle.defenders:
        if t.units[id].arm is Arm.TERRITORIAL:
            w = Working()
            w.count("11.11", f"{id} can retreat", False)
            eliminate(t, id, f"{id} cannot retreat, and is eliminated.", w)
    if not (ids := t.stack(battle.target)):
        return
    hexes, w = retreats(t, ids), Working()
    w.count("13.23", "hexes open to the retreat", " ".join(hexes) or "none")
    order = await t.ask(_retreat_question(t, ids, hexes))
    if order.verb == "stand":
        why = "The defenders stand" if hexes else "There is no way back"
        t.rule("retreat", battle.target, "DE", f"{why}, so the result becomes DE.", w, order)
        _lose_a_step_each(t, ids, "13.23", "de-meaning")
        return
    hex = order.one("hex")
    costly = w.count("9.5", "into an enemy zone, with no friend there", _is_costly(t, ids, hex))
    text = f"Retreating to {t.named(hex)}: {listed(ids)}."
    t.rule("retreat", battle.target, hex, text, w, order)
    await enter(t, ids, [hex])
    spread_jamming(t, hex)
    if costly:
        await _lose_one_step(t, ids)


def _retreat_question(t: Theater, ids: Sequence[str], hexes: Sequence[str]) -> Question:
    def unless(_: Order, hex: str) -> Objections:
        refusals = list(_no_way(t, ids, hex))
        yield from refusals
        if not refusals and hex not in hexes:
            yield Refused("13.23", f"{hex} is in an enemy zone, and {listed(hexes, 'or')} is open")

    start = t.place(ids[0])
    way_back = OneOf("hex", HEX, lambda _: t.atlas.neighbours[start], unless, lead="to")
    must_go = [Refused("13.23", f"the stack can retreat to {listed(hexes, 'or')}")] * bool(hexes)
    forms = Form("retreat", "13.23", way_back), Form("stand", "13.23", unless=must_go)
    forced = None if len(hexes) > 1 else f"retreat to {hexes[0]}" if hexes else "stand"
    prompt = f"Retreat {listed(ids)} from {start}"
    return Question(t.units[ids[0]].side, "retreat", start, prompt, "13.23", forms, forced=forced)


async def offer_advance(t: Theater, battle: Battle, *, momentum: bool) -> None:
    """13.25: whatever emptied the hex, and whatever zones cover it (9.6)."""
    target = battle.target
    able = [id for id in battle.contact if t.place(id) in t.atlas]
    if t.stack(target) or not able:
        return

    def unless(so_far: Order, id: str) -> Objections:
        if t.units[id].side is not battle.side or t.place(id) not in t.atlas:
            yield Impossible("13.25", f"{id} is not a {battle.side.label} unit on the map")
        if id not in able:
            yield Refused("13.25", f"{id} did not attack {target} from next to it")
        yield from crowding(t, (*so_far.some("unit"), id), target)

    units = SomeOf("unit", PIECE, lambda _: able, unless)
    forms = Form("advance", "13.25", units), Form("pass", "13.25")
    prompt = f"Advance into {target}?"
    order = await t.ask(Question(battle.side, "advance", target, prompt, "13.25", forms, "pass"))
    if order.verb == "advance":
        w = Working()
        w.count("13.25", "the defenders' hex is empty", True)
        text = f"Advancing into {t.named(target)}: {listed(order.some('unit'))}."
        t.rule("advance", target, " ".join(order.some("unit")), text, w, order)
        await advance(t, order.some("unit"), target, momentum=momentum)


async def advance(t: Theater, ids: Sequence[str], hex: str, *, momentum: bool) -> None:
    """13.26: units that advance may attack once more, unless this was that attack."""
    for id in ids:
        t.set(c.MOMENTUM, not momentum, id)
    await enter(t, ids, [hex])
    spread_jamming(t, hex)
