"""The tables and their columns. A name has the same type in every table that has it.

Users' queries rest on these, so a column is never removed, renamed or retyped. Add one at the end
and raise VERSION. `export` then writes every game again, so a folder does not stay mixed.
"""

import json
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any

VERSION = 1

Row = dict[str, Any]
as_json = json.JSONEncoder(ensure_ascii=False).encode


class Type(StrEnum):
    TEXT = "text"
    INT = "int"
    FLOAT = "float"
    BOOL = "bool"
    JSON = "json"
    INTS = "ints"
    TEXTS = "texts"
    ODDS = "odds"


TEXT, INT, FLOAT, BOOL, JSON, INTS, TEXTS, ODDS = Type

WHEN = {"game_id": TEXT, "seq": INT, "turn": INT, "phase": TEXT, "undone": BOOL}
"""How the row of an event begins."""

SCHEMAS: Mapping[str, Mapping[str, Type]] = {
    "games": {
        "game_id": TEXT,
        "game": TEXT,
        "scenario": TEXT,
        "title": TEXT,
        "sides": TEXTS,
        "players": JSON,
        "options": JSON,
        "dice_source": TEXT,
        "seed": INT,
        "parent": TEXT,
        "inherited": INT,
        "stand_ins": TEXTS,
        "head": TEXT,
        "revision": INT,
        "events": INT,
        "turns": INT,
        "finished": BOOL,
        "winner": TEXT,
        "reason": TEXT,
        "scores": JSON,
        "seen_by": TEXT,
        "odds_revision": INT,
        "schema_version": INT,
    },
    "events": {
        **WHEN,
        "type": TEXT,
        "side": TEXT,
        "subject": TEXT,
        "cause": INT,
        "text": TEXT,
        "data": JSON,
    },
    "rolls": {
        **WHEN,
        "side": TEXT,
        "player": TEXT,
        "purpose": TEXT,
        "subject": TEXT,
        "faces": INT,
        "lowest": INT,
        "dice": INTS,
        "total": INT,
        "source": TEXT,
        "replaces": INT,
    },
    "draws": {
        **WHEN,
        "side": TEXT,
        "player": TEXT,
        "cup": TEXT,
        "chit": TEXT,
        "chit_index": INT,
        "cup_size": INT,
        "source": TEXT,
    },
    "decisions": {
        **WHEN,
        "side": TEXT,
        "player": TEXT,
        "step": TEXT,
        "subject": TEXT,
        "verb": TEXT,
        "answer": TEXT,
        "forced": BOOL,
        "standing": BOOL,
        "stands": BOOL,
        "claim": TEXT,
    },
    "rulings": {
        **WHEN,
        "kind": TEXT,
        "subject": TEXT,
        "outcome": TEXT,
        "text": TEXT,
        "readings": TEXTS,
        "stand_ins": TEXTS,
        "action": INT,
        "cause": INT,
    },
    "ruling_steps": {**WHEN, "line": INT, "rule": TEXT, "what": TEXT, "value": TEXT, "number": INT},
    "moves": {
        **WHEN,
        "piece": TEXT,
        "side": TEXT,
        "origin": TEXT,
        "destination": TEXT,
        "via": TEXTS,
        "kind": TEXT,
        "cause": INT,
    },
    "combats": {
        **WHEN,
        "order_seq": INT,
        "side": TEXT,
        "player": TEXT,
        "answer": TEXT,
        "kind": TEXT,
        "subject": TEXT,
        "dice": INTS,
        "outcome": TEXT,
        "chance": FLOAT,
        "odds": ODDS,
        "as_assumed": BOOL,
        "odds_revision": INT,
    },
    "losses": {
        **WHEN,
        "piece": TEXT,
        "side": TEXT,
        "piece_type": TEXT,
        "place": TEXT,
        "kind": TEXT,
        "rule": TEXT,
        "cause": INT,
    },
    "positions": {
        "game_id": TEXT,
        "seq": INT,
        "turn": INT,
        "piece": TEXT,
        "side": TEXT,
        "name": TEXT,
        "piece_type": TEXT,
        "place": TEXT,
        "on_map": BOOL,
        "traits": JSON,
    },
}


def whole(value: object) -> int | None:
    """For an `int` column."""
    return value if type(value) is int else None


@cache
def arrow_schema(table: str) -> Any:
    import pyarrow as pa  # Slow to import, and CSV and JSON Lines do without it.

    outcome = [("outcome", pa.string()), ("chance", pa.float64()), ("exact", pa.string())]
    types = {
        TEXT: pa.string(),
        INT: pa.int64(),
        FLOAT: pa.float64(),
        BOOL: pa.bool_(),
        JSON: pa.string(),
        INTS: pa.list_(pa.int64()),
        TEXTS: pa.list_(pa.string()),
        ODDS: pa.list_(pa.struct(outcome)),
    }
    stamp = {"hexledger.table": table, "hexledger.schema_version": str(VERSION)}
    return pa.schema([(name, types[type]) for name, type in SCHEMAS[table].items()], stamp)
