"""How many mails a game turn takes: `python benchmarks/post.py`. It counts, and times nothing."""

import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.post import STANDING, Post

from hexledger.kernel.packs.catalog import titles

GAMES = 5


def mails_a_turn(game: str, standing: list[str]) -> float:
    with TemporaryDirectory() as folder, Post(Path(folder), game) as post:
        first = post.games[0].board.traits_of("game")["turn"]
        post.play(standing=standing)
        return len(post.mails) / (post.games[0].board.traits_of("game")["turn"] - first + 1)


if __name__ == "__main__":
    for game in sys.argv[1:] or titles():
        means = (mean(mails_a_turn(game, it) for _ in range(GAMES)) for it in ([], STANDING[game]))
        print(game, *(f"{it:.0f}" for it in means), flush=True)
