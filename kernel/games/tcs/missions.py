"""18.1 to 18.6: batteries, and placing their missions."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from ...rules import (
    HEX,
    PIECE,
    WORD,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    Working,
)
from . import components as c
from .ammunition import guns_of, shortage, spend
from .components import Box, FireMission, Kind, Side
from .field import Field
from .screens import no_flares
from .sight import sees
from .targeting import not_ours
from .units import Troop, Unit, doing

HE, CONTINUOUS, SMOKE, ILLUM = KINDS = ("he", "continuous", "smoke", "illum")
FASTEST_CALIBER, FEWEST_GUNS = 122, 2


def batteries(t: Field, side: Side) -> list[str]:
    """One counter of each battery."""
    guns = (id for id in t.roster[side] if t.units[id].kind in (Kind.ARTILLERY, Kind.ROCKET))
    here = [id for id in guns if t.place(id) == Box.OFF_MAP or t.place(id) in t.atlas]
    return [id for id in here if id == min(set(guns_of(t, id)) & set(here))]


def manned(t: Field, id: str, *, unfired: bool) -> list[Troop]:
    """24.6e."""
    guns = t.troops(guns_of(t, id))
    return [it for it in guns if not it.moving and not it.state and not (unfired and it.fired)]


def _busy(t: Field, id: str, kind: str) -> Objections:
    if t.get(c.ILLUM_FIRED if kind == ILLUM else c.MISSION_FIRED, id):
        yield Refused("18.1b", f"{id} has fired that mission this turn")
    if (
        t.place(id) != Box.OFF_MAP
        and sum(it.steps for it in manned(t, id, unfired=True)) < FEWEST_GUNS
    ):
        yield Refused("24.6e", f"{id} has fewer than two guns ready")


def _unavailable(t: Field, id: str, kind: str) -> Objections:
    yield from _busy(t, id, kind)
    if t.get(c.AVAILABLE, id) > t.turn:
        yield Refused("18.2a", f"{id} is not yet available")


def _battalion(t: Field, id: str) -> list[str]:
    unit = t.units[id]
    return [
        it
        for it in batteries(t, unit.side)
        if unit.battalion
        and (t.units[it].battalion, t.units[it].kind) == (unit.battalion, unit.kind)
    ]


def lightest(t: Field, ids: Sequence[str]) -> Unit:
    """18.5b."""
    return min((t.units[id] for id in ids), key=lambda it: it.caliber)


def battery_fires(t: Field, ids: Sequence[str], battalion: bool, fast: bool) -> Counter[Unit]:
    """18.2c: Battery Fires, by a gun of each caliber. A battalion's batteries share its three."""
    guns = sorted((t.units[id] for id in ids), key=lambda it: it.caliber)
    first = {it.caliber: it for it in reversed(guns)}
    shares = [first[it.caliber] for it in islice(cycle(guns), 3 if battalion else 1)]
    return Counter(shares * (3 if fast else 1))


def cannot_observe(t: Field, side: Side, id: str) -> Objections:
    """18.4b. Its sight is tested at adjustment, as light and Continuous Fire may yet change."""
    yield from not_ours(t, side, id, "18.4")
    troop = t.troop(id)
    if troop.moving:
        yield Refused("18.4b", f"{id} is in Move Mode")
    if troop.state:
        yield Refused("18.4b", f"{id} is {troop.state.name.capitalize()}")


def _battery_part(t: Field, side: Side, kind: str = "") -> OneOf:
    def unless(order: Order, id: str) -> Objections:
        fired = kind or order.one("kind")
        if id not in t.roster[side] or not set(guns_of(t, id)) & set(batteries(t, side)):
            yield Impossible("18.1b", f"{id} is not an {side.label} battery")
        if t.units[id].kind is Kind.ROCKET and fired != HE:
            yield Impossible("18.6c", f"{id} is a rocket battery, and fires only HE")
        yield from _unavailable(t, id, fired)
        yield from shortage(t, t.units[id], fired, 1)

    return OneOf(
        "battery", PIECE, lambda _: batteries(t, side), unless, lead="" if kind else "with"
    )


