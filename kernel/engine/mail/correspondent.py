"""Sending and receiving turns, and what a side may do while it is the one to write."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from attrs import evolve

from ....events import codec
from ....events import vocabulary as v
from ....events.errors import Conflict, HexledgerError, UnusableInput
from ....events.ledger import Ledger, refuse_to_replace
from ....events.reader import PathLike
from ....events.vocabulary import Event
from ....projections import history, sealed
from ....projections.numbering import renumbered
from ....projections.timeline import check_seq
from ...rules.chance import Consult, Draw, Roll
from ...rules.parsing import words_of
from ...rules.questions import Question
from ...rules.rulings import Impossible
from .. import settling
from ..game import Game
from ..links import LENGTH, Links, chain
from ..procedure import CHANCE_STEPS
from .invitation import invitation
from .private import PrivateFile, private_path
from .seat import Seat
from .shared import SharedLog
from .signatures import public_key, sign
from .turnfile import Turn


class Correspondent(Seat):
    """Event numbers given to its methods are those of the shared log."""

    @classmethod
    def begin(
        cls, opening: Sequence[Event], log: PathLike | None, side: str, *, force: bool
    ) -> "Correspondent":
        if log is None:
            raise UnusableInput("a mail game needs a log to write to")
        started = opening[0]
        assert isinstance(started, v.GameStarted)
        refuse_to_replace(path := Path(log), force=force)
        PrivateFile.create(path, started.game_id, side, force=force).close()
        Ledger.create(path, [opening], force=force).close()
        return cls.take_up(path)

    @classmethod
    def join(
        cls, turn: Turn, log: Path, name: str, check: Callable[[Sequence[Event]], None]
    ) -> "Correspondent":
        """Make a log from a game's first turn file, and take the side that is free.

        `check` judges the first batch, as there is nothing before it to play it again from.
        """
        started, rest, side = invitation(turn, log, name)
        check([started, *rest])
        with ExitStack() as undo:
            if not private_path(log).exists():
                PrivateFile.create(log, started.game_id, side, force=False).close()
                undo.callback(private_path(log).unlink)
            Ledger.create(log, turn.bodies[:1]).close()
            undo.callback(log.unlink)
            game = undo.enter_context(cls._open(log))
            if game.side != side:
                raise Conflict(f"{name} is your own file; it is for {side} to receive")
            game.receive(turn, name)
            undo.pop_all()
        return game

    @classmethod
    def take_up(cls, log: Path) -> "Correspondent":
        with ExitStack() as undo:
            game = undo.enter_context(cls._open(log))
            game._catch_up()
            undo.pop_all()
        return game

    @classmethod
    def _open(cls, path: Path) -> "Correspondent":
        with ExitStack() as undo:
            log = SharedLog(path)
            undo.callback(log.ledger.close)
            started = log.events[0]
            assert isinstance(started, v.GameStarted)
            private = PrivateFile.open(path, started.game_id)
            undo.callback(private.close)
            if log.turns.keys.get(private.side) not in (None, public_key(private.seed)):
                raise UnusableInput(f"{private_path(path)} does not hold {private.side}'s key")
            game = cls(log, private)
            undo.pop_all()
        return game

    # Whose move it is

    @property
    def waiting(self) -> str | None:
        if self.board.ended:
            is_due = self._may_write and (self._log.turns.unsigned or self._unopened())
            return f"The game is over. `send` {self.other} the last turn." if is_due else None
        if self._may_write and self._awaited == self.side:
            return None
        if not self._may_write:
            return f"It is for {self.other} to write next. Wait for their file, then `receive` it."
        if isinstance(self.question, Roll | Draw):
            return f"The dice need {self.other}'s link. `send` them the turn."
        return f"The game waits for {self.other}. `send` them the turn."

    @property
    def _links(self) -> Links:
        assert self._dice.links
        return self._dice.links

    @property
    def _may_write(self) -> bool:
        return self._log.turns.writer in ("", self.side)

    @property
    def _awaited(self) -> str:
        return self._decider or self.other

    @property
    def _decider(self) -> str | None:
        """None if the game is over, or waits for links."""
        asked = None if self._links.owed else self.question
        return asked.side if isinstance(asked, Question | Consult) else None

    @property
    def _is_at_open_question(self) -> bool:
        return isinstance(self.question, Question) and not self.table.secret

    def _check_writer(self, side: str = "") -> None:
        if side not in ("", self.side):
            raise Impossible("", f"you play {self.side}, and cannot speak for {side}")
        if not self._may_write:
            raise Impossible("", f"it is for {self.other} to write next; wait for their file")
        if self._links.owed:
            raise Impossible("", "your link is given, and nothing may follow it: `send` the turn")

    # What a player does

    def play(
        self, order: str, *, stands: bool = False, claim: str = "", line: int = 0
    ) -> Sequence[Event]:
        if stands or words_of(order)[0] in CHANCE_STEPS:
            raise Impossible("", "by mail, no mistake is let stand and no dice are typed in")
        if not self.board.ended and (reason := self.waiting):
            raise Impossible("", reason.rstrip("."))
        first = len(self._events)
        super().play(order, claim=claim)
        return self._events[first:]

    def note(self, text: str, author: str = "") -> Sequence[Event]:
        self._check_writer(author)
        return super().note(text, self.side)

    def instruct(self, side: str, orders: Sequence[str]) -> Sequence[Event]:
        self._check_writer(side)
        return self._instruct(side, orders)

    def _instruct(self, side: str, orders: Sequence[str]) -> Sequence[Event]:
        # A change spends the links, so it could be a way out of dice that a side has seen.
        if self._links.seems_live and not (self._is_at_open_question or self.board.ended):
            raise Impossible("", "standing orders cannot change while dice are being worked out")
        return Game.instruct(self, side, orders)

    def undo(self, *, consent: bool = False, to: int | None = None) -> v.Decided:
        self._check_writer()
        index = settling.last_choice(self._line)
        order = self._line[index].event if index is not None else None
        if consent or to is not None or (isinstance(order, v.Decided) and order.side != self.side):
            raise Impossible(
                "", "by mail, consent is given to a rewind: `dispute`, then `adjudicate`"
            )
        if index is None or not isinstance(order, v.Decided) or not order.secret:
            return self._undo_unsent()
        dropped = len(self._events) - self._line[index].seq
        if dropped > len(self._draft) or history.needs_consent(self._line[index:], self.side):
            raise Impossible("", f"`{order.answer}` is sealed, or dice have been rolled since")
        self._private.keep_draft(self._log.head, sealed.pack(self._draft[:-dropped]))
        self._drop_procedure()
        self._sit_down()
        return order

    def _undo_unsent(self) -> v.Decided:
        """Once an order is sent, its dice may have been seen even if the log has none."""
        index = settling.last_choice(self._line)
        since = self._events[self._line[index].seq :] if index is not None else ()
        if any(isinstance(it, v.Signed) for it in since):
            raise Impossible("", "that order has been sent: `dispute` it, then `adjudicate`")
        return Game.undo(self)

    def dispute(self, about: int, side: str, objection: str = "") -> Sequence[Event]:
        self._check_writer(side)
        return super().dispute(self._place(about), self.side, objection)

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
        """The first side to give a verdict proposes it. It takes effect when the other agrees."""
        self._check_writer()
        dispute, to = self._place(dispute), None if to is None else self._place(to)
        return super().adjudicate(
            dispute,
            verdict,
            by=by,
            reason=reason,
            corrections=corrections,
            keep_dice=keep_dice,
            to=to,
        )

    def correct(self, corrections: Sequence[str]) -> Sequence[Event]:
        raise Impossible("", "by mail, the board is corrected only by a verdict that both give")

    def _settle(self, verdict: v.Adjudicated) -> Sequence[Event]:
        if self._was_proposed(verdict, self.other):
            return super()._settle(verdict)
        # A verdict that could never take effect is refused now, and not when it is agreed to.
        if verdict.to is not None:
            settling.rewinding(self._line, verdict.to, self.side, consent=True, keep_dice=False)
        elif verdict.corrections:
            settling.correct(self.rulebook, self._lay(self.board.copy()), verdict.corrections)
        return self._remark(evolve(verdict, by=self.side, proposed=True))

    def _was_proposed(self, verdict: v.Adjudicated, side: str) -> bool:
        """An offer to change the game lapses, or it could be saved up against a bad roll."""
        for it in reversed(self._events):
            if isinstance(it, v.Linked | v.Declared) and verdict.verdict != settling.STANDS:
                break
            if isinstance(it, v.Adjudicated) and (it.dispute, it.by) == (verdict.dispute, side):
                return it == evolve(verdict, by=side, proposed=True, reason=it.reason)
        return False

    def reveal(self) -> Sequence[Event]:
        """Open all this side's secrets so far, so that audit can check them."""
        self._check_writer()
        if self._draft:
            self._seal()
        opened = [
            v.Opened(it.side, it.subject, it.salt or "", it.value or "", 0)
            for it in self._unopened()
        ]
        if opened:
            self._remark(*opened)
            self._keep_a_salt()
        return opened

    def _unopened(self) -> list[v.Sealed]:
        seals = (it for it in self.board.sealed.values() if it.side == self.side)
        return [it for it in seals if it.subject not in self.board.opened]

    def _keep_a_salt(self) -> None:
        """Secret dice take the salt of their side's latest seal, so that one must be shut."""
        has_secrets = any(it.is_secret for it in self.rulebook.traits)
        if has_secrets and not (self.board.ended or self._links.owed or self._unopened()):
            self._seal()

    def _place(self, seq: int) -> int:
        check_seq(seq, len(self._places))
        return self._places[seq]

    # The post

    def send(self) -> Turn:
        """Sign what is new. Sending again gives the same file, so a lost one costs nothing."""
        turns = self._log.turns
        if self._may_write and (turns.unsigned or self._awaited != self.side):
            if self.board.ended:
                self.reveal()  # No sooner, as the last order may yet be undone.
            may_link = self.other in self._links.last and not self._links.owed
            links = may_link and isinstance(self.question, Roll | Draw)
            if self._draft or (links and self.table.secret):
                self._seal()
            if links:
                self._remark(self._link())
            asks = any(map(_needs_answer, self._log.events[len(self._places) - turns.unsigned :]))
            next = self.other if asks else self._awaited
            self._remark(sign(self._private.seed, self.side, next, self._log.head))
        return self._log.turn_for(self.started.game_id, self.other)

    def receive(self, turn: Turn, name: str) -> bool:
        """Check a turn and add it, then do what needs no decision. False if it held nothing new."""
        if turn.game_id != self.started.game_id:
            games = f"{turn.game_id[:16]}, and {self._log.path} is {self.started.game_id}"
            raise Conflict(f"{name} is from another game: it is {games}")
        if not (bodies := self._log.news_in(turn, name)):
            return False
        try:
            self._follow_all(self._log.decode(bodies, name))
            self._log.adopt(bodies)
        except (HexledgerError, *codec.MALFORMED) as error:
            self._log.read_up()
            self._sit_down()
            raise Conflict(f"{name} is refused: {error}") from error
        self._catch_up()
        return True

    def _follow_all(self, batches: Sequence[list[Event]]) -> None:
        signers = {it.side for batch in batches for it in batch if isinstance(it, v.Signed)}
        if signers != {self.other} or self._log.turns.unsigned:
            raise Conflict(f"it is not signed, to its end, by {self.other} alone")
        for batch in batches:
            self._expected = batch
            self._declarations = deque(it for it in batch if isinstance(it, v.Declared))
            before = len(self._places)
            try:
                self._follow(batch)
            finally:
                self._expected = None
                self._declarations.clear()
            if len(self._places) != before + len(batch):
                raise Conflict(f"event {before} does not follow from the game")
        if isinstance(self.question, Roll | Draw) and self._links.owed == self.other:
            raise Conflict(f"{self.other} withholds the link that the dice wait for")

    def _follow(self, batch: list[Event]) -> None:
        """Do what the other side did. Recording the batch then compares the two."""
        first = next((it for it in batch if not isinstance(it, v.RulesChanged)), None)
        if isinstance(first, v.Noted | v.Disputed | v.Adjudicated):
            first = renumbered(first, self._place)
        match first:
            case v.Decided(forced=False) as order:
                Game.play(self, order.answer)
            case v.Linked() as link:
                if not isinstance(self.question, Roll | Draw | Consult):
                    raise Conflict(f"{self.other} gives a link, and no dice are due")
                self._transact(lambda: self.table.emit(link))
            case v.Instructed(side=side, orders=orders):
                self._instruct(side, orders)
            case v.Rewound():
                if self._undo_unsent().side != self.other:
                    raise Conflict(f"{self.other} takes back an order of yours")
            case v.Adjudicated(proposed=False) as verdict:
                settling.open_dispute(self._events, verdict.dispute)
                if not self._was_proposed(verdict, self.side):
                    raise Conflict("it settles a dispute on terms that you did not propose")
                Game._settle(self, verdict)
            case v.Opened():
                self._remark(*(it for it in batch if isinstance(it, v.Opened)))
            case v.Sealed() if len(batch) == 1:
                self._record(())
            case v.Signed(next=writer) if writer not in (self.side, self._decider):
                raise Conflict(f"the game waits for {self.side}, and it is not handed over")
            case v.Joined() | v.Signed() | v.Noted() | v.Disputed() | v.Adjudicated():
                self._remark(first)
            case v.Declared() | v.Sealed():
                self._current()
                self.play_on()

    def _catch_up(self) -> None:
        """Do all that is this side's to do and takes no decision."""
        if not self._may_write:
            return
        if self.side not in self._links.last:
            seed = self._private.seed
            self._remark(v.Joined(self.side, public_key(seed), chain(seed)[0]))
        self._keep_a_salt()
        if self._links.owed == self.side:
            self._current()
            self._transact(lambda: self.table.emit(self._link()))
        elif self._is_stopped_here():
            self.play_on()

    def _is_stopped_here(self) -> bool:
        """Whether the other machine left off at work that only this one can do."""
        asked = self.question
        if isinstance(asked, Consult):
            return asked.side == self.side
        return isinstance(asked, Roll) and self._links.live

    def _link(self) -> v.Linked:
        if (number := self._links.given[self.side] + 1) > LENGTH:
            raise UnusableInput(f"this game has used all {LENGTH:,} links of your chain")
        return v.Linked(self.side, chain(self._private.seed)[number])


def _needs_answer(event: Event) -> bool:
    return isinstance(event, v.Disputed) or (isinstance(event, v.Adjudicated) and event.proposed)
