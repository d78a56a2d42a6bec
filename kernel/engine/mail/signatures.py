"""Who wrote what. A mail log is a series of turns, each by one side and ending in its signature."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from ....events import vocabulary as v
from ....events.errors import Damage

_AUTHORED = (v.Joined, v.Linked, v.Signed, v.Sealed, v.Opened, v.Instructed, v.Disputed, v.Declared)


def public_key(seed: bytes) -> str:
    return Ed25519PrivateKey.from_private_bytes(seed).public_key().public_bytes_raw().hex()


def sign(seed: bytes, side: str, next: str, head: bytes) -> v.Signed:
    """`head` covers the whole log, the game's id included."""
    signature = Ed25519PrivateKey.from_private_bytes(seed).sign(_message(side, next, head))
    return v.Signed(side, next, signature.hex())


def is_genuine(signed: v.Signed, key: str, head: bytes) -> bool:
    try:
        public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        public.verify(bytes.fromhex(signed.signature), _message(signed.side, signed.next, head))
    except (InvalidSignature, ValueError):
        return False
    return True


def author_of(event: v.Event) -> str | None:
    """The side that alone may have put an event in a mail log, if it does not follow by rule."""
    if isinstance(event, _AUTHORED) or (isinstance(event, v.Decided) and not event.forced):
        return event.side
    if isinstance(event, v.Noted):
        return event.author
    return event.by if isinstance(event, v.Adjudicated) and event.proposed else None


class Turns:
    """Follows a mail log batch by batch, and raises `Damage` at what is forged or out of turn."""

    def __init__(self) -> None:
        self.keys: dict[str, str] = {}
        self.writer = ""
        """The side that may add to the log. Anyone may begin it."""
        self.signatures = 0
        self.unsigned = 0
        """How many events follow the last signature."""
        self._seq = 0

    def see(self, batch: list[v.Event], previous: bytes) -> None:
        for event in batch:
            author = author_of(event)
            self.writer = self.writer or author or ""
            if author is not None and author != self.writer:
                raise Damage(f"event {self._seq} is {author}'s to give, and {self.writer} wrote it")
            self.unsigned += 1
            if isinstance(event, v.Joined):
                self.keys.setdefault(event.side, event.key)
            elif isinstance(event, v.Signed):
                if len(batch) > 1 or not is_genuine(event, self.keys.get(event.side, ""), previous):
                    raise Damage(f"event {self._seq} is not {event.side}'s signature of this log")
                self.writer, self.unsigned = event.next, 0
                self.signatures += 1
            self._seq += 1


def _message(side: str, next: str, head: bytes) -> bytes:
    return f"hexledger turn {head.hex()} {side} {next}".encode()
