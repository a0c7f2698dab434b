"""Seeded properties of the one reader of typed lines."""

import io
import random
import re
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import combinations_with_replacement
from unittest import mock

import pytest

from tests.helpers.support import lines
from yahtz.dice import RealDice
from yahtz.errors import BadAnswer
from yahtz.game import Fill, Roll, advance
from yahtz.language import use_language
from yahtz.play.app import App, Options
from yahtz.play.corrections import correction_keys
from yahtz.play.game_keys import GameKeys
from yahtz.play.line_person import LinePerson
from yahtz.play.loop import View, run_game
from yahtz.play.narrator import Narrator
from yahtz.reader.meanings import Reader
from yahtz.reader.refusals import BadReading
from yahtz.reader.turn_lines import moves_for
from yahtz.record import Record, make_seats, new_header
from yahtz.rules import RULE_SETS
from yahtz.rules.boxes import FACE_OF
from yahtz.terminal.console import AZERTY_ROW, InputEnded, LineConsole
from yahtz.terminal.lines import LineInput
from yahtz.terminal.screen import Screen
from yahtz.user import User

ROLLS = list(combinations_with_replacement(range(1, 7), 5))
SHORT = {"three-of-a-kind": "3k", "four-of-a-kind": "4 of a kind", "sixes": "6s", "ones": "1s"}
PAIRS = [
    *(("O’Neil", "Bob"), ("Sam", "Sam"), ("Zoe", "Zoé"), ("रानी", "रीना"), ("Team", "Team 2")),
    *(
        ("Ace", "Chance"),
        ("Mary", "Mary Ann"),
        ("Jean-Luc", "Jean"),
        ("🎲", "李雷"),
        ("Put", "Pts"),
    ),
]
WORDS = ["66612", "33333", "6", "6", "1", "2", "3", "0", "18", "25", "30", "140", "-", "?", ":"]
WORDS += [
    "sixes",
    "three",
    "fh",
    "3k",
    "chance",
    "z",
    "x",
    "yatzee",
    "Bob",
    "O'Neil",
    "no",
    "sxies",
]
AWKWARD_NAMES = ["K", "Li", "Ace", "Chance", "Six", "Team 2", "3", "Fix", "No"]
DOUBTFUL_LINES = ["66661", "4 fours", "two 6", "deux 6", "1 k 22", "1 fh", "fh", "66612 sxies"]
MARKS = "-—,;:.!?=/()\"'*+_&…"
ADDED_WORDS = [
    "a",
    "got",
    "in",
    "for",
    "points",
    "no",
    "out",
    "zero",
    "not",
    "two",
    "Bob",
    "O'Neil",
]


def random_sheet(rules, chance, names=PAIRS[0]):
    """Return a record at the start of a turn of any seat."""
    seats = make_seats(names[: rules.most_seats], ())
    record = Record(new_header(rules, seats, RealDice(), False, None))
    for _turn in range(chance.randrange(12 * len(seats))):
        record.add(
            Roll((chance.randint(1, 6),) * 5 if chance.random() < 0.3 else chance.choice(ROLLS))
        )
        record.add(Fill(chance.choice(record.game.choices()).box))
    return record


def played(game, line):
    """Return the score that a line makes, or None if it only throws the dice."""
    for move in Reader(game).take(line, partial(moves_for, game)):
        game = (step := advance(game, move)).after
    return step.score


def fixed(record, line):
    """Return the score of the latest turn, once a `fix` line has corrected it."""
    correction = correction_keys(mock.Mock(), record)[1].run(line)
    return record.corrected_copy(correction).finished_turns()[-1].score


