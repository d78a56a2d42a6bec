"""Chapter 13: guided missiles."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from enum import StrEnum
from functools import partial

from ....rules import (
    PIECE,
    ChartShape,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    Trait,
    Working,
)
from .. import actions, claims, firing, sight
from .. import components as c
from ..asking import allowed
from ..attacks import ALWAYS_MISSES, Attack, resolve
from ..components import Box, Color, Kind, Stage
from ..field import Field, per_roster
from ..losses import withdraw_weapon
from ..quality import serves
from ..seams import ORDERS, PLANS, Chapter, Offer
from . import countermeasures
from .banks import over_water
from .others import HELICOPTER, in_hex
from .targets import armor_of, hard_targets


class Missile(StrEnum):
    DRAGON = "dragon"
    HOT = "hot"
    TOW = "tow"
    MILAN = "milan"
    HELLFIRE = "hellfire"
    SPIGOT = "spigot"
    SPIRAL = "spiral"


KIND, RULE = "missile", "13.2"
MISSILE: Trait[Missile | None] = c.printed("missile", Missile, None)
ATGM_OUT = Trait("atgm_out", bool, False)
_FIGURES = dict.fromkeys(("value", "least", "most"), r"[0-9]{1,2}\??")
MISSILES = Chapter(
    traits=(MISSILE, ATGM_OUT),
    charts={"missiles": ChartShape("missile", tuple(map(str, Missile)), _FIGURES, "a number")},
    verbs={"launch": (RULE, "by an active unit with guided missiles")},
)


@per_roster
def _missile_weapons(t: Field) -> Sequence[str]:
    return [id for id in t.having(MISSILE) if t.counters[id].kind is Kind.WEAPON]


def _weapons_with(t: Field, id: str) -> list[str]:
    """The missile launchers in a unit's hex."""
    places = t.board.places
    return [it for it in _missile_weapons(t) if places[it] == places[id]]


def _launcher(order: Order) -> str:
    return "".join(order.some("weapon")) or order.one("unit")


def _armed(t: Field) -> list[str]:
    """The ready units that have missiles, or a launcher in their hex."""
    places, own = t.board.places, t.board.traits[MISSILE.name]
    issued = {places[it] for it in _missile_weapons(t)}
    return [id for id in actions.ready(t) if id in own or places[id] in issued]


def _in_reach(t: Field, id: str, launcher: str) -> list[str]:
    if not (missile := t.get(MISSILE, launcher)):
        return []
    here, most = t.place(id), t.figure("missiles", missile, "most")
    armor = armor_of(t, t.enemy[t.side(id)])
    return [it for hex, ids in armor.items() if t.atlas.distance(here, hex) <= most for it in ids]


@MISSILES.at(ORDERS)
@per_roster
def _launching(t: Field, _side: str) -> Sequence[Offer]:
    def cannot(_: Order, id: str) -> Objections:
        yield from actions.unable(t, "launch", id)
        yield from firing.fired_already(t, id, indirect=False)
        if t.get(c.CONCENTRATED, t.place(id)) and not actions.is_waking(t, id):
            yield Refused(
                "8.3.6", f"{t.place(id)} has concentrated its fire, and cannot fire again"
            )

    def weapons(order: Order) -> list[str]:
        return _weapons_with(t, order.one("unit"))

    def wrong_weapon(order: Order, weapon: str) -> Objections:
        id = order.one("unit")
        if weapon not in weapons(order):
            yield Impossible("13.1", f"{weapon} is not a missile launcher in {t.place(id)}")
        if not t.deployed(id):
            yield Refused("12.3", f"{id} is in column, and cannot use a support weapon")
        if not serves(t, weapon, id):
            yield Refused("12.3", f"{weapon} belongs to another formation than {id}")

    def targets(order: Order) -> list[str]:
        return _in_reach(t, order.one("unit"), _launcher(order))

    def wrong(order: Order, target: str) -> Objections:
        return wrong_target(t, order.one("unit"), _launcher(order), target)

    parts = (
        OneOf("unit", PIECE, lambda _: _armed(t), cannot),
        OneOf("weapon", PIECE, weapons, wrong_weapon, lead="using", optional=True),
        OneOf("target", PIECE, targets, wrong, lead="at"),
    )
    form = Form("launch", RULE, *parts, claims=claims.ON_FIRE, settled_by=KIND)
    return [Offer(Stage.ACTIONS, form, partial(_launch, t))]


