"""The file beside a mail log that only its owner may see: a key, and what has been sealed.

It is a ledger of `Sealed` events, so it has the same lock, checksums and recovery as a log. Each
entry is on disk before the log mentions it.
"""

import hmac
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from ....events.errors import Damage, UnusableInput
from ....events.ledger import Ledger
from ....events.vocabulary import Event, Sealed
from ....projections.folding import commitment

_KEY, _DRAFT = "key", "draft"


def private_path(log: Path) -> Path:
    return log.with_name(f"{log.name}.private")


class PrivateFile:
    def __init__(self, ledger: Ledger, entries: Sequence[Event]) -> None:
        seals = [it for it in entries if isinstance(it, Sealed)]
        if len(seals) != len(entries) or seals[0].subject != _KEY:
            raise Damage(f"{ledger.path} is not the private file of a game")
        self.side, self.game_id = seals[0].side, seals[0].commitment
        self.seed = bytes.fromhex(seals[0].value or "")
        self.seals = {it.commitment: it for it in seals[1:] if it.subject != _DRAFT}
        self._drafts = {it.commitment: it.value or "" for it in seals if it.subject == _DRAFT}
        self._ledger = ledger

    @classmethod
    def create(cls, log: Path, game_id: str, side: str, *, force: bool) -> Self:
        key = [Sealed(side, _KEY, game_id, None, secrets.token_hex(), 0)]
        return cls(Ledger.create(private_path(log), [key], force=force, private=True), key)

    @classmethod
    def open(cls, log: Path, game_id: str) -> Self:
        path = private_path(log)
        if not path.exists():
            raise UnusableInput(
                f"{path} is missing. It holds your key, your dice and your secrets, so you cannot "
                "play or send without it, and nothing can make it again: restore it from a backup. "
                "The log can still be read, verified and audited"
            )
        ledger, entries = Ledger.open(path)
        try:
            if (found := cls(ledger, entries)).game_id != game_id:
                raise UnusableInput(f"{path} belongs to another game, {found.game_id}")
        except BaseException:
            ledger.close()
            raise
        return found

    def seal(self, subject: str, value: str) -> Sealed:
        salt = hmac.digest(self.seed, f"salt {subject} {value}".encode(), "sha256").hex()
        seal = Sealed(self.side, subject, commitment(subject, salt, value), salt, value, 0)
        self._ledger.append([seal])
        self.seals[seal.commitment] = seal
        return seal

    def draft(self, head: bytes) -> str:
        """The private events since the log had this head, packed. They are not yet sealed."""
        return self._drafts.get(head.hex(), "")

    def keep_draft(self, head: bytes, value: str) -> None:
        self._ledger.append([Sealed(self.side, _DRAFT, head.hex(), None, value, 0)])
        self._drafts[head.hex()] = value

    def close(self) -> None:
        self._ledger.close()
