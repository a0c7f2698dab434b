"""The chance to win and the percentage, against figures worked out by hand or by brute force."""

import random
from functools import cache

import pytest

from scripts.simulation import played_by, simulated_game
from tests.helpers.chances import brute_force
from tests.helpers.support import card, command, dice
from yahtz.coach.grader import review_game
from yahtz.game import Fill, Reroll, Seat, new_game
from yahtz.levels import box_tenths, total_tenths
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card
from yahtz.solver.computer import Computer
from yahtz.solver.goals import chances_between_turns, percentage_goal, target_goal, win_goal
from yahtz.solver.turn import MoveRanker, TurnSolver
from yahtz.solver.values import cell_index, expected_to_come, moments

CLASSIC, STANDARD, REVEAL = RULE_SETS.values()
# The chance of five alike in one turn, played for nothing else.
YAHTZEE_IN_A_TURN = 2783176 / 6**10


def only(rules, *open_boxes, total=0):
    """A last turn. The total so far lies in a lower box, and a filled YAHTZEE holds 0."""
    boxes = {box: 0 for box in rules.boxes if box not in open_boxes}
    return Card({**boxes, "four-of-a-kind": total}, turns_left=1)


def duel(rules, own, rival, faces, rolls_left=2):
    game = new_game(rules, [Seat("Master", "master"), Seat("Ann")])
    return game._replace(cards=(own, rival), dice=dice(faces), rolls_left=rolls_left, to_roll=())


def flags(rules, *open_boxes):
    filled = ",".join(box for box in rules.boxes if box not in open_boxes)
    return "--rules", rules.name, "--filled", filled, "--upper", "63", "--json"


@pytest.mark.parametrize(
    ("need", "chance"),
    [(0, 1), (50, YAHTZEE_IN_A_TURN), (51, 0), (10**6, 0)],
)
def test_the_chance_of_a_last_yahtzee(need, chance):
    advice = command("advise", *flags(STANDARD, "yahtzee"), "--need", need).json
    assert (advice["chance"], advice["exact"]) == (pytest.approx(chance, abs=1e-9), True)


@pytest.mark.parametrize(("need", "yahtzees"), [(100, 1), (101, 2), (201, 3)])
def test_classics_extra_turns_count(need, yahtzees):
    turn = TurnSolver(CLASSIC, on := only(CLASSIC), target_goal(CLASSIC, on, need))
    assert turn.before_rolling().value == pytest.approx(YAHTZEE_IN_A_TURN**yahtzees)


def test_a_needed_sum_against_brute_force():
    advice = command("advise", *flags(STANDARD, "chance"), "--need", 27, "--yahtzee-zeroed").json
    assert advice["chance"] == pytest.approx(brute_force(lambda roll: sum(roll) >= 27))


def test_need_ranks_by_chance_and_keeps_the_means():
    plain = command("advise", "33456", "--rules", "standard", "--json").json
    advice = command("advise", "33456", "--rules", "standard", "--need", 300, "--json").json
    chances = [option.pop("chance") for option in advice["options"]]
    assert (chances, advice["chance"], advice["exact"]) == (
        sorted(chances)[::-1],
        chances[0],
        False,
    )
    for option in plain["options"]:
        del option["parts"]
    assert sorted(map(str, advice["options"])) == sorted(map(str, plain["options"]))
    assert advice["expected"] == plain["expected"]
    assert "estimate" in command("advise", "33456", "--need", 300).out


def test_34_behind_the_master_breaks_up_a_full_house():
    rival = only(CLASSIC, total=34)._replace(turns_left=0)
    game = duel(CLASSIC, only(CLASSIC, "yahtzee", "full-house"), rival, "33322")
    assert Computer().choose(game) == Reroll((4, 5))
    assert MoveRanker().options(game)[0].move == Fill("full-house")


@pytest.mark.parametrize("behind", [-200, 200])
@pytest.mark.parametrize("turns", [1, 2])
def test_a_certain_result_is_played_for_points(behind, turns):
    boxes = ("chance", "large-straight")[:turns]
    own, rival = (
        only(STANDARD, *boxes, total=total)._replace(turns_left=turns)
        for total in (300, 300 + behind)
    )
    for faces in ("12346", "66612", "23345"):
        game = duel(STANDARD, own, rival, faces)
        assert Computer().choose(game) == MoveRanker().options(game)[0].move


