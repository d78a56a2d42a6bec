"""The commands that draw a game on its map: view and serve."""

import webbrowser
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from ...events.errors import UnusableInput
from ...events.vocabulary import Event
from ...projections.board import Board
from ..hindsight import PastOdds
from ..logs import Log
from .arguments import AsJson, LogPath, SideView
from .console import progress, say, say_json
from .opening import bots_for, take_up
from .outputs import check_output, check_picture, write_text


def view(
    path: LogPath,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE.html", help="By default, the log's name."),
    ] = None,
    side: SideView = None,
    odds: Annotated[
        bool, Option(help="Work out the odds of each combat, which takes time.")
    ] = True,
    as_json: AsJson = False,
) -> None:
    """Write a page that replays a game on its map. It is one file, and works offline."""
    events = list(Log(path, side))
    output = output or path.with_name(f"{path.stem}{f'-{side}' if side else ''}.html")
    check_output(output, like="game.html")
    write_page(events, output, side, worked_odds(events) if odds else ())
    if as_json:
        return say_json({"written": [str(output)]})
    say(f"Wrote {output}. Open it in a browser.")


def serve(
    path: LogPath,
    against: Annotated[
        str | None, Option(metavar="NAME", help="Let greedy or random play your opponent.")
    ] = None,
    side: Annotated[str | None, Option(metavar="S", help="Your side, against a bot.")] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="By default, any that is free.")
    ] = 0,
    browse: Annotated[bool, Option("--open", help="Open the page in your browser.")] = False,
) -> None:
    """Play a game in the browser. Two people share a screen, or one plays a bot."""
    from ..serve.server import Server  # Only this command needs Starlette and uvicorn.
    from ..serve.sitting import Sitting

    if side and not against:
        raise UnusableInput("--side goes with --against. Two people at one screen need neither")
    with take_up(path) as game:
        server = Server(Sitting(game, bots_for(game, side, None, against)), port)
        say(f"Play at {server.address}")
        say("Every order is saved as it is given. Stop with Ctrl+C.")
        if browse:
            webbrowser.open(server.address)
        with suppress(KeyboardInterrupt):
            server.run()


def worked_odds(events: Sequence[Event]) -> list[PastOdds]:
    """Those that a page shows, which include every combat's."""
    from ..page.reel import odds_to_show

    found = []
    with progress("Working out the odds") as advance:
        for odds in odds_to_show(events):
            found.append(odds)
            advance(1)
    return found


def write_page(
    events: Sequence[Event], output: Path, side: str | None, odds: Iterable[PastOdds]
) -> None:
    from ..page.document import replay_page

    write_text(output, replay_page(events, side, odds))


def write_image(board: Board, output: Path) -> None:
    from ..page.position import caption_for, position_svg

    check_picture(output)
    write_text(output, position_svg(board, caption=caption_for(board)))
