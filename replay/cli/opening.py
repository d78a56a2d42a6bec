"""Opening a game for a command: to play on, or only to put a question to."""

from collections.abc import Mapping
from pathlib import Path

import attrs

from ...events.errors import UnusableInput
from ...events.reader import is_log
from ...kernel.engine.game import Game, check_bot
from ...projections import history
from ...projections.folding import fold
from ...projections.timeline import check_seq
from ...projections.views import check_side
from ..logs import Log
from ..vassal.binding import bind
from ..vassal.imported import is_imported
from .console import say

YOU = "you"
"""The name that `new --side` records for its player."""


def take_up(path: Path) -> Game:
    Log(path)  # So that a wrong name is told as one, and leaves no lock file behind.
    return Game.open(path)


def bots_for(game: Game, side: str | None, bot: str | None, against: str | None) -> dict[str, str]:
    sides = game.started.setup.sides
    if side:
        check_side(side, sides)
    bots = dict.fromkeys([side] if side else sides, bot) if bot else {}
    if against:
        yours = side or next((s for s, who in game.started.players.items() if who == YOU), None)
        if yours is None:
            raise UnusableInput(f"--against needs your side: --side {' or --side '.join(sides)}")
        bots |= {other: against for other in sides if other != yours}
    for name in bots.values():
        check_bot(name)
    return bots


def game_at(
    source: str, at: int | None, options: Mapping[str, str], pack: Path | None = None
) -> Game:
    """A scenario's start or a log's position, in memory. In mid-action, the last question's."""
    if pack and not (is_log(Path(source)) and is_imported(Log(Path(source)).started.setup)):
        raise UnusableInput(f"--pack is for a log imported from VASSAL, and {source} is none")
    if not is_log(Path(source)):
        if at is not None:
            raise UnusableInput("--at picks an event of a log, and this is a scenario")
        return Game.new(source, dice="table", options=options)
    log = Log(Path(source))
    events = list(log)
    last = len(events) - 1 if at is None else at
    check_seq(last, len(events))
    if pack:
        scenario, gaps = bind(fold(events[: last + 1]), pack)
        for line in gaps.lines():
            say(line, colour="yellow", err=True)
        return Game.new(scenario, dice="table", options=options)
    last = history.question_at(events, last)
    started = attrs.evolve(log.started, options={**log.started.options, **options})
    return Game([started, *events[1 : last + 1]])
