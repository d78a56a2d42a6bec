"""Fair dice, luck, losses and win rates."""

import re
from base64 import b64decode
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import patch
from xml.etree import ElementTree

import pytest
from attrs import evolve
from support.cli import ATTACK, RIVER, run
from support.ledgers import STARTED

from hexledger.events import DiceRolled, PieceMoved, read
from hexledger.events.ledger import Ledger
from hexledger.kernel import Game
from hexledger.replay.stats.inference import fairness, holm, wilson

FAIR, LOADED = [1] * 6, [1, 1, 1, 1, 1, 2.5]


def plant(name, players, **weights):
    """A log of 300 table dice for each side."""
    rng = Random(1)
    started = evolve(STARTED, game_id=name.encode().hex(), dice="table", seed=None, players=players)
    rolls = [
        DiceRolled(side, "fire", "", 6, (die,), "table", 1)
        for side, it in weights.items()
        for die in rng.choices(range(1, 7), it, k=300)
    ]
    Ledger.create(f"{name}.hxl", [[started], rolls]).close()
    return f"{name}.hxl"


def test_a_loaded_die_is_flagged_and_the_fair_one_beside_it_is_not():
    log = plant("a", {}, blue=FAIR, red=LOADED)
    found = run("stats", log, "--json").json["dice"]
    assert [(it["player"], it["dice"], it["flagged"]) for it in found] == [
        ("blue", 300, False),
        ("red", 300, True),
    ]
    assert re.search("red .* FLAGGED", run("stats", log).out)


def test_a_branch_does_not_count_its_parents_dice_again():
    with Game.new(RIVER, "a.hxl", seed=1) as game:
        game.play(ATTACK)
    Ledger.create("b.hxl", [game.fork(seed=2).events]).close()
    alone, both = (run("stats", "a.hxl", *more, "--json").json for more in ((), ("b.hxl",)))
    assert both["games"] == 2
    assert both["dice"] == alone["dice"] != []
    assert both["luck"] == alone["luck"] != []


def test_a_named_players_dice_are_pooled_whichever_side_they_took():
    logs = plant("a", {"blue": "Ann"}, blue=FAIR), plant("b", {"red": "Ann"}, red=FAIR)
    (ann,) = run("stats", *logs, "--json").json["dice"]
    assert (ann["player"], ann["dice"]) == ("Ann", 600)


@pytest.mark.parametrize("throws", [5, 30, 600])
def test_fair_dice_are_flagged_no_more_often_than_the_level(throws):
    """Of 500 reports on two players at 10%, more than 71 flagged would be 1 chance in 1,000."""
    rng = Random(throws)

    def p_value():
        seen = Counter(rng.choices(range(6), k=throws))
        return fairness([seen[face] for face in range(6)])

    with patch("hexledger.replay.stats.inference.TRIALS", 199):
        flagged = sum(min(holm([p_value(), p_value()])) <= 0.1 for _ in range(500))
    assert 0 < flagged <= 71


def test_the_p_value_is_the_exact_one_and_for_many_dice_the_textbooks():
    ways = [Counter(it).values() for it in product(range(6), repeat=5)]
    exact = sum(sum(n * n for n in it) >= 3 * 3 + 2 * 2 for it in ways) / len(ways)
    assert fairness([3, 2, 0, 0, 0, 0]) == pytest.approx(exact, abs=0.01)
    # Chi-squared is 11.05 here, and 11.07 is the 5% point for five degrees of freedom.
    assert fairness([1074, 926, 1007, 993, 1000, 1000]) == pytest.approx(0.05, abs=0.005)


def test_wilsons_interval():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(20, 20)[1] == 1


def test_luck_holds_a_result_against_its_exact_odds():
    run("new", RIVER, "--dice", "table", "-o", "a.hxl")
    quoted = run("odds", "a.hxl", ATTACK, "--json").json["outcomes"]
    added = run("play", "a.hxl", ATTACK, "roll 4", "--json").json["added"]
    (result,) = (it["outcome"] for it in added if it.get("kind") == "combat")
    found = run("stats", "a.hxl", "--json").json
    assert {it["outcome"]: (it["observed"], it["expected"]) for it in found["luck"]} == {
        name: (name == result, float(Fraction(chance))) for name, chance in quoted.items()
    }
    assert (found["unfinished"], found["wins"]) == (1, [])


def test_many_games_give_losses_and_win_rates_for_each_set_of_terms(study):
    run("simulate", "brezhnevs-war", "--seed", 1, "--bots", "random", "-o", "a.hxl")
    only = "--only", "wins", "--only", "losses", "--only", "dice"
    found = run("stats", study / "games", "a.hxl", *only, "--json").json
    games = [list(read(it)) for it in (study / "games").iterdir()]
    wins = {it["winner"]: it["wins"] for it in found["wins"] if "soviet=greedy" in it["terms"]}
    assert Counter(wins) == Counter(events[-1].winner for events in games)
    assert sorted(it["games"] for it in found["wins"] if it["winner"]) == [1, 1, 3, 3]
    moves = [it for events in (*games, read("a.hxl")) for it in events if type(it) is PieceMoved]
    lost = sum(it.after == "eliminated" for it in moves)
    assert sum(it["pieces"] for it in found["losses"]) == lost
    # Seed 1 was played twice, and its dice count once.
    thrown = sum(len(it.values) for events in games for it in events if type(it) is DiceRolled)
    assert (found["repeated_seeds"], sum(it["dice"] for it in found["dice"])) == (1, thrown)
    assert "luck" not in found


def test_the_report_has_a_plot_for_each_topic_and_keeps_a_name_as_text(study):
    name = r"<script>$\x$</script>"
    logs = study / "games" / "game-1.hxl", plant("a", {"blue": name}, blue=FAIR)
    run("stats", *logs, "--report", "out/report.html")
    page = Path("out/report.html").read_text("utf-8")
    plots = [ElementTree.fromstring(b64decode(it)) for it in re.findall('base64,(.*?)"', page)]
    assert len(plots) == 4
    assert name in "".join(plots[0].itertext())
    assert "<script" not in page
    assert "&lt;script&gt;" in page


def test_a_report_never_replaces_a_log_and_a_damaged_log_is_skipped():
    good, bad = plant("a", {}, blue=FAIR), Path(plant("b", {}, blue=FAIR))
    assert "name of a log" in run("stats", good, "--report", good, code=2).err
    bad.write_bytes(bad.read_bytes()[:-1] + b"?")
    found = run("stats", good, bad, "--json", code=1).json
    assert (found["games"], len(found["skipped"])) == (1, 1)
