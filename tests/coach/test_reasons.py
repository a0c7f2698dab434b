"""Every figure in a reason is true as a player reads it, and the BONUS is named when it counts.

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
from tests.helpers.support import card, dice, play
from yahtz.coach.aims import Outcomes, intended_aim
from yahtz.coach.grader import Grader
from yahtz.coach.reasons import Reason
from yahtz.game import Fill, Game, Reroll, Roll, Seat, advance, new_game
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card
from yahtz.rules.boxes import FACE_OF, UPPER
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
        filled = [box for box in UPPER if box in card.boxes]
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


def at_best(keep, left, is_hit):
    """Return the chance of an aim for someone who tries for nothing else."""

    @cache
    def chance(keep, left):
        if not left:
            return is_hit(keep)
        rolls = throws(keep).items()
        options = (lambda roll: [roll]) if left == 1 else keeps
        return sum(c * max(chance(one, left - 1) for one in options(roll)) for roll, c in rolls)

    return chance(keep, left)


def assert_percent(told, bounds):
    low, high = (100 * one for one in bounds)
    assert low < 1 if told == "<1" else high > 99 if told == ">99" else True
    assert told[0] in "<>" or low - 0.501 <= int(told) <= high + 0.501, (told, bounds)


def assert_points(told, bounds, sign=1):
    assert bounds[0] - 0.051 <= sign * float(told) <= bounds[1] + 0.051, (told, bounds)


def check(game, graded, reason):
    """Check each figure of a reason, and fail if any is left unchecked. Return the kinds seen."""
    turn = Turn(game)
    best, other = ((game.dice, game.rolls_left, one) for one in (graded.best, graded.played))
    card, rules, text, seen = game.card, game.rules, reason.text, set()
    card_after = card.after(other[2].score) if other[2].score else card

    def now(roll, score):
        return score.gain

    def later(roll, score):
        return turn.value(score) - score.gain

    def found(kind, pattern):
        nonlocal text
        for match in list(re.finditer(pattern, text)):
            seen.add(kind)
            text = text.replace(match[0], " ")
            yield match.groups()

    for aim, bonus, high, low in found("drop", f"of {AIM} (?:falls )?from {CHANCE} to {CHANCE}"):
        assert_percent(high, turn.mean(best, turn.is_hit(aim, bonus)))
        assert_percent(low, turn.mean(other, turn.is_hit(aim, bonus)))
    for aim, bonus, told in found("aim", rf"(?:for|or) {AIM} \({CHANCE}"):
        assert_percent(told, turn.mean(best, turn.is_hit(aim, bonus)))
    for aim, _bonus, told in found("own aim", f"for {AIM} fails {CHANCE}"):
        keep = kept_dice(game.dice, other[2].reroll)
        assert_percent(told, [1 - at_best(keep, game.rolls_left, turn.is_hit(aim))] * 2)
    for (words,) in found("less likely", "makes (?!the BONUS)(.*) less likely"):
        for is_hit in map(turn.is_hit, words.split(" and ")):
            assert turn.gap(best, other, is_hit)[1] >= 0.02
    for (told,) in found("more", f"scores more {CHANCE}"):
        assert_percent(told, turn.mean(best, lambda roll, one: one.gain > other[2].score.gain))
    for _words in found("never", ", never less"):
        assert turn.mean(best, lambda roll, one: one.gain < other[2].score.gain)[0] == 0
    for points, told in found("less", rf"less than (\d+) points? {CHANCE}"):
        assert int(points) == best[2].score.gain
        assert_percent(told, turn.mean(other, lambda roll, one: one.gain < best[2].score.gain))
    for verb, label, told in found("ends", f"(ends in|rolling on fills) (.*) {CHANCE}"):
        box = next(box for box in rules.boxes if rules.label(box) == label)
        move = other if verb == "ends in" else best
        assert_percent(told, turn.mean(move, lambda roll, one, box=box: one.box == box))
    for (told,) in found("now", r"(?:gives|averages) ([\d.]+) points? (?:less|more)"):
        assert_points(told, turn.gap(best, other, now))
    for (told,) in found("gain", r"gains ([\d.]+)"):
        assert_points(told, turn.gap(best, other, now), -1)
    for (told,) in found("later", r"(?:costs|now, and) ([\d.]+)"):
        assert_points(told, turn.gap(best, other, later))
    for (told,) in found("only", r"only ([\d.]+) more"):
        assert_points(told, turn.gap(best, other, later), -1)
    for told in found("short", r"(\d+) short|BONUS by (\d+)"):
        assert int(max(told, key=bool)) == 63 - card_after.upper > 0
    for (labels,) in found("open", "with only (.*) open"):
        assert labels.split(" and ") == [rules.label(b) for b in UPPER if b not in card_after.boxes]
    for (label,) in found("fallback", "with (.*) to fall back on"):
        assert turn.mean(best, turn.is_hit(label))[1] > 0.999
    for verb, points, label in found("take", r"(Take|Taking) (\d+)(?: points?)? in ([A-Z ]+[12]?)"):
        score = (best if verb == "Take" else other)[2].score
        assert (int(points), label.strip()) == (score.points, rules.label(score.box))
    for verb, faces in found("keep", r"(Keep|Keeping) ([1-6 ]+)"):
        reroll = (best if verb == "Keep" else other)[2].reroll
        assert tuple(map(int, faces.split())) == kept_dice(game.dice, reroll)
    assert not re.search(r"\d", text.replace(f"the {rules.bonus} point BONUS", "")), reason.text

    if any(box in card.boxes for box in UPPER):
        low, high = turn.gap(best, other, turn.bonus)
        names_it = bool(re.search("(?<!and )the BONUS", "".join(reason.costs[:1])))
        assert names_it if low > 0.501 * graded.lost else True, reason.text
        assert not names_it if high < 0.499 * graded.lost else True, reason.text
        seen |= {"bonus"} if names_it else set()
    return seen


def mistakes(rules, chance, count):
    """Yield positions from games of fair play, each with a move that costs 2 points or more."""
    grader = Grader()
    while count:
        game = new_game(rules, [Seat("Ann")])
        for _turn in range(chance.randrange(13)):
            rolled = advance(
                game, Roll(tuple(chance.choices(chance.choices(range(1, 7), k=3), k=5)))
            )
            best = max(rolled.after.choices(), key=lambda one: one.gain + 9 * (one.box in UPPER))
            game = advance(rolled.after, Fill(best.box)).after
        dice, left = tuple(chance.choices(range(1, 7), k=5)), chance.randint(rules.automatic, 2)
        game = Game(rules, game.seats, game.cards, 0, dice, left, ())
        options = grader.measure.options(game)
        stops = [option for option in options if option.score]
        graded = grader.grade(game, chance.choice(options[:8] + stops[:3]).move)
        if graded.lost >= 2:
            count -= 1
            yield game, graded


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_figure_is_true_and_the_bonus_is_named_when_it_is_most_of_the_cost(name):
    seen = Counter()
    for game, graded in mistakes(RULE_SETS[name], random.Random(name), 300):
        reason = graded.reason()
        seen.update(check(game, graded, reason))
        if len(reason.costs) > 1:
            seen.update(check(game, graded, Reason(reason.purposes[-1:], reason.costs[1:])))
    assert all(seen[kind] for kind in ("aim", "drop", "own aim", "more", "bonus")), seen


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


def costs_of(move, own_card, roll, rolls_left, rules="standard"):
    """Return the sentences on what a move costs with this card and these dice."""
    game = Game(RULE_SETS[rules], (Seat("Ann"),), (own_card,), 0, dice(roll), rolls_left, ())
    return Grader().grade(game, move).reason().costs


def tutor_says(script, dice):
    result = play(script, "--rules", "standard", "--player", "Ann", "--tutor", "--dice", dice)
    lines = [line.removeprefix("Tutor: ") for line in result.starting("Tutor:")]
    return " ".join(lines).rpartition("With ")[2]


def test_a_box_that_ends_the_hope_of_the_bonus_is_told_so():
    dice = "333124441255512666126661266662223331234612345665541425311111"
    told = tutor_says("\n".join("cdeftkumlxb"), dice)
    assert told.endswith("Taking 2 in TWOS leaves you 7 short of the BONUS, with only ONES open.")


def test_no_aim_is_guessed_for_one_who_breaks_up_what_would_meet_it():
    assert " fails " not in tutor_says("3\n345\n", "55512346")


def test_the_aim_is_the_bonus_when_just_three_dice_are_short_of_it():
    position = ("--rules", "standard", "--filled", "a,b,c,d,e", "--upper", "45")
    assert "three or more SIXES and the BONUS" in " ".join(
        play("", "advise", "66123", *position).out.split()
    )


def test_two_pairs_are_taken_as_a_try_for_the_full_house():
    # Two throws of one die both miss two faces in six with a chance of 4 in 9.
    told = tutor_says("1\n5\n", "424231")
    assert told.endswith(
        "Keeping 2 2 4 4 for FULL HOUSE fails 44% of the time, and makes YAHTZEE and three or more "
        "FOURS less likely."
    )


@pytest.mark.parametrize(
    ("rules", "filled", "upper", "roll", "box", "cost"),
    [
        # Rolling on mostly ends in THREES too, so using that box up is not the mistake.
        ("standard", "full-house small-straight", 0, "36343", "threes", "stops too soon"),
        (
            "classic",
            "threes fours sixes three-of-a-kind four-of-a-kind small-straight large-straight",
            45,
            "21532",
            "free-turn",
            "uses up that box",
        ),
        (
            "standard",
            "ones fours fives full-house",
            33,
            "66656",
            "four-of-a-kind",
            "does nothing for the BONUS; rolling on fills SIXES 83% of the time",
        ),
    ],
)
def test_a_stop_is_blamed_on_what_the_last_roll_would_change(rules, filled, upper, roll, box, cost):
    assert cost in costs_of(Fill(box), card(*filled.split(), upper=upper), roll, 1, rules)[0]


@pytest.mark.parametrize(
    ("keep", "aim"),
    [
        ("124", "SMALL STRAIGHT"),
        ("135", "LARGE STRAIGHT"),
        ("126", None),
        ("55", "three or more FIVES"),
        ("5555", "YAHTZEE"),
        ("5", None),
        ("34", None),
    ],
)
def test_what_a_keep_looks_meant_for(keep, aim):
    solver = TurnSolver(RULE_SETS["standard"], card())
    found = intended_aim(Outcomes(solver, dice(keep), 2), dice(keep.ljust(5, "6")))
    assert (found and found.words) == aim


@pytest.mark.parametrize("roll", ["66466", "15666"])
def test_a_last_roll_that_passes_up_three_sixes_does_nothing_for_the_bonus(roll):
    (cost,) = costs_of(Fill("chance"), card("fours", "full-house", upper=12), roll, 0)
    assert cost == f"Taking {sum(dice(roll))} in CHANCE does nothing for the BONUS."


def test_a_box_is_not_said_to_be_at_risk_if_the_best_move_ends_there_as_often():
    boxes = {"yahtzee": 50, "full-house": 25, "three-of-a-kind": 20, "free-turn": 20}
    assert not any(costs_of(Reroll((2, 3, 4, 5)), Card(boxes, 9), "23631", 2, "classic"))


def test_the_last_two_upper_boxes_are_both_named():
    (cost,) = costs_of(Fill("ones"), card(*UPPER[2:], upper=54), "22234", 0)
    assert cost.endswith("9 short of the BONUS, with only TWOS open.")
    (cost,) = costs_of(Fill("threes"), card(*UPPER[3:], upper=45), "22234", 0)
    assert cost.endswith("15 short of the BONUS, with only ONES and TWOS open.")


def test_a_box_that_explains_little_of_the_cost_is_not_named():
    own_card = card("fives", "chance", "twos", "full-house", "three-of-a-kind", upper=24)
    assert not any(costs_of(Reroll((2, 5)), own_card, "62654", 2))
