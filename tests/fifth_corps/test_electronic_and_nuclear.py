"""Section 19: electronic and nuclear warfare."""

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


def plot(hex, points, side=PACT):
    return {"id": hex, "side": side, "plotted": points}


def nuclear(*units, plots=(), turn=2, **start):
    return position(*units, formations=plots, turn=turn, phase="nuclear", **start)


@pytest.mark.rule("fifth-corps", "19.1", "19.11", "19.23")
def test_a_division_spends_its_own_seven_points_whether_or_not_they_work():
    units = soviet("A", "2031"), soviet("B", "2131"), soviet("X", "1931", formation="20G")
    game = position(*units, german("D", "2030"))
    game.play("attack 2030 with A hasty ew 4", "roll 6", "roll 6")
    assert game.refuses("attack 2030 with B hasty ew 4") == "19.11"
    game.play("attack 2030 with B hasty ew 3", "roll 1", "roll 6")
    assert game.refuses("attack 2030 with B hasty ew 1") == "19.11"
    assert game.play("attack 2030 with X hasty ew 4").asked[1] == "roll"


@pytest.mark.rule("fifth-corps", "19.1", "19.11")
@pytest.mark.parametrize("used", [0, 7])
def test_each_turn_brings_seven_points_and_none_is_saved(used):
    spent = [{"id": "39G", "side": PACT, "ew_spent": used}]
    game = position(soviet("A", "2031"), german("D", "2030"), formations=spent)
    game.play("pass", "pass", "roll 3", "decline", "roll 6", "roll 1")
    game.play("attack 2030 with A hasty ew 4", "roll 6", "roll 6")
    assert game.refuses("attack 2030 with A hasty ew 4") == "19.11"


@pytest.mark.rule("fifth-corps", "19.1")
def test_the_points_are_for_the_whole_turn_and_not_for_each_phase():
    game = position(soviet("A", "2031"), german("D", "2030"))
    game.play("attack 2030 with A hasty ew 4", "roll 6", "roll 6", "end", "pass")
    assert game.refuses("attack 2030 with A hasty ew 4") == "19.11"
    assert game.play("attack 2030 with A hasty ew 3").asked[1] == "roll"


@pytest.mark.rule("fifth-corps", "19.12")
def test_the_cavalry_regiment_has_points_of_its_own():
    game = position(american("A", "2029"), soviet("D", "2030"), side=NATO)
    game.play("attack 2030 with A hasty ew 4", "roll 4")
    assert game.rulings("jamming")[0].outcome == "jammed"


@pytest.mark.rule("fifth-corps", "19.2", "19.22")
@pytest.mark.parametrize(("die", "asked"), [(3, (PACT, "roll")), (4, (NATO, "support"))])
def test_a_die_of_at_most_the_points_denies_all_support(die, asked):
    help = gun(german, "G", "2027"), helicopter(german, "H", "2026")
    game = position(soviet("A", "2031"), german("D", "2030"), *help, air_superiority=NATO)
    assert game.play("attack 2030 with A march ew 3", f"roll {die}").asked[:2] == asked


@pytest.mark.rule("fifth-corps", "19.22")
def test_jamming_does_not_stop_direct_fire():
    game = position(soviet("A", "2031"), german("D", "2030"), gun(german, "G", "2030"))
    game.play("attack 2030 with A hasty ew 1", "roll 1", "roll 6")
    assert game.step("combat", "defense total") == 9


@pytest.mark.rule("fifth-corps", "19.21")
def test_only_the_attacker_jams_with_at_most_four_points_in_any_phase():
    units = soviet("A", "2031", flipped=True), german("D", "2030"), gun(german, "G", "2027")
    game = position(*units, player_phase=3)
    assert game.refuses("attack 2030 with A hasty ew 5") == "19.21"
    game.play("attack 2030 with A hasty ew 4", "roll 5")
    assert "ew" not in game.game.question.form("support").usage


@pytest.mark.rule("fifth-corps", "19.3", "19.4", "19.51")
def test_a_plot_falls_a_turn_later_and_its_points_are_gone_even_if_wasted():
    game = nuclear(
        german("D", "2030"), plots=[{"id": "arsenal", "side": PACT, "nuclear_spent": 57}]
    )
    game.play("plot 2030 with 4", "plot 2430 with 6", "decline", "roll 6", "roll 1")
    assert game.trait("friction", "D") == 0
    game.play("pass", "pass", "roll 3", "roll 1")
    assert [it.outcome for it in game.rulings("nuclear")] == ["2", "void"]
    assert (game.trait("friction", "D"), game.refuses("plot 2030 with 4")) == (2, "21.55")


