"""Chapters 5 and 10 to 12 of both books: who acts, and rallying, digging and support weapons."""

import pytest
from support.css import (
    BOTH,
    COLUMN,
    FULDA,
    HQ,
    LEADER,
    MONTELIMAR,
    TANK,
    WEAPON,
    allied,
    chit,
    division,
    fulda,
    montelimar,
    nato,
    soviet,
)

both = pytest.mark.parametrize("book", BOTH, ids=str)


def commanded(book, *pieces, commands=5, **more):
    """With the division's headquarters in 10.08, and direct commands to spend."""
    displays = [division(book.us, direct_commands=commands)]
    return book(book.ours("HQ", "10.08", **HQ), *pieces, divisions=displays, **more)


def commands_left(game, book):
    return game.trait("direct_commands", f"{book.us}:{book.us}")


def striped(book, active):
    stripes = {"Own": "red", "Other": "blue", "White": "white", "Plain": ""}
    return book(
        *(book.ours(id, "10.10", formation=it, **COLUMN) for id, it in stripes.items()),
        book.ours("Stranger", "10.10", division="next", **COLUMN),
        book.theirs("Enemy", "10.16", **COLUMN),
        active=active,
    )


@pytest.mark.rule("fulda-gap", "5.0", "5.1.1")
@pytest.mark.rule("montelimar", "5.0", "5.1.1")
@both
def test_a_division_chit_activates_every_stripe_of_that_division_alone(book):
    game = striped(book, book.us)
    assert game.refuses("move Stranger to 10.11") == "5.1.1"
    assert game.refuses("move Enemy to 10.15") == "5.0"
    assert game.play("move Own Other White Plain to 10.11").place("White") == "10.11"
    assert game.play("end").refuses("move Own to 10.12") is not None


@pytest.mark.rule("fulda-gap", "2.0", "5.1.2")
@pytest.mark.rule("montelimar", "2.0", "5.1.2")
@both
def test_a_formation_chit_activates_its_stripe_and_units_with_none(book):
    game = striped(book, "red")
    assert {game.refuses(f"move {id} to 10.11") for id in ("Other", "White", "Stranger")} == {
        "5.1.2"
    }
    assert game.play("move Own Plain to 10.11").place("Plain") == "10.11"


@pytest.mark.rule("fulda-gap", "5.1.1", "5.2", "5.3")
@pytest.mark.rule("montelimar", "5.1.1", "5.2", "5.3")
@both
def test_a_second_action_costs_a_direct_command_a_unit_and_there_is_no_third(book):
    game = commanded(book, *(book.ours(id, "10.10", **COLUMN) for id in "ABC"), commands=2)
    assert commands_left(game.play("move A B C to 10.11"), book) == 2
    assert game.refuses("move A B C to 10.12") == "5.3"
    assert commands_left(game.play("move A B to 10.12"), book) == 0
    assert game.refuses("move A to 10.13") == "5.2"


@pytest.mark.rule("fulda-gap", "5.1.2")
@pytest.mark.rule("montelimar", "5.1.2")
@pytest.mark.parametrize(
    ("book", "boss", "stripe", "reach"),
    [
        *((it, HQ | {"command_range": 3}, stripe, 3) for it in BOTH for stripe in ("red", "white")),
        *((it, HQ, "blue", 0) for it in BOTH),
        (FULDA, LEADER, "red", 5),
        (FULDA, LEADER, "blue", 0),
        (MONTELIMAR, LEADER, "blue", 1),
    ],
    ids=lambda it: it["type"] if isinstance(it, dict) else str(it),
)
def test_a_second_action_needs_command_where_the_unit_then_stands(book, boss, stripe, reach):
    game = book(
        book.ours("Near", "10.05", formation="red", **COLUMN | {"move": 9}),
        book.ours("Far", "10.05", formation="red", **COLUMN | {"move": 9}),
        book.ours("Boss", "10.05", **boss, formation=stripe),
        book.ours("Guard", "10.05", formation=stripe),
        divisions=[division(book.us, direct_commands=2)],
    )
    assert game.play(f"move Far to 10.{6 + reach:02}").refuses("move Far to 10.05") == "5.1.2"
    if reach:
        game.play(f"move Near to 10.{5 + reach:02}", "move Near to 10.05")
        assert game.place("Near") == "10.05"


