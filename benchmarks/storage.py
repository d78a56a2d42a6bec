"""Writing, replaying and seeking real games, against `eventsourcing` on SQLite."""

from contextlib import closing
from functools import cache, partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from time import perf_counter, process_time
from typing import Any

import attrs
from measure import Benchmark, Plan, Result, agree, race
from sqlite_peer import Store

from hexledger.events import Event, read
from hexledger.events.ledger import Ledger
from hexledger.kernel import Game
from hexledger.projections import Board, Timeline, fold

SCENARIO = "brezhnevs-war/campaign"
INTERVAL = 256
SEEKS = 100

Recipe = list[tuple[type[Event], tuple[Any, ...]]]
"""A batch as classes and field values, so that building the events is part of the work."""
Games = dict[str, list[Recipe]]


@cache
def recorded(events: int) -> Games:
    """Random campaigns from seed 1 on. The last stops at the batch that makes up the count."""
    games: Games = {}
    seeds = count(1)
    while events > 0:
        game = Game.new(SCENARIO, seed=next(seeds))
        batches = [tuple(game.events)]
        while len(game.events) < events and (order := game.suggest("random")):
            batches.append(tuple(game.play(order)))
        games[game.started.game_id] = [
            [(type(it), attrs.astuple(it, recurse=False)) for it in batch] for batch in batches
        ]
        events -= len(game.events)
    return games


def append(plan: Plan, *, durable: bool) -> Result:
    games = recorded(plan.events)
    ours, peer = race(
        lambda: _write_ours(games, plan.folder, durable=durable),
        lambda: _write_peer(games, plan.folder, durable=durable),
        plan.rounds,
        perf_counter if durable else process_time,
    )
    _compare(games, ours.answer, peer.answer)
    return Result(ours.micros_per(_count(games)), peer.micros_per(_count(games)), "µs an event")


def replay(plan: Plan) -> Result:
    games = recorded(plan.events)
    logs, database = _written(games, plan.folder)
    with closing(Store(database)) as store:
        ours, peer = race(
            lambda: [fold(read(logs / f"{game}.hxl")) for game in games],
            lambda: [fold(store.read(game)) for game in games],
            plan.rounds,
        )
    agree(ours.answer, peer.answer, "the final boards")
    return Result(ours.micros_per(_count(games)), peer.micros_per(_count(games)), "µs an event")


def size(plan: Plan) -> Result:
    games = recorded(plan.events)
    logs, database = _written(games, plan.folder)
    ours, peer = sum(log.stat().st_size for log in logs.iterdir()), database.stat().st_size
    return Result(ours / _count(games), peer / _count(games), "bytes an event")


def seek(plan: Plan) -> Result:
    """Within the first game, with both sides' checkpoints made beforehand."""
    game, recipes = next(iter(recorded(plan.events).items()))
    logs, database = _written({game: recipes}, plan.folder)
    events = list(read(logs / f"{game}.hxl"))
    wanted = Random(1).choices(range(len(events)), k=SEEKS)
    timeline = Timeline(events, INTERVAL)
    timeline.at(len(events) - 1)
    with closing(Store(database)) as store:
        store.take_snapshots(game, events, INTERVAL)
        for seq in wanted:
            agree(timeline.at(seq), store.board_at(game, seq), f"the board at event {seq}")
        ours, peer = race(
            lambda: [timeline.at(seq).events for seq in wanted],
            lambda: [store.board_at(game, seq).events for seq in wanted],
            plan.rounds,
        )
    return Result(ours.micros_per(SEEKS), peer.micros_per(SEEKS), "µs a seek")


def _write_ours(games: Games, parent: Path, *, durable: bool = False) -> Path:
    folder = Path(mkdtemp(dir=parent))
    for game, (first, *rest) in games.items():
        board = fold(opening := _build(first))
        with Ledger.create(folder / f"{game}.hxl", [opening], durable=durable) as ledger:
            for recipe in rest:
                fold(batch := _build(recipe), board)
                ledger.append(batch)
    return folder


def _write_peer(games: Games, parent: Path, *, durable: bool = False) -> Path:
    database = Path(mkdtemp(dir=parent)) / "games.sqlite"
    with closing(Store(database, durable=durable)) as store:
        for game, recipes in games.items():
            board = Board()
            for recipe in recipes:
                fold(batch := _build(recipe), board)
                store.append(game, board.events - len(batch), batch)
    return database


def _written(games: Games, parent: Path) -> tuple[Path, Path]:
    logs, database = _write_ours(games, parent), _write_peer(games, parent)
    _compare(games, logs, database)
    return logs, database


def _compare(games: Games, logs: Path, database: Path) -> None:
    with closing(Store(database)) as store:
        for game in games:
            agree(list(read(logs / f"{game}.hxl")), list(store.read(game)), "the events")


def _build(recipe: Recipe) -> list[Event]:
    return [kind(*fields) for kind, fields in recipe]


def _count(games: Games) -> int:
    return sum(len(recipe) for recipes in games.values() for recipe in recipes)


BENCHMARKS = (
    Benchmark("replay", 15, replay),
    Benchmark("append", 12, partial(append, durable=False)),
    Benchmark("append-durable", 2.5, partial(append, durable=True)),
    Benchmark("size", 6, size),
    Benchmark("seek", 12, seek),
)
