"""Cases 8.8 and 8.9: retreat and advance. `beaten` has A in 2031 and D in 2030.

A's zone closes 2131 and 1931, so D's ways back are 2130, 2029 and 1930.
"""

import pytest
from support.fifth_corps import (
    NATO,
    american,
    beaten,
    bridge,
    german,
    gun,
    helicopter,
    levels,
    position,
    soviet,
    way,
)

from hexledger.kernel.rules import Order

ONLY_WEST = [("2030", "2130", "river"), ("2030", "1930", "river")]


def open_to(game):
    """The hexes where the retreat on offer, or A's advance, may end."""
    form = game.game.question.forms[0]
    return set(form.offers(Order(form.verb, {"unit": ("A",)}), len(form.parts) - 1))


@pytest.mark.rule("fifth-corps", "8.8", "8.55", "8.82")
def test_the_defender_may_take_all_but_one_of_a_result_as_hexes_or_none_of_it():
    assert beaten("0/1").asked[1] == "operations"
    game = beaten("0/3")
    assert game.refuses("retreat to 2029 2028 2027") == "8.8"
    assert levels(game.play("retreat to 2029 2028"), "D") == [1]
    assert levels(beaten("0/3", defender={"friction": 3}).play("stand"), "D") == [None]


@pytest.mark.rule("fifth-corps", "8.81", "8.86", "8.55")
def test_the_owner_retreats_the_whole_stack_and_an_attacker_never_retreats():
    game = beaten("0/3", german("E", "2030", defense=0))
    assert game.asked == (NATO, "retreat", "2030")
    assert game.refuses("retreat D to 2029") == "8.8"
    game.play("retreat to 2029 2028")
    assert (game.place("D"), game.place("E")) == ("2028", "2028")
    game = position(soviet("A", "2031"), german("D", "2030", defense=12))
    game.play("attack 2030 with A prepared", "roll 6")  # 1-3: 2/0
    assert (game.asked[1], levels(game, "A")) == ("operations", [2])


@pytest.mark.rule("fifth-corps", "8.82")
def test_a_unit_cannot_both_retreat_and_die():
    game = beaten("0/3", defender={"friction": 4})
    assert game.refuses("retreat to 2029") == "8.82"
    assert levels(game.play("retreat to 2029 2028"), "D") == [5]


@pytest.mark.rule("fifth-corps", "8.83")
def test_a_retreat_avoids_enemies_their_zones_and_unbridged_rivers():
    game = beaten("0/2", gun(soviet, "G", "2130"), hexsides=[("2030", "1930", "river")])
    assert {game.refuses(f"retreat to {hex}") for hex in ("2131", "2130", "1930")} == {"8.83"}
    assert open_to(game) == {"2029"}


@pytest.mark.rule("fifth-corps", "8.83")
def test_a_retreat_crosses_a_bridge_only_while_it_is_intact():
    span, blown = bridge("2030", "2029"), [{"hex": "2030", "to": "2029", "marker": "blown"}]
    assert open_to(beaten("0/2", hexsides=span)) == {"2029"}
    game = beaten("0/2", hexsides=span, markers=blown)
    assert (open_to(game), game.refuses("retreat to 2029")) == ({"2130", "1930"}, "8.83")


@pytest.mark.rule("fifth-corps", "8.83")
def test_a_vacant_hex_comes_before_a_road_and_a_road_before_cheap_ground():
    road, rough = way("road", "2030", "2029"), {"2029": "rough", "2130": "broken"}
    assert open_to(beaten("0/2", hexes=rough, hexsides=road)) == {"2029"}
    game = beaten("0/2", german("F", "2029"), hexes=rough, hexsides=road)
    assert open_to(game) == {"1930"}
    assert game.refuses("retreat to 2029") == game.refuses("retreat to 2130") == "8.83"


@pytest.mark.rule("fifth-corps", "8.83")
def test_between_two_roads_the_defender_chooses_even_the_dearer():
    roads = [*way("road", "2030", "2029", "2028"), *way("autobahn", "2030", "2130")]
    game = beaten("0/2", german("E", "2030", defense=0), german("F", "2028"), hexsides=roads)
    assert open_to(game) == {"2029", "2130"}


