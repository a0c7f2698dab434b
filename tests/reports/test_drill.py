"""`review --drill` sets up a game's costliest positions again."""

import pytest

from tests.helpers.reveal_games import CARD, PERFECT
from tests.helpers.support import ALWAYS_STOP, COUNT, HALT, command, play

# Ann breaks up a Yahtzee, and then stops on every roll of 1 2 3 4 6.
THROWN_AWAY = ("1\n3\n" + ALWAYS_STOP, "--player", "Ann", "--dice", "66666 1" + "12346" * 12)
DRILL = ("review", "game", "--drill")


@pytest.fixture
def game():
    play(*THROWN_AWAY, "--record", "game")


def test_the_best_answer_is_praised_and_then_explained(game):
    lines = play("0\n", *DRILL).lines
    assert lines[0] == "Position 1 of 3, from turn 1. Find the best move."
    assert "Ann rolls: 6 6 6 6 6" in lines
    start = lines.index(f"Ann, {COUNT}0")
    assert lines[start + 1 : start + 3] == [
        "Yes: that is the best move.",
        "Take 50 points in YAHTZEE. On average, keeping 6 6 6 6 instead gains 3.6 points",
    ]


def test_the_answer_shows_how_the_turn_ends_after_each_move(game):
    rows = [line.split() for line in play("0\n", *DRILL).starting("YAHTZEE")]
    assert rows[0] == ["YAHTZEE", "100%", "(50)", "31%", "(50)"]


def test_a_wrong_answer_gets_one_more_try_before_the_reason(game):
    lost = command("review", "game", "--json").json["players"][0]["moves"][0]["lost"]
    told = play("1\n1\n5\na\n", *DRILL).starting("No: ", "The best", "Take 50")
    assert told[0] == f"No: that gives away {lost:.1f} points. Try once more."
    assert told[1].endswith("points.")
    assert told[2].startswith(
        "The best move: take 50 points in YAHTZEE. On average, keeping 6 6 6 6"
    )
    assert len(told) == 3


def test_it_counts_the_positions_solved_and_stores_nothing(game, home):
    before = sorted(home.rglob("*"))
    result = play("1\n1\n" + "0\n" * 5, *DRILL)
    assert (result.status, result.lines[-1]) == (0, "You found the best move in 1 of 3 positions.")
    assert sorted(home.rglob("*")) == before


def test_there_are_no_hints_or_take_backs_and_esc_leaves(game, terminal):
    drill = terminal(*DRILL)
    assert "Rolls left" in drill.see(COUNT)
    assert "Please" in drill.press("h", COUNT)
    drill.press("q", HALT)
    drill.send("y")
    assert drill.finish() == 0


def test_the_picture_game_is_drilled_with_its_own_question():
    play("1\n" + CARD, "reveal", "--player", "Ann", "--dice", PERFECT, "--record", "game")
    result = play("1\nr\nz\n", *DRILL, "--for", "percentage")
    assert "Ann, your move? 1" in result.lines
    assert result.starting("No: ")[0].endswith("% at level 1. Try once more.")


def test_a_game_without_mistakes_has_nothing_to_drill():
    play("0\n", "--computer", "perfect", "--seed", "1", "--record", "game")
    assert command(*DRILL)[:2] == (0, "That game has no mistake to try again.\n")
    assert command(*DRILL, "--json").status == 2


def test_the_picture_game_is_set_up_with_the_percentage_from_before_that_turn():
    # Five sixes in ONES is the worst mistake, and costs 10%.
    dice = "66666 22222 33333 44444 55555 66666 66666 66666 66666 66666 12345 66666 66666"
    play("1\n" + CARD, "reveal", "--player", "Ann", "--dice", dice, "--record", "game")
    lines = play("", *DRILL).lines
    assert lines[0].endswith("from turn 1. Find the best move.")
    assert next(line for line in lines if "Level 1" in line).endswith(" 0%")
