"""14.1: Gregg, Adams, Murphy, von Wietersheim and Rolin.

A hero's regiment and division are those printed on his counter.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial

from attrs import evolve

from ....rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    Trait,
    Working,
)
from .. import actions, assault_orders
from .. import components as c
from ..artillery import SIGHT
from ..asking import Choice, always, offer, unless
from ..attacks import INDIRECT, STRUCK, Attack
from ..components import Box, Stage
from ..dice import at_most
from ..divisions import adjust
from ..field import Field
from ..going import stops
from ..losses import eliminate, set_status, worth
from ..movement import crowding
from ..quality import check, headquarters, hero_for, own_quality
from ..seams import COMMITTING, MOMENTS, ORDERS, PLANS, QUALITY, Chapter, Moment, Offer
from ..shots import FIRE_VALUE, Shot, is_dark
from ..sight import sees


class Name(StrEnum):
    GREGG = "gregg"
    ADAMS = "adams"
    MURPHY = "murphy"
    WIETERSHEIM = "wietersheim"
    ROLIN = "rolin"


HERO: Trait[Name | None] = c.printed("hero", Name, None)
DIRECTING = Trait("directing", str, "", role="bookkeeping")
"""The headquarters that has the benefit of von Wietersheim."""
HAS_STORMED = Trait("has_stormed", bool, False, role="bookkeeping", lasts=c.WHOLE_TURN)
RULE, FLARES = "14.1", 3
LOST_ON = {Name.GREGG: 5, Name.MURPHY: 1}

HEROES = Chapter(
    traits=(HERO, DIRECTING, HAS_STORMED),
    verbs={
        "capture": (RULE, "by Gregg, while his regiment is active"),
        "inspire": (RULE, "by Gregg, while his regiment is active"),
        "demand": (RULE, "by Adams, while his regiment is active"),
        "lead": (RULE, "by von Wietersheim from off the map, on a chit of his division"),
        "light": (RULE, "by Rolin, as a night turn begins"),
        "storm": (RULE, "once a turn by Rolin, on a chit of his division"),
    },
)


def _find(t: Field, name: Name) -> str:
    if "heroes" not in t.roster_memo:
        t.roster_memo["heroes"] = {t.get(HERO, id): id for id in t.having(HERO)}
    found: str = t.roster_memo["heroes"].get(name, "")
    return found


def _available(t: Field, name: Name) -> str:
    id = _find(t, name)
    return id if id and t.place(id) == Box.AVAILABLE else ""


def _is_his(t: Field, hero: str, id: str) -> bool:
    own, unit = t.counters[hero], t.counters[id]
    return own.division == unit.division and own.formation in (c.NO_STRIPE, unit.formation)


def _men(t: Field, hero: str) -> list[str]:
    """On the map, with passengers."""
    ids = (it.id for it in t.members(t.counters[hero].division))
    return [id for id in ids if t.is_unit(id) and t.on_map(id) and _is_his(t, hero, id)]


def _roused(t: Field, name: Name) -> str:
    """The hero, if he is in his box and a unit of his is active."""
    hero = _available(t, name)
    if not hero or t.side(hero) != t.get(c.SIDE):
        return ""
    return hero if any(actions.is_active(t, id) for id in _men(t, hero)) else ""


def _facing(t: Field, hero: str) -> list[str]:
    near = {it for hex in t.hexes_of(_men(t, hero)) for it in t.atlas.neighbours[hex]}
    return sorted(near & t.held[t.enemy[t.side(hero)]].keys())


def has_named_help(t: Field, units: Sequence[str], purpose: str) -> bool:
    """14.0: then no other hero may join the combat."""
    murphy = _available(t, Name.MURPHY)
    if murphy and t.get(c.COMMITTED, murphy) and t.side(murphy) == t.side(units[0]):
        return True
    return purpose == "fire" and _is_led(t, units[0])


async def _tempt_fate(t: Field, hero: str) -> None:
    most, w = LOST_ON[Name(str(t.get(HERO, hero)))], Working()
    die = await at_most(t, t.side(hero), most, "the fate of", hero)
    if w.count(RULE, "die", die) <= w.count(RULE, "lost on at most", most):
        t.rule("hero", hero, "lost", f"{hero} is out of the battle.", w)
        t.move(hero, Box.REMOVED)
    else:
        t.rule("hero", hero, "survives", f"{hero} fights on.", w)


@HEROES.at(MOMENTS)
async def _moments(t: Field, moment: Moment) -> None:
    if moment is Moment.SET_UP:
        for id in t.having(HERO):
            t.set(c.KIND, c.Kind.HERO, id)
            t.set(c.NAMED, True, id)
    elif moment is Moment.TURN_BEGINS and t.night and (rolin := _available(t, Name.ROLIN)):
        await _light_flares(t, rolin)
    elif moment is Moment.COMBAT_ENDS:
        for name in LOST_ON:
            if (hero := _find(t, name)) and t.get(c.COMMITTED, hero):
                await _tempt_fate(t, hero)
                t.set(c.COMMITTED, False, hero)
    if general := _find(t, Name.WIETERSHEIM):
        _direct(t, general, quietly=moment is Moment.SET_UP)


@HEROES.at(ORDERS)
def _orders(t: Field, _side: str) -> Iterator[Offer]:
    if not t.get(c.ACTIVE):
        return
    if gregg := _roused(t, Name.GREGG):
        yield from _gregg(t, gregg)
    if adams := _roused(t, Name.ADAMS):
        hex = OneOf("hex", HEX, lambda _: _facing(t, adams), partial(_not_facing, t, adams))
        form = Form("demand", RULE, hex, settled_by="Adams")
        yield Offer(Stage.ANY, form, partial(_demand, t, adams))
    if actions.chit_kind(t) == actions.COMMAND:
        return
    if general := _roused(t, Name.WIETERSHEIM):
        hex = OneOf("hex", HEX, lambda _: _posts(t, general), lead="at")
        yield Offer(Stage.ANY, Form("lead", RULE, hex), partial(_lead, t, general))
    rolin = _available(t, Name.ROLIN)
    if rolin and t.counters[rolin].division == t.counters[t.get(c.ACTIVE)].division:
        yield _storm(t, rolin)


# Gregg and Adams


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
        if mixed or not any(_is_his(t, hero, id) for id in units):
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
    hex = OneOf("hex", HEX, lambda _: t.hexes_of(_men(t, hero)), no_use)
    yield Offer(Stage.ANY, Form("inspire", RULE, hex), inspire)


@HEROES.at(STRUCK)
async def _direct_the_mortars(t: Field, attack: Attack) -> None:
    if attack.kind != INDIRECT or not attack.die or t.get(c.TYPE, attack.by) != "mortar":
        return
    if (hero := _roused(t, Name.GREGG)) and _is_his(t, hero, attack.by):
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


# Murphy


def _murphy_leads(t: Field, id: str) -> bool:
    hero = _available(t, Name.MURPHY)
    return bool(hero) and t.get(c.COMMITTED, hero) and _is_his(t, hero, id)


@HEROES.at(COMMITTING)
async def _offer_murphy(t: Field, units: tuple[str, ...], purpose: str) -> None:
    hero = _available(t, Name.MURPHY)
    if not hero or purpose not in ("fire", "check", "assault") or t.get(c.COMMITTED, hero):
        return
    his = [id for id in units if _is_his(t, hero, id)]
    helps = any(purpose == "fire" or t.get(c.FIXED_QUALITY, id) is None for id in his)
    if helps and not hero_for(t, units):
        prompt, w = f"Use {hero} for this {purpose}, and risk losing him?", Working()
        if await offer(t, t.side(hero), "use", RULE, prompt, [hero], subject=hero, best=hero):
            w.rests_on("mo-murphy-use")
            t.rule("Murphy", his[0], w.count(RULE, "use", purpose), f"{hero} leads {his[0]}.", w)
            t.set(c.COMMITTED, True, hero)


@HEROES.at(QUALITY)
def _steadied(t: Field, id: str, w: Working) -> int:
    helped = _murphy_leads(t, id) and t.get(c.FIXED_QUALITY, id) is None
    return w.count(RULE, "Murphy", 2) if helped else 0


@HEROES.at(FIRE_VALUE)
def _fire(t: Field, shot: Shot, w: Working) -> int:
    value, rolin = 0, _available(t, Name.ROLIN)
    if not shot.indirect and _murphy_leads(t, shot.firer):
        value += w.count(RULE, "Murphy", 1)
    if not shot.indirect and _is_led(t, shot.firer):
        value += w.count(RULE, "von Wietersheim", 2)
    if rolin and _is_his(t, rolin, shot.firer) and is_dark(t, shot):
        value += w.count(RULE, "Rolin cancels the night", 1)
    return value


# Von Wietersheim


def _division_hqs(t: Field, hero: str) -> list[str]:
    ids = headquarters(t, t.counters[hero].division)
    return [id for id in ids if t.counters[id].is_divisional]


def _posts(t: Field, hero: str) -> list[str]:
    active = [id for id in _men(t, hero) if actions.is_active(t, id)]
    return t.hexes_of([*_division_hqs(t, hero), *active])


def _is_led(t: Field, id: str) -> bool:
    """When he is with his headquarters, he is not on any other unit of the hex."""
    hero = _find(t, Name.WIETERSHEIM)
    is_here = bool(hero) and t.place(hero) == t.place(id) and _is_his(t, hero, id)
    return is_here and not t.get(DIRECTING, hero)


async def _lead(t: Field, hero: str, order: Order) -> None:
    hex = order.one("hex")
    t.note("Wietersheim", hero, hex, RULE, f"{hero} takes the field in {t.named(hex)}.")
    t.move(hero, hex)
    for it in t.members(t.counters[hero].division):
        if t.is_leader(it.id) and it.formation == c.NO_STRIPE:
            t.set(c.REPLACED, True, it.id)


def _direct(t: Field, hero: str, *, quietly: bool) -> None:
    """Keep the division's ratings in step with whether he is at its headquarters."""
    was, hex = t.get(DIRECTING, hero), t.place(hero)
    beside = _division_hqs(t, hero) if t.on_map(hero) else ()
    now = next((id for id in beside if t.place(id) == hex), "")
    if bool(now) == bool(was):
        return
    division, change, w = t.counters[hero].division, 1 if now else -1, Working()
    if not quietly:
        text = f"{hero} {'is with' if now else 'has left'} {now or was}."
        t.note("Wietersheim", hero, "directs" if now else "leaves", RULE, text)
    t.set(DIRECTING, now, hero)
    t.set(c.COMMAND_RANGE, t.get(c.COMMAND_RANGE, now or was) + 2 * change, now or was)
    t.set(c.MAX_QUALITY, (t.get(c.MAX_QUALITY, division) or 0) + change, division)
    if quietly:
        t.set(c.TROOP_QUALITY, t.get(c.TROOP_QUALITY, division) + change, division)
    else:
        w.count(RULE, "von Wietersheim", change)
        adjust(t, division, c.TROOP_QUALITY, change, f"on account of {hero}", w)


