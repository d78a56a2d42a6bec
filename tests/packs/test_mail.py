"""Transcripts that have been through a mail program or a word processor."""

from pathlib import Path

import pytest

from hexledger.replay.transcript.syntax import read_transcript

TEXT = """\
scenario: brezhnevs-war/fulda
option: odds-cap = clamped
move-fight
attack E1731 with 7GT; roll 3 = 3-1, DR
plan "hold; then #2"
"""
QUOTED = "".join(f"> {it}\n" for it in TEXT.splitlines())
SENT = {
    "quoted": QUOTED,
    "a reply": f"Hello,\n\nis this right?\n\nOn Friday, Jo wrote:\n{QUOTED}\n-- \nSam\nThe club",
    "forwarded": f"---- Forwarded message ----\nFrom: Jo\nSubject: turn 1\n\n{TEXT}",
    "carried on below": QUOTED.replace("> ", ">> ", 2).replace("> plan", "plan"),
    "typeset": TEXT.replace('"h', "\u201ch").replace('2"', "2\u201d").replace("3-1", "3\u20131"),
    "a header in capitals": TEXT.replace("option: odds-cap = clamped", "OPTION :Odds Cap=Clamped"),
    "no-break marks": TEXT.replace("e-f", "e\u2011f").replace("roll ", "roll\u00a0"),
}


def read(text):
    Path("game.txt").write_text(text, "utf-16")
    it = read_transcript(Path("game.txt"))
    return it.scenario, it.options, [(item.text, item.claim) for item in it.items]


@pytest.mark.parametrize("way", SENT)
def test_a_transcript_reads_the_same_however_it_was_sent(way):
    assert read(SENT[way]) == (
        "brezhnevs-war/fulda",
        {"odds-cap": "clamped"},
        [
            ("move-fight", ""),
            ("attack E1731 with 7GT", "3-1, DR"),
            ("roll 3", ""),
            ('plan "hold; then #2"', ""),
        ],
    )


def test_notes_and_free_text_keep_their_typography():
    text, note = 'plan "\u201cgo\u201d \u2013 now"', "\u201cso\u201d \u2013 there"
    assert read(f"scenario: tcs\n{text} # {note}")[2] == [(text, ""), (note, "")]


def test_a_row_of_dashes_hides_nothing():
    assert ("end", "") in read("scenario: tcs\n--\nend")[2]
