"""What players say they applied in a combat, held against the right working.

Each claim is judged given the ones before it, so one slip is reported once.
"""

from collections.abc import Sequence

from ...rules import Claim, Order, Refused, Ruling, Working, listed
from .charts import COLUMNS
from .components import Figure
from .front import Front
from .results_table import Row, column_for, rung_of

STRENGTHS = Claim(r"([0-9]{1,4}) ?(?:v|vs\.?|to|against) ?([0-9]{1,4})", "14 v 3")
RATIO = Claim("([1-9][0-9]?) ?[:-] ?([1-9][0-9]?)", "3-1")
COLUMN = Claim("column ([1-9]|1[0-5])", "column 5")
RESULT = Claim("([0-9]) ?/ ?([0-9])", "1/2")
ALL = (STRENGTHS, RATIO, COLUMN, RESULT)


def applied_column(
    t: Front, order: Order, row: Row, totals: tuple[int, int], shifts: Sequence[Figure], w: Working
) -> int:
    """The column that the players used: the right one, unless they claim another."""
    right = column = column_for(t, row, *totals, shifts, w)
    if (claimed := order.claimed(STRENGTHS)) and (said := _pair(claimed)) != totals:
        reason = (
            f"the strengths are {totals[0]} against {totals[1]}, not {said[0]} against {said[1]}"
        )
        t.object(order, [Refused("8.0", reason, w)])
        totals = said
        column = column_for(t, row, *totals, shifts, Working())
    if (named := _named_column(order, row, column)) != column:
        slips = [
            it
            for it in shifts
            if named == column_for(t, row, *totals, [s for s in shifts if s is not it], Working())
        ]
        reason = f"the attack is resolved at {row.heading(column)}, not {row.heading(named)}"
        if slips:
            reason += f", as if {listed([f'the {it.what}' for it in slips], 'or')} was forgotten"
        rule = slips[0].rule if len(slips) == 1 else "8.4" if shifts else "8.0"
        t.object(order, [Refused(rule, reason, w)])
    if named != right:
        w.count("8.4", "column that the players used", named)
    return named


def _named_column(order: Order, row: Row, otherwise: int) -> int:
    if claimed := order.claimed(COLUMN):
        return int(claimed[0])
    if not (claimed := order.claimed(RATIO)):
        return otherwise
    rung = rung_of(*_pair(claimed))
    # A ratio beyond the printed ones is counted on from the nearest.
    nearest = min(max(rung, min(row.columns)), max(row.columns))
    return min(max(row.column(nearest) + rung - nearest, 1), len(COLUMNS))


def applied_result(t: Front, order: Order, right: tuple[int, int], w: Working) -> tuple[int, int]:
    if not (claimed := order.claimed(RESULT)) or (said := _pair(claimed)) == right:
        return right
    reason = f"the result is {right[0]}/{right[1]}, not {said[0]}/{said[1]}"
    t.object(order, [Refused("8.5", reason, w)])
    w.count("8.5", "result that the players applied", f"{said[0]}/{said[1]}")
    return said


def claim_for(ruling: Ruling) -> str:
    """A combat's totals, column and result, as a transcript would claim them."""
    if ruling.kind != "combat":
        return ""
    value = {step.what: step.value for step in ruling.steps}
    totals = f"{value['attack total']} v {value['defense total']}"
    return f"{totals}, {value['final ratio']}, {ruling.outcome}"


def _pair(groups: Sequence[str]) -> tuple[int, int]:
    return int(groups[0]), int(groups[1])
