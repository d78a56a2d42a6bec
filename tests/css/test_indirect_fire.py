"""Both books on guns, barrages, illumination and hexes on fire. A gun fires a black 4."""

import pytest
from support.css import COLUMN, GUN, HQ, WEAPON, chit
from support.css_combat import FG, MO, SIDES, battle, both, status, them, us, value

G, X = us("G", "10.08", **GUN), them("X", "10.12")
OUR_HQ, TWICE = us("HQ", "09.07", **HQ), {"direct_commands": 3}
SHELL, SCREEN = "shell G at 10.12", {"10.09": "woods"}


def shelled(game, *orders):
    return value(game, *orders or [SHELL], kind="indirect fire")


@pytest.mark.rule("fulda-gap", "8.6")
@pytest.mark.rule("montelimar", "8.7")
@both
def test_only_a_deployed_black_value_fires_indirectly(title):
    game = battle(title, G, us("A", "10.07"), us("C", "09.08", **GUN, **COLUMN), X)
    rule = {FG: "8.6", MO: "8.7"}[title]
    assert game.refuses("shell A at 10.12") == game.refuses("shell C at 10.12") == rule
    assert shelled(game) == 4


@pytest.mark.rule("montelimar", "8.7")
def test_a_dual_purpose_gun_has_both_values():
    gun = us("G", "10.10", indirect_fire=3, indirect_range=9)
    assert value(battle(MO, gun, X), "fire G at 10.12") == 4
    assert shelled(battle(MO, gun, X)) == 3


@pytest.mark.rule("fulda-gap", "8.6.1")
@pytest.mark.rule("montelimar", "8.7.1")
@pytest.mark.parametrize(
    ("title", "stripe", "spotter", "legal"),
    [
        (FG, "1", {"formation": "1"}, True),
        (FG, "1", {"formation": "2"}, False),
        (FG, "white", {"formation": "2"}, True),
        (FG, "white", {"division": "other"}, False),
        (MO, "1", {"formation": "2"}, True),
        (MO, "1", {"division": "other"}, False),
    ],
)
def test_who_may_spot(title, stripe, spotter, legal):
    game = battle(title, G | {"formation": stripe}, us("S", "10.10", **spotter), X, hexes=SCREEN)
    assert shelled(game) == 4 if legal else game.refuses(SHELL) in ("8.6.1", "8.7.1")


@pytest.mark.rule("fulda-gap", "8.6.1")
@pytest.mark.rule("montelimar", "8.7.1")
@both
def test_the_target_must_be_in_range(title):
    assert battle(title, G | {"range": 3}, X).refuses(SHELL) in ("8.6.1", "8.7.1")
    assert battle(title, G | {"range": 4}, X).play(SHELL, "roll 3").trait("dg", "X") > 0


@pytest.mark.rule("fulda-gap", "8.6.1", "8.6.2")
@pytest.mark.rule("montelimar", "8.7.1", "8.7.2")
@both
def test_fire_on_friends_leaves_a_barrage_and_no_more(title):
    game = battle(title, G, us("A", "10.12")).play(SHELL, "roll 0")
    assert (game.trait("barrage", "10.12"), status(game, "A")) == ("medium", (0, ""))


@pytest.mark.rule("fulda-gap", "8.6.1")
@pytest.mark.rule("montelimar", "8.7.1", "8.7.4")
@pytest.mark.parametrize(("title", "option"), [(FG, ""), (MO, "barrage"), (MO, "resolve")])
def test_a_hex_of_hard_targets(title, option):
    options = {"mo-indirect-all-hard": option} if option else None
    game = battle(title, G, X | {"armor": "hard"}, options=options).play(SHELL, "roll 0")
    assert game.trait("barrage", "10.12") == "medium"
    assert game.trait("suppressed", "X") == (option == "resolve")
    assert game.step("indirect fire", "fire value") == (0 if option == "resolve" else 4)


@pytest.mark.rule("fulda-gap", "8.0")
@pytest.mark.rule("montelimar", "8.7.1")
def test_guns_fire_in_both_actions_but_in_montelimar_once():
    fulda, montelimar = (
        battle(it, G, OUR_HQ, X, ours=TWICE).play(SHELL, "roll 9") for it in (FG, MO)
    )
    assert shelled(fulda) == 4
    assert montelimar.refuses(SHELL) == "8.7.1"


