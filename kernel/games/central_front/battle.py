"""Cases 8.0 to 8.7 and 10.1: from the units in a combat to its column on the table."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from ...rules import Order, Working
from . import components as c
from .charts import ATTACK_TYPES, COLUMNS, DOUBTFUL
from .components import EXHAUSTED, Arm, Figure, Side
from .front import Front
from .ground import RIVER

_WOODED_ROWS = {"flat": "broken", "broken": "rough", "rough": "rough-woods"}


@frozen
class Support:
    """What one side commits in step 2 or 3 of a combat."""

    fire: tuple[str, ...] = ()
    """Artillery and helicopters that add their strength."""
    air: int = 0
    chemicals: str = ""
    smoke: str = ""
    """`chemicals` and `smoke` name the gun that releases them."""
    air_chemicals: bool = False

    @classmethod
    def of(cls, t: Front, order: Order) -> "Support":
        return cls(
            tuple(id for id in order.some("unit") if t.units[id].is_support),
            order.number("points") if order.some("points") else 0,
            "".join(order.some("gun")),
            "".join(order.some("smoker")),
            order.flag("air-chemicals"),
        )


@frozen
class Battle:
    order: Order
    side: Side
    """The attacker."""
    target: str
    kind: str
    is_overrun: bool
    troops: tuple[str, ...]
    """The attackers other than artillery and helicopters."""
    hexes: tuple[str, ...]
    """Where they attack from."""
    defenders: tuple[str, ...]
    lapsed: tuple[str, ...]
    attacking: Support
    defending: Support = Support()

    @classmethod
    def of(cls, t: Front, order: Order, lapsed: tuple[str, ...]) -> "Battle":
        """From an attack order, or from as much of one as has been picked."""
        target = order.one("hex")
        troops = tuple(id for id in order.some("unit") if not t.units[id].is_support)
        return cls(
            order,
            t.phasing,
            target,
            "".join(order.some("type")) or ATTACK_TYPES[0],
            order.flag("overrun"),
            troops,
            tuple(t.hexes_of(troops)),
            t.stack(target),
            lapsed,
            Support.of(t, order),
        )


def is_direct(t: Front, battle: Battle, id: str) -> bool:
    """10.1: a gun that is stacked with troops who are in the combat."""
    if t.units[id].arm is not Arm.ARTILLERY:
        return False
    return is_escorted(t, battle) if id in battle.defenders else t.place(id) in battle.hexes


def is_escorted(t: Front, battle: Battle) -> bool:
    return not all(t.units[id].is_support for id in battle.defenders)


def firing_defenders(t: Front, battle: Battle) -> list[str]:
    """9.12, 10.1: those in the hex under attack that gain an FP for fighting."""
    guns = (id for id in battle.defenders if t.units[id].is_support and is_escorted(t, battle))
    return [id for id in guns if t.level(id) < EXHAUSTED and not t.exclusive.weakened(t, id)]


def attack_strength(t: Front, battle: Battle, w: Working) -> int:
    total = 0
    for id in battle.troops:
        total += _printed(t, battle, id, "8.0", "attack", w)
    for id in battle.attacking.fire:
        strength = _supporting(t, battle, id, "attack", w)
        if battle.side is Side.PACT and is_direct(t, battle, id):
            strength = w.count("10.14", f"{id} doubled", 2 * strength)
        total += strength
    if battle.attacking.air:
        total += w.count("10.63", "attacking Air Points", battle.attacking.air)
    return w.count("8.0", "attack total", total)


def defense_strength(t: Front, battle: Battle, w: Working) -> int:
    total = sum(_defending(t, battle, id, w) for id in battle.defenders)  # 8.31
    total += sum(_supporting(t, battle, id, "defense", w) for id in battle.defending.fire)
    if battle.defending.air:
        total += w.count("10.63", "defending Air Points", battle.defending.air)
    return w.count("8.0", "defense total", total)


def _printed(t: Front, battle: Battle, id: str, rule: str, which: str, w: Working) -> int:
    unit = t.units[id]
    w.uses("pieces", id)
    if battle.is_overrun and unit.is_support:
        return w.count("8.71", f"{id} overrun strength", 1)
    if battle.is_overrun:
        return w.count("3.41", f"{id} overrun strength", unit.overrun)
    return w.count(rule, f"{id} {which}", unit.attack if which == "attack" else unit.defense)


def _supporting(t: Front, battle: Battle, id: str, which: str, w: Working) -> int:
    if t.get(c.FLIPPED, id):
        w.rests_on("flipped-support")
    if t.units[id].arm is Arm.HELICOPTER:
        return _printed(t, battle, id, "10.5", which, w)
    return _printed(t, battle, id, "10.11" if is_direct(t, battle, id) else "10.2", which, w)


def _defending(t: Front, battle: Battle, id: str, w: Working) -> int:
    unit = t.units[id]
    if weakened := t.exclusive.weakened(t, id):
        w.uses("pieces", id)
        return weakened.count(w)
    if unit.arm is Arm.HELICOPTER:
        return w.count("10.52", f"{id} defense", 1)
    if not unit.is_support:
        return _printed(t, battle, id, "8.0", "defense", w)
    if battle.is_overrun or id in firing_defenders(t, battle):
        return _printed(t, battle, id, "10.11", "defense", w)
    if is_escorted(t, battle):
        w.rests_on("spent-gun-defends")
    w.uses("pieces", id)
    is_armored = t.get(c.SELF_PROPELLED, id) and not unit.is_soft and unit.defense > 1
    return w.count("10.13", f"{id} defense", 2 if is_armored else 1)


def rung_of(attack: int, defense: int) -> int:
    """A ratio as a place on a ladder: 1-3 is -1, 1-2 is 0, 1-1 is 1, 2-1 is 2.

    >>> ratio(rung_of(14, 5)), ratio(rung_of(4, 9))
    ('2-1', '1-3')
    """
    if attack >= max(defense, 1):
        return attack // defense if defense else 99
    return 2 + defense // -attack if attack else -97


def ratio(rung: int) -> str:
    return f"{rung}-1" if rung >= 1 else f"1-{2 - rung}"


@frozen
class Row:
    """One terrain's line of ratios across the table."""

    name: str
    columns: dict[int, int]
    """By rung."""

    @classmethod
    def of(cls, t: Front, name: str) -> "Row":
        cells = t.charts["ratios"].cells[name]
        return cls(name, {_RUNGS[text]: int(column) for column, text in cells.items()})

    def column(self, rung: int) -> int:
        """Of the best printed ratio that the odds reach, or else of the lowest."""
        return self.columns[
            max((it for it in self.columns if it <= rung), default=min(self.columns))
        ]

    def heading(self, column: int) -> str:
        printed = (ratio(rung) for rung, it in self.columns.items() if it == column)
        return next(printed, f"column {column}")


