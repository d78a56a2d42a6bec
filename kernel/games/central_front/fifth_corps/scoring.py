"""What the three scenarios' victory conditions share. Only the Warsaw Pact scores."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ....rules import Working
from .. import components as c
from ..components import Figure, Side
from ..front import Front


class Level(NamedTuple):
    least: int
    winner: Side
    name: str


def shown(points: Fraction | int) -> int | str:
    return int(points) if points == int(points) else str(float(points))


def score(
    t: Front, subject: str, rule: str, why: str, points: Fraction | int, w: Working | None = None
) -> None:
    w = w or Working()
    w.count(rule, "Victory Points", shown(points))
    total = t.get(c.VICTORY_POINTS) + points
    text = f"{shown(points)} VP for {why}. The Warsaw Pact has {shown(total)}."
    t.rule("score", subject, str(shown(points)), text, w)
    t.set(c.VICTORY_POINTS, total)


def exit_value(t: Front, id: str, rule: str, w: Working) -> int:
    """20.72, 21.72: what is left of a unit's Attack Strength."""
    w.uses("pieces", id)
    return w.count(rule, "attack", t.units[id].attack) - w.count(rule, "FP level", t.level(id))


def close(t: Front, rule: str, reading: str = "") -> None:
    """The last turn is over, and the points are counted."""
    w = Working()
    Figure(rule, "last turn", t.turn, reading).count(w)
    t.rule("turn", str(t.turn), "over", f"Both have passed, and turn {t.turn} was the last.", w)


def occupy(t: Front, rule: str) -> None:
    for hex, points in t.exclusive.objectives.items():
        if hex in t.atlas and t.holds(Side.PACT, hex):
            score(t, hex, rule, f"occupying {t.named(hex)}", points)


def declare(t: Front, rule: str, levels: Sequence[Level]) -> None:
    """`levels` run from the highest, and the last takes all that is lower."""
    total, w = t.get(c.VICTORY_POINTS), Working()
    level = next((it for it in levels if total >= it.least), levels[-1])
    w.count(rule, "Victory Points", shown(total))
    w.count(rule, "level", f"{level.winner} {level.name}")
    reason = f"{level.winner.label} {level.name} victory, with {shown(total)} VP"
    t.rule("victory", "", f"{level.winner} {level.name}", f"{reason}.", w)
    t.end_game(level.winner, reason)
