"""Every way of reaching an event gives the board of the plain fold."""

from random import Random

import pytest
from support.ledgers import EVENTS

from hexledger.events import Rewound, UnusableInput, read
from hexledger.kernel import Game
from hexledger.projections import Board, Timeline, fold
from hexledger.projections.folding import apply, revert


@pytest.fixture(scope="module", params=["tiny", "played"])
def events(request, tmp_path_factory):
    if request.param == "tiny":
        return EVENTS
    log = tmp_path_factory.mktemp("played") / "game.hxl"
    with Game.new("brezhnevs-war", log, seed=1, durable=False) as game:
        for turn in range(40):
            game.play(game.suggest("random"))
            if turn % 10 == 9:
                game.undo(consent=True)
                game.undo(consent=True)
    assert list(read(log)) == list(game.events)
    assert any(isinstance(event, Rewound) and event.undone for event in game.events)
    return game.events


def whole(board):
    """All of a board, including what its hash leaves out."""
    traits = {name: dict(column) for name, column in board.traits.items() if column}
    secrets = dict(board.sealed), dict(board.opened)
    return board.events, board.started, board.ended, board.places, board.placed, traits, secrets


@pytest.fixture(scope="module")
def boards(events):
    """The board before any event, and after each."""
    board = Board()
    return [whole(Board()), *(whole(fold([event], board).copy()) for event in events)]


def test_stepping_forward_and_back(events, boards):
    board = Board()
    for event in events:
        apply(board, event)
        assert whole(board) == boards[board.events]
    for event in reversed(events):
        revert(board, event)
        assert whole(board) == boards[board.events]


@pytest.mark.parametrize("interval", [1, 7, 256])
def test_seeking_in_any_order(events, boards, interval):
    timeline = Timeline(events, interval)
    for seq in Random(1).sample(range(len(events)), len(events)):
        assert whole(timeline.at(seq)) == boards[seq + 1]


def test_a_board_is_the_callers_to_change():
    timeline = Timeline(EVENTS, 4)
    timeline.at(3).traits["control"].clear()
    assert timeline.at(3) == fold(EVENTS[:4])


@pytest.mark.parametrize("seq", [-1, len(EVENTS)])
def test_seeking_outside_the_log(seq):
    with pytest.raises(UnusableInput, match=f"events 0 to {len(EVENTS) - 1}"):
        Timeline(EVENTS).at(seq)
