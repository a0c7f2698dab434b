"""Reasons, chances and the trend, as a player reads them."""

import itertools
import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts.simulation import played_by
from tests.helpers.reveal_games import CARD, PERFECT
from tests.helpers.support import ALWAYS_STOP, COUNT, card, command, play
from yahtz.coach import stats
from yahtz.coach.aims import RankedMoves
from yahtz.coach.hints import _purpose, show_hint
from yahtz.coach.moves import chance_words, cost_words
from yahtz.coach.reasons import explain_move
from yahtz.dice import ListedDice, SystemDice
from yahtz.game import Game, Seat
from yahtz.language import decimal, percent
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card
from yahtz.solver.computer import Computer
from yahtz.solver.goals import percentage_goal, win_goal
from yahtz.solver.turn import MoveRanker, TurnSolver, kept_dice
from yahtz.store.record_format import record_text
from yahtz.terminal.screen import Screen

STANDARD = ("--rules", "standard")
TWO = ("--player", "Ann", "--player", "Bob")


def all_but(*open_boxes):
    filled = (box for box in RULE_SETS["standard"].boxes if box not in open_boxes)
    return *STANDARD, "--filled", ",".join(filled)


LAST_ROLL = ("--rolls-left", "0")
ZEROED = ("--upper", "63", "--yahtzee-zeroed")
# Bob is 45 ahead of Ann, whose last turn brings a full house.
BEHIND = "12246 12345" + " 12246 12246" * 11 + " 33322"


# The chances are worked out by hand: two tries at one die give 1 - (5/6)^2, which is 31%.
@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (
            ("66661", *all_but("yahtzee"), "--upper", "63"),
            "Keep 6 6 6 6 to try for YAHTZEE (31% chance).",
        ),
        (
            ("44412", *all_but("yahtzee", "four-of-a-kind"), "--upper", "63", "--rolls-left", "1"),
            "Keep 4 4 4 to try for FOUR OF A KIND (28% chance) or YAHTZEE (3%).",
        ),
        (
            ("13456", *all_but("large-straight"), *ZEROED, "--rolls-left", "1"),
            "Keep 3 4 5 6 to try for LARGE STRAIGHT (17% chance).",
        ),
        (
            ("23455", *STANDARD, "--rolls-left", "1"),
            "Keep 2 3 4 5 to try for LARGE STRAIGHT (33% chance), with SMALL STRAIGHT to fall back",
        ),
        (
            ("33612", *all_but("threes"), "--upper", "54", "--yahtzee-zeroed", "--rolls-left", "1"),
            "Keep 3 3 to try for THREES and the BONUS (42% chance).",
        ),
        (
            ("44412", *all_but("fours"), "--upper", "51", "--yahtzee-zeroed"),
            "Keep 4 4 4 to score in FOURS and the BONUS (100% chance).",
        ),
        (
            ("55554", *all_but("large-straight", "ones"), *ZEROED),
            "for LARGE STRAIGHT as a joker (31%",
        ),
        (("22221", *all_but("threes"), "--upper", "63"), "another YAHTZEE (31% chance)"),
        (
            ("66661", *all_but("sixes", "ones"), "--upper", "42", *LAST_ROLL),
            "Take 24 points in SIXES: that earns the 35 point BONUS.",
        ),
        (("44412", *STANDARD, *LAST_ROLL), "Take 12 points in FOURS: that keeps you on track"),
        (
            ("44444", *STANDARD),
            "Take 50 points in YAHTZEE. On average, keeping 4 4 4 4 instead",
        ),
        (("12346", *STANDARD, *LAST_ROLL), "Take 30 points in SMALL STRAIGHT."),
        (
            ("11246", *STANDARD, *LAST_ROLL),
            "in ONES. On average, taking 2 in TWOS instead loses 4.2 points on the BONUS",
        ),
        (
            ("12346", *all_but("yahtzee", "full-house"), "--upper", "63", *LAST_ROLL),
            "in YAHTZEE. On average, taking 0 in FULL HOUSE instead loses 6.9 points in later",
        ),
        (
            ("66655", *all_but("chance"), *ZEROED, "--rolls-left", "1"),
            # One die averages 3.5, against the 5 that it replaces.
            "28 points in CHANCE. On average, keeping 5 6 6 6 instead loses 1.5 points this turn.",
        ),
        (
            ("33322", *all_but("yahtzee"), "--upper", "63", "--need", "34", "--rolls-left", "1"),
            "for YAHTZEE (3% chance). Keeping 3 3 instead makes your chance 0.5%, not 2.8%.",
        ),
        (
            ("44556", *all_but("chance"), *ZEROED, "--need", "24"),
            "Take 24 points in CHANCE.",
        ),
    ],
)
def test_advice_says_why(arguments, reason):
    assert reason in " ".join(command("advise", *arguments).out.split())


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_reason_names_its_own_move_and_has_no_gaps(name):
    rules = RULE_SETS[name]
    seats = [Seat("Ann", "easy"), Seat("Bob", "easy")][: rules.most_seats]
    for step in played_by(rules, seats, [Computer().choose] * 2, 1).steps:
        if (game := step.before).has_choice:
            goal = win_goal(game) if len(seats) > 1 and game.card.turns_left == 1 else None
            solver = TurnSolver(rules, game.card, goal)
            choice = RankedMoves(
                solver, game.dice, game.rolls_left, solver.options(game.dice, game.rolls_left)
            )
            reason, best = explain_move(choice).text, choice.options[0]
            keep = " ".join(map(str, kept_dice(game.dice, best.reroll)))
            named = (
                rules.label(best.score.box) if best.score else f"Keep {keep}" if keep else "Reroll"
            )
            assert named in reason
            assert not re.search(r"[{}]|None|False|\b0% chance", reason)


