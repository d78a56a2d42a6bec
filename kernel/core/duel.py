"""Two sides that trade blows, round after round, until one is out: who is left?

Each side is in one of a list of states, and never returns to an earlier one. The states are
numbered from FIRST, as the two numbers below it are the ways of being out.
"""

from collections.abc import Iterator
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
    mass, total = opening.copy(), float(attacker.fates[FIRST, NO_BLOW, FIRST])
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
                here /= 1 - attacker.fates[a, to_a, a] * defender.fates[d, to_d, d] / (
                    total * total
                )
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
    ends = np.zeros(3)
    for a in range(mass.shape[0]):
        for d in range(FIRST if a >= FIRST else mass.shape[1]):
            ends[WON if a >= FIRST else NEITHER if d == KILLED else LOST] += mass[a, d]
    return ends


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
    duel, width = _Exact(attacker, defender), len(defender.slow)
    scale = lcm(*(it.denominator for it in opening.values()))
    mass = [0] * (len(attacker.slow) * width)
    for (a, d), chance in opening.items():
        mass[a * width + d] = int(chance * scale)
    for level in duel.levels():
        rounds = [(pair, *duel.round(*divmod(pair, width))) for pair in level if mass[pair]]
        factor = lcm(*(total // gcd(mass[pair], total) for pair, _, total in rounds))
        if factor > 1:
            scale, mass = scale * factor, [it * factor for it in mass]
        for pair, ways, total in rounds:
            each, mass[pair] = mass[pair] // total, 0
            for after, count in ways.items():
                mass[after] += each * count
    ends = [0, 0, 0]
    for pair, left in enumerate(mass):
        a, d = divmod(pair, width)
        ends[WON if a >= FIRST else NEITHER if d == KILLED else LOST] += left
    return [Fraction(it, scale) for it in ends]


_Fates = list[list[list[tuple[int, int]]]]
"""For each state and blow: what may follow, with its ways."""


class _Exact:
    """The tables as lists. A pair of states is one number, the attacker's counting in rows."""

    def __init__(self, attacker: Duellist, defender: Duellist) -> None:
        sides, self.width = (attacker, defender), len(defender.slow)
        self.blows = [it.blows.tolist() for it in sides]
        self.slow = [it.slow.tolist() for it in sides]
        self.places = (attacker.rested * self.width).tolist(), defender.rested.tolist()
        self.fates = [_listed(it.fates, list(range(len(it.slow)))) for it in sides]
        self.last = [_listed(it.fates, at) for it, at in zip(sides, self.places, strict=True)]
        """The same for whoever is struck last, already rested."""

    def levels(self) -> Iterator[list[int]]:
        """Pairs in groups, each of which leads only to later groups."""
        rows, width = len(self.slow[0]), self.width
        for total in range(2 * FIRST, rows + width):
            yield [a * width + total - a for a in range(FIRST, rows) if FIRST <= total - a < width]

    def round(self, a: int, d: int) -> tuple[dict[int, int], int]:
        """The ways to each other pair, and their sum. A round with no change is fought again."""
        states, ways = (a, d), dict[int, int]()
        if self.blows[0][a][d] == self.blows[1][d][a] == NO_BLOW:
            return {BROKEN * self.width + BROKEN: 1}, 1
        first = 0 if self.slow[0][a] else 1
        second, in_turn = 1 - first, self.slow[0][a] != self.slow[1][d]
        one, other, places = states[first], states[second], self.places[first]
        answers, fates, known = self.blows[first], self.last[second][other], ways.get
        for struck, m in self.fates[first][one][self.blows[second][other][one]]:
            base = places[struck]
            for place, n in fates[answers[struck if in_turn else one][other]]:
                ways[base + place] = known(base + place, 0) + m * n
        ways.pop(a * self.width + d, None)
        return ways, sum(ways.values())


def _listed(fates: NDArray[np.int64], names: list[int]) -> _Fates:
    listed: _Fates = [[[] for _ in state] for state in fates]
    found = np.nonzero(fates)
    for state, blow, after, ways in zip(
        *(it.tolist() for it in (*found, fates[found])), strict=True
    ):
        listed[state][blow].append((names[after], ways))
    return listed
