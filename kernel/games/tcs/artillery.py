"""18.7 to 18.10: adjusting the missions that have been placed, and fire for effect."""

from collections.abc import Sequence

from ...rules import HEX, PIECE, Form, OneOf, Order, Question, SomeOf, Working, listed
from . import components as c
from . import morale, overwatch, retreat
from .ammunition import guns_of, spend
from .barrage import shell
from .charts import SHOOTS, roll_d66
from .components import Barrage, FireMission, Kind, Mode, Side, Target
from .field import Field
from .losses import Toll
from .missions import (
    CONTINUOUS,
    FEWEST_GUNS,
    HE,
    ILLUM,
    SMOKE,
    battery_fires,
    cannot_observe,
    lightest,
    manned,
)
from .shooting import engage
from .sight import sees
from .units import Category, State, Troop, doing, ids_of

OPPONENT_SCATTER = 3


def lift(t: Field, side: Side | None, battery: str = "") -> None:
    """Remove a side's Continuous Fire, or one battery's; or with no side, every other marker."""
    for hex in t.having(c.BARRAGES):
        markers = t.get(c.BARRAGES, hex)
        if side is None:
            kept = [it for it in markers if it.continuous]
        else:
            kept = [
                it for it in markers if it.side != side or (battery and battery not in it.batteries)
            ]
        t.set(c.BARRAGES, tuple(kept), hex)


async def fire_for_effect(t: Field) -> bool:
    """18.3, steps 2 to 4. The side whose phase it is has the initiative."""
    sides, missions = (t.phasing, t.phasing.enemy), t.get(c.MISSIONS)
    firers = [  # Noted now, as the shells may yet pin them.
        [it.id for id in mission.batteries for it in manned(t, id, unfired=True)]
        for mission in missions
    ]
    adjusted = [it for side in sides for it in await _adjust_all(t, side, missions)]
    for mission, hex, good in adjusted:
        if hex:
            _land(t, mission, hex, good)
    under = sorted({*t.conditions.zones, *t.conditions.fringes})
    for side in sides:
        await _brace(t, side, under)
    tolls = {side: Toll() for side in sides}
    for side in sides:
        for hex in under:
            if troops := t.at(hex, side.enemy):
                await shell(t, troops, tolls[side.enemy], "18.3")
    for side in sides:
        await _check_morale(t, side, tolls[side])
    await _expose_guns(t, missions, firers)
    if any(not it.continuous for hex in t.having(c.BARRAGES) for it in t.get(c.BARRAGES, hex)):
        t.note(
            "barrage lifted", "", "removed", "18.8b", "The barrages lift, but for Continuous Fire."
        )
        lift(t, None)
    return True


async def _adjust_all(
    t: Field, side: Side, missions: Sequence[FireMission]
) -> list[tuple[FireMission, str | None, bool]]:
    """18.3, step 2: a side's missions, in the order that it likes."""
    left = [it for it in missions if it.side == side and it.kind != ILLUM]
    targets = SomeOf("hex", HEX, lambda _: list(dict.fromkeys(it.hex for it in left)))
    forms, adjusted = [Form("adjust", "18.3", targets)], []
    while left:
        first, prompt = f"adjust {left[0].hex}", "Choose the missions to adjust next"
        forced = None if left[1:] else first
        order = await t.ask(Question(side, "adjustment", "", prompt, "18.3", forms, first, forced))
        for hex in order.some("hex"):
            mission = next(it for it in left if it.hex == hex)
            left.remove(mission)
            adjusted.append((mission, *await _adjust(t, mission)))
    return adjusted


def _is_observed(t: Field, mission: FireMission) -> bool:
    unfit = any(cannot_observe(t, Side(mission.side), mission.observer))
    return not unfit and sees(t, t.place(mission.observer), mission.hex)


