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


def test_at_a_terminal_digits_need_no_enter_and_slips_can_be_mended(terminal):
    game = terminal(*ANN)
    game.see(FACES)
    assert "Ann rolls: 6 6 6 1 2" in game.press("665\x7f612", COUNT)
    assert "Ann takes back a move." in game.press("-", FACES)
    assert "Ann rolls: 6 6 6 1 3" in game.press("66613", COUNT)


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
