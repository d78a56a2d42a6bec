"""Fulda Gap 29.9 and 11.4. The map runs from column 04 to 16."""

import pytest
from support.css import COLUMN, LEADER, TANK, division, fulda, nato, soviet

from hexledger.kernel.rules import UnusableInput

GUNSHIP = {"type": "helicopter", "kind": "other", "color": "yellow", "armor": "hard", "range": 3}


def helicopter(place="off-board", side=nato, **values):
    return side("H", place, **GUNSHIP | {"air_defense": 9, "defense": -1} | values)


def rear(**values):
    return nato("A", "05.05", **values)


@pytest.mark.rule("fulda-gap", "19.0", "29.9")
def test_a_helicopter_on_the_display_flies_from_its_edge_on_the_division_chit():
    pieces = rear(formation="1Bde"), helicopter(), soviet("S", "12.10", range=1)
    assert fulda(*pieces, active="1Bde").refuses("sortie H to 09.10") == "29.9"
    game = fulda(*pieces).play("sortie H to 09.10")
    moves = [it for it in game.game.events if getattr(it, "before", "") == "off-board"]
    assert moves[0].after.startswith("04.")
    game.play("fire H at 12.10", "roll 0")
    assert (game.trait("suppressed", "S"), game.place("H")) == (True, "off-board")
    assert game.refuses("sortie H to 09.10") == "5.1.2"


@pytest.mark.rule("fulda-gap", "29.9")
def test_a_soviet_helicopter_enters_from_the_east():
    game = fulda(soviet("S", "15.05"), helicopter(side=soviet, air_defense=2))
    assert game.play("sortie H to 10.10").place("H").startswith("16.")


@pytest.mark.rule("fulda-gap", "29.9")
def test_a_based_helicopter_flies_on_any_chit_of_its_division_and_meets_one_sam():
    pieces = rear(formation="1Bde"), helicopter("06.10", air_defense=2)
    game = fulda(*pieces, active="1Bde").play("sortie H to 12.10", "roll 2", "pass")
    assert [it.outcome for it in game.rulings("sam")] == ["unharmed"]
    assert game.place("H") == "06.10"
    game = fulda(*pieces).play("sortie H to 12.10", "roll 1")
    assert game.rulings("helicopter")[-1].outcome == "aborted"
    game = fulda(*pieces, active="nato-command", divisions=[division("nato", direct_commands=1)])
    assert game.play("sortie H to 12.10").trait("direct_commands", "nato:nato") == 0


@pytest.mark.rule("fulda-gap", "24.2", "29.8", "29.9")
@pytest.mark.parametrize(("die", "place"), [(4, "eliminated"), (3, "06.10"), (6, "06.10")])
def test_ground_fire_aborts_on_r_and_eliminates_on_e(die, place):
    pieces = rear(), helicopter("06.10"), soviet("T", "10.12", **TANK | {"range": 2})
    game = fulda(*pieces, hexes={"10.10": "village"})
    game.play("sortie H to 07.10 08.09 09.10 10.09 10.10 10.09", "flak T", f"roll {die}")
    game.play(*["pass"] * (die == 6))
    assert game.step("opportunity fire", "fire value") == 5
    assert game.place("H") == place
    if die == 4:
        game.play("roll 1", "roll 2")
        assert (game.place("nato-pilot-1"), game.trait("vp_soviet")) == ("10.08", 1)
    else:
        assert game.rulings("helicopter")[-1].outcome == ("aborted" if die == 3 else "home")


@pytest.mark.rule("fulda-gap", "29.9")
def test_a_helicopter_that_fires_is_seen_past_blocking_terrain():
    enemy = soviet("S", "10.08", range=1), soviet("T", "10.13", **TANK | {"range": 3})

    def hovering():
        game = fulda(rear(), helicopter("09.10"), *enemy, hexes={"10.11": "woods"})
        return game.play("sortie H to 10.10")

    assert hovering().play("pass").asked[1] == "activation"
    assert hovering().play("fire H at 10.08", "roll 9").asked == ("soviet", "flak", "H")


