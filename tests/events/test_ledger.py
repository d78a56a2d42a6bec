"""A writer keeps what it acknowledged, and nothing else."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

import pytest
from support.ledgers import BATCHES, EVENTS

from hexledger.events import Asked, Conflict, Damage, Noted, UnusableInput, read
from hexledger.events import ledger as module
from hexledger.events.ledger import Ledger, replacing
from hexledger.events.reader import Reader

FIRST, SECOND = BATCHES[:2]

# Acknowledges three batches, writes half of a fourth, and waits.
WRITER = """
import io, sys
from hexledger.events import Noted, ledger

class Stalling(io.FileIO):
    def write(self, data):
        if b"note 3" in data:
            super().write(data[: len(data) // 2])
            print("stalled", flush=True)
            sys.stdin.read()
        return super().write(data)

ledger.FileIO = Stalling
log, _ = ledger.Ledger.open(sys.argv[1], durable=False)
for number in range(4):
    log.append([Noted("Ann", f"note {number}")])
"""


@pytest.fixture
def path(tmp_path):
    Ledger.create(tmp_path / "game.hxl", [FIRST]).close()
    return tmp_path / "game.hxl"


def beside(path):
    return sorted(it.name for it in path.parent.iterdir() if it != path)


@contextmanager
def stalled_writer(path):
    command = [sys.executable, "-c", WRITER, str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"stalled"
            yield
        finally:
            process.kill()


def test_reopening_between_batches_writes_the_same_bytes(path):
    for batch in BATCHES[1:]:
        with Ledger.open(path)[0] as ledger:
            ledger.append(batch)
    with Ledger.create(path.with_name("whole.hxl"), BATCHES) as whole:
        assert whole.head == ledger.head
    assert path.read_bytes() == whole.path.read_bytes()
    assert list(read(path)) == EVENTS
    assert beside(path) == ["whole.hxl"]


def test_another_process_shuts_out_writers_and_loses_nothing_when_killed(path):
    acknowledged = [*FIRST, *(Noted("Ann", f"note {number}") for number in range(3))]
    with stalled_writer(path):
        with pytest.raises(Conflict, match="another writer"):
            Ledger.open(path)
        assert list(read(path)) == acknowledged
    ledger, events = Ledger.open(path)
    with ledger:
        assert events == acknowledged
        ledger.append(SECOND)
    assert list(read(path)) == acknowledged + SECOND
    assert beside(path) == ["game.hxl.torn-1"]


def test_a_second_writer_in_the_same_process_is_refused(path):
    with Ledger.open(path)[0] as ledger:
        for _ in range(2):  # A refusal must not remove the holder's lock.
            with pytest.raises(Conflict, match="another writer"):
                Ledger.open(path)
            with pytest.raises(Conflict, match="another writer"):
                Ledger.create(path, [FIRST], force=True)
        ledger.append(SECOND)
        assert list(read(path)) == FIRST + SECOND
    ledger.close()
    assert beside(path) == []


def test_each_torn_tail_is_kept(path):
    for tail in (b"one", b"two"):
        path.write_bytes(path.read_bytes() + tail)
        Ledger.open(path)[0].close()
    assert [path.with_name(name).read_bytes() for name in beside(path)] == [b"one", b"two"]


def test_a_writer_leaves_a_damaged_log_alone(path):
    path.write_bytes(damaged := path.read_bytes().replace(b"woods", b"swamp"))
    with pytest.raises(Damage):
        Ledger.open(path)
    assert (path.read_bytes(), beside(path)) == (damaged, [])


@pytest.mark.parametrize("where", ["write", "fsync"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "disk full"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_log_as_it_was(path, monkeypatch, where, error):
    def fail(*_):
        raise error

    class Failing(FileIO):
        def write(self, data):
            return super().write(data[:5]) + self.write_rest(data[5:])

        write_rest = FileIO.write

    monkeypatch.setattr(module, "FileIO", Failing)
    before = path.read_bytes()
    with Ledger.open(path)[0] as ledger:
        with monkeypatch.context() as patch:
            patch.setattr(*((Failing, "write_rest") if where == "write" else (os, "fsync")), fail)
            with pytest.raises(UnusableInput if isinstance(error, OSError) else KeyboardInterrupt):
                ledger.append(SECOND)
        assert (path.read_bytes(), ledger.head) == (before, before[-32:])
        ledger.append(SECOND)  # It must spell out again what the lost batch had introduced.
    assert list(read(path)) == FIRST + SECOND


def test_short_writes_are_completed(path, monkeypatch):
    class Short(FileIO):
        def write(self, data):
            return super().write(data[:7])

    monkeypatch.setattr(module, "FileIO", Short)
    with Ledger.open(path)[0] as ledger:
        ledger.append(SECOND)
    assert list(read(path)) == FIRST + SECOND


@pytest.mark.parametrize(
    ("event", "error"),
    [
        (Noted("Ann", 5), TypeError),
        (Noted("Ann", "\udcff"), UnusableInput),
        (Noted("Ann", "", 2**64), UnusableInput),
        (Noted("Ann", "x" * 2000), UnusableInput),
    ],
    ids=["type", "surrogate", "number", "length"],
)
def test_a_batch_that_cannot_be_stored_leaves_no_trace(path, monkeypatch, event, error):
    monkeypatch.setattr(module, "MAX_BODY", 1000)
    asked = Asked("green", "wait", "C", 4)
    with Ledger.open(path)[0] as ledger:
        with pytest.raises(error):
            ledger.append([asked, event])
        ledger.append([asked])
    assert list(Reader(path)) == [FIRST, [asked]]


@pytest.mark.parametrize(("durable", "syncs"), [(True, (1, 1)), (False, (0, 1))])
def test_when_a_batch_is_synced(path, monkeypatch, durable, syncs):
    calls = []
    with Ledger.open(path, durable=durable)[0] as ledger:
        monkeypatch.setattr(os, "fsync", calls.append)
        ledger.append(SECOND)
        on_return = len(calls)
    assert (on_return, len(calls)) == syncs


@pytest.mark.parametrize(
    "change",
    [lambda data: data + b"x", lambda data: data[:-1], lambda data: data[:-32] + bytes(32)],
    ids=["longer", "shorter", "another head"],
)
def test_a_log_changed_under_a_writer_is_refused(path, change):
    with Ledger.open(path)[0] as ledger:
        path.write_bytes(changed := change(path.read_bytes()))
        with pytest.raises(Conflict, match="changed by something else"):
            ledger.append(SECOND)
    assert path.read_bytes() == changed


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file lose its name")
@pytest.mark.parametrize("replaced", [True, False])
def test_a_log_replaced_or_removed_under_a_writer_is_refused(path, replaced):
    with Ledger.open(path)[0] as ledger:
        data = path.read_bytes()
        path.unlink()
        if replaced:
            path.write_bytes(data)
        with pytest.raises(Conflict, match="changed by something else"):
            ledger.append(SECOND)


def test_nothing_is_replaced_without_force(path):
    with pytest.raises(UnusableInput, match="exists already"):
        Ledger.create(path, BATCHES)
    assert (list(read(path)), beside(path)) == (FIRST, [])
    Ledger.create(path, BATCHES, force=True).close()
    assert (list(read(path)), beside(path)) == (EVENTS, [])


def test_a_folder_is_never_replaced(path):
    (folder := path.with_name("folder")).mkdir()
    with pytest.raises(UnusableInput, match="is a folder"):
        Ledger.create(folder, BATCHES, force=True)
    assert beside(path) == ["folder"]


def test_a_failed_replacement_keeps_the_old_file_and_no_draft(path):
    with pytest.raises(TypeError):
        Ledger.create(path, [SECOND, [Noted("Ann", 5)]], force=True)
    with pytest.raises(ValueError, match="at least one batch"):
        Ledger.create(path, [], force=True)
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_bytes(b"half")
        raise KeyboardInterrupt
    assert (list(read(path)), beside(path)) == (FIRST, [])


def test_a_mistyped_name_leaves_nothing(path):
    with pytest.raises(UnusableInput, match=r"gmae\.hxl"):
        Ledger.open(path.with_name("gmae.hxl"))
    assert beside(path) == []


def test_a_writer_survives_a_change_of_folder(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    with Ledger.open(Path(path.name))[0] as ledger:
        monkeypatch.chdir("..")
        ledger.append(SECOND)
    assert (list(read(path)), beside(path)) == (FIRST + SECOND, [])
