"""A game being played: it takes answers, throws dice, and keeps the log."""

import secrets
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, Self

from attrs import evolve

from ...events import codec
from ...events.errors import Damage, UnusableInput
from ...events.ledger import Ledger
from ...events.reader import PathLike
from ...events.vocabulary import (
    ChitDrawn,
    Decided,
    DiceRolled,
    Event,
    Fact,
    GameStarted,
    Noted,
    Rewound,
)
from ...projections import history
from ...projections.board import Board
from ...projections.folding import fold
from ..packs.catalog import title_of
from ..packs.scenario import Scenario, choose_options, lay_table, load
from ..rules.chance import Odds
from ..rules.questions import Question
from ..rules.rulebook import Rulebook
from ..rules.rulings import Impossible, Malformed, Refused, advice
from ..rules.table import Request
from .dice import MAX_SEED, SEEDED, SYSTEM, TABLE, check_source
from .odds import quote
from .procedure import Procedure
from .rerun import first_difference, rerun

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
        if not events or not isinstance(events[0], GameStarted):
            raise Damage("the log does not begin with the start of a game")
        self.started = events[0]
        self.rulebook: Rulebook[Any] = title_of(self.started.setup.game).rulebook
        self._ledger = ledger
        self._events = list(events)
        self._line = history.live(events)
        self._throws = sum(isinstance(event, DiceRolled | ChitDrawn) for event in events)
        self.table = lay_table(fold(events))
        self._procedure: Procedure | None = None
        self.asks_forced = False

    @classmethod
    def new(
        cls,
        scenario: str | Path | Scenario,
        log: PathLike | None = None,
        *,
        dice: str | None = None,
        seed: int | None = None,
        options: Mapping[str, str] | None = None,
        players: Mapping[str, str] | None = None,
        force: bool = False,
        durable: bool = True,
        asks_forced: bool = False,
    ) -> Self:
        """Start a scenario, and write it to `log` if one is named.

        `dice` is seeded, system or table; a seed implies the first. `force` replaces an existing
        log. Without `durable`, the log is synced when it is closed and not after every answer.
        With `asks_forced`, even a question that has only one answer is left to the caller.
        """
        dice = dice or (SYSTEM if seed is None else SEEDED)
        check_source(dice, seed)
        if dice == SEEDED and seed is None:
            seed = secrets.randbelow(MAX_SEED)
        scenario = scenario if isinstance(scenario, Scenario) else load(scenario)
        rulebook = title_of(scenario.setup.game).rulebook
        chosen = choose_options(rulebook, scenario.options, options or {})
        seats = dict(sorted((players or {}).items()))
        started = GameStarted("", scenario.setup, rulebook.revision, chosen, dice, seed, seats)
        # A seeded game's id follows from its start, so that the same seed writes the same bytes.
        unique = (
            codec.encode([started, *scenario.pieces]) if dice == SEEDED else secrets.token_bytes()
        )
        game = cls([evolve(started, game_id=sha256(unique).hexdigest()[:16]), *scenario.pieces])
        game.asks_forced = asks_forced
        game._run_on()
        game._commit()
        if log is not None:
            game._ledger = Ledger.create(log, [game._events], force=force, durable=durable)
        return game

    @classmethod
    def open(cls, log: PathLike) -> Self:
        """Take up a recorded game. The log is locked until `close`."""
        ledger, events = Ledger.open(log)
        try:
            return cls(events, ledger)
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
        """What the game waits for: a decision, or a table roll or draw. None when it is over."""
        return None if self.board.ended else self._current().request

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
        try:
            procedure.answer(order, stands=stands, claim=claim, line=line)
            self._run_on()
            return self._commit()
        except BaseException:
            self.table.roll_back()
            self._drop_procedure()
            raise

    def suggest(self, bot: str = "greedy") -> str | None:
        """The order that a bot would give. None if the game is over or waits for table dice."""
        check_bot(bot)
        if not isinstance(question := self.question, Question):
            return None
        if question.forced:
            return question.forced
        # Seeded from the log alone, so that a bot plays the same after the game is reopened.
        rng = Random(f"{self.started.game_id} {len(self._events)}")
        if bot == "random":
            return question.sample(rng)
        return self.rulebook.greedy(self.table, question, rng)

    def odds(self, order: str) -> Odds:
        """The exact chances of an order, without giving it."""
        return quote(self.rulebook, self.board, history.last_action(self._line), order)

    def note(self, text: str, author: str = "") -> Sequence[Event]:
        """Put a remark on the record."""
        batch = [Noted(author, text)]
        self._record(batch)
        fold(batch, self.board)
        return batch

    def undo(self, *, consent: bool = False) -> Decided:
        """Take back the last order, and return it. Past dice, that takes the opponent's consent."""
        line = self._line
        given = (i for i in reversed(range(len(line))) if _is_choice(line[i].event))
        if (index := next(given, None)) is None:
            raise Refused("", "there is no order to take back")
        order = line[index].event
        assert isinstance(order, Decided)
        reason = history.needs_consent(line[index:], order.side)
        if reason and not consent:
            needs = "needs the opponent's consent (`undo --consent`)"
            raise Refused("", f"taking back `{order.answer}` {needs}: {reason}")
        facts = tuple(event for _, event in line[index:] if isinstance(event, Fact))
        rewound = Rewound(line[index - 1].seq, order.side, reason is not None, facts)
        self._record([rewound])
        self._drop_procedure()
        self.table = lay_table(fold([rewound], self.board))
        return order

    def _run_on(self) -> None:
        """Play on until a person is needed."""
        table, throws = self.table, count(self._throws)
        for _ in range(MAX_STEPS):
            procedure = self._procedure
            if procedure is None or procedure.request is None:
                if table.board.ended:
                    return
                self._procedure = Procedure(self.rulebook, table)
            elif not isinstance(procedure.request, Question) and self.started.dice != TABLE:
                procedure.throw(self.started.dice, self.started.seed, next(throws))
            elif procedure.request.forced and not self.asks_forced:
                procedure.answer(procedure.request.forced, forced=True)
            else:
                return procedure.ask_for_dice()
        raise AssertionError(f"the rules took {MAX_STEPS} steps without asking anything")

    def _commit(self) -> Sequence[Event]:
        batch = self.table.emitted
        self._record(batch)
        self.table.emitted = []
        return batch

    def _record(self, batch: Sequence[Event]) -> None:
        if self._ledger:
            self._ledger.append(batch)
        for seq, event in enumerate(batch, len(self._events)):
            history.extend(self._line, seq, event)
            self._throws += type(event) is DiceRolled or type(event) is ChitDrawn
        self._events += batch

    def _current(self) -> Procedure:
        """The waiting procedure. After opening or a refusal, its action is run again."""
        if self._procedure:
            return self._procedure
        table, action = self.table, history.last_action(self._line)
        if not action:
            raise Damage("the log ends before the first question")
        for _, event in reversed(action):
            table.revert(event)
        again = rerun(self.rulebook, table, action)
        fits = again.procedure.request and not again.refusal
        if fits and not first_difference(action, again.events, working=False):
            table.emitted, table.board.events = [], len(self._events)
            self._procedure = again.procedure
            return again.procedure
        table.roll_back()
        for _, event in action:
            table.apply(event)
        table.board.events = len(self._events)
        raise UnusableInput(
            f"the action that began at event {action[0].seq} does not run the same under today's "
            "rules, so play cannot go on from there; `audit` shows why, and `undo` takes it back"
        )

    def _drop_procedure(self) -> None:
        if self._procedure:
            self._procedure.close()
        self._procedure = None


def check_bot(name: str) -> None:
    if name not in BOTS:
        raise UnusableInput(f"there is no bot {name!r}{advice(name, BOTS)}")


def _is_choice(event: Event) -> bool:
    return isinstance(event, Decided) and not event.forced
