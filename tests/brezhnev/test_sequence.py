"""Chapter 5: the turn sequence, and the special rules of the first turns."""

import pytest
from support.brezhnev import nato, position, soviet

QUIET_AIR = ("roll 1 1", "roll 1 3")
QUIET_EW = ("roll 1 1", "roll 1 1")
WALL = {f"E26{row}": "sea" for row in range(25, 36)}
"""Cuts every Soviet line to the east edge."""


def phases(game):
    return [ruling.outcome for ruling in game.rulings("phase")]


def guards(hex="E2530", number=4, **values):
    return [soviet(f"G{n}", hex, formation="8ga", attack=3, **values) for n in range(number)]


def column(game, order):
    return game.play(order, "roll 1").step("combat", "column")


def duel(side, **start):
    """The column of 12 against 4."""
    units = soviet("S", "E2730", attack=12), nato("N", "E2630", attack=12)
    order = "attack E2630 with S" if side == "soviet" else "attack E2730 with N"
    return column(position(*units, side=side, phase="combat", **start), order)


@pytest.mark.rule("brezhnevs-war", "5.1", "5.2", "5.4")
def test_a_turn_runs_through_its_phases_with_the_soviets_first():
    game = position(soviet("S", "E2830"), nato("N", "E1030"), phase="air")
    game.play(*QUIET_AIR, "air E1025 E1026", *QUIET_EW)
    assert game.asked[:2] == ("soviet", "phase order")
    game.play("move-fight", "end", "end", "fight-move", "end", "end")
    assert phases(game) == [
        "soviet ew",
        "soviet order",
        "soviet movement",
        "soviet combat",
        "nato order",
        "nato combat",
        "nato movement",
        "soviet victory",
        "soviet reinforcement",
        "nato reinforcement",
        "soviet air",
    ]
    assert game.trait("turn") == 5


@pytest.mark.rule("brezhnevs-war", "5.1")
def test_nothing_is_done_out_of_its_phase_or_after_it():
    game = position(soviet("S", "E2730"), nato("N", "E2630"))
    assert game.refuses("attack E2630 with S") == "13.1"
    assert game.refuses("move N to E2530") == "12.1"
    assert game.play("end").refuses("move S to E2830") == "12.1"


@pytest.mark.rule("brezhnevs-war", "5.3")
@pytest.mark.parametrize("side", ["soviet", "nato"])
@pytest.mark.parametrize(
    ("order", "expected"),
    [("move-fight", ["movement", "combat"]), ("fight-move", ["combat", "movement"])],
)
def test_each_player_declares_the_order_of_his_phases_once(side, order, expected):
    game = position(soviet("S", "E2830"), phase="order", side=side)
    assert game.refuses("end") == "5.1"
    game.play(order)
    assert game.refuses("move-fight") == game.refuses("fight-move") == "5.3"
    assert phases(game.play("end")) == [f"{side} {phase}" for phase in expected]


@pytest.mark.rule("brezhnevs-war", "5.3")
def test_a_unit_that_has_fought_first_still_moves_in_full():
    game = position(soviet("S", "E2730", attack=40), nato("N", "E2630"), phase="order")
    game.play("fight-move", "attack E2630 with S", "pass", "end", "move S to E1030")
    assert game.place("S") == "E1030"


@pytest.mark.rule("brezhnevs-war", "5.1", "5.4")
@pytest.mark.parametrize(("turn", "place"), [(9, "arriving"), (10, "turn-track")])
def test_turn_ten_is_the_last_and_has_no_reinforcement_phase(turn, place):
    game = position(soviet("R", "turn-track", arrives=turn), turn=turn, side="nato", phase="combat")
    assert game.play("end").place("R") == place
    assert (game.game.question is None) == (turn == 10)


@pytest.mark.rule("brezhnevs-war", "5.5")
@pytest.mark.parametrize(
    ("side", "turn", "expected"),
    [("soviet", 1, "4:1"), ("nato", 1, "2:1"), ("soviet", 2, "3:1"), ("nato", 2, "3:1")],
)
def test_turn_one_shifts_every_attack_the_soviet_way(side, turn, expected):
    assert duel(side, turn=turn) == expected


@pytest.mark.rule("brezhnevs-war", "5.5")
@pytest.mark.parametrize(("turn", "totals"), [(1, (6, 4)), (2, (3, 2))])
def test_all_units_are_in_supply_on_turn_one(turn, totals):
    units = soviet("S", "E2530"), nato("N", "E2430", nation="france")
    game = position(*units, hexes=WALL, turn=turn, phase="combat")
    game.play("attack E2430 with S", "roll 1")
    assert (game.step("combat", "attack total"), game.step("combat", "defense total")) == totals


@pytest.mark.rule("brezhnevs-war", "5.5")
@pytest.mark.parametrize("die", [1, 6])
def test_turn_one_gives_the_soviets_one_die_of_airpower_and_six_points(die):
    game = position(soviet("S", "E2830"), turn=1, phase="air").play(f"roll {die}")
    hexes = [f"E10{25 + n}" for n in range(die + 1)]
    assert game.refuses("air " + " ".join(hexes)) == "6.1"
    game.play("air " + " ".join(hexes[:die]))
    assert {game.trait("airpower", hex) for hex in hexes[:die]} == {"soviet"}
    assert game.rulings("electronic warfare")[-1].outcome == "soviet 6"


