"""`resume` returns to a game whose old process is still running."""

import signal
import sys

import pytest

from tests.helpers.support import ALWAYS_STOP, COUNT, command, play, statements

ANN = ("--player", "Ann", "--brief")
TAKE = "Take it over (y/N)? "
ON_ANOTHER_NETWORK = [
    sys.executable,
    "-c",
    "import socket; socket.gethostname = lambda: 'other'; from yahtz.__main__ import main; main()",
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
