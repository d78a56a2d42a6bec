"""Rules 3.5 and 10.13: hexes change hands as units enter them, and Frankfurt matters most."""

from collections.abc import Iterable, Sequence

from ...rules import Working
from . import components as c
from .components import Side
from .theater import Theater


async def enter(
    t: Theater, ids: Sequence[str], path: Sequence[str], *, flown: bool = False
) -> None:
    """Put units at the end of a path, and take control along it."""
    for id in ids:
        t.move(id, path[-1], path[:-1])
    # 12.19: a flight takes only the hex where it lands.
    await _take(t, t.units[ids[0]].side, path[-1:] if flown else path)


async def _take(t: Theater, side: Side, hexes: Iterable[str]) -> None:
    frankfurt_falls = False
    for hex in hexes:
        if t.get(c.CONTROL, hex) is not side:
            t.set(c.CONTROL, side, hex)
            if t.get(c.AERIAL_SUPPLY, hex):  # 10.18
                t.set(c.AERIAL_SUPPLY, None, hex)
            frankfurt_falls |= side is Side.SOVIET and hex == t.ground.frankfurt
    if frankfurt_falls and not t.get(c.FRANKFURT_LOST):
        await _lose_frankfurt(t)


async def _lose_frankfurt(t: Theater) -> None:
    cause, w = t.cause, Working()
    w.rests_on("frankfurt-duration")
    turns = w.count("10.13", "die", await t.roll(Side.NATO, "the loss of Frankfurt"))
    if t.options["frankfurt-duration"] == "halved":
        turns = w.count("10.13", "halved, rounding up", (turns + 1) // 2)
    until = w.count("10.13", "last turn without supply", t.turn + turns)
    text = f"Frankfurt falls. US and Canadian units are out of supply to the end of turn {until}."
    t.rule("frankfurt", t.ground.frankfurt or "", str(until), text, w)
    t.set(c.FRANKFURT_LOST, True)
    t.set(c.FRANKFURT_CUT, until)
    t.cause = cause  # What follows belongs to the move or advance again.
