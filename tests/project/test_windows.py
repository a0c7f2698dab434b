"""Runs the game with Windows' own Python, under Wine. `.ci/run` shows how to set that up."""

import os
import shutil
import subprocess
from pathlib import Path

import click
import pytest

from tests.helpers.installs import copy_source
from tests.helpers.support import ALWAYS_STOP, needs, play, spawn

pytestmark = pytest.mark.slow
WINDOWS_PYTHON = os.environ.get("WINDOWS_PYTHON", "")
PYTHON = ["wine", WINDOWS_PYTHON]
YAHTZ = [*PYTHON, "-m", "yahtz"]
ANN = ("--seed", "7", "--player", "Ann")


@pytest.fixture(scope="module")
def wine_settings(tmp_path_factory):
    needs(shutil.which("wine") and WINDOWS_PYTHON, "Wine or WINDOWS_PYTHON is missing")
    folder = tmp_path_factory.mktemp("wine")
    copy_source(folder / "packages", "yahtz")
    shutil.copytree(Path(click.__file__).parent, folder / "packages/click")
    settings = {
        "HOME": str(folder),
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        # Without the real C runtime, a refused lock looks granted.
        "WINEDLLOVERRIDES": "mscoree,mshtml,wbemprox=;ucrtbase=n,b",
        "PYTHONPATH": f"Z:{folder}/packages",
        "LANG": "C.UTF-8",
    }
    (folder / "prefix").mkdir()
    quietly = {"env": {**os.environ, **settings}, "stdout": subprocess.DEVNULL, "check": True}
    # A server that stays up keeps Wine's own programs from inheriting a test's pipes.
    for step in (["wineserver", "-p"], ["wineboot", "-i"], ["winecfg", "-v", "win10"]):
        subprocess.run(step, stderr=subprocess.DEVNULL, **quietly)
    yield settings
    subprocess.run(["wineserver", "-k"], **quietly)


@pytest.fixture(autouse=True)
def wine(wine_settings, home, monkeypatch):
    for name, value in {**wine_settings, "YAHTZ_HOME": f"Z:{home}"}.items():
        monkeypatch.setenv(name, value)


def test_a_piped_game_is_the_same_as_elsewhere():
    arguments = ("--seed", "7", "--player", "李雷", "--computer", "good")
    result = spawn(ALWAYS_STOP, *arguments, program=YAHTZ)
    assert (result.status, result.err) == (0, "")
    assert result.lines == play(ALWAYS_STOP, *arguments).lines


def test_single_keys_special_keys_and_the_lock(terminal):
    game = terminal("--seed", "7", "--brief", program=YAHTZ)
    game.expect("2\\)\\?")
    game.send("1")
    game.expect("name\\?")
    game.send("L\x1b[Aà\r")
    game.expect("Là.{1,9}rolls")
    assert "Close that window" in spawn("", "resume", program=YAHTZ).err
    game.send("214qy")
    game.expect("halted")
    assert game.finish() == 0
    assert "Là rolls: 3 6 5 1 5" in spawn("", "resume", program=YAHTZ).lines


def test_a_console_is_asked_for_escape_codes(terminal):
    code = "import sys; from yahtz.terminal import device, windows as w"
    code += "; device.takes_escape_codes(sys.stdout); print('mode', w.console_mode(sys.stdout) & 4)"
    terminal("-c", code, program=PYTHON).expect("mode.{1,9}4")


def test_a_closed_pipe_and_nul():
    code = f"""if 1:
        import subprocess as s, sys
        line = [sys.executable, "-m", "yahtz", *{ANN}]
        game = s.Popen(line, stdin=s.PIPE, stdout=s.PIPE)
        game.stdout.close()
        game.stdin.close()
        print(game.wait(), s.run(line, stdin=s.DEVNULL, stdout=s.DEVNULL, stderr=s.PIPE).returncode)
    """
    assert spawn("", "-c", code, program=PYTHON) == (0, "0 1\r\n", "")


def test_the_display_language():
    code = """if 1:
        import ctypes, os, yahtz.language
        del os.environ["LANG"]
        ctypes.windll.kernel32.GetUserDefaultUILanguage = lambda: 0x0C0C
        print(yahtz.language.locale_language())
    """
    assert spawn("", "-c", code, program=PYTHON).lines == ["fr"]


def test_tables_are_refused_in_a_line():
    result = spawn("", "host", program=YAHTZ)
    assert (result.status, result.err.count("\n")) == (1, 1)


def test_ctrl_c_leaves_a_saved_game(terminal):
    # Wine does not hand a typed Ctrl-C to `getwch`, as Windows does, so it is pushed back instead.
    code = "import msvcrt, yahtz.__main__ as yahtz; msvcrt.ungetwch('\\x03'); yahtz.main()"
    game = terminal("-c", code, *ANN, "--brief", program=PYTHON)
    game.expect("saved")
    assert game.finish() == 130
