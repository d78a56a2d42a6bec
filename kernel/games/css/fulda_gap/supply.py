"""Depletion (12.2), and the low ammunition and fuel that events bring (20.1)."""

from functools import partial

from ....rules import Objections, Refused, Trait, Working
from .. import components as c
from ..asking import choose
from ..attacks import FIRED, Attack
from ..field import Field
from ..going import GOING, Force, Going
from ..losses import worth
from ..seams import OBJECTIONS, Chapter, Deed
from ..shots import FIRE_VALUE, Shot
from .sides import NATO, SOVIET

DEPLETED = "depleted"
DEPLETES_AT: Trait[int | None] = c.printed("depletes_at", int, None, 0, 9)
LOW_AMMO = Trait("low_ammo", bool, False)
LOW_FUEL = Trait("low_fuel", bool, False)

_NEEDS_AMMUNITION = {
    "react": "use opportunity fire",
    "concentrate": "concentrate its fire",
    "support": "add to another unit's fire",
}


async def shortage(
    t: Field, side: str, marker: Trait[bool], units: int = 3, rule: str = "20.1"
) -> None:
    """The enemy puts this marker on so many of the side's units."""
    what = "ammunition" if marker is LOW_AMMO else "fuel"
    for _ in range(units):
        if not (among := [id for id in t.units_of(side) if not t.get(marker, id)]):
            return
        best, prompt = max(among, key=lambda it: worth(t, it)), f"Choose a unit to be low on {what}"
        id = await choose(t, t.enemy[side], "starve", rule, prompt, among, best=best)
        t.note("shortage", id, marker.name, rule, f"{id} is low on {what}.")
        t.set(marker, True, id)


SUPPLY = Chapter(
    traits=(DEPLETES_AT, LOW_AMMO, LOW_FUEL),
    boxes=(DEPLETED,),
    verbs={"starve": ("20.1", "to choose the enemy units that run low on ammunition or fuel")},
    events={
        2: partial(shortage, side=NATO.side, marker=LOW_FUEL),
        3: partial(shortage, side=SOVIET.side, marker=LOW_FUEL),
        4: partial(shortage, side=NATO.side, marker=LOW_AMMO),
        5: partial(shortage, side=SOVIET.side, marker=LOW_AMMO),
    },
)


def deplete(t: Field, weapon: str, w: Working) -> None:
    w.rests_on("fg-sw-depletion")
    t.rule("depletion", weapon, DEPLETED, f"{weapon} is out of ammunition.", w)
    t.move(weapon, DEPLETED)


@SUPPLY.at(FIRED)
async def _run_out(t: Field, attack: Attack) -> None:
    for id in (attack.weapon, attack.by):
        limit = t.get(DEPLETES_AT, id) if id in t.counters and t.on_map(id) else None
        if limit is None or attack.die < limit or t.get(LOW_AMMO, id):
            continue
        w = Working()
        w.uses("pieces", id)
        w.count("12.2" if id == attack.weapon else "2.0", "depletion value", limit)
        if id == attack.weapon:
            deplete(t, id, w)
        else:
            t.rule("depletion", id, LOW_AMMO.name, f"{id} is low on ammunition.", w)
            t.set(LOW_AMMO, True, id)


@SUPPLY.at(FIRE_VALUE)
def _short_of_rounds(t: Field, shot: Shot, w: Working) -> int:
    return w.count("20.1", "low ammunition", -1) if t.get(LOW_AMMO, shot.firer) else 0


@SUPPLY.at(OBJECTIONS)
def _saving_rounds(t: Field, deed: Deed) -> Objections:
    if deed.verb in _NEEDS_AMMUNITION and t.get(LOW_AMMO, deed.unit):
        reason = f"{deed.unit} is low on ammunition, and cannot {_NEEDS_AMMUNITION[deed.verb]}"
        yield Refused("20.1", reason)


@SUPPLY.at(GOING)
def _short_of_fuel(t: Field, force: Force, going: Going) -> None:
    for id in force.units:
        if t.get(LOW_FUEL, id):
            half = going.allowance[id] // 2
            going.allowance[id] = going.working.count("20.1", f"{id} is low on fuel", half)
