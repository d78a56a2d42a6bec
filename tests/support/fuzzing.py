"""Our own parsers, as functions of bytes that must give a result or one of our own errors.

Checksums are made good after the bytes are changed, or nothing would get past them. For a long
run with coverage guidance, from tests/: `python -m support.fuzzing TARGET -max_total_time=60`.
"""

import shutil
import sys
import zlib
from base64 import b64encode
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgpack
from structlog.testing import capture_logs
from support.cli import ATTACK, RIVER
from support.ledgers import EVENTS
from support.post import Post
from vassal import files as vassal

from hexledger.events import HexledgerError, codec
from hexledger.events.frames import FIRST_HASH, frame, header
from hexledger.kernel import Game
from hexledger.kernel.engine.mail.turnfile import turns_in
from hexledger.kernel.packs.catalog import titles
from hexledger.kernel.packs.scenario import load
from hexledger.kernel.rules import Impossible
from hexledger.projections import seen_by
from hexledger.projections.narrative import sentence
from hexledger.replay.logs import Log
from hexledger.replay.transcript.playing import sit_down
from hexledger.replay.transcript.syntax import read_transcript
from hexledger.replay.vassal.importer import import_files
from hexledger.replay.verify import verify


def ledger(folder):
    def read(data):
        (path := folder / "game.hxl").write_bytes(header() + frame(data, FIRST_HASH))
        list(map(sentence, seen_by("blue", Log(path))))
        verify(path)

    return codec.Encoder().encode(EVENTS), read


def turn_file(folder):
    with Post(folder, RIVER) as post:
        post.games[0].play(ATTACK)
        post.mail(0)
        turn = post.games[1].send()
    shutil.copytree(folder / "first", folder / "pristine")

    def read(data):
        block = b64encode(zlib.compress(data)).decode()
        turns = turns_in(f"BEGIN HEXLEDGER TURN {block} END HEXLEDGER TURN", "turn")
        shutil.copytree(folder / "pristine", folder / "first", dirs_exist_ok=True)
        with Game.open(post.logs[0]) as game:
            game.receive(turns[0], "turn")

    return msgpack.packb((1, turn.game_id, turn.base, turn.head, turn.bodies)), read


def transcript(folder):
    shutil.copytree(RIVER.parent, folder, dirs_exist_ok=True)

    def read(data):
        (path := folder / "game.txt").write_bytes(data)
        text = read_transcript(path)
        sit_down(text).play(text.items, lambda _: None)

    lines = (
        "scenario: position.toml\noption: odds-cap = clamped\nplayer: nato = Blue\n"
        f"soviet: {ATTACK}; roll 2 = 9 v 4, 3:1, DR  # A note\nretreat E2330\nadvance 79GT\nend\n"
        "correct set 79GT reduced to yes\nmove 39GMR to E2529 E2428; roll 4 = 6 MP\n"
    )
    return lines.encode(), read


def order(folder):
    """The first byte picks one of the first questions of some game."""
    asked = [it for title in titles() for it in _openings(title)]

    def read(data):
        game, _ = asked[data[0] % len(asked) if data else 0]
        procedure = game._current()
        form, given = procedure.read(data[1:].decode(errors="replace"))
        any(isinstance(it, Impossible) for it in form.objections(given))

    return [bytes([at]) + answer.encode() for at, (_, answer) in enumerate(asked)], read


@cache
def _openings(title):
    game, found = Game.new(title, seed=1), {}
    for _ in range(250):
        if not (answer := game.suggest("greedy")):
            break
        if (verb := answer.split()[0]) not in found:
            found[verb] = Game(game.events), answer
        game.play(answer)
    return list(found.values())


def pack(folder):
    """The files of a position, one after another."""
    names = "position.toml", "pieces.csv", "hexsides.csv", "map.csv"

    def read(data):
        for name, text in zip(names, data.split(b"\f") + [b""] * 4, strict=False):
            (folder / name).write_bytes(text)
        Game.new(load(folder / names[0]))

    return b"\f".join((RIVER.parent / name).read_bytes() for name in names), read


def vassal_log(folder):
    def read(data):
        import_files([vassal.archive(folder / "game.vlog", {"savedGame": data})])

    start = [
        vassal.piece(1, "Tank", 30, 35, vassal.layer("flip"), vassal.mask()),
        vassal.piece(2, "Chit", 90, 70),
        vassal.stack(3, 30, 35, 1),
        vassal.deck(4, "Cup", 90, 70, 2),
    ]
    steps = [vassal.move(1, (30, 35), (90, 140)), vassal.roll("3,4")]
    return vassal.text_of(start, steps), read


TARGETS = {it.__name__: it for it in (ledger, turn_file, transcript, order, pack, vassal_log)}


def prepared(name, folder):
    """A target's sound inputs, and a function that fails only if some input breaks a parser."""
    samples, read = TARGETS[name](folder)

    def attempt(data):
        with capture_logs(), suppress(HexledgerError):
            read(data)

    return samples if isinstance(samples, list) else [samples], attempt


def main():
    import atheris

    with TemporaryDirectory() as folder, TemporaryDirectory() as corpus:
        samples, attempt = prepared(sys.argv[1], Path(folder))
        for number, sample in enumerate(samples):
            (Path(corpus) / str(number)).write_bytes(sample)
            attempt(sample)
        for name, module in list(sys.modules.items()):
            if name.startswith("hexledger.") and ".core" not in name:
                _instrument(atheris, module)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], attempt)
        atheris.Fuzz()


def _instrument(atheris, module):
    own = [it for it in vars(module).values() if getattr(it, "__module__", "") == module.__name__]
    for it in (*own, *(m for kind in own if isinstance(kind, type) for m in vars(kind).values())):
        if type(it) is type(main) and it.__code__.co_filename == module.__file__:
            atheris.instrument_func(it)


if __name__ == "__main__":
    main()
