"""The `hexledger` command. Exit 0 is success, 1 is a finding, and 2 is unusable input."""

import errno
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
    auditing,
    demo,
    disputing,
    examples,
    exporting,
    importing,
    mailing,
    odds,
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
from .console import say, set_up_diagnostics
from .encoding import leave_the_c_locale, set_up_streams
from .helping import Command, Group
from .showing import show_refusal

log = structlog.get_logger()

_OWN_DATA = "Bring in what you have"
_COMMANDS: dict[str, Sequence[Callable[..., None]]] = {
    "Look around": (demo.demo, reference.games, reference.rules, examples.examples),
    "Play": (playing.new, playing.play, viewing.serve, playing.undo, playing.branch),
    "Play by mail": (mailing.send, mailing.receive, mailing.standing, mailing.reveal),
    "Read a game": (reading.log, reading.replay, viewing.view, reading.verify, reading.explain),
    "Ask the rules": (odds.odds, sighting.los, auditing.audit),
    "Settle a dispute": (disputing.dispute, disputing.adjudicate, disputing.disputes),
    "Study many games": (simulating.simulate, exporting.export, statistics.stats),
    _OWN_DATA: (importing.import_,),
}

app = Typer(
    cls=Group,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for heading, commands in _COMMANDS.items():
    for command in commands:
        app.command(command.__name__.rstrip("_"), cls=Command, rich_help_panel=heading)(command)
pack = Typer(
    cls=Group,
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Use your own map, counters and charts.",
)
for command in (packing.new, packing.check, packing.show):
    pack.command(cls=Command)(command)
app.add_typer(pack, name="pack", rich_help_panel=_OWN_DATA)


@app.callback(invoke_without_command=True)
def _options(
    verbose: Annotated[bool, Option("--verbose", "-v", help="Show diagnostics.")] = False,
    show_version: Annotated[bool, Option("--version", help="Show the version.")] = False,
) -> None:
    """Referee, record, replay and audit hex-and-counter wargames. Start with `demo`."""
    set_up_diagnostics(verbose=verbose)
    if show_version:
        say(f"hexledger {version('hexledger')}")
        raise Exit


@cache
def _command() -> Callable[..., object]:
    """Built once, for callers that run many commands."""
    return get_command(app)


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        leave_the_c_locale()
    set_up_streams()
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
        examples.mention_examples(sys.argv[1:] if arguments is None else arguments)
        sys.exit(UNUSABLE if isinstance(error, UnusableInput) else FINDING)
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            sys.exit(CUT_OFF)  # How Windows tells of a closed pipe.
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
