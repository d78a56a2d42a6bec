"""Playing at the terminal: orders from the command line, a prompt or a bot."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress

from attrs import frozen

from ...events.errors import UnusableInput
from ...events.vocabulary import Event
from ...kernel.engine.game import Game
from ...kernel.rules.rulings import Impossible, Malformed, Refused
from ...projections.board import Board
from ...projections.folding import fold
from ...projections.views import View, seen_by
from ..transcript.syntax import NOTE, Item, add_line
from .boards import show_board, show_map
from .console import say, say_columns
from .questions import show_next, show_question
from .showing import show_numbered, show_odds, show_refusal

_YOUR_DICE = "Only you can roll your dice."
_HELP = (
    ("ORDER ?", "what can come next, and why not the rest. Try `move ?`"),
    ("odds ORDER", "the exact chances, without rolling"),
    ("board, map", "the position"),
    ("hint, auto", "show the greedy bot's order, or give it"),
    ("# TEXT", "put a note on the record"),
    ("undo", "take back the last order"),
    ("quit", "stop. Every order is saved as it is given"),
)


@frozen
class Seat:
    """One game at the terminal, with bots for any of its sides."""

    game: Game
    bots: Mapping[str, str]
    stands: bool
    quiet: bool

    def give(self, text: str) -> None:
        """Play a line in the form of a transcript's."""
        items: list[Item] = []
        add_line(items, text, 0)
        if not items:
            raise Malformed("", "the order is empty")
        for item in items:
            first, asked = len(self.game.events), self.game.question
            if item.side and asked and item.side != asked.side:
                raise Impossible("", f"the game waits for {asked.side}, not {item.side}")
            if item.verb == NOTE:
                self.game.note(item.text)
            else:
                self.game.play(item.text, stands=self.stands, claim=item.claim)
            self._show(first)

    def let_bots_play(self) -> None:
        game = self.game
        while (asked := game.question) and (bot := self.bots.get(asked.side)):
            if (order := game.suggest(bot)) is None:
                return
            first = len(game.events)
            game.play(order)
            self._show(first)

    def told(self, first: int) -> Iterator[tuple[int | None, Event]]:
        """The events from `first` on, less the secrets of a bot that a person plays against."""
        people = [side for side in self.game.started.setup.sides if side not in self.bots]
        view = View.after(people[0], self.game.board) if len(people) == 1 else None
        for seq, event in self.game.numbered(first):
            if shown := view.veiled(event) if view else event:
                yield seq, shown

    def _show(self, first: int) -> None:
        if not self.quiet:
            show_numbered(self.told(first))

    def converse(self) -> bool:
        """Prompt until the game or the input ends. Returns whether every order was accepted."""
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives `input` editing and history.
        say("Type an order, or `help`.")
        accepted, shown_at = True, -1
        while (asked := self.game.question) and not self.game.waiting:
            if shown_at != len(self.game.events):
                shown_at = len(self.game.events)
                show_question(self.game)
            try:
                text = input(f"{asked.side}> ").strip()
            except EOFError:
                say()
                break
            except KeyboardInterrupt:
                say()  # So that the shell's prompt starts on a line of its own.
                raise
            if not sys.stdin.isatty():
                say(text)
            if text.lower() in ("quit", "exit", "q"):
                break
            try:
                self._obey(text)
            except (Refused, UnusableInput) as error:
                accepted = False
                show_refusal(error)
        if self.game.waiting:
            show_question(self.game)
        return accepted

    def _known_board(self) -> Board:
        asked = self.game.question
        return fold(seen_by(asked.side if asked else None, self.game.events))

    def _obey(self, text: str) -> None:
        game = self.game
        match text.lower().split():
            case [] | ["?"]:
                show_question(game)
            case ["help"]:
                say_columns(_HELP)
            case ["board"]:
                show_board(self._known_board())
            case ["map"]:
                show_map(game.board)
            case ["hint"]:
                say(game.suggest() or _YOUR_DICE)
            case ["auto"] if game.suggest() is None:
                say(_YOUR_DICE)
            case ["undo"]:
                say(f"Took back `{game.undo().answer}`.")
            case ["odds"]:
                raise Malformed("", "`odds` goes before an order: `odds ORDER`")
            case ["odds", *_]:
                show_odds(game.started.setup.game, game.odds(text.split(None, 1)[1]))
            case _ if text.endswith("?") and NOTE not in text:
                show_next(game, text.rstrip("? ") or "?")
            case words:
                self.give((game.suggest() or "") if words == ["auto"] else text)
                self.let_bots_play()
