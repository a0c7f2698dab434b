"""What a newcomer is told, and what the game leaves unsaid."""

import io

import pytest

from tests.helpers.stage import staged
from tests.helpers.support import ALWAYS_STOP, COUNT, play
from yahtz.play.keys import show_keys
from yahtz.terminal.screen import Screen

ANN = ("--player", "Ann")
STANDARD = ("--rules", "standard")
HOW_MANY = "How many players (1 or 2)? "


@pytest.mark.parametrize("arguments", [STANDARD, ("--real-dice",)])
def test_the_count_question_gives_the_real_range(terminal, arguments):
    game = terminal(*arguments)
    game.see("How many players (1 to 6)? ")
    game.press("7\r", "Please answer 1 to 6.")
    game.press("3\rA\rB\r", "Player 3, what is your name?")
    assert play("3\nA\nB\n", *arguments).starting("Player 3, what is your name?")


def test_with_a_computer_only_people_are_counted():
    lines = play("", *STANDARD, "--computer", "easy").lines
    assert lines[-2:] == [
        "Count only the people, not the computers.",
        "How many players (1 to 5)? ",
    ]


def test_the_1996_game_still_takes_only_one_or_two(terminal):
    game = terminal()
    assert "Count" not in game.see(HOW_MANY)
    game.press("3", "Please answer 1 or 2.")


def test_the_question_mark_explains_the_scoring_and_points_to_the_rest():
    told = " ".join(play("?\n", *ANN).out.split())
    for words in ("1 4 5 3 4", "yahtz manual classic"):
        assert words in told


@pytest.mark.parametrize(
    ("arguments", "is_shown"),
    [((), True), (("--seed", "7"), False), (("--seed", "7", "--scores", "own.dat"), True)],
)
def test_the_top_ten_follows_only_a_game_that_could_enter_it(arguments, is_shown):
    result = play(ALWAYS_STOP, *ANN, *arguments)
    assert ("TOP TEN" in result.lines) == is_shown
    assert "stays out" not in result.out


@pytest.mark.parametrize(("script", "is_mentioned"), [("", False), ("0\n", True)])
def test_an_unfinished_game_is_mentioned_once_it_has_a_turn(terminal, script, is_mentioned):
    play(script, *ANN)
    assert ("is unfinished" in terminal("again").see(COUNT)) == is_mentioned


def test_the_only_box_left_is_no_slip():
    both = "".join(f"{letter}\n{letter}\n" for letter in "abcdfxmtkulez")
    ending = play(both, *ANN, *STANDARD, "--player", "Bob", "--dice", "12346" * 26).out
    earlier, _, last_turns = ending.partition("Ann scores 0 in YAHTZEE.")
    assert "A slip?" in earlier
    assert "A slip?" not in last_turns


@pytest.mark.parametrize(
    ("script", "undone"),
    [
        ("d\n", "(8 in FOURS)"),
        ("2\n35\n", "(the reroll of 1 3)"),
        ("0\n", "(your choice to stop rolling)"),
    ],
)
def test_a_take_back_says_what_it_undid(script, undone):
    lines = play(f"{script}undo\n", *ANN, *STANDARD, "--dice", "44123" * 3).lines
    assert lines[lines.index("Ann takes back a move.") + 1] == undone


def test_a_refusal_is_wrapped_for_a_person_and_whole_for_a_script(terminal):
    game = terminal(size=(24, 40))
    game.see(HOW_MANY)
    assert max(map(len, game.press("3", "for each.").splitlines())) < 40
    assert play("3\n").starting("Please ")[0].endswith("for each.")


def test_brief_reads_every_card_and_keeps_figures_apart():
    assert len(play("p\n", *ANN, "--player", "Bob", "--brief").starting("Card of")) == 2
    assert "X CHANCE 1: 16" in play("1\n", "reveal", *ANN, "--brief", "--dice", "12346").out


def test_brief_reads_the_menu_once_and_then_on_request():
    assert play("3\n3\n?\n", "reveal", "--brief").out.count("Play a new game") == 2


def test_the_other_games_are_suggested_only_at_the_opening_question():
    opening, _name, game = play("?\n1\nAnn\n?\n").out.partition("name? Ann")
    assert ("Also try" in opening, "Also try" in game) == (True, False)


def test_the_count_question_fits_the_seats_that_computers_leave():
    easy = ("--computer", "easy")
    result = play("?\n", *STANDARD, *easy * 5)
    assert result.lines[-1] == "How many players (0 to 1)? "
    assert result.starting("  1 ")
    assert not play("", *STANDARD, *easy * 6, "--dice", "12346").starting("How many")


def test_a_guest_is_not_told_of_commands_that_they_cannot_type(monkeypatch):
    assert "Also try" in play("?\n").out
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", "--brief")
    shown = play("?\n", "guest", "Ann").out
    assert ("how many people play" in shown, "Also try" in shown) == (True, False)


def test_a_game_whose_dice_ran_out_is_not_said_to_be_saved():
    assert "It is saved" not in staged("$ --player Ann --dice 12346", "0")


def test_a_long_meaning_of_a_key_goes_on_below():
    screen = Screen(output := io.StringIO(), print, "en", brief=False, color=False)
    show_keys(screen, {"K": "word " * 40})
    screen.flush()
    assert output.getvalue().split() == ["K", *["word"] * 40]
