"""One side's end of a mail game.

It plays on the shared events with its own secret ones among them, as a referee would, and writes
each batch in two parts: the secret events to the private file, then the rest to the log.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from attrs import evolve

from ....events import vocabulary as v
from ....events.errors import Conflict, UnusableInput
from ....events.vocabulary import Event
from ....projections import sealed
from ....projections.board import Board
from ....projections.folding import fold
from ....projections.narrative import sentence
from ....projections.numbering import renumbered
from ...rules.chance import Consult
from ...rules.questions import Question
from ...rules.table import Table
from ..game import Game, branched
from ..procedure import Procedure
from ..rerun import gist
from .private import PrivateFile
from .shared import SharedLog

MOST_STANDING = 500
"""How many questions standing orders may answer in one batch, in case they go round in a ring."""


class Seat(Game):
    def __init__(self, log: SharedLog, private: PrivateFile) -> None:
        self.side = private.side
        self._log, self._private = log, private
        self._expected: list[Event] | None = None
        """While the other side's batch is being played again, what must come of it."""
        self._declarations: deque[v.Declared] = deque()
        self._must_seal = False
        self._sit_down()

    def _sit_down(self) -> None:
        shared, private = self._log.events, self._private
        packed = private.draft(self._log.head)
        self._draft = sealed.unpack(packed, "a draft") if packed else []
        own = (it for it in shared if isinstance(it, v.Sealed) and it.side == self.side)
        if any(it.commitment not in private.seals for it in own):
            raise UnusableInput(
                f"the private file of {self._log.path} is older than the log, and lacks secrets "
                "that the log has sealed: restore the latest copy of it"
            )
        # The other side's opened secrets stay out, as its batches are played again without them.
        merged = sealed.merge(shared, private.seals, (self.side, self._draft))
        self._shared, self._places = merged.shared, merged.places
        started = shared[0]
        assert isinstance(started, v.GameStarted)
        self.other = next(side for side in started.setup.sides if side != self.side)
        super().__init__(merged.events)

    def close(self) -> None:
        try:
            self._private.close()
        finally:
            self._log.ledger.close()

    def numbered(self, first: int = 0) -> Iterator[tuple[int | None, Event]]:
        for seq, event in enumerate(self._events[first:], first):
            if (number := self._shared[seq]) < 0:
                yield None, event
            else:
                yield number, self._public(event)

    def fork(self, seed: int | None = None) -> Game:
        return branched(self._log.events, None, seed)

    def _lay(self, board: Board) -> Table:
        table = super()._lay(board)
        table.unseen = frozenset((self.other,))
        return table

    def _go_on(self, procedure: Procedure) -> bool:
        request, theirs = procedure.request, self._expected is not None
        if isinstance(request, Consult) and request.side == self.other:
            return bool(self._declarations) and procedure.feed(self._declarations.popleft())
        if theirs and (isinstance(request, Consult) or self.table.secret):
            return False  # Their machine stopped here.
        if isinstance(request, Consult):
            procedure.consult()
            return True
        if isinstance(request, Question) and not request.forced and self._stood() >= MOST_STANDING:
            return False
        return super()._go_on(procedure)

    def _stood(self) -> int:
        """Secret answers are counted apart, so that both machines stop at the same question."""
        orders = (it for it in self.table.emitted if isinstance(it, v.Decided))
        return sum(it.standing and it.secret == self.table.secret for it in orders)

    def _revision_due(self) -> int:
        """A turn that was signed before its sender took up newer rules does not mention them."""
        theirs = self._expected
        if theirs is not None and not any(isinstance(it, v.RulesChanged) for it in theirs):
            return self._revision
        return super()._revision_due()

    def _way_on(self) -> str:
        return "; finish it with the release of hexledger that began it, and then both move on"

    def _record(self, batch: Sequence[Event]) -> None:
        start, shared_start = len(self._events), len(self._places)
        try:
            public, draft = self._parted(batch)
            seals = self._write(public, draft)
        except BaseException:
            del self._shared[start:], self._places[shared_start:]
            raise
        self._take(batch)
        for seal in seals:
            self._places.append(len(self._events))
            self._shared.append(len(self._places) - 1)
            self._take([seal])
            fold([seal], self.board)

    def _parted(self, batch: Sequence[Event]) -> tuple[list[Event], list[sealed.Placed]]:
        """The batch as the log will hold it, and all the secret events not yet sealed."""
        public, draft = [], list(self._draft)
        for event in batch:
            if self._is_secret(event):
                self._shared.append(-2 - (len(self._shared) - len(self._places)))
                draft.append((len(self._places), renumbered(event, self._shared.__getitem__)))
            else:
                self._places.append(len(self._shared))
                self._shared.append(len(self._places) - 1)
                public.append(self._public(event))
        return public, draft

    def _write(self, public: list[Event], draft: list[sealed.Placed]) -> list[v.Sealed]:
        """Returns the seal that closes the batch, if it has one."""
        if self._expected is not None:
            return self._compare(public, self._expected)
        # Private orders wait in a draft, or the log would show how many there were.
        if not public and not self._must_seal:
            if draft != self._draft:
                self._private.keep_draft(self._log.head, sealed.pack(draft))
            self._draft = draft
            return []
        seals = []
        if draft or self._must_seal or any(isinstance(it, v.Declared) for it in public):
            subject = _subject(self.side, len(self._places))
            seals.append(self._private.seal(subject, sealed.pack(draft)))
        self._log.append([*public, *map(self._public, seals)])
        self._draft = []
        return seals

    def _seal(self) -> None:
        self._must_seal = True
        try:
            self._record(())
        finally:
            self._must_seal = False

    def _compare(self, public: list[Event], expected: list[Event]) -> list[v.Sealed]:
        seals = [it for it in expected[-1:] if isinstance(it, v.Sealed)]
        theirs = expected[: len(expected) - len(seals)]
        pairs = enumerate(zip_longest(theirs, public), len(self._places) - len(public))
        for seq, (found, due) in pairs:
            if _substance(found) != _substance(due):
                raise Conflict(
                    f"event {seq} fails audit. It says: {_told(found)} The rules here give: "
                    f"{_told(due)} If you have different releases of hexledger, use the sender's"
                )
        subject = _subject(self.other, len(self._places))
        if any(it != v.Sealed(self.other, subject, it.commitment, None, None, 0) for it in seals):
            raise Conflict(f"event {len(self._places)} is not a seal as {self.other} must make it")
        return seals

    def _is_secret(self, event: Event) -> bool:
        if isinstance(event, v.TraitChanged):
            return self.started.setup.traits[event.trait].role == "secret"
        return bool(getattr(event, "secret", ""))

    def _public(self, event: Event) -> Event:
        if isinstance(event, v.Sealed):
            return evolve(event, salt=None, value=None)
        if isinstance(event, v.Rewound):
            undone: Any = tuple(it for it in event.undone if not self._is_secret(it))
            kept = tuple(it for it in event.kept if not self._is_secret(it))
            event = evolve(event, undone=undone, kept=kept)
        if len(self._shared) == len(self._places):
            return event
        return renumbered(event, self._shared.__getitem__)


def _subject(side: str, seq: int) -> str:
    return f"{side}/{seq}"


def _substance(event: Event | None) -> object:
    """All but a ruling's wording, which releases may differ in."""
    if isinstance(event, v.Ruling):
        return gist(event, working=True), event.action, event.cause, event.secret
    return event


def _told(event: Event | None) -> str:
    return sentence(event) if event else "nothing."
