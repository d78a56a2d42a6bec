"""Chapters 4, 18 and 19 of both books: the turn, the cup, reinforcements and the displays."""

import pytest
from support.css import (
    BOTH,
    COLUMN,
    FULDA,
    GUN,
    HQ,
    LEADER,
    MONTELIMAR,
    WEAPON,
    allied,
    chit,
    division,
    fulda,
    german,
    montelimar,
    nato,
    soviet,
)

both = pytest.mark.parametrize("book", BOTH, ids=str)


def shown(game, track, side):
    return game.trait(track, f"{side}:{side}")


def in_cup(game):
    return {id for id, place in game.game.board.places.items() if place == "cup"}


def buying(book, *more, time="0900", **display):
    """The first side may buy its division chit or that of formation `red`."""
    return book(
        book.ours("A", "10.10", formation="red"),
        *more,
        divisions=[division(book.us, **{"dispatch_points": 5} | display)],
        phase="purchase",
        time=time,
    )


@pytest.mark.rule("fulda-gap", "4.1")
@pytest.mark.rule("montelimar", "4.1")
@pytest.mark.parametrize(("book", "last_dry"), [(FULDA, 6), (MONTELIMAR, 8)], ids=str)
def test_rain_adds_one_to_the_next_weather_roll(book, last_dry):
    """The table is a stand-in, and `last_dry` is read from it."""
    for before in ("clear", "rain"):
        game = book(book.ours("A", "10.10"), phase="preparation", weather=before)
        assert game.play(f"roll {last_dry}").trait("weather") == before


@pytest.mark.rule("fulda-gap", "4.1")
@pytest.mark.rule("montelimar", "4.1")
@both
def test_weather_and_fatigue_are_checked_only_at_0700(book):
    displays = [division(book.us, fatigue=6, dispatch_points=2)]
    game = book(book.ours("A", "10.10"), divisions=displays, phase="preparation", time="0900")
    assert game.asked[1] == "purchase"
    assert shown(game, "troop_quality", book.us) == 5


@pytest.mark.rule("fulda-gap", "4.1", "19.2")
@pytest.mark.rule("montelimar", "4.1", "19.2")
@pytest.mark.parametrize(
    ("book", "side", "rested"),
    [
        (FULDA, "nato", 3),
        (FULDA, "soviet", 2),
        (MONTELIMAR, "allied", 3),
        (MONTELIMAR, "german", 3),
    ],
    ids=str,
)
def test_fatigue_moves_troop_quality_at_dawn_between_zero_and_the_maximum(book, side, rested):
    cases = {"a": (rested, 4), "b": (rested + 1, 4), "c": (rested + 2, 4), "d": (0, 6), "e": (9, 0)}
    game = book(
        *(book.ours(f"U{it}", "10.10", division=it) | {"side": side} for it in cases),
        divisions=[
            division(side, it, fatigue=fatigue, troop_quality=level, max_quality=6)
            for it, (fatigue, level) in cases.items()
        ],
        phase="preparation",
    ).play("roll 0")
    assert [game.trait("troop_quality", f"{side}:{it}") for it in cases] == [5, 4, 3, 6, 0]


@pytest.mark.rule("fulda-gap", "4.1", "19.0")
@pytest.mark.rule("montelimar", "4.1", "19.0")
@both
def test_a_division_pays_two_for_its_chit_and_one_for_a_formations(book):
    game = buying(book, book.ours("B", "10.12", division="poor"), dispatch_points=4)
    assert game.refuses("buy poor") == "4.1"
    assert shown(game.play(f"buy {book.us}"), "dispatch_points", book.us) == 2
    assert game.refuses(f"buy {book.us}") == "4.2"
    assert shown(game.play("buy red"), "dispatch_points", book.us) == 1
    assert in_cup(game) >= {book.us, "red"}
    assert buying(book, dispatch_points=2).refuses(f"buy {book.us} red") == "4.1"


