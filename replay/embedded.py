"""The scenario that a log embeds, and the same as a transcript carries it."""

import json
from collections.abc import Sequence

from attrs import asdict

from ..events.setup import setup_from
from ..events.vocabulary import Event, GameStarted, PiecePlaced
from ..kernel.packs.catalog import built_in
from ..kernel.packs.scenario import Scenario, load


def scenario_of(events: Sequence[Event]) -> Scenario:
    """Its options are left to `GameStarted`."""
    started = events[0]
    assert isinstance(started, GameStarted)
    pieces = (it for it in events if isinstance(it, PiecePlaced) and it.cause == 0)
    return Scenario(started.setup, tuple(pieces), {})


def is_built_in(events: Sequence[Event]) -> bool:
    """Whether a log's scenario is, to the last cell, the built-in one whose name it bears."""
    scenario = scenario_of(events)
    name = scenario.setup.scenario
    return bool(built_in(name)) and as_json(scenario) == as_json(load(name))


def as_json(scenario: Scenario) -> str:
    pieces = [asdict(piece) for piece in scenario.pieces]
    plain = {"setup": asdict(scenario.setup, recurse=False), "pieces": pieces}
    return json.dumps(plain, separators=(",", ":"), sort_keys=True)


def from_json(text: str) -> Scenario:
    plain = json.loads(text)
    pieces = tuple(PiecePlaced(**piece) for piece in plain["pieces"])
    return Scenario(setup_from(plain["setup"]), pieces, {})
