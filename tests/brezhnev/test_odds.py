"""From the units in a battle to its column, and the chances quoted for it: 13.7 to 13.22, 13.28."""

from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from support.brezhnev import nato, position, soviet

from hexledger.kernel import Game
from hexledger.kernel.games.brezhnev.battle import Battle
from hexledger.kernel.games.brezhnev.prospects import RESULTS, prospects

EXAMPLE = Path(__file__).parents[2] / "examples/brezhnevs-war/river-attack/position.toml"
RING = ("E2429", "E2529", "E2530", "E2431", "E2330", "E2329")
"""Clockwise round E2430."""
RIVERS = [("E2430", "E2529", "river"), ("E2430", "E2530", "river")]
TABLE = {
    (2, 4): "DR EX EX AL1 AL1 AL1",
    (4, 4): "DR DR EX EX AL1 AL1",
    (8, 4): "DE DR EX EX EX AL1",
    (12, 4): "DE DR DR DR EX EX",
    (16, 4): "DE DE DR DR DR EX",
    (20, 4): "DE DE DE DE DR DR",
    (24, 4): "DE DE DE DE DR DR",
}


def fight(*units, **start):
    return position(*units, phase="combat", **start)


def duel(attack=12, defense=4, **start):
    return fight(soviet("A", "E2530", attack=attack), nato("D", "E2430", defense=defense), **start)


def resolved(game, order="attack E2430 with A", *dice):
    """Play an attack to its ruling. After `dice`, the table's die is a 1."""
    game.play(order, *(f"roll {die}" for die in dice))
    return game if game.rulings("combat") else game.play("roll 1")


def column(*args):
    return resolved(*args).step("combat", "column")


def chances(game, order="attack E2430 with A"):
    return {result: str(it) for result, it in game.game.odds(order).outcomes.items()}


@pytest.mark.rule("brezhnevs-war", "13.7")
@pytest.mark.parametrize(
    ("attack", "odds"),
    [(26, "3:1"), (27, "3:1"), (28, "4:1"), (21, "3:1"), (20, "2:1"), (7, "1:1")],
)
def test_odds_round_down(attack, odds):
    assert column(duel(attack, 7)) == odds


@pytest.mark.rule("brezhnevs-war", "13.8")
@pytest.mark.parametrize(("defense", "odds"), [(6, "1:2"), (10, "1:2"), (11, "1:3"), (16, "1:4")])
def test_poor_odds_round_against_the_attacker(defense, odds):
    assert column(duel(5, defense)) == odds


@pytest.mark.rule("brezhnevs-war", "13.9")
@pytest.mark.parametrize(
    ("attack", "defense", "result"), [(28, 4, "DE"), (5, 11, "AL1"), (1, 0, "DE")]
)
def test_odds_beyond_the_table_need_no_die(attack, defense, result):
    game = duel(attack, defense).play("attack E2430 with A")
    assert game.rulings("combat")[-1].outcome == result


@pytest.mark.rule("brezhnevs-war", "13.9", "13.10")
@pytest.mark.parametrize(
    ("cap", "attack", "terrain", "order", "expected"),
    [
        ("open", 36, "city", "move-fight", "7:1"),
        ("clamped", 36, "city", "move-fight", "4:1"),
        ("open", 1, "clear", "fight-move", "1:3"),
        ("clamped", 1, "clear", "fight-move", "1:1"),
        ("clamped", 24, "clear", "fight-move", "7:1"),
        ("open", 2, "rough", "move-fight", "1:3"),
    ],
)
def test_odds_cap_says_whether_odds_are_limited_before_shifts(
    cap, attack, terrain, order, expected
):
    game = duel(attack, hexes={"E2430": terrain}, phase_order=order, options={"odds-cap": cap})
    assert column(game) == expected


@pytest.mark.rule("brezhnevs-war", "13.22")
@pytest.mark.parametrize(("factors", "results"), TABLE.items())
def test_every_cell_of_the_combat_table(factors, results):
    games = (resolved(duel(*factors), "attack E2430 with A", die) for die in range(1, 7))
    assert [game.rulings("combat")[-1].outcome for game in games] == results.split()


