"""Fulda Gap 11.4 and 29.9: helicopters that are based on the map, and attacks on them there."""

import pytest
from support.css import COLUMN, GUN, HERO, TANK, chit, fulda, nato, soviet

GUNSHIP = {"type": "helicopter", "color": "yellow", "armor": "hard", "range": 3, "air_defense": 9}
BASE = [("10.10", "helicopter_base", "nato")]
FALLOUT = ("10.11", "fallout")


def helo_strike(*pieces, **how):
    game = fulda(nato("A", "05.05"), *pieces, markers=BASE, phase="draw", **how)
    return game.play("draw air", "roll 5", "roll 5", "roll 0", "roll 5", "fly helo-strike")


@pytest.mark.rule("fulda-gap", "11.4", "29.9")
def test_a_corps_helicopter_spends_a_helo_strike_on_changing_base():
    game = helo_strike(nato("H", "corps-helicopters", **GUNSHIP))
    assert game.refuses("rebase H at 10.11") == "11.4"
    game.play("rebase H at 10.10")
    assert (game.place("H"), game.place("air")) == ("10.10", "played")
    based = nato("H", "10.10", corps_helicopter="yes", **GUNSHIP)
    assert fulda(nato("A", "05.05"), based).refuses("sortie H to 10.12") == "29.9"
    assert helo_strike(based).play("sortie H to 10.12", "pass").place("H") == "10.10"
    assert helo_strike(based).play("rebase H").place("H") == "corps-helicopters"


@pytest.mark.rule("fulda-gap", "13.2")
def test_the_corps_spots_for_the_hellfires_of_its_helicopter():
    game = helo_strike(
        nato("H", "corps-helicopters", formation="V-Corps", missile="hellfire", **GUNSHIP),
        nato("Eyes", "14.08", division="3AD", formation="V-Corps"),
        soviet("T", "15.10", **TANK),
    )
    assert game.play("sortie H to 04.10", "launch H at T", "roll 4").place("T") == "eliminated"


@pytest.mark.rule("fulda-gap", "29.9")
@pytest.mark.parametrize(("die", "place", "points"), [(3, "10.10", 0), (4, "eliminated", 1)])
def test_a_helicopter_at_its_base_is_a_hard_target(die, place, points):
    tanks = soviet("T", "10.15", **TANK), soviet("Far", "10.04", **TANK)
    game = fulda(*tanks, nato("H", "10.10", defense=-1, **GUNSHIP), markers=BASE)
    assert game.refuses("rake Far at 10.10 target H") == "7.2"
    game.play("rake T at 10.10 target H", f"roll {die}")
    assert game.step("fire", "fire value") == 6 - 1
    assert (game.place("H"), game.trait("vp_soviet")) == (place, points)


@pytest.mark.rule("fulda-gap", "27.2")
@pytest.mark.parametrize(("die", "place"), [(3, "10.10"), (4, "eliminated")])
def test_a_blast_catches_a_helicopter_at_its_base(die, place):
    pieces = soviet("G", "10.04", nuclear_shells="yes", **GUN), nato("H", "10.10", **GUNSHIP)
    game = fulda(*pieces, markers=BASE, phase="draw").play("draw politics", "roll 6")
    assert game.play("nuke 10.10 by G", f"roll {die}").place("H") == place


@pytest.mark.rule("fulda-gap", "15.1")
def test_a_zero_against_a_helicopter_spares_the_hero_below():
    below = nato("A", "10.10", **COLUMN), nato("Hero", "10.10", **HERO)
    game = fulda(*below, nato("H", "10.09", **GUNSHIP), soviet("S", "10.12"))
    game.play("sortie H to 10.10", "pass", "flak S", "roll 0")
    assert (game.rulings("helicopter")[-1].outcome, game.place("Hero")) == ("aborted", "10.10")


@pytest.mark.rule("fulda-gap", "13.2", "29.9")
@pytest.mark.parametrize(("die", "place"), [(3, "10.10"), (4, "eliminated")])
def test_a_missile_can_be_launched_at_a_helicopter_at_its_base(die, place):
    pieces = soviet("S", "10.14", missile="tow"), nato("H", "10.10", defense=-2, **GUNSHIP)
    game = fulda(*pieces, nato("J", "off-board", **GUNSHIP), soviet("K", "10.12", **GUNSHIP))
    assert game.refuses("launch S at J") == game.refuses("launch S at K") == "13.2"
    assert game.game.question.form("launch").example() == "launch S at H"
    game.play("launch S at H", f"roll {die}")
    assert (game.step("missile", "fire value"), game.place("H")) == (7 - 1, place)


@pytest.mark.rule("fulda-gap", "29.9")
@pytest.mark.parametrize("order", ["rake K at 10.10 target H", "launch K at H"])
def test_one_helicopter_can_attack_another_at_its_base(order):
    raider = soviet("K", "10.14", **GUNSHIP | {"color": "blue", "missile": "tow"})
    game = fulda(soviet("S", "15.15"), raider, nato("H", "10.10", **GUNSHIP))
    game.play("sortie K to 10.12", order, "roll 4")
    assert (game.place("H"), game.place("K")) == ("eliminated", "10.14")


