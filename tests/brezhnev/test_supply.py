"""Chapter 10. Supply is read as a player reads it, from the working of a move."""

import pytest
from support.brezhnev import nato, position, soviet

FRANKFURT = {"E1036": {"terrain": "city", "name": "Frankfurt"}}
FRANCE = {"E1025": {"country": "france"}}
FACES = range(1, 7)


def in_supply(game, id="A"):
    """Whether the unit would be in supply if it now began to move, one hex south.

    Outside a movement phase, `odds` supposes that the unit's own has come.
    """
    hex = game.place(id)
    steps = game.game.odds(f"move {id} to E{int(hex[1:]) + 1}").steps
    (value,) = (step.value for step in steps if step.what.startswith(f"{id} in supply"))
    return value


def wall(*gaps, column=22):
    """Sea from north to south, except in these rows."""
    return {f"E{column}{row}": "sea" for row in range(25, 36) if row not in gaps}


def cut_off(*units, **start):
    return position(soviet("A", "E1826", movement=5), *units, hexes=wall(), **start)


def next_turn(game):
    """Play out the turn and the next one's opening, up to the Soviet movement phase."""
    turn, dice = game.trait("turn"), iter(["roll 1 1", "roll 1 3", "roll 3 3", "roll 3 3"])
    while (game.trait("turn"), game.trait("phase")) != (turn + 1, "movement"):
        step = game.asked[1]
        if step == "roll":
            game.play(next(dice))
        elif game.trait("phase") == "air":
            free = (f"E28{row}" for row in range(25, 36) if not game.trait("airpower", f"E28{row}"))
            game.play(f"air {next(free)}")
        else:
            game.play("move-fight" if step == "phase order" else "end")
    return game


EASTERN_CITIES = {f"E{column}{row}": "city" for column in (27, 28) for row in range(25, 36)} | {
    hex: {"terrain": "city", "country": "east-germany"} for hex in ("E2625", "E2626")
}
"""24 Soviet city hexes, so that the victory check lets play go on (4.5)."""


@pytest.mark.rule("brezhnevs-war", "10.2", "10.7")
def test_a_line_may_be_any_length_over_any_land_but_never_the_sea():
    unit, winding = soviet("A", "E1026"), wall(35, column=14) | wall(25, column=18) | wall(35)
    rugged = winding | {"E1435": "mountain", "E1825": "heath", "E2235": "rough"}
    banks = [("E2235", "E2334"), ("E2235", "E2335")]
    assert in_supply(position(unit, hexes=rugged, hexsides=[(*it, "river") for it in banks]))
    assert not in_supply(position(unit, hexes=rugged, hexsides=[(*it, "sea") for it in banks]))
    assert not in_supply(position(unit, hexes=winding | wall()))


@pytest.mark.rule("brezhnevs-war", "10.3")
def test_an_enemy_unit_cuts_a_line_even_where_its_zone_is_cancelled():
    around = ("E2129", "E2130", "E2329", "E2330")
    units = soviet("A", "E1826"), *(soviet(f"F{n}", hex) for n, hex in enumerate(around))
    assert in_supply(position(*units, hexes=wall(30)))
    assert not in_supply(position(*units, nato("N", "E2230"), hexes=wall(30)))


@pytest.mark.rule("brezhnevs-war", "9.4", "10.4")
@pytest.mark.parametrize(
    ("friends", "supplied"),
    [([], False), (["E2230"], False), (["E2130"], False), (["E2230", "E2130"], True)],
)
def test_a_line_passes_through_a_zone_only_where_a_friend_stands(friends, supplied):
    units = [soviet(f"F{n}", hex) for n, hex in enumerate(friends)]
    game = position(soviet("A", "E1826"), nato("N", "E2129"), *units, hexes=wall(30))
    assert in_supply(game) is supplied


@pytest.mark.rule("brezhnevs-war", "9.4", "10.4")
def test_either_end_of_a_line_may_lie_in_a_zone():
    assert in_supply(position(soviet("A", "E1826"), nato("N", "E1825")))
    hexes = {"E1030": {"country": "france"}}
    french = nato("A", "E1826", nation="france")
    assert in_supply(position(french, soviet("S", "E1029"), hexes=hexes, side="nato"))


