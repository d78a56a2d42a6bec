"""Running a recorded action again with its recorded answers. Resuming and audit both do this."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ...events.vocabulary import Asked, ChitDrawn, Decided, DiceRolled, Event, Fact, Ruling
from ...projections.history import Entry
from ..rules.rulebook import Rulebook
from ..rules.rulings import Refused
from ..rules.table import Table
from .procedure import CHANCE_STEPS, Procedure


@frozen
class Rerun:
    procedure: Procedure
    events: list[Event]
    """What the rules produced. They are applied to the table."""
    refusal: Refused | None
    """Of a recorded answer. If there is one, the procedure is spent."""


class Difference(NamedTuple):
    """The first place where a record and its re-run part. None is the end of either."""

    recorded: Entry | None
    expected: Event | None


def rerun(rulebook: Rulebook[Any], table: Table, action: Sequence[Entry]) -> Rerun:
    """Run an action from the board before it, as far as its recorded inputs fit."""
    board, refusal = table.board, None
    board.events = action[0].seq
    procedure = Procedure(rulebook, table)
    for seq, event in action:
        if isinstance(event, Decided | DiceRolled | ChitDrawn):
            board.events = seq  # Remarks and undone play leave gaps, and causes must skip them.
            try:
                if not procedure.feed(event):
                    break
            except Refused as error:
                refusal = error
                break
    return Rerun(procedure, list(table.emitted), refusal)


def first_difference(
    action: Sequence[Entry], expected: Sequence[Event], *, working: bool
) -> Difference | None:
    """Compare answers, outcomes and facts, never prose. With `working`, also the figures."""
    recorded = (entry for entry in action if not _asks_for_chance(entry.event))
    for entry, event in zip_longest(recorded, expected):
        if entry is None or event is None:
            return Difference(entry, event)
        if entry.event != event and _gist(entry.event, working) != _gist(event, working):
            return Difference(entry, event)
    return None


def _asks_for_chance(event: Event) -> bool:
    return isinstance(event, Asked) and event.step in CHANCE_STEPS


def _gist(event: Event, working: bool) -> object:
    if isinstance(event, Ruling):
        figures = [(step.rule, step.value) for step in event.steps] if working else []
        return event.kind, event.subject, event.outcome, figures
    if isinstance(event, Fact) and not working:
        return evolve(event, cause=0)
    return event
