"""Playing at the terminal: what is legal, what is not, and why."""

import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from attrs import frozen

from ...events.errors import UnusableInput
from ...events.vocabulary import Event
from ...kernel.engine.game import Game
from ...kernel.rules.chance import Draw
from ...kernel.rules.orders import Order
from ...kernel.rules.parsing import parse, words_of
from ...kernel.rules.questions import Form, Question
from ...kernel.rules.rulings import Impossible, Malformed, Refused
from ...kernel.rules.shapes import SomeOf
from ...projections.board import Board
from ...projections.folding import fold
from ...projections.views import View, seen_by
from ..transcript.syntax import NOTE, Item, add_line
from .boards import show_board, show_map
from .console import say, say_columns
from .showing import show_numbered, show_odds, show_working

_FEW, _MANY = 12, 200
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
                _show_next(game, text.rstrip("? ") or "?")
            case words:
                self.give((game.suggest() or "") if words == ["auto"] else text)
                self.let_bots_play()


def show_refusal(error: Exception) -> None:
    say(f"Refused: {error}", colour="red", err=True)
    if isinstance(error, Refused):
        show_working(error.steps, err=True)


def show_question(game: Game) -> None:
    asked = game.question
    say()
    if asked is None:
        return say(game.waiting or "The game is over.", bold=True)
    if game.waiting:
        return say(game.waiting, bold=True)
    if not isinstance(asked, Question):
        say(f"{asked.side}: {asked.prompt}", bold=True)
        cup = _some(iter(asked.contents), _MANY) if isinstance(asked, Draw) else ""
        return say_columns([(asked.usage, cup)])
    say(f"{asked.side}: {asked.prompt} (rule {asked.rule})", bold=True)
    say_columns((form.usage, _state_of(form)) for form in asked.forms)


def _state_of(form: Form) -> str:
    if form.unless:
        return f"not now: {form.unless[0]}"
    if not form.parts:
        return ""
    if offers := _some(form.offers(), _FEW):
        return offers
    ruled_out = next(form.why_not(Order(form.verb), 0), None)
    return f"not now: {ruled_out[1]}" if ruled_out else "not now: there is nothing to choose"


def _show_next(game: Game, text: str) -> None:
    asked, words = game.question, words_of(text)
    form = asked.form(words[0]) if isinstance(asked, Question) else None
    if form is None:
        return show_question(game)
    so_far = parse(game.table, form, words, partial=True)
    if refusal := next(form.objections(so_far, whole=False), None):
        raise refusal
    done = len(so_far.picks)
    may_grow = [done - 1] if done and isinstance(form.parts[done - 1], SomeOf) else []
    for part in [*may_grow, *range(done, len(form.parts))[:1]]:
        offers = list(form.offers(so_far, part))
        _wrapped(f"{form.parts[part].usage}: {_some(iter(offers), _MANY) or 'nothing'}")
        _show_why_not(form, so_far, part, offers)
    if all(part.optional for part in form.parts[done:]):
        refusal = next(form.objections(so_far), None)
        say(f"  As it stands, {refusal}." if refusal else "  That is a legal order.")


def _show_why_not(form: Form, so_far: Order, part: int, offers: Sequence[str]) -> None:
    reasons: defaultdict[str, list[str]] = defaultdict(list)
    ruled_out = dict(form.why_not(so_far, part))
    for pick, refusal in ruled_out.items():
        reasons[refusal.rule].append(pick)
    for picks in reasons.values():
        likewise = f". Likewise {_some(iter(picks[1:]), _FEW)}" if picks[1:] else ""
        _wrapped(f"  not {picks[0]}: {ruled_out[picks[0]]}{likewise}")
    known = {*offers, *ruled_out, *so_far.some(form.parts[part].name)}
    if stuck := _some((it for it in form.parts[part].among(so_far) if it not in known), _FEW):
        _wrapped(f"  not {stuck}: nothing legal can follow. Give a whole order to see why")


def _some(items: Iterator[str], most: int) -> str:
    first = list(islice(items, most + 1))
    return " ".join(first[:most]) + " ..." * (len(first) > most)


def _wrapped(text: str) -> None:
    say(
        textwrap.fill(
            text, 100, initial_indent="  ", subsequent_indent="      ", break_on_hyphens=False
        )
    )
