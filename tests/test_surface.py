"""The public Python names. A program that uses them must keep working, so add but never remove."""

import inspect
from importlib import import_module

import pytest

from hexledger.kernel import Game

NAMES = {
    "events": """Adjudicated Asked ChitDrawn Conflict Damage Decided Declared DiceRolled Disputed
        Event GameEnded GameStarted HexledgerError Instructed Joined Linked NotALog Noted Opened
        PieceMoved PiecePlaced Rewound RulesChanged Ruling Sealed Signed Step TraitChanged
        UnusableInput read""",
    "projections": "Board Piece Timeline fold seen_by",
    "kernel": "Game Malformed Refused",
    "replay": "Environment to_arrow",
}
GAME = {
    "new": "scenario log dice seed side options players force durable asks_forced",
    "open": "log",
    "close": "self",
    "play": "self order stands claim line",
    "suggest": "self bot",
    "odds": "self order",
    "fork": "self seed",
    "note": "self text author",
    "instruct": "self side orders",
    "undo": "self consent to",
    "dispute": "self about side objection",
    "adjudicate": "self dispute verdict by reason corrections keep_dice to",
    "correct": "self corrections",
    "numbered": "self first",
}
PROPERTIES = "board", "events", "question", "waiting"


@pytest.mark.parametrize("floor", NAMES)
def test_a_floor_offers_these_names(floor):
    module = import_module(f"hexledger.{floor}")
    assert sorted(module.__all__) == sorted(NAMES[floor].split())
    assert all(getattr(module, name) for name in module.__all__)


def test_a_game_has_these_methods_with_these_arguments():
    assert {it for it in vars(Game) if not it.startswith("_")} == {*GAME, *PROPERTIES}
    assert {it: " ".join(inspect.signature(getattr(Game, it)).parameters) for it in GAME} == GAME
