"""The events that a game starts from: a scenario's, or those of another game so far."""

import secrets
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from attrs import evolve

from ...events import codec
from ...events import vocabulary as v
from ...events.errors import UnusableInput
from ...events.vocabulary import Event
from ...projections.sealed import refereed
from ..packs.catalog import title_of
from ..packs.scenario import Scenario, choose_options, load
from .dice import MAIL, SEEDED, choose_source


def opening(
    scenario: str | Path | Scenario,
    dice: str | None,
    seed: int | None,
    options: Mapping[str, str],
    players: Mapping[str, str],
) -> list[Event]:
    """A seeded game's id follows from its start, so that the same seed writes the same bytes."""
    dice, seed = choose_source(dice, seed)
    scenario = scenario if isinstance(scenario, Scenario) else load(scenario)
    rulebook = title_of(scenario.setup.game).rulebook
    chosen = choose_options(rulebook, scenario.options, options)
    seats = dict(sorted(players.items()))
    started = v.GameStarted("", scenario.setup, rulebook.revision, chosen, dice, seed, seats)
    origin = codec.encode([started, *scenario.pieces]) if dice == SEEDED else None
    return [evolve(started, game_id=_game_id(origin)), *scenario.pieces]


def what_if(
    events: Sequence[Event], dice: str | None, seed: int | None, parent: str, end: int | None
) -> list[Event]:
    """A game up to event `end`, under an id and dice of its own."""
    dice, seed = choose_source(dice, seed)
    started, *rest = refereed(events, end)
    assert isinstance(started, v.GameStarted)
    if dice == MAIL:
        raise UnusableInput("a what-if is played on one machine, so it cannot have mail dice")
    origin = f"{started.game_id} {parent} {len(rest)} {seed}".encode() if dice == SEEDED else None
    fresh = evolve(started, game_id=_game_id(origin), dice=dice, seed=seed, parent=parent)
    return [evolve(fresh, inherited=1 + len(rest)), *rest]


def _game_id(origin: bytes | None) -> str:
    return sha256(origin or secrets.token_bytes()).hexdigest()[:16]
