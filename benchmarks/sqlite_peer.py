"""hexledger's own events, kept by `eventsourcing` on SQLite.

The peer gets its leanest stock parts: an event store with no application or aggregate on top, no
notification log, no timestamps, and short text ids in place of UUIDs. It rebuilds our classes
directly, so both sides feed the same fold.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs
from eventsourcing.persistence import EventStore, JSONTranscoder, Mapper, Transcoding
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from hexledger.events import DiceRolled, Event, PieceMoved, Ruling, Step, codec
from hexledger.events.setup import Setup, setup_from
from hexledger.projections import Board, fold

for _kind in codec.TAGS:
    _kind.__annotations__["originator_id"] = str  # Where the mapper looks for the type of an id.


@attrs.define(slots=False)
class Snapshot:
    """Only what changes in play. The set-up and the pieces' names are not stored again."""

    originator_id: str
    originator_version: int
    places: dict[str, str]
    traits: dict[str, Any]


class SetupAsDict(Transcoding):
    type = Setup
    name = "setup"

    def encode(self, obj: Setup) -> Any:
        return attrs.asdict(obj, recurse=False)

    def decode(self, data: Any) -> Setup:
        return setup_from({**data, "grid": _with_tuples(data["grid"])})


class Store:
    def __init__(self, path: Path, *, durable: bool = False) -> None:
        self._database = SQLiteDatastore(str(path), originator_id_type="text")
        # One thread only ever uses the pool's first connection. The library turns on WAL itself.
        with self._database.get_connection(commit=True) as connection:
            connection.cursor().execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
        self._events = self._table("events")

    def append(self, game: str, seq: int, batch: Sequence[Event]) -> None:
        """One transaction. It stamps the events, so they must be the caller's own."""
        for version, event in enumerate(batch, seq):
            fields = event.__dict__
            fields["originator_id"], fields["originator_version"] = game, version
        self._events.put(batch)

    def read(self, game: str, after: int | None = None, to: int | None = None) -> Iterator[Event]:
        for event in self._events.get(game, gt=after, lte=to):
            # JSON has no tuples.
            kind, fields = type(event), event.__dict__
            if kind is PieceMoved:
                fields["via"] = tuple(event.via)
            elif kind is DiceRolled:
                fields["values"] = tuple(event.values)
            elif kind is Ruling:
                fields["steps"] = tuple([tuple.__new__(Step, step) for step in event.steps])
                fields["readings"] = tuple(event.readings)
                fields["stand_ins"] = tuple(event.stand_ins)
            yield event

    def take_snapshots(self, game: str, events: Sequence[Event], interval: int) -> None:
        self._snapshots = self._table("snapshots")
        self._fixed: dict[int, Board] = {}
        board = Board()
        for end in range(interval, len(events) + 1, interval):
            fold(events[board.events : end], board)
            self._snapshots.put([Snapshot(game, end - 1, board.places, board.traits)])
            self._fixed[end - 1] = attrs.evolve(board.copy(), places={}, traits=defaultdict(dict))

    def board_at(self, game: str, seq: int) -> Board:
        for snapshot in self._snapshots.get(game, lte=seq, desc=True, limit=1):
            board = self._fixed[snapshot.originator_version].copy()
            board.places, board.traits = snapshot.places, defaultdict(dict, snapshot.traits)
            return fold(self.read(game, snapshot.originator_version, seq), board)
        return fold(self.read(game, None, seq))

    def close(self) -> None:
        self._database.close()

    def _table(self, name: str) -> Any:
        transcoder = JSONTranscoder()
        transcoder.register(SetupAsDict())
        recorder = SQLiteAggregateRecorder(self._database, name)
        recorder.create_table()
        return EventStore(Mapper(transcoder), recorder)


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(it) for key, it in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
