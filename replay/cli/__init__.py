"""The `hexledger` command. Exit 0 is success, 1 is a finding, and 2 is unusable input."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from typing import Annotated

import structlog
from typer import Exit, Option, Typer
from typer.main import get_command

from ...events.errors import HexledgerError, UnusableInput
from ...kernel.rules.rulings import Refused
from . import (
    demo,
    disputing,
    exchange,
    importing,
    judging,
    mailing,
    packing,
    playing,
    reading,
    reference,
    sighting,
    simulating,
    statistics,
    viewing,
)
from .arguments import CUT_OFF, FINDING, UNUSABLE
from .console import configure, say
from .prompt import show_refusal

log = structlog.get_logger()

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    demo.demo,
    reference.games,
    reference.rules,
    playing.new,
    playing.play,
    viewing.serve,
    playing.undo,
    simulating.simulate,
    reading.log,
    reading.replay,
    viewing.view,
    reading.verify,
    judging.audit,
    reading.explain,
    disputing.dispute,
    disputing.adjudicate,
    disputing.disputes,
    disputing.branch,
    mailing.send,
    mailing.receive,
    mailing.standing,
    mailing.reveal,
    judging.odds,
    sighting.los,
    exchange.export,
    statistics.stats,
    importing.import_,
):
    app.command(command.__name__.rstrip("_"))(command)
app.add_typer(packing.pack, name="pack")


@app.callback(invoke_without_command=True)
def _options(
    verbose: Annotated[bool, Option("--verbose", "-v", help="Show diagnostics.")] = False,
    show_version: Annotated[bool, Option("--version", help="Show the version.")] = False,
) -> None:
    """Referee, record, replay and audit hex-and-counter wargames. Start with `demo`."""
    configure(verbose=verbose)
    if show_version:
        say(f"hexledger {version('hexledger')}")
        raise Exit


@cache
def _command() -> Callable[..., object]:
    """Built once, for callers that run many commands."""
    return get_command(app)


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        _command()(arguments, prog_name="hexledger")
    except SystemExit as leaving:
        # Typer ends quietly when `| head` stops reading, but with the code of a finding.
        sys.exit(CUT_OFF if isinstance(leaving.__context__, BrokenPipeError) else leaving.code)
    except Refused as refusal:
        show_refusal(refusal)
        sys.exit(FINDING)
    except HexledgerError as error:
        say(str(error), err=True)
        sys.exit(UNUSABLE if isinstance(error, UnusableInput) else FINDING)
    except OSError as error:
        say(f"cannot use {error.filename or 'a file'}: {error.strerror}", err=True)
        sys.exit(UNUSABLE)
    except Exception as error:
        log.debug("unexpected error", exc_info=True)
        say(
            f"hexledger could not go on ({type(error).__name__}: {error}). Either the input was "
            "not written by hexledger or this is a bug; `hexledger -v ...` shows where",
            err=True,
        )
        sys.exit(UNUSABLE)
