import io
import re
import unicodedata

import pytest

from tests.helpers.support import COUNT, WHICH, plain, play
from yahtz.draw.board import Board
from yahtz.game import Seat, new_game
from yahtz.rules import RULE_SETS
from yahtz.terminal.screen import Screen

LONG_NAMES = ["Bartholomew Montgomery III", "李雷李雷李雷李雷", "Zoe\u0301 e\u0301e\u0301"]


def columns(line):
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in line)
    return len(line) + wide - sum(map(bool, map(unicodedata.combining, line)))


def drawings(text, names):
    """Every line but the statements, which a script must be able to match whole."""
    statements = (*(f"{name}{after}" for name in names for after in (",", " ")), "Final", "No ")
    return [line for line in plain(text).split("\n") if not line.startswith(statements)]


@pytest.mark.parametrize("colour", ["--color", "--no-color"])
@pytest.mark.parametrize("width", [40, 41, 60, 79, 80, 132])
@pytest.mark.parametrize("seats", [1, 2, 6])
@pytest.mark.slow
def test_no_drawing_wraps(terminal, width, colour, seats):
    names = [f"{name}{number}" for number, name in enumerate(LONG_NAMES * 2)][:seats]
    players = [word for name in names for word in ("--player", name)]
    game = terminal("--seed", "7", "--scores", "table", colour, *players, size=(24, width))
    game.see(COUNT)
    game.send("?p" + "0" * 90)
    assert game.finish() == 0
    assert max(map(columns, drawings(game.everything, names))) <= width


@pytest.mark.parametrize("colour", ["--color", "--no-color"])
def test_the_result_board_dice_and_prompt_fit_24_rows(terminal, colour):
    game = terminal("--dice", "55551 55551 55551 44441 33331 66662 12345", colour)
    game.see("(1 or 2)? ")
    shown = game.press("1Ann\r0000002", WHICH)
    assert "Ann earns the 35 point BONUS." in shown
    assert len(shown[shown.rindex("Ann scores") :].split("\n")) <= 24


@pytest.mark.parametrize("name", LONG_NAMES)
def test_wide_and_combining_names_keep_the_columns_straight(name):
    result = play("", "--seed", "7", "--player", name, "--player", "Bob")
    assert (
        len({columns(line[: line.rindex(line[0])]) for line in result.starting("|", "+")[:10]}) == 1
    )
    panel = result.starting("|", "+")[:4]
    assert len(set(map(columns, panel))) == 1


def test_the_panel_stands_to_the_right_of_the_board():
    result = play("0\n", "--dice", "33322 66612", "--player", "Ann", "--player", "Bob")
    second_board = result.out[result.out.index("Ann scores") :].splitlines()
    text = "\n".join(" ".join(line[55:].split()) for line in second_board)
    for fact in ["Rolls left 2", "Turns left 13", "Ann 25", "Bob 0", "THREE OF A KIND 21"]:
        assert fact in text


def test_each_die_has_its_pips_under_its_number():
    lines = play("", "--dice", "62351", "--player", "Ann").lines
    numbers, _edge, *rows = lines[lines.index("Ann rolls: 6 2 3 5 1") + 1 :][:5]
    centres = [numbers.index(digit) for digit in "12345"]
    pips = [sum(row[centre - 2 : centre + 3].count("o") for row in rows) for centre in centres]
    assert pips == [6, 2, 3, 5, 1]


@pytest.mark.parametrize(
    ("faces", "reason"),
    [
        ("66612", "(That beats 18 in SIXES.)"),
        ("23456 23456", "(LARGE STRAIGHT is already filled.)"),
        ("34466", "(These dice fit no other box.)"),
        ("34466 34466", "(These dice fit no box, and FREE TURN is used.)"),
        ("23456 23456 23456", "(Every box that these dice fit is filled.)"),
        ("12346", None),
        ("33333", None),
    ],
)
def test_a_surprising_score_is_explained(faces, reason):
    lines = play("0\n" * 9, "--dice", faces, "--player", "Ann").lines
    assert (lines[-1] if lines[-1].startswith("(") else None) == reason


def luminance(code):
    """Of a colour in xterm's default palette, by the formula of WCAG."""
    dim = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
    bright = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
    parts = bytes.fromhex((bright if code >= 90 else dim).split()[code % 10])
    light = (((part / 255 + 0.055) / 1.055) ** 2.4 if part else 0 for part in parts)
    return sum(share * one for share, one in zip((0.2126, 0.7152, 0.0722), light, strict=True))


def test_text_on_a_coloured_ground_has_contrast():
    script = "1\n12\nr\na\n"
    shown = play(script, "reveal", "--player", "Ann", "--seed", "7", "--color").out
    pairs = set(re.findall(r"\x1b\[([39]\d);(4\d|10\d)m", shown))
    assert len(pairs) > 5
    for pair in pairs:
        dark, light = sorted(luminance(int(code)) + 0.05 for code in pair)
        assert light / dark >= 5, pair


def test_a_classic_board_is_drawn_afresh_once_the_window_is_narrower(terminal):
    game = terminal("--player", "Ann", "--player", "Bob", "--seed", "7")
    game.see(COUNT)
    game.setwinsize(24, 56)
    lines = game.press("11", "Ann rolls:").splitlines()
    assert max(map(len, lines)) <= 56
    assert any(re.search("Ann +Bob +Rolls left", line) for line in lines)


@pytest.mark.parametrize(
    ("names", "heads"),
    [
        (["Alexander", "Alexandra"], ["Al.er", "Al.ra"]),
        (["Annabella", "Annabilla", "Annabelle"], ["Ann.1", "Ann.2", "An.le"]),
        (["Alexander", "Bob"], ["Alex.", "Bob"]),
    ],
)
def test_no_two_columns_have_the_same_head(names, heads):
    game = new_game(RULE_SETS["standard"], [Seat(name) for name in names])
    screen = Screen(io.StringIO(), print, "en", brief=False, color=False)
    top = Board(screen, game, range(len(names)), 20, {}).lines()[0]
    assert top.strip("+- ").split() == heads
