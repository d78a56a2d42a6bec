"""Reading a log while it is being written, for `log --follow`."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from ...events.reader import Reader
from ...events.vocabulary import Event, GameEnded, Rewound
from ...projections.views import seen_by
from ..logs import Log
from ..vassal.imported import is_imported

_PAUSE_SECONDS = 0.2


def followed(path: Path, side: str | None) -> Iterator[Event]:
    """A log's events, and then each batch once it is whole and verified, until the game ends."""
    log = Log(path, side)  # So that what is no game is refused, and not waited on.
    if is_imported(log.started.setup):
        return iter(log)  # It can neither be played on nor end.
    return seen_by(side, _events(Reader(path)))


def _events(reader: Reader) -> Iterator[Event]:
    batches, over = iter(reader), False
    while True:
        for batch in batches:
            for event in batch:
                if isinstance(event, GameEnded | Rewound):
                    over = isinstance(event, GameEnded)
                yield event
        if over:
            return
        sys.stdout.flush()  # A pipe would hold back what its reader is waiting for.
        time.sleep(_PAUSE_SECONDS)
        batches = reader.more()
