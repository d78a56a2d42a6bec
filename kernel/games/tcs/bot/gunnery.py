"""What the bot shoots at in its Action Phase, and with whom."""

from collections.abc import Collection, Iterator, Sequence

from ....rules import Form, Order, Question, Working
from ..components import Kind, Side
from ..field import Field
from ..fire import area_shot
from ..fire_actions import sfa_aim
from ..units import Troop, ids_of
from .aims import objectives


def taking_part(form: Form, order: Order, part: int, spared: Collection[str] = ()) -> list[str]:
    """Each candidate for a part that would be allowed on its own."""
    shape = form.parts[part]
    free = (it for it in shape.among(order) if it not in spared)
    return [it for it in free if not (shape.unless and any(shape.unless(order, it)))]


def point_fires(t: Field, question: Question) -> Iterator[str]:
    form = question.form("pfa")
    assert form
    for target in form.parts[0].among(Order("pfa")):
        firers = taking_part(form, Order("pfa", {"target": (target,)}), 1)
        if strong := [id for id in firers if t.units[id].fire - t.troop(target).defense > -3]:
            yield f"pfa {target} with {' '.join(strong)}"


def area_fires(t: Field, question: Question, spared: set[str]) -> Iterator[str]:
    form, distance, ours = question.form("sfa"), t.ground.distance, t.occupied(t.phasing)
    assert form
    hexes = form.parts[0].among(Order("sfa"))
    for hex in sorted(hexes, key=lambda hex: min([distance(hex, it) for it in ours])):
        able = t.troops(taking_part(form, Order("sfa", {"hex": (hex,)}), 1, spared))
        if firers := _best_group(t, able, hex):
            text = f"sfa {hex} with {' '.join(firers)}"
            if hard := [it.id for it in t.at(hex, t.phasing.enemy) if it.is_hard]:
                yield f"{text} at-roll {' '.join(hard)}"
            yield text
    rolls = question.form("at-roll")
    assert rolls
    for target in rolls.parts[0].among(Order("at-roll")):
        if firers := taking_part(rolls, Order("at-roll", {"target": (target,)}), 1):
            yield f"at-roll {target} with {' '.join(firers)}"


def _best_group(t: Field, able: Sequence[Troop], hex: str) -> list[str]:
    """The fewest that reach the best column, as the farthest firer sets the range shift."""
    distance, stack = t.ground.distance, t.at(hex, t.phasing.enemy)
    groups = {
        tuple(it for it in able if distance(it.hex, hex) <= far or it.unit.is_high_trajectory)
        for far in ((1, 3, 5, 99) if able else ())
    }

    def worth(group: Sequence[Troop]) -> tuple[int, int, list[str]]:
        shot = area_shot(t, group, stack, sfa_aim(t, group, hex, Working()), Working())
        return shot.column, -len(group), ids_of(group)

    column, _, ids = max(map(worth, filter(None, groups)), default=(0, 0, []))
    return ids if column >= 1 else []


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
