"""An audit as one page that a judge can hand to both players."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from attrs import frozen

from ..events.errors import HexledgerError
from ..events.vocabulary import (
    CORRECTION,
    Decided,
    DiceRolled,
    Event,
    GameStarted,
    PieceMoved,
    Ruling,
    Step,
)
from ..kernel.engine.game import Game
from ..projections import causes, history
from ..projections.disputes import Dispute, disputes_in
from ..projections.history import Entry
from ..projections.narrative import briefly, sentence, shown
from ..projections.timeline import Timeline
from ..projections.views import masked
from .audit import Report
from .findings import BLAME, Finding
from .page.marks import marks_of, places_of
from .page.position import position_svg, small_print
from .verify import Verdict

MOST_PICTURES = 40
_CHANGED = {True: "It changed the result. ", False: "It did not change the result. ", None: ""}
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem;
  color: #1c2833; background: white; overflow-wrap: anywhere }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .5rem 0 }
th, td { padding: .15rem 1rem .15rem 0; border-bottom: 1px solid #dfe5ea; text-align: left;
  vertical-align: top; overflow-wrap: normal }
section { display: flex; flex-wrap: wrap; gap: 0 1.5rem; border-top: 2px solid #1c2833;
  margin-top: 1.5rem; break-inside: avoid }
section > h3 { flex-basis: 100% }
section > * { flex: 1 1 20rem; min-width: 0 }
section > svg { height: auto; align-self: start; max-width: 30rem }
.good { color: #17663a } .bad { color: #b3261e } .open { color: #7a5b00 }
small { color: #566573 }
</style>"""


@frozen
class Line:
    """One of the four verdicts. `mark` is good, bad or open."""

    question: str
    mark: str
    answer: str
    detail: str


def damaged_page(name: str, damage: str) -> str:
    unknown = (Line(it, "open", "Not checked", "") for it in ("Dice", "Rules", "Secrets"))
    return _page(name, _verdicts([Line("File", "bad", "Damaged", damage), *unknown]))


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
        f"<p><small>{escape(small_print(started.setup))}</small></p>",
    ]
    return _page(started.setup.title, body)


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
        self._events, self._started = events, started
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
        order = [f"<p><code>{escape(finding.order)}</code></p>"] * bool(finding.order)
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
        told = (it for at, it in action if at >= start and isinstance(it, Ruling | PieceMoved))
        marks = list(dict.fromkeys(mark for event in told for mark in marks_of(event, board)))
        picture = position_svg(board, marks=marks, around=places_of(marks), margin=2)
        dice = [sentence(it) for _, it in action if isinstance(it, DiceRolled)]
        return _section(heading, [*body, *_paragraphs(dice), *self._odds(order)], picture)

    def _odds(self, order: Entry | None) -> Iterator[str]:
        if order is None or not isinstance(order.event, Decided) or self._discreet:
            return
        try:
            game = Game(self._events[: history.question_at(self._events, order.seq) + 1])
            outcomes = game.odds(order.event.answer).outcomes
        except HexledgerError:  # It was illegal, or no die decides it.
            return
        ranked = sorted(outcomes.items(), key=lambda it: -it[1])
        rows = ((name, briefly(chance), f"{float(chance):.1%}") for name, chance in ranked)
        yield _table(("Odds beforehand", "", ""), rows)

    def _said(self, lines: Iterable[str]) -> Iterator[str]:
        return _paragraphs(masked(it, self._secrets if self._discreet else ()) for it in lines)

    def _is_withheld(self, event: Event) -> bool:
        is_secret = getattr(event, "secret", "") or getattr(event, "trait", "") in self._secrets
        return self._discreet and bool(is_secret)


def _page(title: str, body: Iterable[str]) -> str:
    heading = f"<title>Audit: {escape(title)}</title><h1>Audit: {escape(title)}</h1>"
    return "\n".join((_HEAD, heading, *body, "</html>\n"))


def _verdicts(lines: Iterable[Line]) -> Iterator[str]:
    yield "<table>"
    for it in lines:
        answer = f'<th class="{it.mark}" style="white-space: nowrap">{it.answer}</th>'
        yield f'<tr><th>{it.question}</th>{answer}<td style="overflow-wrap: anywhere">'
        yield f"{escape(it.detail)}</td></tr>"
    yield "</table>"


def _section(heading: str, body: Iterable[str], picture: str = "") -> str:
    return f"<section><h3>{escape(heading)}</h3>{picture}<div>{''.join(body)}</div></section>"


def _paragraphs(lines: Iterable[str]) -> Iterator[str]:
    sentences = (it[0].upper() + it[1:] if it.startswith("the ") else it for it in lines if it)
    return (f"<p>{escape(line)}</p>" for line in sentences)


def _working(steps: Sequence[Step]) -> Iterator[str]:
    if steps:
        yield _table(("Rule", "Working", ""), ((it.rule, it.what, shown(it.value)) for it in steps))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
    head = "".join(f"<th>{it}</th>" for it in headings)
    return f"<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"
