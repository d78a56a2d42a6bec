"""The examples that the rulebook works through, and the position in examples/fifth-corps."""

from fractions import Fraction
from pathlib import Path

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    across,
    american,
    field,
    german,
    position,
    soviet,
    spent,
    wear,
)

from hexledger.kernel import Game

EXAMPLE = Path(__file__).parents[2] / "examples" / "fifth-corps" / "position.toml"


def struck(attack, die, **defender):
    """A prepared attack on a defense of 1 in flat 2030."""
    game = position(soviet("A", "2031", attack=attack), german("D", "2030", defense=1, **defender))
    return game.play("attack 2030 with A prepared", f"roll {die}")


@pytest.mark.rule("fifth-corps", "8.0", "8.11", "8.43", "8.6")
def test_the_example_position():
    odds = Game.new(EXAMPLE).odds("attack 2030 with 112/39G hasty")
    assert odds.outcomes == {"0/1": Fraction(1, 6), "1/1": Fraction(1, 3), "1/0": Fraction(1, 2)}


@pytest.mark.rule("fifth-corps", "8.0")
def test_14_against_5_is_2_to_1():
    game = position(soviet("A", "2031", attack=14), german("D", "2030", defense=5))
    assert game.play("attack 2030 with A hasty", "roll 1").step("combat", "ratio") == "2-1"


@pytest.mark.rule("fifth-corps", "8.22")
def test_broken_ground_may_not_be_attacked_below_1_to_3():
    units = soviet("A", "2031", attack=3), soviet("B", "2029"), german("D", "2030", defense=12)
    game = position(*units, hexes={"2030": "broken"})
    assert game.refuses("attack 2030 with A prepared") == "8.22"
    assert game.play("attack 2030 with B prepared", "roll 1").step("combat", "ratio") == "1-3"


@pytest.mark.rule("fifth-corps", "8.34")
def test_three_attacking_hexes_shift_two_columns():
    units = soviet("A", "2031"), soviet("B", "2131"), soviet("C", "1931"), german("D", "2030")
    game = position(*units).play("attack 2030 with A B C prepared", "roll 1")
    assert (game.step("combat", "ratio"), game.step("combat", "final ratio")) == ("3-1", "5-1")


@pytest.mark.rule("fifth-corps", "8.8")
@pytest.mark.parametrize(
    ("attack", "end", "friction"), [(4, "2029", 1), (8, "2027", 1), (8, "2028", 2)]
)
def test_a_result_splits_into_friction_and_hexes(attack, end, friction):
    game = struck(attack, 1).play(f"retreat to {end}")  # 4-1 gives 2, and 8-1 gives 4.
    assert (game.place("D"), game.trait("friction", "D")) == (end, friction)


@pytest.mark.rule("fifth-corps", "8.88")
def test_a_retreat_turns_the_attackers_1_into_0():
    assert struck(2, 1).play("stand").trait("friction", "A") == 1
    assert struck(2, 1).play("retreat to 2029").trait("friction", "A") == 0


@pytest.mark.rule("fifth-corps", "8.92")
def test_four_on_top_of_four_leaves_an_advance_of_two():
    game = struck(8, 1, friction=4).play("stand")
    assert game.place("D") == "eliminated"
    assert game.refuses("advance A to 2028") == "8.92"
    assert game.play("advance A to 2029").place("A") == "2029"


@pytest.mark.rule("fifth-corps", "9.32", "9.34")
def test_a_level_counts_the_side_of_the_counter():
    game = position(soviet("A", "2031", flipped=True), soviet("B", "2033", friction=5))
    assert (wear(game, "A"), wear(game, "B")) == ((1, True), (5, True))


@pytest.mark.rule("fifth-corps", "14.2")
def test_the_cavalry_enters_the_raid_at_1_and_finishes_at_2():
    cavalry = Game.new("fifth-corps/rhein-main").board.pieces["A/1/11C"].traits
    unit = american("A", "reinforcements", friction=cavalry["friction"])
    game = position(unit, map=[], scenario=14, side=NATO).play("enter A at 3904", "done")
    assert (spent(game, "A"), wear(game, "A")) == (0.5, (2, True))


@pytest.mark.rule("fifth-corps", "12.1")
@pytest.mark.parametrize(("way", "costs"), [("autobahn", [0.5, 1, 1.5]), ("road", [0.5, 1.5, 2.5])])
def test_each_unit_of_a_column_starts_further_back(way, costs):
    units = (german(id, "reinforcements") for id in "ABC")
    game = position(*units, hexsides=across(way, 20), side=NATO)
    assert [spent(game.play(f"enter {id} at 2022"), id) for id in "ABC"] == costs


@pytest.mark.rule("fifth-corps", "19.5", "21.55")
@pytest.mark.parametrize(
    ("target", "points", "ratio"), [(german, 4, "4-1"), (german, 9, "9-1"), (american, 8, "4-1")]
)
def test_nuclear_points_name_the_column(target, points, ratio):
    game = position(
        target("D", "1114"),
        map=field(rows=range(10, 13), columns=range(12, 20)),
        formations=[{"id": "1114", "side": PACT, "plotted": points}],
        scenario=21,
        turn=2,
        phase="nuclear",
    )
    assert game.play("roll 1").step("nuclear", "ratio on the flat row") == ratio
