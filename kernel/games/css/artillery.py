"""Indirect fire, barrages, smoke and illumination rounds."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial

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
from . import actions, claims, markers, sight
from . import components as c
from .asking import unless
from .attacks import ALWAYS_MISSES, INDIRECT, Attack, resolve
from .components import Barrage, Color, Stage
from .counters import Gun
from .dice import at_most
from .field import Field, per_zones
from .firing import fired_already, mark_fired, protected
from .going import guarded
from .quality import commit, serves
from .seams import LIT, Offer
from .shots import FIRE_VALUE, Shot, exposed, take_aim, weather
from .sight_landscape import DAYLIGHT


def ready_guns(t: Field, _: Order) -> list[str]:
    return [id for id in actions.ready(t) if t.faces[id].indirect]


def offers(t: Field, side: str, *, night: bool) -> Iterator[Offer]:
    guns = partial(ready_guns, t)

    def in_range(order: Order, *, lit: bool = False) -> list[str]:
        id = order.one("gun")
        enemy = t.within(t.enemy[side], t.place(id), howitzer(t, id).range)
        return enemy_first(t, side, {*enemy, *spotted_for(t, id, lit=lit)})

    def registered(_: Order) -> list[str]:
        """The marker is on the hex, and may outlast its guns."""
        hexes = t.having(c.REGISTERED)
        return [id for id in actions.ready(t) if t.place(id) in hexes] if hexes else []

    def wrong_hex(order: Order, hex: str) -> Objections:
        yield from wrong_target(t, order.some("gun"), hex)
        yield from _too_light(t, order.some("gun"), hex)

    def no_smoke(_: Order, id: str) -> Objections:
        yield from actions.unable(t, "smoke", id)
        yield from fired_already(t, id, indirect=False)
        yield from _at_the_edge(t, id)

    parts: tuple[OneOf, OneOf] = (
        SomeOf("gun", PIECE, guns, lambda order, id: wrong_gun(t, id, order.some("gun"))),
        OneOf("hex", HEX, in_range, wrong_hex, lead="at"),
    )
    flag = Flag("concentrated", lambda order, _: cannot_register(t, order.one("gun")))
    shell = Form("shell", t.cite.spotting, *parts, flag, claims=claims.ON_FIRE, settled_by=INDIRECT)
    yield Offer(Stage.ACTIONS, shell, partial(_shell, t))
    gun = OneOf("gun", PIECE, guns, lambda _, id: _cannot_light(t, id))
    lit = OneOf("hex", HEX, partial(in_range, lit=True), partial(_wrong_flare, t), lead="at")
    by_day = [] if night else [Refused("17.1", "illumination rounds are fired only at night")]
    flare = Form("illuminate", "17.1", gun, lit, unless=by_day, settled_by="flare")
    yield Offer(Stage.ACTIONS, flare, partial(_illuminate, t))
    unit = OneOf("unit", PIECE, lambda _: actions.ready(t), no_smoke)
    yield Offer(Stage.ACTIONS, smoke_form(t, unit), partial(_smoke, t))
    if t.seats[side].fires_for_effect:
        gun = OneOf("gun", PIECE, registered, partial(_cannot_lift, t))
        yield Offer(Stage.ACTIONS, Form("lift", "8.3.6", gun), partial(_lift, t))


def smoke_form(t: Field, unit: OneOf) -> Form:
    def near(order: Order) -> list[str]:
        hex = t.place(order.one("unit"))
        return [hex, *t.atlas.neighbours[hex]]

    def too_far(order: Order, hex: str) -> Objections:
        reason = f"{hex} is not in or next to the hex of {order.one('unit')}"
        yield from unless(hex not in near(order), t.cite.barrage, reason)
        yield from unless(bool(t.get(c.BARRAGE, hex)), t.cite.barrage, f"{hex} has a barrage")

    return Form("smoke", t.cite.barrage, unit, OneOf("hex", HEX, near, too_far, lead="at"))


@per_zones
def watched(t: Field, side: str, lit: bool) -> Sequence[str]:
    """The hexes that a side's units could spot for a shell, or if `lit` for a flare, sorted."""
    held = t.held[side]
    if lit and not t.title.fire.flares_need_spotter:
        views = [t.atlas.within(hex, DAYLIGHT) for hex in held]
    else:
        views = [sight.visible(t, hex, id, lit=lit) for hex in held for id in held[hex]]
    return sorted(set(held).union(*views))


