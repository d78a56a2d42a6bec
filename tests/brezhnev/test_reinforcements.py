"""Chapter 11: reinforcements, airdrops and the territorials."""

import pytest
from support.brezhnev import nato, position, soviet

from hexledger.kernel import Refused

FRANKFURT = "E2030"
HEXES = {
    FRANKFURT: {"terrain": "city", "name": "Frankfurt"},
    **{hex: {"country": "netherlands"} for hex in ("E1025", "E1026", "E1125")},
    **{hex: {"country": "belgium"} for hex in ("E1027", "E1028", "E1127")},
    **{hex: {"country": "france"} for hex in ("E1033", "E1034", "E1133")},
    "E2834": {"country": "czechoslovakia"},
    "E2835": {"country": "austria"},
    "E2228": "heath",
    "E2229": "mountain",
    "E2230": "rough",
    "E2231": {"terrain": "city", "features": "ruhr"},
}
MOSELLE = [("E1030", "E1031", "river", "Moselle")]
ARMY = [soviet(f"P{n}", "airborne", formation="gaa", type="paratroop") for n in range(4)]
US82 = nato("US82", "us-pool", nation="us", type="paratroop")
FR11 = nato("FR11", "turn-track", nation="france", type="paratroop", arrives=4)


def phase_six(*units, **how):
    return position(*units, hexes=HEXES, hexsides=MOSELLE, **{"phase": "reinforcement", **how})


def pool(nation, number=4, **values):
    box = {"ussr": "soviet-pool", "us": "us-pool", "uk": "uk-pool"}[nation]
    make = soviet if nation == "ussr" else nato
    return [make(f"{nation.upper()}{n}", box, nation=nation, **values) for n in range(number)]


def arriving(game):
    return sorted(id for id, place in game.game.board.places.items() if place == "arriving")


def draw_all(game):
    """Makes every draw that is asked for, and counts them."""
    drawn = 0
    while contents := getattr(game.game.question, "contents", None):
        game.play(f"draw {contents[0]}")
        drawn += 1
    return drawn


def refusals(game, id, hexes, verb="place"):
    return {game.refuses(f"{verb} {id} at {hex}") for hex in hexes.split()}


@pytest.mark.rule("brezhnevs-war", "11.1")
def test_the_soviets_place_all_theirs_before_nato_and_within_stacking():
    reds = [soviet(id, "turn-track", arrives=1) for id in "ABCDE"]
    game = phase_six(*reds, nato("F", "turn-track", nation="france", arrives=1), turn=1)
    game.play("place A B C D at E2830")
    assert game.refuses("place E at E2830") == "8.3"
    assert game.refuses("place F at E1033") == "11.1"
    game.play("place E at E2831")
    assert game.asked[:2] == ("nato", "reinforcement")


@pytest.mark.rule("brezhnevs-war", "11.2")
@pytest.mark.parametrize(
    ("turn", "artillery"), [(1, ["ART1"]), (2, ["ART2"]), (7, ["ART7"]), (9, [])]
)
def test_the_soviets_get_the_turns_artillery_and_draw_the_turns_number(turn, artillery):
    guns = [soviet(f"ART{n}", "turn-track", type="artillery", arrives=n) for n in range(turn, 8)]
    game = phase_six(*guns, *pool("ussr", 12), turn=turn)
    assert arriving(game) == artillery
    assert draw_all(game) == turn
    assert len(arriving(game)) == turn + len(artillery)


@pytest.mark.rule("brezhnevs-war", "11.3")
@pytest.mark.parametrize("hex", ["E2825", "E2829", "E2834"])
def test_soviets_enter_at_once_on_the_east_edge_of_a_satellite_even_in_a_zone(hex):
    units = soviet("A", "turn-track", arrives=4), soviet("B", "turn-track", arrives=5)
    game = phase_six(*units, nato("N", "E2830"))
    assert refusals(game, "A", "E2727 E2835 E1030") == {"11.3"}
    assert game.refuses("place A at E2830") == "8.1"
    assert game.refuses("end") == "11.3"
    assert game.refuses(f"place B at {hex}") == "11.1"
    assert game.play(f"place A at {hex}").place("A") == hex


@pytest.mark.rule("brezhnevs-war", "11.3")
def test_an_empty_entry_hex_that_nato_controls_is_open_and_is_retaken():
    game = phase_six(soviet("A", "turn-track", arrives=4), markers=[("E2830", "control", "nato")])
    assert game.play("place A at E2830").trait("control", "E2830") == "soviet"


