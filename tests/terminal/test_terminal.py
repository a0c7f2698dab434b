import os
import signal
import string
import sys
import termios
import time

import pytest

from tests.helpers.support import COUNT, HALT, WHICH, YAHTZ, command, plain

ANN = ("--seed", "7", "--player", "Ann")
REROLLED_1_AND_4 = "Ann rolls: 3 6 5 1 5"
SPECIAL_KEYS = ["\x1b[A", "\x1b[D", "\x1bOB", "\x1bOP", "\x1b[15~", "\x1b[1;5C", "\x1b[[A"]
# Ctrl-C, D, Q, S, Z and backslash belong to the terminal, and have tests of their own.
MEANINGLESS = [" ", "\r", "\t", "\x00", "\x01", "\x0c", *SPECIAL_KEYS]
VISIBLE = string.ascii_letters + string.digits + string.punctuation + "²é李"


@pytest.fixture
def game(terminal):
    started = terminal(*ANN)
    started.see(COUNT)
    return started


def is_raw(terminal):
    return not termios.tcgetattr(terminal.child_fd)[3] & (termios.ICANON | termios.ECHO)


def test_a_whole_game_with_single_keys_reaches_the_top_ten(terminal):
    game = terminal()
    game.see("How many players (1 or 2)? ")
    game.press("2Ann\rBob\r" + "0" * 60, "TOP TEN")
    assert game.finish() == 0
    assert {row["name"] for row in command("scores", "--json").json} == {"Ann", "Bob"}


def test_every_key_at_the_number_of_players(terminal):
    game = terminal()
    game.see("(1 or 2)? ")
    # Esc comes last, since a [ after it would be read as the rest of an escape sequence.
    for key in [*sorted(set(VISIBLE) - set("12?")), "\x1b"]:
        assert "\nPlease answer 1 or 2" in game.press(key, "(1 or 2)? ")
    assert "how many people play" in game.press("?", "(1 or 2)? ")
    assert game.press("".join(MEANINGLESS) + "\x7f1", "name? ").startswith("1\nPlayer 1")


def test_every_key_in_a_name(terminal):
    game = terminal("--seed", "7", size=(24, 200))
    game.see("(1 or 2)? ")
    game.press("1", "name? ")
    for key in VISIBLE:
        assert game.press(key, key) == key
    game.press("\x15\r" + "".join(MEANINGLESS) + "\x1bb\x1b\x1bq?p\r", "\nq?p rolls")


@pytest.mark.parametrize(
    ("lead", "prompt", "valid"), [("", COUNT, "012345"), ("2", WHICH, "12345")]
)
def test_every_key_at_the_questions_of_a_turn(game, lead, prompt, valid):
    if lead:
        game.press(lead, prompt)
    for key in set(VISIBLE) - set(valid + "qQpPhHiI?"):
        assert "\nPlease " in game.press(key, prompt)
    for key in "pP":
        assert "Rolls left" in game.press(key, prompt)
    assert ("Backspace" in game.press("?", prompt)) == bool(lead)
    for key in ("q", "Q", "\x1b"):
        game.press(key, HALT)
        game.press("n", prompt)
    shown = game.press("".join(MEANINGLESS) + "214"[len(lead) :], REROLLED_1_AND_4)
    assert "Please" not in shown
    assert "Halt" not in shown


def test_every_key_at_the_halt_question(game):
    for key in {*VISIBLE, "\x1b", "\x7f"} - set("yY"):
        game.press("q", HALT)
        game.press(key, COUNT)
    game.press("q" + "".join(SPECIAL_KEYS) + "Y", "Game halted")
    assert game.finish() == 0


def test_enter_right_after_a_key_is_part_of_it(game):
    game.press("2\r1 \r4\r", REROLLED_1_AND_4)
    game.press("q\ry\r", "Game halted")
    assert "Please" not in game.everything


def test_a_later_enter_means_no(game):
    game.press("q", HALT)
    time.sleep(0.6)
    assert game.press("\r", COUNT) == f"\nAnn, {COUNT}"


def test_a_die_named_twice_is_refused(game):
    assert "Please name one of the dice 2 3 4 5." in game.press("2114", REROLLED_1_AND_4)


def test_backspace_takes_back_a_die_and_then_the_count(game):
    shown = game.press("325\x7f\x08\x7f214", REROLLED_1_AND_4)
    assert shown.count(COUNT) == 1


