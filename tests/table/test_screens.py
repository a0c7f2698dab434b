"""What each login is told at a table's odd moments. `tests/helpers/stage.py` explains the cues."""

import signal

import pytest

from tests.helpers.stage import staged
from tests.helpers.support import COUNT
from tests.helpers.tables import AGAIN

HOST = "$ host --player Ann --brief"
JOIN = "$ join K7QM2XPD --player Bob --brief"


def test_the_hosts_top_ten_has_the_joiners_score():
    screen = staged("@ game lasts 1", HOST, "@ Bob joins", "0", "@ Bob plays")
    assert "Bob" in screen.rpartition("Final score: Bob")[2].partition("1.")[2]


def test_a_key_typed_after_the_last_move_does_not_answer_the_next_question():
    screen = staged("@ game lasts 1", "@ Ann hosts", JOIN, "@ Ann plays", "0y")
    assert screen.endswith(AGAIN.strip() + "\n[exit 130]\n")


@pytest.mark.slow
def test_keys_typed_just_before_a_turn_comes_do_not_play_it(table):
    ann, bob, _code = table("--seed", "7")
    bob.kill(signal.SIGSTOP)
    ann.press("0", "Waiting for Bob.")
    bob.send("000")
    bob.kill(signal.SIGCONT)
    bob.see(COUNT)
    assert "Bob scores" not in bob.press("i", "Subtotal")


def test_one_who_leaves_between_two_games_has_halted_none():
    screen = staged("@ game lasts 1", "@ Ann hosts", JOIN, "@ Ann plays", "0", "y", "q")
    assert screen.endswith("ESC or Q leaves.)\n[exit 0]\n")


def test_a_host_who_halts_on_a_full_disk_is_told_that_the_game_is_not_saved():
    screen = staged(HOST, "@ Bob joins", "@ disk fills", "0", "qy")
    assert ("The game is not saved" in screen, "It is saved" in screen) == (True, False)


def test_a_host_who_has_not_answered_yet_is_called_the_host():
    screen = staged("@ Ann hosts classic 2", JOIN, "@ Ann dies", "qy", "$ resume --brief")
    assert "Waiting for the host." in screen


def test_a_joiner_who_returns_to_a_stopped_host_is_told_that_it_does_not_answer():
    screen = staged("@ Ann hosts", JOIN, "qy", "@ then", "@ Ann stops", "$ resume --brief")
    assert "does not answer" in screen.rpartition("$ resume")[2]


def test_i_tells_a_player_their_own_dice():
    assert "Dice: " in staged(HOST, "@ Bob joins", "i").rpartition(COUNT + "i")[2]


def test_a_rematch_repeats_no_score_of_the_game_before():
    cues = ["@ Bob joins", "0", "@ Bob plays", "y", "@ Bob stays"]
    screen = staged("@ game lasts 1", "$ host --player Ann --computer easy", *cues)
    rematch = screen.rpartition(AGAIN)[2]
    assert ("Ann rolls" in rematch, "Just scored" in rematch) == (True, False)


def test_neither_a_friends_zero_nor_one_given_as_points_is_called_a_slip():
    cues = ["@ Ann hosts standard 1 real", "| join K7QM2XPD --player Bob --brief"]
    screen = staged(*cues, "@ Ann rolls 23456", "@ Ann plays", "yahtzee 0")
    assert "Ann scores 0 in ONES." in screen
    assert ("Bob scores 0" in screen, "A slip?" in screen) == (True, False)


def test_a_host_without_a_name_is_asked_for_one():
    assert "Zoé's table" in staged("$ host --brief", r"Zoé\r")


def test_a_seat_at_one_table_is_not_taken_for_a_seat_at_another():
    screen = staged("@ Ann hosts", JOIN, "qy", "$ join AAAAAAAA --player Bob")
    assert "No table here has that code" in screen


def test_a_host_who_joins_with_their_own_code_is_not_given_the_hosts_seat():
    screen = staged(HOST, "@ Bob joins", "qy", "$ join K7QM2XPD --player Ann")
    assert "No table here has that code" in screen


def test_a_named_top_ten_is_found_again_from_another_folder(monkeypatch, tmp_path):
    staged(f"{HOST} --scores top", "@ Bob joins", "qy")
    monkeypatch.chdir(tmp_path)
    assert "Ann rolls" in staged("$ resume --brief")
    assert list(tmp_path.iterdir()) == []