@pytest.mark.rule("fulda-gap", "5.2")
@pytest.mark.rule("montelimar", "5.2")
def test_only_in_montelimar_may_a_player_come_back_for_a_second_action():
    def after_another_stack(book):
        pieces = book.ours("A", "10.10", **COLUMN), book.ours("B", "11.10", **COLUMN)
        return commanded(book, *pieces).play("move A to 10.11", "move B to 11.11")

    assert after_another_stack(FULDA).refuses("move A to 10.12") == "5.2"
    assert after_another_stack(MONTELIMAR).play("move A to 10.12").place("A") == "10.12"


@pytest.mark.rule("fulda-gap", "5.1.3", "5.3", "6.0")
@pytest.mark.rule("montelimar", "5.1.3", "5.3", "6.0")
@both
def test_a_direct_command_buys_any_unit_a_change_of_mode_and_one_action(book):
    game = book(
        book.ours("A", "10.10"),
        book.ours("B", "11.10", **COLUMN),
        book.ours("C", "11.12", division="poor", **COLUMN),
        divisions=[division(book.us, direct_commands=3)],
        active=f"{book.us}-command",
    )
    assert commands_left(game.play("column A", "move A to 10.11"), book) == 2
    assert game.refuses("move A to 10.12") == game.refuses("move C to 11.13") == "5.1.3"
    assert commands_left(game.play("move B to 11.11"), book) == 1


@pytest.mark.rule("fulda-gap", "4.2", "10.0")
@pytest.mark.rule("montelimar", "4.2", "10.0")
@both
@pytest.mark.parametrize("marker", ["concentrated_fire", "sustained_fire", "no_opportunity_fire"])
def test_fire_markers_go_when_a_unit_in_the_hex_is_active_and_others_stay(book, marker):
    game = book(
        book.ours("A", "10.10", formation="red", pinned=True, dg=1),
        book.ours("B", "10.12", formation="blue"),
        chit(book.us, "red", "cup"),
        markers=[("10.10", marker), ("10.12", marker)],
        divisions=[division(book.us, direct_commands=1)],
        phase="draw",
    ).play("draw red", "end")
    assert (game.trait(marker, "10.10"), game.trait(marker, "10.12")) == (False, True)
    assert (game.trait("pinned", "A"), game.trait("dg", "A")) == (True, 1)
    game.play(f"draw {book.us}-command", *["roll 0"] * (book is FULDA))
    assert game.trait(marker, "10.12")
    assert not game.play("column B").trait(marker, "10.12")


@pytest.mark.rule("fulda-gap", "10.1", "10.2.1", "10.2.2", "10.2.3")
@pytest.mark.rule("montelimar", "10.1", "10.2.1", "10.2.2", "10.2.3")
@both
@pytest.mark.parametrize("marker", ["pinned", "suppressed"])
def test_a_rally_lifts_one_marker_from_the_whole_hex_and_disorganization_last(book, marker):
    """Fulda Gap allows one to a hex in each action, and Montélimar one in the activation."""
    shaken = (book.ours(id, "10.10", dg=2, **{marker: True}) for id in "AB")
    game = commanded(book, *shaken, book.theirs("E", "10.11")).play("rally A")
    assert (game.trait(marker, "B"), game.trait("dg", "B")) == (False, 2)
    assert game.refuses("rally B") == "10.1"
    if book is FULDA:
        assert game.play("rally A").trait("dg", "B") == 1
    else:
        assert game.refuses("rally A") == "10.1"


@pytest.mark.rule("fulda-gap", "10.2.1")
@pytest.mark.rule("montelimar", "10.2.1")
@both
def test_a_suppressed_unit_may_only_rally_and_does_not_react(book):
    game = book(
        book.ours("A", "10.10", suppressed=True),
        book.ours("B", "10.10", suppressed=True, **COLUMN),
        book.ours("C", "10.14", **COLUMN),
        book.theirs("E", "10.12", suppressed=True),
    )
    for order in ("fire A at 10.12", "move B to 10.09", "build A foxhole", "smoke A at 10.11"):
        assert game.refuses(order) == "10.2.1"
    assert game.play("move C to 10.15").place("C") == "10.15"


@pytest.mark.rule("fulda-gap", "10.2.2")
@pytest.mark.rule("montelimar", "10.2.2")
@both
def test_a_pinned_unit_fires_at_three_less_and_cannot_move(book):
    game = book(book.ours("A", "10.10", pinned=True, **COLUMN), book.theirs("E", "10.11"))
    assert game.refuses("move A to 10.09") == "10.2.2"
    assert game.fire_value("fire A at 10.11") == 1


