"""Chapters 10 and 11: rallying, returning routed units, and digging in."""

from collections.abc import Iterator
from functools import partial

from ...rules import (
    HEX,
    PIECE,
    WORD,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    Working,
    listed,
)
from . import actions
from . import components as c
from .asking import always
from .components import Box, Fortification, Kind, Mode, Stage
from .field import Field
from .going import off_limits, stops
from .losses import set_status
from .quality import check, staff
from .seams import Offer
from .travel import arrive
from .zones import under_fire

ENGINEERING = "engineering"


def offers(t: Field) -> Iterator[Offer]:
    def shaken(_: Order) -> list[str]:
        marked = {id for it in (c.DG, c.PINNED, c.SUPPRESSED) for id in t.board.traits[it.name]}
        return [id for id in actions.ready(t) if id in marked]

    def routed(_: Order) -> list[str]:
        return [id for id in t.stack(Box.ROUTED) if t.side(id) == t.get(c.SIDE)]

    def diggers(_: Order) -> list[str]:
        in_column = t.board.traits[c.MODE.name]
        return [id for id in actions.ready(t) if id not in in_column]

    unit = OneOf("unit", PIECE, shaken, partial(_cannot_rally, t))
    yield Offer(Stage.ACTIONS, Form("rally", "10.1", unit), partial(_rally, t))
    unit = OneOf("unit", PIECE, routed, partial(_cannot_return, t))
    hex = OneOf("hex", HEX, lambda it: muster(t, it.one("unit")), partial(_not_there, t), lead="at")
    yield Offer(Stage.ACTIONS, Form("return", t.cite.returning, unit, hex), partial(_return, t))
    works = [it.value for it in t.title.ground.fortifications]
    unit = OneOf("unit", PIECE, diggers, lambda _, id: cannot_engineer(t, "build", id))
    what = OneOf("fortification", WORD, always(works), partial(_cannot_build, t))
    yield Offer(Stage.ACTIONS, Form("build", "11.1", unit, what), partial(_build, t))


def _rally_mark(t: Field, id: str) -> str:
    return f"rally{actions.action_number(t, id) if t.title.command.rallies_each_action else ''}"


def _cannot_rally(t: Field, _: Order, id: str) -> Objections:
    yield from actions.unable(t, "rally", id)
    hex = t.place(id)
    if not t.get(c.DG, id) and not stops(t, hex):
        yield Impossible("10.1", f"{hex} has nothing to rally from")
    if t.did(hex, _rally_mark(t, id)):
        span = "action" if t.title.command.rallies_each_action else "activation"
        yield Refused("10.1", f"{hex} has been rallied in this {span} already")


async def _rally(t: Field, order: Order) -> None:
    id = order.one("unit")
    hex, level = t.place(id), t.get(c.DG, id)
    t.mark_done(hex, _rally_mark(t, id))
    actions.spend(t, [id])
    if stops(t, hex):
        now = f"no longer {'suppressed' if t.get(c.SUPPRESSED, id) else 'pinned'}"
    else:
        level -= 1
        now = f"at DG{level}" if level else "in good order"
    t.note("rally", hex, now, "10.1", f"{id} rallies {hex}, which is {now}.")
    set_status(t, t.units(hex), level, pinned=False, suppressed=False)


def muster(t: Field, id: str) -> list[str]:
    """The hexes by the division's headquarters, or for a headquarters by its leader."""
    counter = t.counters[id]
    bosses = [t.counters[it] for it in staff(t, counter.division)]
    wanted = [it for it in bosses if (it.kind is Kind.LEADER if counter.is_hq else it.is_hq)]
    posts = t.hexes_of(
        it.id for it in wanted if it.is_divisional or (it.is_hq and t.is_leader(it.id))
    )
    return sorted({hex for post in posts for hex in (post, *t.atlas.neighbours[post])})


def _cannot_return(t: Field, _: Order, id: str) -> Objections:
    if t.place(id) != Box.ROUTED or t.side(id) != t.get(c.SIDE):
        yield Impossible(t.cite.returning, f"{id} is not a routed unit of yours")
    yield from actions.idle(t, id)


