"""Exact chances in the last turns, and what an estimate may and may not claim."""

import statistics
from functools import cache

import pytest

from scripts.benchmark.estimates import estimate_errors
from scripts.values.needs import NeedSolver
from tests.helpers.chances import FIVE_ALIKE, LATE, brute_force, holding, position
from tests.helpers.support import command
from yahtz.game import Fill
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card
from yahtz.solver.goals import chances_between_turns, target_goal, win_goal
from yahtz.solver.turn import TurnSolver

CLASSIC, STANDARD, REVEAL = RULE_SETS.values()


def advice(faces, filled, upper, need):
    card = ("--rules", "standard", "--filled", filled, "--upper", upper)
    return command("advise", faces, *card, "--rolls-left", 0, "--need", need, "--json").json


def chance_of_need(rules, card, need):
    solver = TurnSolver(rules, card, target_goal(rules, card, need))
    return solver.rounded(solver.before_rolling().value)


def test_one_point_from_three_hard_boxes_is_not_certain():
    filled = "ones,twos,threes,fours,fives,sixes,three-of-a-kind,full-house,yahtzee,chance"
    found = advice("46215", filled, 56, 1)
    assert (found["chance"], found["exact"]) == (pytest.approx(0.862, abs=5e-4), True)


def test_four_fives_go_where_they_leave_the_best_chance():
    upper = "ones,twos,threes,fours,sixes"
    filled = f"{upper},three-of-a-kind,full-house,small-straight,large-straight,chance"
    best = advice("55155", filled, 53, 58)["options"][0]
    assert (best["box"], best["chance"]) == ("four-of-a-kind", pytest.approx(0.9095, abs=5e-5))


def test_two_turns_for_a_need_against_brute_force():
    @cache
    def last_turn(need):
        return brute_force(lambda roll: sum(roll) >= need)

    card = holding(0, "chance-1", "chance-2", rules=REVEAL)
    expected = brute_force(lambda roll: last_turn(min(56 - sum(roll), 31)))
    assert chance_of_need(REVEAL, card, 56) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("turns", [2, 3])
def test_extra_turns_count_with_several_turns_left(turns):
    # It takes two Yahtzees. They are missed by making none, or just one, in any of the turns.
    card = holding(0, "ones", "twos", rules=CLASSIC)._replace(turns_left=turns)
    missed = (1 - FIVE_ALIKE) ** turns * (1 + turns * FIVE_ALIKE)
    assert target_goal(CLASSIC, card, 150).exact
    assert chance_of_need(CLASSIC, card, 150) == pytest.approx(1 - missed, abs=1e-9)


def test_a_search_too_large_to_make_is_not_called_exact():
    card = CLASSIC.blank_card()._replace(turns_left=3)
    assert not target_goal(CLASSIC, card, 60).exact
    card = card._replace(turns_left=2)
    assert not win_goal(position(card, card, rules=CLASSIC)).exact


def test_two_rounds_of_a_duel_that_only_yahtzees_can_turn():
    # Each seat makes n Yahtzees before its second miss with the chance (n + 1) p^n (1 - p)^2.
    # The first seat trails by 50, so it must make more of them.
    chances = [(n + 1) * FIVE_ALIKE**n * (1 - FIVE_ALIKE) ** 2 for n in range(12)]
    own, rival = (holding(total, "ones", "twos", rules=CLASSIC) for total in (0, 50))
    goal = win_goal(position(own, rival, rules=CLASSIC))
    assert goal.exact
    assert TurnSolver(CLASSIC, own, goal).before_rolling().value == pytest.approx(
        sum(chance * sum(chances[:n]) for n, chance in enumerate(chances)), abs=1e-8
    )


def test_two_rounds_of_a_standard_duel_against_a_separate_solver():
    own, rival = holding(100, "chance", "large-straight"), holding(110, "sixes", "yahtzee")
    goal = win_goal(position(own, rival))
    assert goal.exact
    value = TurnSolver(STANDARD, own, goal).before_rolling().value
    assert value == pytest.approx(0.571343, abs=1e-5)


@pytest.mark.parametrize(("need", "proved"), [(5, 1), (60, None), (125, None), (126, 0)])
def test_an_estimate_for_a_need_is_certain_only_if_proved(need, proved):
    # CHANCE scores at least 5, and the four boxes at most 30 + 25 + 40 + 30.
    chance = chance_of_need(STANDARD, holding(0, *LATE), need)
    assert 0 < chance < 1 if proved is None else chance == proved


def test_no_need_is_out_of_reach_while_extra_turns_can_come():
    assert 0 < chance_of_need(CLASSIC, CLASSIC.blank_card(), 10**6) < 0.001


@pytest.mark.parametrize(("lead", "proved"), [(119, False), (121, True)])
def test_between_turns_a_win_is_certain_only_if_proved(lead, proved):
    # Each seat will score from 5 to 125.
    game = position(holding(100 + lead, *LATE), holding(100, *LATE)).between_turns()
    ahead, behind = chances_between_turns(game)
    assert (ahead, behind) == (1, 0) if proved else 0 < behind < ahead < 1


@pytest.mark.parametrize("behind", [100, 200, 250])
def test_yahtzee_is_kept_open_when_nothing_else_can_win(behind):
    own = holding(0, "yahtzee", "ones", "twos", "threes")
    game = position(own, holding(behind), faces="44566")
    goal = win_goal(game)
    options = TurnSolver(STANDARD, own, goal).options(game.dice, 0)
    assert [one.move for one in options if not one.value] == [Fill("yahtzee")]
    assert options[0].value


@pytest.mark.parametrize("rules", [CLASSIC, STANDARD, REVEAL], ids=lambda rules: rules.name)
def test_the_script_that_fits_the_estimate_agrees_with_the_search(rules):
    late = Card(
        {box: 50 * (box == "yahtzee") for box in rules.boxes[3:]}, 2 + (not rules.automatic)
    )
    chances = NeedSolver(rules).chances(late)
    for need in (5, 15, 25, 110):
        assert chances[need] == pytest.approx(chance_of_need(rules, late, need), abs=1e-5)


@pytest.mark.parametrize(("need", "exact"), [(200, 0.9108), (250, 0.5419), (300, 0.176)])
def test_a_whole_games_need_is_near_its_exact_chance(need, exact):
    assert chance_of_need(STANDARD, STANDARD.blank_card(), need) == pytest.approx(exact, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "limit"), [(CLASSIC, 3), (STANDARD, 3), (REVEAL, 5)])
def test_the_mean_error_of_earlier_estimates(rules, limit):
    assert statistics.mean(map(abs, estimate_errors(rules))) < limit
