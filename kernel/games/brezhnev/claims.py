"""What players say they applied in a battle, held against the right working.

Each claim is judged given the ones before it, so one slip is reported once.
"""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from ...rules import Claim, Order, Refused, Ruling, Step, Working, listed
from .battle import HIGHEST, LOWEST, Battle, attack_strength, defense_strength, ratio, rung_for
from .theater import Theater

FACTORS = Claim(r"([0-9]{1,4}) ?(?:v|vs\.?|to|against) ?([0-9]{1,4})", "13 v 4")
COLUMN = Claim(r"(?:([1-9][0-9]{0,3}) ?[:-] ?1|1 ?[:-] ?([1-9][0-9]{0,3}))", "3:1")
RESULT = Claim("(DE|DR|EX|AL ?1|BB|NE)", "DR")
FORGOT_LOYALTY = Claim("forgot loyalty", "forgot loyalty")
FORGOT_CONCENTRIC = Claim("forgot concentric", "forgot concentric")
ALL = (FACTORS, COLUMN, RESULT, FORGOT_LOYALTY, FORGOT_CONCENTRIC)

RESULTS = ("DE", "DR", "EX", "AL1", "BB", "NE")
_FACTOR_RULES = {
    "13.15": "the halving across the river",
    "10.9": "the halving out of supply",
    "7.5": "the jamming",
}


@frozen
class Reckoning:
    attack: int
    defense: int
    shifts: Sequence[Step]

    def rung(self, t: Theater) -> int:
        shift = sum(step.value for step in self.shifts if isinstance(step.value, int))
        return rung_for(t, self.attack, self.defense, Working()) + shift


def applied_rung(t: Theater, order: Order, battle: Battle, right: Reckoning, w: Working) -> int:
    """The column that the players used: the right one, unless they claim another."""
    used = right
    if claimed := order.claimed(FACTORS):
        totals = int(claimed[0]), int(claimed[1])
        if totals != (right.attack, right.defense):
            said = f"{totals[0]} against {totals[1]}"
            reason = f"the factors are {right.attack} against {right.defense}, not {said}"
            slips = _slips(t, battle, right, lambda it: (it.attack, it.defense) == totals)
            t.object(order, [_blame("13.7", reason, list(slips), w)])
            used = Reckoning(*totals, right.shifts)
    rung = used.rung(t)
    if claimed := order.claimed(COLUMN):
        named = int(claimed[0]) - 1 if claimed[0] else 1 - int(claimed[1])
        if _column(named) != _column(rung):
            given = "" if used is right else "on the players' own factors "
            reason = f"{given}the column is {ratio(rung)}, not {ratio(named)}"
            slips = _slips(t, battle, used, lambda it: _column(it.rung(t)) == _column(named))
            t.object(order, [_blame(_column_rule(used), reason, list(slips), w)])
            rung = named
    if rung != right.rung(t):
        w.count("13.10", "column that the players used", ratio(rung))
    return rung


def applied_result(t: Theater, order: Order, right: Sequence[str], w: Working) -> str:
    """`right` is the result, then any other name that it could fairly be given."""
    claimed = order.claimed(RESULT)
    named = claimed[0].upper().replace(" ", "") if claimed else right[0]
    if named in right:
        return right[0]
    rule = w.steps[-1].rule
    t.object(order, [Refused(rule, f"the result is {right[0]}, not {named}", w)])
    return w.count(rule, "result that the players applied", named)


def claim_for(ruling: Ruling) -> str:
    """A battle's totals, column and result, as a transcript would claim them."""
    if ruling.kind != "combat" or ruling.outcome not in RESULTS:
        return ""
    value = {step.what: step.value for step in ruling.steps}
    totals = f"{value['attack total']} v {value['defense total']}"
    return f"{totals}, {value['column']}, {ruling.outcome}"


def _column(rung: int) -> int:
    """All odds past an end of the table come to the same thing."""
    return min(max(rung, LOWEST - 1), HIGHEST + 1)


def _column_rule(used: Reckoning) -> str:
    """With no shift to get wrong, the fault is in the division."""
    if any(step.value for step in used.shifts):
        return "13.10"
    return "13.7" if used.attack >= used.defense else "13.8"


def _slips(
    t: Theater, battle: Battle, base: Reckoning, fits: Callable[[Reckoning], bool]
) -> Iterator[tuple[str, str]]:
    """Each rule which, if it alone had been overlooked, would give what the players got."""

    def totals(forgetting: str = "") -> tuple[int, int]:
        w = Working()
        return attack_strength(t, battle, w, forgetting), defense_strength(t, battle, w, forgetting)

    # Once the players have stated wrong totals, these cannot explain their column as well.
    if totals() == (base.attack, base.defense):
        for rule, what in _FACTOR_RULES.items():
            if fits(Reckoning(*totals(rule), base.shifts)):
                yield rule, what
    for shift in base.shifts:
        others = [it for it in base.shifts if it is not shift]
        if fits(Reckoning(base.attack, base.defense, others)):
            yield shift.rule, f"the {shift.what}"


def _blame(general: str, reason: str, slips: Sequence[tuple[str, str]], w: Working) -> Refused:
    if len(slips) == 1:
        return Refused(slips[0][0], f"{reason}, as if {slips[0][1]} was forgotten", w)
    if slips:
        either = listed([f"{what} ({rule})" for rule, what in slips], "or")
        return Refused(general, f"{reason}, as if {either} was forgotten", w)
    return Refused(general, reason, w)
