"""A game of each title, played between two folders through turn files alone."""

import zlib
from base64 import b64decode

import pytest
from support.post import STANDING, Post

from hexledger.events import Linked, Opened, Sealed, read
from hexledger.kernel.engine.links import chain
from hexledger.kernel.packs.catalog import titles
from hexledger.replay.audit import audit
from hexledger.replay.verify import verify


def contents(mail):
    return zlib.decompress(b64decode(mail.split("-----")[2] + "=="))


@pytest.mark.parametrize("game", titles())
def test_both_ends_verify_and_audit_clean_and_no_secret_travels_early(game, tmp_path):
    with Post(tmp_path, game) as post:
        post.play(standing=STANDING[game], reopen_every=97)
        privates = [it._private for it in post.games]
    assert post.logs[0].read_bytes() == post.logs[1].read_bytes()
    events = list(read(post.logs[0]))
    verdict, report = verify(post.logs[0]), audit(events)
    assert (verdict.problems, verdict.mail.unsigned, verdict.mail.sealed) == ((), 0, {})
    assert (report.findings, report.sealed) == ((), ())
    assert verdict.throws > 0

    assert {(it.salt, it.value) for it in events if isinstance(it, Sealed)} <= {(None, None)}
    in_play, everything = b"".join(map(contents, post.mails[:-2])), post.logs[0].read_bytes()
    for private in privates:
        given = sum(isinstance(it, Linked) and it.side == private.side for it in events)
        for secret in (
            private.seed,
            private.seed.hex().encode(),
            chain(private.seed)[given + 1].encode(),
        ):
            assert secret not in everything + in_play
    for opened in [it for it in events if isinstance(it, Opened)][::10]:
        assert opened.salt.encode() not in in_play