@pytest.mark.rule("fulda-gap", "13.2", "29.9")
def test_a_hit_on_a_helicopter_suppresses_its_wire_guided_missile():
    def launched(missile):
        game = fulda(rear(), helicopter("10.07", missile=missile), soviet("T", "10.13", **TANK))
        return game.play("sortie H to 10.08", "launch H at T")

    game = launched("tow").play("pass", "flak T", "roll 0", "roll 0")
    assert (game.rulings("missile")[-1].outcome, game.place("H")) == ("suppressed", "10.07")
    assert launched("hellfire").play("roll 4").place("T") == "eliminated"
    game = launched("hellfire").play("roll 9", "hold")
    assert (game.trait("atgm_out", "H"), game.place("H")) == (True, "10.07")


@pytest.mark.rule("fulda-gap", "29.4", "29.9")
def test_corps_helicopters_all_fly_in_a_helo_strike_and_at_no_other_time():
    corps = [helicopter("corps-helicopters") | {"id": id} for id in ("H", "J")]
    assert fulda(rear(), *corps).refuses("sortie H to 09.10") == "29.9"
    game = fulda(rear(), *corps, phase="draw").play("draw air", "roll 5", "roll 5", "roll 0")
    game.play("roll 5", "fly helo-strike", "sortie J to 09.10", "pass")
    assert game.refuses("sortie J to 09.10") == "29.9"
    game.play("sortie H to 09.10")
    assert len(game.rulings("sam")) == 2


@pytest.mark.rule("fulda-gap", "11.4")
def test_a_helicopter_is_lost_when_the_enemy_enters_its_base():
    pieces = soviet("S", "10.10", **COLUMN), rear(), helicopter("10.11")
    game = fulda(*pieces, markers=[("10.11", "helicopter_base", "nato")])
    assert game.play("move S to 10.11 10.12").place("H") == "eliminated"


@pytest.mark.rule("fulda-gap", "11.4")
def test_an_engineer_makes_a_base_in_a_town_and_it_goes_when_he_does():
    engineers = nato("E", "10.10", type="engineer"), nato("F", "12.12", type="engineer")
    game = fulda(*engineers, helicopter(), hexes={"10.10": "town"})
    assert game.refuses("helipad F") == game.refuses("rebase H at 10.10") == "11.4"
    game.play("helipad E", "rebase H at 10.10")
    assert game.place("H") == "10.10"
    assert game.refuses("sortie H to 10.12") == "5.2"
    game = fulda(engineers[0], helicopter("10.10"), markers=[("10.10", "helipad", "E")])
    assert game.play("column E", "move E to 10.11").place("H") == "eliminated"


@pytest.mark.rule("fulda-gap", "8.5", "29.9")
@pytest.mark.parametrize(
    ("mode", "to", "fired_on"),
    [("deployed", "10.09", False), ("deployed", "11.11", True), ("column", "10.09", True)],
)
def test_a_deployed_unit_screens_a_helicopter_unless_it_stays_in_the_zone(mode, to, fired_on):
    game = fulda(nato("A", "10.10", mode=mode), helicopter("10.10"), soviet("S", "10.12"))
    assert (game.play(f"sortie H to {to}").asked[1] == "flak") == fired_on


@pytest.mark.rule("fulda-gap", "14.0", "29.9")
def test_only_its_own_leader_adds_to_fire_at_a_helicopter():
    leaders = (soviet(it, "10.11", formation=it[1:], **LEADER | {"fire": 1}) for it in ("L1", "L2"))
    game = fulda(rear(), helicopter("10.10"), soviet("S", "10.11", formation="1"), *leaders)
    assert game.play("sortie H to 10.09").refuses("flak S with L2") == "14.0"
    assert game.play("flak S with L1", "roll 9").step("opportunity fire", "fire value") == 4 + 1 - 1


