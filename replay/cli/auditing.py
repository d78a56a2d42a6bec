"""The command that judges a game again: audit."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import attrs
from typer import Argument, Exit, Option

from ...events.errors import Damage, UnusableInput
from ...events.reader import is_log
from ...events.vocabulary import Event
from ...kernel.engine.dice import MAIL
from .. import audit as auditing
from ..audit import Report
from ..logs import Log
from ..transcript.playing import Sitting, sit_down
from ..transcript.syntax import Transcript, read_transcript
from ..vassal.imported import is_vassal_file
from ..verify import verify
from .arguments import FINDING, AsJson, Options, options_from
from .console import progress, say, say_json
from .outputs import check_output, keep_source, write_text
from .records import finding_record
from .showing import show_report


def audit(
    path: Annotated[
        Path, Argument(metavar="LOG_OR_TRANSCRIPT", help="A recorded game, or one typed up.")
    ],
    pack: Annotated[
        Path | None, Option(metavar="TOML", help="Judge with these charts, hexes or counters.")
    ] = None,
    option: Options = None,
    page: Annotated[
        Path | None, Option("--report", metavar="FILE", help="Also write a page for both players.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Judge every ruling again. Each mistake comes with its rule and the right working."""
    if page:
        check_output(page, like="report.html")
        keep_source(path, page)
    try:
        events, report = audited(path, pack, options_from(option))
    except Damage as damage:
        if page:
            from ..report import damaged_page

            _write(page, damaged_page(path.name, str(damage)))
        raise
    if as_json:
        findings = list(map(finding_record, report.findings))
        say_json(attrs.asdict(report, recurse=False) | {"findings": findings})
    else:
        show_report(report, numbered=is_log(path))
    if page:
        from ..report import report_page

        _write(page, report_page(events, verify(path) if is_log(path) else None, report))
    if report.findings:
        raise Exit(FINDING)


def _write(page: Path, html: str) -> None:
    write_text(page, html)
    say(f"Wrote {page}", err=True)


def audited(
    path: Path, pack: Path | None, options: Mapping[str, str]
) -> tuple[Sequence[Event], Report]:
    if is_log(path):
        events = list(log := Log(path))
        if log.started.dice == MAIL:
            verify(path)  # For the signatures, which cover the file and not its events.
        with progress("Auditing events", len(events)) as advance:
            return events, auditing.audit(events, pack=pack, options=options, advance=advance)
    if is_vassal_file(path):
        raise UnusableInput(f"make a log of {path} with `hexledger import`, and audit that")
    sitting = played(read_transcript(path), pack, options)
    report = auditing.audit(sitting.game.events)
    findings = sorted((*report.findings, *sitting.refused), key=lambda it: it.line or 0)
    return sitting.game.events, Report(report.rulings, tuple(findings))


def played(transcript: Transcript, pack: Path | None, options: Mapping[str, str]) -> Sitting:
    sitting = sit_down(transcript, pack, options)
    with progress("Playing the transcript", len(transcript.items)) as advance:
        sitting.play(transcript.items, advance)
    return sitting
