"""What drives a game: it runs the rules, throws the dice, and records all or nothing."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...events import vocabulary as v
from ...events.errors import Damage, UnusableInput
from ...events.ledger import Ledger
from ...events.vocabulary import Event
from ...projections import history
from ...projections.board import Board
from ...projections.folding import fold
from ...projections.history import Entry
from ..packs.catalog import title_of
from ..packs.scenario import lay_table
from ..rules.chance import Consult
from ..rules.questions import Question
from ..rules.rulebook import Rulebook
from ..rules.rulings import Impossible
from ..rules.table import Table
from . import settling
from .dice import TABLE, Dice
from .procedure import Procedure
from .rerun import last_sound_question, resume
from .standing import standing_answer

MAX_STEPS = 10_000
"""How many steps the rules may take by themselves before they must ask something."""


class Referee:
    """The inside of a `Game`. Nothing here is public."""

    def __init__(self, events: Sequence[Event], ledger: Ledger | None = None) -> None:
        """Take up play where these events leave it. Without a ledger, nothing is written."""
        if not events or not isinstance(events[0], v.GameStarted):
            raise Damage("the log does not begin with the start of a game")
        self.started = events[0]
        self.rulebook: Rulebook[Any] = title_of(self.started.setup.game).rulebook
        self.asks_forced = False
        """Whether even a question with one answer is left to the caller."""
        self._ledger = ledger
        self._events = list(events)
        self._live: list[Entry] = []
        self._lined_up = 0
        self._procedure: Procedure | None = None
        self._revision: int
        self.table = self._lay(fold(events))
        self._read_up()

    @property
    def _line(self) -> list[Entry]:
        """The play that still counts. Few orders need it, so it is brought up to date on demand."""
        for seq in range(self._lined_up, len(self._events)):
            history.extend(self._live, seq, self._events[seq])
        self._lined_up = len(self._events)
        return self._live

    def numbered(self, first: int = 0) -> Iterator[tuple[int | None, Event]]:
        """The events from `first` on, each with its number in the log. A private one has none."""
        return enumerate(self._events[first:], first)

    def play_on(self) -> Sequence[Event]:
        """Let the rules run until a person is needed."""
        return self._transact(lambda: None)

    def _correct(self, corrections: Sequence[str], *first: Event) -> Sequence[Event]:
        if self.table.board.ended or not settling.is_between_actions(
            history.last_action(self._line)
        ):
            when = "between actions, and the game is over or in the middle of one"
            raise Impossible("", f"the board can be corrected only {when}; play on, or rewind")
        scratch = self._lay(self.table.board.copy())
        for event in first:
            scratch.emit(event)
        settling.correct(self.rulebook, scratch, corrections)
        self._drop_procedure()
        before, self.table = self.table, self._lay(scratch.board)
        self.table.emitted = scratch.emitted
        try:
            return self.play_on()
        except BaseException:
            self.table = before
            raise

    def _remark(self, *batch: Event) -> Sequence[Event]:
        self._record(batch)
        fold(batch, self.table.board)
        return batch

    def _rewind(self, *batch: Event) -> Sequence[Event]:
        self._remark(*batch)
        self._drop_procedure()
        self.table = self._lay(self.table.board)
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
        if not (back := last_sound_question(self.rulebook, self.table.board, self._line)):
            return ""
        return f"; `undo --consent --to {back}` goes back to one that does, and keeps the dice"

    def _drop_procedure(self) -> None:
        if self._procedure:
            self._procedure.close()
        self._procedure = None
