"""20.1: the sniper and the ammunition accidents."""

from functools import partial

from ....rules import Working
from ..asking import allowed, offer
from ..attacks import Attack, resolve
from ..components import Color
from ..field import Field
from ..firing import protected
from ..losses import eliminate, worth
from ..quality import bonus_of
from ..seams import Chapter
from ..shots import exposed
from .sides import NATO, SOVIET
from .targets import target_in

RULE = "20.1"


async def _sniper(t: Field) -> None:
    leaders = [id for id in t.units_of(NATO.side) if t.is_leader(id)]
    best = max(leaders, key=lambda it: bonus_of(t, it), default="")
    prompt = "Choose a NATO leader for the sniper"
    if id := await offer(t, SOVIET.side, "snipe", RULE, prompt, leaders, best=best):
        t.note("sniper", id, "hit", RULE, f"A sniper picks off {id}.")
        await eliminate(t, id, RULE, "to a sniper")


async def _accident(t: Field, side: str) -> None:
    armed = (id for id in t.units_of(side) if t.counters[id].deployed.indirect)
    guns = [id for id in armed if allowed(protected(t, t.place(id)))]
    best = max(guns, key=lambda it: worth(t, it), default="")
    prompt, enemy = "Choose the indirect fire unit whose ammunition explodes", t.enemy[side]
    if id := await offer(t, enemy, "explode", RULE, prompt, guns, best=best):
        hex, by, w = t.place(id), f"Ammunition of {id}", Working()
        target = await target_in(t, enemy, hex, exposed(t, hex))
        value = w.count(RULE, "yellow firepower", 7)
        w.rests_on("fg-unmodified-attacks")
        await resolve(t, Attack("accident", enemy, by, hex, target, True, Color.YELLOW, value, w))


MISHAPS = Chapter(
    events={
        6: _sniper,
        8: partial(_accident, side=NATO.side),
        9: partial(_accident, side=SOVIET.side),
    },
    verbs={
        "snipe": (RULE, "when an event brings a sniper"),
        "explode": (RULE, "when an event brings an ammunition accident"),
    },
)
