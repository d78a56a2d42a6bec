"""Montélimar: the bounds on bridges, assaults and the markers that go with units."""

from functools import partial

import pytest
from support.css import (
    BOTH,
    COLUMN,
    GUN,
    HQ,
    TANK,
    allied,
    division,
    german,
    montelimar,
)
from support.montelimar import way

from hexledger.kernel.rules import Order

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


# Assaults


@pytest.mark.rule("montelimar", "8.7.2", "9.2", "9.3")
@pytest.mark.rule("fulda-gap", "9.2")
@pytest.mark.parametrize("book", BOTH, ids=str)
@pytest.mark.parametrize(("terrain", "able"), [("woods", False), ("clear", True)])
def test_an_assault_needs_the_points_to_enter_the_hex(book, terrain, able):
    # DG3 and a medium barrage leave 1 point of 5, and woods take 2.
    def game(*markers):
        return book(
            book.ours("A", "10.10", dg=3),
            book.theirs("X", "10.11"),
            hexes={"10.11": terrain},
            markers=[("10.10", "barrage", "medium"), *markers],
            divisions=[division(book.us, dispatch_points=1)],
        )

    assert game().objection("prepare 10.11") == (None if able else "9.2")
    assert game(("10.11", "assault", book.us)).objection("end") == ("9.3" if able else None)


@pytest.mark.rule("montelimar", "9.1")
@pytest.mark.parametrize(("terrain", "asked"), [("woods", "opportunity fire"), ("clear", "exit")])
def test_a_retreat_needs_the_points_to_enter_the_hex(terrain, asked):
    game = montelimar(
        allied("A", "10.10"),
        german("X", "10.11", **COLUMN, dg=3),
        width=0,
        hexes={"10.12": terrain},
        markers=[("10.11", "assault", "allied"), ("10.11", "barrage", "medium")],
    )
    assert game.play("assault 10.11").asked[1] == asked


@pytest.mark.rule("montelimar", "9.2")
@pytest.mark.parametrize(
    ("path", "marker"), [("10.09 11.09 11.10", ""), ("11.10 11.11", "allied")], ids=["away", "by"]
)
def test_a_marker_goes_if_its_last_attacker_steps_away_and_back(path, marker):
    funds = [division("allied", dispatch_points=1)]
    game = small(allied("A", "10.10", **COLUMN), divisions=funds).play("prepare 10.11")
    assert game.play(f"move A to {path}").trait("assault", "10.11") == marker


# What is offered


@pytest.mark.parametrize("book", BOTH, ids=str)
def test_empty_and_friendly_hexes_are_offered_after_the_enemys(book):
    pieces = book.ours("G", "10.04", **GUN), book.ours("A", "10.12"), book.ours("B", "10.11")
    funds = [division(book.us, dispatch_points=1)]
    game = book(*pieces, book.theirs("X", "10.13"), divisions=funds, time="night-1")

    def offered(verb, **picks):
        form = game.game.question.form(verb)
        return list(form.offers(Order(verb, picks), len(picks)))

    shell, flare = (offered(it, gun=("G",)) for it in ("shell", "illuminate"))
    for hexes in (flare, offered("prepare"), *[shell] * (book is not FULDA)):
        assert hexes[0] == "10.13"
        assert {"10.11", "10.10"} <= set(hexes)
    assert ("10.08" in shell, "10.08" in flare) == (False, True)
