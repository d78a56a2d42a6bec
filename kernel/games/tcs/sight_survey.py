"""8.1, 8.2, 8.4 and 8.5: reading the map. How high each hex is, and what stands on it."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import NamedTuple

from ....events.setup import Cells
from ...hexes.outlines import Point, is_inside, side_toward
from ...rules import Atlas, ChartShape, UnusableInput, advice

BUILT_UP = ("village", "town", "city")
"""8.1h: these fill their hexes, hexsides included. Other terrain blocks where it is drawn."""
HILLTOP, BOTTOM, SEA = "hilltop", "bottom", "sea"
FEATURES = (HILLTOP, BOTTOM, SEA)
CREST = "crest"

_ACCURACY = 5
_POINT = "-?[0-9]{1,3},-?[0-9]{1,3}"

CHARTS = {
    "contours": ChartShape(
        "hex",
        None,
        {"lower": "-?[0-9]{1,4}", "rise": r"0|1|0?\.[0-9]{1,4}|[1-9]/[1-9][0-9]?"},
        "a contour in metres, or a share of the way to the next such as 0.3 or 1/4",
    ),
    "outlines": ChartShape(
        "id",
        None,
        {
            "hex": r"\S+",
            "kind": r"\S+",
            "points": f"{_POINT}( {_POINT})*",
            "metres": "-?[0-9]{1,4}",
        },
        "one word, points such as '0,0 40,-25', or whole metres",
        optional=("metres",),
        words=("hex", "kind", "points"),
    ),
}


class Method(NamedTuple):
    """Which of the optional rules are in use."""

    stepped: bool = False
    points: bool = False
    hilltops: bool = False
    bottoms: bool = False


METHODS = {
    "standard": Method(),
    "simplified": Method(stepped=True),
    "contour": Method(points=True, hilltops=True, bottoms=True),
    "contour-points": Method(points=True),
    "contour-hilltops": Method(points=True, hilltops=True),
    "contour-bottoms": Method(points=True, bottoms=True),
}


class Base(NamedTuple):
    """The elevation of a centre dot, and the rule that gives it."""

    metres: int
    rule: str


class Shape(NamedTuple):
    kind: str
    metres: int
    """Above the ground; for a crest, above the sea."""
    points: tuple[Point, ...] = ()
    """With none, it fills the hex."""
    row: str = ""
    """In the chart of outlines."""


class Survey:
    def __init__(
        self, atlas: Atlas, charts: Mapping[str, Cells], interval: int, method: Method
    ) -> None:
        """`charts` are the terrain chart and any of CHARTS. Contours are `interval` apart."""
        if interval < 1:
            raise UnusableInput("contour-interval must be at least 1")
        self.atlas, self.method = atlas, method
        self._charts, self._interval = charts, interval
        self._heights = {row: int(it["height"]) for row, it in charts["terrain"].items()}
        self._dots = self._read_contours()
        self.estimated: set[str] = set()
        """The hexes of Hilltops and Bottoms whose shape the map does not give."""
        self.base = {id: self._base(id) for id in atlas.ids}
        if method.hilltops:
            self._round_off(HILLTOP, 1, "8.5b")
        if method.bottoms:
            self._round_off(BOTTOM, -1, "8.5c")
        self.obstacles: dict[str, list[Shape]] = defaultdict(list)
        self.crests: dict[str, list[Shape]] = defaultdict(list)
        self._read_outlines()
        self._add_undrawn()

    def _base(self, id: str) -> Base:
        hex, interval = self.atlas.hexes[id], self._interval
        if SEA in hex.features:
            return Base(0, "8.1f")
        lower, rise = self._between_contours(id)
        if BOTTOM in hex.features:
            rim = lower + interval if rise else lower
            return Base(rim - interval, "8.4b") if self.method.stepped else Base(rim, "8.2c")
        if self.method.stepped:
            return Base(lower, "8.4a")
        if HILLTOP in hex.features:
            return Base(lower, "8.2a")
        return Base(self._interpolated(id), "8.2b")

    def _between_contours(self, id: str) -> tuple[int, Fraction]:
        """The contour at or below a centre dot, and its share of the way to the next."""
        metres, interval = self.atlas.hexes[id].elevation, self._interval
        above = metres % interval
        return self._dots.get(id) or (metres - above, Fraction(above, interval))

    def _interpolated(self, id: str) -> int:
        """8.2b: the nearest quarter mark, or half mark with 10 m contours. A tie goes up (1.4)."""
        if id not in self._dots:
            return self.atlas.hexes[id].elevation
        (lower, rise), interval = self._dots[id], self._interval
        marks = max(1, min(4, interval // _ACCURACY))
        return lower + interval * floor(rise * marks + Fraction(1, 2)) // marks

    def _round_off(self, feature: str, sign: int, rule: str) -> None:
        """8.5b, 8.5c: as the map has it, or else half an interval from the rim to the middle."""
        atlas = self.atlas
        for group in atlas.connected(id for id in atlas.ids if feature in atlas.hexes[id].features):
            if any(self._between_contours(id)[1] for id in group):
                self.base |= {id: Base(self._interpolated(id), rule) for id in group}
                continue
            self.estimated.update(group)
            rings, left = [], set(group)
            while left:
                rings.append({id for id in left if not left.issuperset(atlas.ring[id])})
                left -= rings[-1]
            for depth, ring in enumerate(rings):
                rise = Fraction(self._interval * (2 * depth + 1), 4 * len(rings) - 2)
                metres = sign * _ACCURACY * floor(rise / _ACCURACY + Fraction(1, 2))
                self.base |= {id: Base(self.base[id].metres + metres, rule) for id in ring}

    def _add_undrawn(self) -> None:
        """Terrain with no outline fills its hex, or runs the length of its hexside."""
        for hex in self.atlas.hexes.values():
            drawn = {it.kind for it in self.obstacles.get(hex.id, ())} - {*BUILT_UP}
            for kind in sorted({hex.terrain, *hex.features} - drawn):
                if metres := self._heights.get(kind):
                    self.obstacles[hex.id].append(Shape(kind, metres))
        for first, second, kind, _ in self.atlas.hexsides:
            if metres := self._heights.get(kind):
                for here, there in ((first, second), (second, first)):
                    side = side_toward(self.atlas.ring[here].index(there))
                    self.obstacles[here].append(Shape(kind, metres, side))

    def _read_contours(self) -> dict[str, tuple[int, Fraction]]:
        dots = {}
        for row, cells in self._charts.get("contours", {}).items():
            where, rise = f"chart contours, row {row}", Fraction(cells["rise"])
            if rise > 1:
                raise UnusableInput(f"{where}: a rise of {rise} is past the next contour")
            whole = floor(rise)
            lower = int(cells["lower"]) + whole * self._interval
            dots[self._hex(row, where)] = lower, rise - whole
        return dots

    def _read_outlines(self) -> None:
        for row, cells in sorted(self._charts.get("outlines", {}).items()):
            where, kind = f"chart outlines, row {row}", cells["kind"].lower()
            hex = self._hex(cells["hex"], where)
            if kind not in (kinds := [*self._heights, CREST]):
                raise UnusableInput(f"{where}: there is no kind {kind!r}{advice(kind, kinds)}")
            pairs = (it.split(",") for it in cells["points"].split())
            points = tuple((int(x), int(y)) for x, y in pairs)
            for x, y in points:
                if not is_inside((x, y)):
                    raise UnusableInput(f"{where}: the point {x},{y} is outside hex {hex}")
            if kind == CREST and "metres" not in cells:
                raise UnusableInput(f"{where}: a crest needs its elevation in metres")
            metres = int(cells["metres"]) if "metres" in cells else self._heights[kind]
            if kind != CREST and metres < 0:
                raise UnusableInput(f"{where}: {kind} cannot be {metres} m high")
            if kind == CREST:
                self.crests[hex].append(Shape(kind, self._flattened(hex, metres), points, row))
            else:
                self.obstacles[hex].append(Shape(kind, metres, points, row))

    def _flattened(self, hex: str, metres: int) -> int:
        """A point on a Hilltop or in a Bottom, which are flat without 8.5b and 8.5c."""
        base = self.base[hex]
        if base.rule == "8.2a":
            return min(metres, base.metres)
        return max(metres, base.metres) if base.rule == "8.2c" else metres

    def _hex(self, text: str, where: str) -> str:
        if not (hex := self.atlas.find(text)):
            raise UnusableInput(f"{where}: there is no hex {text!r} on the map")
        return hex
