"""Chapter 8."""

import pytest
from support.brezhnev import nato, position, soviet

from hexledger.projections.views import seen_by


def stack(hex, divisions, smaller=0):
    sizes = ["division"] * divisions + ["brigade", "regiment"] * smaller
    return [soviet(f"S{n}", hex, size=size) for n, size in enumerate(sizes[: divisions + smaller])]


def breaches(game):
    return [it.outcome for it in game.rulings("breach")]


@pytest.mark.rule("brezhnevs-war", "8.1", "12.3")
@pytest.mark.parametrize("path", ["E2431", "E2431 E2432"])
def test_no_unit_enters_an_enemy_hex(path):
    game = position(soviet("A", "E2430"), nato("N", "E2431"))
    assert game.refuses(f"move A to {path}") == "12.3"


@pytest.mark.rule("brezhnevs-war", "8.1")
def test_no_unit_drops_on_an_enemy_hex():
    airborne = soviet("P", "airborne", type="paratroop", formation="gaa")
    game = position(airborne, nato("N", "E2431"), air_superiority="soviet")
    assert game.refuses("drop at E2431") == "8.1"


@pytest.mark.rule("brezhnevs-war", "8.3")
@pytest.mark.parametrize(
    ("divisions", "smaller", "size", "fits"),
    [
        (3, 0, "division", True),
        (4, 0, "division", False),
        (4, 0, "brigade", False),
        (3, 1, "regiment", True),
        (3, 1, "division", False),
        (0, 7, "brigade", True),
        (0, 8, "regiment", False),
    ],
)
def test_four_divisions_stack_and_smaller_units_count_half(divisions, smaller, size, fits):
    game = position(soviet("A", "E2430", size=size), *stack("E2431", divisions, smaller))
    if fits:
        assert game.play("move A to E2431").place("A") == "E2431"
    else:
        assert game.refuses("move A to E2431") == "8.3"


@pytest.mark.rule("brezhnevs-war", "8.2")
def test_a_full_hex_blocks_the_way_through_but_not_the_way_round():
    game = position(soviet("A", "E2430"), *stack("E2431", 4))
    assert game.refuses("move A to E2431 E2432") == "8.3"
    assert game.play("move A to E2432").trait("spent", "A") == 3


@pytest.mark.rule("brezhnevs-war", "8.2", "12.19")
def test_a_flight_may_cross_a_full_hex_but_not_land_there():
    game = position(soviet("H", "E2430", type="heliborne"), *stack("E2431", 4))
    assert game.refuses("fly H to E2431") == "8.3"
    assert game.play("fly H to E2431 E2432").place("H") == "E2432"


@pytest.mark.rule("brezhnevs-war", "8.2")
def test_the_owner_eliminates_just_the_excess_when_the_phase_ends():
    game = position(soviet("A", "E2430"), *stack("E2431", 4))
    game.play("move A to E2431", stands=True).play("end")
    assert breaches(game) == ["8.3"]
    assert game.asked == ("soviet", "overstack", "E2431")
    assert game.refuses("pass") == game.refuses("eliminate S0 S1") == "8.2"
    game.play("eliminate S2")
    assert (game.place("S2"), game.place("A")) == ("eliminated", "E2431")
    assert game.trait("phase") == "combat"


@pytest.mark.rule("brezhnevs-war", "8.2")
def test_the_other_sides_excess_goes_too_until_the_hex_complies():
    game = position(*(nato(f"N{n}", "E2030") for n in range(6))).play("end", "eliminate N0")
    assert game.asked == ("nato", "overstack", "E2030")
    assert game.play("eliminate N5").trait("phase") == "combat"


@pytest.mark.rule("brezhnevs-war", "8.4", "8.5", "8.6")
@pytest.mark.parametrize(
    "marker",
    [
        ("control", "soviet"),
        ("airpower", "soviet"),
        ("airpower", "nato"),
        ("aerial_supply", "soviet"),
    ],
)
def test_markers_take_no_room(marker):
    jammed = [unit | {"ewp": 2} for unit in stack("E2431", 3)]
    game = position(soviet("A", "E2430"), *jammed, markers=[("E2431", *marker)])
    game.play("move A to E2431", "end")
    assert (game.place("A"), game.trait("phase")) == ("E2431", "combat")


@pytest.mark.rule("brezhnevs-war", "8.7")
@pytest.mark.parametrize("side", ["soviet", "nato"])
def test_either_player_sees_every_stack(side):
    game = position(*stack("E2431", 3), nato("N", "E2030"), nato("M", "E2030"))
    events = game.play("move S1 to E2432").game.events
    assert list(seen_by(side, events))[1:] == events[1:]


