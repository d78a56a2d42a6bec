"""Quoted odds, against the charts and against the real resolver."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve
from support.tcs import allied, axis, formation, position

from hexledger.events import Ruling
from hexledger.kernel.engine.procedure import Procedure
from hexledger.kernel.games.tcs.charts import D66, FIRE_COLUMNS
from hexledger.kernel.games.tcs.components import Side
from hexledger.kernel.games.tcs.melee import Melee, fight
from hexledger.kernel.games.tcs.odds import chance_of_taking, rounds
from hexledger.kernel.packs.scenario import lay_table
from hexledger.kernel.rules import Order, Question, Refused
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


def fires(t, question):
    """The choices that the odds assume: Area Fire, then Point Fire, then AT Rolls, with all."""
    is_final = question.step == "overwatch"
    hard = [it.id for it in t.at(question.subject, Side(question.side).enemy) if it.is_hard]

    def able(verb, **picks):
        form, order = question.form(verb), Order(verb, picks)
        if not form or form.unless or (picks and not all(picks.values())):
            return []
        units = next(it for it in form.parts if it.name == "unit")
        return [id for id in units.among(order) if not any(units.unless(order, id))]

    verb, at = "ow" if is_final else "fire", " ".join(hard)
    point, rolls = (able(f"{verb}-{it}", target=tuple(hard)) for it in ("point", "roll"))
    area = able("ow", hex=(question.subject,)) if is_final else able("fire")
    area = [id for id in area if id not in point]
    if area:
        return f"{verb} {question.subject * is_final} with {' '.join(area)}"
    if point or rolls:
        return f"{verb}-{'point' if point else 'roll'} {at} with {' '.join(point or rolls)}"
    return question.default


def answer(t, question):
    form = question.forms[0]
    if question.step == "loss":
        return f"lose {max(form.parts[0].among(None), key=lambda id: t.troop(id).size)}"
    if question.step == "deploy":
        return f"deploy {' '.join(form.parts[0].among(None))}"
    if question.step == "close combat" or "final trigger" in question.prompt:
        return fires(t, question)
    return question.default or next(question.examples())


def play(rulebook, t, order, throws):
    """To the next throw, the next round or the end. With no order, this begins with a round."""
    t.roll_back()
    procedure, left = Procedure(rulebook, t), list(throws)
    if order:
        procedure.decide(order)
    while request := procedure.request:
        rulings = [it for it in t.emitted if isinstance(it, Ruling)]
        if sum(it.text.startswith("Round") for it in rulings) > (not order.startswith("assault")):
            return "round"
        if isinstance(request, Question):
            procedure.decide(request.forced or answer(t, request))
        elif left:
            procedure.roll(left.pop(0), "odds")
        else:
            return request
    return "end"


def outcome(t, order, defenders):
    left = t.at("10.11", Side.AXIS)
    if not order.startswith("overrun"):
        return "taken" if t.at("10.11", Side.ALLIED) else "held" if left else "emptied"
    if not any(it.kind == "overrun exit" for it in t.emitted if isinstance(it, Ruling)):
        return "stopped"
    return "unhurt" if left == defenders else "hurt" if left else "cleared"


def state_of(t):
    return tuple(it._replace(unit=None) for side in Side for it in t.at("10.11", side))


def played_out(rulebook, board, order, known):
    """The real rules, in every way that their dice can fall."""
    t, found, paths = lay_table(board.copy()), Counter(), [((), Fraction(1))]
    resumed = evolve(rulebook, action=lambda t: fight(Melee(t, "10.11", "10.10", Side.ALLIED)))
    start, defenders = state_of(t), t.at("10.11", Side.AXIS)
    while paths:
        throws, chance = paths.pop()
        step = play(rulebook if order else resumed, t, order, throws)
        if isinstance(step, Roll):
            dice = list(product(range(1, 7), repeat=step.dice))
            alike = step.alike or dice
            for result, ways in Counter(alike).items():
                paths.append(((*throws, dice[alike.index(result)]), chance * ways / len(dice)))
        elif step == "end":
            found[outcome(t, order, defenders)] += chance
        elif (state := state_of(t)) == start:
            found["again"] += chance
        else:
            if state not in known:
                known[state] = played_out(rulebook, t.board, "", known)
            found.update({outcome: chance * it for outcome, it in known[state].items()})
    again = found.pop("again", 0)
    return {outcome: it / (1 - again) for outcome, it in found.items()}


def facing(attackers, defenders, cover="open", **more):
    """In 10.10 and 10.11, with cover all round, so that retreats are short."""
    ours = [allied(f"A{n}", "10.10", mode="move", **it) for n, it in enumerate(attackers)]
    theirs = [axis(f"P{n}", "10.11", **it) for n, it in enumerate(defenders)]
    column = [{"hex": f"10.{row:02}", "terrain": "orchard"} for row in (9, 12)]
    column += [{"hex": "10.10", "terrain": "open"}, {"hex": "10.11", "terrain": cover}]
    game = position(*ours, *theirs, map=column, charts=FEW_RESULTS, **more).game
    return game, [it["id"] for it in ours if "mounted_on" not in it]


SECTION = {"steps": 1, "fire": 1}


@pytest.mark.parametrize(
    ("attackers", "defenders", "more"),
    [
        ([SECTION | {"steps": 2}], [SECTION | {"dug_in": True}], {"cover": "village"}),
        (
            [{"steps": 1, "fire": 0, "battalion": "I"}] * 2,
            [{"steps": 1, "fire": 0, "paralyzed": True}],
            {"night": True},
        ),
        ([SECTION | {"type": "machine-gun"}], [{"type": "mortar", "steps": 1, "fired": True}], {}),
    ],
)
def test_an_assault_to_the_end_is_quoted_as_the_rules_play_it(attackers, defenders, more):
    game, ids = facing(attackers, defenders, **more)
    order = f"assault {' '.join(ids)} into 10.11"
    exact = game.odds(order).outcomes
    assert exact == played_out(game.rulebook, game.board, order, {})
    assert chance_of_taking(game.table, ids, "10.11") == pytest.approx(exact["taken"], abs=1e-12)


@pytest.mark.parametrize(
    ("order", "tank", "defender", "more"),
    [
        ("assault A0 into 10.11", {}, SECTION | {"suppressed": True}, {}),
        (
            "assault A0 into 10.11",
            {"steps": 2, "battalion": "Tk"},
            {"type": "armor"},
            {"formations": [formation("Tk", track="1")]},
        ),
        ("overrun A0 through 10.11 to 10.12", {}, SECTION, {"markers": [("10.11", "minefield")]}),
        ("assault A0 into 10.11", {}, {"type": "infantry-gun", "caliber": 150}, {}),
    ],
)
def test_armor_is_quoted_with_point_fire_at_rolls_and_vehicle_morale(order, tank, defender, more):
    game, _ = facing([{"type": "armor", **tank}], [defender], **more)
    assert game.odds(order).outcomes == played_out(game.rulebook, game.board, order, {})


@pytest.mark.parametrize(
    "order", ["assault A0 A1 into 10.11", "overrun A0 A1 through 10.11 to 10.12"]
)
@pytest.mark.parametrize(("caliber", "is_said"), [(150, True), (75, False)])
def test_the_odds_say_which_tank_a_heavy_gun_is_taken_to_aim_at(order, caliber, is_said):
    gun = {"type": "infantry-gun", "caliber": caliber, "suppressed": True}
    game, _ = facing([{"type": "armor"}] * 2, [gun])
    odds = game.odds(order)
    assert any("first Point target" in it for it in odds.assumptions) is is_said
    assert odds.outcomes == played_out(game.rulebook, game.board, order, {})


def test_a_large_assault_falls_back_on_area_fire_and_says_so(monkeypatch):
    monkeypatch.setattr(rounds, "MOST_WORK", 0)
    game, _ = facing([{"type": "armor"}], [SECTION])
    assert "all make Area Fire" in game.odds("assault A0 into 10.11").assumptions[-1]
    with pytest.raises(Refused, match="too many units"):
        game.odds("overrun A0 through 10.11 to 10.12")


@pytest.mark.rule("tcs", "5.0")
def test_an_assault_that_would_begin_with_overstacking_losses_has_no_odds():
    tanks = (axis(id, "10.11", "armor", steps=4) for id in "TU")
    game = position(allied("A", "10.10", mode="move"), *tanks).game
    with pytest.raises(Refused, match="overstacked"):
        game.odds("assault A into 10.11")


@pytest.mark.rule("tcs", "24.3e")
def test_the_odds_of_final_overwatch_count_the_smoke_round_a_mortars_observer():
    """At night and in smoke, only the Dug In observer spots the attackers."""
    units = allied("A", "10.10", mode="move"), axis("M", "10.11", "mortar")
    eye = axis("O", "11.10", dug_in=True)
    smoke = [(hex, "mortar_smoke", "allied") for hex in ("10.11", "11.10")]
    odds = position(*units, eye, markers=smoke, night=True).game.odds("assault A into 10.11")
    column = next(it.value for it in odds.steps if it.what == "column of the Final Overwatch")
    assert column == "2"  # 4, +2 for Move Mode, -2 for night, -1 for each of the two in smoke