# Rolin


async def _light_flares(t: Field, hero: str) -> None:
    side, men = t.side(hero), _men(t, hero)

    def unseen(_: Order, hex: str) -> Objections:
        if t.get(c.ILLUMINATED, hex):
            yield Impossible(RULE, f"{hex} is lit already")
        near = (id for id in men if t.atlas.distance(t.place(id), hex) <= SIGHT)
        if not any(sees(t, t.place(id), hex, id, lit=True) for id in near):
            yield Refused(RULE, f"no unit of the division of {hero} would see {hex} by day")

    hexes = [*sorted(t.held[t.enemy[side]]), *t.hexes_of(men)]
    form = Form("light", RULE, OneOf("hex", HEX, always(hexes), unseen))
    for left in range(FLARES, 0, -1) if men else ():
        prompt = f"Place an illumination round for {hero}? He has {left} left"
        question = Choice(
            side, "light", str(left), prompt, RULE, [form, Form("pass", RULE)], "pass"
        )
        question.advice = lambda: next(
            (f"light {it}" for it in form.offers() if it not in t.held[side]), "pass"
        )
        if (order := await t.ask(question)).verb == "pass":
            return
        hex = order.one("hex")
        t.note("Rolin", hex, "lit", RULE, f"{hero} lights up {t.named(hex)}.")
        t.set(c.ILLUMINATED, True, hex)