@pytest.mark.rule("brezhnevs-war", "13.10")
def test_all_shifts_add_up():
    game = duel(
        hexes={"E2430": "mountain"},
        markers=[("E2430", "airpower", "soviet")],
        turn=1,
        phase_order="fight-move",
    )
    assert column(game, "attack E2430 with A spetsnaz") == "5:1"


@pytest.mark.rule("brezhnevs-war", "13.11", "13.12", "13.13", "13.14", "13.16")
@pytest.mark.parametrize(
    ("terrain", "expected"),
    [
        ("clear", "3:1"),
        ("rough", "2:1"),
        ("mountain", "1:1"),
        ({"terrain": "mountain", "features": "pass"}, "1:1"),
        ("heath", "3:1"),
        ("city", "1:1"),
        ({"terrain": "city", "features": "ruhr"}, "1:1"),
    ],
)
def test_only_the_defenders_terrain_shifts_the_odds(terrain, expected):
    assert column(duel(hexes={"E2430": terrain, "E2530": "mountain"})) == expected


@pytest.mark.rule("brezhnevs-war", "13.15")
@pytest.mark.parametrize(
    ("units", "total"),
    [("A", 5), ("A B", 8), ("A Dry", 11), ("Heli", 3), ("A Heli", 8), ("A Gun", 11), ("Near", 3)],
)
def test_a_river_halves_the_sum_that_crosses_it_except_helicopters(units, total):
    game = fight(
        soviet("A", "E2530", attack=9),
        soviet("B", "E2529", attack=7),
        soviet("Dry", "E2431"),
        soviet("Heli", "E2530", attack=3, type="heliborne"),
        soviet("Near", "E2530", type="artillery"),
        soviet("Gun", "E2630", type="artillery"),
        nato("D", "E2430"),
        hexsides=RIVERS,
    )
    assert resolved(game, f"attack E2430 with {units}").step("combat", "attack total") == total


@pytest.mark.rule("brezhnevs-war", "13.15", "10.9", "7.5")
def test_supply_halves_each_unit_then_the_river_halves_the_sum_then_jamming_adds():
    # The map has no France, so the French are out of supply: (5 + 5 + 3) / 2 + 2.
    french = (
        nato(id, "E2530", nation="france", attack=n) for id, n in (("A", 9), ("B", 9), ("C", 5))
    )
    game = fight(*french, soviet("D", "E2430", ewp=2), hexsides=RIVERS, side="nato")
    assert resolved(game, "attack E2430 with A B C").step("combat", "attack total") == 9


@pytest.mark.rule("brezhnevs-war", "13.17")
@pytest.mark.parametrize(
    ("side", "hexes", "expected"),
    [
        ("soviet", ["E2428"], "4:1"),
        ("soviet", ["E2428", "E2430"], "4:1"),
        ("soviet", ["E2730"], "3:1"),  # Only the attacker is in range.
        ("nato", ["E2428", "E2432"], "2:1"),
        ("nato", ["E2427"], "3:1"),
    ],
)
def test_air_over_the_defender_shifts_one_column_for_its_owner(side, hexes, expected):
    assert column(duel(markers=[(hex, "airpower", side) for hex in hexes])) == expected


@pytest.mark.rule("brezhnevs-war", "13.19")
def test_spetsnaz_shift_one_column_and_are_used_up():
    assert resolved(duel()).trait("spetsnaz") == 7
    game = resolved(duel(), "attack E2430 with A spetsnaz")
    assert (game.step("combat", "column"), game.trait("spetsnaz")) == ("4:1", 6)
    assert column(duel(spetsnaz=1), "attack E2430 with A spetsnaz") == "4:1"
    assert duel(spetsnaz=0).refuses("attack E2430 with A spetsnaz") == "13.19"


@pytest.mark.rule("brezhnevs-war", "13.19")
def test_spetsnaz_are_soviet_only_and_one_to_an_attack():
    assert duel(side="nato").refuses("attack E2530 with D spetsnaz") == "13.19"
    assert duel().refuses("attack E2430 with A spetsnaz spetsnaz") == "13.1"


