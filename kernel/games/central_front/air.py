"""Cases 10.6 and 10.7: air superiority and ground fog."""

from ...rules import Working
from . import components as c
from .components import Figure, Side
from .front import Front


async def roll_for_airpower(t: Front, assigned: tuple[str, Side] | None = None) -> None:
    """`assigned` is a rule and the side that it gives superiority, whatever the die."""
    assert t.exclusive.air_points
    w, chart = Working(), t.charts["airpower"]
    die = w.count("10.6", "die", await t.roll(Side.NATO, "airpower"))
    die += w.count("10.7", *(("A.M. turn", 1) if t.turn % 2 else ("P.M. turn", -1)))
    is_foggy = w.count("10.66", "ground fog", chart.read(die, "fog", w) == "YES")
    rolled = "10.7", chart.read(die, "superiority", w).lower()
    rule, name = assigned or rolled
    w.count(rule, "air superiority", str(name))
    side, points = None if name == "none" else Side(name), 0
    text = "Neither side has air superiority"
    if side:
        points = t.exclusive.air_points(side).count(w)
        if not assigned and (divisor := chart.number(die, "divisor")) > 1:
            points = Figure("10.7", f"divided by {divisor}", points // divisor).count(w)
        text = f"{side.label} has air superiority, with {points} Air Points"
    text += ". There is ground fog." if is_foggy else "."
    t.rule("airpower", str(t.turn), f"{name}{' fog' * is_foggy}", text, w)
    t.set(c.SUPERIORITY, side)
    t.set(c.AIR_POINTS, points if side else None)
    t.set(c.FOG, is_foggy)


def air_points(t: Front, side: Side) -> int:
    return (t.get(c.AIR_POINTS) or 0) if t.get(c.SUPERIORITY) is side else 0
