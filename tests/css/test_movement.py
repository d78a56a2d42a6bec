"""Chapter 6 of both books: modes, terrain, roads, hexsides, ridges and stacking."""

from fractions import Fraction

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
    division,
    fulda,
    german,
    montelimar,
    nato,
    soviet,
)

from hexledger.kernel.games.css.going import March, force_of
from hexledger.kernel.games.css.routes import Routes

both = pytest.mark.parametrize("book", BOTH, ids=str)
MOBILITIES = ("leg", "wheeled", "tracked")
HILL = {"elevation": 2}


def costs(book, *features, hexes=None, laden=False, **values):
    """From 10.10 to 10.11 for leg, wheeled and tracked units: the points, or the barring rule."""
    units = {"move": 20, "deployed_move": 20, **COLUMN, **values}
    pieces = [book.ours(it, "10.10", mobility=it, **units) for it in MOBILITIES]
    pieces += [book.ours(f"{it}-gun", "10.10", **WEAPON) for it in MOBILITIES if laden]
    sides = [("10.10", "10.11", it) for it in features]
    # No way round: the rest of the map is on fire.
    fires = [(f"{column}.{row}", "on_fire") for column in ("09", "11") for row in ("10", "11")]
    game, found = book(*pieces, hexes=hexes, hexsides=sides, markers=fires, radius=1), []
    for id in MOBILITIES:
        order = f"move {id} {f'taking {id}-gun' * laden} to 10.11"
        found.append(
            game.objection(order)
            or 20 - float(game.step("move", f"left to {id} on entering 10.11"))
        )
    return tuple(found)


def way(feature, first, last):
    return [(f"10.{row:02}", f"10.{row + 1:02}", feature) for row in range(first, last)]


@pytest.mark.rule("fulda-gap", "6.0")
@pytest.mark.rule("montelimar", "6.0")
@both
def test_a_unit_changes_mode_once_and_only_before_its_first_action(book):
    game = book(book.ours("A", "10.10"), book.ours("B", "11.10", **COLUMN))
    assert game.refuses("move A to 10.11") == "6.0"
    assert game.play("column A").refuses("deploy A") == "6.0"
    assert game.play("move A to 10.11").place("A") == "10.11"
    assert game.play("move B to 11.11").refuses("deploy B") == "6.0"


@pytest.mark.rule("fulda-gap", "6.0")
@pytest.mark.rule("montelimar", "6.0")
@both
def test_a_stack_moves_as_far_as_its_slowest_and_never_into_the_enemy(book):
    pieces = book.ours("A", "10.10", **COLUMN), book.ours("B", "10.10", move=3, **COLUMN)
    game = book(*pieces, book.theirs("E", "10.09", suppressed=True))
    assert game.refuses("move A B to 10.14") == game.refuses("move A to 10.09") == "6.0"
    assert game.play("move A B to 10.13").place("A") == "10.13"


@pytest.mark.rule("fulda-gap", "6.0")
@pytest.mark.rule("montelimar", "6.0")
@both
def test_units_move_as_a_stack_only_if_they_began_the_activation_together(book):
    game = book(
        *(book.ours(id, "10.10", **COLUMN) for id in "AB"),
        book.ours("C", "10.11", **COLUMN),
        book.ours("HQ", "10.08", **HQ),
        divisions=[division(book.us, direct_commands=2)],
    ).play("move A to 10.11", "move B to 10.11")
    assert game.refuses("move A C to 10.12") == "6.0"
    assert game.play("move A B to 10.12").place("B") == "10.12"


@pytest.mark.rule("fulda-gap", "6.0")
@pytest.mark.rule("montelimar", "6.0")
@both
def test_leaving_a_fire_zone_draws_fire_unless_a_deployed_friend_covers_a_way_out(book):
    def fired_on(start, end, *friends):
        pieces = book.ours("A", start, **COLUMN), book.theirs("E", "10.12"), *friends
        return book(*pieces).play(f"move A to {end}").asked[0] == book.them

    assert not fired_on("10.09", "10.10")
    assert fired_on("10.10", "10.09")
    assert not fired_on("10.10", "10.09", book.ours("B", "10.10"))
    assert fired_on("10.10", "10.11", book.ours("B", "10.10"))


