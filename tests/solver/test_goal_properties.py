"""What must hold for any good estimate of a chance, and cases simple enough to do by hand."""

import re
from itertools import pairwise, permutations

import pytest

from tests.helpers.chances import CLASSIC, FIVE_ALIKE, LATE, STANDARD, holding, position
from tests.helpers.reveal_games import ANN, CARD, PERFECT, store_progress
from tests.helpers.support import command, dice, play
from yahtz.game import Fill, advance
from yahtz.rules import RULE_SETS
from yahtz.solver.goals import chances_between_turns, win_goal

# How far an estimate may be from a chance that is known.
ROUGHLY = 0.015


def chance_after(game, box="chance"):
    """Unless other dice were given, CHANCE scores 20."""
    return win_goal(game).value_of(advance(game, Fill(box)).score)


def advice(open_boxes, *arguments):
    filled = ",".join(box for box in STANDARD.boxes if box not in open_boxes)
    card = ("--rules", "standard", "--filled", filled, "--upper", 63, "--yahtzee-zeroed")
    return command("advise", *card, *arguments, "--json").json


@pytest.mark.parametrize(("best", "chance"), [(119, 1), (120, 0.5), (121, 0)])
def test_the_last_seat_must_beat_the_strongest_rival(best, chance):
    for totals in permutations([best, 110, 40]):
        game = position(*map(holding, totals), holding(100, "chance"), seat=3)
        assert (chance_after(game), win_goal(game).exact) == (chance, True)


def test_a_chance_is_not_called_exact_while_several_turns_remain():
    for own, rival in [(LATE, ()), (LATE[:1], LATE), (LATE, LATE)]:
        assert not win_goal(position(holding(100, *own), holding(100, *rival))).exact


@pytest.mark.parametrize("rivals", [1, 2])
def test_taking_the_first_yahtzee_makes_a_rivals_worth_100(rivals):
    # The 50 makes a lead of 75, which one Yahtzee of a rival's now overturns.
    own, rival = (holding(total, "yahtzee", rules=CLASSIC) for total in (125, 100))
    game = position(own, *[rival] * rivals, faces="66666", rules=CLASSIC)
    assert chance_after(game, "yahtzee") == pytest.approx((1 - FIVE_ALIKE) ** rivals, abs=ROUGHLY)


@pytest.mark.parametrize("rivals", [1, 2, 3])
@pytest.mark.parametrize(("own", "theirs"), [(4, 4), (2, 4), (4, 1), (4, 0), (1, 2)])
def test_the_chance_rises_with_the_lead_from_none_to_certain(rivals, own, theirs):
    others = [holding(300, *LATE[:theirs])] * rivals
    chances = [
        chance_after(position(holding(300 + lead, *LATE[:own]), *others))
        for lead in range(-200, 201, 20)
    ]
    assert (chances[0], chances[-1]) == pytest.approx((0, 1), abs=0.001)
    assert all(less <= more + 1e-9 for less, more in pairwise(chances))


@pytest.mark.parametrize("rivals", [1, 2, 3])
def test_seats_that_a_score_leaves_alike_share_the_chance(rivals):
    game = position(holding(100, *LATE), *[holding(120, *LATE[1:])] * rivals)
    assert chance_after(game) == pytest.approx(1 / (rivals + 1), abs=ROUGHLY)


@pytest.mark.parametrize("lead", [-30, 0, 30])
@pytest.mark.parametrize("theirs", [LATE, LATE[1:]])
def test_a_hopeless_rival_changes_nothing_wherever_it_sits(lead, theirs):
    own, strong, weak = holding(300 + lead, *LATE), holding(300, *theirs), holding(0, *LATE)
    alone = pytest.approx(chance_after(position(own, strong)), abs=ROUGHLY)
    for cards in permutations([own, strong, weak]):
        assert chance_after(position(*cards, seat=cards.index(own))) == alone


def test_a_rivals_last_turn_counts_for_what_it_can_score():
    # CHANCE scores from 5 to 30.
    rivals = holding(130 + 5), holding(130, "chance"), holding(130 + 30)
    least, unknown, most = (chance_after(position(holding(100, *LATE), one)) for one in rivals)
    assert least > unknown > most


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(("lead", "chance"), [(30, 1 - FIVE_ALIKE), (51, 1), (-1, 0)])
def test_between_turns_a_lead_that_only_a_yahtzee_overturns(seats, lead, chance):
    cards = holding(200 + lead), holding(200, "yahtzee"), holding(10, "yahtzee")
    found = chances_between_turns(position(*cards[:seats], seat=1).between_turns())
    assert found == pytest.approx([chance, 1 - chance, 0][:seats], abs=ROUGHLY)


def test_between_turns_the_chances_add_up_and_follow_the_totals():
    game = position(*(holding(total, *LATE) for total in (110, 130, 100, 120))).between_turns()
    third, first, fourth, second = chances = chances_between_turns(game)
    assert first > second > third > fourth > 0
    assert sum(chances) == pytest.approx(1)


def test_three_seats_that_end_level_share_the_win():
    assert chances_between_turns(position(*[holding(200)] * 3)) == pytest.approx([1 / 3] * 3)


def test_the_chance_of_a_need_falls_from_certain_to_none():
    # Four Yahtzees, as jokers, would make 30 + 25 + 40 + 30.
    found = [advice(LATE, "--need", need) for need in (0, 40, 70, 100, 126)]
    chances = [one["chance"] for one in found]
    assert (chances[0], chances[-1]) == pytest.approx((1, 0), abs=0.001)
    assert all(more > less for more, less in pairwise(chances))
    assert not any(one["exact"] for one in found[1:-1])


@pytest.mark.parametrize(("need", "chance"), [(20, 1), (21, FIVE_ALIKE), (70, FIVE_ALIKE), (71, 0)])
def test_a_need_is_met_by_just_so_many_points(need, chance):
    filled = ",".join(box for box in STANDARD.boxes if box not in ("chance", "yahtzee"))
    card = ("--rules", "standard", "--filled", filled, "--upper", 63)
    options = command("advise", "23456", *card, "--need", need, "--json").json["options"]
    (found,) = (one["chance"] for one in options if one["box"] == "chance")
    assert found == pytest.approx(chance, abs=ROUGHLY)


@pytest.mark.parametrize(("turns", "total"), [(1, 200), (1, None), (2, 200), (2, None)])
def test_the_percentage_is_exact_only_for_a_last_turn_with_its_total(turns, total):
    filled = ",".join(RULE_SETS["reveal"].boxes[:-turns])
    known = ("--total", total) if total else ()
    card = ("--rules", "reveal", "--filled", filled, "--upper", 63, *known)
    found = command("advise", *card, "--for", "percentage", "--json").json
    assert found["exact"] == ((turns, total) == (1, 200))


def test_a_hint_divides_the_percentage_by_the_level(home, monkeypatch):
    faces = iter(dice(PERFECT.replace(" ", "")))
    monkeypatch.setattr(
        "yahtz.dice.SystemDice.faces", lambda _, new, *more: [next(faces) for _ in new]
    )
    store_progress(home, level=4)
    result = play("1\n" + CARD[:-2] + "h\n", *ANN, "--hints")
    # 2 for each of 5 points over 25 in CHANCE, and 0.4 for each of 175 over 220 in all.
    assert re.search(r"this game earns about \+20%", result.out)


def test_a_hint_finds_no_conflict_where_one_move_is_best_for_both():
    result = play("h\n", "--player", "Ann", "--player", "Bob", "--hints", "--dice", "66666")
    assert re.search(r"best +score 50 in YAHTZEE", result.out)
    assert "best to win" not in result.out
