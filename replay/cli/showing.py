"""How stories, workings, findings and odds look in the terminal."""

from collections.abc import Iterable, Sequence

from ...events.vocabulary import BREACH, Decided, Event, Ruling, Step
from ...kernel.packs.catalog import titles
from ...kernel.rules.chance import Odds
from ...kernel.rules.rulings import Refused
from ...projections.history import Entry
from ...projections.narrative import briefly, is_detail, is_heading, sentence, shown
from ..audit import Report
from ..findings import BLAME, Finding
from ..verify import Verdict
from .console import say, say_columns, say_wrapped

_INDENT = " " * 8


def show_numbered(events: Iterable[tuple[int | None, Event]], *, everything: bool = False) -> None:
    """An event with no number is a secret that the log does not hold."""
    for seq, event in events:
        if is_heading(event):
            say()
        if everything or not is_detail(event):
            show_event(seq, event)


def show_event(seq: int | None, event: Event) -> None:
    breach = isinstance(event, Ruling) and event.kind == BREACH
    colour = "red" if breach else "cyan" if isinstance(event, Decided) else None
    text = sentence(event).replace("\n", f"\n{_INDENT}")
    say(f"{'secret' if seq is None else seq:>6}  {text}", bold=is_heading(event), colour=colour)


def show_explained(game: str, entries: Sequence[Entry], workings: Iterable[int]) -> None:
    """Events in order, with the working of those rulings whose numbers are given."""
    wanted = set(workings)
    for seq, event in entries:
        show_event(seq, event)
        if isinstance(event, Ruling) and seq in wanted:
            show_working(event.steps)
            show_caveats(game, event.readings, event.stand_ins)


def show_working(steps: Sequence[Step], *, err: bool = False) -> None:
    say_columns(((it.rule, it.what, shown(it.value)) for it in steps), _INDENT + "  ", err=err)


def show_caveats(game: str, readings: Sequence[str], stand_ins: Sequence[str]) -> None:
    known = titles()[game].about.readings if game in titles() else {}
    for id in readings:
        told = f": {known[id].question} {known[id].answer}" if id in known else ""
        _wrapped(f"Reading `{id}`{told}")
    show_stand_ins(stand_ins, _INDENT + "  ")


def show_stand_ins(parts: Sequence[str], indent: str = "") -> None:
    if parts:
        _wrapped(f"Stand-in data, not the published game's: {', '.join(parts)}.", indent)


def show_refusal(error: Exception) -> None:
    say(f"Refused: {error}", colour="red", err=True)
    if isinstance(error, Refused):
        show_working(error.steps, err=True)


def show_odds(game: str, odds: Odds) -> None:
    ranked = sorted(odds.outcomes.items(), key=lambda it: -it[1])
    say_columns((name, briefly(chance), f"{float(chance):6.1%}") for name, chance in ranked)
    say()
    show_working(odds.steps)
    for assumption in odds.assumptions:
        _wrapped(f"Assuming that {assumption}")
    show_caveats(game, odds.readings, odds.stand_ins)


def show_verdict(verdict: Verdict, *, anchored: bool) -> None:
    for problem in verdict.problems:
        say(f"{problem}.", colour="red")
    whole = "Readable" if verdict.problems else "Intact"
    say(f"{whole}: {verdict.events:,} events in {verdict.batches:,} batches.")
    throws = "1 roll or draw" if verdict.throws == 1 else f"{verdict.throws:,} rolls and draws"
    say(f"Dice ({verdict.dice}): {throws}, {verdict.dice_worth}.")
    if mail := verdict.mail:
        say(f"Signatures: {mail.signatures}, all good. {mail.unsigned} events follow the last.")
        for side, key in mail.keys.items():
            say(f"Key of {side}: {key}")
        if mail.owed:
            say(f"A roll is pending: {mail.owed} owes a link.")
        for side, count in mail.sealed.items():
            say(f"Seals that {side} has not opened: {count}.")
    say(f"Head {verdict.head}")
    if not anchored and not mail:
        say("A chain does not show who wrote it, or that its end is there. For that, keep the head")
        say("somewhere else and check it later with --head.")
    elif anchored and not verdict.problems:
        say("The chain contains the head that you gave.")


def show_report(report: Report, *, numbered: bool = False) -> None:
    for finding in report.findings:
        show_finding(finding, numbered=numbered)
        say()
    if not report.rules_enforced:
        say("This game was imported from VASSAL: its rules were not enforced, and none is checked.")
        say("Audit can show only undone rolls and draws, and breaks in the record.")
    if report.sealed:
        say(f"Still sealed, and so taken on trust: the secrets of {' and '.join(report.sealed)}.")
    say(f"{report.rulings:,} rulings re-judged. Findings: {len(report.findings) or 'none'}.")


def show_finding(finding: Finding, *, numbered: bool = False) -> None:
    where = f"Line {finding.line}" if finding.line else f"Event {finding.seq}"
    where += f" (event {finding.seq})" * bool(finding.line and finding.seq and numbered)
    rule = f", rule {finding.rule}" if finding.rule else ""
    blame = "it cannot be carried out" if finding.kind == "refused" else BLAME[finding.cause]
    say(f"{where}{rule}: {blame}", bold=True, colour="red")
    if finding.order:
        _wrapped(finding.order, "    ")
    for line in finding.message.split("\n"):
        _wrapped(line[:1].upper() + line[1:] if line.startswith("the ") else line, "    ")
    show_working(finding.steps)
    for line in filter(None, (finding.effect, finding.verdict)):
        _wrapped(line, "    ")


def _wrapped(text: str, indent: str = _INDENT + "  ") -> None:
    say_wrapped(text, indent, indent + "  ")
