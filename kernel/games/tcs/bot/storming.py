"""When the bot assaults or overruns, and how it gets there."""

from collections.abc import Iterator, Sequence

from ....rules import Refused
from .. import components as c
from ..components import Side
from ..field import Field
from ..fire import exposed
from ..force import Force
from ..modes import mode_cost
from ..odds import chance_of_taking
from ..routes import Routes
from ..units import Category, Troop, ids_of

GOOD_ODDS, FAIR_ODDS = 0.4, 0.25
"""For an assault. It settles for less against a pinned enemy, as the chance will pass."""
CHARGE_RANGE = 4


def is_weak(t: Field, troop: Troop, hex: str) -> bool:
    """Whether an enemy hex looks weak enough for a unit and its companions to storm."""
    side = troop.unit.side
    stack = t.at(hex, side.enemy)
    if not stack or not (troop.is_infantry or troop.unit.category is Category.VEHICLE):
        return False
    ours = sum(it.steps * (2 if it.drives else 1) for it in t.at(troop.hex, side) if not it.state)
    theirs = sum(it.steps / (1 + it.state) for it in stack)
    return ours >= theirs and len(exposed(stack, troop.is_infantry)) == len(stack)


def _prey(t: Field, troop: Troop) -> list[str]:
    enemy = t.occupied(troop.unit.side.enemy)
    return [it for it in t.atlas.neighbours[troop.hex] if it in enemy and is_weak(t, troop, it)]


def would_storm(t: Field, troop: Troop) -> bool:
    if troop.state or troop.hosts or troop.dug_in:
        return False
    return (
        bool(_prey(t, troop))
        and not t.is_unassigned(troop.id)
        and not (t.get(c.OBJECTIVE, troop.hex) and len(t.at(troop.hex, troop.unit.side)) == 1)
        and not t.get(c.CHANGED_MODE, troop.id)
        and t.get(c.SPENT, troop.id) <= troop.allowance - 1
    )


def assaults(t: Field, stormers: Sequence[Troop]) -> Iterator[str]:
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


def charges(t: Field, infantry: Sequence[Troop]) -> Iterator[str]:
    """Run up to a pinned enemy, with enough points left to go in."""
    enemy = t.phasing.enemy
    fresh = [
        it
        for it in infantry
        if not (t.get(c.BEGAN, it.id) or t.get(c.CHANGED_MODE, it.id) or t.is_unassigned(it.id))
    ]
    for target in (it for it in t.occupied(enemy) if _is_pinned(t, it, enemy)):
        near = [it for it in fresh if 1 < t.ground.distance(it.hex, target) <= CHARGE_RANGE]
        for hex in sorted({it.hex for it in near if is_weak(t, it, target)}):
            force = Force(t, [it.id for it in near if it.hex == hex])
            if way := _run_up(t, Routes(force), target):
                waiting = [it.id for it in force.troops if not it.moving]
                if waiting:
                    yield f"mode move {' '.join(waiting)}"
                else:
                    yield f"move {' '.join(force.ids)} to {' '.join(way)}"


def _run_up(t: Field, routes: Routes, target: str) -> list[str]:
    """The shortest way to a hex beside the target that is clear of mines and shells."""
    now, force = t.conditions, routes.force
    left = min(force.left(it) - mode_cost(it, "move")[1] for it in force.troops)
    ways = (routes.way_to(it) for it in t.atlas.neighbours[target] if it in routes.destinations)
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
