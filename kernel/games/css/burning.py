"""Hexes on fire, and the wind chit."""

from ...rules import Working
from . import components as c
from .actions import is_active
from .attacks import run_away
from .dice import d10
from .field import Field
from .losses import eliminate
from .seams import Moment

NORTH_EAST, SOUTH_EAST = 1, 2
"""Places in a hex's ring."""


def can_burn(t: Field, hex: str) -> bool:
    return bool(t.cell("terrain", t.terrain(hex), "catch-fire")) and not t.get(c.ON_FIRE, hex)


def ignite(t: Field, hex: str, w: Working) -> None:
    t.rule("blaze", hex, "on fire", f"The {t.terrain(hex)} in {t.named(hex)} catches fire.", w)
    t.set(c.ON_FIRE, True, hex)
    t.mark_done(hex, "ignited")


async def wind(t: Field, _chit: str) -> None:
    text = "The wind clears all barrages, smoke and illumination."
    t.note("wind", "", "cleared", t.cite.barrage, text)
    t.clear(c.BARRAGE, c.ILLUMINATED)
    for hex in t.having(c.ON_FIRE):
        if t.terrain(hex) in t.title.fire.burns_out_in:
            await _fan(t, hex)
    await t.reach(Moment.WIND)


async def _fan(t: Field, hex: str) -> None:
    side, w = t.title.seats[0].side, Working()
    die = w.count(t.cite.burning, "die", await d10(t, side, "the fire in", hex))
    ring = t.atlas.ring[hex]
    fuel = [it for it in (ring[NORTH_EAST], ring[SOUTH_EAST]) if it and can_burn(t, it)]
    if die <= 2:
        t.rule("blaze", hex, "burnt out", f"The fire in {hex} burns out, and leaves it clear.", w)
        t.set(c.ON_FIRE, False, hex)
        t.set(c.FIRE_CLEARED, True, hex)
    elif die >= 8 and fuel:
        way = await d10(t, side, "the spread of the fire in", hex) if len(fuel) > 1 else 0
        ignite(t, fuel[way >= 5], w)
    else:
        t.rule("blaze", hex, "burns on", f"The fire in {hex} burns on.", w)


async def burn_occupants(t: Field) -> None:
    """At the end of an activation. Where fire kills, they have their next one in which to leave."""
    kills = t.title.fire.burning_kills
    for hex in t.having(c.ON_FIRE):
        active = [id for id in t.units(hex) if is_active(t, id)]
        if not kills:
            for id in active:
                t.note("blaze", id, "driven out", t.cite.burning, f"The fire drives out {id}.")
            await run_away(t, hex, active, "from the flames")
        elif not t.did(hex, "ignited"):
            for id in active:
                await eliminate(t, id, t.cite.burning, f"by the fire in {hex}")


def rain_out(t: Field) -> None:
    if t.having(c.ON_FIRE):
        t.note("blaze", "", "put out", t.cite.burning, "The rain puts out every fire.")
        t.clear(c.ON_FIRE)
