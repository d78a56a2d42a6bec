"""29.5: SAMs, fighter sweeps and air-to-air fire, and 29.6: the way across the display."""

from collections.abc import Sequence
from enum import StrEnum

from .....rules import HEX, WORD, Working, listed
from ...asking import choose, offer
from ...components import Box
from ...dice import d10
from ...field import Field
from ..sides import SOVIET
from ..targets import hexes_with
from .display import (
    AIR_DEFENSE,
    AIR_TO_GROUND,
    AREAS,
    DISPLAY,
    LONG_RANGE,
    READY,
    SHORT_RANGE,
    WILD_WEASEL,
    ZONES,
    Area,
    Sky,
    airborne,
    go_home,
    outward,
)
from .packages import Package
from .pilots import bail_out
from .superiority import gain_superiority

RULE = "29.5"


class Fate(StrEnum):
    UNHARMED = "unharmed"
    ABORTED = "aborted"
    SHOT_DOWN = "shot down"


async def _shoot(t: Field, kind: str, by: str, id: str, value: int, w: Working) -> Fate:
    """Below a value of 0 no roll could hit, and none is made."""
    w.uses("pieces", id)
    w.rests_on("fg-air-combat")
    value += w.count(RULE, f"defense of {id}", -t.get(AIR_DEFENSE, id))
    fate, text = Fate.UNHARMED, f"{by} cannot harm {id}, with a value of {value}."
    if w.count(RULE, "modified value", value) >= 0:
        purpose = "the SAM fire at" if kind == "sam" else f"the fire of {by} at"
        die = await d10(t, t.enemy[t.side(id)], purpose, id, wish=value.__ge__)
        if w.count(RULE, "die", die) <= value:
            fate = Fate.SHOT_DOWN if die <= value // 2 else Fate.ABORTED
        text = f"{by} fires at {id} with a value of {value}, and rolls {die}: {fate}."
    t.rule(kind, id, fate.value, text, w)
    return fate


async def sam_fire(t: Field, sky: Sky, id: str, area: Area, *, weasel: bool = False) -> Fate:
    """At one aircraft or helicopter. The caller takes it away."""
    side, w = t.enemy[t.side(id)], Working()
    zone = ZONES[outward(side).index(area)]
    if side in sky.silenced or t.cell(DISPLAY, zone, side) == "X":
        return Fate.UNHARMED
    value = w.count(RULE, "SAM value", t.figure(DISPLAY, "sam", side, w))
    value += w.count(RULE, f"area {area}", t.figure(DISPLAY, zone, side, w))
    if weasel:
        value += w.count(RULE, "Wild Weasel", t.figure(DISPLAY, "wild-weasel", side, w))
    return await _shoot(t, "sam", f"A {t.seats[side].label} SAM", id, value, w)


async def _suffer(t: Field, sky: Sky, id: str, fate: Fate, *, attacking: bool) -> None:
    """29.8: only an aircraft that is attacking a hex leaves a pilot on the map."""
    if fate is not Fate.UNHARMED:
        t.move(id, READY if fate is Fate.ABORTED else Box.ELIMINATED)
    if fate is not Fate.SHOT_DOWN or not attacking:
        return
    side, prompt = t.side(id), f"Name the hex that {id} was to strike"
    if hexes := [sky.aim] if sky.aim else hexes_with(t, t.enemy[side]):
        hex = await choose(t, side, "crash", "29.8", prompt, hexes, subject=id, vocabulary=HEX)
        await bail_out(t, id, hex)


async def _enter(t: Field, sky: Sky, ids: Sequence[str], area: Area, *, attacking: bool) -> None:
    for id in ids:
        if t.place(id) != area:
            t.move(id, area)
    weasel = any(t.get(WILD_WEASEL, id) for id in ids)
    for id in ids:
        await _suffer(
            t, sky, id, await sam_fire(t, sky, id, area, weasel=weasel), attacking=attacking
        )


def _gap(first: str, second: str) -> int:
    return abs(AREAS.index(Area(first)) - AREAS.index(Area(second)))


def _air_to_air(t: Field, fighter: str, area: str) -> int | None:
    gap = _gap(t.place(fighter), area)
    return None if gap > 1 else t.get(LONG_RANGE if gap else SHORT_RANGE, fighter)


async def _intercept(
    t: Field, sky: Sky, fighter: str, ids: Sequence[str], *, attacking: bool
) -> bool:
    """One chance to fire at one of these. Returns whether it was taken."""
    side, w = t.side(fighter), Working()
    among = [it for it in airborne(t, ids) if _air_to_air(t, fighter, t.place(it)) is not None]
    best = max(among, key=lambda it: t.get(AIR_TO_GROUND, it) or 0, default="")
    prompt = f"Fire with {fighter} at {listed(among, 'or')}?"
    id = await offer(t, side, "intercept", RULE, prompt, among, subject=fighter, best=best)
    if not id:
        return False
    reach = "short" if t.place(id) == t.place(fighter) else "long"
    w.uses("pieces", fighter)
    w.rests_on("fg-air-shots")
    value = w.count(RULE, f"{reach} range value", _air_to_air(t, fighter, t.place(id)) or 0)
    if t.night and side == SOVIET.side:
        value += w.count("17.0", "night", -2)
    fate = await _shoot(t, "air combat", fighter, id, value, w)
    await _suffer(t, sky, id, fate, attacking=attacking)
    if fate is not Fate.UNHARMED:
        gain_superiority(t, side, 1 if fate is Fate.ABORTED else 2, RULE, f"{id}, {fate}")
    return True


async def place_sweep(t: Field, sky: Sky, package: Package) -> None:
    """Each fighter is placed by itself, and then meets the SAMs."""
    side, areas = package.side, outward(package.side)[:-1]
    for id in package.pieces:
        prompt, among = f"Choose the area that {id} sweeps", [it.value for it in areas]
        met = [t.place(it) for it in airborne(t, sky.patrols) if t.side(it) != side]
        best = next((it for it in met if it in areas[:3]), areas[1].value)
        area = await choose(
            t, side, "patrol", RULE, prompt, among, subject=id, best=best, vocabulary=WORD
        )
        t.note("sweep", id, area, RULE, f"{id} sweeps the {area} area.")
        sky.patrols.append(id)
        await _enter(t, sky, [id], Area(area), attacking=False)


async def dogfight(t: Field, sky: Sky, advantage: str) -> None:
    fired = []
    for side in (advantage, t.enemy[advantage]):
        enemies = [id for id in sky.patrols if t.side(id) != side]
        for id in airborne(t, [it for it in sky.patrols if t.side(it) == side]):
            if await _intercept(t, sky, id, enemies, attacking=False):
                fired.append(id)
    if {t.side(id) for id in fired} == t.seats.keys():
        go_home(t, fired)


async def transit(t: Field, sky: Sky, ids: Sequence[str], steps: int) -> list[str]:
    """Fly so many areas out from the airfields. Returns the aircraft that get there."""
    side = t.side(ids[0])
    route = outward(side)[1 : steps + 1]
    for area in route:
        if not (ids := airborne(t, ids)):
            break
        text = f"{listed(ids)} enter{'s' * (len(ids) == 1)} the {area} area."
        t.note("transit", side, area.value, "29.6", text)
        attacking = area is route[-1] is Area.BATTLEFIELD
        await _enter(t, sky, ids, area, attacking=attacking)
        for fighter in airborne(t, [it for it in sky.patrols if t.side(it) != side]):
            await _intercept(t, sky, fighter, ids, attacking=attacking)
    return airborne(t, ids)
