from random import Random

import pytest
from support.cli import RIVER, run


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _with_repeatable_keys(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr("secrets.token_bytes", lambda size=32: rng.randbytes(size or 32))


@pytest.fixture
def joined():
    """The river attack, in a.hxl for the Soviets and b.hxl for NATO. Both have joined."""
    run("new", RIVER, "--dice", "mail", "-o", "a.hxl")
    run("dispute", "a.hxl", 0, "just to hand the log over")
    run("send", "a.hxl", "-o", "hello.txt")
    run("receive", "hello.txt", "b.hxl")
    run("send", "b.hxl", "-o", "reply.txt")
    run("receive", "reply.txt", "a.hxl")