@pytest.mark.rule("fulda-gap", "8.6.2")
@pytest.mark.rule("montelimar", "8.7.2")
@both
@pytest.mark.parametrize(
    ("fire", "die", "barrage"),
    [(1, 8, "smoke"), (2, 8, "light"), (3, 8, "medium"), (4, 8, "heavy"), (4, 9, None)],
)
def test_the_barrage_goes_by_the_gun_and_its_supporters_alone(title, fire, die, barrage):
    game = battle(
        title,
        G | {"fire": fire},
        us("H", "10.08", **GUN),
        X,
        markers=[("10.12", "fortification", "foxhole")],
    )
    assert game.play("shell G H at 10.12", f"roll {die}").trait("barrage", "10.12") == barrage


@pytest.mark.rule("fulda-gap", "8.6.2")
@pytest.mark.rule("montelimar", "8.7.2")
def test_a_barrage_only_grows_and_in_fulda_gap_bars_fire_no_heavier():
    def under(title, barrage):
        return battle(title, G, X, markers=[("10.12", "barrage", barrage)])

    assert under(FG, "medium").refuses(SHELL) == "8.6.2"
    assert under(FG, "light").play(SHELL, "roll 8").trait("barrage", "10.12") == "medium"
    assert under(MO, "heavy").play(SHELL, "roll 8").trait("barrage", "10.12") == "heavy"


@pytest.mark.rule("fulda-gap", "8.6.2")
@pytest.mark.rule("montelimar", "8.7.2")
@both
def test_any_unit_lays_smoke_beside_it_as_a_fire_action_until_the_wind(title):
    game = battle(title, us("A", "10.10"), us("B", "10.10"), X)
    assert game.refuses("smoke A at 10.08") in ("8.6.2", "8.7.2")
    assert game.play("smoke A at 10.09").trait("barrage", "10.09") == "smoke"
    assert game.refuses("fire B at 10.12") == "8.0"
    assert game.play("end", "draw wind").trait("barrage", "10.09") is None


@pytest.mark.rule("montelimar", "8.7.2")
def test_only_german_tanks_lay_smoke_as_they_move():
    tank, order = {"armor": "tank", **COLUMN}, "move T to 10.11 smoking 10.10"
    assert battle(MO, them("T", "10.10", **tank)).play(order).trait("barrage", "10.10") == "smoke"
    assert battle(MO, them("T", "10.10", **COLUMN)).refuses(order) == "8.7.2"
    assert battle(MO, us("T", "10.10", **tank)).refuses(order)


@pytest.mark.rule("fulda-gap", "8.6.3")
@pytest.mark.rule("montelimar", "8.7.4")
@pytest.mark.parametrize(
    ("title", "mode", "terrain", "expected"),
    [
        (FG, "deployed", "town", 4 - 2 - 2),
        (FG, "column", "town", 4 - 2),
        (FG, "deployed", "woods", 4 - 2),
        (MO, "column", "woods", 4 - 2 - 1),
    ],
)
def test_cover_and_fortifications_count_and_defense_does_not(title, mode, terrain, expected):
    works = [("10.12", "fortification", "trench" if title == FG else "foxhole")]
    target = X | {"mode": mode, "defense": -3}
    assert shelled(battle(title, G, target, hexes={"10.12": terrain}, markers=works)) == expected


@pytest.mark.rule("fulda-gap", "8.6.3", "8.3.7")
@pytest.mark.rule("montelimar", "8.7.4", "8.3.7")
@pytest.mark.parametrize(("title", "expected"), [(FG, 4 - 1), (MO, 4 - 1 - 1 - 2)])
def test_rain_counts_and_in_montelimar_night_and_armor(title, expected):
    pieces = G, us("S", "10.11"), X, them("H", "10.12", armor="hard")
    game = battle(title, *pieces, weather="rain", time="night-1")
    assert shelled(game, SHELL, "pick X") == expected


