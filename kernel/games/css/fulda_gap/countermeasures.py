"""13.2: the answers to a wire-guided missile, a smoke canister and fire at whoever guides it."""

from attrs import evolve

from ....rules import HEX, Order, Trait, Working
from .. import firing, opportunity, sight
from ..asking import offer
from ..attacks import OPPORTUNITY
from ..components import Armor
from ..field import Field
from ..quality import check
from ..seams import Chapter
from ..shots import FIRE_VALUE, Shot
from ..zones import covers

RULE = "13.2"
CANISTER_OUT = Trait("canister_out", bool, False, aliases=("smoke_canister_out",))
CANISTER = Trait("smoke_discharged", bool, False, "hex")
COUNTERMEASURES = Chapter(
    traits=(CANISTER_OUT, CANISTER),
    verbs={"canister": (RULE, "by a tank at which a wire-guided missile is launched")},
)


async def discharge(t: Field, firer: str, target: str) -> bool:
    """Returns whether the target has used its chance to react on trying this."""
    hex, here = t.place(target), t.place(firer)
    if t.face(target).armor is not Armor.TANK or t.get(CANISTER_OUT, target):
        return False
    if not opportunity.may_react(t, target) or not covers(t, target, here):
        return False
    line = (*sight.crossed(t, hex, here).hexes, here)
    best = next(it for it in line if it in t.atlas.neighbours[hex])
    prompt, near = f"Try to fire the smoke canister of {target}?", t.atlas.neighbours[hex]
    screen = await offer(
        t, t.side(target), "canister", RULE, prompt, near, subject=target, best=best, vocabulary=HEX
    )
    if not screen:
        return False
    if await check(t, target, "the smoke canister of", RULE, w := Working()):
        t.rule("canister", target, screen, f"{target} fires a smoke canister into {screen}.", w)
        t.set(CANISTER, True, screen)
        t.set(CANISTER_OUT, True, target)
    else:
        t.rule("canister", target, "failed", f"{target} is too slow with its smoke canister.", w)
    return True


def smoke(t: Field, here: str, there: str, w: Working) -> int:
    """What a canister takes from fire between two hexes."""
    screens = t.having(CANISTER)
    if screens and not {here, *sight.crossed(t, here, there).hexes}.isdisjoint(screens):
        return w.count("8.6.2", "smoke canister", -4)
    return 0


@COUNTERMEASURES.at(FIRE_VALUE)
def _through_smoke(t: Field, shot: Shot, w: Working) -> int:
    return 0 if shot.indirect else smoke(t, t.place(shot.firer), shot.hex, w)


async def draws_a_hit(t: Field, id: str, tried: set[str]) -> bool:
    """The enemy's units fire at one that guides a missile, but for those that have `tried`."""
    side, here, why = t.side(id), t.place(id), f"{id}, guiding its missile"
    while True:
        able = (it for it in gunners(t, side, here) if it not in tried)
        targets = dict.fromkeys(able, (here,))
        if not (order := await opportunity.ask(t, t.enemy[side], targets, why, drawn_by=[id])):
            return False
        shot = evolve(firing.shot_of(order), drawn_by=(id,))
        if steady := await in_time(t, shot, order, tried):
            attack = await opportunity.fire(t, steady, order)
            tried.update(t.units(t.place(shot.firer)))
            if attack.results or attack.effects:
                return True


def gunners(t: Field, side: str, hex: str) -> list[str]:
    """The enemies that may use opportunity fire on a hex, whoever screens it."""
    return opportunity.watchers(t, side, hex, hex, t.units(hex))


async def in_time(t: Field, shot: Shot, order: Order, tried: set[str]) -> Shot | None:
    """Each unit has one troop quality check. Returns the shot of those that pass."""
    w = Working()

    async def passes(id: str) -> bool:
        fresh = id not in tried
        tried.add(id)
        return fresh and await check(t, id, "the reaction of", RULE, w, briefly=True)

    if not await passes(shot.firer):
        w.count(RULE, "may fire", False)
        t.rule(OPPORTUNITY, shot.hex, "no shot", f"{shot.firer} fails to react in time.", w, order)
        return None
    supporters = [id for id in shot.supporters if await passes(id)]
    t.rule("reaction", shot.firer, "fires", f"{shot.firer} reacts in time.", w)
    return evolve(shot, supporters=tuple(supporters))
