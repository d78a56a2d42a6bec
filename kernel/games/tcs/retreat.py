"""17.3 to 17.6: what a morale result does, and the Save Yourself Retreat.

A retreat draws overwatch, which may start another (17.4j), so this file, hazards.py and
overwatch.py call one another.
"""

from collections.abc import Sequence

from ...rules import HEX, Form, Objections, OneOf, Order, Question, Refused, Working
from . import components as c
from . import hazards, morale
from .components import Mode, Side
from .field import Field
from .flight import Flight, Ways
from .force import gait_of, relocate
from .losses import Check, Toll, count_the_cost, destroy, dies_in_retreat, reduce
from .morale import Result
from .spotting import uses_terrain
from .triggers import Arrival
from .units import Category, State, Troop, doing, ids_of

FOOT_HEXES, VEHICLE_HEXES = 3, 6


async def settle(t: Field, toll: Toll, depth: int = 0) -> None:
    """Make the Vehicle Morale Checks and Morale Checks that are owed, and apply them."""
    await morale.check_vehicles(t, toll)
    while toll.checks:
        check = toll.checks.pop(0)
        await apply(t, check, await morale.check_morale(t, check), toll, depth)
        await morale.check_vehicles(t, toll)


async def apply(t: Field, check: Check, result: Result, toll: Toll, depth: int = 0) -> None:
    stack, hex = morale.survivors(t, check), check.shot.hex
    if result is Result.SURRENDER:
        await surrender(t, stack, toll)
        return
    standing = [it for it in stack if not t.get(c.RETREATING, it.id)]
    if result and len(standing) < len(stack):
        t.note("retreat", hex, "goes on", "17.4i", "Units that are retreating ignore the result.")
    if not standing:
        return
    if result is Result.SYR and check.may_cower and await _cowers(t, check.shot.side, hex):
        result = Result.PARALYZED
    if result is Result.SYR:
        await save_yourself(t, standing, check.away, depth=depth)
    elif result:
        morale.pin(
            t, standing, State.SUPPRESSED if result is Result.SUPPRESSED else State.PARALYZED
        )


async def surrender(t: Field, stack: Sequence[Troop], toll: Toll) -> None:
    text = f"{doing(ids_of(stack), 'surrenders', 'surrender')}."
    t.note("surrender", stack[0].hex, "surrendered", "17.6", text)
    await destroy(t, stack, toll)


async def _cowers(t: Field, side: Side, hex: str) -> bool:
    forms = [Form("flee", "17.4l"), Form("cower", "17.4l")]
    prompt = f"Retreat from {hex}, or take a Paralyzed result instead"
    order = await t.ask(Question(side, "cower", hex, prompt, "17.4l", forms, default="flee"))
    if order.verb == "cower":
        t.note("morale", hex, "paralyzed", "17.4l", f"The stack in {hex} stays, and is Paralyzed.")
    return order.verb == "cower"


async def save_yourself(
    t: Field,
    troops: Sequence[Troop],
    away: tuple[int, ...],
    *,
    rule: str = "17.4",
    obligatory: bool = True,
    from_assault: bool = False,
    depth: int = 0,
) -> None:
    """17.4, steps 1 to 6. Passengers go with their carriers."""
    ids = sorted({*ids_of(troops), *ids_of(t.passengers(ids_of(troops)))})
    side, start, toll, w = troops[0].unit.side, troops[0].hex, Toll(), Working()
    kind = w.count(rule, "retreat", "obligatory" if obligatory else "voluntary")
    if rule == "17.4" and not obligatory:
        w.rests_on("voluntary-syr-eligibility")
    if depth:
        w.count("17.4j", "retreats that it interrupts", depth)
    t.rule("retreat", start, kind, f"{doing(ids, 'flees', 'flee')} from {t.named(start)}.", w)
    await _break_cover(t, ids, toll, obligatory, from_assault)
    if left := t.troops(ids):
        length = VEHICLE_HEXES if all(it.drives or it.hosts for it in left) else FOOT_HEXES
        await _run(Flight(t, side, start, away, length), ids, toll, depth)
    if left := t.troops(ids):
        on_foot = [it for it in left if not it.drives and not it.hosts]
        text = f"{doing(ids_of(left), 'stops', 'stop')} in {t.named(left[0].hex)}"
        t.note("retreat", start, left[0].hex, "17.4", text + ", Suppressed" * bool(on_foot) + ".")
        t.mark(c.RETREATING, False, ids_of(left))
        morale.pin(t, on_foot, State.SUPPRESSED)
    await morale.check_vehicles(t, toll)