def wrong_target(t: Field, id: str, launcher: str, target: str) -> Objections:
    here, hex, missile = t.place(id), t.place(target), t.get(MISSILE, launcher)
    if missile is None:
        yield Impossible("13.1", f"{launcher} has no guided missiles")
        return
    present = hex in t.atlas and target in (*t.units(hex), *in_hex(t, HELICOPTER, hex))
    if not present or t.side(target) == t.side(id):
        yield Impossible(RULE, f"{target} is not an enemy unit on the map")
    if t.get(ATGM_OUT, launcher):
        yield Refused(RULE, f"{launcher} is out of missiles")
    if target not in hard_targets(t, hex):
        yield Refused(RULE, f"{target} is not a hard target that can be chosen")
    least, most = (t.figure("missiles", missile, it) for it in ("least", "most"))
    if not least <= (distance := t.atlas.distance(here, hex)) <= most:
        yield Refused(
            RULE, f"{target} is at range {distance}, and a {missile} needs {least} to {most}"
        )
    yield from firing.protected(t, hex)
    if missile is Missile.HELLFIRE:
        if not any(sight.sees(t, t.place(it), hex, it) for it in _guides(t, id)):
            yield Refused(RULE, f"no unit of the formation of {id} sees {target}")
    elif not sight.sees(t, here, hex, id):
        yield Refused(RULE, f"{id} cannot see {target}")
    elif over_water(t, id, target):
        yield Refused(RULE, f"a wire-guided missile cannot cross the water on the way to {hex}")


def _guides(t: Field, id: str) -> list[str]:
    """Who may spot for a Hellfire. A corps helicopter is of no division, but has a formation."""
    own = t.counters[id]

    def is_kin(unit: str) -> bool:
        return not own.is_divisional and t.counters[unit].formation == own.formation

    return [id, *(it for it in t.units_of(own.side) if serves(t, id, it) or is_kin(it))]


async def _launch(t: Field, order: Order) -> None:
    firing.mark_fired(t, order.one("unit"), indirect=False)
    actions.spend(t, order.some("unit"))
    await launch(t, order.one("unit"), _launcher(order), order.one("target"), order)


async def launch(
    t: Field,
    id: str,
    launcher: str,
    target: str,
    order: Order | None = None,
    *,
    draws_a_hit: Callable[[Field, str, set[str]], Awaitable[bool]] = countermeasures.draws_a_hit,
) -> None:
    """Nothing is checked or spent. A helicopter draws fire in its own way."""
    missile, hex, w = t.get(MISSILE, launcher), t.place(target), Working()
    assert missile
    w.rests_on("fg-missile-gaps")
    t.note("launch", id, missile.value, "13.1", f"{id} launches a {missile} missile at {target}.")
    wired = missile is not Missile.HELLFIRE
    smoked = wired and await countermeasures.discharge(t, id, target)
    if wired and await draws_a_hit(t, id, {target} if smoked else set()):
        w.count(RULE, "the firer is hit", True)
        t.rule(KIND, hex, "suppressed", f"The missile of {id} is suppressed, and misses.", w, order)
    else:
        value = w.count("13.1", f"{missile} missile", t.figure("missiles", missile, "value", w))
        w.uses("pieces", target)
        w.rests_on("fg-half-defence")
        value += w.count(RULE, f"half the defense of {target}", int(t.face(target).defense / 2))
        value += countermeasures.smoke(t, t.place(id), hex, w)
        weapon = launcher if launcher != id else ""
        attack = Attack(
            KIND, t.side(id), id, hex, target, False, Color.BLUE, value, w, weapon, order
        )
        await resolve(t, attack)
        if attack.die == ALWAYS_MISSES and t.on_map(launcher):
            _last_missile(t, launcher)
    if launcher != id and t.get(c.ONE_USE, launcher) and t.place(launcher) != Box.REMOVED:
        firing.use_up(t, launcher)
    t.clear(countermeasures.CANISTER)


def _last_missile(t: Field, launcher: str) -> None:
    """A weapon with a D number has been depleted by now. Any other breaks, as by 8.4."""
    if t.counters[launcher].kind is not Kind.WEAPON:
        w = Working()
        w.count(RULE, "die", ALWAYS_MISSES)
        t.rule("depletion", launcher, ATGM_OUT.name, f"{launcher} is out of missiles.", w)
        t.set(ATGM_OUT, True, launcher)
    elif not t.get(c.ONE_USE, launcher):
        withdraw_weapon(t, launcher, "8.4", "breaks")


@MISSILES.at(PLANS)
def _plan_launches(t: Field, _side: str) -> Iterator[str]:
    """Once the activation has come to its actions, so as not to forgo an assault."""
    if t.get(c.STAGE) is not Stage.ACTIONS:
        return
    for id in _armed(t):
        for launcher in (id, *_weapons_with(t, id)):
            targets = () if t.get(ATGM_OUT, launcher) else _in_reach(t, id, launcher)
            if targets and allowed(actions.idle(t, id)):
                using = f" using {launcher}" * (launcher != id)
                for target in sorted(targets, key=lambda it: t.face(it).defense):
                    if allowed(wrong_target(t, id, launcher, target)):
                        yield f"launch {id}{using} at {target}"
