"""27.1 and 27.2: a nuclear strike, from its release to its fallout."""

from collections.abc import Sequence

from ....rules import (
    HEX,
    PIECE,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Trait,
    Working,
)
from .. import artillery
from .. import components as c
from ..asking import Choice, allowed, always, unless
from ..attacks import Attack, resolve
from ..components import Color
from ..dice import at_most, d6
from ..field import Field
from ..firing import protected
from ..going import stops
from ..score import award
from ..seams import Chapter
from ..shots import exposed
from .air.strikes import nuclear_bombers, nuclear_sortie
from .contamination import FALLOUT, protect
from .electronic import counter_battery
from .fires import roll_for_fire
from .others import HELICOPTER, in_hex, occupants
from .refugees import civilians_near, endangers, imperil
from .sides import Side
from .targets import hexes_with, target_in

KIND = "nuclear strike"
SHELLS: Trait[bool] = c.printed("nuclear_shells", bool, False)
FIRST_USER = Trait[Side | None]("first_nuclear_use", Side, None, "game")
FIRST_USE = 10
_POINTS = {False: (2, 5), True: (4, 10)}
"""24.2: for a small and for a large weapon, outside a city and in one."""

NUCLEAR_WEAPONS = Chapter(
    traits=(SHELLS, FIRST_USER), verbs={"nuke": ("27.1", "when the politics chit releases one")}
)


async def release(t: Field, side: str) -> None:
    """Without `by`, the weapon goes by surface-to-surface missile."""
    guns = [id for id in t.units_of(side) if t.get(SHELLS, id)]
    bombers = nuclear_bombers(t, side)

    def cannot(order: Order, id: str) -> Objections:
        if id in guns:
            yield from _cannot_shell(t, id, order.one("hex"))
        elif id not in bombers:
            yield Impossible("27.1", f"{id} is no nuclear-capable gun or aircraft that you can use")

    def too_large(order: Order, _: str) -> Objections:
        by_gun = "".join(order.some("carrier")) in guns
        return unless(by_gun, "27.1.3", "artillery fires only a small weapon")

    targets = hexes_with(t, t.enemy[side])
    anywhere = [*targets, *(it for it in t.atlas.ids if it not in targets)]
    parts = (
        OneOf("hex", HEX, always(anywhere), lambda _, it: protected(t, it)),
        OneOf("carrier", PIECE, always([*guns, *bombers]), cannot, lead="by", optional=True),
        Flag("large", too_large),
    )
    forms = [Form("nuke", "27.1", *parts), Form("pass", "27.1")]
    prompt = "A nuclear weapon is released. Use it?"
    question = Choice(side, "nuke", "", prompt, "27.1", forms, "pass")
    question.advice = lambda: _advice(t, side, targets)
    if (order := await t.ask(question)).verb == "nuke":
        await _deliver(t, side, order, guns)


def _cannot_shell(t: Field, id: str, hex: str) -> Objections:
    beyond = t.atlas.distance(t.place(id), hex) > artillery.howitzer(t, id).range
    yield from unless(beyond, "27.1.3", f"{hex} is beyond the range of {id}")
    yield from unless(not t.deployed(id), "8.6", f"{id} is in column")
    yield from unless(stops(t, t.place(id)), "8.6.3", f"{id} is pinned or suppressed")


def _advice(t: Field, side: str, targets: Sequence[str]) -> str:
    """A missile, if the third of those under it that it may kill are worth its price."""

    def gain(hex: str) -> int:
        units = (id for it in t.atlas.within(hex, 1) for id in t.units(it))
        bag = sum(-3 if t.side(id) == side else 1 for id in units) // 3
        return bag - _price(t, hex, large=True) - FIRST_USE * (not t.get(FIRST_USER))

    fair = (it for it in targets if allowed(protected(t, it)) and not endangers(t, it))
    best = max(fair, key=gain, default="")
    return f"nuke {best}" if best and gain(best) >= 0 else "pass"