@pytest.mark.rule("fulda-gap", "6.1")
@pytest.mark.rule("montelimar", "6.1")
@both
@pytest.mark.parametrize(
    ("comers", "level"),
    [
        ([{}, {}], 0),
        ([{}, {}, {}, {}], 2),
        ([{"formation": "white"}, {"formation": ""}], 0),
        ([{"formation": "blue"}, {"formation": "green"}], 1),
        ([{"formation": "blue"}, {}, {}], 2),
        ([{"formation": "white", "division": "next"}], 1),
        ([{}, {}, LEADER | {"move": 5, "formation": "blue"}], 0),
    ],
)
def test_overstacking_and_mixing_are_paid_for_once_when_the_activation_ends(book, comers, level):
    pieces = [
        book.ours(f"U{n}", "10.11", **COLUMN | {"formation": "red"} | it)
        for n, it in enumerate(comers)
    ]
    movers = [it["id"] for it in pieces if it["type"] != "leader" or book is FULDA]
    displays = [
        division(book.us, it, direct_commands=9) for it in {p.get("division") for p in pieces}
    ]
    game = book(
        book.ours("A", "10.10", formation="red"),
        *pieces,
        divisions=displays,
        active=f"{book.us}-command",
    )
    assert game.play(f"move {' '.join(movers)} to 10.10").trait("dg", "A") == 0
    assert game.play("end").trait("dg", "A") == level
    assert game.play(f"draw {book.them}-command", "end").trait("dg", "A") == level


@pytest.mark.rule("fulda-gap", "6.1")
@pytest.mark.rule("montelimar", "6.1")
@both
def test_a_new_stack_pays_although_the_hex_was_overstacked_before(book):
    old = (book.ours(id, "10.10", **COLUMN) for id in "ABCD")
    game = book(*old, *(book.ours(id, "10.11", **COLUMN) for id in "EFGH"))
    game.play("move A B to 10.09", "move C D to 10.08", "move E F G H to 10.10", "end")
    assert (game.trait("dg", "E"), game.trait("dg", "A")) == (1, 0)


@pytest.mark.rule("fulda-gap", "6.2", "10.2.3")
@pytest.mark.rule("montelimar", "6.1.1", "10.2.3")
@both
def test_disorganization_goes_with_a_unit_and_spreads_in_each_hex_it_passes(book):
    game = book(
        *(book.ours(id, "10.10", dg=1, **COLUMN) for id in "AB"),
        book.ours("C", "10.11"),
        book.ours("D", "10.12", dg=2),
        book.ours("E", "10.13"),
    ).play("move A to 10.11 10.12 10.13 10.14")
    assert [game.trait("dg", id) for id in "ABCDE"] == [2, 1, 1, 2, 2]


@pytest.mark.rule("fulda-gap", "10.2.3")
@pytest.mark.rule("montelimar", "10.2.3")
@both
@pytest.mark.parametrize(("marks", "row"), [([], 12), ([("10.10", "barrage", "medium")], 11)])
def test_dg3_halves_a_move_and_a_medium_barrage_halves_it_again(book, marks, row):
    pieces = book.ours("A", "10.10", dg=3, **COLUMN), book.ours("B", "10.10", move=3, **COLUMN)
    game = book(*pieces, markers=marks, hexes={"10.09": "woods"})
    assert game.refuses(f"move A to 10.{row + 1}") == game.refuses("move B to 10.09") == "6.0"
    assert game.play(f"move A to 10.{row}").place("A") == f"10.{row}"


@pytest.mark.rule("fulda-gap", "6.3")
@pytest.mark.rule("montelimar", "6.2")
@pytest.mark.parametrize(("book", "rule"), [(FULDA, "6.3"), (MONTELIMAR, "6.2")], ids=str)
def test_a_hex_has_one_terrain_and_ground_out_of_play_cannot_be_entered(book, rule):
    assert costs(book, hexes={"10.10": "woods"}) == (1, 3, 2)
    assert costs(book, "impassable") == (rule, rule, rule)
    assert book(book.ours("A", "10.11", **COLUMN), radius=1).refuses("move A to 10.12") is not None


