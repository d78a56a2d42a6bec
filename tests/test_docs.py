"""What the README and the docs show is what happens.

A page is followed from the top, in a folder that holds only `examples/`:

- Each `hexledger` line of a code block is run. In a `console` block it follows a `$`, and the
  lines under it must be in its output. It must exit with 0, or with 1 if they show a finding.
- A `diff` block edits or makes the files that it names.
- A block under `<!-- not run: REASON -->` is only parsed, as is a command that needs a server.
- A command in running text must exist, with the options that it is given. `rules` is run.
- A command anywhere else, such as after a pipe or in an indented block, fails the test.
"""

import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from packs.folders import edit
from support.cli import commands, options_of, run

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?ms)^(<!-- not run: [^\n]+ -->\n+)?```(\w*)\n(.*?)^```")
COMMAND = re.compile(r"(?m)^(?:\$ |python -m pip install uv && python -m uv run )?hexledger ")
FINDING = re.compile(r"(?m)^(Line \d|Event \d|Problems: |Refused: )")
NEEDS_A_SERVER = {"serve", "--scheduler"}
CHEAPER = {"--games": "2"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)


@pytest.fixture(autouse=True)
def _in_a_folder_with_an_accent(tmp_path, monkeypatch):
    (folder := tmp_path / "Mes parties d'été").mkdir()
    monkeypatch.chdir(folder)


def blocks(page, language):
    return [text for _, kind, text in BLOCK.findall(page.read_text("utf-8")) if kind == language]


def named(words):
    """The command that these words begin with, and the rest of them."""
    length = 2 if " ".join(words[:2]) in commands() else 1
    return commands()[" ".join(words[:length])], words[length:]


def follow(text):
    unchecked = re.findall(r"(?m)^(?: {4}|\s*\$ ).*", BLOCK.sub("", text))
    for not_run, language, block in BLOCK.findall(text):
        if language == "diff":
            apply(block)
        before, *steps = COMMAND.split(block.replace("\\\n", ""))
        for line, _, rest in (it.partition("\n") for it in steps):
            words = shlex.split(line, comments=True)
            if not_run or NEEDS_A_SERVER.intersection(words):
                command, arguments = named(words)
                command.make_context(command.name, arguments)
            else:
                obey(words, rest if language == "console" else "")
            before += rest
        unchecked += re.findall(r"(?m)^\$ .*" if language == "console" else "(?m)^[^#\n]+", before)
    assert [it for it in unchecked if re.search(rf"hexledger ({'|'.join(commands())})\b", it)] == []


def obey(words, shown):
    cheap = [CHEAPER.get(flag, it) for flag, it in zip(["", *words], words, strict=False)]
    if "--games" in words and "--jobs" not in words:
        cheap += ["--jobs", "1"]  # Starting processes would take longer than the games.
    outcome = run(*cheap, code=int(bool(FINDING.search(shown))))
    printed = " ".join((outcome.out + outcome.err).split())
    assert [it for it in shown.splitlines() if " ".join(it.split()) not in printed] == []


def apply(diff):
    for change in re.split(r"(?m)^\+\+\+ ", diff)[1:]:
        file, *lines = change.splitlines()
        old, new = ("\n".join(it[1:] for it in lines if it[0] != other) for other in "+-")
        if old:
            edit(file, old, new)
        else:
            Path(file).write_text(new, "utf-8")


@each_page
def test_the_commands_in_code_blocks_run(page):
    shutil.copytree(ROOT / "examples", "examples")
    follow(page.read_text("utf-8"))


@each_page
def test_the_commands_in_running_text_exist(page):
    for span in re.findall("`([^`\n]+)`", BLOCK.sub("", page.read_text("utf-8"))):
        words = span.removeprefix("hexledger ").split()
        flags = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", span)) - {"--help", "-v", "--version"}
        if span.startswith("hexledger ") and re.fullmatch("[a-z]+", words[0]):
            assert words[0] in {"turn", *(it.split()[0] for it in commands())}, span
        if span.startswith("hexledger rules ") and span.islower():
            run(*words)
        with suppress(KeyError):  # It is an order, a key or a file.
            assert flags <= options_of(named(words)[0]), span


@pytest.mark.parametrize(
    "block",
    [
        "```sh\nhexledger games --all\n```",
        "```console\n$ hexledger games\nchess: Chess\n```",
        "1. Then:\n\n    LANG=C hexledger games",
        "```sh\nLANG=C hexledger games\n```",
        "<!-- not run: slow -->\n```sh\nhexledger log a.hxl --al\n```",
    ],
)
def test_a_wrong_or_unchecked_command_is_noticed(block):
    with pytest.raises(Exception, match=r"No such option|chess: Chess|LANG=C"):
        follow(block)


def test_the_python_example_runs():
    exec(*blocks(README, "python"), {})  # noqa: S102 - Our own README.
    assert Path("bots.hxl").exists()


def test_ci_runs_the_test_command():
    (command,) = (line for line in blocks(README, "sh")[0].splitlines() if "pytest" in line)
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8").splitlines()


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]