def enemy_first(t: Field, side: str, hexes: Iterable[str]) -> list[str]:
    """For an attack that may fall on an empty or friendly hex too."""
    enemy = t.held[t.enemy[side]]
    return sorted(hexes, key=lambda it: (it not in enemy, it))


def spotted_for(t: Field, gun: str, *, lit: bool = False) -> list[str]:
    """The hexes in a gun's range that its side watches."""
    side, here, reach = t.side(gun), t.place(gun), howitzer(t, gun).range
    near = (it for it in watched(t, side, lit) if t.atlas.distance(here, it) <= reach)
    return enemy_first(t, side, near)


def howitzer(t: Field, id: str) -> Gun:
    return t.counters[id].deployed.indirect or Gun(0, Color.BLACK, 0)


def _at_the_edge(t: Field, id: str) -> Objections:
    if t.title.ground.entry_is_closed and t.get(c.ENTRY, t.place(id)):
        yield Refused("18.0", f"{id} cannot fire out of a reinforcement hex")


def _unready(t: Field, id: str, others: Sequence[str]) -> Objections:
    if t.counters[id].deployed.indirect is None:
        yield Impossible(t.cite.artillery, f"{id} has no indirect fire")
    yield from actions.unable(t, "support" if others else "shell", id, others)
    if not t.deployed(id):
        yield Refused(t.cite.artillery, f"{id} is in column, and must deploy to fire indirectly")
    if t.get(c.PINNED, id):
        yield Refused(t.cite.artillery_modifiers, f"{id} is pinned, and cannot fire indirectly")
    yield from actions.must_limber(t, id)
    yield from _at_the_edge(t, id)


def wrong_gun(t: Field, id: str, others: Sequence[str]) -> Objections:
    yield from _unready(t, id, others)
    if not others:
        yield from fired_already(t, id, indirect=True)
    elif t.title.fire.helpers_match_range and howitzer(t, id).range < howitzer(t, others[0]).range:
        yield Refused(t.cite.artillery_modifiers, f"{id} has a shorter range than {others[0]}")


def spotter_for(t: Field, gun: str, hex: str, *, lit: bool = False) -> str:
    """The first unit that can direct this gun onto a hex, which may be the gun itself."""
    by_formation, division = t.title.fire.spotters_by_formation, t.counters[gun].division
    for here in t.within(t.side(gun), hex, DAYLIGHT):
        for id in t.companies(here):
            same = not by_formation and t.counters[id].division == division
            if (same or serves(t, gun, id)) and sight.sees(t, here, hex, id, lit=lit):
                return id
    return ""


def _out_of_reach(t: Field, id: str, hex: str) -> Objections:
    distance, reach = t.atlas.distance(t.place(id), hex), howitzer(t, id).range
    if distance > reach:
        yield Refused(t.cite.spotting, f"{hex} is {distance} hexes off, and {id} reaches {reach}")
    if (only := t.get(c.REGISTERED, t.place(id))) and only != hex:
        yield Refused("8.3.6", f"{id} is firing for effect on {only}, and must lift its fire first")
    if t.title.ground.entry_is_closed and hex in guarded(t, t.side(id)):
        yield Refused("18.0", f"{hex} is too near an enemy reinforcement hex")
    yield from actions.vetoes(t, "lob", id, hex)


def wrong_target(t: Field, guns: Sequence[str], hex: str) -> Objections:
    yield from _out_of_reach(t, guns[0], hex)
    for id in guns[1:]:
        yield from actions.vetoes(t, "add", id, hex)
    yield from protected(t, hex)
    if not spotter_for(t, guns[0], hex):
        yield Refused(t.cite.spotting, f"no unit that may spot for {guns[0]} sees {hex}")


def barrage_for(strength: int) -> Barrage:
    return markers.BARRAGES[min(max(strength - 2, 0), 3)]


