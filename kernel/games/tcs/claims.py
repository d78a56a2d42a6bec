"""What players say that they applied in a fire, held against the right working."""

from ...rules import Claim, Order, Refused, Ruling, Working
from .charts import FIRE_COLUMNS, FIRE_RESULTS, area_column
from .field import Field
from .fire import Shot, column_name

STRENGTH = Claim("strength ([0-9]{1,3})", "strength 18")
COLUMN = Claim(f"column (none|{'|'.join(FIRE_COLUMNS).replace('+', '[+]')})", "column 11-13")
RESULT = Claim("(no effect|morale check|mc|[1-9] steps?)", "2 steps")
AREA, POINT = (STRENGTH, COLUMN, RESULT), (COLUMN, RESULT)


def applied_column(t: Field, order: Order, shot: Shot) -> int:
    """The right column, unless the players claim another strength or column."""
    column, w = shot.column, shot.working
    if (claimed := order.claimed(STRENGTH)) and int(claimed[0]) != shot.strength:
        reason = f"the strength is {shot.strength}, not {claimed[0]}"
        t.object(order, [Refused("11.0", reason, w)])
        column += area_column(int(claimed[0])) - area_column(shot.strength)
    if (claimed := order.claimed(COLUMN)) and (name := claimed[0].lower()) != column_name(column):
        named = -1 if name == "none" else FIRE_COLUMNS.index(name)
        t.object(order, [_blame(w, column, named)])
        column = named
    if column_name(column) != column_name(shot.column):
        w.count("11.0", "column that the players used", column_name(column))
    return min(column, len(FIRE_COLUMNS) - 1)


def applied_result(t: Field, order: Order, result: int, rule: str, w: Working) -> int:
    if not (claimed := order.claimed(RESULT)):
        return result
    said = claimed[0].lower()
    named = int(said[0]) + 1 if said[0].isdigit() else int(said != "no effect")
    if named != result:
        reason = f"the result is {FIRE_RESULTS[result]}, not {FIRE_RESULTS[named]}"
        is_check_from_point_fire = rule == "12.2e" and FIRE_RESULTS[named] == "morale check"
        t.object(order, [Refused("12.2f" if is_check_from_point_fire else rule, reason, w)])
        w.count(rule, "result that the players applied", FIRE_RESULTS[named])
    return named


def claim_for(ruling: Ruling) -> str:
    """A fire's strength, column and result, as a transcript would claim them."""
    value = {step.what: step.value for step in ruling.steps}
    if ruling.kind not in ("area fire", "point fire") or "column" not in value:
        return ""
    strength = f"strength {value['strength']}, " if ruling.kind == "area fire" else ""
    return f"{strength}column {value['column']}, {ruling.outcome}"


def _blame(w: Working, right: int, named: int) -> Refused:
    """If leaving out one shift gives the players' column, the fault is with that rule."""
    reason = f"the column is {column_name(right)}, not {column_name(named)}"
    slips = [it for it in w.steps if it.what.startswith("shift: ") and it.value == right - named]
    if len(slips) == 1:
        forgotten = slips[0].what.removeprefix("shift: ")
        return Refused(slips[0].rule, f"{reason}, as if the shift for {forgotten} was forgotten", w)
    return Refused(w.steps[-1].rule, reason, w)