def test_the_first_seats_last_turn_against_brute_force():
    def for_the_rival(lead):
        return brute_force(
            lambda roll: (6 * roll.count(6) > lead) + (6 * roll.count(6) == lead) / 2
        )

    reply = cache(for_the_rival)
    expected = brute_force(lambda roll: 1 - reply(4 + 4 * roll.count(4)))
    game = duel(STANDARD, only(STANDARD, "fours", total=4), only(STANDARD, "sixes"), "12346")
    goal = win_goal(game)
    assert goal.exact
    assert TurnSolver(STANDARD, game.card, goal).before_rolling().value == pytest.approx(expected)


def test_extra_turns_pass_to_and_fro():
    # Only Yahtzees score, so each seat has a geometric number of them, and the seats are level.
    game = duel(CLASSIC, only(CLASSIC), only(CLASSIC), "12346")
    solver = TurnSolver(CLASSIC, game.card, win_goal(game))
    assert solver.before_rolling().value == pytest.approx(0.5)


@pytest.mark.parametrize(("rules", "deviation"), [(CLASSIC, 57.26), (STANDARD, 59.61)])
def test_a_whole_games_spread(rules, deviation):
    cell = cell_index(rules, rules.blank_card())
    assert moments(rules, cell)[1] == pytest.approx(deviation, abs=1)


@pytest.mark.parametrize("rules", [CLASSIC, STANDARD])
def test_three_seats_chances_begin_even_and_end_certain(rules):
    seats = [Seat(name, "master") for name in "ABC"]
    assert chances_between_turns(new_game(rules, seats)) == pytest.approx([1 / 3] * 3)
    end = played_by(rules, seats, [Computer().choose] * 3, 1).game
    best = max(one.total for one in end.cards)
    assert chances_between_turns(end) == [float(one.total == best) for one in end.cards]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_where_a_reroll_ends_adds_up_to_its_worth(rules):
    chance = random.Random(1)
    filled = chance.sample(rules.lower, 3)
    turn = TurnSolver(rules, card(*filled))
    for keep, rolls_left in [((), 2), ((6, 6), 2), ((2, 3, 4), 1)]:
        outcomes = turn.score_chances(turn.roll_chances(keep, rolls_left))
        roll = (*keep, *(1,) * (5 - len(keep)))
        option = next(
            one
            for one in turn.options(roll, rolls_left)
            if len(one.reroll) == 5 - len(keep) and min(one.reroll) > len(keep)
        )
        worth = sum(
            p * (s.gain + expected_to_come(rules, turn.card.after(s))) for s, p in outcomes.items()
        )
        assert (sum(outcomes.values()), worth) == pytest.approx((1, option.expected))


def test_a_whole_games_percentage():
    advice = command("advise", "--rules", "reveal", "--for", "percentage", "--json").json
    assert (advice["worth"], advice["expected"]) == pytest.approx((129.5891, 267.8130), abs=2e-4)


@pytest.mark.parametrize("total", [None, 100, 170, 190, 215, 250])
def test_the_last_turns_percentage_against_brute_force(total):
    def worth(roll):
        box, points = (-10, -5, 0, 0, 5, 10)[roll.count(6)], 6 * roll.count(6)
        if total is None:
            return box + 0.4 * points
        earned = 0.4 * (max(total + points - 220, 0) - max(180 - total - points, 0))
        return box + earned - 0.4 * (total - 220)

    turn = TurnSolver(REVEAL, on := only(REVEAL, "sixes"), percentage_goal(REVEAL, on, total))
    assert turn.before_rolling().value == pytest.approx(brute_force(worth))


def test_a_review_for_the_percentage_adds_up():
    record = simulated_game(REVEAL, "perfect", 3)
    (graded,), total = review_game(record, percentage=True), record.game.card.total
    boxes = sum(box_tenths(step.score) for step in record.steps if step.score) / 10
    assert graded.value == pytest.approx(boxes + total_tenths(total) / 10 + 88, abs=0.01)


@pytest.mark.parametrize("arguments", ["--for percentage", "--total 5", "--need -1"])
def test_a_goal_that_does_not_fit_is_refused(arguments):
    assert command("advise", *arguments.split()).status == 2
