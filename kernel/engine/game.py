"""A game being played: it takes answers, throws dice, and keeps the log."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any, Self

from attrs import evolve

from ...events import codec
from ...events import vocabulary as v
from ...events.errors import Damage, UnusableInput
from ...events.ledger import Ledger
from ...events.reader import PathLike, read
from ...events.vocabulary import Event
from ...projections import history
from ...projections.board import Board
from ...projections.folding import fold
from ...projections.sealed import refereed
from ...projections.timeline import check_seq
from ...projections.views import check_side
from ..packs.catalog import title_of
from ..packs.scenario import Scenario, choose_options, lay_table, load
from ..rules.chance import Consult, Odds
from ..rules.questions import Question
from ..rules.rulebook import Rulebook
from ..rules.rulings import Impossible, Malformed, Refused, advice
from ..rules.table import Request, Table
from . import settling
from .dice import MAIL, SEEDED, TABLE, Dice, choose_source
from .odds import quote
from .procedure import Procedure
from .rerun import last_sound_question, resume
from .standing import check_orders, standing_answer

BOTS = ("greedy", "random")
MAX_STEPS = 10_000
"""How many steps the rules may take by themselves before they must ask something."""


class Game:
    """Start one with `Game.new`, or take one up with `Game.open`.

    Its methods and properties are public. The constructor and the attributes are internal.

    >>> game = Game.new("brezhnevs-war", seed=1)
    >>> game.question.side
    'soviet'
    """

    def __init__(self, events: Sequence[Event], ledger: Ledger | None = None) -> None:
        """Take up play where these events leave it. Without a ledger, nothing is written."""
        if not events or not isinstance(events[0], v.GameStarted):
            raise Damage("the log does not begin with the start of a game")
        self.started = events[0]
        self.rulebook: Rulebook[Any] = title_of(self.started.setup.game).rulebook
        self.asks_forced = False
        self._ledger = ledger
        self._events = list(events)
        self._line = history.live(events)
        self._procedure: Procedure | None = None
        self._revision: int
        self.table = self._lay(fold(events))
        self._read_up()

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
        asks_forced: bool = False,
    ) -> "Game":
        """Start a scenario, and write it to `log` if one is named.

        `dice` is seeded, system, table or mail; a seed implies the first. By mail, you play `side`.
        `force` replaces an existing log. Without `durable`, the log is synced when it is closed
        and not after every answer. With `asks_forced`, even a question that has only one answer
        is left to the caller.
        """
        dice, seed = choose_source(dice, seed)
        scenario = scenario if isinstance(scenario, Scenario) else load(scenario)
        setup = scenario.setup
        check_side(side := side or setup.sides[0], setup.sides)
        rulebook = title_of(setup.game).rulebook
        chosen = choose_options(rulebook, scenario.options, options or {})
        seats = dict(sorted((players or {}).items()))
        started = v.GameStarted("", setup, rulebook.revision, chosen, dice, seed, seats)
        game = Game(_named([started, *scenario.pieces]))
        game.asks_forced = asks_forced
        game._transact(lambda: None)
        if dice == MAIL:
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

    def numbered(self, first: int = 0) -> Iterator[tuple[int | None, Event]]:
        """The events from `first` on, each with its number in the log. A private one has none."""
        return enumerate(self._events[first:], first)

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

    def _correct(self, corrections: Sequence[str], *first: Event) -> Sequence[Event]:
        if self.board.ended or not settling.is_between_actions(history.last_action(self._line)):
            when = "between actions, and the game is over or in the middle of one"
            raise Impossible("", f"the board can be corrected only {when}; play on, or rewind")
        scratch = self._lay(self.board.copy())
        for event in first:
            scratch.emit(event)
        settling.correct(self.rulebook, scratch, corrections)
        self._drop_procedure()
        before, self.table = self.table, self._lay(scratch.board)
        self.table.emitted = scratch.emitted
        try:
            return self._transact(lambda: None)
        except BaseException:
            self.table = before
            raise

    def _remark(self, *batch: Event) -> Sequence[Event]:
        self._record(batch)
        fold(batch, self.board)
        return batch

    def _rewind(self, *batch: Event) -> Sequence[Event]:
        self._remark(*batch)
        self._drop_procedure()
        self.table = self._lay(self.board)
        return batch

    def _transact(self, begin: Callable[[], None]) -> Sequence[Event]:
        """Do something, play on until a person is needed, and record it all or nothing."""
        table, revision = self.table, self._revision_due()
        try:
            if self._revision != revision:
                table.emit(v.RulesChanged(self._revision, revision, "a newer hexledger plays on"))
            begin()
            self._run_on()
            self._record(batch := table.emitted)
        except BaseException:
            table.roll_back()
            self._drop_procedure()
            if self._dice.seen > len(self._events) or self._standing:
                self._read_up()
            raise
        table.emitted, self._revision = [], revision
        return batch

    def _revision_due(self) -> int:
        return self.rulebook.revision

    def _run_on(self) -> None:
        for _ in range(MAX_STEPS):
            procedure = self._procedure
            if procedure is None or procedure.request is None:
                if self.table.board.ended:
                    return
                self._procedure = Procedure(self.rulebook, self.table)
            elif not self._go_on(procedure):
                return procedure.ask_for_dice()
        raise Impossible("", f"the game took {MAX_STEPS:,} steps without asking anybody anything")

    def _go_on(self, procedure: Procedure) -> bool:
        """Take the next step, if it needs no person."""
        request = procedure.request
        if isinstance(request, Consult):
            return False
        if not isinstance(request, Question):
            if request and request.forced and self._dice.source == TABLE and not self.asks_forced:
                procedure.answer(request.forced)  # The last chit in the cup.
                return True
            self._dice.follow(self.table.emitted[self._dice.seen - len(self._events) :])
            return procedure.throw(self._dice)
        if request.forced and not self.asks_forced:
            procedure.answer(request.forced, forced=True)
            return True
        orders = self._standing.get(request.side)
        if answer := orders and standing_answer(self.table, procedure, orders):
            procedure.decide(answer, forced=True, standing=True)
        return bool(answer)

    def _record(self, batch: Sequence[Event]) -> None:
        if self._ledger:
            self._ledger.append(batch)
        self._take(batch)

    def _take(self, batch: Sequence[Event]) -> None:
        self._dice.follow(batch[self._dice.seen - len(self._events) :])
        for seq, event in enumerate(batch, len(self._events)):
            history.extend(self._line, seq, event)
        self._events += batch

    def _read_up(self) -> None:
        """Work out from the events all that is not on the board."""
        self._dice = Dice(self.started)
        self._dice.follow(self._events)
        self._standing = history.standing_orders(self._events)
        self._revision = history.revision(self._events)

    def _lay(self, board: Board) -> Table:
        return lay_table(board)

    def _current(self) -> Procedure:
        """The waiting procedure. After opening or a refusal, its action is run again."""
        if self._procedure:
            return self._procedure
        if self._revision > self.rulebook.revision:
            raise UnusableInput("this game is played under newer rules: install a newer hexledger")
        if not (action := history.last_action(self._line)):
            raise Damage("the log ends before the first question")
        self._procedure = resume(self.rulebook, self.table, action)
        if self._procedure:
            return self._procedure
        raise UnusableInput(
            f"the action that began at event {action[0].seq} does not run the same under today's "
            f"rules, so play cannot go on from there. `audit` shows why{self._way_on()}"
        )

    def _way_on(self) -> str:
        if not (back := last_sound_question(self.rulebook, self.board, self._line)):
            return ""
        return f"; `undo --consent --to {back}` goes back to one that does, and keeps the dice"

    def _drop_procedure(self) -> None:
        if self._procedure:
            self._procedure.close()
        self._procedure = None


def branched(
    events: Sequence[Event],
    dice: str | None,
    seed: int | None,
    parent: str = "",
    end: int | None = None,
) -> Game:
    """A what-if that goes on from event `end`, with an id and dice of its own."""
    dice, seed = choose_source(dice, seed)
    started, *rest = refereed(events, end)
    assert isinstance(started, v.GameStarted)
    if dice == MAIL:
        raise UnusableInput("a what-if is played on one machine, so it cannot have mail dice")
    origin = f"{started.game_id} {parent} {len(rest)} {seed}" if dice == SEEDED else None
    id = sha256(origin.encode() if origin else secrets.token_bytes()).hexdigest()[:16]
    fresh = evolve(started, game_id=id, dice=dice, seed=seed, parent=parent)
    game = Game([evolve(fresh, inherited=1 + len(rest)), *rest])
    if not history.last_action(game._line) or not isinstance(game.question, Question | None):
        game._transact(lambda: None)
    return game


def check_bot(name: str) -> None:
    if name not in BOTS:
        raise UnusableInput(f"there is no bot {name!r}{advice(name, BOTS)}")


def _named(opening: list[Event]) -> list[Event]:
    """A seeded game's id follows from its start, so that the same seed writes the same bytes."""
    started = opening[0]
    assert isinstance(started, v.GameStarted)
    unique = codec.encode(opening) if started.dice == SEEDED else secrets.token_bytes()
    return [evolve(started, game_id=sha256(unique).hexdigest()[:16]), *opening[1:]]
