"""Montélimar: the bounds on bridges, assaults and the markers that go with units."""

from functools import partial

import pytest
from support.css import (
    BOTH,
    COLUMN,
    FULDA,
    GUN,
    HERO,
    HQ,
    LEADER,
    TANK,
    TRUCK,
    WEAPON,
    allied,
    division,
    german,
    montelimar,
)
from support.montelimar import EVACUEES, event, way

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
    for hexes in (flare, offered("prepare"), shell):
        assert hexes[0] == "10.13"
        assert {"10.11", "10.10"} <= set(hexes)
    assert ("10.08" in shell, "10.08" in flare) == (False, True)


# Leaders, heroes and weapons


@pytest.mark.rule("montelimar", "14.2", "20.0")
def test_a_hero_stays_with_the_unit_that_he_was_placed_on():
    def placed():
        ours = allied("A", "10.10", **COLUMN), allied("B", "10.10", **COLUMN)
        game = event(4, *ours, width=1, divisions=FUNDS)
        return game.play("join B", "draw allied-command")

    assert placed().refuses("move A taking allied-hero-1 to 10.11") == "14.2"
    assert placed().play("move B to 10.11").place("allied-hero-1") == "10.11"


@pytest.mark.rule("montelimar", "14.2", "30.0")
def test_a_hero_gets_off_a_tank_with_his_unit():
    riders = allied("A", "10.04", carried_by="T"), allied("H", "10.04", **HERO, with_unit="A")
    game = small(allied("T", "10.04", **TANK, **COLUMN), *riders, german("X", "10.16"))
    game.play("move T to 10.07")
    assert [game.place(it) for it in "TAH"] == ["10.07", "10.06", "10.06"]


@pytest.mark.rule("montelimar", "14.2", "20.0")
def test_a_hero_joins_the_passenger_and_not_the_divisions_truck():
    truck = allied("T", "10.10", **TRUCK, formation="white")
    game = event(4, truck, allied("A", "10.10", carried_by="T", formation="F"), width=1)
    assert game.trait("formation", "allied-hero-1") == "F"


@pytest.mark.rule("montelimar", "13.1", "14.0")
@pytest.mark.parametrize(
    ("marker", "chit", "place"),
    [
        (HERO, "allied", "10.11"),
        (HERO, "allied-command", "10.11"),
        (LEADER, "allied", "10.11"),
        (LEADER, "allied-command", "10.05"),
    ],
)
def test_only_a_leader_on_direct_command_is_left_behind_to_find_another_unit(marker, chit, place):
    stack = allied("A", "10.10", **COLUMN), allied("W", "10.10", **WEAPON)
    pieces = *stack, allied("X", "10.10", **marker), allied("B", "10.05")
    game = small(*pieces, active=chit, divisions=FUNDS).play("move A taking W to 10.11")
    game.play(*["join 10.05"] * (game.asked[1] == "join"))
    assert game.place("X") == place


@pytest.mark.rule("montelimar", "8.3.1", "14.2")
def test_a_hero_may_add_to_the_defense_of_a_tank_in_column():
    theirs = german("T", "10.11", **TANK, **COLUMN), german("H", "10.11", **HERO, defense=-1)
    game = small(allied("A", "10.10", **TANK), *theirs).play("fire A at 10.11", "use H", "roll 9")
    assert game.step("fire", "fire value") == 6 - 3 - 1


@pytest.mark.rule("montelimar", "12.1", "13.1", "22.2")
def test_an_evacuation_marker_keeps_no_leader_or_weapon():
    def game(*first):
        stack = german("G", "10.10", **COLUMN), german("E", "10.10", **EVACUEES)
        baggage = german("L", "10.10", **LEADER), german("W", "10.10", **WEAPON)
        return small(*first, *stack, *baggage, german("HQ", "10.05", **HQ))

    moved = game().play("move G to 10.09")
    assert [moved.place(it) for it in "LW"] == ["10.09", "10.09"]
    shot = game(allied("A", "10.11", fire=8, color="yellow", range=1))
    shot.play("fire A at 10.10", "pick G", "roll 8")
    assert [shot.place(it) for it in "GLW"] == ["eliminated", "10.05", "reallocating"]


@pytest.mark.rule("montelimar", "12.1", "12.2")
@pytest.mark.rule("fulda-gap", "12.1", "12.2")
@pytest.mark.parametrize("book", BOTH, ids=str)
@pytest.mark.parametrize(
    ("weapon", "hq", "owns"), [("white", "F", False), ("white", "white", True), ("", "F", True)]
)
def test_a_divisions_weapon_is_not_traced_to_a_formations_headquarters(book, weapon, hq, owns):
    def game(place):
        staff = book.ours("HQ", "10.08", **HQ, formation=hq)
        return book(
            book.ours("A", "10.10"), book.ours("W", place, **WEAPON, formation=weapon), staff
        )

    assert game("available").objection("attach W to 10.10") == (None if owns else "12.1")
    assert game("10.10").objection("detach W") == (None if owns else "12.2")


@pytest.mark.rule("montelimar", "2.0", "14.1")
@pytest.mark.parametrize(("chit", "offered"), [("143IR", True), ("141IR", False)])
def test_a_unit_with_no_stripe_is_of_greggs_regiment_when_that_is_active(chit, offered):
    gregg = allied("Gregg", "available", **HERO, hero="gregg", formation="143IR")
    rear = (allied(f"of-{it}", "10.05", formation=it) for it in ("141IR", "143IR"))
    game = small(allied("A", "10.10"), gregg, *rear, german("X", "10.11"), active=chit)
    assert (game.objection("capture X") is None) == offered


@pytest.mark.rule("montelimar", "14.1", "22.2")
def test_an_evacuation_marker_does_not_spot_for_rolin():
    rolin = german("Rolin", "available", **HERO, hero="rolin")
    pieces = german("G", "10.04"), german("E", "10.15", **EVACUEES), rolin
    game = small(*pieces, phase="preparation", time="night-1")
    assert game.refuses("light 10.16") == "14.1"


@pytest.mark.rule("fulda-gap", "8.4.2", "15.1")
def test_a_fulda_gap_hero_routs_with_the_last_of_his_stack_and_returns_with_it():
    ours, theirs = FULDA.ours, FULDA.theirs
    game = FULDA(
        ours("A", "10.11", range=1),
        theirs("X", "10.10", **COLUMN),
        theirs("H", "10.10", **HERO),
        theirs("HQ", "10.05", **HQ),
        divisions=[division("soviet", direct_commands=1)],
    )
    game.play("fire A at 10.10", "roll 1", "roll 9")  # R**, and the check fails.
    assert [game.place(it) for it in "XH"] == ["routed", "available"]
    game.play("end", "draw soviet-command", "roll 0")
    assert game.play("return X at 10.04").place("H") == "10.04"