@pytest.mark.rule("fulda-gap", "6.3.1")
@pytest.mark.rule("montelimar", "6.2.1")
@pytest.mark.parametrize(
    ("book", "terrain", "points", "defense"),
    [
        *((it, "clear", (1, 3, 2), 0) for it in BOTH),
        *((it, "woods", (2, 8, 6), -2) for it in BOTH),
        *((it, "village", (1, 3, 2), -1) for it in BOTH),
        *((it, "town", (1, 4, 3), -2) for it in BOTH),
        *((it, "city", (1, 4, 3), -3) for it in BOTH),
        (FULDA, "marsh", (4, "6.3.1", "6.3.1"), 0),
        (MONTELIMAR, "marsh", (2, "6.2.1", "6.2.1"), 2),
        (MONTELIMAR, "vineyard", (2, 4, 3), -1),
    ],
    ids=str,
)
def test_the_cost_and_cover_of_each_terrain(book, terrain, points, defense):
    assert costs(book, hexes={"10.11": terrain}) == points
    pieces = book.ours("A", "10.10"), book.theirs("E", "10.11")
    game = book(*pieces, hexes={"10.11": terrain}, radius=1)
    assert game.fire_value("fire A at 10.11") == 4 + defense


@pytest.mark.rule("fulda-gap", "6.3.1")
@pytest.mark.rule("montelimar", "6.2.1")
@pytest.mark.parametrize(
    ("book", "feature", "points"),
    [
        *((it, "road", (0.5, 0.5, 0.5)) for it in BOTH),
        *((it, "railroad", (1, 1, 1)) for it in BOTH),
        (FULDA, "autobahn", (0.5, 0.5, 0.5)),
        (FULDA, "trail", (1, 2, 1)),
        (MONTELIMAR, "evacuation-road", (0.5, 0.5, 0.5)),
        (MONTELIMAR, "trail", (2, 2, 2)),
    ],
    ids=str,
)
def test_a_road_replaces_the_terrain_for_units_in_column(book, feature, points):
    assert costs(book, feature, hexes={"10.11": "woods"}) == points
    assert costs(book, feature, hexes={"10.11": "woods"}, mode="deployed") == (2, 8, 6)


@pytest.mark.rule("fulda-gap", "6.3.1")
@pytest.mark.rule("montelimar", "6.2.1")
@both
def test_a_move_wholly_on_a_trail_has_two_more_points(book):
    units = (
        book.ours(id, hex, move=6, mobility="wheeled", **COLUMN)
        for id, hex in (("A", "10.10"), ("B", "10.09"))
    )
    game = book(*units, hexsides=way("trail", 10, 16))
    assert game.refuses("move A to 10.15") == "6.0"
    assert game.refuses("move B to 10.10 10.11 10.12") == "6.0"
    assert game.play("move A to 10.14").step("move", "points for keeping to a trail") == 2


@pytest.mark.rule("fulda-gap", "6.3.1")
@pytest.mark.rule("montelimar", "6.2.1")
@pytest.mark.parametrize(("book", "left"), [(FULDA, "18.5"), (MONTELIMAR, "11")], ids=str)
def test_changing_roads_costs_the_hex_only_in_montelimar(book, left):
    """There the 8 for the woods is paid either way, so the unit leaves the road to pay it once."""
    game = book(
        book.ours("A", "10.10", move=20, mobility="wheeled", **COLUMN),
        hexes={"10.11": "woods", "10.12": "marsh"},
        hexsides=way("road", 10, 11) + way("railroad", 11, 12),
    )
    assert game.play("move A to 10.11 10.12").step("move", "left to A on entering 10.12") == left


@pytest.mark.rule("fulda-gap", "6.3.1")
@pytest.mark.rule("montelimar", "6.2.1")
@pytest.mark.parametrize(
    ("book", "barred"),
    [(FULDA, [None, "6.3.1", "6.3.1"]), (MONTELIMAR, [None, None, "6.2.1"])],
    ids=str,
)
def test_where_vehicles_cannot_deploy(book, barred):
    hexes = {"10.09": "village", "10.10": "town", "10.11": "city"}
    tanks = (book.ours(it, hex, **TANK, **COLUMN) for hex, it in hexes.items())
    game = book(*tanks, book.ours("A", "10.11", **COLUMN), hexes=hexes)
    assert [game.objection(f"deploy {it}") for it in hexes.values()] == barred
    assert game.objection("deploy A") is None


