"""Each part of the game played through once, as a player would."""

from collections import Counter
from random import Random

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    across,
    american,
    bridge,
    german,
    gun,
    helicopter,
    position,
    soviet,
    spent,
    way,
    wear,
)

from hexledger.kernel import Game, Refused


@pytest.mark.rule("fifth-corps", "5.1", "5.11", "5.2", "7.3", "7.33")
def test_a_force_gains_its_fp_when_another_acts_and_shares_it_with_its_host():
    game = position(soviet("A", "2035", friction=3), soviet("B", "2033"))
    game.play("move A to 2034", "move A to 2033")
    assert (spent(game, "A"), wear(game, "A")) == (2, (3, False))
    game.play("move B to 2032")
    assert (wear(game, "A"), wear(game, "B"), spent(game, "B")) == ((2, True), (2, True), 2)
    assert game.refuses("move A to 2032") == "5.2"


@pytest.mark.rule("fifth-corps", "4.0", "9.2", "9.42")
def test_the_turn_goes_on_until_two_passes():
    game = position(soviet("A", "2035"), soviet("B", "2135"), german("D", "2025"), scenario=14)
    game.play("flip A", "end", "pass")
    assert game.refuses("move B to 2134") == "5.2"
    game.play("move A to 2034", "end", "pass")
    assert (game.trait("turn"), wear(game, "A")) == (2, (1, False))


@pytest.mark.rule("fifth-corps", "5.23", "6.21", "6.22", "6.25")
def test_disengaging():
    game = position(
        soviet("A", "2031"), soviet("B", "2131"), german("D", "2030"), german("E", "1832")
    )
    assert game.refuses("move A to 1931") == "5.23"
    game.play("move B to 2230", "roll 4")
    assert (game.place("B"), wear(game, "B")) == ("2131", (1, True))
    game = position(german("A", "2031"), soviet("D", "2030"), soviet("E", "2034"), side=NATO)
    assert spent(game.play("move A to 2032", "roll 3"), "A") == 7
    assert game.refuses("move A to 2033") == "6.25"


@pytest.mark.rule("fifth-corps", "8.32", "8.35")
def test_stacks_attack_whole_and_one_goes_on():
    units = soviet("A", "2031"), soviet("B", "2031"), soviet("C", "2131"), german("D", "2030")
    game = position(*units)
    assert game.refuses("attack 2030 with A hasty") == "8.32"
    assert "attack 2030 with A B prepared" in game.game.question.examples()
    game.play("attack 2030 with A B C prepared", "roll 4", "attack 2030 with C hasty", "roll 1")
    assert (wear(game, "A"), game.refuses("attack 2030 with A B hasty")) == ((1, True), "5.2")


@pytest.mark.rule("fifth-corps", "8.73", "8.75", "8.78", "8.79")
def test_an_overrun_opens_the_way_through():
    game = position(soviet("A", "2031", overrun=8), german("D", "2030"))
    game.play("attack 2030 with A hasty overrun", "roll 2")
    assert game.trait("friction", "D") == 2
    assert game.refuses("attack 2030 with A march overrun") == "8.79"
    assert game.refuses("move A to 2030") == "8.78"
    assert spent(game.play("move A to 2028"), "A") == 5


@pytest.mark.rule("fifth-corps", "10.14", "10.2", "10.32", "10.5", "10.63", "10.43")
def test_every_kind_of_support_in_one_combat():
    pact = soviet("A", "2031"), gun(soviet, "G", "2031"), gun(soviet, "I", "2034")
    nato = german("D", "2030"), gun(german, "N", "2027")
    game = position(*pact, helicopter(soviet, "H", "2038"), *nato, air_superiority=PACT)
    game.play("attack 2030 with A G I H prepared chemicals I air 2", "support N", "roll 2", "stand")
    totals = [game.step("combat", it) for it in ("attack total", "defense total", "final ratio")]
    assert totals == [18, 9, "5-1"]  # The result is 1/2.
    assert [game.trait("friction", id) for id in "AGIHDN"] == [1, 2, 2, 2, 2, 1]
    assert game.trait("air_points") == 6