@pytest.mark.rule("brezhnevs-war", "10.5")
def test_heliborne_units_need_no_line():
    game = cut_off(soviet("H", "E1826", type="heliborne"))
    assert in_supply(game, "H") and not in_supply(game, "A")


@pytest.mark.rule("brezhnevs-war", "10.6")
def test_an_empty_enemy_city_cuts_a_line_until_it_is_taken():
    game = position(soviet("A", "E1826"), soviet("B", "E2430"), hexes=wall(30) | {"E2230": "city"})
    assert not in_supply(game)
    assert in_supply(game.play("move B to E2330 E2230 E2330"))


@pytest.mark.rule("brezhnevs-war", "10.8")
@pytest.mark.parametrize(("factor", "points"), [(5, 3), (6, 3), (7, 4)])
def test_movement_out_of_supply_is_halved_rounding_up(factor, points):
    game = position(soviet("A", "E1826", movement=factor), hexes=wall())
    assert game.refuses(f"move A to E18{27 + points}") == "12.3"
    assert game.play(f"move A to E18{26 + points}").trait("spent", "A") == points


@pytest.mark.rule("brezhnevs-war", "10.1", "10.8")
def test_the_halving_lasts_though_the_unit_reaches_supply():
    home = {f"E18{row}": {"country": "france"} for row in range(27, 33)}
    game = position(nato("A", "E1826", nation="france", movement=6), hexes=home, side="nato")
    game.play("move A to E1827")
    assert game.refuses("move A to E1830") == "12.3"
    assert game.play("move A to E1829").place("A") == "E1829"


@pytest.mark.rule("brezhnevs-war", "10.1", "10.11", "10.12")
def test_a_unit_may_leave_supply_and_keeps_its_points_for_that_move():
    unit = nato("A", "E1826", nation="france", movement=3)
    game = position(unit, hexes={"E1826": {"country": "france"}}, side="nato")
    assert game.play("move A to E1827", "move A to E1832").place("A") == "E1832"


@pytest.mark.rule("brezhnevs-war", "10.1", "10.9")
def test_supply_is_checked_afresh_for_each_battle():
    units = soviet("A", "E1826", attack=8), nato("N", "E1827"), nato("M", "E2230")
    for opened, column in ((False, "1:1"), (True, "2:1")):
        game = position(*units, soviet("B", "E2330", attack=28), hexes=wall(30), phase="combat")
        if opened:
            game.play("attack E2230 with B", "pass")
        assert game.play("attack E1827 with A", "roll 3").step("combat", "column") == column


@pytest.mark.rule("brezhnevs-war", "10.9")
def test_each_unit_out_of_supply_fights_at_half_rounding_up():
    attackers = (soviet(id, "E1826", attack=5) for id in "AB")
    defenders = (nato(id, "E1827", defense=3, nation="france") for id in "NM")
    game = position(*attackers, *defenders, hexes=wall(), phase="combat")
    game.play("attack E1827 with A B", "roll 3")
    assert (game.step("combat", "attack total"), game.step("combat", "defense total")) == (6, 4)


@pytest.mark.rule("brezhnevs-war", "10.9")
def test_artillery_out_of_supply_may_not_attack_but_defends_in_full():
    units = soviet("G", "E1830", type="artillery"), nato("N", "E1831")
    assert cut_off(*units, phase="combat").refuses("attack E1831 with G") == "10.9"
    game = cut_off(*units, phase="combat", side="nato").play("attack E1830 with N", "roll 3")
    assert game.step("combat", "defense total") == 4


@pytest.mark.rule("brezhnevs-war", "10.10")
def test_isolation_costs_no_steps():
    unit = soviet("A", "E1826", reduced_attack=3, reduced_defense=2)
    game = next_turn(next_turn(position(unit, hexes=wall() | EASTERN_CITIES)))
    assert not in_supply(game)
    assert (game.place("A"), game.trait("reduced", "A")) == ("E1826", False)


@pytest.mark.rule("brezhnevs-war", "10.12")
@pytest.mark.parametrize(("country", "supplied"), [("east-germany", True), ("west-germany", False)])
def test_east_germans_are_at_home_only_in_east_germany(country, supplied):
    hexes = wall() | {"E1826": {"country": country}}
    assert in_supply(position(soviet("A", "E1826", nation="eg"), hexes=hexes)) is supplied


SOURCES = {
    "netherlands": {"netherlands", "belgium", "uk"},
    "belgium": {"belgium", "uk"},
    "france": {"france"},
}


