"""8.4: from a fire value to the results of the table, and the rout check. Any attack ends here."""

from collections.abc import Callable, Hashable, Sequence

from attrs import Factory, define

from ...rules import Order, Working
from . import claims, markers
from . import components as c
from .asking import choose
from .components import Color
from .dice import FACES, d10
from .field import Field, Seam
from .losses import disorganize, eliminate, rout, set_status
from .quality import commit, quality, roll_against
from .seams import Done, Moment

ALWAYS_MISSES = 9
DIRECT, OPPORTUNITY, INDIRECT = "fire", "opportunity fire", "indirect fire"


@define
class Attack:
    kind: str
    """Of its ruling."""
    side: str
    by: str
    """The firing unit, or words for whatever else attacks."""
    hex: str
    target: str
    """The unit whose defense counts. With none, the attack has no results."""
    at_hex: bool
    color: Color
    value: int
    working: Working
    weapon: str = ""
    order: Order | None = None
    die: int = ALWAYS_MISSES
    results: tuple[str, ...] = ()
    bystanders: tuple[str, ...] = ()
    """Every piece that was in the hex when the die was rolled."""
    effects: list[str] = Factory(list)
    """What came of the results, in the words that `odds` lists."""
    juncture: Hashable = None
    """For `odds`, when the attack is one stage of a longer order."""
    lands: Callable[[], None] | None = None
    """What any roll but a 9 does after its results, and before anything answers the attack."""

    def cell(self, t: Field, die: int, w: Working | None = None) -> tuple[str, ...]:
        if not self.target or die == ALWAYS_MISSES or die > max(self.value, 0):
            return ()
        row = f"{self.color}-{'hex' if self.at_hex else 'hard'}"
        return tuple(t.cell("combat", row, str(die), w).split("+"))

    def read(self, t: Field, die: int) -> None:
        w = self.working
        self.die = w.count("8.4", "die", die)
        self.results = self.cell(t, die, w)
        w.count(t.cite.results, "result", "+".join(self.results) or "miss")


STRUCK = Seam[Callable[[Field, Attack], Done]]("an attack's die and results, not yet applied")
FIRED = Seam[Callable[[Field, Attack], Done]]("after an attack")


async def resolve(t: Field, attack: Attack) -> None:
    """Roll and apply an attack whose value is worked out. Its ruling has the attack's kind."""
    w, attack.bystanders = attack.working, t.stack(attack.hex)
    w.count("8.4", "fire value", attack.value)
    attack.value = claims.applied_value(t, attack.order, attack.value, w)
    alike: Sequence[Hashable] = ()
    if attack.kind == INDIRECT:
        alike = tuple((attack.cell(t, it), it == 0, it == ALWAYS_MISSES) for it in FACES)
    wish = (lambda die: bool(attack.cell(t, die))) if attack.target else None
    die = await d10(
        t, attack.side, "the fire of", attack.by, wish=wish, alike=alike, juncture=attack.juncture
    )
    attack.read(t, die)
    if attack.target:
        attack.results = claims.applied_results(t, attack.order, attack.results, w)
    aim = t.named(attack.hex) if attack.at_hex else f"{attack.target} in {t.named(attack.hex)}"
    shot = f"{attack.by} fires at {aim} with a value of {attack.value}, and rolls {attack.die}"
    if cell := "+".join(attack.results):
        t.rule("hit", attack.hex, cell, f"{shot}: {cell}.", w, attack.order)
    for change in t.joined(STRUCK):
        await change(t, attack)
    await apply(t, attack)
    if cell or attack.effects:
        outcome = ", ".join(dict.fromkeys(attack.effects)) or "no effect"
        text = f"The fire of {attack.by} on {attack.hex} is over: {outcome}."
    elif attack.target:
        outcome, text = "miss", f"{shot}: a miss."
    else:
        outcome = "miss" if attack.die == ALWAYS_MISSES else "on target"
        text = f"{attack.by} fires at {aim}, and rolls {attack.die}: {outcome}."
    t.rule(attack.kind, attack.hex, outcome, text, w, attack.order)
    if attack.lands and attack.die != ALWAYS_MISSES:
        attack.lands()
    for after in t.joined(FIRED):
        await after(t, attack)
    await t.reach(Moment.COMBAT_ENDS)


async def apply(t: Field, attack: Attack) -> None:
    """In the order printed. A result for a target alone is void once that is gone."""
    for result in attack.results:
        if not t.units(attack.hex):
            return
        there = t.place(attack.target) == attack.hex
        if result.startswith("DG"):
            attack.effects.append(result)
            if await disorganize(t, attack.hex, int(result[2:])):
                attack.effects.append("eliminated")
        elif result == "S":
            attack.effects.append(await suppress(t, attack.hex, attack.working))
        elif result == "E" and there:
            await eliminate(t, attack.target, t.cite.results, f"by the fire of {attack.by}")
            attack.effects.append("eliminated")
        elif result.startswith("R") and (checker := await _checker(t, attack, there=there)):
            attack.effects += await rout_check(t, checker, result.count("*"), attack)


