"""In `standard`, at a terminal, no stray key fills a box."""

import pytest

from tests.helpers.stage import staged
from tests.helpers.support import COUNT, HALT, WHICH, play
from tests.helpers.tables import code_of

GAME = ("--rules", "standard", "--dice", "33322" * 9)
TWO = (*GAME, "--player", "Ann", "--player", "Bob")


@pytest.fixture
def game(terminal):
    started = terminal(*TWO, "--hints")
    started.see(COUNT)
    return started


@pytest.mark.parametrize(
    "typed", ["u", "full house", "FULL-HOUSE", "0u", "a\x7fu", "two pairs\x15u"]
)
def test_the_line_shows_the_score_and_enter_fills_the_box(game, typed):
    assert "scores" not in game.press(typed, "FULL HOUSE 25")
    assert game.press("\r", f"Bob, {COUNT}").count(" scores ") == 1
    assert "Ann scores 25 in FULL HOUSE." in game.everything


@pytest.mark.parametrize(
    "stray", ["aaaaaaaa", "fix Ann 1 66612 sixes", "a cafe, 2 pm", "three", "2full house"]
)
def test_text_that_names_no_open_box_is_refused_whole(game, stray):
    shown = game.press(f"{stray}\r\x1b", HALT)
    assert shown.count("Please ") == 1
    assert " scores " not in shown
    assert "Hint" not in shown


def test_the_other_keys_act_at_once_when_nothing_is_typed(game):
    game.press("a\x7fi", "Subtotal")
    game.press("p", "Rolls left")
    game.press("?", "Full rules")
    game.press("h", "U then Enter")
    game.press("5", WHICH)
    game.press("a", "Ann rolls")
    game.press("-", "Ann takes back a move.")
    game.press("q", HALT)


def test_a_french_name_may_begin_with_p(terminal):
    terminal(*TWO, "--lang", "fr").press("petite suite\r", "Ann marque 0")


def test_a_long_answer_moves_to_a_row_of_its_own(terminal):
    game = terminal(*TWO, size=(24, 40))
    game.see(COUNT)
    assert game.press("u", "FULL HOUSE 25").startswith("\nu")


def test_it_holds_in_the_drill(terminal):
    play("\n".join("abcdeftkumlzx"), "--player", "Ann", *GAME[:3], "33322" * 13, "--record", "r")
    drill = terminal("review", "r", "--drill")
    drill.see(COUNT)
    assert "gives away" not in drill.press("yahtzee", "YAHTZEE 0")
    drill.press("\r", "gives away")


def test_it_holds_at_a_table(person):
    ann = person("Ann", "host", "--player", "Ann", *GAME)
    bob = person("Bob", "join", code_of(ann), "--player", "Bob")
    for one in (ann, bob):
        one.see(COUNT)
        assert " scores " not in one.press("full house", "FULL HOUSE 25")
        one.press("\r", "scores 25 in FULL HOUSE.")


@pytest.mark.parametrize(
    ("flags", "keys", "has_preview"),
    [
        ("--rules standard --dice 33322", "u", True),
        ("--rules standard --dice 33322", "2u", False),
        ("--real-dice", "66612 0", True),
    ],
)
def test_a_line_shows_a_score_only_where_enter_would_make_it(flags, keys, has_preview):
    assert ("Enter: " in staged(f"$ --player Ann --brief {flags}", keys)) == has_preview


def test_with_real_dice_the_keys_are_named_as_lines():
    screen = staged("$ --player Ann --real-dice --brief", r"66612\r2\r?\r")
    assert ("picks a die" in screen, "undo: " in screen) == (True, True)
    assert "Backspace" not in screen
