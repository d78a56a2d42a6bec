"""A batch of events as msgpack. docs/formats.md is the specification.

A body first adds to five tables, and then its events refer to them by number: `terms` (the few
words of a rulebook, so that their numbers take one byte), `names` (pieces, hexes, and the
words of orders and steps), `lists` of terms, `changes` and `steps`. The kinds of event that make up
nearly all of a log are written out by hand for speed. The rest are checked against their types.
"""

from collections.abc import Iterable

from ..vocabulary import Event
from .decoder import MALFORMED, Decoder
from .encoder import Encoder
from .schema import TAGS, check

__all__ = ["MALFORMED", "TAGS", "Decoder", "Encoder", "check", "decode", "encode"]


def encode(events: Iterable[Event]) -> bytes:
    """A batch that starts the tables afresh, and so may stand anywhere in a log."""
    return Encoder().encode(events)


def decode(body: bytes) -> list[Event]:
    """A batch that refers to no other."""
    return Decoder().decode(body)
