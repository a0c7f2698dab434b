"""A line behaves as it does at a shell, and what Enter will play is always on the screen."""

import random

import pyte
import pytest

from tests.helpers.support import HALT
from yahtz.terminal.open_line import OpenLine, redrawn

SHEET = ("--rules", "standard", "--real-dice", "--player", "Ann")
ASKED = "Ann, your dice? "
HOME, LEFT, UP = "\x1b[H", "\x1b[D", "\x1b[A"


def shown(output, columns=80):
    """Return the rows of a terminal after this output, and its cursor's row and column."""
    screen = pyte.Screen(columns, 24)
    pyte.Stream(screen).feed(output)
    return [row.rstrip() for row in screen.display], screen.cursor.y, screen.cursor.x


@pytest.fixture
def game(terminal):
    started = terminal(*SHEET)
    started.see(ASKED)
    return started


@pytest.mark.parametrize(
    "keys",
    [
        "x66612 sixes\x01\x04",
        "66612 sixes\x04",
        "66612 fives\x1b\x7fsixes",
        "\x1b\x7f66612 fives\x1b\bsixes",
        "612 six\x0166\x05es",
        "612 six\x1b[7~66\x1b[8~es",
        "66612\x1bb\x1bf\x1bd\x1b\x1b[D\x1b\r sixes",
        "\x1bb\x1by\x1b\x1b[D66612 sixes",
    ],
)
def test_the_keys_of_a_shell(game, keys):
    assert "Halt" not in game.press(keys + "\r", "Ann scores 18 in SIXES.")


def test_ctrl_d_on_an_empty_line_ends_the_input_and_esc_still_halts(game):
    game.press("66\x1b", HALT)
    game.send("n\r6\x7f\x04")
    assert game.finish() == 1


def test_alt_with_a_key_does_not_leave_a_question_that_takes_text(game):
    game.press("sixes 18\ro\r\x1bb1\r", "Enter keeps sixes 18")
    assert "Nothing was changed" not in game.everything


def test_up_brings_back_only_the_line_that_was_just_refused(game):
    game.press("sixes 19\r", "Please ")
    game.press(f"{UP}\x7f8\r", "Ann scores 18 in SIXES.")
    game.press(f"{UP}fh\r", "Ann scores 25 in FULL HOUSE.")
    game.press("o\r7\r", "Please ")
    game.press(f"{UP}{HOME}\x1b[3~1\r", "Enter keeps sixes 18")


def test_the_whole_line_comes_back_after_ctrl_z(in_a_shell):
    shell = in_a_shell(*SHEET)
    shell.see(ASKED)
    shell.press("66612 sixes" + HOME, "66612 sixes  Enter: SIXES 18")
    shell.press("\x1a", "ready> ")
    shell.press("fg\r", "SIXES 18" + "\b" * 28)
    rows, row, column = shown(shell.raw)
    assert (rows[row], column) == (ASKED + "66612 sixes  Enter: SIXES 18", len(ASKED))


def test_the_whole_line_comes_back_after_a_resize(game):
    game.press("66612 three of a kind", "THREE OF A KIND 21")
    game.press("\x05!", "THREE OF A KIND 21" + "\b" * 27)
    game.setwinsize(24, 40)
    game.see(ASKED)
    game.see("\x1b[22C")
    rows, row, column = shown(game.raw[game.raw.rindex(ASKED) :], 40)
    assert "".join(rows[1:3]).startswith("66612 three of a kind!  Enter: THREE OF")
    assert (row, column) == (1, 22)


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_erasing_across_a_wrap_leaves_just_the_line(terminal, term):
    game = terminal(*SHEET, size=(24, 40), TERM=term)
    game.see(ASKED)
    game.press("w" * 45 + "\x7f" * 10 + "#", "#")
    rows, row, column = shown(game.raw, 40)
    assert (rows[row], column, any(rows[row + 1 :])) == ("w" * 35 + "#", 36, False)


@pytest.mark.parametrize("seed", range(10))
def test_a_line_of_several_rows_is_drawn_whole_with_its_cursor(seed):
    chance, old, output = random.Random(seed), OpenLine(""), "above\r\n"
    for _edit in range(20):
        before, after = ("".join(chance.choices("abc", k=chance.randint(0, 30))) for _ in "12")
        output += redrawn(old, old := OpenLine("", before, after), 10)
        rows, row, column = shown(output, 10)
        assert "".join(rows) == "above" + before + after
        assert (row - 1, column) == divmod(len(before), 10)