def forms_of(game, dice, score, chance):
    """Return the lines, without a name, that give these dice and this score."""
    rules, box, points = game.rules, score.box, score.points
    faces = chance.choice(["", " ", ",", "-"]).join(map(str, chance.sample(dice, 5)))
    word = chance.choice([box, rules.label(box), SHORT.get(box, box)])
    key = rules.key(box)
    forms = [f"{faces} {word}", f"{word} {faces}", f"{faces} {word} {points}"]
    forms += [f"{word}: {faces} = {points}", f"{faces}, {key}"]
    is_only_way = all(rules.points(box, one) != points for one in ROLLS if len(set(one)) > 1)
    if is_only_way or not rules.restricts_choice(game.card, dice):
        forms += [f"{word} {points}", f"{key} {points}", f"got {word} for {points} points"]
        forms += [f"put {points} in {word}"]
        forms += [] if points else [f"{word} -", f"{word} —", f"no {word}", f"cross out {word}"]
        if box in FACE_OF and points:
            count = ["one", "two", "three", "four", "five"][dice.count(FACE_OF[box]) - 1]
            forms += [f"{count} {word}", f"{count} {word} {points}"]
        if points and len(rules.dice_by_points(box)) == 2 and len(word) > 2:
            forms += [f"got a {word} {points}!"]
    return forms


@pytest.mark.parametrize("names", PAIRS, ids=ascii)
@pytest.mark.parametrize("name", ["standard", "reveal"])
def test_every_legal_turn_gives_the_same_score_in_every_form_and_under_fix(name, names):
    rules, chance = RULE_SETS[name], random.Random(f"{name} {names}")
    for dice in [*chance.sample(ROLLS, 3), (chance.randint(1, 6),) * 5]:
        record = random_sheet(rules, chance, names)
        game, number = record.game, record.game.card.turns_taken + 1
        score = chance.choice(rules.choices(game.card, dice))
        # The turn is first played wrongly, in the right box.
        wrong = next(
            d for d in ROLLS[1:] if score.box in [s.box for s in rules.choices(game.card, d)]
        )
        record.add(Roll(wrong))
        record.add(Fill(score.box))
        for form in forms_of(game, dice, score, chance):
            assert played(game, form) == played(game, f"{game.name}: {form}") == score, form
            for opening in (f"{game.name}: {number},", f"{game.name.upper()}: got"):
                assert fixed(record, f"fix {opening} {form}") == score, (opening, form)
            # Without those marks a line may mean two things, but never just the wrong one.
            for outcome in (
                partial(played, game, f"{game.name} {form}"),
                partial(fixed, record, f"fix {game.name} {number} {form}"),
            ):
                try:
                    assert outcome() == score, outcome.args[1]
                except BadAnswer as refusal:
                    assert "which you mean" in str(refusal), outcome.args[1]


class Sheet:
    """A score sheet that is asked its real questions. `before` holds the lines that lead there."""

    def __init__(self, rules, names, before, language="en"):
        use_language(language)
        self.record = Record(new_header(rules, make_seats(names, ()), RealDice(), False, None))
        self.before, self.language = before, language

    def answer(self, line):
        """Return the last turn's score after a line, and the refusal if there was one."""
        record, output = Record(self.record.header), io.StringIO()
        screen = Screen(output, pytest.fail, self.language, brief=True, color=False)
        script = io.TextIOWrapper(io.BytesIO(lines(*self.before, line).encode()))
        app = App(User(), Options(), LineConsole(screen, LineInput(script), False), None)
        narrator = Narrator(screen)
        keys = GameKeys(app, narrator, mock.Mock(saved=mock.Mock(record=record)))
        with suppress(InputEnded):
            run_game(record, LinePerson(app, narrator, keys.keys, record).choose, View(), list)
        please = re.findall("(?m)^(?:Please|Veuillez) .*", output.getvalue())
        turns = record.finished_turns()
        return (turns[-1].score if turns else None), "".join(please)


