"""The small rules that this book adds to the series' procedures."""

from collections.abc import Sequence
from typing import Any

from ....rules import PIECE, Form, Impossible, Objections, OneOf, Order, Refused, Trait, Working
from .. import actions
from .. import components as c
from ..asking import choose, offer
from ..assault_values import ASSAULT_VALUE, Party
from ..attacks import DIRECT, FIRED, INDIRECT, OPPORTUNITY, Attack
from ..burning import can_burn, ignite
from ..components import Box, Kind, Stage
from ..dice import at_most
from ..field import Field, per_roster
from ..firing import use_up
from ..losses import eliminate
from ..quality import bonus_of, hero_for, serves
from ..seams import COMMITTING, OBJECTIONS, ORDERS, Chapter, Deed, Moment, Offer
from .heroes_american import has_murphy
from .heroes_german import is_led

PANZERFAUST: Trait[bool] = c.printed("panzerfaust", bool, False)
HERO_LOST_ON = 4
_BUILT_UP = ("village", "town", "city")

EXCEPTIONS = Chapter(
    traits=(PANZERFAUST,),
    verbs={
        "use": ("14.2", "when a hero or a Panzerfaust could help a roll"),
        "wait": ("5.2", "by an active unit, as its first action"),
    },
)


@EXCEPTIONS.at(ORDERS)
@per_roster
def _waiting(t: Field, _side: str) -> Sequence[Offer]:
    """2.0: to pass is an action. A hex fires once an action, so another unit may then fire."""

    def forestalled(_: Order) -> list[str]:
        fired = [hex for hex in t.having(c.DONE) if t.did(hex, "fire1") and not t.did(hex, "fire2")]
        return [id for hex in fired for id in t.units(hex) if not t.get(c.ACTIONS, id)]

    def wrong(_: Order, id: str) -> Objections:
        yield from actions.unable(t, "wait", id)
        if t.get(c.ACTIONS, id) or t.chit_kind not in (actions.DIVISION, actions.FORMATION):
            yield Impossible("5.2", f"{id} would have no second action to wait for")

    async def wait(order: Order) -> None:
        id, w = order.one("unit"), Working()
        w.count("5.2", "first action", "pass")
        w.rests_on("mo-passing")
        t.rule("pass", id, "waits", f"{id} passes as its first action.", w, order)
        actions.spend(t, [id])

    unit = OneOf("unit", PIECE, forestalled, wrong)
    return [Offer(Stage.ACTIONS, Form("wait", "5.2", unit), wait)]


@EXCEPTIONS.at(FIRED)
async def _catch_fire(t: Field, attack: Attack) -> None:
    """8.7.2, 8.8: the roll of the attack itself decides."""
    hex, w = attack.hex, Working()
    if attack.kind in (DIRECT, OPPORTUNITY):
        with_firer = t.pieces(t.place(attack.by), Kind.WEAPON) if t.deployed(attack.by) else ()
        burns = any(t.get(c.FLAMETHROWER, it) for it in (attack.by, attack.weapon, *with_firer))
        rule = "8.8"
    else:
        burns, rule = attack.kind == INDIRECT and t.terrain(hex) in _BUILT_UP, "8.7.2"
    if burns and can_burn(t, hex):
        most = w.count(rule, "catches on", t.figure("terrain", t.terrain(hex), "catch-fire", w))
        if w.count(rule, "die", attack.die) <= most:
            ignite(t, hex, w)


@EXCEPTIONS.at(FIRED)
async def _leader_falls(t: Field, attack: Attack) -> None:
    if attack.die or attack.kind not in (DIRECT, OPPORTUNITY, INDIRECT):
        return
    side = t.enemy[attack.side]
    present = (it for it in attack.bystanders if t.is_leader(it) and t.side(it) == side)
    if among := [it for it in present if t.place(it) != Box.ELIMINATED]:
        prompt = f"A leader falls in {attack.hex}. Choose which"
        least = min(among, key=lambda it: bonus_of(t, it))
        id = await choose(t, side, "lose", "13.3", prompt, among, subject=attack.hex, best=least)
        await eliminate(t, id, "13.3", f"to the fire of {attack.by}")


