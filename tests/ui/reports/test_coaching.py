"""Reasons, chances and the trend, as a player reads them."""

import json
import re

import pytest

from tests.helpers.reveal_games import CARD, PERFECT
from tests.helpers.support import ALWAYS_STOP, COUNT, command, play
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Score
from yahtz.solver.review import review_game
from yahtz.solver.turn import Option
from yahtz.store import stats as trend
from yahtz.store.records.format import read_record_file
from yahtz.ui.reports.review import _better_for_winning_note

STANDARD = ("--rules", "standard")
TWO = ("--player", "Ann", "--player", "Bob")


def all_but(*open_boxes):
    filled = (box for box in RULE_SETS["standard"].boxes if box not in open_boxes)
    return *STANDARD, "--filled", ",".join(filled)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (
            ("66661", *all_but("yahtzee"), "--upper", "63"),
            "Keeping 6 6 6 6 leads to 0 in YAHTZEE (69.4%), YAHTZEE (30.6%).",
        ),
        (
            ("66661", *all_but("sixes", "ones"), "--upper", "42", "--rolls-left", "0"),
            "24 in SIXES earns the 35 point BONUS.",
        ),
        (
            ("44412", *STANDARD, "--rolls-left", "0"),
            "12 in FOURS leaves you just on the BONUS pace",
        ),
        (("44444", *STANDARD, "--upper", "0"), "YAHTZEE gives 50, and filling it adds 16.2 to"),
        (
            ("12346", *all_but("yahtzee", "full-house"), "--upper", "63", "--rolls-left", "0"),
            "YAHTZEE gives",
        ),
        (
            ("66655", *all_but("chance"), "--upper", "63", "--rolls-left", "1"),
            "CHANCE makes sure of 28; the best reroll averages 26.5.",
        ),
        (
            ("66661", *all_but("chance"), "--upper", "63", "--rolls-left", "1"),
            "Keeping 6 6 6 6 leads to CHANCE (100%), for 27.5 on average.",
        ),
    ],
)
def test_advice_says_why(arguments, reason):
    zeroed = ["--yahtzee-zeroed"] * ("yahtzee" in arguments[4])
    assert command("advise", *arguments, *zeroed).lines[-1].startswith(reason)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("22221", *all_but("threes"), "--upper", "63"), "YAHTZEE BONUS (30.6%)"),
        (
            ("11123", "--rolls-left", "0", "--filled", "three-of-a-kind", "--turns-left", "2"),
            "kept",
        ),
        (
            ("44556", *all_but("chance"), "--upper", "63", "--need", "24", "--yahtzee-zeroed"),
            "CHANCE makes sure of 24: a chance of 100%, against",
        ),
    ],
)
def test_a_reason_fits_the_joker_the_turns_left_and_the_goal(arguments, reason):
    assert reason in command("advise", *arguments).lines[-1]


def test_a_review_says_when_points_were_given_away_to_win():
    faces = "12246 12345" + " 12246 12246" * 11 + " 33322 33 12246"
    play("0\n" * 24 + "2\n45\n0\n0\n", *TWO, "--dice", faces, "--record", "game")
    ann = review_game(read_record_file("game").record().steps)[0]
    gamble = ann.moves[-2]._replace(best=Option(25, score=Score("full-house", 25)))
    assert re.fullmatch(
        r"But it was better for winning: \d\.\d% against 0%\.", _better_for_winning_note(gamble)
    )


def test_a_hint_says_when_winning_and_points_differ():
    # Bob is 45 ahead of Ann, whose last turn brings a full house.
    faces = "12246 12345" + " 12246 12246" * 11 + " 33322"
    shown = play("0\n" * 24 + "h\n", *TWO, "--hints", "--dice", faces).lines
    win, points = (
        next(line for line in shown if tag in line) for tag in ("to win", "for points  ")
    )
    assert re.search(r"best to win +keep 3 3 3 +wins [1-9]\.\d%", win)
    assert re.search("score 25 in FULL HOUSE +wins 0%", points)


