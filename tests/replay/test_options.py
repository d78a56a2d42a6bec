"""The commands and their options. Scripts rely on them, so add but never remove or rename."""

import re
from pathlib import Path

import pytest
from support.cli import commands, options_of, run

KEPT = {
    "demo": "[GAME] -o --seed --force",
    "games": "",
    "rules": "GAME [RULE]",
    "examples": "-o --force",
    "new": "SCENARIO -o --dice --seed --side --option --force",
    "play": "LOG [ORDER...] --bot --against --side --let-stand",
    "serve": "LOG --against --side --port --open",
    "undo": "LOG --consent --to",
    "branch": "LOG -o --at --dice --seed --force",
    "send": "LOG -o",
    "receive": "FILE LOG",
    "standing": "LOG [ORDER...] --side --clear",
    "reveal": "LOG",
    "log": "LOG --side --all --from --follow",
    "replay": "LOG --at --side --map --image",
    "view": "LOG -o --side --odds --no-odds",
    "verify": "LOG --head",
    "explain": "LOG EVENT_OR_PIECE --piece --side",
    "odds": "SOURCE ORDER --at --pack --option",
    "los": "SOURCE [FROM] [TO] --at --pack --option",
    "audit": "LOG_OR_TRANSCRIPT --pack --option --report",
    "dispute": "LOG EVENT [OBJECTION] --side --in-view",
    "adjudicate": "LOG DISPUTE VERDICT [CORRECTION...] --by --reason --dice --to",
    "disputes": "LOG",
    "simulate": "SCENARIO -o --seed --games --bots --jobs --scheduler --option --force",
    "export": "LOG... -o --format --side --odds --no-odds --jobs --scheduler --force",
    "stats": "LOG... --report --only --level --side --jobs --scheduler",
    "import": "FILE... -o --module --dice-pattern --dice-faces --force",
    "pack new": "SCENARIO -o --xlsx --force",
    "pack check": "PACK",
    "pack show": "PACK -o --around --pieces --ring",
}
PAGE = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")


def test_these_are_the_commands():
    assert list(commands()) == list(KEPT)
    listed = re.findall(r"(?m)^  ([a-z]+)  ", run("--help").out)
    assert listed == list(dict.fromkeys(it.split()[0] for it in KEPT))


@pytest.mark.parametrize("name", KEPT)
def test_a_command_keeps_its_options_and_the_help_and_the_docs_give_them(name):
    arguments = [it for it in KEPT[name].split() if not it.startswith("-")]
    flags = set(KEPT[name].split()).difference(arguments)
    implied = ["--json"] * (name != "serve") + ["--output"] * ("-o" in flags)
    assert options_of(commands()[name]) == {*flags, *implied}

    help = " ".join(run(*name.split(), "--help").out.split())
    assert help.startswith(" ".join(["Usage: hexledger", name, *arguments, "[OPTIONS]"]))
    assert all(it.help for it in commands()[name].params)

    row = re.findall(rf"(?m)^\| `{name}[ `].*", PAGE)[0]
    assert set(re.findall(r"(?<=[` ])--?[a-z][a-z-]*", row)) == flags
