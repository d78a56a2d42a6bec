"""Events in plain words."""

from typing import assert_never

from ..events import vocabulary as v
from ..events.setup import Scalar
from ..events.vocabulary import BREACH, Event

PHASE = "phase"
"""The kind of ruling that opens a new part of the sequence of play."""


def is_detail(event: Event) -> bool:
    """Whether the story can do without it, because a ruling tells the same."""
    return isinstance(event, v.Asked | v.PiecePlaced | v.PieceMoved | v.TraitChanged | v.GameEnded)


def is_heading(event: Event) -> bool:
    return isinstance(event, v.Ruling) and event.kind == PHASE


def sentence(event: Event) -> str:
    match event:
        case v.GameStarted(setup=setup):
            options = ", ".join(f"{name}={value}" for name, value in event.options.items())
            name = f" ({setup.scenario})" * (setup.scenario != setup.title)
            chosen = f" and {options}" if options else ""
            return f"{setup.title}{name} begins, with {event.dice} dice{chosen}."
        case v.Asked():
            return f"The game waits for {event.side}: {f'{event.step} {event.subject}'.strip()}."
        case v.Decided():
            claim = f" = {event.claim}" if event.claim else ""
            return f"{event.side}: {event.answer}{claim}{' (no choice)' * event.forced}"
        case v.DiceRolled():
            dice = " and ".join(map(str, event.values))
            again = "" if event.replaces is None else f", in place of event {event.replaces}"
            purpose = f"{event.purpose} {event.subject}".strip()
            return f"{event.side} rolls {dice} for {purpose}{again}."
        case v.ChitDrawn():
            return f"{event.side} draws {event.chit} from the {event.size} in {event.cup}."
        case v.Ruling() if event.kind == BREACH:
            return f"Breach of rule {event.outcome}, which the players let stand: {event.text}."
        case v.Ruling():
            return event.text
        case v.GameEnded():
            return f"The game ends. {f'Winner: {event.winner}' if event.winner else 'A draw'}."
        case v.PiecePlaced():
            return f"{event.piece} ({event.name}, {event.side}) starts in {event.place}."
        case v.PieceMoved():
            via = f" by way of {' '.join(event.via)}" if event.via else ""
            return f"{event.piece} goes from {event.before} to {event.after}{via}."
        case v.TraitChanged():
            return _change(event)
        case v.Sealed():
            return f"{event.side} seals {event.subject}{f': {event.value}' if event.value else ''}."
        case v.Opened():
            return f"{event.side} reveals {event.subject}: {event.value}."
        case v.Noted():
            return f"Note{f' by {event.author}' if event.author else ''}: {event.text}"
        case v.Disputed():
            return f"{event.side} disputes event {event.about}: {event.objection}"
        case v.Adjudicated():
            return (
                f"Dispute {event.dispute}, settled by {event.by}: {event.verdict}. {event.reason}"
            )
        case v.Rewound():
            consent = ", with the opponent's consent" * event.consent
            return f"{event.side} takes back everything after event {event.to}{consent}."
        case v.RulesChanged():
            return f"The rules go from revision {event.before} to {event.after}: {event.reason}"
        case _:
            assert_never(event)


def shown(value: Scalar) -> str:
    """A step's or a trait's value, as a person would write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _change(event: v.TraitChanged) -> str:
    what = f"{event.subject or 'Track'}: {event.trait.replace('_', ' ')}"
    if event.after is None:
        return f"{what} is no longer {'set' if event.before is True else shown(event.before)}."
    if event.after is True:
        return f"{what}."
    was = "" if event.before is None else f", not {shown(event.before)}"
    return f"{what} is now {shown(event.after)}{was}."
