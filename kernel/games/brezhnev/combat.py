"""Chapter 13: the combat phase, and the course of one battle."""

from attrs import evolve

from ...rules import Form, Order, Question, Refused, Step, Working, listed
from . import claims
from . import components as c
from .attacks import ARTILLERY_RANGE, Attacks, is_soviet_artillery
from .battle import (
    HIGHEST,
    LOWEST,
    Battle,
    attack_strength,
    converted,
    defense_strength,
    is_concentric,
    ratio,
    rung_for,
    shifts,
    table_result,
)
from .charts import FACES
from .components import SATELLITES
from .results import advance, apply_result, eliminate, is_trapped, offer_advance
from .supply import airlift, airlift_form, offer_airlift, supplied
from .theater import Theater

_MEANINGS = {
    "DE": "each defender loses a step",
    "DR": "the defenders retreat",
    "EX": "each side loses a step",
    "AL1": "the attackers lose a step",
    "BB": "the city holds and each side loses a step",
    "NE": "no effect",
}


async def combat_phase(t: Theater) -> bool:
    side = t.phasing
    forms = (*Attacks(t).forms(), airlift_form(t, side), Form("end", "13.1"))
    prompt = "Attack, probe, or end the phase"
    if fresh := [id for id in t.having(c.MOMENTUM) if supplied(t, id)]:
        prompt += f". {listed(fresh)} may make a momentum attack, but only now"
    order = await t.ask(Question(side, "combat", "", prompt, "13.1", forms))
    match order.verb:
        case "attack":
            await _attack(t, order)
        case "probe":
            await _probe(t, order)
        case "airlift":
            airlift(t, side, order)
    return order.verb == "end"


def _commit(t: Theater, order: Order, w: Working) -> bool:
    """Mark who has fought (13.4), and say whether this is a momentum attack (13.26)."""
    momentum = t.get(c.MOMENTUM, order.one("unit"))
    if momentum:
        w.count("13.26", "momentum attack", True)
    t.clear(c.MOMENTUM)
    for id in order.some("unit"):
        t.set(c.ATTACKED, True, id)
    for id in t.stack(order.one("hex")):
        t.set(c.DEFENDED, True, id)
    return momentum


async def _probe(t: Theater, order: Order) -> None:
    ids, target, w = order.some("unit"), order.one("hex"), Working()
    if momentum := _commit(t, order, w):
        w.rests_on("double-probe")
    w.count("13.27", f"{target} is empty and in an enemy zone", True)
    text = f"Probing into {t.named(target)}: {listed(ids)}."
    t.rule("probe", target, " ".join(ids), text, w, order)
    await advance(t, ids, target, momentum=momentum)


async def _attack(t: Theater, order: Order) -> None:
    ids, target, w = order.some("unit"), order.one("hex"), Working()
    defenders = t.stack(target)
    if any(t.get(c.DEFENDED, id) for id in defenders):
        w.rests_on("attacked-twice")
    momentum = _commit(t, order, w)
    if spetsnaz := order.flag("spetsnaz"):
        w.rests_on("spetsnaz-timing")
        t.set(c.SPETSNAZ, max(0, t.get(c.SPETSNAZ) - 1))
    await offer_airlift(t, defenders)
    unsupplied = {id for id in (*ids, *defenders) if not supplied(t, id, w)}  # 10.1
    ranged = tuple(id for id in ids if _is_at_range(t, id, target))
    contact = tuple(id for id in ids if id not in ranged)
    battle = Battle(t.phasing, target, contact, ranged, defenders, unsupplied, spetsnaz)
    battle = await _test_loyalty(t, order, battle)
    if battle.attackers and battle.defenders:
        await apply_result(t, battle, await _resolve(t, order, battle, w))
    else:
        w.rests_on("loyalty-gaps")
        outcome = w.count(
            "13.18", "the battle ends", "vacated" if battle.attackers else "disbanded"
        )
        whose = "defenders" if battle.attackers else "attackers"
        text = f"There is no battle for {t.named(target)}: the {whose} have all disbanded."
        t.rule("combat", target, outcome, text, w, order)
    await offer_advance(t, battle, momentum=momentum)


