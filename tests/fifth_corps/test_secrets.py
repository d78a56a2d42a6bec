"""What NATO hides or plots makes no difference to what the Warsaw Pact sees, until it is shown."""

import pytest
from support.fifth_corps import PACT, american, german, position, soviet, static

from hexledger.kernel import Game
from hexledger.projections import seen_by


def view(game):
    """Everything after the first event, whose game id differs for any two games."""
    return list(seen_by(PACT, game.events))[1:]


def fulda(*hiding):
    game = Game.new("fifth-corps/fulda", dice="table")
    for id in game.table.stack("setup"):
        form = game.question.forms[0]
        game.play(next(it for it in form.examples(1) if it.split()[1] == id))
    for order in (*hiding, "roll 2", "strike D/1/11C", "roll 1", "plot 2030 with 3", "decline"):
        game.play(order)
    return game


@pytest.mark.rule("fifth-corps", "16.1")
def test_the_pact_learns_neither_where_the_territorials_are_nor_how_many():
    first = fulda("hide WBK1 at 1738", "hide WBK2 at 2641", "hide WBK3 at 0340")
    second = fulda("hide WBK2 at 1837", "decline")
    assert first.question.step == "operations"
    assert view(first) == view(second)
    assert first.board != second.board


def hidden_in(city, *orders):
    cities = dict.fromkeys(("2033", "2028", "2424"), "city")
    units = soviet("A", "2136"), static("S"), german("D", "1524")
    game = position(*units, hexes=cities, phase="setup")
    return game.play(f"hide S at {city}", "roll 1", "decline", *orders)


@pytest.mark.rule("fifth-corps", "16.1")
def test_passing_an_empty_city_shows_nothing_and_a_garrison_stops_the_move():
    near, far = (hidden_in(city, "move A to 2135 2134 2133 2132") for city in ("2028", "2424"))
    assert view(near.game) == view(far.game)
    assert near.game.question.prompt == far.game.question.prompt
    assert list(near.game.question.examples()) == list(far.game.question.examples())
    for game in (near, far):
        game.play("move A to 2131 2130 2129 2128 2127")
    assert (near.place("A"), near.place("S")) == ("2129", "2028")
    assert (far.place("A"), far.place("S")) == ("2127", "hidden")


@pytest.mark.rule("fifth-corps", "21.42")
def test_a_strike_wears_a_hidden_unit_unseen():
    def struck(city):
        units = soviet("A", "2132"), static("S"), american("D", "2027")
        cities = dict.fromkeys(("2028", "2424"), "city")
        game = position(*units, hexes=cities, scenario=21, phase="setup")
        return game.play(f"hide S at {city}", "roll 1", "strike 2027", "roll 3", "decline")

    near, far = struck("2028"), struck("2424")
    assert view(near.game) == view(far.game)
    assert near.play("move A to 2131 2130 2129").trait("friction", "S") == 3


@pytest.mark.rule("fifth-corps", "19.4")
def test_natos_plots_are_unseen_until_they_fall():
    def plotted(*plots):
        units = soviet("A", "2035"), soviet("B", "2335"), german("D", "2025")
        game = position(*units, turn=3, phase="nuclear", first_nuclear=2)
        return game.play("decline", *plots, "decline", "roll 6", "roll 1", "pass", "pass")

    games = plotted("plot 2035 with 8"), plotted("plot 2335 with 2", "plot 1830 with 5"), plotted()
    assert view(games[0].game) == view(games[1].game) == view(games[2].game)
    hit = games[0].play("roll 3", "roll 1")
    assert (hit.trait("friction", "A"), hit.trait("friction", "B")) == (4, 0)
