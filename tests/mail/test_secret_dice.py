"""Secret rolls, shown with the morale checks of the Tactical Combat Series."""

import pytest
from support.positions import write_position
from support.post import Post
from support.tcs import allied, axis, field

from hexledger.events import DiceRolled, Joined, Linked, Opened, Sealed
from hexledger.kernel.engine.links import Links, hashed
from hexledger.projections.sealed import merge, openings_in
from hexledger.replay.audit import audit


@pytest.fixture
def post(tmp_path):
    files = {"map": field(columns=3, rows=3), "pieces": [allied("A", "2.02"), axis("X", "3.03")]}
    with Post(tmp_path, write_position(tmp_path, "tcs", files, rules={"turns": 2})) as post:
        yield post


def test_a_salt_that_is_sealed_once_the_links_are_known_is_not_used():
    links = Links(("a", "b"))
    start = [Joined("a", "", hashed("1")), Joined("b", "", hashed("2"))]
    for event in (*start, Linked("a", "1"), Linked("b", "2"), Sealed("a", "", "", "late", "", 0)):
        links.see(0, event)
    assert links.key("")
    assert links.key("a") is None


def test_an_early_reveal_does_not_give_away_later_secret_dice(post):
    first = post.games[0]
    first.reveal()
    opened = {it.salt for it in first.events if isinstance(it, Opened)}
    post.play(until=lambda game: any(isinstance(it, DiceRolled) for it in game.events))
    post.mail(0)
    key = first._links._salts[first.side]
    assert key
    assert key not in opened
    assert audit(first._log.events).findings == ()


def test_a_salt_that_is_kept_shut_leaves_its_sides_later_secrets_sealed(post):
    first = post.games[0]
    first.reveal()
    events = first._log.events
    salt = events[-1]
    assert first.side not in audit(events).sealed
    first.play(first.suggest())
    first.reveal()
    openings = openings_in(events)
    del openings[salt.commitment]
    assert first.side in merge(events, openings).known_until


def test_secrets_are_opened_by_the_last_send_and_not_by_the_last_order(post):
    player = 0
    while not (game := post.games[player]).board.ended:
        if order := game.suggest():
            game.play(order)
        else:
            post.mail(player)
            player = 1 - player
    assert not game.board.opened
    assert "`send`" in game.waiting
    post.mail(player)
    assert game.board.opened
    assert game.waiting is None
