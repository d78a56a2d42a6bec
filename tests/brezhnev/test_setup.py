"""Chapter 3: the set-up, and hex control."""

from collections import Counter

import pytest
from support.brezhnev import nato, position, soviet
from support.positions import Sitting

from hexledger.kernel import Game

GUARDS = [soviet(f"G{n}", "setup", formation="8ga") for n in range(1, 5)]
CZECH_SOUTH = {f"E{c}{r}": {"country": "czechoslovakia"} for c in (27, 28) for r in (33, 34, 35)}


@pytest.fixture(scope="module")
def campaign():
    """Not to be played on: the tests share it."""
    return Sitting(Game.new("brezhnevs-war/campaign", dice="table"))


def setting_up(*units):
    """Column 27 is the border, and Czechoslovakia begins at row 33."""
    return position(*units, hexes=CZECH_SOUTH, turn=1, phase="setup")


def held_in(game, box):
    return [id for id, place in game.game.board.places.items() if place == box]


def tally(game, box, trait):
    return Counter(game.trait(trait, id) for id in held_in(game, box))


@pytest.mark.rule("brezhnevs-war", "3.1")
def test_the_soviet_player_has_the_red_army_and_both_satellites_and_nato_the_rest(campaign):
    nations = {"soviet": set(), "nato": set()}
    for id, piece in campaign.game.board.placed.items():
        nations[piece.side].add(campaign.trait("nation", id))
    assert nations == {
        "soviet": {"ussr", "east-germany", "czechoslovakia"},
        "nato": {"us", "canada", "uk", "france", "netherlands", "belgium", "west-germany"},
    }


@pytest.mark.rule("brezhnevs-war", "3.1")
def test_stacking_applies_during_the_set_up():
    game = setting_up(*(soviet(id, "setup") for id in "ABCDE")).play("place A B C D at E2828")
    assert game.refuses("place E at E2828") == "8.3"


@pytest.mark.rule("brezhnevs-war", "3.2")
def test_nato_is_on_the_map_before_the_soviets_set_up(campaign):
    table = campaign.game.table
    assert campaign.asked[:2] == ("soviet", "setup")
    assert {table.side(id) for id in held_in(campaign, "setup")} == {"soviet"}
    on_map = [id for id, place in table.board.places.items() if place in table.atlas]
    assert {table.side(id) for id in on_map} == {"nato"}
    assert campaign.refuses("place US3A at E2430") == "3.3"


@pytest.mark.rule("brezhnevs-war", "3.2", "2.12")
def test_nato_reinforcements_start_in_two_pools_or_on_the_turn_track(campaign):
    assert set(tally(campaign, "us-pool", "nation")) == {"us", "canada"}
    assert set(tally(campaign, "uk-pool", "nation")) == {"uk"}
    assert set(tally(campaign, "turn-track", "nation")) == {"belgium", "netherlands", "france"}
    assert set(tally(campaign, "turn-track", "arrives")) <= set(range(1, 10))
    assert campaign.place("US82") == "us-pool"
    assert (campaign.trait("arrives", "NL4M"), campaign.trait("arrives", "FR11")) == (2, 2)


@pytest.mark.rule("brezhnevs-war", "3.2", "11.11")
def test_there_are_fifteen_german_territorial_brigades_and_a_dutch_one_in_arnhem(campaign):
    for trait, value in ("nation", "west-germany"), ("type", "territorial"), ("size", "brigade"):
        assert tally(campaign, "territorials", trait) == {value: 15}
    assert campaign.trait("type", "NL1T") == "territorial"
    assert campaign.game.table.atlas.hexes[campaign.place("NL1T")].name == "Arnhem"


@pytest.mark.rule("brezhnevs-war", "3.3", "11.2")
def test_the_soviet_side_starts_with_the_forces_that_the_book_lists(campaign):
    assert tally(campaign, "setup", "formation")["8ga"] == 4
    assert tally(campaign, "airborne", "formation") == {"gaa": 4}
    assert tally(campaign, "airborne", "type") == {"paratroop": 4}
    assert tally(campaign, "artillery-pool", "type") == {"artillery": 7}
    assert campaign.trait("spetsnaz") == 7
    pool = tally(campaign, "soviet-pool", "nation")
    assert set(pool) == {"ussr"}
    assert pool["ussr"] > sum(range(1, 10))