@pytest.mark.rule("fifth-corps", "19.2", "19.22", "19.11")
def test_jamming_cuts_off_support():
    game = position(soviet("A", "2031"), german("D", "2030"), gun(german, "N", "2027"))
    game.play("attack 2030 with A hasty ew 4", "roll 4", "roll 6")
    assert game.step("combat", "defense total") == 4
    assert game.refuses("attack 2030 with A hasty ew 4") == "19.11"
    assert game.play("attack 2030 with A hasty ew 3", "roll 4").asked == (NATO, "support", "2030")


@pytest.mark.parametrize(("option", "place"), [("yes", "eliminated"), ("no", "2031")])
def test_the_last_fp_kills_or_not(option, place):
    units = soviet("A", "2031", friction=4), german("D", "2030")
    game = position(*units, options={"last-fp-kills": option})
    assert game.play("attack 2030 with A hasty", "roll 6").place("A") == place


@pytest.mark.parametrize(("option", "ratio"), [("capped", "11-1"), ("absorbed", "12-1")])
def test_odds_beyond_the_table_absorb_shifts_or_not(option, ratio):
    units = soviet("A", "2031", attack=14), german("D", "2030", defense=1)
    game = position(*units, hexes={"2030": "flat town"}, options={"ratio-overflow": option})
    assert game.play("attack 2030 with A hasty", "roll 6").step("combat", "final ratio") == ratio


@pytest.mark.parametrize(("option", "cost"), [("yes", 9), ("no", 8)])
def test_leaving_a_zone_on_the_fp_side_costs_extra_or_not(option, cost):
    units = soviet("A", "2029", flipped=True), german("D", "2030", size="company")
    game = position(*units, options={"exit-surcharge": option})
    assert spent(game.play("move A to 2028"), "A") == cost


@pytest.mark.parametrize(("option", "asked"), [("yes", "support"), ("no", "roll")])
def test_a_flipped_gun_supports_or_not(option, asked):
    units = soviet("A", "2031"), german("D", "2030"), gun(german, "N", "2027", flipped=True)
    game = position(*units, options={"flipped-support": option})
    assert game.play("attack 2030 with A hasty").asked[1] == asked


@pytest.mark.parametrize(("attack", "order", "die"), [(2, "hasty", 6), (36, "march", 6)])
def test_a_ruling_on_a_doubtful_cell_says_so(attack, order, die):
    game = position(soviet("A", "2031", attack=attack), german("D", "2030", defense=6))
    ruling = game.play(f"attack 2030 with A {order}", f"roll {die}").rulings("combat")[0]
    assert "crt-slips" in ruling.readings
    assert "doubtful" in ruling.text


@pytest.mark.rule("fifth-corps", "12.2", "12.21", "12.22", "12.23", "12.25")
def test_a_division_marches_in():
    first, second = (soviet(id, "reinforcements", march=n) for n, id in enumerate("AB"))
    others = soviet("C", "reinforcements", column=2), soviet("X", "reinforcements", formation="8GA")
    game = position(first, second, *others, hexsides=across("road", 20) + across("road", 22))
    assert game.refuses("enter A at 2040") == "12.22"
    game.play("assign 39G-1 at 2040")
    assert game.refuses("assign 39G-2 at 2040") == "12.21"
    game.play("assign 39G-2 at 2240", "attach X to 39G-2")
    assert (game.refuses("enter B at 2040"), game.refuses("enter X at 2240")) == ("12.2", "12.25")
    game.play("enter A at 2040 2036")
    assert game.refuses("enter B at 2040 2140") == "12.23"
    assert game.play("enter B at 2040 2034").refuses("end") == "12.13"


@pytest.mark.rule("fifth-corps", "17.0", "17.21", "17.4", "17.5", "21.21")
def test_a_regiment_drops():
    game = position(
        *(soviet(f"{n}/393/103", "airborne", type="paratroop") for n in "12"),
        turn=2,
        hexes={"2030": "broken woods"},
    )
    game.play("drop 1/393/103 at 2030")
    assert (game.refuses("land"), game.refuses("drop 2/393/103 at 2034")) == ("21.21", "17.21")
    game.play("drop 2/393/103 at 2031", "roll 3", "roll 1")
    assert game.refuses("move 2/393/103 to 2038") == "17.4"
    game.play("end")
    assert (wear(game, "1/393/103"), wear(game, "2/393/103")) == ((4, True), (2, True))


