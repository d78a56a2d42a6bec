"""The command as a process of its own: under any locale, and wherever numba may write."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest
from support.cli import RIVER, run, story
from support.positions import write_position

from hexledger.kernel.packs.scenario import load

NAMES = "Montélimar Hünfeld"
posix = pytest.mark.skipif(sys.platform == "win32", reason="it has no such locale or folder")


def python(*arguments, typing=b"", **environment):
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", *arguments],
        input=typing,
        capture_output=True,
        env=os.environ | environment,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@posix
def test_names_in_arguments_and_paths_survive_the_c_locale():
    piece = {"id": "Hünfeld", "side": "nato", "hex": "eliminated", "attack": 1, "defense": 1}
    piece |= {"nation": "us", "type": "armor", "size": "brigade", "movement": 1}
    position = write_position(Path(), "brezhnevs-war", {"pieces": [piece]})
    position.write_text(f"extends = '{RIVER}'\n{position.read_text('utf-8')}", "utf-8")
    run("new", position, "-o", log := f"{NAMES}.hxl")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Hünfeld (" in python("-m", "hexledger", "explain", log, "Hünfeld", **plain)


def test_pipes_carry_utf8_under_windows_1252_and_reading_needs_no_numba(river):
    script = """
import contextlib, sys
from hexledger.replay.cli import main
for command in ("log", "replay", "verify"):
    with contextlib.suppress(SystemExit):
        main([command, "river.hxl"])
assert "numba" not in sys.modules
print(*sys.stdin)"""
    run("play", river, f"# {NAMES} Łódź")
    typing = "Łódź\n".encode("utf-8-sig") + NAMES.encode("cp1252")
    out = python("-c", script, typing=typing, PYTHONIOENCODING="cp1252")
    for part in (f"Note: {NAMES} Łódź", "State hash", "Intact", f"\nŁódź\n {NAMES}"):
        assert part in out.replace("\r", "")


def test_an_argument_in_another_encoding_is_refused(river):
    assert "not Unicode" in run("play", river, "# H\udcfcnfeld", code=2).err
    assert story(river, "Noted") == []


def test_a_game_may_be_named_as_on_its_box():
    assert load("Fulda Gap/Rasdorf") is load("fulda-gap/rasdorf")
    assert run("rules", "Montélimar", "4.1", "--json").json["game"] == "montelimar"


class TestAReadOnlyInstallation:
    """A file where a folder should be stops root too, as permissions would not."""

    @pytest.fixture
    def first_call(self, tmp_path, monkeypatch, capsys):
        """Import a compiled function afresh and call it. Returns what was said."""
        (site := tmp_path / "site").mkdir()
        (site / "__pycache__").touch()
        (site / "installed.py").write_text(
            "from hexledger.kernel.core.compiled import compiled\none = compiled(lambda: 1)",
            "utf-8",
        )
        monkeypatch.syspath_prepend(site)
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
        monkeypatch.setattr("numba.config.CACHE_DIR", "")
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
        run("games")  # Which turns the diagnostics on.

        def call():
            with patch("hexledger.kernel.core.compiled._notice._told", False):
                assert import_module("installed").one() == 1
            del sys.modules["installed"]
            return capsys.readouterr().err

        return call

    @posix
    @pytest.mark.parametrize("cache", ["home", "hexledger-numba-*"])
    def test_only_the_first_run_compiles_and_it_says_so(self, cache, first_call, tmp_path):
        if cache != "home":
            (tmp_path / "home").touch()
        assert "later runs" in first_call()
        assert first_call() == ""
        assert list(tmp_path.glob(f"{cache}/**/*.nbc"))

    @posix
    def test_a_cache_that_others_may_write_to_is_not_used(self, first_call, tmp_path):
        (tmp_path / "home").touch()
        (shared := Path(tmp_path, f"hexledger-numba-{os.getuid()}")).mkdir()
        shared.chmod(0o777)
        assert "NUMBA_CACHE_DIR" in first_call()
        assert not list(shared.iterdir())
