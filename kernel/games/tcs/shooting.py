"""Rolling a fire and taking its losses: Area Fire (11), Point Fire (12) and AT Rolls (16).

Morale is left in the `Toll`, as each kind of action has its own time for it.
"""

from collections.abc import Callable, Iterable, Sequence

from ...rules import (
    PIECE,
    Form,
    Impossible,
    Number,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import claims
from . import components as c
from .ammunition import pay_for_direct_fire
from .charts import FIRE_COLUMNS, FIRE_RESULTS, roll_2d6, roll_d66
from .components import Kind, Side, Target
from .field import Field
from .fire import WORST_DIFFERENTIAL, Aim, Shot, area_shot, differential, exposed_to, point_shot
from .losses import Check, Toll, count_the_cost, hit, take_steps
from .spotting import Look, observers_for, unspotted, uses_terrain
from .units import Ride, Troop, counted, doing, ids_of, names

HEAVY_GUN = 100
HEAVY_GUN_RANGES = (7, 14)
"""24.5b: as far as it rolls unmodified, and as far as it rolls at all."""
BACKFIRE = 3


def not_ours(t: Field, side: Side, id: str, rule: str) -> Objections:
    """Whether a unit is there to be ordered."""
    if id not in t.units or t.units[id].side is not side:
        yield Impossible(rule, f"{id} is not an {side.label} unit")
    elif t.place(id) not in t.atlas:
        yield Impossible(rule, f"{id} is not on the map")


def no_weapon(t: Field, firer: Troop, hex: str, *, point: bool) -> Objections:
    unit, range = firer.unit, t.ground.distance(firer.hex, hex)
    if point and not unit.is_point_firer:
        yield Refused("3.2b", f"{firer.id} is an area firer, and cannot make a Point Fire")
    elif not unit.fire and not (firer.is_infantry and range <= 1):
        yield Refused("3.2a", f"{firer.id} has no weapon")
    elif range > unit.reach:
        rule = "12.1b" if point else "11.1e" if unit.is_point_firer else "11.1a"
        yield Refused(rule, f"{hex} is {range} hexes from {firer.id}, which reaches {unit.reach}")


def cannot_hurt(t: Field, firer: Troop, hex: str) -> Objections:
    """3.2b: an Area Fire needs something in the hex that this firer may attack."""
    stack = t.at(hex, firer.unit.side.enemy)
    classes = {it.target for it in stack if it.ride is not Ride.INSIDE}
    if exposed_to([firer], stack) or (Target.POINT in classes and heavy_guns(t, [firer], hex)):
        return
    reason = f"an Area Fire by {firer.id} can hurt nothing in {hex}"
    if not any(cannot_roll(t, firer, hex)):
        reason += ", though it may make AT Rolls by themselves"
    yield Refused("11.1b" if Target.BOTH in classes else "11.1a", reason)


def cannot_pierce(firer: Troop, targets: Sequence[Troop]) -> Objections:
    if (difference := differential([firer], targets)) < WORST_DIFFERENTIAL:
        yield Refused("12.1c", f"{firer.id} cannot fire at a differential of {difference}")


def cannot_roll(t: Field, firer: Troop, hex: str) -> Objections:
    if not firer.is_infantry:
        yield Refused("16.1a", f"{firer.id} is not infantry, and makes no AT Rolls")
    elif firer.hosts or firer.motorized:
        yield Refused("16.1a", f"{firer.id} is mounted, and makes no AT Rolls")
    elif t.ground.distance(firer.hex, hex) > 1:
        yield Refused("16.1d", f"{hex} is more than one hex from {firer.id}")


def hard_targets(
    t: Field,
    side: Side,
    among: Callable[[Order], Iterable[Troop]],
    *,
    lead: str = "",
    also: Callable[[Order], Objections] | None = None,
) -> SomeOf:
    """The part of an order that names units of `side` for Point Fire or AT Rolls (12.2a)."""

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "12.0")
        target, others = t.troop(id), order.some("target")
        if target.target is Target.AREA:
            yield Impossible("9.2b", f"{id} is an area target")
        if target.ride is Ride.INSIDE:
            yield Impossible("10.0f", f"{id} is inside its carrier")
        if (hex := t.place(others[0]) if others else "".join(order.some("hex"))) and (
            target.hex != hex
        ):
            yield Impossible("9.1g", f"{id} is not in {hex}, and a fire has one target hex")
        if also:
            yield from also(order)

    def candidates(order: Order) -> list[str]:
        return [it.id for it in among(order) if it.is_hard]

    return SomeOf("target", PIECE, candidates, unless, lead=lead, optional=bool(lead))


def steps_of_each(t: Field) -> Number:
    """The part of an order that holds AT Rolls to so many steps of each target (16.0)."""

    def among(order: Order) -> range:
        return range(1, max((t.troop(id).size for id in order.some("target")), default=0))

    def unless(order: Order, number: str) -> Objections:
        if not order.some("target") or not int(number):
            yield Impossible("16.0", "`each` goes with AT Rolls, and is at least 1")

    return Number("each", among, unless, lead="each", optional=True)