@pytest.mark.rule("brezhnevs-war", "13.19", "13.18")
def test_spetsnaz_are_spent_before_the_loyalty_roll():
    game = fight(soviet("A", "E2530", nation="east-germany"), nato("D", "E2430"))
    game.play("attack E2430 with A spetsnaz", "roll 6")
    assert (game.place("A"), game.trait("spetsnaz")) == ("eliminated", 6)


@pytest.mark.rule("brezhnevs-war", "5.7", "5.5")
def test_the_whole_8th_guards_gain_two_columns_on_turn_1():
    guards = (soviet(id, "E2530", formation="8GA", attack=2) for id in "ABCE")
    assert column(fight(*guards, nato("D", "E2430"), turn=1), "attack E2430 with A B C E") == "4:1"


def surrounded(directions, **start):
    """An attack at 1:1 from these hexes of the ring."""
    ours = [soviet(f"A{it}", RING[it], attack=4) for it in directions]
    game = fight(*ours, nato("D", "E2430", defense=4 * len(ours)), **start)
    return game, "attack E2430 with " + " ".join(it["id"] for it in ours)


@pytest.mark.rule("brezhnevs-war", "13.21")
@pytest.mark.parametrize(
    "directions", [(0, 3), (1, 4), (2, 5), (0, 2, 4), (1, 3, 5), (0, 1, 3), (0, 1, 2, 3)]
)
def test_opposite_alternate_or_four_hexes_are_concentric(directions):
    assert column(*surrounded(directions), 6, 1) == "4:1"


@pytest.mark.rule("brezhnevs-war", "13.21")
@pytest.mark.parametrize("directions", [(0, 1), (0, 2), (0, 1, 2), (5, 0, 1)])
def test_other_patterns_are_not_concentric(directions):
    assert column(*surrounded(directions), 6) == "1:1"


@pytest.mark.rule("brezhnevs-war", "13.21")
def test_the_concentric_shift_is_half_a_die_rounded_down():
    columns = [column(*surrounded((0, 3)), die, 1) for die in range(1, 7)]
    assert columns == ["1:1", "2:1", "2:1", "3:1", "3:1", "4:1"]


@pytest.mark.rule("brezhnevs-war", "13.21", "13.16")
def test_no_attack_on_a_city_is_concentric():
    game, order = surrounded((0, 3), hexes={"E2430": "city"}, phase_order="fight-move")
    assert column(game, order, 6) == "1:2"


@pytest.mark.rule("brezhnevs-war", "13.21", "13.20")
def test_artillery_at_range_does_not_make_an_attack_concentric():
    game = fight(soviet("A", "E2431"), soviet("G", "E2428", type="artillery"), nato("D", "E2430"))
    assert column(game, "attack E2430 with A G", 6) == "3:1"


@pytest.mark.rule("brezhnevs-war", "13.21", "13.18")
def test_a_unit_that_disbands_does_not_make_an_attack_concentric():
    ours = soviet("A", "E2431"), soviet("EG", "E2429", nation="east-germany")
    assert column(fight(*ours, nato("D", "E2430")), "attack E2430 with A EG", 6, 6) == "1:1"


@pytest.mark.rule("brezhnevs-war", "13.28")
@pytest.mark.parametrize(
    ("nations", "defending", "attacking"),
    [("wg wg wg", "3:1", "3:1"), ("wg wg uk", "4:1", "2:1"), ("wg be uk", "4:1", "2:1")],
)
def test_a_mixed_nato_force_suffers_one_column(nations, defending, attacking):
    units = [nato(id, "E2430", nation=it) for id, it in zip("DEF", nations.split(), strict=True)]
    units.append(soviet("A", "E2530", attack=36, defense=6))
    assert column(fight(*units)) == defending
    assert column(fight(*units, side="nato"), "attack E2530 with D E F") == attacking


@pytest.mark.rule("brezhnevs-war", "13.28")
def test_a_mixed_soviet_force_suffers_nothing():
    ours = soviet("A", "E2730"), soviet("EG", "E2730", nation="east-germany")
    units = (*ours, nato("D", "E2630", attack=16))
    assert column(fight(*units), "attack E2630 with A EG", 1) == "3:1"
    assert column(fight(*units, side="nato"), "attack E2730 with D", 1) == "2:1"