@pytest.mark.rule("fulda-gap", "29.9")
@pytest.mark.parametrize("place", ["off-board", "06.10"])
def test_a_helicopter_does_not_fly_on_another_divisions_chit(place):
    game = fulda(rear(division="3AD"), helicopter(place, division="8ID"))
    assert game.refuses("sortie H to 09.10") == "29.9"


@pytest.mark.rule("fulda-gap", "18.0", "29.9")
@pytest.mark.parametrize(("to", "place"), [("10.10", "10.09"), ("10.10 10.11 10.10", "eliminated")])
def test_a_helicopter_is_lost_within_four_hexes_of_an_enemy_reinforcement_hex(to, place):
    game = fulda(rear(), helicopter("10.09"), markers=[("10.15", "entry", "soviet")])
    assert game.play(f"sortie H to {to}", *["pass"] * (place != "eliminated")).place("H") == place


@pytest.mark.rule("fulda-gap", "5.1.2", "29.9")
def test_a_second_sortie_needs_command_and_a_direct_command():
    def flown(*more):
        funded = [division("nato", direct_commands=1)]
        game = fulda(rear(), helicopter("10.10"), *more, divisions=funded)
        return game.play("sortie H to 10.11", "pass")

    assert flown().refuses("sortie H to 10.11") == "5.1.2"
    game = flown(nato("L", "10.09", **LEADER)).play("sortie H to 10.11")
    assert game.trait("direct_commands", "nato:nato") == 0


@pytest.mark.parametrize(
    ("piece", "markers", "error"),
    [
        (helicopter() | {"side": "neutral"}, [], "H is of type helicopter, and must belong"),
        (helicopter("routed"), [], "a hex, off-board, corps-helicopters, arriving or eliminated"),
        (helicopter("arriving", enters="10.10"), [], "leave its `enters` empty"),
        (helicopter("10.10", type="aircraft"), [], "must be aircraft, arriving or eliminated"),
        (helicopter("10.10"), [("10.10", "helipad", "A")], "names 'A', which is not a unit there"),
    ],
)
def test_a_position_that_misplaces_what_flies_is_refused(piece, markers, error):
    with pytest.raises(UnusableInput, match=error):
        fulda(rear(), piece, markers=markers)


@pytest.mark.rule("fulda-gap", "8.6.2", "29.9")
def test_a_helicopter_lays_smoke_as_its_attack_and_stays_hidden():
    pieces = rear(), helicopter("09.10"), soviet("T", "10.13", **TANK | {"range": 3})
    game = fulda(*pieces, hexes={"10.11": "woods"}, markers=[("11.10", "barrage", "light")])
    game.play("sortie H to 10.10")
    assert game.refuses("smoke H at 10.08") == game.refuses("smoke H at 11.10") == "8.6.2"
    assert game.play("smoke H at 10.09").trait("barrage", "10.09") == "smoke"
    assert (game.asked[1], game.place("H")) == ("activation", "09.10")


@pytest.mark.rule("fulda-gap", "27.3", "28.0", "29.9")
def test_a_soviet_helicopter_lays_gas_once_it_is_released():
    def hovering(**start):
        pieces = soviet("S", "15.05"), helicopter("10.06", soviet), nato("A", "10.10", range=1)
        return fulda(*pieces, **start).play("sortie H to 10.07")

    assert hovering().refuses("gas H at 10.10") == "28.0"
    game = hovering(chemicals_released=True)
    assert game.refuses("gas H at 10.11") == "7.2"
    game.play("gas H at 10.10 persistent", "roll 9")
    assert (game.trait("chemical", "10.10"), game.trait("pinned", "A")) == ("persistent", True)
    assert (game.trait("vp_nato"), game.place("H"), game.trait("actions", "H")) == (8, "10.06", 1)
