"""Several people at one keyboard."""

import pytest

from tests.helpers.support import ALWAYS_STOP, COUNT, command, play

STANDARD = ("--rules", "standard")
THREE = ("--player", "Ann", "--player", "Bob", "--player", "Cy")


def seats_of_latest():
    return [seat["name"] for seat in command("games", "--json").json[0]["players"]]


def test_again_keeps_the_seats_and_the_next_one_begins():
    assert "yahtz again" in play(ALWAYS_STOP, *THREE[:4], "--computer", "easy").lines[-1]
    play("", "again")
    assert seats_of_latest() == ["Bob", "Easy", "Ann"]
    assert play("", "again").starting("Easy rolls", "Ann rolls")[0].startswith("Easy")


def test_again_keeps_the_rules_and_the_kind_of_dice():
    play("", *STANDARD, "--real-dice", *THREE)
    assert "Bob scores 30 in CHANCE." in play("66666\nx\n", "again").lines
    play("1\n", "reveal", "--player", "Ann")
    assert "Ann, your move?" in play("y\n", "again").out


def test_again_needs_a_game_before_it():
    assert "no game to repeat" in command("again").err


def test_four_players_are_told_how_to_sit():
    assert "--player NAME" in play("4\n").starting("Please answer 1 or 2.")[0]


def test_a_tie_among_several_names_them():
    faces = "12466 12466 12456" + "12466" * 36
    lines = play(ALWAYS_STOP, "--dice", faces, *THREE).lines
    assert lines[lines.index("The game is a tie.") + 1] == "Ann and Bob share first place."


@pytest.mark.parametrize("rules", ["classic", "standard"])
def test_what_five_computers_scored_is_on_the_screen_with_the_prompt(terminal, rules):
    game = terminal("--rules", rules, "--seed", "7", *THREE[:2], *["--computer", "good"] * 5)
    game.see(COUNT)
    in_view = game.press("0" if rules == "classic" else "x\r", COUNT).split("\n")[-24:]
    recap = " ".join(in_view).partition("Just scored: ")[2].partition("Ann rolls")[0]
    assert recap.count("Good") == 5


@pytest.mark.parametrize("name", ["full-house", "full house", "FULL HOUSE", "u"])
def test_a_box_goes_by_the_names_that_the_game_prints(name):
    result = play(f"0\n{name}\n", *STANDARD, "--dice", "33322", *THREE)
    assert "Ann scores 25 in FULL HOUSE." in result.lines


def test_a_listener_hears_what_matters_first():
    lines = play("i\n", *STANDARD, "--dice", "33322", *THREE[:2], "--brief").lines
    offers = lines[lines.index("Ann rolls: 3 3 3 2 2") + 1]
    assert offers.startswith("You can score: U FULL HOUSE: 25, ")
    assert "YAHTZEE" not in offers
    assert "Subtotal 0 of 63." in offers
    assert next(line for line in lines if line.startswith("Dice: 3 3 3 2 2. Open: A ONES"))


def test_a_listener_hears_which_boxes_of_classic_are_open():
    result = play("0\n", "--dice", "33322 12466", *THREE[:2], "--brief")
    assert "Open: all but FULL HOUSE." in result.out
