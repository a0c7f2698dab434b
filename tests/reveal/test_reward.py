import io

import pytest

from tests.helpers.reveal_games import CARD
from tests.helpers.support import command, play
from yahtz.reveal.library import PICTURES, Library
from yahtz.reveal.picture import picture_lines
from yahtz.terminal.screen import Screen

MOVE = "your move? "


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("level", range(PICTURES))
@pytest.mark.slow
def test_every_point_of_percentage_changes_the_picture(level, colour):
    screen = Screen(io.TextIOWrapper(io.BytesIO(), "utf-8"), None, "en", False, colour)
    picture = Library().picture(level)
    drawn = {tuple(picture_lines(screen, picture, clarity, 80, 21)) for clarity in range(101)}
    assert len(drawn) == 101


@pytest.mark.parametrize(("columns", "beside"), [(80, False), (120, True)])
def test_a_wide_window_shows_the_picture_beside_the_card(terminal, columns, beside):
    game = terminal("reveal", "--player", "Ann", size=(24, columns))
    game.press("y1", "Total over 220 gains")
    assert ("48;5;" in game.everything) == beside
    assert max(map(len, game.see(MOVE).splitlines())) <= columns


def test_a_tall_picture_leaves_no_gap_between_the_card_and_the_dice(terminal):
    game = terminal("reveal", "--player", "Ann", size=(50, 160))
    lines = game.press("y1", "Ann rolls").splitlines()
    assert "GRAND TOTAL" in lines[-2]


def test_a_listener_earns_the_description_word_by_word():
    none, half, whole = (
        command("library", "show", "--brief", "--percent", percent).out for percent in (0, 50, 100)
    )
    assert none == "Picture 1, 0% clear. Nothing can be made out yet.\n"
    earned = half.partition("clear. ")[2].removesuffix(" ...\n")
    description = Library().picture(1).description["en"]
    assert description.startswith(earned)
    assert 0 < len(earned) < len(description)
    assert description in whole


@pytest.mark.parametrize(("typed", "name"), [("\r", "Zoé"), ("Bob\r", "Bob")])
def test_enter_keeps_the_last_name_at_a_terminal(terminal, typed, name):
    play(f"1\nZoé\n{CARD}", "reveal")
    assert "Bob rolls" in play("1\n\nBob\n", "reveal", "--seed", "1").out
    game = terminal("reveal")
    game.press("y1\r", "Enter keeps the name Zoé.")
    game.press(typed, f"{name} rolls")