async def _adjust(t: Field, mission: FireMission) -> tuple[str | None, bool]:
    """18.7: where it lands, if it does, and whether it is a Good Shoot."""
    side, hex, gun, w = Side(mission.side), mission.hex, lightest(t, mission.batteries), Working()
    lands: str | None = hex
    w.rests_on("observer-timing")
    if not w.count("18.3", "observed", _is_observed(t, mission)):
        shoot = SHOOTS[0]
    elif gun.kind is Kind.ROCKET:
        way, far = await t.roll_dice(side, "the scatter of the rockets on", hex, dice=2)
        lands = _scattered(
            t, hex, w.count("18.6c", "direction", way), w.count("18.6c", "hexes", far)
        )
        shoot = SHOOTS[3]
    else:
        w.uses("pieces", gun.id)
        row = w.count("18.7a", "adjustment value", t.get(c.ADJUSTMENT, gun.id))
        roll = await roll_d66(
            t, side, "the adjustment on", hex, t.tables.results("adjustment", row)
        )
        shoot = SHOOTS[t.tables.result("adjustment", row, w.count("1.6", "roll", roll), w)]
        if shoot == "scatter":
            lands = await _scatter(t, side, hex, w)
    if mission.kind == SMOKE and lands and t.ground.is_water(lands):
        shoot = w.count("19.1b", "smoke on water", SHOOTS[0])
    w.count(f"18.7{'bcde'[SHOOTS.index(shoot)]}", "result", shoot)
    if not lands:
        w.count("1.1c", "off the map", True)
    if not lands or shoot == SHOOTS[0]:
        w.rests_on("no-shoot-cost")
    where = f", landing on {lands}" if lands else ", landing off the map"
    where *= lands != hex and shoot != SHOOTS[0]
    t.rule("adjustment", hex, shoot, f"The mission on {t.named(hex)}: {shoot}{where}.", w)
    if shoot == SHOOTS[0]:
        for payer, fires in battery_fires(
            t, mission.batteries, mission.battalion, mission.fast
        ).items():
            await spend(t, payer, mission.kind, -fires, "18.7b")
        return None, False
    return lands, shoot == SHOOTS[3]


async def _scatter(t: Field, side: Side, hex: str, w: Working) -> str | None:
    """18.7c."""
    die = w.count("18.7c", "scatter die", await t.roll(side, "the scatter from", hex))
    if die < 6:
        way = w.count("18.7c", "direction", await t.roll(side, "the direction from", hex))
        return _scattered(t, hex, way, w.count("18.7c", "hexes", 1 if die <= 3 else 2))
    near = OneOf("hex", HEX, lambda _: t.atlas.within(hex, OPPONENT_SCATTER), lead="to")
    prompt = f"Place the enemy's mission within {OPPONENT_SCATTER} hexes of {hex}"
    order = await t.ask(
        Question(side.enemy, "scatter", hex, prompt, "18.7c", [Form("scatter", "18.7c", near)])
    )
    return w.count("18.7c", "placed by the opponent", order.one("hex"))


def _scattered(t: Field, hex: str, die: int, distance: int) -> str | None:
    """1 is north, and the rest follow clockwise."""
    way = 4 - die if t.atlas.grid.rows_run == "north" else die - 1
    return t.ground.beyond(hex, way % 6, distance)


def _land(t: Field, mission: FireMission, hex: str, good: bool) -> None:
    gun, w = lightest(t, mission.batteries), Working()
    if mission.kind == SMOKE:
        t.note("smoke", hex, 2, "19.3a", f"Smoke fills {t.named(hex)} and the hexes round it.")
        t.set(c.SMOKE, 2, hex)
        return
    w.uses("pieces", gun.id)
    is_rocket, trait = gun.kind is Kind.ROCKET, c.GOOD_SHOOT if good else c.BAD_SHOOT
    strength = w.count("18.7e" if good else "18.7d", "printed strength", t.get(trait, gun.id))
    if is_rocket:
        w.rests_on("rocket-doubling")
    elif mission.kind == HE:
        strength = w.count("18.5a", "doubled for HE", 2 * strength)
    if mission.fast:
        strength = w.count("18.6a", "doubled for Fast Fire", 2 * strength)
    radius = t.get(c.RADIUS, gun.id) if is_rocket else int(mission.battalion)
    w.count("18.6c" if is_rocket else "18.5b" if radius else "18.5a", "radius of the zone", radius)
    t.rule(
        "barrage marker", hex, str(strength), f"A barrage of strength {strength} is on {hex}.", w
    )
    how = mission.kind == CONTINUOUS, mission.fast, good, is_rocket, mission.batteries
    marker = Barrage(mission.side, strength, radius, gun.caliber, *how)
    t.set(c.BARRAGES, (*t.get(c.BARRAGES, hex), marker), hex)


