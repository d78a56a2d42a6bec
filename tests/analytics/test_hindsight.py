"""The odds that past orders had."""

from functools import cache

from attrs import evolve
from support.cli import ATTACK, MISTAKES, RIVER, run
from support.ledgers import EVENTS

from hexledger.events import Ruling, read
from hexledger.kernel import Game
from hexledger.projections import seen_by
from hexledger.replay.hindsight import past_odds
from hexledger.replay.tables.tracing import COMBATS


def attacked():
    game = Game.new(RIVER, seed=1)
    game.play(ATTACK)
    return game


@cache
def reviewed(log):
    events = list(read(log))
    return events, list(past_odds(events, COMBATS))


def test_they_are_what_odds_would_have_quoted(game, opening):
    events, found = reviewed(opening(game))
    assert found
    for past in found[:2]:
        order = events[past.order_seq]
        assert past.outcomes == Game(events[: past.order_seq]).odds(order.answer).outcomes
        assert (past.side, past.result) == (order.side, events[past.ruling_seq].outcome)


def test_a_side_is_told_the_true_odds_or_none(game, opening):
    events, found = reviewed(opening(game))
    true = [(it.side, it.result, it.outcomes) for it in found]
    for side in events[0].setup.sides:
        for past in past_odds(seen_by(side, events), COMBATS):
            assert (past.side, past.result, past.outcomes) in true


def test_an_order_that_is_taken_back_and_given_again_is_quoted_once_each_time():
    game = attacked()
    while game.undo(consent=True).answer != ATTACK:
        pass
    game.note("again")
    quoted = game.odds(ATTACK).outcomes
    game.play(ATTACK)
    first, second = past_odds(game.events)
    assert first.outcomes == second.outcomes == quoted
    assert list(past_odds(game.events, since=first.ruling_seq + 1)) == [second]


def test_a_ruling_that_todays_rules_would_not_make_has_none():
    events = attacked().events
    assert len(list(past_odds(events))) == 1
    altered = [
        evolve(it, outcome="XX") if isinstance(it, Ruling) and it.kind == "combat" else it
        for it in events
    ]
    assert list(past_odds(altered)) == []


def test_an_order_that_broke_a_rule_has_none():
    run("import", MISTAKES, "-o", "a.hxl")
    events = list(read("a.hxl"))
    broken = {it.cause for it in events if isinstance(it, Ruling) and it.kind == "breach"}
    quoted = {it.order_seq for it in past_odds(events)}
    assert broken
    assert quoted
    assert not broken & quoted


def test_a_game_that_is_not_built_in_has_none():
    assert list(past_odds(EVENTS)) == []
