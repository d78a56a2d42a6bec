"""The odds that past orders had. They are never stored, so today's rules are asked for them."""

from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import chain
from typing import Any

import structlog
from attrs import frozen

from ..events.vocabulary import (
    BREACH,
    ChitDrawn,
    Decided,
    Declared,
    DiceRolled,
    Event,
    GameStarted,
    Rewound,
    RulesChanged,
    Ruling,
)
from ..kernel.engine.odds import quote
from ..kernel.engine.rerun import first_difference, rerun
from ..kernel.packs.catalog import titles
from ..kernel.packs.scenario import lay_table
from ..kernel.rules.questions import Question
from ..kernel.rules.rulebook import Rulebook
from ..kernel.rules.table import Table
from ..projections import folding, history
from ..projections.board import Board
from ..projections.history import Entry

log = structlog.get_logger()

_MOST_RUNS = 1000
"""About a second's work. An order whose dice fall in more ways is left to the `odds` command."""
_REMEMBERED = 64
"""How many actions are kept in case of an undo. One that goes further back costs one's odds."""


@frozen
class PastOdds:
    order_seq: int
    ruling_seq: int
    side: str
    kind: str
    """Of the ruling that settled the order."""
    result: str
    """That ruling's outcome."""
    outcomes: Mapping[str, Fraction]
    """As `odds` would have quoted them just before the order."""
    assumptions: tuple[str, ...]
    as_assumed: bool
    """Whether chance alone decided it: no answer in between departed from the default."""
    revision: int
    """Of the rules that worked these odds out."""


def past_odds(
    events: Iterable[Event],
    kinds: Container[str] | None = None,
    *,
    since: int = 0,
    most_runs: int = _MOST_RUNS,
) -> Iterator[PastOdds]:
    """The odds of each order that a ruling settled, in the order of those rulings.

    `kinds` keeps to some kinds of ruling, and `since` to those from that event on. Orders that
    were later taken back are included. Left out are those that broke a rule, that today's rules
    would settle differently, that turned on a sealed secret or whose dice fall in too many ways,
    and all of a game that is not built in. This takes one pass, in flat memory.

    For a side, give `seen_by(side, events)`. The numbers are then that view's, and the odds
    cannot leak a secret that they never read: what the side could not work out is left out.
    """
    entries, board = map(Entry._make, enumerate(events)), Board()
    for first in entries:
        if history.opens_action(first):
            break
        folding.apply(board, first.event)
        if not board.started or board.started.setup.game not in titles():
            return
    else:
        return
    table = None
    with _trying_to("set this game up", first.seq):
        table = lay_table(board)
    if table and board.started:
        yield from _Review(board.started, table, kinds, since, most_runs).run(
            chain([first], entries)
        )


@frozen
class _Settled:
    """An order and its ruling, by their places in an action."""

    order: int
    ruling: int
    as_assumed: bool