@pytest.mark.rule("fulda-gap", "4.1", "19.2")
@pytest.mark.rule("montelimar", "4.1", "19.2")
@pytest.mark.parametrize(
    ("book", "side", "low"),
    [
        (FULDA, "nato", 3),
        (FULDA, "soviet", 2),
        (MONTELIMAR, "allied", 3),
        (MONTELIMAR, "german", 3),
    ],
    ids=str,
)
def test_low_troop_quality_bars_formation_chits_and_then_all(book, side, low):
    levels = {"fit": low + 1, "worn": low, "spent": low - 1}
    game = book(
        *(
            book.ours(f"U{it}", "10.10", division=it, formation=f"{it}-1") | {"side": side}
            for it in levels
        ),
        divisions=[
            division(side, k, troop_quality=v, dispatch_points=5) for k, v in levels.items()
        ],
        phase="purchase",
        side=side,
    )
    assert {game.refuses(f"buy {it}") for it in ("worn-1", "spent-1", "spent")} == {"19.2"}
    assert in_cup(game.play("buy fit-1 worn")) == {"fit-1", "worn"}


@pytest.mark.rule("fulda-gap", "4.1")
@pytest.mark.rule("montelimar", "4.1")
@pytest.mark.parametrize(
    ("book", "time", "with_chit", "without"),
    [
        (FULDA, "2100", 3, 2),
        (FULDA, "night-1", 4, 1),
        (MONTELIMAR, "2100", 3, 1),
        (MONTELIMAR, "night-2", 4, 1),
    ],
    ids=str,
)
def test_a_division_chit_tires_and_a_turn_without_one_rests(book, time, with_chit, without):
    for bought, fatigue in ((book.us, with_chit), ("red", without)):
        game = buying(book, time=time, fatigue=2).play(f"buy {bought}", "end")
        assert shown(game, "fatigue", book.us) == fatigue


@pytest.mark.rule("fulda-gap", "2.0", "4.1", "19.1")
@pytest.mark.rule("montelimar", "2.0", "4.1", "19.1")
@both
@pytest.mark.parametrize(("held", "die", "after"), [(2, 4, 5), (2, 5, 3), (7, 0, 9)])
def test_dispatch_points_come_in_threes_or_ones_up_to_nine(book, held, die, after):
    game = buying(book, dispatch_points=held, dispatch_rating=4).play("end", f"roll {die}")
    assert shown(game, "dispatch_points", book.us) == after


@pytest.mark.rule("fulda-gap", "2.0", "5.3", "19.1")
@pytest.mark.rule("montelimar", "2.0", "5.3", "19.0", "19.1")
@both
def test_each_division_adds_half_a_die_and_its_rating_up_to_nineteen(book):
    game = book(
        book.ours("H1", "10.10", **HQ, division="a"),
        book.ours("H2", "10.12", **HQ, division="b"),
        divisions=[
            division(book.us, "a", command_rating=3, direct_commands=1),
            division(book.us, "b", command_rating=7, direct_commands=12),
        ],
        phase="draw",
    ).play(f"draw {book.us}-command", "roll 7", "roll 2")
    assert [game.trait("direct_commands", f"{book.us}:{it}") for it in "ab"] == [7, 19]


@pytest.mark.rule("fulda-gap", "5.2", "19.1")
@pytest.mark.rule("montelimar", "19.1")
def test_only_montelimar_needs_the_division_headquarters_for_direct_commands():
    game = fulda(nato("A", "10.10"), phase="draw").play("draw nato-command", "roll 4")
    assert shown(game, "direct_commands", "nato") == 2
    game = montelimar(allied("H", "10.10", **HQ, formation="red"), phase="draw")
    assert game.play("draw allied-command").asked[1] == "activation"


@pytest.mark.rule("fulda-gap", "4.2")
@pytest.mark.rule("montelimar", "4.2")
@pytest.mark.parametrize(("book", "more"), [(FULDA, 4), (MONTELIMAR, 0)], ids=str)
def test_the_cup_holds_what_was_bought_and_the_standing_chits(book, more):
    """Fulda Gap adds its air, refugee, electronic warfare and politics chits."""
    cup = in_cup(buying(book, dispatch_points=1).play("buy red", "roll 9"))
    shared = {"red", "wind", "event", f"{book.us}-command", f"{book.them}-command"}
    assert cup >= shared
    assert len(cup - shared) == more


