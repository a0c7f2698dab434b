"""At one keyboard, someone can step away and let a computer play, and then come back.

`tests/test_laws.py` mixes this with halts, take-backs and corrections.
"""

import json
import re
from pathlib import Path

import pytest

from tests.helpers.support import COUNT, SAMPLES, command, lines, play, totals

THREE = ("--player", "Ann", "--player", "Bob", "--player", "Cy")
SHEET = ("--rules", "standard", "--real-dice", *THREE, "--record", "r")
STANDS_IN = "A computer plays for Bob."


def stored():
    return [json.loads(line) for line in Path("r").read_text().splitlines()[1:]]


def told(result):
    """Return what was said after the last answer, without any drawing of the card."""
    last = max(n for n, line in enumerate(result.lines) if re.search(r"\? \S", line))
    return [line for line in result.lines[last + 1 :] if line and line[0] not in "+|"]


@pytest.mark.parametrize("away", ["away", "Away.", "bob away"])
def test_a_computer_plays_his_turn_and_the_next_person_is_asked(away):
    said = told(play(lines("fh", away), *SHEET))
    assert (said[0], said[-2]) == (STANDS_IN, "Cy, your dice? ")
    assert said[-3].startswith("Bob scores")


@pytest.mark.parametrize("back", ["Bob back", "Bob is back.", "back"])
def test_a_return_is_saved_when_it_is_typed(back):
    play(lines("fh", "away", back), *SHEET)
    assert stored()[-1] == {"return": True, "seat": 1}
    assert told(play(lines("ss", "ss"), "resume"))[-2] == "Bob, your dice? "


def test_a_return_leaves_a_half_typed_reroll_as_it_is():
    result = play(lines("away", "66612", "2", "Ann back", "45"), *SHEET)
    assert told(result)[0] == "Kept: 6 6 6. Type only the 2 new faces."


def test_a_line_that_replaces_a_turn_keeps_a_return_made_during_it():
    play(lines("fh", "away", "66612", "Bob back", "sixes", "undo", "55512 fives"), *SHEET)
    assert told(play(lines("ss"), "resume"))[-2] == "Bob, your dice? "


def test_a_return_stands_when_a_correction_puts_another_turn_first():
    # Bob's second Yahtzee earns him a 14th turn. During it, a correction gives Ann one too.
    rounds = ["12466 0", "66666 0", "12466 0"] * 2 + ["12466 0"] * 32 + ["away"]
    result = play(lines(*rounds, "Cy back", "fix Ann 3 55555", "?"), "--real-dice", *THREE)
    assert told(result)[-2] == "Ann, your dice? "
    assert (result.starting("Cy is"), result.starting("  NAME back")) == (["Cy is back."], [])


@pytest.mark.parametrize(("before", "name", "ann"), [([], "Ann", 0), (["sixes 18"], "Bob", 18)])
def test_undo_takes_back_stepping_away_and_nothing_before_it(before, name, ann):
    assert told(play(lines(*before, "away", "undo"), *SHEET))[:3] == [
        f"{name} takes back a move.",
        "(stepping away, and what the computer has played since)",
        f"{name} is back.",
    ]
    assert totals() == [ann, 0, 0]


def test_undo_takes_back_a_return():
    said = told(play(lines("fh", "away", "Bob back", "undo"), *SHEET))
    assert said[:3] == ["Bob takes back a move.", "(coming back)", STANDS_IN]


def test_he_stays_out_of_the_top_ten_and_the_stats_and_again_seats_him():
    result = play(lines("a", "away", *"aabbccddeeffttkkuummllzzxx" * 2), *SHEET[:2], *THREE)
    assert "A computer played for Bob, who stays out of the top ten." in result.lines
    for report in (["scores", "--rules", "standard"], ["stats"]):
        assert sorted(row["name"] for row in command(*report, "--json").json) == ["Ann", "Cy"]
    assert STANDS_IN in command("replay").lines
    assert play("", "again").starting("Bob, how many dice")


def test_a_computers_play_is_never_shown_as_his():
    # Bob wastes three sixes and a roll, and leaves. Ann and Cy cross out every box.
    crossed = [f"{box} 0" for box in "abcdefkumlzt" for _player in ("Ann", "Cy")]
    script = lines("x 5", "66612 a", "x 5", crossed[0], "away", *crossed[1:])
    ending = play(script, *SHEET)
    assert re.search(r"Ann +\*Bob +Cy", ending.out)
    assert ending.starting("Bob wins", "* ") == ["Bob wins.", "* A computer played turns for Bob."]
    assert re.search(r"Ann 5, Bob \(with a computer\) \d+, Cy 5", command("games").out)
    assert command("games", "--json").json[0]["players"][1]["stand_in"]
    assert command("stats", "Ann").starting("Against") == ["Against Cy: wins 0, losses 0, ties 1."]
    bob = command("review", "--json").json["players"][1]
    assert [move["turn"] for move in bob["moves"]] == [1]
    assert [turn["turn"] for turn in bob["stand_in_turns"]] == list(range(2, 14))
    assert bob["lost"] == bob["moves"][0]["lost"] > 0
    assert bob["par"] + bob["luck"] - bob["lost"] == pytest.approx(bob["score"], abs=0.01)
    verdict = rf"Bob \(with a computer\) scored \d+: .* given away {bob['lost']:.1f}\."
    assert re.search(verdict, command("review").out)


def test_resume_says_who_is_away():
    play(lines("fh", "away"), *SHEET)
    assert play("", "resume").starting("A computer", "(To") == [
        STANDS_IN,
        "(To return, type: Bob back)",
    ]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (["away", "away", "away"], "you are the last person. ESC halts the game."),
        (["Bob away"], "it is Ann's turn"),
        (["Bob back"], "nobody is away"),
        (["away", "away", "back"], "Away now: Ann, Bob."),
        (["away", "Cy back"], "Away now: Ann."),
        (["away", "fix Ann 1 66666 z"], "a computer played that one"),
    ],
)
def test_a_refusal_names_its_cause(script, cause):
    (please,) = play(lines(*script), *SHEET).starting("Please")
    assert cause in please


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


@pytest.mark.parametrize(("shared", "seat"), [(False, 0), (False, 7), (False, -1), (True, 1)])
def test_a_record_cannot_bring_back_someone_who_is_not_away_from_this_keyboard(shared, seat):
    header, *moves = (SAMPLES / "record-5-away.jsonl").read_text().splitlines()[:3]
    header = json.dumps({**json.loads(header), "shared": shared})
    Path("r").write_text(lines(header, *moves, json.dumps({"return": True, "seat": seat})))
    assert "line 4: this seat cannot be handed over" in command("replay", "r").err
