"""14.1: Gregg, Adams and Murphy."""

from collections.abc import Iterator
from functools import partial

from ....rules import HEX, PIECE, Form, Impossible, Objections, OneOf, Order, Refused, Working
from .. import components as c
from ..asking import offer, unless
from ..attacks import INDIRECT, STRUCK, Attack
from ..components import Box, Stage
from ..dice import at_most
from ..field import Field
from ..going import stops
from ..losses import eliminate, set_status, worth
from ..quality import check, hero_for, own_quality
from ..seams import COMMITTING, ORDERS, PLANS, QUALITY, Chapter, Moment, Offer
from ..shots import FIRE_VALUE, Shot
from ..stacking import crowding
from .heroes import HERO, RULE, Name, hero_named, in_his_box, is_his, men_of, roused

LOST_ON = {Name.GREGG: 5, Name.MURPHY: 1}

AMERICAN_HEROES = Chapter(
    verbs={
        "capture": (RULE, "by Gregg, while his regiment is active"),
        "inspire": (RULE, "by Gregg, while his regiment is active"),
        "demand": (RULE, "by Adams, while his regiment is active"),
    },
)


async def _tempt_fate(t: Field, hero: str) -> None:
    most, w = LOST_ON[Name(str(t.get(HERO, hero)))], Working()
    die = await at_most(t, t.side(hero), most, "the fate of", hero)
    if w.count(RULE, "die", die) <= w.count(RULE, "lost on at most", most):
        t.rule("hero", hero, "lost", f"{hero} is out of the battle.", w)
        t.move(hero, Box.REMOVED)
    else:
        t.rule("hero", hero, "survives", f"{hero} fights on.", w)


@AMERICAN_HEROES.at(Moment.COMBAT_ENDS)
async def _pay_for_help(t: Field) -> None:
    for name in LOST_ON:
        if (hero := hero_named(t, name)) and t.get(c.COMMITTED, hero):
            await _tempt_fate(t, hero)
            t.set(c.COMMITTED, False, hero)


# Gregg and Adams


@AMERICAN_HEROES.at(ORDERS)
def _orders(t: Field, _side: str) -> Iterator[Offer]:
    if gregg := roused(t, Name.GREGG):
        yield from _gregg(t, gregg)
    if adams := roused(t, Name.ADAMS):
        hex = OneOf("hex", HEX, lambda _: _facing(t, adams), partial(_not_facing, t, adams))
        form = Form("demand", RULE, hex, settled_by="Adams")
        yield Offer(Stage.ANY, form, partial(_demand, t, adams))


def _facing(t: Field, hero: str) -> list[str]:
    near = {it for hex in t.hexes_of(men_of(t, hero)) for it in t.atlas.neighbours[hex]}
    return sorted(near & t.held[t.enemy[t.side(hero)]].keys())


def _not_facing(t: Field, hero: str, _: Order, hex: str) -> Objections:
    if hex not in t.held[t.enemy[t.side(hero)]]:
        yield Impossible(RULE, f"there is no enemy unit in {hex}")
    if hex not in _facing(t, hero):
        yield Refused(RULE, f"no unit of the regiment of {hero} is next to {hex}")


def _gregg(t: Field, hero: str) -> Iterator[Offer]:
    def prisoners(_: Order) -> list[str]:
        return [id for hex in _facing(t, hero) for id in t.units(hex)]

    def not_near(order: Order, id: str) -> Objections:
        if id not in t.units(t.place(id)) or t.get(c.IS_MARKER, id):
            yield Impossible(RULE, f"{id} is not a unit on the map")
        yield from _not_facing(t, hero, order, t.place(id))

    def no_use(_: Order, hex: str) -> Objections:
        units = t.held[t.side(hero)].get(hex, ())
        if not units or not (stops(t, hex) or t.get(c.DG, units[0])):
            yield Impossible(RULE, f"{hex} has no unit of yours with a marker to remove")
        excess, mixed = crowding(t, hex)
        if mixed or not any(is_his(t, hero, id) for id in units):
            yield Refused(RULE, f"{hex} holds another formation than that of {hero}")
        yield from unless(excess > 0, RULE, f"{hex} is overstacked")

    async def capture(order: Order) -> None:
        id = order.one("unit")
        t.note("Gregg", id, "surrender", RULE, f"{hero} demands the surrender of {id}.")
        await eliminate(t, id, RULE, f"as it surrenders to {hero}")
        await _tempt_fate(t, hero)

    async def inspire(order: Order) -> None:
        hex = order.one("hex")
        t.note("Gregg", hex, "rallied", RULE, f"{hero} puts {t.named(hex)} in good order.")
        set_status(t, t.units(hex), 0, pinned=False, suppressed=False)
        await _tempt_fate(t, hero)

    unit = OneOf("unit", PIECE, prisoners, not_near)
    yield Offer(Stage.ANY, Form("capture", RULE, unit), capture)
    hex = OneOf("hex", HEX, lambda _: t.hexes_of(men_of(t, hero)), no_use)
    yield Offer(Stage.ANY, Form("inspire", RULE, hex), inspire)


