"""Cases 8.0 and 10.1: the units in a combat, and their strengths."""

from attrs import frozen

from ...rules import Order, Working
from . import components as c
from .charts import ATTACK_TYPES
from .components import EXHAUSTED, Arm, Side
from .front import Front


@frozen
class Support:
    """What one side commits in step 2 or 3 of a combat."""

    fire: tuple[str, ...] = ()
    """Artillery and helicopters that add their strength."""
    air: int = 0
    chemicals: str = ""
    smoke: str = ""
    """`chemicals` and `smoke` name the gun that releases them."""
    air_chemicals: bool = False

    @classmethod
    def of(cls, t: Front, order: Order) -> "Support":
        return cls(
            t.support_among(order.some("unit")),
            order.number("points") if order.some("points") else 0,
            "".join(order.some("gun")),
            "".join(order.some("smoker")),
            order.flag("air-chemicals"),
        )


@frozen
class Battle:
    order: Order
    side: Side
    """The attacker."""
    target: str
    kind: str
    is_overrun: bool
    troops: tuple[str, ...]
    """The attackers other than artillery and helicopters."""
    hexes: tuple[str, ...]
    """Where they attack from."""
    defenders: tuple[str, ...]
    lapsed: tuple[str, ...]
    attacking: Support
    defending: Support = Support()

    @classmethod
    def of(cls, t: Front, order: Order, lapsed: tuple[str, ...]) -> "Battle":
        """From an attack order, or from as much of one as has been picked."""
        target = order.one("hex")
        troops = t.troops_among(order.some("unit"))
        return cls(
            order,
            t.phasing,
            target,
            "".join(order.some("type")) or ATTACK_TYPES[0],
            order.flag("overrun"),
            troops,
            tuple(t.hexes_of(troops)),
            t.stack(target),
            lapsed,
            Support.of(t, order),
        )


def is_direct(t: Front, battle: Battle, id: str) -> bool:
    """10.1: a gun that is stacked with troops who are in the combat."""
    if t.units[id].arm is not Arm.ARTILLERY:
        return False
    return is_escorted(t, battle) if id in battle.defenders else t.place(id) in battle.hexes


def is_escorted(t: Front, battle: Battle) -> bool:
    return bool(t.troops_among(battle.defenders))


def firing_defenders(t: Front, battle: Battle) -> list[str]:
    """9.12, 10.1: those in the hex under attack that gain an FP for fighting."""
    guns = t.support_among(battle.defenders) if is_escorted(t, battle) else ()
    return [id for id in guns if t.level(id) < EXHAUSTED and not t.exclusive.weakened(t, id)]


def attack_strength(t: Front, battle: Battle, w: Working) -> int:
    total = 0
    for id in battle.troops:
        total += _printed(t, battle, id, "8.0", "attack", w)
    for id in battle.attacking.fire:
        strength = _supporting(t, battle, id, "attack", w)
        if battle.side is Side.PACT and is_direct(t, battle, id):
            strength = w.count("10.14", f"{id} doubled", 2 * strength)
        total += strength
    if battle.attacking.air:
        total += w.count("10.63", "attacking Air Points", battle.attacking.air)
    return w.count("8.0", "attack total", total)


def defense_strength(t: Front, battle: Battle, w: Working) -> int:
    total = sum(_defending(t, battle, id, w) for id in battle.defenders)  # 8.31
    total += sum(_supporting(t, battle, id, "defense", w) for id in battle.defending.fire)
    if battle.defending.air:
        total += w.count("10.63", "defending Air Points", battle.defending.air)
    return w.count("8.0", "defense total", total)


def _printed(t: Front, battle: Battle, id: str, rule: str, which: str, w: Working) -> int:
    unit = t.units[id]
    w.uses("pieces", id)
    if battle.is_overrun and unit.is_support:
        return w.count("8.71", f"{id} overrun strength", 1)
    if battle.is_overrun:
        return w.count("3.41", f"{id} overrun strength", unit.overrun)
    return w.count(rule, f"{id} {which}", unit.attack if which == "attack" else unit.defense)


def _supporting(t: Front, battle: Battle, id: str, which: str, w: Working) -> int:
    if t.is_flipped(id):
        w.rests_on("flipped-support")
    if t.units[id].arm is Arm.HELICOPTER:
        return _printed(t, battle, id, "10.5", which, w)
    return _printed(t, battle, id, "10.11" if is_direct(t, battle, id) else "10.2", which, w)


def _defending(t: Front, battle: Battle, id: str, w: Working) -> int:
    unit = t.units[id]
    if weakened := t.exclusive.weakened(t, id):
        w.uses("pieces", id)
        return weakened.count(w)
    if unit.arm is Arm.HELICOPTER:
        return w.count("10.52", f"{id} defense", 1)
    if not unit.is_support:
        return _printed(t, battle, id, "8.0", "defense", w)
    if battle.is_overrun or id in firing_defenders(t, battle):
        return _printed(t, battle, id, "10.11", "defense", w)
    if is_escorted(t, battle):
        w.rests_on("spent-gun-defends")
    w.uses("pieces", id)
    is_armored = t.get(c.SELF_PROPELLED, id) and not unit.is_soft and unit.defense > 1
    return w.count("10.13", f"{id} defense", 2 if is_armored else 1)