@pytest.mark.rule("fulda-gap", "8.6.3")
@pytest.mark.rule("montelimar", "8.7.4")
@both
def test_disorganization_hinders_a_gun_and_a_pin_silences_it(title):
    assert shelled(battle(title, G | {"dg": 3}, X)) < 4
    assert battle(title, G | {"pinned": True}, X).refuses(SHELL) in ("8.6.3", "8.7.4")


@pytest.mark.rule("fulda-gap", "8.6.3")
@pytest.mark.rule("montelimar", "8.7.4")
def test_only_in_montelimar_a_supporting_gun_needs_the_same_range():
    pieces, order = (G, us("H", "10.08", **GUN | {"range": 19}), X), "shell G H at 10.12"
    assert shelled(battle(FG, *pieces), order) == 5
    assert battle(MO, *pieces).refuses(order) == "8.7.4"


@pytest.mark.rule("montelimar", "8.3.6")
def test_fire_for_effect_is_american_and_holds_the_gun_until_it_is_lifted():
    german = battle(MO, them("G", "10.08", **GUN), us("X", "10.12"))
    assert german.refuses(f"{SHELL} concentrated") == "8.3.6"
    game = battle(MO, G, X, ours=TWICE).play(f"{SHELL} concentrated", "roll 8")
    assert game.trait("barrage", "10.12") == "heavy"
    assert game.refuses("lift G")
    assert game.play("end", "draw allied-command").refuses("shell G at 10.10") == "8.3.6"
    assert not game.play("lift G").trait("concentrated_fire", "10.08")
    assert game.refuses("shell G at 10.10")


@pytest.mark.rule("fulda-gap", "8.6.4")
@pytest.mark.rule("montelimar", "8.7.5")
@both
def test_a_gun_that_is_activated_next_to_an_enemy_goes_into_column(title):
    pieces = G, us("Far", "10.07", **GUN), them("X", "10.09")
    game = battle(title, *pieces, chit("us", SIDES[title]["us"], "cup"), phase="draw")
    assert game.trait("mode", "G") == "deployed"
    game.play(f"draw {SIDES[title]['us']}")
    assert (game.trait("mode", "G"), game.trait("mode", "Far")) == ("column", "deployed")
    assert game.refuses("deploy G") in ("8.6.4", "8.7.5")


@pytest.mark.rule("montelimar", "8.7.5")
def test_a_gun_with_no_column_side_is_lost_instead():
    pieces = G | {"one_sided": True}, them("X", "10.09")
    game = battle(MO, *pieces, chit("us", "allied", "cup"), phase="draw")
    assert game.play("draw allied").place("G") == "eliminated"


@pytest.mark.rule("montelimar", "8.7.3")
@pytest.mark.parametrize("die", [8, 9])
def test_an_illumination_round_lets_guns_fire_as_by_day(die):
    assert battle(MO, G, X).refuses("illuminate G at 10.12") == "17.1"
    game = battle(MO, G, us("F", "10.07", **GUN), X, time="night-1")
    assert game.refuses(SHELL) == "8.7.1"
    game.play("illuminate F at 10.12", f"roll {die}")
    assert shelled(game) == 4 if die == 8 else game.refuses(SHELL) == "8.7.1"


@pytest.mark.rule("fulda-gap", "8.7")
@pytest.mark.parametrize("die", [0, 9])
def test_a_separate_roll_after_indirect_fire_may_set_the_hex_alight(die):
    game = battle(FG, G, X, hexes={"10.12": "woods"}).play(SHELL, "roll 8", f"roll {die}")
    assert game.trait("on_fire", "10.12") == (die == 0)


@pytest.mark.rule("fulda-gap", "8.7")
def test_direct_fire_and_open_ground_start_no_fire():
    woods = battle(FG, us("A", "10.11"), X, hexes={"10.12": "woods"})
    assert woods.play("fire A at 10.12", "roll 0").asked[1] == "activation"
    assert battle(FG, G, X).play(SHELL, "roll 0").asked[1] == "activation"


@pytest.mark.rule("montelimar", "8.7.2")
@pytest.mark.parametrize(
    ("terrain", "die", "burns"), [("town", 0, True), ("town", 1, False), ("woods", 0, False)]
)
def test_a_shell_that_rolls_0_sets_buildings_alight(terrain, die, burns):
    game = battle(MO, G, hexes={"10.12": terrain}).play(SHELL, f"roll {die}")
    assert game.trait("on_fire", "10.12") == burns


