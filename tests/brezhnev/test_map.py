"""Chapter 1: the joined sheets, their edges, and who is on which side."""

import pytest
from support.brezhnev import nato, position, soviet

from hexledger.events.errors import UnusableInput
from hexledger.kernel import Game


@pytest.fixture(scope="module")
def campaign():
    return Game.new("brezhnevs-war/campaign", dice="table").table


def column(sheet, number, first, last):
    return {f"{sheet}{number:02}{row:02}" for row in range(first, last + 1)}


@pytest.mark.rule("brezhnevs-war", "1.3")
@pytest.mark.parametrize(
    "names",
    [
        "W4200 E1000",
        "W4236 E1036",
        "W4244 E1044 S1801",
        "W2543 S0101",
        "W2644 S0201",
        "E4143 S4901",
        "E4244 S5001",
        "W2542 S0100",
        "E4243 S5000",
    ],
)
def test_a_hex_where_sheets_overlap_is_one_hex_under_each_name(campaign, names):
    first, *others = names.split()
    assert [campaign.atlas.find(name) for name in others] == [first] * len(others)


@pytest.mark.rule("brezhnevs-war", "1.3")
@pytest.mark.parametrize(
    ("hex", "around"),
    [
        ("W4236", "W4135 W4136 W4235 W4237 E1135 E1136"),
        ("W2644", "W2543 W2643 W2743 S0102 S0202 S0302"),
        ("W4244", "W4143 W4243 E1143 S1702 S1802 S1902"),
        ("S1306", "S1305 S1307 S1205 S1206 S1405 S1406"),
    ],
)
def test_the_grid_runs_on_across_the_seams(campaign, hex, around):
    assert set(campaign.atlas.neighbours[hex]) == set(around.split())


@pytest.mark.rule("brezhnevs-war", "1.3", "1.5")
def test_an_order_may_name_a_seam_hex_by_either_sheet():
    game = position(nato("A", "E1136"), map=[], side="nato").play("move A to E1036")
    assert game.place("A") == "W4236"


@pytest.mark.rule("brezhnevs-war", "1.5")
def test_the_prefix_tells_apart_hexes_of_the_same_number():
    game = position(nato("A", "W3826"), nato("B", "E3826"), map=[], side="nato")
    game.play("move A to W3827", "move B to E3827")
    assert (game.place("A"), game.place("B")) == ("W3827", "E3827")
    assert game.game.table.atlas.distance("W3827", "E3827") == 32


@pytest.mark.rule("brezhnevs-war", "1.5")
@pytest.mark.parametrize(
    ("name", "country", "hexes"),
    [
        ("Siegen", "west-germany", {"W3827"}),
        ("Karlsruhe", "west-germany", {"S1306"}),
        ("Zwickau", "east-germany", {"E3639"}),
        ("Frankfurt", "west-germany", {"W4236"}),
        ("Groningen", "netherlands", {"W3603", "W3702", "W3703"}),
    ],
)
def test_the_cities_that_the_book_locates_are_there(campaign, name, country, hexes):
    found = {(h.id, h.terrain, h.country) for h in campaign.atlas.hexes.values() if h.name == name}
    assert found == {(hex, "city", country) for hex in hexes}


@pytest.mark.rule("brezhnevs-war", "1.4")
def test_the_east_edge_runs_from_e4200_to_s5017(campaign):
    edge = column("E", 42, 0, 44) | column("S", 50, 2, 17)
    dry = {hex for hex in edge if campaign.atlas.hexes[hex].terrain != "sea"}
    assert set(campaign.ground.east_edge) == dry


@pytest.mark.rule("brezhnevs-war", "1.4")
def test_the_west_edge_runs_from_w3100_round_the_cut_corner_to_s0122(campaign):
    corner = "W3100 W3101 W3002 W3003 W2903 W2904 W2805 W2806 W2706 W2607 W2608"
    edge = set(corner.split()) | column("W", 25, 8, 43) | column("S", 1, 2, 22)
    dry = {hex for hex in edge if campaign.atlas.hexes[hex].terrain != "sea"}
    assert set(campaign.ground.west_edge) == dry


@pytest.mark.rule("brezhnevs-war", "1.4")
@pytest.mark.parametrize(
    ("last", "beyond"),
    [("W2508", "W2507"), ("W3100", "W3000"), ("S5017", "S5018"), ("S4221", "S4222")],
)
def test_the_map_ends_at_the_corners_that_the_book_gives(campaign, last, beyond):
    assert (campaign.atlas.find(last), campaign.atlas.find(beyond)) == (last, None)


@pytest.mark.rule("brezhnevs-war", "1.4")
def test_units_enter_on_the_edges_of_the_joined_map_and_not_of_a_sheet():
    units = soviet("S", "turn-track", arrives=4), nato("N", "turn-track", arrives=4, nation="nl")
    game = position(*units, map=[], phase="reinforcement")
    assert game.refuses("place S at S4917") == "11.3"
    game.play("place S at S5017")
    assert game.refuses("place N at W3004") == "11.9"
    game.play("place N at W2904")
    assert (game.place("S"), game.place("N")) == ("S5017", "W2904")


@pytest.mark.rule("brezhnevs-war", "1.6")
@pytest.mark.parametrize("nation", ["ussr", "east-germany", "czechoslovakia"])
def test_satellites_are_soviet_units(nation):
    game = position(soviet("A", "E2730", nation=nation)).play("move A to E2630")
    assert game.trait("control", "E2630") == "soviet"
    with pytest.raises(UnusableInput, match=r"1\.6"):
        position(nato("A", "E2030", nation=nation))


@pytest.mark.rule("brezhnevs-war", "1.6")
@pytest.mark.parametrize(
    "nation", ["us", "canada", "uk", "france", "netherlands", "belgium", "west-germany"]
)
def test_every_other_nation_is_nato(nation):
    game = position(nato("A", "E2630", nation=nation), side="nato").play("move A to E2730")
    assert game.trait("control", "E2730") == "nato"
    with pytest.raises(UnusableInput, match=r"1\.6"):
        position(soviet("A", "E2030", nation=nation))
