"""What players say they applied in a shot or an assault, held against the right working."""

from ...rules import Claim, Order, Refused, Ruling, Working
from .field import Field

_RESULT = r"(?:DG ?[1-4]|S|E|R\*{0,2})"
VALUE = Claim(r"(?:FV|value) ?([+-]?[0-9]{1,2})", "FV 3")
RESULTS = Claim(rf"(miss|{_RESULT}(?: ?\+ ?{_RESULT}){{0,3}})", "DG1+S")
MODIFIERS = Claim(r"([+-]?[0-9]{1,2}) ?(?:v|vs\.?|against) ?([+-]?[0-9]{1,2})", "+11 v +9")
OUTCOME = Claim(r"(tie|(?:attacker|defender) DG[1-9][0-9]?)", "defender DG3")
ON_FIRE, ON_ASSAULT = (VALUE, RESULTS), (MODIFIERS, OUTCOME)


def applied_value(t: Field, order: Order | None, right: int, w: Working) -> int:
    if not order or not (claimed := order.claimed(VALUE)) or (said := int(claimed[0])) == right:
        return right
    rule, reason = t.cite.modifiers, f"the fire value is {right}, not {said}"
    slips = [it for it in w.steps[1:-1] if type(it.value) is int and it.value == right - said]
    if len(slips) == 1:
        rule, reason = slips[0].rule, f"{reason}, as if this was forgotten: {slips[0].what}"
    t.object(order, [Refused(rule, reason, w)])
    return w.count("8.4", "fire value that the players used", said)


def applied_results(
    t: Field, order: Order | None, right: tuple[str, ...], w: Working
) -> tuple[str, ...]:
    if not order or not (claimed := order.claimed(RESULTS)):
        return right
    text = claimed[0].upper().replace(" ", "")
    said = () if text == "MISS" else tuple(text.split("+"))
    if sorted(said) == sorted(right):
        return right
    reason = f"the result is {'+'.join(right) or 'a miss'}, not {claimed[0]}"
    t.object(order, [Refused("8.4", reason, w)])
    w.count(t.cite.results, "result that the players applied", text)
    return said


def applied_modifiers(
    t: Field, order: Order, right: tuple[int, int], w: Working
) -> tuple[int, int]:
    claimed = order.claimed(MODIFIERS)
    if not claimed or (said := (int(claimed[0]), int(claimed[1]))) == right:
        return right
    reason = f"the modifiers are {_versus(right)}, not {_versus(said)}"
    t.object(order, [Refused("9.5", reason, w)])
    w.count("9.5", "modifiers that the players used", _versus(said))
    return said


def applied_margin(t: Field, order: Order, right: int, w: Working) -> int:
    """The attacker's total less the defender's."""
    claimed = order.claimed(OUTCOME)
    if not claimed or (text := claimed[0].casefold()) == outcome_of(right).casefold():
        return right
    t.object(order, [Refused("9.4", f"the result is {outcome_of(right)}, not {claimed[0]}", w)])
    w.count("9.4", "result that the players applied", claimed[0])
    return 0 if text == "tie" else int(text.partition("dg")[2]) * (1 if "def" in text else -1)


def outcome_of(margin: int) -> str:
    return f"{'defender' if margin > 0 else 'attacker'} DG{abs(margin)}" if margin else "tie"


def claim_for(ruling: Ruling) -> str:
    """A shot's value and result, or an assault's modifiers and result."""
    value = {step.what: step.value for step in reversed(ruling.steps)}
    if ruling.kind == "assault" and "attacker's modifiers" in value:
        sums = (int(value[f"{it}'s modifiers"] or 0) for it in ("attacker", "defender"))
        return f"{_versus(tuple(sums))}, {ruling.outcome}"
    if ruling.kind in ("fire", "opportunity fire") and "fire value" in value:
        return f"FV {value['fire value']}, {value['result']}"
    return ""


def _versus(sums: tuple[int, ...]) -> str:
    return " v ".join(f"{it:+}" for it in sums)
