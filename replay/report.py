"""An audit as one page that a judge can hand to both players."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from attrs import frozen

from ..events.errors import HexledgerError
from ..events.vocabulary import (
    CORRECTION,
    Decided,
    DiceRolled,
    Event,
    GameStarted,
    Ruling,
    Step,
)
from ..kernel.engine.game import Game
from ..projections import causes, history
from ..projections.disputes import Dispute, disputes_in
from ..projections.history import Entry
from ..projections.narrative import sentence
from ..projections.timeline import Timeline
from ..projections.views import masked
from .audit import Report
from .findings import BLAME, Finding
from .page.illustrator import Illustrator
from .page.marks import places_of
from .page.plain import document, element, table
from .page.position import position_svg, small_print
from .page.reel import odds_record, steps_record
from .verify import Verdict

MOST_PICTURES = 40
_CHANGED = {True: "It changed the result. ", False: "It did not change the result. ", None: ""}


@frozen
class Line:
    """One of the four verdicts. `mark` is good, bad or open."""

    question: str
    mark: str
    answer: str
    detail: str


def damaged_page(name: str, damage: str) -> str:
    unknown = (Line(it, "open", "Not checked", "") for it in ("Dice", "Rules", "Secrets"))
    return document(f"Audit: {name}", _verdicts([Line("File", "bad", "Damaged", damage), *unknown]))


def report_page(events: Sequence[Event], verdict: Verdict | None, report: Report) -> str:
    """A transcript has no `verdict`."""
    started = events[0]
    assert isinstance(started, GameStarted)
    case = _Case(events, started)
    lines = _file(verdict), _dice(verdict), _rules(report), case.secrets(report)
    disputes = disputes_in(events)
    body = [
        *_verdicts(lines),
        *["<h2>Findings</h2>"] * bool(report.findings),
        *map(case.finding, report.findings),
        *["<h2>Disputes</h2>"] * bool(disputes),
        *map(case.dispute, disputes),
        f"<p>{element('small', small_print(started.setup))}</p>",
    ]
    return document(f"Audit: {started.setup.title}", body)


def _file(verdict: Verdict | None) -> Line:
    if verdict is None:
        return Line("File", "open", "A transcript", "It was typed in, so nothing protects it.")
    if verdict.problems:
        return Line("File", "bad", "Cut short", ". ".join(verdict.problems))
    whose = "A chain does not show who wrote it, or that its end is there: compare the head."
    if mail := verdict.mail:
        whose = (
            f"Its {mail.signatures} signatures are good; {mail.unsigned} events follow the last."
        )
    return Line(
        "File", "good", "Intact", f"{verdict.events:,} events, head {verdict.head}. {whose}"
    )


def _dice(verdict: Verdict | None) -> Line:
    if verdict is None:
        return Line("Dice", "open", "Only trusted", "They are as the players wrote them down.")
    told = f"{verdict.throws} rolls and draws with {verdict.dice} dice, {verdict.dice_worth}."
    if verdict.mail:
        owed = f" A roll is pending: {verdict.mail.owed} owes a link." * bool(verdict.mail.owed)
        return Line("Dice", "good", "Verified", told + owed)
    foresight = " Whoever had the seed could see them coming." * (verdict.dice == "seeded")
    return Line("Dice", "open", "Only trusted", told + foresight)


def _rules(report: Report) -> Line:
    if not report.rules_enforced:
        return Line("Rules", "open", "Not enforced", "This game was imported from VASSAL.")
    told = (
        f"{report.rulings:,} rulings were judged again. Findings: {len(report.findings) or 'none'}."
    )
    return Line("Rules", *(("bad", "Disagree") if report.findings else ("good", "Agree")), told)


class _Case:
    def __init__(self, events: Sequence[Event], started: GameStarted) -> None:
        self._events = events
        self._illustrator = Illustrator(events)
        self._timeline = Timeline(events)
        self._secrets = [name for name, it in started.setup.traits.items() if it.role == "secret"]
        self._discreet = bool(self._secrets) and not self._timeline.at(len(events) - 1).finished
        self._pictures = 0

    def secrets(self, report: Report) -> Line:
        if not self._secrets:
            return Line("Secrets", "good", "None", "This game hides nothing.")
        if report.sealed:
            told = f"What {' and '.join(report.sealed)} declared is taken on trust until opened."
            return Line("Secrets", "open", "Still sealed", told)
        withheld = " The game goes on, so this page does not show them." * self._discreet
        return Line("Secrets", "good", "Opened", f"They were audited with the rest.{withheld}")

    def finding(self, finding: Finding) -> str:
        where = [f"line {finding.line}"] * bool(finding.line)
        where += [f"event {finding.seq}"] * (finding.seq is not None)
        heading = f"{', '.join(where).capitalize()}: {BLAME[finding.cause]}"
        if finding.seq is not None and self._is_withheld(self._events[finding.seq]):
            return _section(heading, _paragraphs(["This is in secret play."]))
        effect = _CHANGED[finding.changed_result]
        told = [*finding.message.split("\n"), effect + finding.effect, finding.verdict]
        order = [f"<p>{element('code', finding.order)}</p>"] * bool(finding.order)
        body = [*order, *self._said(told), *_working(finding.steps)]
        return self._scene(
            heading + f" (rule {finding.rule})" * bool(finding.rule), body, finding.seq
        )

    def dispute(self, dispute: Dispute) -> str:
        seq = dispute.disputed.about
        if not 0 <= seq < len(self._events) or self._is_withheld(event := self._events[seq]):
            return _section(f"Event {seq}", _paragraphs(["This dispute is about secret play."]))
        outcome = [dispute.verdict] if dispute.verdict else dispute.proposals
        told = [*map(sentence, (event, dispute.disputed, *outcome))]
        steps = event.steps if isinstance(event, Ruling) and event.kind != CORRECTION else ()
        state = dispute.verdict.verdict if dispute.verdict else "still open"
        return self._scene(f"Event {seq}: {state}", [*self._said(told), *_working(steps)], seq)

    def _scene(self, heading: str, body: list[str], seq: int | None) -> str:
        """With the map as it stood when the order was given, its dice, and its odds."""
        if seq is None or self._pictures == MOST_PICTURES:
            return _section(heading, body)
        self._pictures += 1
        action = [it for it in causes.around(self._events, seq) if not self._is_withheld(it.event)]
        orders = [it for it in action if it.seq <= seq and isinstance(it.event, Decided)]
        cause = getattr(self._events[seq], "cause", None)
        order = next((it for it in orders if it.seq == cause), orders[-1] if orders else None)
        board = self._timeline.at(start := order.seq if order else seq)
        for name in self._secrets:
            board.traits[name].clear()
        each = (self._illustrator.marks(it.seq, board) for it in action if it.seq >= start)
        marks = list(dict.fromkeys(chain.from_iterable(each)))
        picture = position_svg(board, marks=marks, around=places_of(marks), margin=2)
        dice = [sentence(it) for _, it in action if isinstance(it, DiceRolled)]
        return _section(heading, [*body, *_paragraphs(dice), *self._odds(order)], picture)

    def _odds(self, order: Entry | None) -> Iterator[str]:
        if order is None or not isinstance(order.event, Decided) or self._discreet:
            return
        try:
            game = Game(self._events[: history.question_at(self._events, order.seq) + 1])
            odds = game.odds(order.event.answer)
        except HexledgerError:  # It was illegal, or no die decides it.
            return
        ranked = odds_record(odds.outcomes, odds.assumptions)["outcomes"]
        rows = [(name, exactly, f"{chance:.1%}") for name, exactly, chance in ranked]
        yield table(("Odds beforehand", "Exactly", "Chance"), rows)
        yield from _paragraphs(f"Assuming that {it}" for it in odds.assumptions)

    def _said(self, lines: Iterable[str]) -> Iterator[str]:
        return _paragraphs(masked(it, self._secrets if self._discreet else ()) for it in lines)

    def _is_withheld(self, event: Event) -> bool:
        is_secret = getattr(event, "secret", "") or getattr(event, "trait", "") in self._secrets
        return self._discreet and bool(is_secret)


def _verdicts(lines: Iterable[Line]) -> Iterator[str]:
    yield '<table class="verdicts">'
    for it in lines:
        answer = f'<th class="{it.mark}">{it.answer}</th>'
        yield f"<tr><th>{it.question}</th>{answer}{element('td', it.detail)}</tr>"
    yield "</table>"


def _section(heading: str, body: Iterable[str], picture: str = "") -> str:
    return f"<section>{element('h3', heading)}{picture}<div>{''.join(body)}</div></section>"


def _paragraphs(lines: Iterable[str]) -> Iterator[str]:
    """Clauses become sentences. Only an article is capitalised, as an id must stay as it is."""
    for line in filter(None, map(str.strip, lines)):
        begun = line[0].upper() + line[1:] if line.startswith(("the ", "a ", "an ")) else line
        yield element("p", begun + "." * line[-1].isalnum())


def _working(steps: Sequence[Step]) -> Iterator[str]:
    if steps:
        yield table(("Rule", "Working", "Value"), steps_record(steps))
