"""The fold checks itself, and its hash covers the position alone."""

import pytest
from attrs import evolve
from support.ledgers import EVENTS, OPENED, PLACED, PLAN, STARTED

from hexledger.events import Damage, GameEnded, Noted, PieceMoved, Rewound, TraitChanged
from hexledger.projections import Piece, fold
from hexledger.projections.folding import apply, revert

OPENING = [STARTED, PLACED, PLAN]
MOVED = PieceMoved("A", "0101", "0102", (), 0)
REDUCED = TraitChanged("steps", "A", 2, 1, 0)
ENDED = GameEnded("red", "time", 0)


def undoing(*facts):
    return Rewound(0, "blue", True, facts)


def test_the_board_follows_the_facts():
    board = fold(EVENTS)
    assert board.pieces == {"A": Piece("A", "blue", "0102", "1st", {"steps": 2})}
    assert board.traits_of("hex", "0102") == {"control": "blue"}
    assert (board.events, board.finished, list(board.sealed)) == (len(EVENTS), False, ["plan"])
    assert STARTED.setup.start["control"]["0102"] == "red"


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([STARTED], "started already"),
        ([PLACED], "A is in the game already"),
        ([evolve(REDUCED, subject="B", before=None), evolve(PLACED, piece="B")], "B has a steps"),
        ([MOVED, MOVED], "A is not in 0101"),
        ([evolve(MOVED, piece="Z")], "Z is not in 0101"),
        ([REDUCED, REDUCED], "the steps of A is 1, not 2"),
        ([PLAN], "sealed already"),
        ([evolve(OPENED, subject="other")], "not sealed"),
        ([OPENED, OPENED], "not sealed"),
        ([evolve(OPENED, value="run")], "not what was sealed"),
        ([ENDED, ENDED], "ended already"),
        ([undoing(MOVED)], "A is not in 0102"),
        ([undoing(REDUCED)], "the steps of A is 2, not 1"),
        ([MOVED, undoing(PLACED)], "not placed so"),
        ([REDUCED, undoing(PLACED)], "has changed since"),
        ([undoing(evolve(PLAN, subject="other"))], "not sealed so"),
        ([OPENED, undoing(PLAN)], "not sealed so"),
        ([undoing(OPENED)], "not opened so"),
        ([undoing(ENDED)], "did not end so"),
        ([undoing(STARTED)], "cannot be taken back"),
        ([undoing(Noted("Ann", ""))], "cannot be taken back"),
    ],
)
def test_a_contradiction_names_its_event(events, reason):
    *sound, last = events = OPENING + events
    message = f"event {len(sound)} contradicts.*{reason}"
    with pytest.raises(Damage, match=message):
        fold(events)
    board = fold(sound)
    with pytest.raises(Damage, match=message):
        apply(board, last)
    assert (board, board.events) == (fold(sound), len(sound))


def test_stepping_back_over_the_wrong_event_is_damage():
    with pytest.raises(Damage, match="event 2"):
        revert(fold(OPENING), MOVED)


def test_any_change_of_position_changes_the_hash():
    changes = [[], [MOVED], [REDUCED], [OPENED], [ENDED], [evolve(ENDED, winner=None)]]
    changes += [[evolve(REDUCED, after=True)], [evolve(PLAN, subject="other")]]
    assert len({fold(OPENING + it).state_hash for it in changes}) == len(changes)


def test_the_hash_ignores_how_a_position_came_about():
    other = evolve(PLACED, piece="B", traits={})
    there_and_back = [TraitChanged("mode", "A", None, 1, 0), TraitChanged("mode", "A", 1, None, 0)]
    direct = fold([*OPENING, other])
    assert fold([STARTED, evolve(other, traits={"steps": None}), PLAN, PLACED]) == direct
    assert fold([*OPENING, other, *there_and_back, MOVED, undoing(MOVED)]) == direct


def test_the_hash_is_the_same_in_every_release():
    assert fold(EVENTS).state_hash[:16] == "f71497d06f37b92b"


def test_a_copy_is_independent():
    board = fold(OPENING)
    fold([MOVED, REDUCED, OPENED, ENDED], board.copy())
    assert board == fold(OPENING)
