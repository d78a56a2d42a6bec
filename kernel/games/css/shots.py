"""8.2 and 8.3: what a unit may fire at, and with what value."""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from ...rules import Impossible, Objections, Refused, Working
from . import components as c
from . import markers
from .asking import choose
from .components import Armor, Color, Kind
from .counters import Gun
from .field import Field, Seam
from .quality import hero_for, serves
from .shields import usual_shields
from .sight import uses_thermals

THE_HEX = ""


@frozen
class Shot:
    firer: str
    hex: str
    target: str = ""
    at_hex: bool = True
    weapon: str = ""
    supporters: tuple[str, ...] = ()
    concentrated: bool = False
    indirect: bool = False
    explosive: bool = False
    """White fire that is high explosive even at a hard target."""
    at_assault: str = ""
    """The row of the markers chart for the assault that it answers."""
    drawn_by: tuple[str, ...] = ()
    """The units that drew opportunity fire. No other hard target can be singled out."""
    shields: tuple[str, ...] | None = None
    """The pieces whose defense values were chosen. Until then, each chooser has his best."""


FIRE_VALUE = Seam[Callable[[Field, Shot, Working], int]]("more modifiers to any fire")


def gun_of(t: Field, id: str) -> Gun:
    """For a unit that has no direct fire, this lets a mistake stand."""
    return t.face(id).direct or Gun(0, Color.RED, 0)


def color_of(t: Field, firer: str, weapon: str) -> Color:
    """8.3.2: a weapon changes the type of fire."""
    return (t.get(c.COLOR, weapon) if weapon else None) or gun_of(t, firer).color


def row_color(color: Color, *, explosive: bool) -> Color:
    """8.1: white is either high explosive, as it must be at a hex, or armor piercing."""
    if color is not Color.WHITE:
        return color
    return Color.YELLOW if explosive else Color.BLUE


def exposed(t: Field, hex: str) -> Sequence[str]:
    """8.2: a leader is a target only when alone."""
    return t.troops(hex) or t.units(hex)


def wrong_aim(t: Field, firer: str, weapon: str, hex: str, aim: str) -> Objections:
    """`aim` is a hard target, or THE_HEX."""
    rules, color = t.title.fire, color_of(t, firer, weapon)
    if aim == THE_HEX:
        if all(t.face(it).hard for it in exposed(t, hex)):
            yield Refused("8.2", f"{hex} holds only hard targets, so one must be chosen")
        elif color is Color.BLUE and not rules.blue_fires_at_hexes:
            yield Impossible("8.1", "armor-piercing fire cannot be aimed at a hex")
    elif aim not in t.units(hex):
        yield Impossible("8.2", f"{aim} is not a unit in {hex}")
    elif aim not in exposed(t, hex):
        yield Refused("8.2", f"{aim} is a leader, and is not alone")
    elif not t.face(aim).hard:
        yield Refused("8.2", f"{aim} is not a hard target, so only its hex can be fired on")
    elif rules.tanks_need and t.face(aim).armor is Armor.TANK:
        gun, piercing = gun_of(t, firer), (Color.BLUE, Color.WHITE)
        if gun.value < rules.tanks_need or gun.color not in piercing or color not in piercing:
            needs = f"a printed blue or white value of {rules.tanks_need}"
            yield Refused("8.2", f"{aim} is a tank, and fire at it needs {needs}")


def aims(t: Field, firer: str, weapon: str, hex: str, drawn_by: Sequence[str] = ()) -> list[str]:
    units = (it for it in t.units(hex) if not drawn_by or it in drawn_by)
    every = (THE_HEX, *(it for it in units if t.face(it).hard))
    return [it for it in every if not next(wrong_aim(t, firer, weapon, hex, it), None)]


async def take_aim(t: Field, shot: Shot, side: str) -> Shot:
    """8.3.1: settle the target unit, if the order has not."""
    if shot.target:
        return shot
    hex, units = shot.hex, exposed(t, shot.hex)
    legal = [THE_HEX] if shot.indirect else aims(t, shot.firer, shot.weapon, hex, shot.drawn_by)
    if legal and THE_HEX not in legal:
        target = await pick_target(t, side, hex, legal, firer_picks=True)
        return evolve(shot, target=target, at_hex=False)
    firer_picks = not any(map(t.deployed, units))
    return evolve(shot, target=await pick_target(t, side, hex, units, firer_picks=firer_picks))


async def pick_target(
    t: Field, attacker: str, hex: str, among: Sequence[str], *, firer_picks: bool
) -> str:
    side = attacker if firer_picks else t.side(among[0])
    best = likely_target(t, among, firer_picks=firer_picks)
    prompt = f"Choose the target unit in {hex}"
    return await choose(t, side, "pick", "8.3.1", prompt, among, subject=hex, best=best)


def likely_target(t: Field, among: Sequence[str], *, firer_picks: bool) -> str:
    if firer_picks:
        return max(among, key=lambda it: t.face(it).defense)
    return min(among, key=lambda it: (not t.deployed(it), t.face(it).defense))


def fire_value(t: Field, shot: Shot, w: Working) -> int:
    value = _firepower(t, shot, w) + _defense(t, shot, w) + _hexsides(t, shot, w)
    return value + weather(t, shot, w) + sum(more(t, shot, w) for more in t.joined(FIRE_VALUE))


