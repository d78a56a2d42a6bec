"""The command that sums games up: stats."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import attrs
from typer import Option

from ...events.errors import UnusableInput
from ..locations import find_logs
from ..stats.summary import Section, Summary, Topic, sections, summarize
from ..stats.tally import Tally, tally
from .arguments import AsJson, SideView
from .batches import Batch, Jobs, Logs, Scheduler
from .console import say, say_columns, say_json, say_wrapped
from .outputs import check_output, write_text


def stats(
    sources: Logs,
    report: Annotated[
        Path | None,
        Option("--report", metavar="FILE.html", help="Also write a page with plots."),
    ] = None,
    only: Annotated[
        list[Topic] | None,
        Option(metavar="TOPIC", help=f"One of {', '.join(Topic)}. It may be repeated."),
    ] = None,
    level: Annotated[float, Option(metavar="P", help="How often fair dice may be flagged.")] = 0.01,
    side: SideView = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Test the dice, and sum up luck, losses and wins."""
    if not 0.001 <= level <= 0.5:
        raise UnusableInput(f"--level is a chance from 0.001 to 0.5, not {level}")
    if report:
        check_output(report, like="report.html")
    batch, total = Batch(find_logs(sources), side, jobs, scheduler), Tally()
    topics = only or list(Topic)
    for counts in batch.run("Reading games", partial(tally, luck=Topic.LUCK in topics)):
        total.add(counts)
    summary = summarize(total, level)
    shown = sections(summary, topics)
    if report and total.games:
        _write_report(summary, shown, report)
    if as_json:
        unwanted = [it.value for it in Topic if it not in topics]
        unwanted += ["combats_without_odds"] * (Topic.LUCK not in topics)
        found = attrs.asdict(summary).items()
        say_json({key: it for key, it in found if key not in unwanted} | {"skipped": batch.reasons})
    elif total.games:
        _show(summary, shown)
        if report:
            say(f"\nWrote {report}")
    batch.finish()


def _write_report(summary: Summary, shown: Sequence[Section], path: Path) -> None:
    from ..stats.report import report  # Matplotlib is slow to import.

    write_text(path, report(summary, shown))


def _show(summary: Summary, shown: Sequence[Section]) -> None:
    say(f"Games: {summary.games:,}")
    for section in shown:
        say(f"\n{section.title}", bold=True)
        say_columns([section.headings, *section.rows] if section.rows else [["None."]])
        for note in section.notes:
            say_wrapped(note, "  ")
