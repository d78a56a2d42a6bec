"""Opportunity fire and sustained fire, at units that move or assault."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve

from ...rules import Form, Impossible, Objections, Order, Refused, Working
from . import actions, claims, prospects
from . import components as c
from .asking import Choice, allowed
from .attacks import OPPORTUNITY, Attack
from .field import Field
from .firing import ammunition, shoot, shot_of, shot_parts
from .losses import withdraw_weapon
from .shots import Shot, aims
from .sight_landscape import DAYLIGHT
from .zones import covers

Targets = Mapping[str, Sequence[str]]
"""For each unit that may fire, the hexes that it may fire at."""


def may_react(t: Field, id: str) -> bool:
    hex = t.place(id)
    return (
        t.face(id).direct is not None
        and not t.get(c.NO_OPPORTUNITY, hex)
        and allowed(actions.vetoes(t, "react", id))
    )


def watchers(t: Field, side: str, here: str, there: str, movers: Sequence[str]) -> list[str]:
    """The enemies that may fire as this side's units leave a hex.

    A deployed friend there screens them, unless they go from zone to zone of one unit.
    """
    distance = t.atlas.distance
    found = [
        id
        for hex, ids in t.held[t.enemy[side]].items()
        if (away := distance(hex, here)) <= DAYLIGHT
        for id in ids
        if (gun := t.faces[id].direct) and away <= gun.range
        if covers(t, id, here) and may_react(t, id)
    ]
    if found and any(t.deployed(it) and it not in movers for it in t.held[side].get(here, ())):
        found = [id for id in found if covers(t, id, there)]
    return sorted(found)


async def react(
    t: Field,
    side: str,
    targets: Callable[[], Targets],
    why: str,
    *,
    drawn_by: Sequence[str] = (),
    at_assault: str = "",
) -> list[Attack]:
    """Let a side fire until it holds or has no shot left. A hex fires once at each target hex."""
    attacks: list[Attack] = []
    taken: set[tuple[str, str]] = set()
    while True:
        open = {
            id: left
            for id, hexes in targets().items()
            if (left := [hex for hex in hexes if (t.place(id), hex) not in taken and t.units(hex)])
        }
        if not (order := await ask(t, side, open, why, drawn_by)):
            return attacks
        shot = evolve(shot_of(order), at_assault=at_assault, drawn_by=tuple(drawn_by))
        taken.add((t.place(shot.firer), shot.hex))
        attacks.append(await fire(t, shot, order))


async def ask(
    t: Field, side: str, targets: Targets, why: str, drawn_by: Sequence[str] = ()
) -> Order | None:
    """One chance to fire out of turn. It is not asked if there is no legal shot.

    With `drawn_by`, the shot is at a hex or at one of those units.
    """
    if not targets:
        return None
    rule = t.cite.opportunity
    hexes = sorted({hex for it in targets.values() for hex in it})
    able = _able(t, side, targets)
    parts = shot_parts(t, sorted(targets), lambda it: targets.get(it.one("unit"), ()), able)
    unit, weapon, hex, target, supporters = parts
    aimed, singled_out = hex.unless, target.unless

    def wrong_hex(order: Order, at: str) -> Objections:
        id, using = order.one("unit"), "".join(order.some("weapon"))
        if at not in hexes:
            yield Impossible(rule, f"nothing in {at} draws fire just now")
        elif at not in targets.get(id, hexes):
            yield Refused(t.cite.sustained, f"{t.place(id)} has had its shot at {at}")
        if t.get(c.SUSTAINING, t.place(id)) and not _sustains(t, id, using):
            yield Refused(t.cite.sustained, "another shot needs a weapon that can sustain fire")
        assert aimed
        yield from aimed(order, at)
        if drawn_by and not aims(t, id, using, at, drawn_by):
            yield Refused(rule, f"{id} cannot fire at any unit that has drawn fire in {at}")

    def wrong_target(order: Order, id: str) -> Objections:
        assert singled_out
        yield from singled_out(order, id)
        if drawn_by and id not in drawn_by:
            yield Refused(rule, f"{id} has done nothing to draw fire")

    hex.unless, target.unless = wrong_hex, wrong_target
    parts = (unit, weapon, hex, target, supporters, *ammunition(t))
    form = Form("react", rule, *parts, claims=claims.ON_FIRE, settled_by=OPPORTUNITY)
    if not form.example():
        return None
    question = Choice(
        side,
        "opportunity fire",
        " ".join(hexes),
        f"Opportunity fire at {why}?",
        rule,
        [form, Form("hold", rule)],
        "hold",
        distance=min(t.atlas.distance(t.place(id), h) for id, it in targets.items() for h in it),
        advice=lambda: prospects.best_reaction(t, form, targets) or "hold",
    )
    order = await t.ask(question)
    return order if order.verb == "react" else None


def _able(t: Field, side: str, targets: Targets) -> Callable[[str, Sequence[str]], Objections]:
    rule = t.cite.opportunity

    def able(id: str, others: Sequence[str]) -> Objections:
        if id not in t.held[side].get(t.place(id), ()):
            yield Impossible(rule, f"{id} is not a unit of yours on the map")
        elif others and t.place(id) != t.place(others[0]):
            yield Impossible("8.3.4", f"{id} is not in the same hex as {others[0]}")
        elif others:
            yield from actions.vetoes(t, "support", id)
        elif t.get(c.NO_OPPORTUNITY, t.place(id)):
            yield Refused(rule, f"{t.place(id)} has had its opportunity fire")
        elif id not in targets:
            yield from actions.vetoes(t, "react", id)
            yield Refused(rule, f"{id} has no opportunity to fire just now")

    return able


def _sustains(t: Field, id: str, weapon: str) -> bool:
    if weapon and t.get(c.SUSTAINED, weapon):
        return True
    return t.title.fire.units_sustain and t.get(c.SUSTAINED, id)


async def fire(t: Field, shot: Shot, order: Order) -> Attack:
    id, weapon, hex, rule = shot.firer, shot.weapon, t.place(shot.firer), t.cite.sustained
    by_weapon = bool(weapon) and t.get(c.SUSTAINED, weapon)
    attack = await shoot(t, shot, OPPORTUNITY, order)
    if not _sustains(t, id, weapon):
        # A unit that can sustain fire keeps the right for its hex, whoever fires first.
        _mark(t, hex, goes_on=any(_sustains(t, it, "") for it in t.units(hex)))
        return attack
    w, option = Working(), t.options.get("mo-sustained-break")
    limit = 7 if option == "seven" else t.seats[t.side(id)].sustains_below
    gives_out = w.count(rule, "die", attack.die) >= limit
    if gives_out and option:
        w.rests_on("mo-sustained-break")
    if by_weapon:
        gives_out = (gives_out and t.get(c.SUSTAINING, hex)) or not t.on_map(weapon)
    if gives_out:
        t.rule("sustained fire", hex, "ends", f"The sustained fire from {hex} gives out.", w)
    else:
        t.rule("sustained fire", hex, "goes on", f"{hex} may go on firing.", w)
    _mark(t, hex, goes_on=not gives_out)
    if gives_out and by_weapon and t.on_map(weapon) and option != "nine":
        withdraw_weapon(t, weapon, rule, "breaks down in sustained fire")
    return attack


def _mark(t: Field, hex: str, *, goes_on: bool) -> None:
    t.set(c.SUSTAINING, goes_on, hex)
    t.set(c.NO_OPPORTUNITY, not goes_on, hex)