@pytest.mark.rule("fulda-gap", "10.2.1", "10.2.2", "10.2.3")
@pytest.mark.rule("montelimar", "10.2.1", "10.2.2", "10.2.3")
@both
@pytest.mark.parametrize("state", [{"dg": 4}, {"pinned": True}, {"suppressed": True}], ids=str)
def test_shaken_units_stay_out_of_an_assault(book, state):
    pieces = book.ours("Shaken", "10.10", **state), book.ours("Fit", "10.12", dg=3)
    game = book(*pieces, markers=[("10.11", "assault", book.us)]).play("assault 10.11")
    assert (game.place("Fit"), game.place("Shaken")) == ("10.11", "10.10")
    assert game.trait("actions", "Shaken") == 0


@pytest.mark.rule("fulda-gap", "2.0", "10.2.3")
@pytest.mark.rule("montelimar", "2.0", "10.2.3")
@both
def test_each_level_of_disorganization_past_four_costs_a_unit(book):
    stack = (book.ours(id, "10.10", dg=3) for id in "ABC")
    game = book(*stack, *(book.ours(id, "10.11", **COLUMN) for id in "DE"))
    game.play("move D E to 10.10", "end", "lose B")
    assert [id for id in "ABCDE" if game.place(id) == "eliminated"] == ["B"]
    assert game.trait("dg", "E") == 4


@pytest.mark.rule("fulda-gap", "10.0", "11.1")
@pytest.mark.rule("montelimar", "10.0", "11.1")
@both
def test_deployed_leg_units_dig_foxholes_that_last_while_the_hex_is_held(book):
    game = book(
        book.ours("A", "10.10", deployed_move=1),
        book.ours("B", "10.10", **COLUMN),
        book.ours("T", "11.10", **TANK),
        book.ours("HQ", "10.08", **HQ),
        divisions=[division(book.us, direct_commands=1)],
    )
    for order in ("build B foxhole", "build T foxhole", "build A trench", "build A moat"):
        assert game.refuses(order) == "11.1"
    assert game.play("build A foxhole", "move B to 10.11").trait("fortification", "10.10")
    assert not game.play("move A to 10.11").trait("fortification", "10.10")


@pytest.mark.rule("fulda-gap", "11.0")
@pytest.mark.rule("montelimar", "11.0")
@both
def test_a_hex_has_one_engineering_action_in_an_activation(book):
    engineers = (book.ours(id, "10.10", type="engineer") for id in "EF")
    game = commanded(book, *engineers).play("build E foxhole")
    assert game.refuses("build E trench") == game.refuses("build F trench") == "11.0"


@pytest.mark.rule("fulda-gap", "2.0", "11.1")
@pytest.mark.rule("montelimar", "2.0", "11.1")
@both
@pytest.mark.parametrize(
    ("quality", "die", "work"),
    [(5, 5, "trench"), (5, 6, "foxhole"), (0, 0, "trench"), (9, 9, "foxhole")],
)
def test_a_trench_takes_a_troop_quality_check(book, quality, die, work):
    game = book(
        book.ours("E", "10.10", type="engineer"),
        markers=[("10.10", "fortification", "foxhole")],
        divisions=[division(book.us, troop_quality=quality)],
    )
    assert game.play("build E trench", f"roll {die}").trait("fortification", "10.10") == work


@pytest.mark.rule("fulda-gap", "11.1")
@pytest.mark.parametrize(
    ("there", "work", "too_much"),
    [("foxhole", "trench", "pillbox"), ("trench", "pillbox", "bunker")],
)
def test_fulda_gap_fortifies_one_step_at_a_time(there, work, too_much):
    engineers = nato("E", "10.10", name="Eng 54"), nato("F", "10.12", type="engineer")
    game = fulda(*engineers, markers=[("10.10", "fortification", there)])
    assert game.refuses(f"build E {too_much}") == game.refuses("build F trench") == "11.1"
    assert game.play(f"build E {work}", "roll 0").trait("fortification", "10.10") == work


@pytest.mark.rule("fulda-gap", "11.1")
@pytest.mark.parametrize(("work", "left"), [("pillbox", None), ("bunker", "bunker")])
def test_only_a_bunker_outlasts_its_occupants(work, left):
    game = fulda(nato("A", "10.10", **COLUMN), markers=[("10.10", "fortification", work)])
    assert (game.play("move A to 10.11").trait("fortification", "10.10") or None) == left


