"""What the README and the docs show is what happens."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.cli import run

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]
WALKTHROUGHS = [README, *(ROOT / "docs" / f"{it}.md" for it in ("disputes", "mail"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", WALKTHROUGHS, ids=lambda it: it.name)
def test_each_command_prints_the_lines_shown(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    steps = "".join(blocks(page, "console")).split("$ hexledger ")[1:]
    assert steps
    for command, *shown in map(str.splitlines, steps):
        finds = command.startswith("audit")
        printed = " ".join(run(*shlex.split(command), code=int(finds)).out.split())
        assert [line for line in shown if " ".join(line.split()) not in printed] == []


def test_the_python_example_runs(tmp_path):
    subprocess.run([sys.executable, "-c", *blocks(README, "python")], cwd=tmp_path, check=True)
    assert (tmp_path / "bots.hxl").exists()


def test_ci_runs_the_test_command():
    (command,) = (line for line in blocks(README, "sh")[0].splitlines() if "pytest" in line)
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
