import itertools
from collections import Counter

import pytest

from tests.helpers.support import COUNT, card, command, dice, play, statements
from yahtz.rules.base import Card
from yahtz.rules.standard import STANDARD

ANN = ("--rules", "standard", "--player", "Ann")
BOX = "which box? "
LOWER = set(STANDARD.lower)
ANY_GAME = "a\nb\nc\nd\ne\nf\nt\nk\nu\nm\nl\nx\nz\n"


def offers(faces, on):
    return {s.box: (s.points, s.yahtzee_bonus) for s in STANDARD.choices(on, dice(faces))}


def test_all_252_rolls_on_an_empty_card():
    for roll in itertools.combinations_with_replacement(range(1, 7), 5):
        shape = sorted(Counter(roll).values(), reverse=True)
        faces = "".join(map(str, sorted(set(roll))))
        assert [score.points for score in STANDARD.choices(card(), roll)] == [
            *(face * roll.count(face) for face in range(1, 7)),
            sum(roll) * (shape[0] >= 3),
            sum(roll) * (shape[0] >= 4),
            25 * (shape == [3, 2]),
            30 * any(run in faces for run in ("1234", "2345", "3456")),
            40 * (faces in ("12345", "23456")),
            50 * (shape == [5]),
            sum(roll),
        ]


@pytest.mark.parametrize(("held", "extra"), [(50, 100), (0, 0)])
def test_the_joker_is_forced_whatever_yahtzee_holds(held, extra):
    assert offers("44444", Card({"yahtzee": held}, 9)) == {"fours": (20, extra)}
    assert offers("44444", Card({"yahtzee": held, "fours": 8}, 9)) == {
        "three-of-a-kind": (20, extra),
        "four-of-a-kind": (20, extra),
        "full-house": (25, extra),
        "small-straight": (30, extra),
        "large-straight": (40, extra),
        "chance": (20, extra),
    }
    only_upper = Card({**card(*LOWER, "fours", "ones", "twos", "threes").boxes, "yahtzee": held}, 2)
    assert offers("44444", only_upper) == {"fives": (0, extra), "sixes": (0, extra)}


def test_the_example_in_the_rules():
    result = play("z\nd\nl\n", *ANN, "--dice", "11111 44412 44444")
    assert result.starting("Ann scores", "Ann earns")[-2:] == [
        "Ann scores 40 in LARGE STRAIGHT.",
        "Ann earns the 100 point YAHTZEE BONUS.",
    ]


def test_the_highest_possible_game():
    faces = "".join(face * 5 for face in "6123456666666")
    result = play("z\n" + ANY_GAME, *ANN, "--dice", faces)
    assert result.starting("Final") == ["Final score: Ann 1575"]
    assert result.out.count("35 point BONUS") == 1


@pytest.mark.parametrize(
    ("script", "faces", "reason"),
    [
        ("a\na\n", "11234 11234", "ONES is already filled"),
        ("z\nl\n", "11111 44444", "choose D: a joker must go to its own upper box"),
        ("z\nd\n0\na\n", "11111 44412 44444", "a joker must go to a lower box"),
        ("0\n3\n", "11234", "choose a box by its letter"),
        ("w\n", "11234", "a number from 0 to 5, a box's letter"),
    ],
)
def test_an_illegal_box_is_refused_with_the_reason(script, faces, reason):
    result = play(script, *ANN, "--dice", faces)
    (please,) = result.starting("Please ")
    assert reason in please
    asked, again = (result.lines[result.lines.index(please) + step] for step in (-1, 1))
    assert asked.startswith(again)


def test_the_box_is_asked_after_a_count_of_0_and_after_the_third_roll():
    result = play("0\nU\n1\n5\n1\n5\nb\n", *ANN, "--dice", "33322 12346 6 1")
    assert result.starting("Ann, which box", "Ann scores") == [
        "Ann, which box? U",
        "Ann scores 25 in FULL HOUSE.",
        "Ann, which box? b",
        "Ann scores 2 in TWOS.",
    ]


def test_backspace_takes_back_a_count_of_0_but_gives_no_fourth_roll(terminal):
    game = terminal(*ANN, "--dice", "12346 6 6 11111")
    game.see(COUNT)
    game.press("0", BOX)
    game.press("\x7f", COUNT)
    game.press("1515", BOX)
    assert "Please" not in game.press("\x7fz\r", "Ann scores 0 in YAHTZEE.")


def test_it_has_its_own_scores_records_and_stats(home):
    play("q\ny\n", *ANN)
    # Going round twice gets past any joker.
    ended = play(ANY_GAME * 3, "resume")
    score = int(ended.starting("Final score: Ann")[0].split()[-1])
    assert sorted(path.name for path in home.glob("TOPSCORE.*")) == ["TOPSCORE.STD"]
    assert command("scores", "--rules", "standard", "--json").json[0]["score"] == score
    (tally,) = command("stats", "--json").json
    assert (tally["rules"], tally["best"]) == ("standard", score)
    assert statements(command("replay").out) == statements(ended.out)


@pytest.mark.parametrize("colour", ["--color", "--no-color"])
@pytest.mark.parametrize("seats", [2, 6])
def test_the_result_board_dice_and_prompt_fit_80_by_24(terminal, seats, colour):
    players = [word for n in range(seats) for word in ("--player", f"Bartholomew {n}")]
    game = terminal("--rules", "standard", "--seed", "1", colour, *players)
    game.see(COUNT)
    shown = game.press("a\r0", BOX).split("\n")
    assert len(shown) <= 24
    assert max(map(len, shown)) <= 80
    assert any("Rolls left" in line[50:] for line in shown)


def test_a_subtotal_of_three_digits_stays_clear_of_its_label():
    result = play("b\nc\nd\ne\nf\n", *ANN, "--dice", "22222 33333 44444 55555 66666 11111")
    assert "SUB TOTAL   100 |" in result.out