def test_moves_within_half_a_point_are_about_equal_and_estimates_are_whole_percents():
    costs = [cost_words(cost) for cost in (0, 0.49, 0.5)]
    assert costs == ["about equal", "about equal", "0.5 points worse"]
    estimates = [chance_words(chance, False) for chance in (0, 0.001, 0.544, 0.999, 1)]
    assert estimates == ["0%", "<1%", "~54%", ">99%", "100%"]
    assert [chance_words(chance, True) for chance in (1e-5, 0.544)] == ["<0.1%", "54.4%"]


def test_a_hint_for_the_win_gives_a_reason_about_winning():
    shown = play("0\n" * 24 + "h\n", *TWO, "--hints", "--dice", BEHIND).out
    assert "Hint: You are 45 points behind. Keep 3 3 3 to try for YAHTZEE" in shown
    assert "That is your best way to win." in " ".join(shown.split())
    assert re.search(r"best to win +keep 3 3 3 +wins [1-9]\.\d%", shown)
    assert re.search("most points +score 25 in FULL HOUSE +wins 0%", shown)


def test_a_review_does_not_blame_the_move_that_the_hint_advised():
    script = "0\n" * 24 + "2\n45\n0\n0\n"
    play(script, *TWO, "--dice", BEHIND + " 12 12246", "--record", "game")
    gamble = command("review", "game", "--json").json["players"][0]["moves"][-2]
    assert (gamble["played"]["reroll"], gamble["lost"] > 1) == ([4, 5], True)
    told = " ".join(command("review", "game", "--all").out.split())
    assert "dice 3 3 3 2 2" not in told
    assert f"spent on winning {gamble['lost']:.1f}." in told
    assert "Spent on winning is points given up, rightly, for a better chance to win." in told


def test_a_review_of_reveal_does_not_blame_playing_for_the_percentage():
    ranker = MoveRanker(lambda game: percentage_goal(game.rules, game.card, game.card.total))
    record = played_by(RULE_SETS["reveal"], [Seat("Ann")], [lambda g: ranker.options(g)[0].move], 1)
    Path("game").write_text(record_text(record))
    assert command("review", "game", "--json").json["players"][0]["lost"] > 1
    assert "Ann made no real mistake." in command("review", "game").lines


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
        assert re.search("Hint: .*best .* press", " ".join(lines[top:]))


def test_a_review_shows_the_open_boxes_the_chances_and_the_turning_point():
    faces = "12246 12246" * 5 + "12246 66666" + "12246" * 14
    play(ALWAYS_STOP, *TWO, "--dice", faces, "--record", "game")
    told = " ".join(command("review", "game", "--all").out.split())
    assert (
        "The game turned most in turn 6, with YAHTZEE 50 for Bob. The chance that Bob would win"
        in told
    )
    assert told.count("Open: ") == told.count("Better: ") == 6
    reviewed = command("review", "game", "--json").json
    assert (len(reviewed["turns"]), reviewed["turns"][-1]["chances"]) == (26, [0, 1])
    assert (reviewed["turned"]["seat"], reviewed["turned"]["turn"]) == (1, 6)


def test_reveals_hints_show_the_percentage_and_are_exact_at_the_end():
    script = "1\n" + CARD[:-2] + "h\n" + CARD[-2:]
    result = play(script, "reveal", *TWO[:2], "--hints", "--dice", PERFECT, "--record", "game")
    # At level 1: 5 points over 25 in CHANCE, and 175 over 220 in all.
    assert "With best play, the rest of this game earns about +80%." in result.lines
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
    monkeypatch.setattr(stats, "habit_costs", None)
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


