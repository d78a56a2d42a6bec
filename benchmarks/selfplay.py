"""Logged random self-play of each game's shortest scenario, against a python-chess playout."""

from functools import partial
from itertools import count
from random import Random

import chess
from measure import Benchmark, Plan, Result, agree, race

from hexledger.events import Decided, read
from hexledger.kernel import Game
from hexledger.kernel.packs.catalog import titles
from hexledger.kernel.packs.scenario import Scenario, load
from hexledger.kernel.rules.questions import Question
from hexledger.projections import fold

DECISIONS = 2_000
"""Whole games are played until they hold this many."""
CHESS_GAMES = 20
SAMPLES = 20


def play(game_id: str, plan: Plan) -> Result:
    scenario = load(game_id)
    decisions, finals = 0, {}
    seeds = count(1)
    while decisions < DECISIONS:
        game = Game.new(scenario, seed=(seed := next(seeds)))
        decisions += _count_choices(game)
        finals[seed] = game.board
    ours, peer = race(partial(_play_logged, scenario, list(finals), plan), _play_chess, plan.rounds)
    for seed, board in finals.items():
        agree(fold(read(plan.folder / f"{seed}.hxl")), board, f"the end of game {seed}")
    return Result(ours.micros_per(decisions), peer.micros_per(peer.answer), "µs a decision")


def _play_logged(scenario: Scenario, seeds: list[int], plan: Plan) -> None:
    for seed in seeds:
        log = plan.folder / f"{seed}.hxl"
        with Game.new(scenario, log, seed=seed, force=True, durable=False) as game:
            while order := game.suggest("random"):
                game.play(order)


def _count_choices(game: Game) -> int:
    """Play a game out, off the clock, counting the questions that had a real choice."""
    choices = 0
    while order := game.suggest("random"):
        question = game.question
        assert isinstance(question, Question)
        several = _has_several_answers(question)
        decided = next(event for event in game.play(order) if isinstance(event, Decided))
        choices += several and not decided.forced
    return choices


def _has_several_answers(question: Question) -> bool:
    """True only once two legal answers have been seen, so any error counts against us."""
    answers = set(question.examples(2))
    if len(answers) < 2:  # The examples vary only an order's first part.
        rng = Random(0)
        answers.update(question.sample(rng) for _ in range(SAMPLES))
    return len(answers) > 1


def _play_chess() -> int:
    rng, moves = Random(1), 0
    for _ in range(CHESS_GAMES):
        board = chess.Board()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
            moves += 1
    return moves


BENCHMARKS = tuple(Benchmark(f"play-{game}", 0.5, partial(play, game)) for game in titles())