def _firepower(t: Field, shot: Shot, w: Working) -> int:
    firer, gun = shot.firer, gun_of(t, shot.firer)
    w.uses("pieces", firer)
    value = w.count("8.1", f"{gun.color} fire of {firer}", gun.value)
    if shot.weapon and t.get(c.RANGE, shot.weapon) < gun.range:
        w.rests_on("sw-range")
    for id in filter(None, (shot.weapon, _fire_leader(t, firer), hero_for(t, [firer]))):
        if (bonus := _fire_bonus(t, id)) or id == shot.weapon:
            w.uses("pieces", id)
            value += w.count("8.3.2", f"{t.counters[id].kind} {id}", bonus)
    value += markers.total(t, markers.statuses(t, firer), "fire", "8.3.3", firer, w)
    if shot.supporters:
        value += w.count("8.3.4", "supporting units", len(shot.supporters))
    if shot.concentrated:
        value += w.count("8.3.6", "concentrated fire", 1)
    return value


def _fire_bonus(t: Field, id: str) -> int:
    """Of a weapon, a hero, or a leader on the side of his counter that is up (13.3)."""
    replacement = t.get(c.REPLACEMENT_FIRE, id) if t.get(c.REPLACED, id) else None
    return (t.get(c.FIRE, id) or 0) if replacement is None else replacement


def _fire_leader(t: Field, firer: str) -> str:
    """8.3.2. A leader who is a unit adds to fire as any other unit does."""
    leaders = t.pieces(t.place(firer), Kind.LEADER)
    own = (it for it in leaders if not t.is_unit(it) and serves(t, it, firer))
    return max(own, key=lambda it: _fire_bonus(t, it), default="")


def _defense(t: Field, shot: Shot, w: Working) -> int:
    target, hex = shot.target, shot.hex
    w.uses("pieces", target)
    value = w.count("8.3.1", f"defense of {target}", t.face(target).defense)
    shields = usual_shields(t, target, at_hex=shot.at_hex) if shot.shields is None else shot.shields
    for id in shields:
        if defense := t.get(c.DEFENSE, id):
            w.uses("pieces", id)
            if shot.at_hex and t.counters[id].kind is Kind.WEAPON:
                w.rests_on("sw-defence-forced")
            value += w.count("12.3", f"defense of {t.counters[id].kind} {id}", defense)
    rows = [*markers.statuses(t, target), *filter(None, [shot.at_assault])]
    value += markers.total(t, rows, "defense", "8.3.3", target, w)
    if markers.takes_cover(t, [target]):
        value += markers.cover(t, hex, "8.3.5", w)
    if shot.at_hex and any(t.face(it).hard for it in t.troops(hex)):
        w.rests_on("hard-target-twice")
        value += w.count(t.cite.modifiers, "hard targets in the hex", -2)
    return value


def _hexsides(t: Field, shot: Shot, w: Working) -> int:
    """Where the line meets a corner, the target has the better of the two hexsides."""
    here, hex, rule = t.place(shot.firer), shot.hex, t.cite.hexsides
    value, commands = 0, False
    if t.get(c.RIDGE_MARKER, here):
        commands = any(markers.over_crest(t, here, it) for it in markers.sides_facing(t, here, hex))
    if commands or t.get(c.RIDGE_MARKER, hex):
        w.uses("hexsides")
    if commands:
        value += w.count(rule, "firing from a claimed ridge", t.title.ground.crest_fire)
    if not t.is_unit(shot.target):  # What flies is above the ground of its hex.
        return value
    facing = markers.sides_facing(t, hex, here)
    value += _downslope(t, here, hex, w)
    if markers.takes_cover(t, [shot.target]):
        waived = c.RIDGE if commands else ""
        sides = [[r for r in markers.crossings(t, it, hex) if r != waived] for it in facing]
        for row in min(sides, key=lambda rows: sum(t.figure("hexsides", r, "fire") for r in rows)):
            if figure := t.figure("hexsides", row, "fire", w):
                w.uses("hexsides")
                value += w.count(rule, row.replace("-", " "), figure)
    if t.get(c.RIDGE_MARKER, hex):
        if any(markers.over_crest(t, hex, it) for it in facing):
            value += w.count(rule, "target has claimed the ridge", -1)
        elif not any(t.title.ground.crest in t.atlas.between(hex, it) for it in facing):
            value += w.count(rule, "ridge marker outflanked", 2)
    return value


def _downslope(t: Field, here: str, hex: str, w: Working) -> int:
    """The slope below the firer's own hex. Next to the target, it counts as the target's."""
    atlas, row = t.atlas, f"{c.SLOPE}-down"
    if atlas.hexes[hex].elevation >= atlas.hexes[here].elevation or hex in atlas.neighbours[here]:
        return 0
    sides = markers.sides_facing(t, here, hex)
    crosses = all(row in markers.crossings(t, here, it) for it in sides)
    if not (crosses and (figure := t.figure("hexsides", row, "fire", w))):
        return 0
    w.uses("hexsides")
    t.rests_on(w, "mo-downslope")
    return w.count(t.cite.hexsides, "slope down", figure)


def weather(t: Field, shot: Shot, w: Working) -> int:
    """8.3.7."""
    if not shot.indirect and uses_thermals(t, shot.firer):
        return w.count("8.3.7", "thermal sights", 1)
    if shot.indirect and t.title.fire.night_hinders_guns and (t.raining or is_dark(t, shot)):
        w.rests_on("mo-indirect-weather")
    value = w.count("8.3.7", "rain", -1) if t.raining else 0
    if is_dark(t, shot):
        value += w.count("8.3.7", "night", -1)
    return value


def is_dark(t: Field, shot: Shot) -> bool:
    hinders = not shot.indirect or t.title.fire.night_hinders_guns
    return hinders and t.night and not t.get(c.ILLUMINATED, shot.hex)