class _Review:
    """Keeps one table in step with the record, an action at a time."""

    def __init__(
        self,
        started: GameStarted,
        table: Table,
        kinds: Container[str] | None,
        since: int,
        most_runs: int,
    ) -> None:
        self._rulebook: Rulebook[Any] = titles()[started.setup.game].rulebook
        self._revision = started.revision
        self._table = table
        self._kinds = kinds
        self._most_runs = most_runs
        self._recent: deque[list[Entry]] = deque(maxlen=_REMEMBERED)
        self._told = since - 1
        """The last event reviewed. An undo brings the start of its action round again."""

    def run(self, entries: Iterable[Entry]) -> Iterator[PastOdds]:
        action: list[Entry] = []
        for entry in entries:
            if isinstance(entry.event, Rewound):
                yield from self._review(action)
                action = self._rewind(entry.event)
                continue
            if isinstance(entry.event, RulesChanged):
                self._revision = entry.event.after
            if history.opens_action(entry):
                yield from self._review(action)
                action = []
            history.extend(action, *entry)
        yield from self._review(action)

    def _rewind(self, rewound: Rewound) -> list[Entry]:
        """Take the table back to the start of the action that resumes, and return that."""
        recent = self._recent
        while recent and recent[-1][0].seq > rewound.to:
            recent.pop()
        resumed = [it for it in recent.pop() if it.seq <= rewound.to] if recent else []
        for event in reversed([*(it.event for it in resumed), *rewound.undone]):
            self._table.revert(event)
        return resumed

    def _review(self, action: list[Entry]) -> list[PastOdds]:
        """Quote an action's orders, and leave the table at its end."""
        if not action:
            return []
        settled = {it.order: it for it in self._settled(action)} if self._may_settle(action) else {}
        found = []
        for index, (seq, event) in enumerate(action):
            self._table.board.events = seq
            if index in settled and (odds := self._odds(action, settled[index])):
                found.append(odds)
            self._table.apply(event)
        self._recent.append(action)
        self._told = max(self._told, action[-1].seq)
        return sorted(found, key=lambda it: it.ruling_seq)

    def _may_settle(self, action: Sequence[Entry]) -> bool:
        return history.opens_action(action[0]) and any(map(self._is_wanted, action))

    def _is_wanted(self, entry: Entry) -> bool:
        seq, event = entry
        if not isinstance(event, Ruling) or seq <= self._told:
            return False
        return self._kinds is None or event.kind in self._kinds

    def _settled(self, action: Sequence[Entry]) -> Iterator[_Settled]:
        asked, agreed = self._run_again(action)
        orders = [
            (index, event, asked[seq])
            for index, (seq, event) in enumerate(action[:agreed])
            if isinstance(event, Decided) and seq in asked
        ]
        choices = [at for at, it, to in orders if it.answer != (to.forced or to.default)]
        for start, order, question in orders:
            form = question.form(order.answer.partition(" ")[0])
            if not form or not form.settled_by:
                continue
            for end in range(start + 1, agreed):
                ruling = action[end].event
                if isinstance(ruling, Ruling) and ruling.kind in (form.settled_by, BREACH):
                    if ruling.kind != BREACH and self._is_wanted(action[end]):
                        yield _Settled(start, end, not any(start < it < end for it in choices))
                    break

    def _run_again(self, action: Sequence[Entry]) -> tuple[Mapping[int, Question], int]:
        """The question that each order answered, and how far today's rules agree."""
        asked: Mapping[int, Question] = {}
        with _trying_to("run this action", action[0].seq):
            again = rerun(self._rulebook, self._table, action)
            again.procedure.close()
            asked = again.asked
        same_rules = self._revision == self._rulebook.revision
        difference = first_difference(action, self._table.emitted, working=same_rules)
        self._table.roll_back()
        parting = difference.recorded if difference else None
        return asked, action.index(parting) if parting else len(action)

    def _odds(self, action: Sequence[Entry], settled: _Settled) -> PastOdds | None:
        (order_seq, order), (ruling_seq, ruling) = action[settled.order], action[settled.ruling]
        assert isinstance(order, Decided) and isinstance(ruling, Ruling)
        outcomes: Mapping[str, Fraction] = {ruling.outcome: Fraction(1)}
        assumptions: tuple[str, ...] = ()
        between = action[settled.order + 1 : settled.ruling]
        if self._table.unseen and any(isinstance(it.event, Declared) for it in between):
            return None
        if any(isinstance(it.event, Decided | DiceRolled | ChitDrawn) for it in between):
            odds, before = None, action[: settled.order]
            with _trying_to("quote this order", order_seq):
                odds = quote(
                    self._rulebook,
                    self._table.board,
                    before,
                    order.answer,
                    most_runs=self._most_runs,
                )
            if odds is None:
                return None
            outcomes, assumptions = odds.outcomes, odds.assumptions
        what = order_seq, ruling_seq, order.side, ruling.kind, ruling.outcome
        return PastOdds(*what, outcomes, assumptions, settled.as_assumed, self._rulebook.revision)


@contextmanager
def _trying_to(task: str, seq: int) -> Iterator[None]:
    """A view, an import or an old log may hold a position that today's rules cannot run."""
    try:
        yield
    except Exception:
        if structlog.is_configured():  # Otherwise it would print into a Python caller's output.
            log.debug(f"today's rules cannot {task}", seq=seq, exc_info=True)
