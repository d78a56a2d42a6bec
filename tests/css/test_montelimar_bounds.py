"""Montélimar: the bounds on bridges, assaults and the markers that go with units."""

from functools import partial

import pytest
from support.css import (
    COLUMN,
    HQ,
    TANK,
    allied,
    division,
    german,
    montelimar,
)
from support.montelimar import way

small = partial(montelimar, width=1)
FUNDS = [division("allied", direct_commands=3)]
PLANE = {"id": "P", "side": "allied", "hex": "available", "type": "aircraft", "fire": 4}


# Bridges and watched roads


@pytest.mark.rule("montelimar", "6.2.1", "6.2.2")
@pytest.mark.parametrize("water", ["river", "stream"])
@pytest.mark.parametrize(("points", "refusal"), [(1, "6.0"), (2, None)])
def test_a_trail_over_water_is_not_crossed_at_the_cost_of_clear_ground(water, points, refusal):
    # Off the trail at first, so that it earns no bonus. That step takes 1 more point.
    sides = [("10.10", "10.11", it) for it in ("trail", water)]
    game = small(allied("A", "10.09", **COLUMN, move=1 + points), hexsides=sides)
    assert game.objection("move A to 10.10 10.11") == refusal


@pytest.mark.rule("montelimar", "6.2.1", "6.2.2", "16.2.1")
@pytest.mark.parametrize(
    ("water", "mover", "asked"),
    [
        ("stream", {"move": 2}, "road"),
        ("stream", {"move": 1}, "interdiction"),
        ("stream", TANK, "interdiction"),
        ("river", {"move": 5}, "interdiction"),
    ],
)
def test_infantry_may_wade_a_stream_beside_a_watched_bridge(water, mover, asked):
    sides = [("10.12", "10.11", it) for it in ("road", water)]
    pieces = german("G", "10.12", **COLUMN, **mover), allied("A", "11.13", **HQ), PLANE
    assert small(*pieces, hexsides=sides, divisions=FUNDS).play("move G to 10.11").asked[1] == asked


@pytest.mark.rule("montelimar", "6.2.1", "16.2.1")
def test_a_move_that_could_not_be_paid_for_by_the_trail_is_not_interdicted():
    # By the trail each hex takes 2, and 3 points with the bonus of 2 do not cover three of them.
    pieces = german("G", "10.12", **COLUMN, move=3), allied("A", "11.13", **HQ), PLANE
    game = small(
        *pieces, hexsides=way("trail", "10.12", "10.11", "10.10", "10.09"), divisions=FUNDS
    )
    assert game.play("move G to 10.11 10.10 10.09").asked[1] == "activation"
