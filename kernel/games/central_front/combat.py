"""Section 8: the course of one combat."""

from attrs import evolve

from ...rules import Order, Working, listed
from . import claims
from . import components as c
from .activation import Activation, activate, drop_exhausted, finish, spend
from .advance import offer_advance
from .attacks import Attacks, attack_cost
from .battle import Battle, attack_strength, defense_strength, firing_defenders, is_direct
from .components import Arm
from .friction import gain, pooled
from .front import Front
from .results_table import row_for, shifts_for, table_result
from .retreat import offer_retreat, withdraw
from .stacking import remove_excess
from .support import offer_support, tire, use_air

SUCCESSFUL_OVERRUN = 2


async def attack(t: Front, order: Order) -> None:
    """The six steps of 8.0."""
    attacks, w = Attacks(Activation(t)), Working()
    battle = attacks.battle(order)
    forces = attacks.forces(battle)
    activate(t, [force.ids for force in forces])
    if not any(force.spent for force in forces):
        t.set(c.UNMOVED, True)
    for force in forces:
        spend(t, force.ids, attack_cost(t, force, battle.kind, w))
    if any(not t.spent(id) and is_direct(t, battle, id) for id in battle.attacking.fire):
        w.rests_on("stationary-gun")
    if any(pooled(t, hex, battle.troops) for hex in battle.hexes):
        w.rests_on("attack-from-friend")
    use_air(t, battle.side, battle.attacking)
    await remove_excess(t)
    battle = evolve(battle, defenders=t.stack(battle.target))
    if not await t.exclusive.jams(t, battle, w):
        battle = await offer_support(t, battle)
        use_air(t, battle.side.enemy, battle.defending)
    await _apply(t, battle, *await _resolve(t, battle, w))


async def _resolve(t: Front, battle: Battle, w: Working) -> tuple[int, int]:
    order, target = battle.order, battle.target
    totals = attack_strength(t, battle, w), defense_strength(t, battle, w)
    row = row_for(t, battle, w)
    column = claims.applied_column(t, order, row, totals, shifts_for(t, battle), w)
    die = w.count("8.5", "die", await t.roll(battle.side, "the attack on", target))
    result = claims.applied_result(t, order, table_result(t, battle.kind, die, column, w), w)
    outcome = f"{result[0]}/{result[1]}"
    text = (
        f"{battle.kind.capitalize()} {'overrun' if battle.is_overrun else 'attack'} by "
        f"{listed(battle.troops)} on {listed(battle.defenders)} in {t.named(target)} "
        f"at {row.heading(column)}, die {die}: {outcome}."
    )
    if "crt-slips" in w.readings:
        text += " That cell of the table is doubtful, so check it against your copy."
    t.rule("combat", target, outcome, text, w, order)
    return result


async def _apply(t: Front, battle: Battle, ours: int, theirs: int) -> None:
    """8.54: the defender's result, the attacker's, the FP's for firing, and then the advance."""
    firing, may_advance = firing_defenders(t, battle), not t.exclusive.forfeits_advance(t, battle)
    bystanders = [id for hex in battle.hexes for id in t.stack(hex)]
    exposed = [id for id in battle.attacking.fire if _shares_results(t, battle, id)]
    is_broken_through = battle.is_overrun and theirs >= SUCCESSFUL_OVERRUN
    if battle.is_overrun:
        theirs = _judge_overrun(t, battle, theirs)
    path = () if battle.is_overrun else await offer_retreat(t, battle, theirs)
    taken = theirs - len(path)
    surplus = taken - max(t.units[id].most_friction + 1 - t.level(id) for id in battle.defenders)
    gain(t, battle.defenders, taken, "8.51", "from the combat")
    w = Working()
    w.rests_on("heli-results")
    helicopters = [id for id in battle.defending.fire if t.units[id].arm is Arm.HELICOPTER]
    gain(t, helicopters, taken, "8.53", "from the combat", w)
    vacated = (battle.target, *await withdraw(t, battle, path))[:-1]
    if ours and (path or surplus > 0):
        ours = _rebate(t, battle, ours, has_retreated=bool(path))
    gain(t, (*battle.troops, *exposed), ours, "8.52", "from the combat")
    tire(t, battle, firing)
    if battle.is_overrun and not is_broken_through:
        finish(t)  # 8.76
    elif battle.is_overrun:
        t.set(c.OVERRUN_UNITS, " ".join((*battle.lapsed, *battle.defenders)))
        t.set(c.OPENING, battle.target)
    elif may_advance and (length := len(vacated) or max(surplus, 0)):
        await offer_advance(t, battle, bystanders, vacated or (battle.target,), length)
    elif may_advance and not surplus:
        _deny_advance(t, battle)
    drop_exhausted(t)


def _rebate(t: Front, battle: Battle, result: int, *, has_retreated: bool) -> int:
    rule, why = ("8.88", "retreat") if has_retreated else ("8.92", "fall short of their result")
    w = Working()
    w.count("8.5", "attacker's result", result)
    reduced = w.count(rule, "reduced by one", result - 1)
    text = f"As the defenders {why}, the attack costs {reduced} FP."
    t.rule("rebate", battle.target, str(reduced), text, w)
    return reduced


def _deny_advance(t: Front, battle: Battle) -> None:
    w = Working()
    w.rests_on("exact-kill")
    w.count("8.92", "result left over", 0)
    text = "Destroying the defenders took the whole result, so there is no advance."
    t.rule("no-advance", battle.target, "none", text, w)


def _shares_results(t: Front, battle: Battle, id: str) -> bool:
    """8.53."""
    return t.units[id].arm is Arm.HELICOPTER or is_direct(t, battle, id)


def _judge_overrun(t: Front, battle: Battle, result: int) -> int:
    w = Working()
    succeeds = w.count("8.74", "defender's result", result) >= SUCCESSFUL_OVERRUN
    reduced = w.count("8.73", "reduced by one", max(0, result - 1))
    if succeeds:
        w.count("8.75", "the defenders lose their zone", True)
        t.rule("overrun", battle.target, "succeeds", "The overrun succeeds.", w)
    else:
        w.count("8.76", "the attackers must stop", True)
        t.rule("overrun", battle.target, "fails", "The overrun fails, and the attackers stop.", w)
    return reduced
