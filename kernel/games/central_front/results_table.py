"""Cases 8.4 to 8.6: from two strengths to a column of the table, and to a result."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from attrs import frozen

from ...rules import Working
from . import components as c
from .battle import Battle
from .charts import ATTACK_TYPES, COLUMNS, DOUBTFUL
from .components import Figure, Side
from .front import Front
from .ground import RIVER

_WOODED_ROWS = {"flat": "broken", "broken": "rough", "rough": "rough-woods"}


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

    columns: dict[int, int]
    """By rung."""
    headings: dict[int, str]
    """By column."""

    @staticmethod
    def of(t: Front, name: str) -> "Row":
        return _row(tuple(t.charts["ratios"].cells[name].items()))

    def column(self, rung: int) -> int:
        """Of the best printed ratio that the odds reach, or else of the lowest."""
        if rung not in self.columns:
            rung = max((it for it in self.columns if it <= rung), default=min(self.columns))
        return self.columns[rung]

    def heading(self, column: int) -> str:
        return self.headings.get(column) or f"column {column}"


@lru_cache(maxsize=32)
def _row(cells: tuple[tuple[str, str], ...]) -> Row:
    headings = {int(column): text for column, text in cells}
    rungs = {ratio(rung): rung for rung in range(-7, 100)}
    return Row({rungs[text]: column for column, text in headings.items()}, headings)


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
    if column not in row.headings:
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
    if target not in t.ground.cities and _is_surrounded(t, side, target):
        yield Figure("8.6", "shift for surrounding", 1, "surround-shift")
    if len(battle.hexes) > 1:
        yield Figure("8.34", "shift for a multi-hex attack", len(battle.hexes) - 1)


def _is_surrounded(t: Front, by: Side, hex: str) -> bool:
    ring, number = t.ground.neighbours[hex], t.atlas.number
    present, zone = t.present[by].cells, t.zone[by].cells
    if len(ring) < 6 or not all(present[number[it]] or zone[number[it]] for it in ring):
        return False
    ringing = ((*t.friends(by, it), *t.controllers(by.enemy, it)) for it in ring)
    return all(any(not t.units[id].is_fixed for id in ids) for ids in ringing)  # 16.22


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
    return any(id in t.engineers for id in battle.troops)


def table_result(t: Front, kind: str, die: int, column: int, w: Working) -> tuple[int, int]:
    """8.5: the FP's of the attacker and of the defender."""
    cell = t.charts["combat"].read(die + ATTACK_TYPES.index(kind), str(column), w)
    if cell.endswith(DOUBTFUL):
        w.rests_on("crt-slips")
    return friction_of(w.count("8.5", "result", cell.removesuffix(DOUBTFUL)))


def results_in(t: Front, kind: str, column: int) -> tuple[str, ...]:
    """The cell that each face of the die would give."""
    cells, first = t.charts["combat"].cells, 1 + ATTACK_TYPES.index(kind)
    return tuple(cells[str(row)][str(column)] for row in range(first, first + 6))


def friction_of(cell: str) -> tuple[int, int]:
    attacker, defender = cell.removesuffix(DOUBTFUL).split("/")
    return int(attacker), int(defender)
