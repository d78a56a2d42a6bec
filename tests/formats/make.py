"""Write the fixtures of a new format: `python -m formats.make FOLDER`, from tests/.

Run it once, when the format is released. Nothing in a released folder is ever changed.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from support import ledgers
from support.cli import board, run
from support.post import Post

from hexledger.events.ledger import Ledger
from hexledger.kernel import Game
from hexledger.kernel.packs.catalog import titles

ORDERS = 120


def logs(folder):
    Ledger.create(folder / "every-event.hxl", ledgers.BATCHES).close()
    for title in titles():
        with Game.new(title, folder / f"{title}.hxl", seed=1) as game:
            for number in range(ORDERS):
                if not (order := game.suggest("greedy")):
                    break
                game.play(order)
                if number == ORDERS // 2:
                    game.undo(consent=True)
                    game.note("Taken back, near Hünfeld", "Blue")


def mail(folder, scratch):
    """A game's first file; and a later one, with the log and private file that it is for."""
    folder.mkdir()
    with Post(scratch, "tcs") as post:
        post.play(until=lambda _: len(post.mails) == 9)
        sender = len(post.mails) % 2
        while order := post.games[sender].suggest("greedy"):
            post.games[sender].play(order)
        for name in ("game.hxl", "game.hxl.private"):
            shutil.copy(post.logs[1 - sender].with_name(name), folder)
        post.mail(sender)
    (folder / "next.txt").write_text(post.mails[-1], encoding="utf-8")
    # Of a game with no secrets, as whoever joins would seal theirs with a key of their own.
    run("new", "brezhnevs-war", "--dice", "mail", "-o", scratch / "first.hxl")
    run("send", scratch / "first.hxl", "-o", folder / "first.txt")


def pack(folder):
    """With one counter changed, so that the record of what was copied matters."""
    run("pack", "new", "brezhnevs-war", "-o", folder)
    pieces = (folder / "pieces.csv").read_bytes()
    (folder / "pieces.csv").write_bytes(pieces.replace(b"8GA,8,4,12", b"8GA,9,4,12", 1))


def opened(name, folder, scratch):
    """The log that a user gets from a fixture, by way of the commands. `scratch` is empty."""
    log = scratch / "game.hxl"
    if name.endswith(".hxl"):
        shutil.copy(folder / name, log)
    elif name == "transcript.txt":
        run("import", folder / name, "-o", log)
    elif name == "pack":
        run("new", folder / name / "pack.toml", "--seed", 1, "-o", log)
    else:
        for kept in (folder / "mail").glob("game.hxl*") if name == "mail/next.txt" else ():
            shutil.copy(kept, scratch)
        run("receive", folder / name, log)
    return log


def main(folder):
    folder.mkdir()
    logs(folder)
    with TemporaryDirectory() as scratch:
        mail(folder / "mail", Path(scratch))
    run(
        "export",
        folder / "brezhnevs-war.hxl",
        "--format=transcript",
        "-o",
        folder / "transcript.txt",
    )
    pack(folder / "pack")
    expected = {}
    stored = sorted(it.name for it in folder.glob("*.hxl"))
    for name in (*stored, "transcript.txt", "pack", "mail/first.txt", "mail/next.txt"):
        with TemporaryDirectory() as scratch:
            found = board(opened(name, folder, Path(scratch)))
        keys = ("state_hash", "head", "events") if name in stored else ("state_hash",)
        expected[name] = {key: found[key] for key in keys}
    (folder / "expected.json").write_text(json.dumps(expected, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
