"""Each way in which a fire can fall on a stack, before any morale is checked."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ....rules import Working
from ..charts import SUMS
from ..components import Target
from ..field import Field
from ..fire import Aim, Shot, area_shot, point_shot
from ..shooting import BACKFIRE, at_roll_needed, paired_off, shell_kill_number
from ..targeting import cannot_pierce, heavy_guns
from ..units import Troop, ids_of
from .party import SURE, Owed, Stack, chances_of, fire_results, struck, then, wounded

_Hits = tuple[tuple[str, ...], tuple[str, ...]]
"""A mention of a unit for each step that it loses: the enemy's, then those who made the rolls."""


class Under(NamedTuple):
    """A stack under fire."""

    stack: Stack
    owed: Owed | None = None


class Volley(NamedTuple):
    """Who makes each kind of fire."""

    area: Sequence[Troop]
    point: Sequence[Troop]
    rolls: Sequence[Troop]
    aim: Aim


def hard(stack: Stack) -> list[Troop]:
    return [it for it in stack if it.is_hard]


def piercing(firers: Iterable[Troop], enemy: Stack) -> list[Troop]:
    """Those that can make a Point Fire at all of the enemy's hard targets together."""
    able = (it for it in firers if it.unit.is_point_firer and hard(enemy))
    return [it for it in able if not any(cannot_pierce(it, hard(enemy)))]


def suffer(t: Field, shot: Shot | None, under: Under) -> dict[Under, Fraction]:
    """11.0, 17.0b."""
    if shot is None:
        return {under: SURE}
    owed = Owed(under.stack, shot.targets, shot.cover, shot.low_trajectory)
    return chances_of(
        (Under(wounded(under.stack, ids_of(shot.targets), it - 1), owed) if it else under, ways)
        for it, ways in fire_results(t, shot.column).items()
    )


def area_fire(t: Field, volley: Volley, under: Under) -> dict[Under, Fraction]:
    fires = volley.area and under.stack
    shot = area_shot(t, volley.area, under.stack, volley.aim, Working()) if fires else None
    found = suffer(t, shot, under)
    guns = [it for it in heavy_guns(t, volley.area, volley.aim.hex) for _ in range(it.steps)]
    if guns and (armor := next((it for it in under.stack if it.target is Target.POINT), None)):
        needed = (shell_kill_number(t, it.unit.caliber, True, armor, Working()) for it in guns)
        shells = [(armor.id, it) for it in needed]
        return then(found, lambda it: kill_rolls(it, shells))  # 24.5b
    return found


def point_fire(t: Field, volley: Volley, under: Under) -> dict[Under, Fraction]:
    """12.2e."""
    if not volley.point or not (targets := hard(under.stack)):
        return {under: SURE}
    shot = point_shot(t, volley.point, targets, volley.aim, Working())
    return chances_of(
        (Under(wounded(under.stack, ids_of(targets), max(0, it - 1)), under.owed), ways)
        for it, ways in fire_results(t, shot.column).items()
    )


def at_rolls(
    t: Field, volley: Volley, under: Under
) -> dict[tuple[Under, tuple[str, ...]], Fraction]:
    """16.0, with the steps that those who roll lose by it (16.1e)."""
    rolls = [
        (target.id, at_roll_needed(t, it, under.stack, volley.aim.hex, Working(), ""), it.id)
        for it, target in paired_off(volley.rolls, hard(under.stack))
    ]
    return then(
        _hits(rolls),
        lambda hits: {(Under(struck(under.stack, hits[0]), under.owed), hits[1]): SURE},
    )


def kill_rolls(under: Under, rolls: Iterable[tuple[str, int]]) -> dict[Under, Fraction]:
    """Two dice against a step of each unit, which must reach the number beside it."""
    return then(
        _hits((id, needed, "") for id, needed in rolls),
        lambda hits: {Under(struck(under.stack, hits[0]), under.owed): SURE},
    )


def _hits(rolls: Iterable[tuple[str, int, str]]) -> dict[_Hits, Fraction]:
    """Each roll is its target, the number that it needs, and who may fall by making it."""
    found: dict[_Hits, Fraction] = {((), ()): SURE}
    for target, needed, firer in rolls:
        ends = chances_of(
            (((target,) * (it >= needed), (firer,) * (it <= BACKFIRE and firer != "")), 1)
            for it in SUMS
        )
        found = then(
            {(hits, more): a * b for hits, a in found.items() for more, b in ends.items()},
            lambda it: {(it[0][0] + it[1][0], it[0][1] + it[1][1]): SURE},
        )
    return found
