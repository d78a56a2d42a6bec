"""Small fights that read alike in both Company Scale titles. `us` is NATO or the Allies.

In both grids 10.10 touches 10.09, 10.11, 09.10 and 11.10. Troop quality is 5 unless given.
"""

from functools import partial

import pytest
from support.css import division, piece, position

FG, MO = "fulda-gap", "montelimar"
SIDES = {FG: {"us": "nato", "them": "soviet"}, MO: {"us": "allied", "them": "german"}}
both = pytest.mark.parametrize("title", [FG, MO])
us, them = partial(piece, "us"), partial(piece, "them")


def battle(title, *pieces, ours=None, theirs=None, markers=(), radius=3, **more):
    """The first piece's division is active. `ours` and `theirs` go on the displays."""
    sides = SIDES[title]
    return position(
        title,
        *(it | {"side": sides[it["side"]]} for it in pieces),
        markers=[[sides.get(cell, cell) for cell in row] for row in markers],
        divisions=[division(sides[k], **v) for k, v in (("us", ours), ("them", theirs)) if v],
        radius=radius,
        **more,
    )


def value(game, *orders, kind="fire"):
    """The fire value of a shot, which is then missed."""
    return game.play(*orders, "roll 9").step(kind, "fire value")


def status(game, id):
    marker = next((it for it in ("pinned", "suppressed") if game.trait(it, id)), "")
    return game.trait("dg", id), marker
