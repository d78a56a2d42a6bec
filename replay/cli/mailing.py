"""The commands of play by mail: send, receive, reveal, and standing orders."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ...events.errors import UnusableInput
from ...events.ledger import replacing
from ...events.reader import is_log
from ...kernel.engine.dice import MAIL
from ...kernel.engine.game import Game
from ...kernel.packs.text import read_text
from ...projections import history
from ..embedded import is_built_in
from ..logs import Log
from .arguments import AsJson, LogPath
from .console import say, say_json, typed
from .opening import take_up
from .outputs import check_output
from .questions import show_question
from .records import state_record
from .showing import show_numbered

if TYPE_CHECKING:
    from ...kernel.engine.mail.correspondent import Correspondent


def send(
    path: LogPath,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The turn file.")],
    as_json: AsJson = False,
) -> None:
    """Sign your turn and write it as a file to mail. Sending again is harmless."""
    from ...kernel.engine.mail.turnfile import armored

    check_output(output, like="turn.txt")
    with _by_mail(path) as game:
        output.parent.mkdir(parents=True, exist_ok=True)
        with replacing(output) as draft:
            draft.touch()  # So that a place that cannot be written to is found before signing.
            turn = game.send()
            title = f"{game.started.setup.title}: a turn from {game.side} to {game.other}."
            draft.write_text(armored(turn, " ".join(title.split())), "utf-8", newline="\n")
        if as_json:
            sent = {
                "file": str(output),
                "batches": len(turn.bodies),
                "head": turn.heads()[-1].hex(),
            }
            return say_json(state_record(game, ()) | sent)
        news = "" if turn.bodies else ", with nothing new in it"
        say(f"Wrote {output}: {output.stat().st_size:,} bytes for {game.other}{news}.")
        show_question(game)


def receive(
    file: Annotated[Path, Argument(metavar="FILE", help="A turn file, or a saved e-mail.")],
    path: LogPath,
    as_json: AsJson = False,
) -> None:
    """Check your opponent's turn and add it. The first makes LOG, and you take the free side."""
    from ..post import deliver

    if is_log(file):
        raise UnusableInput(f"{file} is a log. The turn file comes first: receive FILE LOG")
    if path.exists():
        _check_mail(path)
    with deliver(read_text(file), str(file), path) as (game, first):
        if as_json:
            return say_json(state_record(game, game.numbered(first)) | {"side": game.side})
        if first == len(game.events):
            say(f"{file} holds nothing that {path} lacks.")
        show_numbered(game.numbered(first))
        if not first:
            _welcome(game, path)
        show_question(game)


def _welcome(game: "Correspondent", path: Path) -> None:
    say(f"\nYou play {game.side}. Keep {typed(path)}.private safe, and never send it.", bold=True)
    name = game.started.setup.scenario
    if is_built_in(game.events):
        say(f"The map, counters and charts are those of the built-in {name}.")
    else:
        say(f"The map, counters and charts are {game.other}'s own: check them.", colour="yellow")


def reveal(path: LogPath, as_json: AsJson = False) -> None:
    """Open all your sealed secrets, for audit. Your `send` after a game's end does this too."""
    with _by_mail(path) as game:
        opened = len(game.reveal())
        if as_json:
            return say_json(state_record(game, ()) | {"opened": opened})
        say(f"Opened {opened} seals. {game.other} will see them once you `send`.")


def standing(
    path: LogPath,
    orders: Annotated[
        list[str] | None,
        Argument(metavar="[ORDER...]", help='"ow within 3: any" "ow: pass" "lose: any"'),
    ] = None,
    side: Annotated[str | None, Option(metavar="S", help="Whose orders. By mail, yours.")] = None,
    clear: Annotated[bool, Option("--clear", help="Leave no standing orders.")] = False,
    as_json: AsJson = False,
) -> None:
    """Replace a side's standing orders, or with none given show them. Both sides can read them."""
    with take_up(path) as game:
        first = len(game.events)
        if orders or clear:
            game.instruct(side or _own_side(game), orders or ())
        current = history.standing_orders(game.events)
        if as_json:
            return say_json(state_record(game, game.numbered(first)) | {"standing": current})
        if orders or clear:
            show_numbered(game.numbered(first))
            return show_question(game)
        for name in game.started.setup.sides:
            say(f"{name}: {'; '.join(current.get(name, ())) or 'none'}")


def _own_side(game: Game) -> str:
    if not (side := getattr(game, "side", "")):
        sides = " or --side ".join(game.started.setup.sides)
        raise UnusableInput(f"say whose orders these are: --side {sides}")
    return side


def _by_mail(path: Path) -> "Correspondent":
    from ...kernel.engine.mail.correspondent import Correspondent

    _check_mail(path)
    return Correspondent.take_up(path)


def _check_mail(path: Path) -> None:
    if Log(path).started.dice != MAIL:
        raise UnusableInput(f"{path} is not a mail game; start one with `new --dice mail`")