def test_brief_never_redraws_a_line(terminal):
    game = terminal(*ANN, "--brief")
    game.see(COUNT)
    game.press("25\x7f14", REROLLED_1_AND_4)
    assert "\b" not in game.everything
    assert "\x1b" not in game.everything


@pytest.mark.parametrize(("letter", "columns"), [("é", 1), ("e\u0301", 1), ("李", 2)])
def test_backspace_erases_a_whole_character(terminal, letter, columns):
    game = terminal()
    game.see("(1 or 2)? ")
    shown = game.press(f"1Zo{letter}\x7fe\r", "\nZoe rolls")
    assert shown.count("\b \b") == columns


def test_an_arrow_split_by_a_slow_link_is_not_esc(game):
    for byte in "\x1b[A\x1bOP":
        game.send(byte)
        time.sleep(0.05)
    assert game.press("0", "Ann scores").startswith("0\n")


def test_a_key_straight_after_esc_is_not_lost(game):
    game.press("\x1by", "Game halted")


def test_keys_typed_before_the_game_is_up_are_kept(terminal):
    game = terminal("--seed", "7")
    game.send("1Ann\r" + "245" * 26)
    assert game.see("Final score: Ann").count("Ann rolls") == 39


@pytest.mark.parametrize(("keys", "status"), [("qy", 0), ("\x03", -2), ("\x04", 1), ("0" * 13, 0)])
def test_the_terminal_comes_back_after_every_exit(game, keys, status):
    assert is_raw(game)
    game.send(keys)
    assert game.finish() == status
    assert termios.tcgetattr(game.child_fd)[3] & termios.ICANON
    assert "Traceback" not in game.everything


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR2])
def test_the_terminal_comes_back_after_a_signal(game, number):
    game.kill(number)
    game.finish()
    assert game.signalstatus == number
    assert not is_raw(game)


def test_ctrl_z_gives_the_terminal_back_and_fg_goes_on(in_a_shell):
    shell = in_a_shell(*ANN)
    shell.see(COUNT)
    for _twice in range(2):
        shell.press("\x1a", "ready> ")
        assert not is_raw(shell)
        shell.press("fg\r", COUNT)
        assert is_raw(shell)
    shell.press("214", REROLLED_1_AND_4)


def test_line_mode_waits_for_enter_and_echoes_once(terminal):
    game = terminal(*ANN, "--line")
    game.see(COUNT)
    assert not is_raw(game)
    assert game.press("2\r", WHICH) == f"2\nAnn, {WHICH}"
    game.press("1 4\r", REROLLED_1_AND_4)


def test_a_pipe_is_read_even_when_there_is_a_terminal(terminal):
    game = terminal("-c", "printf '2\\n14\\n' | \"$@\"", "sh", *YAHTZ, *ANN, program=["sh"])
    game.see(f"{WHICH}14")
    assert game.finish() == 1


@pytest.mark.parametrize(
    ("flags", "environment", "colour", "ascii_only"),
    [
        ([], {}, True, False),
        (["--no-color"], {}, False, False),
        ([], {"NO_COLOR": "1"}, False, False),
        (["--color"], {"NO_COLOR": "1"}, True, False),
        ([], {"TERM": "dumb"}, False, True),
        ([], {"LC_ALL": "C"}, False, True),
        ([], {"LANG": "de_DE.ISO-8859-1"}, False, True),
        ([], {"PYTHONIOENCODING": "latin-1"}, False, True),
        ([], {"LANG": "C"}, False, True),
        ([], {"LANG": "C", "LC_CTYPE": "C.utf-8", "PYTHONUTF8": "1"}, True, False),
    ],
)
def test_drawings_suit_the_terminal(terminal, flags, environment, colour, ascii_only):
    game = terminal(*ANN, *flags, **environment)
    game.see(COUNT)
    assert ("\x1b" in game.everything) == colour
    assert game.everything.isascii() == ascii_only


def test_the_manual_is_paged(terminal):
    pager = f"{sys.executable} -c \"print('paged', input())\""
    shown = terminal("manual", PAGER=pager)
    shown.see("paged")
    assert shown.finish() == 0


def test_scores_at_a_terminal_say_where_they_are(terminal):
    shown = terminal("scores")
    shown.finish()
    assert os.environ["YAHTZ_HOME"] + "/TOPSCORE.DAT" in plain(shown.everything)