@pytest.mark.rule("brezhnevs-war", "11.4", "9.8")
@pytest.mark.parametrize("hex", ["E2429", "E2231"])
def test_the_airborne_army_lands_whole_in_an_empty_clear_or_city_hex(hex):
    units = *ARMY, nato("N", "E2430"), soviet("S", "E2730")
    game = position(*units, hexes=HEXES, air_superiority="soviet").play("move S to E2630")
    assert {game.refuses(f"drop at {it}") for it in ("E2228", "E2229", "E2230")} == {"11.4"}
    assert game.refuses("drop at E2430") == "8.1"
    assert game.refuses("drop at E2630") in ("8.3", "11.4")
    game.play(f"drop at {hex}")
    assert {game.place(unit["id"]) for unit in ARMY} == {hex}
    assert game.trait("control", hex) == "soviet"


@pytest.mark.rule("brezhnevs-war", "11.4")
def test_the_drop_needs_air_superiority_and_the_soviet_movement_phase():
    assert position(*ARMY, air_superiority="nato").refuses("drop at E2030") == "11.4"
    game = position(*ARMY, air_superiority="soviet", phase="combat")
    assert game.refuses("drop at E2030") == "12.20"


@pytest.mark.rule("brezhnevs-war", "11.4")
def test_the_drop_and_aerial_supply_exclude_each_other():
    def start():
        return position(*ARMY, soviet("S", "E2430"), air_superiority="soviet")

    assert start().play("airlift E2430").refuses("drop at E2030") == "11.4"
    assert start().play("drop at E2030").refuses("airlift E2430") == "10.18"


@pytest.mark.rule("brezhnevs-war", "11.4")
def test_the_army_sits_still_in_supply_for_a_turn_and_then_acts_and_traces_as_others_do():
    wall = {f"E26{row}": "sea" for row in range(25, 36)}
    enemy = nato("N", "E2430", attack=16, reduced_attack=3, reduced_defense=3)
    game = position(*ARMY, enemy, hexes=wall, air_superiority="soviet").play("drop at E2429")
    assert game.refuses("move P0 to E2428") == "11.4"
    assert game.play("end").refuses("attack E2430 with P0") == "11.4"
    game.play("end", "move-fight", "end", "attack E2429 with N", "roll 1", "retreat to E2428")
    assert (game.step("combat", "defense total"), game.place("P0")) == (16, "E2428")
    game.play("pass", "end", "roll 1 1", "roll 1 1", "air E1025", "roll 1 1", "roll 1 1")
    game.play("move-fight", "move P0 to E2429", "end", "attack E2430 with P0", "roll 1")
    assert game.step("combat", "attack total") == 3