async def _brace(t: Field, side: Side, under: Sequence[str]) -> None:
    """18.8a, 18.9d."""

    def duckers(hex: str) -> list[Troop]:
        return [
            it
            for it in t.at(hex, side)
            if it.unit.morale is not None and not (it.moving or it.state)
        ]

    def tanks(_: Order | None = None) -> list[str]:
        still = (
            it
            for it in t.on_map(side)
            if it.hex in t.conditions.zones and not (it.moving or it.fired)
        )
        return [
            it.id
            for it in still
            if it.target is Target.POINT and it.unit.category is Category.VEHICLE
        ]

    def hexes(_: Order | None = None) -> list[str]:
        return [hex for hex in under if duckers(hex)]

    while hexes() or tanks():
        forms = [Form("duck", "18.8a", SomeOf("hex", HEX, hexes, lead="in"))] if hexes() else []
        forms += [Form("start", "18.9d", SomeOf("unit", PIECE, tanks))] if tanks() else []
        prompt = "Self-suppress, or put vehicles in Move Mode, before the shells land"
        order = await t.ask(
            Question(side, "brace", "", prompt, "18.8a", [*forms, Form("stay", "18.8a")], "stay")
        )
        if order.verb == "stay":
            return
        for hex in order.some("hex"):
            text = f"{doing(ids_of(duckers(hex)), 'goes', 'go')} to ground, Suppressed."
            t.note("self-suppression", hex, "suppressed", "18.8a", text)
            morale.pin(t, duckers(hex), State.SUPPRESSED)
        for id in order.some("unit"):
            t.note("mode", t.place(id), "move", "18.9d", f"{id} changes to Move Mode.")
            morale.set_mode(t, id, Mode.MOVE)


async def _check_morale(t: Field, side: Side, toll: Toll) -> None:
    """18.3, step 3: a side's stacks, in the order that it likes."""
    await morale.check_vehicles(t, toll)
    owed = {it.shot.hex: it for it in toll.checks}

    def hexes(_: Order | None = None) -> list[str]:
        return [hex for hex, it in owed.items() if morale.is_owed(t, it)]

    forms = [Form("check", "18.3", SomeOf("hex", HEX, hexes))]
    while left := hexes():
        first, prompt = f"check {left[0]}", "Choose the stacks that check morale next"
        forced = None if left[1:] else first
        order = await t.ask(Question(side, "checks", "", prompt, "18.3", forms, first, forced))
        for hex in order.some("hex"):
            await retreat.settle(t, Toll([owed.pop(hex)]))


def _in_action(t: Field, battery: str) -> int:
    return sum(it.steps for it in manned(t, battery, unfired=False))


async def _expose_guns(
    t: Field, missions: Sequence[FireMission], firers: Sequence[Sequence[str]]
) -> None:
    """18.10b, 24.6f. `firers` holds, for each mission, the guns on the map that took part."""
    before = {id: _in_action(t, id) for mission in missions for id in mission.batteries}
    for mission, ids in zip(missions, firers, strict=True):
        guns = [it for id in mission.batteries for it in t.troops(guns_of(t, id))]
        if not guns:
            continue
        w = Working()
        w.rests_on("early-fired-marker")
        outcome = str(w.count("24.6f", "counters", len(guns)))
        t.rule("fired", guns[0].hex, outcome, f"Marked Fired: {listed(ids_of(guns))}.", w)
        t.mark(c.FIRED, True, ids_of(guns))
        engage(t, guns)
        if firing := t.troops(ids):
            await overwatch.on_fire(t, firing)
    for mission in (it for it in missions if it.kind == CONTINUOUS):
        for id in mission.batteries:
            markers = (it for hex in t.having(c.BARRAGES) for it in t.get(c.BARRAGES, hex))
            is_firing = any(id in it.batteries for it in markers)
            if is_firing and _in_action(t, id) < min(before[id], FEWEST_GUNS):  # By the answer.
                text = f"{id} has fewer than two guns in action, and its fire stops."
                t.note("barrage lifted", mission.hex, "removed", "18.10b", text)
                lift(t, Side(mission.side), id)
