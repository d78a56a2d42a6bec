"""6.4: the commander's intent, as a scenario's objectives. The series leaves this to each game."""

from ...rules import Working
from . import components as c
from .components import Box, Side
from .field import Field

_SCORES = {Side.ALLIED: c.VP_ALLIED, Side.AXIS: c.VP_AXIS}


def points(t: Field, side: Side, w: Working) -> int:
    rules, name = t.setup.rules, side.label
    held = sum(
        t.get(c.OBJECTIVE, it) for it in t.having(c.OBJECTIVE) if t.get(c.CONTROL, it) is side
    )
    dead = sum(t.side(id) != side for id in t.stack(Box.ELIMINATED))
    return (
        w.count("6.4", f"{name} objectives", held)
        + w.count("6.4", f"{name} points for enemy units", dead * rules["points-per-unit"])
        + w.count("6.4", f"{name} handicap", rules[f"{side}-handicap"])
    )


def score(t: Field) -> None:
    """An objective belongs to the last side to end an Action Phase in it."""
    for hex in t.having(c.OBJECTIVE):
        for side in Side:
            if t.at(hex, side):
                t.set(c.CONTROL, side, hex)
    for side, trait in _SCORES.items():
        t.set(trait, points(t, side, Working()))


def judge(t: Field) -> None:
    w = Working()
    allied, axis = (points(t, side, w) for side in Side)
    winner = Side.ALLIED if allied > axis else Side.AXIS if axis > allied else None
    reason = f"Allied {allied} points, Axis {axis}"
    t.rule("victory", "", winner.value if winner else "drawn", f"The battle ends: {reason}.", w)
    t.end_game(winner, reason)
