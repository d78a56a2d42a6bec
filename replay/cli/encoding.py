"""Names such as Montélimar, in and out, whatever the locale."""

import codecs
import io
import os
import sys
from contextlib import suppress

_WINDOWS = "hexledger.windows-1252"


def leave_the_c_locale() -> None:
    """Start again in UTF-8 mode, as in ASCII neither an argument nor a path can hold an accent.

    Python does the same unasked, unless PYTHONUTF8=0 stops it.
    """
    if sys.getfilesystemencoding() == "ascii":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def set_up_streams() -> None:
    """A pipe or a file carries UTF-8. A terminal keeps its own encoding, with `?` for the rest."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        codecs.register_error(_WINDOWS, _as_windows_1252)
        with suppress(io.UnsupportedOperation):  # A Python caller has read from it already.
            sys.stdin.reconfigure(encoding="utf-8-sig", errors=_WINDOWS)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
