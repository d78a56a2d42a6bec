"""The commands for when players disagree: dispute, adjudicate and disputes."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from ...events.errors import UnusableInput
from ...events.vocabulary import Adjudicated, Decided, Event, GameStarted
from ...kernel.engine.game import Game
from ...kernel.engine.settling import AGREEMENT, check_verdict
from ...projections import causes, history
from ...projections.disputes import disputes_in
from ...projections.narrative import sentence
from ...projections.records import record
from ...projections.timeline import check_seq
from ...projections.views import View
from ..logs import Log
from ..vassal.imported import is_imported
from .arguments import AsJson, LogPath
from .console import say, say_json, typed
from .opening import take_up
from .questions import show_question
from .records import state_record
from .remarking import close_imported, dispute_imported
from .showing import show_event, show_explained, show_numbered


class Verdict(StrEnum):
    STANDS = "stands"
    CORRECTED = "corrected"
    REWOUND = "rewound"


class Dice(StrEnum):
    KEPT = "kept"
    VOID = "void"


def dispute(
    path: LogPath,
    event: Annotated[int, Argument(metavar="EVENT", help="Its number, as `log` shows it.")],
    objection: Annotated[
        list[str] | None, Argument(metavar="[OBJECTION]", help="In your own words.")
    ] = None,
    side: Annotated[
        str | None,
        Option(metavar="S", help="Who objects. By default, the side that did not give the order."),
    ] = None,
    in_view: Annotated[
        bool, Option("--in-view", help="EVENT is numbered as in `log --side`.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Record an objection to a ruling. Play may go on until `adjudicate` settles it."""
    events = list(Log(path))
    about = _from_view(events, side, event) if in_view else event
    entries = causes.around(events, about)
    text = " ".join(objection or ())
    if _is_from_vassal(events[0]):
        return dispute_imported(path, about, side, text, as_json=as_json)
    with take_up(path) as game:
        first = len(game.events)
        game.dispute(about, side or _objector(game, entries), text)
        number = next(game.numbered(first))[0]
        if as_json:
            return say_json(state_record(game, game.numbered(first)) | {"dispute": number})
        if not in_view:
            show_explained(game.started.setup.game, [history.Entry(about, events[about])], [about])
        show_numbered(game.numbered(first))
        say(f"\nTo settle it: hexledger adjudicate {typed(path)} {number} stands|corrected|rewound")


def _from_view(events: list[Event], side: str | None, seen: int) -> int:
    if side is None:
        raise UnusableInput("--in-view needs --side")
    if _is_from_vassal(events[0]):
        raise UnusableInput("in a game from VASSAL, number EVENT as `log` does without --side")
    view = View(side)
    shown = [seq for seq, event in enumerate(events) if view.see(event)]
    check_seq(seen, len(shown))
    return shown[seen]


def _objector(game: Game, action: list[history.Entry]) -> str:
    actors = (it.side for _, it in action if isinstance(it, Decided))
    actor, sides = next(actors, None), game.started.setup.sides
    return getattr(game, "side", None) or next(side for side in sides if side != actor)


def _is_from_vassal(first: Event) -> bool:
    return isinstance(first, GameStarted) and is_imported(first.setup)


def adjudicate(
    path: LogPath,
    number: Annotated[int, Argument(metavar="DISPUTE", help="The event that `dispute` added.")],
    verdict: Annotated[Verdict, Argument(metavar="VERDICT", help="stands, corrected or rewound.")],
    corrections: Annotated[
        list[str] | None,
        Argument(metavar="[CORRECTION...]", help='"move 9T to E1832", "set 9T reduced to yes"'),
    ] = None,
    by: Annotated[str, Option(metavar="NAME", help="The referee, if there is one.")] = AGREEMENT,
    reason: Annotated[str, Option(metavar="TEXT", help="Why, for the record.")] = "",
    dice: Annotated[
        Dice, Option(metavar="kept|void", help="Whether the dice of a rewind are used again.")
    ] = Dice.KEPT,
    to: Annotated[
        int | None, Option(metavar="N", help="Rewind to this question, not the disputed order.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Settle a dispute. By mail one side proposes, and the other gives the same verdict."""
    if _is_from_vassal(Log(path).started):
        if verdict is not Verdict.STANDS:
            raise UnusableInput(
                "a game from VASSAL cannot be changed here. Put it right in VASSAL, and close "
                "the dispute with `stands --reason TEXT`"
            )
        check_verdict(verdict.value, corrections or (), to)
        return close_imported(path, Adjudicated(number, by, verdict.value, reason), as_json=as_json)
    with take_up(path) as game:
        first = len(game.events)
        game.adjudicate(
            number,
            verdict.value,
            by=by,
            reason=reason,
            corrections=corrections or (),
            keep_dice=dice is Dice.KEPT,
            to=to,
        )
        if as_json:
            return say_json(state_record(game, game.numbered(first)))
        show_numbered(game.numbered(first))
        show_question(game)


def disputes(path: LogPath, as_json: AsJson = False) -> None:
    """List a game's disputes, and how each was settled."""
    events = list(Log(path))
    found = disputes_in(events)
    if as_json:
        return say_json(
            [
                record(it.seq, it.disputed)
                | {"verdict": it.verdict and it.verdict.verdict, "proposals": len(it.proposals)}
                for it in found
            ]
        )
    for it in found:
        if 0 <= (about := it.disputed.about) < len(events):
            show_event(about, events[about])
        show_event(it.seq, it.disputed)
        for line in map(sentence, [it.verdict] if it.verdict else it.proposals):
            say(f"        {line}")
        say()
    say(f"Disputes: {len(found) or 'none'}. Still open: {sum(not it.verdict for it in found)}.")
