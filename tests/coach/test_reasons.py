"""Every figure in a reason is true as a player reads it, and the parts of a cost are right.

The figures are worked out here by plain enumeration. Only the rules and the shipped values of
later turns are shared with the coach.
"""

import io
import random
import re
from collections import Counter
from functools import cache
from itertools import combinations, islice, product

import pytest

from scripts.values.build import GridBuilder
from tests.helpers.positions import mistakes
from tests.helpers.support import command, play
from yahtz.coach.aims import RankedMoves
from yahtz.coach.costs import costs_of
from yahtz.coach.endings_table import endings_lines
from yahtz.coach.grader import Grader
from yahtz.coach.reasons import explain_move
from yahtz.game import Fill, Game, Seat, advance, roll_with_faces
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card
from yahtz.rules.boxes import FACE_OF, UPPER
from yahtz.solver.computer import Computer
from yahtz.solver.goals import percentage_goal
from yahtz.solver.turn import TurnSolver, kept_dice
from yahtz.solver.values import GridLayout, expected_to_come, layout_of, worth_of_bonus
from yahtz.terminal.screen import Screen

AIM = r"((?:another |0 in )?[A-Z][A-Z ]*[A-Z](?: [12])?(?: and the BONUS)?|no score)"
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

    def row_of(self, score):
        """Return the name of the one row of the table that a score belongs to."""
        if score.yahtzee_bonus or not score.box:
            return "another YAHTZEE" if score.box else "no score"
        label = self.rules.label(score.box)
        return (
            f"{label} and the BONUS" if score.bonus else label if score.points else f"0 in {label}"
        )

    def chance(self, move, row):
        return self.mean(move, lambda roll, score: self.row_of(score) == row)

    def points(self, move, row):
        """Return the bounds of a row's mean points."""
        low, high = self.mean(
            move, lambda roll, score: (score.gain - score.bonus) * (self.row_of(score) == row)
        )
        least, most = self.chance(move, row)
        return low / most, high / max(least, 1e-9)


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
    turn, rules, seen = Turn(game), game.rules, set()
    text = re.sub(" as a joker| without the BONUS", "", graded.reason().text)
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

    aims = list(found("aim", rf"(?:try for|score in|or) {AIM} \({CHANCE}"))
    for aim, told in found("fallback", rf"with {AIM} to fall back on \({CHANCE}"):
        kept = kept_dice(game.dice, graded.best.reroll)
        assert all(rules.points(box_of[aim], roll) for roll in throws(kept))
        assert 2 * int(told.lstrip("<>")) >= 99 - int(aims[0][1].lstrip("<>"))
        aims.append((aim, told))
    for aim, told in aims:
        assert_percent(told, turn.chance(best, aim))
    for used, spared in found(
        "used up", r"move uses up ([A-Z][^,.]*)(?:, and leaves (.*) open)?\."
    ):
        assert box_of[used] == other[2].score.box and used not in dict(aims)
        assert box_of[spared] == best[2].score.box if spared else cost.later == min(cost)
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
    assert all(seen[kind] for kind in ("aim", "fallback", "parts", "used up")), seen


def printed_table(ranked):
    """Return the cells of the drawn table, as (column, row, percent, points)."""
    screen = Screen(io.StringIO(), pytest.fail, "en", brief=False, color=False)
    _title, heads, *rows = endings_lines(screen, ranked) or ["", ""]
    first_ends = len(re.match(r" +\S+( \S+)*", heads)[0]) if rows else 0
    return [
        (
            int(cell.end() > first_ends),
            re.match(r"\S+( [A-Za-z12]+\b(?!%))*", row)[0],
            *cell.groups(),
        )
        for row in rows
        for cell in re.finditer(rf"{CHANCE} +\((\d+)\)", row)
    ]


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_table_agrees_with_a_separate_enumeration(name):
    cells = 0
    for game, graded in mistakes(RULE_SETS[name], random.Random(f"table {name}"), 25):
        turn, table = Turn(game), printed_table(graded.ranked)
        moves = [(game.dice, game.rolls_left, one) for one in graded.ranked.options]
        named = {row for _column, row, _told, _points in table} - {"anything else"}
        for column, row, told, points in table:
            if row in named:
                assert_percent(told, turn.chance(moves[column], row))
                assert_within(int(points), turn.points(moves[column], row), 0.501)
            else:
                rest = turn.mean(moves[column], lambda _, s, t=turn, n=named: t.row_of(s) not in n)
                assert_percent(told, rest)
            cells += 1
    assert cells > 80


