"""Rules 13.7 to 13.21: from the units in a battle to its column on the table."""

from collections.abc import Collection, Iterator

from attrs import frozen

from ...rules import Step, Working
from . import components as c
from .charts import COLUMNS
from .components import Arm, Army, PhaseOrder, Side
from .electronic import jamming
from .stacking import GUARDS_TURNS
from .theater import Theater

# Odds are rungs on a ladder: ... 1:3 is -2, 1:2 is -1, 1:1 is 0, 2:1 is 1 ...
LOWEST, HIGHEST = -1, 5
_OVERWHELMING = 998
"""The rung against a defense of nothing."""
_TERRAIN_RULES = {
    "clear": "13.11",
    "rough": "13.12",
    "mountain": "13.13",
    "pass": "13.13",
    "heath": "13.14",
    "city": "13.16",
}


@frozen
class Battle:
    side: Side
    """The attacker."""
    target: str
    contact: tuple[str, ...]
    """The attackers next to the target."""
    ranged: tuple[str, ...]
    defenders: tuple[str, ...]
    unsupplied: Collection[str]
    spetsnaz: bool = False

    @property
    def attackers(self) -> tuple[str, ...]:
        return (*self.contact, *self.ranged)


def attack_strength(t: Theater, battle: Battle, w: Working, forgetting: str = "") -> int:
    """`forgetting` skips a rule, to find out which one a wrong claim overlooked."""
    total, across = 0, []
    w.uses("hexsides")
    for id in battle.attackers:
        factor = _factor(t, battle, id, w, forgetting)
        crosses = (t.place(id), battle.target) in t.ground.rivers
        if crosses and t.units[id].arm is not Arm.HELIBORNE and forgetting != "13.15":
            across.append(factor)
        else:
            total += factor
    if across:
        if battle.unsupplied:
            w.rests_on("factor-order")
        pooled = w.count("13.15", "attacking across a river", sum(across))
        total += w.count("13.15", "halved, rounding up", (pooled + 1) // 2)
    if (points := jamming(t, battle.target)) and forgetting != "7.5":
        total += w.count("7.5", "points jamming the defenders", points)
    return w.count("13.7", "attack total", total)


def defense_strength(t: Theater, battle: Battle, w: Working, forgetting: str = "") -> int:
    """13.2, 13.6: the whole stack defends as one."""
    total = sum(_factor(t, battle, id, w, forgetting) for id in battle.defenders)
    points = sum(jamming(t, hex) for hex in t.hexes_of(battle.attackers))
    if points and forgetting != "7.5":
        w.rests_on("ew-stacks")
        total += w.count("7.5", "points jamming the attackers", points)
    return w.count("13.7", "defense total", total)


def _factor(t: Theater, battle: Battle, id: str, w: Working, forgetting: str) -> int:
    w.uses("pieces", id)
    attack, defense = t.factors[id]
    if id in battle.defenders:
        factor = w.count("2.9", f"{id} defense factor", defense)
    elif id in battle.ranged:
        w.rests_on("ranged-role")
        factor = w.count("13.20", f"{id} attack factor, at range", attack)
    else:
        factor = w.count("2.9", f"{id} attack factor", attack)
    if id not in battle.unsupplied or forgetting == "10.9":
        return factor
    if t.units[id].arm is Arm.ARTILLERY:
        w.rests_on("oos-artillery")
        return factor
    return w.count("10.9", f"{id} halved out of supply", (factor + 1) // 2)


def rung_for(t: Theater, attack: int, defense: int, w: Working) -> int:
    """Odds always round in the defender's favour."""
    if attack >= defense:
        rung = attack // defense - 1 if defense else _OVERWHELMING
        w.count("13.7", "odds", ratio(rung))
    else:
        rung = 1 + defense // -max(attack, 1)
        w.count("13.8", "odds", ratio(rung))
    if not LOWEST <= rung <= HIGHEST:
        w.rests_on("odds-cap")
        if t.options["odds-cap"] == "clamped":
            rung = min(max(rung, LOWEST), HIGHEST)
            w.count("13.9", "odds brought within the table", ratio(rung))
    return rung


def ratio(rung: int) -> str:
    return f"{rung + 1}:1" if rung >= 0 else f"1:{1 - rung}"


def shifts(t: Theater, battle: Battle, w: Working) -> list[Step]:
    """Every shift that needs no die. Positive is rightward, for the attacker."""
    found = list(_shifts(t, battle, w))
    w.steps += found
    return found


def _shifts(t: Theater, battle: Battle, w: Working) -> Iterator[Step]:
    side, target = battle.side, battle.target
    terrain = t.ground.terrain[target]
    w.uses("map", target)
    shift = t.charts["terrain"].number(terrain, "shift", w)
    yield Step(_TERRAIN_RULES[terrain], f"shift for {terrain}", shift)
    if t.turn == 1:
        yield Step("5.5", "shift for turn 1", 1 if side is Side.SOVIET else -1)
    if t.get(c.PHASE_ORDER) is PhaseOrder.FIGHT_MOVE:
        yield Step("5.6", "shift for a prepared attack", 1)
    guards = sum(t.units[id].army is Army.EIGHTH_GUARDS for id in battle.attackers)
    if guards >= 4 and t.turn <= GUARDS_TURNS:
        yield Step("5.7", "shift for the whole 8th Guards Army", 1)
    for owner in Side:
        if t.under_air(owner, target):
            w.rests_on("repeated-shifts")
            yield Step("13.17", f"shift for {owner.label} airpower", 1 if owner is side else -1)
    if battle.spetsnaz:
        yield Step("13.19", "shift for Spetsnaz", 1)
    for ids, shift in ((battle.attackers, -1), (battle.defenders, 1)):
        if t.is_mixed_nato(ids):
            w.rests_on("multinational-combat")
            yield Step("13.28", "shift for NATO units of several nations", shift)


def is_concentric(t: Theater, battle: Battle) -> bool:
    """13.21. Any four hexes include an opposite pair."""
    if len(battle.contact) < 2 or t.ground.terrain[battle.target] == "city":
        return False
    hexes = t.hexes_of(battle.contact)
    held = [hex in hexes for hex in t.atlas.ring[battle.target]]
    return any(held[d] and held[d + 3] for d in range(3)) or all(held[::2]) or all(held[1::2])


def table_result(t: Theater, rung: int, die: int | None, w: Working) -> str:
    """13.22. Beyond the table no die is rolled (13.9)."""
    if die is None:
        return w.count("13.9", "result", "DE" if rung > HIGHEST else "AL1")
    if rung >= HIGHEST - 1 and die in (4, 5):
        w.rests_on("crt-twin-columns")
    return w.count("13.22", "result", t.charts["combat"].read(die, COLUMNS[rung - LOWEST], w))


def converted(t: Theater, battle: Battle, result: str, w: Working) -> str:
    """What a city or a bombardment makes of the table's result. NE is no effect."""
    if result == "DR" and t.ground.terrain[battle.target] == "city":
        w.rests_on("bb-result" if battle.contact else "bombard-city")
        return w.count("13.16", "DR in a city becomes", "BB")
    if not battle.contact and result in ("DR", "AL1"):
        return w.count("13.20", "in a bombardment that becomes", "NE")
    return result
