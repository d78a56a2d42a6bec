"""What the server takes, and what it refuses."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from support.cli import ATTACK, RIVER, run

from hexledger.kernel import Game
from hexledger.kernel.rules.parsing import parse, words_of
from hexledger.replay.serve.calls import CALLS
from hexledger.replay.serve.drafting import draft_of


class Client:
    def __init__(self, address):
        self.url = urlsplit(address)

    def send(self, path, body=None, query=None, **headers):
        connection = HTTPConnection(self.url.netloc, timeout=30)
        target = f"/{path}?{self.url.query if query is None else query}"
        connection.request("GET" if body is None else "POST", target, body, headers)
        response = connection.getresponse()
        status, text = response.status, response.read().decode()
        connection.close()
        return status, text

    def call(self, name, **request):
        status, text = self.send(name, json.dumps(request))
        assert status == 200, text
        return json.loads(text)


@pytest.fixture
def game():
    return Game.new(RIVER, seed=1)


@pytest.fixture
def client(game, serve):
    return Client(serve(game))


def test_it_listens_on_loopback_and_wants_its_token(client):
    assert client.url.hostname == "127.0.0.1"
    assert client.send("")[0] == 200
    for query in ("", "token=", "token=guess", "token=%C3%A9"):
        assert client.send("", query=query)[0] == 403
        assert client.send("state", "{}", query=query)[0] == 403


def test_it_has_one_page_and_that_pages_calls(client):
    assert " ".join(CALLS) == "state pick preview look hint give undo hand-over send receive"
    assert client.send("")[1].startswith("<!doctype html>")
    assert (client.send("state")[0], client.send("other", "{}")[0]) == (405, 404)


def test_a_foreign_host_or_origin_is_refused(client, game):
    order = json.dumps({"stamp": client.call("state")["stamp"], "order": "end"})
    events, port = len(game.events), client.url.port
    assert client.send("", Host=f"example.test:{port}")[0] == 403
    assert client.send("give", order, Host=f"example.test:{port}")[0] == 403
    for origin in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}"):
        assert client.send("give", order, Origin=origin)[0] == 403
    assert len(game.events) == events
    assert client.send("give", order, Origin=f"http://127.0.0.1:{port}")[0] == 200


def test_a_repeated_or_stale_order_is_refused(client, game):
    stamp = client.call("state")["stamp"]
    client.call("give", stamp=stamp, order="end")
    events = len(game.events)
    for name, old in (("give", stamp), ("give", ""), ("undo", stamp)):
        assert client.send(name, json.dumps({"stamp": old, "order": "end"}))[0] == 409
    assert len(game.events) == events


def test_the_page_is_sent_only_the_rows_that_it_lacks(client, game):
    first = client.call("state")
    known = {"stamp": first["stamp"], "reel": first["reel"], "rows": len(first["rows"])}
    after = client.call("give", order=ATTACK, **known)
    assert after["first"] == len(first["rows"])
    assert len(first["rows"]) + len(after["rows"]) == len(game.events)


def test_a_malformed_request_is_refused(client):
    bodies = "", "[", "[]", "7", '{"rows": "x"}', '{"picks": [1]}', '{"x": 1}', r'{"verb":"\ud800"}'
    assert {it: client.send("state", it)[0] for it in bodies} == dict.fromkeys(bodies, 400)


def test_picks_that_fit_no_form_are_refused(client):
    stamp = client.call("state")["stamp"]
    for verb, picks in [
        ("dance", []),
        ("attack", [[9, "E2430"]]),
        ("attack", [[-1, "E2430"]]),
        ("attack", [[1, "79GT"]]),
        ("attack", [[0, "nowhere"]]),
        ("attack", [[0, "E2430"], [0, "E2431"]]),
        ("attack", [[0, "E2430"], [1, "nobody"]]),
    ]:
        for name in ("pick", "preview"):
            answer = client.call(name, stamp=stamp, verb=verb, picks=picks)
            assert answer.get("refused", {}).get("reason"), (name, verb, picks)


def test_every_order_of_a_bot_can_be_built_a_pick_at_a_time():
    """Fifth Corps judges an attack as a whole, which must wait for the last pick."""
    game, form = Game.new("fifth-corps", seed=2), None
    while not form or form.verb != "attack":
        assert game.question, "the bots never attacked"
        words = words_of(text := game.suggest())
        form = game.question.form(words[0])
        order = parse(game.table, form, words)
        picks = [(at, it) for at, part in enumerate(form.parts) for it in order.some(part.name)]
        for count in (min(1, len(picks)), len(picks)):
            draft = draft_of(game.table, game.question, form.verb, picks[:count])
            assert draft.refusal is None, text
        assert draft.is_whole, text
        game.play(draft.text)


def test_a_bot_gives_no_consent_and_its_orders_are_not_taken_back(game, serve):
    client = Client(serve(game, {"nato": "greedy"}))
    state = client.call("give", stamp=client.call("state")["stamp"], order=ATTACK)
    assert state["undo"] is None
    assert "refused" in client.call("undo", stamp=state["stamp"], consent=True)


def test_the_command_explains_what_it_cannot_do(client, tmp_path):
    run("new", RIVER, "-o", log := tmp_path / "game.hxl")
    assert "--side" in run("serve", log, "--against", "greedy", code=2).err
    assert "--against" in run("serve", log, "--side", "nato", code=2).err
    assert "--port" in run("serve", log, "--port", client.url.port, code=2).err
