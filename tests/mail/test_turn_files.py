"""What is accepted as a turn, and what nobody can do to the dice."""

import shutil
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import pytest
from attrs import evolve
from support.cli import ATTACK, RIVER, board, run, story

from hexledger.events import Conflict, Decided, DiceRolled, Linked, PieceMoved, Ruling
from hexledger.kernel import Game
from hexledger.kernel.engine.mail import correspondent
from hexledger.kernel.engine.mail.correspondent import Correspondent
from hexledger.kernel.engine.mail.signatures import public_key, sign
from hexledger.kernel.engine.mail.turnfile import armored, turns_in
from hexledger.kernel.packs.catalog import title_of
from hexledger.replay.post import deliver


def post(sender, receiver, name="turn.txt"):
    run("send", sender, "-o", name)
    return run("receive", name, receiver).out


def copy(log, to):
    for suffix in ("", ".private"):
        shutil.copy(log + suffix, to + suffix)


def refused(file, log):
    before = Path(log).read_bytes()
    message = run("receive", file, log, code=1).err
    assert Path(log).read_bytes() == before
    return message


def dice(log):
    return [it["values"] for it in story(log, "DiceRolled")]


def test_the_first_file_makes_the_log_and_gives_the_free_side():
    run("new", "brezhnevs-war", "--dice", "mail", "--side", "nato", "-o", "a.hxl")
    told = post("a.hxl", "b.hxl")
    assert "You play soviet" in told
    assert "those of the built-in brezhnevs-war/fulda" in told
    assert Path("b.hxl.private").stat().st_mode & 0o077 == 0


def test_a_set_up_of_the_senders_own_is_pointed_out():
    run("new", RIVER, "--dice", "mail", "-o", "a.hxl")
    assert "soviet's own: check them" in post("a.hxl", "b.hxl")


def test_a_bot_plays_until_it_must_wait_and_both_ends_agree():
    run("new", "brezhnevs-war", "--dice", "mail", "-o", "a.hxl")
    for sender, receiver in [("a.hxl", "b.hxl"), ("b.hxl", "a.hxl")] * 3:
        run("play", sender, "--bot", "greedy")
        post(sender, receiver)
    run("send", "a.hxl", "-o", "last.txt")
    assert dice("a.hxl")
    assert run("audit", "b.hxl", "--json").json["findings"] == []


def test_a_withheld_link_leaves_the_roll_pending_and_names_who_owes_it(joined):
    assert "need nato's link" in run("play", "a.hxl", ATTACK).out
    run("send", "a.hxl", "-o", "turn.txt")
    assert dice("a.hxl") == []
    assert "A roll is pending: nato owes a link" in run("verify", "a.hxl").out
    for order in ("roll 1", "end"):
        run("play", "a.hxl", order, code=1)
    assert "for nato to write next" in run("undo", "a.hxl", code=1).err


def test_a_copy_of_the_log_a_comment_or_another_order_gives_the_same_dice(joined):
    for name, orders in {"1": [ATTACK], "2": ["# for luck", ATTACK], "3": [ATTACK[:-5]]}.items():
        copy("a.hxl", f"a{name}.hxl")
        copy("b.hxl", f"b{name}.hxl")
        run("play", f"a{name}.hxl", *orders)
        post(f"a{name}.hxl", f"b{name}.hxl")
    assert dice("b1.hxl") == dice("b2.hxl") == dice("b3.hxl") != []


def test_two_signed_histories_are_shown_as_proof(joined):
    copy("a.hxl", "again.hxl")
    run("play", "a.hxl", ATTACK)
    post("a.hxl", "b.hxl")
    run("play", "again.hxl", "end")
    run("send", "again.hxl", "-o", "fork.txt")
    message = refused("fork.txt", "b.hxl")
    assert "soviet has signed both" in message
    for log in ("a.hxl", "again.hxl"):
        assert story(log, "Signed")[-1]["signature"] in message


def test_a_repeat_does_nothing(joined):
    run("play", "a.hxl", ATTACK)
    post("a.hxl", "b.hxl")
    before = Path("b.hxl").read_bytes()
    for file in ("turn.txt", "hello.txt", "reply.txt"):
        assert "holds nothing" in run("receive", file, "b.hxl").out
    assert Path("b.hxl").read_bytes() == before


def test_a_gap_and_another_games_file_are_named(joined):
    copy("b.hxl", "old.hxl")
    run("play", "a.hxl", ATTACK)
    post("a.hxl", "b.hxl")
    post("b.hxl", "a.hxl")
    run("send", "a.hxl", "-o", "later.txt")
    assert "leaves a gap" in refused("later.txt", "old.hxl")
    assert "leaves a gap" in run("receive", "later.txt", "none.hxl", code=1).err
    assert list(Path().glob("none*")) == []
    run("new", RIVER, "--dice", "mail", "-o", "c.hxl")
    run("send", "c.hxl", "-o", "other.txt")
    assert "from another game" in refused("other.txt", "b.hxl")


