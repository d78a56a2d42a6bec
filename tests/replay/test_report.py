"""The page that a judge hands to both players."""

import re
from html import unescape
from pathlib import Path

from support.cli import ATTACK, MISTAKES, run, story


def page(source, code):
    run("audit", source, "--report", "report.html", code=code)
    return Path("report.html").read_text("utf-8")


def verdicts(html):
    return dict(re.findall(r'<tr><th>(\w+)</th><th class="\w+"[^>]*>([^<]+)', html))


def test_the_four_verdicts_are_separate(played):
    assert verdicts(page(played, 0)) == {
        "File": "Intact",
        "Dice": "Only trusted",
        "Rules": "Agree",
        "Secrets": "None",
    }


def test_each_finding_has_its_map_its_working_its_odds_and_its_effect():
    html = page(MISTAKES, 1)
    assert verdicts(html)["Rules"] == "Disagree"
    _, move, river, column = html.split("<section>")
    assert all("<svg" in it and "<th>Working" in it for it in (move, river, column))
    assert 'data-piece="7GT"' in river
    assert "It changed the result. With the same dice, DR was due and not DE." in river
    assert re.search("<td>DR</td><td[^>]*>1/2</td>", river)  # The 3:1 column.


def test_a_dispute_is_shown_and_its_words_stay_words(river):
    run("play", river, ATTACK, "roll 1")
    run("dispute", river, story(river, "Ruling")[0]["seq"], "<script>alert(1)</script>")
    html = page(river, 0)
    assert "still open" in html
    assert "<script>" not in html
    assert "<script>alert(1)</script>" in unescape(html)


def test_a_damaged_log_still_gets_a_page(river):
    data = bytearray(river.read_bytes())
    data[100] ^= 1
    river.write_bytes(data)
    assert verdicts(page(river, 1))["File"] == "Damaged"


def test_the_page_never_replaces_the_record(river):
    assert "a game's record" in run("audit", river, "--report", river, code=2).err