@pytest.mark.rule("brezhnevs-war", "8.8")
def test_the_order_of_a_pile_changes_nothing():
    pile = [nato("N", "E2431", defense=1), nato("M", "E2431", defense=5)]
    for units in (pile, pile[::-1]):
        game = position(soviet("A", "E2430", attack=12), *units, phase="combat")
        assert game.play("attack E2431 with A", "roll 3").step("combat", "column") == "2:1"


@pytest.mark.rule("brezhnevs-war", "8.9")
@pytest.mark.parametrize(
    ("mover", "host"), [("east-germany", "czechoslovakia"), ("czechoslovakia", "east-germany")]
)
def test_east_germans_and_czechoslovaks_never_share_a_hex(mover, host):
    game = position(soviet("A", "E2430", nation=mover), soviet("B", "E2431", nation=host))
    assert game.refuses("move A to E2431") == game.refuses("move A to E2431 E2432") == "8.9"


@pytest.mark.rule("brezhnevs-war", "8.9")
def test_east_germans_and_czechoslovaks_never_attack_together():
    allies = soviet("A", "E2430", nation="eg"), soviet("B", "E2530", nation="cz")
    game = position(*allies, nato("N", "E2431"), phase="combat")
    assert game.refuses("attack E2431 with A B") == "8.9"


@pytest.mark.rule("brezhnevs-war", "8.9", "12.22")
@pytest.mark.parametrize("nation", ["east-germany", "czechoslovakia"])
@pytest.mark.parametrize("reading", ["starting", "moving"])
def test_russians_move_with_either_ally_at_no_cost(nation, reading):
    units = soviet("A", "E2730", movement=2), soviet("B", "E2730", movement=2, nation=nation)
    game = position(
        *units, hexes={"E2730": {"country": nation}}, options={"multinational-move": reading}
    )
    assert game.play("move A B to E2734").place("B") == "E2734"


@pytest.mark.rule("brezhnevs-war", "8.10", "12.22")
@pytest.mark.parametrize(
    ("reading", "movers", "furthest"),
    [("starting", "A B C", 3), ("starting", "A", 3), ("moving", "A B C", 3), ("moving", "A", 4)],
)
def test_mixing_nations_costs_nato_one_point_however_many(reading, movers, furthest):
    nations = {"A": "west-germany", "B": "uk", "C": "belgium"}
    units = (nato(id, "E2025", movement=2, nation=it) for id, it in nations.items())
    game = position(*units, side="nato", options={"multinational-move": reading})
    assert game.refuses(f"move {movers} to E20{26 + furthest}") == "12.3"
    assert game.play(f"move {movers} to E20{25 + furthest}").trait("spent", "A") == furthest


@pytest.mark.rule("brezhnevs-war", "8.10", "12.22")
@pytest.mark.parametrize(("reading", "rule"), [("starting", "12.22"), ("moving", "8.10")])
def test_the_lost_point_stays_lost_after_a_split(reading, rule):
    units = nato("A", "E2025", movement=2), nato("B", "E2025", nation="uk")
    game = position(*units, side="nato", options={"multinational-move": reading})
    game.play("move A B to E2026")
    assert (rule, "stack of several nations", -1) in game.rulings("move")[-1].steps
    assert game.refuses("move A to E2029") == "12.3"


@pytest.mark.rule("brezhnevs-war", "12.22")
def test_being_joined_by_another_nation_during_the_phase_costs_nothing():
    game = position(nato("A", "E2026", movement=2), nato("B", "E2025", nation="uk"), side="nato")
    assert game.play("move B to E2026", "move A to E2030").place("A") == "E2030"


@pytest.mark.rule("brezhnevs-war", "8.10")
@pytest.mark.parametrize(
    ("nations", "defending", "attacking"),
    [("wg wg wg", "2:1", "3:1"), ("wg wg uk", "3:1", "2:1"), ("wg be uk", "3:1", "2:1")],
)
def test_mixing_nations_costs_nato_one_column_however_many(nations, defending, attacking):
    units = [nato(f"N{n}", "E2431", nation=it) for n, it in enumerate(nations.split())]
    units.append(soviet("A", "E2430", attack=24, defense=6))
    game = position(*units, phase="combat").play("attack E2431 with A", "roll 1")
    assert game.step("combat", "column") == defending
    game = position(*units, phase="combat", side="nato")
    assert game.play("attack E2430 with N0 N1 N2", "roll 1").step("combat", "column") == attacking
