"""Chapter 19: each division's dispatch points, direct commands, fatigue and troop quality."""

from ...rules import Trait, Working
from . import components as c
from .components import Box
from .dice import d10
from .field import Field, name_of
from .quality import headquarters

MOST = {c.DISPATCH_POINTS: 9, c.DIRECT_COMMANDS: 19, c.FATIGUE: 99}


def in_play(t: Field, side: str) -> list[str]:
    """The side's divisions that have a unit of their own on the map."""
    units = (id for hex in t.held[side] for id in t.companies(hex))
    return sorted({t.counters[id].division for id in units if is_regular(t, id)})


def is_regular(t: Field, id: str) -> bool:
    """18.0: a unit that no chit of its division activates does not bring that into play."""
    return t.is_unit(id) and not t.get(c.COMMAND_ONLY, id)


def all_in_play(t: Field) -> list[str]:
    return [division for side in t.seats for division in in_play(t, side)]


def has_entered(t: Field, id: str) -> bool:
    """18.0: or is to enter this turn."""
    if t.place(id) == Box.ARRIVING:
        return t.get(c.ARRIVES, id) <= t.get(c.TURN)
    return t.on_map(id) or t.place(id) == Box.ROUTED


def adjust(t: Field, division: str, track: Trait[int], change: int, why: str, w: Working) -> None:
    """Move a marker on a division's track, within its bounds. `why` ends the sentence."""
    most = MOST.get(track) or t.get(c.MAX_QUALITY, division) or 0
    before, what = t.get(track, division), track.name.replace("_", " ")
    after = max(0, min(before + change, max(most, before)))
    w.count("19.2" if track is c.TROOP_QUALITY else "19.1", what, after)
    text = f"{name_of(division)} goes from {before} to {after} {what}, {why}."
    t.rule(what, division, str(after), text, w)
    t.set(track, after, division)


def check_fatigue(t: Field) -> None:
    """4.1 B."""
    for division in all_in_play(t):
        seat, w = t.seats[t.owner(division)], Working()
        fatigue = w.count("4.1", "fatigue", t.get(c.FATIGUE, division))
        spent = t.get(c.TROOP_QUALITY, division) < (t.get(c.MAX_QUALITY, division) or 0)
        if fatigue >= seat.weary_at:
            adjust(t, division, c.TROOP_QUALITY, -1, "as it is weary", w)
        elif fatigue <= seat.rested_at and spent:
            adjust(t, division, c.TROOP_QUALITY, 1, "as it is rested", w)


def tire(t: Field, division: str) -> None:
    """4.1 E."""
    w = Working()
    gain = w.count("4.1", "division chit by night" if t.night else "division chit", 1 + t.night)
    adjust(t, division, c.FATIGUE, gain, "for its division chit", w)


def rest(t: Field, division: str) -> None:
    if t.get(c.FATIGUE, division) and (t.night or t.title.command.rests_by_day):
        w = Working()
        w.rests_on("dispatch-and-floor")
        adjust(t, division, c.FATIGUE, w.count("4.1", "no division chit", -1), "as it rests", w)


async def roll_dispatch_points(t: Field) -> None:
    """4.1 F."""
    for division in all_in_play(t):
        w = Working()
        w.uses("formations")
        rating = w.count("19.1", "dispatch rating", t.get(c.DISPATCH_RATING, division))
        die = await d10(t, t.owner(division), "the dispatch points of", name_of(division))
        gain = w.count("4.1", "gained", 3 if w.count("4.1", "die", die) <= rating else 1)
        if die > rating:
            w.rests_on("dispatch-and-floor")
        adjust(t, division, c.DISPATCH_POINTS, gain, f"on a roll of {die}", w)


async def roll_direct_commands(t: Field, side: str) -> None:
    for division in in_play(t, side):
        own = (t.counters[it].is_divisional for it in headquarters(t, division))
        if t.title.command.income_needs_hq and not any(own):
            continue
        w = Working()
        w.uses("formations")
        t.rests_on(w, "mo-dc-income")
        die = await d10(t, side, "the direct commands of", name_of(division))
        gain = w.count("19.1", "half the die", die // 2)
        gain += w.count("19.1", "command rating", t.get(c.COMMAND_RATING, division))
        adjust(t, division, c.DIRECT_COMMANDS, gain, f"on a roll of {die}", w)