async def suppress(t: Field, hex: str, w: Working) -> str:
    units = t.units(hex)
    rule, reading, fatal = _repeated_suppression(t, units[0])
    if reading:
        w.rests_on(reading)
    if fatal:
        for id in units:
            await eliminate(t, id, rule, "as its hex is suppressed once more", reading)
        return "eliminated"
    set_status(t, units, markers.disorder(t, hex), pinned=False, suppressed=True)
    return "suppressed"


def _repeated_suppression(t: Field, id: str) -> tuple[str, str, bool]:
    """The rule and the option that decide if a suppression destroys this stack, and if it does."""
    if t.get(c.SUPPRESSED, id):
        rule, name = t.cite.repeats, "fg-double-suppression"
        if name not in t.options:
            return rule, "", True
    else:
        rule, name = "10.2.1", "mo-pinned-then-suppressed"
        if name not in t.options or not t.get(c.PINNED, id):
            return rule, "", False
    return rule, name, t.options[name] == "eliminated"


def pin(t: Field, hex: str) -> list[str]:
    units = t.units(hex)
    if not units or t.get(c.SUPPRESSED, units[0]):
        return []
    worse = t.get(c.PINNED, units[0]) and t.title.fire.second_pin_suppresses
    if worse:
        t.note("status", hex, "suppressed", t.cite.repeats, f"Pinned again, {hex} is suppressed.")
    set_status(t, units, markers.disorder(t, hex), pinned=True, suppressed=worse)
    return ["suppressed" if worse else "pinned"]


async def run_away(t: Field, hex: str, ids: Sequence[str], why: str) -> None:
    """A rout with no check. Like any other, it pins those who stay."""
    for id in ids:
        await rout(t, id, why)
    if ids and pin(t, hex) == ["pinned"]:
        t.note("status", hex, "pinned", t.cite.rout, f"The units left in {hex} are pinned.")


async def _checker(t: Field, attack: Attack, *, there: bool) -> str:
    hex, rule = attack.hex, t.cite.rout
    moving = [id for id in t.units(hex) if not t.deployed(id)]
    is_for_the_hex = attack.at_hex and t.title.fire.firer_picks_who_routs
    if not is_for_the_hex or (there and not moving):
        return attack.target if there else ""
    if not moving:  # 8.2: the result is for all in the hex, so its owner names a new target.
        units, prompt = t.units(hex), f"Choose the target unit in {hex}"
        best, side = min(units, key=lambda it: t.face(it).defense), t.side(units[0])
        return await choose(t, side, "pick", "8.3.1", prompt, units, subject=hex, best=best)
    prompt = f"Choose the unit in {hex} that checks for rout"
    best = max(moving, key=lambda it: t.face(it).defense)
    return await choose(t, attack.side, "shake", rule, prompt, moving, subject=hex, best=best)


async def rout_check(t: Field, id: str, stars: int, attack: Attack | None = None) -> Sequence[str]:
    """Returns its effects. Its steps are also added to those of the attack."""
    hex, rule, w = t.place(id), t.cite.rout, Working()
    await commit(t, [id], "check")
    modifier = w.count(rule, "stars", -stars) if stars else 0
    if markers.takes_cover(t, [id]):
        modifier += markers.cover(t, hex, rule, w)
    if t.title.fire.fortifications_steady:
        modifier += markers.fortification(t, hex, rule, w)
    w.uses("pieces", id)
    modifier += w.count(rule, f"defense of {id}", t.face(id).defense)
    if t.title.fire.firer_picks_who_routs:
        w.rests_on("mo-lost-text")
        if attack and attack.target != id:
            w.rests_on("mo-rout-checker-dv")
    if t.get(c.PINNED, id) and not t.title.fire.second_pin_suppresses:
        w.rests_on("mo-pinned-twice")
    w.rests_on("status-sign")
    most = quality(t, id, rule, w, on_the_die=True) - modifier
    briefly = attack is not None and attack.kind == INDIRECT
    passed = await roll_against(t, id, most, "the rout check of", rule, w, briefly=briefly)
    if attack:
        attack.working.add(w)
    outcome = "passes" if passed else "fails"
    t.rule("rout check", id, outcome, f"{id} {outcome} its rout check.", w)
    if passed:
        return ()
    effects = []
    if not t.deployed(id):
        effects.append("routed" if await rout(t, id, "under fire") else "eliminated")
    return effects + pin(t, hex)