@pytest.mark.parametrize("name", RULE_SETS)
def test_each_printed_chance_comes_true_when_the_turn_is_played_out(name):
    chance, plays, checked = random.Random(f"play {name}"), 2000, 0
    rerolls = (one for one in mistakes(RULE_SETS[name], chance, 99) if one[1].best.reroll)
    for game, graded in islice(rerolls, 4):
        game = game._replace(seats=(Seat("Ann", "perfect"),))
        choose, row_of, ends = Computer().choose, Turn(game).row_of, [Counter(), Counter()]
        best_move = cache(
            lambda dice, left, g=game, c=choose: c(g._replace(dice=dice, rolls_left=left))
        )
        for column, option in [*enumerate(graded.ranked.options)] * plays:
            step = advance(game, option.move)
            while not step.score:
                now = step.after
                faces = chance.choices(range(1, 7), k=len(now.to_roll))
                move = roll_with_faces(now, faces) if faces else best_move(now.dice, now.rolls_left)
                step = advance(now, move)
            ends[column][row_of(step.score)] += 1
        text = re.sub(" as a joker| without the BONUS", "", graded.reason().text)
        said = re.findall(rf"{AIM} (?:to fall back on )?\({CHANCE}", text)
        cells = [cell[:3] for cell in printed_table(graded.ranked) if cell[1] != "anything else"]
        for column, row, told in [*((0, *one) for one in said), *cells]:
            # That is half a point of rounding, and over three standard errors.
            assert abs(100 * ends[column][row] / plays - int(told.lstrip("<>"))) < 4.5, (game, row)
            checked += 1
    assert checked > 15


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
            "turns and 1.1 on the BONUS. The two moves are about equal.",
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


def test_the_tempting_move_is_listed_with_its_true_rank_even_if_it_is_not_among_the_best():
    assert [one["box"] for one in advice_json("11146")].index("three-of-a-kind") == 16
    assert " 17. score 13 in THREE OF A KIND (" in advice("11146", "--brief")


@pytest.mark.parametrize(
    ("position", "told"),
    [
        ("61422 --rolls-left 1", "with FREE TURN to fall back on (67%)"),
        (
            "14363 --filled ones,twos,threes,sixes,3k,4k,fh,x --upper 36 --turns-left 5",
            "to try for SMALL STRAIGHT (36% chance)",
        ),
        (
            "64234 --rules standard --filled twos,fours,fives,3k,fh,ss --upper 28",
            "to try for LARGE STRAIGHT (25% chance). On average",
        ),
        (
            "44412 --rules standard",
            "FOURS (81% chance), or to try for YAHTZEE (9%). On average, keeping 2 4 4 4",
        ),
        (
            "66661 --rules standard",
            "try for YAHTZEE (31% chance), with SIXES to fall back on (69%)",
        ),
        ("33456 --rules standard", "keep 3 3 keep 3 4 5 6 THREES 42% (10) FULL HOUSE 17% (25)"),
        ("33456 --rules standard --brief", "69% SMALL STRAIGHT, for 30 points; 31% LARGE"),
    ],
)
def test_the_chances_are_of_what_will_be_scored(position, told):
    assert told in " ".join(command("advise", *position.split()).out.split())


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_shortened_reason_never_drops_the_likelier_of_two_aims(name):
    for _game, graded in mistakes(RULE_SETS[name], random.Random(f"short {name}"), 100):
        longest, *shorter = graded.reason().purposes
        chances = [int(one.lstrip("<>")) for one in re.findall(CHANCE, longest)]
        for told in re.findall(CHANCE, " ".join(shorter)):
            assert int(told.lstrip("<>")) == max(chances) or "fall back" in longest


def test_json_gives_every_ending_of_the_best_move():
    # One die is rolled for the last box, and any other face is no score.
    position = ("66661", "--filled", "abcdeftkumlx", "--upper", "63", "--rolls-left", "1")
    assert command("advise", *position, "--json").json["endings"] == [
        {"box": None, "points": 0, "chance": pytest.approx(5 / 6)},
        {"box": "yahtzee", "points": 50, "chance": pytest.approx(1 / 6)},
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("position", ["46322", "22333 --rules standard", "33456 --rules reveal"])
def test_advice_fits_40_columns_and_24_rows(terminal, position, language):
    shown = terminal("advise", *position.split(), "--lang", language, size=(24, 40), NO_COLOR="1")
    assert shown.finish() == 0
    rows = shown.everything.splitlines()
    assert len(rows) <= 23 and max(map(len, rows)) <= 40 and "% " in shown.everything


def test_a_second_h_shows_the_table_and_a_third_the_reason_again():
    options = ("--rules", "standard", "--player", "Ann", "--hints", "--dice", "33456")
    said = play("h\nh\nh\n", *options).starting("Hint", "How the turn", "THREES")
    assert [line.split()[0] for line in said] == ["Hint:", "How", "THREES", "Hint:"]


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
    assert "to try for SIXES and the BONUS" in said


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
