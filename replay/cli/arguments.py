"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...events.errors import UnusableInput
from ...kernel.packs.text import slug

FINDING = 1
UNUSABLE = 2
CUT_OFF = 141
"""What a shell reports for any program whose reader has gone."""

LogPath = Annotated[Path, Argument(metavar="LOG", help="A recorded game (.hxl).")]
ScenarioName = Annotated[
    str, Argument(metavar="SCENARIO", help="A built-in scenario, a game, or a .toml position.")
]
Source = Annotated[str, Argument(metavar="SOURCE", help="A log, a scenario or a position.")]
NewLog = Annotated[Path, Option("--output", "-o", metavar="LOG", help="The log to write.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON alone.")]
Force = Annotated[bool, Option("--force", help="Replace what is there already.")]
Seed = Annotated[int | None, Option(metavar="N", help="For seeded dice.")]
SideView = Annotated[
    str | None, Option("--side", metavar="S", help="Show only what this side may know.")
]
At = Annotated[int | None, Option("--at", metavar="N", help="The position after event N.")]
Binding = Annotated[
    Path | None, Option("--pack", metavar="TOML", help="The game that a VASSAL import was of.")
]
Options = Annotated[
    list[str] | None, Option("--option", metavar="K=V", help="A rule option. See `rules GAME`.")
]


def options_from(given: list[str] | None) -> dict[str, str]:
    chosen = {}
    for text in given or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise UnusableInput(f"write --option NAME=VALUE, not {text!r}")
        chosen[slug(name)] = slug(value)
    return chosen
