"""The `pack` commands, for your own map, counters and charts: new, check and show."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from attrs import evolve
from typer import Argument, Exit, Option

from ...events.errors import UnusableInput
from ...events.vocabulary import GameStarted
from ...kernel.packs import checking
from ...kernel.packs.problems import Problem
from ...kernel.packs.scenario import PACK, atlas_of, load
from ...projections.folding import fold
from .arguments import FINDING, AsJson, Force
from .console import say, say_columns, say_json, typed
from .outputs import check_picture, write_text

PackName = Annotated[
    str, Argument(metavar="PACK", help="A pack's folder, a .toml position or a built-in scenario.")
]


def new(
    scenario: Annotated[
        str, Argument(metavar="SCENARIO", help="A built-in scenario, or a game for its shortest.")
    ],
    folder: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    xlsx: Annotated[
        bool, Option("--xlsx", help="One Excel workbook in place of CSV files.")
    ] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write a copy of a scenario to edit, with a guide to its columns."""
    from ..packs.copying import GUIDE, write_copy

    files = write_copy(scenario, folder, workbook=xlsx, force=force)
    if as_json:
        return say_json({"written": [str(folder / it) for it in files]})
    say(f"Wrote {', '.join(files)} in {folder}.")
    say(f"Read {folder / GUIDE}, edit, and run: hexledger pack check {typed(folder / PACK)}")


def check(name: PackName, as_json: AsJson = False) -> None:
    """List every problem by file, row and column. With none, say whose the data is."""
    checked = checking.check(name)
    if as_json:
        say_json(
            {
                "problems": list(map(_record, checked.problems)),
                "complete": checked.complete,
                "repairs": list(map(_record, checked.repairs)),
                "provenance": checked.provenance,
            }
        )
    elif checked.problems:
        for problem in checked.problems:
            say(str(problem))
        more = "" if checked.complete else ", and the rest was not read"
        say(f"Problems: {len(checked.problems):,}{more}.", bold=True, colour="red")
    else:
        _show_sound(checked)
    if checked.problems:
        raise Exit(FINDING)


def show(
    name: PackName,
    picture: Annotated[
        Path, Option("--output", "-o", metavar="FILE.svg", help="The picture, for any browser.")
    ] = Path("map.svg"),
    around: Annotated[
        list[str] | None, Option(metavar="HEX", help="Only the map near this hex.")
    ] = None,
    pieces: Annotated[bool, Option("--pieces", help="With the counters and markers.")] = False,
    ring: Annotated[bool, Option("--ring", help="Ring the hexes that are yours.")] = False,
    as_json: AsJson = False,
) -> None:
    """Draw the map, to compare with the printed one."""
    from ..page.marks import Ring
    from ..page.position import position_svg, small_print

    check_picture(picture)
    scenario = load(name)
    setup, atlas = scenario.setup, atlas_of(scenario.setup)
    if wrong := [it for it in around or () if not atlas.find(it)]:
        raise UnusableInput(f"there is no hex {wrong[0]} on this map")
    drawn = setup if pieces else evolve(setup, start={})
    started = GameStarted("", drawn, 0, scenario.options, "", None, {})
    yours = [it for it in atlas.ids if ring and setup.source_of("map", it) == "owner"]
    svg = position_svg(
        fold([started, *(scenario.pieces if pieces else ())]),
        marks=map(Ring, yours),
        around=[hex for it in around or () if (hex := atlas.find(it))],
        caption=(setup.title, "Ringed hexes are the owner's. " * bool(yours) + small_print(setup)),
    )
    write_text(picture, svg)
    if as_json:
        return say_json({"written": [str(picture)]})
    say(f"Wrote {picture}. Open it in a browser.")


def _show_sound(checked: checking.Checked) -> None:
    repairs = Counter(it.where[:2] for it in checked.repairs)
    for file, count in repairs.items():
        first = next(it for it in checked.repairs if it.where[:2] == file)
        say(f"{first}{f', and {count - 1:,} more were restored' * (count > 1)}.")
    say_columns(
        (part, ", ".join(f"{count:,} {source}" for source, count in counts.most_common()))
        for part, counts in checked.provenance.items()
    )
    say("No problems.", bold=True)


def _record(problem: Problem) -> dict[str, Any]:
    where = {key: it or None for key, it in problem.where._asdict().items()}
    return where | {"message": problem.message}
