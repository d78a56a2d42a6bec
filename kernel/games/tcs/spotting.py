"""Chapter 7: how far away a hex can be spotted, and who does the looking."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...rules import Objections, Refused, Working
from .charts import Cover
from .components import Kind, Side
from .field import Field
from .sight import sees
from .units import GUNS, Ride, State, Troop, same_echelon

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
    tables, shift = t.tables, t.tables.spotting.__getitem__
    columns = [tables.spotting_start[_kind(it)] + sum(map(shift, _own(it, look))) for it in troops]
    of_target, of_spotter = _surroundings(t, viewer, look)
    final = max(columns) + sum(map(shift, of_target + of_spotter))
    range = UNLIMITED if final >= len(tables.ladder) else tables.ladder[max(0, final)]
    if w is not None:
        plainest = troops[columns.index(max(columns))]
        uses_terrain(look.hex, w)
        start = t.charts["spotting"].number(_kind(plainest), "range", w)
        w.count("7.1a", f"spotting range of {plainest.id}, unshifted", start)
        for whose, cases in (("target", _own(plainest, look) + of_target), ("spotter", of_spotter)):
            for it in cases:
                w.count("7.1e", f"spotting shift: {whose}, {it}", tables.shift(it, "spotting", w))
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


def _own(troop: Troop, look: Look) -> list[str]:
    cases = {
        "fired": troop.fired or troop.id in look.firing,
        "move-mode": troop.moving,
        "road": troop.id in look.on_road,
        "dug-in": troop.dug_in,
        "suppressed": troop.state is State.SUPPRESSED,
        "paralyzed": troop.state is State.PARALYZED,
    }
    return [it for it in cases if cases[it]]


def _surroundings(t: Field, viewer: Troop, look: Look) -> tuple[list[str], list[str]]:
    """The shifts for the hex that is looked at, and those for the spotter."""
    now, light = t.conditions, light_on(t, look.hex)
    target = {
        "billiard": look.cover is Cover.BILLIARD,
        "cover": look.cover >= Cover.PARTLY,
        light: bool(light),
        "smoke": look.hex in now.smoke,
        "attack-zone": look.hex in now.zones,
    }
    spotter = {
        "smoke": viewer.hex in now.smoke,
        "attack-zone": viewer.hex in now.zones,
        "dug-in-spotter": viewer.dug_in,
        "suppressed": viewer.state is State.SUPPRESSED,
        "paralyzed": viewer.state is State.PARALYZED,
    }
    return [it for it in target if target[it]], [it for it in spotter if spotter[it]]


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
    now, choices = t.conditions, []
    for it in observers_for(t, firer, look):
        is_other = it.id != firer.id
        drawbacks = (
            named.index(it.id) if it.id in named else len(named),
            to_spot and not in_range(t, it, look),
            is_other and it.hex in now.zones,
            is_other and it.hex in now.smoke,
        )
        if not any(drawbacks):
            return it
        choices.append((drawbacks, it.id))
    return t.troop(min(choices)[1]) if choices else None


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
    """What a moving stack spots, for as long as the board stays as it is."""

    def __init__(self, t: Field, stack: Sequence[Troop]) -> None:
        self._t, self._side = t, stack[0].unit.side.enemy
        self._viewer = min(stack, key=lambda it: it.state)._replace(dug_in=False)
        self._spotted: dict[tuple[str, str], bool] = {}

    def closes_on(self, start: str, path: Sequence[str]) -> str | None:
        """6.3c, 17.4e: an enemy hex that is spotted on the way, and is nearer at the end of it."""
        distance, end, stops = self._t.ground.distance, path[-1], (start, *path)
        enemies = self._t.occupied(self._side)
        nearer = (it for it in enemies if distance(end, it) < distance(start, it))
        if self._t.options["closer-to-enemy"] == "nearest":
            gaps = [distance(start, it) for it in enemies if self._spots_from(stops, it)]
            nearer = (it for it in enemies if distance(end, it) < min(gaps, default=0))
        return next((it for it in nearer if self._spots_from(stops, it)), None)

    def _spots_from(self, stops: Sequence[str], hex: str) -> bool:
        for stop in stops:
            if (stop, hex) not in self._spotted:
                self._spotted[stop, hex] = self._spots(stop, hex)
            if self._spotted[stop, hex]:
                return True
        return False

    def _spots(self, stop: str, hex: str) -> bool:
        t = self._t
        return sees(t, stop, hex) and in_range(
            t, self._viewer._replace(hex=stop), look_at(t, hex, self._side)
        )
