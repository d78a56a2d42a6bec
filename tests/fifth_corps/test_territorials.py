"""Section 16: the West German territorials."""

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    american,
    german,
    gun,
    helicopter,
    position,
    soviet,
    static,
    wear,
)

CITY = {"2030": "city"}


def hsk(id, hex):
    return german(id, hex, type="infantry", territorial="hsk", formation="16")


@pytest.mark.rule("fifth-corps", "16.0")
@pytest.mark.parametrize(("holder", "place"), [(hsk, "2028"), (static, "2028"), (german, "2029")])
def test_a_territorials_zone_is_left_without_a_roll(holder, place):
    game = position(soviet("A", "2029"), holder("D", "2030"), hexes=CITY).play("move A to 2028")
    assert game.place("A") == place
    assert game.rulings("disengage") or game.asked[1] == "roll"


@pytest.mark.rule("fifth-corps", "16.1")
def test_static_infantry_hides_in_a_west_german_city_that_nato_may_enter():
    eastern = {"terrain": "city", "country": "east-germany"}
    hexes = CITY | {"2230": "flat town", "2039": "city", "1830": eastern, "2430": "city"}
    game = position(static("S"), static("T"), hexes=hexes, phase="setup")
    assert game.refuses("hide S at 2230") == "16.1"
    assert game.refuses("hide S at 2039") == game.refuses("hide S at 1830") == "15.3"
    assert game.play("hide S at 2030").refuses("hide T at 2030") == "16.1"


@pytest.mark.rule("fifth-corps", "16.0", "16.1")
def test_a_revealed_units_zone_holds_the_unit_that_found_it():
    game = position(soviet("A", "2033"), static("S", hidden_in="2030"), hexes=CITY)
    assert game.play("move A to 2032").place("S") == "hidden"
    game.play("move A to 2031 2131")
    assert (game.place("A"), game.place("S")) == ("2031", "2030")
    assert game.refuses("move A to 2131") == "5.22"


@pytest.mark.rule("fifth-corps", "16.1")
def test_an_advance_also_finds_a_hidden_unit():
    units = soviet("A", "2033", attack=20), german("D", "2032"), static("S", hidden_in="2030")
    game = position(*units, hexes=CITY)
    game.play("attack 2032 with A prepared", "roll 1", "retreat to 2031 2030")
    assert game.play("advance A to 2032 2031").place("S") == "2030"


def advance_past_a_hidden_unit():
    """D gives up 2033, 2032 and 2031. A has come as far as 2032, beside S in 2132."""
    units = soviet("A", "2034", attack=32), german("D", "2033"), static("S", hidden_in="2132")
    game = position(*units, hexes={"2132": "city"})
    game.play("attack 2033 with A prepared", "roll 1", "retreat to 2032 2031 2030")
    game.play("advance A to 2033 2032 2031")
    assert (game.place("A"), game.place("S")) == ("2032", "2132")
    return game


@pytest.mark.rule("fifth-corps", "8.93", "16.1")
def test_an_advance_that_finds_a_hidden_unit_may_go_on_along_the_path_of_retreat():
    game = advance_past_a_hidden_unit()
    assert game.refuses("advance A to 1932 1931") == "8.91"
    assert game.play("advance A to 2031").place("A") == "2031"
    assert game.asked[1] == "operations"
    assert advance_past_a_hidden_unit().play("decline").place("A") == "2032"


@pytest.mark.rule("fifth-corps", "8.94", "16.1")
def test_an_advance_off_the_path_of_retreat_ends_in_the_zone_that_it_finds():
    units = soviet("A", "2034", attack=32), german("D", "2033"), static("S", hidden_in="1832")
    game = position(*units, hexes={"1832": "city"})
    game.play("attack 2033 with A prepared", "roll 1", "retreat to 2133 2232 2332")
    game.play("advance A to 2033 1933 1932")
    assert (game.place("A"), game.asked[1]) == ("1933", "operations")


