"""The command that takes games out: export."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from ...events.errors import UnusableInput
from ...events.ledger import refuse_to_replace
from ..locations import Location, find_logs
from ..logs import Log
from ..tables.folder import Folder
from ..tables.schemas import SCHEMAS, VERSION
from ..transcript.writing import transcript_of
from .arguments import AsJson, Force, SideView
from .batches import Batch, Jobs, Logs, Scheduler
from .console import say, say_json
from .outputs import keep_source, write_text


class Format(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"
    JSONL = "jsonl"
    TRANSCRIPT = "transcript"


def export(
    sources: Logs,
    output: Annotated[
        str,
        Option("--output", "-o", metavar="PATH", help="A folder or a URL, or one transcript."),
    ],
    format: Annotated[
        Format, Option("--format", metavar="F", help="parquet, csv, jsonl or transcript.")
    ] = Format.PARQUET,
    side: SideView = None,
    odds: Annotated[bool, Option(help="Work out each combat's odds, which takes longest.")] = True,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write games as tables, or one game as a transcript. Run it again to resume or update."""
    logs, target = find_logs(sources), Location.of(output)
    if format is Format.TRANSCRIPT:
        _export_transcript(logs, target, side, force=force)
        return say_json({"written": [str(target)]}) if as_json else say(f"Wrote {target}")
    folder, batch = Folder(target, format.value, force, odds), Batch(logs, side, jobs, scheduler)
    folder.prepare()
    written = Counter(batch.run("Exporting games", folder.export))
    if as_json:
        tables = {"tables": {it: str(target / it) for it in SCHEMAS}, "schema_version": VERSION}
        counts = {"exported": written[True], "up_to_date": written[False]}
        say_json(counts | {"skipped": batch.reasons} | tables)
    elif written:
        kept = f" Up to date already: {written[False]:,}." * bool(written[False])
        say(f"Games exported to {target}: {written[True]:,}.{kept}")
        say(f"Tables: {', '.join(SCHEMAS)}.")
    batch.finish()


def _export_transcript(
    logs: list[Location], target: Location, side: str | None, *, force: bool
) -> None:
    if len(logs) > 1:
        raise UnusableInput("a transcript holds one game, so name one log")
    if target.path is None:
        raise UnusableInput(f"a transcript goes to a file on this machine, not to {target}")
    with logs[0].reading() as path:
        write_transcript(Log(path, side), target.path, force=force)


def write_transcript(log: Log, path: Path, *, force: bool) -> None:
    keep_source(log.path, path)
    refuse_to_replace(path, force=force)
    write_text(path, transcript_of(list(log)))
