"""The small rules that this book adds to the series' procedures."""

from collections.abc import Iterator
from functools import partial

from ....rules import HEX, PIECE, Form, Impossible, Objections, OneOf, Order, Refused, Working
from .. import actions, rally
from .. import components as c
from ..asking import unless
from ..attacks import DIRECT, FIRED, INDIRECT, OPPORTUNITY, Attack
from ..burning import can_burn, ignite
from ..components import Box, Color, Kind, Stage
from ..dice import at_most
from ..events import hero_appears
from ..field import Field, name_of
from ..going import GOING, Force, Going
from ..quality import check
from ..seams import LOST, ORDERS, PLANS, Chapter, Offer
from ..shots import FIRE_VALUE, Shot, color_of
from .sides import NATO, SOVIET

INCENDIARY = (INDIRECT, "missile", "air strike")
"""8.7: the kinds of attack that may set a hex on fire. A nuclear strike rolls once a hex."""

EXCEPTIONS = Chapter(
    verbs={"douse": ("11.3", "by a deployed engineer next to a fire")},
    events={0: partial(hero_appears, side=NATO.side), 1: partial(hero_appears, side=SOVIET.side)},
)


@EXCEPTIONS.at(GOING)
def _police(t: Field, force: Force, going: Going) -> None:
    if force.side != SOVIET.side or not force.units:
        return
    if c.POLICE not in t.roster_memo:
        t.roster_memo[c.POLICE] = [
            id for id, it in t.atlas.hexes.items() if c.POLICE in it.features
        ]
    deployed = any(map(t.deployed, force.units))
    for hex in t.roster_memo[c.POLICE]:
        reason = f"entering the police post in {hex} takes a whole move, in column"
        (going.closed if deployed else going.whole_move)[hex] = Refused("6.3.1", reason)


@EXCEPTIONS.at(FIRE_VALUE)
def _long_range(t: Field, shot: Shot, w: Working) -> int:
    if shot.indirect or not shot.at_hex or t.atlas.distance(t.place(shot.firer), shot.hex) < 2:
        return 0
    w.rests_on("fg-range-penalty")
    penalty = -3 if t.options["fg-range-penalty"] == "three" else -2
    return w.count("8.3.1", "at a hex two or more away", penalty)


@EXCEPTIONS.at(FIRE_VALUE)
def _readings(t: Field, shot: Shot, w: Working) -> int:
    """Adds nothing, but names the readings on which the series' sum rests in this book."""
    if not shot.indirect:
        if shot.at_hex and color_of(t, shot.firer, shot.weapon) is Color.WHITE:
            w.rests_on("fg-white-row")
        if not t.deployed(shot.target) and t.face(shot.target).defense:
            w.rests_on("fg-column-dv")
        if any(map(t.is_leader, shot.supporters)):
            w.rests_on("fg-leader-scope")
    return 0


@EXCEPTIONS.at(FIRED)
async def _hero_falls(t: Field, attack: Attack) -> None:
    """Fire at a helicopter passes over him."""
    if attack.die == 0 and attack.kind in (DIRECT, OPPORTUNITY) and t.is_unit(attack.target):
        for id in t.pieces(attack.hex, Kind.HERO):
            w = Working()
            w.count("15.1", "die", attack.die)
            w.rests_on("fg-hero-loss")
            t.rule("hero", id, "lost", f"{id} falls to the fire of {attack.by}.", w)
            t.move(id, Box.ELIMINATED)


@EXCEPTIONS.at(FIRED)
async def _catch_fire(t: Field, attack: Attack) -> None:
    if attack.kind in INCENDIARY:
        w = Working()
        if attack.kind == "missile":
            w.rests_on("fg-missile-fires")
        await roll_for_fire(t, attack.side, attack.hex, w)


async def roll_for_fire(t: Field, side: str, hex: str, w: Working) -> None:
    if can_burn(t, hex):
        most = w.count("8.7", "catches on", t.figure("terrain", t.terrain(hex), "catch-fire", w))
        if w.count("8.7", "die", await at_most(t, side, most, "a fire in", hex)) <= most:
            ignite(t, hex, w)


@EXCEPTIONS.at(LOST)
async def _stores_lost(t: Field, id: str, _hex: str) -> None:
    counter = t.counters[id]
    if counter.is_hq and counter.is_divisional and counter.kind is Kind.UNIT:
        boxed = (
            it for box in (Box.AVAILABLE, Box.REALLOCATING) for it in t.pieces(box, Kind.WEAPON)
        )
        for weapon in [it for it in boxed if t.counters[it].division == counter.division]:
            w = Working()
            w.count("12.2", "headquarters destroyed", id)
            w.rests_on("fg-hq-destroyed")
            text = f"{weapon} is lost with the headquarters of {name_of(counter.division)}."
            t.rule("weapon", weapon, "lost", text, w)
            t.move(weapon, Box.REMOVED)


def _fires_by(t: Field, id: str) -> list[str]:
    return [it for it in t.atlas.neighbours[t.place(id)] if t.get(c.ON_FIRE, it)]


def _firefighters(t: Field) -> list[str]:
    ready = actions.ready(t) if t.having(c.ON_FIRE) else ()
    return [id for id in ready if t.counters[id].is_engineer and _fires_by(t, id)]


@EXCEPTIONS.at(ORDERS)
def _dousing(t: Field, _side: str) -> Iterator[Offer]:
    def cannot(_: Order, id: str) -> Objections:
        yield from rally.cannot_engineer(t, "douse", id)
        yield from unless(not t.counters[id].is_engineer, "8.7.2", f"{id} is not an engineer")

    def no_fire(order: Order, hex: str) -> Objections:
        if hex not in _fires_by(t, order.one("unit")):
            yield Impossible("11.3", f"{hex} is not a burning hex next to {order.one('unit')}")

    async def douse(order: Order) -> None:
        id, hex, w = order.one("unit"), order.one("hex"), Working()
        rally.engineer(t, id)
        if await check(t, id, "the firefighting of", "11.3", w):
            t.rule("dousing", hex, "put out", f"{id} puts out the fire in {hex}.", w, order)
            t.set(c.ON_FIRE, False, hex)
        else:
            t.rule(
                "dousing", hex, "burns on", f"{id} fails to put out the fire in {hex}.", w, order
            )

    unit = OneOf("unit", PIECE, lambda _: _firefighters(t), cannot)
    hex = OneOf("hex", HEX, lambda it: _fires_by(t, it.one("unit")), no_fire, lead="at")
    yield Offer(Stage.ACTIONS, Form("douse", "11.3", unit, hex, settled_by="dousing"), douse)


@EXCEPTIONS.at(PLANS)
def _plan_dousing(t: Field, _side: str) -> Iterator[str]:
    if t.get(c.STAGE) is Stage.ACTIONS:
        yield from (f"douse {id} at {hex}" for id in _firefighters(t) for hex in _fires_by(t, id))
