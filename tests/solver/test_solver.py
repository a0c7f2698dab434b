"""The shipped grids and the one-turn solver, against sources that share no code with them."""

import multiprocessing
import random
import statistics
from concurrent.futures import ProcessPoolExecutor

import pytest
import yatzy_solver

from scripts.simulation import simulated_game
from tests.helpers.support import card, dice
from yahtz.cli.advise import card_from_options
from yahtz.errors import YahtzError
from yahtz.rules import RULE_SETS
from yahtz.rules.boxes import UPPER
from yahtz.solver import values as value_grids
from yahtz.solver.turn import TurnSolver, kept_dice
from yahtz.solver.values import expected_to_come, layout_of

CLASSIC, STANDARD = RULE_SETS["classic"], RULE_SETS["standard"]
PARS = {"standard": 254.5877, "classic": 242.5362, "reveal": 267.8130}


def random_card(rules, chance):
    filled = chance.sample(rules.boxes, chance.randrange(13))
    upper = chance.choice(layout_of(rules).subtotals(filled))
    turns = chance.choice(rules.possible_turns(filled))
    zeroed = rules is STANDARD and "yahtzee" in filled and chance.random() < 0.5
    return card_from_options(
        rules, filled, upper, turns, zeroed, rules.automatic and chance.random() < 0.5
    )


def only_open(rules, box):
    return card(*(other for other in rules.boxes if other != box), turns_left=1)


@pytest.mark.parametrize("name", PARS)
def test_the_mean_of_best_play(name):
    assert expected_to_come(RULE_SETS[name], card()) == pytest.approx(PARS[name], abs=1e-4)


def test_last_turns_that_can_be_worked_out_by_hand():
    five_alike = 2783176 / 6**10
    assert expected_to_come(STANDARD, only_open(STANDARD, "yahtzee")) == pytest.approx(
        50 * five_alike
    )
    reveal = RULE_SETS["reveal"]
    assert expected_to_come(reveal, only_open(reveal, "chance-2")) == pytest.approx(5 * 14 / 3)
    assert expected_to_come(reveal, only_open(reveal, "ones")) == pytest.approx(
        5 * (1 - (5 / 6) ** 3)
    )


@pytest.mark.parametrize("name", PARS)
def test_each_value_is_the_mean_of_the_best_moves_that_follow(name):
    """The builder takes short cuts through the rules. This asks them about every roll."""
    rules, chance = RULE_SETS[name], random.Random(name)
    for _position in range(150):
        on = random_card(rules, chance)
        turn = TurnSolver(rules, on)
        for roll in [(chance.randint(1, 6),) * 5, tuple(chance.choices(range(1, 7), k=5))]:
            worth = [s.gain + expected_to_come(rules, on.after(s)) for s in rules.choices(on, roll)]
            assert turn.options(roll, 0)[0].expected == pytest.approx(max(worth))
        assert turn.before_rolling().expected == pytest.approx(
            expected_to_come(rules, on), abs=1e-3
        )


@pytest.mark.parametrize("name", PARS)
@pytest.mark.slow
def test_perfect_play_in_the_real_loop_averages_par(name):
    """`scripts/bench strength` does the same with far more games."""
    scores = [simulated_game(RULE_SETS[name], "perfect", n).game.card.total for n in range(1, 151)]
    error = statistics.stdev(scores) / len(scores) ** 0.5
    assert abs(statistics.mean(scores) - PARS[name]) < 3 * error < 20


@pytest.mark.slow
def test_standard_against_yatzy_solver():
    chance, ours = random.Random(5), {}
    for number in range(400):
        on = random_card(STANDARD, chance)
        faces = chance.choices(range(1, 7), k=5) if number % 4 else [chance.randint(1, 6)] * 5
        roll, rolls_left = tuple(sorted(faces)), chance.randrange(3)
        options = TurnSolver(STANDARD, on).options(roll, rolls_left)
        position = (f"dice {' '.join(map(str, roll))} | rolls {rolls_left}", their_notation(on))
        ours[position] = {their_move(roll, option): option.expected for option in options}
        ours[position]["start"] = expected_to_come(STANDARD, on)
    # In a process of its own, since its threads would make every later fork here unsafe.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        theirs = pool.submit(their_values, list(ours)).result()
    for (position, moves), expected in zip(ours.items(), theirs, strict=True):
        assert moves == pytest.approx(expected, abs=1e-3), position


def their_values(positions):
    solver = yatzy_solver.Solver.build(yatzy_solver.Variant("american+forced-joker"))
    return [
        dict(solver.option_values(f"{roll} | {state}"), start=solver.state_value(state))
        for roll, state in positions
    ]


def their_notation(on):
    filled = ",".join(their_name(box) for box in STANDARD.boxes if box in on.boxes)
    held = f" | five_of_a_kind {on.boxes['yahtzee']}" if "yahtzee" in on.boxes else ""
    return f"upper {min(on.upper, 63)} | filled {filled or '-'}{held}"


def their_name(box):
    return box.replace("yahtzee", "five-of-a-kind").replace("-", "_")


def their_move(roll, option):
    if option.score:
        return "score " + their_name(option.score.box)
    return "keep " + (" ".join(map(str, kept_dice(roll, option.reroll))) or "-")


def test_a_repeat_yahtzee_is_worth_100_and_the_same_turn_again():
    on = card("yahtzee", "free-turn", turns_left=3)
    best = TurnSolver(CLASSIC, on).options(dice("22222"), 2)[0]
    assert best.expected == pytest.approx(100 + expected_to_come(CLASSIC, on))


def test_subtotals_that_cannot_change_the_bonus_share_a_column():
    layout = layout_of(STANDARD)
    column = {n: layout.column(card(*UPPER[1:], upper=n)) for n in (0, 57, 58, 62, 63, 100)}
    assert column[0] == column[57] == column[63] == column[100]
    assert len({column[57], column[58], column[62]}) == 3


@pytest.mark.parametrize("content", [None, b"", bytes(36)])
def test_a_missing_or_short_grid_is_reported(monkeypatch, tmp_path, content):
    if content is not None:
        (tmp_path / "grid").write_bytes(content)
    monkeypatch.setattr(value_grids, "grid_path", lambda *_: str(tmp_path / "grid"))
    with pytest.raises(YahtzError, match="Installing yahtz again"):
        value_grids._open_grid.__wrapped__(CLASSIC, value_grids.POINTS)
