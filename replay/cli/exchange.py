"""The command that takes games out: export."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ...events.errors import Damage, UnusableInput
from ...events.ledger import refuse_to_replace, replacing
from .. import export as tables
from ..logs import Log
from ..transcript.writing import transcript_of
from .arguments import FINDING, AsJson, Force, SideView
from .console import progress, say, say_json


class Format(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"
    JSONL = "jsonl"
    TRANSCRIPT = "transcript"


def export(
    paths: Annotated[list[Path], Argument(metavar="LOG", help="Logs, or folders of them.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="PATH", help="A folder, or one transcript.")
    ],
    format: Annotated[Format, Option("--format")] = Format.PARQUET,
    side: SideView = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write games as an events table, or one game as a transcript."""
    logs = [
        it for path in paths for it in (sorted(path.glob("*.hxl")) if path.is_dir() else [path])
    ]
    if not logs:
        raise UnusableInput(f"there is no .hxl file in {paths[0]}")
    if format is not Format.TRANSCRIPT:
        written, skipped = _export_tables(logs, output, format, side)
    elif len(logs) > 1:
        raise UnusableInput("a transcript holds one game, so name one log")
    else:
        write_transcript(Log(logs[0], side), output, force=force)
        written, skipped = [output], []
    if as_json:
        say_json({"written": list(map(str, written)), "skipped": skipped})
    elif written:
        say(f"Wrote {written[0]}" + f" and {len(written) - 1} more" * (len(written) > 1))
    for problem in skipped:
        say(f"Skipped: {problem}", err=True)
    if skipped:
        raise Exit(FINDING)


def _export_tables(
    logs: list[Path], folder: Path, format: Format, side: str | None
) -> tuple[list[Path], list[str]]:
    written: list[Path] = []
    skipped: list[str] = []
    firsts: dict[str, Path] = {}
    with progress("Exporting games", len(logs)) as advance:
        for path in logs:
            try:
                log = Log(path, side)
                first = firsts.setdefault(log.started.game_id, path)
                if first is path:
                    written.append(tables.export(log, folder, format))
                elif first.read_bytes() != path.read_bytes():
                    skipped.append(f"{path} began as the same game as {first}, but differs from it")
            except Damage as damage:
                skipped.append(str(damage))
            advance(1)
    return written, skipped


def write_transcript(log: Log, path: Path, *, force: bool) -> None:
    keep_source(log.path, path)
    refuse_to_replace(path, force=force)
    text = transcript_of(list(log))
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def keep_source(source: Path, output: Path) -> None:
    if source.exists() and output.exists() and output.samefile(source):
        raise UnusableInput(f"{output} is the file being read; choose another name for the output")
