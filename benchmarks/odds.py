"""A TCS assault between two stacks of 15 steps, fought to the end, against icepool.

Both are given the same tables of what one fire does to each state of a stack, and the work timed
is following them through every round.
"""

from fractions import Fraction
from functools import cache, partial
from typing import Any

import icepool
import numpy as np
from measure import Benchmark, Plan, Result, agree, race

from hexledger.kernel import Game
from hexledger.kernel.core.duel import (
    FIRST,
    KILLED,
    LOST,
    NEITHER,
    WON,
    Duellist,
    duel_odds,
    exact_duel_odds,
)
from hexledger.kernel.games.tcs.odds import Model

PLATOONS = 3
REPEATS = 200


def assault(bulk: bool, plan: Plan) -> Result:
    attacker, defender, opening = _duel(plan)
    (start,) = opening
    chances = np.zeros((len(attacker.slow), len(defender.slow)))
    chances[start] = 1

    def exact() -> Any:
        return exact_duel_odds(attacker, defender, opening)

    def floats() -> Any:
        return [duel_odds(attacker, defender, chances) for _ in range(REPEATS)][-1]

    peer_work = partial(_with_icepool, attacker, defender, start)
    ours, peer = race(floats if bulk else exact, peer_work, plan.rounds)
    if bulk:
        agree(np.allclose(ours.answer, np.array(peer.answer, float), 0, 1e-12), True, "the odds")
    else:
        agree(ours.answer, peer.answer, "the odds")
    return Result(
        1000 * ours.seconds / (REPEATS if bulk else 1), 1000 * peer.seconds, "ms an assault"
    )


def _duel(plan: Plan) -> tuple[Duellist, Duellist, dict[tuple[int, int], Fraction]]:
    """The defenders start Suppressed, so there is no Final Overwatch."""
    ids = [f"A{n}" for n in range(PLATOONS)]
    rows = [*(f"{id},allied,1.01,move," for id in ids), *(f"D{id},axis,1.02,,yes" for id in ids)]
    files = {
        "map.csv": "hex,terrain\n1.01,open\n1.02,village",
        "pieces.csv": "\n".join(("id,side,hex,mode,suppressed", *rows)),
        "assault.toml": 'game = "tcs"\nmap = "map.csv"\npieces = "pieces.csv"',
    }
    for name, text in files.items():
        (plan.folder / name).write_text(text, encoding="utf-8")
    table: Any = Game.new(plan.folder / "assault.toml", seed=1).table
    with table.refereed():
        return Model(table, ids, "1.02").duel()


def _with_icepool(attacker: Duellist, defender: Duellist, start: tuple[int, int]) -> list[Fraction]:
    """Each pair of states is a die of outcomes, kept once it is known."""

    @cache
    def fate(is_attacker: bool, state: int, blow: int) -> Any:
        row = (attacker if is_attacker else defender).fates[state, blow].tolist()
        return icepool.Die({after: ways for after, ways in enumerate(row) if ways})

    def hit_attacker(a: int, d: int) -> Any:
        return fate(True, a, int(defender.blows[d, a]))

    def hit_defender(a: int, d: int) -> Any:
        return fate(False, d, int(attacker.blows[a, d]))

    @cache
    def outcome(a: int, d: int) -> Any:
        if min(a, d) < FIRST:
            return icepool.Die([WON if a >= FIRST else NEITHER if d == KILLED else LOST])

        def go_on(x: int, y: int) -> Any:
            pair = int(attacker.rested[x]), int(defender.rested[y])
            return icepool.Reroll if pair == (a, d) else outcome(*pair)

        if attacker.slow[a] == defender.slow[d]:
            return icepool.map(go_on, hit_attacker(a, d), hit_defender(a, d)).simplify()
        if attacker.slow[a]:
            both = hit_attacker(a, d).map(lambda x: icepool.tupleize(x, hit_defender(x, d)))
        else:
            both = hit_defender(a, d).map(lambda y: icepool.tupleize(hit_attacker(a, y), y))
        return both.map(go_on, star=True).simplify()

    return [outcome(*start).probability(it) for it in (WON, LOST, NEITHER)]


BENCHMARKS = (
    Benchmark("odds-exact", 20, partial(assault, False)),
    Benchmark("odds-bulk", 1000, partial(assault, True)),
)