@pytest.mark.parametrize("harm", [str.swapcase, lambda line: "", lambda line: line[1:]])
def test_damage_is_named(joined, harm):
    run("play", "a.hxl", ATTACK)
    run("send", "a.hxl", "-o", "turn.txt")
    lines = Path("turn.txt").read_text().splitlines()
    lines[4] = harm(lines[4])
    Path("turn.txt").write_text("\n".join(lines))
    assert "turn.txt is damaged" in refused("turn.txt", "b.hxl")


@pytest.mark.parametrize(
    "mailer",
    [
        lambda text: f"Your move!\n\n{text}\n-- \nSent from my phone".replace(
            "\n", "\r\n"
        ).encode(),
        lambda text: "".join(f"> > {line}  \n\n" for line in text.splitlines()).encode("utf-16"),
        lambda text: " ".join(text.split()).encode(),
        lambda text: f"<div>{text.replace(chr(10), '<br>&nbsp;')}</div>".encode(),
        lambda text: (text + Path("hello.txt").read_text()).encode(),
        lambda text: f"> -----BEGIN HEXLEDGER TURN-----\n> eNr [snip]\n\n{text}".encode(),
        lambda text: text.replace("HEXLEDGER TURN", "HEXLEDGER\n> TURN").encode(),
        lambda text: text.replace("\n", "<BR>").replace("e", "&#101;").encode(),
        lambda text: text.replace("\n", "=0D=0A=\r\n").encode(),
    ],
)
def test_a_turn_survives_being_pasted_into_a_mail(joined, mailer):
    run("play", "a.hxl", ATTACK)
    run("send", "a.hxl", "-o", "turn.txt")
    assert Path("turn.txt").stat().st_size < 1200
    Path("mail.eml").write_bytes(mailer(Path("turn.txt").read_text()))
    run("receive", "mail.eml", "b.hxl")
    assert dice("b.hxl")


def test_a_longer_game_quoted_below_is_passed_over(joined):
    run("play", "a.hxl", ATTACK)
    run("send", "a.hxl", "-o", "turn.txt")
    (turn,) = turns_in(text := Path("turn.txt").read_text(), "turn")
    Path("turn.txt").write_text(text + armored(evolve(turn, game_id="other", base=99), "Ours"))
    run("receive", "turn.txt", "b.hxl")
    assert dice("b.hxl")


def test_a_damaged_turn_is_named_below_a_sound_quotation(joined):
    quoted = "".join(f"> {it}\n" for it in Path("reply.txt").read_text().splitlines())
    Path("turn.txt").write_text(quoted + Path("hello.txt").read_text()[:300])
    assert "cut short" in refused("turn.txt", "b.hxl")


def test_five_files_in_every_order_end_in_the_same_game(joined):
    names = [f"{number}.txt" for number in range(5)]
    for name in names:
        run("play", "a.hxl", f"# thought {name}")
        run("send", "a.hxl", "-o", name)
    for order in permutations(names):
        copy("b.hxl", "c.hxl")
        for name in order:
            with deliver(Path(name).read_text(), name, Path("c.hxl")):
                pass
        assert Path("c.hxl").read_bytes() == Path("a.hxl").read_bytes()


def forged(change):
    """A turn that the Soviet player signs after writing what they like into the log."""
    with Game.open("a.hxl") as game:
        change(game)
        Path("turn.txt").write_text(armored(game.send(), "A turn"))
    return refused("turn.txt", "b.hxl")


def doctor(game, change):
    append = game._log.append
    game._log.append = lambda batch: append([change(it) for it in batch])


def test_a_fact_that_the_rules_do_not_give_is_refused(joined):
    def teleport(game):
        doctor(game, lambda it: evolve(it, after="E2429") if isinstance(it, PieceMoved) else it)
        game.play("end")
        Game.correct(game, ["move 79GT to E2429"])

    assert "turn.txt is refused" in forged(teleport)


def test_a_decision_for_the_other_side_is_refused_even_if_it_passes_for_forced(joined):
    def decide_for_them(game):
        game.play("end")
        game.play("end")
        doctor(game, lambda it: evolve(it, forced=True) if isinstance(it, Decided) else it)
        Game.play(game, "fight-move")

    assert "turn.txt is refused" in forged(decide_for_them)


def test_a_ruling_that_points_elsewhere_is_refused(joined):
    def misfile(game):
        doctor(game, lambda it: evolve(it, action=1) if isinstance(it, Ruling) else it)
        game.play("end")

    assert "fails audit" in forged(misfile)


def test_a_turn_must_hand_over_the_log_when_the_game_waits_for_the_receiver(joined, monkeypatch):
    def keep_the_log(game):
        game.play(ATTACK)
        monkeypatch.setattr(
            correspondent, "sign", lambda seed, side, _, head: sign(seed, side, side, head)
        )

    assert "not handed over" in forged(keep_the_log)


