"""The statistics: a test of a die, a correction for testing several, and an interval for a rate."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

TRIALS = 19_999
CONFIDENCE = 0.95


def fairness(counts: Sequence[int]) -> float:
    """The chance that a fair die, thrown as often, falls at least this unevenly.

    This is Pearson's chi-squared test. Its usual table is wrong for the few dozen throws of one
    game, so the statistic is ranked among those of simulated fair dice, which holds at any size.

    >>> fairness([10, 10, 10, 10, 10, 10]), fairness([0, 0, 0, 0, 0, 60])
    (1.0, 5e-05)
    """
    import numpy as np

    faces = len(counts)
    rng = np.random.default_rng(list(counts))  # So that the same logs give the same answer.
    fair = rng.multinomial(sum(counts), [1 / faces] * faces, TRIALS)
    # With the total fixed, the sum of squares ranks samples as chi-squared does, and is exact.
    as_uneven = int(((fair**2).sum(axis=1) >= sum(it**2 for it in counts)).sum())
    return (1 + as_uneven) / (1 + TRIALS)


def chi_squared(counts: Sequence[int]) -> float:
    expected = sum(counts) / len(counts)
    return sum((it - expected) ** 2 for it in counts) / expected


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that a level bounds the chance of flagging any fair die at all.

    >>> holm([0.04, 0.01])
    [0.04, 0.02]
    """
    adjusted, floor = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval for a rate, which stays sound near 0 and 1."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (wins + z * z / 2) / (games + z * z)
    reach = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return middle - reach if wins else 0.0, middle + reach if wins < games else 1.0
