"""Two sides that trade blows, round after round, until one is out: who is left?

Each side is in one of a list of states, and never returns to an earlier one. The states are
numbered from FIRST, as the two numbers below it are the ways of being out.
"""

from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiled import compiled

KILLED, BROKEN, FIRST = 0, 1, 2
WON, LOST, NEITHER = range(3)
"""For the attacker. If both are out at once it is NEITHER, unless the defender only broke."""
NO_BLOW = 0
"""The blow of a side that can do no harm. If both have it, the attacker gives up."""


class Duellist(NamedTuple):
    blows: NDArray[np.int64]
    """`blows[own, other]`: which blow it strikes."""
    fates: NDArray[np.int64]
    """`fates[own, blow, next]`: the ways in which the other's blow leaves it so. Rows sum alike."""
    slow: NDArray[np.bool_]
    """The states in which it strikes second, unless the other is slow too."""
    rested: NDArray[np.int64]
    """What each state becomes at the end of a round."""


@compiled
def duel_odds(
    attacker: Duellist, defender: Duellist, opening: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The chances of WON, LOST and NEITHER. `opening[a, d]` is the chance of starting so."""
    mass, total = opening.copy(), float(attacker.fates[FIRST, NO_BLOW].sum())
    a_next, a_part, a_count = _sparse(attacker.fates, total)
    d_next, d_part, d_count = _sparse(defender.fates, total)
    for a in range(FIRST, mass.shape[0]):
        for d in range(FIRST, mass.shape[1]):
            here = mass[a, d]
            if here == 0:
                continue
            to_a, to_d = defender.blows[d, a], attacker.blows[a, d]
            if to_a == NO_BLOW and to_d == NO_BLOW:
                mass[BROKEN, d] += here
                continue
            if attacker.rested[a] == a and defender.rested[d] == d:
                here /= 1 - attacker.fates[a, to_a, a] * defender.fates[d, to_d, d] / total**2
            if attacker.slow[a] and not defender.slow[d]:
                for i in range(a_count[a, to_a]):
                    x, part = a_next[a, to_a, i], here * a_part[a, to_a, i]
                    blow = attacker.blows[x, d]
                    for j in range(d_count[d, blow]):
                        y = defender.rested[d_next[d, blow, j]]
                        mass[attacker.rested[x], y] += part * d_part[d, blow, j]
                continue
            in_turn = defender.slow[d] and not attacker.slow[a]
            for j in range(d_count[d, to_d]):
                y, part = d_next[d, to_d, j], here * d_part[d, to_d, j]
                blow = defender.blows[y, a] if in_turn else to_a
                for i in range(a_count[a, blow]):
                    x = attacker.rested[a_next[a, blow, i]]
                    mass[x, defender.rested[y]] += part * a_part[a, blow, i]
    return np.array(
        [mass[FIRST:, :FIRST].sum(), mass[:FIRST, BROKEN:].sum(), mass[:FIRST, KILLED].sum()]
    )


@compiled
def _sparse(
    fates: NDArray[np.int64], total: float
) -> tuple[NDArray[np.int16], NDArray[np.float64], NDArray[np.int16]]:
    """For each state and blow: the states that may follow, their chances, and how many."""
    states, blows, _ = fates.shape
    following, parts = np.empty(fates.shape, np.int16), np.empty(fates.shape, np.float64)
    counts = np.zeros((states, blows), np.int16)
    for state in range(states):
        for blow in range(blows):
            count = 0
            for after in range(states):
                ways = fates[state, blow, after]
                if ways > 0:
                    following[state, blow, count], parts[state, blow, count] = after, ways / total
                    count += 1
            counts[state, blow] = count
    return following, parts, counts


def exact_duel_odds(
    attacker: Duellist, defender: Duellist, opening: dict[tuple[int, int], Fraction]
) -> list[Fraction]:
    """The same, exactly. The figures outgrow 64 bits, so this is Python.

    Chances are kept as whole numbers over one denominator, which grows only as far as it must.
    """
    duel = _Exact(attacker, defender)
    scale = lcm(*(it.denominator for it in opening.values()))
    mass = {pair: int(chance * scale) for pair, chance in opening.items()}
    ends = [0, 0, 0]
    for level in range(2 * FIRST, len(attacker.slow) + len(defender.slow)):
        for a, d in [pair for pair in mass if min(pair) < FIRST]:
            ends[_end(a, d)] += mass.pop((a, d))
        rounds = {pair: duel.round(*pair) for pair in mass if sum(pair) == level}
        leaving = {pair: sum(ways.values()) for pair, ways in rounds.items()}
        factor = lcm(*(it // gcd(mass[pair], it) for pair, it in leaving.items()))
        if factor > 1:
            scale, ends = scale * factor, [it * factor for it in ends]
            mass = {pair: it * factor for pair, it in mass.items()}
        for pair, ways in rounds.items():
            each = mass.pop(pair) // leaving[pair]
            for after, count in ways.items():
                mass[after] = mass.get(after, 0) + each * count
    for (a, d), left in mass.items():
        ends[_end(a, d)] += left
    return [Fraction(it, scale) for it in ends]


def _end(a: int, d: int) -> int:
    return WON if a >= FIRST else NEITHER if d == KILLED else LOST


class _Exact:
    def __init__(self, attacker: Duellist, defender: Duellist) -> None:
        sides = (attacker, defender)
        self.blows, self.slow = (
            [it.blows.tolist() for it in sides],
            [it.slow.tolist() for it in sides],
        )
        self.rested = [it.rested.tolist() for it in sides]
        self.fates = [
            [
                [[(after, n) for after, n in enumerate(row) if n] for row in state]
                for state in it.fates.tolist()
            ]
            for it in sides
        ]

    def round(self, a: int, d: int) -> dict[tuple[int, int], int]:
        """The ways to each other pair of states. A round that changes nothing is fought again."""
        (a_blows, d_blows), (a_fates, d_fates), (a_rest, d_rest) = (
            self.blows,
            self.fates,
            self.rested,
        )
        to_a, to_d, ways = d_blows[d][a], a_blows[a][d], dict[tuple[int, int], int]()
        if to_a == to_d == NO_BLOW:
            return {(BROKEN, BROKEN): 1}
        a_slow, d_slow = self.slow[0][a], self.slow[1][d]
        if a_slow and not d_slow:
            pairs = [
                (x, y, m * n) for x, m in a_fates[a][to_a] for y, n in d_fates[d][a_blows[x][d]]
            ]
        else:
            in_turn = d_slow and not a_slow
            pairs = [
                (x, y, m * n)
                for y, n in d_fates[d][to_d]
                for x, m in a_fates[a][d_blows[y][a] if in_turn else to_a]
            ]
        for x, y, count in pairs:
            pair = (a_rest[x], d_rest[y]) if x >= FIRST <= y else _ENDS[_end(x, y)]
            ways[pair] = ways.get(pair, 0) + count
        ways.pop((a, d), None)
        common = gcd(*ways.values())
        return {pair: count // common for pair, count in ways.items()}


_ENDS = ((FIRST, KILLED), (BROKEN, BROKEN), (KILLED, KILLED))
"""One pair of states for each way of ending."""