_RUNGS = {ratio(rung): rung for rung in range(-7, 100)}


def row_for(t: Front, battle: Battle, w: Working) -> Row:
    target, terrain = battle.target, t.ground.terrain(battle.target)
    t.ground.crossed([target], w)
    w.uses("charts", "ratios")
    if terrain == "city" and _has_engineer(t, battle):
        w.rests_on("engineer-shifts")
        return Row.of(t, w.count("8.43", "row for engineers against a city", "rough"))
    name = _WOODED_ROWS.get(terrain, terrain) if t.ground.has(target, "woods") else terrain
    if terrain != "rough" and name in ("rough", "marsh"):
        w.rests_on("terrain-row-label")
    return Row.of(t, w.count("8.6", "terrain row", "rough" if name == "marsh" else name))


def column_for(
    t: Front, row: Row, attack: int, defense: int, shifts: Sequence[Figure], w: Working
) -> int:
    rung = rung_of(attack, defense)
    w.count("8.0", "ratio", ratio(rung))
    column = row.column(rung)
    if rung < min(row.columns):
        w.rests_on("minimum-ratio")
    if (excess := rung - max(row.columns)) > 0:
        w.rests_on("ratio-overflow")
        column += excess * (t.options["ratio-overflow"] == "absorbed")
    net = sum(it.count(w) for it in shifts)
    column += w.count("8.41", "net shift", net) if len(shifts) > 1 else net
    if not 1 <= column <= len(COLUMNS):
        column = w.count("8.42", "the table ends at column", min(max(column, 1), len(COLUMNS)))
    if column not in row.columns.values():
        w.rests_on("blank-columns")
    w.count("8.4", "final ratio", row.heading(column))
    return w.count("8.4", "column", column)


def shifts_for(t: Front, battle: Battle) -> list[Figure]:
    """Positive is to the right, for the attacker."""
    return [*_ground_shifts(t, battle), *_agent_shifts(t, battle), *t.exclusive.shifts(t, battle)]


def _ground_shifts(t: Front, battle: Battle) -> Iterator[Figure]:
    target, side = battle.target, battle.side
    if t.ground.has(target, "town"):
        yield Figure("8.43", "shift for a town", -1)
    if any(across := [t.way(hex, target) & RIVER for hex in battle.hexes]):
        if _has_engineer(t, battle):
            yield Figure("8.43", "shift for a river, with engineers", -1, "engineer-shifts")
        else:
            yield Figure("8.43", "shift for a river", -4 if all(across) else -2)
    ring = t.ground.neighbours[target]
    ringing = ((*t.friends(side, hex), *t.controllers(side.enemy, hex)) for hex in ring)
    is_ringed = all(any(not t.units[id].is_fixed for id in ids) for ids in ringing)
    if is_ringed and len(ring) == 6 and target not in t.ground.cities:
        yield Figure("8.6", "shift for surrounding", 1, "surround-shift")
    if len(battle.hexes) > 1:
        yield Figure("8.34", "shift for a multi-hex attack", len(battle.hexes) - 1)


def _agent_shifts(t: Front, battle: Battle) -> Iterator[Figure]:
    if battle.is_overrun and t.get(c.FOG):
        yield Figure("8.72", "shift for ground fog", 1)
    elif battle.is_overrun and battle.attacking.smoke:
        yield Figure("10.44", "shift for smoke", 1)
    sides = (battle.side, battle.attacking, 1), (battle.side.enemy, battle.defending, -1)
    for side, support, sign in sides:
        if support.chemicals or support.air_chemicals:  # 10.46
            worth = t.exclusive.chemicals(t, side)
            yield Figure(worth.rule, f"shift for {side.label} chemicals", sign * worth.value)


def _has_engineer(t: Front, battle: Battle) -> bool:
    return any(t.units[id].arm is Arm.ENGINEER for id in battle.troops)


def table_result(t: Front, kind: str, die: int, column: int, w: Working) -> tuple[int, int]:
    """8.5: the FP's of the attacker and of the defender."""
    cell = t.charts["combat"].read(die + ATTACK_TYPES.index(kind), str(column), w)
    if cell.endswith(DOUBTFUL):
        w.rests_on("crt-slips")
    attacker, defender = w.count("8.5", "result", cell.removesuffix(DOUBTFUL)).split("/")
    return int(attacker), int(defender)
