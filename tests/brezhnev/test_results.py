"""What a battle does to the units in it: 13.16, 13.18, 13.20 and 13.23 to 13.25."""

import pytest
from support.brezhnev import nato, position, soviet

TWO_STEPS = {"reduced_attack": 3, "reduced_defense": 2}
BRIGADE = {"size": "brigade"}
ONE_WAY_OUT = dict.fromkeys(("E2429", "E2529", "E2431", "E2329"), "sea")
"""With the attacker in E2530, only E2330 is left to E2430."""


def fight(*units, **start):
    return position(*units, phase="combat", **start)


def fates(game, ids):
    def fate(id):
        if game.place(id) == "eliminated":
            return "dead"
        return "reduced" if game.trait("reduced", id) else "full"

    return " ".join(map(fate, ids))


def two_on_two(attack, **start):
    """A and B, of `attack` each, face D and E, who defend with 4 between them."""
    ours = (soviet(id, "E2530", attack=attack, **TWO_STEPS) for id in "AB")
    theirs = (nato(id, "E2430", defense=2, **TWO_STEPS) for id in "DE")
    return fight(*ours, *theirs, soviet("C", "E2529"), **start).play("attack E2430 with A B")


def driven_back(*others, **start):
    """D and E, in E2430, suffer a DR."""
    theirs = (nato(id, "E2430", defense=2, **TWO_STEPS) for id in "DE")
    game = fight(soviet("A", "E2530"), *theirs, *others, **start)
    return game.play("attack E2430 with A", "roll 1")


@pytest.mark.rule("brezhnevs-war", "13.23", "2.11")
def test_de_takes_one_step_from_each_defender_and_survivors_hold():
    theirs = nato("E", "E2430", **TWO_STEPS), nato("F", "E2430", reduced=True, **TWO_STEPS)
    game = fight(soviet("A", "E2530", attack=20), nato("D", "E2430"), *theirs)
    game.play("attack E2430 with A", "roll 1")
    assert game.step("combat", "defense total") == 10
    assert fates(game, "ADEF") == "full dead reduced dead"
    assert (game.place("E"), game.asked[1]) == ("E2430", "combat")


@pytest.mark.rule("brezhnevs-war", "13.23", "13.24")
def test_ex_costs_each_side_one_step_of_its_own_choosing():
    game = two_on_two(6).play("roll 6")
    assert game.asked[:2] == ("nato", "loss")
    assert game.refuses("lose A") == "13.24"
    assert game.play("lose E").asked[:2] == ("soviet", "loss")
    assert game.refuses("lose C") == "13.24"
    assert fates(game.play("lose B"), "ABDE") == "full reduced full reduced"


@pytest.mark.rule("brezhnevs-war", "13.23", "13.24")
def test_al1_costs_the_attacker_one_step_which_may_be_a_units_last():
    game = fight(
        soviet("A", "E2530", **TWO_STEPS), soviet("B", "E2530"), nato("D", "E2430", defense=12)
    )
    game.play("attack E2430 with A B", "roll 5", "lose B")
    assert fates(game, "ABD") == "full dead full"


@pytest.mark.rule("brezhnevs-war", "13.16")
def test_dr_in_a_city_is_bb_which_costs_each_side_a_step():
    game = two_on_two(10, hexes={"E2430": "city"}).play("roll 2", "lose D", "lose A")
    assert game.rulings("combat")[-1].outcome == "BB"
    assert fates(game, "ABDE") == "reduced full reduced full"
    assert game.place("D") == game.place("E") == "E2430"


@pytest.mark.rule("brezhnevs-war", "13.16")
def test_the_bloodbath_option_costs_every_unit_in_the_battle_a_step_on_bb_only():
    city = {"hexes": {"E2430": "city"}, "options": {"bb-result": "bloodbath"}}
    game = two_on_two(10, **city).play("roll 2")
    assert fates(game, "ABCDE") == "reduced reduced full reduced reduced"
    game = two_on_two(10, **city).play("roll 6", "lose D", "lose A")
    assert fates(game, "ABDE") == "reduced full reduced full"


