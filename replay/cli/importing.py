"""The command that brings games in: import."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from ...events.errors import UnusableInput
from ...events.ledger import Ledger, refuse_to_replace
from ...events.reader import is_log
from ...events.vocabulary import BREACH, Ruling
from ..transcript.syntax import read_transcript
from .arguments import FINDING, AsJson, Force, NewLog
from .console import say, say_json, typed
from .exchange import keep_source
from .judging import finding_record, played
from .showing import show_finding


def import_(
    paths: Annotated[list[Path], Argument(metavar="FILE", help="One transcript.")],
    output: NewLog,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a log from a transcript. Mistakes that stood are recorded as breaches."""
    if len(paths) > 1:
        raise UnusableInput("a transcript holds a whole game, so name one file")
    if is_log(paths[0]):
        raise UnusableInput(f"{paths[0]} is a log already; `import` reads a transcript")
    keep_source(paths[0], output)
    refuse_to_replace(output, force=force)
    sitting = played(read_transcript(paths[0]), None, {})
    if sitting.refused:
        if as_json:
            say_json({"findings": list(map(finding_record, sitting.refused))})
        for finding in () if as_json else sitting.refused:
            show_finding(finding)
        say(f"Nothing was written. Mend those lines of {paths[0]}, and try again.", err=True)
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
