"""To a shell, yahtz looks like any other job."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

from scripts import job_control
from tests.helpers.support import COUNT, WHICH, YAHTZ, command, needs, spawn

ANN = ("--player", "Ann")
GAME = shlex.join([*YAHTZ, *ANN])
# The first time that a key is ready, someone else takes it, as a pager in the same job may.
LOSES_A_KEY = """
import os, yahtz.terminal.waits as waits
from yahtz.__main__ import main

def wait_and_lose(*arguments, real=waits.wait_until_ready, **settings):
    ready, waits.wait_until_ready = real(*arguments, **settings), real
    os.read(0, 100)
    print("lost", flush=True)
    return ready

waits.wait_until_ready = wait_and_lose
main()
"""
STOPS_JUST_BEFORE_A_WAIT = """
import os, signal, yahtz.terminal.waits as waits
from yahtz.__main__ import main

def stop(real=waits.retry_unfinished_work):
    waits.retry_unfinished_work = real
    print("job", os.getpid(), flush=True)
    signal.raise_signal(signal.SIGTSTP)
    return real()

waits.retry_unfinished_work = stop
main()
"""


@pytest.fixture
def bash(terminal):
    shell = terminal("--norc", "-i", program=["bash"], PS1="ready> ")
    shell.see("ready> ")
    return shell


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    "seed", range(len(job_control.CASES)), ids=["-".join(case) for case in job_control.CASES]
)
def test_it_runs_stops_and_ends_when_a_plain_program_does(seed):
    needs(shutil.which(job_control.CASES[seed][0]), "that shell is not installed")
    assert job_control.check(seed)


@pytest.mark.parametrize("flags", ["", "--line"])
@pytest.mark.parametrize("setting", ["-tostop", "tostop"])
def test_a_job_in_the_background_is_saved_and_ends_when_killed(bash, flags, setting):
    bash.press(f"stty {setting}\r", "ready> ")
    bash.press(f"{GAME} {flags}\r", COUNT)
    job = os.tcgetpgrp(bash.child_fd)
    bash.press("\x1a", "ready> ")
    bash.press("bg; wait %1; kill %1\r", "ready> ")
    wait_until(lambda: job_control.state_letter(job) in ("", "Z"))
    assert "unfinished" in command("games").out


@pytest.mark.parametrize("flags", ["", "--line"])
def test_a_job_that_was_stopped_just_before_a_wait_ends_when_killed(bash, flags):
    Path("stops.py").write_text(STOPS_JUST_BEFORE_A_WAIT)
    bash.send(f"{shlex.join([sys.executable, 'stops.py', *ANN])} {flags}\r")
    bash.expect(r"job (\d+)\s")
    job = int(bash.match[1])
    bash.see("ready> ")
    bash.press("kill %1\r", "ready> ")
    wait_until(lambda: job_control.state_letter(job) in ("", "Z"))


def test_a_game_begun_in_the_background_gives_back_the_settings_of_the_foreground(terminal):
    shell = terminal("-i", program=["dash"], PS1="ready> ")
    shell.press(f"stty -echoe; {GAME} & wait %1; stty echoe; fg\r", COUNT)
    shell.press("qy", "ready> ")
    assert termios.tcgetattr(shell.child_fd)[3] & termios.ECHOE


def test_ctrl_c_ends_a_loop_of_games(bash):
    bash.press(f"for n in 1 2 3; do {GAME}; done\r", COUNT)
    assert COUNT not in bash.press("\x03", "ready> ")
    bash.press("echo status $?\r", "status 130")


def test_ctrl_z_where_no_shell_could_continue_the_game_leaves_it_playing(terminal):
    game = terminal(*ANN)
    game.see(COUNT)
    game.press("\x1a", COUNT)
    game.press("2", WHICH)


def test_ctrl_y_cannot_stop_a_game_on_macos(terminal):
    game = terminal(*ANN)
    game.see(COUNT)
    assert not termios.tcgetattr(game.child_fd)[3] & termios.IEXTEN


@pytest.mark.parametrize("flags", [[], ["--line"]])
def test_a_read_that_finds_its_key_gone_is_not_deaf_to_signals(terminal, flags):
    game = terminal(*ANN, *flags, program=[sys.executable, "-c", LOSES_A_KEY])
    game.see(COUNT)
    game.press("2\r", "lost")
    time.sleep(0.1)
    game.kill(signal.SIGTERM)
    assert game.finish() == -signal.SIGTERM


def test_the_manual_in_more_can_be_stopped_and_continued(bash):
    needs(shutil.which("more"), "more is not installed")
    bash.press(f"PAGER=more {shlex.join(YAHTZ)} manual\r", "Roll five dice")
    bash.expect("More|%|/dev/fd")
    bash.press("\x1a", "ready> ")
    bash.press("fg\r", "manual")
    wait_until(lambda: not termios.tcgetattr(bash.child_fd)[3] & termios.ICANON)
    bash.press(" ", "THE CLASSIC GAME" if "THE CLASSIC" not in bash.raw else "reroll")


def test_without_a_pager_the_manual_is_printed(terminal):
    shown = terminal("manual", PAGER="no-such-pager")
    shown.see("15. UPGRADING")
    assert shown.finish() == 0


def test_the_invitation_works_with_only_the_systems_folders_in_the_path(terminal, tmp_path):
    (script := tmp_path / "my games/yahtz").parent.mkdir()
    script.write_text(f"#!{sys.executable}\nfrom yahtz.__main__ import main\nmain()\n")
    script.chmod(0o755)
    invited = terminal("host", *ANN, program=[script]).see("The code")
    # ssh joins its words with spaces, and gives them to a shell.
    remote = " ".join(shlex.split(re.search("ssh -t ACCOUNT@HOST (.*)", invited)[1]))
    env = {**os.environ, "PATH": "/usr/bin:/bin"}
    done = subprocess.run(["sh", "-c", remote], input=b"", env=env, capture_output=True)
    assert b"What is the table's code?" in done.stdout
    guest = spawn("", "guest", "Bob", env={**env, "SSH_ORIGINAL_COMMAND": remote})
    assert "What is the table's code?" in guest.out


def test_the_tests_own_terminals_never_fill_up(terminal, tmp_path):
    line = f"print('x' * 1_000_000); open({str(tmp_path / 'done')!r}, 'w')"
    terminal("-c", line, program=[sys.executable])
    wait_until((tmp_path / "done").exists)
