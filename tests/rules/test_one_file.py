import os
import sys

import pytest

from tests.helpers.support import ROOT, spawn
from yahtz.rules import RULE_SETS

ANN = ("--rules", "fifteen", "--player", "Ann")
FACES = "11234 22134 33124 44123 55123 66123 66552 66552 44412 44441 12346 12345 33322 12466 55555"
KEYS = [f"{key}\n" for key in "abcdefnwtkmluxz"]


def fifteen(script, *arguments):
    program = [sys.executable, "-m", "tests.rules.fifteen"]
    return spawn(script, *arguments, program=program, env={**os.environ, "PYTHONPATH": str(ROOT)})


def test_it_is_played_drawn_saved_resumed_and_entered():
    files = ("--record", "game", "--scores", "top")
    begun = fifteen("".join(KEYS[:8]) + "q\ny\n", *ANN, "--dice", FACES, *files)
    drawn = " ".join(begun.out.split())
    for shown in ["Turns left 15", "N PAIR (12)", "W TWO PAIRS (22)", "42/42", "LOWER HALF 34"]:
        assert shown in drawn
    assert begun.starting("Ann earns") == ["Ann earns the 50 point BONUS."]
    total = 42 + 50 + 12 + 22 + 15 + 17 + 15 + 20 + 13 + 19 + 50
    ended = fifteen("".join(KEYS[8:]), "resume", "game")
    assert ended.starting("Final") == [f"Final score: Ann {total}"]
    assert len(fifteen("", "replay", "game").starting("Ann scores")) == 15
    assert fifteen("", "scores", "--scores", "top", "--json").json[0]["score"] == total


def test_it_brings_its_own_score_file_and_seats(home):
    assert fifteen("".join(KEYS), *ANN).status == 0
    assert [path.name for path in home.glob("TOPSCORE.*")] == ["TOPSCORE.XV"]
    assert "at most 3 seats" in fifteen("", *ANN, *["--player", "B"] * 3).err


def test_without_a_value_table_the_coach_says_so():
    result = fifteen("", "advise", "--rules", "fifteen")
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "fifteen.f32" in result.err


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_box_of_another_game_scores_nothing(rules):
    with pytest.raises(KeyError):
        rules.points("two-pairs", (1, 1, 2, 2, 3))
