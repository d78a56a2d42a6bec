"""A turn file: batches of a log as text that survives being pasted into an e-mail."""

import binascii
import re
import textwrap
import zlib
from base64 import b64decode, b64encode
from hashlib import sha256

import msgpack
from attrs import frozen

from ....events.errors import Damage, UnusableInput
from ....events.frames import HASH_SIZE

VERSION = 1
MAX_EXPANDED = 64 << 20
_BEGIN, _END = "BEGIN HEXLEDGER TURN", "END HEXLEDGER TURN"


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
    """Every turn in a message, which may quote earlier ones."""
    blocks = text.replace("\xa0", " ").split(_BEGIN)[1:]
    if not blocks:
        raise UnusableInput(f"{name} is no turn file: it has no line with {_BEGIN}")
    turns = [_read(blocks[0], name)]
    for quoted in blocks[1:]:
        try:
            turns.append(_read(quoted, name))
        except Damage:  # People trim what they quote.
            continue
    return turns


def _read(block: str, name: str) -> Turn:
    letters, ended, _ = block.partition(_END)
    letters = re.sub("[^A-Za-z0-9+/]", "", re.sub(r"<[a-z/][^<>]*>|&\w+;|=20", "", letters))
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
