"""Whole games between bots."""

import errno
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from attrs import frozen

from ..events.errors import HexledgerError, UnusableInput
from ..events.ledger import Ledger
from ..events.vocabulary import Event, GameEnded
from ..kernel.engine.game import Game
from ..kernel.packs.scenario import Scenario
from ..projections.folding import fold
from .locations import Location
from .logs import Log
from .workers import Failure, Workers

MOST_ORDERS = 1_000_000
_DRAFT = re.compile(r"\.game-([0-9]+)\.hxl\.[0-9]+\.part")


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

    def play(
        self, seed: int, log: Path | Location, advance: Callable[[int], None] | None = None
    ) -> Result:
        """The log appears only when the game is over, so an interruption leaves no half of one."""
        game = self._start(seed)
        batches: list[Sequence[Event]] = [list(game.events)]
        while question := game.question:
            assert len(batches) <= MOST_ORDERS, f"no end after {MOST_ORDERS:,} orders"
            batches.append(game.play(game.suggest(self.bots[question.side]) or ""))
            if advance:
                advance(1)
        head = self._write(batches, log if isinstance(log, Location) else Location.of(log))
        assert game.board.ended
        return _result(str(log), seed, game.board.ended, len(game.events), head)

    def play_many(
        self, seeds: range, folder: Location, workers: Workers
    ) -> Iterator[tuple[int, Result | Failure]]:
        """By seed. A game that the folder holds already is kept, so a run can be resumed."""
        folder.make_folder()
        yield from workers.map(partial(self._play_or_keep, folder), seeds)
        for name in folder.names():  # What a killed process left behind.
            if (draft := _DRAFT.fullmatch(name)) and int(draft[1]) in seeds:
                (folder / name).remove()

    def _start(self, seed: int) -> Game:
        return Game.new(self.scenario, seed=seed, options=self.options, players=self.bots)

    def _play_or_keep(self, folder: Location, seed: int) -> Result:
        log = folder / f"game-{seed}.hxl"
        if not self.force and log.exists():
            return self._kept(seed, log)
        try:
            return self.play(seed, log)
        except UnusableInput as error:
            if isinstance(cause := error.__cause__, OSError):  # No other game would fare better.
                raise OSError(cause.errno, cause.strerror, str(log)) from error
            raise

    def _kept(self, seed: int, log: Location) -> Result:
        # A seeded game's id covers its scenario, rules revision, options, bots and seed.
        wanted = self._start(seed).started.game_id
        try:
            with log.reading() as path:
                board = fold(opened := Log(path))
        except HexledgerError:
            fault = "it cannot be read"
        else:
            if opened.started.game_id == wanted and board.ended:
                return _result(str(log), seed, board.ended, board.events, opened.reader.head)
            fault = "it holds another game" if board.ended else "it holds an unfinished game"
        raise FileExistsError(errno.EEXIST, f"{fault}; move it away, or use --force", str(log))

    def _write(self, batches: Sequence[Sequence[Event]], log: Location) -> bytes:
        if log.path:
            with Ledger.create(log.path, batches, force=self.force) as ledger:
                return ledger.head
        with log.writing() as draft, Ledger.create(draft, batches) as ledger:
            return ledger.head


def _result(log: str, seed: int, ended: GameEnded, events: int, head: bytes) -> Result:
    return Result(log, seed, ended.winner, ended.reason, events, head.hex())
