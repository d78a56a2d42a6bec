"""What meets a stack as it enters a hex, in order: overwatch, barrages, then mines (15.2c)."""

from ...rules import Working
from . import components as c
from . import overwatch, retreat
from .barrage import shell
from .charts import roll_2d6
from .components import Side
from .field import Field
from .fire import exposed, mine_shot
from .losses import Check, Toll
from .shooting import kill, roll_shot, suffer
from .triggers import Arrival, watchers
from .units import counted

MINE_STRENGTH, BREACH_STRENGTH, MINE_KILL = 18, 9, 8


def is_quiet(t: Field, side: Side, hex: str) -> bool:
    """A quick test that nothing can happen to a stack that enters a hex."""
    now = t.conditions
    if hex in now.mines or hex in now.zones or hex in now.fringes or t.offers_every_trigger:
        return False
    return not any(watchers(t, side.enemy, hex))


async def run_gauntlet(t: Field, arrival: Arrival, watched: set[str] | None) -> bool:
    """Returns whether the stack came under fire, shells or mines.

    `watched` holds the hexes that have fired in this impulse, if that limits them (15.3i).
    """
    hex, now = arrival.hex, t.conditions
    is_fired_on = await draw_fire(t, arrival, watched)
    is_shelled = hex in now.zones or (hex in now.fringes and exposed(arrival.present(t), False))
    await retreat.settle(t, await under_barrage(t, arrival), arrival.depth)
    is_mined = hex in now.mines and (arrival.depth > 0 or not t.get(c.BREACH, hex))  # 17.4h, 21.3d
    if is_mined:
        await retreat.settle(t, await through_mines(t, arrival), arrival.depth)
    return is_fired_on or bool(is_shelled) or is_mined


async def draw_fire(t: Field, arrival: Arrival, watched: set[str] | None) -> bool:
    is_fired_on = await overwatch.on_movement(t, arrival, watched)
    if t.ground.is_bottleneck(arrival.origin, arrival.hex) or t.get(c.BREACH, arrival.hex):
        is_fired_on |= await overwatch.on_movement(t, arrival, None, bottleneck=True)
    return is_fired_on


async def under_barrage(t: Field, arrival: Arrival) -> Toll:
    """18.8c, 18.9b, 17.4g: only those that move are attacked."""
    now, toll = t.conditions, Toll()
    if (arrival.hex in now.zones or arrival.hex in now.fringes) and (troops := arrival.present(t)):
        road = arrival.road and any(it.moving for it in troops)
        await shell(t, troops, toll, "17.4g" if arrival.depth else "18.8c", road=road)
    return toll


async def through_mines(t: Field, arrival: Arrival, strength: int = MINE_STRENGTH) -> Toll:
    """21.0b, 21.3c."""
    hex, toll = arrival.hex, Toll()
    if hex not in t.conditions.mines or not (troops := arrival.present(t)):
        return toll
    if on_foot := [it for it in troops if not it.drives and not it.hosts]:
        w = Working()
        rule = "21.3c" if strength == BREACH_STRENGTH else "17.4h" if arrival.depth else "21.0b"
        shot = mine_shot(t, w.count(rule, "strength", strength), on_foot, hex, w)
        result = await roll_shot(t, shot, "minefield", "Mines attack the units entering")
        await suffer(t, Check(shot, tuple(troops)), result, toll)
    if steps := [it.id for it in troops if it.drives for _ in range(it.size)]:
        w, killed, before = Working(), [], arrival.present(t)
        for id in steps:
            roll = await roll_2d6(t, arrival.side.enemy, "the mines under", id, MINE_KILL)
            if w.count("21.0b", f"roll against {id}", roll) >= MINE_KILL:
                killed.append(id)
        outcome = counted(len(killed), "step") if killed else "no effect"
        t.rule("minefield", hex, outcome, f"Mines attack the vehicles in {hex}: {outcome}.", w)
        await kill(t, killed, before, toll)
    return toll