@pytest.mark.rule("brezhnevs-war", "10.14", "10.16")
@pytest.mark.parametrize("country", SOURCES)
def test_each_ally_traces_to_its_own_part_of_the_west_edge(country):
    nations = ("netherlands", "belgium", "uk", "france", "us", "canada")
    units = (nato(it, f"E{14 + n}26", nation=it) for n, it in enumerate(nations))
    hexes = wall(30, column=10) | {"E1030": {"country": country}}
    game = position(*units, hexes=hexes, side="nato")
    assert {it for it in nations if in_supply(game, it)} == SOURCES[country]


@pytest.mark.rule("brezhnevs-war", "10.14")
@pytest.mark.parametrize(("open_row", "supplied"), [(30, True), (31, False)])
def test_the_british_trace_north_of_the_moselle(open_row, supplied):
    game = position(
        nato("A", "E1826", nation="uk"),
        hexsides=[("E1030", "E1031", "river", "Moselle")],
        markers=[(f"E10{row}", "control", "soviet") for row in range(25, 36) if row != open_row],
        side="nato",
    )
    assert in_supply(game) is supplied


@pytest.mark.rule("brezhnevs-war", "10.14", "10.16")
@pytest.mark.parametrize("country", ["east-germany", "czechoslovakia"])
def test_satellites_trace_to_their_own_east_edge_and_russians_to_any(country):
    nations = ("ussr", "east-germany", "czechoslovakia")
    units = (soviet(it, f"E{14 + 2 * n}26", nation=it) for n, it in enumerate(nations))
    game = position(*units, hexes={f"E28{row}": {"country": country} for row in range(25, 36)})
    assert {it for it in nations if in_supply(game, it)} == {"ussr", country}


@pytest.mark.rule("brezhnevs-war", "10.14")
@pytest.mark.parametrize(
    ("size", "lost", "supplied"), [(2, 0, False), (3, 0, True), (3, 1, False), (4, 1, True)]
)
def test_west_germans_abroad_trace_to_a_city_with_three_friendly_hexes(size, lost, supplied):
    city = [f"E20{30 + n}" for n in range(size)]
    game = position(
        nato("A", "E2726"),
        hexes={hex: {"terrain": "city", "name": "Kassel"} for hex in city},
        markers=[(hex, "control", "soviet") for hex in city[:lost]],
        side="nato",
    )
    assert in_supply(game) is supplied


@pytest.mark.rule("brezhnevs-war", "10.15")
def test_a_lost_source_works_again_once_it_is_retaken():
    units = nato("A", "E1826", nation="france"), nato("B", "E1026")
    game = position(*units, hexes=FRANCE, markers=[("E1025", "control", "soviet")], side="nato")
    assert not in_supply(game)
    assert in_supply(game.play("move B to E1025 E1026"))


@pytest.mark.rule("brezhnevs-war", "10.17")
def test_lines_of_both_sides_share_a_single_hex():
    units = soviet("A", "E1826"), nato("B", "E2526", nation="uk"), nato("C", "E2533", nation="be")
    game = position(*units, hexes=wall(30))
    game.play("end")
    assert [in_supply(game, id) for id in "ABC"] == [True] * 3


def frankfurt_falls(die, *units, turn=2, reading="halved"):
    """The Soviets pass through Frankfurt, and leave it empty."""
    game = position(
        soviet("S", "E1035"),
        nato("A", "E1826", nation="us"),
        *units,
        hexes=FRANKFURT | FRANCE | EASTERN_CITIES,
        turn=turn,
        options={"frankfurt-duration": reading},
    )
    return game.play("move S to E1036 E1035 E1134", f"roll {die}")


@pytest.mark.rule("brezhnevs-war", "10.13", "10.14")
@pytest.mark.parametrize("nation", ["us", "canada"])
def test_north_americans_trace_to_frankfurt_and_not_yet_to_france(nation):
    unit = nato("A", "E1826", nation=nation)
    assert in_supply(position(unit, hexes=FRANKFURT, side="nato"))
    moat = {"E1035": "sea", "E1135": "sea"}
    assert not in_supply(position(unit, hexes=FRANKFURT | FRANCE | moat, side="nato"))