def _storm(t: Field, hero: str) -> Offer:
    bar = list(unless(t.get(HAS_STORMED, hero), RULE, f"{hero} has had his assault this turn"))
    storm = assault_orders.storm(t, actions.ready(t), t.title.assaults.marker_cost, bar)

    async def carry_out(order: Order) -> None:
        hex, w = order.one("hex"), Working()
        w.count(RULE, "assault at once", hex)
        w.rests_on("mo-rolin-assault")
        t.rule("Rolin", hex, "assault", f"{hero} sends in the assault on {hex} at once.", w)
        t.set(HAS_STORMED, True, hero)
        await storm.carry_out(order)

    return evolve(storm, carry_out=carry_out)


@HEROES.at(PLANS)
def _plan(t: Field, _side: str) -> Iterator[str]:
    if not t.get(c.ACTIVE):
        return
    if hero := _roused(t, Name.GREGG):
        units = [id for hex in _facing(t, hero) for id in t.units(hex)]
        yield from (f"capture {id}" for id in sorted(units, key=lambda it: -worth(t, it)))
        yield from (f"inspire {t.place(id)}" for id in _men(t, hero) if t.get(c.SUPPRESSED, id))
    if hero := _roused(t, Name.ADAMS):
        hexes = sorted(_facing(t, hero), key=lambda it: -len(t.units(it)))
        yield from (f"demand {hex}" for hex in hexes)
    if hero := _roused(t, Name.WIETERSHEIM):
        yield from (f"lead {t.place(id)}" for id in _division_hqs(t, hero))