@EXCEPTIONS.at(OBJECTIONS)
def _dual_purpose(t: Field, deed: Deed) -> Objections:
    if deed.verb in ("fire", "support", "smoke") and t.did(hex := t.place(deed.unit), "direct"):
        counter = t.counters[deed.unit]
        if counter.deployed.indirect and not actions.is_artillery(counter):
            yield Refused("21.1", f"{deed.unit} is dual purpose, and {hex} has fired already")


def _has_a_hero(t: Field, units: tuple[str, ...], purpose: str) -> bool:
    led = purpose == "fire" and is_led(t, units[0])
    return led or has_murphy(t, t.side(units[0])) or bool(hero_for(t, units))


@EXCEPTIONS.at(COMMITTING)
async def _offer_hero(t: Field, units: tuple[str, ...], purpose: str) -> None:
    """14.0, 14.2: one to a combat, and at his owner's choice."""
    if purpose in ("air", "shelling") or (purpose == "defense" and not any(map(t.deployed, units))):
        return  # He could change nothing (16.2, 8.7.4, 8.3.1).
    values: dict[str, Trait[Any]] = {"fire": c.FIRE, "defense": c.DEFENSE, "hard target": c.DEFENSE}
    value = values.get(purpose, c.QUALITY_BONUS)
    heroes = (it for hex in t.hexes_of(units) for it in t.pieces(hex, Kind.HERO))
    among = [it for it in heroes if not t.get(c.NAMED, it) and t.get(value, it)]
    if purpose == "fire":
        among = [it for it in among if serves(t, it, units[0])]  # 8.3.2
    if among and not _has_a_hero(t, units, purpose):
        prompt, side = f"Use a hero for this {purpose}, and risk losing him?", t.side(among[0])
        best = among[0] if purpose in ("assault", "check") else ""
        if hero := await offer(t, side, "use", "14.2", prompt, among, subject=purpose, best=best):
            t.set(c.COMMITTED, True, hero)


@EXCEPTIONS.at(COMMITTING)
async def _offer_panzerfaust(t: Field, units: tuple[str, ...], purpose: str) -> None:
    if purpose == "assault" and (among := _panzerfausts(t, units)):
        prompt, side = "Spend a Panzerfaust on this assault?", t.side(among[0])
        if id := await offer(
            t, side, "use", "9.5", prompt, among, subject="panzerfaust", best=among[0]
        ):
            t.set(c.COMMITTED, True, id)


def _panzerfausts(t: Field, units: tuple[str, ...]) -> list[str]:
    weapons = (it for hex in t.hexes_of(units) for it in t.pieces(hex, Kind.WEAPON))
    return [it for it in weapons if t.get(PANZERFAUST, it)]


@EXCEPTIONS.at(ASSAULT_VALUE)
def _panzerfaust(t: Field, party: Party, w: Working) -> int:
    if any(t.get(c.COMMITTED, it) for it in _panzerfausts(t, party.units)):
        return w.count("9.5", "Panzerfaust", 2 if party.attacking else 3)
    return 0


@EXCEPTIONS.at(Moment.SET_UP)
async def _set_up(t: Field) -> None:
    for id in t.having(PANZERFAUST):
        t.set(c.ONE_USE, True, id)


@EXCEPTIONS.at(Moment.COMBAT_ENDS)
async def _pay_for_help(t: Field) -> None:
    for id in t.having(c.COMMITTED):
        if t.get(c.NAMED, id):
            continue
        if t.get(PANZERFAUST, id):
            use_up(t, id)
        elif t.place(id) != Box.ELIMINATED:
            await _risk_hero(t, id)
        t.set(c.COMMITTED, False, id)


async def _risk_hero(t: Field, id: str) -> None:
    w = Working()
    die = await at_most(t, t.side(id), HERO_LOST_ON, "the fate of", id)
    if w.count("14.2", "die", die) <= HERO_LOST_ON:
        t.rule("hero", id, "lost", f"{id} does not survive his deed.", w)
        t.move(id, Box.ELIMINATED)
    else:
        t.rule("hero", id, "survives", f"{id} survives his deed.", w)
