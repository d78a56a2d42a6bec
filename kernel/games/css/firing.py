"""Chapter 8: the order for direct fire, which opportunity fire shares."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import evolve

from ...rules import (
    HEX,
    PIECE,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Working,
)
from . import actions, claims
from . import components as c
from .asking import always, unless
from .attacks import ALWAYS_MISSES, DIRECT, Attack, resolve
from .components import Box, Color, Kind, Stage
from .field import Field
from .losses import withdraw_weapon
from .quality import commit, serves
from .seams import Offer
from .shields import choose_shields
from .shots import THE_HEX, Shot, aims, color_of, fire_value, gun_of, row_color, take_aim, wrong_aim
from .zones import out_of_zone, zone_range

MOST_SUPPORTERS = 2
Able = Callable[[str, Sequence[str]], Objections]
"""Why a unit cannot fire, given those already named."""


def offers(t: Field) -> Iterator[Offer]:
    def in_reach(order: Order) -> list[str]:
        id = order.one("unit")
        return t.within(t.enemy[t.side(id)], t.place(id), gun_of(t, id).range)

    def armed(_: Order) -> list[str]:
        return [id for id in actions.ready(t) if t.faces[id].direct]

    flags = *ammunition(t), concentration(t)
    unit, *rest = shot_parts(t, (), in_reach, partial(cannot_fire, t))
    unit.among = armed
    form = Form("fire", "8.2", unit, *rest, *flags, claims=claims.ON_FIRE, settled_by=DIRECT)
    yield Offer(Stage.ACTIONS, form, partial(fire_action, t))


def cannot_fire(t: Field, id: str, others: Sequence[str]) -> Objections:
    """Why a unit has no fire action, or with `others` cannot add to theirs."""
    yield from actions.unable(t, "support" if others else "fire", id, others)
    if not others:
        yield from fired_already(t, id, indirect=False)


def concentration(t: Field) -> Flag:
    """8.3.6: the part of a fire order that asks for concentrated fire."""

    def wrong(order: Order, _: str) -> Objections:
        id = order.one("unit")
        yield from unless(not t.deployed(id), "8.3.6", f"{id} is in column, and cannot concentrate")
        yield from actions.vetoes(t, "concentrate", id)

    return Flag("concentrated", wrong)


def fired_already(t: Field, id: str, *, indirect: bool) -> Objections:
    hex = t.place(id)
    if t.did(hex, f"fire{actions.action_number(t, id)}"):
        yield Refused("8.0", f"there has been fire from {hex} in this action already")
    elif t.title.fire.guns_fire_once and (
        t.did(hex, "indirect") or (indirect and t.did(hex, "direct"))
    ):
        yield Refused(t.cite.spotting, f"a hex with indirect fire fires once, and {hex} has fired")


def mark_fired(t: Field, id: str, *, indirect: bool) -> None:
    """Before the action is spent."""
    sort = ["indirect" if indirect else "direct"] if t.title.fire.guns_fire_once else []
    t.mark_done(t.place(id), f"fire{actions.action_number(t, id)}", *sort)


def protected(t: Field, hex: str) -> Objections:
    owner = t.get(c.ENTRY, hex)
    if owner and hex in t.held[owner]:
        yield Refused("18.0", f"{hex} is a reinforcement hex, and cannot be fired on")


def shot_parts(
    t: Field, firers: Sequence[str], hexes: Callable[[Order], Sequence[str]], able: Able
) -> tuple[OneOf, ...]:
    """UNIT [using WEAPON] at HEX [target UNIT] [with UNIT...]."""

    def weapons(order: Order) -> list[str]:
        return t.pieces(t.place(order.one("unit")), Kind.WEAPON)

    def hard(order: Order) -> list[str]:
        return [it for it in t.units(order.one("hex")) if t.face(it).hard]

    def mates(order: Order) -> list[str]:
        return [it for it in t.units(t.place(order.one("unit"))) if it != order.one("unit")]

    def wrong_target(order: Order, id: str) -> Objections:
        weapon = "".join(order.some("weapon"))
        return wrong_aim(t, order.one("unit"), weapon, order.one("hex"), id)

    def wrong_supporter(order: Order, id: str) -> Objections:
        if id == order.one("unit"):
            yield Impossible("8.3.4", f"{id} cannot support its own fire")
        yield from able(id, (order.one("unit"), *order.some("supporter")))
        yield from cannot_add(t, order, id)
        yield from _falls_short(t, order, id)

    return (
        OneOf("unit", PIECE, always(firers), lambda _, id: able(id, ())),
        OneOf("weapon", PIECE, weapons, partial(_wrong_weapon, t), lead="using", optional=True),
        OneOf("hex", HEX, hexes, partial(_wrong_hex, t), lead="at"),
        OneOf("target", PIECE, hard, wrong_target, lead="target", optional=True),
        SomeOf("supporter", PIECE, mates, wrong_supporter, lead="with", optional=True),
    )


def ammunition(t: Field) -> tuple[Flag, ...]:
    """8.1: the part of a shot that chooses high explosive, where the book gives that choice."""

    def not_white(order: Order, _: str) -> Objections:
        id = order.one("unit")
        if (color := color_of(t, id, "".join(order.some("weapon")))) is not Color.WHITE:
            yield Impossible("8.1", f"the fire of {id} is {color}, and only white has a choice")

    return (Flag("explosive", not_white),) if t.title.fire.white_chooses else ()


def _waking(t: Field, id: str) -> bool:
    return t.side(id) == t.get(c.SIDE) and actions.is_waking(t, id)


def _wrong_weapon(t: Field, order: Order, weapon: str) -> Objections:
    id = order.one("unit")
    if weapon not in t.pieces(t.place(id), Kind.WEAPON):
        yield Impossible("12.0", f"{weapon} is not a support weapon in {t.place(id)}")
    if t.get(c.FIRE, weapon) is None:
        yield Refused("8.3.2", f"{weapon} adds nothing to fire")
    if not t.deployed(id):
        yield Refused("12.3", f"{id} is in column, and cannot use a support weapon")
    if not serves(t, weapon, id):
        yield Refused("8.3.2", f"{weapon} belongs to another formation than {id}")
    if t.title.fire.helpers_match_range and t.get(c.RANGE, weapon) < gun_of(t, id).range:
        yield Refused("8.3.2", f"{weapon} has a shorter range than {id}")


def _wrong_hex(t: Field, order: Order, hex: str) -> Objections:
    id, weapon = order.one("unit"), "".join(order.some("weapon"))
    if hex not in t.held[t.enemy[t.side(id)]]:
        yield Impossible("8.2", f"there is no enemy unit in {hex}")
    yield from out_of_zone(t, id, hex, waking=_waking(t, id))
    if weapon and t.atlas.distance(t.place(id), hex) > t.get(c.RANGE, weapon):
        yield Refused("8.3.2", f"{hex} is beyond the range of {weapon}")
    yield from protected(t, hex)
    if not aims(t, id, weapon, hex):
        hard = [it for it in t.troops(hex) if t.face(it).hard]
        yield from wrong_aim(t, id, weapon, hex, hard[0] if hard else THE_HEX)
    yield from actions.vetoes(t, "aim", id, hex)


def cannot_add(t: Field, order: Order, id: str) -> Objections:
    """8.3.4: why a unit cannot support this shot, whatever it is aimed at."""
    firer = order.one("unit")
    if len(order.some("supporter")) >= MOST_SUPPORTERS:
        yield Refused("8.3.4", f"at most {MOST_SUPPORTERS} units may support a shot")
    for it in (firer, id):
        if not t.deployed(it) and not (it == id and t.is_leader(id)):
            yield Refused(
                "8.3.4", f"{it} is in column, and fire is added only between deployed units"
            )
    if t.is_leader(id) and not serves(t, id, firer):
        yield Refused("14.0", f"{id} leads another formation than that of {firer}")


def _falls_short(t: Field, order: Order, id: str) -> Objections:
    firer, waking = order.one("unit"), _waking(t, id)
    if t.title.fire.helpers_match_range:
        if not zone_range(t, id, waking=waking)[0] or gun_of(t, id).range < gun_of(t, firer).range:
            yield Refused("8.3.4", f"{id} has a shorter range than {firer}")
    elif next(out_of_zone(t, id, order.one("hex"), waking=waking), None):
        yield Refused("8.3.4", f"{id} has no fire zone in {order.one('hex')}")


def shot_of(order: Order) -> Shot:
    target, weapon = ("".join(order.some(it)) for it in ("target", "weapon"))
    return Shot(
        order.one("unit"),
        order.one("hex"),
        target,
        at_hex=not target,
        weapon=weapon,
        supporters=order.some("supporter"),
        concentrated=order.flag("concentrated"),
        explosive=order.flag("explosive"),
    )


async def fire_action(t: Field, order: Order) -> None:
    shot = shot_of(order)
    mark_fired(t, shot.firer, indirect=False)
    actions.spend(t, (shot.firer, *shot.supporters))
    if shot.concentrated:
        t.set(c.CONCENTRATED, True, t.place(shot.firer))
        if t.title.fire.concentration_lasts:
            t.mark_done(t.place(shot.firer), actions.CONCENTRATING)
    await shoot(t, shot, DIRECT, order)


async def shoot(t: Field, shot: Shot, kind: str, order: Order | None) -> Attack:
    side, weapon, w = t.side(shot.firer), shot.weapon, Working()
    await commit(t, t.units(shot.hex), "defense")
    if shot.target and t.place(shot.target) != shot.hex:  # Lost as its riders jumped off.
        shot = evolve(shot, target="", at_hex=True)
    shot = await take_aim(t, shot, side)
    if not shot.at_hex and not any(map(t.deployed, t.units(shot.hex))):
        await commit(t, [shot.target], "hard target")  # 8.3.1 b is only for fire at the hex.
    shot = evolve(shot, shields=await choose_shields(t, shot.target, at_hex=shot.at_hex))
    await commit(t, [shot.firer], "fire")
    color = row_color(color_of(t, shot.firer, weapon), explosive=shot.at_hex or shot.explosive)
    value = fire_value(t, shot, w)
    aim = shot.hex, shot.target, shot.at_hex
    attack = Attack(kind, side, shot.firer, *aim, color, value, w, weapon, order)
    await resolve(t, attack)
    if weapon and t.on_map(weapon):
        if t.get(c.ONE_USE, weapon):
            use_up(t, weapon)
        elif attack.die == ALWAYS_MISSES:
            withdraw_weapon(t, weapon, "8.4", "breaks")
    return attack


def use_up(t: Field, weapon: str) -> None:
    t.note("weapon", weapon, "used up", "12.3", f"{weapon} has had its one use.")
    t.move(weapon, Box.REMOVED)
