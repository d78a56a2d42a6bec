"""Whole games between bots."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from attrs import frozen

from ..events.ledger import Ledger
from ..events.vocabulary import Event
from ..kernel.engine.game import Game
from ..kernel.packs.scenario import Scenario


@frozen
class Result:
    log: str
    seed: int
    winner: str | None
    reason: str
    events: int
    head: str


@frozen
class Simulation:
    scenario: Scenario
    bots: Mapping[str, str]
    """By side."""
    options: Mapping[str, str]
    force: bool

    def play(self, seed: int, path: Path, advance: Callable[[int], None] | None = None) -> Result:
        """The log appears only when the game is over, so an interruption leaves no half of one."""
        game = Game.new(self.scenario, seed=seed, options=self.options, players=self.bots)
        batches: list[Sequence[Event]] = [list(game.events)]
        while question := game.question:
            batches.append(game.play(game.suggest(self.bots[question.side]) or ""))
            if advance:
                advance(1)
        with Ledger.create(path, batches, force=self.force) as ledger:
            head = ledger.head.hex()
        ended = game.board.ended
        assert ended
        return Result(str(path), seed, ended.winner, ended.reason, len(game.events), head)

    def play_many(self, paths: Mapping[int, Path], jobs: int) -> Iterator[Result]:
        """By seed. The files are the same however many jobs write them."""
        if jobs == 1:
            yield from map(self.play, paths, paths.values())
            return
        pool = ProcessPoolExecutor(jobs, get_context("spawn"))
        try:
            yield from pool.map(self.play, paths, paths.values())
        finally:
            pool.shutdown(cancel_futures=True)