def is_heavier(t: Field, barrage: Barrage, hex: str) -> bool:
    there = t.get(c.BARRAGE, hex)
    return there is None or markers.BARRAGES.index(barrage) > markers.BARRAGES.index(there)


def _too_light(t: Field, guns: Sequence[str], hex: str) -> Objections:
    barrage = barrage_for(howitzer(t, guns[0]).value + len(guns) - 1)
    if t.title.fire.barrages_must_grow and not is_heavier(t, barrage, hex):
        yield Refused(t.cite.barrage, f"{hex} has a barrage as heavy as this fire would leave")


async def _shell(t: Field, order: Order) -> None:
    guns, hex = order.some("gun"), order.one("hex")
    mark_fired(t, guns[0], indirect=True)
    actions.spend(t, guns)
    if order.flag("concentrated"):
        register(t, guns[0], hex)
    await bombard(t, guns, hex, order)


def cannot_register(t: Field, gun: str) -> Objections:
    if not (seat := t.seats[t.side(gun)]).fires_for_effect:
        yield Refused("8.3.6", f"{seat.label} artillery cannot concentrate its fire")
    yield from actions.vetoes(t, "register", gun)


def register(t: Field, gun: str, hex: str) -> None:
    """8.3.6: the guns of this one's hex begin to fire for effect."""
    t.set(c.CONCENTRATED, True, t.place(gun))
    t.set(c.REGISTERED, hex, t.place(gun))


def salvo(t: Field, guns: Sequence[str], hex: str) -> Shot:
    registered = t.get(c.REGISTERED, t.place(guns[0])) == hex
    return Shot(guns[0], hex, supporters=tuple(guns[1:]), concentrated=registered, indirect=True)


def has_targets(t: Field, side: str, hex: str) -> bool:
    """Otherwise the fire leaves a barrage and no more."""
    if hex not in t.held[t.enemy[side]]:
        return False
    soft = any(not t.face(it).hard for it in exposed(t, hex))
    return soft or t.options.get("mo-indirect-all-hard") == "resolve"


async def bombard(
    t: Field, guns: Sequence[str], hex: str, order: Order | None = None, juncture: Hashable = None
) -> None:
    """The first gun fires, and the rest add to it. Nothing is checked or spent."""
    shot, side, w = salvo(t, guns, hex), t.side(guns[0]), Working()
    if hex in t.held[t.enemy[side]]:
        await commit(t, t.units(hex), "shelling")
    if has_targets(t, side, hex):
        shot = await take_aim(t, shot, side)
    elif hex in t.held[t.enemy[side]] and t.title.fire.armor_hinders_guns:
        w.rests_on("mo-indirect-all-hard")
    strength = barrage_strength(t, shot, w)
    value = strength + shell_modifiers(t, shot, w)
    attack = Attack(INDIRECT, side, shot.firer, hex, shot.target, True, Color.BLACK, value, w)
    attack.order, attack.juncture = order, juncture
    attack.lands = partial(place_barrage, t, hex, strength)
    await resolve(t, attack)


def barrage_strength(t: Field, shot: Shot, w: Working) -> int:
    w.uses("pieces", shot.firer)
    strength = w.count(
        t.cite.artillery, f"black fire of {shot.firer}", howitzer(t, shot.firer).value
    )
    if shot.supporters:
        strength += w.count(t.cite.artillery_modifiers, "supporting guns", len(shot.supporters))
    if shot.concentrated:
        w.rests_on("mo-fire-for-effect")
        strength += w.count("8.3.6", "concentrated fire", 1)
    return strength


def shell_modifiers(t: Field, shot: Shot, w: Working) -> int:
    rule, rules, hex = t.cite.artillery_modifiers, t.title.fire, shot.hex
    value = markers.total(t, markers.statuses(t, shot.firer), "fire", rule, shot.firer, w)
    if shot.target:
        if t.terrain(hex) in rules.guns_ignore_cover_of:
            w.rests_on("fg-woods-indirect")
        elif markers.takes_cover(t, [shot.target]):
            value += markers.cover(t, hex, rule, w)
        value += markers.fortification(t, hex, rule, w)
        hard = [t.face(it).hard for it in t.units(hex)]
        if rules.armor_hinders_guns and all(hard):
            w.rests_on("mo-indirect-all-hard")
            value += w.count(rule, "only hard targets in the hex", -4)
        elif rules.armor_hinders_guns and any(hard):
            value += w.count(rule, "hard targets in the hex", -2)
    return value + weather(t, shot, w) + sum(more(t, shot, w) for more in t.joined(FIRE_VALUE))


