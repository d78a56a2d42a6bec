"""18.8, 18.9: what the Barrage markers over a hex do to the units in it."""

from collections.abc import Sequence

from ...rules import Working
from . import components as c
from .charts import roll_2d6
from .components import Barrage, Phase, Target
from .field import Field
from .fire import Aim, Shot, blast, exposed
from .losses import Check, Toll
from .shooting import engage, kill, roll_shot, shell_kill_number, suffer
from .units import Troop, counted, ids_of


def barrage_shot(t: Field, troops: Sequence[Troop], hex: str, rule: str, road: bool) -> Shot | None:
    """18.3, 18.5a: one Area Fire for every marker of both sides."""
    zone, fringe = t.conditions.zones.get(hex, []), t.conditions.fringes.get(hex, [])
    if not (zone or fringe) or not exposed(troops, False):
        return None
    w = Working()
    halves = sum(2 * w.count(rule, f"{it.side} marker", it.strength) for it in zone)
    halves += sum(
        w.count("18.5a", f"{it.side} marker next door, to be halved", it.strength) for it in fringe
    )
    if len(zone) + len(fringe) > 1 and rule != "18.3":
        w.rests_on("entry-barrage")
    if rule == "18.3":
        w.rests_on("arty-morale-timing")
    if len({it.side for it in (*zone, *fringe)}) > 1:
        w.rests_on("arty-subphase-order")
    w.uses("map", hex)
    strength = w.count(rule, "strength", (halves + 1) // 2)
    return blast(t, strength, troops, Aim(hex, t.ground.cover[hex], road=road), w)


def marker_kill_number(t: Field, marker: Barrage, target: Troop, w: Working) -> int:
    """18.9b, 18.6a."""
    needed = shell_kill_number(t, marker.caliber, marker.good, target, w)
    if marker.fast:
        needed -= w.count("18.6a", "Fast Fire", t.tables.roll("artillery-fast", w))
    return needed


async def shell(
    t: Field, troops: Sequence[Troop], toll: Toll, rule: str, *, road: bool = False
) -> None:
    hex, side = troops[0].hex, troops[0].unit.side
    if shot := barrage_shot(t, troops, hex, rule, road):
        result = await roll_shot(t, shot, "barrage", "Shells fall on")
        may_cower = t.get(c.PHASE) is Phase.FIRE_FOR_EFFECT
        await suffer(t, Check(shot, tuple(troops), may_cower=may_cower), result, toll)
    armor = [it for it in t.troops(ids_of(troops)) if it.target is Target.POINT]
    for marker in t.conditions.zones.get(hex, ()):  # 18.9a
        w, killed, before = Working(), [], t.troops(ids_of(troops))
        for target in t.troops(ids_of(armor)):
            needed = marker_kill_number(t, marker, target, w)
            for _ in range(target.steps):
                roll = await roll_2d6(t, side.enemy, "the shells on", target.id, needed)
                if w.count("18.9b", f"roll against {target.id}", roll) >= needed:
                    killed.append(target.id)
        if w.steps:
            outcome = counted(len(killed), "step") if killed else "no effect"
            w.count("18.9b" if killed else "18.9c", "result", outcome)
            text = f"Shells fall among the armor in {t.named(hex)}: {outcome}."
            t.rule("artillery point fire", hex, outcome, text, w)
            engage(t, armor)
            await kill(t, killed, before, toll)
