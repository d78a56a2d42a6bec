"""The public Python names. A program that uses them must keep working, so add but never remove."""

import inspect
from importlib import import_module
from typing import get_args

import attrs
import pytest
from support.cli import ATTACK, RIVER

from hexledger.events import Event
from hexledger.kernel import Game, Refused
from hexledger.projections import Timeline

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
    "new": "scenario log dice seed side options players force durable",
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
}
PROPERTIES = "board", "events", "question", "waiting"
FIELDS = {
    "GameStarted": "game_id setup revision options dice seed players parent inherited",
    "Asked": "side step subject action secret",
    "Decided": "side step subject answer forced stands claim line secret standing",
    "DiceRolled": "side purpose subject faces values source action replaces lowest secret",
    "ChitDrawn": "side cup chit index size source action",
    "Ruling": "kind subject outcome text steps readings stand_ins action cause secret",
    "Declared": "side step said action chose",
    "PiecePlaced": "piece side place name traits cause",
    "PieceMoved": "piece before after via cause",
    "TraitChanged": "trait subject before after cause",
    "Sealed": "side subject commitment salt value cause",
    "Opened": "side subject salt value cause",
    "GameEnded": "winner reason cause",
    "Joined": "side key anchor",
    "Linked": "side link",
    "Signed": "side next signature",
    "Instructed": "side orders",
    "Noted": "author text about",
    "Disputed": "side about objection",
    "Adjudicated": "dispute by verdict reason corrections to dice_kept proposed",
    "Rewound": "to side consent undone dice_kept kept",
    "RulesChanged": "before after reason",
}


@pytest.mark.parametrize("floor", NAMES)
def test_a_floor_offers_these_names(floor):
    module = import_module(f"hexledger.{floor}")
    assert sorted(module.__all__) == sorted(NAMES[floor].split())
    assert all(getattr(module, name) for name in module.__all__)


def test_a_game_has_these_methods_with_these_arguments():
    assert {it for it in vars(Game) if not it.startswith("_")} == {*GAME, *PROPERTIES}
    assert {it: " ".join(inspect.signature(getattr(Game, it)).parameters) for it in GAME} == GAME


def test_events_have_these_fields_in_this_order():
    kinds = {it.__name__: attrs.fields_dict(it) for it in get_args(Event)}
    assert {name: " ".join(fields) for name, fields in kinds.items()} == FIELDS


def test_what_a_game_returns_has_these_attributes():
    game = Game.new(RIVER, seed=1)
    with pytest.raises(Refused) as refusal:
        game.play("attack E2430 with nobody")
    odds = game.odds(ATTACK)
    offered = (
        (game.question, "side prompt examples"),
        (odds, "outcomes steps assumptions readings stand_ins"),
        (odds.steps[0], "rule what value"),
        (refusal.value, "rule reason steps"),
        (game.board, "pieces traits_of finished ended events state_hash copy"),
        (game.board.pieces["79GT"], "id side place name traits"),
        (Timeline(game.events), "at __len__"),
    )
    assert [it for value, names in offered for it in names.split() if not hasattr(value, it)] == []
