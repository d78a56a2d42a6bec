"""Cases 14.5, 14.6, 20.7, 20.8, 21.7 and 21.8: Victory Points and levels."""

from fractions import Fraction

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    american,
    field,
    german,
    gun,
    helicopter,
    position,
    soviet,
    static,
    way,
)

LAST_TURN = {14: 3, 20: 4, 21: 9}
PATCH = field(rows=[20], columns=range(26, 34))
OBJECTIVES = {"1114": 8, "2621": 6, "1409": 6}
MORE_OBJECTIVES = dict.fromkeys(("2220", "1125", "1819", "2718"), 3) | dict.fromkeys(
    ("1509", "2901", "3513", "1306", "3737"), 5
)


def points(game):
    return Fraction(game.trait("vp_warsaw_pact"))


def scores(game):
    return {it.subject: Fraction(it.outcome) for it in game.rulings("score")}


def ended(*units, scenario, map=PATCH, **start):
    game = position(*units, map=map, scenario=scenario, turn=LAST_TURN[scenario], **start)
    return game.play("pass", "pass")


@pytest.mark.rule("fifth-corps", "14.5", "20.0", "20.7", "21.0", "21.7")
@pytest.mark.parametrize("scenario", LAST_TURN)
def test_victory_is_judged_after_the_last_turn_and_not_before(scenario):
    game = position(map=PATCH, scenario=scenario, turn=LAST_TURN[scenario] - 1)
    assert not game.play("pass", "pass").game.board.ended
    assert ended(scenario=scenario).game.board.ended


@pytest.mark.rule("fifth-corps", "14.51", "21.73")
@pytest.mark.parametrize(
    ("scenario", "values"), [(14, OBJECTIVES), (21, OBJECTIVES | MORE_OBJECTIVES)]
)
def test_each_objective_scores_for_any_soviet_unit_in_it(scenario, values):
    hexes = OBJECTIVES | MORE_OBJECTIVES
    map = [{"hex": hex, "terrain": "flat"} for hex in hexes]
    game = ended(*(gun(soviet, f"G{hex}", hex) for hex in hexes), scenario=scenario, map=map)
    assert (scores(game), points(game)) == (values, sum(values.values()))


@pytest.mark.rule("fifth-corps", "14.51", "21.73")
@pytest.mark.parametrize("scenario", [14, 21])
def test_an_objective_that_has_been_left_scores_nothing(scenario):
    map = field(rows=[11], columns=range(12, 17))
    game = position(soviet("A", "1114"), map=map, scenario=scenario, turn=LAST_TURN[scenario])
    game.play("move A to 1113", "end", "pass", "pass")
    assert (bool(game.game.board.ended), points(game)) == (True, 0)


LOSSES = {
    # A unit, and what its loss scores in the raid, at Fulda and in the campaign.
    "german": (german, {}, 1, 4, 2),
    "german-gun": (german, {"type": "artillery"}, 1, 4, 2),
    "3/III": (german, {"type": "helicopter", "formation": "III"}, None, 10, 2),
    "hsk": (german, {"territorial": "hsk", "formation": "16"}, None, 1, 1),
    "static": (static, {}, None, 0, 0),
    "cavalry": (american, {"type": "recon"}, 0.5, 1, 1),
    "cavalry-armor": (american, {"type": "armor"}, 0.5, 1, 1),
    "cavalry-gun": (american, {"type": "artillery"}, 1, 4, 2),
    "cavalry-helicopter": (american, {"type": "helicopter"}, 1, 4, 2),
    "american": (american, {"type": "recon", "formation": "3A"}, None, None, 2),
}


@pytest.mark.rule("fifth-corps", "14.52", "20.74", "20.75", "21.74")
@pytest.mark.parametrize(("scenario", "column"), [(14, 0), (20, 1), (21, 2)])
def test_what_each_nato_loss_scores(scenario, column):
    worth = {id: it[2 + column] for id, it in LOSSES.items() if it[2 + column] is not None}
    rows = dict(zip(worth, range(11, 31, 2), strict=False))
    units = [soviet(f"A{row}", f"{row}31", attack=60) for row in rows.values()]
    units += [
        LOSSES[id][0](id, f"{row}30", friction=4, **LOSSES[id][1]) for id, row in rows.items()
    ]
    map = field(rows=rows.values(), columns=(30, 31))
    game = position(*units, map=map, scenario=scenario, turn=3)
    for row in rows.values():
        game.play(f"attack {row}30 with A{row} prepared", "roll 1", "decline")
    assert scores(game) == worth


