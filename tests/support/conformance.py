"""What must hold of any game, whoever plays it. `check_game` plays one and checks it all."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from hexledger.events import Asked, ChitDrawn, Decided, Declared, DiceRolled, Ruling, read
from hexledger.kernel import Game, Refused
from hexledger.kernel.packs.catalog import title_of
from hexledger.kernel.rules.chance import Roll
from hexledger.kernel.rules.questions import Question
from hexledger.projections import Timeline, fold, history, seen_by
from hexledger.replay.audit import audit
from hexledger.replay.transcript.playing import sit_down
from hexledger.replay.transcript.syntax import read_transcript
from hexledger.replay.transcript.writing import transcript_of
from hexledger.replay.verify import verify

MOST_DECISIONS = 100_000
MOST_WAYS = 130
"""An order whose dice can fall in more ways is not played out in all of them."""


def check_game(scenario, seed, folder, *, probes, decisions=None):
    """Seeds take turns at each pairing of bots and each option. Returns the game's events.

    `probes` questions of the game get the costly checks. `decisions` stops it early.
    """
    rng, path = Random(seed), folder / f"{seed}.hxl"
    rulebook = Game.new(scenario, seed=seed).rulebook
    options = {name: rng.choice(values) for name, values in rulebook.options.items()}
    with Game.new(scenario, path, seed=seed, options=options, durable=False) as game:
        stops = play_out(game, bots_for(rulebook.sides, seed), decisions)
    events = list(read(path))
    assert events == game.events
    assert fold(events) == game.board, "the fold differs from the live state"
    assert verify(path).problems == ()
    assert audit(events).findings == ()
    check_causes(events)
    check_citations(events)
    check_views(events)
    check_transcript(events, folder / f"{seed}.txt")
    timeline = Timeline(events)
    for length, order in pick(stops, events, probes, rng):
        assert timeline.at(length - 1) == fold(events[:length])
        check_question(events, length, order, rng)
    return events


def bots_for(sides, seed):
    return {side: ("greedy", "random")[seed >> n & 1] for n, side in enumerate(sides)}


def play_out(game, bots, decisions):
    """No crash, dead end or endless game. Returns where each question stood, and its answer."""
    stops = []
    while len(stops) != decisions and (question := game.question):
        assert len(stops) < MOST_DECISIONS, "the game does not end"
        order = game.suggest(bots[question.side])
        stops.append((len(game.events), order))
        game.play(order)
    assert game.board.finished or len(stops) == decisions
    return stops


def pick(stops, events, probes, rng):
    """Each kind of question comes up before any comes up twice."""
    seen, ranked = Counter(), []
    for length, order in rng.sample(stops, len(stops)):
        kind = events[length - 1].step, order.split()[0]
        ranked.append((seen[kind], len(ranked), length, order))
        seen[kind] += 1
    return [(length, order) for *_, length, order in sorted(ranked)[:probes]]


def check_question(events, length, order, rng):
    game = Game(events[:length])
    question = game.question
    offered = [*question.examples(2), *(question.sample(rng) for _ in range(3))]
    for answer in offered:
        game.play(answer)
        game.undo(consent=True)
        assert game.question.step == question.step
    assert game.board == fold(events[:length]), "undo left something behind"

    game = Game(events[:length])
    for answer in wrong_answers(game, offered, rng):
        check_refusal(game, answer)
    check_odds(events[:length], order)
    added = list(game.play(order))
    assert added == events[length : length + len(added)], "a reopened game went differently"


def wrong_answers(game, offered, rng):
    yield from ("", "nonsense", "roll 99", f"{offered[0]} Z9Z9Z")
    verbs = {form.verb for form in game.question.forms}
    yield from sorted(game.rulebook.verbs.keys() - verbs)[:3]
    yield from (form.verb for form in game.question.forms if form.unless and not form.parts)
    pieces, hexes = sorted(game.board.places), game.table.atlas.ids
    for answer in offered:
        words = answer.split()
        at = rng.randrange(len(words))
        if words[at] in pieces or words[at] in hexes:
            words[at] = rng.choice(pieces if words[at] in pieces else hexes)
            if not is_accepted(game, " ".join(words)):
                yield " ".join(words)


def is_accepted(game, answer):
    try:
        Game(game.events).play(answer)
    except Refused:
        return False
    return True


def check_refusal(game, answer):
    before = len(game.events), game.board.state_hash
    with pytest.raises(Refused):
        game.play(answer)
    assert (len(game.events), game.board.state_hash) == before, f"{answer!r} changed the game"


def check_odds(events, order):
    """Quoted odds equal what comes of typing in every face of every die."""
    game = Game(events)
    form = game.question.form(order.split()[0])
    if not form.settled_by:
        return
    table_dice = [type(events[0])(**vars(events[0]) | {"dice": "table", "seed": None}), *events[1:]]
    played, ways = Counter(), [([order], Fraction(1))]
    trial = Game(table_dice)
    for _ in range(MOST_WAYS):
        inputs, chance = ways.pop()
        added = [event for text in inputs for event in trial.play(text)]
        rulings = [it for it in added if isinstance(it, Ruling) and it.kind == form.settled_by]
        request = trial.question
        if rulings:
            played[rulings[0].outcome] += chance
        elif isinstance(request, Question):
            ways.append(([*inputs, request.default or next(request.examples())], chance))
        else:
            assert isinstance(request, Roll)
            if request.faces**request.dice > MOST_WAYS:
                return
            throws = [""]
            for _ in range(request.dice):
                throws = [f"{it} {face}" for it in throws for face in request.values]
            ways += [([*inputs, f"roll{it}"], chance / len(throws)) for it in throws]
        if not ways:
            assert game.odds(order).outcomes == played
            return
        for _ in (it for it in added if isinstance(it, Decided) and not it.forced):
            trial.undo(consent=True)


def check_causes(events):
    """Every fact points back to a ruling or a decision, and every ruling cites a rule."""
    set_up, *actions = history.actions(history.live(events))
    assert all(event.cause == 0 for _, event in set_up[1:])
    for seq, event in (entry for action in actions for entry in action):
        if isinstance(event, Ruling):
            assert event.steps, f"ruling {seq} shows no working"
            assert all(step.rule for step in event.steps)
        elif not isinstance(event, Asked | Decided | Declared | DiceRolled | ChitDrawn):
            assert 0 < event.cause < seq
            assert isinstance(events[event.cause], Ruling | Decided)


def check_citations(events):
    title = title_of(events[0].setup.game)
    rulings = [event for event in events if isinstance(event, Ruling)]
    assert {step.rule for it in rulings for step in it.steps} - title.topics.keys() == set()
    assert {id for it in rulings for id in it.readings} - title.about.readings.keys() == set()


def check_views(events):
    """A side sees every piece where it is, and nothing that is the other's secret."""
    setup, board = events[0].setup, fold(events)
    secrets = [name for name, spec in setup.traits.items() if spec.role == "secret"]
    for side in setup.sides if secrets else ():
        seen = list(seen_by(side, events))
        assert {getattr(event, "secret", "") for event in seen} <= {"", side}
        known = fold(seen)
        assert known.places == board.places
        for subject in (subject for name in secrets for subject in known.traits[name]):
            piece = board.placed.get(subject)
            assert piece.side == side if piece else subject.startswith(f"{side}:")


def check_transcript(events, path):
    text = transcript_of(events)
    path.write_text(text, encoding="utf-8")
    transcript = read_transcript(path)
    sitting = sit_down(transcript)
    sitting.play(transcript.items, lambda _: None)
    assert sitting.refused == []
    assert sitting.game.board == fold(events)
    assert transcript_of(sitting.game.events) == text
