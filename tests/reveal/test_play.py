import pytest

from tests.helpers.reveal_games import ANN, AWFUL, CARD, PERFECT
from tests.helpers.support import command, play, statements


def rolls(script, faces="12345 66 65"):
    result = play("1\n" + script, *ANN, "--dice", faces)
    return [line.removeprefix("Ann rolls: ") for line in result.starting("Ann rolls")], result


@pytest.mark.parametrize(
    "script", ["14r\n", "1 4 r\n", "4,1R\n", "1\n4\nr\n", "124\n2\nr\n", "23\n14r\n", "r\n14r\n"]
)
def test_ways_to_reroll_dice_1_and_4(script):
    seen, result = rolls(script)
    assert (seen, result.starting("Please")) == (["1 2 3 4 5", "6 2 3 6 5"], [])


@pytest.mark.parametrize("line", ["11", "6", "11r", "r1", "rr", "m", "ab", "²"])
def test_a_bad_line_changes_nothing(line):
    seen, result = rolls(f"1\n{line}\nr\n")
    assert (seen[-1], len(result.starting("Please"))) == ("6 2 3 4 5", 1)


def test_there_is_no_third_reroll_and_no_box_is_filled_twice():
    _seen, result = rolls("1r\n2r\n3r\n3\nf\nf\n", "12345 6 6 12345")
    assert result.starting("Please", "Ann scores") == [
        *["Please choose a box by its letter: A B C D E F T K Z U L X W."] * 2,
        "Ann scores 12 in SIXES.",
        "Please choose from A B C D E T K Z U L X W: SIXES is already filled.",
    ]


def test_a_perfect_card_changes_level_in_mid_game():
    result = play("1\n" + CARD, *ANN, "--dice", PERFECT)
    percents = [10, 20, 30, 40, 50, 60, 63, 67, 77, 80, 85, 95]
    assert result.starting("Progress") == [
        *(f"Progress: level 1, {percent}%" for percent in percents),
        "Progress: level 2, 0%",
        "Progress: level 2, 35%",
    ]
    order = ["Ann earns the 40 point BONUS.", "Picture 1: ", "Final score: Ann 395", "earns +35%"]
    order += ["Picture 2, 35% clear. ", "Level 2, +35%, library: built-in"]
    places = [result.out.index(text) for text in order]
    assert (result.status, places) == (0, sorted(places))


@pytest.mark.slow
def test_a_campaign_falls_climbs_drops_a_level_and_wins():
    faces = AWFUL + PERFECT * 2 + AWFUL * 2 + PERFECT * 60

    def campaign(games, then=""):
        return play(("1\n" + CARD) * games + then, *ANN, "--dice", faces)

    whole = campaign(65).out
    games = whole[: whole.index("Start afresh")].count("Final score")
    result = campaign(games, then="y\n4\n10\n")
    assert result.starting("Oh dear", "Level 1 is", "Level 9 is", "Level 10 is", "Please") == [
        "Oh dear. At least it cannot get any worse.",
        "Level 1 is complete! On to level 2.",
        "Oh dear. Down from level 2 to level 1.",
        "Level 1 is complete! On to level 2.",
        "Level 9 is complete! On to level 10.",
        "Level 10 is complete. You have won, and all 11 pictures are yours!",
    ]
    assert "Progress: level 1, -100%" in result.lines
    assert result.starting("Progress")[-1] == "Progress: level 10, 100%"
    assert result.lines[-4].startswith("Picture 10: ")
    assert result.lines[-2] == "Level 1, 0%, library: built-in."
    assert campaign(games, then="n\n").lines[-2] == "Level 10, +100%, library: built-in."


def test_below_zero_the_negative_picture_stands_in():
    assert play("1\na\ns\n", *ANN, "--dice", AWFUL).starting("The negative picture, 10% clear. ")


def test_the_name_is_asked_once_and_each_game_has_its_own_dice():
    result = play("1\nAnn\nq\n1\nn\n1\ny\n", "reveal", "--seed", "7")
    assert result.out.count("Player 1, what is your name?") == 1
    first, second = result.starting("Ann rolls")
    assert first == "Ann rolls: 6 6 5 6 5" != second


@pytest.mark.parametrize(
    ("script", "status"),
    [("", 0), ("0\ny\n", 0), ("4\n", 0), ("1\n", 1), ("1\nq\n", 0), ("1\nq\n2\n", 1)],
)
def test_end_of_input_is_an_error_only_in_a_game(script, status):
    assert play(script, *ANN).status == status


def test_a_pipe_gets_plain_ascii_and_no_bell_or_setup():
    result = play("2\n3\n1\n" + CARD, "reveal", "--player", "Ann", "--dice", PERFECT)
    assert "No game is in progress" in result.out
    assert "marked letter" not in result.out
    assert all(line.isascii() and line.isprintable() and len(line) <= 80 for line in result.lines)


def test_the_card_has_18_lines_and_shows_what_each_box_would_do():
    text = " ".join(play("1\n", "reveal", "--player", "Ann", "--dice", "55551").out.split())
    for shown in ["A ONES (1) -5%", "E FIVES (20) +5%", "K FOUR OF A KIND (35) +4%", "Z YAHT (0)"]:
        assert shown in text
    for shown in ["SUB TOTAL", "BONUS", "TOTAL 1", "TOTAL 2", "GRAND TOTAL", "-100% 0 +100%"]:
        assert shown in text


def test_it_has_its_own_top_scores_records_and_stats(home):
    played = play("1\n" + CARD + "5\n", *ANN)
    (entry,) = command("scores", "--rules", "reveal", "--json").json
    assert played.starting("1. Ann")[-1] == f"1. Ann {entry['score']}"
    assert not (home / "TOPSCORE.DAT").exists()
    replayed = command("replay")
    assert statements(replayed.out) == statements(played.out)
    assert replayed.starting("Progress") == played.starting("Progress")
    assert command("stats", "--json").json[0]["rules"] == "reveal"
