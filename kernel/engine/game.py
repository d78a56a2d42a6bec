"""A game being played, as players and programs see it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Self

from attrs import evolve

from ...events import vocabulary as v
from ...events.errors import UnusableInput
from ...events.ledger import Ledger
from ...events.reader import PathLike, read
from ...events.vocabulary import Event
from ...projections import history
from ...projections.board import Board
from ...projections.timeline import check_seq
from ...projections.views import check_side
from ..packs.scenario import Scenario
from ..rules.chance import Odds
from ..rules.questions import Question
from ..rules.rulings import Impossible, Malformed, Refused, advice
from ..rules.table import Request
from . import settling
from .dice import MAIL
from .odds import quote
from .referee import Referee
from .standing import check_orders
from .starting import opening, what_if

BOTS = ("greedy", "random")


class Game(Referee):
    """Start one with `Game.new`, or take one up with `Game.open`.

    What this class defines is public. What it inherits, with the constructor, is internal.

    >>> game = Game.new("brezhnevs-war", seed=1)
    >>> game.question.side
    'soviet'
    """

    @classmethod
    def new(
        cls,
        scenario: str | Path | Scenario,
        log: PathLike | None = None,
        *,
        dice: str | None = None,
        seed: int | None = None,
        side: str | None = None,
        options: Mapping[str, str] | None = None,
        players: Mapping[str, str] | None = None,
        force: bool = False,
        durable: bool = True,
    ) -> "Game":
        """Start a scenario, and write it to `log` if one is named.

        `dice` is seeded, system, table or mail; a seed implies the first. By mail, you play `side`.
        `force` replaces an existing log. Without `durable`, the log is synced when it is closed
        and not after every answer.
        """
        game = Game(opening(scenario, dice, seed, options or {}, players or {}))
        sides = game.started.setup.sides
        check_side(side := side or sides[0], sides)
        game.play_on()
        if game.started.dice == MAIL:
            from .mail.correspondent import Correspondent  # It is a subclass.

            return Correspondent.begin(game.events, log, side, force=force)
        if log is not None:
            game._ledger = Ledger.create(log, [game._events], force=force, durable=durable)
        return game

    @classmethod
    def open(cls, log: PathLike) -> "Game":
        """Take up a recorded game. The log is locked until `close`."""
        if isinstance(first := next(read(log), None), v.GameStarted) and first.dice == MAIL:
            from .mail.correspondent import Correspondent

            return Correspondent.take_up(Path(log))
        ledger, events = Ledger.open(log)
        try:
            return Game(events, ledger)
        except BaseException:
            ledger.close()
            raise

    def close(self) -> None:
        if self._ledger:
            self._ledger.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def board(self) -> Board:
        """The live board. Copy it to keep it."""
        return self.table.board

    @property
    def events(self) -> Sequence[Event]:
        return self._events

    @property
    def question(self) -> Request | None:
        """What the game waits for: a decision, or a roll or draw. None when it is over."""
        return None if self.board.ended else self._current().request

    @property
    def waiting(self) -> str | None:
        """By mail, why nothing can be played here just now, if that is so."""
        return None

    def play(
        self, order: str, *, stands: bool = False, claim: str = "", line: int = 0
    ) -> Sequence[Event]:
        """Give one answer, and return all that follows from it up to the next question.

        Raises `Refused`, with nothing changed, if the rules do not allow it. With `stands`, a
        mistake is recorded as a breach instead, as is a wrong `claim` such as "4:1, DR".
        """
        if self.board.ended:
            raise Impossible("", "the game is over")
        if claim and not stands:
            raise Malformed("", "only an order that is to stand can claim what was applied")
        procedure = self._current()
        return self._transact(
            lambda: procedure.answer(order, stands=stands, claim=claim, line=line)
        )

    def suggest(self, bot: str = "greedy") -> str | None:
        """The order that a bot would give. None if the game is over or waits for something else."""
        check_bot(bot)
        if self.waiting or not isinstance(question := self.question, Question):
            return None
        if question.forced:
            return question.forced
        # Seeded from the log alone, so that a bot plays the same after the game is reopened.
        origin = self.started.game_id if self.started.seed is None else self.started.seed
        rng = Random(f"{origin} {len(self._events)}")
        if bot == "random":
            return question.sample(rng)
        return self.rulebook.greedy(self.table, question, rng)

    def odds(self, order: str) -> Odds:
        """The exact chances of an order, without giving it."""
        return quote(self.rulebook, self.board, history.last_action(self._line), order)

    def fork(self, seed: int | None = None) -> "Game":
        """A copy in memory with fresh dice, for trying things out. It knows every secret."""
        return branched(self._events, None, seed)

    def note(self, text: str, author: str = "") -> Sequence[Event]:
        """Put a remark on the record."""
        return self._remark(v.Noted(author, text))

    def instruct(self, side: str, orders: Sequence[str]) -> Sequence[Event]:
        """Replace a side's standing orders, such as `lose: any`."""
        check_side(side, self.started.setup.sides)
        check_orders(self.rulebook, orders)
        if self.question is None:
            raise Impossible("", "the game is over")

        def replace() -> None:
            self.table.emit(v.Instructed(side, tuple(orders)))
            self._standing[side] = tuple(orders)

        return self._transact(replace)

    def undo(self, *, consent: bool = False, to: int | None = None) -> v.Decided:
        """Take back the last order, and return it. Past dice, that takes the opponent's consent.

        With `to`, go back to the question at that event instead, and keep the dice.
        """
        line = self._line
        if (index := settling.last_choice(line)) is None:
            raise Refused("", "there is no order to take back")
        order = line[index].event
        assert isinstance(order, v.Decided)
        question, keep = line[index - 1].seq if to is None else to, to is not None
        self._rewind(
            settling.rewinding(line, question, order.side, consent=consent, keep_dice=keep)
        )
        return order

    def dispute(self, about: int, side: str, objection: str = "") -> Sequence[Event]:
        """Record a side's objection to an event. Play may go on meanwhile."""
        check_side(side, self.started.setup.sides)
        check_seq(about, len(self._events))
        return self._remark(v.Disputed(side, about, objection))

    def adjudicate(
        self,
        dispute: int,
        verdict: str,
        *,
        by: str = settling.AGREEMENT,
        reason: str = "",
        corrections: Sequence[str] = (),
        keep_dice: bool = True,
        to: int | None = None,
    ) -> Sequence[Event]:
        """Settle the dispute at an event: it `stands`, is `corrected`, or is `rewound`.

        A correction reads `move PIECE to PLACE` or `set [PIECE or HEX] TRAIT to VALUE`. A rewind
        goes back to the question at `to`, or else to the one behind the disputed event.
        """
        about = settling.open_dispute(self._events, dispute).about
        settling.check_verdict(verdict, corrections, to)
        if verdict == settling.REWOUND and to is None:
            to = settling.question_behind(self._events, self._line, about)
        terms = tuple(corrections), to, keep_dice and to is not None
        return self._settle(v.Adjudicated(dispute, by, verdict, reason, *terms))

    def correct(self, corrections: Sequence[str]) -> Sequence[Event]:
        """Change the board by hand with no dispute behind it, which audit will report."""
        return self._correct(corrections)

    def _settle(self, verdict: v.Adjudicated) -> Sequence[Event]:
        if verdict.to is not None:
            side = settling.open_dispute(self._events, verdict.dispute).side
            keep = verdict.dice_kept
            rewound = settling.rewinding(self._line, verdict.to, side, consent=True, keep_dice=keep)
            return self._rewind(verdict, evolve(rewound, consent=True))
        if verdict.corrections:
            return self._correct(verdict.corrections, verdict)
        return self._remark(verdict)


def branched(
    events: Sequence[Event],
    dice: str | None,
    seed: int | None,
    parent: str = "",
    end: int | None = None,
) -> Game:
    """A what-if that goes on from event `end`."""
    game = Game(what_if(events, dice, seed, parent, end))
    if not history.last_action(game._line) or not isinstance(game.question, Question | None):
        game.play_on()
    return game


def check_bot(name: str) -> None:
    if name not in BOTS:
        raise UnusableInput(f"there is no bot {name!r}{advice(name, BOTS)}")