@pytest.mark.rule("fulda-gap", "29.4", "29.6.1", "29.9")
def test_a_helicopter_that_is_bombed_at_its_base_misses_its_helo_strike():
    bomber = {"type": "aircraft", "model": "Su-25", "air_ground": 7, "air_defense": 9}
    based = nato("H", "10.10", corps_helicopter="yes", defense=-2, **GUNSHIP)
    game = fulda(based, soviet("Su", "aircraft", **bomber), phase="draw")
    game.play("draw air", "roll 5", "roll 5", "roll 4", "roll 5")
    game.play("fly Su-25-strike", "fly helo-strike", "mission ground-support")
    assert game.refuses("bomb at 10.10") == "29.6.1"
    game.play("bomb at 10.10 target H", "roll 5", "roll 4")
    assert game.step("air strike", "fire value") == 7 - 1
    assert (game.place("H"), game.place("air")) == ("eliminated", "played")


@pytest.mark.rule("fulda-gap", "11.4")
def test_a_base_is_lost_at_once_with_an_engineer_that_overstacking_eliminates():
    crowd = (nato(id, "10.10", dg=4) for id in "AB")
    pieces = nato("C", "10.11", **COLUMN), nato("E", "10.10", type="engineer"), *crowd
    game = fulda(*pieces, nato("H", "10.10", **GUNSHIP), markers=[("10.10", "helipad", "E")])
    assert game.play("move C to 10.10", "end", "lose E").place("H") == "eliminated"


@pytest.mark.rule("fulda-gap", "8.3.6", "29.9")
def test_fire_at_a_helicopter_at_its_base_may_be_concentrated():
    game = fulda(soviet("T", "10.15", **TANK), nato("H", "10.10", **GUNSHIP))
    assert game.fire_value("rake T at 10.10 target H concentrated") == 6 + 1


@pytest.mark.rule("fulda-gap", "20.1")
def test_a_helicopter_at_its_base_can_run_low_on_ammunition():
    pieces = nato("A", "05.05"), nato("H", "10.10", **GUNSHIP), soviet("S", "10.12", fire="")
    game = fulda(*pieces, chit("nato", "nato", "cup"), phase="draw")
    game.play("draw event", "roll 0", "roll 4", "starve H", "pass", "draw nato")
    assert game.play("sortie H to 10.11").fire_value("fire H at 10.12") == 4 - 1


@pytest.mark.rule("fulda-gap", "27.4")
def test_a_helicopter_that_flies_by_gas_is_under_protection_until_it_next_activates():
    def flown(hex, **state):
        pieces = nato("A", "05.05"), nato("H", "10.10", **GUNSHIP, **state)
        game = fulda(*pieces, markers=[("10.13", "chemical", "persistent")])
        return game.play(f"sortie H to {hex}").trait("nbc_protect", "H")

    assert flown("10.12 10.11")
    assert not flown("10.11")
    assert not flown("10.11", nbc_protect="yes")


@pytest.mark.rule("fulda-gap", "27.2", "27.3", "27.4")
def test_a_helicopter_at_a_contaminated_base_is_put_under_protection():
    pieces = soviet("G", "10.04", nuclear_shells="yes", **GUN), nato("H", "10.10", **GUNSHIP)
    game = fulda(*pieces, phase="draw").play("draw politics", "roll 6", "nuke 10.10 by G", "roll 9")
    assert game.trait("nbc_protect", "H")
    assert fulda(*pieces, chemicals_released=True).play("gas G at 10.09").trait("nbc_protect", "H")
    game = fulda(nato("H", "off-board", **GUNSHIP), nato("A", "05.05"), markers=[*BASE, FALLOUT])
    assert game.play("rebase H at 10.10").trait("nbc_protect", "H")


@pytest.mark.rule("fulda-gap", "8.7.1")
def test_a_helicopter_cannot_be_based_in_a_burning_hex():
    pieces = nato("A", "05.05"), nato("H", "off-board", **GUNSHIP)
    game = fulda(*pieces, markers=[*BASE, ("10.10", "on_fire")])
    assert game.refuses("rebase H at 10.10") == "8.7.1"


@pytest.mark.rule("fulda-gap", "18.0")
def test_aircraft_and_helicopters_arrive_in_their_boxes():
    game = fulda(
        nato("A", "05.05"),
        nato("Jet", "arriving", type="aircraft", arrives=1),
        nato("Own", "arriving", arrives=1, **GUNSHIP),
        nato("Corps", "arriving", arrives=1, corps_helicopter="yes", **GUNSHIP),
        nato("Late", "arriving", arrives=2, **GUNSHIP),
        phase="purchase",
    ).play("roll 9")
    places = [game.place(it) for it in ("Jet", "Own", "Corps", "Late")]
    assert places == ["aircraft", "off-board", "corps-helicopters", "arriving"]
