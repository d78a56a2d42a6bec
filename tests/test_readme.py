"""What the README shows is what happens."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", README, re.DOTALL)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.split()[2])
def test_a_command_prints_the_lines_shown(block):
    command, *shown = block.splitlines()
    arguments = [sys.executable, "-m", *shlex.split(command.removeprefix("$ "))]
    printed = subprocess.run(
        arguments, cwd=ROOT, capture_output=True, encoding="utf-8", check=False
    ).stdout
    assert [line for line in shown if " ".join(line.split()) not in " ".join(printed.split())] == []


def test_the_python_example_runs(tmp_path):
    subprocess.run([sys.executable, "-c", *blocks("python")], cwd=tmp_path, check=True)
    assert (tmp_path / "bots.hxl").exists()


def test_ci_runs_the_test_command():
    (command,) = (line for line in blocks("sh")[0].splitlines() if "pytest" in line)
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda it: it.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