@pytest.mark.parametrize("colour", ["--color", "--no-color"])
@pytest.mark.parametrize("game", [(), TWO[2:], (*STANDARD, *TWO[2:]), ("--rules", "reveal")])
@pytest.mark.slow
def test_a_hint_and_its_board_fit_the_screen(terminal, colour, game):
    is_reveal = "reveal" in game
    for seed, to_the_game in (("1", "y1"), ("2", "1")):
        screen = terminal(*TWO[:2], *game, colour, "--hints", "--seed", seed)
        prompt = "your move? " if is_reveal else COUNT
        shown = screen.press(to_the_game * is_reveal, prompt)
        lines = (shown + screen.press("h", prompt)).split("\n")
        top = next(number for number, line in enumerate(lines) if "Rolls left" in line)
        assert len(lines) - top <= 24
        assert max(map(len, lines[top:])) <= 80
        assert re.search("leads to|kept open|BONUS[.;,]", "".join(lines[-6:]))


def test_a_review_shows_the_open_boxes_the_chances_and_the_turning_point():
    faces = "12246 12246" * 5 + "12246 66666" + "12246" * 14
    play(ALWAYS_STOP, *TWO, "--dice", faces, "--record", "game")
    told = " ".join(command("review", "game").out.split())
    assert (
        "The game turned most in turn 6, with YAHTZEE 50 for Bob. The chance for Bob went" in told
    )
    assert told.count("Open: ") == told.count("Better: ") == 6
    reviewed = command("review", "game", "--json").json
    assert (len(reviewed["turns"]), reviewed["turns"][-1]["chances"]) == (26, [0, 1])
    assert (reviewed["turned"]["seat"], reviewed["turned"]["turn"]) == (1, 6)


def test_reveals_hints_show_the_percentage_and_are_exact_at_the_end():
    script = "1\n" + CARD[:-2] + "h\n" + CARD[-2:]
    result = play(script, "reveal", *TWO[:2], "--hints", "--dice", PERFECT, "--record", "game")
    # At level 1: 5 points over 25 in CHANCE, and 175 over 220 in all.
    assert re.search(r"best +score 30 in CHANCE 2 +earns \+80\.0%", result.out)
    assert "A total under 180 loses" in result.out
    assert "worth 262.0" in command("review", "game", "--for", "percentage").out


def test_stats_chart_the_points_given_away_and_grade_each_game_once(monkeypatch, home):
    for _game in range(12):
        play(ALWAYS_STOP, *TWO[:2])
    play(ALWAYS_STOP, *TWO[2:])
    latest = command("review", command("games", "--json").json[1]["handle"], "--json").json
    (ann,) = command("stats", "ANN", "--json").json
    assert (len(ann["lost"]), ann["lost"][-1]) == (12, latest["players"][0]["lost"])
    assert ann["lost_ten_before"] == pytest.approx(sum(ann["lost"][:2]) / 2)
    monkeypatch.setattr(trend, "_graded", None)
    assert f"{ann['lost_last_ten']:.1f} in the last 10" in command("stats", "Ann").out
    assert json.loads((home / "grades.json").read_text())["version"] == 1
    assert "No finished games for Cy" in command("stats", "Cy").out


def test_french_figures():
    play("1\nh\n" + CARD, "reveal", *TWO[:2], "--record", "game")
    french = ("--lang", "fr")
    told = play("9\ny\n5\n1\nh\n" + CARD, "reveal", *TWO[:2], "--hints", "--seed", "1", *french).out
    for arguments in (["review"], ["stats"], ["advise", "33456", "--need", "200"]):
        told += command(*arguments, *french).out
    assert not re.findall(r"\d\.\d|\d%|\bY\b", told)
    assert "Le palmarès est vide." in command("scores", *french).lines