@pytest.mark.rule("montelimar", "8.8")
@pytest.mark.parametrize(
    ("terrain", "die", "flame", "burns"),
    [
        ("woods", 2, True, True),
        ("vineyard", 3, True, False),
        ("city", 0, True, True),
        ("village", 1, True, False),
        ("woods", 0, False, False),
        ("clear", 0, True, False),
    ],
)
def test_a_flamethrower_sets_fire_by_the_roll_of_its_attack(terrain, die, flame, burns):
    pieces = us("A", "10.11", fire=0), us("F", "10.11", **WEAPON, flamethrower=flame), X
    game = battle(MO, *pieces, hexes={"10.12": terrain}).play("fire A at 10.12", f"roll {die}")
    assert game.trait("on_fire", "10.12") == burns


def blaze(title, *pieces, hexes=None, **more):
    ground = {"10.10": "woods"} | (hexes or {})
    pieces = pieces or [us("A", "10.07")]
    return battle(title, *pieces, hexes=ground, markers=[("10.10", "on_fire")], **more)


@pytest.mark.rule("fulda-gap", "8.7.1")
@pytest.mark.rule("montelimar", "8.8.1")
@pytest.mark.parametrize(("title", "box"), [(FG, "routed"), (MO, "eliminated")])
def test_nobody_enters_a_fire_and_the_active_cannot_stay_in_one(title, box):
    pieces = us("A", "10.10"), us("B", "10.09", **COLUMN), us("C", "10.10", division="idle")
    game = blaze(title, *pieces, OUR_HQ)
    assert game.refuses("move B to 10.10") in ("8.7.1", "8.8.1")
    assert (game.play("end").place("A"), game.place("C")) == (box, "10.10")


@pytest.mark.rule("fulda-gap", "8.7.1", "8.7.2")
@pytest.mark.rule("montelimar", "8.8.1")
@both
@pytest.mark.parametrize(
    ("dice", "burning"),
    [
        ([2], []),
        ([3], ["here"]),
        ([7], ["here"]),
        ([8, 4], ["here", "north"]),
        ([9, 5], ["here", "south"]),
    ],
)
def test_the_wind_puts_out_a_fire_or_spreads_it_east(title, dice, burning):
    north, south = ("11.10", "11.11") if title == FG else ("11.09", "11.10")
    hexes = {"here": "10.10", "north": north, "south": south}
    game = blaze(title, hexes={north: "town", south: "woods"}, phase="draw")
    game.play("draw wind", *(f"roll {it}" for it in dice))
    assert [name for name, hex in hexes.items() if game.trait("on_fire", hex)] == burning
    assert game.trait("fire_cleared", "10.10") == (not burning)
    assert game.play(f"draw {SIDES[title]['us']}-command").trait("phase") == "activation"


@pytest.mark.rule("fulda-gap", "8.7.1")
@pytest.mark.rule("montelimar", "8.8.1")
def test_in_montelimar_the_wind_leaves_a_town_burning():
    fulda, montelimar = (
        blaze(it, hexes={"10.10": "town"}, phase="draw").play("draw wind") for it in (FG, MO)
    )
    assert not fulda.play("roll 0").trait("on_fire", "10.10")
    assert montelimar.play("draw allied-command").trait("on_fire", "10.10")


@pytest.mark.rule("fulda-gap", "8.7.1", "8.7.2")
@pytest.mark.rule("montelimar", "8.8.1")
@both
@pytest.mark.parametrize(("die", "burns"), [(0, True), (9, False)])
def test_rain_puts_out_every_fire(title, die, burns):
    assert blaze(title, phase="preparation").play(f"roll {die}").trait("on_fire", "10.10") == burns


@pytest.mark.rule("fulda-gap", "8.7.2")
@pytest.mark.parametrize(("die", "burns"), [(5, False), (6, True)])
def test_only_an_engineer_next_to_a_fire_puts_it_out(die, burns):
    game = blaze(FG, us("E", "10.09", type="engineer"), us("A", "10.11"))
    assert game.refuses("douse A at 10.10") == "8.7.2"
    assert game.play("douse E at 10.10", f"roll {die}").trait("on_fire", "10.10") == burns
