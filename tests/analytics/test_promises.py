"""What users build on, written out a second time. These lists may grow, and never lose a name."""

from inspect import signature

import pyarrow as pa
import pytest
from pettingzoo import AECEnv
from support.cli import RIVER

from hexledger.events import UnusableInput
from hexledger.replay import Environment, to_arrow

WHEN = "game_id seq turn phase undone"
COLUMNS = {
    "games": "game_id game scenario title sides players options dice_source seed parent inherited "
    "stand_ins head revision events turns finished winner reason scores seen_by odds_revision "
    "schema_version",
    "events": f"{WHEN} type side subject cause text data",
    "rolls": f"{WHEN} side player purpose subject faces lowest dice total source replaces",
    "draws": f"{WHEN} side player cup chit chit_index cup_size source",
    "decisions": f"{WHEN} side player step subject verb answer forced standing stands claim",
    "rulings": f"{WHEN} kind subject outcome text readings stand_ins action cause",
    "ruling_steps": f"{WHEN} line rule what value number",
    "moves": f"{WHEN} piece side origin destination via kind cause",
    "combats": f"{WHEN} order_seq side player answer kind subject dice outcome chance odds "
    "as_assumed odds_revision",
    "losses": f"{WHEN} piece side piece_type place kind rule cause",
    "positions": "game_id seq turn piece side name piece_type place on_map traits",
}
ODDS = pa.struct([("outcome", pa.string()), ("chance", pa.float64()), ("exact", pa.string())])
NOT_TEXT = {
    pa.int64(): "seq turn seed inherited revision events turns odds_revision schema_version cause "
    "faces lowest total replaces chit_index cup_size action line number order_seq",
    pa.bool_(): "undone finished forced standing stands as_assumed on_map",
    pa.float64(): "chance",
    pa.list_(pa.int64()): "dice",
    pa.list_(pa.string()): "sides stand_ins readings via",
    pa.list_(ODDS): "odds",
}


def arguments(function):
    bare = [it.replace(annotation=it.empty) for it in signature(function).parameters.values()]
    return str(signature(function).replace(parameters=bare, return_annotation=bare[0].empty))


def test_the_tables_their_columns_and_their_types():
    types = {name: type for type, names in NOT_TEXT.items() for name in names.split()}
    assert {name: [(it.name, it.type) for it in of.schema] for name, of in to_arrow().items()} == {
        table: [(name, types.get(name, pa.string())) for name in names.split()]
        for table, names in COLUMNS.items()
    }


def test_the_arguments():
    assert arguments(to_arrow) == "(*logs, side=None, only=None, odds=True)"
    assert arguments(Environment) == (
        "(scenario, *, options=None, max_orders=None, render_mode=None)"
    )
    assert arguments(Environment.reset) == "(self, seed=None, options=None)"
    assert arguments(Environment.board) == "(self, agent)"


def test_what_the_environment_adds_to_pettingzoos():
    env = Environment(RIVER)
    env.reset(seed=1)
    theirs = {*dir(AECEnv), *AECEnv.__annotations__, "render_mode"}
    ours = {it for it in dir(env) if not it.startswith("_")} - theirs
    assert ours == {"board", "game", "hexes", "layout", "pieces"}
    assert list(env.infos["soviet"]) == ["prompt", "order", "choices"]
    blocks = [it for it in env.layout if "." not in it]
    assert " ".join(blocks) == "mine place line along terrain elevation question picked"
    actions = 1 + len(env.game.rulebook.verbs) + len(env.pieces) + len(env.hexes) + 256
    spaces = {name: (it.dtype, it.shape) for name, it in env.observation_space("nato").items()}
    assert env.action_space("nato").n == actions
    assert spaces == {
        "observation": ("float32", (env.layout["picked"].stop,)),
        "action_mask": ("int8", (actions,)),
    }


def test_the_environment_says_how_it_was_misused():
    env = Environment(RIVER)
    for too_early in (lambda: env.step(0), lambda: env.observe("nato")):
        with pytest.raises(UnusableInput, match="reset"):
            too_early()
    env.reset()
    with pytest.raises(UnusableInput, match="soviet and nato"):
        env.board("swiss")
    with pytest.raises(UnusableInput, match="max_orders"):
        Environment(RIVER, max_orders=0)
