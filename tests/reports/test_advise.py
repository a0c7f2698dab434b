import sys

import pytest

from tests.helpers.support import command, spawn
from yahtz.rules import RULE_SETS

NO_COST = {"this_turn": 0, "bonus": 0, "later": 0}


def all_but(rules, *boxes):
    filled = ",".join(box for box in RULE_SETS[rules].boxes if box not in boxes)
    return ("--rules", rules, "--filled", filled, "--upper", "63")


def test_the_json_lists_every_move_once_best_first():
    advice = command("advise", "33456", "--rules", "standard", "--json").json
    options = advice["options"]
    assert advice.keys() == {"expected", "options", "endings"}
    assert all(option.keys() == {"reroll", "box", "expected", "parts"} for option in options)
    expected = [option["expected"] for option in options]
    assert expected == sorted(expected, reverse=True)
    assert advice["expected"] == expected[0]
    # 0 to 2 threes, with or without each of the other dice; keeping all is no reroll.
    assert sum(option["box"] is None for option in options) == 3 * 2**3 - 1
    assert [option["reroll"] for option in options if option["box"]] == [[]] * 13


def test_without_dice_it_gives_the_start_of_the_turn():
    advice = command("advise", "--rules", "reveal", "--json").json
    assert advice == {"expected": pytest.approx(267.8130, abs=1e-3), "options": []}


@pytest.mark.parametrize("rules", ["classic", "standard"])
def test_values_that_can_be_worked_out_by_hand(rules):
    position = ("66166", *all_but(rules, "yahtzee"), "--json")
    twice, once = (command("advise", *position, "--rolls-left", n).json for n in "21")
    assert twice["options"][0] == {
        "reroll": [3],
        "box": None,
        "expected": pytest.approx(50 * 11 / 36),
        "parts": NO_COST,
    }
    assert once["expected"] == pytest.approx(50 / 6)


def test_a_classic_stop_without_a_score_has_no_box():
    advice = command("advise", "12466", *all_but("classic", "yahtzee"), "--rolls-left=0", "--json")
    assert advice.json["options"] == [{"reroll": [], "box": None, "expected": 0, "parts": NO_COST}]


def test_a_zeroed_yahtzee_earns_no_bonus():
    position = ("advise", "44444", *all_but("standard", "large-straight"), "--json")
    assert command(*position).json["expected"] == 140
    assert command(*position, "--yahtzee-zeroed").json["expected"] == 40


def test_a_classic_card_may_have_fewer_turns_than_boxes():
    position = ("advise", "33456", "--filled", "ones,full-house", "--upper", "3", "--json")
    default, eleven, nine = (
        command(*position, *turns).json
        for turns in ([], ["--turns-left", "11"], ["--turns-left", "9"])
    )
    assert default == eleven
    assert nine["expected"] < eleven["expected"]


def test_after_another_seats_yahtzee_the_next_is_worth_100_and_a_turn():
    last_turn = ("advise", *all_but("classic", "yahtzee"), "--yahtzee-taken", "--json")
    five_alike = 2783176 / 6**10
    worth = 100 * five_alike / (1 - five_alike)
    assert command(*last_turn).json["expected"] == pytest.approx(worth)
    assert command(*last_turn, "22222").json["expected"] == pytest.approx(100 + worth)
    own_later_one = command("advise", "--filled", "yahtzee", "--turns-left", "13", "--json")
    assert own_later_one.json == command("advise", "--yahtzee-taken", "--json").json


def test_dice_and_boxes_may_be_written_loosely():
    tidy = command("advise", "33456", "--filled", "yahtzee,free-turn")
    assert command("advise", *"33456", "--filled", "Yahtzee, ", "--filled", "FREE TURN") == tidy
    assert "keep 3 4 5 6" in tidy.out


@pytest.mark.parametrize(
    ("rules", "typed", "names"),
    [
        ("standard", ["a,b,u"], "ones,twos,full-house"),
        ("standard", ["A B U"], "ones,twos,full-house"),
        ("standard", ["A", "B", "U"], "ones,twos,full-house"),
        ("standard", ["abcu"], "ones,twos,threes,full-house"),
        ("standard", ["b three of a kind,chance", "Z"], "twos,three-of-a-kind,chance,yahtzee"),
        ("standard", ["m full-house l"], "small-straight,full-house,large-straight"),
        ("reveal", ["w,l,z,chance 1"], "chance-2,straight,yaht,chance-1"),
        ("classic", ["tkmx"], "three-of-a-kind,four-of-a-kind,small-straight,free-turn"),
    ],
)
def test_filled_boxes_may_be_given_by_their_letters(rules, typed, names):
    advise = ("advise", "--json", "--rules", rules, "--filled")
    assert command(*advise, *typed, "33456").json == command(*advise, names, "33456").json


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("3345", "five dice"),
        ("33457", "'7' is not a face"),
        ("--rolls-left 3", "0<=x<=2"),
        ("--filled pair", "classic has no box 'pair'. It has ones (A), twos (B)"),
        ("--filled a,ones", "names ones twice"),
        ("--filled dull", "no box 'dull'"),
        ("--rules reveal --filled m", "no box 'm'"),
        ("33456 u", "'u' is not a face"),
        ("--filled ones,ones", "names ones twice"),
        ("--upper 5", "none of ones to sixes"),
        ("--filled ones", "the nearest it can be is 3"),
        ("--filled sixes --upper 30", "the nearest it can be is 24"),
        ("--rules standard --filled twos,fours --upper 7", "is 6 or 8"),
        ("--rules standard --filled twos --upper -2", "is 0"),
        ("--filled free-turn --turns-left 13", "at most 12"),
        ("--rules standard --yahtzee-taken", "no difference in standard"),
        ("--turns-left 0", "1<=x<=13"),
        ("--rules reveal --turns-left 3", "the open boxes, here 13"),
        ("--rules standard --yahtzee-zeroed", "with yahtzee in --filled"),
        ("--filled yahtzee --yahtzee-zeroed", "needs --rules standard"),
        (" ".join(all_but("standard")), "the game is over"),
    ],
)
def test_a_position_that_cannot_occur_is_refused(arguments, reason):
    result = command("advise", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert reason in result.err


def test_in_reveal_it_says_what_it_goes_for():
    assert "points, not for the percentage" in command("advise", "33456", "--rules", "reveal").out


def test_it_needs_no_numpy_and_writes_nothing(home):
    script = "import sys; sys.modules['numpy'] = None; import yahtz.__main__ as m; m.main()"
    result = spawn("", "advise", "33456", program=[sys.executable, "-c", script])
    assert (result.status, result.err, home.exists()) == (0, "", False)
