"""Sections 7 and 9: stacking, and gaining, sharing and shedding Friction Points."""

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    american,
    beaten,
    german,
    gun,
    helicopter,
    levels,
    position,
    soviet,
    spent,
    wear,
)

from hexledger.kernel.games.central_front.friction import averaged
from hexledger.kernel.rules import Working

AVERAGES = ["011223", "112233", "122334", "223344", "233445", "334455"]
"""7.4, as printed."""


@pytest.mark.rule("fifth-corps", "7.0", "7.11", "7.22")
def test_the_pact_loses_a_fourth_unit_of_its_choice_when_the_phase_ends():
    game = position(*(soviet(id, "2030") for id in "ABC"), soviet("E", "2031"), soviet("F", "2233"))
    game.play("move E to 2030", "move F to 2232", "end")
    assert game.asked == (PACT, "stacking", "2030")
    assert game.refuses("eliminate F") == "7.0"
    assert (game.play("eliminate B").place("B"), game.asked[0]) == ("eliminated", NATO)


@pytest.mark.rule("fifth-corps", "7.0")
def test_stacking_also_applies_whenever_there_is_combat():
    crowd = (soviet(id, "2435") for id in "BCEF")
    game = position(*crowd, soviet("A", "2031"), german("D", "2030"), soviet("H", "2436"))
    assert game.play("attack 2030 with A hasty").asked == (PACT, "stacking", "2435")


@pytest.mark.rule("fifth-corps", "7.11", "3.5")
@pytest.mark.parametrize(("size", "step"), [("regiment", "stacking"), ("brigade", "operations")])
def test_two_regiments_may_not_stack(size, step):
    units = soviet("A", "2030", size="regiment"), soviet("B", "2031", size=size)
    assert position(*units).play("move B to 2030", "end").asked[1] == step


@pytest.mark.rule("fifth-corps", "7.12")
@pytest.mark.parametrize(("hosts", "step"), [("B", "operations"), ("BC", "stacking")])
def test_nato_stacks_two(hosts, step):
    game = position(german("A", "2031"), *(german(id, "2030") for id in hosts), side=NATO)
    assert game.play("move A to 2030", "end").asked[1] == step


@pytest.mark.rule("fifth-corps", "7.12")
def test_one_nation_may_pass_through_another_but_not_stop():
    game = position(german("A", "2031"), american("B", "2030"), side=NATO)
    assert game.refuses("move A to 2030") == "7.12"
    assert spent(game.play("move A to 2030 2029"), "A") == 2


@pytest.mark.rule("fifth-corps", "7.12")
def test_no_attack_is_made_from_a_hex_that_two_nations_share():
    game = position(german("A", "2029"), american("B", "2029"), soviet("D", "2030"), side=NATO)
    assert game.refuses("attack 2030 with A B hasty") == "7.12"


@pytest.mark.rule("fifth-corps", "7.2", "7.21")
def test_a_stack_spends_as_one_and_all_of_it_gains_the_fp():
    game = position(soviet("A", "2035"), soviet("B", "2035")).play("move A B to 2033")
    assert (spent(game, "A"), spent(game, "B")) == (2, 2)
    assert game.refuses("move A to 2032") == "7.2"
    game.play("done")
    assert wear(game, "A") == wear(game, "B") == (1, True)


@pytest.mark.rule("fifth-corps", "7.3", "7.31", "7.33", "9.33")
@pytest.mark.parametrize(("mover", "host", "shared"), [(0, 4, 3), (3, 0, 2), (0, 3, 2), (4, 0, 3)])
def test_a_mover_gains_its_fp_and_is_then_averaged_with_its_host(mover, host, shared):
    game = position(soviet("A", "2031", friction=mover), soviet("B", "2030", friction=host))
    game.play("move A to 2030", "done")
    assert wear(game, "A") == wear(game, "B") == (shared, True)


@pytest.mark.rule("fifth-corps", "7.33")
def test_a_unit_that_is_joined_may_act_in_a_later_phase():
    game = position(soviet("A", "2031", flipped=True), soviet("B", "2030"), player_phase=3)
    assert spent(game.play("move A to 2030", "move B to 2029"), "B") == 2


@pytest.mark.rule("fifth-corps", "7.32", "10.3", "10.55")
@pytest.mark.parametrize("kind", [gun, helicopter])
def test_guns_and_helicopters_keep_their_own_level(kind):
    units = soviet("A", "2031"), kind(soviet, "G", "2030", friction=3)
    game = position(*units).play("move A to 2030", "done")
    assert (wear(game, "A"), wear(game, "G")) == ((1, True), (3, False))
    assert levels(game.play("move G to 2029", "done"), "AG") == [1, 4]


@pytest.mark.rule("fifth-corps", "7.3")
def test_a_stack_counts_once_in_the_average_however_many_it_holds():
    game = position(soviet("A", "2031"), *(soviet(id, "2030", friction=4) for id in "BC"))
    assert levels(game.play("move A to 2030", "done"), "ABC") == [3, 3, 3]


