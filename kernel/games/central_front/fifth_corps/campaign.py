"""Section 21: the Fifth Corps campaign."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import evolve

from ....rules import HEX, Form, Objections, Order, Question, Refused, SomeOf, Working, listed
from ..battle import Battle
from ..components import Figure, Force, Nation, Phase, Side
from ..exclusives import Segment, Terms
from ..front import Front
from ..ground import Region, along, west_of
from ..supply import recovery_segment
from . import doctrine, helicopters, war
from .counters import CAVALRY_REGIMENT, NATO_CHEMICALS, TERRITORIAL, Territorial
from .nuclear import Arsenals
from .scoring import Level, close, declare, exit_value, occupy, score
from .strikes import Strike, hit
from .territorials import strike_hidden

_STRIKES = 9
_FROZEN_THROUGH = 3
_NATO_CHEMICALS_FROM = 5
_OBJECTIVES = {
    "2220": 3,
    "1125": 3,
    "1819": 3,
    "1509": 5,
    "2718": 3,
    "2901": 5,
    "1114": 8,
    "1409": 6,
    "3513": 5,
    "1306": 5,
    "3737": 5,
    "2621": 6,
}
_LEVELS = (
    Level(130, Side.PACT, "strategic"),
    Level(105, Side.PACT, "operational"),
    Level(85, Side.PACT, "tactical"),
    Level(65, Side.NATO, "tactical"),
    Level(40, Side.NATO, "operational"),
    Level(0, Side.NATO, "strategic"),
)


def _segments(t: Front) -> Mapping[Phase, Segment]:
    segments = dict(war.segments(t, "21.1", _STRIKE.airpower_segment, _ARSENALS))
    if t.turn >= _NATO_CHEMICALS_FROM and not t.get(NATO_CHEMICALS):
        segments[Phase.RECOVERY] = _offer_chemicals
    return segments


def _terms(t: Front, force: Force) -> Terms:
    if t.turn == 1 and t.is_initial and any(t.units[id].formation == "5P" for id in force.ids):
        return war.terms(t, force, Figure("21.1", "allowance of the 5th Panzer Division", 12))
    return war.terms(t, force)


def _entries(t: Front, side: Side) -> Region:
    return war.east_edge(t, "21.2") if side is Side.PACT else war.NO_SCENARIO.entries(t, side)


def _sources(t: Front, side: Side) -> Region:
    if side is Side.PACT:
        return war.eastern_sources(t, "21.3")
    north = west_of("3925", t.ground.sources("north"))
    south = west_of("0122", t.ground.sources("south"))
    hexes = (*t.ground.sources("west"), *north, *south)
    return Region("21.3", "a road on the west edge, or west of 3925 or 0122", hexes)


# 21.4


def _footprint(t: Front, hex: str) -> list[str]:
    return [id for it in t.atlas.within(hex, 1) for id in t.friends(Side.NATO, it)]


def _targets(t: Front) -> SomeOf:
    def unless(so_far: Order, hex: str) -> Objections:
        if not t.holds(Side.NATO, hex):
            yield Refused("21.41", f"{hex} holds no NATO unit")
        if len(so_far.some("target")) >= _STRIKES:
            yield Refused("21.41", "the strike is on nine hexes")
        for other in (it for it in so_far.some("target") if t.atlas.distance(it, hex) <= 2):
            if twice := [id for id in _footprint(t, hex) if id in _footprint(t, other)]:
                yield Refused("21.43", f"{other} and {hex} would both hit {listed(twice)}")

    return SomeOf("target", HEX, lambda _: t.hexes_of(t.on_map(Side.NATO)), unless)


async def _strike(t: Front, hexes: Sequence[str]) -> None:
    results = {hex: await hit(t, hex, _footprint(t, hex), "21.41", "21.42") for hex in hexes}
    await strike_hidden(t, results)


_STRIKE = Strike("21.4", "21.44", _targets, _strike)


# 21.5


async def _offer_chemicals(t: Front) -> bool:
    await recovery_segment(t)
    forms = Form("chemicals", "21.52"), Form("decline", "21.52")
    prompt = "Make this the one turn on which NATO may use chemicals?"
    order = await t.ask(Question(Side.NATO, "chemicals", "", prompt, "21.52", forms, "decline"))
    if order.verb == "chemicals":
        t.note("chemicals", str(t.turn), True, "21.52", "NATO may use chemicals this turn.")
        t.set(NATO_CHEMICALS, t.turn)
    return True


def _chemicals(t: Front, side: Side) -> Figure:
    if side is Side.PACT:
        return war.campaign_chemicals(t)
    return Figure("21.52", "shifts", int(t.get(NATO_CHEMICALS) == t.turn >= _NATO_CHEMICALS_FROM))


def _dampened(t: Front, side: Side, hex: str, points: int) -> Figure | None:
    is_american = all(t.units[id].nation is Nation.US for id in t.stack(hex))
    if side is Side.PACT and is_american and along(hex) <= 26 and 2 <= t.turn <= 4:
        return Figure("21.55", "halved against US units", points // 2, "nuclear-halving")
    return None


_ARSENALS = Arsenals(war.CAMPAIGN_STOCKS, _dampened)


# 21.6


def _is_frozen(t: Front, id: str) -> bool:
    unit = t.units[id]
    is_regular = unit.nation is Nation.US and unit.formation != CAVALRY_REGIMENT
    return is_regular and t.turn <= _FROZEN_THROUGH


def _restraints(t: Front, id: str) -> Objections:
    yield from war.restraints(t, id)
    if _is_frozen(t, id):
        yield Refused("21.61", f"{id} is a US unit, and may not act before turn 4")


def _against_fire(t: Front, id: str, target: str) -> Objections:
    yield from helicopters.against_fire(t, id, target, "21.22")
    if _is_frozen(t, id):
        yield Refused("21.61", f"{id} is a US unit, and may give no support before turn 4")


def _weakened(t: Front, id: str) -> Figure | None:
    if not _is_frozen(t, id):
        return None
    return Figure("21.62", f"{id} overrun strength", t.units[id].overrun, "frozen-us")


def _shifts(t: Front, battle: Battle) -> Iterator[Figure]:
    yield from doctrine.surprise(t, battle)
    if any(_is_frozen(t, id) for id in battle.defenders):
        yield Figure("21.62", "shift for unready US units", 1, "frozen-us")


def _recovery(t: Front, id: str, is_supplied: Callable[[], bool]) -> Figure | None:
    if _is_frozen(t, id):
        return Figure("21.63", "US units do not recover before turn 4", 0)
    return war.recovery(t, id, is_supplied, "21.3")


# 21.7


def _exits(t: Front) -> Region:
    west = (hex for hex in t.ground.gates["west"] if hex != "3901")
    south = west_of("0111", t.ground.gates["south"])
    words = "by a road on the west edge, other than 3901, or on the south edge west of 0111"
    return Region("21.71", words, tuple(sorted({*west, *south})))


def _exited(t: Front, id: str, hex: str) -> None:
    points = exit_value(t, id, "21.72", w := Working())
    if points > 0:
        w.uses("hexsides")
        if not w.count("21.72", "by Autobahn", t.ground.has_autobahn(hex)):
            points = w.count("21.72", "halved for a road, rounding up", (points + 1) // 2)
    score(t, id, "21.72", f"the exit of {id}", max(points, 1), w)


def _destroyed(t: Front, id: str) -> None:
    unit = t.units[id]
    if unit.side is Side.NATO:
        regular = 1 if unit.formation == CAVALRY_REGIMENT and not unit.is_support else 2
        by_kind = {Territorial.STATIC: 0, Territorial.HSK: 1, None: regular}
        score(t, id, "21.74", f"the loss of {id}", by_kind[t.get(TERRITORIAL, id)])


def _judge(t: Front) -> None:
    close(t, "21.7")
    occupy(t, "21.73")
    declare(t, "21.8", _LEVELS)


CAMPAIGN = evolve(
    war.NO_SCENARIO,
    segments=_segments,
    judge=_judge,
    objectives=_OBJECTIVES,
    restraints=_restraints,
    terms=_terms,
    exits=_exits,
    exited=_exited,
    destroyed=_destroyed,
    weakened=_weakened,
    shifts=_shifts,
    against_fire=_against_fire,
    chemicals=_chemicals,
    air_points=lambda side: Figure("21.4", "Air Points", war.AIR_POINTS[side]),
    sources=_sources,
    recovery=_recovery,
    entries=_entries,
)