@pytest.mark.rule("fulda-gap", "4.2")
@pytest.mark.rule("montelimar", "4.2")
@both
def test_a_chit_that_is_not_in_the_cup_cannot_be_drawn(book):
    game = book(book.ours("A", "10.10"), phase="draw").play("draw wind")
    for name in ("wind", book.us, "A", "nonsense"):
        assert game.refuses(f"draw {name}") is not None
    assert game.play(f"draw {book.them}-command").trait("active") == f"{book.them}-command"


def rivals(book, points=5, **start):
    return book(
        book.ours("A", "10.06", formation="red"),
        book.ours("B", "10.06", formation="bought"),
        book.theirs("E", "10.14", formation="blue"),
        chit(book.us, "bought", "cup"),
        divisions=[division(it, dispatch_points=points) for it in (book.us, book.them)],
        phase="draw",
        **start,
    )


@pytest.mark.rule("fulda-gap", "4.2")
@pytest.mark.rule("montelimar", "2.0", "4.2")
@pytest.mark.parametrize(
    ("book", "initiative", "first"),
    [(FULDA, "nato", "soviet"), (MONTELIMAR, "allied", "allied"), (MONTELIMAR, "german", "german")],
    ids=str,
)
def test_who_is_first_offered_a_chit_out_of_turn(book, initiative, first):
    game = rivals(book, initiative=initiative)
    assert game.asked[:2] == (first, "pre-empt")
    assert {first, game.play("pass").asked[0]} == {book.us, book.them}


@pytest.mark.rule("fulda-gap", "4.2", "5.1.2")
@pytest.mark.rule("montelimar", "4.2", "5.1.2")
@both
def test_two_points_play_a_formation_chit_that_has_not_been_had_this_turn(book):
    game = rivals(book, initiative=book.them).play("pass")
    assert game.refuses("play bought") == game.refuses(f"play {book.us}") == "4.2"
    game.play("play red")
    assert (game.trait("active"), shown(game, "dispatch_points", book.us)) == ("red", 3)
    assert game.play("end", "pass").refuses("play red") == "4.2"
    assert rivals(book, points=1).refuses("play blue") == "4.2"


@pytest.mark.rule("montelimar", "4.2", "4.3")
def test_the_turn_ends_when_the_cup_is_empty_and_nobody_pays_for_a_chit():
    spent = [("neutral", "event"), ("allied", "allied-command"), ("german", "german-command")]
    game = montelimar(
        allied("A", "10.10", formation="red"),
        *(chit(side, id, "played") for side, id in spent),
        divisions=[division("allied", dispatch_points=2)],
        phase="draw",
    ).play("pass")
    assert (game.asked[1], game.trait("turn")) == ("pre-empt", 1)
    assert (game.play("pass").trait("turn"), game.place("wind")) == (2, "chits")


@pytest.mark.rule("fulda-gap", "4.3", "17.0")
@pytest.mark.rule("montelimar", "4.3", "17.0")
@both
@pytest.mark.parametrize(
    ("time", "then", "day"),
    [
        ("0700", "0900", 1),
        ("2100", "night-1", 1),
        ("night-1", "night-2", 1),
        ("night-2", "0700", 2),
    ],
)
def test_a_day_has_turns_of_two_hours_and_then_two_nights(book, time, then, day):
    game = book(book.ours("A", "10.10"), phase="end", time=time)
    assert [game.trait(it) for it in ("turn", "time", "day")] == [2, then, day]


