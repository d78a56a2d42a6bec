"""Troop quality (19.2), command (5.1.2), and what leaders and heroes bring to both."""

from collections.abc import Iterable, Sequence

from ...rules import Working
from . import components as c
from . import markers
from .components import Kind
from .dice import FACES, d10
from .field import Field, per_roster
from .seams import COMMITTING, QUALITY, Moment


def serves(t: Field, helper: str, id: str) -> bool:
    """Whether a weapon, leader or headquarters is the unit's own."""
    piece, unit = t.counters[helper], t.counters[id]
    # Montélimar 13.0, 13.1: a white-striped leader's command is the white-striped units.
    confined = piece.formation == c.WHITE_STRIPE and t.is_leader(helper) and not t.is_unit(helper)
    if piece.serves(unit) and (unit.is_divisional or not confined):
        return True
    # Pieces that one chit has woken by name are one formation for the time being.
    grouped = t.get(c.WOKEN, helper) and t.get(c.WOKEN, id)
    return grouped and t.chit_kind != "command"


def supplies(t: Field, hq: str, id: str) -> bool:
    """Fulda Gap 26.1: a leader who stands in for a headquarters does so for all his division."""
    return t.is_leader(hq) or serves(t, hq, id)


@per_roster
def _officers(t: Field, division: str) -> Sequence[str]:
    return [it.id for it in t.members(division) if it.is_hq or it.kind is Kind.LEADER]


def staff(t: Field, division: str) -> Sequence[str]:
    """A division's headquarters and leaders that are on the map."""
    return [id for id in _officers(t, division) if t.on_map(id)]


def headquarters(t: Field, division: str) -> list[str]:
    return [id for id in staff(t, division) if t.counters[id].is_hq]


def in_command(t: Field, id: str) -> bool:
    hex, rules = t.place(id), t.title.leaders
    if t.title.ground.entry_is_closed and t.get(c.ENTRY, hex):
        return True
    for boss in staff(t, t.counters[id].division):
        distance = t.atlas.distance(hex, t.place(boss))
        if not t.is_leader(boss):
            if distance <= t.get(c.COMMAND_RANGE, boss) and serves(t, boss, id):
                return True
        elif distance <= rules.command_range and (
            rules.command_whole_division or t.counters[boss].is_hq or serves(t, boss, id)
        ):
            return True
    return False


def bonus_of(t: Field, id: str) -> int:
    replacement = t.get(c.REPLACEMENT_BONUS, id) if t.get(c.REPLACED, id) else None
    return t.get(c.QUALITY_BONUS, id) if replacement is None else replacement


def leaders_for(t: Field, ids: Iterable[str]) -> list[str]:
    """Those whose bonus reaches any of these units, the best first."""
    reach = t.title.leaders.bonus_range
    guests = [it for it in t.having(c.WOKEN) if t.on_map(it)]  # In a Kampfgruppe, of any division.
    leaders = {
        boss
        for id in ids
        for boss in (*staff(t, t.counters[id].division), *guests)
        if t.is_leader(boss)
        and t.atlas.distance(t.place(id), t.place(boss)) <= reach
        and serves(t, boss, id)
    }
    return sorted(leaders, key=lambda it: (-bonus_of(t, it), it))


def leader_for(t: Field, ids: Iterable[str]) -> str:
    return next(iter(leaders_for(t, ids)), "")


def hero_for(t: Field, ids: Iterable[str]) -> str:
    """The one hero who counts for these units."""
    heroes = (it for hex in t.hexes_of(ids) for it in t.pieces(hex, Kind.HERO))
    optional = t.title.leaders.optional_heroes
    return next((it for it in heroes if not optional or t.get(c.COMMITTED, it)), "")


def inspiration(t: Field, leader: str, hero: str, rule: str, w: Working) -> int:
    """What one leader and one hero add to troop quality."""
    found = 0
    for what, id in (("leader", leader), ("hero", hero)):
        if id and bonus_of(t, id):
            w.uses("pieces", id)
            found += w.count(rule, f"{what} {id}", bonus_of(t, id))
    return found


def own_quality(t: Field, id: str, w: Working) -> int:
    """Before leaders, heroes and markers."""
    if (fixed := t.get(c.FIXED_QUALITY, id)) is not None:
        value = w.count("19.2", f"fixed troop quality of {id}", fixed)
    else:
        division = t.counters[id].division
        w.uses("formations")
        if t.get(c.TROOP_QUALITY, division) != t.get(c.MAX_QUALITY, division):
            t.rests_on(w, "fg-unit-tq")
        own = 0 if t.is_leader(id) else t.get(c.QUALITY_BONUS, id)
        value = w.count("19.2", f"troop quality of {id}", t.get(c.TROOP_QUALITY, division) + own)
    return _capped(t, value + sum(more(t, id, w) for more in t.joined(QUALITY)), w)


def quality(t: Field, id: str, rule: str, w: Working, *, on_the_die: bool = False) -> int:
    """In a rout check, leaders, heroes and markers modify the die, so no cap holds them."""
    value = own_quality(t, id, w)
    if t.counters[id].is_hq and t.get(c.FIXED_QUALITY, id) is not None:
        return value
    value += inspiration(t, leader_for(t, [id]), hero_for(t, [id]), rule, w)
    value += markers.total(t, markers.statuses(t, id), "quality", rule, id, w)
    return value if on_the_die else _capped(t, value, w)


def _capped(t: Field, value: int, w: Working) -> int:
    cap = t.title.command.quality_cap
    return value if cap is None or value <= cap else w.count("19.2", "highest troop quality", cap)


async def commit(t: Field, ids: Sequence[str], purpose: str) -> None:
    """Let the title offer what may help these units, as in `fire`, `defense` or a `check`."""
    for ask in t.joined(COMMITTING):
        await ask(t, tuple(ids), purpose)


async def roll_against(
    t: Field, id: str, most: int, purpose: str, rule: str, w: Working, *, briefly: bool = False
) -> bool:
    """0 always passes, and 9 always fails. `briefly` has `odds` try one pass and one failure."""
    passes = [face == 0 or face <= min(most, 8) for face in FACES]
    w.count(rule, "passes on at most", max(0, min(most, 8)))
    alike = passes if briefly else ()
    die = await d10(t, t.side(id), purpose, id, wish=passes.__getitem__, alike=alike)
    return passes[w.count(rule, "die of the check", die)]


async def check(
    t: Field, id: str, purpose: str, rule: str, w: Working, *, briefly: bool = False
) -> bool:
    """A troop quality check."""
    await commit(t, [id], "check")
    passed = await roll_against(t, id, quality(t, id, rule, w), purpose, rule, w, briefly=briefly)
    await t.reach(Moment.COMBAT_ENDS)
    return w.count(rule, "check passed", passed)
