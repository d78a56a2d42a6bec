"""The command that brings games in: import."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ...events.errors import UnusableInput
from ...events.ledger import Ledger, refuse_to_replace
from ...events.reader import is_log
from ...events.vocabulary import BREACH, DiceRolled, Event, GameStarted, Ruling
from ..transcript.syntax import read_transcript
from ..vassal.imported import DISCONTINUITY, is_vassal_file, source_of
from .arguments import FINDING, AsJson, Force, NewLog
from .auditing import played
from .console import progress, say, say_json, typed
from .outputs import keep_source
from .records import finding_record
from .showing import show_finding

_MOST_BREAKS = 10
"""How many discontinuities are told at once. Audit lists them all."""


def import_(
    paths: Annotated[
        list[Path], Argument(metavar="FILE...", help="One transcript, or VASSAL files in order.")
    ],
    output: NewLog,
    module: Annotated[
        Path | None, Option(metavar="VMOD", help="The VASSAL module, for hex ids and pictures.")
    ] = None,
    patterns: Annotated[
        list[str] | None,
        Option(
            "--dice-pattern",
            metavar="REGEX",
            help="A VASSAL chat line that is a roll, with the groups dice, player and label.",
        ),
    ] = None,
    faces: Annotated[
        int | None,
        Option(
            "--dice-faces", metavar="N", min=2, max=1000, help="For VASSAL dice that do not say."
        ),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a log from a transcript, or from VASSAL saves and logs."""
    for path in [*paths, module] if module else paths:
        if path.exists() and is_log(path):
            raise UnusableInput(f"{path} is a log already, so there is nothing to import")
        keep_source(path, output)
    refuse_to_replace(output, force=force)
    if any(map(is_vassal_file, paths)):
        from ..vassal.chat import dice_pattern  # Only this command needs the readers.
        from ..vassal.importer import import_files

        compiled = list(map(dice_pattern, patterns or ()))
        with progress("Reading steps") as advance:
            imported = import_files(paths, module, compiled, faces or 0, advance)
        Ledger.create(output, imported.batches, force=force).close()
        events = list(chain.from_iterable(imported.batches))
        return _report(output, events, imported.warnings, as_json=as_json)
    if module or patterns or faces:
        raise UnusableInput(f"--module and the dice options are for VASSAL files, not {paths[0]}")
    if len(paths) > 1:
        raise UnusableInput("a transcript holds a whole game, so name one file")
    _import_transcript(paths[0], output, force=force, as_json=as_json)


def _import_transcript(path: Path, output: Path, *, force: bool, as_json: bool) -> None:
    """Mistakes that stood are recorded as breaches."""
    sitting = played(read_transcript(path), None, {})
    if sitting.refused:
        if as_json:
            say_json({"findings": list(map(finding_record, sitting.refused))})
        for finding in () if as_json else sitting.refused:
            show_finding(finding)
        say(f"Nothing was written. Mend those lines of {path}, and try again.", err=True)
        raise Exit(FINDING)
    Ledger.create(output, sitting.batches, force=force).close()
    events = sitting.game.events
    breaches = sum(isinstance(it, Ruling) and it.kind == BREACH for it in events)
    if as_json:
        return say_json({"log": str(output), "events": len(events), "breaches": breaches})
    say(f"Wrote {output}: {len(events):,} events.")
    if asked := sitting.game.question:
        say(f"The game waits for {asked.side}: {asked.prompt}.")
    if breaches:
        say(f"Breaches recorded: {breaches}. See them with: hexledger audit {typed(output)}")


def _report(
    output: Path, events: Sequence[Event], warnings: Sequence[str], *, as_json: bool
) -> None:
    started = events[0]
    assert isinstance(started, GameStarted)
    source, rulings = source_of(started.setup), [it for it in events if isinstance(it, Ruling)]
    rolls = sum(isinstance(it, DiceRolled) for it in events)
    breaks = [it.text for it in rulings if it.kind == DISCONTINUITY]
    for warning in [*warnings, *breaks[:_MOST_BREAKS]]:
        say(warning, err=True)
    if as_json:
        summary = {"log": str(output), "events": len(events), "source": source, "rolls": rolls}
        return say_json(summary | {"discontinuities": breaks, "warnings": warnings})
    counts = f"steps {source['steps']:,}, pieces at the start {source['pieces_at_start']:,}"
    say(
        f"Wrote {output}: {len(events):,} events. {started.setup.title}: {counts}, rolls {rolls:,}."
    )
    if source["steps"] and not rolls:
        say("If dice were rolled, the module words them in its own way: see --dice-pattern.")
    if rulings:
        say(f"Findings: {len(rulings)}. See them with: hexledger audit {typed(output)}")
