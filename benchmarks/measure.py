"""How every row is timed: ours and the peer in turn, best round against best round."""

import gc
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple


class Plan(NamedTuple):
    folder: Path
    """Empty, and removed afterwards."""
    rounds: int
    events: int


class Result(NamedTuple):
    """What one unit of work costs each side. Less is better."""

    ours: float
    peer: float
    unit: str

    @property
    def ratio(self) -> float:
        return self.peer / self.ours


class Benchmark(NamedTuple):
    name: str
    target: float
    run: Callable[[Plan], Result]


class Lap(NamedTuple):
    seconds: float
    answer: Any

    def micros_per(self, count: int) -> float:
        return self.seconds / count * 1e6


def race(
    ours: Callable[[], Any],
    peer: Callable[[], Any],
    rounds: int,
    clock: Callable[[], float] = process_time,
) -> tuple[Lap, Lap]:
    """The best lap of each side."""
    laps = [(_lap(ours, clock), _lap(peer, clock)) for _ in range(rounds)]
    our_best, peer_best = (min(side, key=lambda it: it.seconds) for side in zip(*laps, strict=True))
    return our_best, peer_best


def agree(ours: object, peer: object, what: str) -> None:
    if ours != peer:
        raise AssertionError(f"hexledger and the peer disagree about {what}")


def _lap(work: Callable[[], Any], clock: Callable[[], float]) -> Lap:
    # The collector stays on, but neither side pays for it to walk the prepared workload.
    gc.collect()
    gc.freeze()
    try:
        start = clock()
        answer = work()
        return Lap(clock() - start, answer)
    finally:
        gc.unfreeze()
