import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from tests.helpers.support import ROOT, YAHTZ, Terminal, needs
from tests.helpers.tables import BotProcess, home_of
from yahtz.language import use_language


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the slow tests.")


def pytest_configure(config):
    if config.option.quick:
        config.option.markexpr = "not slow"


@pytest.fixture(autouse=True, scope="session")
def ordinary_signals():
    """Children start with no signal ignored or blocked, however the tests were started.

    A shell's `&` ignores SIGINT and SIGQUIT, and nohup SIGHUP. Children inherit that, but not a
    handler, so one that does nothing keeps this process as deaf as it was asked to be.
    """
    # Python itself ignores these two, in every process.
    for number in signal.valid_signals() - {signal.SIGPIPE, signal.SIGXFSZ}:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """YAHTZ_HOME. No test can reach the real home directory or a real top-score file."""
    sandbox = tmp_path_factory.mktemp("sandbox")
    for name in list(os.environ):
        # PYTHONUNBUFFERED, for one, would hide a missing flush.
        if name.startswith(("PYTHON", "LC_", "XDG_", "SSH_", "YAHTZ_")):
            monkeypatch.delenv(name)
    for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "LANGUAGE", "COLUMNS", "LINES", "PAGER"):
        monkeypatch.delenv(name, raising=False)
    # Python skips the install's .pth file where macOS has flagged .venv as hidden.
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("HOME", str(sandbox))
    monkeypatch.setenv("YAHTZ_HOME", str(sandbox / "yahtz"))
    monkeypatch.setenv("YAHTZ_TABLES", str(sandbox / "tables"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.chdir(sandbox)
    # An earlier test may have run a command in French in this process.
    use_language("en")
    return sandbox / "yahtz"


@pytest.fixture
def terminal():
    """Starts programs on real pseudo-terminals, and ends them after the test."""
    started = []

    def start(*arguments, **settings):
        started.append(Terminal(*arguments, **settings))
        return started[-1]

    yield start
    for one in started:
        one.close(force=True)


@pytest.fixture
def in_a_shell(terminal):
    """Starts yahtz as a job of dash, which unlike bash leaves a stopped job's terminal as it is."""
    needs(shutil.which("dash"), "dash is not installed")

    def start(*arguments):
        shell = terminal("-i", program=["dash"], PS1="ready> ")
        shell.see("ready> ")
        shell.sendline(" ".join([*YAHTZ, *arguments]))
        return shell

    return start


@pytest.fixture
def person(terminal):
    """Starts yahtz at a terminal, with the named person's own data directory."""
    return lambda name, *arguments, **more: terminal(*arguments, YAHTZ_HOME=home_of(name), **more)


@pytest.fixture
def bot():
    started = []

    def start(name, *arguments):
        started.append(BotProcess(name, *arguments))
        return started[-1]

    yield start
    for one in started:
        with one:
            one.kill()


@pytest.fixture
def host():
    """A directory that other users can enter, unlike pytest's own, with `bin` and `home`."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        for part in ("bin", "home"):
            Path(name, part).mkdir()
            Path(name, part).chmod(0o777)
        yield Path(name)
