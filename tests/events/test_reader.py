"""What a reader makes of a log that is whole, cut, damaged or something else."""

from bisect import bisect_right
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import msgpack
import pytest
from support.ledgers import BATCHES, EVENTS

from hexledger.events import Damage, NotALog, Noted, UnusableInput, frames, read
from hexledger.events.ledger import Ledger
from hexledger.events.reader import Reader, is_log

SMALL = [[Noted("Ann", "one")], BATCHES[5], BATCHES[5]]


def write(path, batches):
    """The bytes of a log, and where its header and each of its batches end."""
    Ledger.create(path, batches, force=True).close()
    reader = Reader(path)
    return path.read_bytes(), [frames.HEADER_SIZE, *(reader.end for _ in reader)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.hxl"


def test_a_reader_reports_its_progress_on_every_pass(path):
    data, _ = write(path, BATCHES)
    reader = Reader(path)
    for _ in range(2):
        assert list(reader) == BATCHES
        assert (reader.batches, reader.events) == (len(BATCHES), len(EVENTS))
        assert (reader.head, reader.end, reader.torn) == (data[-32:], len(data), 0)


def test_any_flipped_bit_is_reported_with_its_place(path):
    data, ends = write(path, SMALL)
    with path.open("r+b", buffering=0) as file:
        for place, byte in enumerate(data):
            batch = bisect_right(ends, place) - 1
            where = f"header, at byte {place}$"
            if batch >= 0:
                where = f"batch {batch}, bytes {ends[batch]} to "
            for bit in range(8):
                file.seek(place)
                file.write(bytes([byte ^ 1 << bit]))
                seen = []
                with pytest.raises(Damage, match=where):
                    seen.extend(Reader(path))
                assert seen == SMALL[: max(batch, 0)]
            file.seek(place)
            file.write(bytes([byte]))


def test_a_log_cut_anywhere_gives_its_whole_batches_and_can_go_on(path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    data, ends = write(path, SMALL)
    aside = Path(f"{path}.torn-1")
    for cut in range(len(data) + 1):
        path.write_bytes(data[:cut])
        whole = max(bisect_right(ends, cut) - 1, 0)
        reader = Reader(path)
        assert list(reader) == SMALL[:whole]
        assert reader.end + reader.torn == cut
        assert path.read_bytes() == data[:cut]
        if not whole:
            with pytest.raises(UnusableInput, match="holds no game"):
                Ledger.open(path)
            continue
        with Ledger.open(path)[0] as ledger:
            for batch in SMALL[whole:]:
                ledger.append(batch)
        assert path.read_bytes() == data
        assert (aside.read_bytes() if aside.exists() else b"") == data[ends[whole] : cut]
        aside.unlink(missing_ok=True)


def test_zeros_are_a_torn_tail_only_at_the_very_end(path):
    data, _ = write(path, SMALL)
    path.write_bytes(data + bytes(100))
    reader = Reader(path)
    assert (list(reader), reader.torn) == (SMALL, 100)
    path.write_bytes(data + bytes(100) + b"x")
    with pytest.raises(Damage, match="batch 3"):
        list(reader)


def test_a_missing_batch_breaks_the_chain(path):
    data, ends = write(path, SMALL)
    path.write_bytes(data[: ends[1]] + data[ends[2] :])
    with pytest.raises(Damage, match=r"batch 1.*hash"):
        list(read(path))


def test_a_length_over_the_limit_is_damage(path):
    length = (frames.MAX_BODY + 1).to_bytes(4, "little")
    path.write_bytes(frames.header() + length + crc32(length).to_bytes(4, "little"))
    with pytest.raises(Damage, match="batch 0"):
        list(read(path))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"blue: move A to 0102\n", "is not a hexledger log"),
        (b"hi", "is not a hexledger log"),
        (frames.header(frames.VERSION + 1) + b"anything", "format 2.*install a newer one"),
    ],
)
def test_other_files_get_one_line(path, content, message):
    path.write_bytes(content)
    for attempt in (lambda: list(read(path)), lambda: Ledger.open(path)):
        with pytest.raises(NotALog, match=message) as caught:
            attempt()
        assert "\n" not in str(caught.value)
    assert path.read_bytes() == content


def test_a_missing_file_or_a_folder_is_unusable(path):
    for name in (path, path.parent):
        with pytest.raises(UnusableInput, match="cannot read"):
            list(read(name))


GARBAGE = [
    *(b"", b"\xc1", b"\x90\x90", b"\x91" * 5000, b"\xdd\xff\xff\xff\xff", b"\x91\xa1\xff"),
    *map(msgpack.packb, (7, "", {}, [[]], [True, [1], [], [], [], [], []])),
    *(
        msgpack.packb([True, [""], [""], [], [], [], [row]])
        for row in (
            [],
            [99],
            [1, 0, 0, 1, 0, 0],
            [9, 0, 0, 0],
            [15, 0, "", True, [[12, "", ""]], False, []],
        )
    ),
]


@pytest.mark.parametrize("body", GARBAGE, ids=lambda body: body[-12:].hex())
def test_well_hashed_garbage_is_damage(path, body):
    path.write_bytes(frames.header() + frames.frame(body, sha256(frames.header()).digest()))
    with pytest.raises(Damage, match=r"batch 0.*does not hold events"):
        list(read(path))


def test_a_log_is_known_by_its_name_or_its_first_bytes(tmp_path):
    write(tmp_path / "game.bak", SMALL)
    (tmp_path / "notes.txt").write_bytes(b"notes")
    names = ("game.bak", "absent.HXL", "notes.txt", "absent.txt")
    assert [is_log(tmp_path / name) for name in names] == [True, True, False, False]
