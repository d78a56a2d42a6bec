"""29.6: strike missions. Ground support has its own file."""

from collections.abc import Sequence
from enum import StrEnum

from .....rules import PIECE, WORD, Form, Impossible, Objections, OneOf, Order, Question, Working
from ...asking import always, choose
from ...components import Box
from ...dice import d10
from ...field import Field
from ...losses import worth
from ..others import AIRCRAFT, forces_of, of_type
from ..supply import LOW_AMMO, LOW_FUEL, run_low
from .combat import transit
from .display import (
    AIR_TO_GROUND,
    AREAS,
    MODEL,
    NUCLEAR_BOMBER,
    READY,
    SAM_SUPPRESSED,
    Sky,
    airborne,
    go_home,
    grounded,
    outward,
    waiting,
)
from .ground_support import after_dark, ground_support, strike_value
from .packages import Package, Role, flies_sweeps
from .superiority import gain_superiority, superiority_of


class Mission(StrEnum):
    GROUND_SUPPORT = "ground-support"
    SAM_SUPPRESSION = "sam-suppression"
    AIRFIELD_BOMBING = "airfield-bombing"
    SUPPLY_INTERDICTION = "supply-interdiction"


_TO_THE_BATTLEFIELD = 2
_SHORTAGES = {"ammo": LOW_AMMO, "fuel": LOW_FUEL}


async def fly_strike(t: Field, sky: Sky, package: Package) -> None:
    if not (ids := airborne(t, package.pieces)):
        return
    side, mission = package.side, Mission.SAM_SUPPRESSION
    if package.role is Role.STRIKE:
        prompt, among = "Declare the mission of the strike", [it.value for it in Mission]
        mission = Mission(
            await choose(
                t,
                side,
                "mission",
                "29.6",
                prompt,
                among,
                subject=ids[0],
                best=_best_mission(t, side).value,
                vocabulary=WORD,
            )
        )
    text = f"The {t.seats[side].label} strike sets out on {mission.replace('-', ' ')}."
    t.note("mission", side, mission.value, "29.6", text)
    steps, complete = _MISSIONS[mission]
    arrived = await transit(t, sky, ids, steps)
    await complete(t, side, [id for id in arrived if t.get(AIR_TO_GROUND, id) is not None])
    go_home(t, ids)


def _best_mission(t: Field, side: str) -> Mission:
    """Ground support, unless the sky is being lost or is safe enough to go deep."""
    if (level := superiority_of(t, side)) <= -3:
        return Mission.AIRFIELD_BOMBING
    return Mission.SUPPLY_INTERDICTION if level >= 3 else Mission.GROUND_SUPPORT


async def _margin(t: Field, id: str, value: int, rule: str, w: Working) -> int:
    """How far the die is under the value. Below 0 it has failed."""
    w.count(rule, "succeeds on at most", value)
    die = await d10(t, t.side(id), "the strike of", id, wish=value.__ge__)
    return value - w.count(rule, "die", die)


async def _suppress_sams(t: Field, side: str, ids: Sequence[str]) -> None:
    enemy, rule = t.enemy[side], "29.6.2"
    for id in ids:
        w = Working()
        hit = await _margin(t, id, strike_value(t, id, rule, w), rule, w) >= 0
        text = f"{id} {'suppresses' if hit else 'misses'} the {t.seats[enemy].label} SAMs."
        t.rule("sam suppression", id, "suppressed" if hit else "miss", text, w)
        if hit:
            t.set(SAM_SUPPRESSED[enemy], True)


