"""A log as a transcript. What was taken back is left out."""

import re
from collections.abc import Callable, Iterator, Sequence

from ...events.vocabulary import (
    CORRECTION,
    Adjudicated,
    ChitDrawn,
    Decided,
    DiceRolled,
    Disputed,
    Event,
    GameEnded,
    GameStarted,
    Noted,
    Ruling,
)
from ...kernel.packs.catalog import title_of
from ...projections import history
from ...projections.history import Entry
from ...projections.narrative import is_heading, sentence
from ...projections.sealed import refereed
from ..embedded import as_json, is_built_in, scenario_of
from .syntax import CORRECT


def transcript_of(events: Sequence[Event]) -> str:
    events = refereed(events)
    started = events[0]
    assert isinstance(started, GameStarted)
    claim_for = title_of(started.setup.game).rulebook.claim
    notes = [
        (seq, f"# {it.text if isinstance(it, Noted) else sentence(it)}")
        for seq, it in enumerate(events)
        if isinstance(it, Noted | Disputed | Adjudicated)
    ]
    actions = history.actions(history.live(events))
    lines = sorted([*notes, *(line for action in actions for line in _lines(action, claim_for))])
    body = [_one_line(text) if not text.startswith("\n") else text for _, text in lines]
    return "\n".join([*_header(started, events), "", *body]) + "\n"


def _header(started: GameStarted, events: Sequence[Event]) -> Iterator[str]:
    yield _one_line(f"scenario: {started.setup.scenario}")
    for key, choices in (("option", started.options), ("player", started.players)):
        yield from (_one_line(f"{key}: {it} = {value}") for it, value in choices.items())
    if not is_built_in(events):
        yield f"setup: {as_json(scenario_of(events))}"


def _lines(
    action: Sequence[Entry], claim_for: Callable[[Ruling], str]
) -> Iterator[tuple[int, str]]:
    """Each order with its dice on one line, keyed by where it stands in the log."""
    lines: dict[int, str] = {}
    claims: dict[int | None, str] = {}
    order = None
    for seq, event in action:
        match event:
            case Decided():
                order, lines[seq], claims[seq] = seq, f"{event.side}: {event.answer}", event.claim
            case DiceRolled() | ChitDrawn() if order is not None:
                lines[order] += f"; {_throw(event)}"
            case DiceRolled() | ChitDrawn():
                lines[seq] = f"{event.side}: {_throw(event)}"
            case Ruling() if is_heading(event):
                lines[seq] = f"\n## {_one_line(event.text)}"
            case Ruling() if event.kind == CORRECTION:
                lines[seq] = "; ".join(f"{CORRECT} {step.value}" for step in event.steps)
            case Ruling():
                claims[event.cause] = claims.get(event.cause) or claim_for(event)
            case GameEnded():
                lines[seq] = f"## {sentence(event)}"
    for seq, text in lines.items():
        yield seq, f"{text} = {claims[seq]}" if claims.get(seq) else text


def _throw(event: DiceRolled | ChitDrawn) -> str:
    if isinstance(event, ChitDrawn):
        return f"draw {event.chit}"
    return f"roll {' '.join(map(str, event.values))}"


def _one_line(text: str) -> str:
    """So that a note or a name cannot become an order, or make the file something not text."""
    return " ".join(re.sub("[\x00-\x1f\x7f-\x9f]", " ", text).split())
