"""The chances of many possible attacks at once, from the numba core."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...core.odds import ratio_odds
from ...rules import Working
from .battle import LOWEST, Battle, attack_strength, defense_strength, is_concentric, shifts
from .charts import COLUMNS, FACES
from .theater import Theater

RESULTS = ("AL1", "EX", "DR", "DE")
_CONCENTRIC = np.arange(1, 7) // 2


def prospects(t: Theater, battles: Sequence[Battle]) -> NDArray[np.float64]:
    """For each battle, the chance of each of RESULTS on the table, if every unit stays loyal."""
    chart, w = t.charts["combat"], Working()
    rows = (("AL1", *(chart.cells[face][it] for it in COLUMNS), "DE") for face in FACES)
    table = np.array([[RESULTS.index(cell) for cell in row] for row in rows], np.int64)
    attack = np.array([attack_strength(t, battle, w) for battle in battles], np.int64)
    defense = np.array([defense_strength(t, battle, w) for battle in battles], np.int64)
    spread = np.zeros((len(battles), len(_CONCENTRIC)), np.int64)
    for row, battle in zip(spread, battles, strict=True):
        row += sum(it.value for it in shifts(t, battle, w) if isinstance(it.value, int))
        row += _CONCENTRIC * is_concentric(t, battle)
    clamped = t.options["odds-cap"] == "clamped"
    return ratio_odds(attack, defense, spread, table, 1 - LOWEST, clamped)
