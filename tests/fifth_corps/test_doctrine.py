"""Section 15: Soviet doctrine, NATO's surprise, and where NATO may not go."""

import pytest
from support.fifth_corps import NATO, german, gun, helicopter, position, soviet, way

EAST_GERMANY = {"country": "east-germany"}


def ratio(game, order):
    return game.play(order, "roll 6").step("combat", "final ratio")


@pytest.mark.rule("fifth-corps", "15.1")
def test_off_the_roads_a_soviet_unit_goes_west_north_west_or_south_west():
    game = position(soviet("A", "2030"), hexsides=way("access", "2030", "2031"))
    assert {game.refuses(f"move A to {hex}") for hex in ("2131", "2031", "1931")} == {"15.1"}
    assert game.play("move A to 2029 2129 2028").place("A") == "2028"


@pytest.mark.rule("fifth-corps", "15.1")
def test_a_soviet_unit_goes_east_only_where_a_road_or_autobahn_joins_the_hexes():
    ways = (
        way("road", "2030", "2031") + way("autobahn", "2031", "2132") + way("road", "2133", "2233")
    )
    game = position(soviet("A", "2030"), hexsides=ways).play("move A to 2031 2132")
    assert game.refuses("move A to 2133") == "15.1"


@pytest.mark.rule("fifth-corps", "15.1")
def test_a_soviet_unit_may_retreat_east():
    game = position(german("A", "2029", attack=16), soviet("D", "2030"), side=NATO)
    assert (
        game.play("attack 2030 with A prepared", "roll 1", "retreat to 2031").place("D") == "2031"
    )


@pytest.mark.rule("fifth-corps", "15.11")
def test_an_attack_to_the_east_advances_into_the_hex_and_then_only_west():
    game = position(soviet("A", "2029", attack=20), german("D", "2030"))
    game.play("attack 2030 with A prepared", "roll 1", "retreat to 2031 2032")
    assert game.refuses("advance A to 2030 2031") == "15.11"
    assert game.play("advance A to 2030 2130").place("A") == "2130"


@pytest.mark.rule("fifth-corps", "15.12")
def test_the_soviets_overrun_only_westward_even_along_a_road():
    around = ("2131", "2031", "1931", "2029")
    units = soviet("A", "2030", overrun=4), *(german(f"D{hex}", hex) for hex in around)
    game = position(*units, hexsides=way("road", "2030", "2031"))
    assert {game.refuses(f"attack {it} with A hasty overrun") for it in around[:3]} == {"15.12"}
    assert ratio(game, "attack 2029 with A hasty overrun") == "4-1"


@pytest.mark.rule("fifth-corps", "15.2")
def test_nato_has_a_shift_from_each_eastern_hex_and_none_from_the_western():
    ratios = {"2131": "2-1", "2031": "2-1", "1931": "2-1", "2130": "1-1", "1930": "1-1"}
    for hex, expected in ratios.items():
        game = position(german("A", hex), soviet("D", "2030"), side=NATO)
        assert ratio(game, "attack 2030 with A hasty") == expected


@pytest.mark.rule("fifth-corps", "15.2")
def test_guns_and_helicopters_give_no_surprise_and_nor_has_the_pact_any():
    units = german("A", "2029"), gun(german, "G", "2031", attack=4), helicopter(german, "H", "2032")
    game = position(*units, soviet("D", "2030"), side=NATO)
    assert ratio(game, "attack 2030 with A G H hasty") == "2-1"  # 11 against 4
    game = position(soviet("A", "2031"), german("D", "2030"))
    assert ratio(game, "attack 2030 with A hasty") == "1-1"


@pytest.mark.rule("fifth-corps", "15.21")
@pytest.mark.parametrize(
    ("kind", "expected"), [("march", "2-1"), ("prepared", "2-1"), ("prepared overrun", "1-1")]
)
def test_any_attack_but_an_overrun_has_surprise(kind, expected):
    game = position(german("A", "2031"), soviet("D", "2030"), side=NATO)
    assert ratio(game, f"attack 2030 with A {kind}") == expected


@pytest.mark.rule("fifth-corps", "15.2", "15.22")
def test_surprise_adds_to_the_shifts_for_many_hexes_and_for_surrounding():
    hexes = {"A": "2131", "B": "2031", "C": "1931", "W": "2029"}
    units = (german(id, hex, attack=1) for id, hex in hexes.items())
    game = position(*units, soviet("D", "2030"), side=NATO)
    # 1-1, three more hexes, surrounded, and three hexes in the rear.
    assert ratio(game, "attack 2030 with A B C W prepared") == "8-1"


@pytest.mark.rule("fifth-corps", "15.3")
def test_nato_keeps_out_of_east_germany_and_two_hexes_from_the_east_edge():
    game = position(german("A", "2036"), hexes={"2035": EAST_GERMANY}, side=NATO)
    assert game.refuses("move A to 2035") == "15.3"
    assert game.play("move A to 2037 2038").refuses("move A to 2039") == "15.3"


@pytest.mark.rule("fifth-corps", "15.3")
def test_nato_neither_retreats_nor_advances_into_east_germany():
    game = position(
        soviet("A", "2029", attack=16), german("D", "2030"), hexes={"2031": EAST_GERMANY}
    )
    assert game.play("attack 2030 with A prepared", "roll 1").refuses("retreat to 2031") == "15.3"
    units = german("A", "2029", attack=16), soviet("D", "2030")
    game = position(*units, hexes={"2030": EAST_GERMANY}, side=NATO)
    game.play("attack 2030 with A prepared", "roll 1", "retreat to 2031")
    assert (game.place("A"), game.asked[1]) == ("2029", "operations")
