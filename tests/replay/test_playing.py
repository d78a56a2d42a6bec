"""new, play, undo and simulate."""

from pathlib import Path

from support.cli import ATTACK, RIVER, board, findings, places, run, story

from hexledger.kernel import Game


def test_an_order_needs_no_quotes_and_table_dice_are_asked_for(river):
    question = run("play", river, *ATTACK.split(), "--json").json["question"]
    assert question["forms"] == ["roll N"]
    assert run("play", river, "--bot", "greedy", "--json").json["added"] == []
    assert "1 to 6" in run("play", river, "roll 7", code=1).err
    run("play", river, "roll", "3", "retreat", "E2329")
    assert places(river)["5Pz"] == "E2329"


def test_a_refused_order_names_its_rule_and_writes_nothing(river):
    before = river.read_bytes()
    outcome = run("play", river, "attack E2431 with 79GT", "--json", code=1)
    assert outcome.json["refused"]["rule"] == "13.1"
    assert river.read_bytes() == before


def test_a_mistake_can_be_let_stand(river):
    line = f"{ATTACK}; roll 3 = 4:1"
    run("play", river, line, code=1)
    run("play", river, line, "--let-stand")
    assert [it["kind"] for it in findings(river)] == ["breach"]


def test_a_second_writer_is_refused_and_a_reader_is_not(river):
    with Game.open(river):
        assert "another writer" in run("play", river, "end", code=1).err
        assert run("verify", river, "--json").json["ok"]


def test_undo_is_free_until_a_die_is_rolled(river):
    start = board(river)["state_hash"]
    assert "no order to take back" in run("undo", river, code=1).err
    run("play", river, ATTACK)
    assert run("undo", river, "--json").json["undone"] == ATTACK
    run("play", river, f"{ATTACK}; roll 1")
    assert "--consent" in run("undo", river, code=1).err
    run("undo", river, "--consent")
    assert board(river)["state_hash"] == start
    assert [it["consent"] for it in story(river, "Rewound")] == [False, True]
    assert run("audit", river, "--json").json["findings"] == []


def test_the_prompt_says_what_is_legal_and_why_not(river):
    lines = ["help", "attack E2430 with ?", "?", f"odds {ATTACK}", "board", "map", "# wise?"]
    out = run("play", river, typing="\n".join([*lines, ATTACK, "auto", "quit", "roll 1"])).out
    for part in (
        "not now:",
        "with UNIT...: 39GMR 79GT",
        "1/6",
        "attack 9, defense 6, movement 12",
        "Only you can roll",
    ):
        assert part in out
    assert [it["text"] for it in story(river, "Noted")] == ["wise?"]
    assert story(river, "DiceRolled") == []


def test_piped_orders_go_on_after_a_refusal_and_exit_1(river):
    assert "did you mean attack?" in run("play", river, typing=f"atack\n{ATTACK}\n", code=1).err
    assert [it["answer"] for it in story(river, "Decided")] == [ATTACK]


def test_a_bot_plays_the_opponent_or_everyone():
    run("new", RIVER, "-o", "a.hxl", "--seed", 1, "--side", "nato")
    standing = run("play", "a.hxl", "--against", "random", "--json").json
    assert standing["question"]["side"] == "nato"
    assert run("play", "a.hxl", "--bot", "random", "--json").json["finished"]
    assert "over" in run("play", "a.hxl", "end", code=1).err


def test_simulate_writes_the_same_bytes_with_any_number_of_jobs():
    common = "simulate", RIVER, "--bots", "random,greedy", "--json"
    for jobs in (1, 2):
        results = run(*common, "--seed", 7, "--games", 2, "--jobs", jobs, "-o", jobs).json
        assert [it["seed"] for it in results] == [7, 8]
    run(*common, "--seed", 8, "-o", "alone.hxl")
    one, two = ([it.read_bytes() for it in sorted(Path(name).glob("*.hxl"))] for name in "12")
    assert one == two
    assert one[0] != one[1] == Path("alone.hxl").read_bytes()
