import random
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from tests.helpers.support import card, dice
from yahtz.game import Fill, IllegalMove, Reroll, Roll, Seat, advance, new_game
from yahtz.rules.base import Card, Score
from yahtz.rules.classic import CLASSIC, CLASSIC_PER_PLAYER

ROLLS_PER_TURN = list(combinations_with_replacement(range(1, 7), 5))


@pytest.mark.parametrize(
    ("roll", "board", "expected"),
    [
        ("33322", card(), Score("full-house", 25)),
        ("66655", card(), Score("three-of-a-kind", 28)),
        ("66612", card(), Score("three-of-a-kind", 21)),
        ("66612", card("three-of-a-kind"), Score("sixes", 18)),
        ("66662", card(upper=38), Score("four-of-a-kind", 26)),
        ("66662", card(upper=39), Score("sixes", 24, bonus=35)),
        ("66662", card("four-of-a-kind"), Score("three-of-a-kind", 26)),
        ("66622", card(upper=44), Score("full-house", 25)),
        ("66622", card(upper=45), Score("sixes", 18, bonus=35)),
        ("11122", card("sixes", upper=66), Score("full-house", 25)),
        ("11166", card("three-of-a-kind", "full-house"), Score("ones", 3)),
        ("12334", card(), Score("small-straight", 35)),
        ("13456", card(), Score("small-straight", 35)),
        ("23456", card(), Score("large-straight", 45)),
        ("23456", card("large-straight"), Score("small-straight", 35)),
        ("34466", card(), Score("free-turn", 23)),
        ("34466", card("free-turn"), Score(None, 0)),
        ("22222", card("yahtzee"), Score("yahtzee", 100, extra_turn=True)),
        ("66666", card(upper=45), Score("yahtzee", 50)),
    ],
)
def test_the_examples_of_the_rules(roll, board, expected):
    assert CLASSIC.pick(board, dice(roll)) == expected


@pytest.mark.parametrize(("upper", "bonus"), [(59, 0), (60, 35), (62, 35), (63, 0), (70, 0)])
def test_the_bonus_comes_at_63_and_only_once(upper, bonus):
    board = card("sixes", "three-of-a-kind", upper=upper)
    assert CLASSIC.pick(board, dice("11146")) == Score("ones", 3, bonus)


def by_the_manual(roll, filled, upper):
    """The box and the gain, worked out apart from the game's own scorer."""
    (face, count), *others = Counter(roll).most_common()
    if count == 5:
        return "yahtzee", 100 if "yahtzee" in filled else 50
    text = "".join(map(str, sorted(set(roll))))
    upper_box = ["ones", "twos", "threes", "fours", "fives", "sixes"][face - 1]
    offers = [
        ("large-straight", 45, text in ("12345", "23456")),
        ("small-straight", 35, "1234" in text or "2345" in text or "3456" in text),
        ("full-house", 25, count == 3 and len(others) == 1),
        ("four-of-a-kind", sum(roll), count == 4),
        ("three-of-a-kind", sum(roll), count >= 3),
        (upper_box, face * count + 35 * (upper < 63 <= upper + face * count), count >= 3),
    ]
    best = (None, 0) if "free-turn" in filled else ("free-turn", sum(roll))
    fitting = [(box, gain) for box, gain, fits in offers if fits and box not in filled]
    return sorted(fitting, key=lambda offer: -offer[1])[0] if fitting else best


def test_all_252_rolls_against_many_boards():
    chance = random.Random(1996)
    assert len(ROLLS_PER_TURN) == 252
    for _board in range(150):
        boxes = {box: chance.choice([0, 9, 12, 15, 20]) for box in CLASSIC.boxes}
        board = Card(dict(chance.sample(sorted(boxes.items()), chance.randrange(14))), 1)
        for roll in ROLLS_PER_TURN:
            score = CLASSIC.pick(board, tuple(chance.sample(roll, 5)))
            assert (score.box, score.gain) == by_the_manual(roll, board.boxes, board.upper)


def take_turn(game, roll):
    game = advance(game, Roll(dice(roll))).after
    return advance(game, Fill(game.choices()[0].box)).after


@pytest.mark.parametrize(("rules", "bob"), [(CLASSIC, (100, 13)), (CLASSIC_PER_PLAYER, (50, 12))])
def test_only_the_games_first_yahtzee_is_worth_50(rules, bob):
    game = new_game(rules, [Seat("Ann"), Seat("Bob")])
    for roll in ("11111", "22222", "33333"):
        game = take_turn(game, roll)
    assert [(one.total, one.turns_left) for one in game.cards] == [(150, 12), bob]
    assert game.name == "Bob"


def test_a_player_with_no_turns_left_is_skipped():
    game, order = new_game(CLASSIC, [Seat("A"), Seat("B")]), ""
    while not game.over:
        order += game.name
        game = take_turn(game, "44444" if game.name == "A" and len(order) < 6 else "12466")
    assert order == "AB" * 13 + "AA"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([Fill("ones")], "must be rolled"),
        ([Roll(dice("1234"))], "five faces"),
        ([Roll(dice("12347"))], "five faces"),
        ([Roll(dice("12345"))] * 2, "no dice were picked up"),
        ([Roll(dice("12345")), Reroll((1, 1))], "different dice"),
        ([Roll(dice("12345")), Reroll((6,))], "different dice"),
        ([Roll(dice("12345")), Reroll(())], "different dice"),
        ([Roll(dice("12345")), Reroll((1,)), Roll(dice("13345"))], "die 2 was kept"),
        ([Roll(dice("12345")), Reroll((1,))] * 3, "no rolls are left"),
        ([Roll(dice("12345")), Fill("free-turn")], "cannot go to free-turn"),
    ],
)
def test_illegal_moves_are_refused_with_the_reason(moves, reason):
    game = new_game(CLASSIC, [Seat("Ann")])
    for move in moves[:-1]:
        game = advance(game, move).after
    with pytest.raises(IllegalMove, match=reason):
        advance(game, moves[-1])
