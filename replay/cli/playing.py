"""The commands that write a game: new, play and undo."""

import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any

import attrs
from typer import Argument, Exit, Option

from ...events.errors import UnusableInput
from ...events.vocabulary import Event
from ...kernel.engine.dice import MAIL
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
from .showing import show_numbered

_YOU = "you"


def new(
    scenario: ScenarioName,
    output: NewLog,
    dice: Annotated[
        str | None, Option(metavar="SOURCE", help="system (the default), seeded, table or mail.")
    ] = None,
    seed: Annotated[int | None, Option(help="For seeded dice.")] = None,
    side: Annotated[
        str | None, Option(help="The side that you play, by mail or with `play --against`.")
    ] = None,
    option: Options = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Start a game."""
    loaded, options = load(scenario), options_from(option)
    if side:
        check_side(side, loaded.setup.sides)
    players = {side: _YOU} if side and dice != MAIL else {}
    with Game.new(
        loaded,
        output,
        dice=dice,
        seed=seed,
        side=side,
        options=options,
        players=players,
        force=force,
    ) as game:
        if as_json:
            return say_json(standing(game, ()))
        show_numbered(game.numbered())
        show_question(game)
        say(f"\nGo on with: hexledger {'send' if game.waiting else 'play'} {typed(output)}")
        if dice == MAIL:
            say(
                f"Keep {typed(output)}.private safe, and never send it: it holds your key and dice."
            )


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
    with take_up(path) as game:
        first = len(game.events)
        seat = Seat(game, bots_for(game, side, bot, against), stands, quiet=as_json)
        opponent = attrs.evolve(seat, bots=bots_for(game, side, None, against))
        try:
            for order in _whole_orders(orders or [], {*game.rulebook.verbs, *CHANCE_STEPS}):
                opponent.let_bots_play()
                seat.give(order)
        except Refused as refusal:
            if as_json:
                why = {"rule": refusal.rule, "reason": refusal.reason}
                say_json(standing(game, seat.told(first)) | {"refused": why})
            raise
        seat.let_bots_play()
        if as_json:
            say_json(standing(game, seat.told(first)))
        elif orders or bot or not game.question or game.waiting or sys.stdin is None:
            show_question(game)
        elif not seat.converse() and not sys.stdin.isatty():
            raise Exit(FINDING)


def take_up(path: Path) -> Game:
    Log(path)  # So that a wrong name is told as one, and leaves no lock file behind.
    return Game.open(path)


def bots_for(game: Game, side: str | None, bot: str | None, against: str | None) -> dict[str, str]:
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


def standing(game: Game, added: Iterable[tuple[int | None, Event]]) -> dict[str, Any]:
    asked = game.question
    waiting: dict[str, Any] | None = None
    if asked and game.waiting:
        waiting = {"side": asked.side, "prompt": game.waiting, "forms": []}
    elif isinstance(asked, Question):
        forms = [form.usage for form in asked.forms if form.example()]
        examples = list(asked.examples(3))
        waiting = {"side": asked.side, "prompt": asked.prompt, "forms": forms, "examples": examples}
    elif asked:
        waiting = {"side": asked.side, "prompt": asked.prompt, "forms": [asked.usage]}
    return {
        "game_id": game.started.game_id,
        "events": sum(seq is not None for seq, _ in game.numbered()),
        "finished": game.board.finished,
        "waiting": game.waiting,
        "question": waiting,
        "added": [record(seq or 0, event) | {"seq": seq} for seq, event in added],
    }


def undo(
    path: LogPath,
    consent: Annotated[
        bool, Option("--consent", help="The opponent agrees. Any dice since are void.")
    ] = False,
    to: Annotated[
        int | None, Option(metavar="N", help="Go back to the question at event N. Dice are kept.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Take back the last order. The log keeps it, marked as taken back."""
    with take_up(path) as game:
        first, order = len(game.events), game.undo(consent=consent, to=to)
        if as_json:
            return say_json(standing(game, game.numbered(first)) | {"undone": order.answer})
        say(f"Took back `{order.answer}`." if to is None else f"Went back to event {to}.")
        show_question(game)