@AMERICAN_HEROES.at(STRUCK)
async def _direct_the_mortars(t: Field, attack: Attack) -> None:
    if attack.kind != INDIRECT or not attack.die or t.get(c.TYPE, attack.by) != "mortar":
        return
    if (hero := roused(t, Name.GREGG)) and is_his(t, hero, attack.by):
        prompt = f"Use {hero} to make the {attack.die} of {attack.by} a 0?"
        best = hero if attack.target and not attack.results else ""
        if await offer(t, attack.side, "use", RULE, prompt, [hero], subject="mortar", best=best):
            t.note("Gregg", attack.by, "0", RULE, f"{hero} directs {attack.by}: the roll is a 0.")
            t.set(c.COMMITTED, True, hero)
            attack.read(t, 0)


async def _demand(t: Field, hero: str, order: Order) -> None:
    hex, w = order.one("hex"), Working()
    units = t.units(hex)
    steadiest = max(units, key=lambda it: own_quality(t, it, Working()))
    w.rests_on("mo-adams-check")
    holds = await check(t, steadiest, "the surrender of", RULE, w)
    outcome = "refuses" if holds else "surrenders"
    t.rule("Adams", hex, outcome, f"{hero} calls on {t.named(hex)}, which {outcome}.", w, order)
    t.move(hero, Box.REMOVED)
    for id in () if holds else units:
        await eliminate(t, id, RULE, f"as it surrenders to {hero}")


@AMERICAN_HEROES.at(PLANS)
def _plan(t: Field, _side: str) -> Iterator[str]:
    if hero := roused(t, Name.GREGG):
        units = [id for hex in _facing(t, hero) for id in t.units(hex)]
        yield from (f"capture {id}" for id in sorted(units, key=lambda it: -worth(t, it)))
        yield from (f"inspire {t.place(id)}" for id in men_of(t, hero) if t.get(c.SUPPRESSED, id))
    if hero := roused(t, Name.ADAMS):
        hexes = sorted(_facing(t, hero), key=lambda it: -len(t.units(it)))
        yield from (f"demand {hex}" for hex in hexes)


# Murphy


def has_murphy(t: Field, side: str) -> bool:
    """Whether this side has chosen to use him in the combat at hand."""
    hero = in_his_box(t, Name.MURPHY)
    return bool(hero) and t.get(c.COMMITTED, hero) and t.side(hero) == side


def _murphy_leads(t: Field, id: str) -> bool:
    return has_murphy(t, t.side(id)) and is_his(t, hero_named(t, Name.MURPHY), id)


@AMERICAN_HEROES.at(COMMITTING)
async def _offer_murphy(t: Field, units: tuple[str, ...], purpose: str) -> None:
    hero = in_his_box(t, Name.MURPHY)
    if not hero or purpose not in ("fire", "check", "assault") or t.get(c.COMMITTED, hero):
        return
    his = [id for id in units if is_his(t, hero, id)]
    helps = any(purpose == "fire" or t.get(c.FIXED_QUALITY, id) is None for id in his)
    if helps and not hero_for(t, units):
        prompt, w = f"Use {hero} for this {purpose}, and risk losing him?", Working()
        if await offer(t, t.side(hero), "use", RULE, prompt, [hero], subject=hero, best=hero):
            w.rests_on("mo-murphy-use")
            t.rule("Murphy", his[0], w.count(RULE, "use", purpose), f"{hero} leads {his[0]}.", w)
            t.set(c.COMMITTED, True, hero)


@AMERICAN_HEROES.at(QUALITY)
def _steadied(t: Field, id: str, w: Working) -> int:
    helped = _murphy_leads(t, id) and t.get(c.FIXED_QUALITY, id) is None
    return w.count(RULE, "Murphy", 2) if helped else 0


@AMERICAN_HEROES.at(FIRE_VALUE)
def _fire(t: Field, shot: Shot, w: Working) -> int:
    return w.count(RULE, "Murphy", 1) if not shot.indirect and _murphy_leads(t, shot.firer) else 0