@pytest.mark.rule("brezhnevs-war", "5.5")
def test_the_airborne_army_may_drop_on_turn_one_and_need_not():
    unit = soviet("P", "airborne", formation="gaa", type="paratroop")
    assert position(unit, turn=1).play("drop at E2030").place("P") == "E2030"
    assert position(unit, turn=1).play("end").place("P") == "airborne"


@pytest.mark.rule("brezhnevs-war", "5.5", "11.11")
@pytest.mark.parametrize(
    ("orders", "then"),
    [(["move-fight", "end"], "soviet combat"), (["fight-move", "end", "end"], "nato order")],
)
def test_the_territorials_come_straight_after_the_first_soviet_movement_phase(orders, then):
    brigade = nato("T", "territorials", type="territorial", size="brigade")
    game = position(brigade, hexes={"E2030": "city"}, turn=1, phase="order").play(*orders)
    assert game.asked[:2] == ("nato", "territorials")
    assert phases(game.play("place T at E2030"))[-3:] == [
        "soviet movement",
        "nato territorials",
        then,
    ]


@pytest.mark.rule("brezhnevs-war", "5.6")
@pytest.mark.parametrize("side", ["soviet", "nato"])
def test_fighting_first_shifts_an_attack_one_column_right(side):
    assert duel(side, phase_order="move-fight") == "3:1"
    assert duel(side, phase_order="fight-move") == "4:1"


@pytest.mark.rule("brezhnevs-war", "5.6")
def test_momentum_attacks_and_bombardments_are_prepared_too():
    units = soviet("S", "E2730", attack=12), nato("N", "E2630", defense=1), nato("M", "E2530")
    game = position(*units, phase="order").play("fight-move", "attack E2630 with S", "advance S")
    assert column(game, "attack E2530 with S") == "4:1"
    units = soviet("A", "E2830", attack=12, type="artillery"), nato("N", "E2630")
    game = position(*units, phase="order").play("fight-move")
    assert column(game, "attack E2630 with A") == "4:1"


@pytest.mark.rule("brezhnevs-war", "5.6")
def test_one_sides_preparation_does_not_pass_to_the_other():
    game = position(soviet("S", "E2730"), nato("N", "E2630", attack=12), phase="order")
    game.play("fight-move", "end", "end", "move-fight", "end")
    assert column(game, "attack E2730 with N") == "3:1"


@pytest.mark.rule("brezhnevs-war", "5.7")
@pytest.mark.parametrize(
    ("turn", "ids", "expected"),
    [
        (1, "G0 G1 G2 G3", "5:1"),
        (3, "G0 G1 G2 G3", "4:1"),
        (4, "G0 G1 G2 G3", "3:1"),
        (3, "G0 G1 G2", "2:1"),
        (3, "G0 G1 G2 G3 P", "4:1"),
    ],
)
def test_all_four_guards_divisions_earn_a_shift_through_turn_three(turn, ids, expected):
    partner = soviet("P", "E2529", formation="gaa", attack=1)
    game = position(*guards(), partner, nato("N", "E2430"), turn=turn, phase="combat")
    assert column(game, f"attack E2430 with {ids}") == expected


@pytest.mark.rule("brezhnevs-war", "5.7")
@pytest.mark.parametrize(("turn", "total"), [(3, 3), (4, 2)])
def test_the_guards_are_always_in_supply_through_turn_three(turn, total):
    units = *guards(number=1), nato("N", "E2430", defense=1)
    game = position(*units, hexes=WALL, turn=turn, phase="combat")
    assert game.play("attack E2430 with G0", "roll 1").step("combat", "attack total") == total


@pytest.mark.rule("brezhnevs-war", "5.7")
def test_the_guards_stack_only_with_their_artillery_and_the_airborne_army():
    others = (
        soviet("34G", "E2630", type="artillery"),
        soviet("P", "E2630", formation="gaa"),
        soviet("X", "E2529"),
    )
    game = position(*guards(number=1), *others, turn=3)
    assert game.refuses("move X to E2530") == game.refuses("move G0 to E2529") == "5.7"
    assert game.play("move 34G P to E2530").place("P") == "E2530"
    assert position(*guards(number=1), *others).play("move X to E2530").place("X") == "E2530"


@pytest.mark.rule("brezhnevs-war", "5.7")
def test_the_guards_attack_with_no_others_even_at_range():
    guns = [soviet(id, "E2630", type="artillery") for id in ("34G", "ART")]
    units = *guards(number=1), *guns, soviet("X", "E2529"), nato("N", "E2430")
    game = position(*units, turn=3, phase="combat")
    assert game.refuses("attack E2430 with G0 X") == "5.7"
    assert game.refuses("attack E2430 with G0 ART") == "5.7"
    assert column(game, "attack E2430 with G0 34G spetsnaz") == "3:1"
    assert column(position(*units, phase="combat"), "attack E2430 with G0 X ART") == "3:1"
