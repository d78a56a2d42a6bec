"""29.9: direct fire at a helicopter that stands at its base."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from .....rules import HEX, PIECE, Form, Impossible, Objections, OneOf, Order, Refused
from ... import actions, claims, firing
from ... import components as c
from ...asking import always
from ...attacks import DIRECT
from ...components import Stage
from ...field import Field, per_roster
from ...seams import ORDERS, PLANS, Chapter, Offer
from ...shots import gun_of
from ...zones import out_of_zone
from ..others import HELICOPTER, of_type, on_map

RULE = "29.9"
PARKED = Chapter(verbs={"rake": (RULE, "by an active unit, at a helicopter at its base")})


def _targets(t: Field, side: str) -> list[str]:
    return [id for id in on_map(t, HELICOPTER) if t.side(id) != side]


def _in_reach(t: Field, id: str) -> list[str]:
    here, reach = t.place(id), gun_of(t, id).range
    bases = t.hexes_of(_targets(t, t.side(id)))
    return [it for it in bases if t.atlas.distance(here, it) <= reach]


def _firers(t: Field) -> list[str]:
    bases, distance = t.hexes_of(_targets(t, t.get(c.SIDE))), t.atlas.distance
    return [
        id
        for id in actions.ready(t)
        if any(distance(t.place(id), it) <= gun_of(t, id).range for it in bases)
    ]


def _wrong_base(t: Field, order: Order, hex: str) -> Objections:
    id, weapon = order.one("unit"), "".join(order.some("weapon"))
    if hex not in t.hexes_of(_targets(t, t.side(id))):
        yield Impossible(RULE, f"no enemy helicopter is based in {hex}")
    yield from out_of_zone(t, id, hex, waking=actions.is_waking(t, id))
    if weapon and t.atlas.distance(t.place(id), hex) > t.get(c.RANGE, weapon):
        yield Refused("8.3.2", f"{hex} is beyond the range of {weapon}")
    yield from firing.protected(t, hex)


def aim_parts(t: Field) -> tuple[OneOf, OneOf]:
    """`at HEX target HELICOPTER`, after the part `unit`."""

    def bases(order: Order) -> list[str]:
        return _in_reach(t, order.one("unit"))

    def parked(order: Order) -> list[str]:
        targets = _targets(t, t.side(order.one("unit")))
        return [id for id in targets if t.place(id) == order.one("hex")]

    base = OneOf("hex", HEX, bases, partial(_wrong_base, t), lead="at")
    return base, OneOf("target", PIECE, parked, lead="target")


@PARKED.at(ORDERS)
def _raking(t: Field, side: str) -> Sequence[Offer]:
    return [_offer(t)] if of_type(t, HELICOPTER) and _targets(t, side) else ()


@per_roster
def _offer(t: Field) -> Offer:
    unit, weapon, *_, helpers = firing.shot_parts(t, (), always(()), partial(firing.cannot_fire, t))
    firer = evolve(unit, among=lambda _: _firers(t))
    parts = firer, weapon, *aim_parts(t), helpers, firing.concentration(t)
    form = Form("rake", RULE, *parts, claims=claims.ON_FIRE, settled_by=DIRECT)
    return Offer(Stage.ACTIONS, form, partial(firing.fire_action, t))


@PARKED.at(PLANS)
def _plan_raking(t: Field, side: str) -> Iterator[str]:
    for target in _targets(t, side) if t.get(c.STAGE) is Stage.ACTIONS else ():
        hex = t.place(target)
        firers = (id for id in _firers(t) if hex in _in_reach(t, id))
        yield from (f"rake {id} at {hex} target {target}" for id in firers)
