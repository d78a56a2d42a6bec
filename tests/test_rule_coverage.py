"""Every numbered rule of every game has a test that is marked with it."""

import ast
from functools import cache
from pathlib import Path

import pytest

from hexledger.kernel.packs.catalog import titles


@cache
def marks():
    return list(_marks())


def _marks():
    for path in Path(__file__).parent.rglob("test_*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "rule":
                yield [ast.literal_eval(argument) for argument in node.args]


@pytest.mark.parametrize("game", titles())
def test_the_marked_rules_are_the_games_rules(game):
    marked = {rule for mark, *rules in marks() if mark == game for rule in rules}
    assert marked == titles()[game].topics.keys()


def test_a_mark_names_a_game_and_at_most_six_rules():
    assert [it for it in marks() if it[0] not in titles() or not 2 <= len(it) <= 7] == []


@pytest.mark.parametrize("game", titles())
def test_every_option_is_described(game):
    title = titles()[game]
    described = {name: tuple(values) for name, values in title.about.options.items()}
    assert described == title.rulebook.options
