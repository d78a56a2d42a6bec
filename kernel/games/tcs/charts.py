"""The charts: what each must hold, and how each is read.

A row that is rolled on gives the lowest roll for each result, and `-` for one that cannot occur.
"""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import product

from ...rules import Chart, ChartShape, Table, Working

TERRAINS = (
    *("billiard-table", "open", "rough", "orchard", "woods", "forest", "marsh"),
    *("building", "village", "town", "water"),
)
PARTS = ("rough", "orchard", "woods", "marsh", "building")
"""Terrain that may fill only part of a hex."""
ROADS = ("road", "trail")
BARRIERS = ("stream", "river", "hedge", "wall")
RANKS = ("prepared-defense", "attack", "hasty-defense", "move")
"""6.6, the highest first."""
FIRE_COLUMNS = (
    *("0", "1", "2", "3", "4", "5", "6", "7-8", "9-10", "11-13", "14-16", "17-20", "21-25"),
    *("26-32", "33-40", "41-50", "51-64", "65-80", "81-100", "101+"),
)
FIRE_RESULTS = ("no effect", "morale check", "1 step", *(f"{n} steps" for n in range(2, 10)))
MORALE_RESULTS = ("no effect", "suppressed", "SYR", "paralyzed", "surrender")
SHOOTS = ("no shoot", "scatter", "bad shoot", "good shoot")
MOST_MORALE = 13
D66 = tuple(10 * red + white for red, white in product(range(1, 7), repeat=2))
"""1.6."""
SUMS = tuple(roll // 10 + roll % 10 for roll in D66)

_RANGES = ("0", "1", "2", "3", "4", "5", "6-8", "9+")
_STACKS = ("1-2", "3-4", "5-7", "8-9", "10-12", "13-19", "20+")
_POSTURES = ("move", "fire", "dug-in", "unspotted-move", "unspotted-fire", "unspotted-dug-in")
_LETTERS = tuple("abcdefghijk")
_ROLL, _SHIFT, _COUNT = "[1-6][1-6]|-", "-?[0-9]{1,2}", "[0-9]{1,3}"
_A_ROLL, _A_NUMBER = "a roll from 11 to 66, or -", "a whole number"
_ROLLED = {
    "fire": ("check", *"123456789"),
    "morale": ("suppressed", "syr", "paralyzed", "surrender"),
    "adjustment": ("scatter", "bad", "good"),
}
_SHIFTS = (
    *("night", "illuminated", "twilight", "road", "suppressed", "paralyzed", "armor", "cross-fire"),
    *("attack-zone", "smoke", "unassigned", "high-trajectory", "cover", "billiard", "dug-in"),
    *("dug-in-spotter", "move-mode", "fired", "billiard-vehicle-move", "billiard-vehicle-fire"),
)
_ROLLS = (
    *("at-smoke", "at-night", "at-suppressed", "at-escort", "artillery-fast"),
    *("artillery-move-mode", "mortar-smoke", "sortie", "sortie-unobserved", "sortie-anti-air"),
    *("sortie-full-woods", "sortie-cover", "sortie-heavy-armor"),
)


class Cover(IntEnum):
    """9.3."""

    BILLIARD = 0
    OPEN = 1
    PARTLY = 2
    PROTECTIVE = 3

    @property
    def row(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return ("billiard table", "open", "partly protective", "protective")[self]


def _numbers(key: str, rows: Sequence[str], *columns: str) -> ChartShape:
    return ChartShape(key, tuple(rows), dict.fromkeys(columns, _SHIFT), _A_NUMBER)


def _rolls(key: str, first: int, last: int, columns: Sequence[str]) -> ChartShape:
    rows = tuple(map(str, range(first, last + 1)))
    return ChartShape(key, rows, dict.fromkeys(columns, _ROLL), _A_ROLL)


_COVERS = [it.row for it in Cover]
CHARTS = {
    "terrain": ChartShape(
        "terrain",
        (*TERRAINS, *ROADS, *BARRIERS),
        {
            "cover": "BILLIARD|OPEN|PARTLY|PROTECTIVE",
            **dict.fromkeys(("foot", "wheeled", "tracked"), r"[1-9][0-9]?|[0-9]\.5|X"),
            "height": _COUNT,
        },
        "a cover class, a cost such as 2 or 0.5 (X if prohibited), or a height",
    ),
    "fire": ChartShape(
        "strength",
        FIRE_COLUMNS,
        {"point": "[0-9]{1,2}|-", **dict.fromkeys(_ROLLED["fire"], _ROLL)},
        _A_ROLL,
    ),
    "range": _numbers("firer", ("infantry", "low", "high", "mortar"), *_RANGES),
    "posture": _numbers("cover", _COVERS, *_POSTURES),
    "shifts": _numbers("case", _SHIFTS, "fire", "morale", "spotting"),
    "stacking": _numbers("steps", _STACKS, "shift"),
    "point": _numbers("case", ("close", "nominal", "long", *map(str, range(3, -5, -1))), "shift"),
    "spotting": _numbers("column", (*"12345678", "area", "gun", "vehicle"), "range"),
    "morale": _rolls("morale", 1, MOST_MORALE, _ROLLED["morale"]),
    "prep-turns": ChartShape("type", RANKS, dict.fromkeys(_LETTERS, _COUNT), _A_NUMBER),
    "prep": _rolls("rating", 1, 8, _LETTERS),
    "prep-beyond": _rolls("rating", 9, 10, _LETTERS),
    "adjustment": _rolls("value", 1, 5, _ROLLED["adjustment"]),
    "artillery-point": _numbers("caliber", ("light", "medium", "heavy"), "good", "bad"),
    "at-roll": _numbers("cover", _COVERS, "0", "1"),
    "rolls": _numbers("roll", _ROLLS, "value"),
    "turns": ChartShape(
        "turn",
        None,
        {"light": "DAY|TWILIGHT|NIGHT", "visibility": _COUNT},
        "day, twilight or night, or a range",
        optional=("visibility",),
    ),
    "weather": ChartShape(
        "roll",
        None,
        {"weather": ".{1,40}", "visibility": _COUNT},
        "a few words, or a range",
        optional=("visibility",),
        words=("weather",),
    ),
}


def _lowest(heading: str) -> int:
    return int(re.split("[-+]", heading)[0])


_FIRE_FLOORS, _RANGE_FLOORS, _STACK_FLOORS = (
    [*map(_lowest, headings)] for headings in (FIRE_COLUMNS, _RANGES, _STACKS)
)


def area_column(strength: int) -> int:
    return bisect_right(_FIRE_FLOORS, strength) - 1


class Tables:
    def __init__(self, charts: Mapping[str, Chart]) -> None:
        self._charts = charts
        self._results: dict[tuple[str, str], tuple[int, ...]] = {}
        self.spotting = {row: charts["shifts"].number(row, "spotting") for row in _SHIFTS}
        self.ladder = [charts["spotting"].number(row, "range") for row in "12345678"]
        self.spotting_start = {
            row: bisect_right(self.ladder, charts["spotting"].number(row, "range")) - 1
            for row in ("area", "gun", "vehicle")
        }

    def results(self, chart: str, row: str | int) -> tuple[int, ...]:
        """The number of the result for each of the 36 rolls."""
        key = chart, str(row)
        if key not in self._results:
            cells = [self._charts[chart].read(row, column) for column in _ROLLED[chart]]
            floors = [(n, int(cell)) for n, cell in enumerate(cells, 1) if cell != "-"]
            self._results[key] = tuple(
                max((n for n, floor in floors if floor <= roll), default=0) for roll in D66
            )
        return self._results[key]

    def result(self, chart: str, row: str | int, roll: int, w: Working) -> int:
        number = self.results(chart, row)[D66.index(roll)]
        w.uses("charts", chart, str(row), _ROLLED[chart][max(0, number - 1)])
        return number

    def point_column(self, steps: int, w: Working) -> int:
        fire = self._charts["fire"]
        floors = ((n, fire.read(row, "point")) for n, row in enumerate(FIRE_COLUMNS))
        column = max((n for n, floor in floors if floor != "-" and int(floor) <= steps), default=0)
        w.uses("charts", "fire", FIRE_COLUMNS[column], "point")
        return column

    def shift(self, case: str, column: str, w: Working) -> int:
        return self._charts["shifts"].number(case, column, w)

    def roll(self, case: str, w: Working) -> int:
        return self._charts["rolls"].number(case, "value", w)

    def range_shift(self, firer: str, range: int, w: Working) -> int:
        return self._charts["range"].number(
            firer, _RANGES[bisect_right(_RANGE_FLOORS, range) - 1], w
        )

    def stacking_shift(self, steps: int, w: Working) -> int:
        row = _STACKS[max(0, bisect_right(_STACK_FLOORS, steps) - 1)]
        return self._charts["stacking"].number(row, "shift", w)

    def prep_roll(self, rank: str, tally: int, rating: int, w: Working) -> int | None:
        """6.9f: the lowest roll that implements, if any does."""
        turns = self._charts["prep-turns"]
        reached = [it for it in _LETTERS if turns.number(rank, it) <= tally]
        if not reached:
            return None
        w.uses("charts", "prep-turns", rank, reached[-1])
        chart = self._charts["prep" if rating <= 8 else "prep-beyond"]
        cell = chart.read(min(rating, 10), reached[-1], w)
        return None if cell == "-" else int(cell)

    def problems(self) -> Iterator[str]:
        """What a chart's shape cannot catch."""
        for name, columns in _ROLLED.items():
            for row, cells in self._charts[name].cells.items():
                rolls = [cells[it] for it in columns if cells[it] != "-"]
                if rolls != sorted(set(rolls)):
                    yield f"chart {name}, row {row}: the rolls do not rise from left to right"
        for name, pattern in (("turns", _COUNT), ("weather", "[1-6][1-6]")):
            for row in self._charts[name].cells if name in self._charts else ():
                if not re.fullmatch(pattern, row):
                    yield f"chart {name}: {row!r} is not a {CHARTS[name].key}"


async def roll_d66(
    t: Table, side: str, purpose: str, subject: str, alike: Sequence[Hashable] = ()
) -> int:
    """1.6: the red die, then the white."""
    red, white = await t.roll_dice(side, purpose, subject, dice=2, alike=alike)
    return 10 * red + white


async def roll_2d6(t: Table, side: str, purpose: str, subject: str, needed: int) -> int:
    """Two dice, summed. All that matters is whether they reach `needed`, or are 3 or less."""
    alike = [(total >= needed, total <= 3) for total in SUMS]
    return sum(await t.roll_dice(side, purpose, subject, dice=2, alike=alike))