@pytest.mark.rule("fulda-gap", "4.3")
@pytest.mark.rule("montelimar", "4.3")
@both
@pytest.mark.parametrize(
    ("turn", "ours", "theirs", "over"), [(2, 29, 0, True), (2, 29, 1, False), (3, 2, 1, True)]
)
def test_the_game_ends_on_a_victory_or_after_the_last_turn(book, turn, ours, theirs, over):
    points = {f"vp_{book.us}": ours, f"vp_{book.them}": theirs}
    game = book(book.ours("A", "10.10"), rules={"turns": 3}, phase="end", turn=turn, **points)
    assert [it.outcome for it in game.rulings("victory")] == [book.us] * over


@pytest.mark.rule("fulda-gap", "4.2", "10.0", "17.1")
@pytest.mark.rule("montelimar", "4.2", "10.0", "17.1")
@both
def test_the_wind_takes_barrages_and_flares_and_dawn_takes_flares(book):
    marks = [("10.12", "barrage", "heavy"), ("10.13", "illuminated")]
    game = book(book.ours("A", "10.10"), markers=marks, phase="draw", time="night-1")
    game.play("draw wind")
    assert not game.trait("barrage", "10.12")
    assert not game.trait("illuminated", "10.13")
    for time, lit in (("night-2", True), ("0700", False)):
        game = book(book.ours("A", "10.10"), markers=marks, phase="purchase", time=time)
        assert game.play("roll 0").trait("illuminated", "10.13") is lit


@pytest.mark.rule("fulda-gap", "4.1", "17.0", "17.1")
@pytest.mark.rule("montelimar", "4.1", "17.0", "17.1")
@both
@pytest.mark.parametrize(
    ("time", "weather", "marks", "value"),
    [
        ("0900", "rain", [], 3),
        ("night-1", "clear", [], 3),
        ("night-2", "rain", [], 2),
        ("night-2", "rain", [("10.11", "illuminated")], 3),
    ],
)
def test_rain_and_night_each_take_one_from_fire(book, time, weather, marks, value):
    pieces = book.ours("A", "10.10"), book.theirs("E", "10.11")
    game = book(*pieces, markers=marks, time=time, weather=weather)
    assert game.fire_value("fire A at 10.11") == value


@pytest.mark.rule("fulda-gap", "17.0", "17.1")
@pytest.mark.rule("montelimar", "17.0", "17.1")
@both
def test_a_flare_lights_one_hex_at_night_unless_it_rolls_nine(book):
    pieces = book.ours("G", "10.08", **GUN), book.ours("A", "10.10"), book.theirs("E", "10.12")
    assert book(*pieces).refuses("illuminate G at 10.12") == "17.1"
    game = book(*pieces, time="night-1").play("illuminate G at 10.12", "roll 9")
    assert game.refuses("fire A at 10.12") == "7.0"
    game = book(*pieces, time="night-1").play("illuminate G at 10.12", "roll 8")
    assert game.play("fire A at 10.12", "roll 9").trait("actions", "A") == 1


@pytest.mark.rule("fulda-gap", "17.1")
@pytest.mark.rule("montelimar", "17.1")
def test_a_flare_needs_a_friend_within_eight_in_fulda_gap_and_a_spotter_in_montelimar():
    ground = {"hexes": {"10.06": "woods"}, "time": "night-1"}
    game = fulda(nato("G", "10.05", **GUN), **ground)
    assert game.refuses("illuminate G at 10.14") == "17.1"
    assert game.play("illuminate G at 10.13", "roll 0").trait("illuminated", "10.13")
    game = montelimar(allied("G", "10.05", **GUN), **ground)
    assert game.refuses("illuminate G at 10.07") == "17.1"


@pytest.mark.rule("fulda-gap", "4.1", "18.0")
@pytest.mark.rule("montelimar", "4.1", "18.0")
@both
def test_reinforcements_may_be_planned_for_on_the_turn_they_arrive(book):
    game = buying(
        book,
        book.ours("Now", "arriving", formation="due", arrives=1, enters="10.04"),
        book.ours("Next", "arriving", formation="late", arrives=2, enters="10.04"),
    )
    assert game.refuses("buy late") == "18.0"
    assert game.play("buy due", "end").place("Now") == "arriving"
    game.play("roll 0")
    assert (game.place("Now"), game.place("Next")) == ("10.04", "arriving")


