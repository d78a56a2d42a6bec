"""Weapons that run out or are lost with their headquarters (12.2), and shortages (20.1)."""

from functools import partial

from ....rules import PIECE, Form, Objections, OneOf, Question, Refused, Trait, Working
from .. import components as c
from ..asking import always
from ..attacks import FIRED, Attack
from ..components import Box, Kind
from ..field import Field, name_of
from ..going import GOING, Force, Going
from ..losses import worth
from ..seams import LOST, OBJECTIONS, Chapter, Deed
from ..shots import FIRE_VALUE, Shot
from .others import forces_of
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
_LACKS = {LOW_AMMO: "ammunition", LOW_FUEL: "fuel"}
_UNITS_SHORT = 3


def run_low(t: Field, id: str, marker: Trait[bool], rule: str) -> None:
    t.note("shortage", id, marker.name, rule, f"{id} is low on {_LACKS[marker]}.")
    t.set(marker, True, id)


async def _shortage(t: Field, side: str, marker: Trait[bool]) -> None:
    """The enemy may put this marker on some of the side's units."""
    rule, prompt = "20.1", f"Choose a unit to be low on {_LACKS[marker]}"
    for _ in range(_UNITS_SHORT):
        if not (among := [id for id in forces_of(t, side) if not t.get(marker, id)]):
            return
        forms = [Form("starve", rule, OneOf("unit", PIECE, always(among))), Form("pass", rule)]
        default = f"starve {max(among, key=lambda it: worth(t, it))}"
        order = await t.ask(Question(t.enemy[side], "starve", "", prompt, rule, forms, default))
        if order.verb == "pass":
            return
        run_low(t, order.one("unit"), marker, rule)


SUPPLY = Chapter(
    traits=(DEPLETES_AT, LOW_AMMO, LOW_FUEL),
    boxes=(DEPLETED,),
    verbs={"starve": ("20.1", "to choose the enemy units that run low on ammunition or fuel")},
    events={
        2: partial(_shortage, side=NATO.side, marker=LOW_FUEL),
        3: partial(_shortage, side=SOVIET.side, marker=LOW_FUEL),
        4: partial(_shortage, side=NATO.side, marker=LOW_AMMO),
        5: partial(_shortage, side=SOVIET.side, marker=LOW_AMMO),
    },
)


def deplete(t: Field, weapon: str, w: Working) -> None:
    w.rests_on("fg-sw-depletion")
    t.rule("depletion", weapon, DEPLETED, f"{weapon} is out of ammunition.", w)
    t.move(weapon, DEPLETED)


@SUPPLY.at(FIRED)
async def _run_out(t: Field, attack: Attack) -> None:
    """13.2: a missile draws on its launcher alone, and a unit's own give out only on a 9."""
    for id in (attack.weapon,) if attack.kind == "missile" else (attack.weapon, attack.by):
        limit = t.get(DEPLETES_AT, id) if id in t.counters and t.on_map(id) else None
        if limit is None or attack.die < limit or t.get(LOW_AMMO, id):
            continue
        if id == attack.weapon and t.get(c.ONE_USE, id):
            continue  # It leaves the game whatever the die, so no resupply may find it.
        w = Working()
        w.uses("pieces", id)
        w.count("12.2" if id == attack.weapon else "2.0", "depletion value", limit)
        if id == attack.weapon:
            deplete(t, id, w)
        else:
            t.rule("depletion", id, LOW_AMMO.name, f"{id} is low on ammunition.", w)
            t.set(LOW_AMMO, True, id)


@SUPPLY.at(LOST)
async def _stores_lost(t: Field, id: str, _hex: str) -> None:
    counter = t.counters[id]
    if counter.is_hq and counter.is_divisional and counter.kind is Kind.UNIT:
        boxed = (
            it for box in (Box.AVAILABLE, Box.REALLOCATING) for it in t.pieces(box, Kind.WEAPON)
        )
        for weapon in [it for it in boxed if t.counters[it].division == counter.division]:
            w = Working()
            w.count("12.2", "headquarters destroyed", id)
            w.rests_on("fg-hq-destroyed")
            text = f"{weapon} is lost with the headquarters of {name_of(counter.division)}."
            t.rule("weapon", weapon, "lost", text, w)
            t.move(weapon, Box.REMOVED)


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