def _mission_form(t: Field, side: Side) -> Form:
    eyes = [it for it in t.on_map(side) if not it.moving and not it.state]

    def joined(order: Order) -> list[str]:
        id = order.one("battery")
        return _battalion(t, id) or [id] if order.flag("battalion") else [id]

    def not_plain(order: Order, flag: str) -> Objections:
        id, kind, order = order.one("battery"), order.one("kind"), order.plus(flag, flag)
        ids, rule = joined(order), "18.5b" if flag == "battalion" else "18.6a"
        if kind == SMOKE or t.units[id].kind is Kind.ROCKET:
            rule = "18.5c" if kind == SMOKE else "18.6c"
            yield Impossible(rule, f"that cannot be a {flag} mission")
        if flag == "battalion" and len(ids) < 2:
            yield Impossible(rule, f"{id} has no battalion to fire with")
        if flag == "fast" and max(t.units[it].caliber for it in ids) > FASTEST_CALIBER:
            yield Refused(rule, f"only guns of {FASTEST_CALIBER}mm or less fire fast")
        for it in ids:
            yield from _unavailable(t, it, kind)
        for gun, fires in battery_fires(
            t, ids, order.flag("battalion"), order.flag("fast")
        ).items():
            yield from shortage(t, gun, kind, fires)

    def hexes(_: Order) -> list[str]:
        return t.atlas.ids if eyes else []  # One that nobody sees has no observer to offer.

    def bad_hex(order: Order, hex: str) -> Objections:
        if any((it.side, it.hex) == (side, hex) for it in t.get(c.MISSIONS) if it.kind != ILLUM):
            yield Refused("18.3", f"{hex} has one of this side's markers already")
        if order.one("kind") == SMOKE and t.ground.is_water(hex):
            yield Refused("19.1b", f"{hex} is all water")

    def observers(order: Order) -> list[str]:
        return [it.id for it in eyes if sees(t, it.hex, order.one("hex"))]

    def unfit(_: Order, id: str) -> Objections:
        return cannot_observe(t, side, id)

    return Form(
        "mission",
        "18.3",
        OneOf("kind", WORD, lambda _: KINDS[:3]),
        _battery_part(t, side),
        Flag("battalion", not_plain),
        Flag("fast", not_plain),
        OneOf("hex", HEX, hexes, bad_hex, lead="at"),
        OneOf("observer", PIECE, observers, unfit, lead="observer"),
    )


async def place_mission(t: Field) -> bool:
    """18.3, step 1."""
    side, kinds = t.phasing, (HE, ILLUM) if t.conditions.night else (HE,)
    if all(any(_busy(t, id, kind)) for id in batteries(t, side) for kind in kinds):
        return True
    anywhere = OneOf("hex", HEX, lambda _: t.atlas.ids, lead="at")  # 18.1a, 18.4c
    illum = Form("illum", "18.5d", _battery_part(t, side, ILLUM), anywhere, unless=no_flares(t))
    forms = [_mission_form(t, side), illum, Form("end", "2.0")]
    order = await t.ask(
        Question(side, "artillery", "", "Place artillery missions", "18.3", forms, "end")
    )
    if order.verb != "end":
        await _place(t, side, order)
    return order.verb == "end"


async def _place(t: Field, side: Side, order: Order) -> None:
    kind, hex, w = "".join(order.some("kind")) or ILLUM, order.one("hex"), Working()
    battalion, fast = order.flag("battalion"), order.flag("fast")
    ids = tuple(_battalion(t, order.one("battery")) if battalion else order.some("battery"))
    w.count(
        {HE: "18.5a", CONTINUOUS: "18.6b", SMOKE: "18.5c", ILLUM: "18.5d"}[kind], "mission", kind
    )
    costs = battery_fires(t, ids, battalion, fast)
    w.count("18.2c", "Battery Fires", costs.total())
    if battalion:
        w.rests_on("battalion-ammo")
    what = " ".join((*order.some("fast"), *order.some("battalion"), "HE" if kind == HE else kind))
    text = f"{doing(ids, 'fires', 'fire')} {what} on {t.named(hex)}."
    t.rule("illumination" if kind == ILLUM else "mission", hex, kind, text, w, order)
    guns = [gun for id in ids for gun in guns_of(t, id)]
    t.mark(c.ILLUM_FIRED if kind == ILLUM else c.MISSION_FIRED, True, guns)
    mission = FireMission(side, kind, hex, ids, "".join(order.some("observer")), battalion, fast)
    t.set(c.MISSIONS, (*t.get(c.MISSIONS), mission))
    if kind == ILLUM:
        t.set(c.ILLUM, True, hex)
    elif not sees(t, t.place(mission.observer), hex):
        text = f"{mission.observer} does not see {hex}. If that holds, it will be a No Shoot."
        t.note("warning", hex, "unobserved", "18.4b", text)
    for gun, fires in costs.items():
        await spend(t, gun, kind, fires, "18.2c")
