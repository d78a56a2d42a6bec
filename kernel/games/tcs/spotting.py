"""Chapter 7: how far away a hex can be spotted, and who does the looking."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...rules import Objections, Refused, Working
from .charts import Cover
from .components import Kind, Side
from .field import Field
from .sight import sees
from .units import GUNS, Ride, Troop, same_echelon

UNLIMITED = 9999


class Look(NamedTuple):
    """A hex that is being looked at, and what is happening in it."""

    hex: str
    side: Side
    """Whose units are looked for."""
    cover: Cover
    subjects: tuple[str, ...] = ()
    """The units that are the trigger or the target, if not all."""
    on_road: tuple[str, ...] = ()
    firing: tuple[str, ...] = ()
    also: str = ""
    """Another hex that must be in sight: the one that a mover left (15.2c)."""
    unless_adjacent: bool = False


def look_at(t: Field, hex: str, side: Side, subjects: Sequence[str] = ()) -> Look:
    return Look(hex, side, t.ground.cover[hex], tuple(subjects))


def light_on(t: Field, hex: str) -> str:
    """The row of the shifts chart, or nothing by day."""
    now = t.conditions
    if now.night:
        return "illuminated" if hex in now.lit else "night"
    return "twilight" if now.twilight else ""


def spotting_range(t: Field, viewer: Troop, look: Look, w: Working | None = None) -> int:
    """7.1e: the longest that any unit in the hex gives."""
    troops = [it for it in t.at(look.hex, look.side) if it.ride is not Ride.INSIDE]
    if look.subjects and t.options["spotting-per-hex"] == "unit":
        troops = [it for it in troops if it.id in look.subjects]
    if not troops:
        return -1
    tables = t.tables
    shifts, shared = tables.spotting, list(_surroundings(t, viewer, look))

    def column(troop: Troop) -> int:
        return tables.spotting_start[_kind(troop)] + sum(map(shifts.__getitem__, _own(troop, look)))

    plainest = max(troops, key=column) if len(troops) > 1 else troops[0]
    final = column(plainest) + sum(shifts[case] for case, _ in shared)
    range = UNLIMITED if final >= len(tables.ladder) else tables.ladder[max(0, final)]
    if w is not None:
        uses_terrain(look.hex, w)
        start = t.charts["spotting"].number(_kind(plainest), "range", w)
        w.count("7.1a", f"spotting range of {plainest.id}, unshifted", start)
        for case, whose in (*((it, "target") for it in _own(plainest, look)), *shared):
            w.count("7.1e", f"spotting shift: {whose}, {case}", tables.shift(case, "spotting", w))
        w.count("7.1a", "spotting range", "unlimited" if range == UNLIMITED else range)
        if len(troops) > 1:
            w.rests_on("spotting-per-hex")
        if plainest.id in look.firing and not plainest.fired:
            w.rests_on("fired-spot-shift")
    return range


def uses_terrain(hex: str, w: Working) -> None:
    """A hex's cover comes from the map and the terrain chart, and either may be a stand-in."""
    w.uses("map", hex)
    w.uses("charts", "terrain")


def _kind(troop: Troop) -> str:
    if troop.drives:
        return "vehicle"
    return "gun" if troop.unit.kind in GUNS and troop.unit.kind is not Kind.ANTI_TANK else "area"


def _own(troop: Troop, look: Look) -> Iterator[str]:
    if troop.fired or troop.id in look.firing:
        yield "fired"
    if troop.moving:
        yield "move-mode"
    if troop.id in look.on_road:
        yield "road"
    if troop.dug_in:
        yield "dug-in"
    if troop.state:
        yield troop.state.name.lower()


def _surroundings(t: Field, viewer: Troop, look: Look) -> Iterator[tuple[str, str]]:
    if look.cover is not Cover.OPEN:
        yield "billiard" if look.cover is Cover.BILLIARD else "cover", "target"
    if light := light_on(t, look.hex):
        yield light, "target"
    now = t.conditions
    for hex, whose in ((look.hex, "target"), (viewer.hex, "spotter")):
        if hex in now.smoke:
            yield "smoke", whose
        if hex in now.zones:
            yield "attack-zone", whose
    if viewer.dug_in:
        yield "dug-in-spotter", "spotter"
    if viewer.state:
        yield viewer.state.name.lower(), "spotter"


