"""9.5: what each side adds to its die in an assault."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from attrs import frozen

from ...rules import Working
from . import components as c
from . import markers
from .components import Armor, Kind
from .field import Field, Seam
from .going import could_enter
from .quality import hero_for, inspiration, own_quality

ODDS = ("1-3", "1-2", "1-1", "3-2", "2-1", "3-1", "4-1", "5-1")
FLAMETHROWER = 3


@frozen
class Party:
    """One side's units in the assault on a hex."""

    hex: str
    units: tuple[str, ...]
    attacking: bool
    leader: str
    """The one whose bonus it uses, if any."""


ASSAULT_VALUE = Seam[Callable[[Field, Party, Working], int]]("more modifiers to a side's roll")


def marker_row(side: str, *, immediate: bool) -> str:
    return f"{side}-{'immediate' if immediate else 'assault'}"


def fighters(t: Field, ids: Sequence[str]) -> Sequence[str]:
    return [id for id in ids if not t.is_leader(id)] or ids


def attack_total(t: Field, party: Party, marker: str, guns: int, w: Working) -> int:
    hex, troops, rules = party.hex, fighters(t, party.units), t.title.assaults
    ratio = Fraction(len(troops), len(fighters(t, t.units(hex))))
    row = next((it for it in reversed(ODDS) if Fraction(it.replace("-", "/")) <= ratio), ODDS[0])
    w.rests_on("odds-rounding")
    total = w.count("9.5", f"odds of {row}", t.figure("odds", row, "modifier", w))
    total += _tanks(t, troops, rules.attacking_tanks, "assaulting", w)
    total += w.count("9.5", "assault marker", t.figure("markers", marker, "quality", w))
    if guns:
        w.rests_on(rules.gun_reading)
        total += w.count("9.5", "supporting guns", guns * rules.gun_bonus)
    if any(_brings_flame(t, id, hex) for id in troops):
        total += w.count("9.5", "flamethrower", FLAMETHROWER)
    return total + _slopes(t, party, w) + _spirit(t, party, w)


def _brings_flame(t: Field, id: str, hex: str) -> bool:
    if t.get(c.FLAMETHROWER, id):
        return True
    armed = any(t.get(c.FLAMETHROWER, it) for it in t.pieces(t.place(id), Kind.WEAPON))
    if armed and t.title.assaults.leaves_weapons_behind:
        return could_enter(t, id, hex, laden=True)  # 9.3
    return armed


def defense_total(t: Field, party: Party, target: str, attackers: Sequence[str], w: Working) -> int:
    hex, total = party.hex, 0
    if markers.takes_cover(t, party.units):
        ground = Working()
        value = markers.cover(t, hex, "9.5", ground) + markers.fortification(t, hex, "9.5", ground)
        w.parts += ground.parts
        total += w.count("9.5", f"cover in the {t.terrain(hex)}", -value)
    w.uses("pieces", target)
    total += w.count("9.5", f"defense of {target}", -t.face(target).defense)
    total += _tanks(t, fighters(t, party.units), t.title.assaults.defending_tanks, "defending", w)
    bonus = t.title.ground.crest_quality * t.get(c.RIDGE_MARKER, hex)
    if bonus and all(markers.over_crest(t, hex, it) for it in t.hexes_of(attackers)):
        total += w.count(t.cite.hexsides, "defenders have claimed the ridge", bonus)
    return total + _spirit(t, party, w)


def _tanks(t: Field, ids: Sequence[str], values: tuple[int, int], doing: str, w: Working) -> int:
    tanks = [t.face(id).armor is Armor.TANK for id in ids]
    if not any(tanks):
        return 0
    return w.count("9.5", f"{'only ' * all(tanks)}tanks {doing}", values[all(tanks)])


def _slopes(t: Field, party: Party, w: Working) -> int:
    """A hexside counts only if every attacker crosses one like it."""
    hex, origins, rule, total = party.hex, t.hexes_of(party.units), t.cite.hexsides, 0
    crossed = [markers.crossings(t, it, hex) for it in origins]
    if all(any(row.startswith(c.STEEP_SLOPE) for row in rows) for rows in crossed):
        # Steep slopes that are not all uphill are worth what the gentlest is.
        steep = [row for rows in crossed for row in rows if row.startswith(c.STEEP_SLOPE)]
        gentlest = max(steep, key=lambda it: t.figure("hexsides", it, "assault"))
        crossed = [[gentlest if it in steep else it for it in rows] for rows in crossed]
    for row in crossed[0]:
        shared = all(row in rows for rows in crossed)
        if shared and (value := t.figure("hexsides", row, "assault", w)):
            w.uses("hexsides")
            total += w.count(rule, row.replace("-", " "), value)
    if t.get(c.RIDGE_MARKER, hex) and not all(markers.over_crest(t, hex, it) for it in origins):
        total += w.count(rule, "ridge marker outflanked", 2)
    return total


def _spirit(t: Field, party: Party, w: Working) -> int:
    """The lowest troop quality, the worst markers, and one leader and hero."""
    troops = fighters(t, party.units)

    def status(id: str, w: Working) -> int:
        return markers.total(t, markers.statuses(t, id), "quality", "9.5", t.place(id), w)

    w.rests_on("status-sign")
    w.uses("pieces", troops[0])
    total = own_quality(t, min(troops, key=lambda it: own_quality(t, it, Working())), w)
    total += status(min(troops, key=lambda it: status(it, Working())), w)
    total += inspiration(t, party.leader, hero_for(t, party.units), "9.5", w)
    return total + sum(more(t, party, w) for more in t.joined(ASSAULT_VALUE))
