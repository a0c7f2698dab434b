from decimal import ROUND_HALF_UP, Decimal

import pytest

from tests.helpers.support import card, dice
from yahtz.levels import Change, Standing, box_change, total_change
from yahtz.rules.reveal import REVEAL


def score(faces, box, start=None):
    return next(one for one in REVEAL.choices(start or card(), dice(faces)) if one.box == box)


def amount(faces, box, level):
    return box_change(Standing(level), score(faces, box)).amount


def divided(change, level):
    return int((Decimal(str(change)) / level).quantize(1, ROUND_HALF_UP))


BOXES = [
    ("34233", "threes", 9, 0),
    ("34233", "fours", 4, -5),
    ("34233", "twos", 2, -5),
    ("34233", "sixes", 0, -10),
    ("66123", "sixes", 12, 0),
    ("66663", "sixes", 24, 5),
    ("11111", "ones", 5, 10),
    ("55355", "three-of-a-kind", 20, 2.5),
    ("55312", "three-of-a-kind", 0, 0),
    ("11111", "four-of-a-kind", 35, 4),
    ("11122", "four-of-a-kind", 0, 0),
    ("22222", "yaht", 60, 10),
    ("22221", "yaht", 0, 0),
    ("33333", "full-house", 30, 2.5),
    ("33113", "full-house", 30, 2.5),
    ("33331", "full-house", 0, 0),
    ("23146", "straight", 0, 0),
    ("23145", "straight", 45, 5),
    ("65432", "straight", 45, 5),
    ("11111", "chance-1", 5, -22),
    ("12345", "chance-2", 15, -2),
    ("12346", "chance-1", 16, 0),
    ("55555", "chance-2", 25, 0),
    ("55556", "chance-1", 26, 2),
    ("66666", "chance-2", 30, 10),
]


@pytest.mark.parametrize(("faces", "box", "points", "change"), BOXES)
def test_each_box_at_all_ten_levels(faces, box, points, change):
    assert score(faces, box).points == points
    for level in range(1, 11):
        assert amount(faces, box, level) == divided(change, level)


@pytest.mark.parametrize(
    ("total", "change"),
    [(10, -68), (179, -0.4), (180, 0), (220, 0), (225, 2), (300, 32), (395, 70)],
)
def test_the_final_total_at_all_ten_levels(total, change):
    for level in range(1, 11):
        assert total_change(Standing(level), total).amount == divided(change, level)


def test_the_worked_examples_of_rounding():
    assert [amount("55355", "three-of-a-kind", level) for level in (1, 5, 6)] == [3, 1, 0]
    assert amount("34233", "fours", 2) == -3
    assert total_change(Standing(2), 300).amount == 16


@pytest.mark.parametrize(
    ("before", "change", "after", "clears"),
    [
        ((1, 95), 4, (1, 99), False),
        ((1, 95), 5, (2, 0), True),
        ((9, 99), 8, (10, 0), True),
        ((2, -95), -5, (1, 0), True),
        ((1, -95), -22, (1, -100), True),
        ((1, -100), -5, (1, -100), False),
        ((1, -100), 5, (1, -95), False),
        ((10, 99), 7, (10, 100), True),
        ((10, 100), 1, (10, 100), False),
        ((10, 100), -1, (10, 99), False),
    ],
)
def test_levels_change_at_the_ends_of_the_scale(before, change, after, clears):
    made = Change(Standing(*before), change)
    assert (made.after, made.clears_picture, made.wins) == (after, clears, after == (10, 100))


def test_the_bonus_is_40_at_63():
    assert [score("11123", "ones", card("sixes", upper=n)).bonus for n in (59, 60, 63)] == [
        0,
        40,
        0,
    ]


def test_the_most_possible_is_395():
    best = card()
    for box in REVEAL.boxes:
        rolls = [*(str(face) * 5 for face in range(1, 7)), "12345"]
        best = best.after(max((score(roll, box, best) for roll in rolls), key=lambda s: s.points))
    assert best.total == 395
