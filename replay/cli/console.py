"""The terminal: results on standard output, progress and diagnostics on standard error."""

import json
import logging
import re
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import structlog
import typer

# Text from a log or a pack must not be able to drive the terminal.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_QUIET_SECONDS = 2
_LINE = 100
_WIDEST = 56
"""One long cell does not push a whole column across the screen."""


def set_up_diagnostics(*, verbose: bool) -> None:
    level = logging.DEBUG if verbose else logging.WARNING
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.dev.ConsoleRenderer(
                colors=False,
                pad_event_to=0,
                pad_level=False,
                repr_native_str=True,
                exception_formatter=structlog.dev.plain_traceback,
            ),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )


def say(
    text: str = "", *, bold: bool = False, colour: str | None = None, err: bool = False
) -> None:
    typer.secho(_CONTROLS.sub("\ufffd", text), bold=bold or None, fg=colour, err=err)


def say_wrapped(text: str, indent: str = "", hanging: str | None = None) -> None:
    """Never at a hyphen, as ids have them."""
    following = indent if hanging is None else hanging
    say(
        textwrap.fill(
            text, _LINE, initial_indent=indent, subsequent_indent=following, break_on_hyphens=False
        )
    )


def say_json(value: Any) -> None:
    """In ASCII, so that no character in a name can break a line or drive the terminal."""
    sys.stdout.write(json.dumps(value) + "\n")


def typed(path: Path) -> str:
    """A path as it is typed in a command. Double quotes work on Windows too."""
    return f'"{path}"' if re.search(r"[\s&;()'#]", str(path)) else str(path)


def say_columns(rows: Iterable[Sequence[str]], indent: str = "  ", *, err: bool = False) -> None:
    rows = list(rows)
    widths = [min(max(map(len, column)), _WIDEST) for column in zip(*rows, strict=True)]
    for row in rows:
        say((indent + "  ".join(map(str.ljust, row, widths))).rstrip(), err=err)


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yields a counter of work done. Away from a terminal, it writes a line now and then."""
    if sys.stderr.isatty():
        from rich import progress as bars  # Most commands never need it.
        from rich.console import Console

        label = bars.TextColumn("{task.description}", markup=False)
        columns = label, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn()
        with bars.Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        ) as bar:
            task = bar.add_task(doing, total=total)
            yield lambda amount: bar.advance(task, amount)
        return
    done, last = 0, time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, last
        done += amount
        if time.monotonic() - last > _QUIET_SECONDS:
            last = time.monotonic()
            say(f"{doing}: {done}{f' of {total}' if total else ''}", err=True)

    yield advance