@pytest.mark.rule("fifth-corps", "6.14", "8.83", "8.84")
@pytest.mark.parametrize(("friends", "asked"), [("", False), ("F", True), ("FH", False)])
def test_a_friend_opens_a_zone_to_a_retreat_unless_the_hex_is_full(friends, asked):
    others = soviet("B", "2028"), *(german(id, "2029") for id in friends)
    game = beaten("0/2", *others, hexsides=ONLY_WEST)
    assert (game.asked[1] == "retreat", levels(game, "D")) == (asked, [0 if asked else 2])


@pytest.mark.rule("fifth-corps", "8.85")
def test_another_nations_hex_may_be_crossed_but_is_the_last_place_to_stop():
    others = american("U", "2029"), german("F", "2130")
    game = beaten("0/3", *others, hexsides=ONLY_WEST[1:])
    assert game.refuses("retreat to 2029") == "8.85"
    assert game.play("retreat to 2029 2028").place("D") == "2028"


@pytest.mark.rule("fifth-corps", "8.85")
def test_a_retreat_is_not_steered_into_another_nations_hex_while_a_different_way_is_open():
    rivers = [("2029", hex, "river") for hex in ("2129", "1929")]
    game = beaten("0/3", american("U", "2028"), hexsides=rivers)
    assert game.refuses("retreat to 2029 2028") == "8.85"
    assert "2028" not in open_to(game)


@pytest.mark.rule("fifth-corps", "8.85")
def test_two_nations_forced_together_defend_without_outside_fire_and_cannot_attack():
    others = american("U", "2029"), gun(american, "G", "2023", range=6)
    game = beaten("0/2", *others, hexsides=ONLY_WEST).play("retreat to 2029", "advance A to 2030")
    game.play("attack 2029 with A march", "roll 6")
    assert game.step("combat", "defense total") == 14
    assert game.play("end").refuses("attack 2030 with D U hasty") == "7.12"


@pytest.mark.rule("fifth-corps", "8.85")
@pytest.mark.parametrize(("make", "step"), [(german, "support"), (american, "roll")])
def test_even_a_gun_of_another_nation_costs_a_stack_its_outside_fire(make, step):
    support = gun(german, "G", "2027"), helicopter(german, "H", "2026")
    game = position(soviet("A", "2031"), german("D", "2030"), gun(make, "U", "2030"), *support)
    assert game.play("attack 2030 with A hasty").asked[1] == step


@pytest.mark.rule("fifth-corps", "3.42", "8.87")
def test_a_soft_target_takes_two_fps_before_it_retreats():
    assert beaten("0/2", defender={"soft": True}).asked[1] == "operations"
    game = beaten("0/3", defender={"soft": True})
    assert game.refuses("retreat to 2029 2028") == "8.87"
    assert levels(game.play("retreat to 2029"), "D") == [2]


@pytest.mark.rule("fifth-corps", "3.42")
def test_a_unit_without_the_soft_symbol_is_hard_and_retreats_after_one_fp():
    game = beaten("0/2").play("retreat to 2029")
    assert (game.place("D"), levels(game, "D")) == ("2029", [1])


@pytest.mark.rule("fifth-corps", "8.87", "10.52")
def test_a_helicopter_pins_its_stack():
    game = beaten("0/3", helicopter(german, "H", "2030"), defender={"defense": 9})
    assert (game.asked[1], levels(game, "DH")) == ("operations", [3, 4])


@pytest.mark.rule("fifth-corps", "8.88", "9.13")
def test_a_retreat_of_any_length_takes_one_from_the_attackers_result():
    assert levels(beaten("1/3").play("retreat to 2029 2028"), "AD") == [0, 1]
    assert levels(beaten("1/3").play("stand"), "AD") == [1, 3]


@pytest.mark.rule("fifth-corps", "8.89")
def test_every_hex_of_a_retreat_gains_distance():
    assert beaten("0/3").refuses("retreat to 2029 2130") == "8.89"


