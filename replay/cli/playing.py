"""The commands that write a game: new, play, undo and branch."""

import sys
from collections.abc import Collection
from typing import Annotated

import attrs
from typer import Argument, Exit, Option

from ...events.ledger import Ledger
from ...kernel.engine.dice import MAIL
from ...kernel.engine.game import Game, branched
from ...kernel.engine.procedure import CHANCE_STEPS
from ...kernel.packs.scenario import load
from ...kernel.rules.rulings import Refused
from ...projections import history
from ...projections.timeline import check_seq
from ...projections.views import check_side
from ..logs import Log
from .arguments import (
    FINDING,
    AsJson,
    At,
    Force,
    LogPath,
    NewLog,
    Options,
    ScenarioName,
    Seed,
    options_from,
)
from .console import say, say_json, typed
from .opening import YOU, bots_for, take_up
from .outputs import keep_source
from .prompt import Seat
from .questions import show_question
from .records import state_record
from .showing import show_numbered


def new(
    scenario: ScenarioName,
    output: NewLog,
    dice: Annotated[
        str | None, Option(metavar="SOURCE", help="system (the default), seeded, table or mail.")
    ] = None,
    seed: Seed = None,
    side: Annotated[
        str | None,
        Option(metavar="S", help="The side that you play, by mail or with `play --against`."),
    ] = None,
    option: Options = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Start a game."""
    loaded, options = load(scenario), options_from(option)
    if side:
        check_side(side, loaded.setup.sides)
    players = {side: YOU} if side and dice != MAIL else {}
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
            return say_json(state_record(game, ()))
        show_numbered(game.numbered())
        show_question(game)
        say(f"\nGo on with: hexledger {'send' if game.waiting else 'play'} {typed(output)}")
        if dice == MAIL:
            say(
                f"Keep {typed(output)}.private safe, and never send it: it holds your key and dice."
            )


def play(
    path: LogPath,
    orders: Annotated[
        list[str] | None, Argument(metavar="[ORDER...]", help='"move 9T to E1832" "roll 4"')
    ] = None,
    bot: Annotated[
        str | None, Option(metavar="NAME", help="Let greedy or random answer until it cannot.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="NAME", help="Let a bot answer for your opponent.")
    ] = None,
    side: Annotated[
        str | None, Option(metavar="S", help="Your side, or with --bot the bot's.")
    ] = None,
    stands: Annotated[
        bool, Option("--let-stand", help="Record a mistake as a breach, and do not refuse it.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Give orders, or with none and no --bot be prompted for them."""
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
                say_json(state_record(game, seat.told(first)) | {"refused": why})
            raise
        seat.let_bots_play()
        if as_json:
            say_json(state_record(game, seat.told(first)))
        elif orders or bot or not game.question or game.waiting or sys.stdin is None:
            show_question(game)
        elif not seat.converse() and not sys.stdin.isatty():
            raise Exit(FINDING)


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
            return say_json(state_record(game, game.numbered(first)) | {"undone": order.answer})
        say(f"Took back `{order.answer}`." if to is None else f"Went back to event {to}.")
        show_question(game)


def branch(
    path: LogPath,
    output: NewLog,
    at: At = None,
    dice: Annotated[
        str | None, Option(metavar="SOURCE", help="system (the default), seeded or table.")
    ] = None,
    seed: Seed = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Start a what-if with fresh dice. It goes on from the last question up to an event."""
    events = list(log := Log(path))
    keep_source(path, output)
    check_seq(at := len(events) - 1 if at is None else at, len(events))
    end = history.question_at(events, at)
    game = branched(events, dice, seed, parent=log.reader.head.hex(), end=end)
    Ledger.create(output, [game.events], force=force).close()
    if as_json:
        return say_json(state_record(game, ()) | {"parent": game.started.parent, "from": end})
    say(f"Wrote {output}, which goes on from event {end} of {path} with {game.started.dice} dice.")
    show_question(game)
