"""With real dice, any finished turn can be corrected, during the game or after it."""

import re
from pathlib import Path

import pytest

from tests.helpers.support import COUNT, command, play, totals

REAL = ("--real-dice", "--player", "Ann")
STANDARD = (*REAL, "--rules", "standard")
TWO = (*STANDARD, "--player", "Bob Lee")
FACES = "Ann, your dice? "
LETTERS = "abcdeftkumlzx"
SHEET = "".join(f"12346\n{letter}\n" for letter in LETTERS)


def latest(field):
    return command("games", "--json").json[0][field]


@pytest.mark.parametrize(
    "line", ["fix Ann 1 66612 sixes", "FIX ann 01 6 6 6 1 2 f", "fix  Ann 1 6,6,6,1,2 SIXES"]
)
def test_a_turn_is_replaced_and_later_ones_stay(line):
    result = play(f"66612\na\n12345\nl\n55512\ne\n11122\nu\n{line}\n", *TWO)
    assert "Turn 1 of Ann is now 6 6 6 1 2, SIXES 18 (it was 6 6 6 1 2, ONES 1)." in result.lines
    assert totals() == [33, 65]


def test_a_name_may_have_several_words_or_end_in_a_number():
    arguments = (*STANDARD, "--player", "Ann 1")
    play("12346\na\n12346\na\nfix Ann 1 1 11146 ones\nfix Ann: 1 11346 ones\n", *arguments)
    assert totals() == [2, 3]


def test_the_turn_under_way_and_the_rerolls_are_kept():
    script = "66612\n2\n45\n13\nf\n12345\n1\n5\nfix Ann 1 66663 sixes\n6\n"
    assert play(script, *STANDARD).starting("Ann rolls")[-1] == "Ann rolls: 1 2 3 4 6"
    assert Path(latest("file")).read_text().count('"reroll"') == 2
    assert totals() == [24]


def test_the_bonus_and_jokers_follow():
    play("66666\nf\n55555\ne\n44412\nd\n33333\nc\nfix Ann 1 66666 yahtzee\n", *STANDARD)
    assert totals() == [50 + 25 + 12 + 15 + 200]
    play("fix Ann 1 66666 sixes\n", "resume")
    assert totals() == [30 + 25 + 12 + 15 + 35]


def test_classic_picks_every_later_box_again():
    result = play("12356\n0\n12356\n0\nfix Ann 1 12345\n", *REAL)
    assert "Turn 2 of Ann is now 1 2 3 5 6, FREE TURN 17" in result.out
    assert totals() == [45 + 17]