@pytest.mark.rule("fulda-gap", "6.3.1")
def test_a_police_post_takes_a_soviet_column_its_whole_move():
    post = {"hexes": {"10.11": {"features": "police"}}}
    game = fulda(
        soviet("Next", "10.10", **COLUMN),
        soviet("Far", "10.09", **COLUMN),
        soviet("Deployed", "10.10", deployed_move=5),
        **post,
    )
    for order in ("move Far to 10.10 10.11", "move Next to 10.11 10.12", "move Deployed to 10.11"):
        assert game.refuses(order) == "6.3.1"
    assert game.play("move Next to 10.11").place("Next") == "10.11"
    game = fulda(nato("A", "10.09", **COLUMN), **post)
    assert game.play("move A to 10.10 10.11 10.12").place("A") == "10.12"


X = "barred"
UP, DOWN = {"10.11": HILL}, {"10.10": HILL}


@pytest.mark.rule("fulda-gap", "6.3.2")
@pytest.mark.rule("montelimar", "6.2.2")
@pytest.mark.parametrize(
    ("book", "features", "how", "points"),
    [
        (FULDA, "stream", {}, (3, X, 6)),
        (MONTELIMAR, "stream", {}, (2, X, X)),
        *((it, "river", {}, (X, X, X)) for it in BOTH),
        *((it, "river road", {}, (0.5, 0.5, 0.5)) for it in BOTH),
        *((it, "river road", {"mode": "deployed"}, (X, X, X)) for it in BOTH),
        (FULDA, "stream bridge", {}, (1, 3, 2)),
        (FULDA, "slope", {"hexes": UP}, (1, 3, 2)),
        (MONTELIMAR, "slope", {"hexes": UP}, (2, 4, 3)),
        (MONTELIMAR, "slope", {"hexes": DOWN}, (1, 3, 2)),
        (FULDA, "steep-slope", {"hexes": UP}, (2, X, X)),
        (MONTELIMAR, "steep-slope", {"hexes": UP}, (4, X, X)),
        *((it, "steep-slope", {"hexes": DOWN}, (2, X, X)) for it in BOTH),
        *((it, "steep-slope", {"laden": True}, (X, X, X)) for it in BOTH),
        (FULDA, "steep-slope trail", {}, (2, 2, 1)),
        (FULDA, "steep-slope railroad", {}, (2, X, X)),
        (MONTELIMAR, "steep-slope railroad", {}, (2, 1, 1)),
        (FULDA, "steep-slope road", {"laden": True}, (X, X, X)),
        (MONTELIMAR, "steep-slope road", {"laden": True}, (1.5, 0.5, 0.5)),
        (MONTELIMAR, "ridge", {}, (3, X, X)),
        (MONTELIMAR, "ridge", {"laden": True}, (X, X, X)),
        (MONTELIMAR, "ridge road", {"laden": True}, (0.5, 0.5, 0.5)),
    ],
    ids=str,
)
def test_the_cost_of_each_hexside(book, features, how, points):
    rule = "6.3.2" if book is FULDA else "6.2.2"
    assert costs(book, *features.split(), **how) == tuple(rule if it == X else it for it in points)


@pytest.mark.rule("fulda-gap", "6.3.2")
@pytest.mark.rule("montelimar", "6.2.2")
@pytest.mark.parametrize(
    ("book", "feature", "up", "down"),
    [
        (FULDA, "slope", -1, 0),
        (FULDA, "steep-slope", -2, 0),
        (MONTELIMAR, "slope", -1, 1),
        (MONTELIMAR, "steep-slope", -3, -1),
        (MONTELIMAR, "ridge", -2, -2),
    ],
    ids=str,
)
def test_fire_up_and_down_each_hexside(book, feature, up, down):
    pieces = book.ours("A", "10.10"), book.theirs("E", "10.11")
    game = book(*pieces, hexes=UP, hexsides=[("10.10", "10.11", feature)], radius=1)
    assert game.fire_value("fire A at 10.11") == 4 + up
    assert game.fire_value("fire E at 10.10") == 4 + down