@pytest.mark.rule("brezhnevs-war", "13.7", "13.12", "13.15", "5.6")
def test_the_river_attack_example_gives_the_odds_in_its_comment():
    odds = Game.new(EXAMPLE, dice="table").odds("attack E2430 with 39GMR 79GT")
    assert odds.outcomes == {"DE": Fraction(1, 6), "DR": Fraction(1, 2), "EX": Fraction(1, 3)}
    steps = {step.what: step.value for step in odds.steps}
    assert (steps["attack total"], steps["defense total"], steps["column"]) == (13, 4, "3:1")


def test_quoting_odds_changes_nothing():
    game = duel(28)
    before = len(game.game.events), game.game.board.state_hash
    assert chances(game, "attack E2430 with A spetsnaz") == {"DE": "1"}
    assert (len(game.game.events), game.game.board.state_hash) == before


@pytest.mark.rule("brezhnevs-war", "13.21")
def test_quoted_odds_weigh_the_concentric_die():
    # One sixth each of 1:1 and 4:1, and one third each of 2:1 and 3:1.
    assert chances(*surrounded((0, 3))) == {"DE": "1/6", "DR": "13/36", "EX": "13/36", "AL1": "1/9"}


@pytest.mark.rule("brezhnevs-war", "13.18")
def test_quoted_odds_weigh_the_loyalty_die():
    ours = soviet("A", "E2530"), soviet("EG", "E2530", nation="east-germany")
    game = fight(*ours, nato("D", "E2430"))
    # Five sixths of 3:1 and one sixth of 1:1.
    expected = {"DE": "5/36", "DR": "17/36", "EX": "1/3", "AL1": "1/18"}
    assert chances(game, "attack E2430 with A EG") == expected
    assert chances(game, "attack E2430 with EG")["disbanded"] == "1/6"


@pytest.mark.rule("brezhnevs-war", "13.16")
def test_quoted_odds_show_a_citys_dr_as_bb():
    assert chances(duel(20, hexes={"E2430": "city"})) == {"DE": "1/6", "BB": "1/2", "EX": "1/3"}


@pytest.mark.rule("brezhnevs-war", "13.20")
def test_quoted_odds_show_a_bombardments_dr_and_al1_as_no_effect():
    game = fight(soviet("A", "E2630", type="artillery", attack=8), nato("D", "E2430"))
    assert chances(game) == {"DE": "1/6", "NE": "1/3", "EX": "1/2"}


@pytest.mark.parametrize("seed", range(40))
def test_bulk_odds_equal_the_quoted_odds(seed):
    rng = Random(seed)
    hexes = rng.sample(RING, rng.randint(1, 3))
    ours = [soviet(f"A{n}", hex, attack=rng.randint(1, 14)) for n, hex in enumerate(hexes)]
    game = fight(
        *ours,
        nato("D", "E2430", defense=rng.choice((0, 1, 2, 3, 5, 8, 13, 21))),
        hexes={"E2430": rng.choice(("clear", "rough", "mountain", "heath", "city"))},
        hexsides=[("E2430", hex, "river") for hex in rng.sample(RING, 2)],
        markers=[(rng.choice(("E2430", "E1030")), "airpower", rng.choice(("soviet", "nato")))],
        options={"odds-cap": rng.choice(("open", "clamped"))},
        phase_order=rng.choice(("move-fight", "fight-move")),
        turn=rng.choice((1, 4)),
    ).game
    ids, table = tuple(it["id"] for it in ours), game.table
    quoted = dict(game.odds(f"attack E2430 with {' '.join(ids)}").outcomes)
    quoted["DR"] = quoted.get("DR", 0) + quoted.get("BB", 0)
    [bulk] = prospects(table, [Battle(table.phasing, "E2430", ids, (), ("D",), ())])
    assert list(bulk) == pytest.approx([float(quoted.get(it, 0)) for it in RESULTS])