def in_sight(t: Field, viewer: Troop, look: Look) -> bool:
    if not sees(t, viewer.hex, look.hex):
        return False
    if not look.also or (look.unless_adjacent and t.ground.distance(viewer.hex, look.hex) <= 1):
        return True
    return sees(t, viewer.hex, look.also)


def in_range(t: Field, viewer: Troop, look: Look) -> bool:
    return t.ground.distance(viewer.hex, look.hex) <= spotting_range(t, viewer, look)


def spots(t: Field, viewer: Troop, look: Look) -> bool:
    return in_sight(t, viewer, look) and in_range(t, viewer, look)


def unspotted(t: Field, viewer: Troop, look: Look, rule: str) -> Objections:
    """7.1b."""
    if not in_range(t, viewer, look):
        w = Working()
        reason = f"{look.hex} is spotted only within {spotting_range(t, viewer, look, w)}"
        yield Refused(rule, f"{reason}, and {viewer.id} is farther", w)


def observers_for(t: Field, mortar: Troop, look: Look) -> Iterator[Troop]:
    """24.3a, 17.3a."""
    return (
        it
        for it in t.on_map(mortar.unit.side)
        if not it.state and in_sight(t, it, look) and same_echelon(t, mortar.id, it.id)
    )


def has_sight(t: Field, firer: Troop, look: Look) -> bool:
    """9.1b."""
    if firer.unit.kind is Kind.MORTAR:
        return any(observers_for(t, firer, look))
    return in_sight(t, firer, look)


def eye_for(
    t: Field, firer: Troop, look: Look, named: Sequence[str] = (), *, to_spot: bool = True
) -> Troop | None:
    """Who has the line of sight: the firer, or a mortar's observer as named, or else its best."""
    if firer.unit.kind is not Kind.MORTAR:
        return firer if in_sight(t, firer, look) else None
    observers, now = {it.id: it for it in observers_for(t, firer, look)}, t.conditions
    if chosen := [id for id in named if id in observers]:
        return observers[chosen[0]]

    def drawback(it: Troop) -> tuple[bool, bool, bool]:
        is_other = it.id != firer.id
        return (
            to_spot and not in_range(t, it, look),
            is_other and it.hex in now.zones,
            is_other and it.hex in now.smoke,
        )

    return min(observers.values(), key=drawback, default=None)


def eyes_for(
    t: Field,
    firers: Sequence[Troop],
    look: Look,
    named: Sequence[str],
    w: Working,
    *,
    to_spot: bool = True,
) -> list[Troop]:
    """Who looks for each firer. One that fires blind, by a mistake, looks for itself."""
    eyes = [eye_for(t, it, look, named, to_spot=to_spot) or it for it in firers]
    for firer, eye in zip(firers, eyes, strict=True):
        if eye.id != firer.id:
            w.count("24.3a", f"observer for {firer.id}", eye.id)
    return eyes


def other_observers(firers: Sequence[Troop], eyes: Sequence[Troop]) -> tuple[Troop, ...]:
    """24.3e: those whose own smoke and shelling count against the fire."""
    return tuple(eye for it, eye in zip(firers, eyes, strict=True) if eye.id != it.id)


class Lookout:
    """The enemy hexes that a moving stack spots, for as long as the board stays as it is."""

    def __init__(self, t: Field, stack: Sequence[Troop]) -> None:
        self._t, self._side = t, stack[0].unit.side.enemy
        self._viewer = min(stack, key=lambda it: it.state)._replace(dug_in=False)
        self._spots = cache(self._spots_from)

    def closes_on(self, start: str, path: Sequence[str]) -> str | None:
        """6.3c, 17.4e: an enemy hex that is spotted on the way, and is nearer at the end of it."""
        distance = self._t.ground.distance
        spotted = {hex for stop in (start, *path) for hex in self._spots(stop)}
        return min(
            (it for it in spotted if distance(path[-1], it) < distance(start, it)), default=None
        )

    def _spots_from(self, stop: str) -> list[str]:
        t, viewer = self._t, self._viewer._replace(hex=stop)
        seen = (hex for hex in t.occupied(self._side) if sees(t, stop, hex))
        return [hex for hex in seen if in_range(t, viewer, look_at(t, hex, self._side))]