@pytest.mark.rule("brezhnevs-war", "13.23")
def test_the_owner_retreats_the_whole_stack_one_hex_clear_of_enemy_zones():
    game = driven_back()
    assert game.asked == ("nato", "retreat", "E2430")
    for order in ("retreat to E2431", "retreat to E2230", "retreat to E2430", "stand"):
        assert game.refuses(order) == "13.23"
    assert game.refuses("retreat to E2530") == "8.1"
    game.play("retreat to E2329")
    assert (game.place("D"), game.place("E"), fates(game, "DE")) == ("E2329", "E2329", "full full")


@pytest.mark.rule("brezhnevs-war", "13.23", "13.24")
def test_a_retreat_into_an_enemy_zone_costs_the_stack_one_step():
    game = driven_back(soviet("B", "E2230"), hexes=ONE_WAY_OUT).play("lose E")
    assert (game.place("D"), game.place("E")) == ("E2330", "E2330")
    assert fates(game, "DE") == "full reduced"


@pytest.mark.rule("brezhnevs-war", "13.23", "9.5")
def test_a_friend_cancels_the_zone_for_a_retreat():
    game = driven_back(nato("F", "E2431")).play("retreat to E2431")
    assert (game.place("D"), fates(game, "DEF")) == ("E2431", "full full full")


@pytest.mark.rule("brezhnevs-war", "13.23")
def test_a_stack_that_cannot_retreat_whole_suffers_de_instead():
    friends = [nato(id, "E2330") for id in "FG"]
    assert driven_back(*friends, hexes=ONE_WAY_OUT).place("D") == "E2330"
    game = driven_back(*friends, nato("H", "E2330", **BRIGADE), hexes=ONE_WAY_OUT)
    assert (game.place("D"), fates(game, "DE")) == ("E2430", "reduced reduced")
    assert "no way back" in game.rulings("combat")[-1].text


@pytest.mark.rule("brezhnevs-war", "13.23")
def test_no_retreat_crosses_a_sea_hexside():
    game = driven_back(hexes=ONE_WAY_OUT, hexsides=[("E2430", "E2330", "sea")])
    assert (game.place("D"), fates(game, "DE")) == ("E2430", "reduced reduced")


@pytest.mark.rule("brezhnevs-war", "13.23", "11.11")
def test_a_territorial_dies_on_dr_and_takes_no_room_in_the_retreat():
    territorial = nato("T", "E2430", type="territorial", defense=1, **BRIGADE)
    game = driven_back(territorial, nato("F", "E2330"), nato("G", "E2330"), hexes=ONE_WAY_OUT)
    assert (game.place("D"), fates(game, "DET")) == ("E2330", "full full dead")
    assert "no way back" not in game.rulings("combat")[-1].text


@pytest.mark.rule("brezhnevs-war", "13.25", "9.6")
def test_any_of_the_attackers_may_advance_within_the_stacking_limit():
    ours = (*(soviet(id, "E2530") for id in "ABCE"), soviet("F", "E2529"), soviet("Idle", "E2529"))
    game = fight(*ours, nato("D", "E2430"), nato("N", "E2330"))
    game.play("attack E2430 with A B C E F")
    assert game.refuses("advance Idle") == "13.25"
    assert game.refuses("advance A B C E F") == "8.3"
    game.play("advance A F")
    assert [game.place(id) for id in "ABF"] == ["E2430", "E2530", "E2430"]
    assert game.trait("control", "E2430") == "soviet"


@pytest.mark.rule("brezhnevs-war", "13.25")
def test_an_advance_declined_is_gone():
    game = driven_back().play("retreat to E2330", "pass")
    assert game.refuses("advance A") == "13.25"
    assert game.place("A") == "E2530"


@pytest.mark.rule("brezhnevs-war", "13.25")
def test_the_survivors_of_an_exchange_may_advance():
    game = fight(soviet("A", "E2530", **TWO_STEPS), nato("D", "E2430"))
    assert game.play("attack E2430 with A", "roll 3", "advance A").place("A") == "E2430"


