"""One command that shows the whole product."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ...events.ledger import refuse_to_replace
from ...events.vocabulary import Event, Ruling
from ...kernel.packs.scenario import load
from ...projections import causes
from ...projections.board import Board
from ...projections.folding import fold
from ...projections.narrative import is_combat
from ..audit import Report
from ..locations import Location
from ..logs import Log
from ..simulate import Simulation
from ..tables.folder import Folder
from ..tables.survey import survey
from ..verify import Verdict, verify
from .arguments import FINDING, AsJson, Force
from .auditing import audited
from .boards import show_map
from .console import progress, say, say_columns, say_json, typed
from .exporting import write_transcript
from .records import finding_record
from .showing import show_event, show_explained, show_report, show_verdict
from .viewing import worked_odds, write_page

_MOST_HIGHLIGHTS = 24


def demo(
    game: Annotated[
        str, Argument(metavar="[GAME]", help="A game or a scenario.")
    ] = "brezhnevs-war",
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = Path("demo"),
    seed: Annotated[int, Option(metavar="N", help="For the dice.")] = 1,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """See it all on one game between bots. That is verified, audited, exported and drawn."""
    path, text, page = output / "game.hxl", output / "game.txt", output / "game.html"
    for file in (path, text):
        refuse_to_replace(file, force=force)
    scenario = load(game)
    bots = dict.fromkeys(scenario.setup.sides, "greedy")
    with progress("Playing orders") as advance:
        result = Simulation(scenario, bots, {}, force).play(seed, path, advance)
    verdict, (events, report) = verify(path), audited(path, None, {})
    write_transcript(Log(path), text, force=force)
    tables = Folder(Location.of(output / "tables"), "parquet")
    tables.prepare()
    odds = worked_odds(events)
    tables.export(survey(Location.of(path), None), odds)
    written = [path, text, output / "tables", page]
    write_page(events, page, None, odds)
    board = fold(events)
    if as_json:
        summary = {"events": result.events, "head": result.head, "state_hash": board.state_hash}
        judged = {"rulings": report.rulings, "findings": list(map(finding_record, report.findings))}
        say_json(summary | judged | {"winner": result.winner, "written": list(map(str, written))})
    else:
        _show_tour(events, board, verdict, report)
        say("\n6. Export", bold=True)
        what = "the log", "a transcript", "the tables", "the game on its map"
        say_columns(zip(map(str, written), what, strict=True))
        say(f"\nNext, open {page} in a browser, or read the story: hexledger log {typed(path)}")
    if verdict.problems or report.findings:
        raise Exit(FINDING)


def _show_tour(events: Sequence[Event], board: Board, verdict: Verdict, report: Report) -> None:
    assert board.started
    setup = board.started.setup
    rulings = [(seq, it) for seq, it in enumerate(events) if isinstance(it, Ruling)]
    highlights = [it for it in rulings if is_combat(it[1].kind) or it[1].kind == "victory"]
    say(f"1. Play: {setup.title}, between two greedy bots", bold=True)
    for seq, ruling in highlights[-_MOST_HIGHLIGHTS:]:
        show_event(seq, ruling)
    say("\n2. Verify", bold=True)
    show_verdict(verdict, anchored=False)
    say("\n3. Replay: the last position, rebuilt from the log alone", bold=True)
    show_map(board)
    say("\n4. Audit", bold=True)
    show_report(report)
    combats = [it for it in rulings if is_combat(it[1].kind)] or rulings
    seq = max(combats, key=lambda it: len({step.rule for step in it[1].steps}))[0]
    say(f"\n5. Explain event {seq}", bold=True)
    show_explained(setup.game, causes.around(events, seq), [seq])
