"""The three laws, over a few seeded runs of play. `scripts/bench faults` tries 5,000."""

import pytest

from scripts.laws.twins import LAWS, check
from tests.helpers.support import lines, play, totals

SHEET = ("--rules", "standard", "--real-dice", "--player", "Ann", "--player", "Bob")


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("seed", range(30), ids=lambda seed: f"{LAWS[seed % 3]}-{seed}")
def test_a_run_ends_as_its_twin_does(seed):
    counts = check(seed)
    assert counts["halts"] + counts["take-backs"] + counts["corrections"]


def test_hints_stay_on_after_a_halt():
    play("", "--player", "Ann", "--hints")
    assert play("h\n", "resume").starting("Hint: ")


@pytest.mark.parametrize("between", [["2", "45", "undo"], ["away", "undo"], ["fix Ann ones 2"]])
def test_a_new_line_still_replaces_a_turn_that_was_taken_back(between):
    play(lines("ones 2", "66612 sixes", "undo", *between, "55512 fives"), *SHEET)
    assert totals() == [2, 15]


def test_points_are_refused_after_a_reroll_of_all_five():
    result = play(lines("66612", "5", "a", "sixes 18"), *SHEET)
    assert result.starting("Please give the faces of the 5 dice")


def test_a_sheet_whose_only_turn_was_taken_back_resumes_like_a_new_one():
    play(lines("sixes 18", "undo"), *SHEET)
    assert not play("", "resume", "--brief").starting("Card of Ann")
