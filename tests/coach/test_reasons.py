"""Every figure in a reason is true as a player reads it, and the parts of a cost are right.

The figures are worked out here by plain enumeration. Only the rules and the shipped values of
later turns are shared with the coach.
"""

import random
import re
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from scripts.values.build import GridBuilder
from tests.helpers.positions import mistakes
from tests.helpers.support import command, play
from yahtz.coach.aims import RankedMoves
from yahtz.coach.costs import costs_of
from yahtz.coach.grader import Grader
from yahtz.coach.reasons import explain_move
from yahtz.game import Fill, Game, Seat
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card
from yahtz.rules.boxes import FACE_OF, UPPER
from yahtz.solver.goals import percentage_goal
from yahtz.solver.turn import TurnSolver, kept_dice
from yahtz.solver.values import GridLayout, expected_to_come, layout_of, worth_of_bonus

COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
AIM = (
    r"((?:\w+ or more |five |at least \d+ points in |another )?[A-Z][A-Z ]*[A-Z](?: [12])?|a joker)"
)
AIM += "( and the BONUS)?"
CHANCE = r"([<>]?\d+)%"


@cache
def throws(keep):
    """Return the chance of each sorted roll after these dice are kept."""
    faces = list(product(range(1, 7), repeat=5 - len(keep)))
    counts = Counter(tuple(sorted(keep + thrown)) for thrown in faces)
    return {roll: count / len(faces) for roll, count in counts.items()}


@cache
def keeps(roll):
    return {keep for size in range(6) for keep in combinations(roll, size)}


class Turn:
    """One turn under best play for points."""

    def __init__(self, game):
        self.rules, self.card = game.rules, game.card
        self.value = cache(lambda s: s.gain + expected_to_come(self.rules, self.card.after(s)))
        self.scores = cache(lambda roll: self.rules.choices(self.card, roll))
        self.of_keep = cache(self._of_keep)

    def _of_keep(self, keep, left):
        return sum(chance * self._of_roll(roll, left - 1) for roll, chance in throws(keep).items())

    def _of_roll(self, roll, left):
        if not left:
            return max(map(self.value, self.scores(roll)))
        return max(self.of_keep(keep, left) for keep in keeps(roll))

    def mean(self, move, measure):
        """Return the least and the most that a measure of the end can average, as ties fall."""
        dice, left, option = move
        if option.score:
            return (measure(dice, option.score),) * 2

        @cache
        def after_keep(keep, left, pick):
            return sum(c * after_roll(roll, left - 1, pick) for roll, c in throws(keep).items())

        @cache
        def after_roll(roll, left, pick):
            top = self._of_roll(roll, left) - 1e-7
            if not left:
                return pick(measure(roll, s) for s in self.scores(roll) if self.value(s) > top)
            best = (keep for keep in keeps(roll) if self.of_keep(keep, left) > top)
            return pick(after_keep(keep, left, pick) for keep in best)

        return tuple(after_keep(kept_dice(dice, option.reroll), left, pick) for pick in (min, max))

    def gap(self, best, other, measure):
        (low, high), (their_low, their_high) = self.mean(best, measure), self.mean(other, measure)
        return low - their_high, high - their_low

    def bonus(self, roll, score):
        """Return what the BONUS is worth, against the same card with the BONUS already paid."""
        card = self.card.after(score)
        if not (filled := [box for box in UPPER if box in card.boxes]):
            # With no box to hold a subtotal, only the grid knows. The next tests check that.
            return worth_of_bonus(self.rules, card)
        paid = card._replace(boxes={**card.boxes, filled[0]: 100})
        return score.bonus + expected_to_come(self.rules, card) - expected_to_come(self.rules, paid)

    def is_hit(self, words, with_bonus=""):
        """Return a test of the final dice for an aim in these words."""
        if words in ("a joker", "another YAHTZEE"):
            return lambda roll, score=None: len(set(roll)) == 1
        box = max((b for b in self.rules.boxes if words.endswith(self.rules.label(b))), key=len)
        least = int(words.split()[2]) if words.startswith("at least") else 1
        if box in UPPER:
            least = COUNTS[words.split()[0]] * FACE_OF[box]
            assert not with_bonus or self.card.upper < 63 <= self.card.upper + least
        return lambda roll, score=None: self.rules.points(box, roll) >= least


def assert_percent(told, bounds):
    low, high = (100 * one for one in bounds)
    assert low < 1 if told == "<1" else high > 99 if told == ">99" else True
    assert told[0] in "<>" or low - 0.501 <= int(told) <= high + 0.501, (told, bounds)


def assert_within(told, bounds, margin):
    assert bounds[0] - margin <= told <= bounds[1] + margin, (told, bounds)


