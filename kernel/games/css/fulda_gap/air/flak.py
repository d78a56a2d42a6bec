"""29.9: opportunity fire at a helicopter, which is a hard target."""

from collections.abc import Collection, Sequence

from .....rules import PIECE, Form, Impossible, Objections, Order, Refused, SomeOf, Working
from ... import actions, claims, opportunity, sight
from ... import components as c
from ...asking import Choice, allowed
from ...attacks import OPPORTUNITY
from ...components import Kind
from ...field import Field
from ...firing import cannot_add, shot_parts
from ...shots import Shot, fire_value, gun_of
from ...sight_landscape import DAYLIGHT
from ...zones import covers, zone_range
from ..countermeasures import in_time
from .combat import Fate

RULE = "29.9"
EFFECTS = {Fate.SHOT_DOWN: "eliminated", Fate.ABORTED: "aborted"}
"""In the words of a shot's outcome."""


def _bears(t: Field, id: str, hex: str, *, revealed: bool) -> bool:
    """A helicopter that has fired is seen past any obstacle, as far as the light allows."""
    if not revealed:
        return covers(t, id, hex)
    limit = sight.IN_RAIN if t.raining else DAYLIGHT
    if t.night and not t.get(c.ILLUMINATED, hex):
        limit = sight.AT_NIGHT
    if sight.uses_thermals(t, id):
        limit = max(limit, sight.THERMAL)
    return t.atlas.distance(t.place(id), hex) <= min(limit, zone_range(t, id)[0])


def _gunners(t: Field, side: str, hex: str, *, revealed: bool) -> list[str]:
    """The enemies that bear on this side's helicopter in a hex."""
    return sorted(
        id
        for post, ids in t.held[t.enemy[side]].items()
        if (away := t.atlas.distance(post, hex)) <= DAYLIGHT
        for id in ids
        if away <= gun_of(t, id).range
        and opportunity.may_react(t, id)
        and _bears(t, id, hex, revealed=revealed)
    )


def watchers(t: Field, side: str, here: str, there: str, *, revealed: bool = False) -> list[str]:
    """Those that may fire as it leaves for the next hex, or with none for the edge of the map.

    8.5: a deployed friend below screens it, unless it goes from zone to zone of one unit.
    """
    found = _gunners(t, side, here, revealed=revealed)
    if found and any(map(t.deployed, t.held[side].get(here, ()))):
        return [id for id in found if there and covers(t, id, there)]
    return found


async def fire_on_leaving(t: Field, helicopter: str, there: str, *, revealed: bool = False) -> Fate:
    """Each hex may fire once."""
    here, side, done = t.place(helicopter), t.side(helicopter), set[str]()
    while True:
        able = [id for id in watchers(t, side, here, there, revealed=revealed) if id not in done]
        if not (order := await _ask(t, helicopter, able, f"leaving {here}")):
            return Fate.UNHARMED
        if (fate := await _fire(t, _shot(t, helicopter, order), order, done)) is not Fate.UNHARMED:
            return fate


async def fire_while_guiding(t: Field, helicopter: str, tried: set[str]) -> Fate:
    """13.2: each unit must first pass a troop quality check."""
    here, side = t.place(helicopter), t.side(helicopter)
    while True:
        able = [id for id in _gunners(t, side, here, revealed=True) if id not in tried]
        if not (order := await _ask(t, helicopter, able, "guiding its missile")):
            return Fate.UNHARMED
        shot = await in_time(t, _shot(t, helicopter, order), order, tried)
        if shot and (fate := await _fire(t, shot, order, tried)) is not Fate.UNHARMED:
            return fate


async def _fire(t: Field, shot: Shot, order: Order, done: set[str]) -> Fate:
    done.update(t.units(t.place(shot.firer)))
    attack = await opportunity.fire(t, shot, order)
    return next((fate for fate, it in EFFECTS.items() if it in attack.effects), Fate.UNHARMED)


def _shot(t: Field, helicopter: str, order: Order) -> Shot:
    weapon, helpers = "".join(order.some("weapon")), order.some("supporter")
    return Shot(order.one("unit"), t.place(helicopter), helicopter, False, weapon, helpers)


def _form(t: Field, helicopter: str, able: Collection[str]) -> Form:
    hex, side = t.place(helicopter), t.enemy[t.side(helicopter)]

    def cannot(id: str, _: Sequence[str] = ()) -> Objections:
        if id not in t.held[side].get(t.place(id), ()):
            yield Impossible(RULE, f"{id} is not a unit of yours on the map")
        elif t.get(c.NO_OPPORTUNITY, t.place(id)):
            yield Refused("8.5", f"{t.place(id)} has had its opportunity fire")
        elif id not in able:
            yield Refused(RULE, f"{id} has no shot at {helicopter} in {hex}")

    def mates(order: Order) -> list[str]:
        return [it for it in t.units(t.place(order.one("unit"))) if it != order.one("unit")]

    def cannot_support(order: Order, id: str) -> Objections:
        firer = order.one("unit")
        if id not in mates(order):
            yield Impossible("8.3.4", f"{id} is not another unit in the hex of {firer}")
        yield from cannot(id)
        yield from cannot_add(t, order, id)
        yield from actions.vetoes(t, "support", id)

    def wrong_weapon(order: Order) -> Objections:
        post, weapon = t.place(order.one("unit")), "".join(order.some("weapon"))
        if weapon and t.atlas.distance(post, hex) > t.get(c.RANGE, weapon):
            yield Refused("8.3.2", f"{hex} is beyond the range of {weapon}")
        if t.get(c.SUSTAINING, post) and not (weapon and t.get(c.SUSTAINED, weapon)):
            yield Refused("8.5.1", "another shot needs a weapon that can sustain fire")

    unit, weapon, *_ = shot_parts(t, list(able), lambda _: (), cannot)
    helpers = SomeOf("supporter", PIECE, mates, cannot_support, lead="with", optional=True)
    parts = unit, weapon, helpers
    return Form(
        "flak", RULE, *parts, check=wrong_weapon, claims=claims.ON_FIRE, settled_by=OPPORTUNITY
    )


async def _ask(t: Field, helicopter: str, able: Sequence[str], why: str) -> Order | None:
    if not able or not (form := _form(t, helicopter, able)).example():
        return None

    def advice() -> str:
        orders = [Order("flak", {"unit": (id,)}) for id in able]
        orders += [
            it.plus("weapon", weapon)
            for it in orders
            for weapon in t.pieces(t.place(it.one("unit")), Kind.WEAPON)
        ]
        legal = (it for it in orders if allowed(form.objections(it)))
        return form.write(
            max(legal, key=lambda it: fire_value(t, _shot(t, helicopter, it), Working()))
        )

    question = Choice(
        t.enemy[t.side(helicopter)],
        "flak",
        helicopter,
        f"Opportunity fire at {helicopter}, {why}?",
        RULE,
        [form, Form("hold", RULE)],
        "hold",
        distance=min(t.atlas.distance(t.place(id), t.place(helicopter)) for id in able),
        advice=advice,
    )
    order = await t.ask(question)
    return order if order.verb == "flak" else None
