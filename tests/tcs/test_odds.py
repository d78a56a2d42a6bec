"""Quoted odds, against the charts and against the real resolver."""

from collections import Counter
from fractions import Fraction

import pytest
from attrs import evolve
from support.tcs import allied, axis, formation, position

from hexledger.events import Ruling
from hexledger.kernel.engine.procedure import Procedure
from hexledger.kernel.games.tcs.charts import D66, FIRE_COLUMNS
from hexledger.kernel.games.tcs.components import Side
from hexledger.kernel.games.tcs.melee import Melee, fight
from hexledger.kernel.games.tcs.odds import chance_of_taking
from hexledger.kernel.packs.scenario import lay_table
from hexledger.kernel.rules import Question
from hexledger.kernel.rules.chance import Roll

FEW_RESULTS = {
    "fire": {
        row: {"check": 21, "1": D66[32 - n], **dict.fromkeys("23456789", "-")}
        for n, row in enumerate(FIRE_COLUMNS)
    },
    "morale": {
        n: {"suppressed": D66[20 - n], "syr": "-", "paralyzed": D66[34 - n], "surrender": "-"}
        for n in range(1, 14)
    },
}
"""Every column differs, and has few enough results to play them all."""


def in_36ths(odds):
    return {outcome: chance * 36 for outcome, chance in odds.outcomes.items()}


def test_area_fire_has_the_chances_of_its_column_for_either_side():
    game = position(allied("A", "10.10"), axis("P", "10.13")).game
    column_4 = {"no effect": 19, "morale check": 11, "1 step": 6}
    assert (
        in_36ths(game.odds("sfa 10.13 with A"))
        == in_36ths(game.odds("sfa 10.10 with P"))
        == column_4
    )


def test_point_fire_has_no_morale_checks():
    game = position(
        allied("T", "10.02", "armor", fire=5, range=7), axis("S", "10.10", "armor", steps=2)
    ).game
    assert in_36ths(game.odds("pfa S with T")) == {"no effect": 27, "1 step": 8, "2 steps": 1}


def test_a_morale_check_has_the_chances_of_its_column():
    platoon, worn = (
        axis("P", "10.11", lost=2, battalion="I"),
        formation("I", "axis", battalion_morale=1),
    )
    odds = position(platoon, formations=[worn], night=True).game.odds("morale 10.11 losing 1")
    assert in_36ths(odds) == {"suppressed": 10, "SYR": 14, "paralyzed": 9, "surrender": 3}


def answer(t, question):
    """The choices that the odds assume."""
    form = question.forms[0]
    if question.step == "loss":
        return f"lose {max(form.parts[0].among(None), key=lambda id: t.troop(id).size)}"
    if question.step == "deploy":
        return f"deploy {' '.join(form.parts[0].among(None))}"
    if question.step == "overwatch" and any(form.offers()):
        return f"ow 10.10 with {' '.join(t.stack('10.11'))}"
    return "stand" if question.step == "stand" else question.default


def play(rulebook, t, order, throws):
    """To the next throw, the next round or the outcome. With no order, this begins with a round."""
    t.roll_back()
    procedure, left = Procedure(rulebook, t), list(throws)
    if order:
        procedure.decide(order)
    while True:
        rulings = [it for it in t.emitted if isinstance(it, Ruling)]
        is_held = any(t.side(id) == "axis" for id in t.stack("10.11"))
        lost = "held" if is_held else "emptied"
        if fleeing := [it.text for it in rulings if it.kind == "retreat"]:
            return lost if fleeing[0].startswith("A") else "taken"
        if procedure.request is None:
            return "taken" if t.stack("10.11") and not is_held else lost
        if sum(it.text.startswith("Round") for it in rulings) > (not order):
            return "round"
        if isinstance(question := procedure.request, Question):
            procedure.decide(question.forced or answer(t, question))
        elif left:
            procedure.roll(left.pop(0), "odds")
        else:
            return procedure.request


def state_of(t):
    return tuple(t.troop(id)._replace(unit=None) for id in t.units)


def played_out(rulebook, board, order, known):
    """The real rules, in every way that their dice can fall."""
    t, found, paths = lay_table(board.copy()), Counter(), [((), Fraction(1))]
    rounds = evolve(rulebook, action=lambda t: fight(Melee(t, "10.11", "10.10", Side.ALLIED)))
    start = state_of(t)
    while paths:
        throws, chance = paths.pop()
        step = play(rulebook if order else rounds, t, order, throws)
        if isinstance(step, Roll):
            for result, ways in Counter(step.alike).items():
                dice = [it + 1 for it in divmod(step.alike.index(result), 6)]
                paths.append(((*throws, dice), chance * Fraction(ways, 36)))
        elif step != "round" or (state := state_of(t)) == start:
            found[step] += chance
        else:
            if state not in known:
                known[state] = played_out(rulebook, t.board, "", known)
            found.update({outcome: chance * it for outcome, it in known[state].items()})
    again = found.pop("round", 0)
    return {outcome: it / (1 - again) for outcome, it in found.items()}


@pytest.mark.parametrize(
    ("attackers", "defenders", "more"),
    [
        (
            [{"steps": 2, "fire": 1}],
            [{"steps": 1, "fire": 1, "dug_in": True}],
            {"hexes": {"10.11": "village"}},
        ),
        (
            [{"steps": 1, "fire": 0, "battalion": "I"}] * 2,
            [{"steps": 1, "fire": 0, "paralyzed": True}],
            {"night": True},
        ),
    ],
)
def test_an_assault_to_the_end_is_quoted_as_the_rules_play_it(attackers, defenders, more):
    ours = [allied(f"A{n}", "10.10", mode="move", **it) for n, it in enumerate(attackers)]
    theirs = [axis(f"P{n}", "10.11", **it) for n, it in enumerate(defenders)]
    game, ids = position(*ours, *theirs, charts=FEW_RESULTS, **more).game, [it["id"] for it in ours]
    order = f"assault {' '.join(ids)} into 10.11"
    exact = game.odds(order).outcomes
    assert exact == played_out(game.rulebook, game.board, order, {})
    assert chance_of_taking(game.table, ids, "10.11") == pytest.approx(exact["taken"], abs=1e-12)
