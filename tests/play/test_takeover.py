"""`resume` returns to a game whose old process is still running."""

import os
import resource
import signal
import sys
import termios
from contextlib import closing

import pytest

from tests.helpers.support import ALWAYS_STOP, COUNT, command, play, statements
from yahtz.files.locks import Locks

ANN = ("--player", "Ann", "--brief")
TAKE = "Take it over (y/N)? "
MAIN = "from yahtz.__main__ import main; main()"
ON_ANOTHER_NETWORK = [
    sys.executable,
    "-c",
    "import socket; socket.gethostname = lambda: 'other'; " + MAIN,
]


@pytest.fixture
def running(terminal):
    """Ann's game waits at a question, and an older game of Bob's is unfinished too."""
    play("", "--player", "Bob")
    game = terminal(*ANN)
    game.see(COUNT)
    return game, statements(game.press("214", COUNT))[-1]


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_yes_ends_the_old_process_and_loses_no_move(running, terminal, is_stopped):
    old, dice = running
    if is_stopped:
        old.kill(signal.SIGSTOP)
    new = terminal("resume", "--brief", program=ON_ANOTHER_NETWORK)
    assert "The classic game of Ann is still running" in new.see(TAKE)
    assert statements(new.press("y", COUNT)) == [dice]
    old.finish()
    assert is_stopped or "taken over at another terminal" in old.everything
    new.press("0" * 30, "Final score: Ann")


def at_the_question(terminal):
    new = terminal("resume", "--brief")
    new.see(TAKE)
    return new


def block_output(game):
    """Stops the terminal as Ctrl-S does, and leaves the game with something to write."""
    game.send("\x13?")


@pytest.mark.parametrize("is_blocked", [False, True])
def test_of_two_who_take_over_at_once_one_plays_and_neither_is_killed(
    running, terminal, is_blocked
):
    both = [at_the_question(terminal), at_the_question(terminal)]
    if is_blocked:
        block_output(running[0])
    for one in both:
        one.send("y")
    loser, winner = sorted(both, key=lambda one: one.expect_exact(["took it over first", COUNT]))
    assert loser.finish() == 1
    assert termios.tcgetattr(loser.child_fd)[3] & termios.ICANON
    winner.press("0", COUNT)
    at_the_question(terminal).press("y", COUNT)


def test_a_holder_that_does_not_answer_is_killed(terminal):
    deaf = "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1]); " + MAIN
    old = terminal(*ANN, program=[sys.executable, "-c", deaf])
    dice = statements(old.see(COUNT))
    assert statements(at_the_question(terminal).press("y", COUNT)) == dice
    old.finish()
    assert old.signalstatus == signal.SIGKILL


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits a running process")
@pytest.mark.parametrize("stop", [None, signal.SIGSTOP, signal.SIGTSTP])
def test_moves_that_the_disk_refused_are_saved_first_or_it_is_refused(terminal, in_a_shell, stop):
    shell = in_a_shell(*ANN)
    shell.see(COUNT)
    old = os.tcgetpgrp(shell.child_fd)
    limit = resource.prlimit(old, resource.RLIMIT_FSIZE)
    resource.prlimit(old, resource.RLIMIT_FSIZE, (1, limit[1]))
    shell.press("214", "Cannot save")
    dice = statements(shell.see(COUNT))
    if stop:
        os.kill(old, stop)
        shell.see("ready> ")
    refused = at_the_question(terminal)
    refused.press("y", "cannot save its last moves (File too large)")
    assert refused.finish() == 1
    resource.prlimit(old, resource.RLIMIT_FSIZE, limit)
    assert statements(at_the_question(terminal).press("y", COUNT)) == dice


def test_android_finds_the_holder_as_linux_does(running, home, monkeypatch):
    name = os.path.basename(command("games", "--json").json[0]["file"])
    monkeypatch.setattr("sys.platform", "android")
    with closing(Locks(str(home / "locks"))) as locks:
        assert (locks.is_held_elsewhere(name), locks.holder(name)) == (True, running[0].pid)


def test_a_game_that_ends_while_the_question_is_open_is_not_played_again(running, terminal):
    new = at_the_question(terminal)
    running[0].press("0" * 30, "Final score: Ann")
    running[0].finish()
    new.press("y", "That game is finished.")
    assert (new.finish(), len(command("scores", "--json").json)) == (1, 1)


def test_a_no_leaves_it_running_and_opens_no_other(running, terminal):
    new = terminal("resume")
    new.see(TAKE)
    new.send("n")
    assert (new.finish(), "Bob" in new.everything) == (1, False)
    running[0].press("0", COUNT)


def test_a_pipe_is_refused_with_the_cause(running):
    for named in ([], [command("games", "--json").json[0]["handle"]]):
        result = play(ALWAYS_STOP, "resume", *named)
        assert (result.status, result.out) == (1, "")
        assert "game of Ann is still running" in result.err
    assert "in play" in command("games").out
    running[0].press("0", COUNT)


def test_other_games_of_the_account_go_on(running, terminal):
    friend = terminal("--player", "Cy")
    friend.see(COUNT)
    new = terminal("resume", command("games", "--json").json[1]["handle"])
    new.see(TAKE)
    new.press("y", "Ann, " + COUNT)
    friend.press("0", COUNT)


@pytest.mark.parametrize(("way_back", "keys"), [("reveal", "y2"), ("resume", "y")])
def test_the_picture_game_is_taken_over_too(terminal, way_back, keys):
    play("9\ny\n", "reveal")
    old = terminal("reveal", *ANN)
    dice = statements(old.press("1", "Rolls left 2"))
    new = terminal(way_back, "--brief")
    new.see(TAKE)
    assert statements(new.press(keys, "Rolls left 2")) == dice
    assert old.finish() == 1


def test_one_who_answers_late_does_not_signal_a_process_that_has_let_go(terminal, home):
    locks = Locks(str(home / "locks"))
    play("", *ANN)
    name = os.path.basename(command("games", "--json").json[0]["file"])
    signalled = []
    former = signal.signal(signal.SIGUSR1, lambda *_: signalled.append(True))
    with closing(locks):
        assert locks.take(name)
        late = at_the_question(terminal)
    late.press("y", COUNT)
    signal.signal(signal.SIGUSR1, former)
    assert not signalled


def test_a_game_leaves_no_handler_behind():
    before = signal.getsignal(signal.SIGUSR1)
    play(ALWAYS_STOP, *ANN)
    assert signal.getsignal(signal.SIGUSR1) is before