def parts_by_enumeration(turn, best, other):
    """Return the bounds of each part of a cost, by its words in a reason."""

    def now(roll, score):
        return score.points + score.yahtzee_bonus

    def later(roll, score):
        return turn.value(score) - now(roll, score) - turn.bonus(roll, score)

    measures = {"this turn": now, "on the BONUS": turn.bonus, "in later turns": later}
    return {words: turn.gap(other, best, measure) for words, measure in measures.items()}


def check(game, graded):
    """Check each figure of a reason, and fail if any is left unchecked. Return the kinds seen."""
    turn, rules, text, seen = Turn(game), game.rules, graded.reason().text, set()
    best, other = ((game.dice, game.rolls_left, one) for one in (graded.best, graded.played))

    def found(kind, pattern):
        nonlocal text
        for match in list(re.finditer(pattern, text)):
            seen.add(kind)
            text = text.replace(match[0], " ")
            yield match.groups()

    parts, cost = parts_by_enumeration(turn, best, other), costs_of(graded.ranked)[1]
    assert sum(cost) == pytest.approx(-graded.lost)
    for part, bounds in zip(cost, parts.values(), strict=True):
        assert_within(part, bounds, 1e-4)
    told = dict.fromkeys(parts, 0.0)
    for verb, listed in found("parts", r"(gains|loses) (.*?)(?:, but|\.(?!\d))"):
        amounts = re.findall(rf"([\d.]+)(?: points)? ({'|'.join(parts)})", listed)
        sizes = [float(amount) for amount, _words in amounts]
        assert sizes == sorted(sizes, reverse=True)
        told |= {words: float(n) * (1 if verb == "gains" else -1) for n, words in amounts}
    for words, bounds in parts.items():
        assert_within(told[words], bounds, 0.051)

    box_of = {rules.label(box): box for box in rules.boxes}

    def more_often(label):
        return turn.gap(other, best, lambda roll, one: one.box == box_of[label])[1]

    for (used,) in found("ends", r"move more often uses up (.*)\."):
        assert more_often(used) > 0.05 or used.startswith("CHANCE ")
        assert cost.later == min(cost)
    for used, spared in found("used up", r"move uses up ([^,.]*)(?:, and leaves (.*) open)?\."):
        assert box_of[used] == other[2].score.box and more_often(used) > 1 / 2
        assert box_of[spared] == best[2].score.box if spared else cost.later == min(cost)
    for aim, bonus, told in found("aim", rf"(?:for|or) {AIM} \({CHANCE}"):
        assert_percent(told, turn.mean(best, turn.is_hit(aim, bonus)))
    for (label,) in found("fallback", "with (.*) to fall back on"):
        assert turn.mean(best, turn.is_hit(label))[1] > 0.999
    for verb, points, label in found("take", r"(Take|taking) (\d+)(?: points?)? in ([A-Z ]+[12]?)"):
        score = (best if verb == "Take" else other)[2].score
        assert (int(points), label.strip()) == (score.points, rules.label(score.box))
    for verb, faces in found("keep", r"(Keep|keeping) ([1-6 ]+)"):
        reroll = (best if verb == "Keep" else other)[2].reroll
        assert tuple(map(int, faces.split())) == kept_dice(game.dice, reroll)
    assert not re.search(r"\d", text.replace(f"the {rules.bonus} point BONUS", "")), text
    return seen


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_three_parts_add_up_and_every_figure_is_true(name):
    seen = Counter()
    for game, graded in mistakes(RULE_SETS[name], random.Random(name), 150):
        seen.update(check(game, graded))
    assert all(seen[kind] for kind in ("aim", "parts", "ends", "used up")), seen


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_bonus_is_worth_no_more_than_itself_on_any_card(rules):
    chance = random.Random(0)
    for count in [*range(13)] * 20:
        filled = chance.sample(rules.boxes, count)
        card = Card({box: 3 * FACE_OF.get(box, 0) for box in filled}, 13 - count)
        is_open = not set(UPPER) <= set(filled)
        assert -1e-4 < worth_of_bonus(rules, card) < rules.bonus * is_open + 1e-4, card


def test_a_card_less_its_bonus_is_worth_what_it_would_be_in_a_game_with_none():
    rules = RULE_SETS["reveal"]

    class NoBonus(type(rules)):
        bonus = 0

    card = Card(dict.fromkeys(rules.lower, 0), 6)
    built = GridBuilder(GridLayout(NoBonus())).build([card])
    expected = built[layout_of(rules).row(card), layout_of(rules).column(card)]
    without = expected_to_come(rules, card) - worth_of_bonus(rules, card)
    assert without == pytest.approx(expected, abs=1e-3)