def _not_there(t: Field, order: Order, hex: str) -> Objections:
    id, rule = order.one("unit"), t.cite.returning
    if hex in t.held[t.enemy[t.side(id)]]:
        yield Impossible(rule, f"the enemy holds {hex}")
    if hex not in muster(t, id):
        boss = "leader" if t.counters[id].is_hq else "headquarters"
        yield Refused(rule, f"{id} returns on or next to its division's {boss}")
    if under_fire(t, t.side(id), hex):
        yield Refused(rule, f"{hex} is in an enemy fire zone")
    if refusal := off_limits(t, t.side(id)).get(hex):
        yield refusal
    if t.get(c.ON_FIRE, hex):
        yield Refused(t.cite.burning, f"{hex} is on fire")
    if t.cell("terrain", t.terrain(hex), t.counters[id].column.mobility) == "X":
        yield Refused(t.cite.terrain, f"{id} cannot enter the {t.terrain(hex)} in {hex}")
    yield from actions.vetoes(t, "return", id, hex)


async def _return(t: Field, order: Order) -> None:
    id, hex = order.one("unit"), order.one("hex")
    actions.spend(t, [id])
    t.set(c.BEGAN, Box.ROUTED.value, id)
    t.note("return", id, hex, t.cite.returning, f"{id} returns to play in {t.named(hex)}.")
    t.set(c.MODE, Mode.DEPLOYED if t.get(c.ONE_SIDED, id) else Mode.COLUMN, id)
    heroes = [it for it in t.pieces(Box.AVAILABLE, Kind.HERO) if t.get(c.WITH_UNIT, it) == id]
    for hero in heroes:
        t.set(c.WITH_UNIT, "", hero)  # Fulda Gap 15.1: he may go with any unit of his hex.
    await arrive(t, [id], hex, heroes)


def cannot_engineer(t: Field, verb: str, id: str) -> Objections:
    """What bars any engineering action, whoever may take it."""
    yield from actions.unable(t, verb, id)
    yield from actions.must_limber(t, id)
    if not t.deployed(id):
        yield Refused("11.1", f"{id} is in column, and must be deployed for that")
    if t.did(t.place(id), ENGINEERING):
        yield Refused("11.0", f"{t.place(id)} has had its engineering action in this activation")


def engineer(t: Field, id: str) -> None:
    """Spend an engineering action."""
    t.mark_done(t.place(id), ENGINEERING)
    actions.spend(t, [id])


def _cannot_build(t: Field, order: Order, work: str) -> Objections:
    id, ladder = order.one("unit"), (None, *t.title.ground.fortifications)
    if work not in ladder:
        yield Impossible(
            "11.1", f"only a {listed(t.title.ground.fortifications, 'or')} can be built"
        )
    counter, there = t.counters[id], t.get(c.FORTIFICATION, t.place(id))
    step = ladder.index(Fortification(work)) - ladder.index(there)
    if step < 1:
        yield Impossible("11.1", f"{t.place(id)} has a {there} already")
    if work == Fortification.FOXHOLE:
        if not counter.on_foot:
            yield Refused("11.1", f"{id} is not a leg unit, and cannot dig foxholes")
    elif not counter.is_engineer:
        yield Refused("11.1", f"only engineers build a {work}")
    if step > 1 and t.title.ground.fortify_in_order:
        below = ladder[ladder.index(Fortification(work)) - 1]
        yield Refused("11.1", f"a {work} is built on a {below}")


async def _build(t: Field, order: Order) -> None:
    id, work, w = order.one("unit"), Fortification(order.one("fortification")), Working()
    hex = t.place(id)
    engineer(t, id)
    w.count("11.1", "fortification", work.value)
    if work is Fortification.FOXHOLE or await check(t, id, f"the {work} of", "11.1", w):
        t.rule("fortification", hex, work.value, f"{id} builds a {work} in {hex}.", w, order)
        t.set(c.FORTIFICATION, work, hex)
    else:
        t.rule("fortification", hex, "failed", f"{id} fails to build a {work}.", w, order)
