"""Running a recorded action again with its recorded answers. Resuming and audit both do this."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ...events.vocabulary import (
    Asked,
    ChitDrawn,
    Decided,
    Declared,
    DiceRolled,
    Event,
    Fact,
    PiecePlaced,
    Ruling,
)
from ...projections.board import Board
from ...projections.history import Entry, is_question, last_action
from ..packs.scenario import lay_table
from ..rules.chance import Consult
from ..rules.questions import Question
from ..rules.rulebook import Rulebook
from ..rules.rulings import Refused
from ..rules.table import Table
from .procedure import CHANCE_STEPS, Procedure

_FURTHEST_BACK = 5000


@frozen
class Rerun:
    procedure: Procedure
    events: list[Event]
    """What the rules produced. They are applied to the table."""
    refusal: Refused | None
    """Of a recorded answer. If there is one, the procedure is spent."""
    asked: dict[int, Question]
    """By the number of each recorded order, the question that it was given to."""


class Difference(NamedTuple):
    """The first place where a record and its re-run part. None is the end of either."""

    recorded: Entry | None
    expected: Event | None


def rerun(rulebook: Rulebook[Any], table: Table, action: Sequence[Entry]) -> Rerun:
    """Run an action from the board before it, as far as its recorded inputs fit."""
    board, refusal = table.board, None
    asked: dict[int, Question] = {}
    board.events = action[0].seq
    procedure = Procedure(rulebook, table)
    for seq, event in action:
        if isinstance(event, Declared) and _is_taken_on_trust(procedure, table, event):
            board.events = seq
            if not procedure.feed(event):
                break
        elif isinstance(event, Decided | DiceRolled | ChitDrawn):
            board.events = seq  # Remarks and undone play leave gaps, and causes must skip them.
            if isinstance(procedure.request, Question):
                asked[seq] = procedure.request
            try:
                if not procedure.feed(event):
                    break
            except Refused as error:
                refusal = error
                break
    return Rerun(procedure, list(table.emitted), refusal, asked)


def resume(rulebook: Rulebook[Any], table: Table, action: Sequence[Entry]) -> Procedure | None:
    """The procedure that waits at the end of an action, if today's rules run it the same."""
    events = table.board.events
    for _, event in reversed(action):
        table.revert(event)
    again = rerun(rulebook, table, action)
    fits = again.procedure.request and not again.refusal
    if fits and not first_difference(action, again.events, working=False):
        table.emitted, again.procedure.announced = [], True
    else:
        fits = False
        table.roll_back()
        for _, event in action:
            table.apply(event)
    table.board.events = events
    return again.procedure if fits else None


def last_sound_question(rulebook: Rulebook[Any], board: Board, line: Sequence[Entry]) -> int | None:
    """The latest question from which today's rules can go on."""
    table = lay_table(board.copy())
    for end in reversed(range(max(len(line) - _FURTHEST_BACK, 1), len(line))):
        seq, event = line[end]
        if is_question(event) and resume(rulebook, table, last_action(line[: end + 1])):
            return seq
        if isinstance(event, PiecePlaced):
            break
        table.revert(event)
    return None


def _is_taken_on_trust(procedure: Procedure, table: Table, event: Declared) -> bool:
    """Whether a declaration is an input. One that private work here has made is not."""
    return isinstance(procedure.request, Consult) and event.side in table.unseen


def first_difference(
    action: Sequence[Entry], expected: Sequence[Event], *, working: bool
) -> Difference | None:
    """Compare answers, outcomes and facts, never prose. With `working`, also the figures."""
    recorded = (entry for entry in action if not _asks_for_chance(entry.event))
    for entry, event in zip_longest(recorded, expected):
        if entry is None or event is None:
            return Difference(entry, event)
        if entry.event != event and gist(entry.event, working) != gist(event, working):
            return Difference(entry, event)
    return None


def _asks_for_chance(event: Event) -> bool:
    return isinstance(event, Asked) and event.step in CHANCE_STEPS


def gist(event: Event, working: bool) -> object:
    if isinstance(event, Ruling):
        figures = [(step.rule, step.value) for step in event.steps] if working else []
        return event.kind, event.subject, event.outcome, figures
    if isinstance(event, Fact) and not working:
        return evolve(event, cause=0)
    return event