@pytest.mark.rule("fifth-corps", "14.53", "20.76", "21.74")
@pytest.mark.parametrize(("scenario", "worth"), [(14, -1), (20, -4), (21, 0)])
def test_what_a_soviet_loss_costs(scenario, worth):
    units = german("A", "2029", attack=60), helicopter(soviet, "D", "2030")
    game = position(*units, map=PATCH, scenario=scenario, side=NATO)
    game.play("attack 2030 with A prepared", "roll 1")
    assert (game.place("D"), points(game)) == ("eliminated", worth)


@pytest.mark.rule("fifth-corps", "20.71")
def test_at_fulda_only_soviets_leave_and_only_by_a_western_road():
    gates = {"2530": "2430", "1530": "1630", "2040": "2039", "1626": "1627"}
    roads = [(*it, "road") for it in gates.items()]
    units = soviet("N", "2530"), soviet("S", "1530"), soviet("E", "2040"), soviet("B", "2226")
    game = position(*units, german("D", "1626"), hexsides=roads, scenario=20)
    assert [game.refuses(f"exit {id}") for id in "NSEB"] == ["20.71", "20.71", "20.71", "5.42"]
    assert game.play("pass").refuses("exit D") == "5.41"


@pytest.mark.rule("fifth-corps", "20.72", "20.73")
@pytest.mark.parametrize(("turn", "south", "north"), [(1, 4, 3), (2, 3, 2), (3, 2, 1), (4, 1, 1)])
def test_a_fulda_exit_scores_what_is_left_of_its_strength_by_turn_and_place(turn, south, north):
    units = (
        soviet("S", "1926", attack=10, friction=2),
        soviet("N", "2126", attack=10),
        soviet("Z", "1926", attack=3, friction=2),
        gun(soviet, "G", "2126", attack=1, friction=3),
    )
    roads = way("road", "1926", "1927") + way("road", "2126", "2127")
    map = field(rows=range(18, 23), columns=range(26, 30))
    game = position(*units, map=map, hexsides=roads, scenario=20, turn=turn)
    game.play("exit S Z", "exit N", "exit G")
    assert scores(game) == {"S": 7 * south, "N": 9 * north, "Z": 1, "G": 1}


@pytest.mark.rule("fifth-corps", "21.71")
def test_the_campaigns_exits_are_west_but_for_3901_and_south_to_0110():
    hexes = ("3801", "0110", "3901", "0111", "3905")
    roads = [
        ("3801", "3802"),
        ("0110", "0210"),
        ("3901", "3902"),
        ("0111", "0211"),
        ("3905", "3805"),
    ]
    game = position(
        *(soviet(f"A{hex}", hex) for hex in hexes),
        map=field(rows=(1, 2, 38, 39), columns=range(1, 14)),
        hexsides=[(*it, "road") for it in roads],
        scenario=21,
    )
    assert {game.refuses(f"exit A{hex}") for hex in hexes[2:]} == {"21.71"}
    assert scores(game.play("exit A3801", "exit A0110")).keys() == {"A3801", "A0110"}


@pytest.mark.rule("fifth-corps", "21.72")
def test_a_campaign_exit_scores_in_full_by_autobahn_and_half_by_road():
    units = (
        soviet("A", "1822", attack=10),
        soviet("R", "2022", attack=10),
        soviet("Z", "2022", attack=0),
    )
    roads = way("autobahn", "1822", "1823") + way("road", "2022", "2023")
    game = position(*units, hexsides=roads, scenario=21).play("exit A", "exit R Z")
    assert scores(game) == {"A": 9, "R": 5, "Z": 1}


LEVELS = [f"{PACT} {it}" for it in ("strategic", "operational", "tactical")]
LEVELS += [f"{NATO} {it}" for it in ("tactical", "operational", "strategic")]


@pytest.mark.rule("fifth-corps", "14.6", "20.8", "21.8")
@pytest.mark.parametrize(
    ("scenario", "levels", "least", "step"),
    [
        (14, LEVELS[1:5], (21, 16, 10), Fraction(1, 2)),
        (20, LEVELS, (156, 116, 76, 46, 16), 1),
        (21, LEVELS, (130, 105, 85, 65, 40), 1),
    ],
    ids=["raid", "fulda", "campaign"],
)
def test_the_levels_of_victory_on_both_sides_of_each_limit(scenario, levels, least, step):
    for index, limit in enumerate(least):
        for total, level in ((limit, levels[index]), (limit - step, levels[index + 1])):
            game = ended(scenario=scenario, vp_warsaw_pact=str(total))
            assert game.rulings("victory")[-1].outcome == level
            assert game.game.events[-1].winner == level.split()[0]
