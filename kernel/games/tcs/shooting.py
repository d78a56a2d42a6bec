"""Rolling a fire and taking its losses: Area Fire (11), Point Fire (12) and AT Rolls (16).

Morale is left in the `Toll`, as each kind of action has its own time for it.
"""

from collections.abc import Iterable, Sequence

from ...rules import PIECE, Form, OneOf, Order, Question, Working, listed
from . import claims
from . import components as c
from .ammunition import pay_for_direct_fire
from .charts import FIRE_COLUMNS, FIRE_RESULTS, roll_2d6, roll_d66
from .components import Kind, Target
from .field import Field
from .fire import Aim, Shot, area_shot, point_shot
from .losses import Check, Toll, count_the_cost, hit, take_steps
from .spotting import uses_terrain
from .targeting import HEAVY_GUN_RANGES, heavy_guns
from .units import Troop, counted, doing, ids_of, names

BACKFIRE = 3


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
    if (guns := heavy_guns(t, firers, aim.hex)) and any(it.target is Target.POINT for it in stack):
        w.count("24.5b", "rolling against Point targets after this result", names(guns))
    result = await roll_shot(
        t, shot, "area fire", doing(ids_of(firers), "fires on", "fire on"), order
    )
    engage(t, firers)
    t.mark(c.SHOT, True, (it.id for it in firers if it.unit.kind is Kind.MORTAR))
    await pay_for_direct_fire(t, firers)
    if away is None:
        away = t.ground.away(aim.hex, (it.hex for it in firers))
    await suffer(t, Check(shot, tuple(stack), away), result, toll, aim.assaulting)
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
