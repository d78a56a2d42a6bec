"""The command line, run in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
from typer.main import get_command

from hexledger.replay.cli import app, main

EXAMPLES = Path(__file__).parents[2] / "examples" / "brezhnevs-war"
MISTAKES = EXAMPLES / "three-mistakes.txt"
RIVER = EXAMPLES / "river-attack" / "position.toml"
ATTACK = "attack E2430 with 39GMR 79GT"


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments, code=0, typing=""):
    """Run `hexledger ARGUMENTS`, which must exit with `code` and must not have crashed."""
    out, err = io.StringIO(), io.StringIO()
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch("sys.stdin", io.StringIO(typing)),
        pytest.raises(SystemExit) as leaving,
    ):
        main(list(map(str, arguments)))
    outcome = Outcome(leaving.value.code, out.getvalue(), err.getvalue())
    assert "hexledger could not go on" not in outcome.err
    assert outcome.code == code, outcome.err or outcome.out
    return outcome


@cache
def commands():
    """By the words that are typed for each."""
    found = dict(get_command(app).commands)
    pack = found.pop("pack")
    return found | {f"pack {name}": it for name, it in pack.commands.items()}


def options_of(command):
    spellings = (it for param in command.params for it in (*param.opts, *param.secondary_opts))
    return {it for it in spellings if it.startswith("-")}


def board(log, *options):
    return run("replay", log, "--json", *options).json


def places(log):
    return {piece["id"]: piece["place"] for piece in board(log)["pieces"]}


def story(log, type):
    """A log's events of one type, as `log --json` gives them."""
    return [it for it in run("log", log, "--json").records if it["type"] == type]


def findings(source, *options):
    return run("audit", source, "--json", *options, code=1).json["findings"]