def test_a_game_cannot_open_with_orders_that_pass_for_standing_ones():
    game = Game.new(RIVER, seed=1)
    game.play("end")
    started, *rest = game.events
    opening = [evolve(started, dice="mail", seed=None)]
    opening += [
        evolve(it, forced=True, standing=True) if type(it) is Decided else it for it in rest
    ]
    with Correspondent.begin(opening, "a.hxl", "soviet", force=False) as game:
        Path("turn.txt").write_text(armored(game.send(), "A turn"))
    assert "decisions already made" in run("receive", "turn.txt", "b.hxl", code=1).err


def test_a_turn_in_the_post_outlives_a_new_rules_revision(joined, monkeypatch):
    run("play", "a.hxl", ATTACK)
    run("send", "a.hxl", "-o", "turn.txt")
    rulebook = title_of("brezhnevs-war").rulebook
    newer = SimpleNamespace(rulebook=evolve(rulebook, revision=rulebook.revision + 1))
    monkeypatch.setattr("hexledger.kernel.engine.referee.title_of", lambda _: newer)
    run("receive", "turn.txt", "b.hxl")
    post("b.hxl", "a.hxl")
    assert dice("a.hxl")
    assert len(story("a.hxl", "RulesChanged")) == 1


def test_a_sent_order_is_not_undone(joined):
    run("play", "a.hxl", "end")
    run("send", "a.hxl", "-o", "turn.txt")
    assert "has been sent" in run("undo", "a.hxl", code=1).err


def test_an_offer_to_rewind_cannot_be_saved_up_against_a_bad_roll(joined):
    run("play", "a.hxl", ATTACK)
    order = story("a.hxl", "Decided")[-1]["seq"]
    number = run("dispute", "a.hxl", order, "--json").json["dispute"]
    verdict = number, "rewound", "--dice", "void"
    assert "no question" in run("adjudicate", "a.hxl", *verdict, "--to", 1, code=1).err
    run("adjudicate", "a.hxl", *verdict)
    post("a.hxl", "b.hxl")
    run("adjudicate", "b.hxl", *verdict)
    assert story("b.hxl", "Rewound") == []
    post("b.hxl", "a.hxl")
    run("adjudicate", "a.hxl", *verdict)
    assert story("a.hxl", "Rewound")


def test_standing_orders_that_run_on_leave_the_question_to_a_person(joined, monkeypatch):
    monkeypatch.setattr("hexledger.kernel.engine.mail.seat.MOST_STANDING", 1)
    run("standing", "a.hxl", "end: any")
    post("a.hxl", "b.hxl")
    assert sum(it["standing"] for it in story("b.hxl", "Decided")) == 1


def test_a_link_that_is_not_the_chains_is_refused(joined):
    def choose_a_link(game):
        game.play(ATTACK)
        doctor(game, lambda it: evolve(it, link="0" * 64) if isinstance(it, Linked) else it)

    assert "not the next link" in forged(choose_a_link)


def test_a_die_that_the_links_do_not_give_is_refused(joined):
    run("play", "a.hxl", ATTACK)
    run("send", "a.hxl", "-o", "turn.txt")

    def load(event):
        is_roll = isinstance(event, DiceRolled)
        return evolve(event, values=(event.values[0] % 6 + 1,)) if is_roll else event

    with Game.open("b.hxl") as game:
        doctor(game, load)
        game.receive(*turns_in(Path("turn.txt").read_text(), "turn"), "turn")
        reply = game.send()
    assert "both sides' links give" in run("verify", "b.hxl", code=1).err
    with Game.open("a.hxl") as game:
        before = game.board.state_hash
        with pytest.raises(Conflict, match="fails audit"):
            game.receive(reply, "reply")
        assert game.board.state_hash == before


def test_a_turn_signed_with_another_key_is_refused(joined):
    def impersonate(game):
        game._private.seed = bytes(32)
        game._log.turns.keys["soviet"] = public_key(bytes(32))
        game.play("end")

    assert "not soviet's signature" in forged(impersonate)


def test_losing_the_private_file_gets_a_clear_message(joined):
    Path("a.hxl.private").unlink()
    assert "a.hxl.private is missing" in run("play", "a.hxl", "end", code=2).err
    assert run("audit", "a.hxl", "--json").json["findings"] == []


def test_a_verdict_takes_effect_only_when_both_have_given_it(joined):
    start = board("a.hxl")["state_hash"]
    run("play", "a.hxl", ATTACK)
    post("a.hxl", "b.hxl")
    combat = next(it for it in story("b.hxl", "Ruling") if it["kind"] == "combat")
    number = run("dispute", "b.hxl", combat["seq"], "--json").json["dispute"]
    run("adjudicate", "b.hxl", number, "rewound")
    post("b.hxl", "a.hxl")
    run("adjudicate", "a.hxl", number, "rewound", "--dice", "void")
    assert story("a.hxl", "Rewound") == []
    run("adjudicate", "a.hxl", number, "rewound")
    assert board("a.hxl")["state_hash"] == start
    run("play", "a.hxl", ATTACK)
    post("a.hxl", "b.hxl")
    first, second = dice("b.hxl")
    assert first == second
    assert run("audit", "b.hxl", "--json").json["findings"] == []
