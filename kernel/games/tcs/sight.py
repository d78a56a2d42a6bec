"""7.0, 8.0, 19.1 and 26.2: Visibility and Line of Sight.

`sees` and `visible` ask the numba core. `line` works the same sums hex by hex, and shows them.
"""

from fractions import Fraction
from functools import lru_cache

from ...hexes.lines import Touch
from ...rules import Atlas, Sight, Station, Working
from ...rules.sight import figure, hex_of
from .field import Field, Light
from .sight_landscape import Contention, Landscape, Scene
from .sight_survey import BUILT_UP, CHARTS, FEATURES, METHODS, Survey

__all__ = [
    "CHARTS",
    "FEATURES",
    "METHODS",
    "check",
    "crossed",
    "line",
    "scene",
    "sees",
    "vantage",
    "visible",
]

UNLIMITED = 1 << 12
_VANTAGE_RANGE = 8
_GRAZES = {Touch.INSIDE: "", Touch.SPINE: " along a side", Touch.CORNER: " at a corner"}

_Rows = tuple[tuple[str, str, tuple[tuple[str, str], ...]], ...]
"""Charts as a key: each row's chart, heading and cells."""


class _Outlook:
    """What can be seen, for as long as the smoke and the light stay as they are."""

    def __init__(self, landscape: Landscape, screened: frozenset[str], light: Light) -> None:
        self.scene, self._light = Scene(landscape, screened), light
        self.sees = lru_cache(1 << 15)(self._sees)
        self.visible = lru_cache(1 << 9)(self._visible)

    def _sees(self, a: str, b: str) -> bool:
        distance = self.scene.landscape.survey.atlas.distance(a, b)
        return distance <= _limit(self._light, a, b)[1] and self.scene.is_clear(a, b)

    def _visible(self, a: str) -> list[str]:
        lit = (b for b in self._light.lit if b != a and self.sees(a, b))
        return sorted({*self.scene.clear_from(a, _limit(self._light, a, "")[1]), *lit})


_shared_outlook = lru_cache(maxsize=4)(_Outlook)
"""The same smoke and light come round again, in one game and in the next on its map."""


def sees(t: Field, a: str, b: str) -> bool:
    return _outlook(t).sees(a, b)


def visible(t: Field, a: str) -> list[str]:
    """Every other hex that is seen from a hex or by a piece, sorted."""
    return _outlook(t).visible(hex_of(t, a)).copy()


def crossed(t: Field, a: str, b: str) -> list[str]:
    """8.1g: the hexes between two others that the line crosses or touches, in order."""
    raster = scene(t).landscape.raster
    return [hex for it in raster.line(a, b).contacts if (hex := raster.beside(a, it.cell))]


def vantage(t: Field) -> dict[str, int]:
    """How many hexes within eight are seen from each hex on a clear day, given the smoke."""
    return scene(t).landscape.raster.totals(scene(t).all_pairs(_VANTAGE_RANGE))


def scene(t: Field) -> Scene:
    """The ground and the smoke."""
    return _outlook(t).scene


def check(t: Field) -> None:
    """Refuse a pack whose contours or outlines do not fit its map."""
    _outlook(t)


def line(t: Field, a: str, b: str) -> Sight:
    """From a hex or a piece to another, with the working."""
    a, b, w = hex_of(t, a), hex_of(t, b), Working()
    land = scene(t).landscape
    distance = w.count("8.1a", "range", t.atlas.distance(a, b))
    rule, limit, what = _limit(t.conditions.light, a, b)
    if limit != UNLIMITED:
        w.count(rule, what, limit)
    if (
        b in t.conditions.lit
        and a not in t.conditions.lit
        and distance > _limit(t.conditions.light, a, "")[1]
    ):
        w.rests_on("dark-to-lit")
    near, far = (_end(t, land.survey, hex, w) for hex in (a, b))
    if distance == 1:
        w.count("8.1d", "the hexes are adjacent", True)
    points = list(land.contentions(a, b))
    stations = [_station(t, it) for it in points]
    blocking = [it for it, station in zip(points, stations, strict=True) if station.blocks]
    blocks = [_weigh(t, land.survey, it, w) for it in blocking]
    if points and not blocks:
        _weigh(t, land.survey, max(points, key=lambda it: it.top - it.line), w)
    _note_readings(t, land.survey, blocking or points, near.ground != far.ground, w)
    if blocks:
        rule, reason = blocks[0][0], f"{a} cannot see {b}: {blocks[0][1]}"
    elif distance > limit:
        reason = f"{a} cannot see {b}: it is {distance} hexes away, and the {what} is {limit}"
    else:
        rule, reason = "", f"{a} can see {b}"
    blocked_by = tuple(it.hex for it in blocking)
    return Sight(distance, blocked_by, rule, reason, w, (near, *stations, far))


