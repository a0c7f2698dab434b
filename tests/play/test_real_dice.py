from pathlib import Path

import pytest

from tests.helpers.reveal_games import ANN as REVEAL
from tests.helpers.reveal_games import LETTERS, PERFECT, progress, store_progress
from tests.helpers.support import COUNT, command, play

ANN = ("--real-dice", "--player", "Ann")
FACES = "Ann, your dice? "


@pytest.mark.parametrize("typed", ["66612", "6 6 6 1 2", "6,6,6,1,2"])
def test_it_takes_as_many_faces_as_were_thrown(typed):
    result = play(f"{typed}\n2\n45\n65\n", *ANN)
    assert result.starting("Ann rolls") == ["Ann rolls: 6 6 6 1 2", "Ann rolls: 6 6 6 6 5"]


@pytest.mark.parametrize("typed", ["6661", "666123", "66617", "six"])
def test_other_lines_are_refused_whole(typed):
    result = play(f"{typed}\n12345\n", *ANN)
    assert len(result.starting("Please ")) == 1
    assert result.starting("Ann rolls") == ["Ann rolls: 1 2 3 4 5"]


def test_at_a_terminal_every_answer_is_a_line(terminal):
    game = terminal(*ANN)
    assert "66612 0" in game.see(FACES)
    assert "Ann rolls: 6 6 6 1 2" in game.press("665\x7f612\r", COUNT)
    assert "Please " in game.press("21345\r", COUNT)
    assert "Ann takes back a move." in game.press("-\r", FACES)
    game.press("66613 0", "Enter: THREE OF A KIND 22")
    assert "Ann scores 22" in game.press("\r", FACES)


@pytest.mark.parametrize(
    ("rules", "line", "box"),
    [
        *(("standard", line, "sixes") for line in ("66612 sixes", "6 6 6 1 2 f", "6,6,6,1,2,F")),
        ("standard", "66612 Three of a kind", "three-of-a-kind"),
        *(("classic", line, "0") for line in ("66612 0", "666120")),
        ("classic", "66612\n2\n45\n12\n1\n5\n3 0", None),
        ("reveal", "66612 chance 2", "chance-2"),
    ],
)
def test_one_line_plays_a_whole_turn_as_two_lines_would(rules, line, box):
    def moves(script, name):
        result = play(
            "1\n" * (rules == "reveal") + script, *ANN, "--rules", rules, "--record", name
        )
        assert not result.starting("Please ")
        return Path(name).read_text().splitlines()[1:]

    whole = moves(line + "\n", "whole")
    assert '"score"' in whole[-1]
    assert whole == moves(f"66612\n{box}\n" if box else line.removesuffix(" 0"), "apart")


@pytest.mark.parametrize(
    ("rules", "line", "cause"),
    [
        ("standard", "12345 sixes", "SIXES is already filled"),
        ("standard", "12345 sevens", 'check "12345 sevens"'),
        ("standard", "12345 0", "the faces and box"),
        ("standard", "1234 fours", "faces of the 5 dice"),
        ("classic", "12345 sixes", "this game picks the box"),
    ],
)
def test_a_whole_turn_is_refused_whole(rules, line, cause):
    first = "66612 " + ("0" if rules == "classic" else "sixes")
    result = play(f"{first}\n{line}\n", *ANN, "--rules", rules)
    assert cause in result.starting("Please ")[0]
    assert len(result.starting("Ann rolls")) == 1


def test_a_score_sheet_counts_in_the_stats_but_not_in_the_top_ten():
    sheet = "".join(f"12346\n{letter}\n" for letter in "abcdeftkumlzx")
    assert "Final score: Ann 62" in play(sheet, *ANN, "--rules", "standard").lines
    assert command("stats", "--json").json[0]["best"] == 62
    assert command("scores", "--rules", "standard", "--json").json == []


def test_a_computer_throws_its_own_dice_and_resume_asks_again():
    assert play("12345\n0\n", *ANN, "--computer", "good").starting("Good rolls")
    assert FACES + "11111" in play("11111\n", "resume").lines


def test_the_stored_progress_is_left_alone(home):
    store_progress(home, percent=5)
    sheet = "".join(f"{dice}\n{key}\n" for dice, key in zip(PERFECT.split(), LETTERS, strict=True))
    assert "Final score: Ann 395" in play("1\n" + sheet, *REVEAL, "--real-dice").lines
    assert (progress(home)["level"], progress(home)["percent"]) == (1, 5)


@pytest.mark.parametrize("typed", ["51", "66651", "66516", "5 6 6 1 6"])
def test_after_a_reroll_all_five_faces_may_be_given_if_they_hold_the_kept_ones(typed):
    result = play(f"66612\n2\n45\n{typed}\n", *ANN)
    assert "Kept: 6 6 6. Type only the 2 new faces." in result.lines
    assert result.starting("Ann rolls")[-1] == "Ann rolls: 6 6 6 5 1"


def test_five_faces_that_lack_a_kept_one_are_refused():
    result = play("66612\n2\n45\n66512\n", *ANN)
    assert len(result.starting("Please ")) == len(result.starting("Ann rolls")) == 1
