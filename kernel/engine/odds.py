"""Exact chances: the real resolver, run once for every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from attrs import frozen

from ...events.errors import UnusableInput
from ...events.setup import Scalar
from ...events.vocabulary import Decided, Ruling, Step
from ...projections.board import Board
from ...projections.folding import revert
from ...projections.history import Entry
from ..packs.scenario import lay_table
from ..rules.chance import Draw, Odds, Roll
from ..rules.parsing import words_of
from ..rules.questions import Question
from ..rules.rulebook import Rulebook
from ..rules.rulings import Impossible, Refused, listed
from ..rules.table import Table
from .procedure import Procedure
from .rerun import rerun

MAX_RUNS = 200_000
_Throw = tuple[int, ...] | str


def quote(
    rulebook: Rulebook[Any],
    board: Board,
    action: Sequence[Entry],
    order: str,
    *,
    most_runs: int = MAX_RUNS,
) -> Odds:
    """The chances of `order` as the answer to the question on which `action` waits."""
    board = board.copy()
    if rulebook.quote:
        with (table := lay_table(board.copy())).refereed():
            if odds := rulebook.quote(table, order):
                return odds
    for _, event in reversed(action):
        revert(board, event)
    table = lay_table(board)
    table.unseen -= {it.secret for _, it in action if isinstance(it, Decided)}
    try:
        return _Search(rulebook, table, action, order, most_runs, table.by_mail).odds()
    except Refused:
        table.roll_back()
        for _, event in action:
            table.apply(event)
        with table.refereed():
            if (assumption := rulebook.suppose(table, order)) is None:
                raise
    table.emitted, table.by_mail = [], False
    return _Search(rulebook, table, (), order, most_runs).odds(assumption)


@frozen
class _Search:
    rulebook: Rulebook[Any]
    table: Table
    action: Sequence[Entry]
    order: str
    most_runs: int
    by_mail: bool = False

    def odds(self, *assumed: str) -> Odds:
        assumptions = dict.fromkeys(assumed)
        chances: defaultdict[str, Fraction] = defaultdict(Fraction)
        rulings: list[Ruling] = []
        paths: list[tuple[tuple[_Throw, ...], Fraction]] = [((), Fraction(1))]
        joined: dict[Hashable, tuple[tuple[_Throw, ...], Roll, Fraction]] = {}
        for run in range(1, self.most_runs + 1):
            throws, chance = paths.pop()
            match self._run(throws, assumptions):
                case Ruling() as ruling:
                    chances[ruling.outcome] += chance
                    rulings.append(ruling)
                case Roll() as roll if roll.juncture in joined:
                    first, _, so_far = joined[roll.juncture]
                    joined[roll.juncture] = first, roll, so_far + chance
                    # Its working may differ, so it is played out once for that.
                    ending = self._run(throws, assumptions, to_the_end=True)
                    assert isinstance(ending, Ruling)
                    rulings.append(ending)
                case Roll() as roll if roll.juncture is not None:
                    joined[roll.juncture] = throws, roll, chance
                case request:
                    paths += _onward(throws, request, chance)
            if joined and not paths:  # The earliest first, so that later ones gather their ways.
                paths += _onward(*joined.pop(next(iter(joined))))
            if not paths:
                return Odds(
                    dict(chances),
                    tuple(_merged_steps(rulings)),
                    tuple(assumptions),
                    tuple(dict.fromkeys(it for ruling in rulings for it in ruling.readings)),
                    tuple(sorted({it for ruling in rulings for it in ruling.stand_ins})),
                )
            if run + len(paths) > self.most_runs:  # Each path takes a run at least.
                break
        raise UnusableInput(f"the dice of this order can fall in more than {self.most_runs:,} ways")

    def _run(
        self, throws: Sequence[_Throw], assumptions: dict[str, None], *, to_the_end: bool = False
    ) -> Ruling | Roll | Draw:
        """Play the order with these throws, up to its ruling or the next throw that it needs."""
        table = self.table
        table.roll_back()
        table.by_mail = self.by_mail
        if self.action:
            procedure = rerun(self.rulebook, table, self.action).procedure
        else:
            procedure = Procedure(self.rulebook, table)
        table.by_mail = False  # From here on, nobody is waited for.
        asked, verb, start = procedure.request, words_of(self.order)[0], len(table.emitted)
        if not isinstance(asked, Question) or not (form := asked.form(verb)):
            raise procedure.out_of_step(verb)
        if not form.settled_by:
            raise Impossible(form.rule, f"`{verb}` has no odds: no die decides it")
        procedure.decide(self.order)
        if table.unseen and any(it.is_secret for it in self.rulebook.traits):
            assumptions["any secret that is sealed has its opening value"] = None
        left = list(reversed(throws))
        while True:
            for event in table.emitted[start:]:
                if isinstance(event, Ruling) and event.kind == form.settled_by:
                    return event
            start = len(table.emitted)
            match procedure.request:
                case None:
                    raise AssertionError(f"{self.order} ended without its {form.settled_by} ruling")
                case Question() as question:
                    answer = question.forced or question.default or next(question.examples())
                    if not question.forced:
                        assumptions[f"{question.side} answers `{answer}`: {question.prompt}"] = None
                    procedure.decide(answer)
                case Roll() | Draw() as request if not left:
                    if not to_the_end:
                        return request
                    left.append(next(_ways(request))[0])
                case _:
                    way = left.pop()
                    if isinstance(way, str):
                        procedure.draw(way, "odds")
                    else:
                        procedure.roll(way, "odds")


def _onward(
    throws: tuple[_Throw, ...], request: Roll | Draw, chance: Fraction
) -> list[tuple[tuple[_Throw, ...], Fraction]]:
    """The paths that go on from a throw, the first of them last."""
    return [((*throws, way), chance * part) for way, part in _ways(request)][::-1]


def _ways(request: Roll | Draw) -> Iterator[tuple[_Throw, Fraction]]:
    if isinstance(request, Draw):
        for chit in request.contents:
            yield chit, Fraction(1, len(request.contents))
        return
    throws = list(product(request.values, repeat=request.dice))
    alike = request.alike or throws
    for entry, ways in Counter(alike).items():
        yield throws[alike.index(entry)], Fraction(ways, len(throws))


def _merged_steps(rulings: Sequence[Ruling]) -> Iterator[Step]:
    """The fullest working, each step with every value that it takes."""
    values: defaultdict[tuple[str, str], dict[Scalar, None]] = defaultdict(dict)
    for ruling in rulings:
        for rule, what, value in ruling.steps:
            values[rule, what][value] = None
    for rule, what, _ in max((ruling.steps for ruling in rulings), key=len):
        taken = list(values[rule, what])
        yield Step(rule, what, taken[0] if len(taken) == 1 else listed([*map(str, taken)], "or"))