# The lines that lead to each kind of question, and what a turn begins with there.
QUESTIONS = {
    "a new turn": ([], ""),
    "after a reroll": (["11346", "5", "a"], ""),
    "after undo": (["11346 x", "undo"], ""),
    "within O": (["x 15", "o", "1"], ""),
    "fix": (["11346 x"], "fix O'Neil: 1, "),
}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("name", ["standard", "reveal"])
def test_adding_one_mark_never_changes_a_score(name, question, language):
    rules, chance, counts = RULE_SETS[name], random.Random(name + question + language), Counter()
    before, opening = QUESTIONS[question]
    sheet = Sheet(rules, PAIRS[0][: rules.most_seats], before, language)
    game = sheet.record.game
    for _turn in range(8):
        dice = chance.choice(ROLLS)
        score = chance.choice(rules.choices(game.card, dice))
        for form in chance.sample(forms_of(game, dice, score, chance), 2):
            line = opening + chance.choice(["", "" if opening else "O'Neil - "]) + form
            if (outcome := sheet.answer(line))[1]:
                continue
            for _edit in range(15):
                at, mark = chance.randint(len(opening), len(line)), chance.choice(MARKS)
                after, please = sheet.answer(longer := line[:at] + mark + line[at:])
                # These are the marks to which the manual gives a meaning.
                crosses_out = mark in "-—" and not line[at:].strip("!") and not please
                is_digit = language == "fr" and mark in AZERTY_ROW and mark in longer.split()
                assert please or after == outcome[0] or crosses_out or is_digit, (line, longer)
                counts[bool(please)] += 1
    assert min(counts[True], counts[False]) > 5


@pytest.mark.parametrize("name", ["standard", "reveal"])
def test_adding_a_word_never_raises_a_score(name):
    rules, chance = RULE_SETS[name], random.Random(name)
    sheet = Sheet(rules, PAIRS[0][: rules.most_seats], [])
    for _turn in range(30):
        dice, game = chance.choice(ROLLS), sheet.record.game
        score = chance.choice(rules.choices(game.card, dice))
        line = chance.choice(forms_of(game, dice, score, chance))
        for at in (found.start() for found in re.finditer("^| |$", line)):
            longer = f"{line[:at]} {chance.choice(ADDED_WORDS)} {line[at:]}"
            after, _please = sheet.answer(longer)
            assert not after or after.points <= score.points, (line, longer)


def random_line(chance):
    return " ".join(chance.choices(WORDS, k=chance.randint(1, 4)))


def offers_in(please):
    """Return the lines that a refusal offers. Boxes that it names in capitals are not lines."""
    offers = re.findall("(?:For example:|Par exemple :) (.*)", please)
    if meanings := re.search(r"(?:which you mean:|préciser :) (.*, o[ru] .*)\.", please):
        offers += re.split(", (?:o[ru] )?" + "(?=fix )" * ("fix " in please), meanings[1])
    return [one for one in offers if not one.isupper()]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_every_line_that_a_refusal_offers_plays_as_it_says(question, language):
    rules, chance, offered = RULE_SETS["standard"], random.Random(question + language), 0
    before, opening = QUESTIONS[question]
    for name in AWKWARD_NAMES:
        sheet = Sheet(rules, [name, "Bob"], before, language)
        for _line in range(25):
            start = f"fix {name} " if opening else chance.choice(["", f"{name} "])
            line = start + chance.choice([random_line(chance), chance.choice(DOUBTFUL_LINES)])
            please = sheet.answer(line)[1]
            assert all(quoted in line.lower() for quoted in re.findall('"(.*)"', please))
            for offer in offers_in(please):
                score, refused = sheet.answer(offer)
                assert not refused, (line, offer)
                if points := re.search(r"[a-zé] :? ?(\d\d?)$", offer):
                    assert score.points == int(points[1]), (line, offer)
                offered += 1
    assert offered > 3


@pytest.mark.parametrize("names", [*PAIRS[:-1], ("Back", "Away"), ("Fix", "Ann Back")], ids=ascii)
@pytest.mark.parametrize("word", ["away", "back"])
def test_away_and_back_find_the_player_named_whatever_is_added(names, word):
    chance = random.Random(f"{names} {word}")
    game = random_sheet(RULE_SETS["standard"], chance, names).game
    seats_in = Reader(game).seats_in
    assert seats_in(word, word) == {None}
    for seat, name in enumerate(one.name for one in game.seats):
        for line in (f"{name} {word}", f"{name.upper()}, {word}!"):
            assert seats_in(line, word) == {seat}, line
            with pytest.raises(BadReading):
                Reader(game).meanings(line)
        for added in [*MARKS, "got", "no", "not", "sixes"]:
            assert seats_in(f"{name} {added} {word}", word) <= {seat}, added
        assert not seats_in(f"{name} not {word}", word)
