"""The files other than logs that commands write. Each appears whole, or not at all."""

from pathlib import Path

from ...events.errors import UnusableInput
from ...events.ledger import refuse_to_replace, replacing
from ...events.reader import is_log


def check_output(output: Path, *, like: str) -> None:
    """Called before the work. A page or a picture may replace an earlier one, but never a log."""
    refuse_to_replace(output, force=True)
    if is_log(output):
        raise UnusableInput(
            f"{output} is the name of a log, a game's record; use one such as {like}"
        )


def check_picture(output: Path) -> None:
    if output.suffix.lower() != ".svg":
        raise UnusableInput(f"the picture is SVG, so its name must end in .svg, unlike {output}")
    check_output(output, like="map.svg")


def keep_source(source: Path, output: Path) -> None:
    if source.exists() and output.exists() and output.samefile(source):
        raise UnusableInput(f"{output} is the file being read; choose another name for the output")


def write_text(output: Path, text: str) -> None:
    """The same bytes on every system, as a page's policy holds a hash of its script."""
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        with replacing(output) as draft:
            draft.write_bytes(text.encode(errors="replace"))
    except OSError as error:
        raise UnusableInput(f"cannot write to {output}: {error.strerror}") from error