def _is_at_range(t: Theater, id: str, target: str) -> bool:
    return is_soviet_artillery(t, id) and t.atlas.distance(t.place(id), target) >= ARTILLERY_RANGE


async def _test_loyalty(t: Theater, order: Order, battle: Battle) -> Battle:
    """13.18: every East German and Czechoslovak unit, in every battle."""
    doubtful = [
        id for id in (*battle.attackers, *battle.defenders) if t.units[id].nation in SATELLITES
    ]
    if not doubtful:
        return battle
    if order.claimed(claims.FORGOT_LOYALTY) is not None:
        t.object(order, [Refused("13.18", f"a loyalty roll is due for {listed(doubtful)}")])
        return battle
    chart = t.charts["loyalty"]
    effects = [chart.read(face, "effect") for face in FACES]
    for id in sorted(doubtful, key=lambda it: (*order.some("unit"), *battle.defenders).index(it)):
        w = Working()
        w.rests_on("loyalty-gaps")
        die = w.count("13.18", "die", await t.roll(t.side(id), "the loyalty of", id, effects))
        t.cause = order.seq
        if w.count("13.18", "effect", chart.read(die, "effect", w).lower()) == "disband":
            eliminate(t, id, f"{id} disbands.", w)
        else:
            t.rule("loyalty", id, "loyal", f"{id} stays loyal.", w)

    def left(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(id for id in ids if t.place(id) in t.atlas)

    return evolve(
        battle,
        contact=left(battle.contact),
        ranged=left(battle.ranged),
        defenders=left(battle.defenders),
    )


async def _resolve(t: Theater, order: Order, battle: Battle, w: Working) -> str:
    target = battle.target
    attack, defense = attack_strength(t, battle, w), defense_strength(t, battle, w)
    rung_for(t, attack, defense, w)
    all_shifts = shifts(t, battle, w) + await _concentric(t, order, battle, w)
    right = claims.Reckoning(attack, defense, all_shifts)
    w.count("13.10", "column", ratio(right.rung(t)))
    rung = claims.applied_rung(t, order, battle, right, w)
    die = None
    if LOWEST <= rung <= HIGHEST:
        die = w.count("13.22", "die", await t.roll(battle.side, "the attack on", target))
    else:
        w.rests_on("odds-cap")
    result = converted(t, battle, table_result(t, rung, die, w), w)
    trapped = result == "DR" and is_trapped(t, battle.defenders)
    result = claims.applied_result(t, order, (result, "DE") if trapped else (result,), w)
    meaning = _MEANINGS[result]
    if trapped and result == "DR":
        effect = w.count("13.23", "with no way back, DR counts as", "DE")
        meaning = f"but with no way back {_MEANINGS[effect]}"
    elif result in ("EX", "BB") and not battle.contact:
        w.rests_on("bombard-exchange" if result == "EX" else "bombard-city")
        meaning = "the defenders alone lose a step"
    elif result == "BB" and t.options["bb-result"] == "bloodbath":
        meaning = "every unit in contact loses a step"
    verb = ("attack" if battle.contact else "bombard") + "s" * (len(battle.attackers) == 1)
    rolled = "no roll" if die is None else f"die {die}"
    text = (
        f"{listed(battle.attackers)} {verb} {listed(battle.defenders)} in {t.named(target)} "
        f"at {ratio(rung)}, {rolled}: {result}, {meaning}."
    )
    t.rule("combat", target, result, text, w, order)
    return result


async def _concentric(t: Theater, order: Order, battle: Battle, w: Working) -> list[Step]:
    """13.21: rolled last of all the shifts."""
    if not is_concentric(t, battle):
        return []
    if order.claimed(claims.FORGOT_CONCENTRIC) is not None:
        t.object(order, [Refused("13.21", "the attack is concentric, and earns a roll")])
        return []
    die = await t.roll(battle.side, "the concentric attack on", battle.target, (0, 1, 1, 2, 2, 3))
    w.count("13.21", "shift for a concentric attack", die // 2)
    return w.steps[-1:]