@pytest.mark.rule("montelimar", "11.0", "11.1")
def test_montelimar_needs_no_foxhole_for_a_trench_and_builds_nothing_stronger():
    game = montelimar(allied("E", "10.10", type="engineer"))
    assert game.refuses("build E pillbox") == game.refuses("build E bunker") == "11.1"
    assert game.play("build E trench", "roll 0").trait("fortification", "10.10") == "trench"


@pytest.mark.rule("fulda-gap", "11.3")
@pytest.mark.parametrize(("die", "burning"), [(5, False), (6, True)])
def test_a_deployed_engineer_puts_out_a_fire_next_to_it_on_a_check(die, burning):
    game = fulda(
        nato("E", "10.10", type="engineer"),
        nato("Marching", "10.12", type="engineer", **COLUMN),
        nato("Far", "10.09", type="engineer"),
        nato("A", "10.12"),
        markers=[("10.11", "on_fire")],
    )
    assert all(game.refuses(f"douse {id} at 10.11") for id in ("Marching", "Far", "A"))
    assert game.play("douse E at 10.11", f"roll {die}").trait("on_fire", "10.11") is burning


@pytest.mark.rule("fulda-gap", "12.1")
@pytest.mark.rule("montelimar", "12.1")
@both
def test_an_active_weapon_is_attached_to_its_formation_before_any_action(book):
    game = commanded(
        book,
        book.ours("A", "10.10", formation="red"),
        book.ours("B", "10.12", formation="blue"),
        book.ours("RedMG", "available", **WEAPON, formation="red"),
        book.ours("BlueMG", "available", **WEAPON, formation="blue"),
        book.ours("Plain", "available", **WEAPON),
        active="red",
    )
    assert game.refuses("attach BlueMG to 10.12") == game.refuses("attach RedMG to 10.12") == "12.1"
    assert game.play("attach RedMG to 10.10").place("RedMG") == "10.10"
    assert game.play("build A foxhole").refuses("attach Plain to 10.08") == "4.2"


@pytest.mark.rule("fulda-gap", "12.1")
@pytest.mark.rule("montelimar", "12.1")
@pytest.mark.parametrize(
    ("unit", "hexes", "held", "only_in"),
    [
        (TANK, {}, "available", FULDA),
        ({}, {}, "10.10", FULDA),
        ({}, {"10.10": "marsh"}, "available", MONTELIMAR),
    ],
    ids=["to a tank", "a second weapon", "in a marsh"],
)
@both
def test_what_only_one_title_may_attach(book, unit, hexes, held, only_in):
    weapons = book.ours("W", "available", **WEAPON), book.ours("V", held, **WEAPON)
    game = commanded(book, book.ours("A", "10.10", **unit), *weapons, hexes=hexes)
    if book is only_in:
        assert game.play("attach W to 10.10").place("W") == "10.10"
    else:
        assert game.refuses("attach W to 10.10") == "12.1"


@pytest.mark.rule("fulda-gap", "12.1", "12.2")
@pytest.mark.rule("montelimar", "12.1", "12.2")
@both
@pytest.mark.parametrize(
    ("order", "start"), [("attach W to 10.10", "available"), ("detach W", "10.10")]
)
def test_a_weapons_route_may_be_under_fire_only_at_the_units_end(book, order, start):
    pieces = book.ours("A", "10.10"), book.ours("W", start, **WEAPON)
    assert commanded(book, *pieces, book.theirs("E", "10.11")).play(order).place("W") != start
    assert commanded(book, *pieces, book.theirs("E", "10.07")).refuses(order) in ("12.1", "12.2")


@pytest.mark.rule("fulda-gap", "4.2", "12.2", "19.0")
@pytest.mark.rule("montelimar", "4.2", "12.2", "19.0")
@both
def test_a_detached_weapon_sits_out_the_next_activation(book):
    game = commanded(
        book,
        book.ours("A", "10.10", formation="red"),
        book.ours("W", "10.10", **WEAPON, formation="red"),
        chit(book.us, "red", "cup"),
    )
    assert game.play("detach W", "end").place("W") == "reallocating"
    assert game.play("draw red").place("W") == "available"
    assert game.refuses("attach W to 10.10") == "4.2"