async def _bomb_airfields(t: Field, side: str, ids: Sequence[str]) -> None:
    enemy, rule, hits = t.enemy[side], "29.6.3", 0
    for id in ids:
        w = Working()
        w.uses("pieces", id)
        value = w.count(rule, "half the air-to-ground value", (t.get(AIR_TO_GROUND, id) or 0) // 2)
        if t.get(MODEL, id).casefold() == "tornado":
            value += w.count(rule, "Tornado", 1)
        hit = await _margin(t, id, value + after_dark(t, side, w), rule, w) >= 0
        text = f"{id} {'hits' if hit else 'misses'} the {t.seats[enemy].label} airfields."
        t.rule("airfield bombing", id, "hit" if hit else "miss", text, w)
        hits += hit
    for _ in range(hits):
        fleet = (id for id in of_type(t, AIRCRAFT) if t.side(id) == enemy)
        if not (among := [id for id in fleet if t.place(id) in (READY, *AREAS)]):
            return
        best = min(among, key=lambda it: (flies_sweeps(t, it), t.get(AIR_TO_GROUND, it) or 0))
        prompt = "Choose an aircraft to lose to the bombing"
        id = await choose(t, enemy, "scrap", rule, prompt, among, best=best)
        t.note("aircraft", id, "eliminated", rule, f"{id} is destroyed by the bombing.")
        t.move(id, Box.ELIMINATED)
        if flies_sweeps(t, id):
            gain_superiority(t, side, 2, rule, f"the loss of {id}")


async def _interdict(t: Field, side: str, ids: Sequence[str]) -> None:
    rule, markers = "29.6.4", 0
    for id in ids:
        w = Working()
        won = max(0, await _margin(t, id, strike_value(t, id, rule, w), rule, w))
        text = f"{id} strikes the enemy's supplies. Shortage markers: {won}."
        t.rule("supply interdiction", id, str(w.count(rule, "markers", won)), text, w)
        markers += won
    for left in range(markers, 0, -1):
        if not await _cut_supply(t, side, left):
            return


async def _cut_supply(t: Field, side: str, left: int) -> bool:
    """Returns whether a marker was placed."""
    rule, units = "29.6.4", forces_of(t, t.enemy[side])
    open = [(id, it) for id in units for it, marker in _SHORTAGES.items() if not t.get(marker, id)]
    if not open:
        return False

    def marked(order: Order, what: str) -> Objections:
        if t.get(_SHORTAGES[what], order.one("unit")):
            yield Impossible(rule, f"{order.one('unit')} is low on {what} already")

    shortage = OneOf("shortage", WORD, always(list(_SHORTAGES)), marked)
    forms = [Form("cut", rule, OneOf("unit", PIECE, always(units)), shortage), Form("pass", rule)]
    best = " ".join(max(open, key=lambda it: worth(t, it[0])))
    prompt = f"Place a low ammunition or low fuel marker ({left} left)"
    order = await t.ask(Question(side, "cut", "", prompt, rule, forms, f"cut {best}"))
    if order.verb == "pass":
        return False
    id, what = order.one("unit"), order.one("shortage")
    run_low(t, id, _SHORTAGES[what], rule)
    return True


def nuclear_bombers(t: Field, side: str) -> list[str]:
    ready = () if grounded(t, side) else waiting(t, side)
    return [id for id in ready if t.get(NUCLEAR_BOMBER, id)]


async def nuclear_sortie(t: Field, id: str, hex: str) -> bool:
    """29.6.5: on the politics chit. Returns whether the aircraft reaches the battlefield."""
    w = Working()
    w.count("29.6.5", "mission", "nuclear strike")
    w.rests_on("fg-sam-suppression")
    t.rule("mission", t.side(id), "nuclear-strike", f"{id} sets out on a nuclear strike.", w)
    t.move(id, outward(t.side(id))[0])
    arrived = await transit(t, Sky(aim=hex), [id], _TO_THE_BATTLEFIELD)
    go_home(t, arrived)
    return bool(arrived)


_MISSIONS = {
    Mission.GROUND_SUPPORT: (_TO_THE_BATTLEFIELD, ground_support),
    Mission.SAM_SUPPRESSION: (3, _suppress_sams),
    Mission.AIRFIELD_BOMBING: (4, _bomb_airfields),
    Mission.SUPPLY_INTERDICTION: (3, _interdict),
}
"""How many areas each flies, and what it does there."""
