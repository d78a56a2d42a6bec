"""A disk that fails on purpose, and two workloads whose acknowledged work must survive it.

For the long run: `python -m support.faults 10000`, from tests/.
"""

import errno
import io
import os
import shutil
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from structlog.testing import capture_logs
from support import fifth_corps as fc
from support.positions import write_position
from support.post import Post

from hexledger.events import Conflict, Damage, HexledgerError, Noted, read
from hexledger.events.ledger import Ledger
from hexledger.events.reader import Reader
from hexledger.kernel import Game
from hexledger.replay.audit import audit
from hexledger.replay.verify import verify

FAULTS = ("kill", "power cut", "short write", "full disk", "failed sync")


class Killed(BaseException):
    pass


class Disk:
    """Counts writes, syncs and renames, and brings one fault on the one numbered `at`."""

    def __init__(self, rng, fault=None, at=-1):
        self.rng, self.fault, self.at = rng, fault, at
        self.calls, self.struck, self.dead = 0, False, False
        self.synced = {}
        """By inode, how much of a file that has been written to is certain to last."""

    def strikes(self, *faults):
        if self.dead:
            raise Killed
        self.calls += 1
        if self.struck or self.calls <= self.at or self.fault not in ("kill", "power cut", *faults):
            return False
        self.struck, self.dead = True, self.fault in ("kill", "power cut")
        return True

    @contextmanager
    def mounted(self):
        disk, path_open, path_replace = self, Path.open, Path.replace

        class File(io.FileIO):
            def write(self, data):
                found = os.fstat(self.fileno())
                disk.synced.setdefault(found.st_ino, found.st_size)
                if not disk.strikes("short write", "full disk"):
                    return super().write(data)
                written = super().write(data[: disk.rng.randrange(1, max(len(data), 2))])
                if disk.fault == "short write":
                    return written
                raise Killed if disk.dead else OSError(errno.ENOSPC, "No space left on device")

            def truncate(self, size):
                if disk.dead:
                    raise Killed
                return super().truncate(size)

        def fsync(descriptor):
            if self.strikes("failed sync"):
                raise Killed if self.dead else OSError(errno.EIO, "Input/output error")
            found = os.fstat(descriptor)
            self.synced[found.st_ino] = found.st_size

        def replace(path, target):
            if self.strikes():
                raise Killed
            return path_replace(path, target)

        def open_(path, mode="r", *arguments, **named):
            if mode in ("wb", "xb"):
                return io.BufferedWriter(File(path, mode))
            return path_open(path, mode, *arguments, **named)

        with (
            patch("hexledger.events.ledger.FileIO", File),
            patch("os.fsync", fsync),
            patch.object(Path, "replace", replace),
            patch.object(Path, "open", open_),
        ):
            yield

    def lose_what_was_not_synced(self, folder):
        for path in sorted(folder.rglob("*")) if self.fault == "power cut" else ():
            found = path.stat()
            if (
                path.is_file()
                and (safe := self.synced.get(found.st_ino, found.st_size)) < found.st_size
            ):
                os.truncate(path, self.rng.randint(safe, found.st_size))


def ledger_trial(seed, folder):
    """Create, append and reopen. Returns the fault, or None if it never struck."""
    rng, path = Random(seed), folder / "game.hxl"
    batches = [
        [Noted("", rng.choice("abc") * rng.randrange(200))] * rng.randint(1, 3) for _ in range(9)
    ]
    disk, acknowledged, doubtful = Disk(rng, rng.choice(FAULTS), rng.randrange(18)), [], []
    with disk.mounted(), suppress(Killed), ExitStack() as held:
        ledger = None
        for batch in batches:
            doubtful = [batch]
            with suppress(HexledgerError):
                if ledger is None:
                    ledger = held.enter_context(Ledger.create(path, [batch], force=True))
                else:
                    with pytest.raises(Conflict):
                        Ledger.open(path)
                    ledger.append(batch)
                acknowledged.append(batch)
            doubtful = []
    disk.lose_what_was_not_synced(folder)
    found = list(Reader(path)) if path.exists() else []
    assert found in (acknowledged, acknowledged + doubtful), f"seed {seed} lost or gained a batch"
    if found:
        ledger, _ = Ledger.open(path, durable=False)
        with ledger:
            ledger.append(batches[0])
        assert list(Reader(path)) == [*found, batches[0]], f"seed {seed} did not recover"
        data = bytearray(path.read_bytes())
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        path.write_bytes(data)
        with pytest.raises(Damage):
            list(read(path))
    return disk.fault if disk.struck else None


def mail_template(folder):
    """Two folders at the start of a small game with secrets."""
    pieces = [fc.soviet("A", "2132"), fc.static("S"), fc.static("T"), fc.german("D", "2126")]
    ground = fc.field(dict.fromkeys(("2028", "2224"), "city"), range(20, 23), range(24, 34))
    files = {"map": ground, "pieces": pieces}
    position = write_position(folder, "fifth-corps", files, start={"phase": "setup"})
    with Post(folder, position, side="nato") as post:
        post.mail(0)


def mail_trial(seed, template, folder):
    """Play and post through one fault, start again from the files, and finish a sound game."""
    rng, given = Random(seed), []
    shutil.copytree(template, folder, dirs_exist_ok=True)
    disk = Disk(rng, rng.choice(FAULTS), rng.randrange(70))
    with disk.mounted(), suppress(Killed, HexledgerError):
        _exchange(folder, given)
    disk.lose_what_was_not_synced(folder)
    logs = _exchange(folder, given)
    for log in logs:
        assert verify(log).problems == ()
        with Game.open(log) as game:
            answers = [it.answer for it in game.events if getattr(it, "forced", True) is False]
            lost = [it for side, it in given if side == game.side and it not in answers]
        assert lost == [], f"seed {seed} lost an acknowledged order"
    assert audit(list(read(logs[0]))).findings == ()
    return disk.fault if disk.struck else None


def _exchange(folder, given):
    logs = [folder / name / "game.hxl" for name in ("first", "second")]
    with ExitStack() as held:
        games = [held.enter_context(Game.open(log)) for log in logs]
        for sender, receiver in [games, games[::-1]] * 3:
            for _ in range(4):
                if order := sender.suggest("greedy"):
                    given.append((sender.side, sender.play(order)[0].answer))
            receiver.receive(sender.send(), "turn")
    return logs


def simulate(faults, first=0):
    """Every tenth trial is of mail. Returns how many faults of each kind struck."""
    struck, seed = Counter(), first
    with TemporaryDirectory() as template, capture_logs():
        mail_template(Path(template))
        while struck.total() < faults:
            with TemporaryDirectory() as name:
                by_mail, folder = seed % 10 == 0, Path(name)
                fault = (
                    mail_trial(seed, template, folder) if by_mail else ledger_trial(seed, folder)
                )
            if fault:
                struck[fault, "mail" if by_mail else "ledger"] += 1
            seed += 1
    return struck


if __name__ == "__main__":
    print(*sorted(simulate(int(sys.argv[1])).items()), sep="\n")
