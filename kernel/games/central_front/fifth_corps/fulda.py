"""Section 20: The Battle for Fulda."""

from collections.abc import Mapping, Sequence
from functools import partial

from attrs import evolve

from ....rules import PIECE, Impossible, Objections, Order, Refused, SomeOf, Working
from ..components import Arm, Figure, Nation, Side, Unit
from ..front import Front
from ..ground import Region, along, row
from . import helicopters, war
from .counters import CAVALRY_REGIMENT, TERRITORIAL, Territorial
from .electronic import Jamming
from .nuclear import Arsenals
from .scoring import Level, close, declare, exit_value, score
from .strikes import Strike, hit

_STRIKES = 6
_DIVIDE = "2026"
"""On the west edge of the playing area (13.2), it parts the southern exits from the northern."""
_SOUTHERN, _NORTHERN = (4, 3, 2, 1), (3, 2, 1, 1)
_LEVELS = (
    Level(156, Side.PACT, "strategic"),
    Level(116, Side.PACT, "operational"),
    Level(76, Side.PACT, "tactical"),
    Level(46, Side.NATO, "tactical"),
    Level(16, Side.NATO, "operational"),
    Level(0, Side.NATO, "strategic"),
)


def _entries(t: Front, side: Side) -> Region:
    return war.east_edge(t, "20.3") if side is Side.PACT else _west_edge(t, "20.2")


def _west_edge(t: Front, rule: str) -> Region:
    return Region(rule, "by a road on the west edge", t.ground.gates["west"])


def _against_columns(t: Front, divisions: Mapping[str, Sequence[str]]) -> Objections:
    is_north = (all(row(hex) > row("2348") for hex in hexes) for hexes in divisions.values())
    if t.turn == 1 and not any(is_north):
        w = Working()
        Figure("20.3", "divisions with both columns north of 2348", 0, "north-entry").count(w)
        yield Refused("20.3", "one of the divisions must enter north of 2348", w)


def _sources(t: Front, side: Side) -> Region:
    if side is Side.PACT:
        return war.eastern_sources(t, "20.4")
    return Region("20.4", "a road on the west edge", t.ground.sources("west"))


def _targets(t: Front) -> SomeOf:
    def unless(so_far: Order, id: str) -> Objections:
        if id not in t.on_map(Side.NATO):
            yield Impossible("20.51", f"{id} is not a NATO unit on the map")
        if len(so_far.some("target")) >= _STRIKES:
            yield Refused("20.51", "the strike is on six units")

    return SomeOf("target", PIECE, lambda _: t.on_map(Side.NATO), unless)


async def _strike(t: Front, ids: Sequence[str]) -> None:
    for id in ids:
        await hit(t, id, [id], "20.51", "20.52")


def _chemicals(t: Front, side: Side) -> Figure:
    if side is Side.PACT:
        return Figure("20.61", "shifts", 3 if t.turn <= 2 else 2)
    return Figure("20.62", "shifts", int(t.turn >= 4))


def _ew(t: Front, unit: Unit) -> Figure:
    if unit.side is Side.PACT:
        return Figure("20.63", "EW Points a turn", 7 if unit.division else 0)
    points = {CAVALRY_REGIMENT: 4, "2J": 4, "5P": {1: 0, 2: 4}.get(t.turn, 10)}
    return Figure("20.64", "EW Points a turn", points.get(unit.formation, 0))


def _exited(t: Front, id: str, hex: str) -> None:
    w = Working()
    if (points := exit_value(t, id, "20.72", w)) > 0:
        if row(hex) == row(_DIVIDE):
            w.rests_on("fulda-edge")
        by_turn = _SOUTHERN if row(hex) < row(_DIVIDE) else _NORTHERN
        points *= w.count("20.73", "multiplier", by_turn[min(t.turn, len(by_turn)) - 1])
    score(t, id, "20.72", f"the exit of {id}", max(points, 1), w)


def _destroyed(t: Front, id: str) -> None:
    unit, why = t.units[id], f"the loss of {id}"
    if unit.side is Side.PACT:
        score(t, id, "20.76", why, -4)
    elif unit.nation is Nation.US:
        score(t, id, "20.75", why, 4 if unit.is_support else 1)
    else:
        regular = 10 if unit.arm is Arm.HELICOPTER else 4
        by_kind = {Territorial.STATIC: 0, Territorial.HSK: 1, None: regular}
        score(t, id, "20.74", why, by_kind[t.get(TERRITORIAL, id)])


def _judge(t: Front) -> None:
    close(t, "20.7")
    declare(t, "20.8", _LEVELS)


_JAMMING = Jamming(_ew)
_STOCKS = {
    Side.PACT: Figure("20.65", "points for the game", 40),
    Side.NATO: Figure("20.66", "points for the game", 25),
}

FULDA = evolve(
    war.NO_SCENARIO,
    turns=4,
    west_edge=along(_DIVIDE),
    segments=partial(
        war.segments,
        setup_rule="20.1",
        airpower=Strike("20.5", "20.53", _targets, _strike).airpower_segment,
        arsenals=Arsenals(_STOCKS),
    ),
    choices=partial(war.choices, drop_rule="20.31", helicopter_rule="20.32"),
    judge=_judge,
    exits=partial(_west_edge, rule="20.71"),
    exited=_exited,
    destroyed=_destroyed,
    attack_parts=partial(war.attack_parts, jamming=_JAMMING),
    jams=_JAMMING.jams,
    against_fire=partial(helicopters.against_fire, rule="20.32"),
    chemicals=_chemicals,
    air_points=lambda side: Figure("20.5", "Air Points", war.AIR_POINTS[side]),
    sources=_sources,
    recovery=partial(war.recovery, rule="20.4"),
    entries=_entries,
    against_columns=_against_columns,
)
