"""The greedy bot's Action Phase: shoot with those who should stay, then go in with the rest."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from ...core.reach import reach
from ...rules import Form, Order, Question, Refused, Working
from ...rules.parsing import parse, words_of
from . import components as c
from . import sheets
from .components import Box, Kind, Side, Target, Traction
from .field import Field
from .fire import area_shot, exposed
from .fire_actions import sfa_aim
from .force import Force, cannot_move
from .movement import entry_hexes, mode_cost
from .odds import chance_of_taking
from .sight import sees
from .units import Category, Troop, ids_of

GOOD_ODDS, FAIR_ODDS = 0.4, 0.25
"""For an assault. It settles for less against a pinned enemy, as the chance will pass."""
CHARGE_RANGE = 4
ROOMY = 7
"""The most steps in a hex that draw no shift."""
_FAR = 2000


def first_legal(t: Field, question: Question, ideas: Iterable[str]) -> str | None:
    for text in ideas:
        words = words_of(text)
        if (form := question.form(words[0])) and not form.unless:
            try:
                order = parse(t, form, words)
            except Refused:
                continue
            if not any(form.objections(order)):
                return form.write(order)
    return None


def taking_part(form: Form, order: Order, part: int) -> list[str]:
    """Each candidate for a part that would be allowed on its own."""
    shape = form.parts[part]
    return [it for it in shape.among(order) if not (shape.unless and any(shape.unless(order, it)))]


def objectives(t: Field, side: Side) -> list[str]:
    """Those that a side has yet to take."""
    return [
        it
        for it in t.having(c.OBJECTIVE)
        if t.get(c.CONTROL, it) is not side and not t.at(it, side)
    ]


def advances(troop: Troop) -> bool:
    return troop.traction is not Traction.TOW_ONLY and troop.unit.kind is not Kind.MORTAR


def goal(t: Field, troop: Troop) -> str | None:
    """The objective that a unit makes for, if it has one."""
    side, wanted = troop.unit.side, objectives(t, troop.unit.side)
    here = (
        troop.hex
        if troop.hex in t.atlas
        else (*t.get(c.ENTRY, troop.id).split(), t.atlas.ids[0])[0]
    )
    if not wanted and troop.drives and not troop.dug_in:
        wanted = [it for it in t.having(c.OBJECTIVE) if t.ground.distance(here, it) > 2]
        wanted *= len(wanted) == len(t.having(c.OBJECTIVE))

    def effort(hex: str) -> int:
        return t.ground.distance(here, hex) + sum(it.steps for it in t.at(hex, side.enemy)) // 3

    return min(wanted, key=effort, default=None)


def _destination(t: Field, troop: Troop) -> str | None:
    """Where it should be going, or None if it should stay and shoot."""
    side, distance = troop.unit.side, t.ground.distance
    if not advances(troop) or troop.hosts or troop.state or troop.dug_in:
        return None
    found = sheets.task_of(t, troop.id) if t.uses_command else None
    if t.is_unassigned(troop.id) and not (found and found[1].mission != sheets.RESERVE):
        return None
    if t.get(c.OBJECTIVE, troop.hex) and troop.id == t.at(troop.hex, side)[0].id:
        return None
    target = goal(t, troop)
    if found and found[1].mission in (sheets.PREPARED, sheets.HASTY):
        return (
            target
            if target and distance(troop.hex, target) <= 3 and not t.at(target, side.enemy)
            else None
        )
    if troop.unit.category is Category.CARRIER and not t.passengers([troop.id]):
        return None
    if target and (t.at(target, side.enemy) or distance(troop.hex, target) > 2):
        close = 1 if troop.is_infantry else 3
        for hex in _threats(t, troop):
            if distance(troop.hex, hex) <= close and sees(t, troop.hex, hex):
                return None
    return target


def _threats(t: Field, troop: Troop) -> list[str]:
    """The enemy hexes that a unit keeps its distance from. Tanks fear only steady men and guns."""
    is_tank = troop.target is Target.POINT
    enemy = t.on_map(troop.unit.side.enemy)
    feared = (it for it in enemy if it.unit.is_point_firer or (it.is_infantry and not it.state))
    return sorted({it.hex for it in (feared if is_tank else enemy)})


def ideas(t: Field, question: Question, side: Side, rng: Random) -> Iterator[str]:
    done = t.board.traits[c.DONE.name]
    troops = [it for it in t.on_map(side) if it.id not in done]
    going = {it.id: hex for it in troops if (hex := _destination(t, it))}
    moving = t.get(c.MOVING).split()
    yield from _settle_down(t, [it for it in troops if it.id in moving], going)
    yield from _point_fires(t, question)
    stormers = [it for it in troops if _would_storm(t, it)]
    yield from _area_fires(t, question, {*going, *ids_of(stormers)})
    yield from _assaults(t, stormers)
    yield from (f"mode fire {it.id}" for it in stormers if it.id in moving)
    yield from _charges(t, [it for it in troops if it.id in going and it.is_infantry])
    yield from _shells(t, side, troops)
    for id in t.stack(Box.ARRIVING):
        if t.side(id) == side and t.get(c.ARRIVES, id) <= t.turn and not t.troop(id).hosts:
            yield from (f"enter {id} at {hex}" for hex in entry_hexes(t, id))
    for it in sorted(troops, key=lambda it: it.id not in moving):
        if it.id in going:
            yield from _advance(t, it, going[it.id])
    yield from _settle_down(t, troops, going)
    yield from (f"mode fire {it.id}" for it in stormers if it.moving)
    yield "end"


def _settle_down(t: Field, troops: Sequence[Troop], going: dict[str, str]) -> Iterator[str]:
    for it in troops:
        near = any(t.ground.distance(it.hex, hex) <= 5 for hex in t.occupied(it.unit.side.enemy))
        has_walked = not it.drives and t.get(c.BEGAN, it.id) and near
        if near or it.id not in going:
            yield from (f"dismount {rider.id}" for rider in t.passengers([it.id]))
        if (
            it.moving
            and not it.hosts
            and (it.id not in going or has_walked)
            and not _would_storm(t, it)
        ):
            yield f"mode fire {it.id}"


def _point_fires(t: Field, question: Question) -> Iterator[str]:
    form = question.form("pfa")
    assert form
    for target in form.parts[0].among(Order("pfa")):
        firers = taking_part(form, Order("pfa", {"target": (target,)}), 1)
        if strong := [id for id in firers if t.units[id].fire - t.troop(target).defense > -3]:
            yield f"pfa {target} with {' '.join(strong)}"


def _area_fires(t: Field, question: Question, spared: set[str]) -> Iterator[str]:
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


def _is_weak(t: Field, troop: Troop, hex: str) -> bool:
    """Whether an enemy hex looks weak enough for a unit and its companions to storm."""
    side = troop.unit.side
    stack = t.at(hex, side.enemy)
    if not stack or not (troop.is_infantry or troop.unit.category is Category.VEHICLE):
        return False
    ours = sum(it.steps * (2 if it.drives else 1) for it in t.at(troop.hex, side) if not it.state)
    theirs = sum(it.steps / (1 + it.state) for it in stack)
    return ours >= theirs and len(exposed(stack, troop.is_infantry)) == len(stack)


def _prey(t: Field, troop: Troop) -> list[str]:
    return [hex for hex in t.atlas.neighbours[troop.hex] if _is_weak(t, troop, hex)]


def _would_storm(t: Field, troop: Troop) -> bool:
    if troop.state or troop.hosts or troop.dug_in or t.is_unassigned(troop.id):
        return False
    return (
        bool(_prey(t, troop))
        and not (t.get(c.OBJECTIVE, troop.hex) and len(t.at(troop.hex, troop.unit.side)) == 1)
        and not t.get(c.CHANGED_MODE, troop.id)
        and t.get(c.SPENT, troop.id) <= troop.allowance - 1
    )


def _assaults(t: Field, stormers: Sequence[Troop]) -> Iterator[str]:
    for hex in sorted({it.hex for it in stormers}):
        stack = [it for it in stormers if it.hex == hex]
        stack = [it for it in stack if it.drives is stack[0].drives]
        if waiting := [it.id for it in stack if not it.moving]:
            yield f"mode move {' '.join(waiting)}"
            continue
        for target in _prey(t, stack[0]):
            for ids in (ids_of(stack), ids_of(stack[:1])):
                force = Force(t, ids)
                if stack[0].drives:
                    yield f"overrun {' '.join(ids)} through {target} to {hex}"
                elif (
                    not any(force.cannot_form())
                    and not any(force.cannot_afford([target]))
                    and _is_likely(t, ids, target)
                ):
                    yield f"assault {' '.join(ids)} into {target}"


def _is_pinned(t: Field, hex: str, side: Side) -> bool:
    """Whether a stack would give no Final Overwatch (15.3a)."""
    return all(it.state for it in t.at(hex, side))


def _charges(t: Field, infantry: Sequence[Troop]) -> Iterator[str]:
    """Run up to a pinned enemy, with enough points left to go in."""
    enemy = t.phasing.enemy
    fresh = [
        it
        for it in infantry
        if not (t.get(c.BEGAN, it.id) or t.get(c.CHANGED_MODE, it.id) or t.is_unassigned(it.id))
    ]
    for target in (it for it in t.occupied(enemy) if _is_pinned(t, it, enemy)):
        near = [it for it in fresh if 1 < t.ground.distance(it.hex, target) <= CHARGE_RANGE]
        for hex in sorted({it.hex for it in near if _is_weak(t, it, target)}):
            force = Force(t, [it.id for it in near if it.hex == hex])
            if way := _run_up(t, force, target):
                waiting = [it.id for it in force.troops if not it.moving]
                if waiting:
                    yield f"mode move {' '.join(waiting)}"
                else:
                    yield f"move {' '.join(force.ids)} to {' '.join(way)}"


def _run_up(t: Field, force: Force, target: str) -> list[str]:
    """The shortest way to a hex beside the target that is clear of mines and shells."""
    now = t.conditions
    left = min(force.left(it) - mode_cost(it, "move")[1] for it in force.troops)
    ways = (force.way_to(it) for it in t.atlas.neighbours[target] if it in force.destinations)
    safe = (
        way
        for way in ways
        if max(force.costs([*way, target]).values()) <= left
        and not any(it in now.mines or it in now.zones for it in (*way, target))
    )
    return min(safe, key=len, default=[])


def _is_likely(t: Field, ids: Sequence[str], hex: str) -> bool:
    side = t.units[ids[0]].side
    key = (
        "assault",
        *t.troops(ids),
        *t.at(hex, side.enemy),
        *t.at(t.place(ids[0]), side),
        *(t.get(c.BATTALION_MORALE, it) for it in t.having(c.BATTALION_MORALE)),
        *(t.get(c.OTHER_LOSSES, it) for it in t.having(c.OTHER_LOSSES)),
    )
    memo = t.conditions.memo
    if key not in memo:
        try:
            memo[key] = chance_of_taking(t, ids, hex) >= (
                FAIR_ODDS if _is_pinned(t, hex, side.enemy) else GOOD_ODDS
            )
        except Refused:  # It cannot be worked out, so `_prey` has the last word.
            memo[key] = True
    return bool(memo[key])


def _shells(t: Field, side: Side, troops: Sequence[Troop]) -> Iterator[str]:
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


def _advance(t: Field, troop: Troop, target: str) -> Iterator[str]:
    id, side = troop.id, troop.unit.side
    if troop.unit.kind is Kind.ENGINEER:
        beside = (it for it in t.atlas.neighbours[troop.hex] if it in t.conditions.mines)
        yield from (f"breach {hex} with {id}" for hex in beside)
    if not troop.moving:
        if not t.get(c.CHANGED_MODE, id):
            yield f"mode drive {id}"
            yield f"mode move {id}"
        return
    if any(cannot_move(t, troop)):
        return
    force = Force(t, [id])
    if not (hexes := force.destinations):
        return
    left, number = _distances(t, force, target), t.atlas.number
    enemy, now = _threats(t, troop), t.conditions
    close = 0 if troop.is_infantry else 2

    weak = (it for it in t.occupied(side.enemy) if _is_weak(t, troop, it))
    springboards = {hex for it in weak for hex in t.atlas.neighbours[it]}

    def drawback(hex: str) -> float:
        crowd = sum(it.steps for it in t.at(hex, side) if it.id != id) + troop.steps
        danger = (
            hex in now.zones
            or hex in now.fringes
            or (hex in now.mines and not t.get(c.BREACH, hex))
        )
        cost = (
            left.item(number[hex])
            - t.ground.cover[hex]
            + 6 * (crowd > ROOMY - troop.drives)
            + 20 * danger
        )
        is_bold = hex != target and any(t.ground.distance(hex, it) <= close for it in enemy)
        return float(cost + 12 * is_bold - 9 * (hex == target) - 7 * (hex in springboards))

    nearest = sorted(hexes, key=lambda it: left.item(number[it]))[:24]
    best = min((*nearest, *(it for it in hexes if it in springboards)), key=drawback)
    if drawback(best) < drawback(troop.hex):
        yield f"move {id} to {' '.join(force.way_to(best))}"


def _distances(t: Field, force: Force, target: str) -> NDArray[np.int16]:
    """Roughly the half points from each hex to a target, with mines priced in."""
    key, atlas = ("distances", target, *force.gaits), t.atlas
    if key not in t.conditions.memo:
        starts, none = (
            np.array([atlas.number[target]], np.int32),
            np.zeros(len(atlas.ids), np.uint8),
        )
        t.conditions.memo[key] = reach(
            starts, _FAR, atlas.links, force.step_costs(), none > 0, none, 0
        )[0]
    found: NDArray[np.int16] = t.conditions.memo[key]
    return found
