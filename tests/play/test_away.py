"""At one keyboard, someone can step away and let a computer play, and then come back."""

import json
from pathlib import Path

import pytest

from tests.helpers.support import COUNT, SAMPLES, command, lines, play

THREE = ("--player", "Ann", "--player", "Bob", "--player", "Cy")
SHEET = ("--rules", "standard", "--real-dice", *THREE, "--record", "r")
STANDS_IN, IS_BACK = "A computer plays for Bob.", "Bob is back."


def asked(result):
    """Return the initial of each person who was asked something."""
    return "".join(line[0] for line in result.starting("Ann, ", "Bob, ", "Cy, "))


def stored():
    return [json.loads(line) for line in Path("r").read_text().splitlines()[1:]]


@pytest.mark.parametrize("away", ["away", "Away.", "bob away"])
def test_a_computer_plays_until_the_turn_after_he_is_back(away):
    result = play(lines("fh", away, "fh", "ss", "ss", "Bob back", "ls"), *SHEET)
    assert asked(result) == "ABC" + "AC" + "AAB"
    assert result.starting("A computer", "Bob is") == [STANDS_IN, IS_BACK]
    assert [line for line in stored() if True in line.values() and "score" not in line] == [
        {"stand_in": True},
        {"return": True},
    ]


def test_he_stays_out_of_the_top_ten_and_the_stats_and_again_seats_him():
    result = play(lines("a", "away", *"aabbccddeeffttkkuummllzzxx" * 2), *SHEET[:2], *THREE)
    assert "A computer played for Bob, who stays out of the top ten." in result.lines
    for report in (["scores", "--rules", "standard"], ["stats"]):
        assert sorted(row["name"] for row in command(*report, "--json").json) == ["Ann", "Cy"]
    assert STANDS_IN in command("replay").lines
    review = command("review").out
    assert "figures for Bob include the turns" in review and "Bob made no" not in review
    assert asked(play("", "again")) == "B"


def test_resume_says_who_is_away_and_takes_him_back():
    play(lines("fh", "away"), *SHEET)
    result = play(lines("Bob back", "fh", "ss"), "resume")
    assert result.starting("A computer", "Bob is") == [STANDS_IN, IS_BACK]
    assert asked(result) == "CCAB"


def test_a_game_cut_short_with_everyone_away_is_not_left_to_the_computers():
    play(lines("away", "Ann back", "away"), *SHEET[:7], "--record", "r")
    whole = Path("r").read_text()
    Path("r").write_text(whole[: whole.index('{"return"')])
    assert asked(play("", "resume")) == "A"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (["away", "away", "away"], "you are the last person. ESC halts the game."),
        (["Bob away"], "it is Ann's turn"),
        (["Bob back"], "nobody is away"),
        (["away", "back"], "Away now: Ann."),
        (["away", "Cy back"], "Away now: Ann."),
        (["away", "fix Ann 1 66666 z"], "a computer played that one"),
    ],
)
def test_a_refusal_names_its_cause(script, cause):
    (please,) = play(lines(*script), *SHEET).starting("Please")
    assert cause in please


def test_undo_goes_back_to_before_he_left_and_keeps_him_once_he_is_back():
    assert asked(play(lines("fh", "away", "undo", "fh", "ss"), *SHEET)) == "ABCABC"
    Path("r").unlink()
    result = play(lines("fh", "away", "fh", "Bob back", "ss", "undo", "ls"), *SHEET)
    assert asked(result) == "ABCAABAB"


@pytest.mark.parametrize("correction", [["fix Bob 1 12346 ss"], ["o", "Bob", "1", "12346 ss"]])
@pytest.mark.parametrize("since", [[], ["Bob back", "ones 1", "ones 1"]])
def test_a_correction_keeps_who_played_which_turn(correction, since):
    # Bob leaves in the middle of his second turn.
    script = lines("fh", "23456 ss", "fh", "ss", "66612", "away", "ss", "ls", *since)
    play(script, *SHEET)
    before = stored()
    result = play(lines(*correction), "resume")
    assert not result.starting("Please")
    assert stored() == [before[0], {"roll": [1, 2, 3, 4, 6]}, *before[2:]]


def test_it_works_with_real_dice_in_classic():
    assert asked(play(lines("away", "12345 0"), "--real-dice", *THREE)) == "ABC"


@pytest.mark.parametrize("game", [THREE, ("reveal", *THREE[:2])])
def test_the_single_keys_of_the_dos_games_do_not_change(game):
    result = play(lines(*["1"] * ("reveal" in game), "?", "away"), *game)
    assert (len(result.starting("Please")), result.starting("  away", "A computer")) == (1, [])


def test_the_keys_list_each_line_where_it_works():
    result = play(lines("?", "away", "?", "away", "?"), *SHEET)
    listed = [line.split()[0] for line in result.starting("  away", "  NAME back")]
    assert listed == ["away", "away", "NAME", "NAME"]


def test_at_a_terminal_a_name_may_begin_with_a_key_that_acts_at_once(terminal):
    game = terminal("--rules", "standard", "--player", "Quentin", "--player", "Bob")
    game.see(COUNT)
    game.press("away\r", f"Bob, {COUNT}")
    assert "Halt" not in game.press("Quentin back\r", "Quentin is back.")


def test_the_sample_of_a_game_with_someone_away_opens_whole():
    replayed = command("replay", SAMPLES / "record-4-away.jsonl")
    assert replayed.starting("A computer", "Bob takes") == [STANDS_IN, "Bob takes the seat back."]
