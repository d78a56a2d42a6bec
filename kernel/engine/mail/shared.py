"""The log that both sides hold, batch by batch, as a turn file must match it."""

from collections.abc import Sequence
from pathlib import Path

from ....events import codec
from ....events.errors import Conflict, Damage
from ....events.ledger import Ledger
from ....events.reader import Reader
from ....events.vocabulary import Event, Signed
from .signatures import Turns, is_genuine
from .turnfile import Turn


class SharedLog:
    """Holds the log's lock until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.ledger, _ = Ledger.open(path, read=self._read)

    def read_up(self) -> None:
        """Forget whatever is not on disk."""
        self._read(Reader(self.path))

    def _read(self, reader: Reader) -> list[Event]:
        self.events: list[Event] = []
        self.turns = Turns()
        self._heads, self._bodies = [reader.head], list[bytes]()
        self._signed: dict[int, Signed] = {}
        """By batch."""
        for batch in reader:
            self._add(batch, reader.body, reader.head)
        self._decoder, self._decoded = reader.decoder, len(self._bodies)
        return self.events

    @property
    def head(self) -> bytes:
        return self._heads[-1]

    def append(self, batch: list[Event]) -> None:
        self._add(batch, self.ledger.append(batch), self.ledger.head)

    def turn_for(self, game_id: str, other: str) -> Turn:
        """All that the other side may lack: what follows its last signature."""
        base = max((at + 1 for at, it in self._signed.items() if it.side == other), default=0)
        return Turn(game_id, base, self._heads[base], tuple(self._bodies[base:]))

    def news_in(self, turn: Turn, name: str) -> Sequence[bytes]:
        """The batches by which a turn extends this log. It must leave no gap, and not fork."""
        if turn.base >= len(self._heads):
            raise Conflict(
                f"{name} leaves a gap: it goes on from batch {turn.base}, and {self.path} ends at "
                f"{len(self._bodies)}. An earlier file is missing, or the log is an old copy"
            )
        heads = turn.heads()
        for at, (theirs, ours) in enumerate(zip(heads, self._heads[turn.base :], strict=False)):
            if theirs != ours:
                raise Conflict(self._fork(turn, heads, turn.base + at - 1, name))
        return turn.bodies[len(self._bodies) - turn.base :]

    def decode(self, bodies: Sequence[bytes], name: str) -> list[list[Event]]:
        """Follow it with `adopt`, or else with `read_up`."""
        try:
            batches = [self._decoder.decode(it) for it in (*self._bodies[self._decoded :], *bodies)]
        except codec.MALFORMED as error:
            raise Damage(f"{name} holds a batch that is not events") from error
        batches, turn = batches[-len(bodies) :], Turn("", 0, self.head, tuple(bodies))
        for batch, body, head in zip(batches, bodies, turn.heads()[1:], strict=True):
            self._add(batch, body, head)
        self._decoded = len(self._bodies)
        return batches

    def adopt(self, bodies: Sequence[bytes]) -> None:
        self.ledger.adopt(bodies, self._decoder)

    def _add(self, batch: list[Event], body: bytes, head: bytes) -> None:
        self.turns.see(batch, self.head)
        if batch and isinstance(batch[0], Signed):
            self._signed[len(self._bodies)] = batch[0]
        self.events += batch
        self._heads.append(head)
        self._bodies.append(body)

    def _fork(self, turn: Turn, heads: Sequence[bytes], batch: int, name: str) -> str:
        parting = f"at batch {batch}" if batch >= turn.base else f"before batch {turn.base}"
        fork = f"{name} is a fork: its history parts from that of {self.path} {parting}"
        theirs = closing_signature(turn)
        key = self.turns.keys.get(theirs.side, "") if theirs else ""
        if not theirs or not is_genuine(theirs, key, heads[-2]):
            return f"{fork}, and it bears no good signature"
        ours = [at for at, it in self._signed.items() if at >= batch and it.side == theirs.side]
        if not ours:
            return f"{fork}, where this log has what {theirs.side} has not signed"
        held = self._signed[ours[0]]
        return (
            f"{fork}, and {theirs.side} has signed both. Keep both files, as they prove it:\n"
            f"  key        {key}\n"
            f"  in the log head {self._heads[ours[0]].hex()}, next {held.next}\n"
            f"             signature {held.signature}\n"
            f"  in the file head {heads[-2].hex()}, next {theirs.next}\n"
            f"             signature {theirs.signature}"
        )


def closing_signature(turn: Turn) -> Signed | None:
    """A signature refers to no other batch, so it can be read alone."""
    try:
        (last,) = codec.decode(turn.bodies[-1])
    except codec.MALFORMED:
        return None
    return last if isinstance(last, Signed) else None
