"""Chapter 12. Most moves run south down column 20, where the next hex is one row on."""

from fractions import Fraction

import pytest
from support.brezhnev import nato, position, soviet

from hexledger.events.errors import UnusableInput
from hexledger.kernel import Refused

PASS = {"terrain": "mountain", "features": "pass"}
RIVER = [("E2026", "E2027", "river")]
ENEMY_AIR = [("E2029", "airpower", "nato")]
"""Its range in column 20 is E2027 to E2031."""


def south(last, first=26):
    return " ".join(f"E20{row}" for row in range(first, last + 1))


def unit(id="A", hex="E2025", **values):
    return soviet(id, hex, **values)


def slow(id="A", movement=3):
    """A unit that never doubles its points, and goes by road."""
    return unit(id, movement=movement, type="heliborne")


def breaches(game):
    return [it.outcome for it in game.rulings("breach")]


# Points and stacks


@pytest.mark.rule("brezhnevs-war", "12.1")
def test_a_unit_pays_for_each_hex_up_to_its_factor():
    game = position(slow())
    assert game.refuses("move A to E2029") == "12.3"
    assert game.play("move A to E2028").trait("spent", "A") == 3
    assert game.rulings("move")[-1].text == "A moves from E2025 to E2028 for 3 MP."
    assert [game.trait("control", f"E20{row}") for row in (26, 27, 29)] == ["soviet"] * 2 + ["nato"]


@pytest.mark.rule("brezhnevs-war", "12.1")
def test_only_the_phasing_side_moves_and_only_in_its_movement_phase():
    game = position(unit(), nato("N", "E1230"))
    assert game.refuses("move N to E1231") == "12.1"
    assert game.play("end").refuses("move A to E2026") == "12.1"


@pytest.mark.rule("brezhnevs-war", "12.2")
def test_a_move_is_over_once_another_begins():
    game = position(unit(), unit("B", "E1225")).play("move A to E2026", "move A to E2027")
    assert game.play("move B to E1226").refuses("move A to E2028") == "12.2"


@pytest.mark.rule("brezhnevs-war", "12.2")
def test_points_are_neither_lent_nor_kept():
    game = position(slow(), unit("B"))
    assert game.refuses("move A B to E2029") == "12.3"
    assert game.play("move A to E2026", "end").trait("spent", "A") == 0


@pytest.mark.rule("brezhnevs-war", "12.2")
def test_territorials_never_move():
    game = position(nato("T", "E2025", type="territorial", movement=0), side="nato")
    assert game.refuses("move T to E2026") == "11.11"
    assert breaches(game.play("move T to E2026", stands=True)) == ["11.11"]


@pytest.mark.rule("brezhnevs-war", "12.3")
def test_even_the_first_hex_must_be_paid_for():
    game = position(unit(movement=1), slow("B"), hexes={"E2026": "mountain"})
    assert game.refuses("move A to E2026") == "12.3"
    assert game.play("move B to E2026").place("B") == "E2026"


@pytest.mark.rule("brezhnevs-war", "12.4")
def test_only_units_that_began_together_move_together():
    game = position(unit(), unit("B", "E2026"), unit("C", "E2026"))
    assert game.refuses("move A B to E2027") == "12.4"
    assert game.play("move A to E2026").refuses("move A B to E2027") == "12.4"
    game.play("move B to E2027", "move C to E2025")
    assert [game.place(id) for id in "ABC"] == ["E2026", "E2027", "E2025"]


@pytest.mark.rule("brezhnevs-war", "12.5")
def test_a_stack_halts_sends_units_off_and_goes_on():
    game = position(*map(unit, "ABC"), unit("D", "E1225"))
    game.play("move A B C to E2026", "move A to E2126", "move B C to E2027", "move B to E2127")
    assert game.refuses("move A to E2226") == "12.2"
    assert game.play("move C to E2028").trait("spent", "C") == 3
    assert game.play("move D to E1226").refuses("move C to E2029") == "12.2"