@pytest.mark.rule("brezhnevs-war", "11.5", "11.8")
@pytest.mark.parametrize("nation", ["us", "uk"])
@pytest.mark.parametrize(("die", "drawn"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_nato_pool_yields_half_a_die_rounded_down(nation, die, drawn):
    game = phase_six(*pool(nation)).play(f"roll {die}")
    assert (draw_all(game), len(arriving(game))) == (drawn, drawn)


@pytest.mark.rule("brezhnevs-war", "11.5", "11.8")
def test_each_pool_has_its_own_roll_from_turn_one_and_gives_no_more_than_it_holds():
    game = phase_six(*pool("us", 1), *pool("uk"), turn=1).play("roll 6")
    assert arriving(game) == ["US0"]
    assert draw_all(game.play("roll 4")) == 2
    assert arriving(game) == ["UK0", "UK1", "US0"]


@pytest.mark.rule("brezhnevs-war", "11.6")
@pytest.mark.parametrize("nation", ["us", "canada"])
def test_north_americans_enter_at_frankfurt_without_delay(nation):
    game = phase_six(nato("A", "us-pool", nation=nation)).play("roll 2")
    assert refusals(game, "A", "E2031 E1033") == {game.refuses("end")} == {"11.6"}
    assert game.play(f"place A at {FRANKFURT}").place("A") == FRANKFURT


@pytest.mark.rule("brezhnevs-war", "11.6")
def test_nato_chooses_which_units_go_back_to_the_pool_when_frankfurt_is_full():
    game = phase_six(*pool("us", 3), *(nato(id, FRANKFURT) for id in "ABC")).play("roll 6")
    draw_all(game)
    assert game.refuses(f"place US0 US1 at {FRANKFURT}") == "8.3"
    game.play(f"place US1 at {FRANKFURT}")
    assert [game.place(f"US{n}") for n in range(3)] == ["us-pool", FRANKFURT, "us-pool"]


@pytest.mark.rule("brezhnevs-war", "11.7")
def test_once_frankfurt_falls_arrivals_halt_and_then_come_through_france_for_good():
    units = soviet("S", "E2130"), nato("N", "E1830"), *pool("us")
    game = phase_six(*units, phase="movement", turn=2)
    game.play(f"move S to {FRANKFURT} E2130", "roll 1", "end", "end", "move-fight")
    game.play(f"move N to {FRANKFURT}", "end", "end")
    for turn in 3, 4:  # The die of 1 halts them on turns 2 and 3.
        assert (game.trait("turn"), game.trait("phase")) == (turn, "air")
        game.play("roll 1 1", "roll 1 1" if turn == 4 else "roll 1 2", "air E1025")
        game.play("roll 1 1", "roll 1 1", *("move-fight", "end", "end") * 2)
    game.play("roll 2", "draw US0")
    assert refusals(game, "US0", f"{FRANKFURT} E1025 E1027 E1030 E1133") == {"11.7"}
    assert game.play("place US0 at E1033").place("US0") == "E1033"


@pytest.mark.rule("brezhnevs-war", "11.7", "11.10")
def test_the_halt_stops_even_an_airdrop_but_not_the_british():
    game = phase_six(US82, *pool("uk"), frankfurt_cut_until=4, air_superiority="nato")
    assert game.play("roll 2").game.question.cup == "uk-pool"
    assert game.place("US82") == "us-pool"


@pytest.mark.rule("brezhnevs-war", "11.8")
@pytest.mark.parametrize("hex", ["E1025", "E1030"])
def test_the_british_enter_in_the_netherlands_or_germany_north_of_the_moselle(hex):
    game = phase_six(*pool("uk"), soviet("S", "E1029")).play("roll 2", "draw UK0")
    assert refusals(game, "UK0", "E1031 E1027 E1033 E1125") == {game.refuses("end")} == {"11.8"}
    assert game.refuses("place UK0 at E1029") == "8.1"
    assert game.play(f"place UK0 at {hex}").place("UK0") == hex


@pytest.mark.rule("brezhnevs-war", "11.9")
@pytest.mark.parametrize(
    ("nation", "hex", "barred"),
    [
        ("netherlands", "E1026", "E1027 E1125"),
        ("belgium", "E1027", "E1026 E1029 E1127"),
        ("france", "E1033", "E1032 E1133"),
    ],
)
def test_scheduled_units_enter_on_their_turn_on_their_own_west_edge(nation, hex, barred):
    unit = nato("A", "turn-track", nation=nation, arrives=2)
    assert phase_six(unit, turn=1).place("A") == "turn-track"
    game = phase_six(unit, turn=2)
    assert refusals(game, "A", barred) == {game.refuses("end")} == {"11.9"}
    assert game.play(f"place A at {hex}").place("A") == hex


@pytest.mark.rule("brezhnevs-war", "11.9")
def test_a_unit_with_no_hex_to_enter_waits_until_it_has_one():
    units = nato("F", "turn-track", nation="france", arrives=4), soviet("A", "E1033")
    game = phase_six(*units, soviet("B", "E1034"))
    assert (game.trait("turn"), game.place("F")) == (5, "arriving")
    game.play("roll 1 2", "roll 1 1", "air E2825", "roll 1 1", "roll 1 1")
    game.play("move-fight", "move A to E1133", "end", "end", "move-fight", "end", "end")
    assert game.play("place F at E1033").place("F") == "E1033"


@pytest.mark.rule("brezhnevs-war", "11.10")
@pytest.mark.parametrize("second", ["E2729", "E2231"])
def test_the_two_airborne_divisions_may_drop_together_or_apart(second):
    units = US82, FR11, soviet("S", "E2730"), nato("N", "E2430")
    game = phase_six(*units, air_superiority="nato").play("roll 2")
    assert refusals(game, "US82", "E2228 E2229 E2230 E2430", "drop") == {"11.10"}
    game.play("drop US82 at E2729", f"drop FR11 at {second}")
    assert (game.place("US82"), game.place("FR11")) == ("E2729", second)


@pytest.mark.rule("brezhnevs-war", "11.10")
def test_the_drop_is_optional_and_cannot_be_waited_for():
    game = phase_six(FR11, air_superiority="soviet")
    assert (game.refuses("drop FR11 at E2430"), game.refuses("end")) == ("11.10", "11.9")
    game = phase_six(FR11, air_superiority="nato")
    assert game.play("place FR11 at E1033").place("FR11") == "E1033"


@pytest.mark.rule("brezhnevs-war", "11.10", "12.20")
@pytest.mark.parametrize(
    "values", [{"nation": "france"}, {"nation": "west-germany", "type": "paratroop"}]
)
def test_no_other_nato_unit_drops(values):
    game = phase_six(FR11, nato("X", "turn-track", arrives=4, **values), air_superiority="nato")
    with pytest.raises(Refused, match=r"only FR11 may \(rule 11\.10\)"):
        game.play("drop X at E2430")


def brigade(id, hex="territorials", **values):
    return nato(id, hex, type="territorial", size="brigade", **values)


def muster(*units, **how):
    return position(*units, turn=1, **how).play("end")


@pytest.mark.rule("brezhnevs-war", "11.11")
def test_territorials_go_one_to_a_hex_in_friendly_west_german_cities():
    hexes = dict.fromkeys(["E2430", "E2030", "E1830", "E2730"], "city")
    hexes["E1025"] = {"terrain": "city", "country": "netherlands"}
    markers = [("E1830", "control", "soviet"), ("E2730", "control", "nato")]
    game = muster(brigade("A"), brigade("B"), soviet("S", "E2530"), hexes=hexes, markers=markers)
    assert refusals(game, "A", "E2230 E1830 E2730 E1025") == {"11.11"}
    assert game.refuses("place A B at E2430") == "11.11"
    assert game.play("place A at E2430").refuses("place B at E2430") == "11.11"
    assert game.play("place B at E2030").place("B") == "E2030"


@pytest.mark.rule("brezhnevs-war", "11.11")
@pytest.mark.parametrize(("size", "most"), [(2, 1), (3, 1), (4, 2), (9, 3), (10, 4)])
def test_a_city_takes_one_brigade_for_every_three_hexes_or_part(size, most):
    city = [f"E20{25 + n}" for n in range(size)]
    hexes = dict.fromkeys(city, "city") | {"E2125": {"terrain": "city", "name": "Hanau"}}
    game = muster(*(brigade(f"T{n}") for n in range(6)), hexes=hexes)
    game.play(*(f"place T{n} at {city[n]}" for n in range(most)))
    with pytest.raises(Refused, match=rf"city of {size} hexes.*: {most} \(rule 11\.11\)"):
        game.play(f"place T{most} at {city[most]}")
    game.play(f"place T{most} at E2125")
    assert game.place("T5") == "eliminated"  # No city is left for it.


@pytest.mark.rule("brezhnevs-war", "11.11")
@pytest.mark.parametrize("nation", ["west-germany", "netherlands"])
def test_territorials_never_move_attack_or_pay_for_an_attack(nation):
    units = brigade("T", "E2430", nation=nation), nato("N", "E2430", attack=1), soviet("S", "E2530")
    game = position(*units, side="nato")
    assert game.refuses("move T to E2330") == "11.11"
    assert game.play("end").refuses("attack E2530 with T") == "11.11"
    game.play("attack E2530 with N")
    assert (game.place("N"), game.place("T")) == ("eliminated", "E2430")


@pytest.mark.rule("brezhnevs-war", "11.11")
def test_a_territorial_dies_rather_than_retreat_and_in_a_city_dr_is_bb_first():
    units = brigade("T", "E2430", defense=2), nato("N", "E2430"), soviet("S", "E2530", attack=18)
    game = position(*units, phase="combat").play("attack E2430 with S", "roll 2")
    assert (game.rulings("combat")[-1].outcome, game.place("T")) == ("DR", "eliminated")
    game = position(*units, hexes={"E2430": "city"}, phase="combat")
    game.play("attack E2430 with S", "roll 2", "lose N")
    assert (game.rulings("combat")[-1].outcome, game.place("T")) == ("BB", "E2430")
