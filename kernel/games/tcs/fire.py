"""Chapters 9, 11 and 12: the column that a fire is rolled on. Nothing here changes the board."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...rules import Working
from .charts import FIRE_COLUMNS, Cover, area_column
from .components import Kind, Side, Target
from .field import Field
from .spotting import light_on, uses_terrain
from .units import GUNS, Category, Ride, State, Troop, rounded

WORST_DIFFERENTIAL = -4
_TERRAIN = "terrain and posture"


class Aim(NamedTuple):
    """The circumstances of a fire."""

    hex: str
    cover: Cover
    spotted: bool = True
    road: bool = False
    observers: tuple[Troop, ...] = ()
    answered: Mapping[str, int] | None = None
    """In close combat, the shifts that apply to the other side's fire (22.0f)."""
    offsets_terrain: bool = False
    """22.0g."""
    assaulting: tuple[str, ...] = ()
    """In Final Overwatch, the units that must take the first loss (10.0f)."""


class Shot(NamedTuple):
    """A fire that is ready to be rolled."""

    hex: str
    side: Side
    """Whose units are fired at."""
    column: int
    """Below 0, it has no effect."""
    strength: int
    targets: tuple[Troop, ...]
    cover: Cover
    working: Working
    cross_fire: bool = False
    low_trajectory: bool = False


class Shift(NamedTuple):
    rule: str
    what: str
    value: int


def column_name(column: int) -> str:
    return "none" if column < 0 else FIRE_COLUMNS[min(column, len(FIRE_COLUMNS) - 1)]


def exposed(troops: Sequence[Troop], infantry_fire: bool) -> list[Troop]:
    """11.1a, 11.1b, 11.3e: the units that an Area Fire can hurt."""
    return [
        it
        for it in troops
        if it.target is not Target.POINT
        and it.ride is not Ride.INSIDE
        and not (infantry_fire and it.target is Target.BOTH and it.defense)
    ]


def exposed_to(firers: Sequence[Troop], troops: Sequence[Troop]) -> list[Troop]:
    return exposed(troops, any(it.is_infantry for it in firers))


def has_armor(troops: Sequence[Troop]) -> bool:
    return any(it.unit.category is Category.VEHICLE and it.defense >= 2 for it in troops)