@pytest.mark.rule("fifth-corps", "16.21")
def test_two_americans_stack_with_static_infantry_and_it_adds_its_defense():
    units = american("A", "2029"), american("B", "2030"), static("S", "2030")
    game = position(*units, soviet("X", "2031", attack=18), hexes=CITY, side=NATO)
    game.play("move A to 2030", "end", "attack 2030 with X prepared", "roll 6")
    assert game.step("combat", "defense total") == 9


@pytest.mark.rule("fifth-corps", "16.22")
def test_static_infantry_neither_moves_nor_attacks():
    units = static("S", "2030"), german("A", "2030"), soviet("D", "2031")
    game = position(*units, hexes=CITY, side=NATO)
    assert game.refuses("move S to 2029") == game.refuses("attack 2031 with A S hasty") == "16.22"
    assert game.play("attack 2031 with A hasty", "roll 6").trait("friction", "S") == 0


@pytest.mark.rule("fifth-corps", "16.22")
@pytest.mark.parametrize(("closer", "ratio"), [(static, "1-1"), (german, "2-1")])
def test_static_infantry_does_not_help_to_surround(closer, ratio):
    units = german("A", "2030"), soviet("D", "2031"), closer("S", "2032")
    game = position(*units, hexes={"2032": "city"}, side=NATO)
    assert game.play("attack 2031 with A hasty", "roll 6").step("combat", "final ratio") == ratio


@pytest.mark.rule("fifth-corps", "16.22")
def test_static_infantry_is_lost_if_its_stack_retreats():
    units = soviet("A", "2031", attack=40), german("D", "2030"), static("S", "2030")
    game = position(*units, hexes=CITY).play("attack 2030 with A prepared", "roll 1")
    game.play("retreat to 2029")
    assert (game.place("D"), game.place("S")) == ("2029", "eliminated")


@pytest.mark.rule("fifth-corps", "16.22")
def test_static_infantry_alone_has_no_support_and_no_retreat():
    help = gun(german, "G", "2027"), helicopter(german, "H", "2026")
    units = soviet("A", "2031", attack=8), static("S", "2030"), *help
    game = position(*units, hexes=CITY, air_superiority=NATO)
    game.play("attack 2030 with A prepared", "roll 1")
    assert (game.trait("friction", "S"), game.asked[:2]) == (2, (PACT, "operations"))
    game = position(*units, german("D", "2030", defense=1), hexes=CITY)
    assert game.play("attack 2030 with A prepared").asked[:2] == (NATO, "support")


@pytest.mark.rule("fifth-corps", "16.23")
@pytest.mark.parametrize(("friction", "place"), [(2, "2030"), (3, "eliminated")])
def test_static_infantry_dies_of_its_fifth_fp(friction, place):
    game = position(
        soviet("A", "2031", attack=8), static("S", "2030", friction=friction), hexes=CITY
    )
    assert game.play("attack 2030 with A prepared", "roll 1").place("S") == place


@pytest.mark.rule("fifth-corps", "16.23")
def test_static_infantry_neither_shares_its_friction_nor_recovers():
    game = position(german("A", "2029"), static("S", "2030", friction=4), hexes=CITY, side=NATO)
    game.play("move A to 2030", "end")
    assert (wear(game, "A"), wear(game, "S")) == ((1, True), (4, False))
    game.play("pass", "pass")
    assert (game.trait("turn"), wear(game, "A"), wear(game, "S")) == (2, (0, False), (4, False))


@pytest.mark.rule("fifth-corps", "16.3")
def test_the_hsk_may_act_only_from_turn_2():
    units = hsk("A", "2030"), soviet("D", "2031"), hsk("B", "2230")
    game = position(*units, side=NATO)
    assert game.refuses("move B to 2229") == game.refuses("attack 2031 with A hasty") == "16.3"
    assert position(*units, side=NATO, turn=2).play("move B to 2229").place("B") == "2229"