def mortar_observers(
    t: Field, side: Side, look: Callable[[Order], Look], *, must_spot: bool = False
) -> SomeOf:
    """The part of an order that names who observes for its mortars (24.3a)."""

    def among(order: Order) -> list[str]:
        mortars = (it for it in t.troops(order.some("unit")) if it.unit.kind is Kind.MORTAR)
        return sorted({eye.id for it in mortars for eye in observers_for(t, it, look(order))})

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "24.3a")
        if id not in among(order):
            yield Refused("24.3a", f"{id} cannot observe for any mortar in this fire")
        elif must_spot:
            yield from unspotted(t, t.troop(id), look(order), "24.3b")

    return SomeOf("observer", PIECE, among, unless, lead="observer", optional=True)


def engage(t: Field, *groups: Iterable[Troop]) -> None:
    """6.9d."""
    if t.uses_command:
        t.mark(c.ENGAGED, t.turn, (it.id for group in groups for it in group))


async def roll_shot(
    t: Field, shot: Shot, kind: str, source: str, order: Order | None = None
) -> int:
    """Roll on the Fire Table and rule. Returns the index of the result in FIRE_RESULTS."""
    w, is_point = shot.working, kind == "point fire"
    rule = "12.2e" if is_point else "11.1c"
    column, result = claims.applied_column(t, order, shot) if order else shot.column, 0
    if column >= 0:
        row = FIRE_COLUMNS[column]
        alike = t.tables.results("fire", row)
        roll = await roll_d66(t, shot.side.enemy, f"the {kind} on", shot.hex, alike)
        result = t.tables.result("fire", row, w.count("1.6", "roll", roll), w)
    if is_point and result == 1:
        result = int(w.count("12.2f", "morale check", False))
    w.count(rule, "result", FIRE_RESULTS[result])
    if order:
        result = claims.applied_result(t, order, result, rule, w)
    outcome = FIRE_RESULTS[result]
    at = f"{names(shot.targets)} in " if is_point else ""
    t.rule(kind, shot.hex, outcome, f"{source} {at}{t.named(shot.hex)}: {outcome}.", w, order)
    return result


async def suffer(
    t: Field, check: Check, result: int, toll: Toll, assaulting: Sequence[str] = ()
) -> None:
    """Apply an Area Fire's result to those under it."""
    engage(t, check.stack)
    if result:
        await take_steps(t, ids_of(check.shot.targets), result - 1, toll, assaulting=assaulting)
        await count_the_cost(t, check.stack, toll)
        toll.checks.append(check)  # 17.0b


async def area_fire(
    t: Field,
    firers: Sequence[Troop],
    aim: Aim,
    toll: Toll,
    order: Order,
    w: Working,
    away: tuple[int, ...] | None = None,
) -> Shot:
    stack = t.at(aim.hex, firers[0].unit.side.enemy)
    shot = area_shot(t, firers, stack, aim, w)
    result = await roll_shot(
        t, shot, "area fire", doing(ids_of(firers), "fires on", "fire on"), order
    )
    engage(t, firers)
    t.mark(c.SHOT, True, (it.id for it in firers if it.unit.kind is Kind.MORTAR))
    await pay_for_direct_fire(t, firers)
    if away is None:
        away = t.ground.away(aim.hex, (it.hex for it in firers))
    await suffer(t, Check(shot, tuple(stack), away), result, toll, aim.assaulting)
    if aim.answered is None:
        await _heavy_guns(t, firers, aim.hex, toll)
    return shot


async def point_fire(
    t: Field, firers: Sequence[Troop], aim: Aim, toll: Toll, order: Order, w: Working
) -> None:
    targets = t.troops(order.some("target"))
    stack = t.at(aim.hex, targets[0].unit.side)
    shot = point_shot(t, firers, targets, aim, w)
    source = doing(ids_of(firers), "fires on", "fire on")
    result = await roll_shot(t, shot, "point fire", source, order)
    engage(t, firers, targets)
    await take_steps(t, ids_of(targets), max(0, result - 1), toll, point=True)
    await count_the_cost(t, stack, toll)


async def at_rolls(t: Field, firers: Sequence[Troop], aim: Aim, toll: Toll, order: Order) -> None:
    side, w = firers[0].unit.side, Working()
    targets = [it for it in t.troops(order.some("target")) if it.hex == aim.hex]
    ours, theirs = [*t.troops(ids_of(firers))], t.at(aim.hex, side.enemy)
    pairs = paired_off(firers, targets, order.number("each") if order.some("each") else None)
    w.count("16.0", "rolls", len(pairs))
    w.count("16.0", "cover", t.ground.cover[aim.hex].label)
    w.rests_on("at-roll-conditions")
    uses_terrain(aim.hex, w)
    killed, fallen = [], []
    for number, (firer, target) in enumerate(pairs, 1):
        needed = at_roll_needed(t, firer, theirs, aim.hex, w, f"roll {number}")
        roll = await roll_2d6(t, side, "the AT Roll against", target.id, needed)
        if w.count("16.1c", f"roll {number}: {firer.id} against {target.id}", roll) >= needed:
            killed.append(target.id)
        if roll <= BACKFIRE:
            fallen.append(w.count("16.1e", f"roll {number}: step lost by", firer.id))
    outcome = counted(len(killed), "step") if killed else "no effect"
    cost = f", at the cost of {counted(len(fallen), 'step')}" if fallen else ""
    made = doing(ids_of(firers), "makes", "make")
    text = f"{made} {counted(len(pairs), 'AT Roll')} on {t.named(aim.hex)}: {outcome}{cost}."
    t.rule("AT roll", aim.hex, outcome, text, w, order)
    engage(t, firers, targets)
    if t.is_acting(side):
        t.mark(c.AT_ROLLED, True, ids_of(firers))
    await kill(t, [*killed, *fallen], [*theirs, *ours], toll)


