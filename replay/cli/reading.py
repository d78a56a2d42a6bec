"""The commands that read a log and run no rule: log, replay, verify and explain."""

import re
from itertools import islice
from pathlib import Path
from typing import Annotated

import attrs
from typer import Argument, Exit, Option

from ...events.errors import Damage, UnusableInput
from ...events.vocabulary import Ruling
from ...projections import causes
from ...projections.folding import fold
from ...projections.records import record
from ...projections.timeline import check_seq
from .. import verify as verification
from ..logs import Log
from ..vassal.imported import REMOVED, is_imported, source_of
from .arguments import FINDING, AsJson, At, LogPath, SideView
from .boards import show_board, show_imported, show_map
from .console import say, say_json
from .following import followed
from .showing import show_explained, show_numbered, show_stand_ins, show_verdict
from .viewing import write_image


def log(
    path: LogPath,
    side: SideView = None,
    everything: Annotated[bool, Option("--all", help="Show every event, however small.")] = False,
    first: Annotated[int, Option("--from", min=0, metavar="N", help="Start at event N.")] = 0,
    follow: Annotated[bool, Option("--follow", help="Wait for more until the game ends.")] = False,
    as_json: AsJson = False,
) -> None:
    """Tell the story of a game. With --json, print every event as a line of JSON."""
    events = islice(followed(path, side) if follow else Log(path, side), first, None)
    if not as_json:
        return show_numbered(enumerate(events, first), everything=everything)
    for seq, event in enumerate(events, first):
        say_json(record(seq, event))


def replay(
    path: LogPath,
    at: At = None,
    side: SideView = None,
    sketch: Annotated[bool, Option("--map", help="Sketch the map too.")] = False,
    image: Annotated[
        Path | None, Option(metavar="FILE.svg", help="Draw the position, and do not list it.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the board at the end of a game, or after any event."""
    opened = Log(path, side)
    events = iter(opened)
    board = fold(islice(events, None if at is None else max(at + 1, 0)))
    total = board.events + sum(1 for _ in events)
    if at is not None:
        check_seq(at, total)
    if image:
        write_image(board, image)
        if not as_json:
            return say(f"Wrote {image}: the position after event {board.events - 1}.")
    setup, head = opened.started.setup, opened.reader.head.hex()
    if as_json:
        pieces = [attrs.asdict(piece) for piece in board.pieces.values()]
        summary: dict[str, object] = {
            "game": setup.game,
            "scenario": setup.scenario,
            "events": board.events,
        }
        state = {"head": head, "state_hash": board.state_hash, "finished": board.finished}
        if is_imported(setup):
            summary["source"] = source_of(setup)
            pieces = [piece for piece in pieces if piece["place"] != REMOVED]
        winner = board.ended and board.ended.winner
        tracks = board.traits_of("game")
        return say_json(summary | state | {"winner": winner, "tracks": tracks, "pieces": pieces})
    say(f"{setup.title}, after event {board.events - 1} of 0 to {total - 1}", bold=True)
    if is_imported(setup):
        if sketch:
            say("An imported game has no map to sketch. `hexledger view` draws it.", err=True)
        show_imported(board)
    else:
        if sketch:
            show_map(board)
            say()
        show_board(board)
    show_stand_ins([part for part, source in setup.provenance.items() if source == "stand-in"])
    say(f"State hash {board.state_hash}")


def verify(
    path: LogPath,
    head: Annotated[
        str | None, Option(metavar="HASH", help="A head hash that the chain must contain.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check that a log is intact: its hash chain, its facts and its dice."""
    if head is not None and not re.fullmatch("[0-9a-f]{64}", head := head.strip().lower()):
        raise UnusableInput("--head takes a whole hash: 64 hexadecimal digits")
    try:
        verdict = verification.verify(path, head)
    except Damage as damage:
        if as_json:
            say_json({"ok": False, "problems": [str(damage)]})
        raise
    if as_json:
        say_json({"ok": not verdict.problems, **attrs.asdict(verdict)})
    else:
        show_verdict(verdict, anchored=head is not None)
    if verdict.problems:
        raise Exit(FINDING)


def explain(
    path: LogPath,
    what: Annotated[str, Argument(metavar="EVENT_OR_PIECE", help="An event number or a piece.")],
    piece: Annotated[bool, Option("--piece", help="Read a number as a piece's id.")] = False,
    side: SideView = None,
    as_json: AsJson = False,
) -> None:
    """Show the working behind a ruling, or what became of a piece and why."""
    opened = Log(path, side)
    events = list(opened)
    if re.fullmatch("[0-9]{1,12}", what) and not piece:
        entries = causes.around(events, int(what))
        workings = [seq for seq, _ in entries]
    else:
        entries = causes.fate(events, what)
        last = [it for _, it in entries if isinstance(it, Ruling)][-1:]
        workings = [seq for seq, _ in entries if last and seq >= last[0].action]
    if as_json:
        return say_json({"subject": what, "events": [record(*entry) for entry in entries]})
    show_explained(opened.started.setup.game, entries, workings)
