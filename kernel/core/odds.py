"""The chances of many attacks at once, on a table of odds columns."""

import numpy as np
from numpy.typing import NDArray

from .compiled import compiled


@compiled
def ratio_odds(
    attack: NDArray[np.int64],
    defense: NDArray[np.int64],
    shifts: NDArray[np.int64],
    table: NDArray[np.int64],
    even: int,
    clamped: bool,
) -> NDArray[np.float64]:
    """For each attack, the chance of each result.

    `table[face, column]` is a result's number. Column `even` is 1:1, and the first and last
    columns serve all odds beyond them. Each entry of `shifts[attack]` is an equally likely shift.
    With `clamped`, odds are brought inside those two columns before they are shifted.
    """
    faces, columns = table.shape
    chances = np.zeros((len(attack), table.max() + 1))
    each = 1 / (faces * shifts.shape[1])
    for battle in range(len(attack)):
        ours, theirs = attack[battle], defense[battle]
        if theirs == 0:
            column = 1 << 20
        elif ours >= theirs:
            column = even + ours // theirs - 1
        else:
            column = even + 1 + theirs // -max(ours, 1)
        if clamped:
            column = min(max(column, 1), columns - 2)
        for shift in shifts[battle]:
            final = min(max(column + shift, 0), columns - 1)
            for face in range(faces):
                chances[battle, table[face, final]] += each
    return chances
