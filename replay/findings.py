"""What an audit reports, and how a difference between a record and its re-run is put in words."""

from collections.abc import Sequence

from attrs import frozen

from ..events.vocabulary import BREACH, Asked, Decided, Declared, Event, Fact, Ruling, Step
from ..kernel.engine.rerun import Difference, Rerun, gist
from ..kernel.rules.rulings import listed
from ..projections.history import Entry
from ..projections.narrative import sentence, shown

PLAYER = "player"
BLAME = {
    "vassal": "seen in the VASSAL log",
    "player": "a player's error",
    "revision": "a difference between rules revisions",
    "pack": "changed by the pack",
    "option": "changed by the option",
    "declaration": "what a side declared is not what its secrets give",
    "record": "the record does not follow from its own orders and dice",
}
"""Each cause of a finding, in words."""


@frozen(kw_only=True)
class Finding:
    kind: str
    """breach (it stood), refused (it could not), differs, undo or correction."""
    cause: str
    """player, or what else explains it: revision, pack, option, declaration or record."""
    seq: int | None = None
    line: int | None = None
    order: str = ""
    rule: str = ""
    message: str
    steps: tuple[Step, ...] = ()
    """The right working."""
    changed_result: bool | None = None
    """Whether the board came out differently for it, given the same dice. None if unknown."""
    effect: str = ""
    """That, in words."""
    verdict: str = ""
    """How a dispute about it was settled."""


def effect_of(action: Sequence[Entry], again: Rerun) -> tuple[bool | None, str]:
    """Compare what happened with what the same orders and dice give when played rightly."""
    if again.refusal:
        return True, "Played by the rules, that order could not have been given."
    recorded = [event for _, event in action]
    for before, after in zip(_results(recorded), _results(again.events), strict=False):
        if (before.kind, before.subject) != (after.kind, after.subject):
            break
        if before.outcome != after.outcome:
            return True, f"With the same dice, {after.outcome} was due and not {before.outcome}."
    if _facts(recorded) == _facts(again.events):
        return False, "With the same dice, the board comes out the same."
    if again.procedure.request and not isinstance(again.events[-1], Asked):
        return None, f"It turns on dice that were never rolled: {again.procedure.request.prompt}."
    return True, "With the same dice, the board comes out differently."


def _results(events: Sequence[Event]) -> list[Ruling]:
    return [it for it in events if isinstance(it, Ruling) and it.kind != BREACH]


def _facts(events: Sequence[Event]) -> list[object]:
    return [gist(it, working=False) for it in events if isinstance(it, Fact)]


def differs(action: Sequence[Entry], again: Rerun, difference: Difference, cause: str) -> Finding:
    if difference.recorded and isinstance(due := difference.expected, Declared):
        seq, said = difference.recorded
        if isinstance(said, Declared):
            message = f"Recorded: {sentence(said)}\nRe-judged: {sentence(due)}"
            blame = "declaration" if cause == "record" else cause
            return Finding(kind="differs", cause=blame, seq=seq, message=message)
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
    order = order_before(action, seq)
    changed, effect = effect_of(action, again)
    return Finding(
        kind="differs",
        cause=cause,
        seq=seq,
        line=(order and order.line) or None,
        order=order.answer if order else "",
        rule=rule or (steps[-1].rule if steps else ""),
        message=f"Recorded: {sentence(at_fault)}\nRe-judged: {now}",
        steps=steps,
        changed_result=changed,
        effect=effect,
    )


def _ruling_at(action: Sequence[Entry], entry: Entry) -> Entry:
    """The ruling that answers for an event: a fact's cause, or the next one to be made."""
    rulings = [it for it in action if isinstance(it.event, Ruling)]
    cause = entry.event.cause if isinstance(entry.event, Fact) else None
    candidates = [it for it in rulings if it.seq == cause or it.seq >= entry.seq]
    return (candidates or rulings[-1:] or [entry])[0]


def order_before(action: Sequence[Entry], seq: int) -> Decided | None:
    orders = (it for at, it in reversed(action) if at <= seq and isinstance(it, Decided))
    return next(orders, None)


def _changes(recorded: Ruling, expected: Ruling) -> list[Step]:
    if (recorded.kind, recorded.subject) != (expected.kind, expected.subject):
        return []
    return [step for step in expected.steps if step not in recorded.steps]