@pytest.mark.parametrize(("behind", "purpose"), [(24, "to win"), (25, "to tie")])
def test_a_last_turn_that_can_only_draw_level_is_not_played_to_win(behind, purpose):
    rules = RULE_SETS["standard"]
    filled = [box for box in rules.boxes if box != "fives"]
    cards = (card(*filled), card(*filled, upper=behind))
    assert purpose in _purpose(Game(rules, (Seat("Ann"), Seat("Bob")), cards))


def test_a_small_loss_is_never_shown_as_minus_zero():
    assert (percent(-0.3, "+.0f"), decimal(-0.04), decimal(-0.06)) == ("+0%", "0.0", "-0.1")


@pytest.mark.parametrize("rules", ["classic", "standard"])
def test_dice_that_are_kept_for_a_straight_are_said_to_be(rules):
    runs = 0
    for filled in itertools.combinations("tkuzx", 2):
        lines = command("advise", "15264", "--rules", rules, "--filled", ",".join(filled)).lines
        if reason := next((one for one in lines if re.match("Keep (2 )?4 5", one)), None):
            runs += 1
            assert "STRAIGHT" in reason
    assert runs


def test_a_box_is_argued_for_by_what_it_gives_now_and_later():
    position = ("66123", *STANDARD, *LAST_ROLL, "--filled", "a,b,x")
    best, second = command("advise", *position, "--json").json["options"][:2]
    later = (second["expected"] - 3) - (best["expected"] - 12)
    assert second["parts"]["later"] + second["parts"]["bonus"] == pytest.approx(later)
    said = " ".join(command("advise", *position).out.split())
    assert (
        f"taking 3 in THREES instead gains {second['parts']['later']:.1f} points in later" in said
    )
    assert "but loses 9.0 this turn." in said


def test_a_game_that_is_all_but_won_is_played_for_points(capsys):
    rules = RULE_SETS["classic"]
    filled = [box for box in rules.boxes if box not in ("twos", "sixes", "yahtzee")]
    cards = tuple(Card({**dict.fromkeys(filled, 0), "free-turn": n}, 1) for n in (199, 113))
    game = Game(rules, (Seat("Ann", "master"), Seat("Bob")), cards, 0, (1, 2, 6, 6, 4), 2, ())
    options = TurnSolver(rules, game.card, win_goal(game)).options(game.dice, 2)
    assert max(one.value for one in options) > options[0].value
    assert Computer().choose(game) == MoveRanker().options(game)[0].move
    with Screen(sys.stdout, print, "en", brief=False, color=False) as screen:
        show_hint(screen, SimpleNamespace(game=game), lambda move: "key", rows=9)
    told = capsys.readouterr().out
    assert told.startswith("Hint: Keep 6 6") and "all but decided" in told


def test_the_wins_column_is_left_out_when_it_says_one_thing():
    told = play("h\n", *TWO, *STANDARD, "--hints", "--dice", "11346").out.partition("Hint:")[2]
    assert "wins" not in told
    assert re.search(r"Your chance to win is ~4\d%", told)


def test_the_stats_do_not_count_a_move_that_was_made_to_win(monkeypatch):
    monkeypatch.setattr(
        SystemDice, "faces", ListedDice((BEHIND + "12 12246").replace(" ", "")).faces
    )
    play("0\n" * 24 + "2\n45\n0\n0\n", *TWO)
    ann = command("review", "--json").json["players"][0]
    assert ann["spent"] == pytest.approx(sum(move["spent"] for move in ann["moves"]))
    assert ann["spent"] > 1
    assert command("stats", "Ann", "--json").json[0]["lost"] == [
        pytest.approx(ann["lost"] - ann["spent"])
    ]


@pytest.mark.parametrize("first_turn", ["12466 a\n", "12466\n2\n12\n33\n0\na\n"])
def test_every_report_gives_one_figure_for_a_score_sheet(first_turn):
    script = first_turn + "".join(f"12466 {box}\n" for box in "bcdeftkumlzx")
    play(script, *STANDARD, "--real-dice", *TWO[:2])
    (ann,) = command("review", "--json").json["players"]
    assert ann["score"] == pytest.approx(ann["par"] + ann["luck"] - ann["lost"], abs=1e-3)
    assert not any(move["best"]["reroll"] for move in ann["moves"] if move["turn"] > 1)
    assert f" away {ann['lost']:.1f}." in command("review").out
    assert command("stats", "--json").json[0]["lost"] == [pytest.approx(ann["lost"])]


def test_a_likelier_win_that_is_only_an_estimate_is_called_too_close():
    script = "".join(f"h\n{a}\n{b}\n" for a, b in zip("abcdef", "xmtkuf", strict=True))
    out = play(script, *TWO, *STANDARD, "--hints", "--seed", "5").out
    first, _, last = out.rpartition("Hint:")
    assert "too close to call" in last
    assert "too close to call" not in first
