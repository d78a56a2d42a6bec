import pytest
from support.cli import run, story
from vassal import files as f


def rolls(steps, *options):
    run("verify", log := f.imported([], steps, *options))
    return [
        (it["side"], it["purpose"], it["faces"], it["values"]) for it in story(log, "DiceRolled")
    ]


@pytest.mark.parametrize(
    ("chat", "expected"),
    [
        ("*** 3d6 = 3,4,1 *** <Ann>", ("Ann", "3d6", 6, [3, 4, 1])),
        ("*** <b>d10</b> = 10 *** &lt;A &amp; B&gt;", ("A & B", "d10", 10, [10])),
        ("*** 2d6 = 5 *** <Ann>", ("Ann", "2d6", 0, [5])),
        ("*** 1d6 = -1 *** <Ann>", ("Ann", "1d6", 0, [-1])),
        ("*** Combat = 3,4 *** <Ann>", ("Ann", "Combat", 0, [3, 4])),
        ("*** 2d6 = [2] [5] *** <Ann>", ("Ann", "2d6", 6, [2, 5])),
        ("*** (IFT DR) 4,1 ***   <Bob>   [1 / 4   avg 6.00]", ("Bob", "IFT DR", 6, [4, 1])),
        ("*** (SA dr) 5 ***   <Bob>", ("Bob", "SA dr", 6, [5])),
    ],
)
def test_stock_and_vasl_rolls(chat, expected):
    assert rolls([f"CHAT{chat}"]) == [expected]


def test_one_odd_value_tells_on_every_roll_of_its_kind():
    throws = [("3", "d10"), ("0", "d10"), ("3", "d6"), ("7", "d6"), ("3", "d8")]
    assert [it[2] for it in rolls([f.roll(it, name=name) for it, name in throws])] == [
        10,
        10,
        0,
        0,
        8,
    ]
    assert [it["lowest"] for it in story("game.hxl", "DiceRolled")] == [0, 0, 1, 1, 1]
    run("stats", "game.hxl")


def test_a_roll_that_was_typed_is_chat():
    assert rolls(["CHAT&lt;Bob&gt; - *** 2d6 = 6,6 *** <Bob>"]) == []
    (note,) = story("game.hxl", "Noted")
    assert (note["author"], note["text"]) == ("Bob", "*** 2d6 = 6,6 *** <Bob>")


def test_a_buttons_property_counts_once_and_serves_when_the_report_is_reworded():
    def result(name, values):
        return f"MutableProperty\t{name}_result\t1,1\t{values}\tModule"

    steps = [
        [f.roll("2,3"), result("2d6", "2,3")],
        ["CHAT* Alea!", result("2d6", "4,5")],
        result("battle", 3),
    ]
    assert [it[3] for it in rolls(steps)] == [[2, 3], [4, 5]]


def test_a_pattern_finds_a_modules_own_rolls():
    steps = ["CHAT* <b>Ann</b> throws 9-0 for morale", "CHAT<Bob> - Bob throws 1 for fun"]
    steps += ["CHAT* Ann throws 7 for luck", f.undone("CHAT* Ann throws 7 for luck")]
    pattern = r"(?P<player>\w+) throws (?P<dice>[\d-]+) for (?P<label>\w+)"
    assert rolls(steps) == []
    assert rolls(steps, "--dice-pattern", pattern, "--dice-faces", 10) == [
        ("Ann", "morale", 10, [9, 0]),
        ("Ann", "luck", 10, [7]),
    ]


@pytest.mark.parametrize(
    ("pattern", "why"), [("(", "no regular expression"), ("(.)", "named dice")]
)
def test_a_bad_pattern_is_explained(pattern, why):
    assert why in run("import", f.vlog(), "-o", "a.hxl", "--dice-pattern", pattern, code=2).err


def test_the_module_tells_the_faces():
    die = f.tag("SpecialDie", *(f.tag("SpecialDieFace", value=it) for it in (3, 2, 1)))
    buttons = (
        f.tag("DiceButton", name="Fire", nDice=2, nSides=8)
        + f.tag("DiceButton", name="Sum", nDice=2, nSides=8, reportTotal="true")
        + f.tag("SpecialDiceButton", die, die, name="Pips")
    )
    symbolic = ["SHOW_RESULTS\tPips\t0\t2", f.roll("[3]", name="Pips")]
    steps = [f.roll("7,1", name="Fire"), f.roll("7", name="Sum"), symbolic]
    assert rolls(steps, "--module", f.vmod(more=buttons)) == [
        ("Ann", "Fire", 8, [7, 1]),
        ("Ann", "Sum", 0, [7]),
        ("Ann", "Pips", 3, [3, 1]),
    ]
    assert rolls([symbolic]) == [("Ann", "Pips (face numbers)", 0, [1, 3])]
