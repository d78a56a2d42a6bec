"""29.6.1 and 29.7: strikes on the map, and their scatter."""

from collections.abc import Sequence

from .....rules import HEX, PIECE, WORD, Form, Impossible, Objections, OneOf, Order, Working
from ... import claims
from ...asking import Choice, allowed, always
from ...attacks import Attack, resolve
from ...components import Color
from ...dice import d6, d10
from ...field import Field
from ...firing import protected
from ...losses import worth
from ...shots import exposed, pick_target
from ..sides import NATO
from ..targets import hard_targets, hexes_with, target_in
from .display import AIR_TO_GROUND

KIND, RULE = "air strike", "29.6.1"
_COLORS = [it.value for it in Color if it is not Color.WHITE]


def after_dark(t: Field, side: str, w: Working) -> int:
    return w.count("17.0", "night", -2) if t.night and side == NATO.side else 0


def strike_value(t: Field, id: str, rule: str, w: Working) -> int:
    w.uses("pieces", id)
    value = w.count(rule, f"air-to-ground value of {id}", t.get(AIR_TO_GROUND, id) or 0)
    return value + after_dark(t, t.side(id), w)


async def ground_support(t: Field, side: str, ids: Sequence[str]) -> None:
    """Each strike is over before the next is aimed."""
    for id in ids:
        form = _form(t, side)
        if not form.example():
            return
        prompt, forms = f"Choose the target of {id}", [form, Form("pass", RULE)]
        question = Choice(side, "bomb", id, prompt, RULE, forms, "pass")
        question.advice = lambda: _best_target(t, side)
        if (order := await t.ask(question)).verb == "bomb":
            await _strike(t, id, order)


def _form(t: Field, side: str) -> Form:
    hexes = hexes_with(t, t.enemy[side])

    def wrong_hex(_: Order, hex: str) -> Objections:
        if hex not in hexes:
            yield Impossible(RULE, f"there is no enemy unit in {hex}")
        yield from protected(t, hex)

    def wrong_target(order: Order, id: str) -> Objections:
        if id not in hard_targets(t, order.one("hex")):
            yield Impossible(RULE, f"{id} is not a hard target in {order.one('hex')}")

    def wrong_color(order: Order, color: str) -> Objections:
        if color == Color.BLACK and order.some("target"):
            yield Impossible("8.6.1", "black fire is never aimed at one hard target")

    def unaimed(order: Order) -> Objections:
        if not order.some("target") and not t.units(hex := order.one("hex")):
            yield Impossible(RULE, f"{hex} holds only a helicopter, so name it as the target")

    return Form(
        "bomb",
        RULE,
        OneOf("hex", HEX, always(hexes), wrong_hex, lead="at"),
        OneOf(
            "target",
            PIECE,
            lambda it: hard_targets(t, it.one("hex")),
            wrong_target,
            lead="target",
            optional=True,
        ),
        OneOf("color", WORD, always(_COLORS), wrong_color, optional=True),
        check=unaimed,
        claims=claims.ON_FIRE,
        settled_by=KIND,
    )


def _best_target(t: Field, side: str) -> str:
    """The strongest hard target, or else the strongest stack. Away from friends, if it can be."""
    hexes = [it for it in hexes_with(t, t.enemy[side]) if allowed(protected(t, it))]
    hexes = [it for it in hexes if not t.beside(side, it)] or hexes
    if hard := [id for it in hexes for id in hard_targets(t, it)]:
        id = max(hard, key=lambda it: worth(t, it))
        return f"bomb at {t.place(id)} target {id}"
    return f"bomb at {max(hexes, key=lambda it: sum(worth(t, id) for id in t.units(it)))}"


async def _scatter(t: Field, id: str, hex: str) -> str | None:
    """Where the strike falls, or None off the map."""
    side, most, w = t.side(id), 1, Working()
    if t.night and side == NATO.side:
        w.rests_on("fg-night-strikes")
        most += w.count("17.0", "night", 1)
    w.count(RULE, "scatters on at most", most)
    alike = [face <= most for face in range(10)]
    die = await d10(t, side, "the scatter of", id, wish=most.__lt__, alike=alike)
    if w.count(RULE, "die", die) > most:
        t.rule("aim", id, "on target", f"The strike of {id} does not scatter.", w)
        return hex
    way = w.count("29.7", "direction", await d6(t, side, "the direction of the scatter of", id))
    there = t.atlas.ring[hex][way - 1]
    where = f"to {t.named(there)}" if there else "off the map"
    t.rule("scatter", id, there or "off the map", f"The strike of {id} scatters {where}.", w)
    return there


async def _strike(t: Field, id: str, order: Order) -> None:
    side, target, w = t.side(id), "".join(order.some("target")), Working()
    hex = await _scatter(t, id, order.one("hex"))
    if hex != order.one("hex"):
        w.rests_on("fg-air-scatter")
        if hex is None or not allowed(protected(t, hex)):
            w.count("29.7", "falls where it can do harm", False)
            t.rule(KIND, order.one("hex"), "miss", f"The strike of {id} is wasted.", w, order)
            return
        hard = hard_targets(t, hex) if target else []
        target = await pick_target(t, side, hex, hard, firer_picks=True) if hard else ""
    at_hex, value = not target, strike_value(t, id, RULE, w)
    if armor := [target] if target else [it for it in exposed(t, hex) if t.face(it).hard]:
        best = min(armor, key=lambda it: t.face(it).defense)
        w.uses("pieces", best)
        w.rests_on("fg-half-defence")
        value += w.count(RULE, f"half the defense of {best}", int(t.face(best).defense / 2))
    if at_hex and (units := exposed(t, hex)):
        target = await target_in(t, side, hex, units)
    color = Color("".join(order.some("color")) or (Color.YELLOW if at_hex else Color.BLUE))
    await resolve(t, Attack(KIND, side, id, hex, target, at_hex, color, value, w, order=order))