@pytest.mark.rule("fifth-corps", "7.31", "7.4")
def test_the_average_table_is_as_printed():
    t = position().game.table
    table = [[averaged(t, moved, there, Working()) for moved in range(6)] for there in range(6)]
    assert ["".join(map(str, row)) for row in table] == AVERAGES


@pytest.mark.rule("fifth-corps", "7.4")
def test_a_retreat_onto_a_friend_is_averaged():
    rivers = [("2030", hex, "river") for hex in ("2130", "1930")]
    game = beaten("0/2", german("F", "2029", friction=4), hexsides=rivers)
    assert levels(game.play("retreat to 2029"), "DF") == [3, 3]


@pytest.mark.rule("fifth-corps", "7.4")
def test_so_is_an_advance_onto_one():
    game = beaten("0/4", soviet("B", "1930", friction=3), defender={"friction": 4})
    assert levels(game.play("stand", "advance A to 2030 1930"), "AB") == [2, 2]


@pytest.mark.rule("fifth-corps", "9.11", "8.13", "5.1")
def test_one_fp_pays_for_all_of_a_phases_moves_and_attacks():
    game = position(soviet("A", "2033", attack=16), german("D", "2030")).play("move A to 2031")
    game.play(*["attack 2030 with A hasty", "roll 2"] * 3)  # 4-1: 0/1
    assert game.refuses("attack 2030 with A march") == "8.13"
    assert levels(game.play("done"), "AD") == [1, 3]


@pytest.mark.rule("fifth-corps", "9.11", "5.1")
def test_each_phase_of_operations_costs_another_fp():
    game = position(soviet("A", "2035"), german("D", "2025", flipped=True))
    for level, hex in enumerate(("2034", "2033", "2032"), 1):
        assert levels(game.play(f"move A to {hex}", "end", "pass"), "A") == [level]


@pytest.mark.rule("fifth-corps", "8.13")
def test_attacks_may_use_the_very_last_point_of_the_allowance():
    game = position(soviet("A", "2031", attack=16), german("D", "2030"))
    game.play(*["attack 2030 with A prepared", "roll 3"] * 2)  # 4-1: 0/1
    assert (spent(game, "A"), levels(game, "D")) == (12, [2])


@pytest.mark.rule("fifth-corps", "9.11", "9.43")
@pytest.mark.parametrize(("kills", "level"), [("yes", None), ("no", 5)])
def test_an_attacker_that_reaches_five_still_owes_the_fp_for_operating(kills, level):
    game = beaten("1/1", attacker={"friction": 4}, options={"last-fp-kills": kills})
    assert levels(game, "A") == [level]


@pytest.mark.rule("fifth-corps", "9.14")
def test_a_nuclear_attack_adds_fps():
    plot = [{"id": "2030", "side": PACT, "plotted": 5}]
    game = position(german("D", "2030", friction=1), formations=plot, turn=2, phase="nuclear")
    assert wear(game.play("roll 1"), "D") == (4, False)


@pytest.mark.rule("fifth-corps", "9.0", "9.3", "9.32", "3.44")
def test_operating_flips_a_counter_and_all_other_fps_go_on_its_marker():
    game = beaten("1/2").play("stand")
    assert (wear(game, "A"), wear(game, "D")) == ((1, False), (2, False))
    assert wear(game.play("done"), "A") == (2, True)
    game.play("end", "pass", "attack 2030 with A march", "roll 1", "done")  # 4-1: 0/1
    assert wear(game, "A") == (3, True)


@pytest.mark.rule("fifth-corps", "9.34")
@pytest.mark.parametrize(("before", "after"), [(3, (4, False)), (4, (5, True))])
def test_the_fifth_fp_flips_the_counter(before, after):
    assert wear(beaten("0/1", defender={"friction": before}), "D") == after


@pytest.mark.rule("fifth-corps", "9.2", "10.31", "10.55")
def test_troops_and_helicopters_shed_one_fp_a_turn_and_guns_two():
    units = (
        german("A", "2030", friction=5),
        helicopter(german, "H", "2130", friction=3, flipped=True),
        gun(german, "G", "2230", friction=3, flipped=True),
        gun(german, "K", "2330", friction=1),
    )
    game = position(*units, turn=2, phase="recovery")
    assert [wear(game, id) for id in "AHGK"] == [(4, False), (2, False), (1, False), (0, False)]


@pytest.mark.rule("fifth-corps", "9.0", "9.42")
def test_a_unit_may_be_flipped_for_an_fp_in_the_initial_phase_only():
    game = position(soviet("A", "2031", friction=2), soviet("B", "2233")).play("flip A")
    assert (wear(game, "A"), spent(game, "A")) == ((3, True), 0)
    assert game.refuses("flip A") == "9.42"
    assert game.play("end", "pass").refuses("flip B") == "9.42"
    assert game.play("move A to 2030").place("A") == "2030"


@pytest.mark.rule("fifth-corps", "9.33")
def test_a_stack_is_flipped_as_one():
    game = position(soviet("A", "2031"), soviet("B", "2031"), gun(soviet, "G", "2031"))
    assert game.refuses("flip A") == "9.33"
    assert levels(game.play("flip A B"), "ABG") == [1, 1, 0]