@pytest.mark.rule("fulda-gap", "18.0")
@pytest.mark.rule("montelimar", "18.0")
@both
def test_a_reinforcement_hex_has_no_stacking_limit_and_cannot_be_fired_on(book):
    marks = [("10.10", "entry", book.us)]
    crowd = (book.ours(id, "arriving", arrives=1, enters="10.10") for id in "ABCD")
    game = book(*crowd, markers=marks, phase="purchase").play(f"draw {book.them}-command", "end")
    assert (game.place("A"), game.trait("dg", "A")) == ("10.10", 0)
    game = book(book.theirs("E", "10.11"), book.ours("A", "10.10"), markers=marks)
    assert game.refuses("fire E at 10.10") == "18.0"


@pytest.mark.rule("fulda-gap", "18.0")
def test_whoever_comes_within_four_of_an_enemy_reinforcement_hex_is_lost():
    game = fulda(
        *(nato(id, "10.10", **COLUMN) for id in "AB"),
        nato("L", "10.10", **LEADER | {"move": 5}, replacement_bonus=0),
        markers=[("10.16", "entry", "soviet")],
    ).play("move A to 10.11", "move B L to 10.12")
    assert [game.place(id) for id in "ABL"] == ["10.11", "eliminated", "eliminated"]


@pytest.mark.rule("fulda-gap", "18.0")
def test_a_unit_never_goes_back_into_a_reinforcement_hex_but_a_trace_may():
    game = fulda(
        soviet("HQ", "10.10", **HQ),
        soviet("A", "10.10", **COLUMN),
        soviet("B", "10.11", **COLUMN),
        soviet("R", "routed"),
        soviet("W", "10.11", **WEAPON),
        markers=[("10.10", "entry", "soviet")],
    )
    assert game.play("detach W").place("W") == "reallocating"
    for order in ("move B to 10.10", "move A to 10.09 10.10", "return R at 10.10"):
        assert game.refuses(order) == "18.0"
    assert game.play("return R at 10.09").place("R") == "10.09"


@pytest.mark.rule("montelimar", "18.0")
def test_nobody_moves_or_shells_within_six_of_an_enemy_reinforcement_hex():
    pieces = allied("A", "10.08", **COLUMN), allied("G", "10.07", **GUN)
    game = montelimar(*pieces, markers=[("10.16", "entry", "german")])
    assert game.refuses("move A to 10.10") == game.refuses("shell G at 10.10") == "18.0"
    assert game.play("move A to 10.09").place("A") == "10.09"


@pytest.mark.rule("montelimar", "18.0")
def test_units_in_a_reinforcement_hex_are_in_command_and_cannot_fire_out():
    game = montelimar(
        german("A", "10.10", dg=1),
        allied("E", "10.11"),
        markers=[("10.10", "entry", "german")],
        divisions=[division("german", direct_commands=1)],
    )
    assert game.refuses("fire A at 10.11") in ("7.2", "18.0")
    assert game.play("rally A", "build A foxhole").trait("fortification", "10.10") == "foxhole"


@pytest.mark.rule("fulda-gap", "19.2")
@pytest.mark.rule("montelimar", "19.2")
@pytest.mark.parametrize(("book", "most"), [(FULDA, 9), (MONTELIMAR, 8)], ids=str)
def test_a_unit_may_pass_its_divisions_quality_but_not_eight_in_montelimar(book, most):
    game = book(
        book.ours("E", "10.10", type="engineer"),
        book.ours("L", "10.10", **LEADER | {"quality_bonus": 3}),
        markers=[("10.10", "fortification", "foxhole")],
        divisions=[division(book.us, troop_quality=6, max_quality=7)],
    ).play("build E trench", "roll 8")
    steps = {it.what: it.value for it in game.rulings("fortification")[-1].steps}
    assert (
        steps.get("highest troop quality", steps["troop quality of E"] + steps["leader L"]) == most
    )
