"""Judging a recorded game again. Each action runs from its recorded state, so nothing cascades."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from ..events import vocabulary as v
from ..events.errors import Damage, UnusableInput
from ..events.vocabulary import BREACH, CORRECTION, Event, Ruling
from ..kernel.engine.dice import MAIL
from ..kernel.engine.rerun import Difference, first_difference, rerun
from ..kernel.engine.settling import is_between_actions
from ..kernel.packs.catalog import title_of
from ..kernel.packs.scenario import choose_options, lay_table, overlay
from ..kernel.rules.rulebook import Rulebook
from ..kernel.rules.table import Table
from ..projections import history, sealed
from ..projections.disputes import disputes_in
from ..projections.folding import fold
from ..projections.history import Entry
from ..projections.narrative import sentence
from .embedded import scenario_of
from .findings import PLAYER, Finding, differs, effect_of, order_before
from .vassal.imported import VASSAL, is_imported
from .verify import checked


@frozen
class Report:
    rulings: int
    findings: tuple[Finding, ...]
    rules_enforced: bool = True
    sealed: tuple[str, ...] = ()
    """The sides with secrets still sealed. What they declared from those is taken on trust."""


def audit(
    events: Sequence[Event],
    *,
    pack: Path | None = None,
    options: Mapping[str, str] | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> Report:
    """With `pack` or `options`, the findings are the rulings that those would change."""
    started = events[0]
    assert isinstance(started, v.GameStarted)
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
    merged = sealed.merge(events, sealed.openings_in(events)) if started.dice == MAIL else None
    whole = merged.events if merged else events
    if len(whole) > len(events):
        fold(checked(whole, started))
    judge = _Judge(whole, pack, options or {}, merged)
    findings = list(judge.findings(advance))
    if merged:  # A finding among secret events is given the next shared event's number.
        findings = [evolve(it, seq=bisect_left(merged.places, it.seq or 0)) for it in findings]
    findings = sorted((*findings, *_undo_findings(events)), key=lambda it: it.seq or 0)
    shut = tuple(merged.known_until) if merged else ()
    return Report(judge.rulings, tuple(_with_verdicts(findings, events)), sealed=shut)


class _Judge:
    def __init__(
        self,
        events: Sequence[Event],
        pack: Path | None,
        options: Mapping[str, str],
        merged: sealed.Merged | None,
    ) -> None:
        started = events[0]
        assert isinstance(started, v.GameStarted)
        line = history.live(events)
        self.rulings = sum(isinstance(event, Ruling) for _, event in line)
        set_up, *self._actions = history.actions(line)
        self._events = events
        self._rulebook: Rulebook[Any] = title_of(started.setup.game).rulebook
        scenario = overlay(scenario_of(events), pack) if pack else scenario_of(events)
        chosen = choose_options(self._rulebook, started.options, scenario.options, options)
        opening = evolve(started, setup=scenario.setup, options=chosen)
        self._table: Table = lay_table(fold([opening, *scenario.pieces]))
        if len(set_up) != 1 + len(scenario.pieces) or not self._actions:
            raise Damage("the set-up holds something other than pieces, or no play follows it")
        self._cause = "pack" if pack else "option" if chosen != started.options else ""
        changes = ((n, it.after) for n, it in enumerate(events) if isinstance(it, v.RulesChanged))
        self._revisions = [(0, started.revision), *changes]
        self._known_until = (
            {side: merged.places[seq] for side, seq in merged.known_until.items()} if merged else {}
        )

    def findings(self, advance: Callable[[int], None]) -> Iterator[Finding]:
        for action, following in zip(self._actions, [*self._actions[1:], ()], strict=True):
            if self._table.board.ended:
                raise Damage(f"event {action[0].seq} comes after the end of the game")
            if _is_correction(action):
                yield from self._correction(action)
            else:
                cut_short = _is_correction(following) and is_between_actions(action)
                yield from self._judge(action, may_wait=not following or cut_short)
            advance(len(action))

    def _judge(self, action: Sequence[Entry], *, may_wait: bool) -> Iterator[Finding]:
        table, first, last = self._table, action[0].seq, action[-1].seq
        table.unseen = frozenset(side for side, end in self._known_until.items() if last >= end)
        if table.unseen:  # An action whose secrets are open only in part is taken on trust whole.
            action = [it for it in action if self._secret_of(it.event) not in table.unseen]
        revision = next(it for seq, it in reversed(self._revisions) if seq <= first)
        same_rules = revision == self._rulebook.revision
        breaches = [it for it in action if _is_ruling(it.event, BREACH)]
        effects = {it.seq: self._effect(action, it) for it in breaches}
        again = rerun(self._rulebook, table, action)
        difference = first_difference(action, again.events, working=same_rules)
        if not difference and again.procedure.request and not may_wait:
            difference = Difference(None, None)
        parting = difference.recorded.seq if difference and difference.recorded else last + 1
        yield from (_breach(action, it, *effects[it.seq]) for it in breaches if it.seq < parting)
        if difference or again.refusal:
            cause = self._cause or ("record" if same_rules else "revision")
            yield differs(action, again, difference or Difference(None, None), cause)
            table.roll_back()
            for _, event in action:
                table.apply(event)
        again.procedure.close()
        table.emitted = []

    def _secret_of(self, event: Event) -> str:
        if isinstance(event, v.TraitChanged):
            is_secret = self._table.setup.traits[event.trait].role == "secret"
            return self._table.owner(event.subject) if is_secret else ""
        return getattr(event, "secret", "")

    def _effect(self, action: Sequence[Entry], breach: Entry) -> tuple[bool | None, str]:
        """Play the action again with the order behind a breach held to the rules."""
        assert isinstance(breach.event, Ruling)
        order = order_before(action, breach.event.cause or breach.seq)
        strictly = [
            Entry(seq, evolve(order, stands=False, claim="") if order and it is order else it)
            for seq, it in action
        ]
        again = rerun(self._rulebook, self._table, strictly)
        effect = effect_of(action, again)
        again.procedure.close()
        self._table.roll_back()
        return effect

    def _correction(self, action: Sequence[Entry]) -> Iterator[Finding]:
        (seq, ruling), board = action[0], self._table.board
        assert isinstance(ruling, Ruling)
        verdict = self._events[seq - 1]
        made = tuple(step.value for step in ruling.steps)
        if not isinstance(verdict, v.Adjudicated) or len(verdict.corrections) != len(made):
            message = f"the board was changed by hand, and no dispute called for it. {ruling.text}"
            yield Finding(kind=CORRECTION, cause=PLAYER, seq=seq, message=message)
        self._table = lay_table(fold((event for _, event in action), board))


def _is_ruling(event: Event, kind: str) -> bool:
    return isinstance(event, Ruling) and event.kind == kind


def _is_correction(action: Sequence[Entry]) -> bool:
    return bool(action) and _is_ruling(action[0].event, CORRECTION)


def _breach(action: Sequence[Entry], entry: Entry, changed: bool | None, effect: str) -> Finding:
    ruling = entry.event
    assert isinstance(ruling, Ruling)
    order = order_before(action, ruling.cause or entry.seq)
    return Finding(
        kind="breach",
        cause=PLAYER,
        seq=entry.seq,
        line=(order and order.line) or None,
        order=ruling.subject,
        rule=ruling.outcome,
        message=ruling.text,
        steps=ruling.steps,
        changed_result=changed,
        effect=effect,
    )


def _undo_findings(events: Sequence[Event]) -> Iterator[Finding]:
    line: list[Entry] = []
    for seq, event in enumerate(events):
        taken_back = history.extend(line, seq, event)
        if isinstance(event, v.Rewound):
            due = evolve(event, **history.undoing(taken_back, dice_kept=event.dice_kept))
            if due != event or not line or not isinstance(line[-1].event, v.Asked):
                raise Damage(f"event {seq} does not take back what followed a question")
            if not event.consent and (reason := history.needs_consent(taken_back, event.side)):
                message = f"{event.side} took an order back without consent, though {reason}"
                yield Finding(kind="undo", cause=PLAYER, seq=seq, message=message)


def _with_verdicts(findings: Sequence[Finding], events: Sequence[Event]) -> Iterator[Finding]:
    verdicts = {it.disputed.about: it.verdict for it in disputes_in(events) if it.verdict}
    for finding in findings:
        verdict = verdicts.get(finding.seq or 0)
        yield evolve(finding, verdict=sentence(verdict)) if verdict else finding
