import json
from pathlib import Path

from tests.helpers.reveal_games import ANN as REVEAL
from tests.helpers.reveal_games import progress, store_progress
from tests.helpers.support import ALWAYS_STOP, COUNT, WHICH, command, play
from yahtz.dice import SystemDice
from yahtz.game import Seat
from yahtz.record import Record, new_header
from yahtz.rules import RULE_SETS
from yahtz.store.record_format import record_text

TWO = ("--player", "Ann", "--player", "Bob")
STANDARD = ("--rules", "standard")
TAKEN = "Ann takes back a move."
PRICE = "Take it back (y/N)? "


def test_a_die_shows_the_same_face_when_its_place_comes_again():
    play("2\n12\nundo\n", "--player", "Ann", "--record", "r")
    play("5\na\nundo\n2\n25\n", "resume", "r")
    _start, two, five, last = (
        json.loads(line)["roll"] for line in Path("r").read_text().splitlines() if '"roll"' in line
    )
    assert two[:2] == five[:2]
    assert (last[1], last[4]) == (five[1], five[4])


def test_a_record_that_fished_is_refused():
    header = new_header(RULE_SETS["classic"], [Seat("Ann")], SystemDice(), False, None)
    moves = [{"roll": [1] * 5}, {"reroll": [1]}, {"roll": [2, 1, 1, 1, 1]}, {"undo": True}]
    moves += [{"reroll": [1]}, {"roll": [1] * 5}]
    Path("r").write_text(record_text(Record(header)) + "\n".join(map(json.dumps, moves)))
    assert "line 7: these are not the dice" in command("resume", "r").err


def test_it_goes_back_to_the_start_through_computers_turns():
    result = play("x\na\n" + "undo\n" * 3, *STANDARD, "--player", "Ann", "--computer", "good")
    assert result.lines.count(TAKEN) == 2
    assert result.starting("Please ") == ["Please make a move first: there is none to take back."]
    assert result.starting("Ann rolls")[-1] == result.starting("Ann rolls")[0]


def test_a_yahtzee_bonus_goes_back_with_its_box():
    faces = "11111 22222" + "12346" * 11
    script = "z\nb\nundo\nb\n" + "\n".join("acdeftkulxm")
    result = play(script, *STANDARD, "--dice", faces, "--player", "Ann")
    assert f"Final score: Ann {50 + 110 + 1 + 3 + 4 + 6 + 16 + 30}" in result.lines


def test_only_the_seat_whose_move_it_was_stays_out_of_the_top_ten():
    result = play("0\nundo\n" + ALWAYS_STOP, *TWO)
    assert TAKEN in result.lines
    assert PRICE not in result.out
    assert [row["name"] for row in command("scores", "--json").json] == ["Bob"]
    assert TAKEN in command("replay").lines


def test_a_terminal_is_asked_the_first_time_that_the_top_ten_is_at_stake(terminal):
    game = terminal("--player", "Ann")
    game.see(COUNT)
    game.press("0", COUNT)
    game.press("-", PRICE)
    assert TAKEN not in game.press("n", COUNT)
    assert TAKEN in game.press("-y", COUNT)
    game.press("0", COUNT)
    assert PRICE not in game.press("-", TAKEN)


def test_the_level_and_percentage_go_back(home):
    store_progress(home, level=2, percent=-99)
    play("1\n" + "\n".join("abcdef") + "\n" + "undo\n" * 6, *REVEAL)
    assert (progress(home)["level"], progress(home)["percent"]) == (2, -99)


def test_people_can_find_it(terminal):
    game = terminal(*STANDARD, "--dice", "12346" * 3, "--player", "Ann")
    game.see(COUNT)
    assert "press -" in game.press("\x7f", COUNT)
    assert "press -" not in game.press("2", WHICH) + game.press("\x7f", COUNT)
    assert "A slip?" not in game.press("z\r", COUNT)
    assert "takes back a move" in game.press("?", COUNT)