def place_barrage(t: Field, hex: str, strength: int) -> None:
    barrage, w = barrage_for(strength), Working()
    if is_heavier(t, barrage, hex):
        w.count(t.cite.barrage, "strength", strength)
        what = "Smoke" if barrage is Barrage.SMOKE else f"A {barrage} barrage"
        t.rule("barrage", hex, barrage.value, f"{what} falls on {t.named(hex)}.", w)
        t.set(c.BARRAGE, barrage, hex)


def lay_smoke(t: Field, id: str, hex: str) -> None:
    t.note("smoke", hex, "smoke", t.cite.barrage, f"{id} lays smoke in {hex}.")
    t.set(c.BARRAGE, t.get(c.BARRAGE, hex) or Barrage.SMOKE, hex)


async def _smoke(t: Field, order: Order) -> None:
    id = order.one("unit")
    mark_fired(t, id, indirect=False)
    actions.spend(t, [id])
    lay_smoke(t, id, order.one("hex"))


def _cannot_light(t: Field, id: str) -> Objections:
    return _unready(t, id, ()) if t.get(c.FAILED_FLARE, id) else wrong_gun(t, id, ())


def _wrong_flare(t: Field, order: Order, hex: str) -> Objections:
    id = order.one("gun")
    if t.get(c.FAILED_FLARE, id) not in ("", hex):
        yield Refused("17.1", f"{id} may only try again at {t.get(c.FAILED_FLARE, id)}")
    yield from _out_of_reach(t, id, hex)
    if t.title.fire.flares_need_spotter:
        if not spotter_for(t, id, hex, lit=True):
            yield Refused("17.1", f"no unit that may spot for {id} would see {hex} by day")
    elif t.nearest(t.side(id), hex) > DAYLIGHT:
        yield Refused("17.1", f"{hex} is more than {DAYLIGHT} hexes from any friendly unit")


async def _illuminate(t: Field, order: Order) -> None:
    id, hex, w = order.one("gun"), order.one("hex"), Working()
    mark_fired(t, id, indirect=True)
    actions.spend(t, [id])
    if t.title.fire.flares_need_spotter and not spotter_for(t, id, hex):
        w.rests_on("mo-illumination")
    die = await at_most(t, t.side(id), ALWAYS_MISSES - 1, "the illumination round of", id)
    if w.count("17.1", "lights", die != ALWAYS_MISSES):
        t.rule("flare", hex, "lit", f"{id} lights up {t.named(hex)}.", w, order)
        t.set(c.ILLUMINATED, True, hex)
    else:
        t.rule("flare", hex, "dark", f"The illumination round of {id} fails.", w, order)
        if t.seats[t.side(id)].retries_flares:
            t.set(c.FAILED_FLARE, hex, id)
    for after in t.joined(LIT):
        await after(t, id)


def _cannot_lift(t: Field, _: Order, id: str) -> Objections:
    yield from actions.unable(t, "lift", id)
    hex = t.place(id)
    if not t.get(c.REGISTERED, hex):
        yield Impossible("8.3.6", f"{id} is not firing for effect")
    if any(t.get(c.ACTIONS, it) for it in t.units(hex)):
        yield Refused("8.3.6", f"lifting fire takes the whole activation, and {hex} has acted")


async def _lift(t: Field, order: Order) -> None:
    hex = t.place(order.one("gun"))
    actions.pay(t, order.some("gun"))
    t.note("fire for effect", hex, "lifted", "8.3.6", f"The guns in {hex} lift their fire.")
    t.set(c.REGISTERED, "", hex)
    t.set(c.CONCENTRATED, False, hex)
    for id in t.units(hex):
        t.set(c.ACTIONS, actions.SPENT, id)