async def _break_cover(
    t: Field, ids: Sequence[str], toll: Toll, obligatory: bool, from_assault: bool
) -> None:
    """Steps 1 to 4."""
    before = t.troops(ids)
    for it in before:
        if from_assault and obligatory and it.state is State.PARALYZED:
            text = f"{it.id} is Paralyzed, and loses half its steps as it flees."
            t.note("loss", it.id, "halved", "17.4k", text)
            reduce(t, it.id, it.steps // 2, toll)
    await count_the_cost(t, before, toll)
    if guns := [it for it in t.troops(ids) if dies_in_retreat(it)]:
        w = Working()
        w.rests_on("syr-guns")
        w.count("17.4", "guns and mortars that are not limbered", len(guns))
        t.rule(
            "loss", guns[0].hex, "abandoned", f"{doing(ids_of(guns), 'is', 'are')} abandoned.", w
        )
        await destroy(t, guns, toll)
    for it in t.troops(ids):
        if obligatory:
            morale.set_state(t, it.id, State.GOOD)
        morale.set_mode(t, it.id, Mode.MOVE)
        t.set(c.RETREATING, True, it.id)
        if t.is_acting(it.unit.side):
            t.set(c.DONE, "20.0a", it.id)


async def _run(flight: Flight, ids: Sequence[str], toll: Toll, depth: int) -> None:
    """Step 5, a hex at a time."""
    t, path = flight.t, list[str]()
    is_impulse = all(it.unit.category is Category.VEHICLE or it.hosts for it in t.troops(ids))
    watched = set[str]() if is_impulse else None  # 15.3j
    while len(path) < flight.length and (troops := t.troops(ids)):
        ways, here = Ways(flight, troops), troops[0].hex
        onward, halts = ways.onward(path), list(ways.cannot_stop(path))
        if not onward and halts:
            trapped, w = _trapped(flight, troops, path), Working()
            w.count("1.1c" if t.ground.is_edge(here) else "17.4c", "loss", "trapped")
            if enemy := ways.hemmed_in_by(path):
                w.count("17.4e", "spotted enemy that it would close on", enemy)
                w.rests_on("closer-to-enemy")
            text = f"{doing(ids_of(trapped), 'has', 'have')} no way to retreat from {here}."
            t.rule("loss", here, "trapped", text, w)
            await destroy(t, trapped, toll)
            continue
        order = await t.ask(_question(ways, path, onward, halts))
        if order.verb == "halt":
            return
        path.append(order.one("hex"))
        w = Working()
        w.count("17.4c", "hex of the retreat", f"{len(path)} of {flight.length}")
        w.rests_on("who-spots-for-retreat")
        uses_terrain(path[-1], w)
        text = f"{doing(ids_of(troops), 'retreats', 'retreat')} to {t.named(path[-1])}."
        t.rule("retreat step", here, path[-1], text, w, order)
        relocate(t, ids_of(troops), path[-1])
        moving = (it for it in troops if not it.hosts)
        road = any(t.ground.entry(here, path[-1], gait_of(it), False).barred_by for it in moving)
        arrival = Arrival(flight.side, tuple(ids), here, path[-1], road, depth + 1)
        await hazards.run_gauntlet(t, arrival, watched)


def _trapped(flight: Flight, troops: Sequence[Troop], path: Sequence[str]) -> Sequence[Troop]:
    """17.4c: those that the ground holds back, such as trucks at a wall, or else everyone."""
    stuck = [it for it in troops if not it.hosts and not Ways(flight, [it]).onward(path)]
    return stuck or [it for it in troops if it.drives] or troops


def _question(
    ways: Ways, path: Sequence[str], onward: Sequence[str], halts: Sequence[Refused]
) -> Question:
    def unless(_: Order, hex: str) -> Objections:
        return iter(()) if hex in onward else ways.against(path, hex)

    forms = [
        Form("retreat", "17.4b", OneOf("hex", HEX, lambda _: onward, unless, lead="to")),
        Form("halt", "17.4d", unless=halts),
    ]
    answers = [*(f"retreat to {it}" for it in onward), *["halt"] * (not halts)]
    flight, forced = ways.flight, answers[0] if len(answers) == 1 else None
    here = path[-1] if path else flight.start
    prompt = (
        f"Retreat from {here}, to the rear and towards cover ({len(path) + 1} of {flight.length})"
    )
    default = None if halts else "halt"
    return Question(flight.side, "retreat", here, prompt, "17.4", forms, default, forced)
