"""Chapter 9. A unit in E2430 has E2429, E2529, E2530, E2431, E2330 and E2329 in its zone."""

import pytest
from support.brezhnev import nato, position, soviet


@pytest.mark.rule("brezhnevs-war", "9.1", "9.3")
@pytest.mark.parametrize(
    ("start", "end", "cost"),
    [
        ("E2428", "E2429", 2),
        ("E2629", "E2529", 2),
        ("E2631", "E2530", 2),
        ("E2432", "E2431", 2),
        ("E2231", "E2330", 2),
        ("E2229", "E2329", 2),
        ("E2429", "E2428", 2),
        ("E2429", "E2529", 3),
        ("E2427", "E2428", 1),
    ],
)
def test_entering_a_zone_costs_a_point_and_so_does_leaving(start, end, cost):
    game = position(soviet("A", start), nato("N", "E2430"))
    assert game.play(f"move A to {end}").trait("spent", "A") == cost


@pytest.mark.rule("brezhnevs-war", "9.1")
@pytest.mark.parametrize(
    "kind",
    [{"type": "territorial", "size": "brigade"}, {"type": "heliborne"}, {"nation": "france"}],
    ids=["static", "heliborne", "out of supply"],
)
def test_every_kind_of_unit_has_a_zone(kind):
    game = position(soviet("A", "E2428"), nato("N", "E2430", **kind))
    assert game.play("move A to E2429").trait("spent", "A") == 2


@pytest.mark.rule("brezhnevs-war", "9.1")
def test_a_zone_goes_where_its_unit_goes():
    game = position(soviet("A", "E2430"), nato("N", "E2427"))
    game.play("move A to E2431", "end", "end", "move-fight", "move N to E2428 E2429 E2430")
    assert game.trait("spent", "N") == 1 + 1 + 2


@pytest.mark.rule("brezhnevs-war", "9.3")
def test_neither_a_friend_nor_a_second_enemy_changes_the_cost():
    enemies = nato("N", "E2430"), nato("M", "E2529")
    game = position(soviet("A", "E2427"), soviet("F", "E2429"), *enemies[:1])
    assert game.play("move A to E2428 E2429 E2428").trait("spent", "A") == 1 + 2 + 2
    game = position(soviet("A", "E2428"), *enemies)
    assert game.play("move A to E2429").trait("spent", "A") == 2


@pytest.mark.rule("brezhnevs-war", "9.2")
@pytest.mark.parametrize(
    ("terrain", "hexside", "cost"),
    [("mountain", "river", 4), ("city", "river", 2), ("clear", "sea", 2)],
)
def test_zones_reach_over_any_terrain_and_water(terrain, hexside, cost):
    game = position(
        soviet("A", "E2428"),
        nato("N", "E2430"),
        hexes={"E2429": terrain, "E2430": terrain},
        hexsides=[("E2429", "E2430", hexside)],
    )
    assert game.play("move A to E2429").trait("spent", "A") == cost


@pytest.mark.rule("brezhnevs-war", "9.5")
@pytest.mark.parametrize("friend", [True, False])
def test_a_friend_cancels_the_zone_for_a_retreat(friend):
    sea = dict.fromkeys(("E2530", "E2431", "E2330", "E2329"), "sea")
    units = [soviet("A", "E2429", attack=12), nato("N", "E2430")] + [nato("F", "E2529")] * friend
    game = position(*units, hexes=sea, phase="combat").play("attack E2430 with A", "roll 3")
    assert game.place("N") == ("E2529" if friend else "eliminated")


@pytest.mark.rule("brezhnevs-war", "9.6")
def test_an_advance_goes_from_zone_to_zone_without_points():
    units = soviet("A", "E2429", attack=28, movement=0), nato("N", "E2430"), nato("M", "E2329")
    game = position(*units, phase="combat").play("attack E2430 with A", "advance A")
    assert game.place("A") == "E2430"


@pytest.mark.rule("brezhnevs-war", "9.7")
def test_only_an_empty_hex_in_an_enemy_zone_is_probed():
    game = position(soviet("A", "E2429"), soviet("F", "E2329"), nato("N", "E2430"), phase="combat")
    for hex in ("E2428", "E2329", "E2430"):
        assert game.refuses(f"probe {hex} with A") == "13.27"
    assert game.play("probe E2529 with A").place("A") == "E2529"


@pytest.mark.rule("brezhnevs-war", "9.8", "12.20")
def test_paratroops_drop_into_a_zone_but_only_as_they_arrive():
    airborne = soviet("P", "airborne", type="paratroop", formation="gaa")
    game = position(airborne, nato("N", "E2430"), air_superiority="soviet")
    assert game.play("drop at E2429").place("P") == "E2429"
    game = position(airborne | {"hex": "E2730"}, air_superiority="soviet")
    assert game.refuses("drop at E2429") == "12.20"
