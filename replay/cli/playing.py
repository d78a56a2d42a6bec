"""The commands that write a game: new, play and undo."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

import attrs
from typer import Argument, Exit, Option

from ...events.errors import UnusableInput
from ...kernel.engine.game import Game, check_bot
from ...kernel.engine.procedure import CHANCE_STEPS
from ...kernel.packs.scenario import load
from ...kernel.rules.questions import Question
from ...kernel.rules.rulings import Refused
from ...projections.records import record
from ...projections.views import check_side
from ..logs import Log
from .arguments import (
    FINDING,
    AsJson,
    Force,
    LogPath,
    NewLog,
    Options,
    ScenarioName,
    options_from,
)
from .console import say, say_json, typed
from .prompt import Seat, show_question
from .showing import show_story

_YOU = "you"


def new(
    scenario: ScenarioName,
    output: NewLog,
    dice: Annotated[
        str | None, Option(metavar="SOURCE", help="system (the default), seeded or table.")
    ] = None,
    seed: Annotated[int | None, Option(help="For seeded dice.")] = None,
    side: Annotated[
        str | None, Option(help="The side that you play, for `play --against`.")
    ] = None,
    option: Options = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Start a game."""
    loaded, options = load(scenario), options_from(option)
    if side:
        check_side(side, loaded.setup.sides)
    players = {side: _YOU} if side else {}
    with Game.new(
        loaded, output, dice=dice, seed=seed, options=options, players=players, force=force
    ) as game:
        if as_json:
            return say_json(_standing(game, len(game.events)))
        show_story(game.events)
        show_question(game)
        say(f"\nGo on with: hexledger play {typed(output)}")


def play(
    path: LogPath,
    orders: Annotated[list[str] | None, Argument(metavar="[ORDER]...")] = None,
    bot: Annotated[
        str | None, Option(metavar="NAME", help="Let greedy or random answer until it cannot.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="NAME", help="Let a bot answer for your opponent.")
    ] = None,
    side: Annotated[str | None, Option(help="Your side, or with --bot the bot's.")] = None,
    stands: Annotated[
        bool, Option("--let-stand", help="Record a mistake as a breach, and do not refuse it.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Give orders. With none and no --bot, prompt for them."""
    with _take_up(path) as game:
        first = len(game.events)
        seat = Seat(game, _bots(game, side, bot, against), stands, quiet=as_json)
        opponent = attrs.evolve(seat, bots=_bots(game, side, None, against))
        try:
            for order in _whole_orders(orders or [], {*game.rulebook.verbs, *CHANCE_STEPS}):
                opponent.let_bots_play()
                seat.give(order)
        except Refused as refusal:
            if as_json:
                why = {"rule": refusal.rule, "reason": refusal.reason}
                say_json(_standing(game, first) | {"refused": why})
            raise
        seat.let_bots_play()
        if as_json:
            say_json(_standing(game, first))
        elif orders or bot or not game.question or sys.stdin is None:
            show_question(game)
        elif not seat.converse() and not sys.stdin.isatty():
            raise Exit(FINDING)


def _take_up(path: Path) -> Game:
    Log(path)  # So that a wrong name is told as one, and leaves no lock file behind.
    return Game.open(path)


def _bots(game: Game, side: str | None, bot: str | None, against: str | None) -> dict[str, str]:
    sides = game.started.setup.sides
    if side:
        check_side(side, sides)
    bots = dict.fromkeys([side] if side else sides, bot) if bot else {}
    if against:
        yours = side or next((s for s, who in game.started.players.items() if who == _YOU), None)
        if yours is None:
            raise UnusableInput(f"--against needs your side: --side {' or --side '.join(sides)}")
        bots |= {other: against for other in sides if other != yours}
    for name in bots.values():
        check_bot(name)
    return bots


def _whole_orders(words: list[str], verbs: Collection[str]) -> list[str]:
    """Put together an order that was given without quotes."""
    if any(" " in word for word in words):
        return words
    orders: list[str] = []
    for word in words:
        if orders and word.lower() not in verbs:
            orders[-1] += f" {word}"
        else:
            orders.append(word)
    return orders


def _standing(game: Game, first: int) -> dict[str, Any]:
    asked, waiting = game.question, None
    if isinstance(asked, Question):
        forms = [form.usage for form in asked.forms if form.example()]
        examples = list(asked.examples(3))
        waiting = {"side": asked.side, "prompt": asked.prompt, "forms": forms, "examples": examples}
    elif asked:
        waiting = {"side": asked.side, "prompt": asked.prompt, "forms": [asked.usage]}
    return {
        "game_id": game.started.game_id,
        "events": len(game.events),
        "finished": game.board.finished,
        "question": waiting,
        "added": [record(*entry) for entry in enumerate(game.events[first:], first)],
    }


def undo(
    path: LogPath,
    consent: Annotated[
        bool, Option("--consent", help="The opponent agrees. Any dice since are void.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Take back the last order. The log keeps it, marked as taken back."""
    with _take_up(path) as game:
        first, order = len(game.events), game.undo(consent=consent)
        if as_json:
            return say_json(_standing(game, first) | {"undone": order.answer})
        say(f"Took back `{order.answer}`.")
        show_question(game)