@pytest.mark.rule("fifth-corps", "8.9", "8.91")
def test_the_advance_is_as_long_as_the_retreat():
    assert beaten("0/2").play("stand").asked[1] == "operations"
    game = beaten("0/4").play("retreat to 2029 2028")
    assert game.refuses("advance A to 2030 2130 2229") == "8.91"
    assert game.play("advance A to 2030 2029").place("A") == "2029"


@pytest.mark.rule("fifth-corps", "8.92")
def test_only_a_result_with_something_left_over_gives_an_advance_and_a_rebate():
    game = beaten("1/3", defender={"friction": 3}).play("stand")
    assert (game.asked[1], levels(game, "AD")) == ("operations", [1, None])
    assert game.rulings("no-advance")[-1].readings == ("exact-kill",)
    game = beaten("1/3", defender={"friction": 4}).play("stand")
    assert (open_to(game), levels(game, "AD")) == ({"2030"}, [0, None])


@pytest.mark.rule("fifth-corps", "8.93", "8.94")
def test_zones_stop_an_advance_only_off_the_path_of_retreat():
    game = beaten("0/4", german("F", "1929")).play("retreat to 2029 2028 2027")
    assert game.refuses("advance A to 1931") == "8.94"
    assert {"2028", "1930", "2129"} <= open_to(game)
    assert game.refuses("advance A to 2030 1930 1829") == "8.94"
    assert game.play("advance A to 2030 2029 2028").place("A") == "2028"


@pytest.mark.rule("fifth-corps", "8.94")
def test_after_a_kill_every_hex_but_the_first_is_off_the_path():
    game = beaten("0/4", german("F", "2129"), defender={"friction": 5})
    assert game.refuses("advance A to 2030 2029 2028") == "8.94"
    assert game.play("advance A to 2030 1930 1929").place("A") == "1929"


@pytest.mark.rule("fifth-corps", "8.96")
def test_of_the_supporting_units_only_guns_in_direct_fire_advance():
    support = gun(soviet, "G", "2031"), gun(soviet, "K", "2131"), helicopter(soviet, "H", "2031")
    game = position(soviet("A", "2031", attack=7), *support, german("D", "2030"))
    game.play("attack 2030 with A G K prepared", "roll 1", "retreat to 2029")
    assert game.refuses("advance K to 2030") == game.refuses("advance H to 2030") == "8.96"
    assert game.play("advance G to 2030").place("G") == "2030"


@pytest.mark.rule("fifth-corps", "8.97")
def test_a_unit_stacked_with_an_attacker_may_advance_without_having_fought():
    game = beaten("0/2", soviet("B", "2031", friction=5), soviet("C", "2131"))
    assert game.play("retreat to 2029").refuses("advance C to 2030") == "8.9"
    assert game.play("advance B to 2030").place("B") == "2030"


@pytest.mark.rule("fifth-corps", "8.98")
def test_attackers_advance_apart_as_far_as_they_like_within_the_stacking_limit():
    regiments = (
        soviet(id, hex, size="regiment", attack=8)
        for id, hex in zip("ABC", ("2031", "2131", "1931"), strict=True)
    )
    game = position(*regiments, german("D", "2030"))
    game.play("attack 2030 with A B C prepared", "roll 1", "retreat to 2029 2028")
    assert game.play("advance A to 2030").refuses("advance B to 2030") == "8.98"
    game.play("advance B to 2030 2029", "decline")
    assert [game.place(id) for id in "ABC"] == ["2030", "2029", "1931"]


@pytest.mark.rule("fifth-corps", "8.99")
def test_an_advance_crosses_an_unbridged_river_only_into_the_defenders_hex():
    rivers = [("2031", "2030", "river"), ("2030", "2029", "river")]
    units = soviet("A", "2031", attack=48), german("D", "2030", friction=5)
    game = position(*units, hexsides=rivers).play("attack 2030 with A prepared", "roll 1")
    assert game.refuses("advance A to 2030 2029") == "8.99"
    assert game.play("advance A to 2030 2130").place("A") == "2130"
