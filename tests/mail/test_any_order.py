"""Two honest players give every command in a random order, and nothing may go wrong."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from support import fifth_corps as fc
from support import tcs
from support.cli import RIVER
from support.positions import write_position
from support.post import STANDING, Post

from hexledger.events import Signed, read
from hexledger.kernel import Refused
from hexledger.kernel.engine.game import branched
from hexledger.projections.disputes import disputes_in
from hexledger.projections.folding import fold
from hexledger.projections.history import question_at
from hexledger.projections.views import seen_by
from hexledger.replay.audit import audit
from hexledger.replay.verify import verify


def garrisons():
    pieces = [fc.soviet("A", "2130"), fc.static("S"), fc.static("T"), fc.german("D", "2129")]
    cities = dict.fromkeys(("2028", "2228", "2031"), "city")
    files = {"map": fc.field(cities, range(19, 24), range(27, 33)), "pieces": pieces}
    return write_position(Path(), "fifth-corps", files, start={"phase": "setup"})


def firefight():
    pieces = [tcs.allied("A", "2.02"), tcs.allied("B", "2.03"), tcs.axis("X", "3.03")]
    files = {"map": tcs.field(columns=4, rows=4), "pieces": [*pieces, tcs.axis("Y", "4.03")]}
    return write_position(Path(), "tcs", files)


POSITIONS = {"brezhnevs-war": lambda: RIVER, "fifth-corps": garrisons, "tcs": firefight}
SEEDS = {"brezhnevs-war": 1, "fifth-corps": 0, "tcs": 1}


class Walk:
    """Each of its commands is given at one end. A refusal is no fault, but a refused turn is."""

    def __init__(self, post, rng):
        self.post, self.rng, self.player = post, rng, 0

    @property
    def game(self):
        return self.post.games[self.player]

    def step(self):
        weights = {
            self.play: 14,
            self.send: 6,
            self.agree: 3,
            self.propose: 1,
            self.dispute: 1,
            self.instruct: 1,
            self.game.undo: 2,
            self.game.reveal: 0.5,
            lambda: self.game.note("hm"): 2,
            lambda: self.post.reopen(self.player): 0.5,
        }
        with suppress(Refused):
            self.rng.choices([*weights], [*weights.values()])[0]()

    def play(self):
        if order := self.game.suggest(self.rng.choice(("random", "greedy"))):
            self.game.play(order)
        elif self.rng.random() < 0.7:
            self.send()

    def send(self):
        self.post.mail(self.player)
        assert self.post.logs[1 - self.player].read_bytes().startswith(self.own_log.read_bytes())
        signed = next(it for it in reversed(self.game.events) if isinstance(it, Signed))
        self.player = int(signed.next != self.post.games[0].side)

    def instruct(self):
        orders = STANDING[self.game.started.setup.game]
        self.game.instruct(self.game.side, self.rng.choice((orders, ())))

    def dispute(self):
        events = len(self.game._log.events)
        self.game.dispute(self.rng.randrange(max(events - 30, 0), events), "")

    def propose(self):
        piece = self.rng.choice(sorted(self.game.board.places))
        verdict, terms = self.rng.choice(
            [
                ("stands", {}),
                ("rewound", {}),
                ("rewound", {"keep_dice": False}),
                ("corrected", {"corrections": [f"move {piece} to {self.game.table.place(piece)}"]}),
            ]
        )
        for dispute in self.open_disputes()[-1:]:
            self.game.adjudicate(dispute.seq, verdict, **terms)

    def agree(self):
        for it in [it.proposals[-1] for it in self.open_disputes() if it.proposals][-1:]:
            if it.by != self.game.side:
                terms = {"corrections": it.corrections, "keep_dice": it.dice_kept, "to": it.to}
                self.game.adjudicate(it.dispute, it.verdict, **terms)

    def open_disputes(self):
        return [it for it in disputes_in(self.game._log.events) if not it.verdict]

    @property
    def own_log(self):
        return self.post.logs[self.player]

    def check(self):
        assert verify(self.own_log).problems == ()
        events = list(read(self.own_log))
        assert (found := audit(events).findings) == (), found
        return events

    def open_everything(self):
        for _ in range(2):
            self.game.reveal()
            self.game.dispute(0, "", "to hand the log over")
            self.send()


def walk(title, seed, steps, folder):
    with Post(folder, POSITIONS[title]()) as post:
        players = Walk(post, Random(seed))
        for _ in range(steps):
            players.step()
        players.check()
        players.send()
        for _ in range(2):  # The second may have sealed more on receiving the first.
            players.open_everything()
        return players.check()


@pytest.mark.parametrize("title", POSITIONS)
def test_no_honest_turn_is_refused_and_audit_finds_nothing(title, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    events = walk(title, seed=SEEDS[title], steps=120, folder=tmp_path)
    what_if = branched(events, None, 1, end=question_at(events, len(events) - 1))
    assert audit(what_if.events).findings == ()
    for side in what_if.started.setup.sides:
        assert fold(seen_by(side, what_if.events)).places == what_if.board.places
