"""Chapter 2: what is printed on a counter."""

import pytest
from support.brezhnev import nato, position, soviet

from hexledger.events.errors import UnusableInput


@pytest.mark.rule("brezhnevs-war", "2.7")
@pytest.mark.parametrize("size", ["brigade", "regiment"])
def test_brigades_and_regiments_are_smaller_than_divisions(size):
    stack = [soviet(id, "E2730") for id in "ABC"]
    small = [soviet(id, "E2731", size=size) for id in "XYZ"]
    game = position(*stack, *small, soviet("D", "E2729")).play("move X to E2730")
    assert game.refuses("move D to E2730") == "8.3"
    game.play("move Y to E2730")
    assert game.refuses("move Z to E2730") == "8.3"


@pytest.mark.rule("brezhnevs-war", "2.9")
def test_attackers_use_their_attack_factor_and_defenders_their_defense_factor():
    units = soviet("A", "E2530", attack=9, defense=2), nato("D", "E2430", attack=8, defense=3)
    game = position(*units, phase="combat").play("attack E2430 with A", "roll 1")
    assert (game.step("combat", "attack total"), game.step("combat", "defense total")) == (9, 3)


@pytest.mark.rule("brezhnevs-war", "2.10")
@pytest.mark.parametrize(
    ("factor", "last", "beyond"), [(2, "E2330", "E2230"), (3, "E2130", "E2030")]
)
def test_the_movement_factor_sets_how_far_a_unit_goes(factor, last, beyond):
    game = position(soviet("A", "E2730", movement=factor))  # Doubled, in column.
    assert game.refuses(f"move A to {beyond}") == "12.3"
    assert game.play(f"move A to {last}").place("A") == last


def overrun(**defender):
    """An automatic DE, which takes one step."""
    units = soviet("A", "E2530", attack=40), nato("D", "E2430", **defender)
    return position(*units, phase="combat").play("attack E2430 with A")


@pytest.mark.rule("brezhnevs-war", "2.11")
def test_a_two_step_unit_is_flipped_and_then_fights_with_its_lower_factors():
    game = overrun(reduced_attack=3, reduced_defense=2)
    assert (game.place("D"), game.trait("reduced", "D")) == ("E2430", True)
    game.play("end", "move-fight", "end", "attack E2530 with D", "roll 1")
    assert game.step("combat", "attack total") == 3


@pytest.mark.rule("brezhnevs-war", "2.11")
@pytest.mark.parametrize(
    "values", [{}, {"reduced_attack": 3, "reduced_defense": 2, "reduced": "true"}]
)
def test_a_unit_that_loses_its_last_step_is_eliminated(values):
    assert overrun(**values).place("D") == "eliminated"


@pytest.mark.rule("brezhnevs-war", "2.11")
def test_an_eliminated_unit_never_returns():
    units = soviet("X", "eliminated", arrives=4), soviet("A", "turn-track", arrives=4)
    game = position(*units, phase="reinforcement")
    assert game.refuses("place X at E2830") == "2.11"
    assert game.play("place A at E2830").place("X") == "eliminated"


@pytest.mark.rule("brezhnevs-war", "2.11")
def test_a_position_cannot_have_a_one_step_unit_reduced():
    with pytest.raises(UnusableInput, match=r"2\.11"):
        position(soviet("A", "E2730", reduced="true"))


@pytest.mark.rule("brezhnevs-war", "2.12")
@pytest.mark.parametrize("box", ["turn-track", "soviet-pool", "airborne"])
def test_only_starting_units_act_until_reinforcements_enter(box):
    game = position(soviet("A", "E2830"), soviet("R", box, arrives=4))
    assert game.refuses("move R to E2730") == "2.12"
    assert game.play("move A to E2730").place("A") == "E2730"