@pytest.mark.rule("brezhnevs-war", "13.25")
def test_defenders_never_advance():
    game = fight(soviet("A", "E2530"), nato("D", "E2430")).play("attack E2430 with A", "roll 6")
    assert (game.place("A"), game.asked[:2]) == ("eliminated", ("soviet", "combat"))


@pytest.mark.rule("brezhnevs-war", "13.20")
@pytest.mark.parametrize(
    ("attack", "terrain", "die", "result", "fate"),
    [
        (8, "clear", 1, "DE", "reduced"),
        (8, "clear", 2, "NE", "full"),
        (8, "clear", 3, "EX", "reduced"),
        (8, "clear", 6, "NE", "full"),
        (16, "city", 2, "BB", "reduced"),
    ],
)
@pytest.mark.parametrize("bb", ["exchange", "bloodbath"])
def test_a_bombardment_moves_nobody_and_never_hurts_the_guns(
    attack, terrain, die, result, fate, bb
):
    units = soviet("G", "E2630", type="artillery", attack=attack), nato("D", "E2430", **TWO_STEPS)
    game = fight(*units, hexes={"E2430": terrain}, options={"bb-result": bb})
    game.play("attack E2430 with G", f"roll {die}")
    assert game.rulings("combat")[-1].outcome == result
    assert (fates(game, "GD"), game.place("D")) == (f"full {fate}", "E2430")
    assert game.asked[1] == "combat"


@pytest.mark.rule("brezhnevs-war", "13.20", "13.24", "13.25")
def test_artillery_at_range_neither_takes_the_loss_nor_advances():
    ours = soviet("A", "E2530", **TWO_STEPS), soviet("G", "E2630", type="artillery")
    game = fight(*ours, nato("D", "E2430")).play("attack E2430 with A G", "roll 6")
    assert fates(game, "AGD") == "reduced full dead"
    assert game.refuses("advance G") == "13.25"


@pytest.mark.rule("brezhnevs-war", "13.18")
@pytest.mark.parametrize("nation", ["east-germany", "czechoslovakia"])
@pytest.mark.parametrize("die", range(1, 7))
def test_a_satellite_disbands_whole_on_a_6_and_adds_nothing(nation, die):
    ours = soviet("A", "E2530"), soviet("S", "E2530", nation=nation, **TWO_STEPS)
    game = fight(*ours, nato("D", "E2430"), hexes={"E2530": {"country": nation}})
    game.play("attack E2430 with A S", f"roll {die}", "roll 1")
    expected = ("dead", 6) if die == 6 else ("full", 12)
    assert (fates(game, "S"), game.step("combat", "attack total")) == expected


@pytest.mark.rule("brezhnevs-war", "13.18")
def test_each_satellite_rolls_and_a_disbanded_one_pays_no_combat_loss():
    ours = (soviet(id, "E2730", nation="east-germany", **TWO_STEPS) for id in "AB")
    game = fight(*ours, nato("D", "E2630"))
    game.play("attack E2630 with A B", "roll 5", "roll 6", "roll 5")
    assert fates(game, "ABD") == "reduced dead full"


@pytest.mark.rule("brezhnevs-war", "13.18")
def test_a_loyal_unit_rolls_again_in_its_next_battle_which_ends_if_it_disbands():
    ours = soviet("A", "E2730", nation="east-germany", attack=8)
    game = fight(ours, nato("D", "E2630"), nato("E", "E2530"))
    game.play(
        "attack E2630 with A", "roll 1", "roll 1", "advance A", "attack E2530 with A", "roll 6"
    )
    assert (fates(game, "AE"), game.asked[1]) == ("dead full", "combat")


@pytest.mark.rule("brezhnevs-war", "13.18", "13.25")
def test_attackers_may_advance_when_the_defenders_disband():
    game = fight(soviet("S", "E2730", nation="east-germany"), nato("A", "E2630"), side="nato")
    game.play("attack E2730 with A", "roll 6", "advance A")
    assert (game.place("S"), game.place("A")) == ("eliminated", "E2730")
