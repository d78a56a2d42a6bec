"""The command that hands out the files that the docs use: examples."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Option

from ...events.ledger import refuse_to_replace
from .arguments import AsJson, Force
from .console import say, say_json, typed

_EXAMPLES = Path(__file__).parents[2] / "examples"


def examples(
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = Path("examples"),
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write the example positions and transcript that the docs use."""
    originals = sorted(it for it in _EXAMPLES.rglob("*") if it.is_file())
    copies = {output / it.relative_to(_EXAMPLES): it for it in originals}
    due = [it for it in copies if not it.is_file() or it.read_bytes() != copies[it].read_bytes()]
    for copy in due:
        refuse_to_replace(copy, force=force)
    for copy in due:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(copies[copy], copy)
    if as_json:
        return say_json({"written": list(map(str, due))})
    for copy in copies:
        if copy.suffix in (".toml", ".txt"):
            say(str(copy))
    say(f"\nTry: hexledger audit {typed(output / 'brezhnevs-war' / 'three-mistakes.txt')}")


def mention_examples(arguments: Iterable[str]) -> None:
    """For someone who follows the docs with only the installed package."""
    if (
        any(Path(it).parts[:1] == ("examples",) for it in arguments)
        and not Path("examples").exists()
    ):
        say("`hexledger examples` writes the examples folder here.", err=True)