@pytest.mark.rule("brezhnevs-war", "3.3")
def test_eighth_guards_set_up_together_in_one_east_german_border_hex():
    game = setting_up(*GUARDS)
    for hex in "E2828", "E2628", "E2734":
        assert game.refuses(f"place G1 G2 G3 G4 at {hex}") == "3.3"
    game.play("place G1 at E2728")
    assert game.refuses("place G2 at E2729") == "3.3"
    game.play("place G2 G3 G4 at E2728")
    assert held_in(game, "E2728") == ["G1", "G2", "G3", "G4"]


@pytest.mark.rule("brezhnevs-war", "3.3")
@pytest.mark.parametrize(
    ("nation", "allowed", "barred"),
    [
        ("east-germany", "E2832", "E2833 E2728 E2628"),
        ("czechoslovakia", "E2833", "E2832 E2734 E2634"),
        ("ussr", "E2832", "E2728 E2734 E2628"),
        ("ussr", "E2833", "E2028"),
    ],
)
def test_other_units_set_up_off_the_border_and_satellites_at_home(nation, allowed, barred):
    game = setting_up(soviet("A", "setup", nation=nation))
    assert {game.refuses(f"place A at {hex}") for hex in barred.split()} == {"3.3"}
    assert game.play(f"place A at {allowed}").place("A") == allowed
    assert game.rulings("setup")[-1].readings == ("non-border",)


@pytest.mark.rule("brezhnevs-war", "3.3")
def test_one_artillery_division_is_drawn_for_each_of_turns_one_to_seven():
    guns = [soviet(id, "artillery-pool", type="artillery") for id in "ABCDEFG"]
    game = setting_up(soviet("X", "setup"), *guns).play("place X at E2828")
    game.play(*(f"draw {id}" for id in "CAGBFD"))  # The last needs no draw.
    assert [game.trait("arrives", id) for id in "CAGBFDE"] == [1, 2, 3, 4, 5, 6, 7]
    assert (len(held_in(game, "turn-track")), game.trait("phase")) == (7, "air")


@pytest.mark.rule("brezhnevs-war", "3.4")
def test_play_starts_on_turn_one_with_no_markers_out(campaign):
    traits = campaign.game.board.traits
    assert campaign.trait("turn") == 1
    assert not any(traits[marker] for marker in ("airpower", "aerial_supply", "ewp"))


@pytest.mark.rule("brezhnevs-war", "3.4")
def test_the_tracks_start_at_no_ruhr_hexes_and_24_city_hexes():
    game = position(soviet("A", "E4230"), map=[], turn=1, phase="victory")
    assert game.step("victory", "Soviet Ruhr hexes") == 0
    assert game.step("victory", "Soviet city hexes") == 24


@pytest.mark.rule("brezhnevs-war", "3.5")
def test_the_soviets_start_with_east_germany_and_czechoslovakia_and_nato_with_the_rest(campaign):
    land = [hex for hex in campaign.game.table.atlas.hexes.values() if hex.terrain != "sea"]
    eastern = {hex.id for hex in land if hex.country in ("east-germany", "czechoslovakia")}
    for hex in land:
        assert campaign.trait("control", hex.id) == ("soviet" if hex.id in eastern else "nato")


@pytest.mark.rule("brezhnevs-war", "3.5")
def test_a_hex_changes_hands_each_time_the_other_side_enters_it():
    game = position(soviet("A", "E2730"), nato("N", "E2030")).play("move A to E2630 E2530 E2631")
    assert [game.trait("control", hex) for hex in ("E2630", "E2530", "E2631")] == ["soviet"] * 3
    game.play("end", "end", "move-fight", "move N to E2130 E2230 E2330 E2430 E2530")
    assert (game.trait("control", "E2530"), game.trait("control", "E2630")) == ("nato", "soviet")


@pytest.mark.rule("brezhnevs-war", "3.5")
def test_a_flight_takes_only_the_hex_where_it_lands():
    game = position(soviet("H", "E2730", type="heliborne")).play("fly H to E2630 E2530")
    assert (game.trait("control", "E2630"), game.trait("control", "E2530")) == ("nato", "soviet")


@pytest.mark.rule("brezhnevs-war", "3.6")
def test_a_zone_of_control_takes_no_hex():
    game = position(soviet("A", "E2730"), hexes={"E2530": "city"}).play("move A to E2630")
    game.play("end", "end", "move-fight", "end", "end")
    assert {game.trait("control", hex) for hex in ("E2529", "E2530", "E2629", "E2631")} == {"nato"}
    assert game.step("victory", "Soviet city hexes") == 0
