"""Passwords, limits, and files that are not what they should be."""

import lzma
import tracemalloc
import zipfile
from pathlib import Path
from random import Random

import pytest
from support.cli import run, story
from vassal import files as f

from hexledger.events import UnusableInput
from hexledger.replay.vassal import limits
from hexledger.replay.vassal.importer import import_files

A, B = (10, 10), (20, 20)
GAME = f.text_of([f.piece(1, "unit", *A)], [f.move(1, A, B)])


def refusal(*arguments):
    before = set(Path().iterdir())
    outcome = run("import", *arguments, "-o", "a.hxl", code=2)
    assert set(Path().iterdir()) == before
    assert f.PASSWORD not in outcome.err
    return outcome.err


def test_no_password_reaches_a_log_an_export_a_page_or_a_message():
    label = "label;;;10;;;t;0;c;0;b;c;$pieceName$ ($label$)"
    start = [
        f.piece(1, "unit", *A, f.mask("SECRET-mask"), ("hide;72,130", "SECRET-hide")),
        f.piece(2, "unit", *A, (label, f.PASSWORD), ("PROP;Owner", "SECRET-mask")),
        f.piece(3, "", *A, (label, f.PASSWORD), ("custom;", "SECRET-custom")),
        f"PLAYER\t{f.PASSWORD}\tAnn\tRed",
        "PLAYER\tSECRET-name\tSECRET-name\tBlue",
        "PNOTE\tSECRET-note\tSECRET-plan",
        "LOCKSPOTAB\tSECRET-lock",
    ]
    steps = [
        f"CHAT<Ann> - oops {f.PASSWORD}! Write to SECRET@example.org or SECRET-late",
        f.move(1, B, A),
        [f.roll("1,2", "SECRET-name"), f.change(2, f.state(*A, "SECRET-hide", ""))],
        f.undone(f.roll("1,2", "SECRET-name")),
        f.move(2, A, B, password="SECRET-late"),
        "PYREMOVE\tSECRET-gone",
    ]
    said = [run("import", f.vlog(start, steps), "-o", "a.hxl"), run("audit", "a.hxl", code=1)]
    said += [run(command, "a.hxl") for command in ("log", "replay", "stats")]
    run("export", "a.hxl", "-o", "tables", "--format", "csv")
    run("view", "a.hxl", "-o", "a.html")
    written = [Path("a.hxl"), Path("a.html"), *Path("tables").rglob("*.csv")]
    for data in [
        *(it.read_bytes() for it in written),
        *((it.out + it.err).encode() for it in said),
    ]:
        assert b"SECRET-" not in data and b"SECRET@" not in data and b"hunter2" not in data
    assert story("a.hxl", "Decided")[0]["side"] == "[player 2]"
    assert story("a.hxl", "GameStarted")[0]["players"] == {"Red": "Ann", "Blue": "[player 2]"}
    assert f.pieces("a.hxl")["1"]["masked"] and f.pieces("a.hxl")["1"]["hidden"]


@pytest.mark.parametrize(
    ("password", "typed", "kept"),
    [
        ("zq", "oops zq! On to Bzq", "oops [player 1]! On to Bzq"),
        ("7x", "7x", "[player 1]"),
        ("k", "k", "[player 1]"),
        ("k", "my password is k, not kk", "my password is [player 1], not kk"),
        ("12", "PW: 12", "PW: [player 1]"),
        ("Panzer", "the password was Panzer", "the password was [player 1]"),
        ("a", "that was a good roll", "that was a good roll"),
        ("to", "over to you", "over to you"),
        ("12", "I rolled 12", "I rolled 12"),
        ("IV", "Panzer IV fires", "Panzer IV fires"),
    ],
)
def test_a_short_password_is_blanked_unless_the_gap_would_give_it_away(password, typed, kept):
    start = [f.piece(1, "Panzer IV", *A), f"PLAYER\t{password}\tAnn\tRed"]
    *_, (*_, note) = import_files([f.vlog(start, [f"CHAT<Ann> - {typed}"])]).batches
    assert note.text == kept


def test_the_log_is_the_same_whatever_the_password():
    def log(password):
        start = [f.piece(1, "Panzer IV", *A, f.mask(password))]
        return f.imported(start, [f.move(1, A, B, password=password)]).read_bytes()

    assert log("x") == log("Panzer") == log("a/b;c") == log(f.PASSWORD)


