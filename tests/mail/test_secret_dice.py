"""Secret rolls, shown with the morale checks of the Tactical Combat Series."""

import pytest
from support import fifth_corps as fc
from support.positions import write_position
from support.post import Post
from support.tcs import allied, axis, field

from hexledger.events import DiceRolled, Joined, Linked, Opened, Sealed, Signed
from hexledger.kernel import Refused
from hexledger.kernel.engine.links import Links, hashed
from hexledger.projections.sealed import merge, openings_in
from hexledger.replay.audit import audit


@pytest.fixture
def post(tmp_path):
    files = {"map": field(columns=3, rows=3), "pieces": [allied("A", "2.02"), axis("X", "3.03")]}
    with Post(tmp_path, write_position(tmp_path, "tcs", files, rules={"turns": 3})) as post:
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


def until(post, is_reached):
    """The player whose game first meets a test, with the greedy bot at both ends."""
    player = 0
    while not is_reached(game := post.games[player]):
        assert not game.board.ended
        if order := game.suggest():
            game.play(order)
        else:
            post.mail(player)
            player = 1 - player
    return player


def test_the_link_for_a_secret_roll_comes_with_a_seal_even_after_a_remark(post):
    def is_in_command(game):
        return game.side == "allied" and game.table.secret and game.suggest()

    for orders in (["sheet 1 move with A at 1.01 rally 1.01", "end"], ["implement 1"]):
        game = post.games[player := until(post, is_in_command)]
        for order in orders:
            game.play(order)
    game.note("This takes the secret orders under its seal.")
    game.note("This has no seal.")
    post.mail(player)
    assert [type(it) for it in game.events[-3:]] == [Sealed, Linked, Signed]


def test_standing_orders_wait_while_the_other_side_thinks_that_the_links_serve(tmp_path):
    pieces = [fc.soviet("A", "2132"), fc.german("D", "1524")]
    files = {"map": fc.field(), "pieces": pieces}
    position = write_position(tmp_path, "fifth-corps", files, start={"phase": "setup"})
    with Post(tmp_path, position) as post:
        player = until(post, lambda it: it.table.secret and it.suggest() and it._links.live)
        with pytest.raises(Refused, match="dice are being worked out"):
            post.games[player].instruct(post.games[player].side, ["retreat: pass"])


def test_secrets_are_opened_by_the_last_send_and_not_by_the_last_order(post):
    player = until(post, lambda game: game.board.ended)
    game = post.games[player]
    assert not game.board.opened
    assert "`send`" in game.waiting
    post.mail(player)
    assert game.board.opened
    assert game.waiting is None