@pytest.mark.rule("fulda-gap", "6.3.2")
@pytest.mark.parametrize(
    ("holder", "hexes", "offered"), [({}, UP, True), (COLUMN, UP, False), ({}, DOWN, False)]
)
def test_only_a_deployed_unit_above_a_steep_slope_claims_it(holder, hexes, offered):
    pieces = soviet("A", "10.09", **COLUMN), nato("E", "10.11", range=1, **holder)
    game = fulda(*pieces, hexes=hexes, hexsides=[("10.10", "10.11", "steep-slope")])
    assert (game.play("move A to 10.10").asked[:2] == ("nato", "claim")) is offered


@pytest.mark.rule("fulda-gap", "6.3.2")
def test_a_ridge_marker_on_a_terrace_does_not_stop_a_claim_from_above():
    game = fulda(
        soviet("A", "10.09", **COLUMN),
        soviet("B", "10.10"),
        nato("E", "10.11", range=1),
        hexes=UP,
        hexsides=[("10.10", "10.11", "steep-slope")],
        markers=[("10.10", "ridge")],
    )
    assert game.play("move A to 10.10", "claim 10.11").trait("ridge", "10.11")


@pytest.mark.rule("fulda-gap", "6.3.2")
@pytest.mark.parametrize("order", ["unclaim 10.10", "column A"])
def test_a_ridge_marker_is_given_up_freely_and_lost_in_column(order):
    game = fulda(nato("A", "10.10"), markers=[("10.10", "ridge")]).play(order)
    assert (game.trait("ridge", "10.10"), game.trait("actions", "A")) == (False, 0)


@pytest.mark.rule("montelimar", "6.2.2")
def test_a_ridge_that_one_side_declines_or_gives_up_is_offered_to_the_other():
    pieces = german("A", "10.09", **COLUMN), allied("E", "10.11", range=1)
    game = montelimar(*pieces, hexsides=[("10.10", "10.11", "ridge")]).play("move A to 10.10")
    assert game.asked == ("allied", "claim", "10.11")
    assert game.play("pass", "claim 10.10").trait("ridge", "10.10")
    game.play("unclaim 10.10", "claim 10.11")
    assert (game.trait("ridge", "10.10"), game.trait("ridge", "10.11")) == (False, True)


@pytest.mark.rule("montelimar", "6.2.2")
def test_a_ridge_marker_goes_when_no_enemy_is_next_to_it():
    game = montelimar(
        german("A", "10.10", **COLUMN),
        allied("E", "10.11"),
        hexsides=[("10.10", "10.11", "ridge")],
        markers=[("10.11", "ridge")],
    )
    assert not game.play("move A to 10.09", "hold").trait("ridge", "10.11")


def test_a_move_names_the_reading_that_priced_it():
    game = fulda(nato("A", "10.10", **COLUMN), hexsides=[("10.10", "10.11", "stream")])
    assert "fg-stream-cost" in game.play("move A to 10.11").rulings("move")[-1].readings


def test_a_suggested_route_comes_with_its_cost():
    game = fulda(nato("A", "10.10", **COLUMN), hexsides=way("road", 10, 11), radius=2).game
    march = March(game.table, force_of(game.table, ["A"]))
    assert Routes(march).cost("10.12") == Fraction(3, 2)


@pytest.mark.rule("fulda-gap", "6.0")
@pytest.mark.rule("montelimar", "6.0")
@pytest.mark.parametrize("book", BOTH, ids=str)
@pytest.mark.parametrize(("points", "end"), [(1, "10.09"), (3, "10.08"), (5, "10.07")])
def test_a_step_is_paid_for_before_the_fire_that_halves_what_is_left(book, points, end):
    mover = book.ours("A", "10.10", **COLUMN, dg=2, move=points)
    game = book(mover, book.theirs("X", "10.11"))
    game.play(f"move A to 10.{10 - points:02}", "react X at 10.10", "roll 2", "roll 0")
    assert (game.trait("dg", "A"), game.place("A")) == (3, end)
