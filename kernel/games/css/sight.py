"""7.0 and 7.1: line of sight.

`sees` and `visible` ask the numba core. `line` goes through the same rules one by one, to show
its working. A `viewer` is the piece that looks, and `lit` takes the target to be illuminated.
"""

from functools import lru_cache
from typing import NamedTuple

from ...hexes.lines import Side
from ...rules import Atlas, Sight, Working
from ...rules.sight import hex_of
from . import components as c
from .field import Field
from .sight_landscape import DAYLIGHT, Landscape, Scene
from .sight_working import Trace

IN_RAIN, AT_NIGHT, THERMAL = 3, 1, 6

Hexside = tuple[str, str]


class Crossed(NamedTuple):
    """What lies between two hexes, in order from the first."""

    hexes: tuple[str, ...]
    """Those that the line enters, and both of those on either side of a spine."""
    gates: tuple[tuple[Hexside, ...], ...]
    """Each hexside crossed, the nearer hex first. Where a spine ends, the two that meet there."""
    spines: tuple[Hexside, ...]

    @property
    def hexsides(self) -> tuple[Hexside, ...]:
        return (*(side for gate in self.gates for side in gate), *self.spines)


class _Eyes(NamedTuple):
    """One way of looking, as things stand."""

    scene: Scene
    unlit: int
    lit: int
    """How far away a hex is seen, without illumination and with it."""
    lit_hexes: frozenset[str]
    blinded: frozenset[str]
    """The hexes from which only neighbours are seen."""
    seen: dict[tuple[str, int, bool], list[str]]


def sees(t: Field, a: str, b: str, viewer: str | None = None, *, lit: bool = False) -> bool:
    eyes = _eyes(t, viewer)
    limit = 1 if a in eyes.blinded else eyes.lit if lit or b in eyes.lit_hexes else eyes.unlit
    return eyes.scene.is_clear(a, b, limit)


def visible(
    t: Field, a: str, viewer: str | None = None, within: int | None = None, *, lit: bool = False
) -> list[str]:
    """Every other hex that is seen from a hex or by a piece, sorted."""
    if a not in t.atlas:
        a, viewer = t.place(a), a
    eyes = _eyes(t, viewer)
    radius = min(1 if a in eyes.blinded else DAYLIGHT, DAYLIGHT if within is None else within)
    if (key := (a, radius, lit)) not in eyes.seen:
        seen = eyes.scene.clear_from(a, min(radius, eyes.lit if lit else eyes.unlit))
        if flares := [b for b in eyes.lit_hexes if b != a and sees(t, a, b, viewer)]:
            seen = sorted({*seen, *(b for b in flares if t.atlas.distance(a, b) <= radius)})
        eyes.seen[key] = seen
    return eyes.seen[key].copy()


def line(t: Field, a: str, b: str, viewer: str | None = None, *, lit: bool = False) -> Sight:
    """From a hex or a piece to another, with the working."""
    viewer = viewer if a in t.atlas else a
    a, b = hex_of(t, a), hex_of(t, b)
    w, thermal = Working(), uses_thermals(t, viewer)
    distance = w.count("7.0", "range", t.atlas.distance(a, b))
    rule, limit, when = _limit(t, thermal, lit or t.get(c.ILLUMINATED, b), w)
    if t.get(c.BARRAGE, a) and not thermal and distance > 1:
        w.rests_on("barrage-sight-out")
        if _barrages_blind(t):
            rule, limit, when = "7.1.2", 1, "from under a barrage"
    w.count(rule, f"the longest line of sight {when}", limit)
    trace = Trace(t, _landscape_of(t), a, b, thermal, w)
    if trace.blocks:
        rule, reason = trace.blocks[0].rule, f"{a} cannot see {b}: {trace.blocks[0].reason}"
    elif distance > limit:
        reason = f"{a} cannot see {b}: it is {distance} hexes away, and the limit {when} is {limit}"
    else:
        rule, reason = "", f"{a} can see {b}"
    blocked_by = tuple(dict.fromkeys(hex for block in trace.blocks for hex in block.hexes))
    return Sight(distance, blocked_by, rule, reason, w, tuple(trace.profile))


def crossed(t: Field, a: str, b: str) -> Crossed:
    raster = _landscape_of(t).raster
    found = raster.line(a, b)

    def on_map(*sides: Side) -> tuple[Hexside, ...]:
        named = ((raster.beside(a, near), raster.beside(a, far)) for near, far in sides)
        return tuple((near, far) for near, far in named if near and far)

    return Crossed(
        tuple(filter(None, (raster.beside(a, it.cell) for leg in found.legs for it in leg))),
        tuple(filter(None, (on_map(*gate) for gate in found.gates))),
        on_map(*((leg[0].cell, leg[1].cell) for leg in found.legs if len(leg) == 2)),
    )


def vantage(t: Field) -> dict[str, int]:
    """How many hexes are seen from each hex on a clear day, with the markers as they are."""
    return _landscape_of(t).raster.totals(scene(t).all_pairs(DAYLIGHT))


def scene(t: Field) -> Scene:
    """The ground and the markers, to the naked eye."""
    return _eyes(t, None).scene


def uses_thermals(t: Field, viewer: str | None) -> bool:
    """7.1.2: they are used only in rain or at night."""
    return viewer is not None and t.get(c.THERMAL, viewer) and (t.night or t.raining)


def _limit(t: Field, thermal: bool, lit: bool, w: Working) -> tuple[str, int, str]:
    """The rule that limits sight, to how many hexes, and when it does."""
    by_day = ("7.1.2", IN_RAIN, "in rain") if t.raining else ("7.1.2", DAYLIGHT, "by day")
    limit = by_day
    if t.night and lit:
        limit = "17.1", by_day[1], f"to an illuminated hex{' in rain' if t.raining else ''}"
        if t.raining and t.title.fire.flares_need_spotter:
            w.rests_on("mo-illumination")
    elif t.night:
        limit = "17.0", AT_NIGHT, "at night"
    return ("7.1.2", THERMAL, "with thermal imaging") if thermal and limit[1] < THERMAL else limit


def _barrages_blind(t: Field) -> bool:
    return t.options["barrage-sight-out"] == "adjacent"


def _eyes(t: Field, viewer: str | None) -> _Eyes:
    thermal = uses_thermals(t, viewer)
    eyes: _Eyes | None = t.sight_memo.get(thermal)
    if eyes is None:
        barrages, fires = [] if thermal else t.having(c.BARRAGE), t.having(c.ON_FIRE)
        tall = fires if t.title.ground.fires_block_at_any_height else []
        eyes = t.sight_memo[thermal] = _Eyes(
            Scene(_landscape_of(t), [*barrages, *tall], fires, t.having(c.FIRE_CLEARED)),
            _limit(t, thermal, False, Working())[1],
            _limit(t, thermal, True, Working())[1],
            frozenset(t.having(c.ILLUMINATED) if t.night else ()),
            frozenset(barrages if _barrages_blind(t) else ()),
            {},
        )
    return eyes


def _landscape_of(t: Field) -> Landscape:
    return _landscape(t.atlas, t.title.ground.hexsides_block_at_any_height)


@lru_cache(maxsize=8)
def _landscape(atlas: Atlas, tall_hexsides: bool) -> Landscape:
    return Landscape(atlas, tall_hexsides=tall_hexsides)
