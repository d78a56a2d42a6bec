"""What the bot shoots at in its Action Phase, and with whom."""

from collections.abc import Iterator, Sequence

from ....rules import Form, Order, Question, Working
from ..components import Kind, Side
from ..field import Field
from ..fire import area_shot
from ..fire_actions import sfa_aim
from ..units import Troop, ids_of
from .aims import objectives


def taking_part(form: Form, order: Order, part: int) -> list[str]:
    """Each candidate for a part that would be allowed on its own."""
    shape = form.parts[part]
    return [it for it in shape.among(order) if not (shape.unless and any(shape.unless(order, it)))]


def point_fires(t: Field, question: Question) -> Iterator[str]:
    form = question.form("pfa")
    assert form
    for target in form.parts[0].among(Order("pfa")):
        firers = taking_part(form, Order("pfa", {"target": (target,)}), 1)
        if strong := [id for id in firers if t.units[id].fire - t.troop(target).defense > -3]:
            yield f"pfa {target} with {' '.join(strong)}"


def area_fires(t: Field, question: Question, spared: set[str]) -> Iterator[str]:
    form, distance = question.form("sfa"), t.ground.distance
    assert form
    ours = t.occupied(t.phasing)
    hexes = sorted(
        form.parts[0].among(Order("sfa")), key=lambda hex: min(distance(hex, it) for it in ours)
    )
    for hex in hexes:
        order, stack = Order("sfa", {"hex": (hex,)}), t.at(hex, t.phasing.enemy)
        if not set(form.parts[1].among(order)) - spared:
            continue
        able = [it for it in t.troops(taking_part(form, order, 1)) if it.id not in spared]
        groups = [
            [it for it in able if distance(it.hex, hex) <= far or it.unit.is_high_trajectory]
            for far in (1, 3, 5, 99)
        ]
        shots = [
            (
                area_shot(t, it, stack, sfa_aim(t, it, hex, Working()), Working()).column,
                -len(it),
                ids_of(it),
            )
            for it in groups
            if it
        ]
        if shots and max(shots)[0] >= 1:
            text = f"sfa {hex} with {' '.join(max(shots)[2])}"
            if hard := [it.id for it in stack if it.is_hard]:
                yield f"{text} at-roll {' '.join(hard)}"
            yield text
    rolls = question.form("at-roll")
    assert rolls
    for target in rolls.parts[0].among(Order("at-roll")):
        if firers := taking_part(rolls, Order("at-roll", {"target": (target,)}), 1):
            yield f"at-roll {target} with {' '.join(firers)}"


def shells(t: Field, side: Side, troops: Sequence[Troop]) -> Iterator[str]:
    """Mortars with nothing to shoot at light up or blind the nearest enemy."""
    ours = t.occupied(side)
    hexes = sorted(
        t.occupied(side.enemy),
        key=lambda hex: min(t.ground.distance(hex, it) for it in ours or [hex]),
    )
    for it in troops:
        if it.unit.kind is Kind.MORTAR and not it.moving and hexes:
            if t.conditions.night and hexes[0] not in t.conditions.lit:
                yield f"illum {it.id} at {hexes[0]}"
            elif objectives(t, side) and t.turn % 2:
                yield from (f"smoke {it.id} at {hex}" for hex in hexes[1:4])
