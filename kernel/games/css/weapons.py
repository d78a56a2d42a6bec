"""Attaching and detaching support weapons (chapter 12), and moving leaders that are markers."""

from collections.abc import Iterator
from functools import partial

from ...rules import HEX, PIECE, Form, Impossible, Objections, OneOf, Order, Refused
from . import actions
from . import components as c
from .asking import unless
from .components import Box, Kind, Mobility, Stage
from .field import Field
from .losses import can_walk, posts_for, reaches_hq, withdraw_weapon
from .quality import headquarters, serves, supplies
from .seams import Offer
from .zones import traces, under_fire


def offers(t: Field, *, command: bool) -> Iterator[Offer]:
    def spare(_: Order) -> list[str]:
        return [id for id in _unmoved(t, Kind.WEAPON) if t.place(id) == Box.AVAILABLE]

    def held(_: Order) -> list[str]:
        return [id for id in _unmoved(t, Kind.WEAPON) if t.on_map(id)]

    def leaders(_: Order) -> list[str]:
        return [id for id in _unmoved(t, Kind.LEADER, Kind.HERO) if _moves_as_leader(t, id)]

    bar = list(unless(command, "4.2", "that is not done on a direct command chit"))
    weapon = OneOf("weapon", PIECE, spare, partial(_unavailable, t))
    hex = OneOf("hex", HEX, lambda it: crews(t, it.one("weapon")), partial(_no_crew, t), lead="to")
    yield Offer(Stage.ATTACH, Form("attach", "12.1", weapon, hex, unless=bar), partial(_attach, t))
    weapon = OneOf("weapon", PIECE, held, partial(_cannot_detach, t))
    yield Offer(Stage.DETACH, Form("detach", "12.2", weapon, unless=bar), partial(_detach, t))
    if not t.title.leaders.are_units:
        leader = OneOf("leader", PIECE, leaders, partial(_cannot_send, t))
        posts = partial(_not_his, t)
        hex = OneOf("hex", HEX, lambda it: posts_for(t, it.one("leader")), posts, lead="to")
        form = Form("send", t.cite.leaders, leader, hex, unless=bar)
        yield Offer(Stage.LEADERS, form, partial(_send, t))


def _unmoved(t: Field, *kinds: Kind) -> list[str]:
    """The active pieces of these kinds that have done nothing in this activation."""
    pieces = [id for id in actions.candidates(t) if t.counters[id].kind in kinds]
    return [id for id in pieces if not t.get(c.ACTIONS, id)]


def restock(t: Field) -> None:
    """4.2: they become available only after the step in which weapons are attached."""
    for id in t.stack(Box.REALLOCATING):
        if actions.is_active(t, id):
            t.note("weapon", id, "available", "4.2", f"{id} will be available to attach again.")
            t.move(id, Box.AVAILABLE)
            t.set(c.ACTIONS, actions.SPENT, id)


def _asleep(t: Field, id: str, rule: str) -> Objections:
    if not actions.is_active(t, id):
        yield Refused(rule, f"the {t.get(c.ACTIVE)} chit does not activate {id}")
    elif t.get(c.ACTIONS, id):
        yield Refused("4.2", f"{id} has been moved in this activation already")


def _unavailable(t: Field, _: Order, id: str) -> Objections:
    if id not in actions.in_box(t, Box.AVAILABLE, Kind.WEAPON):
        yield Impossible("12.1", f"{id} is not an available support weapon of yours")
    yield from _asleep(t, id, "12.1")


def _may_crew(t: Field, weapon: str, id: str) -> bool:
    fit = t.counters[id].on_foot or not t.title.fire.weapons_need_infantry
    return fit and actions.is_active(t, id) and serves(t, weapon, id)


def crews(t: Field, weapon: str) -> list[str]:
    return t.hexes_of(id for id in actions.ready(t) if _may_crew(t, weapon, id))


def _can_issue(t: Field, weapon: str, hex: str) -> bool:
    """12.1: the line runs from the headquarters, and only its last hex may be under fire."""
    side, staff = t.side(weapon), headquarters(t, t.counters[weapon].division)
    posts = t.hexes_of(it for it in staff if supplies(t, it, weapon))
    return hex in posts or any(
        traces(t, side, post, [hex], t.title.fire.weapons_trace, into_fire=True)
        for post in posts
        if not under_fire(t, side, post)
    )


def _no_crew(t: Field, order: Order, hex: str) -> Objections:
    id, rules = order.one("weapon"), t.title.fire
    if not (units := t.held[t.side(id)].get(hex)):
        yield Impossible("12.1", f"you have no unit in {hex}")
        return
    if not any(_may_crew(t, id, it) for it in units):
        what = "leg unit" if rules.weapons_need_infantry else "unit"
        yield Refused("12.1", f"{hex} has no active {what} of the formation of {id}")
    if rules.one_weapon_a_unit and len(t.pieces(hex, Kind.WEAPON)) >= len(t.companies(hex)):
        yield Refused("12.1", f"{hex} has a support weapon for each of its units")
    if not _can_issue(t, id, hex):
        yield Refused("12.1", f"no {rules.weapons_trace} route out of fire joins {hex} to its HQ")


async def _attach(t: Field, order: Order) -> None:
    id, hex = order.one("weapon"), order.one("hex")
    t.note("weapon", id, "attached", "12.1", f"{id} is attached in {t.named(hex)}.")
    t.move(id, hex)
    t.set(c.ACTIONS, actions.SPENT, id)


def _cannot_detach(t: Field, _: Order, id: str) -> Objections:
    if t.counters[id].kind is not Kind.WEAPON or not t.on_map(id):
        yield Impossible("12.2", f"{id} is not a support weapon on the map")
    yield from _asleep(t, id, "12.2")
    if not reaches_hq(t, id, t.place(id), Mobility.LEG, own=True):
        yield Refused("12.2", f"no leg route out of fire joins {id} to its HQ")


async def _detach(t: Field, order: Order) -> None:
    withdraw_weapon(t, order.one("weapon"), "12.2", "is detached")


def _moves_as_leader(t: Field, id: str) -> bool:
    if t.counters[id].kind is Kind.HERO:
        return t.on_map(id) if t.get(c.NAMED, id) else t.place(id) == Box.AVAILABLE
    return t.is_leader(id) and (t.on_map(id) or t.place(id) == Box.AVAILABLE)


def _cannot_send(t: Field, _: Order, id: str) -> Objections:
    if not _moves_as_leader(t, id) or t.side(id) != t.get(c.SIDE):
        yield Impossible(t.cite.leaders, f"{id} is not a leader of yours in play")
    yield from _asleep(t, id, t.cite.leaders)


def _not_his(t: Field, order: Order, hex: str) -> Objections:
    id, rule = order.one("leader"), t.cite.leaders
    if hex == t.place(id) or hex not in t.held[t.side(id)]:
        yield Impossible(rule, f"{id} can go only to another hex with a friendly unit")
    if hex not in posts_for(t, id):
        yield Refused(rule, f"{hex} has no unit of the command of {id}")
    if not can_walk(t, id, hex):
        yield Refused(rule, f"no leg route out of enemy fire takes {id} to {hex}")


async def _send(t: Field, order: Order) -> None:
    id, hex = order.one("leader"), order.one("hex")
    t.note("leader", id, "moved", t.cite.leaders, f"{id} goes to {t.named(hex)}.")
    t.move(id, hex)
    t.set(c.ACTIONS, actions.SPENT, id)