@pytest.mark.rule("fulda-gap", "12.0", "12.2", "12.3")
@pytest.mark.rule("montelimar", "12.0", "12.2", "12.3")
@both
@pytest.mark.parametrize(("post", "fate"), [("10.08", "reallocating"), ("routed", "removed")])
def test_a_deployed_unit_uses_a_weapon_in_its_hex_and_a_nine_breaks_it(book, post, fate):
    game = book(
        *(book.ours(id, "10.10", formation="red") for id in "AB"),
        book.ours("Marching", "10.10", formation="red", **COLUMN),
        book.ours("Stranger", "10.10", formation="blue"),
        book.ours("Apart", "10.12", formation="red"),
        book.ours("W", "10.10", **WEAPON | {"fire": 2}, formation="red"),
        book.ours("HQ", post, **HQ),
        book.theirs("E", "10.11"),
    )
    refusals = [
        game.refuses(f"fire {it} using W at 10.11") for it in ("Marching", "Apart", "Stranger")
    ]
    assert refusals == ["12.3", "12.0", "8.3.2"]
    assert [game.fire_value(f"fire {it} using W at 10.11") for it in "AB"] == [6, 6]
    assert game.play("fire B using W at 10.11", "roll 9").place("W") == fate


@pytest.mark.rule("fulda-gap", "12.3")
@pytest.mark.rule("montelimar", "12.3")
@pytest.mark.parametrize(("book", "at_tank"), [(FULDA, 2), (MONTELIMAR, 3)], ids=str)
@pytest.mark.parametrize("mode", ["deployed", "column"])
def test_a_weapon_shields_the_deployed_and_a_hard_target_only_in_fulda_gap(book, at_tank, mode):
    game = book(
        book.ours("A", "10.10", **TANK),
        book.theirs("E", "10.11", mode=mode),
        book.theirs("T", "10.09", **TANK, mode=mode),
        book.theirs("V", "10.11", **WEAPON, defense=-1),
        book.theirs("W", "10.09", **WEAPON, defense=-1),
    )
    values = [game.fire_value(f"fire A at {it}") for it in ("10.11", "10.09")]
    assert values == ([5, at_tank] if mode == "deployed" else [6, 3])


@pytest.mark.rule("fulda-gap", "12.3")
@pytest.mark.rule("montelimar", "12.1", "12.3")
@both
def test_weapons_move_with_any_unit_but_one_to_each_in_montelimar(book):
    units = (book.ours(id, "10.10", **COLUMN) for id in "ABC")
    game = commanded(book, *units, *(book.ours(id, "10.10", **WEAPON) for id in "UVW"))
    if book is FULDA:
        game.play("move A taking U V to 10.11", "move B C to 10.12")
        assert [game.place(id) for id in "UVW"] == ["10.11", "10.11", "10.12"]
    else:
        assert game.refuses("move A taking U V to 10.11") == "12.3"
        game.play("move A B taking U to 10.11", "drop W")
        assert [game.place(id) for id in "UVW"] == ["10.11", "10.10", "reallocating"]


@pytest.mark.rule("fulda-gap", "12.2")
@pytest.mark.parametrize(("die", "kept"), [(6, True), (7, False)])
def test_a_weapon_is_depleted_on_its_number(die, kept):
    weapon = nato("W", "10.10", **WEAPON, depletes_at=7)
    game = commanded(FULDA, nato("A", "10.10"), weapon, soviet("E", "10.11"))
    place = game.play("fire A using W at 10.11", f"roll {die}").place("W")
    assert place == ("10.10" if kept else "depleted")


@pytest.mark.rule("fulda-gap", "12.2")
def test_the_weapons_on_the_display_are_lost_with_the_division_headquarters():
    boxes = {"U": "available", "V": "reallocating", "W": "10.07"}
    game = fulda(
        nato("HQ", "10.11", **HQ, **COLUMN),
        nato("A", "10.07"),
        *(nato(id, box, **WEAPON) for id, box in boxes.items()),
        markers=[("10.16", "entry", "soviet")],
    ).play("move HQ to 10.12")
    assert [game.place(id) for id in boxes] == ["removed", "removed", "10.07"]


@pytest.mark.rule("fulda-gap", "5.1.3")
@pytest.mark.rule("montelimar", "5.1.3")
@pytest.mark.parametrize("book", BOTH, ids=str)
def test_a_unit_may_be_activated_by_direct_command_just_to_lift_its_marker(book):
    game = book(
        book.ours("A", "10.10"),
        book.ours("B", "10.12"),
        markers=[("10.10", "no_opportunity_fire")],
        divisions=[division(book.us, direct_commands=1)],
        active=f"{book.us}-command",
    ).play("activate A")
    assert not game.trait("no_opportunity_fire", "10.10")
    assert game.trait("direct_commands", f"{book.us}:{book.us}") == 0
    assert game.refuses("activate B") == game.refuses("activate A") == "5.1.3"