def test_the_picture_game_can_be_corrected():
    result = play("1\n66612\na\nfix Ann 1 66662 sixes\n12346\nx\n", "reveal", *REAL)
    assert result.starting("Progress")[-1] == "Progress: level 1, 5%"
    assert totals() == [24 + 16]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fix Ann 1 66612 threes", "turn 2 is in THREES"),
        ("fix Ann 2 66612 sixes", "turn 1 is in SIXES"),
        ("fix Ann 1 66666 yahtzee", "in turn 2 of Ann, a joker may not go to THREES"),
        ("fix Ann 3 66612 sixes", "Ann has finished 2"),
        ("fix Ann 0 66612 sixes", "a turn from 1 to 13"),
        ("fix Ann 14 66612 sixes", "a turn from 1 to 13"),
        ("fix Good 1 66612 sixes", "Good is a computer"),
        ("fix Eve 1 66612 sixes", "The players are: Ann."),
        ("fix Ann 1 6661 sixes", "faces of the 5 dice"),
        ("fix Ann 1 66617 sixes", "each from 1 to 6"),
        ("fix", "fix NAME TURN FACES BOX"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(line, cause):
    play("66612\nf\n44444\nc\n", *STANDARD, "--computer", "good")
    before = Path(latest("file")).read_bytes()
    (please,) = play(f"{line}\n", "resume").starting("Please ")
    assert cause in please
    assert Path(latest("file")).read_bytes() == before


def test_hints_stay_on_in_a_corrected_game_that_had_one():
    play("66612\nh\nf\nfix Ann 1 66662 sixes\n", *STANDARD, "--hints")
    assert play("12345\nh\n", "resume").starting("Hint: ")


def test_classic_takes_no_box():
    assert "this game picks the box" in play("66612\n0\nfix Ann 1 66612 sixes\n", *REAL).out


def test_dice_that_yahtz_threw_cannot_be_corrected():
    result = play("0\nfix Ann 1 66666\no\n", "--player", "Ann")
    assert len(result.starting("Please answer with one number")) == 2


def test_a_finished_game_is_reopened_and_stays_one_finished_game():
    ending = play(SHEET, *STANDARD).out
    assert "TOP TEN" not in ending
    handle = re.search(r"To correct a turn: yahtz resume (\w+)", ending)[1]
    result = play("fix Ann 13 66666 chance\nfix Ann 6 66612 sixes\n", "resume", handle)
    assert (result.status, result.err) == (0, "")
    assert result.starting("Final score") == [
        "Final score: Ann 62",
        "Final score: Ann 76",
        "Final score: Ann 88",
    ]
    assert [game["finished"] for game in command("games", "--json").json] == [True]
    assert [(one["games"], one["best"]) for one in command("stats", "--json").json] == [(1, 88)]


@pytest.mark.parametrize(("answer", "total"), [("y", 74), ("n", 62)])
def test_o_offers_to_swap_two_boxes_since_a_finished_card_has_none_open(answer, total):
    play(SHEET, *STANDARD)
    result = play(f"o\n1\n66612\nsixes\n{answer}\n", "resume", latest("handle"))
    assert "Turn 6 is in SIXES." in result.lines
    assert totals() == [total]


def test_other_finished_games_stay_closed():
    play(
        "\n".join(LETTERS) + "\n",
        "--player",
        "Ann",
        "--rules",
        "standard",
        "--dice",
        "12346" * 13,
        "--record",
        "fixed.jsonl",
    )
    assert "is finished" in command("resume", "fixed.jsonl").err
    play(SHEET, *STANDARD)
    assert "is finished" in command("resume", latest("handle"), "--json").err
    assert "There is no unfinished game" in command("resume").err


def test_correcting_a_named_record_corrects_the_history_too():
    play(SHEET, *STANDARD, "--record", "night.jsonl")
    play("fix Ann 6 66612 sixes\n", "resume", "night.jsonl")
    assert [game["players"][0]["score"] for game in command("games", "--json").json] == [74]


def test_a_correction_changes_the_grade_even_if_the_score_stays():
    play("12346\n1\n5\n6\n" + SHEET.removeprefix("12346\n"), *STANDARD)
    (before,) = command("stats", "--json").json
    play("fix Ann 2 25555 twos\n", "resume", latest("handle"))
    (after,) = command("stats", "--json").json
    assert after["best"] == before["best"]
    assert after["lost"] != before["lost"]


def test_an_extra_turn_that_is_gained_is_played_and_one_that_is_lost_is_named():
    play("66666\n0\n" + "12356\n0\n" * 12, *REAL)
    result = play("fix Ann 2 55555\n12345\n0\n", "resume", latest("handle"))
    assert result.starting("Final score")[-1] == "Final score: Ann 212"
    assert latest("finished")
    refused = play("fix Ann 2 12356\n", "resume", latest("handle"))
    assert "turn 14 of Ann would no longer be played" in refused.out


def test_a_correction_that_the_disk_refuses_leaves_the_old_game(monkeypatch):
    def refuse(*arguments, **settings):
        raise OSError(28, "No space left on device")

    play(SHEET, *STANDARD)
    monkeypatch.setattr("yahtz.files.safe.replace_whole", refuse)
    result = play("fix Ann 6 66612 sixes\n", "resume", latest("handle"))
    assert "The game is not saved" in result.out
    assert (totals(), latest("finished")) == ([62], True)


def test_at_a_terminal_o_shows_the_turns_and_asks(terminal):
    game = terminal(*STANDARD)
    game.see(FACES)
    assert "corrects one" in game.press("66612 a\r?\r", "Full rules")
    assert " 1. 6 6 6 1 2, ONES 1" in game.press("o\r", "Which turn is wrong")
    game.press("\x1b", "Nothing was changed.")
    game.press("o\r1\r", "Enter keeps 6 6 6 1 2")
    game.press("\r", "Enter keeps ONES")
    game.press("f\r", "is now 6 6 6 1 2, SIXES 18")
    assert "scores" not in game.press("fix Ann 1 55512 fives\r", "is now 5 5 5 1 2, FIVES 15")
    game.press("12345\r", COUNT)


@pytest.mark.parametrize("flags", [(), ("--line",)])
@pytest.mark.parametrize("rules", ["standard", "reveal"])
def test_at_a_terminal_the_finished_sheet_stays_open_until_enter(terminal, rules, flags):
    game = terminal(*REAL, "--rules", rules, *flags)
    game.send("y\r1\r" if rules == "reveal" else "")
    for letter in LETTERS.replace("m", "w") if rules == "reveal" else LETTERS:
        game.see(FACES)
        game.send(f"12346 {letter}\r")
    game.see("Enter to finish: ")
    before = totals()[0]
    assert latest("finished")
    game.press("fix Ann 6 66612 sixes\r", "Enter to finish: ")
    game.press("\r", "To correct a turn")
    assert totals() == [before + 12]


@pytest.mark.parametrize(
    ("line", "expected"),
    [("fix Bob 2 1 6 6 6 1 2", [17, 21]), ("fix Bob 1 6 6 6 1 2 0", [21, 17])],
)
def test_a_name_that_ends_in_a_number_may_be_followed_by_spaced_faces(line, expected):
    play(f"12356 0\n12356 0\n{line}\n", "--real-dice", "--player", "Bob", "--player", "Bob 2")
    assert totals() == expected


def test_a_slip_in_a_correction_is_asked_again_and_never_played():
    turns = "44412 fours\n12345 l\n"
    result = play(turns + "o\nCy\nann\n9\n1\n4444\n44442 sexes\n44442 k\n", *TWO)
    assert len(result.starting("Please ")) == 4
    assert (totals(), len(result.starting("Ann rolls"))) == ([18, 40], 1)


@pytest.mark.parametrize("opening", ["fix Ann 1 ", "o\n1\n"])
def test_a_misspelt_box_is_refused_for_that_alone_even_if_it_is_filled(opening):
    (please,) = play(f"yahtzee\n{opening}yatzee 0\n", *STANDARD).starting("Please")
    assert please.startswith('Please check "yatzee": the nearest name of a box is YAHTZEE. For ')


@pytest.mark.parametrize(
    ("turn", "answer", "told"),
    [
        ("sixes 18", "24", "Turn 1 of Ann is now SIXES 24"),
        ("sixes 18", "fh", "Turn 1 of Ann is now FULL HOUSE 25"),
        ("66612 sixes", "24", 'Please check "24". Give just the faces and box'),
    ],
)
def test_a_bare_number_corrects_only_a_turn_that_has_no_faces(turn, answer, told):
    sheet = ("--real-dice", "--rules", "standard", "--player", "Ann")
    assert play(f"{turn}\no\n1\n{answer}\n", *sheet).starting(told)
