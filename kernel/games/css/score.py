"""Victory points, objectives and the end of the game."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...rules import Working
from . import components as c
from .field import Field
from .seams import TIE
from .title import MOST_POINTS
from .zones import under_fire


class Prize(NamedTuple):
    side: str
    points: int
    rule: str
    why: str


def points_of(t: Field, side: str) -> int:
    return t.get(t.seats[side].points)


def award(t: Field, side: str, points: int, rule: str, why: str) -> None:
    """Points past 29 come off the opponent's. `why` follows the word "for"."""
    seat, other, w = t.seats[side], t.seats[t.enemy[side]], Working()
    total = t.get(seat.points) + w.count(rule, "points", points)
    text = f"The {seat.label} side {'scores' if points > 0 else 'loses'} {abs(points)} for {why}."
    if over := max(0, total - MOST_POINTS):
        w.count(t.cite.score, "taken from the opponent instead", over)
    t.rule("points", side, str(points), text, w)
    t.set(seat.points, max(0, total - over))
    t.set(other.points, max(0, t.get(other.points) - over))


def award_together(t: Field, prizes: Iterable[Prize]) -> None:
    """The side that trails scores first, or the other's points past 29 could be wasted."""
    for prize in sorted(prizes, key=lambda it: points_of(t, it.side)):
        award(t, *prize)


def holder(t: Field, hex: str) -> str:
    if not t.title.ground.control_lasts:
        return next((t.side(id) for id in t.companies(hex)), "")
    side = t.get(c.CONTROL, hex)
    return side if side and not under_fire(t, side, hex) else ""


def objectives(t: Field) -> Iterator[Prize]:
    for hex in t.having(c.OBJECTIVE):
        if side := holder(t, hex):
            yield Prize(side, t.get(c.OBJECTIVE, hex), t.cite.objectives, f"holding {t.named(hex)}")


def is_won_outright(t: Field) -> bool:
    return {points_of(t, side) for side in t.seats} == {0, MOST_POINTS}


def check_victory(t: Field) -> bool:
    """4.3. Returns whether the game has ended."""
    last = t.get(c.TURN) >= t.setup.rules["turns"]
    if not is_won_outright(t):
        if not last:
            return False
        if t.setup.rules["final-objectives"]:
            award_together(t, objectives(t))
    w = Working()
    scores = {
        it: w.count(t.cite.score, f"{seat.label} points", points_of(t, it))
        for it, seat in t.seats.items()
    }
    low, high = sorted(scores.values())
    w.count("4.3", "last turn", last)
    winner: str | None = max(scores, key=scores.__getitem__)
    if low == high:
        winner = next(filter(None, (tie(t) for tie in t.joined(TIE))), None)
    reason = f"{high} points to {low}"
    text = f"The {t.seats[winner].label} side wins" if winner else "The game is drawn"
    t.rule("victory", "", winner or "draw", f"{text}, by {reason}.", w)
    t.end_game(winner, reason)
    return True