@pytest.mark.rule("brezhnevs-war", "12.6")
def test_the_slowest_sets_the_pace_until_it_is_dropped():
    game = position(unit(movement=1), unit("B", movement=2))
    assert game.refuses("move A B to E2028") == "12.3"
    game.play("move A B to E2027")
    assert game.refuses("move B to E2030") == "12.3"
    assert game.play("move B to E2029").place("B") == "E2029"


# Terrain


@pytest.mark.rule("brezhnevs-war", "12.8", "12.9", "12.10", "12.11", "12.12")
@pytest.mark.parametrize(
    ("terrain", "most", "mountain_infantry"),
    [("clear", 1, 1), ("rough", 2, 1), ("mountain", 3, 1), ("heath", 3, 3)],
)
def test_natural_terrain_costs(terrain, most, mountain_infantry):
    game = position(unit(), unit("M", type="mountain"), hexes={"E2026": terrain})
    game.play("move A M to E2026")
    assert (game.trait("spent", "A"), game.trait("spent", "M")) == (most, mountain_infantry)


@pytest.mark.rule("brezhnevs-war", "12.7", "12.8", "12.15")
@pytest.mark.parametrize("hex", ["rough heath", "swamp", {"features": "airfield"}])
def test_a_hex_has_one_terrain_and_only_the_books_kinds(hex):
    with pytest.raises(UnusableInput, match=r"rough heath|swamp|airfield"):
        position(unit(), hexes={"E2026": hex})


@pytest.mark.rule("brezhnevs-war", "12.15", "12.16")
@pytest.mark.parametrize("features", ["", "ruhr"])
@pytest.mark.parametrize("type", ["armor", "mountain"])
def test_any_city_costs_any_unit_one_point(features, type):
    game = position(unit(type=type), hexes={"E2026": {"terrain": "city", "features": features}})
    assert game.play("move A to E2026").trait("spent", "A") == 1


@pytest.mark.rule("brezhnevs-war", "12.15", "12.17")
@pytest.mark.parametrize(
    ("start", "route", "type", "cost"),
    [
        (PASS, True, "armor", 1),
        (PASS, False, "armor", 3),
        ("clear", True, "armor", 3),
        ("clear", False, "mountain", 1),
    ],
)
def test_a_pass_is_cheap_only_from_another_along_the_route(start, route, type, cost):
    hexes, hexsides = {"E2025": start, "E2026": PASS}, [("E2025", "E2026", "pass")] * route
    game = position(unit(type=type), hexes=hexes, hexsides=hexsides)
    assert game.play("move A to E2026").trait("spent", "A") == cost


@pytest.mark.rule("brezhnevs-war", "12.14")
def test_the_sea_bars_moves_and_attacks():
    map = {"hexes": {"E2125": "sea"}, "hexsides": [("E2025", "E2026", "sea")]}
    game = position(unit(), **map)
    assert game.refuses("move A to E2125") == game.refuses("move A to E2026") == "12.14"
    game = position(unit(), nato("N", "E2026"), **map, phase="combat")
    assert game.refuses("attack E2026 with A") == "12.14"


@pytest.mark.rule("brezhnevs-war", "12.18")
def test_terrain_river_zones_and_air_all_add_up():
    units = unit(hex="E2026"), nato("N", "E2126")
    game = position(*units, hexes={"E2027": "rough"}, hexsides=RIVER, markers=ENEMY_AIR)
    assert game.play("move A to E2027", "roll 3").trait("spent", "A") == 2 + 2 + 2 + 2


# Rivers


