"""Claiming a ridge when the enemy comes up to it, and giving it up."""

from collections.abc import Iterator
from functools import partial

from ...rules import HEX, Form, OneOf, Order
from . import actions, markers
from . import components as c
from .asking import always, offer
from .components import Stage
from .field import Field
from .seams import Offer


def offers(t: Field, side: str) -> Iterator[Offer]:
    if held := [it for it in t.having(c.RIDGE_MARKER) if it in t.held[side]]:
        mine = [it for it in held if any(actions.is_active(t, id) for id in t.units(it))]
        mine = [it for it in mine if not t.did(it, "unclaimed")]
        form = Form("unclaim", t.cite.hexsides, OneOf("hex", HEX, always(mine)))
        yield Offer(Stage.ANY, form, partial(_unclaim, t))


def crests_facing(t: Field, mover: str, hex: str) -> list[str]:
    """The enemy's hexes that face this one over a crest that nobody has claimed."""
    ground, held = t.title.ground, t.held[t.enemy[mover]]
    unclaimed = not t.get(c.RIDGE_MARKER, hex)
    return [
        it
        for it in t.atlas.neighbours[hex]
        if it in held
        and markers.over_crest(t, it, hex)
        and not t.get(c.RIDGE_MARKER, it)
        and (any(map(t.deployed, held[it])) if ground.crest_needs_height else unclaimed)
    ]


async def offer_ridges(t: Field, mover: str, hex: str) -> None:
    for crest in crests_facing(t, mover, hex):
        if crest not in crests_facing(t, mover, hex) or await _claims(t, t.enemy[mover], crest):
            continue
        if not t.title.ground.crest_needs_height and t.units(hex):
            await _claims(t, mover, hex)


async def _claims(t: Field, side: str, hex: str) -> bool:
    rule, prompt = t.cite.hexsides, f"Claim the ridge for {hex}?"
    best = hex if side != t.get(c.SIDE) else ""
    if await offer(t, side, "claim", rule, prompt, [hex], subject=hex, best=best, vocabulary=HEX):
        t.note("ridge", hex, "claimed", rule, f"The units in {hex} claim the ridge.")
        t.set(c.RIDGE_MARKER, True, hex)
    return t.get(c.RIDGE_MARKER, hex)


async def _unclaim(t: Field, order: Order) -> None:
    hex, side = order.one("hex"), t.get(c.SIDE)
    t.note("ridge", hex, "given up", t.cite.hexsides, f"The units in {hex} give up the ridge.")
    t.set(c.RIDGE_MARKER, False, hex)
    t.mark_done(hex, "unclaimed")
    for crest in () if t.title.ground.crest_needs_height else crests_facing(t, side, hex):
        await _claims(t, t.enemy[side], crest)
