"""29.1 and 29.2: AWACS, and the air superiority marker."""

from .....rules import Trait, Working
from ...dice import d10
from ...field import Field
from ..sides import NATO, SOVIET, Side
from .display import DISPLAY

AWACS = Trait("awacs", Side, Side.NATO, "game")
"""Who had the advantage last."""
AWACS_DOWN = {it.value: Trait(f"awacs_down_{it}", bool, False, "game") for it in Side}
SUPERIORITY = Trait("air_superiority", int, 0, "game", limits=(-19, 19))
"""Above 0 for NATO, and below for the Warsaw Pact."""


async def contest_awacs(t: Field) -> str:
    """Returns the side with the advantage."""
    flying, w = [it for it in t.seats if not t.get(AWACS_DOWN[it])], Working()
    lost = []
    if w.count("29.1", "AWACS flying", len(flying)) == len(t.seats):
        dice = {it: await d10(t, it, f"the {t.seats[it].label} AWACS") for it in t.seats}
        lost = [it for it, die in dice.items() if die == 0]
        side = _higher_roller(t, dice[NATO.side], dice[SOVIET.side], w)
        if side in lost:
            w.rests_on("fg-awacs-down")
    else:
        side = flying[0] if flying else NATO.side
    text = f"The {t.seats[side].label} side has the AWACS advantage."
    text += "".join(f" The {t.seats[it].label} AWACS is down for the next turn." for it in lost)
    t.rule("awacs", "", side, text, w)
    t.set(AWACS, Side(side))
    for it in t.seats:
        t.set(AWACS_DOWN[it], it in lost)
    return side


def _higher_roller(t: Field, nato: int, soviet: int, w: Working) -> str:
    total = w.count("29.1", "NATO die", nato) + w.count("29.1", "NATO's bonus", 4)
    if t.raining:
        total += w.count("29.1", "rain", 1)
    if t.night:
        total += w.count("29.1", "night", 1)
    if w.count("29.1", "NATO total", total) == w.count("29.1", "Soviet die", soviet):
        w.rests_on("fg-air-package")
        return t.get(AWACS).value
    return NATO.side if total > soviet else SOVIET.side


def superiority_of(t: Field, side: str) -> int:
    return t.get(SUPERIORITY) * (1 if side == NATO.side else -1)


def gain_superiority(t: Field, side: str, points: int, rule: str, why: str) -> None:
    """`why` follows the word "for"."""
    w = Working()
    before = w.count("29.2", "air superiority before", superiority_of(t, side))
    level = before + w.count(rule, "gained", points)
    if level > t.figure(DISPLAY, "most-superiority", side):
        most = max(before, t.figure(DISPLAY, "most-superiority", side, w))
        level = w.count("29.2", "the end of the track", most)
    ahead = t.seats[side if level > 0 else t.enemy[side]].label
    now = f"{ahead} {abs(level)}" if level else "0"
    text = f"The {t.seats[side].label} side gains {points} air superiority for {why}: now {now}."
    t.rule("air superiority", side, now, text, w)
    t.set(SUPERIORITY, level if side == NATO.side else -level)