def paired_off(
    firers: Sequence[Troop], targets: Sequence[Troop], each: int | None = None
) -> list[tuple[Troop, Troop]]:
    """16.0: a step against a step, in the order in which the units were named."""
    attackers = [it for it in firers for _ in range(it.steps)]
    attacked = [it for it in targets for _ in range(min(it.size, each or it.size))]
    return list(zip(attackers, attacked, strict=False))


def at_roll_needed(
    t: Field, firer: Troop, stack: Sequence[Troop], hex: str, w: Working, name: str
) -> int:
    """16.0: the table is read by the terrain of the hex, whatever its hexsides."""
    range, cover = min(1, t.ground.distance(firer.hex, hex)), t.ground.cover[hex]
    needed = w.count("16.0", f"{name}: base", t.charts["at-roll"].number(cover.row, str(range), w))
    cases = {
        "smoke": hex in t.conditions.smoke,
        "night": t.conditions.night,
        "suppressed": bool(firer.state),
        "escort": any(it.is_infantry and not it.state and not it.is_aboard for it in stack),
    }
    for case in filter(cases.__getitem__, cases):
        rule = "26.1f" if case == "night" else "16.0"
        needed -= w.count(rule, f"{name}: {case}", t.tables.roll(f"at-{case}", w))
    return w.count("16.0", f"{name}: needs", needed)


async def kill(t: Field, ids: Iterable[str], before: Sequence[Troop], toll: Toll) -> None:
    """Take a step for each mention of a unit. `before` holds them and their passengers."""
    for id in ids:
        if t.troop(id).steps:
            hit(t, id, toll)
    await count_the_cost(t, before, toll)


def shell_kill_number(t: Field, caliber: int, good: bool, target: Troop, w: Working) -> int:
    """18.9b: the Artillery Point Fire Table."""
    row = "light" if caliber < 100 else "medium" if caliber <= 130 else "heavy"
    cell = t.charts["artillery-point"].number(row, "good" if good else "bad", w)
    needed = w.count("18.9b", f"kill number for {caliber}mm", cell)
    if target.moving:
        needed -= w.count("18.9d", "Move Mode", t.tables.roll("artillery-move-mode", w))
    return needed


def heavy_guns(t: Field, firers: Sequence[Troop], hex: str) -> list[Troop]:
    """24.5b, 24.6b: those that may also roll against Point targets."""
    return [
        it
        for it in firers
        if it.unit.kind in (Kind.INFANTRY_GUN, Kind.ARTILLERY)
        and it.unit.caliber >= HEAVY_GUN
        and t.ground.distance(it.hex, hex) <= HEAVY_GUN_RANGES[1]
    ]


async def _heavy_guns(t: Field, firers: Sequence[Troop], hex: str, toll: Toll) -> None:
    side = firers[0].unit.side
    stack = t.at(hex, side.enemy)
    armor = [it.id for it in stack if it.target is Target.POINT]
    guns = [it for it in heavy_guns(t, firers, hex) for _ in range(it.steps)]
    if not armor or not guns:
        return
    form = Form("aim", "24.5b", OneOf("target", PIECE, lambda _: armor, lead="at"))
    forced, shots = f"aim at {armor[0]}" if len(armor) == 1 else None, []
    for gun in guns:
        prompt = f"Choose the Point target for a gun of {gun.id}"
        order = await t.ask(Question(side, "aim", gun.id, prompt, "24.5b", [form], forced=forced))
        shots.append((gun, t.troop(order.one("target"))))
    w, killed = Working(), []
    w.rests_on("ig-vs-point")
    for gun, target in shots:
        w.uses("pieces", gun.id)
        needed = shell_kill_number(t, gun.unit.caliber, True, target, w)
        if t.ground.distance(gun.hex, hex) > HEAVY_GUN_RANGES[0]:
            needed -= w.count("24.5b", "long range", -1)
        roll = await roll_2d6(t, side, "the shell aimed at", target.id, needed)
        if w.count("24.5b", f"roll against {target.id}", roll) >= needed:
            killed.append(target.id)
    outcome = counted(len(killed), "step") if killed else "no effect"
    text = f"Heavy guns fire at {listed(armor)} over open sights: {outcome}."
    t.rule("direct shell", hex, outcome, text, w)
    await kill(t, killed, stack, toll)
