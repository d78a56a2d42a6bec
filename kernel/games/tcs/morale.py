"""Chapter 17: Morale Checks, and Battalion and Vehicle Morale. retreat.py applies the results."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from ...rules import Working
from . import components as c
from . import sheets
from .charts import MORALE_RESULTS, MOST_MORALE, Cover, roll_d66
from .components import Mode, Side
from .field import Field
from .fire import has_armor
from .losses import Check, Toll
from .spotting import light_on, uses_terrain
from .units import Category, Ride, State, Troop, ids_of


class Result(IntEnum):
    NONE = 0
    SUPPRESSED = 1
    SYR = 2
    PARALYZED = 3
    SURRENDER = 4


def checkers(check: Check, steps: Mapping[str, int]) -> list[Troop]:
    """17.2a: who may check for the stack, with the steps that they have now."""
    hurt = set(ids_of(check.shot.targets))
    return [
        it._replace(steps=steps.get(it.id, 0))
        for it in check.stack
        if it.unit.morale is not None and (it.id in hurt or hurt & set(it.hosts))
    ]


def morale_column(
    t: Field,
    check: Check,
    candidates: Sequence[Troop],
    stack: Sequence[Troop],
    w: Working,
    raised: Mapping[str, int] | None = None,
    blind: bool = False,
) -> int:
    """17.2. `raised` is Battalion Morale that is not yet on the board.

    It reads the owner's secrets, unless it is `blind`, as an opponent's estimate must be.
    """

    def battalion(it: Troop) -> int:
        box = t.box_of(it.id)
        recorded = t.get(c.BATTALION_MORALE, box) if box and not blind else 0
        return recorded + (raised or {}).get(box, 0)

    def own(it: Troop) -> int:
        return (it.unit.morale or 0) + it.unit.steps - it.steps + battalion(it)

    def modifiers(it: Troop) -> list[tuple[str, str, int]]:
        cases = [*_modifiers(t, check, it, stack)]
        if not blind and t.is_unassigned(it.id):
            cases.append(("6.3b", "unassigned"))
        return [(rule, case, t.tables.shift(case, "morale", w)) for rule, case in cases]

    worst = max(map(own, candidates))
    tied = [(it, modifiers(it)) for it in candidates if own(it) == worst]
    troop, applied = max(tied, key=lambda pair: sum(value for *_, value in pair[1]))
    w.uses("pieces", w.count("17.2a", "checking unit", troop.id))
    uses_terrain(check.shot.hex, w)
    if not troop.steps:
        w.rests_on("dead-unit-checks")
    if troop.ride is Ride.INSIDE:
        w.rests_on("passenger-morale")
    total = w.count("17.2", "printed morale", troop.unit.morale or 0)
    total += w.count("17.2", "steps lost", troop.unit.steps - troop.steps)
    total += w.count("17.1b", "battalion morale", battalion(troop))
    total += sum(w.count(rule, f"modifier: {case}", value) for rule, case, value in applied)
    return w.count("17.2", "morale", min(max(total, 1), MOST_MORALE))


def _modifiers(
    t: Field, check: Check, troop: Troop, stack: Sequence[Troop]
) -> Iterator[tuple[str, str]]:
    shot = check.shot
    if shot.cross_fire:
        yield "11.4", "cross-fire"
    if t.conditions.night:
        yield "26.1e", light_on(t, shot.hex)
    cases = {
        "attack-zone": shot.hex in t.conditions.zones,
        "paralyzed": troop.state is State.PARALYZED,
        "high-trajectory": not shot.low_trajectory,
        "armor": has_armor(stack),
        "cover": shot.cover >= Cover.PARTLY,
        "dug-in": troop.dug_in,
    }
    yield from (("17.2", case) for case, applies in cases.items() if applies)


def survivors(t: Field, check: Check) -> list[Troop]:
    return [it for it in t.troops(ids_of(check.stack)) if it.hex == check.shot.hex]


def is_owed(t: Field, check: Check) -> bool:
    """17.0a: whether anyone is left to heed a check, and it has a unit with morale to roll on."""
    return bool(survivors(t, check) and checkers(check, {}))


async def check_morale(t: Field, check: Check) -> Result:
    """The working holds Battalion Morale and Op Sheets, so only the result is public (1.5)."""
    if not is_owed(t, check):
        return Result.NONE
    stack, side, hex = survivors(t, check), check.shot.side, check.shot.hex
    candidates = checkers(check, {it.id: it.steps for it in stack})

    async def roll() -> str:
        w = Working()
        column = morale_column(t, check, candidates, stack, w)
        dice = await roll_d66(t, side, "the morale of", hex, t.tables.results("morale", column))
        result = MORALE_RESULTS[t.tables.result("morale", column, w.count("1.6", "roll", dice), w)]
        w.count("17.2", "result", result)
        t.rule("morale check", hex, result, f"The stack in {hex} checks on {column}: {result}.", w)
        return result

    result = await t.privately(side, "morale", roll)
    t.note("morale", hex, result, "17.0a", f"The {side.label} morale in {t.named(hex)}: {result}.")
    return Result(MORALE_RESULTS.index(result))


def pinned(troop: Troop, state: State) -> Troop:
    """17.3c, 17.3d, 17.5c, 17.5d. Vehicles and carriers take no notice (17.0a)."""
    if troop.unit.morale is None:
        return troop
    troop = troop._replace(state=max(troop.state, state))
    return troop if troop.is_aboard else troop._replace(moving=False, ride=Ride.NONE, hosts=())


def pin(t: Field, troops: Sequence[Troop], state: State) -> None:
    for before in troops:
        after = pinned(before, state)
        set_state(t, before.id, after.state)
        if before.moving and not after.moving:
            t.set(c.MOUNTED_ON, "", before.id)
            set_mode(t, before.id, Mode.FIRE)


def set_state(t: Field, id: str, state: State) -> None:
    t.set(c.SUPPRESSED, state is State.SUPPRESSED, id)
    t.set(c.PARALYZED, state is State.PARALYZED, id)


def set_mode(t: Field, id: str, mode: Mode) -> None:
    if t.get(c.MODE, id) is not mode:
        t.set(c.MODE, mode, id)
        t.set(c.DUG_IN if mode is Mode.MOVE else c.MOTORIZED, False, id)  # 6.16c, 24.2c
        if mode is Mode.FIRE and t.is_acting(t.units[id].side):
            t.set(c.CHANGED_MODE, True, id)


def vehicles_of(t: Field, formation: str) -> list[str]:
    ids = t.roster[Side(t.owner(formation))]
    return [
        id for id in ids if t.units[id].category is Category.VEHICLE and t.box_of(id) == formation
    ]


def formation_steps(t: Field, formation: str) -> tuple[int, int]:
    """The steps that a vehicle formation has lost, and those that it had."""
    members = [t.troop(id) for id in vehicles_of(t, formation)]
    full = sum(it.unit.steps for it in members)
    return full - sum(it.steps for it in members), full


def track_of(t: Field, formation: str) -> list[int]:
    return [int(box) for box in t.get(c.TRACK, formation).split()]


def morale_gained(track: Sequence[int], at: int, already: int, full: int, w: Working) -> int:
    """17.8a, 17.8e: for marking one box of the track."""
    gain = w.count("17.8a", f"box {at + 1} of the track", track[at])
    if gain and 2 * already >= full:
        gain = w.count("17.8e", f"doubled, with {already} of {full} steps already lost", 2 * gain)
    return gain


async def check_vehicles(t: Field, toll: Toll, side: Side | None = None) -> list[str]:
    """17.8: mark the steps lost, one at a time. Returns the formations that fail."""
    failed = []
    for formation in dict.fromkeys(it for it in toll.vehicles if side in (None, t.owner(it))):
        new = toll.vehicles.count(formation)
        toll.vehicles = [it for it in toll.vehicles if it != formation]
        lost, full = formation_steps(t, formation)
        passes = [await _mark_track(t, formation, it, full) for it in range(lost - new, lost)]
        if not all(passes):
            failed.append(formation)
            await sheets.break_off(t, Side(t.owner(formation)), formation)
    return failed


async def _mark_track(t: Field, formation: str, already: int, full: int) -> bool:
    side, _, name = formation.partition(":")
    track, w = track_of(t, formation), Working()
    at = t.get(c.TRACK_FILLED, formation) % len(track)
    gain = morale_gained(track, at, already, full, w)
    morale, passes = t.get(c.VEHICLE_MORALE, formation), True
    for _ in range(gain):
        w.rests_on("vehicle-morale-steps")
        morale = w.count("17.8", "vehicle morale", morale + 1)
        die = w.count("17.8b", "die", await t.roll(side, "the Vehicle Morale of", name))
        passes &= die > morale
    outcome = "marked" if not gain else "passed" if passes else "failed"
    verdict = {"marked": "", "passed": ", and it holds", "failed": ", and it breaks off"}[outcome]
    t.rule("vehicle morale", name, outcome, f"{name} has Vehicle Morale {morale}{verdict}.", w)
    t.set(c.TRACK_FILLED, (at + 1) % len(track), formation)
    t.set(c.VEHICLE_MORALE, morale, formation)
    return passes


async def rest(t: Field, side: Side) -> None:
    """17.1d, 17.1e, 17.8d: the hourly roll for each formation that is not attacking."""

    async def battalions() -> str:
        attacking = {t.box_of(id) for id in sheets.attackers(t, side)}
        for formation in t.having(c.BATTALION_MORALE):
            if formation not in attacking:
                await _roll_to_rest(t, formation, vehicles=False)
        worn = (it for it in t.having(c.VEHICLE_MORALE) if t.owner(it) == side)
        return "\n".join(it for it in worn if it not in attacking)

    for formation in (await t.privately(side, "rest", battalions)).splitlines():
        await _roll_to_rest(t, formation, vehicles=True)


async def _roll_to_rest(t: Field, formation: str, *, vehicles: bool) -> None:
    trait, rule = (c.VEHICLE_MORALE, "17.8d") if vehicles else (c.BATTALION_MORALE, "17.1d")
    (side, _, name), w = formation.partition(":"), Working()
    morale = w.count(rule, "morale", t.get(trait, formation))
    gain = w.count(rule, "die", await t.roll(side, "the recovery of", name)) <= morale
    if vehicles:
        w.rests_on("morale-recovery-scope")
    text = f"The morale of {name} {'falls to' if gain else 'stays at'} {morale - gain}."
    t.rule("morale recovery", name, "reduced" if gain else "unchanged", text, w)
    t.set(trait, morale - gain, formation)
