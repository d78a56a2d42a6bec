"""Judging a recorded game again. Each action runs from its recorded state, so nothing cascades."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import evolve, frozen

from ..events.errors import Damage, UnusableInput
from ..events.vocabulary import (
    BREACH,
    Asked,
    Decided,
    Event,
    Fact,
    GameStarted,
    PiecePlaced,
    Rewound,
    Ruling,
    Step,
)
from ..kernel.engine.rerun import Difference, Rerun, first_difference, rerun
from ..kernel.packs.catalog import title_of
from ..kernel.packs.scenario import Scenario, choose_options, lay_table, overlay
from ..kernel.rules.rulings import listed
from ..projections import history
from ..projections.folding import fold
from ..projections.history import Entry
from ..projections.narrative import sentence, shown
from .vassal.imported import VASSAL, is_imported
from .verify import checked

PLAYER = "player"


@frozen(kw_only=True)
class Finding:
    kind: str
    """breach (it stood), refused (it could not), differs or undo."""
    cause: str
    """player, or what else explains it: revision, pack, option or record."""
    seq: int | None = None
    line: int | None = None
    order: str = ""
    rule: str = ""
    message: str
    steps: tuple[Step, ...] = ()
    """The right working."""


@frozen
class Report:
    rulings: int
    findings: tuple[Finding, ...]
    rules_enforced: bool = True


def audit(
    events: Sequence[Event],
    *,
    pack: Path | None = None,
    options: Mapping[str, str] | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> Report:
    """With `pack` or `options`, the findings are the rulings that those would change."""
    started = events[0]
    assert isinstance(started, GameStarted)
    fold(checked(events, started))
    if is_imported(started.setup):
        if pack or options:
            raise UnusableInput(
                "a game from VASSAL has no rulings for --pack or --option to change"
            )
        # Its only rulings are what the importer noticed.
        noticed = ((seq, it) for seq, it in enumerate(events) if isinstance(it, Ruling))
        found = (Finding(kind=it.kind, cause=VASSAL, seq=n, message=it.text) for n, it in noticed)
        return Report(0, tuple(found), rules_enforced=False)
    line = history.live(events)
    set_up, *actions = history.actions(line)
    rulebook = title_of(started.setup.game).rulebook
    scenario = scenario_of(events)
    if pack:
        scenario = overlay(scenario, pack)
    chosen = choose_options(rulebook, started.options, scenario.options, options or {})
    table = lay_table(
        fold([evolve(started, setup=scenario.setup, options=chosen), *scenario.pieces])
    )
    if len(set_up) != 1 + len(scenario.pieces) or not actions:
        raise Damage("the set-up holds something other than pieces, or no play follows it")

    same_rules = started.revision == rulebook.revision
    causes = {"pack": pack, "option": chosen != started.options, "revision": not same_rules}
    cause = next((name for name, applies in causes.items() if applies), "record")
    findings = list(_undo_findings(events))
    for action in actions:
        if table.board.ended:
            raise Damage(f"event {action[0].seq} comes after the end of the game")
        again = rerun(rulebook, table, action)
        difference = first_difference(action, again.events, working=same_rules)
        if not difference and again.procedure.request and action is not actions[-1]:
            difference = Difference(None, None)
        again.procedure.close()
        findings += _breaches(action, difference)
        if difference or again.refusal:
            findings.append(_differs(action, again, difference or Difference(None, None), cause))
            table.roll_back()
            for _, event in action:
                table.apply(event)
        table.emitted = []
        advance(len(action))
    rulings = sum(isinstance(event, Ruling) for _, event in line)
    return Report(rulings, tuple(sorted(findings, key=lambda it: it.seq or 0)))


def scenario_of(events: Sequence[Event]) -> Scenario:
    """The scenario that a log embeds. Its options are left to `GameStarted`."""
    started = events[0]
    assert isinstance(started, GameStarted)
    pieces = (it for it in events if isinstance(it, PiecePlaced) and it.cause == 0)
    return Scenario(started.setup, tuple(pieces), {})


def _undo_findings(events: Sequence[Event]) -> Iterator[Finding]:
    line: list[Entry] = []
    for seq, event in enumerate(events):
        taken_back = history.extend(line, seq, event)
        if isinstance(event, Rewound):
            facts = tuple(it for _, it in taken_back if isinstance(it, Fact))
            if facts != event.undone or not line or not isinstance(line[-1].event, Asked):
                raise Damage(f"event {seq} does not take back what followed a question")
            if not event.consent and (reason := history.needs_consent(taken_back, event.side)):
                message = f"{event.side} took an order back without consent, though {reason}"
                yield Finding(kind="undo", cause=PLAYER, seq=seq, message=message)


def _breaches(action: Sequence[Entry], difference: Difference | None) -> Iterator[Finding]:
    """Those on record that the re-run confirms."""
    for entry in action:
        if difference and entry is difference.recorded:
            return
        ruling = entry.event
        if isinstance(ruling, Ruling) and ruling.kind == BREACH:
            order = _order_before(action, ruling.cause or entry.seq)
            yield Finding(
                kind="breach",
                cause=PLAYER,
                seq=entry.seq,
                line=(order and order.line) or None,
                order=ruling.subject,
                rule=ruling.outcome,
                message=ruling.text,
                steps=ruling.steps,
            )


def _differs(action: Sequence[Entry], again: Rerun, difference: Difference, cause: str) -> Finding:
    seq, recorded = _ruling_at(action, difference.recorded or action[-1])
    rulings = [it for it in again.events if isinstance(it, Ruling)]
    expected = difference.expected if isinstance(difference.expected, Ruling) else None
    if isinstance(recorded, Ruling) and not expected:
        key = recorded.kind, recorded.subject
        expected = next((it for it in rulings if (it.kind, it.subject) == key), None)
    rule, steps = "", expected.steps if expected else ()
    if again.refusal:
        rule, steps = again.refusal.rule, again.refusal.steps
        now = f"it is refused, as {again.refusal.reason}."
    elif expected and isinstance(recorded, Ruling) and (changes := _changes(recorded, expected)):
        rule = changes[0].rule
        figures = listed([f"{it.what} is {shown(it.value)}" for it in changes[:3]])
        now = f"{sentence(expected)} ({figures})"
    elif difference.expected:
        now = sentence(difference.expected)
    elif request := again.procedure.request:
        now = f"the rules go on differently: {request.prompt}."
    else:
        now = "the action ends before that."
    at_fault = difference.recorded.event if difference.recorded and not rule else recorded
    order = _order_before(action, seq)
    return Finding(
        kind="differs",
        cause=cause,
        seq=seq,
        line=(order and order.line) or None,
        order=order.answer if order else "",
        rule=rule or (steps[-1].rule if steps else ""),
        message=f"Recorded: {sentence(at_fault)}\nRe-judged: {now}",
        steps=steps,
    )


def _ruling_at(action: Sequence[Entry], entry: Entry) -> Entry:
    """The ruling that answers for an event: a fact's cause, or the next one to be made."""
    rulings = [it for it in action if isinstance(it.event, Ruling)]
    cause = entry.event.cause if isinstance(entry.event, Fact) else None
    candidates = [it for it in rulings if it.seq == cause or it.seq >= entry.seq]
    return (candidates or rulings[-1:] or [entry])[0]


def _order_before(action: Sequence[Entry], seq: int) -> Decided | None:
    orders = (it for at, it in reversed(action) if at <= seq and isinstance(it, Decided))
    return next(orders, None)


def _changes(recorded: Ruling, expected: Ruling) -> list[Step]:
    if (recorded.kind, recorded.subject) != (expected.kind, expected.subject):
        return []
    return [step for step in expected.steps if step not in recorded.steps]
