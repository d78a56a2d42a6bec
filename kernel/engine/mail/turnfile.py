"""A turn file: batches of a log as text that survives being pasted into an e-mail."""

import binascii
import re
import textwrap
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from hashlib import sha256
from html import unescape

import msgpack
from attrs import frozen

from ....events.errors import Damage, UnusableInput
from ....events.frames import HASH_SIZE

VERSION = 1
MAX_EXPANDED = 64 << 20
_BEGIN, _END = "BEGIN HEXLEDGER TURN", "END HEXLEDGER TURN"
_WRAPPED = r"[\s>]+"
"""What a mailer may make of a space."""
_MARKUP = re.compile(r"<[a-zA-Z/][^<>]*>|=\r?\n|=[0-9A-F]{2}")
"""HTML tags, and the escapes of quoted-printable."""


@frozen
class Turn:
    game_id: str
    base: int
    """How many batches come before these."""
    head: bytes
    """The log's head there."""
    bodies: tuple[bytes, ...]

    def heads(self) -> list[bytes]:
        """Before the first batch, and after each."""
        heads = [self.head]
        for body in self.bodies:
            heads.append(sha256(heads[-1] + body).digest())
        return heads


def armored(turn: Turn, title: str) -> str:
    """There is no `=` or space in the block, as mailers treat both specially."""
    packed = msgpack.packb((VERSION, turn.game_id, turn.base, turn.head, turn.bodies))
    lines = textwrap.wrap(b64encode(zlib.compress(packed, 9)).decode().rstrip("="), 64)
    how = "Save this message as a file, and run: hexledger receive FILE LOG"
    return "\n".join((title, how, f"-----{_BEGIN}-----", *lines, f"-----{_END}-----", ""))


def turns_in(text: str, name: str) -> list[Turn]:
    """A message's own turn, the first of the least quoted, and any others of the same game."""
    parts = re.split(_BEGIN.replace(" ", _WRAPPED), unescape(_MARKUP.sub("", text)))
    if not (blocks := parts[1:]):
        raise UnusableInput(f"{name} is no turn file: it has no line with {_BEGIN}")
    depths = [before.rpartition("\n")[2].count(">") for before in parts[:-1]]
    turns = [_read(blocks.pop(depths.index(min(depths))), name)]
    for block in blocks:
        with suppress(Damage):  # People trim what they quote.
            turns.append(_read(block, name))
    return [it for it in turns if it.game_id == turns[0].game_id]


def _read(block: str, name: str) -> Turn:
    letters, *ended = re.split(_END.replace(" ", _WRAPPED), block)
    letters = re.sub("[^A-Za-z0-9+/]", "", letters)
    damaged = Damage(f"{name} is {'damaged' if ended else 'cut short'}; ask for it again")
    try:
        inflater = zlib.decompressobj()
        packed = inflater.decompress(b64decode(letters + "=="), MAX_EXPANDED)
        if not inflater.eof:
            raise damaged
        version, *fields = msgpack.unpackb(packed, use_list=False)
        if version > VERSION:
            raise UnusableInput(f"{name} is from a newer hexledger: install that")
        turn = Turn(*fields)
        kinds = type(turn.game_id), type(turn.base), type(turn.head), *map(type, turn.bodies)
    except (binascii.Error, zlib.error, ValueError, TypeError):
        raise damaged from None
    if kinds[:3] != (str, int, bytes) or set(kinds[3:]) - {bytes}:
        raise damaged
    if turn.base < 0 or len(turn.head) != HASH_SIZE:
        raise damaged
    return turn
