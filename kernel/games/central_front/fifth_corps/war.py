"""Sections 15 to 19 put together, as The Battle for Fulda and the campaign both use them (13.1).

`NO_SCENARIO` is those rules alone, for a position. Where they leave a figure to the scenario, it
has the campaign's.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ....rules import Objections, OneOf
from ..air import roll_for_airpower
from ..components import ALLOWANCE, Arm, Figure, Force, Phase, Side, Unit
from ..exclusives import Choice, Exclusives, Segment, Terms
from ..front import Front
from ..ground import Region
from ..sequence import initiative_segment
from ..supply import recovery_segment
from . import airborne, bridges, doctrine, helicopters, territorials
from .counters import CAVALRY_REGIMENT, describe, is_airborne
from .deployment import setup_segment
from .electronic import Jamming
from .nuclear import Arsenals

AIR_POINTS = {Side.PACT: 8, Side.NATO: 12}


def segments(
    t: Front, setup_rule: str, airpower: Segment, arsenals: Arsenals
) -> Mapping[Phase, Segment]:
    every_turn = {Phase.AIRPOWER: airpower, Phase.NUCLEAR: arsenals.segment}
    if t.turn == 1:
        return {Phase.SETUP: partial(setup_segment, rule=setup_rule), **every_turn}
    return {Phase.RECOVERY: recovery_segment, Phase.INITIATIVE: initiative_segment, **every_turn}


def choices(t: Front, drop_rule: str, helicopter_rule: str) -> Iterator[Choice]:
    yield from airborne.choices(t, drop_rule)
    yield from helicopters.choices(t, helicopter_rule)
    yield from bridges.choices(t)


def restraints(t: Front, id: str) -> Objections:
    yield from territorials.restraints(t, id)
    yield from airborne.restraints(t, id)


def terms(t: Front, force: Force, allowance: Figure = ALLOWANCE) -> Terms:
    return Terms(
        allowance=airborne.allowance(t, force) or allowance,
        barred=doctrine.barred(t, force),
        blown=bridges.BLOWN_BRIDGE[force.side],
        ferry=bridges.FERRY if force.side is Side.PACT else None,
        ferries=bridges.ferries(t, force),
    )


def attack_parts(t: Front, jamming: Jamming) -> tuple[OneOf, ...]:
    return jamming.part(t), doctrine.waiver(t)


def automatic_supply(t: Front, id: str, rule: str) -> Figure | None:
    """11.2, which holds for the whole of every scenario."""
    unit = t.units[id]
    if unit.side is Side.NATO or unit.arm is Arm.ARTILLERY:
        return None
    return Figure(rule, "FP's removed, automatically in supply", 1, "heli-class" * unit.is_support)


def recovery(t: Front, id: str, is_supplied: Callable[[], bool], rule: str) -> Figure | None:
    if t.units[id].is_fixed:
        return Figure("16.23", "static infantry never recovers", 0)
    if is_airborne(t, id):
        return airborne.recovery(t, id, is_supplied)
    return automatic_supply(t, id, rule)


def east_edge(t: Front, rule: str) -> Region:
    return Region(rule, "by a road on the east edge", t.ground.gates["east"])


def eastern_sources(t: Front, rule: str) -> Region:
    return Region(rule, "a road on the east edge", t.ground.sources("east"))


def campaign_chemicals(t: Front) -> Figure:
    return Figure("21.51", "shifts", 3 if t.turn <= 2 else 2 if t.turn <= 6 else 1)


def campaign_ew(t: Front, unit: Unit) -> Figure:
    if unit.side is Side.PACT:
        return Figure("21.53", "EW Points a turn", 7 if unit.division else 0)
    points = {CAVALRY_REGIMENT: 4, "2J": 4, "5P": 10} | ({"3A": 10, "4": 4} if t.turn > 3 else {})
    return Figure("21.54", "EW Points a turn", points.get(unit.formation, 0))


CAMPAIGN_JAMMING = Jamming(campaign_ew)
CAMPAIGN_STOCKS = {
    Side.PACT: Figure("21.55", "points for the game", 70),
    Side.NATO: Figure("21.56", "points for the game", 40),
}


async def _airpower(t: Front) -> bool:
    await roll_for_airpower(t)
    return True


def _entries(t: Front, side: Side) -> Region:
    if side is Side.PACT:
        return east_edge(t, "12.0")
    gates = {hex for edge in ("north", "west", "south") for hex in t.ground.gates[edge]}
    return Region("12.0", "by a road on the north, west or south edge", tuple(sorted(gates)))


def _sources(t: Front, side: Side) -> Region:
    if side is Side.PACT:
        return eastern_sources(t, "11.13")
    return Region("11.13", "a road on the west edge", t.ground.sources("west"))


def _chemicals(t: Front, side: Side) -> Figure:
    return campaign_chemicals(t) if side is Side.PACT else Figure("10.43", "shifts", 0)


def _stop(t: Front) -> None:
    t.note("victory", "", "none", "4.0", "The last turn is over, with no scenario to judge by.")
    t.end_game(None, "the position has no victory conditions")


NO_SCENARIO = Exclusives(
    turns=9,
    describe=describe,
    segments=partial(
        segments, setup_rule="20.1", airpower=_airpower, arsenals=Arsenals(CAMPAIGN_STOCKS)
    ),
    choices=partial(choices, drop_rule="21.21", helicopter_rule="21.22"),
    closing=airborne.tire,
    judge=_stop,
    restraints=restraints,
    terms=terms,
    against_step=doctrine.against_step,
    interruption=territorials.interruption,
    against_exit=airborne.against_exit,
    attack_parts=partial(attack_parts, jamming=CAMPAIGN_JAMMING),
    against_attack=doctrine.against_attack,
    jams=CAMPAIGN_JAMMING.jams,
    shifts=doctrine.surprise,
    forfeits_advance=doctrine.has_surprise,
    unsupported=territorials.unsupported,
    against_fire=partial(helicopters.against_fire, rule="21.22"),
    chemicals=_chemicals,
    air_points=lambda side: Figure("10.61", "Air Points", AIR_POINTS[side]),
    sources=_sources,
    no_supply=lambda t, side: t.ground.east_bloc if side is Side.NATO else (),
    recovery=partial(recovery, rule="11.2"),
    entries=_entries,
)
