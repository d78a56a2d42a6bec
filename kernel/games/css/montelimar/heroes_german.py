"""14.1: von Wietersheim and Rolin."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ....rules import HEX, Form, Impossible, Objections, OneOf, Order, Refused, Trait, Working
from .. import actions, assault_orders
from .. import components as c
from ..artillery import enemy_first, watched
from ..asking import Choice, always, unless
from ..components import Stage
from ..divisions import adjust
from ..field import Field
from ..quality import headquarters
from ..seams import ORDERS, PLANS, Chapter, Moment, Offer
from ..shots import FIRE_VALUE, Shot, is_dark
from ..sight import sees
from ..sight_landscape import DAYLIGHT
from .heroes import RULE, Name, hero_named, in_his_box, is_his, men_of, roused

DIRECTING = Trait("directing", str, "", role="bookkeeping")
"""The headquarters that has the benefit of von Wietersheim."""
HAS_STORMED = Trait("has_stormed", bool, False, role="bookkeeping", lasts=c.WHOLE_TURN)
FLARES = 3

GERMAN_HEROES = Chapter(
    traits=(DIRECTING, HAS_STORMED),
    verbs={
        "lead": (RULE, "by von Wietersheim from off the map, on a chit of his division"),
        "light": (RULE, "by Rolin, as a night turn begins"),
        "storm": (RULE, "once a turn by Rolin, on a chit of his division"),
    },
)


@GERMAN_HEROES.at(ORDERS)
def _orders(t: Field, _side: str) -> Iterator[Offer]:
    if t.chit_kind in ("", actions.COMMAND):
        return
    if general := roused(t, Name.WIETERSHEIM):
        hex = OneOf("hex", HEX, lambda _: _posts(t, general), lead="at")
        yield Offer(Stage.ANY, Form("lead", RULE, hex), partial(_lead, t, general))
    rolin = in_his_box(t, Name.ROLIN)
    if rolin and t.counters[rolin].division == t.counters[t.get(c.ACTIVE)].division:
        yield _storm(t, rolin)


@GERMAN_HEROES.at(FIRE_VALUE)
def _fire(t: Field, shot: Shot, w: Working) -> int:
    value, rolin = 0, in_his_box(t, Name.ROLIN)
    if not shot.indirect and is_led(t, shot.firer):
        value += w.count(RULE, "von Wietersheim", 2)
    if rolin and is_his(t, rolin, shot.firer) and is_dark(t, shot):
        value += w.count(RULE, "Rolin cancels the night", 1)
    return value


# Von Wietersheim


def _division_hqs(t: Field, hero: str) -> list[str]:
    ids = headquarters(t, t.counters[hero].division)
    return [id for id in ids if t.counters[id].is_divisional]


def _posts(t: Field, hero: str) -> list[str]:
    active = [id for id in men_of(t, hero) if actions.is_active(t, id)]
    return t.hexes_of([*_division_hqs(t, hero), *active])


def is_led(t: Field, id: str) -> bool:
    """When he is with his headquarters, he is not on any other unit of the hex."""
    hero = hero_named(t, Name.WIETERSHEIM)
    is_here = bool(hero) and t.place(hero) == t.place(id) and is_his(t, hero, id)
    return is_here and not t.get(DIRECTING, hero)


async def _lead(t: Field, hero: str, order: Order) -> None:
    hex = order.one("hex")
    t.note("Wietersheim", hero, hex, RULE, f"{hero} takes the field in {t.named(hex)}.")
    t.move(hero, hex)
    for it in t.members(t.counters[hero].division):
        if t.is_leader(it.id) and it.formation == c.NO_STRIPE:
            t.set(c.REPLACED, True, it.id)


@GERMAN_HEROES.at(Moment.SET_UP)
async def _set_up(t: Field) -> None:
    if hero := hero_named(t, Name.WIETERSHEIM):
        _direct(t, hero, quietly=True)


@GERMAN_HEROES.at(*Moment)
async def _follow(t: Field) -> None:
    """An order, a shot or a loss may part him from his headquarters."""
    if hero := hero_named(t, Name.WIETERSHEIM):
        _direct(t, hero, quietly=False)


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


@GERMAN_HEROES.at(PLANS)
def _plan(t: Field, _side: str) -> Iterator[str]:
    if hero := roused(t, Name.WIETERSHEIM):
        yield from (f"lead {t.place(id)}" for id in _division_hqs(t, hero))


# Rolin


@GERMAN_HEROES.at(Moment.TURN_BEGINS)
async def _light_flares(t: Field) -> None:
    if not (t.night and (hero := in_his_box(t, Name.ROLIN))):
        return
    side, men = t.side(hero), men_of(t, hero)

    def unseen(_: Order, hex: str) -> Objections:
        if t.get(c.ILLUMINATED, hex):
            yield Impossible(RULE, f"{hex} is lit already")
        near = (id for id in men if t.atlas.distance(t.place(id), hex) <= DAYLIGHT)
        if not any(sees(t, t.place(id), hex, id, lit=True) for id in near):
            yield Refused(RULE, f"no unit of the division of {hero} would see {hex} by day")

    enemy = t.held[t.enemy[side]]
    hexes = enemy_first(t, side, watched(t, side, True))
    form = Form("light", RULE, OneOf("hex", HEX, always(hexes), unseen))
    for left in range(FLARES, 0, -1) if men else ():
        prompt = f"Place an illumination round for {hero}? He has {left} left"
        question = Choice(
            side, "light", str(left), prompt, RULE, [form, Form("pass", RULE)], "pass"
        )
        question.advice = lambda: next(
            (f"light {it}" for it in form.offers() if it in enemy), "pass"
        )
        if (order := await t.ask(question)).verb == "pass":
            return
        hex = order.one("hex")
        t.note("Rolin", hex, "lit", RULE, f"{hero} lights up {t.named(hex)}.")
        t.set(c.ILLUMINATED, True, hex)


def _storm(t: Field, hero: str) -> Offer:
    bar = list(unless(t.get(HAS_STORMED, hero), RULE, f"{hero} has had his assault this turn"))
    storm = assault_orders.storm(t, t.title.assaults.marker_cost, bar)

    async def carry_out(order: Order) -> None:
        hex, w = order.one("hex"), Working()
        w.count(RULE, "assault at once", hex)
        w.rests_on("mo-rolin-assault")
        t.rule("Rolin", hex, "assault", f"{hero} sends in the assault on {hex} at once.", w)
        t.set(HAS_STORMED, True, hero)
        await storm.carry_out(order)

    return evolve(storm, carry_out=carry_out)