async def _deliver(t: Field, side: str, order: Order, guns: Sequence[str]) -> None:
    carrier, w = "".join(order.some("carrier")), Working()
    aim, large = order.one("hex"), order.flag("large") or not carrier
    hex: str | None = aim
    if carrier in guns:
        w.count("27.1.3", "fired by", carrier)
    elif not carrier:
        hex = await _drift(t, side, aim, "27.1.1", 3, w)
    elif await nuclear_sortie(t, carrier, aim):
        w.rests_on("fg-nuclear-scatter")
        most = w.count("17.0", "more scatter by night", 1) if t.night else 0
        hex = await _drift(t, side, aim, "27.1.2", most, w)
    else:
        t.note(KIND, aim, "stopped", "27.1.2", f"{carrier} does not get through with its weapon.")
        return
    first = w.count("27.1", "first strike of the game", not t.get(FIRST_USER))
    size, where = "large" if large else "small", f"on {t.named(hex)}" if hex else "off the map"
    w.rests_on("fg-nuclear-vp")
    t.rule(KIND, hex or aim, size, f"A {size} nuclear weapon falls {where}.", w, order)
    if first:
        t.set(FIRST_USER, Side(side))
        award(t, t.enemy[side], FIRST_USE, "24.2", "the enemy's first use of nuclear weapons")
    price = _price(t, hex, large=large) if hex else _POINTS[large][0]
    award(t, t.enemy[side], price, "24.2", f"the enemy's {size} nuclear weapon")
    if hex:
        await _explode(t, side, hex, large=large, first=first)
    if carrier in guns:
        await counter_battery(t, carrier)


async def _drift(t: Field, side: str, hex: str, rule: str, most: int, w: Working) -> str | None:
    die = await at_most(t, side, most, "the scatter of the weapon aimed at", hex)
    if w.count(rule, "die for scatter", die) > most:
        return hex
    direction = w.count(rule, "direction", await d6(t, side, "the direction of scatter from", hex))
    return t.atlas.ring[hex][direction - 1]


def _price(t: Field, hex: str, *, large: bool) -> int:
    in_city = any(t.terrain(it) == "city" for it in t.atlas.within(hex, int(large)))
    return _POINTS[large][in_city]


async def _explode(t: Field, side: str, hex: str, *, large: bool, first: bool) -> None:
    """The hex, and for a large weapon those round it, clockwise from the north."""
    ring = [it for it in t.atlas.ring[hex] if it and large]
    for place, value in {hex: 8 if large else 6, **dict.fromkeys(ring, 5)}.items():
        if allowed(protected(t, place)):
            await _blast(t, side, place, value, first=first)
    t.note("contamination", hex, "fallout", "27.2", f"Fallout settles on {t.named(hex)}.")
    t.set(FALLOUT, True, hex)
    protect(t, occupants(t, (hex, *ring)))


async def _blast(t: Field, side: str, hex: str, value: int, *, first: bool) -> None:
    async def attack(target: str, color: Color) -> None:
        w = Working()
        total = w.count("27.2", f"{color} firepower", value)
        total += w.count("27.1", "first strike of the game", 2) if first else 0
        w.rests_on("fg-unmodified-attacks")
        at_hex = color is Color.YELLOW
        await resolve(t, Attack("blast", side, "Warhead", hex, target, at_hex, color, total, w))

    for id in (*(it for it in t.units(hex) if t.face(it).hard), *in_hex(t, HELICOPTER, hex)):
        if t.place(id) == hex:
            await attack(id, Color.BLUE)
    soft = [id for id in t.units(hex) if not t.face(id).hard]
    if soft := [id for id in soft if id in exposed(t, hex)] or soft:
        await attack(await target_in(t, side, hex, soft), Color.YELLOW)
    await imperil(t, side, civilians_near(t, hex, 0), value + 2 * first, "by the blast")
    await roll_for_fire(t, side, hex, Working())
