"""Section 14: The Rhein-Main Raid. It uses none of Sections 15 to 21 (13.1)."""

from collections.abc import Mapping
from fractions import Fraction

from ....rules import HEX, Form, Objections, Order, Question, Refused, SomeOf, listed
from ..components import Figure, Force, Nation, Phase, Side
from ..exclusives import Exclusives, Segment, Terms
from ..front import Front
from ..ground import Region, west_of
from ..supply import recovery_segment
from .counters import INTERDICTED, describe
from .electronic import Jamming
from .scoring import Level, close, declare, occupy, score
from .war import automatic_supply, east_edge, eastern_sources

_OBJECTIVES = {"1114": 8, "2621": 6, "1409": 6}
_LEVELS = (
    Level(21, Side.PACT, "operational"),
    Level(16, Side.PACT, "tactical"),
    Level(10, Side.NATO, "tactical"),
    Level(0, Side.NATO, "operational"),
)
_STRIKES = 4
_INTERDICTION = {1: 4, 2: 2}
"""Operation Points, by turn."""


def _segments(t: Front) -> Mapping[Phase, Segment]:
    """14.0, 14.41, 14.44: no initiative, airpower or nuclear attacks."""
    return {Phase.SETUP: _interdict} if t.turn == 1 else {Phase.RECOVERY: _recover}


async def _interdict(t: Front) -> bool:
    def unless(so_far: Order, _: str) -> Objections:
        if len(so_far.some("hex")) >= _STRIKES:
            yield Refused("14.31", "the strike is on four hexes")

    hexes = SomeOf("hex", HEX, lambda it: t.ground.hexes * (len(it.some("hex")) < _STRIKES), unless)
    forms = Form("interdict", "14.3", hexes), Form("decline", "14.3")
    prompt = "Choose four hexes for the chemical interdiction strike"
    order = await t.ask(Question(Side.PACT, "interdict", "", prompt, "14.3", forms, "decline"))
    if struck := order.some("hex"):
        text = f"Interdicted: {listed([t.named(hex) for hex in struck])}."
        t.note("interdiction", "", " ".join(struck), "14.31", text)
    for hex in struck:
        t.set(INTERDICTED, _INTERDICTION[1], hex)
    return True


async def _recover(t: Front) -> bool:
    if hexes := t.having(INTERDICTED):
        cost = _INTERDICTION.get(t.turn, 0)
        text = f"The interdiction fades to {cost} OP." if cost else "The interdiction is over."
        t.note("interdiction", "", cost, "14.33", text)
        for hex in hexes:
            t.set(INTERDICTED, cost, hex)
    return await recovery_segment(t)


def _terms(t: Front, force: Force) -> Terms:
    rule = "14.32" if t.turn == 1 else "14.33"
    hexes = t.having(INTERDICTED) if force.side is Side.NATO else ()  # 14.34
    return Terms(
        tolls={it: Figure(rule, f"{it}, interdicted", 2 * t.get(INTERDICTED, it)) for it in hexes}
    )


def _entries(t: Front, side: Side) -> Region:
    if side is Side.PACT:
        return east_edge(t, "14.1")
    gates = west_of("3922", t.ground.gates["north"])
    return Region("14.2", "by a road on the north edge, west of 3922", gates)


def _sources(t: Front, side: Side) -> Region:
    if side is Side.PACT:
        return eastern_sources(t, "14.43")
    hexes = t.ground.sources("north", "west", "south")
    return Region("14.43", "a road on the north, west or south edge", hexes)


def _destroyed(t: Front, id: str) -> None:
    unit, why = t.units[id], f"the loss of {id}"
    if unit.side is Side.PACT:
        score(t, id, "14.53", why, -1)
    else:
        is_half = unit.nation is Nation.US and not unit.is_support
        score(t, id, "14.52", why, Fraction(1, 2) if is_half else 1)


def _judge(t: Front) -> None:
    close(t, "14.5", "bad-references")
    occupy(t, "14.51")
    declare(t, "14.6", _LEVELS)


_NO_JAMMING = Jamming(lambda *_: Figure("14.44", "EW Points a turn", 0))

RHEIN_MAIN = Exclusives(
    turns=3,
    describe=describe,
    segments=_segments,
    judge=_judge,
    objectives=_OBJECTIVES,
    terms=_terms,
    destroyed=_destroyed,
    attack_parts=lambda t: [_NO_JAMMING.part(t)],
    jams=_NO_JAMMING.jams,
    chemicals=lambda _, side: Figure("14.42", "shifts", 2 if side is Side.PACT else 0),
    sources=_sources,
    recovery=lambda t, id, _: automatic_supply(t, id, "14.43"),
    entries=_entries,
)