@pytest.mark.rule("fifth-corps", "18.1", "18.11", "18.14", "18.2")
def test_a_bridge_is_blown_and_engineers_cross():
    units = soviet("A", "2031"), soviet("E", "2032", type="engineer"), soviet("B", "2033")
    game = position(*units, hexsides=bridge("2030", "2031") + bridge("2230", "2231"), side=NATO)
    game.play("demolish 2030 2031", "roll 5", "demolish 2230 2231", "roll 6")
    assert game.refuses("demolish 2231 2230") == "18.11"
    game.play("pass", "move A to 2030", "move E to 2031", "move B to 2032 2031 2030")
    assert (spent(game, "A"), spent(game, "B")) == (3, 4)


@pytest.mark.rule("fifth-corps", "15.1", "15.2", "15.23")
def test_doctrine_and_surprise():
    game = position(soviet("A", "2030"), hexsides=way("road", "2030", "2131"))
    assert game.refuses("move A to 2031") == "15.1"
    assert game.play("move A to 2131").place("A") == "2131"
    for flag, ratio, then in (("", "5-1", "operations"), ("no-surprise", "4-1", "advance")):
        game = position(german("A", "2031"), soviet("D", "2030", defense=1), side=NATO)
        game.play(f"attack 2030 with A prepared {flag}", "roll 1", "retreat to 2029")
        assert (game.step("combat", "final ratio"), game.asked[1]) == (ratio, then)


@pytest.mark.rule("fifth-corps", "11.0", "11.12", "9.35", "10.31")
def test_a_gun_recovers_only_in_supply():
    moat = [("2030", hex, "river") for hex in ("2029", "2130", "2131", "2031", "1931", "1930")]
    guns = (
        gun(soviet, id, hex, friction=3, flipped=True) for id, hex in (("A", "2030"), ("B", "2034"))
    )
    game = position(*guns, hexsides=moat, turn=2, phase="recovery")
    assert (wear(game, "A"), wear(game, "B")) == ((3, False), (1, False))


@pytest.mark.rule("fifth-corps", "5.43", "20.71", "20.72", "20.73")
def test_an_exit_from_the_fulda_area_scores():
    unit = soviet("A", "1728", attack=10, friction=1)
    game = position(unit, hexsides=across("road", 17), scenario=20, turn=2)
    assert game.refuses("move A to 1725") == "13.2"
    game.play("move A to 1726", "exit A")
    assert (game.place("A"), game.trait("vp_warsaw_pact")) == ("exited", "24")


@pytest.mark.rule("fifth-corps", "21.61", "21.62")
def test_the_americans_are_not_ready():
    units = soviet("A", "2031", attack=6), american("D", "2030", formation="3A", overrun=2)
    game = position(*units, scenario=21, turn=3).play("attack 2030 with A march", "roll 6", "end")
    assert game.step("combat", "final ratio") == "4-1"
    assert game.refuses("move D to 2029") == "21.61"


def test_a_wrong_claim_is_a_breach_and_is_applied():
    game = position(
        soviet("A", "2031", attack=12), german("D", "2030"), hexes={"2030": "flat town"}
    )
    game.play("attack 2030 with A prepared", stands=True, claim="12 v 4, 3-1").play("roll 4")
    assert [it.outcome for it in game.rulings("breach")] == ["8.43"]
    assert game.step("combat", "column that the players used") == 6


@pytest.mark.parametrize(
    ("scenario", "pact", "nato"), [("rhein-main", 17, 17), ("fulda", 42, 46), ("campaign", 80, 73)]
)
def test_the_orders_of_battle_add_up(scenario, pact, nato):
    pieces = Game.new(f"fifth-corps/{scenario}").board.pieces.values()
    assert Counter(it.side for it in pieces) == {PACT: pact, NATO: nato}


def test_any_mistake_either_stands_or_is_refused():
    """Orders with a unit or hex swapped for another never crash the rules."""
    game, rng, stood = Game.new("fifth-corps/fulda", seed=3), Random(3), 0
    while len(game.events) < 2000 and (order := game.suggest(rng.choice(["greedy", "random"]))):
        words, t = order.split(), game.table
        if (word := words[at := rng.randrange(len(words))]) in t.atlas:
            words[at] = rng.choice(t.atlas.within(word, 2))
        elif word in t.units:
            words[at] = rng.choice(sorted(t.units))
        try:
            added = game.play(" ".join(words), stands=True)
        except Refused:
            added = game.play(order)
        stood += any(getattr(it, "kind", "") == "breach" for it in added)
    assert stood > 10