@pytest.mark.parametrize(
    ("members", "why"),
    [
        ({"readme": "hello"}, "holds no savedGame"),
        ({"buildFile.xml": "<a/>"}, "--module"),
        ({"savedGame": "Dear diary"}, "not a VASSAL game"),
        ({"savedGame": ""}, "not a VASSAL game"),
        ({"savedGame": "VOBS?"}, "pre-release"),
        ({"savedGame": f.xor(GAME)[:-1]}, "cut short"),
        ({"savedGame": f.xor(GAME) + b"zz"}, "damaged"),
        ({"savedGame": lzma.compress(GAME, preset=0)[:-9]}, "cut short"),
        ({"savedGame": GAME[: GAME.index(b"end_save")]}, "cut short"),
        ({"savedGame": GAME + f"\x1bLOG\tM/1/{f.PASSWORD}".encode()}, "damaged (step 2)"),
        ({"savedGame": GAME, "savedata": "<data"}, "not valid XML"),
        ({"savedGame": GAME, "savedata": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "entities"),
        ({"savedGame": GAME + b"\\" * 5001 + b"\x1b"}, "5,000 levels of nesting"),
        ({"savedGame": b"+/1/" + b"a\t" * 5000 + b"piece/s"}, "5,000 traits"),
        ({"savedGame": b"\x1b" * 4_000_000}, "4,000,000 commands"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_file_is_explained_and_leaves_nothing(members, why):
    said = refusal(f.vlog(), f.archive("bad.vlog", members))
    assert "bad.vlog" in said and why in said


def test_other_mistakes_are_explained():
    Path("text.vlog").write_text("hello")
    Path("half.vlog").write_bytes(f.vlog().read_bytes()[:200])
    assert "not a VASSAL file" in refusal("text.vlog")
    assert "cut short" in refusal("half.vlog")
    assert "cannot read absent.vlog" in refusal("absent.vlog")
    assert "not a VASSAL module" in refusal("game.vlog", "--module", "game.vlog")
    assert "different modules" in refusal("game.vlog", f.vlog(name="b.vlog", module="Other"))
    vast = f.vmod(f.tag("Board", name="A", width=1_000_001, height=9))
    assert "1,000,000 pixels" in refusal(f.vlog([f.piece(1, "unit", *A)]), "--module", vast)


@pytest.mark.parametrize("envelope", f.ENVELOPES)
@pytest.mark.parametrize("limit", ["TEXT_MB", "COMMAND_MB"])
def test_a_text_that_expands_too_far_is_refused(envelope, limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    source = f.vlog([], ["CHAT" + "a" * (3 << 20)], envelope=envelope)
    assert "over the limit of 1 MB" in refusal(source)


def test_damage_anywhere_is_refused_or_read_but_never_a_crash():
    random = Random(1)
    start = [
        f.piece(1, "a", *A, f.layer("Step"), f.mask()),
        f.stack(9, *A, 1),
        f.deck(8, "Cup", *B),
    ]
    steps = [
        f.move(1, A, B),
        f.marked_undo(f.move(1, B, A)),
        f.change(1, f.state(*B, 2, "x")),
        "-/9",
    ]
    text, module = f.text_of(start, steps), f.vmod()
    whole, outcomes = f.vlog(start, steps).read_bytes(), set()
    for attempt in range(120):
        data = bytearray(text if attempt % 2 else whole)
        for _ in range(3):
            data[random.randrange(len(data))] = random.choice(b"\\/;\t\x1b'-9\xff\0")
        Path("bad.vlog").write_bytes(data)
        try:
            import_files(
                [f.archive("bad.vlog", {"savedGame": data}) if attempt % 2 else Path("bad.vlog")],
                module,
            )
            outcomes.add("read")
        except UnusableInput:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_memory_does_not_follow_the_size_of_the_text():
    bulk = "macro;" + "x" * 200_000, ""
    with zipfile.ZipFile("big.vsav", "w") as file:
        file.writestr("savedGame", f.text_of([f.piece(id, "a", *A, bulk) for id in range(100)]))
    tracemalloc.start()
    import_files([Path("big.vsav")])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < Path("big.vsav").stat().st_size / 2
