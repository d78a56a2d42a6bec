"""How the greedy bot judges shots and assaults, by the rules' own sums."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...rules import Form, Order, Refused, Working
from ...rules.parsing import parse
from ...rules.shapes import Path
from . import components as c
from .asking import allowed
from .assault_values import Party, attack_total, defense_total, marker_row
from .components import Kind
from .field import Field
from .quality import leader_for
from .shots import THE_HEX, Shot, aims, exposed, fire_value, likely_target


def is_legal(t: Field, form: Form | None, text: str) -> bool:
    if form is None or form.unless:
        return False
    try:
        order = parse(t, form, text.split())
    except Refused:
        return False
    for part in form.parts:
        if isinstance(part, Path):
            order.picks[part.name] = tuple(part.fill(order, order.some(part.name)))
    return allowed(form.objections(order))


def shots_at(t: Field, id: str, hexes: Iterable[str]) -> list[tuple[int, Shot]]:
    """What a unit might fire, with each fire value, the best first. Some may be illegal."""
    weapons = t.pieces(t.place(id), Kind.WEAPON) if t.deployed(id) else []
    armed = [it for it in weapons if t.get(c.FIRE, it) is not None]
    found = []
    for hex in hexes:
        units = exposed(t, hex)
        anyone = likely_target(t, units, firer_picks=not any(map(t.deployed, units)))
        for weapon in ("", *armed):
            for aim in aims(t, id, weapon, hex):
                shot = Shot(id, hex, aim or anyone, aim == THE_HEX, weapon)
                found.append((fire_value(t, shot, Working()), shot))
    return sorted(found, key=lambda it: -it[0])


def wordings(t: Field, form: Form, shot: Shot) -> Iterator[str]:
    """The order for a shot with every supporter that may join, if it is legal at all."""
    picks: dict[str, tuple[str, ...]] = {"unit": (shot.firer,), "hex": (shot.hex,)}
    picks |= {"weapon": (shot.weapon,)} if shot.weapon else {}
    picks |= {} if shot.at_hex else {"target": (shot.target,)}
    order = Order(form.verb, picks)
    if allowed(form.objections(order)):
        for mate in t.units(t.place(shot.firer)):
            if mate != shot.firer and allowed(
                form.objections(more := order.plus("supporter", mate))
            ):
                order = more
        yield form.write(order)


def best_reaction(t: Field, form: Form, targets: Mapping[str, Sequence[str]]) -> str | None:
    shots = [it for id, hexes in targets.items() for it in shots_at(t, id, hexes)]
    good = (shot for value, shot in sorted(shots, key=lambda it: -it[0]) if value >= 1)
    return next((text for shot in good for text in wordings(t, form, shot)), None)


def assault_margin(t: Field, hex: str, units: Sequence[str], guns: int, *, immediate: bool) -> int:
    """The attacker's modifiers less the defender's."""
    w, defenders = Working(), t.units(hex)
    target = likely_target(t, exposed(t, hex), firer_picks=not any(map(t.deployed, defenders)))
    marker = marker_row(t.side(units[0]), immediate=immediate)
    ours = Party(hex, tuple(units), True, leader_for(t, units))
    theirs = Party(hex, defenders, False, leader_for(t, defenders))
    return attack_total(t, ours, marker, guns, w) - defense_total(t, theirs, target, units, w)