def advice(*arguments):
    return " ".join(command("advise", "--rules", "standard", *arguments).out.split())


@pytest.mark.parametrize(
    ("position", "listed", "told"),
    [
        (
            "22333",
            "5.7 points worse score 25 in FULL HOUSE",
            "taking 25 in FULL HOUSE instead gains 7.7 points this turn, but loses 11.1 in "
            "later turns and 2.4 on the BONUS. That move uses up FULL HOUSE.",
        ),
        (
            "33456",
            "about equal keep 3 4 5 6",
            "keeping 3 4 5 6 instead gains 16.0 points this turn, but loses 15.2 in later "
            "turns and 1.1 on the BONUS. That move more often uses up SMALL STRAIGHT. "
            "The two moves are about equal.",
        ),
        (
            "66612",
            "3.8 points worse keep 2 6 6 6",
            "keeping 2 6 6 6 instead loses 1.8 points in later turns, 1.3 this turn and 0.7 on the "
            "BONUS.",
        ),
        ("66612 --need 260", "~51% keep 2 6 6 6", "instead makes your chance ~51%, not ~54%."),
        # On a last turn for YAHTZEE, any one die is as good to keep as another.
        ("12346 --filled abcdeftkumlx --upper 63", "about equal", "instead is about as good."),
    ],
)
def test_advice_argues_against_the_tempting_move_or_else_the_runner_up(position, listed, told):
    said = advice(*position.split())
    assert listed in said and told in said


def test_the_tempting_move_is_listed_even_if_it_is_not_among_the_best():
    boxes = [one["box"] for one in advice_json("11146")]
    assert boxes.index("three-of-a-kind") > 5 or boxes.index("chance") > 5
    rival = re.search(r"(?:keeping|taking) (.*) instead", said := advice("11146"))[1]
    assert re.search(f"worse (keep|score) {rival} ", said)


def advice_json(*arguments):
    return command("advise", "--rules", "standard", "--json", *arguments).json["options"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_json_gives_the_parts_of_each_move_that_is_ranked_by_points(rules):
    options = command("advise", "22333", "--rules", rules, "--json").json["options"]
    script = ("1\n" if rules == "reveal" else "") + "0\n" * 20 + "\n".join("abcdeftkumlzxw" * 2)
    play(script, "--rules", rules, "--player", "Ann", "--seed", "7", "--record", "r")
    moves = command("review", "r", "--json").json["players"][0]["moves"]
    pairs = [(one, options[0]) for one in options] + [(m["played"], m["best"]) for m in moves]
    for move, best in pairs:
        assert list(move["parts"]) == ["this_turn", "bonus", "later"]
        assert sum(move["parts"].values()) == pytest.approx(move["expected"] - best["expected"])
    assert "parts" not in advice_json("22333", "--need", "250")[1]


@pytest.mark.parametrize(("level", "gain"), [(1, "2.5%"), (5, "0.5%")])
def test_in_reveal_the_parts_are_percentages_at_the_players_level(level, gain):
    rules, dice = RULE_SETS["reveal"], (2, 2, 6, 6, 6)
    solver = TurnSolver(rules, rules.blank_card(), percentage_goal(rules, rules.blank_card(), 0))
    option_of = {one.score.box: one for one in solver.options(dice, 0)}
    ranked = RankedMoves(solver, dice, 0, [option_of["sixes"], option_of["three-of-a-kind"]], level)
    assert f"THREE OF A KIND instead gains {gain} this turn" in explain_move(ranked).text
    assert sum(costs_of(ranked)[1]) == pytest.approx(
        ranked.options[1].value - ranked.options[0].value
    )


def test_the_aim_is_the_bonus_when_just_three_dice_are_short_of_it():
    said = advice("66123", "--filled", "a,b,c,d,e", "--upper", "45")
    assert "three or more SIXES and the BONUS" in said


@pytest.mark.parametrize(
    ("name", "open_boxes", "turns", "roll"),
    [
        # No later turn can miss the box.
        ("classic", ("free-turn", "ones"), 1, (1, 1, 1, 2, 6)),
        # Rolling on would use the other CHANCE, which is just as good.
        ("reveal", ("chance-1", "chance-2"), 2, (6, 6, 6, 6, 1)),
    ],
)
def test_no_box_is_named_where_it_makes_no_difference(name, open_boxes, turns, roll):
    rules = RULE_SETS[name]
    card = Card({box: 0 for box in rules.boxes if box not in open_boxes}, turns)
    game = Game(rules, (Seat("Ann"),), (card,), 0, roll, 2, ())
    told = Grader().grade(game, Fill(open_boxes[1])).reason().text
    assert " loses " in told and "That move" not in told
