"""8.3.8 and 8.4.5: Chobham armor stops one hit, and leaves the tank's defense 2 worse."""

from ....rules import Trait, Working
from .. import components as c
from ..asking import offer
from ..attacks import STRUCK, Attack
from ..field import Field
from ..seams import Chapter

CHOBHAM: Trait[bool] = c.printed("chobham", bool, False)

CHOBHAM_ARMOR = Chapter(
    traits=(CHOBHAM,), verbs={"absorb": ("8.4.5", "when a unit with Chobham armor is hit")}
)


@CHOBHAM_ARMOR.at(STRUCK)
async def _absorb(t: Field, attack: Attack) -> None:
    id, rule = attack.target, "8.3.8"
    if not attack.results or not t.get(CHOBHAM, id) or t.get(c.CHOBHAM_DEPLETED, id):
        return
    result = "+".join(attack.results)
    if t.options["fg-chobham-choice"] == "optional":
        rule, prompt = "8.4.5", f"Deplete the Chobham armor of {id} instead of taking {result}?"
        best = id if "E" in attack.results else ""
        if not await offer(t, t.side(id), "absorb", rule, prompt, [id], subject=id, best=best):
            return
    w = Working()
    w.count(rule, "result ignored", result)
    w.rests_on("fg-chobham-choice")
    t.rule("chobham", id, "depleted", f"The Chobham armor of {id} stops the hit, and is spent.", w)
    t.set(c.CHOBHAM_DEPLETED, True, id)
    attack.working.add(w)
    attack.results = ()
    attack.effects.append("chobham depleted")
