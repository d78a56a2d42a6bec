"""The commands that put a question to the rules: audit and odds."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import attrs
from typer import Argument, Exit, Option

from ...events.errors import Damage, UnusableInput
from ...events.ledger import replacing
from ...events.reader import is_log
from ...events.vocabulary import Event
from ...kernel.engine.dice import MAIL
from ...kernel.engine.game import Game
from ...projections import history
from ...projections.folding import fold
from ...projections.narrative import exactly
from ...projections.records import step_records
from ...projections.timeline import check_seq
from .. import audit as auditing
from ..audit import Report
from ..findings import Finding
from ..logs import Log
from ..transcript.playing import Sitting, sit_down
from ..transcript.syntax import Transcript, read_transcript
from ..vassal.binding import bind
from ..vassal.imported import is_imported, is_vassal_file
from ..verify import verify
from .arguments import FINDING, AsJson, At, Binding, Options, options_from
from .console import progress, say, say_json
from .showing import show_odds, show_report


def audit(
    path: Annotated[Path, Argument(metavar="LOG_OR_TRANSCRIPT")],
    pack: Annotated[
        Path | None, Option(metavar="TOML", help="Judge with these charts, hexes or counters.")
    ] = None,
    option: Options = None,
    page: Annotated[
        Path | None, Option("--report", metavar="FILE", help="Also write a page for both players.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Judge every ruling again, and report each mistake with its rule and the right working."""
    if page and (is_log(page) or (page.exists() and path.exists() and page.samefile(path))):
        raise UnusableInput(f"{page} is a game's record; name a file such as report.html")
    try:
        events, report = _audited(path, pack, options_from(option))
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
    page.parent.mkdir(parents=True, exist_ok=True)
    with replacing(page) as draft:
        draft.write_text(html, encoding="utf-8")
    say(f"Wrote {page}", err=True)


def audit_file(path: Path, pack: Path | None, options: Mapping[str, str]) -> Report:
    return _audited(path, pack, options)[1]


def _audited(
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


def finding_record(finding: Finding) -> dict[str, Any]:
    return attrs.asdict(finding, recurse=False) | {"steps": step_records(finding.steps)}


def odds(
    source: Annotated[str, Argument(metavar="SOURCE", help="A log, a scenario or a position.")],
    order: Annotated[list[str], Argument(metavar="ORDER", help='"attack E2430 with 39GMR 79GT"')],
    at: At = None,
    pack: Binding = None,
    option: Options = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact chances of an order, without rolling."""
    game = game_at(source, at, options_from(option), pack)
    quoted = game.odds(" ".join(order))
    if not as_json:
        return show_odds(game.started.setup.game, quoted)
    outcomes = {name: exactly(chance) for name, chance in quoted.outcomes.items()}
    plain = {"outcomes": outcomes, "steps": step_records(quoted.steps)}
    say_json(attrs.asdict(quoted, recurse=False) | plain)


def game_at(
    source: str, at: int | None, options: Mapping[str, str], pack: Path | None = None
) -> Game:
    """A scenario's start or a log's position, in memory. In mid-action, the last question's."""
    if pack and not (is_log(Path(source)) and is_imported(Log(Path(source)).started.setup)):
        raise UnusableInput(f"--pack is for a log imported from VASSAL, and {source} is none")
    if not is_log(Path(source)):
        if at is not None:
            raise UnusableInput("--at picks an event of a log, and this is a scenario")
        return Game.new(source, dice="table", options=options)
    log = Log(Path(source))
    events = list(log)
    last = len(events) - 1 if at is None else at
    check_seq(last, len(events))
    if pack:
        scenario, gaps = bind(fold(events[: last + 1]), pack)
        for line in gaps.lines():
            say(line, colour="yellow", err=True)
        return Game.new(scenario, dice="table", options=options)
    last = history.question_at(events, last)
    started = attrs.evolve(log.started, options={**log.started.options, **options})
    return Game([started, *events[1 : last + 1]])