def _limit(now: Light, a: str, b: str) -> tuple[str, int, str]:
    """The rule that limits sight, to how many hexes, and what that limit is called."""
    limits = [("7.0a", now.weather_visibility, "Visibility in this weather")]
    if b not in now.lit:
        rule = "26.1c" if now.night else "26.0" if now.twilight else "7.0"
        limits.append((rule, now.visibility, f"Visibility{' at night' if now.night else ''}"))
        if a in now.lit:
            limits.append(("26.2d", 1, "limit of sight from the light into the dark"))
    # 8.1d: whatever the Visibility, an adjacent hex is seen.
    given = ((rule, max(hexes, 1), what) for rule, hexes, what in limits if hexes is not None)
    return min(given, key=lambda it: it[1], default=("7.0", UNLIMITED, ""))


def _end(t: Field, survey: Survey, hex: str, w: Working) -> Station:
    """8.3b, step 2: an end stands on the bare ground."""
    metres = Fraction(w.count(survey.base[hex].rule, f"elevation of {hex}", survey.base[hex][0]))
    _uses_ground(survey, hex, w)
    if hex in t.conditions.lit:
        w.count("26.2b", f"{hex} is illuminated", True)
    return Station(hex, metres, metres, metres)


def _screen(t: Field, hex: str) -> tuple[str, str] | None:
    """What blocks at any height in a hex, and by which rule."""
    if hex in t.conditions.smoke:
        return "19.1a", "smoke"
    return ("18.6b", "continuous fire") if hex in t.conditions.curtains else None


def _station(t: Field, point: Contention) -> Station:
    if screen := _screen(t, point.hex):
        return Station(point.hex, point.ground, None, point.line, screen[1], True)
    what = point.obstacle.kind if point.obstacle else ""
    return Station(point.hex, point.ground, point.top, point.line, what, point.blocks)


def _weigh(t: Field, survey: Survey, point: Contention, w: Working) -> tuple[str, str]:
    """8.3b, steps 3 and 4. Returns the rule and the reason, should the hex block."""
    hex, grazed = point.hex, _GRAZES[point.touch]
    if screen := _screen(t, hex):
        w.count(screen[0], f"{screen[1]} in {hex}{grazed}", "blocks")
        return screen[0], f"the line meets {screen[1]} in {hex}{grazed}"
    _uses_ground(survey, hex, w)
    if grazed:
        w.count("8.1g", f"the line touches {hex}{grazed}", True)
    if survey.method.points:
        w.count("8.5a", f"highest ground on the line in {hex}", figure(point.ground))
    else:
        w.count(survey.base[hex].rule, f"elevation of {hex}", figure(point.ground))
    what = "the ground"
    if shape := point.obstacle:
        what = f"the {shape.kind}"
        rough = "" if shape.points or shape.kind in BUILT_UP else ", taken to fill the hex"
        w.count("8.1h", f"{shape.kind} in {hex}{rough}", shape.metres)
    for it in filter(None, (point.obstacle, point.crest)):
        w.uses("charts", *(("outlines", it.row) if it.row else ("terrain", it.kind, "height")))
    top = w.count("8.3b", f"height of {hex}", figure(point.top))
    level = w.count("8.3b", f"height of the line over {hex}", figure(point.line))
    w.count("8.3b", f"{hex} is above the line", point.blocks)
    touched = f", touched{grazed}," if grazed else ""
    return "8.3b", f"{what} in {hex}{touched} reaches {top} m, and the line there is at {level} m"


def _uses_ground(survey: Survey, hex: str, w: Working) -> None:
    w.uses("map", hex)
    if hex in survey.estimated:
        w.rests_on("unmarked-summits")


def _note_readings(
    t: Field, survey: Survey, points: list[Contention], is_sloping: bool, w: Working
) -> None:
    """Of the hexes that block, or on a clear line of them all."""
    for point in points:
        if point.touch is not Touch.INSIDE and _station(t, point).blocks:
            w.rests_on("los-grazing")
        if _screen(t, point.hex):
            continue
        if is_sloping:
            w.rests_on("los-distance")
        if survey.method.points and not point.crest:
            w.rests_on("ground-between-dots")
        shape = point.obstacle
        is_rough = shape and not shape.points and shape.kind not in BUILT_UP
        if is_rough and point.ground <= point.line < point.top:
            w.rests_on("whole-hex-symbols")
        if not point.blocks and not shape and point.hex in survey.obstacles:
            kinds = " and ".join(sorted({it.kind for it in survey.obstacles[point.hex]}))
            w.count("8.1h", f"the line misses the {kinds} in {point.hex}", True)


def _outlook(t: Field) -> _Outlook:
    now = t.conditions
    if _Outlook not in now.memo:
        charts = tuple(
            (name, row, tuple(cells.items()))
            for name in ("terrain", *CHARTS)
            for row, cells in t.setup.charts.get(name, {}).items()
        )
        land = _landscape(t.atlas, charts, t.setup.rules["contour-interval"], t.options["sight"])
        now.memo[_Outlook] = _shared_outlook(land, now.smoke | now.curtains, now.light)
    outlook: _Outlook = now.memo[_Outlook]
    return outlook


@lru_cache(maxsize=8)
def _landscape(atlas: Atlas, rows: _Rows, interval: int, method: str) -> Landscape:
    charts: dict[str, dict[str, dict[str, str]]] = {}
    for name, row, cells in rows:
        charts.setdefault(name, {})[row] = dict(cells)
    return Landscape(Survey(atlas, charts, interval, METHODS[method]))