@pytest.mark.rule("brezhnevs-war", "12.13")
@pytest.mark.parametrize(("die", "extra"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_stack_rolls_once_for_a_river_and_pays_half_rounding_up(die, extra):
    game = position(unit(), unit("B"), hexsides=RIVER).play(
        "move A B to E2026 E2027", f"roll {die}"
    )
    assert [game.trait("spent", id) for id in "AB"] == [2 + extra] * 2


@pytest.mark.rule("brezhnevs-war", "12.13")
@pytest.mark.parametrize("city", ["E2026", "E2027"])
def test_a_river_beside_a_city_costs_one_without_a_roll(city):
    game = position(unit(), hexes={city: "city"}, hexsides=RIVER)
    assert game.play("move A to E2026 E2027").trait("spent", "A") == 3


@pytest.mark.rule("brezhnevs-war", "12.3", "12.13")
def test_too_high_a_roll_spends_nothing_and_stands_for_those_units():
    game = position(slow(), slow("B", 5), slow("C"), hexsides=RIVER)
    game.play("move A B to E2026 E2027", "roll 5")
    assert (game.place("A"), game.trait("spent", "A")) == ("E2026", 1)
    assert "river-roll-short" in game.rulings("move")[-1].readings
    assert game.refuses("move A to E2027") == "12.3"
    assert game.play("move B to E2027").trait("spent", "B") == 5
    assert game.play("move A to E2126").place("A") == "E2126"
    assert game.play("move C to E2026 E2027", "roll 1").place("C") == "E2027"


@pytest.mark.rule("brezhnevs-war", "12.13")
def test_the_odds_of_a_move_over_a_river():
    odds = position(slow(movement=4), hexsides=RIVER).game.odds(f"move A to {south(28)}")
    assert odds.outcomes == dict.fromkeys(("E2028", "E2027", "E2026"), Fraction(1, 3))
    two = [*RIVER, ("E2025", "E2026", "river")]
    odds = position(slow(movement=5), hexsides=two).game.odds(f"move A to {south(27)}")
    assert odds.outcomes == {"E2027": Fraction(3, 9), "E2026": Fraction(6, 9)}


# Heliborne movement


def helicopter(id="H", **values):
    return unit(id, **{"type": "heliborne", "movement": 15, **values})


@pytest.mark.rule("brezhnevs-war", "12.14", "12.19")
def test_a_flight_pays_one_a_hex_over_anything_and_takes_only_the_last():
    hexes = {"E2026": "mountain", "E2027": "heath", "E2028": "sea"}
    game = position(helicopter(), nato("N", "E2029"), hexes=hexes, hexsides=RIVER)
    assert game.refuses("fly H to E2028") == "12.14"
    assert game.refuses("fly H to E2029") == "12.3"
    assert game.play(f"fly H to {south(30)}").trait("spent", "H") == 5
    assert [game.trait("control", hex) for hex in ("E2026", "E2030")] == ["nato", "soviet"]


@pytest.mark.rule("brezhnevs-war", "12.19")
def test_no_flight_is_longer_than_fifteen():
    game = position(helicopter(hex="E2830", movement=20))
    assert game.refuses("fly H to E1230") == "12.3"
    assert game.play("fly H to E1330").trait("spent", "H") == 15


@pytest.mark.rule("brezhnevs-war", "12.19")
def test_helicopters_go_by_road_with_other_units_and_never_both_ways():
    game = position(helicopter(), helicopter("I"), unit(), hexes={"E2026": "mountain"})
    assert game.refuses("fly H A to E2026") == "12.19"
    assert game.play("move H A to E2026").trait("spent", "H") == 3
    assert game.refuses("fly H to E2027") == "12.19"
    game.play("fly I to E2125")
    assert game.refuses("move I to E2126") == game.refuses("fly I to E2126") == "12.19"


@pytest.mark.rule("brezhnevs-war", "12.19")
def test_no_flight_starts_in_or_enters_enemy_air_range():
    game = position(helicopter(), helicopter("I", hex="E2027"), markers=ENEMY_AIR)
    assert game.refuses("fly H to E2026 E2027 E2026") == game.refuses("fly I to E2026") == "6.4"
    assert game.play("fly H to E2026").place("H") == "E2026"


# Column movement


@pytest.mark.rule("brezhnevs-war", "12.21")
def test_a_column_doubles_its_points():
    game = position(unit(movement=3))
    assert game.refuses("move A to E2032") == "12.3"
    assert game.play("move A to E2031").trait("spent", "A") == 6


@pytest.mark.rule("brezhnevs-war", "12.21")
@pytest.mark.parametrize(
    ("others", "map", "why"),
    [
        ([nato("N", "E2024")], {"hexes": {"E2024": "clear"}}, "E2025 is in an enemy zone"),
        ([nato("N", "E2127"), unit("F", "E2027")], {}, "E2027 is in an enemy zone"),
        ([nato("N", "E2031")], {}, "E2030 is in an enemy zone"),
        ([], {"hexes": {"E2028": "city"}}, "E2028 is an enemy city"),
        ([], {"markers": [("E2032", "airpower", "nato")]}, "E2030 is under enemy air"),
    ],
)
def test_what_breaks_a_column_and_the_refusal_says_so(others, map, why):
    game = position(unit(movement=4), *others, **map)
    with pytest.raises(Refused, match=f"it has 4, with no column movement as {why}"):
        game.play(f"move A to {south(30)}")


@pytest.mark.rule("brezhnevs-war", "12.21")
def test_a_column_passes_a_friendly_city():
    game = position(
        unit(movement=3), hexes={"E2028": "city"}, markers=[("E2028", "control", "soviet")]
    )
    assert game.play(f"move A to {south(31)}").place("A") == "E2031"


@pytest.mark.rule("brezhnevs-war", "12.21")
def test_a_move_given_in_parts_is_a_column_only_if_the_whole_is():
    game = position(unit(movement=4), nato("N", "E2031")).play("move A to E2029")
    assert game.refuses("move A to E2030") == "12.3"
    game = position(unit(hex="E2026", movement=4), nato("N", "E2025")).play("move A to E2027")
    assert game.refuses("move A to E2030") == "12.3"
    assert game.play("move A to E2029").place("A") == "E2029"


@pytest.mark.rule("brezhnevs-war", "12.21")
def test_jamming_is_deducted_after_the_doubling():
    game = position(unit(movement=3, ewp=2))
    assert game.refuses("move A to E2030") == "12.3"
    assert game.play("move A to E2029").place("A") == "E2029"


# Mistakes that the players let stand


@pytest.mark.rule("brezhnevs-war", "12.3", "12.13", "12.18")
@pytest.mark.parametrize(
    ("last", "claim", "dice", "found", "ends", "spent"),
    [
        (26, "1 MP", [], [], "E2026", 1),
        (26, "2 MP", [], ["12.18"], "E2026", 2),
        (29, "", ["roll 1"], ["12.3"], "E2029", 5),
        (29, "4 MP", ["roll 1"], ["12.3"], "E2029", 4),
        (28, "at E2027", ["roll 3"], [], "E2027", 4),
        (28, "at E2028", ["roll 3"], ["12.3"], "E2028", 5),
        (28, "at E2027", ["roll 6"], ["12.3"], "E2027", 5),
        (27, "forgot river", [], ["12.13"], "E2027", 2),
        (29, "forgot river", [], ["12.13"], "E2029", 4),
        (27, "forgot river, 2 MP", [], ["12.13"], "E2027", 2),
        (27, "forgot river, 3 MP", [], ["12.13"], "E2027", 3),
        (27, "forgot river, 1 MP", [], ["12.13", "12.18"], "E2027", 1),
    ],
)
def test_each_mistake_is_one_breach_and_play_goes_on_from_it(last, claim, dice, found, ends, spent):
    game = position(slow(movement=4), hexsides=RIVER)
    game.play(f"move A to {south(last)}", stands=True, claim=claim).play(*dice)
    assert (breaches(game), game.place("A"), game.trait("spent", "A")) == (found, ends, spent)


@pytest.mark.rule("brezhnevs-war", "12.13")
def test_a_forgotten_river_beside_a_city_is_a_breach_too():
    game = position(unit(), hexes={"E2027": "city"}, hexsides=RIVER)
    game.play("move A to E2026 E2027", stands=True, claim="forgot river")
    assert (breaches(game), game.trait("spent", "A")) == (["12.13"], 2)


@pytest.mark.rule("brezhnevs-war", "12.2")
@pytest.mark.parametrize("stack", ["A B", "B A"])
def test_picking_up_a_unit_that_has_finished_is_one_breach(stack):
    game = position(unit(), unit("B")).play("move A to E2026", "move B to E2026")
    game.play(f"move {stack} to E2027", stands=True)
    assert (breaches(game), game.place("A")) == (["12.2"], "E2027")