@pytest.mark.rule("brezhnevs-war", "10.13")
@pytest.mark.parametrize(
    ("reading", "last_turns"), [("halved", [3, 3, 4, 4, 5, 5]), ("raw", [3, 4, 5, 6, 7, 8])]
)
def test_the_die_sets_how_long_the_loss_of_frankfurt_is_felt(reading, last_turns):
    games = (frankfurt_falls(die, reading=reading) for die in FACES)
    assert [game.trait("frankfurt_cut_until") for game in games] == last_turns


@pytest.mark.rule("brezhnevs-war", "10.5", "10.13")
def test_the_books_example_a_result_of_three_on_turn_two_lasts_through_turn_five():
    others = nato("H", "E1426", nation="canada", type="heliborne"), nato("B", "E1626", nation="uk")
    game = frankfurt_falls(5, *others)
    for _ in (2, 3, 4, 5):
        game.play("end")
        assert [in_supply(game, id) for id in "AHB"] == [False, False, True]
        next_turn(game)
    assert in_supply(game.play("end"), "A") and in_supply(game, "H")


@pytest.mark.rule("brezhnevs-war", "10.13", "10.15")
def test_frankfurt_retaken_supplies_nobody_and_is_not_rolled_for_again():
    units = nato("A", "E1826", nation="us"), soviet("S", "E1035")
    game = position(units[0], hexes=FRANKFURT, frankfurt_lost=True, side="nato")
    assert not in_supply(game)
    game = position(*units, hexes=FRANKFURT, frankfurt_lost=True).play("move S to E1036")
    assert game.asked[1] == "movement"


@pytest.mark.rule("brezhnevs-war", "10.13", "10.18")
def test_turn_one_supply_outweighs_the_loss_of_frankfurt_but_an_airlift_does_not():
    assert in_supply(frankfurt_falls(6, turn=1).play("end"))
    unit = nato("A", "E1826", nation="us")
    game = position(unit, frankfurt_cut_until=4, air_superiority="nato", side="nato")
    assert not in_supply(game.play("airlift E1826"))


@pytest.mark.rule("brezhnevs-war", "10.18")
def test_the_side_with_air_superiority_supplies_one_stack_by_air():
    assert cut_off(air_superiority="nato").refuses("airlift E1826") == "10.18"
    game = cut_off(
        soviet("B", "E1826", nation="cz"), soviet("C", "E1626"), air_superiority="soviet"
    )
    assert game.refuses("airlift E1827") == "10.18"
    game.play("airlift E1826")
    assert [in_supply(game, id) for id in "ABC"] == [True, True, False]
    assert game.refuses("airlift E1626") == "10.18"


@pytest.mark.rule("brezhnevs-war", "10.1", "10.18")
def test_a_unit_that_leaves_the_airlift_moves_in_supply_and_fights_without():
    game = cut_off(nato("N", "E1831"), air_superiority="soviet")
    game.play("airlift E1826", "move A to E1830", "end", "attack E1831 with A", "roll 2")
    assert game.step("combat", "attack total") == 3


@pytest.mark.rule("brezhnevs-war", "10.18")
def test_a_defender_may_call_for_the_airlift():
    units = soviet("A", "E2430", attack=8), nato("N", "E2431", nation="france")
    for answer, defense in (("airlift E2431", 4), ("pass", 2)):
        game = position(*units, phase="combat", air_superiority="nato")
        game.play("attack E2431 with A", answer, "roll 1")
        assert game.step("combat", "defense total") == defense


@pytest.mark.rule("brezhnevs-war", "10.18")
def test_the_airlift_lasts_into_the_later_phases_of_the_turn():
    game = cut_off(nato("N", "E1827"), air_superiority="soviet")
    game.play("airlift E1826", "end", "end", "move-fight", "end", "attack E1826 with N", "roll 2")
    assert game.step("combat", "defense total") == 4


@pytest.mark.rule("brezhnevs-war", "10.18")
def test_the_airlift_ends_with_the_turn_or_the_loss_of_the_hex():
    marker = [("E1826", "aerial_supply", "soviet")]
    game = position(soviet("A", "E1826"), hexes=wall() | EASTERN_CITIES, markers=marker)
    assert in_supply(game) and not in_supply(next_turn(game))
    game = position(
        nato("N", "E1825"), markers=[*marker, ("E1826", "control", "soviet")], side="nato"
    )
    assert game.play("move N to E1826 E1827").trait("aerial_supply", "E1826") is None