def area_strength(t: Field, firers: Sequence[Troop], hex: str, w: Working) -> int:
    total, anti_tank, close = Fraction(0), 0, [0, 0]
    for it in firers:
        unit = it.unit
        if unit.kind is Kind.ANTI_TANK:
            anti_tank += unit.fire * it.steps
        elif unit.kind in GUNS or unit.category is Category.VEHICLE:
            total += w.count("11.1f", f"strength of {it.id}", unit.fire * it.steps)
            if unit.kind is Kind.ANTI_AIR and unit.is_point_firer:
                w.rests_on("aa-area-strength")
        elif it.steps < unit.steps and (
            unit.kind is Kind.MORTAR or unit.category is Category.CARRIER
        ):
            total += Fraction(w.count("10.0b", f"strength of {it.id}, to be halved", unit.fire), 2)
            w.rests_on("fraction-rounding")
        else:
            total += w.count("11.0", f"strength of {it.id}", unit.fire)
        if it.is_infantry and (range := t.ground.distance(it.hex, hex)) <= 1:
            close[range] += it.steps
    if anti_tank:
        total += w.count("24.4", "AT guns, halved together", (anti_tank + 1) // 2)
    if any(close):
        total += w.count("11.3d", "infantry steps at close range", close[0] + (close[1] + 1) // 2)
    return w.count("11.0", "strength", rounded(total))


def area_shot(
    t: Field, firers: Sequence[Troop], stack: Sequence[Troop], aim: Aim, w: Working
) -> Shot:
    """An Area Fire at `stack`, which is all the enemy in the hex."""
    _uses(t, (*firers, *stack), aim, w)
    strength, targets = area_strength(t, firers, aim.hex, w), exposed_to(firers, stack)
    low = any(not it.unit.is_high_trajectory for it in firers)
    side = firers[0].unit.side.enemy
    if len(targets) < len(exposed(stack, False)):
        w.count("11.1b", "B-1 targets are immune", True)
        w.rests_on("b1-mixed-fire")
    if not targets:
        w.count("11.1a", "steps that it can hurt", 0)
        return Shot(aim.hex, side, -1, strength, (), aim.cover, w)
    unspotted = low and not aim.spotted
    ranges = (
        t.tables.range_shift(_range_row(it), t.ground.distance(it.hex, aim.hex), w) for it in firers
    )
    cross = _cross_fire(t, firers, aim.hex, w)
    shifts = [
        Shift("11.3a", _TERRAIN, posture_shift(t, targets, aim.cover, unspotted, w)),
        Shift("11.3c", "range", min(ranges)),
        stacking_shift(t, targets, unspotted, w),
        *_others(t, firers, targets, aim, cross, "11.3f", w),
    ]
    if low and has_armor(stack):
        shifts.append(Shift("11.3f", "armor in the hex", t.tables.shift("armor", "fire", w)))
    column = _shifted(area_column(strength), _cancelled(shifts, aim, w), "11.0", w)
    return Shot(aim.hex, side, column, strength, tuple(targets), aim.cover, w, cross, low)


def blast(
    t: Field, strength: int, stack: Sequence[Troop], aim: Aim, w: Working, *, bombs: bool = False
) -> Shot:
    """Shells or bombs: only terrain, the target and stacking shift them (11.3f, 25.1b)."""
    _uses(t, stack, aim, w)
    targets = exposed(stack, False)
    shifts = [
        Shift("11.3a", _TERRAIN, posture_shift(t, targets, aim.cover, False, w)),
        stacking_shift(t, targets, False, w),
        *_target_shifts(t, targets, aim, "11.3f", w),
    ]
    now = t.conditions
    for case, hexes in (("attack-zone", now.zones), ("smoke", now.smoke)) if bombs else ():
        if aim.hex in hexes:  # 11.3f exempts only artillery.
            w.rests_on("sortie-target")
            shifts.append(Shift("25.1b", f"target in {case}", t.tables.shift(case, "fire", w)))
    column = _shifted(area_column(strength), shifts, "11.0", w)
    return Shot(aim.hex, stack[0].unit.side, column, strength, tuple(targets), aim.cover, w)


def mine_shot(t: Field, strength: int, targets: Sequence[Troop], hex: str, w: Working) -> Shot:
    """21.0b, 21.3c: only stacking shifts it."""
    w.count("9.3b", "terrain counts", False)
    w.rests_on("mine-morale")
    column = _shifted(area_column(strength), [stacking_shift(t, targets, False, w)], "11.0", w)
    return Shot(hex, targets[0].unit.side, column, strength, tuple(targets), t.ground.cover[hex], w)


def differential(firers: Sequence[Troop], targets: Sequence[Troop]) -> int:
    """12.1c."""
    return min(it.unit.fire for it in firers) - max(it.defense for it in targets)


def point_shot(
    t: Field, firers: Sequence[Troop], targets: Sequence[Troop], aim: Aim, w: Working
) -> Shot:
    _uses(t, (*firers, *targets), aim, w)
    chart = t.charts["point"]
    steps = w.count("12.0", "steps firing", sum(it.steps for it in firers))
    bands = (_band(it, t.ground.distance(it.hex, aim.hex)) for it in firers)
    band = min(bands, key=lambda it: chart.number(it, "shift"))
    difference = w.count("12.1c", "differential", differential(firers, targets))
    row = min(max(difference, WORST_DIFFERENTIAL), 3)
    cross = _cross_fire(t, firers, aim.hex, w)
    shifts = [
        Shift("12.1a", _TERRAIN, posture_shift(t, targets, aim.cover, False, w, "12.1a")),
        Shift("12.1b", "range", chart.number(w.count("12.1b", "range band", band), "shift", w)),
        Shift("12.1c", "differential", chart.number(row, "shift", w)),
        *_others(t, firers, targets, aim, cross, "12.1d", w),
    ]
    column = _shifted(t.tables.point_column(steps, w), _cancelled(shifts, aim, w), "12.2g", w)
    return Shot(aim.hex, targets[0].unit.side, column, steps, tuple(targets), aim.cover, w, cross)


def answering(
    t: Field, firers: Sequence[Troop], stack: Sequence[Troop], hex: str
) -> dict[str, int]:
    """The shifts that the other side's fire at `stack` has in close combat, by name."""
    w, aim = Working(), Aim(hex, t.ground.cover[hex], answered={})
    targets = exposed_to(firers, stack) or stack
    shifts = {it.what: it.value for it in _others(t, firers, targets, aim, False, "", w)}
    shifts[_TERRAIN] = posture_shift(t, targets, aim.cover, False, Working())
    if has_armor(stack) and any(not it.unit.is_high_trajectory for it in firers):
        shifts["armor in the hex"] = t.tables.shift("armor", "fire", w)
    return shifts


def posture_shift(
    t: Field,
    targets: Sequence[Troop],
    cover: Cover,
    unspotted: bool,
    w: Working,
    rule: str = "11.3b",
) -> int:
    """11.3b, 12.1a: the posture that is worst for the defender."""

    def shift(it: Troop) -> tuple[int, str]:
        posture = "move" if it.moving else "dug-in" if it.dug_in else "fire"
        if cover is Cover.BILLIARD and it.drives and not unspotted and not it.dug_in:
            return t.tables.shift(f"billiard-vehicle-{posture}", "fire", w), posture
        return t.charts["posture"].number(cover.row, "unspotted-" * unspotted + posture, w), posture

    value, posture = max(map(shift, targets))
    w.count("9.3a", "cover", cover.label)
    w.count(rule, "posture", posture)
    if unspotted:
        w.count("9.3c", "unspotted", True)
    if any(it.hosts for it in targets):
        w.rests_on("riders-and-tows")
    return value


def stacking_shift(t: Field, targets: Sequence[Troop], unspotted: bool, w: Working) -> Shift:
    steps = w.count("11.3e", "steps in the hex", sum(it.size for it in targets))
    shift = t.tables.stacking_shift(steps, w)
    return Shift("11.3e", "stacking", shift if unspotted else max(0, shift))


def _uses(t: Field, troops: Sequence[Troop], aim: Aim, w: Working) -> None:
    """Name the counters and the ground, as any of them may be a stand-in."""
    for it in troops:
        w.uses("pieces", it.id)
    uses_terrain(aim.hex, w)
    if aim.cover is not t.ground.cover[aim.hex]:
        w.uses("hexsides")


def _range_row(troop: Troop) -> str:
    if troop.is_infantry:
        return "infantry"
    if troop.unit.kind is Kind.MORTAR:
        return "mortar"
    return "high" if troop.unit.is_high_trajectory else "low"


def _band(troop: Troop, range: int) -> str:
    """12.1b."""
    nominal = troop.unit.range
    return "close" if range <= (nominal + 1) // 2 else "nominal" if range <= nominal else "long"


def _cross_fire(t: Field, firers: Sequence[Troop], hex: str, w: Working) -> bool:
    hexes = sorted({it.hex for it in firers if not it.unit.is_high_trajectory} - {hex})
    if len(hexes) < 2:
        return False
    w.rests_on("crossfire-lines")
    if t.options["crossfire-lines"] == "angle":
        return w.count("11.4", "firers 120 degrees apart", t.ground.spans_third(hex, hexes))
    return w.count("11.4", "lines between the firers", t.ground.lines_spanned(hex, hexes)) >= 5


def _target_shifts(
    t: Field, targets: Sequence[Troop], aim: Aim, rule: str, w: Working
) -> Iterator[Shift]:
    if aim.road:
        yield Shift(rule, "road movement", t.tables.shift("road", "fire", w))
    least = min(it.state for it in targets)
    if least and aim.answered is None:
        yield Shift(rule, "target pinned", t.tables.shift(least.name.lower(), "fire", w))


def _others(
    t: Field,
    firers: Sequence[Troop],
    targets: Sequence[Troop],
    aim: Aim,
    cross: bool,
    rule: str,
    w: Working,
) -> Iterator[Shift]:
    """The Other Modifiers of 11.3f and 12.1d."""
    shift, now = t.tables.shift, t.conditions
    yield from _target_shifts(t, targets, aim, rule, w)
    if light := light_on(t, aim.hex):
        yield Shift("26.1f" if now.night else rule, light, shift(light, "fire", w))
    if worst := max((it.state for it in firers), default=State.GOOD):
        yield Shift(rule, "firer pinned", shift(worst.name.lower(), "fire", w))
    if cross:
        yield Shift("11.4", "cross fire", shift("cross-fire", "fire", w))
    for case, hexes in (("attack-zone", now.zones), ("smoke", now.smoke)):
        if aim.hex in hexes:
            yield Shift(rule, f"target in {case}", shift(case, "fire", w))
        if any(it.hex in hexes for it in firers):
            yield Shift(rule, f"firer in {case}", shift(case, "fire", w))
        if any(it.hex in hexes for it in aim.observers):
            yield Shift("24.3e", f"observer in {case}", shift(case, "fire", w))


def _cancelled(shifts: Sequence[Shift], aim: Aim, w: Working) -> Iterator[Shift]:
    """22.0f, 22.0g, 23.0c."""
    for shift in shifts:
        yield shift
        theirs = aim.answered.get(shift.what, 0) if aim.answered else 0
        if shift.value < 0 and theirs < 0:
            w.rests_on("assault-modifiers")
            if shift.what != _TERRAIN:
                yield Shift("22.0f", f"{shift.what}, shared", -max(shift.value, theirs))
            elif aim.offsets_terrain:
                yield Shift("22.0g", "terrain, shared", -max(shift.value, theirs))


def _shifted(column: int, shifts: Iterator[Shift] | Sequence[Shift], rule: str, w: Working) -> int:
    w.count(rule, "starting column", column_name(column))
    column += sum(w.count(it.rule, f"shift: {it.what}", it.value) for it in shifts)
    w.count(rule, "column", column_name(column))
    return min(column, len(FIRE_COLUMNS) - 1)