@pytest.mark.rule("fifth-corps", "19.41")
def test_ten_points_go_to_a_hex_and_twenty_to_a_turn():
    game = nuclear(german("D", "2030"))
    assert game.refuses("plot 2030 with 11") == "19.41"
    assert game.play("plot 2030 with 10").refuses("plot 2030 with 1") == "19.41"
    assert game.play("plot 2230 with 7").refuses("plot 2430 with 4") == "19.41"
    assert game.play("plot 2430 with 3").asked[1] == "roll"


@pytest.mark.rule("fifth-corps", "19.42", "19.43", "19.44")
def test_neither_side_plots_on_a_city_or_near_friends_nor_nato_on_its_towns():
    eastern = {"features": "town", "country": "east-germany"}
    hexes = {"2430": "city", "2230": "flat town", "2236": eastern}
    game = nuclear(soviet("A", "2035"), german("D", "2025"), hexes=hexes, turn=3, first_nuclear=2)
    assert game.refuses("plot 2430 with 1") == "19.42"
    assert game.refuses("plot 2035 with 1") == game.refuses("plot 2034 with 1") == "19.43"
    game.play("plot 2033 with 1", "plot 2230 with 1", "decline")
    assert game.refuses("plot 2430 with 1") == "19.42"
    assert game.refuses("plot 2026 with 1") == "19.43"
    assert game.refuses("plot 2230 with 1") == "19.44"
    assert game.play("plot 2236 with 1").asked[:2] == (NATO, "plot")


@pytest.mark.rule("fifth-corps", "19.43")
def test_nato_does_not_plot_beside_its_hidden_infantry():
    game = nuclear(static("S", hidden_in="2030"), hexes={"2030": "city"}, turn=3, first_nuclear=2)
    assert game.play("plot 2031 with 1", "decline").refuses("plot 2031 with 1") == "19.43"


@pytest.mark.rule("fifth-corps", "19.45", "19.51")
def test_nato_plots_only_from_the_turn_after_a_soviet_attack_even_a_wasted_one():
    game = nuclear(soviet("A", "2035"), plots=[plot("2430", 1)])
    assert game.play("decline").asked[1] == "roll"
    game.play("roll 6", "roll 1", "pass", "pass", "roll 3", "decline")
    assert game.asked[:2] == (NATO, "plot")


@pytest.mark.rule("fifth-corps", "19.45")
def test_a_second_soviet_attack_does_not_put_off_natos_reply():
    game = nuclear(soviet("A", "2035"), plots=[plot("2430", 1)], turn=3, first_nuclear=2)
    assert game.play("decline").asked[:2] == (NATO, "plot")


@pytest.mark.rule("fifth-corps", "19.45")
def test_nato_does_not_plot_first():
    assert nuclear(soviet("A", "2035"), turn=5).play("decline").asked[1] == "roll"


@pytest.mark.rule("fifth-corps", "19.5", "19.52", "19.53", "19.54")
def test_an_attack_hits_each_unit_in_the_hex_alone_as_if_on_flat_ground():
    stack = german("D", "2030", defense=20), gun(german, "G", "2030", friction=3)
    units = *stack, german("N", "2029"), soviet("A", "2032")
    game = nuclear(*units, plots=[plot("2030", 7)], hexes={"2030": "rough woods town"})
    game.play("roll 1")  # 7-1 is 1/4.
    assert [wear(game, id) for id in "DNA"] == [(4, False), (0, False), (0, False)]
    assert game.place("G") == "eliminated"


@pytest.mark.rule("fifth-corps", "19.51")
def test_an_attack_is_called_off_when_a_friend_has_come_near():
    game = nuclear(german("D", "2030"), soviet("A", "2031"), plots=[plot("2030", 10)])
    assert (game.asked[1], game.trait("friction", "D")) == ("plot", 0)


@pytest.mark.rule("fifth-corps", "21.55")
@pytest.mark.parametrize(
    ("make", "hex", "turn", "scenario", "ratio"),
    [
        (american, "2026", 4, 21, "4-1"),
        (american, "2026", 5, 21, "9-1"),
        (american, "2027", 4, 21, "9-1"),
        (german, "2026", 4, 21, "9-1"),
        (american, "2026", 4, 20, "9-1"),
    ],
)
def test_early_campaign_attacks_on_americans_in_the_west_are_halved(
    make, hex, turn, scenario, ratio
):
    game = nuclear(make("D", hex), plots=[plot(hex, 9)], turn=turn, scenario=scenario)
    assert game.play("roll 6").step("nuclear", "ratio on the flat row") == ratio


@pytest.mark.rule("fifth-corps", "21.55")
def test_an_attack_on_americans_and_germans_together_is_not_halved():
    units = american("D", "2026"), german("E", "2026")
    game = nuclear(*units, plots=[plot("2026", 9)], scenario=21)
    assert game.play("roll 6").step("nuclear", "ratio on the flat row") == "9-1"
